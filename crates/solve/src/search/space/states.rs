//! Numbers the states of a search, in a hash table that is quick when unoptimised.

use alloc::vec::Vec;

/// Each state is a node and a memory.
pub(crate) struct States {
    /// For each state, its node and then its memory: `stride` words in all.
    words: Vec<u64>,
    stride: usize,
    /// The hash table, with linear probing. A slot holds a state's number plus 1, or 0 if it is
    /// empty.
    slots: Vec<u32>,
    /// How many states have been numbered.
    pub len: usize,
}

/// The steps of the work limit that keeping a memory of this many words costs. Past a few words it
/// is the bytes that must be bounded, and not the time.
pub(crate) fn keeping_steps(words: usize) -> usize {
    4 * words + 14 * words.saturating_sub(8)
}

impl States {
    pub fn new(memory_len: usize) -> Self {
        Self { words: Vec::new(), stride: memory_len + 1, slots: vec![0; 64], len: 0 }
    }

    #[inline(always)]
    pub fn node(&self, state: usize) -> usize {
        self.words.as_slice()[state * self.stride] as usize
    }

    #[inline(always)]
    pub fn memory(&self, state: usize) -> &[u64] {
        &self.words.as_slice()[state * self.stride + 1..(state + 1) * self.stride]
    }

    /// The slot that holds a state, or else the empty one where it belongs.
    fn slot(&self, node: usize, memory: &[u64]) -> usize {
        let words = self.words.as_slice();
        let slots = self.slots.as_slice();
        let mut hash = node as u64;
        let mut i = 0;
        while i < memory.len() {
            let product =
                (hash << 24 ^ hash >> 40 ^ memory[i] ^ 0x2545_f491) as u128 * 0x9e37_79b9_7f4a_7c15;
            hash = product as u64 ^ (product >> 64) as u64;
            i += 1;
        }
        let mut slot = (hash ^ hash >> 32) as usize & (slots.len() - 1);
        while slots[slot] != 0 {
            let at = (slots[slot] as usize - 1) * self.stride;
            let mut i = 0;
            while i < memory.len() && words[at + 1 + i] == memory[i] {
                i += 1;
            }
            if i == memory.len() && words[at] == node as u64 {
                break;
            }
            slot = (slot + 1) & (slots.len() - 1);
        }
        slot
    }

    /// The number of a state. New states are numbered 0, 1, 2 and so on.
    pub fn number(&mut self, node: usize, memory: &[u64]) -> usize {
        let slot = self.slot(node, memory);
        if let known @ 1.. = self.slots.as_slice()[slot] {
            return known as usize - 1;
        }
        self.words.push(node as u64);
        self.words.extend_from_slice(memory);
        self.len += 1;
        self.slots[slot] = self.len as u32;
        if 2 * self.len > self.slots.len() {
            self.slots = vec![0; 4 * self.slots.len()];
            for state in 0..self.len {
                let slot = self.slot(self.node(state), self.memory(state));
                self.slots[slot] = state as u32 + 1;
            }
        }
        self.len - 1
    }
}
