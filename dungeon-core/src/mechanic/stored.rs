//! A level's mechanics as bytes, which const code can read.
//!
//! They are a count, that many records of five words in the order of their rooms, and then the
//! names, each after its length. A level without mechanics has no bytes.

use core::ops::Range;

use crate::grid::per_room::word;

/// The room of a record that is about the whole level.
pub(crate) const EVERYWHERE: u32 = u32::MAX;
const RECORD: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// `amount` is an `i32`.
    Once,
    Item,
    /// An item that must be collected.
    Goal,
    Door,
    Gate,
    /// `amount` is 1 if it wants its switch on.
    SwitchGate,
    Switch,
    /// `amount` is the direction.
    OneWay,
    /// `amount` is the far end, here and for a teleport.
    Stairs,
    Teleport,
    Carried,
    /// `bit` is its first room, and `amount` its rows above sixteen bits of its columns.
    Part,
}

const KINDS: [Kind; 12] = {
    use Kind::*;
    [Once, Item, Goal, Door, Gate, SwitchGate, Switch, OneWay, Stairs, Teleport, Carried, Part]
};

#[derive(Clone, Copy)]
pub(crate) struct Record {
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    pub room: u32,
    pub kind: Kind,
    /// What a game remembers it by. All the rooms of one object have the same.
    pub bit: u32,
    /// The offset of its name among the names.
    pub name: u32,
    pub amount: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct MechanicTable<'a>(pub &'a [u8]);

impl<'a> MechanicTable<'a> {
    pub const EMPTY: Self = Self(&[]);

    #[inline]
    pub const fn len(self) -> usize {
        if self.0.is_empty() { 0 } else { word(self.0, 0) as usize }
    }

    #[inline]
    pub const fn record(self, index: usize) -> Record {
        let bytes = self.0;
        let at = 4 + RECORD * index;
        Record {
            room: word(bytes, at),
            kind: KINDS[word(bytes, at + 4) as usize],
            bit: word(bytes, at + 8),
            name: word(bytes, at + 12),
            amount: word(bytes, at + 16),
        }
    }

    #[inline]
    pub const fn name(self, record: Record) -> &'a str {
        let at = 4 + RECORD * self.len() + record.name as usize;
        match str::from_utf8(self.0.split_at(at + 4).1.split_at(word(self.0, at) as usize).0) {
            Ok(name) => name,
            Err(_) => "",
        }
    }

    /// How many records have an earlier room.
    #[inline]
    pub const fn before(self, room: u32) -> usize {
        let (mut from, mut to) = (0, self.len());
        while from < to {
            let middle = from.midpoint(to);
            if word(self.0, 4 + RECORD * middle) < room { from = middle + 1 } else { to = middle }
        }
        from
    }

    /// The indices of a room's records.
    #[inline]
    pub const fn of_room(self, room: u32) -> Range<usize> {
        self.before(room)..if room == EVERYWHERE { self.len() } else { self.before(room + 1) }
    }

    /// Whether any room has a mechanic.
    #[inline]
    pub const fn has_mechanics(self) -> bool {
        self.before(EVERYWHERE) > 0
    }
}

/// The bytes for records in the order of their rooms, and for their names.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn write(records: &[Record], names: &[u8]) -> alloc::vec::Vec<u8> {
    let mut bytes = alloc::vec::Vec::new();
    if !records.is_empty() {
        bytes.extend_from_slice(&(records.len() as u32).to_le_bytes());
        for &Record { room, kind, bit, name, amount } in records {
            for word in [room, kind as u32, bit, name, amount] {
                bytes.extend_from_slice(&word.to_le_bytes());
            }
        }
        bytes.extend_from_slice(names);
    }
    bytes
}
