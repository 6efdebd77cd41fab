//! Why a grid has no answer.

use core::fmt;

use crate::{MAX_EFFECT, MAX_SIDE, WALL};

/// Why a grid has no answer. A room is given as `(row, column)`, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// A side is 0, or above [`MAX_SIDE`].
    #[non_exhaustive]
    Sides {
        /// The number of rows.
        rows: usize,
        /// The length of the first.
        cols: usize,
    },
    /// A row is longer or shorter than those before it.
    #[non_exhaustive]
    RaggedRow {
        /// The row.
        row: usize,
        /// Its length.
        len: usize,
        /// The length of the rows before it.
        expected: usize,
    },
    /// A room adds or takes more than [`MAX_EFFECT`].
    #[non_exhaustive]
    EffectOutOfRange {
        /// The first such room.
        at: (usize, usize),
        /// Its effect.
        effect: i32,
    },
    /// The start or the exit is a wall.
    #[non_exhaustive]
    EndInWall {
        /// That room.
        at: (usize, usize),
    },
    /// Walls block every route.
    #[non_exhaustive]
    WalledOff {
        /// How many rooms can be reached, the start included.
        reachable: usize,
        /// The first of those that are the fewest steps from the exit.
        nearest: (usize, usize),
        /// The exit.
        exit: (usize, usize),
    },
}

impl Error {
    /// The fault of a rectangle of the right size for which a solver has found no answer. The
    /// solvers keep no track of where they fail, so this walks the grid again, forwards.
    #[cold]
    pub(crate) const fn of(rows: &[&[i32]]) -> Self {
        let exit = (rows.len() - 1, rows[0].len() - 1);
        // For each column, whether its room in the latest row can be reached.
        let mut is_reached = [false; MAX_SIDE];
        is_reached[0] = true;
        let mut reachable = 0;
        let mut nearest = (0, 0);
        let mut row = 0;
        while row <= exit.0 {
            let mut col = 0;
            while col <= exit.1 {
                let effect = rows[row][col];
                if effect != WALL && (effect < -MAX_EFFECT || effect > MAX_EFFECT) {
                    return Self::EffectOutOfRange { at: (row, col), effect };
                }
                let is_beside_reached = is_reached[col] || (col > 0 && is_reached[col - 1]);
                is_reached[col] = is_beside_reached && effect != WALL;
                if is_reached[col] {
                    reachable += 1;
                    if row + col > nearest.0 + nearest.1 {
                        nearest = (row, col);
                    }
                }
                col += 1;
            }
            row += 1;
        }
        match (rows[0][0], rows[exit.0][exit.1]) {
            (WALL, _) => Self::EndInWall { at: (0, 0) },
            (_, WALL) => Self::EndInWall { at: exit },
            _ => Self::WalledOff { reachable, nearest, exit },
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sides { rows, cols } => {
                write!(f, "the grid is {rows}×{cols}: keep each side in 1..={MAX_SIDE}")
            }
            Self::RaggedRow { row, len, expected } => {
                write!(f, "row {row} has a length of {len}: make it {expected}, like the first")
            }
            Self::EffectOutOfRange { at, effect } => {
                write!(f, "the effect at {at:?} is {effect}: keep it within ±{MAX_EFFECT}")
            }
            Self::EndInWall { at } => write!(f, "every route enters {at:?}, a wall: open it"),
            Self::WalledOff { nearest, exit, .. } => {
                write!(f, "walls block every route: open a way from {nearest:?} to {exit:?}")
            }
        }
    }
}

impl core::error::Error for Error {}
