//! What makes a level well formed. The solvers stop at the first fault, and the loader reports all.

use super::{Error, ErrorKind};
use crate::grid::exits::ExitList;
use crate::grid::pos::Pos;
use crate::grid::room::RoomWord;
use crate::grid::rules::MAX_LOOT;
use crate::grid::rules::{Limits, Moves, Rules, WALL};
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
        // Rows that agree with the one before them repeat its fault, or show up the first.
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
    let mut i = 0;
    while i < amounts.len() {
        let amount = amounts[i];
        let at = (i / cols, i % cols);
        if amount > MAX_LOOT {
            report(Error(ErrorKind::LootOutOfRange { at, amount }));
        } else if amount > 0 && is_wall(i) {
            report(Error(ErrorKind::LootInWall { at }));
        }
        i += 1;
    }
}

/// The first fault that a check reports, or else its result.
pub fn first<T>(check: impl FnOnce(&mut dyn FnMut(Error)) -> T) -> Result<T, Error> {
    let mut first = None;
    let value = check(&mut |error| first = first.or(Some(error)));
    first.map_or(Ok(value), Err)
}

#[derive(Clone, Copy)]
enum Stage {
    Effects { from: usize },
    MaxHp,
    StepCost,
    Start,
    ExitCount,
    Exits,
    Potions,
    Done,
}

/// The faults of a rectangular level, one at a time, so that const code can ask for the first.
struct Faults<'a> {
    effects: &'a [i32],
    cols: usize,
    rules: Rules<'a>,
    exits: ExitList<'a>,
    stage: Stage,
}

impl<'a> Faults<'a> {
    pub const fn of(effects: &'a [i32], cols: usize, rules: Rules<'a>) -> Self {
        let exits = rules.exits_in(effects.len(), cols);
        Self { effects, cols, rules, exits, stage: Stage::Effects { from: 0 } }
    }

    pub const fn next(&mut self) -> Option<Error> {
        let options = self.rules.options;
        loop {
            let result;
            (self.stage, result) = match self.stage {
                Stage::Effects { from } => match self.out_of_range(from) {
                    Some(i) => {
                        let at = self.pos(i);
                        let effect = self.effects[i];
                        let fault =
                            ErrorKind::EffectOutOfRange { at, effect, limits: options.limits };
                        (Stage::Effects { from: i + 1 }, Err(Error(fault)))
                    }
                    None => (Stage::MaxHp, Ok(())),
                },
                Stage::MaxHp => (Stage::StepCost, max_hp(options.max_hp)),
                Stage::StepCost => (Stage::Start, step_cost(options.step_cost, options.limits)),
                Stage::Start => (Stage::ExitCount, self.start(options.start)),
                Stage::ExitCount => {
                    let mut exits = self.exits;
                    (
                        Stage::Exits,
                        exit_count((exits.pop().is_some() || !options.has_exits) as usize),
                    )
                }
                Stage::Exits => match self.exits.pop() {
                    Some(at) => (Stage::Exits, self.exit(at)),
                    None => (Stage::Potions, Ok(())),
                },
                Stage::Potions => (Stage::Done, self.potions()),
                Stage::Done => return None,
            };
            if let Err(fault) = result {
                return Some(fault);
            }
        }
    }

    const fn pos(&self, room: usize) -> Pos {
        (room / self.cols, room % self.cols)
    }

    const fn out_of_range(&self, from: usize) -> Option<usize> {
        let effects = self.effects.split_at(from).1;
        let most = self.rules.options.limits.max_effect();
        each_index!(i in effects.len() => {
            let effect = effects[i];
            if (effect > most || effect < -most) && effect != WALL {
                return Some(from + i);
            }
        });
        None
    }

    const fn start(&self, at: Pos) -> Result<(), Error> {
        let last = self.pos(self.effects.len() - 1);
        attempt!(refuse(at.0 > last.0 || at.1 > last.1, ErrorKind::StartOutside { at, last }));
        refuse(self.effects[at.0 * self.cols + at.1] == WALL, ErrorKind::StartInWall { at })
    }

    const fn exit(&self, at: Pos) -> Result<(), Error> {
        let last = self.pos(self.effects.len() - 1);
        attempt!(refuse(at.0 > last.0 || at.1 > last.1, ErrorKind::ExitOutside { at, last }));
        refuse(self.effects[at.0 * self.cols + at.1] == WALL, ErrorKind::ExitInWall { at })
    }

    /// Checks that the rules say what potions do, where that matters.
    const fn potions(&self) -> Result<(), Error> {
        if self.rules.options.moves.can_return() && self.rules.options.potions.is_none() {
            each_index!(i in self.effects.len() => {
                if self.effects[i] > 0 {
                    return Err(Error(ErrorKind::PotionsUnset { at: self.pos(i) }));
                }
            });
        }
        Ok(())
    }
}

/// Reports every fault of a rectangular level that has neither loot nor mechanics.
pub fn rooms(effects: &[i32], cols: usize, rules: Rules<'_>, report: &mut dyn FnMut(Error)) {
    let mut faults = Faults::of(effects, cols, rules);
    while let Some(fault) = faults.next() {
        report(fault);
    }
}

/// Writes the rooms of a rectangular level, or gives its first fault.
pub const fn lay_out(
    effects: &[i32],
    cols: usize,
    rules: Rules<'_>,
    rooms: &mut [u32],
) -> Result<(), Error> {
    if let Some(fault) = Faults::of(effects, cols, rules).next() {
        return Err(fault);
    }
    each_index!(i in effects.len() => {
        rooms[i] = match effects[i] {
            WALL => RoomWord::WALL,
            effect => (effect << RoomWord::EFFECT_SHIFT) as u32,
        };
    });
    let mut exits = rules.exits_in(effects.len(), cols);
    while let Some((row, col)) = exits.pop() {
        rooms[row * cols + col] |= RoomWord::EXIT;
    }
    Ok(())
}
