//! The solvers that need no heap, and so can run in a const. Each module opens with why it is right.

#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod choice;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod reach;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod refill;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod right_down;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod shortest;
pub(crate) mod solution;
