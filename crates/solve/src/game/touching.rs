//! Which rooms lie side by side, as a designer sees them, whatever the moves.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::direction::DIRECTIONS;
use dungeon_level::grid::room::RoomWord;

use super::rulebook::Rulebook;

impl Rulebook {
    /// The rooms that share a side with these, and are neither walls nor among them.
    pub(crate) fn around(&self, rooms: &[usize]) -> Vec<usize> {
        let mut around = Vec::new();
        for &room in rooms {
            for direction in &DIRECTIONS[..4] {
                let (row, col) = direction.beside(self.pos(room));
                if row < self.rooms.len() / self.cols && col < self.cols {
                    let side = row * self.cols + col;
                    if !RoomWord(self.rooms[side]).is_wall() && !rooms.contains(&side) {
                        around.push(side);
                    }
                }
            }
        }
        around
    }

    /// The rooms of each lock, in reading order of their first. Locks that touch count as one, such as the
    /// halves of a double door.
    pub(crate) fn locks(&self) -> Vec<Vec<usize>> {
        let mut locks = Vec::new();
        let mut is_listed = vec![false; if self.contents.len() > 1 { self.rooms.len() } else { 0 }];
        for first in 0..is_listed.len() {
            if is_listed[first] || self.demand(first).is_none() {
                continue;
            }
            let mut lock = Vec::new();
            let mut open = vec![first];
            while let Some(room) = open.pop() {
                if !is_listed[room] && self.demand(room).is_some() {
                    is_listed[room] = true;
                    lock.push(room);
                    open.append(&mut self.around(&[room]));
                }
            }
            locks.push(lock);
        }
        locks
    }
}
