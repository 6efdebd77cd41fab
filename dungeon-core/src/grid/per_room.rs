//! One word for each room, as the solvers leave them or as the macros pack them.

use super::pos::Pos;

#[derive(Clone, Copy)]
pub(crate) enum PerRoom<'a> {
    Words(&'a [u32]),
    /// A width of 1 or 2, an index of that many bytes for each room, and the table of words that
    /// they index; or a width of 0 and the words themselves. All are little-endian.
    Packed(&'a [u8]),
}

impl PerRoom<'_> {
    /// The word of one room in a level of this shape, or `outside`.
    #[inline]
    pub const fn at(self, (row, col): Pos, (rows, cols): (usize, usize), outside: u32) -> u32 {
        if row >= rows || col >= cols {
            return outside;
        }
        let i = row * cols + col;
        match self {
            Self::Words(words) => words[i],
            Self::Packed(bytes) => {
                let width = bytes[0] as usize;
                let entry = match width {
                    0 => i,
                    1 => bytes[1 + i] as usize,
                    _ => u16::from_le_bytes([bytes[1 + 2 * i], bytes[2 + 2 * i]]) as usize,
                };
                word(bytes, 1 + width * rows * cols + 4 * entry)
            }
        }
    }
}

#[cfg(feature = "alloc")]
impl PerRoom<'_> {
    /// The words of a level of this shape.
    #[inline]
    pub fn to_vec(self, rows: usize, cols: usize) -> alloc::vec::Vec<u32> {
        match self {
            Self::Words(words) => words.to_vec(),
            Self::Packed(_) => {
                (0..rows * cols).map(|i| self.at((i / cols, i % cols), (rows, cols), 0)).collect()
            }
        }
    }

    #[inline]
    pub fn pack(self, rows: usize, cols: usize) -> alloc::vec::Vec<u8> {
        pack(&self.to_vec(rows, cols))
    }
}

#[inline]
pub(crate) const fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

/// Appends words in the form that [`word`] reads.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn put(bytes: &mut alloc::vec::Vec<u8>, words: &[u32]) {
    for word in words {
        bytes.extend_from_slice(&word.to_le_bytes());
    }
}

/// The bytes of a [`PerRoom::Packed`], in the shortest of its forms.
#[cfg(feature = "alloc")]
#[inline]
fn pack(words: &[u32]) -> alloc::vec::Vec<u8> {
    let (table, entries) = tabulate(words);
    let width = if table.len() <= 1 << 8 { 1 } else { 2 };
    let indexed =
        entries.len() == words.len() && width * words.len() + 4 * table.len() < 4 * words.len();
    let (width, table) = if indexed { (width, &table[..]) } else { (0, words) };

    let mut packed = alloc::vec![0; 1 + width * words.len() + 4 * table.len()];
    let bytes = &mut packed[..];
    let entries = &entries[..];
    bytes[0] = width as u8;
    let mut at = 0;
    while at < width * words.len() {
        bytes[1 + at] = (entries[at / width] >> (8 * (at % width))) as u8;
        at += 1;
    }
    let mut i = 0;
    while i < 4 * table.len() {
        bytes[1 + at + i] = (table[i / 4] >> (8 * (i % 4))) as u8;
        i += 1;
    }
    packed
}

/// The distinct words, and each room's place among them. It stops early when a `u16` cannot
/// count them. The hash table is spelled out because the macros run it unoptimised.
#[cfg(feature = "alloc")]
#[inline]
fn tabulate(words: &[u32]) -> (alloc::vec::Vec<u32>, alloc::vec::Vec<u16>) {
    let most = words.len().min(1 << 16);
    let bits = most.ilog2() + 2;
    let mut slots = alloc::vec![0u32; 1 << bits];
    let mut table = alloc::vec![0; most];
    let mut entries = alloc::vec![0; words.len()];
    let mut distinct = 0;
    let mut i = 0;
    {
        let slots = &mut slots[..];
        let table = &mut table[..];
        let entries = &mut entries[..];
        while i < words.len() {
            let mut slot = (words[i].wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize;
            while slots[slot] != 0 && table[slots[slot] as usize - 1] != words[i] {
                slot = (slot + 1) % slots.len();
            }
            if slots[slot] == 0 {
                if distinct == most {
                    break;
                }
                table[distinct] = words[i];
                distinct += 1;
                slots[slot] = distinct as u32;
            }
            entries[i] = (slots[slot] - 1) as u16;
            i += 1;
        }
    }
    table.truncate(distinct);
    entries.truncate(i);
    (table, entries)
}
