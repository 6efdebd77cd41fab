//! A level as one byte string, which is what `level!` expands to.
//!
//! The bytes are little-endian words and sections that begin with their length, in the order that
//! [`unpack`] reads them. They are written and read by the same version of this crate.

use super::{Haul, Level};
use crate::grid::per_room::{Column, word};
use crate::grid::rules::{Limits, Moves, Potions, Terms};
use crate::mechanic::stored::Table;

/// Reads what [`pack`] wrote.
#[must_use]
#[inline]
pub const fn unpack<'a>(name: &'a str, bytes: &'a [u8]) -> Level<'a> {
    let mut from = Unpacker(bytes);
    Level {
        name,
        rows: from.word() as usize,
        cols: from.word() as usize,
        terms: from.terms(),
        min_hp: from.word(),
        rooms: Column::Packed(from.section()),
        table: Table(from.section()),
        moves: from.section(),
        needs: match from.section() {
            [] => None,
            needs => Some(Column::Packed(needs)),
        },
        haul: match from.section() {
            [] => None,
            amounts => Some(Haul {
                amounts: Column::Packed(amounts),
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
    const fn terms(&mut self) -> Terms {
        let choices = self.take(5);
        Terms {
            moves: [Moves::RightDown, Moves::FourWay, Moves::EightWay][choices[0] as usize],
            potions: [None, Some(Potions::Refill), Some(Potions::Once)][choices[1] as usize],
            limits: [Limits::Standard, Limits::Large][choices[2] as usize],
            cut_corners: choices[3] != 0,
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

    #[inline]
    fn words(bytes: &mut Vec<u8>, words: &[u32]) {
        for word in words {
            bytes.extend_from_slice(&word.to_le_bytes());
        }
    }
    #[inline]
    fn section(bytes: &mut Vec<u8>, section: &[u8]) {
        words(bytes, &[section.len() as u32]);
        bytes.extend_from_slice(section);
    }

    let packed = |column: Column<'_>| column.pack(level.rows, level.cols);
    let Terms {
        moves,
        potions,
        limits,
        start,
        max_hp,
        work_limit,
        step_cost,
        cut_corners,
        has_exits,
    } = level.terms;
    let mut bytes = Vec::new();
    words(&mut bytes, &[level.rows as u32, level.cols as u32]);
    bytes.extend([
        moves as u8,
        potions.map_or(0, |potions| 1 + potions as u8),
        limits as u8,
        cut_corners.into(),
        has_exits.into(),
    ]);
    words(&mut bytes, &[start.0 as u32, start.1 as u32, max_hp, step_cost]);
    words(&mut bytes, &[work_limit as u32, (work_limit >> 32) as u32, level.min_hp]);
    section(&mut bytes, &packed(level.rooms));
    section(&mut bytes, level.table.0);
    section(&mut bytes, level.moves);
    section(&mut bytes, &level.needs.map(packed).unwrap_or_default());
    match &level.haul {
        None => section(&mut bytes, &[]),
        Some(haul) => {
            section(&mut bytes, &packed(haul.amounts));
            section(&mut bytes, haul.moves);
            words(&mut bytes, &[haul.total as u32, (haul.total >> 32) as u32, haul.hp]);
        }
    }
    bytes
}
