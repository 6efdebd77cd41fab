//! What a mark does to its rooms.

use dungeon_core::__private::Placed;

#[derive(Clone, PartialEq)]
pub enum Mechanic {
    Placed(Placed),
    /// Stairs, or else a teleport, to the object with this id.
    Jump {
        is_stairs: bool,
        to: String,
    },
    /// An item of the first name gives the second too.
    Relay(String, String),
}

/// What one mark does to a room.
#[derive(Clone, Default, PartialEq)]
pub struct Meaning {
    pub wall: bool,
    pub open: bool,
    pub start: bool,
    pub exit: bool,
    pub effect: i64,
    pub each: i64,
    pub loot: i64,
    /// Its rank, and the tag. Of several tags in a room the lowest rank wins.
    pub tag: Option<(u32, u8)>,
    pub mechanics: Vec<Mechanic>,
    /// Whether one of those is meant to stop a player.
    pub blocks: bool,
    /// The arm that gives it, or `None` if it is built in.
    pub arm: Option<usize>,
}

impl Meaning {
    /// Whether it changes how a level is played.
    pub fn matters(&self) -> bool {
        Self { tag: None, arm: None, ..self.clone() } != Self::default()
    }

    /// Whether some of it holds only in the room under an object's centre.
    pub fn needs_its_spot(&self) -> bool {
        self.effect != 0
            || self.loot != 0
            || self.start
            || self.has(|thing| matches!(thing, Placed::Switch(_) | Placed::Landing(_)))
    }

    fn has(&self, is_wanted: fn(&Placed) -> bool) -> bool {
        self.mechanics
            .iter()
            .any(|mechanic| matches!(mechanic, Mechanic::Placed(thing) if is_wanted(thing)))
    }

    /// Whether it applies to every room that an object covers, and the word that says so.
    pub fn spread(&self) -> Option<&'static str> {
        let words = [
            (self.wall, "wall"),
            (self.open, "open"),
            (self.exit, "exit"),
            (self.tag.is_some(), "tag"),
            (self.each != 0, "each"),
        ];
        let of_mechanic = |mechanic: &Mechanic| match mechanic {
            Mechanic::Placed(Placed::Once(_)) => Some("once"),
            Mechanic::Placed(Placed::Item(..)) => Some("item"),
            Mechanic::Placed(Placed::Door(..)) => Some("door"),
            Mechanic::Placed(Placed::Gate(..)) => Some("gate"),
            Mechanic::Placed(Placed::OneWay(_)) => Some("one_way"),
            Mechanic::Placed(Placed::Stairs(_)) | Mechanic::Jump { is_stairs: true, .. } => {
                Some("stairs")
            }
            Mechanic::Placed(Placed::Teleport(_)) | Mechanic::Jump { .. } => Some("teleport"),
            Mechanic::Placed(Placed::Switch(_) | Placed::Landing(_)) | Mechanic::Relay(..) => None,
        };
        words
            .into_iter()
            .find(|word| word.0)
            .map(|word| word.1)
            .or_else(|| self.mechanics.iter().find_map(of_mechanic))
    }
}
