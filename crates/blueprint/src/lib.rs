//! A level as it is put together, by a `Layout` or from a file, and the checks of its form.
//!
//! A mechanic is `placed` in a `blueprint` under a `name`. `resolve` checks what was placed, and turns
//! it into the form that a level stores. A blueprint that is well formed becomes a `puzzle`.
//!
//! Depend on `dungeon`, which re-exports the items at this crate's root. The modules are public
//! only for `dungeon`'s other crates, and may change in any version.

#![no_std]

#[macro_use]
extern crate alloc;

pub mod blueprint;
pub mod edit;
mod far_ends;
pub mod name;
pub mod pack;
pub mod placed;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod puzzle;
pub mod resolve;
pub mod sorting;
pub mod table_writer;
pub mod words;

pub use edit::{Change, Edit};
