//! What every reader makes of a level, and what the legend takes: rooms that hold marks.

pub mod assembly;
pub mod catalog;
pub mod level;
pub mod mark;
pub(crate) mod object;
pub(crate) mod touch;
pub(crate) mod vocabulary;
pub(crate) mod world_place;
