//! Lays the rooms of a world's parts on one grid.

use super::room_sum::RoomSum;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::marks::assembly::{Assembly, AssemblyPart};
use crate::marks::world_place::Contact;

const NO_PART: usize = usize::MAX;

/// The rooms of a world in reading order, which are wall where no part is.
pub struct WorldGrid<'a> {
    world: &'a Assembly,
    pub rooms: Vec<RoomSum>,
    /// For each room, the index of the part that it is from.
    owners: Vec<usize>,
}

impl<'a> WorldGrid<'a> {
    pub fn new(world: &'a Assembly) -> Self {
        let len = world.rows * world.cols;
        Self { world, rooms: vec![RoomSum::WALL; len], owners: vec![NO_PART; len] }
    }

    /// Adds one part. It may share a room with another if one of them has no mark there, or if the
    /// two only touch, and the room is a cell that the edge of one cuts through.
    pub fn lay(&mut self, index: usize, rooms: &[RoomSum]) -> Result<(), Diagnostic> {
        let Assembly { parts, cols, .. } = self.world;
        let part = &parts[index];
        for (row, rooms) in rooms.chunks(part.marked.cols).enumerate() {
            for (col, sum) in rooms.iter().enumerate() {
                let room = (part.first.0 + row) * cols + part.first.1 + col;
                let owner = self.owners[room];
                if owner == NO_PART || self.rooms[room].is_empty {
                    self.rooms[room] = *sum;
                    self.owners[room] = index;
                } else if sum.is_empty {
                    continue;
                } else if part.contact(&parts[owner]) == Some(Contact::Overlap) {
                    let names = [part, &parts[owner]].map(|part| quoted(&part.marked.name));
                    let message = format!(
                        "the parts {} and {} overlap where both have marks, so their rooms cannot \
                         be told apart: move one",
                        names[0], names[1]
                    );
                    return Err(part
                        .marked
                        .site
                        .mistake(message)
                        .at(part.marked.place_of_room(row * part.marked.cols + col)));
                } else {
                    self.rooms[room].merge(sum);
                }
            }
        }
        Ok(())
    }

    /// The part that a room is from, unless the room is a wall.
    pub fn open_part(&self, room: usize) -> Option<&'a AssemblyPart> {
        (!self.rooms[room].is_wall()).then(|| &self.world.parts[self.owners[room]])
    }
}
