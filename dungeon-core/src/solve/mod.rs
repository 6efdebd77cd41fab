//! Everything that needs a heap.
//!
//! The macros run this code unoptimised, where each iterator step and each `Vec` index is a chain
//! of calls. So the loops that run once for each room count by hand, over slices.

mod board;
pub(crate) mod least_cap;
pub(crate) mod level_buf;
mod loot;
mod once;
mod queue;
mod refill;
pub(crate) mod rows;
mod walks;
mod work;

use alloc::vec::Vec;

/// What a solver finds out about a level that can be won.
#[derive(Clone)]
pub(crate) struct Answer {
    pub min_hp: u32,
    pub moves: Vec<u8>,
    pub needs: Option<Vec<u32>>,
}
