//! The solvers. Each module opens with why it is right.
//!
//! The macros run this code unoptimised, where each iterator step and each `Vec` index is a chain
//! of calls. So the loops that run once for each room count by hand, over slices.

#[cfg(feature = "alloc")]
pub(crate) mod answer;
pub(crate) mod choice;
#[cfg(feature = "alloc")]
pub(crate) mod dispatch;
#[cfg(feature = "alloc")]
pub(crate) mod general;
#[cfg(feature = "alloc")]
mod memoryless;
#[cfg(feature = "alloc")]
mod once;
#[cfg(feature = "alloc")]
pub(crate) mod queue;
pub(crate) mod refill;
#[cfg(feature = "alloc")]
mod right_down_loot;
pub(crate) mod shorten;
#[cfg(feature = "alloc")]
pub(crate) mod space;
#[cfg(feature = "alloc")]
pub(crate) mod work;
