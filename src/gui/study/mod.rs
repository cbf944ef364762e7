//! Boards to learn at, where no game is at stake and nothing is saved as one.

mod desk;
mod lesson;

use tristone_ui::MainWindow;

pub(super) use self::lesson::Lesson;
use super::board::{Hand, Scene, Touch};
use super::pen::Pen;
use super::state::{Screen, State};
use crate::text::Text;

/// What is left to show once the panels around the board have been.
pub(super) struct Study<'a> {
    pub title: Text,
    pub scene: Scene,
    /// `None` where the board is only looked at.
    pub hand: Option<&'a Hand>,
}

pub(super) fn show<'a>(
    window: &MainWindow,
    pen: &Pen,
    state: &'a State,
    screen: Screen,
) -> Option<Study<'a>> {
    match screen {
        Screen::Lesson => Some(state.lesson.show(window, pen)),
        _ => None,
    }
}

pub(super) fn touch(state: &mut State, touch: Touch) {
    if state.screen() == Screen::Lesson {
        Lesson::touch(state, touch);
    }
}
