//! Lays the rooms of a world's parts on one grid.

use super::room_sum::RoomSum;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::marks::assembly::{Assembly, AssemblyPart};
use crate::marks::world_place::Contact;

/// The rooms of a world in reading order, which are wall where no part is.
pub struct WorldGrid<'a> {
    world: &'a Assembly,
    pub rooms: Vec<RoomSum>,
    /// For each room, the index of the part that it is from, if it is from any.
    owners: Vec<usize>,
}

impl<'a> WorldGrid<'a> {
    pub fn new(world: &'a Assembly) -> Self {
        let len = world.rows * world.cols;
        let wall = RoomSum { wall: true, ..RoomSum::default() };
        Self { world, rooms: vec![wall; len], owners: vec![0; len] }
    }

    /// Adds one part. It may share a room with another if one of them has no mark there, or if the
    /// two only touch, and the room is a cell that the edge of one cuts through.
    pub fn lay(&mut self, index: usize, rooms: &[RoomSum]) -> Result<(), Diagnostic> {
        let Assembly { parts, cols, .. } = self.world;
        let part = &parts[index];
        for (in_part, sum) in rooms.iter().enumerate() {
            let room = part.in_assembly(in_part, *cols);
            let owner = &parts[self.owners[room]];
            if !self.rooms[room].is_marked {
                self.rooms[room] = *sum;
                self.owners[room] = index;
            } else if sum.is_marked && part.contact(owner) == Some(Contact::Overlap) {
                let [name, other] = [part, owner].map(|part| quoted(&part.marked.name));
                let message = format!(
                    "the parts {name} and {other} overlap where both have marks, so their rooms \
                     cannot be told apart: move one"
                );
                let place = part.marked.place_of_room(in_part);
                return Err(part.marked.site.mistake(message).at(place));
            } else if sum.is_marked {
                self.rooms[room].merge(sum);
            }
        }
        Ok(())
    }

    /// The part that a room is from, unless the room is a wall.
    pub fn open_part(&self, room: usize) -> Option<&'a AssemblyPart> {
        (!self.rooms[room].is_wall()).then(|| &self.world.parts[self.owners[room]])
    }
}
