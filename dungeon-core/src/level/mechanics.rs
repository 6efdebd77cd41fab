//! What is in a level's rooms beyond their effects.

use super::Level;
use crate::grid::direction::{DIRECTIONS, Direction};
use crate::grid::pos::Pos;
use crate::mechanic::stored::{EVERYWHERE, Kind, Record};

/// Something in a room, from [`Level::mechanic`]. Names are in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mechanic<'a> {
    /// It changes health on the first entry only.
    #[non_exhaustive]
    Once {
        /// What it adds.
        effect: i32,
    },
    /// It is picked up on the first entry.
    #[non_exhaustive]
    Item {
        /// What it gives.
        name: &'a str,
        /// How many.
        count: u32,
        /// Whether the level is won only after it was picked up.
        must_collect: bool,
    },
    /// It is entered the first time only by giving something up.
    #[non_exhaustive]
    Door {
        /// What it takes.
        name: &'a str,
        /// How many.
        count: u32,
    },
    /// It is entered only while holding something.
    #[non_exhaustive]
    Gate {
        /// What it wants.
        name: &'a str,
        /// How many.
        count: u32,
    },
    /// It is entered only while a switch is on, or off.
    #[non_exhaustive]
    SwitchGate {
        /// The switch.
        name: &'a str,
        /// Whether it wants it on.
        on: bool,
    },
    /// It flips a switch on every entry.
    #[non_exhaustive]
    Switch {
        /// The switch.
        name: &'a str,
    },
    /// It is left only one way, and never entered against that.
    #[non_exhaustive]
    OneWay {
        /// That way.
        direction: Direction,
    },
    /// It has one more step to choose.
    #[non_exhaustive]
    Stairs {
        /// The far end.
        to: Pos,
    },
    /// It sends on whoever steps in from a neighbour.
    #[non_exhaustive]
    Teleport {
        /// The far end.
        to: Pos,
    },
}

/// One of the levels that a world is made of, from [`Level::parts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Part<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its top left room in the world.
    pub first: Pos,
    /// The number of its rows.
    pub rows: usize,
    /// The number of its columns.
    pub cols: usize,
}

impl<'a> Level<'a> {
    /// One of a room's mechanics, counted from 0. `None` past the last, and outside the level.
    ///
    /// ```
    /// # use dungeon_core::{Layout, Mechanic, Rules};
    /// let level = Layout::new(1, 3).item((0, 1), "Key", 1).solve(Rules::new())?;
    /// assert!(matches!(level.as_level().mechanic((0, 1), 0), Some(Mechanic::Item { name: "key", .. })));
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub const fn mechanic(&self, at: Pos, index: usize) -> Option<Mechanic<'a>> {
        if at.0 >= self.rows || at.1 >= self.cols {
            return None;
        }
        let own = self.table.of_room((at.0 * self.cols + at.1) as u32);
        if index >= own.end - own.start {
            return None;
        }
        let record @ Record { amount, .. } = self.table.record(own.start + index);
        let name = self.table.name(record);
        let to = (amount as usize / self.cols, amount as usize % self.cols);
        Some(match record.kind {
            Kind::Once => Mechanic::Once { effect: amount as i32 },
            Kind::Item => Mechanic::Item { name, count: amount, must_collect: false },
            Kind::Goal => Mechanic::Item { name, count: amount, must_collect: true },
            Kind::Door => Mechanic::Door { name, count: amount },
            Kind::Gate => Mechanic::Gate { name, count: amount },
            Kind::SwitchGate => Mechanic::SwitchGate { name, on: amount == 1 },
            Kind::Switch => Mechanic::Switch { name },
            Kind::OneWay => Mechanic::OneWay { direction: DIRECTIONS[amount as usize] },
            Kind::Stairs => Mechanic::Stairs { to },
            Kind::Teleport => Mechanic::Teleport { to },
            Kind::Carried | Kind::Part => return None,
        })
    }

    /// All of a room's mechanics.
    #[inline]
    pub fn mechanics(&self, at: Pos) -> impl Iterator<Item = Mechanic<'a>> + Clone + use<'a> {
        let level = *self;
        (0..).map_while(move |index| level.mechanic(at, index))
    }

    /// What the player holds at the start, and how many of each.
    #[inline]
    pub fn carried(&self) -> impl Iterator<Item = (&'a str, u32)> + Clone + use<'a> {
        let table = self.table;
        self.about_all(Kind::Carried).map(move |record| (table.name(record), record.amount))
    }

    /// The parts of a world. Any other level has none.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
        let Self { table, cols, .. } = *self;
        self.about_all(Kind::Part).map(move |record| Part {
            name: table.name(record),
            first: (record.bit as usize / cols, record.bit as usize % cols),
            rows: (record.amount >> 16) as usize,
            cols: (record.amount & 0xffff) as usize,
        })
    }

    #[inline]
    fn about_all(&self, kind: Kind) -> impl Iterator<Item = Record> + Clone + use<'a> {
        let table = self.table;
        table
            .of_room(EVERYWHERE)
            .map(move |index| table.record(index))
            .filter(move |record| record.kind == kind)
    }
}
