//! Packs a level into the one byte string that `level!` expands to, and that `packed::unpack` reads.

use alloc::vec::Vec;

use dungeon_level::Level;
use dungeon_level::grid::per_room::PerRoom;
use dungeon_level::level::{LevelData, Margins};

/// Packs all of a level but its name and its difficulty.
pub fn pack(level: &Level<'_>) -> Vec<u8> {
    fn section(bytes: &mut Vec<u8>, section: &[u8]) {
        put(bytes, &[section.len() as u32]);
        bytes.extend_from_slice(section);
    }

    let level = LevelData::of(*level);
    let packed = |column: PerRoom<'_>| pack_words(&words_of(column, level.rows, level.cols));
    let options = level.options;
    let mut bytes = Vec::new();
    put(&mut bytes, &[level.rows as u32, level.cols as u32]);
    bytes.extend([
        options.moves as u8,
        options.potions.map_or(0, |potions| 1 + potions as u8),
        options.limits as u8,
        options.corners as u8,
        options.has_exits.into(),
    ]);
    put(&mut bytes, &[options.start.0 as u32, options.start.1 as u32]);
    put(&mut bytes, &[options.max_hp, options.step_cost]);
    put(&mut bytes, &[options.work_limit as u32, (options.work_limit >> 32) as u32, level.min_hp]);
    section(&mut bytes, &packed(level.rooms));
    section(&mut bytes, level.table.0);
    section(&mut bytes, level.moves);
    section(&mut bytes, &level.needs.map(packed).unwrap_or_default());
    let mut margins = Vec::new();
    if let Some(Margins { start_hp, best, without_optional }) = level.margins {
        put(&mut margins, &[start_hp, best]);
        put(&mut margins, without_optional.as_slice());
    }
    section(&mut bytes, &margins);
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

/// The word of each room in a level of this shape.
pub fn words_of(column: PerRoom<'_>, rows: usize, cols: usize) -> Vec<u32> {
    match column {
        PerRoom::Words(words) => words.to_vec(),
        PerRoom::Packed(_) => {
            (0..rows * cols).map(|i| column.at((i / cols, i % cols), (rows, cols), 0)).collect()
        }
    }
}

/// Appends words in the form that `per_room::word` reads.
pub(crate) fn put(bytes: &mut Vec<u8>, words: &[u32]) {
    for word in words {
        bytes.extend_from_slice(&word.to_le_bytes());
    }
}

/// The bytes of a [`PerRoom::Packed`], in the shortest of its forms.
fn pack_words(words: &[u32]) -> Vec<u8> {
    let (table, entries) = tabulate(words);
    let width = if table.len() <= 1 << 8 { 1 } else { 2 };
    let indexed =
        entries.len() == words.len() && width * words.len() + 4 * table.len() < 4 * words.len();
    let mut packed = vec![if indexed { width as u8 } else { 0 }];
    for entry in if indexed { &entries[..] } else { &[] } {
        packed.push(*entry as u8);
        if width == 2 {
            packed.push((*entry >> 8) as u8);
        }
    }
    put(&mut packed, if indexed { &table } else { words });
    packed
}

/// The distinct words, and each room's place among them. It stops early when a `u16` cannot
/// count them. The hash table is spelled out because the macros run it unoptimised.
fn tabulate(words: &[u32]) -> (Vec<u32>, Vec<u16>) {
    let most = words.len().min(1 << 16);
    let bits = most.ilog2() + 2;
    // A slot holds a place in the table counted from 1, or 0 if it is empty.
    let slots = &mut vec![0; 1 << bits][..];
    let mut table = Vec::new();
    let mut entries = Vec::with_capacity(words.len());
    for &word in words {
        let mut slot = (word.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize;
        while slots[slot] != 0 && table[slots[slot] - 1] != word {
            slot = (slot + 1) % slots.len();
        }
        if slots[slot] == 0 {
            if table.len() == most {
                break;
            }
            table.push(word);
            slots[slot] = table.len();
        }
        entries.push((slots[slot] - 1) as u16);
    }
    (table, entries)
}
