//! Turns a solver's error into a mistake that a designer can mend the level from.

use dungeon_core::__private::{LeastCap, NO_HEALTH_IS_ENOUGH, Puzzle, least_cap};
use dungeon_core::{Error, ErrorKind, Level, Moves, Potions};

use crate::diagnostic::Diagnostic;
use crate::draft::Draft;
use crate::settings::Settings;
use crate::settings::values::Expected;
use crate::words::advice;

pub fn failure(error: Error, draft: &Draft, settings: &Settings) -> Diagnostic {
    let mistake = match error.kind() {
        ErrorKind::WalledOff { nearest, .. }
            if settings.moves() == Moves::RightDown && four_way_would_do(draft, settings) =>
        {
            let help = "moves go only right and down; if the player can also go left and up, write `moves = four_way`, and an exit can be reached";
            draft.mistake_at(nearest, error).help(help)
        }
        ErrorKind::WalledOff { nearest: at, .. }
        | ErrorKind::Denied { first: [Some(at), ..], .. } => draft.mistake_at(at, error),
        ErrorKind::MaxHpTooLow { .. } => match Puzzle::new(&draft.layout, settings.rules()) {
            Ok(puzzle) => low_cap(error, draft, &puzzle).blame(settings.max_hp.site()),
            Err(fault) => draft.mistake(fault),
        },
        ErrorKind::WorkLimit { .. } | ErrorKind::LootWorkLimit { .. } => {
            draft.mistake(error).blame(settings.work_limit.site())
        }
        ErrorKind::LootHpOutOfRange { .. } => draft.mistake(error).blame(settings.loot_hp.site()),
        _ => draft.mistake(error),
    };
    mistake.help(advice(error))
}

/// Whether a walk in four directions reaches an exit, whatever the health.
fn four_way_would_do(draft: &Draft, settings: &Settings) -> bool {
    let rules = settings.rules().moves(Moves::FourWay).potions(Potions::Refill);
    Puzzle::new(&draft.layout, rules).is_ok_and(|puzzle| puzzle.is_connected())
}

fn low_cap(error: Error, draft: &Draft, puzzle: &Puzzle) -> Diagnostic {
    match least_cap(puzzle) {
        LeastCap { loses, wins: Some((wins, lowest)) } if wins == loses + 1 => {
            let help = format!("the least that wins is `max_hp = {wins}`, and health is then lowest at {lowest:?}");
            draft.mistake_at(lowest, error).help(help)
        }
        LeastCap { loses, wins: Some((wins, _)) } => draft.mistake(error).help(format!(
            "the least `max_hp` that wins is in {}..={wins}; raise `work_limit` to narrow that down",
            loses + 1
        )),
        LeastCap { loses: u32::MAX, .. } => draft.mistake(NO_HEALTH_IS_ENOUGH),
        LeastCap { loses, .. } => draft.mistake(error).help(format!(
            "the least `max_hp` that wins is above {loses}; raise `work_limit` to find it"
        )),
    }
}

/// The mistake of a level whose exact `min_hp` is not what it should be.
pub fn unexpected_hp(level: Level<'_>, expected: &Expected, draft: &Draft) -> Diagnostic {
    let (hp, Expected { range, spelling, site, .. }) = (level.min_hp(), expected);
    let lowest = level.route().lowest().map_or(level.start(), |step| step.at);
    let fix = if i128::from(hp) > *range.end() { "easier" } else { "harder" };
    let message = format!(
        "`min_hp` is {hp}, but `expect_hp` is `{spelling}`: the best route's health is lowest at {lowest:?}; make the way there {fix}, or change `expect_hp`"
    );
    draft.mistake_at(lowest, message).blame(Some(*site))
}
