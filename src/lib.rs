//! Tristone: Cheng San Qi, the Morris family, Reversi and Gomoku for two people with no signal.

mod text;

pub mod games;

pub mod ai;

pub mod records;

mod sync;

mod link;

mod store;

mod app;

mod cli;

#[cfg(feature = "window")]
mod gui;
