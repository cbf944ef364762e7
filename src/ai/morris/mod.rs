//! The Morris engine, for every preset and any custom rules.

mod endgame;
mod eval;
mod levels;
mod moves;
mod root;
mod search;
mod weights;

use std::{path::PathBuf, thread};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
pub use weights::Weights;

use self::{
    root::Candidate,
    search::{Search, Setup},
};
use super::{Analysis, Limit, Request, Stop, budget::Budget, score, table::Table};
use crate::games::{
    Action, Game,
    morris::{Position, Rules},
};

/// `Limit::Solve` gives up after this many nodes.
const SOLVE_NODES: u64 = 200_000_000;
/// Roughly, to size the transposition table by.
const NODES_A_SECOND: u64 = 20_000_000;

#[derive(Default)]
pub(super) struct Engine {
    table: Table,
    /// The rules of the scores in the table, and whether their search was selective.
    scored_by: Option<(Rules, bool)>,
    weights: Option<Weights>,
    cache: Option<PathBuf>,
}

impl Engine {
    pub(super) fn cache_in(&mut self, folder: PathBuf) {
        self.cache = Some(folder);
    }

    pub(super) fn set_weights(&mut self, weights: Weights) {
        self.weights = Some(weights);
        self.scored_by = None;
    }

    pub(super) fn analyze(&mut self, game: &Game, root: Position, request: &Request) -> Analysis {
        let mut budget = Budget::new(request, &levels::NODES);
        if request.limit == Limit::Solve {
            budget = budget.capped(SOLVE_NODES);
        }
        let selective = !matches!(request.limit, Limit::Depth(_) | Limit::Solve);
        let mut candidates = candidates(game, &root, request);
        let mut max_depth = levels::max_depth(request.limit);
        if selective && candidates.len() == 1 {
            max_depth = max_depth.min(4);
        }
        self.ready_table((*root.rules(), selective), &budget, max_depth);
        let setup = Setup {
            table: &self.table,
            profile: self.weights.get_or_insert_default().profile(root.rules()),
            endgames: None,
            selective,
            past: &past(game, &root),
        };
        let mut search = Search::new(setup, budget);
        let (depth, nodes) = run(
            &mut search,
            &root,
            &mut candidates,
            max_depth,
            request.helpers(),
        );
        let best = candidates.swap_remove(0);
        Analysis {
            pv: expected_line(&search, game, &best.turn, depth),
            best: best.turn,
            score: best.score,
            outcome: score::verdict(best.score),
            depth,
            nodes,
            time: search.budget.elapsed(),
        }
    }

    fn ready_table(&mut self, scored_by: (Rules, bool), budget: &Budget, max_depth: u8) {
        if self.scored_by.replace(scored_by) != Some(scored_by) {
            self.table.clear();
        }
        let nodes = budget.expected_nodes(NODES_A_SECOND);
        // Most nodes are leaves, which are not stored.
        self.table
            .begin(nodes.min(5_u64.saturating_pow(max_depth.into())) / 4);
    }
}

/// The turns to choose from, in an order that the seed decides, so that equal ones take turns.
fn candidates(game: &Game, root: &Position, request: &Request) -> Vec<Candidate> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed);
    let turns = game.legal_turns().into_iter();
    let mut candidates: Vec<_> = turns.map(|turn| Candidate::new(root, turn)).collect();
    candidates.shuffle(&mut rng);
    if let Limit::Level(level) = request.limit {
        levels::misjudge(level, root, &mut candidates, &mut rng);
    }
    candidates
}

fn past(game: &Game, root: &Position) -> Vec<Position> {
    let boards = game.boards();
    let recent = &boards[boards
        .len()
        .saturating_sub(usize::from(root.quiet_turns()) + 1)..];
    recent
        .iter()
        .filter_map(|board| board.morris().copied())
        .collect()
}

/// Searches with `helpers` more threads, which only fill the table ("lazy SMP"). Returns the depth
/// that was finished, and the nodes of all threads.
fn run(
    search: &mut Search,
    root: &Position,
    candidates: &mut [Candidate],
    max_depth: u8,
    helpers: usize,
) -> (u8, u64) {
    let done = Stop::default();
    thread::scope(|scope| {
        let spawn = |index: usize| {
            let mut helper = Search::new(search.setup, search.budget.for_helper(&done));
            let mut candidates = candidates.to_vec();
            scope.spawn(move || {
                // Helpers skip different depths, so that they run ahead and apart.
                let depths = (1..=max_depth).filter(|&d| usize::from(d) % 2 == index % 2);
                helper.deepen(root, &mut candidates, depths);
                helper.budget.nodes()
            })
        };
        let threads: Vec<_> = (0..helpers).map(spawn).collect();
        let depth = search.deepen(root, candidates, 1..=max_depth);
        done.stop();
        let helped: u64 = threads.into_iter().flat_map(|thread| thread.join()).sum();
        (depth, search.budget.nodes() + helped)
    })
}

fn expected_line(search: &Search, game: &Game, best: &[Action], depth: u8) -> Vec<Vec<Action>> {
    let (mut game, mut line) = (game.clone(), Vec::new());
    let mut next = Some(best.to_vec());
    while let Some(turn) = next.filter(|turn| game.play_turn(turn).is_ok()) {
        line.push(turn);
        let position = game
            .board()
            .morris()
            .copied()
            .filter(|_| line.len() < depth.into());
        next = position.and_then(|position| search.expected_turn(position));
    }
    line
}
