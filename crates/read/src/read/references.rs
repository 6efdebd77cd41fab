//! Counts the references between an editor's objects.

use std::collections::{HashMap, HashSet};

use crate::marks::level::MarkedLevel;

/// The objects of a map or a project, read or not, and how many references lead to each. A door
/// whose button is left out is still locked.
#[derive(Default)]
pub struct References {
    objects: HashSet<String>,
    counts: HashMap<String, usize>,
}

impl References {
    pub fn add_object(&mut self, id: &str) {
        self.objects.insert(id.to_owned());
    }

    pub fn add_reference(&mut self, id: &str) {
        *self.counts.entry(id.to_owned()).or_default() += 1;
    }

    /// Tells each of a level's objects how often it is referred to, and which of its own references dangle.
    pub fn apply(&self, level: &mut MarkedLevel) {
        let dangles = |id: &str| self.counts.contains_key(id) && !self.objects.contains(id);
        for mark in &mut level.marks {
            mark.references =
                *mark.id.as_ref().and_then(|id| self.counts.get(&id.id)).unwrap_or(&0);
            for property in &mut mark.properties {
                property.is_broken |= property.targets.iter().any(|target| dangles(&target.id));
            }
        }
    }
}
