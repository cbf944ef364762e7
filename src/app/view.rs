//! What the app tells a front end: the whole state to show, and notices of what just happened.

use std::time::{Duration, Instant};

use tristone_proto::GameId;

use super::Summary;
use crate::ai::Level;
use crate::games::{Game, Rules, Side};
use crate::link::{LinkError, Medium};
use crate::store::{Device, Settings};
use crate::sync::{Meeting, Notice, Offer, Remark, Terms, Verdict};
use crate::text::Text;

/// Each step of the app ends with a `View`, after the notices that the step gave rise to.
#[derive(Clone, Debug)]
pub(crate) enum Update {
    Notice(Notice),
    View(Box<View>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    /// How many commands have been carried out or refused.
    pub commands: u64,
    pub settings: Settings,
    /// The name that others see: the chosen one, or this device's.
    pub name: String,
    /// Why nothing is being saved, if the store could not be opened.
    pub unsaved: Option<Text>,
    /// The latest games that can be continued, newest first. Empty while a table is open.
    pub unfinished: Vec<Summary>,
    pub devices: Vec<Device>,
    pub nearby: Nearby,
    /// A pairing or an invitation that waits for an answer. It comes before any other screen.
    pub meeting: Option<Meeting>,
    pub table: Option<TableView>,
    /// The computer is working on its turn.
    pub thinking: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    pub links: Vec<LinkView>,
    /// What this device offers while it hosts.
    pub hosting: Option<(Terms, Side)>,
    pub hosts: Vec<Host>,
    /// The name or address being dialled, until a meeting or a game begins.
    pub joining: Option<String>,
    /// Why the last attempt to meet came to nothing, with the next step.
    pub failure: Option<Text>,
}

#[derive(Clone, Debug)]
pub(crate) struct LinkView {
    pub medium: Medium,
    /// The address to join, while hosting.
    pub listening: Option<String>,
    /// Known only while hosting or scanning.
    pub trouble: Option<LinkError>,
}

/// A host in reach. All of it is the host's own claim until the handshake.
#[derive(Clone, Debug)]
pub(crate) struct Host {
    pub medium: Medium,
    pub address: String,
    pub name: String,
    /// `None` for custom rules, or a game that this release lacks.
    pub rules: Option<Rules>,
    pub paired: bool,
    /// In dBm.
    pub signal: Option<i16>,
}

#[derive(Clone, Debug)]
pub(crate) struct TableView {
    pub id: GameId,
    pub terms: Terms,
    pub mode: Mode,
    /// `None` on a shared device.
    pub you: Option<Side>,
    /// X's name, then O's. Empty for the computer and on a shared device.
    pub names: [String; 2],
    /// With this player's own unconfirmed actions played.
    pub game: Game,
    /// Something of this player's is saved here but not yet confirmed by the host.
    pub pending: bool,
    pub verdict: Option<Verdict>,
    /// The two copies of the game disagree, so it is frozen.
    pub disputed: bool,
    pub clocks: Option<Clocks>,
    /// Oldest first. One that is not `by` this player is a question for them.
    pub offers: Vec<Offer>,
    pub remarks: Vec<Remark>,
    pub can_undo: bool,
    pub muted: bool,
}

impl TableView {
    /// Whether the person at this device may act on the board.
    pub fn your_turn(&self) -> bool {
        let yours = self.you.is_none_or(|you| you == self.game.side());
        yours && self.verdict.is_none() && !self.disputed && !self.game.must_pass()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Computer(Level),
    Shared,
    Nearby(Presence),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Linked(Medium),
    /// The app is looking for the opponent, who `left` on purpose or lost the link.
    Reconnecting {
        left: bool,
    },
    /// The app has stopped looking, for this reason.
    Stopped(Text),
}

/// A reading of both clocks. No view is sent merely because time passes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clocks {
    pub(super) left_ms: [i32; 2],
    pub(super) read_at: Instant,
    pub running: Option<Side>,
}

impl Clocks {
    pub fn left(&self, side: Side, now: Instant) -> Duration {
        let left = Duration::from_millis(self.left_ms[side.index()].max(0) as u64);
        match self.running {
            Some(running) if running == side => left.saturating_sub(now - self.read_at),
            _ => left,
        }
    }
}
