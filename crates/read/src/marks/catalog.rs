//! The names that files define, against which those in the settings are checked.

use std::collections::HashSet;

use super::level::MarkedLevel;
use crate::diagnostic::phrases::{choices, quoted};
use crate::settings::format::Format;
use crate::settings::values::is_called;

/// What the files of one load define, and which formats they have.
#[derive(Clone, Default)]
pub struct Catalog {
    pub levels: Vec<String>,
    pub layers: Vec<String>,
    /// Those of the layers, and the groups around them, that are read.
    pub read_layers: Vec<String>,
    pub tilesets: Vec<String>,
    /// The name of every property that some mark has.
    pub properties: HashSet<String>,
    /// Every word that a mark can have, if all the files declare theirs.
    pub words: Option<Vec<String>>,
    /// Whether anything was read.
    pub has_files: bool,
    /// The format of each file.
    pub formats: Vec<Format>,
    /// The levels that `except` has left out.
    pub left_out: Vec<LeftOut>,
}

/// A level or a file that is not read.
#[derive(Clone, PartialEq)]
pub struct LeftOut {
    /// Its name, after the path of its file or that file's folder. It has no extension.
    pub full_name: String,
    pub path: String,
}

impl Catalog {
    /// Takes note of the layers and the properties of a level that has been read.
    pub fn add(&mut self, level: &MarkedLevel) {
        self.has_files = true;
        for name in level.layers.iter().flat_map(|layer| &layer.names) {
            note(&mut self.read_layers, name);
        }
        for mark in level.marks.iter().filter(|_| level.is_from_editor()) {
            self.properties.extend(mark.properties.iter().map(|property| property.name.clone()));
        }
    }

    /// The message for a name that no level has, or `None` if one has it.
    pub fn refuse_level(&self, name: &str) -> Option<String> {
        (!self.levels.iter().any(|level| is_called(level, name))).then(|| {
            format!("there is no level {}: {}", quoted(name), choices(name, &self.levels, "levels"))
        })
    }

    /// The message for a name that no readable layer has, or `None` if one has it.
    pub fn refuse_layer(&self, name: &String) -> Option<String> {
        let known = || choices(name, &self.layers, "layers that can be read");
        (!self.layers.contains(name))
            .then(|| format!("there is no layer {} to read: {}", quoted(name), known()))
    }
}

/// Adds a name to one of a catalog's lists, unless it is among the last hundred there. Looking no
/// further back may leave repeats, but keeps the time linear in the number of files.
pub fn note(names: &mut Vec<String>, name: &str) {
    if !names[names.len().saturating_sub(100)..].iter().any(|known| known == name) {
        names.push(name.to_owned());
    }
}
