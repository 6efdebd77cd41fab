//! The function for levels whose size is known at run time.

use dungeon_level::error::Error;
use dungeon_level::grid::rules::{Options, Rules};

use super::builder::Layout;
use super::level_buf::LevelBuf;
use super::slices::slices;

/// Solves a level whose size is known at run time, under any rules. It never panics.
///
/// ```
/// # use dungeon::{Moves, Potions, Rules, WALL, solve_rows};
/// let rows = [[0, -6, 0], [4, WALL, WALL]];
/// let rules = Rules::new().moves(Moves::FourWay).exits(&[(0, 2)]);
/// assert_eq!(solve_rows(&rows, rules.potions(Potions::Once))?.min_hp(), 3);
/// assert_eq!(solve_rows(&rows, rules.potions(Potions::Refill))?.min_hp(), 1);
/// # Ok::<(), dungeon::Error>(())
/// ```
///
/// # Errors
///
/// When the level is not well formed or cannot be won, or the search over one-time potions
/// reaches the work limit. [`Error::is_unwinnable`] tells a bad level from a bad call.
pub fn solve_rows(rows: &[impl AsRef<[i32]>], rules: Rules<'_>) -> Result<LevelBuf, Error> {
    Layout::from_slices(&slices(rows), Options::of(rules).limits).solve(rules)
}
