//! Every room's need, and a route, under right/down moves.
//!
//! Rooms are filled in from the bottom right, so the needs of the two rooms that can follow are
//! final. More health never hurts, so the smaller of the two is what must be left after a room.
//! A need above `max_hp` is no need at all: no potion before it can supply that much.

use crate::grid::direction::{DOWN, RIGHT};
use crate::grid::room::{NO_NEED, RoomGrid, RoomWord};

/// Fills in `needs`, which must be all [`NO_NEED`]. It makes no call for a room, since const
/// evaluation allows only so many, and each costs more than the rest.
pub const fn fill_needs(grid: RoomGrid<'_>, needs: &mut [u32]) {
    let RoomGrid { rooms, cols, max_hp, .. } = grid;
    let mut i = needs.len();
    let last_row = needs.len() - cols;
    while i > 0 {
        let first = i - cols;
        let mut right = NO_NEED;
        while i > first {
            i -= 1;
            let room = rooms[i];
            let down = if first < last_row { needs[i + cols] } else { NO_NEED };
            let after = match (right, down) {
                _ if room & RoomWord::EXIT != 0 => 1,
                (only, NO_NEED) | (NO_NEED, only) => only,
                _ if down < right => down,
                _ => right,
            };
            let need = after as i64 - (room as i32 >> RoomWord::EFFECT_SHIFT) as i64;
            right = match need {
                _ if after == NO_NEED || room & RoomWord::WALL != 0 || need > max_hp as i64 => {
                    NO_NEED
                }
                ..1 => 1,
                _ => need as u32,
            };
            needs[i] = right;
        }
    }
}

/// Writes the moves from a start that has a need, and counts them. They are fewer than the rooms.
pub const fn trace(grid: RoomGrid<'_>, needs: &[u32], moves: &mut [u8]) -> usize {
    let mut i = grid.start_index();
    let mut len = 0;
    while !RoomWord(grid.rooms[i]).is_exit() {
        moves[len] = best_step(needs, grid.cols, i);
        i += if moves[len] == RIGHT { 1 } else { grid.cols };
        len += 1;
    }
    len
}

/// The direction with the smaller need. Equal needs go right.
const fn best_step(needs: &[u32], cols: usize, i: usize) -> u8 {
    let right = if i % cols + 1 < cols { needs[i + 1] } else { NO_NEED };
    let down = if i + cols < needs.len() { needs[i + cols] } else { NO_NEED };
    if right != NO_NEED && (down == NO_NEED || right <= down) { RIGHT } else { DOWN }
}
