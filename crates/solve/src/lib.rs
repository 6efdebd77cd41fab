//! What one step does, the solvers, the checks, and the diagnosis of a level that fails.
//!
//! Depend on `dungeon`, which re-exports the items at this crate's root. The modules are public
//! only for `dungeon`'s other crates, and may change in any version.

#![no_std]

extern crate alloc;

pub mod check;
pub mod diagnose;
#[allow(missing_docs, reason = "only our own crates use it")]
pub mod game;
pub mod layout;
mod play;
#[allow(missing_docs, reason = "only our own crates use it")]
pub mod search;

pub use game::refusal::Refusal;
pub use layout::builder::Layout;
pub use layout::diagnosis::Diagnosis;
pub use layout::level_buf::{LevelBuf, solve_rows};
pub use play::event::Event;
pub use play::save::{BadSave, Save};
pub use play::snapshot::{OtherLevel, Snapshot};
pub use play::{Hint, OwnedPlay, Play};
