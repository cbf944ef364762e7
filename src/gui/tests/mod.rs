//! The whole window on the real app, with no display.

mod board;
mod gallery;
mod lobby;
mod nearby;
mod pages;
mod player;
