//! Frames cross a Bluetooth link whole and in order, however its fragments are shuffled and
//! whatever a stranger sends. Forged fragments may garble the stream, but break no bound.

#![no_main]

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use libfuzzer_sys::fuzz_target;
use tristone_proto::fragment::{Connection, MAX_LEN, Tag};
use tristone_proto::frame::{Deframer, MAX_FRAME, frame};

const TAG: Tag = [7, 7];

#[derive(Arbitrary, Debug)]
enum Step {
    Send { length: u16, fill: u8 },
    Deliver(u8),
    Read,
    Close,
    Stranger(Vec<u8>),
    Forge(Vec<u8>),
}

struct End {
    connection: Connection,
    deframer: Deframer,
    in_air: Vec<Vec<u8>>,
    sent: Vec<Vec<u8>>,
    received: Vec<Vec<u8>>,
}

impl End {
    fn new(mtu: u16) -> Self {
        Self {
            connection: Connection::new(TAG, mtu),
            deframer: Deframer::default(),
            in_air: Vec::new(),
            sent: Vec::new(),
            received: Vec::new(),
        }
    }

    fn send(&mut self, body: Vec<u8>) {
        let framed = frame(&body);
        assert_eq!(framed.is_ok(), body.len() <= MAX_FRAME);
        if let Ok(bytes) = framed {
            self.connection.write(&bytes);
            self.sent.push(body);
        }
    }

    fn transmit(&mut self) {
        while let Some(fragment) = self.connection.poll_transmit() {
            assert!(fragment.len() <= MAX_LEN);
            self.in_air.push(fragment);
        }
    }

    fn read(&mut self) {
        while let Some(bytes) = self.connection.read() {
            self.deframer.push(&bytes);
            while let Ok(Some(body)) = self.deframer.next_frame() {
                assert!(body.len() <= MAX_FRAME);
                self.received.push(body);
            }
        }
    }

    /// Takes everything that the peer has to send, and says whether there was anything.
    fn drain(&mut self, peer: &mut Self) -> bool {
        peer.transmit();
        let busy = !peer.in_air.is_empty();
        for fragment in peer.in_air.drain(..) {
            self.connection.handle(&fragment);
        }
        self.read();
        busy
    }
}

fuzz_target!(|input: (u16, Vec<(bool, Step)>)| {
    let (mtu, steps) = input;
    let (mut a, mut b) = (End::new(mtu), End::new(mtu));
    let (mut forged, mut closed) = (false, false);
    for (at_a, step) in steps {
        let (end, peer) = if at_a {
            (&mut a, &mut b)
        } else {
            (&mut b, &mut a)
        };
        match step {
            Step::Send { length, fill } => {
                end.send((0..length % 4200).map(|i| fill ^ i as u8).collect());
            }
            Step::Deliver(pick) if !peer.in_air.is_empty() => {
                let fragment = peer.in_air.remove(usize::from(pick) % peer.in_air.len());
                end.connection.handle(&fragment);
            }
            Step::Deliver(_) => {}
            Step::Read => end.read(),
            Step::Close => {
                closed = true;
                end.connection.close();
            }
            Step::Stranger(bytes) => {
                forged |= bytes.starts_with(&TAG);
                end.connection.handle(&bytes);
            }
            Step::Forge(bytes) => {
                forged = true;
                end.connection.handle(&[&TAG[..], &bytes].concat());
            }
        }
        end.transmit();
    }
    a.read();
    b.read();
    while a.drain(&mut b) | b.drain(&mut a) {}
    for (from, to) in [(&a, &b), (&b, &a)] {
        assert!(forged || from.sent.starts_with(&to.received));
        assert!(forged || closed || from.sent == to.received);
    }
});
