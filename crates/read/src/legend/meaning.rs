//! What a mark does to its rooms.

use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::Placed;

/// What one mark does to a room.
#[derive(Clone, Default, PartialEq)]
pub struct Meaning {
    pub wall: bool,
    pub open: bool,
    pub start: bool,
    pub exit: bool,
    /// Whether its door, item or `once` is one thing with those of the same arm in touching rooms.
    pub joined: bool,
    /// The change of health in the room under the mark's centre.
    pub effect: i64,
    /// The change of health in every room that the mark covers.
    pub each: i64,
    pub loot: i64,
    /// `(rank, tag)`. Of several tags in a room, the one with the lowest rank wins.
    pub tag: Option<(u32, u8)>,
    pub mechanics: Vec<Placed>,
    /// Pairs of names: an item of the first name also gives one of the second.
    pub relays: Vec<(Name, Name)>,
    /// Whether one of the mechanics is meant to stop a player.
    pub blocks: bool,
    /// The index of the arm that gives this meaning, or `None` if no arm of the legend does.
    pub arm: Option<usize>,
}

impl Meaning {
    /// Whether it has anything for `Placer` to gather.
    pub fn has_mechanics(&self) -> bool {
        !self.mechanics.is_empty() || !self.relays.is_empty()
    }

    /// Whether it changes how a level is played.
    pub fn matters(&self) -> bool {
        Self { tag: None, arm: None, ..self.clone() } != Self::default()
    }

    /// Whether it may stop, hurt or divert a player.
    pub fn hinders(&self) -> bool {
        let hinders =
            |mechanic: &Placed| mechanic.can_hinder() || matches!(mechanic, Placed::Once(..0));
        self.wall || self.effect < 0 || self.each < 0 || self.mechanics.iter().any(hinders)
    }

    /// Whether it is worse for a player than another, in some way.
    pub fn is_worse_than(&self, other: &Self) -> bool {
        let is_added =
            |mechanic: &Placed| mechanic.can_hinder() && !other.mechanics.contains(mechanic);
        self.wall
            || self.first_effect() < other.first_effect()
            || self.mechanics.iter().any(is_added)
    }

    /// The change of health on first entering the room under its centre.
    pub fn first_effect(&self) -> i64 {
        let once =
            |mechanic: &Placed| if let Placed::Once(effect) = mechanic { *effect } else { 0 };
        self.mechanics.iter().fold(self.effect.saturating_add(self.each), |sum, mechanic| {
            sum.saturating_add(once(mechanic).into())
        })
    }

    /// Whether some of it holds only in the room under an object's centre.
    pub fn needs_its_spot(&self) -> bool {
        self.effect != 0
            || self.loot != 0
            || self.start
            || self.mechanics.iter().any(|mechanic| !mechanic.covers_rooms())
    }

    /// The legend's word, such as `wall`, for the first part of this meaning that applies to every
    /// room that an object covers. `None` means that no part does.
    pub fn spread(&self) -> Option<&'static str> {
        let words = [
            (self.wall, "wall"),
            (self.open, "open"),
            (self.exit, "exit"),
            (self.tag.is_some(), "tag"),
            (self.each != 0, "each"),
        ];
        let of_mechanic = |mechanic: &Placed| mechanic.covers_rooms().then(|| mechanic.word());
        words
            .into_iter()
            .find(|word| word.0)
            .map(|word| word.1)
            .or_else(|| self.mechanics.iter().find_map(of_mechanic))
    }
}
