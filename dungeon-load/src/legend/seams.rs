//! Lays the rooms of a world's parts on one grid, and finds what goes wrong where they meet.

use dungeon_core::Pos;

use super::meaning::Meaning;
use super::room_sum::RoomSum;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::marks::assembly::{Assembly, Part};
use crate::marks::object::{Area, runs};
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
            for (col, own) in rooms.iter().enumerate() {
                let room = (part.first.0 + row) * cols + part.first.1 + col;
                let owner = self.owners[room];
                if owner == NO_PART || self.rooms[room].is_empty {
                    self.rooms[room] = *own;
                    self.owners[room] = index;
                } else if own.is_empty {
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
                    self.rooms[room].merge(own);
                }
            }
        }
        Ok(())
    }

    /// The part that a room is from, unless the room is a wall or outside the world.
    fn open_part(&self, (row, col): Pos) -> Option<&'a Part> {
        let room = row * self.world.cols + col;
        (row < self.world.rows && col < self.world.cols && !self.rooms[room].is_wall())
            .then(|| &self.world.parts[self.owners[room]])
    }

    /// Warns of the first place where a player can walk between two parts that do not touch in the
    /// editor, because rounding to whole rooms has closed the gap.
    pub fn gap(&self) -> Option<Diagnostic> {
        let cols = self.world.cols;
        let owners = &self.owners[..];
        for room in 0..owners.len() {
            for next in [room + 1, room + cols] {
                if next >= owners.len()
                    || owners[next] == owners[room]
                    || (next == room + 1 && next % cols == 0 && cols > 1)
                {
                    continue;
                }
                let at = (room / cols, room % cols);
                if let Some((part, other)) =
                    self.open_part(at).zip(self.open_part((next / cols, next % cols)))
                    && part.contact(other) == Some(Contact::Gap)
                {
                    let message = format!(
                        "the parts {} and {} are less than a room apart or meet only at a corner, \
                         and are read as touching, so a player can walk across here: move them \
                         together, or a whole room apart",
                        quoted(&part.marked.name),
                        quoted(&other.marked.name)
                    );
                    return Some(
                        part.marked
                            .site
                            .mistake(message)
                            .at(part.marked.place_of_room(part.room(at)?))
                            .into_warning(),
                    );
                }
            }
        }
        None
    }

    /// A warning about the first object of a part that covers an open room of another, where it
    /// does not count.
    pub fn overhang(&self, part: &Part, meanings: &[Meaning]) -> Option<Diagnostic> {
        let marked = &part.marked;
        for object in &marked.objects {
            let meaning = &meanings[object.mark];
            let Area::Within(corners) = &object.area else { continue };
            let sticks_out = corners.iter().any(|&(x, y)| {
                x < 0.0 || y < 0.0 || x > marked.cols as f64 || y > marked.rows as f64
            });
            if !sticks_out || (Meaning { tag: None, ..meaning.clone() }).spread().is_none() {
                continue;
            }
            let corners: Vec<_> = corners
                .iter()
                .map(|(x, y)| (x + part.first.1 as f64, y + part.first.0 as f64))
                .collect();
            for (row, run) in runs(&corners, (self.world.rows, self.world.cols)) {
                for col in run {
                    if part.room((row, col)).is_none()
                        && let Some(other) = self.open_part((row, col))
                        && part.contact(other).is_some()
                    {
                        let message = format!(
                            "this object hangs over into the part {}, where it does not count: \
                             end it at the edge, and put the rest in that part",
                            quoted(&other.marked.name)
                        );
                        return Some(
                            marked
                                .site
                                .mistake(message)
                                .at(marked.place_of_object(object))
                                .into_warning(),
                        );
                    }
                }
            }
        }
        None
    }
}
