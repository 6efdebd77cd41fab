//! The names that a level gives, for the messages about a name that it lacks.

use std::collections::HashSet;

use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::{Mechanics, Placed};
use dungeon_blueprint::sorting::sort;

use crate::diagnostic::phrases::{nearest, quoted};

/// The names that a level's rooms give as items, through relays too, or flip as switches.
pub fn given(mechanics: &Mechanics) -> HashSet<Name> {
    let mut given = HashSet::new();
    for placement in &mechanics.placed {
        if let Placed::Item(name, _) = &placement.mechanic {
            given.insert(name.clone());
        }
    }
    close_over(&mut given, &mechanics.relays, |(from, to)| (from, to));
    // A relay passes on items, and no switch.
    for placement in &mechanics.placed {
        if let Placed::Switch(name) = &placement.mechanic {
            given.insert(name.clone());
        }
    }
    given
}

/// Adds all the names that relays lead to from these. `ends` gives a relay's near end and its far end.
pub fn close_over(
    names: &mut HashSet<Name>,
    relays: &[(Name, Name)],
    ends: fn(&(Name, Name)) -> (&Name, &Name),
) {
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (near, far) in relays.iter().map(ends) {
            has_grown |= names.contains(near) && names.insert(far.clone());
        }
    }
}

/// " (did you mean `key`?)" if a word is a slip away from one of the names, and otherwise nothing.
pub fn near_miss(word: &str, names: &HashSet<Name>) -> String {
    near_name(word, names).map(|near| format!(" (did you mean {near}?)")).unwrap_or_default()
}

/// The name that is a slip away from a word, in backticks.
pub fn near_name(word: &str, names: &HashSet<Name>) -> Option<String> {
    let spelling = |name: &Name| match name {
        Name::Word(other) if **other != *word && word.len() > 1 => {
            Some(other.spelling().to_owned())
        }
        _ => None,
    };
    let mut words: Vec<String> = names.iter().filter_map(spelling).collect();
    sort(&mut words);
    nearest(word, &words).filter(|near| near.1).map(|near| quoted(near.0))
}
