//! Proves levels under rules that a game brings itself. Depend on `dungeon` with its feature `search`.
//!
//! A `game` gives its states and moves. `explored` numbers the states breadth first, `least_health`
//! finds what each needs, and `search` runs the two until the `outcome` is proven. A `walk` is
//! a proof too. `built_in` is `dungeon`'s rules as one more game. A `Prover` makes a `run` over many levels,
//! with their `solutions` in a file, and gives a `report`.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod built_in;
mod explored;
mod game;
mod least_health;
mod outcome;
#[cfg(feature = "std")]
mod prover;
#[cfg(feature = "std")]
pub mod report;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod run;
pub mod search;
#[cfg(feature = "std")]
mod solutions;
mod walk;

pub use built_in::{BuiltInRules, Progress};
pub use game::Game;
pub use outcome::{Failure, Win};
#[cfg(feature = "std")]
pub use prover::Prover;
#[cfg(feature = "std")]
pub use report::{Outcome, Proven, Status, Unproven};
pub use search::Search;
