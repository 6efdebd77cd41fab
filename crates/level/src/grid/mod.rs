//! Positions, directions, rooms and rules: the words that every other folder uses.

pub mod direction;
pub(crate) mod exits;
#[doc(hidden)]
pub mod per_room;
pub mod pos;
#[doc(hidden)]
pub mod room;
pub mod rules;
pub(crate) mod unrolled;
