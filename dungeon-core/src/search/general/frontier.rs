//! Chooses the next label: the best of each depth in turn, round and round.
//!
//! One round is a greedy dive. The next begins at the top again, so that a search which chose badly
//! at first does not dig itself in. This is known as cyclic best-first search.

use alloc::vec::Vec;

use crate::search::queue::Queue;

#[derive(Default)]
pub(super) struct CyclicFrontier {
    by_depth: Vec<Queue>,
    /// The depth whose turn it is, and how many labels wait in all.
    turn: usize,
    len: usize,
}

impl CyclicFrontier {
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
        }
    }

    /// Gives the turn to a depth.
    pub fn turn_to(&mut self, depth: usize) {
        self.turn = depth;
    }
}
