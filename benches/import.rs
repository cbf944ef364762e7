//! Times `tristone games import` on archives of random games, and on input past the limits.
//! Fails if a target is missed.

use std::path::Path;
use std::process::{Command, ExitCode, Output};
use std::time::Instant;

use rand::prelude::*;
use tristone::games::Game;
use tristone::records::{self, Format, MAX_BYTES, Record};

const SMALL: usize = 10_000;
const LARGE: usize = 100_000;
/// About the length of a game between people.
const MOST_ACTIONS: usize = 70;

fn archive(rules: &str, format: Format, games: usize) -> Vec<u8> {
    let mut rng = StdRng::seed_from_u64(1);
    let rules = rules.parse().unwrap();
    let write = |number| {
        let mut game = Game::new(rules);
        while game.actions().len() < MOST_ACTIONS
            && let Some(&action) = game.legal_actions().choose(&mut rng)
        {
            game.play(action).unwrap();
        }
        let mut record = Record::new(game);
        record.names = ["Mei", "Lin"].map(|name| format!("{name} {number}"));
        records::write(&record, format).unwrap()
    };
    (0..games).flat_map(write).collect()
}

/// The fastest of three imports, each into an empty library.
fn import(bytes: &[u8]) -> (f64, Output) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let runs = (0..3).map(|_| import_once(file.path()));
    runs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn import_once(file: &Path) -> (f64, Output) {
    let library = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tristone"));
    command
        .args(["games", "import", "--data-dir"])
        .args([library.path(), file]);
    let start = Instant::now();
    let output = command.output().unwrap();
    (start.elapsed().as_secs_f64(), output)
}

fn main() -> ExitCode {
    let mut met = true;
    for (rules, format) in [
        ("morris", Format::Pgn),
        ("reversi", Format::Transcript),
        ("gomoku", Format::Sgf),
    ] {
        let [small, large] = [SMALL, LARGE].map(|games| {
            let (seconds, output) = import(&archive(rules, format, games));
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
