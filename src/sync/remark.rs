//! The conversation beside the board: chat, answers to offers, and forced passes.

use super::OfferKind;
use crate::games::Side;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub number: u32,
    /// How many turns had begun.
    pub turn: usize,
    pub by: Side,
    pub kind: RemarkKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RemarkKind {
    Chat(String),
    Declined(OfferKind),
    Withdrew(OfferKind),
    AllowedUndo,
    HadToPass,
}
