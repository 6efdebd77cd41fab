//! The solver for campaigns.

mod every_state;
pub(crate) mod leaving;
pub mod living;
pub mod planner;
pub mod saves;
