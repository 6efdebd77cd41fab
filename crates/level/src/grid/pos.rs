//! Places in a level.

/// A room's place: `(row, col)`, from `(0, 0)` at the top left.
pub type Pos = (usize, usize);
