//! Proves levels under rules that a game brings itself. Depend on `dungeon` with its feature `search`.
//!
//! A `game` gives its states and moves. `explored` numbers the states breadth first, `least_health`
//! finds what each needs, and `search` runs the two until the `outcome` is proven. `built_in` is
//! `dungeon`'s rules as one more game.

#![no_std]

extern crate alloc;

mod built_in;
mod explored;
mod game;
mod least_health;
mod outcome;
pub mod search;

pub use built_in::{BuiltInRules, Progress};
pub use game::Game;
pub use outcome::{Failure, Win};
pub use search::Search;
