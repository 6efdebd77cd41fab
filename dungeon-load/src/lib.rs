//! Reads rules and level files for the `dungeon` crate. Depend on `dungeon` with its feature `load`,
//! which re-exports all of this.
//!
//! Data moves one way: `parse` → `read` → `legend` → `solve`. The macros, [`Loader`] and the
//! `dungeon` command are three fronts of that one `pipeline`.

mod diagnostic;
mod files;
mod legend;
mod loader;
mod marks;
mod pipeline;
mod read;
mod settings;
#[cfg(test)]
mod tests;
mod verdict;

pub use crate::diagnostic::{Diagnostic, Severity};
pub use crate::files::store::{Files, MemoryFiles};
#[cfg(feature = "search")]
pub use crate::loader::prove::Proven;
pub use crate::loader::{LoadError, Loader};

/// What the macros and the command need. It may change in any version.
#[doc(hidden)]
pub mod __private {
    pub use crate::diagnostic::findings::Findings;
    pub use crate::diagnostic::mistakes::Mistakes;
    pub use crate::diagnostic::phrases::{count, distinct_names, visible};
    pub use crate::diagnostic::site::Site;
    pub use crate::diagnostic::{Note, notes_of, site_of};
    pub use crate::files::access::{Access, Front};
    pub use crate::files::paths::tidy;
    pub use crate::files::store::Disk;
    pub use crate::pipeline::Batch;
    pub use crate::pipeline::source::Count;
    pub use crate::settings::Settings;
    pub use crate::settings::conflicts::refuse;
    pub use crate::settings::constants::{Constant, Constants};
    pub use crate::settings::parse::lex::lex;
    pub use crate::settings::parse::tokens::{Delimiter, Literal, Nested, Token, TokenKind};
    pub use crate::settings::request::Request;
    pub use crate::settings::setting::Setting;
    pub use crate::settings::setup::{Setup, Variant};
    pub use crate::settings::values::{Denial, Source};
    pub use crate::verdict::report::{LevelReport, Report, findings_of};
    pub use crate::verdict::{Bounds, Proof, Purpose, Verdict};
}
