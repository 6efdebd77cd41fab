//! Changes to a level that mend it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use dungeon_level::{Direction, Pos, WALL};

use crate::blueprint::Blueprint;
use crate::name::Name;
use crate::placed::{Placed, Placement};

/// One way to mend a level, from `Diagnosis::edits`. The level has been
/// solved again with all its changes, and the error was gone. `Display` gives its message.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Edit {
    /// What to do, in words.
    pub message: String,
    /// The same as data.
    pub changes: Vec<Change>,
}

/// One part of an [`Edit`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// Moves the items and the switches of a room to plain floor.
    #[non_exhaustive]
    Move {
        /// Where they are.
        room: Pos,
        /// Where they go.
        to: Pos,
    },
    /// Puts an item on plain floor.
    #[non_exhaustive]
    Add {
        /// The room.
        room: Pos,
        /// The item's name, in lower case.
        item: String,
        /// How many it gives.
        count: u32,
    },
    /// Makes a one-way room lead another way.
    #[non_exhaustive]
    Turn {
        /// The room.
        room: Pos,
        /// The new way.
        way: Direction,
    },
    /// Adds to the effect of a room, or to its `once` where that is the stronger.
    #[non_exhaustive]
    Effect {
        /// The room.
        room: Pos,
        /// What is added. More is easier for the player.
        by: i32,
    },
    /// Sets the rule `max_hp`.
    #[non_exhaustive]
    MaxHp {
        /// The new cap.
        to: u32,
    },
    /// Turns a wall, or a room with what is in it, into plain floor.
    #[non_exhaustive]
    Clear {
        /// The room.
        room: Pos,
    },
    /// Turns plain floor into wall.
    #[non_exhaustive]
    Wall {
        /// The room.
        room: Pos,
    },
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}

/// The positions in a change, for a caller that moves it.
pub fn rooms_mut(change: &mut Change) -> Vec<&mut Pos> {
    match change {
        Change::Move { room, to } => vec![room, to],
        Change::Add { room, .. }
        | Change::Turn { room, .. }
        | Change::Effect { room, .. }
        | Change::Clear { room }
        | Change::Wall { room } => vec![room],
        Change::MaxHp { .. } => Vec::new(),
    }
}

impl Blueprint {
    /// The amount that a [`Change::Effect`] adds to, and the index of its placement if it is a `once`.
    pub fn strongest_effect(&self, at: Pos) -> (i32, Option<usize>) {
        let mut strongest = (self.effect_at(at).unwrap_or(0), None);
        for (index, placement) in self.mechanics.placed.iter().enumerate() {
            if let Placed::Once(effect) = placement.mechanic
                && effect.unsigned_abs() > strongest.0.unsigned_abs()
                && placement.rooms.contains(&at)
            {
                strongest = (effect, Some(index));
            }
        }
        strongest
    }

    /// Makes a change whose rooms are in the level.
    pub fn make(&mut self, change: &Change) {
        match *change {
            Change::Move { room, to } => {
                for placement in &mut self.mechanics.placed {
                    if placement.mechanic.is_portable() && placement.spot == room {
                        placement.spot = to;
                        placement.rooms = vec![to];
                    }
                }
            }
            Change::Add { room, ref item, count } => {
                let mechanic = Placed::Item(Name::word(item), count);
                self.mechanics.placed.push(Placement { mechanic, spot: room, rooms: vec![room] });
            }
            Change::Turn { room, way } => {
                for placement in &mut self.mechanics.placed {
                    if matches!(placement.mechanic, Placed::OneWay(_))
                        && placement.rooms.contains(&room)
                    {
                        placement.mechanic = Placed::OneWay(way);
                    }
                }
            }
            Change::Effect { room, by } => match self.strongest_effect(room) {
                (effect, Some(index)) => {
                    self.mechanics.placed[index].mechanic = Placed::Once(effect.saturating_add(by))
                }
                (effect, None) => {
                    self.effects[room.0 * self.cols + room.1] = effect.saturating_add(by)
                }
            },
            Change::MaxHp { .. } => {}
            Change::Clear { room } => self.clear(room),
            Change::Wall { room } => self.effects[room.0 * self.cols + room.1] = WALL,
        }
    }
}

/// The rooms that an edit changes.
pub fn rooms_of(edit: &Edit) -> Vec<Pos> {
    edit.changes.clone().iter_mut().flat_map(rooms_mut).map(|room| *room).collect()
}

/// Makes edits for the diagnosis, which is in another crate and so cannot build a `#[non_exhaustive]` type.
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod changes {
    use super::{Change, Direction, Edit, Pos, String, Vec};

    dungeon_level::constructors! {
        Change = core::convert::identity, Change;
        moved: Move { room: Pos, to: Pos }
        added: Add { room: Pos, item: String, count: u32 }
        turned: Turn { room: Pos, way: Direction }
        eased: Effect { room: Pos, by: i32 }
        max_hp: MaxHp { to: u32 }
        cleared: Clear { room: Pos }
        walled: Wall { room: Pos }
    }

    pub fn edit(message: String, changes: Vec<Change>) -> Edit {
        Edit { message, changes }
    }
}
