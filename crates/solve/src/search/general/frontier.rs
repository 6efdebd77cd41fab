//! Chooses the next label to expand, by cyclic best-first search.
//!
//! A label is a walk that the search may extend, and its depth is how often it has spent or picked
//! up something. The frontier gives the best label of each depth in turn, so one round is a greedy
//! dive. The next round begins at depth 0 again, so that a bad early choice does not hold up the
//! whole search. So it is a beam that widens by one label with each round, and keeps what it has
//! passed over. That costs no repeated work, and a search that ends without a win has proven the loss.

use alloc::vec::Vec;

use crate::search::queue::Queue;

/// The bits of a key that hold a fraction of a rank, and the greatest rank that leaves room for them.
const FRACTION_BITS: u32 = 8;
const MOST_RANK: i64 = 1 << 50;

#[derive(Default)]
pub(super) struct CyclicFrontier {
    by_depth: Vec<Queue>,
    /// The depth whose turn it is.
    pub turn: usize,
    /// How many labels wait, at all depths together.
    len: usize,
    /// The empty depths that it has passed over, and that are not yet charged to the work limit.
    pub passed: usize,
    /// The state of a xorshift generator, which stays 0 if it begins so.
    random: u64,
    /// Ranks that differ by less than this count as tied.
    spread: u64,
}

impl CyclicFrontier {
    /// The seed shuffles labels whose ranks are tied. With 0 the order is by rank and then by age.
    pub fn new(seed: u64, spread: u64) -> Self {
        Self { random: seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), spread, ..Self::default() }
    }

    /// Adds a label. Within a depth, the least rank is the best.
    pub fn push(&mut self, depth: usize, rank: i64, label: usize) {
        if depth >= self.by_depth.len() {
            self.by_depth.resize_with(depth + 1, Queue::default);
        }
        self.random ^= self.random << 13;
        self.random ^= self.random >> 7;
        self.random ^= self.random << 17;
        let rank = (rank.clamp(-MOST_RANK, MOST_RANK) + MOST_RANK) as u64;
        let key = (rank << FRACTION_BITS) + (self.random >> (64 - FRACTION_BITS)) * self.spread;
        self.by_depth.as_mut_slice()[depth].push(key, label);
        self.len += 1;
    }

    /// The best label of the depth whose turn it is, or of the next that has one.
    pub fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        let by_depth = self.by_depth.as_mut_slice();
        loop {
            if self.turn >= by_depth.len() {
                self.turn = 0;
            }
            if let Some((_, label)) = by_depth[self.turn].pop() {
                return Some(label);
            }
            self.turn += 1;
            self.passed += 1;
        }
    }
}
