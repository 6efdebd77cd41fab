//! The most loot under right/down moves.
//!
//! Each room keeps the Pareto front of (health, loot) with which it can be left: a state that is
//! lower in both can do nothing that the higher one cannot. A state is dropped when its health is
//! below a room's need, or when all the loot still ahead would not beat the best route known. It
//! is finished when its health is enough for the richest way on.

use alloc::vec::Vec;

use dungeon_level::grid::direction::{DOWN, RIGHT};
use dungeon_level::grid::room::{NO_NEED, RoomGrid, RoomWord, health_after, need_before};

use super::answer::Richer;
use super::work::Work;

/// The steps of the work limit that looking at one state costs. A state that is kept takes 16
/// bytes.
const STATE_STEPS: usize = 20;

/// The richest way on from a room, whether or not the health at hand is enough for it.
#[derive(Clone, Copy)]
struct Ahead {
    /// Its loot, with that of this room. It is negative where no route goes on.
    loot: i64,
    /// The health that it needs before the room; above `max_hp` if the cap rules it out.
    need: i64,
    direction: u8,
}

/// The health and the loot with which one route leaves a room. The loot fits a `u32`, since the
/// 3,999 rooms of the longest route hold less than 2³².
#[derive(Clone, Copy)]
struct FrontEntry {
    hp: u32,
    loot: u32,
    /// The state in the room before.
    parent: u32,
    room: u32,
}

/// The most loot that a winning route from `hp` gathers, if that is more than the `known` total.
pub(crate) fn richest(
    grid: RoomGrid<'_>,
    needs: &[u32],
    loot: &[u32],
    hp: u32,
    known: u64,
    work: &mut Work,
) -> Richer {
    let ahead = &look_ahead(grid, needs, loot)[..];
    let rows = loot.len() / grid.cols;
    let cols = grid.cols;
    let start = grid.start_index();
    let mut best = known as i64;
    let mut finished = None;

    // State 0 stands before the start, as if in the room to its left.
    let mut states = vec![FrontEntry { hp, loot: 0, parent: 0, room: 0 }];
    let mut front: Vec<FrontEntry> = Vec::new();
    // For each row, the range of `states` that leave its room on the last anti-diagonal. Going by
    // diagonals finishes good routes early, which prunes the rest.
    let fronts = &mut vec![(0, 0); rows][..];
    fronts[grid.start.0] = (0, 1);
    for diagonal in grid.start.0 + grid.start.1..rows + cols - 1 {
        let mut row = (diagonal - grid.start.1).min(rows - 1) + 1;
        while row > 0 && diagonal + 1 - row < cols {
            row -= 1;
            let i = row * cols + diagonal - row;
            let mut left = fronts[row];
            let mut above = if row > 0 { fronts[row - 1] } else { (0, 0) };
            let count = left.1 - left.0 + above.1 - above.0;
            fronts[row] = (0, 0);
            if count == 0 || needs[i] == NO_NEED {
                continue;
            }
            if work.spend(count * STATE_STEPS).is_err() || states.len() + count > u32::MAX as usize
            {
                return Err((best as u64, ahead[start].loot as u64));
            }
            // Both fronts fall in health and rise in loot, and so does their merger.
            let known = states.as_slice();
            let effect = RoomWord(grid.rooms[i]).effect();
            let mut most_loot = -1;
            let mut last_hp = 0;
            while left.0 < left.1 || above.0 < above.1 {
                let from_left = above.0 == above.1
                    || (left.0 < left.1 && known[left.0].hp >= known[above.0].hp);
                let side = if from_left { &mut left.0 } else { &mut above.0 };
                let parent = *side;
                let state = known[*side];
                *side += 1;
                let hp = state.hp as i64;
                let held = state.loot as i64;
                if state.hp < needs[i] {
                    break;
                } else if held <= most_loot || held + ahead[i].loot <= best {
                    continue;
                } else if hp >= ahead[i].need {
                    best = held + ahead[i].loot;
                    finished = Some((parent, i));
                    continue;
                }
                let hp = health_after(hp, effect, grid.max_hp as i64) as u32;
                if hp == last_hp {
                    front.pop();
                }
                front.push(FrontEntry {
                    hp,
                    loot: state.loot + loot[i],
                    parent: parent as u32,
                    room: i as u32,
                });
                most_loot = held;
                last_hp = hp;
            }
            fronts[row] = (states.len(), states.len() + front.len());
            states.append(&mut front);
        }
    }
    Ok(finished.map(|end| (best as u64, retrace(grid, ahead, &states, end))))
}

/// The richest way on from each room, filled in backwards from the exits.
fn look_ahead(grid: RoomGrid<'_>, needs: &[u32], loot: &[u32]) -> Vec<Ahead> {
    const NOTHING: Ahead = Ahead { loot: -1, need: 0, direction: RIGHT };
    let cols = grid.cols;
    let max_hp = grid.max_hp as i64;
    let mut all = vec![NOTHING; loot.len()];
    let ahead = &mut all[..];
    let mut i = loot.len();
    while i > 0 {
        i -= 1;
        if needs[i] == NO_NEED {
            continue;
        }
        let room = RoomWord(grid.rooms[i]);
        let right = if i % cols + 1 < cols { ahead[i + 1] } else { NOTHING };
        let down = if i + cols < loot.len() { ahead[i + cols] } else { NOTHING };
        let (next, direction) = if room.is_exit() {
            (Ahead { loot: 0, need: 1, direction: RIGHT }, RIGHT)
        } else if right.loot > down.loot || (right.loot == down.loot && right.need <= down.need) {
            (right, RIGHT)
        } else {
            (down, DOWN)
        };
        let need =
            if next.need > max_hp { next.need } else { need_before(room.effect(), next.need) };
        ahead[i] = Ahead { loot: next.loot + loot[i] as i64, need, direction };
    }
    all
}

/// The moves of the route that follows a state's parents from the start to the room `end`, and the
/// richest way on from there to an exit.
fn retrace(
    grid: RoomGrid<'_>,
    ahead: &[Ahead],
    states: &[FrontEntry],
    (mut state, end): (usize, usize),
) -> Vec<u8> {
    let mut moves = Vec::new();
    let mut i = end;
    while state != 0 {
        let before = states[state].room as usize;
        moves.push(if before + grid.cols == i { DOWN } else { RIGHT });
        i = before;
        state = states[state].parent as usize;
    }
    moves.reverse();
    i = end;
    while !RoomWord(grid.rooms[i]).is_exit() {
        moves.push(ahead[i].direction);
        i += if ahead[i].direction == RIGHT { 1 } else { grid.cols };
    }
    moves
}
