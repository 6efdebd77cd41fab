//! The solver for campaigns.

pub(crate) mod driver;
mod every_state;
mod forward;
pub(crate) mod leaving;
pub mod planner;
