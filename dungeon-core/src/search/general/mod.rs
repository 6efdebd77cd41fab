//! The exact search for any rules and mechanics. The problem is NP-hard.
//!
//! The level is shrunk to a `graph`. A state is a node and a memory, and of two ways to one state
//! the one with more health is the better. The `search` goes best first on the starting health, by
//! `leaps` that each end at something worth having, and a `bound` tells how much health is still
//! to be lost. The `driver` asks it until the bounds on `min_hp` meet.

mod best_first;
pub(crate) mod driver;
mod frontier;
mod leaps;
mod lower_bound;
