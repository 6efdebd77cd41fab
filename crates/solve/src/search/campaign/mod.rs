//! The solver for campaigns.

mod every_state;
pub(crate) mod leaving;
pub mod planner;
