//! Copies of a level that remember less, and so have fewer states to search.

use alloc::vec;

use dungeon_level::mechanic::stored::Stored;

use super::mechanics::{Demand, Fixture, Traits};
use super::memory::{has, set};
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
