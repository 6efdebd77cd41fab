//! Positions, directions, rooms and rules: the words that every other folder uses.

pub(crate) mod direction;
pub(crate) mod exits;
pub(crate) mod per_room;
pub(crate) mod pos;
pub(crate) mod room;
pub(crate) mod rules;
pub(crate) mod unrolled;
