//! The player's puzzles: their own, which are kept in the store, and the starter set.

use std::collections::HashSet;

use super::{Goal, Puzzle};
use crate::games::{Game, Rules};
use crate::store::{SavedPuzzle, Store, StoreError};

const STARTER: &str = include_str!("starter.tsv");
const GOALS: [(Goal, &str); 2] = [(Goal::Win, "win"), (Goal::Hold, "hold")];

/// The player's own, the newest first, and then the starter set. One that only a later release can
/// read is left in the store.
pub(crate) fn puzzles(store: &Store) -> Result<Vec<Puzzle>, StoreError> {
    let saved = store.puzzles()?;
    let (own, starters): (Vec<_>, Vec<_>) =
        (saved.iter().filter_map(restore)).partition(|puzzle| puzzle.mistake.is_some());
    let solved = own.iter().chain(&starters).filter(|puzzle| puzzle.solved);
    let solved: HashSet<_> = solved.map(key).collect();
    let starters = starter_set().map(|puzzle| Puzzle {
        solved: solved.contains(&key(&puzzle)),
        ..puzzle
    });
    Ok(own.into_iter().chain(starters).collect())
}

/// Says how many were new. A position that is kept already stays as it is.
pub(crate) fn keep_puzzles(store: &Store, puzzles: &[Puzzle]) -> Result<usize, StoreError> {
    if puzzles.is_empty() {
        return Ok(0);
    }
    let rows: Vec<_> = puzzles.iter().map(|it| (key(it), save(it))).collect();
    store.save_puzzles(&rows)
}

pub(crate) fn mark_solved(store: &Store, puzzle: &Puzzle) -> Result<(), StoreError> {
    let solved = Puzzle {
        solved: true,
        ..puzzle.clone()
    };
    keep_puzzles(store, &[solved]).map(drop)
}

pub(crate) fn forget_puzzle(store: &Store, puzzle: &Puzzle) -> Result<(), StoreError> {
    store.delete_puzzle(&key(puzzle))
}

pub(super) fn starter_set() -> impl Iterator<Item = Puzzle> {
    let rows = STARTER.lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| {
        let mut fields = row.split('\t').map(str::to_owned);
        restore(&SavedPuzzle {
            rules: fields.next()?,
            goal: fields.next()?,
            solution: fields.next()?,
            start: fields.next().filter(|start| !start.is_empty()),
            turns: fields.next().unwrap_or_default(),
            mistake: None,
            solved: false,
        })
    })
}

fn key(puzzle: &Puzzle) -> String {
    format!("{} {}", puzzle.game.rules(), puzzle.game.position())
}

fn save(puzzle: &Puzzle) -> SavedPuzzle {
    let rules = puzzle.game.rules();
    SavedPuzzle {
        rules: rules.to_string(),
        start: puzzle.game.start(),
        turns: puzzle.game.turn_texts().join(" "),
        goal: GOALS[puzzle.goal as usize].1.to_owned(),
        solution: rules.turn_text(&puzzle.solution),
        mistake: puzzle.mistake.as_ref().map(|turn| rules.turn_text(turn)),
        solved: puzzle.solved,
    }
}

fn restore(saved: &SavedPuzzle) -> Option<Puzzle> {
    let rules: Rules = saved.rules.parse().ok()?;
    let mut game = match &saved.start {
        Some(start) => Game::from_position(rules, start).ok()?,
        None => Game::new(rules),
    };
    game.play_line(&saved.turns).ok()?;
    let mistake = saved.mistake.as_ref().map(|turn| rules.parse_turn(turn));
    Some(Puzzle {
        game,
        goal: GOALS.iter().find(|(_, name)| *name == saved.goal)?.0,
        solution: rules.parse_turn(&saved.solution).ok()?,
        mistake: mistake.transpose().ok()?,
        solved: saved.solved,
    })
}
