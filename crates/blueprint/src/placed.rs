//! Mechanics as they are put in a layout, before their names are resolved.

use alloc::string::String;
use alloc::vec::Vec;

use dungeon_level::mechanic::view::item_sign;
use dungeon_level::{Direction, Pos};

use crate::name::Name;

/// What a gate wants of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GateWants<C = u32> {
    /// One of an item, or a switch on.
    Any,
    /// This many of an item.
    Count(C),
    /// As many as the level's rooms give.
    All,
    /// A switch off.
    Off,
}

/// Where stairs or a teleport lead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// To the one landing of this name, or else to the one other jump of it, or else to the object
    /// that is called so.
    Named(Name),
    /// The same for a name from an object's property, where an object that is called so comes
    /// before another jump.
    Property(Name),
    /// The same within one map of a world.
    InMap {
        /// The map as it was written.
        map: String,
        /// Its index among the parts, if it is one of them.
        part: Option<usize>,
        /// The far end's name there.
        name: Name,
    },
    /// To an object that is referred to.
    Object(Name),
    /// To a room, or else to a point outside the level.
    Room(Option<Pos>),
    /// To the `Previous` of the next floor.
    Next,
    /// To the `Next` of the previous floor.
    Previous,
}

/// A mechanic whose names have not been looked up yet.
///
/// It is made of a name `N`, a count `C`, an effect `E` and a link `L`. A legend's arm has the same
/// form, with parts that are still to be worked out for each mark.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Placed<N = Name, C = u32, E = i32, L = Link> {
    /// `once`
    Once(E),
    /// `item`
    Item(N, C),
    /// `door`
    Door(N, C),
    /// `gate`
    Gate(N, GateWants<C>),
    /// `resist`, with what each item takes off the damage, or `None` for all of it.
    Resist(N, Option<C>),
    /// `switch`
    Switch(N),
    /// `one_way`
    OneWay(Direction),
    /// `stairs`
    Stairs(L),
    /// `teleport`
    Teleport(L),
    /// `landing`
    Landing(N),
    /// `required`
    Required,
    /// `optional`
    Optional,
}

/// The parts of a mechanic, as far as it has them.
pub struct Parts<'a, N, C, E, L> {
    /// The name that ties it to others.
    pub name: Option<&'a N>,
    /// How many it gives, takes or wants.
    pub count: Option<&'a C>,
    /// What it adds to health.
    pub effect: Option<&'a E>,
    /// Where it leads.
    pub link: Option<&'a L>,
}

impl<N, C, E, L> Placed<N, C, E, L> {
    /// What it is made of.
    pub fn parts(&self) -> Parts<'_, N, C, E, L> {
        let none = Parts { name: None, count: None, effect: None, link: None };
        match self {
            Self::Once(effect) => Parts { effect: Some(effect), ..none },
            Self::Item(name, count)
            | Self::Door(name, count)
            | Self::Gate(name, GateWants::Count(count))
            | Self::Resist(name, Some(count)) => {
                Parts { name: Some(name), count: Some(count), ..none }
            }
            Self::Gate(name, _)
            | Self::Resist(name, None)
            | Self::Switch(name)
            | Self::Landing(name) => Parts { name: Some(name), ..none },
            Self::Stairs(link) | Self::Teleport(link) => Parts { link: Some(link), ..none },
            Self::OneWay(_) | Self::Required | Self::Optional => none,
        }
    }

    /// The same mechanic made of other parts. It is `None` if one that it needs is not given.
    pub fn with_parts(&self, parts: Parts<'_, Name, u32, i32, Link>) -> Option<Placed> {
        let name = parts.name.cloned();
        let count = parts.count.copied();
        Some(match self {
            Self::Once(_) => Placed::Once(*parts.effect?),
            Self::Item(..) => Placed::Item(name?, count?),
            Self::Door(..) => Placed::Door(name?, count?),
            Self::Gate(_, GateWants::Count(_)) => Placed::Gate(name?, GateWants::Count(count?)),
            Self::Gate(_, GateWants::Any) => Placed::Gate(name?, GateWants::Any),
            Self::Gate(_, GateWants::All) => Placed::Gate(name?, GateWants::All),
            Self::Gate(_, GateWants::Off) => Placed::Gate(name?, GateWants::Off),
            Self::Resist(..) => Placed::Resist(name?, count),
            Self::Switch(_) => Placed::Switch(name?),
            Self::OneWay(way) => Placed::OneWay(*way),
            Self::Stairs(_) => Placed::Stairs(parts.link?.clone()),
            Self::Teleport(_) => Placed::Teleport(parts.link?.clone()),
            Self::Landing(_) => Placed::Landing(name?),
            Self::Required => Placed::Required,
            Self::Optional => Placed::Optional,
        })
    }

    /// Whether it is a door or a gate.
    pub fn is_lock(&self) -> bool {
        matches!(self, Self::Door(..) | Self::Gate(..))
    }

    /// Whether a level could pass for the wrong reason if it were left out, whatever its parts are.
    pub fn can_hinder(&self) -> bool {
        self.blocks() || matches!(self, Self::Teleport(_) | Self::Switch(_))
    }

    /// The word that a legend has for it.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Once(_) => "once",
            Self::Item(..) => "item",
            Self::Door(..) => "door",
            Self::Gate(..) => "gate",
            Self::Resist(..) => "resist",
            Self::Switch(_) => "switch",
            Self::OneWay(_) => "one_way",
            Self::Stairs(_) => "stairs",
            Self::Teleport(_) => "teleport",
            Self::Landing(_) => "landing",
            Self::Required => "required",
            Self::Optional => "optional",
        }
    }

    /// Whether it is in every room that its object covers, and not only in the object's spot.
    pub fn covers_rooms(&self) -> bool {
        !matches!(self, Self::Switch(_) | Self::Landing(_))
    }

    /// Whether it is meant to stop a player.
    pub fn blocks(&self) -> bool {
        self.is_lock() || matches!(self, Self::OneWay(_))
    }
}

impl Placed {
    /// The name that a lock or a `resist` wants.
    pub fn wanted(&self) -> Option<&Name> {
        let (Self::Door(name, _) | Self::Gate(name, _) | Self::Resist(name, _)) = self else {
            return None;
        };
        Some(name)
    }

    /// What pictures show for it, if anything.
    pub fn sign(&self) -> String {
        match self {
            Self::Once(effect) => format!("({effect})"),
            Self::Item(Name::Word(word), _) => item_sign(word).into(),
            Self::Item(Name::Object(_), _) => "o".into(),
            Self::Door(..) => "D".into(),
            Self::Gate(..) => "G".into(),
            Self::Resist(..) => "R".into(),
            Self::Switch(_) => "X".into(),
            Self::OneWay(direction) => direction.arrow().into(),
            Self::Stairs(_) => "H".into(),
            Self::Teleport(_) => "T".into(),
            Self::Landing(_) | Self::Required | Self::Optional => String::new(),
        }
    }

    /// Whether an edit may move it to another room.
    pub fn is_portable(&self) -> bool {
        matches!(self, Self::Item(..) | Self::Switch(_))
    }

    /// Whether a player would miss nothing if it were taken away.
    pub fn only_hinders(&self) -> bool {
        self.blocks() || matches!(self, Self::Once(..=0) | Self::Resist(..))
    }
}

/// A mechanic and its rooms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// What it is.
    pub mechanic: Placed,
    /// The one room that counts for a mechanic that does not cover rooms, and for a far end.
    pub spot: Pos,
    /// The rooms that it covers.
    pub rooms: Vec<Pos>,
}

/// One of the levels that a world is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlacedPart {
    /// Its name.
    pub name: String,
    /// Its top left room.
    pub first: Pos,
    /// Its rows and columns.
    pub shape: (usize, usize),
    /// The floor that it is on, from 0. `Link::Next` leads to the one with the next number.
    pub floor: usize,
}

impl PlacedPart {
    /// Whether a room of the world is in it.
    pub fn holds(&self, (row, col): Pos) -> bool {
        row.wrapping_sub(self.first.0) < self.shape.0
            && col.wrapping_sub(self.first.1) < self.shape.1
    }
}

/// All the mechanics of a layout. Their rooms are in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mechanics {
    /// What is in the rooms.
    pub placed: Vec<Placement>,
    /// An item of the first name gives the second too.
    pub relays: Vec<(Name, Name)>,
    /// What the player holds at the start. A name may occur several times.
    pub carried: Vec<(Name, u32)>,
    /// The items that must be collected.
    pub collected: Vec<Name>,
    /// Whether every item must be collected.
    pub collects_all: bool,
    /// The rooms of an editor's objects by their ids and their names, for the jumps that lead to one.
    pub objects: Vec<(Name, Pos)>,
    /// The parts, if it is a world.
    pub parts: Vec<PlacedPart>,
}

impl Mechanics {
    /// Lets the player hold `count` more of an item at the start.
    pub fn carry(&mut self, name: &str, count: u32) {
        self.carried.push((Name::word(name), count));
    }

    /// The signs that pictures have for the first mechanics in a room.
    pub fn signs_at(&self, at: Pos) -> String {
        let here = self.placed.iter().filter(|placed| placed.rooms.contains(&at));
        here.take(2).map(|placed| placed.mechanic.sign()).collect()
    }
}
