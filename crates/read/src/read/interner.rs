//! Gives each distinct cell, character or tile one index.

use std::collections::HashMap;

/// The slot of a key that has not been seen.
pub const UNSEEN: u32 = 0;
/// Numbers up to this size skip the hash table, which is slow when unoptimised.
const SMALL: u64 = 1 << 20;

/// A slot for each key. It holds [`UNSEEN`], or else an index plus 1.
#[derive(Default)]
pub struct Interner {
    /// The slots of the numbers 0, -1, 1, -2 and so on.
    small: Vec<u32>,
    others: HashMap<String, u32>,
}

impl Interner {
    #[inline(always)]
    pub fn number(&mut self, number: i64) -> &mut u32 {
        let slot = ((number << 1) ^ (number >> 63)) as u64;
        if slot >= self.small.len() as u64 {
            if slot > 2 * SMALL {
                return self.word(number.to_string());
            }
            self.small.resize(slot as usize + 1, UNSEEN);
        }
        &mut self.small.as_mut_slice()[slot as usize]
    }

    pub fn word(&mut self, word: String) -> &mut u32 {
        self.others.entry(word).or_insert(UNSEEN)
    }
}
