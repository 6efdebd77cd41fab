//! The solvers. Each module opens with why it is right.
//!
//! The macros run this code unoptimised, where each iterator step and each `Vec` index is a chain
//! of calls. So the loops that run once for each room count by hand, over slices.

pub mod answer;
pub mod campaign;
pub mod dispatch;
pub(crate) mod general;
pub mod margin;
mod memoryless;
pub mod plans;
pub mod queue;
mod right_down_loot;
pub mod shorten;
pub(crate) mod space;
pub(crate) mod work;
