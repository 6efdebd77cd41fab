//! The solver for campaigns.

pub(crate) mod driver;
mod forward;
pub(crate) mod leaving;
pub mod living;
pub mod planner;
pub mod saves;
