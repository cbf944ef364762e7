//! What a player learns from: hints, reviews, puzzles and statistics.
//!
//! Whatever searches takes a [`Stop`] and blocks, so a window runs it as a [`Job`].

mod analyst;
mod collection;
#[cfg(feature = "training")]
mod composer;
mod grade;
mod hint;
mod mirror;
mod puzzle;
mod reasons;
mod review;
mod reviewer;
mod statistics;
#[cfg(test)]
mod tests;
mod value;

use std::thread;

use crate::ai::Stop;
use crate::text::{Text, text};

pub(crate) use self::collection::{forget_puzzle, keep_puzzles, mark_solved, puzzles};
#[cfg(feature = "training")]
pub(crate) use self::composer::compose_starter_set;
pub(crate) use self::grade::{Grade, Graded};
pub(crate) use self::hint::{Hint, hint};
pub(crate) use self::puzzle::{Goal, Judgement, Puzzle};
pub(crate) use self::reasons::explain;
pub(crate) use self::review::Review;
pub(crate) use self::reviewer::review;
pub(crate) use self::statistics::{GameStatistics, Statistics, Suggestion, Tally, statistics};
pub(crate) use self::value::Value;

/// Work on a thread of its own. Dropping it raises the work's [`Stop`], and does not wait.
#[must_use]
pub(crate) struct Job(Stop);

impl Job {
    pub fn spawn(work: impl FnOnce(&Stop) + Send + 'static) -> Self {
        let stop = Stop::default();
        let job = Self(stop.clone());
        thread::spawn(move || work(&stop));
        job
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Whichever of two sentences there are, one after the other.
fn sentences(first: Option<Text>, second: Option<Text>) -> Option<Text> {
    let both = first.into_iter().chain(second);
    both.reduce(|first, second| text!("{} {}", first, second))
}
