//! Iterative deepening over the whole turns that can be played now.

use super::{
    moves::Move,
    search::{Search, Window},
};
use crate::{
    ai::score::{INFINITY, WIN, is_proven},
    games::{Action, Referee, morris::Position},
};

/// How far from the last depth's score the next is first looked for.
const ASPIRATION: i32 = 30;

/// One way to play the rest of the turn.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) turn: Vec<Action>,
    pub(super) after: Position,
    /// How much better the player thinks it than it is. A proven score is never misjudged.
    pub(super) whim: i32,
    pub(super) score: i32,
}

impl Candidate {
    pub(super) fn new(position: &Position, turn: Vec<Action>) -> Self {
        let mut after = *position;
        turn.iter().for_each(|&action| after.play_unchecked(action));
        Self {
            turn,
            after,
            whim: 0,
            score: 0,
        }
    }

    pub(super) fn appeal(&self) -> i32 {
        self.score + if is_proven(self.score) { 0 } else { self.whim }
    }

    /// The score that this turn must pass to appeal more than `rival`.
    fn par(&self, rival: &Self) -> i32 {
        rival.appeal() - if is_proven(rival.score) { 0 } else { self.whim }
    }
}

impl Search<'_> {
    /// Searches each of `depths` until the budget is spent, and leaves the best candidate first.
    /// Returns the last depth that it finished.
    pub(super) fn deepen(
        &mut self,
        root: &Position,
        candidates: &mut [Candidate],
        depths: impl Iterator<Item = u8>,
    ) -> u8 {
        let mut finished = 0;
        for depth in depths {
            self.rank(root, candidates, i32::from(depth) - 1);
            if self.budget.is_spent() {
                break;
            }
            finished = depth;
            let score = candidates[0].score;
            // A deeper search could only find a shorter win, and soon cannot even do that.
            if is_proven(score) && (WIN - score.abs() <= depth.into() || !self.setup.selective) {
                break;
            }
        }
        finished
    }

    /// Brings the best candidate to the front. If the budget runs out, the front one is the best
    /// of those that were searched, and the last depth's best is always searched first.
    fn rank(&mut self, root: &Position, candidates: &mut [Candidate], depth: i32) {
        let score = self.aspire(root, &candidates[0], depth);
        if self.budget.is_spent() {
            return;
        }
        candidates[0].score = score;
        for index in 1..candidates.len() {
            let candidate = &candidates[index];
            let window = Window {
                alpha: candidate.par(&candidates[0]),
                beta: INFINITY,
            };
            let reduction = i32::from(self.setup.selective && depth > 3 && index > 3);
            let score = self.scout(root, &candidate.after, (depth, reduction), 0, window);
            if self.budget.is_spent() {
                return;
            }
            if score > window.alpha {
                candidates[index].score = score;
                candidates[..=index].rotate_right(1);
            }
        }
    }

    /// The exact score of a candidate, through a window that widens from around its last.
    fn aspire(&mut self, root: &Position, candidate: &Candidate, depth: i32) -> i32 {
        let mut score = candidate.score;
        let mut width = if depth < 4 { 2 * INFINITY } else { ASPIRATION };
        loop {
            let window = Window {
                alpha: (score - width).max(-INFINITY),
                beta: (score + width).min(INFINITY),
            };
            score = self.descend(root, &candidate.after, depth, 0, window);
            if (window.alpha < score && score < window.beta) || self.budget.is_spent() {
                return score;
            }
            width *= 3;
        }
    }

    /// The table's best way to play a whole turn, if it has one.
    pub(super) fn expected_turn(&self, mut position: Position) -> Option<Vec<Action>> {
        let mut turn = Vec::new();
        while turn.is_empty() || position.owed > 0 {
            let best = Move(self.setup.memory.recall(&position)?.best);
            turn.push(
                best.action(&position)
                    .filter(|_| best.is_legal(&position))?,
            );
            position = best.played(&position);
        }
        Some(turn)
    }
}
