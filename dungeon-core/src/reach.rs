//! Why a right/down level cannot be won, found without a heap.

use crate::error::{Error, ErrorKind};
use crate::rules::{Pos, Rules, WALL};
use crate::validate;

/// Tells walls from a low cap in a well-formed level with no winning route. `entered` is a row of
/// `false` as long as the level's.
#[inline]
pub(crate) const fn why_unwinnable(
    effects: &[i32],
    rules: &Rules<'_>,
    entered: &mut [bool],
) -> Error {
    let cols = entered.len();
    let corner = [validate::last_room(effects, cols)];
    let exits = rules.exits_or(&corner);
    let (mut reachable, mut least, mut nearest, mut exit) = (0, usize::MAX, rules.start, exits[0]);
    entered[rules.start.1] = true;
    let mut i = rules.start.0 * cols;
    while i < effects.len() {
        let col = i % cols;
        entered[col] = effects[i] != WALL && (entered[col] || (col > 0 && entered[col - 1]));
        if entered[col] {
            reachable += 1;
            let (distance, to) = nearest_exit((i / cols, col), exits);
            if distance == 0 {
                return Error(ErrorKind::MaxHpTooLow { max_hp: rules.max_hp });
            } else if distance < least {
                (least, nearest, exit) = (distance, (i / cols, col), to);
            }
        }
        i += 1;
    }
    Error(ErrorKind::WalledOff { reachable, nearest, exit })
}

/// The exit that is the fewest rows plus columns away, and that distance. Of several, the first
/// in reading order.
#[inline]
pub(crate) const fn nearest_exit(from: Pos, mut exits: &[Pos]) -> (usize, Pos) {
    let (mut least, mut best) = (usize::MAX, from);
    while let [exit, rest @ ..] = exits {
        let distance = from.0.abs_diff(exit.0) + from.1.abs_diff(exit.1);
        let earlier = exit.0 < best.0 || (exit.0 == best.0 && exit.1 < best.1);
        if distance < least || (distance == least && earlier) {
            (least, best) = (distance, *exit);
        }
        exits = rest;
    }
    (least, best)
}
