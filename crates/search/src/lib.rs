//! Proves levels under rules that a game brings itself. Depend on `dungeon` with its feature `search`.
//!
//! `game` has the traits that a game implements, and `built_in` implements one for `dungeon`'s rules.
//! `explored` numbers a game's states, `bounds` finds the health that each state needs and says what
//! that proves, and `search` runs them until the result is proven. `outcome` replays moves. `run` proves
//! many levels for a `Prover`, which keeps their winning moves in the file that `solutions` reads.

#![no_std]

#[macro_use]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bounds;
pub mod built_in;
mod explored;
mod game;
mod heap;
mod outcome;
#[cfg(feature = "std")]
pub mod report;
#[cfg(feature = "std")]
#[allow(missing_docs, reason = "only our own crates use all but `Prover`")]
pub mod run;
pub mod search;
#[cfg(feature = "std")]
mod solutions;

pub use built_in::{BuiltInRules, Progress};
pub use game::{Game, Replay};
pub use outcome::{Failure, Win};
#[cfg(feature = "std")]
pub use report::{Outcome, Proven, Status, Unproven};
#[cfg(feature = "std")]
pub use run::Prover;
pub use search::Search;
