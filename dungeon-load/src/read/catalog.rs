//! The names that files define, against which those in a call are checked.

use crate::diagnostic::Mistakes;
use crate::settings::Settings;
use crate::words::{choices, quoted};

/// The names that the files of a call define.
#[derive(Default)]
pub struct Catalog {
    pub levels: Vec<String>,
    pub layers: Vec<String>,
    pub tilesets: Vec<String>,
    /// Every word that a mark can have, if all the files declare theirs.
    pub words: Option<Vec<String>>,
    /// Whether some file is of a format whose marks can be numbers.
    pub has_numbers: bool,
}

impl Catalog {
    /// Reports the layers and levels that the options name and no file has.
    pub fn check(&self, options: &Settings, mistakes: &mut Mistakes) {
        for name in options.layers.iter().flatten() {
            mistakes.push_some(self.refuse_layer(&name.value).map(|why| name.site.mistake(why)));
        }
        for name in options.except.iter().chain(&options.level) {
            let short = name.value.rsplit('/').next().unwrap_or_default();
            let is_known = |level: &String| {
                *level == name.value
                    || (short == name.value && level.ends_with(&format!("/{short}")))
            };
            if !self.levels.iter().any(is_known) {
                let known = choices(&name.value, &self.levels, "levels");
                mistakes.push(
                    name.site
                        .mistake(format!("there is no level {}: {known}", quoted(&name.value))),
                );
            }
        }
    }

    pub fn refuse_layer(&self, name: &String) -> Option<String> {
        let known = || choices(name, &self.layers, "layers that can be read");
        (!self.layers.contains(name))
            .then(|| format!("there is no layer {} to read: {}", quoted(name), known()))
    }
}

/// Adds a name to one of a catalog's lists.
pub fn note(names: &mut Vec<String>, name: &str) {
    if !names.iter().any(|known| known == name) {
        names.push(name.to_owned());
    }
}
