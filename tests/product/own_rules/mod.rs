//! Levels under a game's own rules.

mod builds;
mod prove;
mod prover;
mod search;
mod sokoban;
