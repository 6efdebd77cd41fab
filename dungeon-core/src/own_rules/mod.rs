//! Proves levels under rules that a game brings itself.
//!
//! A `game` gives its states and moves. `explored` numbers the states breadth first, `least_health`
//! finds what each needs, and `search` runs the two until the `outcome` is proven. `built_in` is this
//! crate's rules as one more game.

pub(crate) mod built_in;
mod explored;
pub(crate) mod game;
mod least_health;
pub(crate) mod outcome;
pub(crate) mod search;
