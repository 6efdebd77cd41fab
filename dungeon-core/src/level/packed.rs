//! A level as one byte string, which is what `level!` expands to.
//!
//! The bytes are little-endian words and sections that begin with their length, in the order that
//! [`unpack`] reads them. They are written and read by the same version of this crate.

use super::Level;
use super::column::{Column, word};
use super::views::Haul;

/// Reads what [`pack`] wrote.
#[must_use]
#[inline]
pub const fn unpack<'a>(name: &'a str, bytes: &'a [u8]) -> Level<'a> {
    let mut from = Unpacker(bytes);
    Level {
        name,
        rows: from.word() as usize,
        cols: from.word() as usize,
        start: (from.word() as usize, from.word() as usize),
        min_hp: from.word(),
        max_hp: from.word(),
        rooms: Column::Packed(from.section()),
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
                total: from.word() as u64 | (from.word() as u64) << 32,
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
    const fn section(&mut self) -> &'a [u8] {
        let len = self.word();
        self.take(len as usize)
    }
}

/// Packs a level, with a tag for each room or none at all.
#[cfg(feature = "alloc")]
#[must_use]
#[inline]
pub fn pack(level: &crate::LevelBuf, tags: &[u8], keep_needs: bool) -> alloc::vec::Vec<u8> {
    use alloc::vec::Vec;

    use super::column;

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

    let mut rooms = level.rooms.clone();
    let (tagged, mut i) = (&mut rooms[..], 0);
    while i < tags.len() {
        tagged[i] |= tags[i] as u32;
        i += 1;
    }
    let Level { rows, cols, start, min_hp, max_hp, moves, .. } = level.as_level();
    let mut bytes = Vec::new();
    words(&mut bytes, &[rows as u32, cols as u32, start.0 as u32, start.1 as u32, min_hp, max_hp]);
    section(&mut bytes, &column::pack(&rooms));
    section(&mut bytes, moves);
    let needs = level.answer.needs.as_deref().filter(|_| keep_needs);
    section(&mut bytes, &needs.map(column::pack).unwrap_or_default());
    match &level.haul {
        None => section(&mut bytes, &[]),
        Some(haul) => {
            section(&mut bytes, &column::pack(&haul.amounts));
            section(&mut bytes, &haul.moves);
            words(&mut bytes, &[haul.total as u32, (haul.total >> 32) as u32, haul.hp]);
        }
    }
    bytes
}
