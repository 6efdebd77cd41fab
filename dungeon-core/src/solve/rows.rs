//! The functions for levels whose size is known at run time.

use alloc::vec;
use alloc::vec::Vec;

use super::board::Board;
use super::level_buf::LevelBuf;
use super::once::{self, Aim};
use super::work::Work;
use super::{Answer, refill, walks};
use crate::error::{Error, ErrorKind};
use crate::right_down::{self, NO_NEED};
use crate::room::{self, Grid};
use crate::rules::{Limits, Moves, Potions, Rules};
use crate::sweep::sweep;
use crate::validate;

/// [`min_hp`](crate::min_hp()) for a grid whose size is known at run time. It never panics.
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
        let cols = check_shape(rows, Limits::Standard)?;
        match sweep!(rows, rows.len(), &mut [0; Limits::Standard.max_side()][..cols]) {
            Some(hp) => Ok(hp),
            None => solve_slices(rows, &Rules::new()).map(|level| level.min_hp()),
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
    solve_slices(&slices(rows), &rules)
}

/// Asks each row for its slice once, so that what was checked is what is read.
#[inline]
pub(crate) fn slices<T>(rows: &[impl AsRef<[T]>]) -> Vec<&[T]> {
    rows.iter().map(AsRef::as_ref).collect()
}

#[inline]
fn check_shape(rows: &[&[i32]], limits: Limits) -> Result<usize, Error> {
    let cols = rows.first().map_or(0, |row| row.len());
    validate::sides(rows.len(), cols, limits)?;
    rows.iter().enumerate().try_for_each(|(r, row)| validate::row(r, row.len(), cols))?;
    Ok(cols)
}

/// Checks a level, and gives its rooms and its number of columns.
#[inline]
pub(crate) fn lay_out(rows: &[&[i32]], rules: &Rules<'_>) -> Result<(Vec<u32>, usize), Error> {
    let cols = check_shape(rows, rules.limits)?;
    let effects = rows.concat();
    validate::level(&effects, cols, rules)?;
    let mut rooms = vec![0; effects.len()];
    room::lay_out(&effects, cols, rules, &mut rooms);
    Ok((rooms, cols))
}

#[inline]
fn solve_slices(rows: &[&[i32]], rules: &Rules<'_>) -> Result<LevelBuf, Error> {
    let (rooms, cols) = lay_out(rows, rules)?;
    let grid = Grid { rooms: &rooms, cols, start: rules.start, max_hp: rules.max_hp };
    match answer(grid, rules, Aim::LeastHealth, &mut Work(rules.work_limit))? {
        Some(answer) => Ok(LevelBuf::new(rooms, cols, rules, answer)),
        None => Err(walks::why_unwinnable(grid, rules.moves)),
    }
}

/// Runs the solver that the rules call for. `None` means that the level cannot be won.
#[inline]
pub(crate) fn answer(
    grid: Grid<'_>,
    rules: &Rules<'_>,
    aim: Aim,
    work: &mut Work,
) -> Result<Option<Answer>, Error> {
    match (rules.moves, rules.potions) {
        (Moves::RightDown, _) => {
            let mut needs = vec![NO_NEED; grid.rooms.len()];
            right_down::fill_needs(grid, &mut needs);
            let min_hp = needs[grid.start_index()];
            Ok((min_hp != NO_NEED).then(|| {
                let mut moves = vec![0; needs.len() / grid.cols + grid.cols];
                let count = right_down::trace(grid, &needs, &mut moves);
                moves.truncate(count);
                Answer { min_hp, moves, needs: Some(needs) }
            }))
        }
        (Moves::FourWay, Some(Potions::Refill) | None) => Ok(refill::solve(&Board::new(grid))),
        (Moves::FourWay, Some(Potions::Once)) => {
            once::solve(&Board::new(grid), aim, work).map_err(|(at_least, at_most)| {
                Error(ErrorKind::WorkLimit { work_limit: rules.work_limit, at_least, at_most })
            })
        }
    }
}
