//! Makes the starter set, from games between two weak players.

use super::analyst::{Analyst, Effort};
use crate::ai::{Engine, Level, Limit, Request, Stop, Verdict};
use crate::games::{Action, Board, Game, Rules, Side};

/// Each game, with the length of each of its puzzles: the winner's turns, or in Reversi the empty
/// squares.
const PLAN: [(&str, &[u32]); 5] = [
    ("chengsan", &[2, 2, 2, 3, 3, 3, 4, 4]),
    ("morris", &[2, 3, 3, 4]),
    ("reversi", &[3, 3, 4, 4, 5, 5, 6, 6, 7, 8]),
    ("gomoku", &[3, 3, 3, 4, 4, 5, 5, 6]),
    ("renju", &[3, 4, 4, 5]),
];
const LEVELS: [u8; 2] = [2, 3];
const MOST_TURNS: usize = 70;
const FEWEST_CHOICES: usize = 3;
/// Of the other turns, at most one in this many may win too.
const RARITY: usize = 50;
const HEADING: [&str; 2] = [
    "# The starter puzzles. docs/learning.md says how they are made.",
    "# game\tgoal\tsolution\tturns",
];

/// The lines of `starter.tsv`, as they are found. They are the same on every machine.
pub(crate) fn compose_starter_set() -> impl Iterator<Item = String> {
    let mut seeds = 0..;
    let wanted = PLAN.into_iter().flat_map(|(name, lengths)| {
        let rules: Rules = name.parse().expect("a preset");
        lengths.iter().map(move |&length| (rules, length))
    });
    let rows = wanted.filter_map(move |(rules, length)| {
        let (game, solution) = seeds.find_map(|seed| find(rules, length, seed))?;
        let (solution, turns) = (rules.turn_text(&solution), game.turn_texts().join(" "));
        Some(format!("{rules}\twin\t{solution}\t{turns}"))
    });
    HEADING.into_iter().map(str::to_owned).chain(rows)
}

/// Plays one game, up to the first position that has a win of this length that takes finding.
fn find(rules: Rules, length: u32, seed: u64) -> Option<(Game, Vec<Action>)> {
    let (mut game, mut player) = (Game::new(rules), Engine::new());
    let mut analyst = Analyst::new(None, &Stop::default());
    for turn in 0..MOST_TURNS {
        let found = analyst.assess(&game, Effort::Glance)?;
        let distance = match game.board() {
            Board::Reversi(it) => Some((64 - it.count(Side::X) - it.count(Side::O)).into()),
            _ => found.value.winners_turns(),
        };
        if found.value.is(Verdict::Win)
            && distance == Some(length)
            && is_rare(&mut analyst, &game, &found.best)
        {
            return Some((game, found.best));
        }
        let level = Level::new(LEVELS[(turn + seed as usize) % 2])?;
        let request = Request::new(Limit::Level(level)).with_seed(seed << 8 | turn as u64);
        let played = player.analyze(&game, &request).ok()?.best;
        game.play_turn(&played).ok()?;
    }
    None
}

/// Whether there is a real choice, and hardly a turn that begins otherwise is seen to win.
fn is_rare(analyst: &mut Analyst, game: &Game, solution: &[Action]) -> bool {
    let mut rivals = game.legal_turns();
    rivals.retain(|turn| turn[0] != solution[0]);
    let wins = |turn: &&Vec<Action>| {
        let value = analyst.try_turn(game, turn, Effort::Glance);
        value.is_some_and(|value| value.is(Verdict::Win))
    };
    rivals.len() + 1 >= FEWEST_CHOICES
        && rivals
            .iter()
            .filter(wins)
            .nth(rivals.len() / RARITY)
            .is_none()
}
