//! Warnings about a gate that wants `all` that is wired to it, and counts fewer than were meant.

use std::collections::HashSet;

use dungeon_core::__private::{GateWants, Link, Mechanics, Name, Placed};

use super::meaning::Meaning;
use crate::diagnostic::Diagnostic;
use crate::marks::assembly::Assembly;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::Mark;
use crate::settings::legend::{Legend, Pattern};

/// One mark of a level, with its part and what it means there.
struct Wired<'a> {
    marked: &'a MarkedLevel,
    index: usize,
    mark: &'a Mark,
    meaning: &'a Meaning,
}

impl Wired<'_> {
    fn warning(&self, message: &str) -> Diagnostic {
        self.marked.at_first(self.index, self.marked.site.mistake(message)).into_warning()
    }

    /// The objects that its properties refer to.
    fn targets(&self) -> Vec<Name> {
        let mut targets = Vec::new();
        for property in &self.mark.properties {
            targets.extend(property.targets.iter().cloned().map(Name::Object));
        }
        targets
    }

    /// Whether it gives or flips a name, or passes one on. `given` is all that the level gives.
    fn gives(&self, fits: &dyn Fn(&Name) -> bool, given: &HashSet<Name>) -> bool {
        let gives = |own: &Placed| match own {
            Placed::Item(name, _) | Placed::Switch(name) => fits(name),
            _ => false,
        };
        self.meaning.mechanics.iter().any(gives)
            || self.meaning.relays.iter().any(|(from, to)| fits(to) && given.contains(from))
    }

    /// Whether it has a use for a reference other than to give something.
    fn is_lock_or_jump(&self) -> bool {
        self.meaning.mechanics.iter().any(|own| {
            own.blocks()
                || matches!(
                    own,
                    Placed::Stairs(Link::Object(_)) | Placed::Teleport(Link::Object(_))
                )
        })
    }

    /// Whether an arm that names it says that it gives nothing.
    fn is_meant_to_be_idle(&self, legend: &Legend) -> bool {
        self.meaning.arm.map(|arm| &legend.arms[arm]).is_some_and(|arm| {
            arm.meanings.mechanics.iter().all(|written| written.property().is_none())
                && arm.patterns.iter().any(|pattern| pattern.value != Pattern::Any)
        })
    }
}

/// The objects whose items some `all` counts: those that a gate names, and the relays before them.
fn counted(mechanics: &Mechanics, given: &HashSet<Name>) -> HashSet<Name> {
    let mut counted = HashSet::new();
    for placement in &mechanics.placed {
        // A gate that nothing is wired to stays shut, so it cannot count too few.
        if let Placed::Gate(name @ Name::Object(_), GateWants::All) = &placement.mechanic
            && given.contains(name)
        {
            counted.insert(name.clone());
        }
    }
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (from, to) in &mechanics.relays {
            has_grown |= counted.contains(to) && counted.insert(from.clone());
        }
    }
    counted
}

/// Warns of the first object that `all` should probably count, and does not. `meanings` has those of
/// each part's marks.
pub fn find(
    legend: &Legend,
    level: &Assembly,
    mechanics: &Mechanics,
    meanings: &[Vec<Meaning>],
    given: &HashSet<Name>,
) -> Option<Diagnostic> {
    let counted = counted(mechanics, given);
    if counted.is_empty() {
        return None;
    }
    let mut marks = Vec::new();
    let mut targets = Vec::new();
    let mut kinds_of_giver = HashSet::new();
    for (part, meanings) in level.parts.iter().zip(meanings) {
        for (index, meaning) in meanings.iter().enumerate() {
            let own =
                Wired { marked: &part.marked, index, mark: &part.marked.marks[index], meaning };
            targets.append(&mut own.targets());
            if own.gives(&|name| counted.contains(name), given) {
                kinds_of_giver.extend(own.mark.words.first().cloned());
            }
            marks.push(own);
        }
    }
    let is_wanted = |name: &Name| {
        matches!(name, Name::Object(_))
            || mechanics.placed.iter().any(|own| match &own.mechanic {
                Placed::Door(wanted, _) | Placed::Gate(wanted, _) => wanted == name,
                _ => false,
            })
    };
    for own in &marks {
        let this = own.mark.id.clone().map(Name::Object).filter(|this| counted.contains(this));
        if let Some(read) =
            this.map(|this| targets.iter().filter(|target| **target == this).count())
            && own.mark.references > read
        {
            return Some(own.warning(&format!(
                "{} objects refer to this one, and `all` counts only the {read} in what is read: \
                 read the other levels or layers too, with `world` or `layers`, or write the \
                 number in place of `all`",
                own.mark.references
            )));
        }
        if own.is_lock_or_jump() || own.is_meant_to_be_idle(legend) {
            continue;
        } else if own.targets().iter().any(|target| counted.contains(target)) {
            if !own.gives(&|name| counted.contains(name), given) {
                return Some(own.warning(
                    "this object is wired to a gate that wants `all`, and gives it nothing, so \
                     the gate opens without it: let it give an item, or give this mark an arm of \
                     its own that says `0`",
                ));
            }
        } else if own.mark.words.first().is_some_and(|kind| kinds_of_giver.contains(kind))
            && !own.gives(&is_wanted, given)
        {
            return Some(own.warning(
                "others of this kind are wired to a gate that wants `all`, and this one refers to \
                 no object, so the gate opens without it: wire it, or put `if has(..)` on their \
                 arm and give this mark one that says `0`",
            ));
        }
    }
    None
}
