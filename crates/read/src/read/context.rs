//! What the readers share during one load.

use std::path::Path;
#[cfg(feature = "tiled")]
use std::{collections::HashMap, rc::Rc};

use super::hints::Hints;
#[cfg(feature = "tiled")]
use super::tiled_project::Project;
#[cfg(feature = "tiled")]
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::files::access::Access;
use crate::files::paths::tidy;
use crate::marks::catalog::{Catalog, LeftOut};
use crate::marks::level::MarkedLevel;
use crate::settings::values::is_called;

pub struct Context<'a, 'b> {
    pub hints: &'a Hints,
    pub access: &'a mut Access<'b>,
    pub catalog: Catalog,
    /// Whether `skip_rows` is for the tables among the files, and so leaves their maps whole.
    pub skips_only_tables: bool,
    /// The Tiled project that serves each folder.
    #[cfg(feature = "tiled")]
    pub projects: HashMap<String, Result<Rc<Project>, Diagnostic>>,
}

impl<'a, 'b> Context<'a, 'b> {
    pub fn new(hints: &'a Hints, access: &'a mut Access<'b>) -> Self {
        Self {
            hints,
            access,
            catalog: Catalog { words: Some(Vec::new()), ..Catalog::default() },
            skips_only_tables: false,
            #[cfg(feature = "tiled")]
            projects: HashMap::new(),
        }
    }

    /// Whether `level` and `except` let a level of a file be read, or with no `name` the file as a
    /// whole. It takes note of what `except` leaves out.
    pub fn reads_level(&mut self, path: &str, name: Option<&str>) -> bool {
        let file = tidy(Path::new(path)).with_extension("").to_string_lossy().replace('\\', "/");
        let full_name = name.map_or(file.clone(), |name| format!("{file}/{name}"));
        if !self.hints.except.iter().any(|name| is_called(&full_name, name)) {
            return self.hints.level.as_ref().is_none_or(|name| is_called(&full_name, name));
        }
        let left_out = LeftOut { full_name, path: path.to_owned() };
        if name.is_some() || !self.catalog.left_out.contains(&left_out) {
            self.catalog.left_out.push(left_out);
        }
        false
    }
}

/// One level, or why it could not be read.
pub struct ReadLevel {
    pub source: LevelSource,
    pub level: Result<MarkedLevel, Mistakes>,
}

/// Where a level is from.
#[derive(Clone)]
pub struct LevelSource {
    /// Its name, after that of its world if its project has several.
    pub full_name: String,
    pub path: Option<String>,
    /// The other files that are this level, such as its `.ldtkl`, its `.world` or its layers.
    pub other_paths: Vec<String>,
}

impl ReadLevel {
    pub fn new(
        full_name: String,
        path: Option<String>,
        level: Result<MarkedLevel, Mistakes>,
    ) -> Self {
        Self { source: LevelSource { full_name, path, other_paths: Vec::new() }, level }
    }
}

impl LevelSource {
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.path.iter().chain(&self.other_paths)
    }
}
