//! `games review`: each turn of a saved game, graded.
