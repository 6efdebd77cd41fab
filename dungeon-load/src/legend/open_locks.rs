//! Warnings about goals, gates, `resist` and `required` that have no effect, because no level holds
//! what they name.

use std::collections::HashSet;

use dungeon_core::__private::{GateWants, Mechanics, Name, Placed};

use super::unused_arms::NamesInLevels;
use super::wiring::{given, near_miss};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::marks::assembly::Assembly;
use crate::settings::Settings;
use crate::settings::legend::{Legend, Pattern, Written, WrittenName};
use crate::settings::values::Collect;

/// The mechanics that the levels of a load hold.
#[derive(Default)]
pub struct MechanicsInLevels {
    has_levels: bool,
    /// Whether some object is referred to.
    has_targets: bool,
    has_items: bool,
    /// The names of the levels' items and switches, and those that their relays give.
    given: HashSet<Name>,
    /// What the gates want.
    wanted: HashSet<(Name, GateWants)>,
}

impl MechanicsInLevels {
    pub fn add(&mut self, level: &Assembly, mechanics: &Mechanics) {
        self.has_levels = true;
        self.has_targets |=
            level.parts.iter().flat_map(|part| &part.marked.marks).any(|mark| mark.references > 0);
        for placement in &mechanics.placed {
            match &placement.mechanic {
                Placed::Item(..) => self.has_items = true,
                Placed::Gate(name, wants) => _ = self.wanted.insert((name.clone(), *wants)),
                _ => {}
            }
        }
        self.given.extend(given(mechanics));
    }

    pub fn warnings(
        &self,
        legend: &Legend,
        settings: &Settings,
        seen: &NamesInLevels,
    ) -> Vec<Diagnostic> {
        // An included legend may name things that are only in the levels of another load.
        let sees_all = self.has_levels && !settings.is_borrowed(&settings.legend);
        let mut warnings = self.goals(legend, settings);
        warnings.extend(self.gates(legend, sees_all));
        if sees_all {
            warnings.append(&mut self.resists(legend, settings));
        }
        if sees_all && settings.level.is_unset() {
            warnings.append(&mut requirements(legend, seen));
        }
        if sees_all && !self.has_targets {
            let message = "no object is referred to, so `targeted()` matches nothing: remove it, \
                           or give the referring property the editor's type for an object; within \
                           a class, a Tiled map in JSON needs its `project` for that";
            let idle =
                legend.patterns().into_iter().find(|pattern| pattern.value == Pattern::Targeted);
            warnings.extend(idle.map(|pattern| pattern.site.mistake(message)));
        }
        warnings.into_iter().map(Diagnostic::into_warning).collect()
    }

    /// Warns of a `collect` that finds nothing to collect in any level.
    fn goals(&self, legend: &Legend, settings: &Settings) -> Vec<Diagnostic> {
        let collect = &settings.collect;
        match collect.get().zip(collect.site()) {
            _ if !self.has_levels || settings.is_borrowed(collect) => Vec::new(),
            Some((Collect::All, site)) if !self.has_items => vec![site.mistake(
                "no level has an item to collect: give a mark the meaning `item(\"name\")`, or \
                 remove `collect`",
            )],
            Some((Collect::Named(names), _)) => {
                let is_absent = |name: String| {
                    !self.given.contains(&Name::word(&name)) && legend.can_give(&name)
                };
                let absent = names.iter().filter(|name| is_absent(name.value.to_lowercase()));
                absent
                    .map(|name| {
                        name.site.mistake(format!(
                            "no level has a {} to collect: mend the name, or remove it",
                            quoted(&name.value)
                        ))
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Warns of `resist("name")` where no arm gives the name, and the player does not carry it.
    fn resists(&self, legend: &Legend, settings: &Settings) -> Vec<Diagnostic> {
        let is_carried = |name: &str| {
            settings
                .carry
                .get()
                .is_some_and(|all| all.iter().any(|own| own.value.to_lowercase() == name))
        };
        let mut warnings = Vec::new();
        for arm in &legend.arms {
            for written in &arm.meanings.mechanics {
                if let Written::Resist(WrittenName::Fixed(name), _) = written
                    && !legend.can_give(name)
                    && !legend.can_flip(name)
                    && !is_carried(name)
                {
                    let message = format!(
                        "no arm gives {}, so this `resist` does nothing: mend the name, add such \
                         an arm, or list it in `carry`",
                        quoted(name.spelling())
                    );
                    warnings.push(
                        arm.site
                            .mistake(message)
                            .help(near_miss(name, &self.given).unwrap_or_default()),
                    );
                }
            }
        }
        warnings
    }

    /// Warns of `gate("name", all)` and `gate(!"name")` where no arm gives or flips the name. With
    /// `sees_all` it also warns where an arm does, but no mark in the levels.
    fn gates(&self, legend: &Legend, sees_all: bool) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for arm in &legend.arms {
            for written in &arm.meanings.mechanics {
                let Written::Gate(
                    WrittenName::Fixed(name),
                    want @ (GateWants::All | GateWants::Off),
                    _,
                ) = written
                else {
                    continue;
                };
                let word = Name::word(name);
                let is_in_a_level = self.given.contains(&word);
                let (subject, fix) = if !legend.can_give(name) && !legend.can_flip(name) {
                    ("no arm", "add such an arm")
                } else if sees_all && !is_in_a_level && self.wanted.contains(&(word, *want)) {
                    ("nothing in the levels", "place what does")
                } else {
                    continue;
                };
                warnings.push(
                    arm.site
                        .mistake(format!(
                            "{subject} gives or flips {}, so this gate is always open: mend the \
                             name, or {fix}",
                            quoted(name.spelling())
                        ))
                        .help(near_miss(name, &self.given).unwrap_or_default()),
                );
            }
        }
        warnings
    }
}

/// Warns of an arm with `required` that no mark in the levels takes.
fn requirements(legend: &Legend, seen: &NamesInLevels) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (index, arm) in legend.arms.iter().enumerate() {
        if arm.meanings.mechanics.iter().any(|written| matches!(written, Written::Required))
            && !seen.is_taken(index)
        {
            warnings.push(arm.site.mistake(
                "no mark in the levels takes this arm, so its `required` proves nothing: place \
                 such a mark, or remove `required`",
            ));
        }
    }
    warnings
}
