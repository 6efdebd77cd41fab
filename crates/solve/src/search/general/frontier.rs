//! Chooses the next label to expand, by cyclic best-first search.
//!
//! A label is a walk that the search may extend, and its depth is how often it has spent or picked
//! up something. The frontier gives the best label of each depth in turn, so one round is a greedy
//! dive. The next round begins at depth 0 again, so that a bad early choice does not hold up the
//! whole search.

use alloc::vec::Vec;

use crate::search::queue::Queue;

#[derive(Default)]
pub(super) struct CyclicFrontier {
    by_depth: Vec<Queue>,
    /// The depth whose turn it is.
    pub turn: usize,
    /// How many labels wait, at all depths together.
    len: usize,
    /// The empty depths that it has passed over, and that are not yet charged to the work limit.
    pub passed: usize,
}

impl CyclicFrontier {
    /// Adds a label. Within a depth, the least rank is the best.
    pub fn push(&mut self, depth: usize, rank: u64, label: usize) {
        if depth >= self.by_depth.len() {
            self.by_depth.resize_with(depth + 1, Queue::default);
        }
        self.by_depth.as_mut_slice()[depth].push(rank, label);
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
