//! Counts the references between an editor's objects.

use std::collections::HashMap;

use crate::marks::level::MarkedLevel;

/// The objects of a map or a project, read or not, and how many references lead to each. A door
/// whose button is left out is still locked.
#[derive(Default)]
pub struct References(HashMap<String, Referent>);

#[derive(Default)]
struct Referent {
    exists: bool,
    references: usize,
}

impl References {
    pub fn add_object(&mut self, id: &str) {
        self.0.entry(id.to_owned()).or_default().exists = true;
    }

    pub fn add_reference(&mut self, id: &str) {
        self.0.entry(id.to_owned()).or_default().references += 1;
    }

    /// Tells each of a level's objects how often it is referred to, and which of its own references dangle.
    pub fn apply(&self, level: &mut MarkedLevel) {
        for mark in &mut level.marks {
            mark.references = mark
                .id
                .as_ref()
                .and_then(|id| self.0.get(&id.id))
                .map_or(0, |target| target.references);
            for property in &mut mark.properties {
                property.is_broken |= property
                    .targets
                    .iter()
                    .any(|id| self.0.get(&id.id).is_some_and(|target| !target.exists));
            }
        }
    }
}
