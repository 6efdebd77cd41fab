//! The solvers that need no heap, and so can run in a const. Each module opens with why it is right.

#[doc(hidden)]
pub mod choice;
#[doc(hidden)]
pub mod reach;
#[doc(hidden)]
pub mod refill;
#[doc(hidden)]
pub mod right_down;
#[doc(hidden)]
pub mod shortest;
pub(crate) mod solution;
