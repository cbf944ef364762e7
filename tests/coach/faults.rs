//! Faults that players meet in other apps, where no other test covers every game.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::Value;
use tristone::ai::{Engine, Level, Limit, Request, Stop};
use tristone::games::{Game, Rules, Side};

use crate::command;

#[test]
fn every_level_of_every_game_stops_at_once_with_a_legal_turn() {
    let stop = Stop::default();
    stop.stop();
    for (rules, line) in [
        ("chengsan", "d6 f4 b4 d2"),
        ("reversi", "f5 d6 c3 d3"),
        ("renju", "h8 i9 j8 g9"),
    ] {
        let mut game = Game::new(rules.parse().unwrap());
        game.play_line(line).unwrap();
        for level in (1..=10).filter_map(Level::new) {
            let request = Request::new(Limit::Level(level)).with_stop(stop.clone());
            let analysis = Engine::new().analyze(&game, &request).unwrap();
            assert!(analysis.nodes < 5_000, "{rules} at level {level}");
            assert!(game.legal_turns().contains(&analysis.best));
        }
    }
}

/// `tristone play`, and the states that it shows.
fn play(folder: &Path, args: &[&str]) -> (Child, impl Iterator<Item = Value> + use<>) {
    let mut command = command(folder, &["play", "--json"]);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.args(args).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let events = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let events = events.inspect(|event| assert_ne!(event["event"], "error", "{event}"));
    (child, events.filter(|event| event["event"] == "state"))
}

#[test]
fn a_game_against_the_computer_outlives_a_kill_after_every_turn() {
    for name in ["chengsan", "reversi", "gomoku"] {
        let (folder, rules) = (tempfile::tempdir().unwrap(), name.parse::<Rules>().unwrap());
        let mut args = vec!["--game", name, "--level", "1", "--side", "X"];
        let mut shown = Game::new(rules);
        for _ in 0..4 {
            let (mut child, states) = play(folder.path(), &args);
            let mut games = states.map(|state| {
                let mut game = Game::new(rules);
                for turn in state["turns"].as_array().unwrap() {
                    game.play_line(turn.as_str().unwrap()).unwrap();
                }
                game
            });
            let yours = games.find(|game| {
                assert!(game.actions().starts_with(shown.actions()), "{name}");
                game.side() == Side::X
            });
            let yours = yours.unwrap();
            let action = rules.action_text(yours.legal_actions()[0]);
            writeln!(child.stdin.as_ref().unwrap(), "{action}").unwrap();
            let moved = games.find(|game| game.actions().len() > yours.actions().len());
            shown = moved.unwrap();
            child.kill().unwrap();
            child.wait().unwrap();
            args = vec!["--continue"];
        }
    }
}
