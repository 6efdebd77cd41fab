//! A stored mechanic as games and pictures see it.

use core::fmt;

use super::stored::{ALL_DAMAGE, MechanicTable, Passage, Stored};
use crate::error::message::printable;
use crate::grid::Pos;
use crate::grid::direction::Direction;

/// Something in a room, from [`Level::mechanic`](crate::Level::mechanic). Names are in lower case.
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
    /// The room does less damage to a player who holds something.
    #[non_exhaustive]
    Resist {
        /// What helps.
        name: &'a str,
        /// How much less for each that is held, or `None` if one takes all the damage away.
        amount: Option<u32>,
    },
}

/// The sign of an item: the first letter of its name, if that is one of the plain small letters.
pub fn item_sign(name: &str) -> char {
    name.chars().next().filter(char::is_ascii_lowercase).unwrap_or('i')
}

impl<'a> Mechanic<'a> {
    /// The mechanic with this index in the table of a level with `cols` columns.
    pub(crate) const fn read(table: MechanicTable<'a>, index: usize, cols: usize) -> Option<Self> {
        Some(match table.stored(index) {
            Stored::Once { effect, .. } => Self::Once { effect: effect as i32 },
            Stored::Item { kind, count, is_goal, .. } => {
                Self::Item { name: table.name(kind).0, count: count as u32, must_collect: is_goal }
            }
            Stored::Door { kind, count, .. } => {
                Self::Door { name: table.name(kind).0, count: count as u32 }
            }
            Stored::Gate { kind, count } => {
                Self::Gate { name: table.name(kind).0, count: count as u32 }
            }
            Stored::Switch { name, .. } => Self::Switch { name: table.name(name).0 },
            Stored::SwitchGate { name, on, .. } => {
                Self::SwitchGate { name: table.name(name).0, on }
            }
            Stored::Passage(Passage::OneWay(direction)) => Self::OneWay { direction },
            Stored::Passage(Passage::Stairs { to }) => Self::Stairs { to: (to / cols, to % cols) },
            Stored::Passage(Passage::Teleport { to }) => {
                Self::Teleport { to: (to / cols, to % cols) }
            }
            Stored::Resist { kind, amount } => Self::Resist {
                name: table.name(kind).0,
                amount: if amount == ALL_DAMAGE { None } else { Some(amount as u32) },
            },
            Stored::Loot { .. } => return None,
        })
    }

    /// Writes it as `Display` does, except that a reference between an editor's objects is a numbered wire.
    pub(crate) fn describe(self, f: &mut dyn fmt::Write, table: MechanicTable<'_>) -> fmt::Result {
        let (meaning, name, count) = match self {
            Self::Once { effect } => return write!(f, "once({effect})"),
            Self::OneWay { direction } => return write!(f, "one_way({direction})"),
            Self::Stairs { to } => return write!(f, "stairs to {to:?}"),
            Self::Teleport { to } => return write!(f, "teleport to {to:?}"),
            Self::Item { name, count, .. } => ("item(", name, count),
            Self::Door { name, count } => ("door(", name, count),
            Self::Gate { name, count } => ("gate(", name, count),
            Self::SwitchGate { name, on } => (if on { "gate(" } else { "gate(!" }, name, 1),
            Self::Switch { name } => ("switch(", name, 1),
            Self::Resist { name, amount } => ("resist(", name, amount.unwrap_or(0)),
        };
        f.write_str(meaning)?;
        match table.wire(name) {
            Some(number) => write!(f, "wire {number}")?,
            None => {
                f.write_char('"')?;
                table.spelling(name).chars().try_for_each(|c| f.write_char(printable(c)))?;
                f.write_char('"')?;
            }
        }
        let unwritten = if matches!(self, Self::Resist { .. }) { 0 } else { 1 };
        if count == unwritten { f.write_str(")") } else { write!(f, ", {count})") }
    }

    /// The sign that pictures have for its kind.
    pub(crate) fn kind_sign(self) -> char {
        match self {
            Self::Once { .. } => 'o',
            Self::Item { .. } => 'i',
            Self::Door { .. } => 'D',
            Self::Gate { .. } | Self::SwitchGate { .. } => 'G',
            Self::Switch { .. } => 'X',
            Self::OneWay { .. } => '→',
            Self::Stairs { .. } => 'H',
            Self::Teleport { .. } => 'T',
            Self::Resist { .. } => 'R',
        }
    }

    pub(crate) fn sign(self) -> char {
        match self {
            Self::OneWay { direction } => direction.arrow(),
            Self::Item { name, .. } => item_sign(name),
            _ => self.kind_sign(),
        }
    }
}

/// It is written as a legend would, with the far end of a jump in place of its name.
impl fmt::Display for Mechanic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe(f, MechanicTable::EMPTY)
    }
}
