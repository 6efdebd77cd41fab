//! A level as one byte string, which is what `level!` expands to.
//!
//! The bytes are little-endian words and sections that begin with their length, in the order that
//! [`unpack`] reads them. They are written and read by the same version of this crate.

use super::{Level, LevelData, Margins, StoredLoot};
use crate::grid::per_room::{PerRoom, word};
use crate::grid::rules::{Corners, Limits, Moves, Potions, RuleOptions};
use crate::mechanic::stored::MechanicTable;

/// Reads what `pack` wrote.
#[must_use]
pub const fn unpack<'a>(name: &'a str, difficulty: Option<&'a str>, bytes: &'a [u8]) -> Level<'a> {
    let mut from = Unpacker(bytes);
    LevelData {
        name,
        difficulty,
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
        margins: match from.section() {
            [] => None,
            words => Some(Margins {
                start_hp: word(words, 0),
                best: word(words, 4),
                without_optional: if words.len() > 8 { Some(word(words, 8)) } else { None },
            }),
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
    .into_level()
}

struct Unpacker<'a>(&'a [u8]);

impl<'a> Unpacker<'a> {
    const fn take(&mut self, len: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(len);
        self.0 = rest;
        taken
    }

    const fn word(&mut self) -> u32 {
        word(self.take(4), 0)
    }

    const fn long(&mut self) -> u64 {
        self.word() as u64 | (self.word() as u64) << 32
    }

    const fn options(&mut self) -> RuleOptions {
        let choices = self.take(5);
        RuleOptions {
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

    const fn section(&mut self) -> &'a [u8] {
        let len = self.word();
        self.take(len as usize)
    }
}
