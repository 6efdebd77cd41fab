//! A level inside a frame of wall, so that every room has four neighbours.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::room::{RoomGrid, RoomWord, need_before};
use dungeon_level::level::stored_route::{DIRECTION, SPENT};

/// A *cell* is an index into `rooms`. One column of wall serves as both the left and right frame.
pub(crate) struct Board {
    pub rooms: Vec<u32>,
    /// The length of a row of `rooms`, with its one cell of frame.
    pub width: usize,
    pub start: usize,
    pub max_hp: i64,
}

impl Board {
    pub fn new(grid: RoomGrid<'_>) -> Self {
        let width = grid.cols + 1;
        let mut rooms = vec![RoomWord::WALL; (grid.rooms.len() / grid.cols + 2) * width];
        for (framed, row) in rooms[width..].chunks_mut(width).zip(grid.rooms.chunks(grid.cols)) {
            framed[..grid.cols].copy_from_slice(row);
        }
        let start = (grid.start.0 + 1) * width + grid.start.1;
        Self { rooms, width, start, max_hp: grid.max_hp.into() }
    }

    /// The cells around a room, by direction.
    #[inline(always)]
    pub fn around(&self, cell: usize) -> [usize; 4] {
        [cell + 1, cell + self.width, cell - 1, cell - self.width]
    }

    /// Where a stored step leads.
    pub fn after(&self, cell: usize, step: u8) -> usize {
        self.around(cell)[(step & DIRECTION) as usize]
    }

    pub fn room(&self, cell: usize) -> RoomWord {
        RoomWord(self.rooms[cell])
    }

    /// The least health after entering `from` that survives `steps`, or `None` if that is above the
    /// cap.
    pub fn need_for(&self, from: usize, steps: &[u8]) -> Option<i64> {
        let mut cell = steps.iter().fold(from, |cell, &step| self.after(cell, step));
        let mut need = 1;
        for &step in steps.iter().rev() {
            need = need_before(if step & SPENT == 0 { self.room(cell).effect() } else { 0 }, need);
            if need > self.max_hp {
                return None;
            }
            cell = self.after(cell, dungeon_level::level::stored_route::opposite(step));
        }
        Some(need)
    }
}
