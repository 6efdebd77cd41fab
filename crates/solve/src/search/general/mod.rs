//! The exact search for any rules and mechanics. The problem is NP-hard.
//!
//! The level is shrunk to a graph by `space::graph`. A state is a node and a memory, and of two
//! walks to one state the one with more health dominates. `best_first` searches the states by
//! ascending starting health, in the order that `frontier` gives. It moves by `leaps`, which each
//! end at something worth having, and `lower_bound` tells it how much health a state still needs,
//! as `tour_bound` does where steps cost health and a `quota` of many items must be picked up.
//! Under a cap, `dead_ends` and `dominance` keep it from trying every set of monsters.
//! `driver` runs such searches until the bounds on `min_hp` meet, and falls back on `few_potions`.
//! `all_wins` runs one to its end, for the campaigns.

pub(crate) mod all_wins;
mod best_first;
mod dead_ends;
mod dominance;
pub(crate) mod driver;
mod few_potions;
mod frontier;
mod leaps;
mod lower_bound;
mod quota;
mod tour_bound;
