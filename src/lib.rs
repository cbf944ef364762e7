//! Tristone: Cheng San Qi, the Morris family, Reversi and Gomoku for two people with no signal.

#![cfg_attr(
    not(feature = "window"),
    expect(
        dead_code,
        unused_imports,
        reason = "the window reads most of the app's view"
    )
)]

mod text;

pub mod games;

pub mod ai;

pub mod records;

mod sync;

mod link;

mod store;

mod app;

mod coach;

#[cfg(feature = "window")]
mod sound;

pub mod platform;

#[cfg(feature = "window")]
mod gui;

mod cli;

#[cfg(fuzzing)]
pub use sync::fuzzing;

/// Runs the program until the player ends it: the window, or on a desktop the terminal command that
/// this process's arguments name.
pub fn run(platform: &platform::Platform) -> std::process::ExitCode {
    cli::run(platform)
}
