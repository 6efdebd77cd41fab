//! How a route is stored: a byte for each step, and five for any amount of pacing.

use crate::column::word;
use crate::pos::Pos;

pub(crate) const RIGHT: u8 = 0;
pub(crate) const DOWN: u8 = 1;
const LEFT: u8 = 2;
/// The bits of a move that hold its direction. The fourth direction is up.
pub(crate) const DIRECTION: u8 = 3;
/// Flags a step into a one-time potion that was drunk before.
pub(crate) const SPENT: u8 = 4;
/// Flags pacing: a step and a step back, as many times as the next four bytes say.
pub(crate) const PACE: u8 = 8;

#[inline(always)]
pub(crate) const fn opposite(direction: u8) -> u8 {
    direction ^ 2
}

#[inline]
pub(crate) const fn neighbour((row, col): Pos, direction: u8) -> Pos {
    match direction {
        RIGHT => (row, col + 1),
        DOWN => (row + 1, col),
        LEFT => (row, col - 1),
        _ => (row - 1, col),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Move {
    Step { direction: u8, spent: bool },
    Pace { direction: u8, trips: u32 },
}

/// Reads stored moves.
#[derive(Clone)]
pub(crate) struct MoveReader<'a>(pub &'a [u8]);

impl Iterator for MoveReader<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let (&byte, rest) = self.0.split_first()?;
        let direction = byte & DIRECTION;
        if byte & PACE == 0 {
            self.0 = rest;
            Some(Move::Step { direction, spent: byte & SPENT != 0 })
        } else {
            self.0 = &rest[4..];
            Some(Move::Pace { direction, trips: word(rest, 0) })
        }
    }
}
