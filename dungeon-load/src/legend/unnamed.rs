//! Warnings about an item that `all` or `collect` does not count, because its name is blank or
//! misspelt.

use std::collections::HashSet;

use dungeon_core::__private::{GateWants, Mechanics, Name, Placed};

use super::meaning::Meaning;
use super::resolve::arm_for_blank;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{is_slip, quoted};
use crate::marks::assembly::Assembly;
use crate::marks::mark::Mark;
use crate::settings::legend::{Legend, Written};
use crate::settings::values::Collect;

/// The names that a level's locks and goals want.
struct Wants {
    /// Those of which every item is needed.
    counted: HashSet<Name>,
    /// Those that any lock or `resist` names.
    used: HashSet<Name>,
    collects_all: bool,
}

impl Wants {
    fn of(mechanics: &Mechanics, collect: Option<&Collect>) -> Self {
        let mut counted = HashSet::new();
        let mut used = HashSet::new();
        if let Some(Collect::Named(names)) = collect {
            for name in names {
                counted.insert(Name::word(&name.value));
            }
        }
        for placement in &mechanics.placed {
            match &placement.mechanic {
                Placed::Gate(name @ Name::Word(_), GateWants::All) => counted.insert(name.clone()),
                Placed::Gate(name, _) | Placed::Door(name, _) | Placed::Resist(name, _) => {
                    used.insert(name.clone())
                }
                _ => false,
            };
        }
        Self { counted, used, collects_all: matches!(collect, Some(Collect::All)) }
    }

    /// The message for a mark whose arm takes the name of its item from `property`. Other marks of
    /// that arm give the `counted` names.
    fn doubt(
        &self,
        mark: &Mark,
        property: &str,
        meaning: &Meaning,
        counted: &[&Name],
    ) -> Option<String> {
        let given = items(meaning);
        if given.is_empty() && (self.collects_all || !counted.is_empty()) {
            return Some(format!(
                "the property {} is blank, so this mark gives no item, and the level can be won \
                 without it: fill it in, or {}",
                quoted(property),
                arm_for_blank(mark, property)
            ));
        }
        for name in given {
            for &other in counted {
                if let (Name::Word(own), Name::Word(near)) = (name, other)
                    && !self.collects_all
                    && !self.used.contains(name)
                    && !self.counted.contains(name)
                    && is_slip(own, near)
                {
                    return Some(format!(
                        "nothing wants {}, and every {} is wanted, so the level can be won \
                         without this one: mend the spelling, or give it a name that is less alike",
                        quoted(own.spelling()),
                        quoted(near.spelling())
                    ));
                }
            }
        }
        None
    }
}

fn items(meaning: &Meaning) -> Vec<&Name> {
    let mut names = Vec::new();
    for mechanic in &meaning.mechanics {
        if let Placed::Item(name, _) = mechanic {
            names.push(name);
        }
    }
    names
}

/// Warns of the first such item. `meanings` has those of each part's marks.
pub fn find(
    legend: &Legend,
    level: &Assembly,
    mechanics: &Mechanics,
    meanings: &[Vec<Meaning>],
    collect: Option<&Collect>,
) -> Option<Diagnostic> {
    let is_item = |written: &&Written| matches!(written, Written::Item(..));
    let mut wants = None;
    for (index, arm) in legend.arms.iter().enumerate() {
        let mut items_of_arm = arm.meanings.mechanics.iter().filter(is_item);
        let Some(property) = items_of_arm.find_map(Written::property) else { continue };
        let wants = wants.get_or_insert_with(|| Wants::of(mechanics, collect));
        let mut counted = Vec::new();
        for meaning in meanings.iter().flatten().filter(|meaning| meaning.arm == Some(index)) {
            for name in items(meaning) {
                if wants.counted.contains(name) && !counted.contains(&name) {
                    counted.push(name);
                }
            }
        }
        for (part, meanings) in level.parts.iter().zip(meanings) {
            let marked = &part.marked;
            for (mark, meaning) in meanings.iter().enumerate() {
                if meaning.arm == Some(index)
                    && let Some(message) =
                        wants.doubt(&marked.marks[mark], property, meaning, &counted)
                {
                    return Some(
                        marked.at_first(mark, marked.site.mistake(message)).into_warning(),
                    );
                }
            }
        }
    }
    None
}
