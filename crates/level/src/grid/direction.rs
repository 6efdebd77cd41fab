//! The directions of a step.

use core::fmt;

use super::Pos;

/// Where a step goes. The last four need [`Moves::EightWay`](crate::Moves::EightWay).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// To the next column.
    Right,
    /// To the next row.
    Down,
    /// To the column before.
    Left,
    /// To the row before.
    Up,
    /// Down and right.
    DownRight,
    /// Down and left.
    DownLeft,
    /// Up and left.
    UpLeft,
    /// Up and right.
    UpRight,
}

/// The number that a stored route has for a step right.
pub const RIGHT: u8 = Direction::Right as u8;
/// The number of a step down.
pub const DOWN: u8 = Direction::Down as u8;

/// The directions by their numbers. Flipping the second bit of a number gives the opposite one.
pub const DIRECTIONS: [Direction; 8] = {
    use Direction::*;
    [Right, Down, Left, Up, DownRight, DownLeft, UpLeft, UpRight]
};
/// What each adds to the row and to the column.
pub const OFFSETS: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

impl Direction {
    /// The place one step this way. Past the top or the left edge it wraps to one outside any level.
    #[must_use]
    pub const fn beside(self, (row, col): Pos) -> Pos {
        let (down, right) = OFFSETS[self as usize];
        (row.wrapping_add_signed(down), col.wrapping_add_signed(right))
    }

    #[doc(hidden)]
    pub const fn arrow(self) -> char {
        ['→', '↓', '←', '↑', '↘', '↙', '↖', '↗'][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words =
            ["right", "down", "left", "up", "down-right", "down-left", "up-left", "up-right"];
        f.pad(words[*self as usize])
    }
}

/// How a route comes into a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Way {
    /// It begins there.
    Start,
    /// By a step from a neighbour.
    Step(Direction),
    /// By the stairs of the room before.
    Stairs,
    /// The room before is a teleport, and sends the player here at once.
    Teleport,
}
