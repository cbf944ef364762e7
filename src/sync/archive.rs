//! What a room keeps across restarts, and what it asks of whatever keeps it.

use serde::{Deserialize, Serialize};
use tristone_proto::{self as proto, Event, GameId, Intent, Setup};

use super::{Key, Wire};
use crate::games::Side;
use crate::text::{Text, error_from_text, text};

/// A stored type: it never changes, except that `Role` may gain variants at its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedGame {
    pub setup: Setup,
    pub role: Role,
    pub events: Vec<Event>,
    /// A guest's intents that the holder has not answered, oldest first.
    pub outbox: Vec<Intent>,
    pub disputed: bool,
}

/// This device's part in a game. A seat belongs to a key, never to a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    Computer { you: proto::Side, level: u8 },
    Shared,
    Holder { you: proto::Side, opponent: Key },
    Guest { you: proto::Side, opponent: Key },
    Imported,
}

impl Role {
    pub fn you(self) -> Option<Side> {
        match self {
            Self::Computer { you, .. } | Self::Holder { you, .. } | Self::Guest { you, .. } => {
                Some(Side::from_wire(you))
            }
            Self::Shared | Self::Imported => None,
        }
    }

    pub fn opponent(self) -> Option<Key> {
        match self {
            Self::Holder { opponent, .. } | Self::Guest { opponent, .. } => Some(opponent),
            _ => None,
        }
    }

    pub fn is_guest(self) -> bool {
        matches!(self, Self::Guest { .. })
    }

    pub(super) fn with_sides_swapped(mut self) -> Self {
        if let Self::Computer { you, .. } | Self::Holder { you, .. } | Self::Guest { you, .. } =
            &mut self
        {
            *you = Side::from_wire(*you).opponent().to_wire();
        }
        self
    }
}

/// A game's next stored form.
pub(crate) struct Revision {
    pub game: SavedGame,
    /// How many events the stored form must have now, or `None` if there must be none yet. This is
    /// what stops two running copies from forking one log.
    pub after: Option<usize>,
    /// Whether to offer to continue it.
    pub unfinished: bool,
}

pub(crate) trait Archive {
    fn game(&self, id: GameId) -> Result<Option<SavedGame>, ArchiveError>;

    /// The game most recently begun with this opponent.
    fn latest_with(&self, opponent: Key) -> Result<Option<SavedGame>, ArchiveError>;

    /// Saves all or none, durably.
    fn save(&mut self, revisions: Vec<Revision>) -> Result<(), ArchiveError>;

    fn knows(&self, key: Key) -> Result<bool, ArchiveError>;

    fn remember(&mut self, key: Key, name: &str) -> Result<(), ArchiveError>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ArchiveError {
    /// The stored game is not the one that the revision was made from.
    Overtaken,
    Fault(Text),
}

impl ArchiveError {
    pub fn text(&self) -> Text {
        match self {
            Self::Overtaken => text!("Another running copy of Tristone has changed this game."),
            Self::Fault(text) => text.clone(),
        }
    }
}
error_from_text!(ArchiveError);
