//! Matches, tuning and benchmarks for Tristone's engines. None of this ships in the app.

mod agree;
mod baseline;
mod bench;
mod contest;
mod gtp;
mod openings;
mod piskvork;
mod player;
mod process;
mod solve;
mod tally;
mod tune;
mod uci;

use std::process::ExitCode;

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Rng = rand::rngs::Xoshiro256PlusPlus;

/// Matches, tuning and benchmarks for Tristone's engines.
#[derive(Parser)]
enum Command {
    /// Play two players against each other, each opening once with either colour
    Match(contest::Args),
    /// Compare the Morris rules with Sanmill's over random games
    Agree(agree::Args),
    /// Tune the Morris weights by self-play
    Tune(tune::Args),
    /// Time the Morris search and the building of its endgame tables
    Bench(bench::Args),
    /// Time the Reversi solver, and check its scores
    Solve(solve::Args),
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::Match(args) => contest::run(&args),
        Command::Agree(args) => agree::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Solve(args) => solve::run(&args),
    };
    if let Err(error) = done {
        eprintln!("arena: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
