//! Drops a walk when another has come to the same node with as much health and more done.
//!
//! A monster that is dead and an item that has been picked up are *assets*: neither can make a later
//! step dearer or shut a way. So a walk dominates another if it has all of the other's assets, at
//! least its health, and the same memory besides. Under a cap that is common, since a potion that
//! overflows leaves the same health however many monsters were fought before it.

use alloc::vec::Vec;

use crate::game::mechanics::Traits;
use crate::game::memory::set;
use crate::game::rulebook::Rulebook;
use crate::search::space::states::{States, keeping_steps};
use crate::search::work::{OutOfWork, Work};

/// A walk is compared with at most this many others, the newest first.
const MOST_RIVALS: usize = 256;

/// The walks that nothing has dominated.
pub(super) struct Dominance {
    /// The bits of a memory that are no assets.
    others: Vec<u64>,
    /// Numbers each node together with those bits.
    groups: States,
    /// For each group, the sum and then the memory of each of its walks.
    rivals: Vec<Vec<u64>>,
}

impl Dominance {
    pub fn new(book: &Rulebook) -> Self {
        let mut others = book.blank();
        for mechanic in book.mechanics() {
            let is_monster = mechanic.once().is_some_and(|(_, effect)| effect <= 0);
            if let Some(bit) = Traits::of(mechanic).bit
                && !is_monster
                && mechanic.item().is_none()
            {
                set(&mut others, bit);
            }
        }
        Self { groups: States::new(others.len()), others, rivals: Vec::new() }
    }

    /// Keeps a walk unless it is dominated, and says whether it did. `sum` is what it has added to health.
    pub fn admits(
        &mut self,
        node: usize,
        memory: &[u64],
        sum: i64,
        work: &mut Work,
    ) -> Result<bool, OutOfWork> {
        let words = memory.len();
        let shared: Vec<u64> = memory.iter().zip(&self.others).map(|(a, b)| a & b).collect();
        let group = self.groups.number(node, &shared);
        self.rivals.resize_with(self.groups.len, Vec::new);
        let all = self.rivals[group].as_slice();
        let first = all.len().saturating_sub(MOST_RIVALS * (words + 1));
        work.spend(60 + 2 * keeping_steps(words) + (all.len() - first) / 4)?;
        let mut end = all.len();
        while end > first {
            end -= words + 1;
            let mut i = 0;
            while i < words && memory[i] & !all[end + 1 + i] == 0 {
                i += 1;
            }
            if i == words && all[end] as i64 >= sum {
                return Ok(false);
            }
        }
        self.rivals[group].push(sum as u64);
        self.rivals[group].extend_from_slice(memory);
        Ok(true)
    }
}
