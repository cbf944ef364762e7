//! Keeping a game the same on two devices, as state machines with no I/O and no clock.
//!
//! A game is an append-only [`Log`] of events. One [`Table`] orders them, and a guest's table
//! follows it. A [`Room`] seats a device at a table and speaks for it over encrypted links. Games
//! against the computer and on a shared device go through the same three. A [`Lobby`] holds many
//! tables, and each visitor's room follows one of them.

mod allowance;
mod archive;
mod channel;
mod clock;
mod connection;
mod denial;
mod directory;
mod handshake;
mod lobby;
mod log;
mod notice;
mod offer;
mod paging;
mod parting;
mod password;
mod rejection;
mod remark;
mod room;
mod table;
mod terms;
mod verdict;
mod wire;

#[cfg(any(test, fuzzing))]
pub mod fuzzing;
#[cfg(any(test, fuzzing))]
mod testing;
#[cfg(test)]
mod tests;

pub(crate) use archive::{Archive, ArchiveError, Revision, Role, SavedGame, Saver};
pub(crate) use channel::{Identity, Key};
pub(crate) use clock::{describe_clock, parse_clock};
pub(crate) use denial::describe_denial;
pub(crate) use directory::Directory;
pub(crate) use lobby::{Amendment, Charter, Ledger, Limits, Lobby};
pub(crate) use log::Log;
pub(crate) use notice::{Meeting, Notice};
pub(crate) use offer::{Offer, OfferKind, Subject};
pub(crate) use parting::Parting;
pub(crate) use password::Password;
pub(crate) use rejection::Rejection;
pub(crate) use remark::{Remark, RemarkKind};
pub(crate) use room::{Approach, Effect, LinkId, Room, Visit};
pub(crate) use table::Table;
pub(crate) use terms::{Terms, player_name};
pub(crate) use verdict::{Ending, Verdict};
pub(crate) use wire::Wire;
