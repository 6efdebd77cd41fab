//! The DP of `sweep`, written for a processor.
//!
//! A wall is taken as a huge damage, which leaves no branch to mispredict. That costs const
//! evaluation a fifth more, and so `sweep` does otherwise.

use super::reach;
use super::sweep::{BLOCKED, MOST};
use crate::error::{Error, validate};
use crate::grid::rules::{Limits, WALL};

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
    solve_slices(&validate::slices(rows))
}

#[inline]
fn solve_slices(rows: &[&[i32]]) -> Result<u32, Error> {
    let cols = validate::rectangle(rows, Limits::Standard)?;
    solve(rows, cols).ok_or_else(|| {
        let effects = rows.concat();
        reach::why_no_answer(&effects, cols, &mut alloc::vec![0; effects.len()])
    })
}

/// The answer for rows of this length, or `None` when an effect is out of range or walls block the way.
#[inline]
fn solve(rows: &[&[i32]], cols: usize) -> Option<u32> {
    let needs = &mut [BLOCKED as i64; Limits::Standard.max_side()][..cols];
    needs[cols - 1] = 1;
    let (top, bands) = rows.as_rchunks::<4>();
    let in_range = bands.iter().rev().all(|&rows| band(rows, needs))
        && top.iter().rev().all(|&row| band([row], needs));
    (in_range && needs[0] < BLOCKED as i64 / 2).then_some(needs[0] as u32)
}

/// Sweeps several rows in one pass, so that their chains overlap. `false` means that an effect is
/// out of range. It counts by hand, since `dungeon!` runs it unoptimised.
#[inline]
fn band<const N: usize>(rows: [&[i32]; N], needs: &mut [i64]) -> bool {
    let mut col = needs.len();
    let mut right = [BLOCKED as i64; N];
    // Equal lengths let the optimiser drop the bounds checks.
    let rows = rows.map(|row| &row[..col]);
    while col > 0 {
        col -= 1;
        let mut need = needs[col];
        let mut row = N;
        while row > 0 {
            row -= 1;
            let effect = rows[row][col] as i64;
            if effect > MOST as i64 || (effect != WALL as i64 && effect < -MOST as i64) {
                return false;
            }
            need = if right[row] < need { right[row] } else { need } - effect;
            need = if need < 1 { 1 } else { need };
            right[row] = need;
        }
        needs[col] = need;
    }
    true
}
