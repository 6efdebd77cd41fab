//! The solver for campaigns.

pub mod checkpoints;
mod every_state;
mod leaving;
pub(crate) mod planner;
