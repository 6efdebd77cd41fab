//! Turns a solver's error into a mistake that a designer can mend the level from.

use dungeon_core::__private::{LeastCap, least_cap};
use dungeon_core::{Error, ErrorKind, Level, Limits, Moves, Rules, WALL, solve_rows};

use crate::diagnostic::Diagnostic;
use crate::draft::Draft;
use crate::settings::{Expected, Given, Settings};
use crate::words::advice;

pub fn failure(error: Error, draft: &Draft, options: &Settings, rules: Rules<'_>) -> Diagnostic {
    let at_option = |mistake: Diagnostic, site: Option<_>| {
        let site = site.unwrap_or(mistake.site);
        mistake.at(site)
    };
    let mistake = match error.kind() {
        ErrorKind::WalledOff { nearest, .. } => {
            let mistake = draft.mistake_at(nearest, error);
            if !options.is_four_way() && four_way_would_do(draft) {
                mistake.help(
                    "moves go only right and down; with `moves = four_way` an exit can be reached",
                )
            } else {
                mistake
            }
        }
        ErrorKind::MaxHpTooLow { .. } => {
            at_option(low_cap(error, draft, rules), options.max_hp.map(|max_hp| max_hp.site))
        }
        ErrorKind::Denied { first: [Some(first), ..], .. } => draft.mistake_at(first, error),
        ErrorKind::WorkLimit { .. } | ErrorKind::LootWorkLimit { .. } => {
            at_option(draft.mistake(error), options.work_limit.map(|limit| limit.site))
        }
        ErrorKind::LootHpOutOfRange { .. } => {
            at_option(draft.mistake(error), options.loot_hp.map(|hp| hp.site))
        }
        _ => draft.mistake(error),
    };
    mistake.and(advice(error))
}

/// Whether a walk in four directions reaches an exit, whatever the health.
fn four_way_would_do(draft: &Draft) -> bool {
    let mut rows = draft.effects.rows.clone();
    for row in &mut rows {
        for room in row {
            *room = if *room == WALL { WALL } else { 0 };
        }
    }
    let rules = Rules::new().moves(Moves::FourWay).limits(Limits::Large);
    solve_rows(&rows, rules.start(draft.start).exits(&draft.exits)).is_ok()
}

fn low_cap(error: Error, draft: &Draft, rules: Rules<'_>) -> Diagnostic {
    let rows: Vec<&[i32]> = draft.effects.rows.iter().map(Vec::as_slice).collect();
    match least_cap(&rows, rules) {
        LeastCap { loses, wins: Some((wins, lowest)) } if wins == loses + 1 => {
            let help = format!("the least that wins is `max_hp = {wins}`, and health is then lowest at {lowest:?}");
            draft.mistake_at(lowest, error).help(help)
        }
        LeastCap { loses, wins: Some((wins, _)) } => draft.mistake(error).help(format!(
            "the least `max_hp` that wins is in {}..={wins}; raise `work_limit` to narrow that down",
            loses + 1
        )),
        LeastCap { loses: u32::MAX, .. } => draft.mistake(error).and("note: no `max_hp` is enough"),
        LeastCap { loses, .. } => draft.mistake(error).help(format!(
            "the least `max_hp` that wins is above {loses}; raise `work_limit` to find it"
        )),
    }
}

pub fn unexpected_hp(
    level: Level<'_>,
    expected: &Given<Expected>,
    draft: &Draft,
) -> Option<Diagnostic> {
    let (hp, Expected { range, spelling }) = (level.min_hp(), &expected.value);
    if range.contains(&hp.into()) {
        return None;
    }
    let lowest = level.route().lowest()?.at;
    let fix = if i128::from(hp) > *range.end() { "easier" } else { "harder" };
    let message = format!(
        "`min_hp` is {hp}, but `expect_hp` is `{spelling}`: the best route's health is lowest at {lowest:?}; make the way there {fix}, or change `expect_hp`"
    );
    Some(draft.mistake_at(lowest, message).at(expected.site))
}
