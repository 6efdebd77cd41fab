//! The solver for campaigns.

pub(crate) mod driver;
mod forward;
pub(crate) mod leaving;
pub mod planner;
