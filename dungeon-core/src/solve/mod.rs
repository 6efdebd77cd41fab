//! The solvers. Each module opens with why it is right.
//!
//! The macros run this code unoptimised, where each iterator step and each `Vec` index is a chain
//! of calls. So the loops that run once for each room count by hand, over slices.

pub(crate) mod refill;
pub(crate) mod right_down;
pub(crate) mod sweep;

#[cfg(feature = "alloc")]
pub(crate) mod answer;
#[cfg(feature = "alloc")]
pub(crate) mod bands;
#[cfg(feature = "alloc")]
mod board;
#[cfg(feature = "alloc")]
pub(crate) mod dispatch;
#[cfg(feature = "alloc")]
pub(crate) mod general;
#[cfg(feature = "alloc")]
pub(crate) mod loot;
#[cfg(feature = "alloc")]
mod once;
#[cfg(feature = "alloc")]
pub(crate) mod queue;
#[cfg(feature = "alloc")]
pub(crate) mod work;
