//! Reads, solves and checks levels. Depend on `dungeon` with its feature `load`.
//!
//! Data moves one way: settings, marks, a blueprint, a verdict. The macros, `Loader` and the
//! `dungeon` command are three fronts of that one `pipeline`.

#[cfg(feature = "loader")]
mod loader;
mod pipeline;
#[cfg(test)]
mod tests;
mod verdict;

#[cfg(feature = "loader")]
pub use crate::loader::{LoadError, Loader};
#[cfg(feature = "search")]
pub use crate::verdict::board::{Board, Object};

/// What the macros and the command need. It may change in any version.
#[doc(hidden)]
pub mod __private {
    pub use crate::pipeline::drafted::{Candidate, DraftedLevel};
    pub use crate::pipeline::{Count, RunningProgram, files_of, run, run_in_order};
    pub use crate::verdict::report::{LevelReport, Report, mistakes_of};
    pub use crate::verdict::{Bounds, Proof, Purpose, Stage, Verdict};
}
