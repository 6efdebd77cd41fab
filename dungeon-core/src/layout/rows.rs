//! The functions for levels whose size is known at run time.

use super::builder::{Layout, columns, slices};
use super::level_buf::LevelBuf;
use crate::classic::bands;
use crate::error::Error;
use crate::grid::rules::{Limits, Rules};

/// [`min_hp`](crate::classic::min_hp()) for a grid whose size is known at run time. It never panics.
///
/// ```
/// # use dungeon_core::min_hp_rows;
/// let rows = vec![vec![-2, -3, 3], vec![-5, -10, 1], vec![10, 30, -5]];
/// assert_eq!(min_hp_rows(&rows), Ok(7));
/// ```
///
/// # Errors
///
/// When the rows are ragged, a side or an effect is out of range, or walls block every route.
#[inline]
pub fn min_hp_rows(rows: &[impl AsRef<[i32]>]) -> Result<u32, Error> {
    #[inline]
    fn inner(rows: &[&[i32]]) -> Result<u32, Error> {
        let cols = columns(rows, Limits::Standard)?;
        match bands::solve(rows, cols) {
            Some(hp) => Ok(hp),
            None => solve_rows(rows, Rules::new()).map(|level| level.min_hp()),
        }
    }
    inner(&slices(rows))
}

/// Solves a level whose size is known at run time, under any rules. It never panics.
///
/// ```
/// # use dungeon_core::{Moves, Potions, Rules, WALL, solve_rows};
/// let rows = [[0, -6, 0], [4, WALL, WALL]];
/// let rules = Rules::new().moves(Moves::FourWay).exits(&[(0, 2)]);
/// assert_eq!(solve_rows(&rows, rules.potions(Potions::Once))?.min_hp(), 3);
/// assert_eq!(solve_rows(&rows, rules.potions(Potions::Refill))?.min_hp(), 1);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
///
/// # Errors
///
/// When the level is not well formed or cannot be won, or the search over one-time potions
/// reaches the work limit. [`Error::is_unwinnable`] tells a bad level from a bad call.
#[inline]
pub fn solve_rows(rows: &[impl AsRef<[i32]>], rules: Rules<'_>) -> Result<LevelBuf, Error> {
    Layout::from_slices(&slices(rows), rules.options.limits).solve(rules)
}
