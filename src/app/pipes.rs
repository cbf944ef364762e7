//! The open pipes, by the names that the room knows them by.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::task::Poll;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::link::{Medium, Pipe};
use crate::sync::LinkId;

/// How long a closing pipe may take to send what is queued.
const LINGER: Duration = Duration::from_secs(3);
const MAX_CLOSING: usize = 32;
/// How many more reads a closing pipe gets, so that an endless sender is not read for that long.
const LAST_READS: usize = 64;

#[derive(Default)]
pub(super) struct Pipes {
    open: VecDeque<(LinkId, Medium, Pipe)>,
    closing: JoinSet<()>,
    opened: u64,
}

impl Pipes {
    pub fn add(&mut self, medium: Medium, pipe: Pipe) -> LinkId {
        self.opened += 1;
        self.open.push_back((LinkId(self.opened), medium, pipe));
        LinkId(self.opened)
    }

    pub fn medium(&self, link: LinkId) -> Option<Medium> {
        self.open
            .iter()
            .find(|(id, ..)| *id == link)
            .map(|(_, medium, _)| *medium)
    }

    /// Says whether the pipe took the bytes. One that is full has a peer that does not read.
    pub fn send(&self, link: LinkId, bytes: Vec<u8>) -> bool {
        let pipe = self.open.iter().find(|(id, ..)| *id == link);
        pipe.is_some_and(|(.., pipe)| pipe.outgoing.try_send(bytes).is_ok())
    }

    pub fn close(&mut self, link: LinkId) {
        let index = self.open.iter().position(|(id, ..)| *id == link);
        let Some((.., pipe)) = index.and_then(|index| self.open.remove(index)) else {
            return;
        };
        while self.closing.try_join_next().is_some() {}
        if self.closing.len() < MAX_CLOSING {
            let mut incoming = pipe.incoming;
            self.closing.spawn(async move {
                let ended = async {
                    for _ in 0..LAST_READS {
                        incoming.recv().await?;
                    }
                    Some(())
                };
                let _ = timeout(LINGER, ended).await;
            });
        }
    }

    /// The next bytes from any pipe, or `None` for one that has ended. Pipes take turns, so that a
    /// talkative one cannot drown the others.
    pub async fn receive(&mut self) -> (LinkId, Option<Vec<u8>>) {
        poll_fn(|context| {
            for _ in 0..self.open.len() {
                self.open.rotate_left(1);
                let (link, _, pipe) = &mut self.open[0];
                if let Poll::Ready(bytes) = pipe.incoming.poll_recv(context) {
                    return Poll::Ready((*link, bytes));
                }
            }
            Poll::Pending
        })
        .await
    }

    pub async fn finish_closing(&mut self) {
        while self.closing.join_next().await.is_some() {}
    }
}
