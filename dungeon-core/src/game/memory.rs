//! What a game remembers, and what the player holds as a result.
//!
//! A *memory* is a set of bits: one for each thing that has been used up, such as a monster, an item
//! or a door, and one for each switch that is on. It is all the state besides the place and the health.

use alloc::string::String;
use alloc::vec::Vec;

#[inline(always)]
pub(crate) fn has(memory: &[u64], bit: usize) -> bool {
    memory[bit >> 6] >> (bit & 63) & 1 == 1
}

#[inline(always)]
pub(crate) fn set(memory: &mut [u64], bit: usize) {
    memory[bit >> 6] |= 1 << (bit & 63);
}

#[inline(always)]
pub(crate) fn flip(memory: &mut [u64], bit: usize) {
    memory[bit >> 6] ^= 1 << (bit & 63);
}

/// One kind of item.
#[derive(Clone)]
pub(crate) struct ItemKind {
    pub name: String,
    /// Whether it stands for a reference between an editor's objects, and so has no name that a
    /// designer knows.
    pub is_wiring: bool,
    /// How many the player holds at the start.
    pub carried: i64,
    /// The bit of each item and each door of this kind, and what it adds to or takes from the count.
    pub changes: Vec<(usize, i64)>,
}

impl ItemKind {
    /// How many a player with this memory holds.
    pub fn held(&self, memory: &[u64]) -> i64 {
        let mut held = self.carried;
        let mut changes = self.changes.as_slice();
        while let [(bit, change), rest @ ..] = changes {
            if has(memory, *bit) {
                held += *change;
            }
            changes = rest;
        }
        held
    }

    /// Whether some door takes it, so that the count can fall.
    pub fn can_be_spent(&self) -> bool {
        self.changes.iter().any(|change| change.1 < 0)
    }
}
