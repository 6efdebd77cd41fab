//! Positions, directions, rooms and rules: the words that every other folder uses.

pub mod direction;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod per_room;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod room;
pub mod rules;
pub(crate) mod unrolled;

/// A room's place: `(row, col)`, from `(0, 0)` at the top left.
pub type Pos = (usize, usize);
