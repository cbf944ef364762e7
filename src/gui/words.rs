//! Phrases that several screens share.

use tristone_ui::Icon;

use crate::ai::Level;
use crate::games::Side;
use crate::link::Medium;
use crate::sync::{Terms, describe_clock};
use crate::text::{Text, text};

pub(super) fn colour(side: Side) -> Text {
    match side {
        Side::X => text!("Black"),
        Side::O => text!("White"),
    }
}

/// Two short phrases on one line.
pub(super) fn pair(first: impl Into<Text>, second: impl Into<Text>) -> Text {
    text!("{}·{}", first.into(), second.into())
}

pub(super) fn terms(terms: Terms) -> Text {
    pair(terms.rules.title(), describe_clock(terms.clock))
}

pub(super) fn level_name(level: Level) -> Option<Text> {
    match level {
        Level::EASY => Some(text!("Easy")),
        Level::MEDIUM => Some(text!("Medium")),
        Level::HARD => Some(text!("Hard")),
        _ => None,
    }
}

pub(super) fn level(level: Level) -> Text {
    text!("Level {}", level.number())
}

pub(super) fn medium(medium: Medium) -> (Icon, Text) {
    match medium {
        Medium::Bluetooth => (Icon::Bluetooth, text!("Bluetooth")),
        Medium::Lan => (Icon::Wifi, text!("Local network")),
        Medium::Simulated => (Icon::Nearby, text!("Simulated link")),
    }
}
