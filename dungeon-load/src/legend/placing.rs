//! Gathers the mechanics of a level's marks, for its layout.

use std::collections::HashMap;

use dungeon_core::__private::{Link, Mechanics, Placed, Placement};
use dungeon_core::Pos;

use super::meaning::{Meaning, Mechanic};

#[derive(Default)]
pub struct Placer {
    /// The first room of the part in hand.
    pub corner: Pos,
    mechanics: Mechanics,
    /// Each object's room by its id, and each jump that leads to one by its place among the placed.
    objects: HashMap<Box<str>, Pos>,
    jumps: Vec<(usize, String)>,
}

impl Placer {
    fn shifted(&self, (row, col): Pos) -> Pos {
        (self.corner.0 + row, self.corner.1 + col)
    }

    pub fn note_object(&mut self, id: &str, spot: Pos) {
        self.objects.insert(id.into(), self.shifted(spot));
    }

    /// Adds a meaning's mechanics in these rooms of the part in hand.
    pub fn add(&mut self, meaning: &Meaning, spot: Pos, rooms: &[Pos]) {
        for mechanic in &meaning.mechanics {
            let placed = match mechanic {
                Mechanic::Relay(from, to) => {
                    self.mechanics.relays.push((from.clone(), to.clone()));
                    continue;
                }
                Mechanic::Placed(placed) => placed.clone(),
                Mechanic::Jump { is_stairs, to } => {
                    self.jumps.push((self.mechanics.placed.len(), to.clone()));
                    if *is_stairs {
                        Placed::Stairs(Link::Object(None))
                    } else {
                        Placed::Teleport(Link::Object(None))
                    }
                }
            };
            let spot = self.shifted(spot);
            let rooms = rooms.iter().map(|&at| self.shifted(at)).collect();
            self.mechanics.placed.push(Placement { mechanic: placed, spot, rooms });
        }
    }

    /// Leads each jump to the object that it refers to, in whichever part that is.
    pub fn finish(mut self) -> Mechanics {
        for (index, id) in self.jumps {
            if let Placed::Stairs(link) | Placed::Teleport(link) =
                &mut self.mechanics.placed[index].mechanic
            {
                *link = Link::Object(self.objects.get(id.as_str()).copied());
            }
        }
        self.mechanics
    }
}
