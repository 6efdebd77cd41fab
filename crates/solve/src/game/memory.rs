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

#[inline(always)]
pub(crate) fn clear(memory: &mut [u64], bit: usize) {
    memory[bit >> 6] &= !(1 << (bit & 63));
}

/// The bits that are set, in ascending order.
pub(crate) fn bits_of(memory: &[u64]) -> Vec<usize> {
    (0..64 * memory.len()).filter(|&bit| has(memory, bit)).collect()
}

/// One kind of item.
#[derive(Clone, Default)]
pub struct ItemKind {
    /// Its name in lower case.
    pub name: String,
    /// Its name as the designer wrote it.
    pub spelling: String,
    /// Whether it stands for a reference between an editor's objects, and so has no name that a
    /// designer knows.
    pub is_wiring: bool,
    /// How many the player holds at the start.
    pub carried: i64,
    /// Whether it stands for a switch that stays as its gates want it, once it has been so.
    pub is_latch: bool,
    /// What the items and the doors of this kind add to or take from the count.
    pub changes: Vec<Changes>,
}

/// Items or doors that change a count alike, and whose bits are in one word of a memory.
#[derive(Clone, Copy)]
pub struct Changes {
    pub word: usize,
    pub bits: u64,
    /// What each of them adds.
    pub each: i64,
}

impl ItemKind {
    /// Records an item or a door. Bits should come in ascending order, so that they share words.
    pub fn add(&mut self, bit: usize, each: i64) {
        let word = bit >> 6;
        let bits = 1 << (bit & 63);
        let mut same_word = self.changes.iter_mut().rev().take_while(|group| group.word == word);
        match same_word.find(|group| group.each == each) {
            Some(group) => group.bits |= bits,
            None => self.changes.push(Changes { word, bits, each }),
        }
    }

    /// How many a player with this memory holds.
    pub fn held(&self, memory: &[u64]) -> i64 {
        let mut held = self.carried;
        let mut changes = self.changes.as_slice();
        while let [group, rest @ ..] = changes {
            held += (memory[group.word] & group.bits).count_ones() as i64 * group.each;
            changes = rest;
        }
        held
    }

    /// What setting a bit adds to the count.
    pub fn change_by(&self, bit: usize) -> i64 {
        let has_it = |group: &&Changes| group.word == bit >> 6 && has(&[group.bits], bit & 63);
        self.changes.iter().filter(has_it).map(|group| group.each).sum()
    }

    /// How many the player holds who has picked up all, and paid no door.
    pub fn most(&self) -> i64 {
        let items = self.changes.iter().filter(|group| group.each > 0);
        items.fold(self.carried, |sum, group| sum + group.each * i64::from(group.bits.count_ones()))
    }

    /// Whether some door takes it, so that the count can fall.
    pub fn can_be_spent(&self) -> bool {
        self.changes.iter().any(|change| change.each < 0)
    }
}
