//! Copies of a level that remember less, and so have fewer states to search.

use alloc::vec::Vec;

use dungeon_level::mechanic::stored::Stored;

use super::mechanics::{Demand, Fixture, Traits};
use super::memory::{ItemKind, has, set};
use super::rulebook::Rulebook;

/// The level without the items that nothing wants and the switches that no gate looks at. It has
/// the same walks, with the same health.
pub fn pruned(book: &Rulebook) -> Rulebook {
    with_goals(book, &|_| true)
}

/// The pruned level, in which an item must be collected only if `keeps` also holds for its bit.
pub(crate) fn with_goals(book: &Rulebook, keeps: &dyn Fn(usize) -> bool) -> Rulebook {
    let wanted = book.wanted_kinds();
    let mut watched = book.blank();
    for mechanic in book.mechanics() {
        if let Some(Demand::Switch { bit, .. }) = Traits::of(mechanic).demand {
            set(&mut watched, bit);
        }
    }
    book.rewritten(&|mechanic| match mechanic.0 {
        Stored::Item { bit, kind, count, is_goal } => {
            let is_goal = is_goal && keeps(bit);
            (is_goal || wanted[kind]).then_some(Fixture(Stored::Item { bit, kind, count, is_goal }))
        }
        Stored::Switch { bit, .. } => has(&watched, bit).then_some(mechanic),
        _ => Some(mechanic),
    })
}

/// The pruned level without health, for the questions that ignore it. The only lock that wants its
/// kind of item is a gate here even if it was a door, since nothing else could have used the key.
pub(crate) fn bare(book: &Rulebook) -> Rulebook {
    const NO_LOCK: usize = usize::MAX;
    const SEVERAL: usize = usize::MAX - 1;
    let book = pruned(&book.without_health());
    // For each kind of item, the bit of its one door.
    let mut doors = vec![NO_LOCK; book.item_kinds.len()];
    for mechanic in book.mechanics() {
        let traits = Traits::of(mechanic);
        if let Some(kind) = traits.wanted_kind() {
            let door = traits.bit.unwrap_or(SEVERAL);
            doors[kind] = if [NO_LOCK, door].contains(&doors[kind]) { door } else { SEVERAL };
        }
    }
    if doors.iter().all(|&door| door >= SEVERAL) {
        return book;
    }
    book.rewritten(&|mechanic| match mechanic.0 {
        Stored::Door { bit, kind, count } if doors[kind] == bit => {
            Some(Fixture(Stored::Gate { kind, count }))
        }
        _ => Some(mechanic),
    })
}

/// Adds a kind of item whose count falls as that of `kind` rises and the other way round, so that a demand
/// for enough of it is one for few enough of `kind`. The player starts with all that the level's rooms
/// give, so the new doors shut no way.
pub(crate) fn add_opposite(book: &mut Rulebook, kind: usize, given: i64) -> usize {
    let opposite = book.item_kinds.len();
    book.item_kinds.push(ItemKind { carried: given, ..ItemKind::default() });
    let mut new_bits = vec![None; book.bits];
    for room in 0..book.rooms.len() {
        let changes = book.at(room).mechanics.iter().filter_map(|it| it.count_change());
        for change in changes.filter(|change| change.kind == kind).collect::<Vec<_>>() {
            let bit = *new_bits[change.bit].get_or_insert(book.bits);
            let (kind, count) = (opposite, change.count.abs());
            let item = Stored::Item { bit, kind, count, is_goal: false };
            book.add(room, if change.count > 0 { Stored::Door { bit, kind, count } } else { item });
        }
    }
    book.count_items();
    opposite
}
