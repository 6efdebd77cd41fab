//! One word for each room, as the solvers leave them or as the macros pack them.

use super::Pos;

#[derive(Clone, Copy)]
pub enum PerRoom<'a> {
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

#[inline]
pub(crate) const fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}
