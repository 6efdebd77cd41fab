//! What one step does, the solvers, the checks, and the diagnosis of a level that fails.
//!
//! Depend on `dungeon`, which re-exports the items at this crate's root. The modules are public
//! only for `dungeon`'s other crates, and may change in any version.

#![no_std]
// Some of what the rules can tell is asked only by a game in progress.
#![cfg_attr(not(feature = "run-time"), allow(dead_code))]

#[macro_use]
extern crate alloc;

pub mod check;
pub mod diagnose;
#[allow(missing_docs, reason = "only our own crates use it")]
pub mod game;
pub mod layout;
#[cfg(feature = "run-time")]
mod play;
#[allow(missing_docs, reason = "only our own crates use it")]
pub mod search;

pub use game::refusal::Refusal;
pub use layout::diagnosis::Diagnosis;
pub use layout::level_buf::LevelBuf;
#[cfg(feature = "run-time")]
pub use {
    layout::builder::Layout,
    layout::solving::solve_rows,
    play::event::Event,
    play::save::{BadSave, Save},
    play::snapshot::{OtherLevel, Snapshot},
    play::{Hint, OwnedPlay, Play},
};
