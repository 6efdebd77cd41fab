//! Mechanics as a solved level stores them, and as the searches play them.
//!
//! A level's table is bytes that const code can read. It holds the number of its records and of
//! its names, the records in the order of their rooms, an entry for each name, the names' text,
//! and the spellings of those that were not written in lower case, each ended by a zero. A level with
//! nothing to record has no bytes.

use core::ops::Range;

use crate::grid::direction::{DIRECTIONS, Direction};
use crate::grid::per_room::word;

/// A mechanic in one room.
///
/// `bit` is the bit of a game's memory that records it, which all the rooms of one object share.
/// `kind` and `name` are numbers among the level's names, and `kind` is that of an item.
#[derive(Clone, Copy, PartialEq)]
pub enum Stored {
    Once {
        bit: usize,
        effect: i64,
    },
    Item {
        bit: usize,
        kind: usize,
        count: i64,
        is_goal: bool,
    },
    Door {
        bit: usize,
        kind: usize,
        count: i64,
    },
    Gate {
        kind: usize,
        count: i64,
    },
    /// Each item of the kind takes `amount` off the room's damage.
    Resist {
        kind: usize,
        amount: i64,
    },
    Switch {
        bit: usize,
        name: usize,
    },
    SwitchGate {
        bit: usize,
        name: usize,
        on: bool,
    },
    /// Only the search for the most loot makes these.
    Loot {
        bit: usize,
        amount: u64,
    },
    Passage(Passage),
}

/// A mechanic that changes where steps lead, whatever the player has done before.
#[derive(Clone, Copy, PartialEq)]
pub enum Passage {
    OneWay(Direction),
    Stairs { to: usize },
    Teleport { to: usize },
}

/// The `amount` of a `resist` that takes all damage away. No room does more than this.
pub const ALL_DAMAGE: i64 = i32::MAX as i64;

/// The four words of a record that follow its room: which mechanic it is, a bit, a name and an amount.
pub type RecordFields = [u32; 4];

/// The name of a record that has none.
pub const NAMELESS: usize = u32::MAX as usize;

impl Stored {
    /// What it adds to health when its room is first entered.
    pub fn first_effect(self) -> i64 {
        if let Self::Once { effect, .. } = self { effect } else { 0 }
    }

    /// What is left of a room's change of health after this mechanic, for a player who holds
    /// `held(kind)` of each kind of item. Only a `resist` changes it, and never into healing.
    pub fn resisted(self, change: i64, held: &dyn Fn(usize) -> i64) -> i64 {
        match self {
            Self::Resist { kind, amount } if change < 0 => {
                change.saturating_add(held(kind).saturating_mul(amount)).min(0)
            }
            _ => change,
        }
    }

    /// The room that it leads to, if it is a jump.
    #[inline]
    pub fn far_end(self) -> Option<usize> {
        match self {
            Self::Passage(Passage::Stairs { to } | Passage::Teleport { to }) => Some(to),
            _ => None,
        }
    }

    /// The same mechanic, with another room as its far end if it is a jump.
    pub fn with_far_end(mut self, moved: &dyn Fn(usize) -> usize) -> Self {
        if let Self::Passage(Passage::Stairs { to } | Passage::Teleport { to }) = &mut self {
            *to = moved(*to);
        }
        self
    }

    pub fn encode(self) -> RecordFields {
        let (tag, bit, name, amount) = match self {
            Self::Once { bit, effect } => (0, bit, NAMELESS, effect),
            Self::Item { bit, kind, count, is_goal } => (1 + u32::from(is_goal), bit, kind, count),
            Self::Door { bit, kind, count } => (3, bit, kind, count),
            Self::Gate { kind, count } => (4, 0, kind, count),
            Self::Switch { bit, name } => (5, bit, name, 0),
            Self::SwitchGate { bit, name, on } => (6, bit, name, on.into()),
            Self::Loot { bit, amount } => (7, bit, NAMELESS, amount as i64),
            Self::Passage(Passage::OneWay(direction)) => (8, 0, NAMELESS, direction as i64),
            Self::Passage(Passage::Stairs { to }) => (9, 0, NAMELESS, to as i64),
            Self::Passage(Passage::Teleport { to }) => (10, 0, NAMELESS, to as i64),
            Self::Resist { kind, amount } => (11, 0, kind, amount),
        };
        [tag, bit as u32, name as u32, amount as u32]
    }

    const fn decode([tag, bit, name, amount]: RecordFields) -> Self {
        let bit = bit as usize;
        let name = name as usize;
        let count = amount as i64;
        match tag {
            0 => Self::Once { bit, effect: amount as i32 as i64 },
            1 | 2 => Self::Item { bit, kind: name, count, is_goal: tag == 2 },
            3 => Self::Door { bit, kind: name, count },
            4 => Self::Gate { kind: name, count },
            5 => Self::Switch { bit, name },
            6 => Self::SwitchGate { bit, name, on: amount == 1 },
            7 => Self::Loot { bit, amount: amount as u64 },
            8 => Self::Passage(Passage::OneWay(DIRECTIONS[amount as usize])),
            9 => Self::Passage(Passage::Stairs { to: amount as usize }),
            10 => Self::Passage(Passage::Teleport { to: amount as usize }),
            11 => Self::Resist { kind: name, amount: count },
            _ => panic!("a table holds only what `encode` wrote"),
        }
    }
}

/// One of the levels that a world is made of.
#[derive(Clone, Copy)]
pub struct StoredPart {
    pub name: usize,
    pub first_room: usize,
    pub shape: (usize, usize),
}

/// Records about the whole level come last, under these numbers in place of a room.
///
/// For each of its levels a campaign has one of `STAGES` with the start and the first bit, one of
/// `ENTRIES` with the route's first and lowest health and the level's two needs, and one of `KEPT`
/// for each kept item.
pub const STAGES: u32 = u32::MAX - 5;
pub const ENTRIES: u32 = u32::MAX - 4;
pub const KEPT: u32 = u32::MAX - 3;
pub const CARRIED: u32 = u32::MAX - 2;
pub const PARTS: u32 = u32::MAX - 1;

/// The need in `ENTRIES` of a level that no health finishes. One that is not known is 0.
pub const NEVER_FINISHED: u32 = u32::MAX;

/// The bytes of the two counts, of a record, and of a name's entry.
pub const HEADER: usize = 8;
pub const RECORD: usize = 20;
pub const NAME: usize = 12;

/// Reads a level's table.
#[derive(Clone, Copy)]
pub struct MechanicTable<'a>(pub &'a [u8]);

impl<'a> MechanicTable<'a> {
    pub const EMPTY: Self = Self(&[]);

    pub const fn record_count(self) -> usize {
        if self.0.is_empty() { 0 } else { word(self.0, 0) as usize }
    }

    pub const fn name_count(self) -> usize {
        if self.0.is_empty() { 0 } else { word(self.0, 4) as usize }
    }

    pub const fn fields(self, index: usize) -> RecordFields {
        let at = HEADER + RECORD * index;
        [word(self.0, at + 4), word(self.0, at + 8), word(self.0, at + 12), word(self.0, at + 16)]
    }

    /// The room of the record with this index.
    pub const fn room(self, index: usize) -> usize {
        word(self.0, HEADER + RECORD * index) as usize
    }

    pub const fn stored(self, index: usize) -> Stored {
        Stored::decode(self.fields(index))
    }

    /// The number of the name of the record with this index, or [`NAMELESS`].
    pub const fn name_of(self, index: usize) -> usize {
        self.fields(index)[2] as usize
    }

    /// The bit of the record with this index, which all the rooms of one object share.
    pub const fn bit_of(self, index: usize) -> usize {
        self.fields(index)[1] as usize
    }

    /// The name with this number, and whether it stands for an editor's object.
    pub const fn name(self, number: usize) -> (&'a str, bool) {
        let entries = HEADER + RECORD * self.record_count();
        let entry = entries + NAME * number;
        let first = entries + NAME * self.name_count() + word(self.0, entry) as usize;
        let bytes = self.0.split_at(first).1.split_at(word(self.0, entry + 4) as usize).0;
        let Ok(name) = str::from_utf8(bytes) else {
            panic!("a table holds only what `write` wrote")
        };
        (name, word(self.0, entry + 8) == 1)
    }

    /// The table up to the end of the last name's text, which is all that matters to a game.
    pub fn without_spellings(self) -> &'a [u8] {
        if self.name_count() == 0 {
            return self.0;
        }
        let text = HEADER + RECORD * self.record_count() + NAME * self.name_count();
        let last_entry = text - NAME;
        &self.0[..text + (word(self.0, last_entry) + word(self.0, last_entry + 4)) as usize]
    }

    /// A name as the designer wrote it.
    pub fn spelling<'b>(self, name: &'b str) -> &'b str
    where
        'a: 'b,
    {
        let spellings =
            str::from_utf8(&self.0[self.without_spellings().len()..]).unwrap_or_default();
        let is_same =
            |spelling: &&str| spelling.chars().flat_map(char::to_lowercase).eq(name.chars());
        spellings.split('\0').find(is_same).unwrap_or(name)
    }

    /// For a name that [`name`](Self::name) gave, its place among those that stand for objects, from 1.
    pub fn wire(self, name: &str) -> Option<usize> {
        let mut wires =
            (0..self.name_count()).map(|number| self.name(number)).filter(|wire| wire.1);
        wires.position(|wire| core::ptr::eq(wire.0, name)).map(|index| index + 1)
    }

    /// How many records have an earlier room.
    const fn before(self, room: usize) -> usize {
        let (mut from, mut to) = (0, self.record_count());
        while from < to {
            let middle = from.midpoint(to);
            if self.room(middle) < room { from = middle + 1 } else { to = middle }
        }
        from
    }

    /// The indices of one room's mechanics.
    pub const fn of_room(self, room: usize) -> Range<usize> {
        self.before(room)..self.before(room + 1)
    }

    /// The indices of all rooms' mechanics.
    pub const fn of_all_rooms(self) -> Range<usize> {
        0..self.before(STAGES as usize)
    }

    /// Whether any room has a mechanic.
    pub const fn has_mechanics(self) -> bool {
        self.of_all_rooms().end > 0
    }

    /// Each kind of item that the player holds at the start, and how many.
    pub fn carried(self) -> impl Iterator<Item = (usize, u32)> + Clone + use<'a> {
        self.counts(self.of_room(CARRIED as usize))
    }

    /// The number of a campaign's levels, and 0 for any other level.
    pub fn stage_count(self) -> usize {
        self.of_room(STAGES as usize).len()
    }

    /// Each kind of item that a campaign keeps, and with how many its route enters one level.
    pub fn kept(self, stage: usize) -> impl Iterator<Item = (usize, u32)> + Clone + use<'a> {
        let all = self.of_room(KEPT as usize);
        let each = all.len() / self.stage_count().max(1);
        self.counts(all.start + stage * each..all.start + (stage + 1) * each)
    }

    fn counts(self, records: Range<usize>) -> impl Iterator<Item = (usize, u32)> + Clone + use<'a> {
        records.map(move |index| {
            let [_, _, kind, count] = self.fields(index);
            (kind as usize, count)
        })
    }

    pub fn parts(self) -> impl Iterator<Item = StoredPart> + Clone + use<'a> {
        self.of_room(PARTS as usize).map(move |index| {
            let [first_room, rows, name, cols] = self.fields(index);
            StoredPart {
                name: name as usize,
                first_room: first_room as usize,
                shape: (rows as usize, cols as usize),
            }
        })
    }
}
