//! The exact solver for the last few squares, where evaluation would cost more than it saves.
//!
//! Scores here are whole discs. Each function asks whether the final margin is above `alpha`, and
//! returns a bound on it: a lower one if it is, an upper one if not.

use arrayvec::ArrayVec;

use super::moves::Mover;
use crate::{
    ai::table::hash,
    games::reversi::discs::{Discs, INNER_FILES, squares},
};

/// The most empty squares that this solver is given.
pub const MOST_EMPTIES: u32 = 12;

/// With this many empty squares or fewer, sorting moves does not pay.
const FEW_EMPTIES: u32 = 5;

const CORNERS: u64 = 0x8100_0000_0000_0081;
const QUADRANTS: [u64; 4] = [
    0x0f0f_0f0f,
    0xf0f0_f0f0,
    0x0f0f_0f0f << 32,
    0xf0f0_f0f0 << 32,
];

/// What is known of a position. The table of these is small enough to stay in the processor's cache.
#[derive(Clone, Copy, Default)]
struct Known {
    discs: Discs,
    lower: i8,
    upper: i8,
    best: u8,
}

const KNOWN_BITS: u32 = 14;

pub struct Solver<C> {
    cpu: C,
    known: Vec<Known>,
    pub nodes: u64,
}

impl<C: Mover> Solver<C> {
    pub fn new(cpu: C) -> Self {
        Self {
            cpu,
            known: vec![Known::default(); 1 << KNOWN_BITS],
            nodes: 0,
        }
    }

    /// The final margin if it lies between `alpha` and `beta`, or else a bound beyond one of them.
    pub fn solve(&mut self, discs: Discs, mut alpha: i32, beta: i32) -> i32 {
        let mut score = self.test(discs, alpha);
        while alpha < score && score < beta {
            alpha = score;
            score = self.test(discs, alpha).max(alpha);
        }
        score
    }

    #[inline(always)]
    fn test(&mut self, discs: Discs, alpha: i32) -> i32 {
        if discs.empty().count_ones() <= FEW_EMPTIES {
            self.by_parity(discs, alpha, odd_quadrants(discs))
        } else {
            self.fastest_first(discs, alpha)
        }
    }

    /// Tries first the moves that leave the fewest replies, since they make the smallest trees.
    fn fastest_first(&mut self, discs: Discs, alpha: i32) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if let Some(ceiling) = stability_cutoff(discs, alpha) {
                    return ceiling;
                }
                let slot = (hash(discs.own, discs.other) >> (64 - KNOWN_BITS)) as usize;
                let mut known = self.known[slot];
                if known.discs != discs {
                    known = Known {
                        discs,
                        lower: -64,
                        upper: 64,
                        best: u8::MAX,
                    };
                } else if i32::from(known.lower) > alpha {
                    return known.lower.into();
                } else if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                let moves = self.cpu.moves(discs);
                if moves == 0 {
                    return match self.cpu.moves(discs.passed()) {
                        0 => discs.final_margin(),
                        _ => -self.fastest_first(discs.passed(), -alpha - 1),
                    };
                }

                let odd = odd_quadrants(discs);
                // A move's cost is kept above its place in `children`, so that the least sorts first.
                let mut children = [(0, Discs::default()); MOST_EMPTIES as usize];
                let mut costs = ArrayVec::<u32, { MOST_EMPTIES as usize }>::new();
                for square in squares(moves) {
                    let child = self.cpu.play(discs, square);
                    let cost = 4 * weighted_mobility(self.cpu.moves(child))
                        + 3 * (!odd >> square & 1) as u32
                        + SQUARE_COSTS[square as usize % 64] as u32;
                    let cost = if square == u32::from(known.best) {
                        0
                    } else {
                        cost
                    };
                    children[costs.len()] = (square, child);
                    costs.push(cost << 4 | costs.len() as u32);
                }
                let mut best = -64;
                for tried in 0..costs.len() {
                    for later in tried + 1..costs.len() {
                        let (a, b) = (costs[tried], costs[later]);
                        (costs[tried], costs[later]) = (a.min(b), a.max(b));
                    }
                    let (square, child) = children[costs[tried] as usize % 16];
                    best = best.max(-self.test(child, -alpha - 1));
                    if best > alpha {
                        self.known[slot] = Known {
                            lower: best as i8,
                            best: square as u8,
                            ..known
                        };
                        return best;
                    }
                }
                self.known[slot] = Known {
                    upper: best as i8,
                    ..known
                };
                best
            },
        )
    }

    /// Tries first the quadrants with an odd number of empty squares, to have the last move there.
    fn by_parity(&mut self, discs: Discs, alpha: i32, odd: u64) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let moves = self.cpu.moves(discs);
                if moves == 0 {
                    return match self.cpu.moves(discs.passed()) {
                        0 => discs.final_margin(),
                        _ => -self.by_parity(discs.passed(), -alpha - 1, odd),
                    };
                }
                let leaves_two = discs.empty().count_ones() == 3;
                let (mut best, mut left) = (-64, moves);
                while left != 0 && best <= alpha {
                    let square = if left & odd != 0 { left & odd } else { left }.trailing_zeros();
                    left ^= 1 << square;
                    let child = self.cpu.play(discs, square);
                    best = best.max(-if leaves_two {
                        self.last_two(child, -alpha - 1)
                    } else {
                        let quadrant = QUADRANTS[(square >> 2 & 1 | square >> 4 & 2) as usize];
                        self.by_parity(child, -alpha - 1, odd ^ quadrant)
                    });
                }
                best
            },
        )
    }

    #[inline(always)]
    fn last_two(&mut self, discs: Discs, alpha: i32) -> i32 {
        self.nodes += 1;
        if let Some(best) = self.better_of_two(discs, alpha) {
            return best;
        }
        match self.better_of_two(discs.passed(), -alpha - 1) {
            Some(best) => -best,
            None => discs.final_margin(),
        }
    }

    #[inline(always)]
    fn better_of_two(&mut self, discs: Discs, alpha: i32) -> Option<i32> {
        let empty = discs.empty();
        let (first, second) = (
            empty.trailing_zeros(),
            (empty & (empty - 1)).trailing_zeros(),
        );
        let mut best = None;
        for (square, last) in [(first, second), (second, first)] {
            let flips = self.cpu.flips(discs, square);
            if flips != 0 {
                best = best.max(Some(-self.last_one(discs.after(square, flips), last)));
                if best > Some(alpha) {
                    break;
                }
            }
        }
        best
    }

    #[inline(always)]
    fn last_one(&mut self, discs: Discs, square: u32) -> i32 {
        self.nodes += 1;
        let lead = 2 * discs.own.count_ones() as i32 - 63;
        let gained = self.cpu.flips(discs, square).count_ones() as i32;
        let lost = self.cpu.flips(discs.passed(), square).count_ones() as i32;
        let mover_passes = if lost > 0 {
            -2 * lost - 1
        } else {
            lead.signum()
        };
        lead + if gained > 0 {
            2 * gained + 1
        } else {
            mover_passes
        }
    }
}

/// How poor a move on each square tends to be: corners are best, and their neighbours worst.
#[rustfmt::skip]
const SQUARE_COSTS: [u8; 64] = [
    0, 5, 2, 3, 3, 2, 5, 0,
    5, 7, 4, 4, 4, 4, 7, 5,
    2, 4, 3, 3, 3, 3, 4, 2,
    3, 4, 3, 3, 3, 3, 4, 3,
    3, 4, 3, 3, 3, 3, 4, 3,
    2, 4, 3, 3, 3, 3, 4, 2,
    5, 7, 4, 4, 4, 4, 7, 5,
    0, 5, 2, 3, 3, 2, 5, 0,
];

/// The number of moves, with a corner counted twice.
#[inline(always)]
pub fn weighted_mobility(moves: u64) -> u32 {
    moves.count_ones() + (moves & CORNERS).count_ones()
}

#[inline(always)]
fn odd_quadrants(discs: Discs) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant * u64::from((discs.empty() & quadrant).count_ones() % 2);
    }
    odd
}

/// The best margin that the opponent's stable discs leave, if that is no more than `alpha`.
#[inline(always)]
pub fn stability_cutoff(discs: Discs, alpha: i32) -> Option<i32> {
    let ceiling = |lost: u64| 64 - 2 * lost.count_ones() as i32;
    // The more squares are empty, the fewer discs are stable, and counting them takes time.
    if ceiling(discs.other) + 2 * discs.empty().count_ones() as i32 > alpha {
        return None;
    }
    let ceiling = ceiling(stable(discs.other, discs.empty()));
    (ceiling <= alpha).then_some(ceiling)
}

/// Discs that can never be flipped: each of their four lines is full, or leads straight to the
/// edge or to another such disc.
#[inline(always)]
fn stable(discs: u64, empty: u64) -> u64 {
    const INNER_RANKS: u64 = 0x00ff_ffff_ffff_ff00;
    const INSIDE: u64 = INNER_FILES & INNER_RANKS;
    const LINES: [(u32, u64); 4] = [(1, INNER_FILES), (8, INNER_RANKS), (7, INSIDE), (9, INSIDE)];
    let mut exposed = [0; 4];
    for (exposed, (step, inner)) in exposed.iter_mut().zip(LINES) {
        let (mut above, mut below, mut through_above, mut through_below) =
            (empty, empty, inner, inner);
        for shift in [step, 2 * step, 4 * step] {
            above |= through_above & above << shift;
            below |= through_below & below >> shift;
            through_above &= through_above << shift;
            through_below &= through_below >> shift;
        }
        *exposed = (above | below) & inner;
    }
    let mut stable = 0;
    loop {
        let mut next = discs;
        for (exposed, (step, _)) in exposed.into_iter().zip(LINES) {
            next &= !exposed | stable << step | stable >> step;
        }
        if next == stable {
            return stable;
        }
        stable = next;
    }
}
