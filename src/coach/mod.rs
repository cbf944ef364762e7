//! What a player learns from: hints, reviews, puzzles and statistics.
