//! Positions, directions, rooms and rules: the words that every other folder uses.

pub mod direction;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod per_room;
pub mod pos;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod room;
pub mod rules;
pub(crate) mod unrolled;
