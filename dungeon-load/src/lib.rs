//! Reads rules and level files for the `dungeon` crate. Depend on `dungeon` with its feature `load`,
//! which re-exports all of this.
//!
//! Data moves one way: `parse` → `read` → `legend` → `solve`. The macros, [`Loader`] and the
//! `dungeon` command are three fronts of that one `pipeline`.

mod assembly;
mod catalog;
mod diagnostic;
mod draft;
mod excerpt;
mod files;
mod format;
mod hints;
mod legend;
mod loader;
mod mark;
mod marked;
mod mistakes;
mod names;
mod object;
mod parse;
mod pipeline;
mod read;
mod report;
mod request;
mod settings;
mod site;
mod solve;
#[cfg(test)]
mod tests;
mod text;
mod vocabulary;
mod words;

pub use diagnostic::{Diagnostic, Severity};
pub use files::store::{Files, MemoryFiles};
pub use loader::{LoadError, Loader};

/// What the macros and the command need. It may change in any version.
#[doc(hidden)]
pub mod __private {
    pub use crate::diagnostic::{Note, notes_of, site_of};
    pub use crate::files::access::{Access, Front};
    pub use crate::files::paths::tidy;
    pub use crate::files::store::Disk;
    pub use crate::mistakes::Mistakes;
    pub use crate::parse::conflicts::refuse;
    pub use crate::parse::lex::lex;
    pub use crate::parse::tokens::{Delimiter, Kind, Literal, Nested, Token};
    pub use crate::pipeline::{Batch, Count};
    pub use crate::report::{Findings, LevelReport, Report};
    pub use crate::request::Request;
    pub use crate::settings::setting::Setting;
    pub use crate::settings::values::{Denial, Source};
    pub use crate::site::Site;
    pub use crate::solve::{Bounds, Goal, Verdict};
    pub use crate::words::{count, visible};
}
