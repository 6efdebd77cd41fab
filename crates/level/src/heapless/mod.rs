//! The solvers that need no heap, and so can run in a const. Each module opens with why it is right.

pub mod choice;
pub mod reach;
pub mod refill;
pub mod right_down;
pub mod shortest;
pub(crate) mod solution;
