//! Finds every fault in one level's form, where `dungeon-core`'s solvers would stop at the first.

use dungeon_core::__private::{describe_effect, describe_loot, validate};
use dungeon_core::{Error, Pos, Rules, WALL};

use crate::diagnostic::{Diagnostic, Mistakes, Site};
use crate::draft::Draft;
use crate::settings::{Given, Numbers, Rows, Settings};
use crate::words::advice;

/// More digits than this are cut from a message.
const MOST_DIGITS: usize = 60;

pub fn check(draft: &Draft, options: &Settings, rules: &Rules<'_>, mistakes: &mut Mistakes) {
    effects(draft, options, mistakes);
    if !draft.is_whole {
        return;
    }
    let (effects, cols) = (draft.effects.rows.concat(), draft.effects.rows[0].len());
    let mut report = |result: Result<(), Error>, at: Pos, option: Option<Site>| {
        let Err(error) = result else { return };
        mistakes.push_with(|| {
            let is_inside = at.0 < draft.effects.rows.len() && at.1 < cols;
            let mistake =
                if is_inside { draft.mistake_at(at, error) } else { draft.mistake(error) };
            let site = option.unwrap_or(mistake.site);
            mistake.at(site).and(advice(error))
        });
    };
    if options.trusts(&["start"]) {
        report(
            validate::start(&effects, cols, draft.start),
            draft.start,
            options.start.map(|start| start.site),
        );
    }
    if options.trusts(&["exits"]) {
        for (i, &exit) in draft.exits.iter().enumerate() {
            let option = options.exits.as_ref().map(|exits| exits.value[i].site);
            if option.is_some() || exit != draft.start || options.start.is_some() {
                report(validate::exit(&effects, cols, exit), exit, option);
            }
        }
    }
    if options.trusts(&["potions", "moves"])
        && let Err(error) = validate::potions(&effects, cols, rules)
        && let dungeon_core::ErrorKind::PotionsUnset { at, .. } = error.kind()
    {
        report(Err(error), at, None);
    }
    match (&options.loot, &draft.loot) {
        (Some(loot), _) if options.trusts(&["loot"]) => written_loot(draft, loot, mistakes),
        (_, Some(loot)) => amounts(draft, loot, &|_, mistake| mistake, mistakes),
        _ => {}
    }
}

fn short(digits: &str) -> String {
    if digits.len() > MOST_DIGITS {
        format!("{}…", &digits[..MOST_DIGITS])
    } else {
        digits.to_owned()
    }
}

fn effects(draft: &Draft, options: &Settings, mistakes: &mut Mistakes) {
    let (limits, most) = (options.limits, options.limits.max_effect());
    for (row, effects) in draft.effects.rows.iter().enumerate() {
        let (effects, mut col) = (&effects[..], 0);
        while col < effects.len() {
            let effect = effects[col];
            if (effect > most || effect < -most)
                && effect != WALL
                && let Err(error) = validate::effect(effect, (row, col), limits)
            {
                mistakes.push_with(|| draft.mistake_at((row, col), error).and(advice(error)));
            }
            col += 1;
        }
    }
    for (at, digits) in &draft.effects.huge {
        mistakes.push_with(|| {
            draft.mistake_at(*at, describe_effect(&short(digits), Some(*at), limits).as_str())
        });
    }
}

/// The option `loot`, whose mistakes point into it.
fn written_loot(draft: &Draft, loot: &Given<Rows>, mistakes: &mut Mistakes) {
    let (level, Rows { grid, sites, .. }) = (&draft.effects.rows, &loot.value);
    if let Err(error) = validate::loot_rows(grid.rows.len(), level.len()) {
        return mistakes.push(draft.mistake(error).at(loot.site));
    }
    let (before, mut previous) = (mistakes.count(), None);
    for (row, amounts) in grid.rows.iter().enumerate() {
        let is_repeat = previous.replace(amounts.len()) == Some(amounts.len());
        if let (Err(error), false) =
            (validate::loot_row(row, amounts.len(), level[0].len()), is_repeat)
        {
            mistakes.push(draft.mistake(error).at(sites[row]));
        }
    }
    if mistakes.count() == before {
        amounts(draft, grid, &|at, mistake| mistake.at(sites[at.0].cell(at.1)), mistakes);
    }
}

fn amounts(
    draft: &Draft,
    loot: &Numbers,
    point: &dyn Fn(Pos, Diagnostic) -> Diagnostic,
    mistakes: &mut Mistakes,
) {
    let mut report = |at, message: &dyn Fn() -> String| {
        mistakes.push_with(|| point(at, draft.mistake_at(at, message())));
    };
    let out_of_range =
        |digits: &str, at| describe_loot(&short(digits), Some(at)).as_str().to_owned();
    for (row, (amounts, effects)) in loot.rows.iter().zip(&draft.effects.rows).enumerate() {
        for (col, (&amount, &effect)) in amounts.iter().zip(effects).enumerate() {
            let at = (row, col);
            match amount {
                0 => {}
                WALL if effect == WALL => {}
                WALL => report(at, &|| {
                    format!(
                        "the loot has `WALL` at {at:?}, where the level has none: write an amount"
                    )
                }),
                _ if amount < 0 => report(at, &|| out_of_range(&amount.to_string(), at)),
                _ => {
                    if let Err(error) = validate::loot(amount as u32, at, effect == WALL) {
                        report(at, &|| error.to_string());
                    }
                }
            }
        }
    }
    loot.huge.iter().for_each(|(at, digits)| report(*at, &|| out_of_range(digits, *at)));
}
