//! The reverse DP of the classic problem, on one rolling row, written for const evaluation.
//!
//! After a sweep, `needs[c]` is the least health with which column `c` of the highest row swept
//! can be entered and the exit reached. That holds because a route from a room goes on through
//! the room to its right or the one below, and both are final by then.

use crate::{BLOCKED, MAX_EFFECT, WALL};

const MIN_EFFECT: i32 = -MAX_EFFECT;

/// The answer, or `None` when an effect is out of range or walls block the way.
#[inline]
pub(crate) const fn solve<const R: usize, const C: usize>(rows: &[[i32; C]; R]) -> Option<u32> {
    // The row below the level can be entered only from the exit.
    let mut needs = [BLOCKED; C];
    let mut r = R;
    let mut in_range = true;
    needs[C - 1] = 1;
    while r >= 8 && in_range {
        r -= 8;
        in_range = eight_rows(rows.split_at(r).1.first_chunk().unwrap(), &mut needs);
    }
    while r >= 1 && in_range {
        r -= 1;
        in_range = one_row(&rows[r], &mut needs);
    }
    if in_range && needs[0] < BLOCKED / 2 { Some(needs[0] as u32) } else { None }
}

/// Turns `$need` from that of the room to the right into that of this room. No function, because
/// a call costs const evaluation more than all the rest. It tests a variable by patterns, which
/// costs less there than comparisons do.
macro_rules! enter {
    ($effect:expr, $need:ident, $below:ident) => {
        let effect = $effect;
        match effect {
            MIN_EFFECT..=MAX_EFFECT => {
                $need = if $below < $need { $below } else { $need } - effect;
                if let ..1 = $need {
                    $need = 1;
                }
            }
            WALL => $need = BLOCKED,
            _ => return false,
        }
    };
}

/// Sweeps one row. `false` means that an effect is out of range.
#[inline]
const fn one_row(row: &[i32], needs: &mut [i32]) -> bool {
    let mut col = needs.len();
    let mut need = BLOCKED;
    while col > 0 {
        col -= 1;
        let below = needs[col];
        enter!(row[col], need, below);
        needs[col] = need;
    }
    true
}

/// Eight calls of [`one_row`] in one pass. Const evaluation pays for the loop and the rolling row
/// an eighth as often, and a processor overlaps the chains.
#[inline]
const fn eight_rows<const C: usize>(rows: &[[i32; C]; 8], needs: &mut [i32; C]) -> bool {
    // Const evaluation reads a copy of a row faster than it reads through a reference.
    let [a, b, c, d, e, f, g, h] = *rows;
    let mut col = C;
    let [mut at_a, mut at_b, mut at_c, mut at_d, mut at_e, mut at_f, mut at_g, mut at_h] =
        [BLOCKED; 8];
    while col > 0 {
        col -= 1;
        let below = needs[col];
        enter!(h[col], at_h, below);
        enter!(g[col], at_g, at_h);
        enter!(f[col], at_f, at_g);
        enter!(e[col], at_e, at_f);
        enter!(d[col], at_d, at_e);
        enter!(c[col], at_c, at_d);
        enter!(b[col], at_b, at_c);
        enter!(a[col], at_a, at_b);
        needs[col] = at_a;
    }
    true
}
