//! Finds the loose ends in an editor's wiring: marks that may have been meant to give something which
//! they do not give. `collect`, a gate that wants `all` and a lock that must be `targeted()` may then want
//! too little.

use std::collections::HashSet;

use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::{GateWants, Link, Placed};

use super::list::Doubts;
use super::open_locks::LooseEnds;
use super::reading::{ReadMark, Reading};
use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::phrases::quoted;
use crate::legend::given::{close_over, near_miss};
use crate::legend::resolve::arm_for_blank;
use crate::marks::mark::Property;
use crate::settings::legend::{Pattern, Written, WrittenName, name_of, property_of};
use crate::settings::values::Collect;

/// A mark that may have been meant to give something which it does not give.
struct LooseEnd<'a> {
    mark: ReadMark<'a>,
    /// What is wrong with it and what to do, as the rest of a sentence that begins with it.
    fault: String,
    /// Whether the name that was meant can be a word, and not only an object.
    may_be_a_word: bool,
    gives_nothing: bool,
}

/// What the marks of one level give, want and refer to.
struct Wiring<'a> {
    reading: Reading<'a>,
    /// The names that the level or its legend has a use for.
    wanted: HashSet<Name>,
    /// The objects whose items some `all` counts: those that a gate names, and the relays before them.
    counted: HashSet<Name>,
    /// The first words of the marks that give one of those.
    kinds_of_giver: HashSet<String>,
    /// The object that each reference in the level leads to.
    targets: Vec<Name>,
}

/// Also adds the doubts about `collect`, and about objects with one id.
pub(super) fn find(reading: Reading<'_>, doubts: &mut Doubts<'_>) -> LooseEnds {
    if reading.mechanics.placed.is_empty() && !reading.legend.counts_references() {
        return LooseEnds::default();
    }
    let wiring = Wiring::new(reading);
    let mut loose_ends: Vec<LooseEnd<'_>> =
        reading.marks.iter().filter_map(|mark| wiring.loose_end(mark)).collect();
    let words = |LooseEnd { mark, fault, .. }: &LooseEnd<'_>| {
        let place = mark.marked.first_place(mark.index).map(|(at, _)| format!(" at {}", at.words));
        format!("{}{} {fault}", mark.name(), place.unwrap_or_default())
    };
    let of_object = loose_ends.first().map(words);
    loose_ends.extend(reading.marks.iter().find_map(unnamed_thing));
    let of_word = loose_ends.iter().find(|end| end.may_be_a_word).map(words);

    let uncollected = |end: &&LooseEnd<'_>| match reading.settings.collect.get() {
        Some(Collect::All) => end.gives_nothing,
        Some(Collect::Named(_)) => end.may_be_a_word,
        None => false,
    };
    if let Some(LooseEnd { mark, fault, .. }) = loose_ends.iter().find(uncollected) {
        doubts.whole(
            mark,
            Some(Allowance::OpenLocks),
            format!("`collect` does not count {}, which {fault}", mark.name()),
        );
    }
    wiring.find_twins(doubts);
    LooseEnds { of_object, of_word }
}

/// An object or a tile with a class that only `_` takes. It may be a misspelt item.
fn unnamed_thing<'a>(read: &ReadMark<'a>) -> Option<LooseEnd<'a>> {
    let is_unnamed = read.marked.is_from_editor()
        && read.mark.number.is_none()
        && !read.mark.own_words().is_empty()
        && read.arm.is_some_and(|arm| arm.is_catch_all())
        && !read.meaning.has_mechanics();
    let fault = "matches only `_`, and may be an item: give it an arm".to_owned();
    is_unnamed.then_some(LooseEnd { mark: *read, fault, may_be_a_word: true, gives_nothing: true })
}

fn targets_of(property: &Property) -> impl Iterator<Item = Name> {
    property.targets.iter().cloned().map(Name::Object)
}

/// Whether a mark gives something that `all` counts, or passes it on.
fn is_counted(read: &ReadMark<'_>, counted: &HashSet<Name>, given: &HashSet<Name>) -> bool {
    let gives = |placed: &Placed| matches!(placed, Placed::Item(name, _) if counted.contains(name));
    let passes_on = |(from, to): &(Name, Name)| counted.contains(to) && given.contains(from);
    read.meaning.mechanics.iter().any(gives) || read.meaning.relays.iter().any(passes_on)
}

impl<'a> Wiring<'a> {
    fn new(reading: Reading<'a>) -> Self {
        let Reading { mechanics, marks, .. } = reading;
        let mut wanted: HashSet<Name> = mechanics.collected.iter().cloned().collect();
        let mut counted = HashSet::new();
        for placement in &mechanics.placed {
            wanted.extend(placement.mechanic.wanted().cloned());
            if let Placed::Gate(name @ Name::Object(_), GateWants::All) = &placement.mechanic {
                counted.insert(name.clone());
            }
        }
        for written in reading.legend.arms.iter().flat_map(|arm| arm.meanings.named()) {
            if let Some(WrittenName::Fixed(word)) = name_of(written) {
                wanted.insert(Name::Word(word.clone()));
            }
        }
        close_over(&mut counted, &mechanics.relays, |(from, to)| (to, from));
        let targets =
            marks.iter().flat_map(|read| &read.mark.properties).flat_map(targets_of).collect();
        let givers = marks.iter().filter(|read| is_counted(read, &counted, reading.given));
        let kinds_of_giver = givers.filter_map(|read| read.mark.words.first().cloned()).collect();
        Self { reading, wanted, counted, kinds_of_giver, targets }
    }

    fn loose_end(&self, read: &ReadMark<'a>) -> Option<LooseEnd<'a>> {
        let ReadMark { mark, arm, .. } = *read;
        let end = |fault: String, may_be_a_word, gives_nothing| {
            Some(LooseEnd { mark: *read, fault, may_be_a_word, gives_nothing })
        };
        let mechanics = arm.map(|arm| arm.meanings.named()).unwrap_or_default();
        let gives = |written: &&&Written| matches!(written, Written::Item(..) | Written::Switch(_));
        for property in &mark.properties {
            let name = quoted(&property.name);
            let is_its_name = mechanics
                .iter()
                .filter(gives)
                .any(|written| property_of(written) == Some(&property.name));
            let is_an_amount = arm.is_some_and(|arm| arm.counts_by(&property.name));
            if property.is_untyped && (is_its_name || (!is_an_amount && self.could_refer(property)))
            {
                let fault = format!(
                    "has a {name} that may be a number or a reference: name the Tiled project with \
                     `project = \"..\"`, or save the map as XML"
                );
                return end(fault, false, false);
            } else if !is_its_name {
                continue;
            } else if property.items.iter().all(String::is_empty) {
                let fault = format!(
                    "has a blank {name}: fill it in, or {}",
                    arm_for_blank(mark, &property.name)
                );
                return end(fault, !property.is_broken, true);
            } else if property.is_broken {
                let fault = format!(
                    "has a {name} with an entry that is not set or leads to no object: mend it"
                );
                return end(fault, property.targets.is_empty(), false);
            }
            let is_unwanted = |item: &&String| {
                property.targets.is_empty() && !self.wanted.contains(&Name::word(item))
            };
            if let Some(item) = property.items.iter().find(is_unwanted) {
                let fault = format!(
                    "gives {}, which nothing wants{}: mend it, or give it an arm with `if has({:?}, {item:?})`",
                    quoted(item),
                    near_miss(&item.to_lowercase(), &self.wanted),
                    property.name
                );
                return end(fault, true, false);
            }
        }
        end(self.uncounted(read)?, false, false)
    }

    /// Whether a number is the id of an object to which nothing refers.
    fn could_refer(&self, number: &Property) -> bool {
        self.reading.legend.counts_references()
            && self.reading.marks.iter().any(|other| {
                other.mark.references == 0
                    && other.mark.id.as_ref().is_some_and(|id| number.items.contains(&id.id))
            })
    }

    /// Why a gate that wants `all` may count too few for this mark, whose own names are sound.
    fn uncounted(&self, read: &ReadMark<'_>) -> Option<String> {
        let ReadMark { mark, meaning, arm, .. } = *read;
        if let Some(this) =
            mark.id.clone().map(Name::Object).filter(|this| self.counted.contains(this))
        {
            let count = self.targets.iter().filter(|target| **target == this).count();
            if mark.references > count {
                return Some(format!(
                    "is wired to {} objects, of which only {count} can be read: read the other levels \
                     or layers too, with `world` or `layers`, or write the number in place of `all`",
                    mark.references
                ));
            }
        }
        let has_other_use = |placed: &Placed| {
            placed.blocks()
                || matches!(
                    placed,
                    Placed::Stairs(Link::Object(_)) | Placed::Teleport(Link::Object(_))
                )
        };
        let is_unnamed =
            arm.is_some_and(|arm| arm.patterns.iter().all(|pattern| pattern.value == Pattern::Any));
        let should_give = is_unnamed || !meaning.relays.is_empty();
        let mut targets = mark.properties.iter().flat_map(targets_of);
        if !should_give
            || is_counted(read, &self.counted, self.reading.given)
            || meaning.mechanics.iter().any(has_other_use)
        {
            None
        } else if targets.any(|target| self.counted.contains(&target)) {
            Some("is wired to a gate and gives it nothing: let it give an item, or give it an arm that says `0`".to_owned())
        } else {
            let is_giver = is_unnamed
                && mark.words.first().is_some_and(|kind| self.kinds_of_giver.contains(kind));
            is_giver.then(|| "is not wired as others of its kind are: wire it, or give it an arm that says `0`".to_owned())
        }
    }

    /// Doubts the level if two objects have one id, and something is wired to it. Merging two edits
    /// of a map can cause that.
    fn find_twins(&self, doubts: &mut Doubts<'_>) {
        let targets: HashSet<Name> = self.targets.iter().cloned().collect();
        let mut seen = HashSet::new();
        for read in self.reading.marks {
            if let Some(this) = read.mark.id.clone().map(Name::Object)
                && (targets.contains(&this) || self.reading.given.contains(&this))
                && !seen.insert(this)
            {
                let message = "this object has the id of another, so a reference could mean either: delete it and place it anew";
                doubts.whole(read, Some(Allowance::Namesakes), message.to_owned());
            }
        }
    }
}
