//! Warnings about one level's locks that stand open because a name or a reference finds nothing.

use std::collections::HashSet;

use dungeon_core::__private::{GateWants, Link, Mechanics, Name, Placed, Placement};

use super::meaning::Meaning;
use super::resolve::arm_for_blank;
use super::uncounted;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{nearest, quoted};
use crate::marks::assembly::Assembly;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::Mark;
use crate::settings::legend::{Arm, Legend, Written, WrittenName};

/// One kind of check. Given a mark with its level, arm and meaning, it may return a warning's text.
type Doubt<'a> = &'a dyn Fn(&MarkedLevel, &Mark, &Arm, &Meaning) -> Option<String>;

/// What the marks of one level give and refer to.
pub struct Wiring<'a> {
    legend: &'a Legend,
    level: &'a Assembly,
    mechanics: &'a Mechanics,
    /// Whether the legend asks if objects are referred to, or how often, so that a lost reference
    /// can open a way.
    counts_references: bool,
    /// The names of the items and the switches in its rooms.
    given: HashSet<Name>,
    /// The object that each of its references leads to.
    targets: Vec<Name>,
}

/// The names that a level's rooms give as items, through relays too, or flip as switches.
pub fn given(mechanics: &Mechanics) -> HashSet<Name> {
    let mut given = HashSet::new();
    for placement in &mechanics.placed {
        if let Placed::Item(name, _) = &placement.mechanic {
            given.insert(name.clone());
        }
    }
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (from, to) in &mechanics.relays {
            has_grown |= given.contains(from) && given.insert(to.clone());
        }
    }
    // A relay passes on items, and no switch.
    for placement in &mechanics.placed {
        if let Placed::Switch(name) = &placement.mechanic {
            given.insert(name.clone());
        }
    }
    given
}

/// "did you mean `key`?", if a word is a slip away from one of the names.
pub fn near_miss(word: &str, names: &HashSet<Name>) -> Option<String> {
    near_name(word, names).map(|near| format!("did you mean {near}?"))
}

/// The name that is a slip away from a word, in backticks.
pub fn near_name(word: &str, names: &HashSet<Name>) -> Option<String> {
    let mut words: Vec<String> = names
        .iter()
        .filter_map(
            |name| if let Name::Word(own) = name { Some(own.spelling().to_owned()) } else { None },
        )
        .collect();
    words.retain(|own| own.to_lowercase() != word && word.len() > 1);
    words.sort_unstable();
    nearest(word, &words).filter(|near| near.1).map(|near| quoted(near.0))
}

impl<'a> Wiring<'a> {
    pub fn new(legend: &'a Legend, level: &'a Assembly, mechanics: &'a Mechanics) -> Self {
        let mut targets = Vec::new();
        for mark in level.parts.iter().flat_map(|part| &part.marked.marks) {
            for property in &mark.properties {
                targets.extend(property.targets.iter().map(|id| Name::Object(id.clone())));
            }
        }
        Self {
            legend,
            level,
            mechanics,
            counts_references: legend.counts_references(),
            given: given(mechanics),
            targets,
        }
    }

    /// The first warning of each kind. `meanings` has those of each part's marks.
    pub fn warnings(&self, meanings: &[Vec<Meaning>]) -> Vec<Diagnostic> {
        let kinds: [Doubt<'_>; 4] = [
            &|marked, _, _, meaning| self.unread_far_end(marked, meaning),
            &|_, _, arm, meaning| self.open_gate(arm, meaning),
            &|_, mark, arm, _| self.broken_reference(mark, arm),
            &|marked, mark, arm, _| self.untyped_reference(marked, mark, arm),
        ];
        let mut warnings = Vec::new();
        for kind in kinds {
            'found: for (part, meanings) in self.level.parts.iter().zip(meanings) {
                let marked = &part.marked;
                for (index, meaning) in meanings.iter().enumerate() {
                    if let Some(arm) = meaning.arm
                        && let Some(message) =
                            kind(marked, &marked.marks[index], &self.legend.arms[arm], meaning)
                    {
                        warnings.push(
                            marked.at_first(index, marked.site.mistake(message)).into_warning(),
                        );
                        break 'found;
                    }
                }
            }
        }
        warnings.extend(self.twins(meanings));
        if warnings.is_empty() {
            warnings.extend(uncounted::find(
                self.legend,
                self.level,
                self.mechanics,
                meanings,
                &self.given,
            ));
        }
        warnings
    }

    /// Warns of a gate that is always open: it wants `all` of an item that the level lacks, or it
    /// wants a switch to be off that nothing turns on. A name that is written in the legend is
    /// judged over all levels instead, in `open_locks`.
    fn open_gate(&self, arm: &Arm, meaning: &Meaning) -> Option<String> {
        let is_fixed = |word: &str| {
            arm.meanings.mechanics.iter().any(|written| match written {
                Written::Gate(WrittenName::Fixed(own), ..) => **own == *word,
                _ => false,
            })
        };
        meaning.mechanics.iter().find_map(|mechanic| match mechanic {
            Placed::Gate(name, _) if self.given.contains(name) => None,
            Placed::Gate(Name::Word(word), GateWants::All | GateWants::Off) if !is_fixed(word) => {
                Some(format!(
                    "nothing in this level gives or flips {}, so this gate is always open: mend \
                     the name, place what does, or give this mark an arm of its own that says \
                     `0`{}",
                    quoted(word.spelling()),
                    near_miss(word, &self.given)
                        .map(|near| format!("; {near}"))
                        .unwrap_or_default()
                ))
            }
            Placed::Gate(Name::Object(_), GateWants::Off) => Some(
                "no switch in this level is wired to this gate, so it is always open: wire one to \
                 it, or give this mark an arm of its own that says `0`"
                    .to_owned(),
            ),
            _ => None,
        })
    }

    /// Warns of an entry that is unset or a reference that dangles, where a lock may want less for that.
    fn broken_reference(&self, mark: &Mark, arm: &Arm) -> Option<String> {
        // Where no object at all is referred to, `open_locks` says so, or the gates stay shut.
        let givers_count = self.counts_references && !self.targets.is_empty();
        arm.meanings.mechanics.iter().find_map(|written| {
            let name = written.property().filter(|_| {
                written.is_lock()
                    || (givers_count
                        && matches!(
                            written,
                            Written::Item(..) | Written::Relay(_) | Written::Switch(_)
                        ))
            })?;
            let property = mark.properties.iter().find(|own| own.name == name && own.is_broken)?;
            if property.targets.is_empty() && !property.is_blank {
                return Some(format!(
                    "the list {} has an entry that is not set, so a lock may want less than it \
                     should: set it, or take it out",
                    quoted(name)
                ));
            }
            let way_out = if property.is_blank {
                format!(", or {}", arm_for_blank(mark, name))
            } else {
                ", or take that reference out".to_owned()
            };
            Some(format!(
                "the property {} has a reference that leads to no object, so a lock may want less \
                 than it should: point it at one{way_out}",
                quoted(name)
            ))
        })
    }

    /// Warns of a jump that is paired with another of its name, while the object that is called so
    /// lies on a layer that is not read.
    fn unread_far_end(&self, marked: &MarkedLevel, meaning: &Meaning) -> Option<String> {
        meaning.mechanics.iter().find_map(|mechanic| {
            let (Placed::Stairs(Link::Property(name)) | Placed::Teleport(Link::Property(name))) =
                mechanic
            else {
                return None;
            };
            let unread = marked.unread_names.iter().find(|own| Name::word(own) == *name)?;
            let is_landing =
                |own: &Placement| matches!(&own.mechanic, Placed::Landing(own) if own == name);
            let has_far_end = self.mechanics.objects.iter().any(|own| own.0 == *name)
                || self.mechanics.placed.iter().any(is_landing);
            (!has_far_end).then(|| {
                format!(
                    "the object {} is on a layer that is not read, so this jump does not lead to \
                     it: list that layer in `layers`, or rename the object",
                    quoted(unread)
                )
            })
        })
    }

    /// Warns of a number in a class that may be a reference. Without a project, Tiled's JSON does
    /// not tell the two apart.
    fn untyped_reference(&self, marked: &MarkedLevel, mark: &Mark, arm: &Arm) -> Option<String> {
        let is_unwired_object = |id: &String| {
            marked.marks.iter().any(|other| {
                other.references == 0 && other.id.as_ref().is_some_and(|own| own.id == *id)
            })
        };
        let property = mark.properties.iter().find(|own| {
            let is_a_name = || {
                arm.meanings.mechanics.iter().any(|written| written.property() == Some(&own.name))
            };
            own.is_untyped
                && (is_a_name()
                    || (self.counts_references
                        && !arm.counts_by(&own.name)
                        && own.items.iter().any(is_unwired_object)))
        })?;
        Some(format!(
            "the file does not say whether {} is a number or refers to an object, and it is read \
             as a number: name the Tiled project with `project = \"..\"`, or save the map as XML",
            quoted(&property.name)
        ))
    }

    /// Warns of two objects with one id, if something is wired to that id.
    fn twins(&self, meanings: &[Vec<Meaning>]) -> Option<Diagnostic> {
        if !meanings.iter().flatten().any(Meaning::has_mechanics) {
            return None;
        }
        let targets: HashSet<Name> = self.targets.iter().cloned().collect();
        let mut seen = HashSet::new();
        for part in &self.level.parts {
            for object in &part.marked.objects {
                let Some(this) = part.marked.marks[object.mark].id.clone().map(Name::Object) else {
                    continue;
                };
                if (targets.contains(&this) || self.given.contains(&this)) && !seen.insert(this) {
                    let message = "this object has the id of another, so what is wired to one \
                                   holds for both: delete it and place it anew";
                    return Some(
                        part.marked
                            .site
                            .mistake(message)
                            .at(part.marked.place_of_object(object))
                            .into_warning(),
                    );
                }
            }
        }
        None
    }
}
