//! Where to put a key so that it must be looked for. Right in front of its lock it makes the lock pointless.

use alloc::vec;
use alloc::vec::Vec;

use crate::game::rulebook::Rulebook;
use crate::search::queue::{ranked, settle};

/// More steps than any way has.
const FAR: i64 = 1 << 40;

/// The bare rooms in reach that are off every shortest way from the start to a lock, and not beside the
/// lock. Dead ends come first, and then those that take the longest detour.
pub(super) fn places(
    book: &Rulebook,
    reached: &[bool],
    is_bare: &[bool],
    lock: usize,
) -> Vec<usize> {
    let steps_from = |first: usize| {
        let mut steps = vec![FAR; reached.len()];
        steps[first] = 0;
        settle(&mut steps, FAR, &|room, reach| {
            for side in book.around(&[room]) {
                if (room != lock || room == first) && (reached[side] || side == lock) {
                    reach(side, 1);
                }
            }
        });
        steps
    };
    let from_start = steps_from(book.start());
    let from_lock = steps_from(lock);
    let detour = |room: usize| from_start[room] + from_lock[room] - from_start[lock];
    let is_aside = |room: usize| {
        from_start[room] < FAR && (3..FAR).contains(&from_lock[room]) && detour(room) > 0
    };
    let rooms = (0..reached.len()).filter(|&room| is_bare[room] && is_aside(room)).collect();
    let dead_end = |room: usize| if book.around(&[room]).len() == 1 { FAR } else { 0 };
    ranked(rooms, &|room| -dead_end(room) - detour(room))
}
