//! Which rooms lie side by side, as a designer sees them, whatever the moves.

use alloc::vec::Vec;

use dungeon_blueprint::sorting::sort_by_key;
use dungeon_level::grid::direction::DIRECTIONS;
use dungeon_level::grid::room::RoomWord;

use super::rulebook::Rulebook;

impl Rulebook {
    /// The rooms that share a side with this one and are no walls, by their directions.
    pub(crate) fn sides(&self, room: usize) -> [Option<usize>; 4] {
        [0, 1, 2, 3].map(|direction| {
            let (row, col) = DIRECTIONS[direction].beside(self.pos(room));
            let is_inside = row < self.rooms.len() / self.cols && col < self.cols;
            let side = is_inside.then(|| row * self.cols + col);
            side.filter(|&side| !RoomWord(self.rooms[side]).is_wall())
        })
    }

    /// The rooms that share a side with these, and are neither walls nor among them.
    pub(crate) fn around(&self, rooms: &[usize]) -> Vec<usize> {
        let sides = rooms.iter().flat_map(|&room| self.sides(room)).flatten();
        sides.filter(|side| !rooms.contains(side)).collect()
    }

    /// For each room, the first of the rooms that it is joined to by `is_floor` rooms that are no walls.
    pub(crate) fn zones(&self, is_floor: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let mut zones = vec![usize::MAX; self.rooms.len()];
        let mut open = Vec::new();
        for first in 0..zones.len() {
            if zones[first] == usize::MAX {
                zones[first] = first;
                open.extend(
                    (is_floor(first) && !RoomWord(self.rooms[first]).is_wall()).then_some(first),
                );
            }
            while let Some(room) = open.pop() {
                for side in self.sides(room).into_iter().flatten() {
                    if zones[side] == usize::MAX && is_floor(side) {
                        zones[side] = first;
                        open.push(side);
                    }
                }
            }
        }
        zones
    }

    /// The rooms of each lock, in reading order. Locks that touch count as one, such as the halves of a
    /// double door.
    pub(crate) fn locks(&self) -> Vec<Vec<usize>> {
        if self.contents.len() <= 1 {
            return Vec::new();
        }
        let is_lock = |room: usize| self.index[room] != 0 && self.demand(room).is_some();
        let zones = self.zones(&is_lock);
        let mut rooms: Vec<usize> = (0..zones.len()).filter(|&room| is_lock(room)).collect();
        sort_by_key(&mut rooms, |&room| zones[room]);
        rooms.chunk_by(|&a, &b| zones[a] == zones[b]).map(Vec::from).collect()
    }
}
