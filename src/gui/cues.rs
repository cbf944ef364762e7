//! Which sound goes with what. Cues follow from what is on screen, so every board sounds alike.

use std::time::{Duration, Instant};

use tristone_proto::GameId;

use super::state::{Screen, State};
use super::study;
use crate::app::{Mode, TableView};
use crate::games::{Action, Game, Rules};
use crate::sound::{Cue, Volumes};
use crate::sync::RemarkKind;

const LOW_TIME: Duration = Duration::from_secs(10);

/// How things stood when the cues were last played.
#[derive(Default)]
pub(super) struct Heard {
    volumes: Option<Volumes>,
    board: Option<(Screen, Vec<Action>)>,
    table: Option<Moment>,
}

#[derive(Clone, Copy)]
struct Moment {
    id: GameId,
    /// A remote opponent is waiting for this player.
    awaited: bool,
    /// The number of the latest line of chat from someone else.
    message: u32,
    short_of_time: bool,
    muted: bool,
    result: Option<Cue>,
}

impl Moment {
    fn at(table: &TableView) -> Self {
        let is_local = matches!(table.mode, Mode::Computer(_) | Mode::Shared);
        let mut remarks = table.remarks.iter();
        let message =
            remarks.rfind(|it| Some(it.by) != table.you && matches!(it.kind, RemarkKind::Chat(_)));
        let side = table.game.side();
        let left = table.clocks.map(|clocks| clocks.left(side, Instant::now()));
        Self {
            id: table.id,
            awaited: !is_local && table.your_turn(),
            message: message.map_or(0, |remark| remark.number),
            short_of_time: table.your_turn() && left.is_some_and(|left| left <= LOW_TIME),
            muted: table.muted,
            result: table
                .verdict
                .map(|verdict| match (verdict.winner, table.you) {
                    (None, _) => Cue::Draw,
                    (Some(winner), Some(you)) if winner != you => Cue::Loss,
                    _ => Cue::Win,
                }),
        }
    }

    fn cues_since(self, earlier: Self) -> impl Iterator<Item = Cue> {
        let cues = [
            (self.awaited && !earlier.awaited).then_some(Cue::YourTurn),
            (self.message > earlier.message && !earlier.muted).then_some(Cue::Message),
            (self.short_of_time && !earlier.short_of_time).then_some(Cue::LowTime),
            self.result.filter(|_| earlier.result.is_none()),
        ];
        cues.into_iter()
            .flatten()
            .filter(move |_| self.id == earlier.id)
    }
}

/// Plays the cues for whatever has happened since the last call.
pub(super) fn sound(state: &mut State) {
    adjust(state);
    let (screen, game) = (state.screen(), game_on_show(state));
    let board = game.as_ref().map(|game| (screen, game.actions().to_vec()));
    let earlier = std::mem::replace(&mut state.heard.board, board);
    if let Some((game, (_, earlier))) = game.zip(earlier.filter(|(was, _)| *was == screen)) {
        let played = game
            .actions()
            .strip_prefix(&earlier[..])
            .unwrap_or_default();
        let latest = played
            .iter()
            .rev()
            .find_map(|&action| cue(game.rules(), action));
        latest.into_iter().for_each(|cue| play(state, cue));
    }
    let moment = state.view.table.as_ref().map(Moment::at);
    if let Some((now, earlier)) = moment.zip(std::mem::replace(&mut state.heard.table, moment)) {
        now.cues_since(earlier).for_each(|cue| play(state, cue));
    }
}

pub(super) fn play(state: &mut State, cue: Cue) {
    adjust(state);
    state.sound.play(cue);
}

fn adjust(state: &mut State) {
    let volumes = state.choices.volumes;
    if state.heard.volumes.replace(volumes) != Some(volumes) {
        state.sound.set_volumes(volumes);
    }
}

fn game_on_show(state: &State) -> Option<Game> {
    match state.screen() {
        Screen::Table => Some(state.view.table.as_ref()?.game.clone()),
        Screen::Replay => Some(state.replay.as_ref()?.position()),
        _ => study::game(state),
    }
}

fn cue(rules: Rules, action: Action) -> Option<Cue> {
    match action {
        Action::Place(_) if rules == Rules::Reversi => Some(Cue::Flip),
        Action::Place(_) => Some(Cue::Place),
        Action::Move(..) => Some(Cue::Slide),
        Action::Remove(_) => Some(Cue::Capture),
        Action::Pass => None,
    }
}
