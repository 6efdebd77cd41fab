//! Settings and level files in, a blueprint of each level and the doubts about it out. It uses no
//! solver, so it compiles beside them.
//!
//! Depend on `dungeon`, which re-exports the items at this crate's root. The modules are public
//! only for `dungeon`'s other crates, and may change in any version.

// A mark has room for all that an editor can say of it, whichever editors are read.
#![cfg_attr(not(all(feature = "tiled", feature = "ldtk")), allow(dead_code))]
#![allow(missing_docs)]

pub mod diagnostic;
pub mod files;
pub mod legend;
pub mod marks;
pub mod read;
pub mod settings;

pub use diagnostic::{Diagnostic, Severity};
pub use files::store::{Files, MemoryFiles};
