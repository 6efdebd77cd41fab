//! Levels under a game's own rules.

mod builds;
mod prove;
mod search;
