//! What makes a level well formed. The solvers stop at the first fault, and the loader reports all.

use super::{Error, ErrorKind};
use crate::grid::Pos;
use crate::grid::room::RoomWord;
use crate::grid::rules::{Exits, Limits, MAX_LOOT, Moves, Rules, WALL};
use crate::grid::unrolled::each_index;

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

const fn refuse(fault: bool, kind: ErrorKind) -> Result<(), Error> {
    if fault { Err(Error(kind)) } else { Ok(()) }
}

/// Checks the number of rows.
pub const fn rows(rows: usize, limits: Limits) -> Result<(), Error> {
    attempt!(refuse(rows == 0, ErrorKind::NoRows));
    refuse(rows > limits.max_side(), ErrorKind::TooManyRows { rows, limits })
}

/// Checks the number of columns.
pub const fn cols(cols: usize, limits: Limits) -> Result<(), Error> {
    refuse(cols > limits.max_side(), ErrorKind::TooManyCols { cols, limits })
}

/// Checks one row's length against that of the rows before it.
pub const fn row(row: usize, len: usize, expected: usize) -> Result<(), Error> {
    attempt!(refuse(len == 0, ErrorKind::EmptyRow { row }));
    refuse(len != expected, ErrorKind::RaggedRow { row, len, expected })
}

/// Checks the sides of a rectangular grid.
pub const fn sides(row_count: usize, col_count: usize, limits: Limits) -> Result<(), Error> {
    attempt!(rows(row_count, limits));
    attempt!(row(0, col_count, col_count));
    cols(col_count, limits)
}

/// Checks that there is an exit.
pub const fn exit_count(count: usize) -> Result<(), Error> {
    refuse(count == 0, ErrorKind::NoExit)
}

/// Checks the cap on health.
pub const fn max_hp(max_hp: u32) -> Result<(), Error> {
    refuse(max_hp == 0, ErrorKind::ZeroMaxHp)
}

/// Checks the cost of a step.
pub const fn step_cost(step_cost: u32, limits: Limits) -> Result<(), Error> {
    refuse(
        step_cost > limits.max_effect() as u32,
        ErrorKind::StepCostOutOfRange { step_cost, limits },
    )
}

/// Checks that the moves can have dead ends.
pub const fn dead_end_moves(moves: Moves) -> Result<(), Error> {
    refuse(moves.can_return(), ErrorKind::DeadEndsDoNotApply)
}

/// Reports the faults in the shape of rows of these lengths, where `None` is a length in doubt.
/// Gives the number of columns.
pub fn shape(lengths: &[Option<usize>], limits: Limits, report: &mut dyn FnMut(Error)) -> usize {
    let mut check = |result: Result<(), Error>| result.unwrap_or_else(&mut *report);
    check(rows(lengths.len(), limits));
    let mut expected = None;
    let mut previous = None;
    for (index, &len) in lengths.iter().enumerate() {
        let Some(len) = len else { continue };
        if expected.is_none() && len > 0 {
            expected = Some(len);
            check(cols(len, limits));
        }
        // A run of rows with the same wrong length is one mistake, so only its first row is reported.
        if previous.replace(len) != Some(len) {
            check(row(index, len, expected.unwrap_or(len)));
        }
    }
    expected.unwrap_or(0)
}

/// Reports where rows of loot with these lengths differ from a level's shape.
pub fn loot_shape(lengths: &[usize], shape: (usize, usize), report: &mut dyn FnMut(Error)) {
    if lengths.len() != shape.0 {
        return report(Error(ErrorKind::LootRows { rows: lengths.len(), expected: shape.0 }));
    }
    for (row, &len) in lengths.iter().enumerate() {
        if len != shape.1 && (row == 0 || len != lengths[row - 1]) {
            report(Error(ErrorKind::LootCols { row, len, expected: shape.1 }));
        }
    }
}

/// Reports the loot that is out of range or in a wall.
pub fn loot(
    amounts: &[u32],
    cols: usize,
    is_wall: &dyn Fn(usize) -> bool,
    report: &mut dyn FnMut(Error),
) {
    for (i, &amount) in amounts.iter().enumerate() {
        let at = (i / cols, i % cols);
        if amount > MAX_LOOT {
            report(Error(ErrorKind::LootOutOfRange { at, amount }));
        } else if amount > 0 && is_wall(i) {
            report(Error(ErrorKind::LootInWall { at }));
        }
    }
}

/// The first fault that a check reports, or else its result.
pub fn first<T>(check: impl FnOnce(&mut dyn FnMut(Error)) -> T) -> Result<T, Error> {
    let mut first = None;
    let value = check(&mut |error| first = first.or(Some(error)));
    first.map_or(Ok(value), Err)
}

/// The first room from number `from` on whose effect is out of range, with its fault.
const fn out_of_range(
    effects: &[i32],
    cols: usize,
    limits: Limits,
    from: usize,
) -> Option<(usize, Error)> {
    let rest = effects.split_at(from).1;
    let most = limits.max_effect();
    each_index!(i in rest.len() => {
        let effect = rest[i];
        if (effect > most || effect < -most) && effect != WALL {
            let at = ((from + i) / cols, (from + i) % cols);
            return Some((from + i, Error(ErrorKind::EffectOutOfRange { at, effect, limits })));
        }
    });
    None
}

const fn start(effects: &[i32], last: Pos, at: Pos) -> Result<(), Error> {
    attempt!(refuse(at.0 > last.0 || at.1 > last.1, ErrorKind::StartOutside { at, last }));
    refuse(effects[at.0 * (last.1 + 1) + at.1] == WALL, ErrorKind::StartInWall { at })
}

const fn exit(effects: &[i32], last: Pos, at: Pos) -> Result<(), Error> {
    attempt!(refuse(at.0 > last.0 || at.1 > last.1, ErrorKind::ExitOutside { at, last }));
    refuse(effects[at.0 * (last.1 + 1) + at.1] == WALL, ErrorKind::ExitInWall { at })
}

/// Checks that the rules say what potions do, where that matters.
const fn potions(effects: &[i32], cols: usize, rules: Rules<'_>) -> Result<(), Error> {
    if rules.options.moves.can_return() && rules.options.potions.is_none() {
        each_index!(i in effects.len() => {
            if effects[i] > 0 {
                return Err(Error(ErrorKind::PotionsUnset { at: (i / cols, i % cols) }));
            }
        });
    }
    Ok(())
}

/// Checks each of the rules that has at most one fault.
const fn single_rules(effects: &[i32], last: Pos, rules: Rules<'_>) -> [Result<(), Error>; 4] {
    let options = rules.options;
    let has_an_end = rules.exits_or(&last).pop().is_some() || !options.has_exits;
    [
        max_hp(options.max_hp),
        step_cost(options.step_cost, options.limits),
        start(effects, last, options.start),
        exit_count(has_an_end as usize),
    ]
}

/// Reports every fault of a rectangular level that has neither loot nor mechanics.
pub fn rooms(effects: &[i32], cols: usize, rules: Rules<'_>, report: &mut dyn FnMut(Error)) {
    let mut from = 0;
    while let Some((room, fault)) = out_of_range(effects, cols, rules.options.limits, from) {
        report(fault);
        from = room + 1;
    }
    let last = (effects.len() / cols - 1, cols - 1);
    let exits = Exits(rules.exits_or(&last)).map(|at| exit(effects, last, at));
    let results = single_rules(effects, last, rules).into_iter().chain(exits);
    results.chain([potions(effects, cols, rules)]).filter_map(Result::err).for_each(report);
}

/// Writes the rooms of a rectangular level, or gives its first fault.
pub const fn lay_out(
    effects: &[i32],
    cols: usize,
    rules: Rules<'_>,
    rooms: &mut [u32],
) -> Result<(), Error> {
    if let Some((_, fault)) = out_of_range(effects, cols, rules.options.limits, 0) {
        return Err(fault);
    }
    let last = (effects.len() / cols - 1, cols - 1);
    let results = single_rules(effects, last, rules);
    each_index!(i in results.len() => {
        attempt!(results[i]);
    });
    each_index!(i in effects.len() => {
        rooms[i] = match effects[i] {
            WALL => RoomWord::WALL,
            effect => (effect << RoomWord::EFFECT_SHIFT) as u32,
        };
    });
    let mut exits = rules.exits_or(&last);
    while let Some((row, col)) = exits.pop() {
        attempt!(exit(effects, last, (row, col)));
        rooms[row * cols + col] |= RoomWord::EXIT;
    }
    potions(effects, cols, rules)
}
