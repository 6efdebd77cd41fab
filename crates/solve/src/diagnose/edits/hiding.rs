//! Where to put a key so that it must be looked for. Right in front of its lock it makes the lock pointless.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;

use super::walls::sides;
use crate::search::queue::ranked;

/// The bare rooms in reach that are off every shortest way from the start to a lock, and not beside the
/// lock. Dead ends come first, and then those that take the longest detour.
pub(super) fn places(
    blueprint: &Blueprint,
    reached: &[bool],
    is_bare: &[bool],
    start: usize,
    lock: usize,
) -> Vec<usize> {
    let cols = blueprint.cols;
    let beside = |room: usize| {
        sides((room / cols, room % cols))
            .into_iter()
            .filter_map(|at| blueprint.effect_at(at).and(blueprint.index(at)))
    };
    let steps_from = |first: usize| {
        let mut steps = vec![None; reached.len()];
        steps[first] = Some(0_i64);
        let mut open = vec![first];
        for done in 0.. {
            let Some(&room) = open.get(done) else { break };
            for side in beside(room).filter(|&side| reached[side] || side == lock) {
                if steps[side].is_none() {
                    steps[side] = steps[room].map(|steps| steps + 1);
                    open.extend((side != lock).then_some(side));
                }
            }
        }
        steps
    };
    let (from_start, from_lock) = (steps_from(start), steps_from(lock));
    let detour = |room: usize| {
        Some(from_start[room]? + from_lock[room].filter(|&steps| steps > 2)? - from_start[lock]?)
    };
    let rooms = (0..reached.len()).filter(|&room| is_bare[room] && detour(room) > Some(0));
    let dead_end =
        |room: usize| if beside(room).count() == 1 { 2 * reached.len() as i64 } else { 0 };
    ranked(rooms.collect(), &|room| -dead_end(room) - detour(room).unwrap_or(0))
}
