//! What the readers share during one load.

#[cfg(feature = "tiled")]
use std::{collections::HashMap, rc::Rc};

use super::hints::Hints;
#[cfg(feature = "tiled")]
use super::tiled_project::Project;
use crate::diagnostic::mistakes::Mistakes;
use crate::files::access::Access;
use crate::marks::catalog::Catalog;
use crate::marks::level::MarkedLevel;

pub struct Context<'a, 'b> {
    pub hints: &'a Hints,
    pub access: &'a mut Access<'b>,
    pub catalog: Catalog,
    /// Whether `skip_rows` is for the tables among the files, and so leaves their maps whole.
    pub skips_only_tables: bool,
    /// The Tiled project that serves each folder.
    #[cfg(feature = "tiled")]
    pub projects: HashMap<String, Rc<Project>>,
}

impl<'a, 'b> Context<'a, 'b> {
    pub fn new(hints: &'a Hints, access: &'a mut Access<'b>) -> Self {
        Self {
            hints,
            access,
            catalog: Catalog {
                words: Some(Vec::new()),
                fields: Some(Vec::new()),
                ..Catalog::default()
            },
            skips_only_tables: false,
            #[cfg(feature = "tiled")]
            projects: HashMap::new(),
        }
    }
}

/// One level, or why it could not be read.
pub struct ReadLevel {
    /// Its name, after that of its world if its project has several.
    pub full_name: String,
    pub path: Option<String>,
    pub level: Result<MarkedLevel, Mistakes>,
}
