//! The solver for campaigns.

pub mod checkpoints;
mod every_state;
pub(crate) mod leaving;
pub(crate) mod planner;
