//! The state space of a level with mechanics, which the general search and the checks explore.

pub(crate) mod flood;
pub(crate) mod free_floor;
pub(crate) mod graph;
pub(crate) mod levers;
pub(crate) mod states;
pub(crate) mod walk;
pub(crate) mod walker;
