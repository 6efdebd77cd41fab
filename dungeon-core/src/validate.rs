//! What makes a level well formed. The solvers stop at the first fault; the macros call the
//! single checks, to report all faults together.

use crate::error::{Error, ErrorKind};
use crate::rules::{Limits, MAX_LOOT, Moves, Pos, Rules, WALL};
use crate::unrolled::each_index;

/// `?` for const functions.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(crate) use attempt;

#[inline]
const fn refuse(fault: bool, kind: ErrorKind) -> Result<(), Error> {
    if fault { Err(Error(kind)) } else { Ok(()) }
}

/// Checks the number of rows.
#[inline]
pub const fn rows(rows: usize, limits: Limits) -> Result<(), Error> {
    attempt!(refuse(rows == 0, ErrorKind::NoRows));
    refuse(rows > limits.max_side(), ErrorKind::TooManyRows { rows, limits })
}

/// Checks the number of columns.
#[inline]
pub const fn cols(cols: usize, limits: Limits) -> Result<(), Error> {
    refuse(cols > limits.max_side(), ErrorKind::TooManyCols { cols, limits })
}

/// Checks one row's length against that of the rows before it.
#[inline]
pub const fn row(row: usize, len: usize, expected: usize) -> Result<(), Error> {
    attempt!(refuse(len == 0, ErrorKind::EmptyRow { row }));
    refuse(len != expected, ErrorKind::RaggedRow { row, len, expected })
}

/// Checks the sides of a rectangular grid.
#[inline]
pub const fn sides(row_count: usize, col_count: usize, limits: Limits) -> Result<(), Error> {
    attempt!(rows(row_count, limits));
    attempt!(row(0, col_count, col_count));
    cols(col_count, limits)
}

/// Checks the effect of a room that is no wall.
#[inline]
pub const fn effect(effect: i32, at: Pos, limits: Limits) -> Result<(), Error> {
    let fault = effect.unsigned_abs() > limits.max_effect() as u32;
    refuse(fault, ErrorKind::EffectOutOfRange { at, effect, limits })
}

/// Checks the start of a grid given row by row.
#[inline]
pub const fn start(effects: &[i32], cols: usize, at: Pos) -> Result<(), Error> {
    let last = last_room(effects, cols);
    attempt!(refuse(at.0 > last.0 || at.1 > last.1, ErrorKind::StartOutside { at, last }));
    refuse(effects[at.0 * cols + at.1] == WALL, ErrorKind::StartInWall { at })
}

/// Checks one exit of a grid given row by row.
#[inline]
pub const fn exit(effects: &[i32], cols: usize, at: Pos) -> Result<(), Error> {
    let last = last_room(effects, cols);
    attempt!(refuse(at.0 > last.0 || at.1 > last.1, ErrorKind::ExitOutside { at, last }));
    refuse(effects[at.0 * cols + at.1] == WALL, ErrorKind::ExitInWall { at })
}

/// Checks that there is an exit.
#[inline]
pub const fn exit_count(count: usize) -> Result<(), Error> {
    refuse(count == 0, ErrorKind::NoExit)
}

/// Checks the cap on health.
#[inline]
pub const fn max_hp(max_hp: u32) -> Result<(), Error> {
    refuse(max_hp == 0, ErrorKind::ZeroMaxHp)
}

/// Checks that the rules say what potions do, where that matters.
#[inline]
pub const fn potions(effects: &[i32], cols: usize, rules: &Rules<'_>) -> Result<(), Error> {
    if matches!(rules.moves, Moves::FourWay) && rules.potions.is_none() {
        let mut i = 0;
        while i < effects.len() {
            if effects[i] > 0 {
                return Err(Error(ErrorKind::PotionsUnset { at: (i / cols, i % cols) }));
            }
            i += 1;
        }
    }
    Ok(())
}

/// Checks that the moves allow loot.
#[inline]
pub const fn loot_moves(moves: Moves) -> Result<(), Error> {
    refuse(matches!(moves, Moves::FourWay), ErrorKind::LootInFourWay)
}

/// Checks that the moves can have dead ends.
#[inline]
pub const fn dead_end_moves(moves: Moves) -> Result<(), Error> {
    refuse(matches!(moves, Moves::FourWay), ErrorKind::DeadEndsInFourWay)
}

/// Checks the number of rows of loot.
#[inline]
pub const fn loot_rows(rows: usize, expected: usize) -> Result<(), Error> {
    refuse(rows != expected, ErrorKind::LootRows { rows, expected })
}

/// Checks the length of one row of loot.
#[inline]
pub const fn loot_row(row: usize, len: usize, expected: usize) -> Result<(), Error> {
    refuse(len != expected, ErrorKind::LootCols { row, len, expected })
}

/// Checks the loot of one room.
#[inline]
pub const fn loot(amount: u32, at: Pos, is_wall: bool) -> Result<(), Error> {
    attempt!(refuse(amount > MAX_LOOT, ErrorKind::LootOutOfRange { at, amount }));
    refuse(is_wall && amount > 0, ErrorKind::LootInWall { at })
}

#[inline]
pub(crate) const fn last_room(effects: &[i32], cols: usize) -> Pos {
    (effects.len() / cols - 1, cols - 1)
}

/// Checks everything but the sides, which must have been checked.
#[inline]
pub(crate) const fn level(effects: &[i32], cols: usize, rules: &Rules<'_>) -> Result<(), Error> {
    let most = rules.limits.max_effect();
    each_index!(i in effects.len() => {
        let own = effects[i];
        if (own > most || own < -most) && own != WALL {
            return effect(own, (i / cols, i % cols), rules.limits);
        }
    });
    attempt!(max_hp(rules.max_hp));
    attempt!(start(effects, cols, rules.start));
    let corner = [last_room(effects, cols)];
    let mut exits = rules.exits_or(&corner);
    attempt!(exit_count(exits.len()));
    while let [at, rest @ ..] = exits {
        attempt!(exit(effects, cols, *at));
        exits = rest;
    }
    potions(effects, cols, rules)
}
