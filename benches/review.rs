//! Times `tristone games review` on games of 60 turns, each in a new data folder, so with no
//! endgame tables at hand. Fails if a target is missed.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use serde_json::Value;
use tristone::ai::{Engine, Level, Limit, Request};
use tristone::games::{Game, Rules};
use tristone::records::{self, Format, Record};

const TURNS: usize = 60;
const GAMES: usize = 3;
/// In seconds: until the first grades, and until the end.
const TARGETS: [f64; 2] = [0.5, 10.0];

/// The start of a game between two middling players, if it lasts long enough.
fn long_game(rules: Rules, seed: u64) -> Option<Game> {
    let (mut game, mut engine) = (Game::new(rules), Engine::new());
    for turn in 0..TURNS as u64 {
        let request = Request::new(Limit::Level(Level::MEDIUM)).with_seed(seed << 8 | turn);
        let best = engine.analyze(&game, &request).ok()?.best;
        game.play_turn(&best).unwrap();
    }
    Some(game)
}

fn games(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tristone"));
    command.env("TRISTONE_DATA_DIR", folder).arg("games");
    command
}

/// The seconds from the launch to the first grades, and to the end.
fn review(game: Game, format: Format) -> [f64; 2] {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("record");
    std::fs::write(&file, records::write(&Record::new(game), format).unwrap()).unwrap();
    let mut import = games(folder.path());
    let imported = import
        .args(["import", "--json"])
        .arg(file)
        .output()
        .unwrap();
    let imported: Value = serde_json::from_slice(&imported.stdout).unwrap();

    let mut review = games(folder.path());
    review.args(["review", imported["id"].as_str().unwrap()]);
    let start = Instant::now();
    let mut child = review.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("X: best")));
    let first = start.elapsed();
    assert!(lines.count() > TURNS && child.wait().unwrap().success());
    [first, start.elapsed()].map(|time| time.as_secs_f64())
}

fn main() -> ExitCode {
    let mut met = true;
    for (name, format) in [
        ("chengsan", Format::Pgn),
        ("morris", Format::Pgn),
        ("reversi", Format::Ggf),
        ("gomoku", Format::Sgf),
        ("renju", Format::Sgf),
    ] {
        let games = (0..).filter_map(|seed| long_game(name.parse().unwrap(), seed));
        let times = games.take(GAMES).map(|game| review(game, format));
        let [first, end] = times.fold([0.0_f64; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        println!("{name}, the slowest of {GAMES}: first grades {first:.2} s, the end {end:.2} s");
        met &= first <= TARGETS[0] && end <= TARGETS[1];
    }
    if met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
