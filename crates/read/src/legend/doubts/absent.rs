//! Doubts about rules that ask for something which none of the levels has.

use std::collections::HashSet;

use dungeon_blueprint::name::Name;

use super::reading::Reading;
use crate::diagnostic::doubt::{Allowance, Doubt};
use crate::diagnostic::phrases::quoted;
use crate::diagnostic::site::Site;
use crate::legend::given::near_miss;
use crate::marks::catalog::Catalog;
use crate::settings::Settings;
use crate::settings::legend::{Pattern, Written, WrittenName};
use crate::settings::values::Collect;

/// What the levels of one load hold between them.
#[derive(Default)]
pub struct Census {
    has_items: bool,
    /// The names of their items and switches, of what their relays give, and of what is carried.
    given: HashSet<Name>,
    /// For each arm, whether some mark has taken it.
    is_taken: Vec<bool>,
}

impl Census {
    pub fn add(&mut self, reading: Reading<'_>) {
        self.has_items |= reading.has_items();
        self.given.extend(reading.given.iter().cloned());
        self.is_taken.resize(reading.legend.arms.len(), false);
        for arm in reading.marks.iter().filter_map(|read| read.meaning.arm) {
            self.is_taken[arm] = true;
        }
    }

    /// The doubts, once every level has been added.
    pub fn doubts(&self, settings: &Settings, catalog: &Catalog) -> Vec<Doubt> {
        let legend = settings.legend();
        let mut doubts = Vec::new();
        let mut add = |site: Site, message: String| {
            doubts.push(site.mistake(message).into_doubt(Some(Allowance::MissingNames)));
        };
        // A level without an exit has a doubt of its own if it has nothing to collect. Included
        // rules may name what is only in the levels of another load.
        let is_whole_load = settings.level.is_unset();
        let collect = &settings.collect;
        match collect.get().zip(collect.site()) {
            _ if !is_whole_load || settings.is_borrowed(collect) => {}
            _ if !self.has_items && matches!(settings.exits.get(), Some(None)) => {}
            Some((Collect::All, site)) if !self.has_items => add(
                site,
                "no level has an item to collect: give a mark the meaning `item(\"name\")`, or remove `collect`".to_owned(),
            ),
            Some((Collect::Named(names), _)) => {
                for name in names.iter().filter(|name| !self.given.contains(&Name::word(&name.value))) {
                    let word = name.value.to_lowercase();
                    let near = near_miss(&word, &self.given);
                    if legend.can_give(&word) {
                        add(name.site, format!("no level has a {} to collect{near}: mend the name, or remove it", quoted(&name.value)));
                    }
                }
            }
            _ => {}
        }
        if !is_whole_load || settings.is_borrowed(&settings.legend) {
            return doubts;
        }

        for (index, arm) in legend.arms.iter().enumerate() {
            let is_taken = self.is_taken.get(index) == Some(&true);
            for written in &arm.meanings.mechanics {
                let message = match written {
                    Written::Required | Written::Optional if !is_taken => format!(
                        "no mark in the levels takes this arm, so its `{0}` proves nothing: place \
                         such a mark, or remove `{0}`",
                        written.word()
                    ),
                    Written::Resist(WrittenName::Fixed(word), _)
                        if is_taken && !self.has(word, settings) =>
                    {
                        format!(
                            "nothing gives {}{}, so this `resist` does nothing: mend the name, add \
                             such an arm, or list it in `carry`",
                            quoted(word.spelling()),
                            near_miss(word, &self.given)
                        )
                    }
                    _ => continue,
                };
                add(arm.site, message);
            }
            for test in arm.tests().into_iter().filter(|_| arm.hinders()) {
                if let (Pattern::Layer(name), Some(listed)) = (&test.value, settings.layers.get())
                    && catalog.layers.contains(name)
                    && !catalog.read_layers.contains(name)
                    && listed.iter().all(|layer| layer.value != *name)
                {
                    add(
                        test.site,
                        format!(
                            "`layers` leaves out {}, so this matches nothing: list it there, or remove this",
                            quoted(name)
                        ),
                    );
                }
            }
        }
        doubts
    }

    /// Whether a level gives an item, the player carries it, or an arm is written for it.
    fn has(&self, word: &str, settings: &Settings) -> bool {
        let is_written = |written: &Written| match written {
            Written::Item(name, _) | Written::Switch(name) => {
                matches!(name, WrittenName::Fixed(_) | WrittenName::Mark)
            }
            _ => false,
        };
        self.given.contains(&Name::word(word))
            || settings.carries(word)
            || settings.legend().can_name(word, &is_written)
    }
}
