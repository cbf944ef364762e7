//! Times `tristone games import` on archives of random games, and on input past the limits.
//! Fails if a target is missed.

use std::process::{Command, ExitCode, Output};
use std::time::Instant;

use rand::prelude::*;
use tristone::games::{Game, Rules};
use tristone::records::{self, Format, MAX_BYTES, Record};

const SMALL: usize = 10_000;
const LARGE: usize = 100_000;
/// About the length of a game between people.
const MOST_ACTIONS: usize = 70;
/// Random games take longer to play than to import, so this many are shared among all the players.
const DISTINCT: usize = 1_000;

fn random_game(rules: Rules, rng: &mut StdRng) -> Record {
    let mut game = Game::new(rules);
    while game.actions().len() < MOST_ACTIONS
        && let Some(&action) = game.legal_actions().choose(rng)
    {
        game.play(action).unwrap();
    }
    Record::new(game)
}

fn archive(rules: Rules, format: Format, games: usize) -> Vec<u8> {
    let mut rng = StdRng::seed_from_u64(1);
    let mut records: Vec<_> = (0..DISTINCT)
        .map(|_| random_game(rules, &mut rng))
        .collect();
    let write = |number: usize| {
        let record = &mut records[number % DISTINCT];
        record.names = ["X", "O"].map(|side| format!("{side} {number}"));
        records::write(record, format).unwrap()
    };
    (0..games).flat_map(write).collect()
}

/// Imports into an empty library, and gives the seconds that it took.
fn import(bytes: &[u8]) -> (f64, Output) {
    let library = tempfile::tempdir().unwrap();
    let file = library.path().join("archive");
    std::fs::write(&file, bytes).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tristone"));
    command
        .args(["games", "import", "--data-dir"])
        .args([library.path(), &file]);
    let start = Instant::now();
    let output = command.output().unwrap();
    (start.elapsed().as_secs_f64(), output)
}

fn main() -> ExitCode {
    let mut met = true;
    for (rules, format) in [
        ("morris", Format::Pgn),
        ("reversi", Format::Ggf),
        ("gomoku", Format::Sgf),
    ] {
        let [small, large] = [SMALL, LARGE].map(|games| {
            let (seconds, output) = import(&archive(rules.parse().unwrap(), format, games));
            let summary = format!("Games imported: {games}.\n");
            assert!(
                output.stdout.ends_with(summary.as_bytes()),
                "{rules} as {format}"
            );
            seconds
        });
        let ratio = large / small;
        println!(
            "{rules} as {format}: {SMALL} games in {small:.2} s, {LARGE} in {large:.2} s ({ratio:.1} times)"
        );
        met &= small <= 5.0 && ratio <= 12.0;
    }
    let filled = |start: &str, unit: &str| {
        start.to_owned() + &unit.repeat((MAX_BYTES - start.len()) / unit.len())
    };
    for (name, text) in [
        ("file size", " ".repeat(MAX_BYTES + 1)),
        ("PGN nesting", filled("1. f5 ", "(")),
        ("SGF nesting", filled("(;GM[4]", "(;B[aa]")),
        ("transcript length", filled("", "f5")),
        ("SGF length", filled("(;GM[4]", ";B[aa]")),
    ] {
        let (seconds, output) = import(text.as_bytes());
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("limit of"),
            "{name}"
        );
        println!("past the limit on {name}: refused in {seconds:.2} s");
        met &= seconds <= 1.0;
    }
    if met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
