//! The DP of `sweep`, written for a processor.
//!
//! A wall is taken as a huge damage, which leaves no branch to mispredict. That costs const
//! evaluation a fifth more, and so `sweep` does otherwise.

use crate::{BLOCKED, MAX_EFFECT, MAX_SIDE, WALL};

/// The answer for rows of this length, or `None` when an effect is out of range or walls block the way.
#[inline]
pub(crate) fn solve(rows: &[&[i32]], cols: usize) -> Option<u32> {
    let needs = &mut [BLOCKED as i64; MAX_SIDE][..cols];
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
            if effect > MAX_EFFECT as i64 || (effect != WALL as i64 && effect < -MAX_EFFECT as i64)
            {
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
