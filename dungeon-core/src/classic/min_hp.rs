//! The const functions that give only the number.

use super::reach;
use super::sweep::{sweep, sweep_flat};
use crate::error::Error;
use crate::error::validate::{self, attempt};
use crate::grid::rules::Limits;

/// The least starting health with which a route from the top left, moving right and down,
/// reaches the bottom right alive.
///
/// The grid may have up to 200 rows and columns, with effects in `-1000..=1000` or [`WALL`](crate::WALL).
///
/// ```
/// # use dungeon_core::min_hp;
/// const TRAP: i32 = -5;
/// const HP: u32 = min_hp(&[[-2, -3, 3], [TRAP, -10, 1], [10, 30, TRAP]]);
/// assert_eq!(HP, 7);
/// ```
///
/// # Panics
///
/// With the text of the error that [`try_min_hp`] returns. In a const, that fails the build.
#[must_use]
#[track_caller]
#[inline]
pub const fn min_hp<const R: usize, const C: usize>(grid: &[[i32; C]; R]) -> u32 {
    match try_min_hp(grid) {
        Ok(hp) => hp,
        Err(error) => error.panic(),
    }
}

/// [`min_hp`], with an error in place of the panic.
///
/// ```
/// # use dungeon_core::{WALL, try_min_hp};
/// assert_eq!(try_min_hp(&[[-1, WALL], [-2, 0]]), Ok(4));
/// assert!(try_min_hp(&[[0, WALL, 0]]).is_err());
/// ```
///
/// # Errors
///
/// When a side or an effect is out of range, or walls block every route.
#[inline]
pub const fn try_min_hp<const R: usize, const C: usize>(
    grid: &[[i32; C]; R],
) -> Result<u32, Error> {
    attempt!(validate::sides(R, C, Limits::Standard));
    if let Some(hp) = sweep(grid) {
        return Ok(hp);
    }
    Err(why_not(grid))
}

/// [`try_min_hp`] for `dungeon!`, which knows a grid's sides only when it runs. The rows lie one
/// after another in `effects`, and `scratch` is as long as that.
///
/// # Errors
///
/// As [`try_min_hp`].
#[inline]
pub const fn try_min_hp_flat(
    effects: &[i32],
    cols: usize,
    scratch: &mut [u32],
) -> Result<u32, Error> {
    attempt!(validate::sides(effects.len() / cols, cols, Limits::Standard));
    match sweep_flat(effects, cols) {
        Some(hp) => Ok(hp),
        None => Err(reach::why_no_answer(effects, cols, scratch)),
    }
}

/// Kept apart so that only a level without an answer takes the stack for a copy of its rooms.
#[cold]
#[inline(never)]
const fn why_not<const R: usize, const C: usize>(grid: &[[i32; C]; R]) -> Error {
    reach::why_no_answer(grid.as_flattened(), C, [[0; C]; R].as_flattened_mut())
}
