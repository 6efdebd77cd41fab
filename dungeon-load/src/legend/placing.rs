//! Gathers the mechanics of a level's marks, for its layout.

use dungeon_core::__private::{Mechanics, Name, ObjectId, Placement};
use dungeon_core::Pos;

use super::meaning::Meaning;

#[derive(Default)]
pub struct Placer {
    /// The first room of the part in hand.
    pub corner: Pos,
    pub mechanics: Mechanics,
}

impl Placer {
    fn shifted(&self, (row, col): Pos) -> Pos {
        (self.corner.0 + row, self.corner.1 + col)
    }

    /// Notes where an object is, so that jumps can lead to it.
    pub fn note_object(&mut self, id: &ObjectId, spot: Pos) {
        self.mechanics.objects.push((Name::Object(id.clone()), self.shifted(spot)));
    }

    /// Adds a meaning's mechanics in these rooms of the part in hand. Without rooms it adds only the
    /// relays, which work from anywhere.
    pub fn add(&mut self, meaning: &Meaning, spot: Pos, rooms: &[Pos]) {
        self.mechanics.relays.extend_from_slice(&meaning.relays);
        for mechanic in meaning.mechanics.iter().filter(|_| !rooms.is_empty()) {
            let spot = self.shifted(spot);
            let rooms = rooms.iter().map(|&at| self.shifted(at)).collect();
            self.mechanics.placed.push(Placement { mechanic: mechanic.clone(), spot, rooms });
        }
    }
}
