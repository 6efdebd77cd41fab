//! Every room's need, and a route, under right/down moves.
//!
//! Rooms are filled in from the bottom right, so the needs of the two rooms that can follow are
//! final. More health never hurts, so the smaller of the two is what must be left after a room.
//! A need above `max_hp` is no need at all: no potion before it can supply that much.

use crate::level::moves::{DOWN, RIGHT};
use crate::room::{Grid, Room, need_before};

/// The need of a room from which no health is enough.
pub(crate) const NO_NEED: u32 = 0;

/// Fills in `needs`, which must be all [`NO_NEED`].
#[inline]
pub(crate) const fn fill_needs(grid: Grid<'_>, needs: &mut [u32]) {
    let mut i = needs.len();
    while i > 0 {
        i -= 1;
        let room = Room(grid.rooms[i]);
        let after = if room.is_exit() { 1 } else { best_step(needs, grid.cols, i).1 };
        if after != NO_NEED && !room.is_wall() {
            let need = need_before(room.effect(), after as i64);
            if need <= grid.max_hp as i64 {
                needs[i] = need as u32;
            }
        }
    }
}

/// Writes the moves from a start that has a need, and counts them. They are fewer than the rooms.
#[inline]
pub(crate) const fn trace(grid: Grid<'_>, needs: &[u32], moves: &mut [u8]) -> usize {
    let (mut i, mut len) = (grid.start_index(), 0);
    while !Room(grid.rooms[i]).is_exit() {
        moves[len] = best_step(needs, grid.cols, i).0;
        i += if moves[len] == RIGHT { 1 } else { grid.cols };
        len += 1;
    }
    len
}

/// The direction with the smaller need, and that need. Equal needs go right.
#[inline(always)]
const fn best_step(needs: &[u32], cols: usize, i: usize) -> (u8, u32) {
    let right = if i % cols + 1 < cols { needs[i + 1] } else { NO_NEED };
    let down = if i + cols < needs.len() { needs[i + cols] } else { NO_NEED };
    if right != NO_NEED && (down == NO_NEED || right <= down) {
        (RIGHT, right)
    } else {
        (DOWN, down)
    }
}
