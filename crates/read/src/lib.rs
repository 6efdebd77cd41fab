//! Settings and level files in, a blueprint of each level and the doubts about it out. It uses no
//! solver, so it compiles beside them.
//!
//! Depend on `dungeon`, which re-exports the items at this crate's root. The modules are public
//! only for `dungeon`'s other crates, and may change in any version.

#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod legend;
#[doc(hidden)]
pub mod marks;
#[doc(hidden)]
pub mod read;
#[doc(hidden)]
pub mod settings;

pub use diagnostic::{Diagnostic, Severity};
pub use files::store::{Files, MemoryFiles};
