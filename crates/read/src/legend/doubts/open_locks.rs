//! Doubts about a gate that stands open, or wants too little, for want of a name or a reference.
//!
//! Most locks stay shut if something is lost. A gate that wants `all`, or a switch off, does not.

use std::collections::HashSet;

use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::{GateWants, Placed};

use super::list::Doubts;
use super::reading::{ReadMark, Reading};
use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::phrases::quoted;
use crate::legend::given::near_miss;
use crate::settings::legend::property_of;

/// The words for a level's first loose ends, if it has any.
#[derive(Default)]
pub(super) struct LooseEnds {
    /// One that may be meant for an object.
    pub of_object: Option<String>,
    /// One that may be meant for a word.
    pub of_word: Option<String>,
}

pub(super) fn find<'a>(reading: Reading<'a>, ends: &LooseEnds, doubts: &mut Doubts<'a>) {
    for mark in reading.marks.iter().filter(|_| !reading.mechanics.placed.is_empty()) {
        if mark.meaning.blocks
            && let Some(why) = open_lock(mark, reading.given, ends)
        {
            doubts.mark(mark, Some(Allowance::OpenLocks), &why);
        }
    }
}

/// Why a mark's lock may want less than it should.
fn open_lock(mark: &ReadMark<'_>, given: &HashSet<Name>, ends: &LooseEnds) -> Option<String> {
    let locks = mark.arm?.meanings.mechanics.iter().filter(|written| written.is_lock());
    if let Some(list) =
        locks.filter_map(|lock| mark.mark.property(property_of(lock)?)).find(|list| list.is_broken)
    {
        return Some(format!(
            "whose {} has an entry that is not set or leads to no object, so it may want too \
             little: set that entry, or take it out",
            quoted(&list.name)
        ));
    }
    mark.meaning.mechanics.iter().find_map(|mechanic| {
        let Placed::Gate(name, wants @ (GateWants::All | GateWants::Off)) = mechanic else { return None };
        let loose_end = match name {
            Name::Word(word) if !given.contains(name) => {
                return Some(format!(
                    "a gate that is always open, since nothing in this level gives or flips {}{}: \
                     mend the name, or place what does",
                    quoted(word.spelling()),
                    near_miss(word, given)
                ));
            }
            Name::Object(_) if !given.contains(name) && *wants == GateWants::Off => {
                return Some("a gate that is always open, since no switch in this level is wired to it: wire one to it".to_owned());
            }
            Name::Word(_) => ends.of_word.as_ref()?,
            Name::Object(_) => ends.of_object.as_ref()?,
        };
        Some(format!("a gate that may want too little, since {loose_end}"))
    })
}
