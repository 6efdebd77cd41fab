//! A level as one byte string, which is what `level!` expands to.
//!
//! The bytes are little-endian words and sections that begin with their length, in the order that
//! [`unpack`] reads them. They are written and read by the same version of this crate.

use super::{Level, StoredLoot};
use crate::grid::per_room::{PerRoom, word};
use crate::grid::rules::{Corners, Limits, Moves, Options, Potions};
use crate::mechanic::stored::MechanicTable;

/// Reads what [`pack`] wrote.
#[must_use]
#[inline]
pub const fn unpack<'a>(name: &'a str, bytes: &'a [u8]) -> Level<'a> {
    let mut from = Unpacker(bytes);
    Level {
        name,
        rows: from.word() as usize,
        cols: from.word() as usize,
        options: from.options(),
        min_hp: from.word(),
        rooms: PerRoom::Packed(from.section()),
        table: MechanicTable(from.section()),
        moves: from.section(),
        needs: match from.section() {
            [] => None,
            needs => Some(PerRoom::Packed(needs)),
        },
        richest: match from.section() {
            [] => None,
            amounts => Some(StoredLoot {
                amounts: PerRoom::Packed(amounts),
                moves: from.section(),
                total: from.long(),
                hp: from.word(),
            }),
        },
    }
}

struct Unpacker<'a>(&'a [u8]);

impl<'a> Unpacker<'a> {
    #[inline]
    const fn take(&mut self, len: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(len);
        self.0 = rest;
        taken
    }

    #[inline]
    const fn word(&mut self) -> u32 {
        word(self.take(4), 0)
    }

    #[inline]
    const fn long(&mut self) -> u64 {
        self.word() as u64 | (self.word() as u64) << 32
    }

    #[inline]
    const fn options(&mut self) -> Options {
        let choices = self.take(5);
        Options {
            moves: [Moves::RightDown, Moves::FourWay, Moves::EightWay][choices[0] as usize],
            potions: [None, Some(Potions::Refill), Some(Potions::Once)][choices[1] as usize],
            limits: [Limits::Standard, Limits::Large][choices[2] as usize],
            corners: [Corners::Cut, Corners::CutOneSide, Corners::Kept][choices[3] as usize],
            has_exits: choices[4] != 0,
            start: (self.word() as usize, self.word() as usize),
            max_hp: self.word(),
            step_cost: self.word(),
            work_limit: self.long(),
        }
    }

    #[inline]
    const fn section(&mut self) -> &'a [u8] {
        let len = self.word();
        self.take(len as usize)
    }
}

/// Packs all of a level but its name.
#[cfg(feature = "alloc")]
#[must_use]
#[inline]
pub fn pack(level: &Level<'_>) -> alloc::vec::Vec<u8> {
    use alloc::vec::Vec;

    use crate::grid::per_room::put;

    #[inline]
    fn section(bytes: &mut Vec<u8>, section: &[u8]) {
        put(bytes, &[section.len() as u32]);
        bytes.extend_from_slice(section);
    }

    let packed = |column: PerRoom<'_>| column.pack(level.rows, level.cols);
    let Options {
        moves,
        potions,
        limits,
        start,
        max_hp,
        work_limit,
        step_cost,
        corners,
        has_exits,
    } = level.options;
    let mut bytes = Vec::new();
    put(&mut bytes, &[level.rows as u32, level.cols as u32]);
    bytes.extend([
        moves as u8,
        potions.map_or(0, |potions| 1 + potions as u8),
        limits as u8,
        corners as u8,
        has_exits.into(),
    ]);
    put(&mut bytes, &[start.0 as u32, start.1 as u32, max_hp, step_cost]);
    put(&mut bytes, &[work_limit as u32, (work_limit >> 32) as u32, level.min_hp]);
    section(&mut bytes, &packed(level.rooms));
    section(&mut bytes, level.table.0);
    section(&mut bytes, level.moves);
    section(&mut bytes, &level.needs.map(packed).unwrap_or_default());
    match &level.richest {
        None => section(&mut bytes, &[]),
        Some(richest) => {
            section(&mut bytes, &packed(richest.amounts));
            section(&mut bytes, richest.moves);
            put(&mut bytes, &[richest.total as u32, (richest.total >> 32) as u32, richest.hp]);
        }
    }
    bytes
}
