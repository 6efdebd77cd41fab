#![doc = include_str!("../README.md")]
#![no_std]

mod bands;
mod error;
mod sweep;

pub use error::Error;

/// Stands for a wall in a grid of effects. A wall cannot be entered.
pub const WALL: i32 = i32::MIN;

/// The most rows, and the most columns, that a grid may have.
pub const MAX_SIDE: usize = 200;

/// The most health that one room may add or take.
pub const MAX_EFFECT: i32 = 1000;

/// The need of a wall. The effects on a route move it by at most 399,000, so a need above half
/// of it can only have come through a wall.
const BLOCKED: i32 = 1 << 30;

/// The least starting health with which a route from the top left, moving right and down, reaches
/// the bottom right alive.
///
/// ```
/// use dungeon_core::{WALL, min_hp};
///
/// assert_eq!(min_hp(&[[-1, WALL], [-2, 0]]), Ok(4));
/// assert!(min_hp(&[[0, WALL, 0]]).is_err());
/// ```
///
/// # Errors
///
/// When a side or an effect is out of range, or walls block every route.
pub const fn min_hp<const R: usize, const C: usize>(grid: &[[i32; C]; R]) -> Result<u32, Error> {
    if !fits(R) || !fits(C) {
        return Err(Error::Sides { rows: R, cols: C });
    }
    if let Some(hp) = sweep::solve(grid) {
        return Ok(hp);
    }
    let mut rows: [&[i32]; R] = [&[]; R];
    let mut row = 0;
    while row < R {
        rows[row] = &grid[row];
        row += 1;
    }
    Err(Error::of(&rows))
}

/// [`min_hp`] for a grid whose size is known at run time. It never panics.
///
/// ```
/// let rows = vec![vec![-2, -3, 3], vec![-5, -10, 1], vec![10, 30, -5]];
/// assert_eq!(dungeon_core::min_hp_rows(&rows), Ok(7));
/// ```
///
/// # Errors
///
/// As [`min_hp`], and when the rows differ in length.
pub fn min_hp_rows(rows: &[impl AsRef<[i32]>]) -> Result<u32, Error> {
    // Each row is asked for its slice once, so that what is checked is also what is read.
    let mut slices: [&[i32]; MAX_SIDE] = [&[]; MAX_SIDE];
    for (slice, row) in slices.iter_mut().zip(rows) {
        *slice = row.as_ref();
    }
    let cols = slices[0].len();
    if !fits(rows.len()) || !fits(cols) {
        return Err(Error::Sides { rows: rows.len(), cols });
    }
    let rows = &slices[..rows.len()];
    if let Some(row) = rows.iter().position(|row| row.len() != cols) {
        return Err(Error::RaggedRow { row, len: rows[row].len(), expected: cols });
    }
    bands::solve(rows, cols).ok_or_else(|| Error::of(rows))
}

const fn fits(side: usize) -> bool {
    matches!(side, 1..=MAX_SIDE)
}
