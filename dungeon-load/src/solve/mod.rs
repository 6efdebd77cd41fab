//! Drafts in, solved and checked levels out. The solving itself is `dungeon-core`'s.

mod check;
pub mod conflicts;
mod explain;

use dungeon_core::__private::{pack, validate};
use dungeon_core::{Error, Rules, min_hp_rows, solve_rows};

use crate::diagnostic::Mistakes;
use crate::draft::{Draft, Origin};
use crate::settings::{Denial, Macro, Settings};
use crate::words::quoted;

pub struct Solved {
    pub name: String,
    pub min_hp: u32,
    /// Empty for `dungeon!`, which gives only the number.
    pub packed: Vec<u8>,
}

/// Checks the form of every draft, and with `may_solve` solves those that are well formed.
pub fn all(
    drafts: Vec<Option<Draft>>,
    called: Macro,
    options: &Settings,
    may_solve: bool,
    mistakes: &mut Mistakes,
) -> Vec<Solved> {
    let must_rise = options.deny.iter().any(|denial| denial.value == Denial::EasierThanPrevious);
    let (mut levels, mut follows) = (Vec::<Solved>::new(), false);
    for draft in &drafts {
        let solved =
            draft.as_ref().and_then(|draft| one(draft, called, options, may_solve, mistakes));
        if let (Some(draft), Some(solved), Some(previous)) = (draft, &solved, levels.last())
            && must_rise
            && follows
            && solved.min_hp < previous.min_hp
        {
            mistakes.push(draft.mistake(format!(
                "level {} is easier than {} before it, with a `min_hp` of {} against {}: make it harder, or reorder the levels",
                quoted(&solved.name),
                quoted(&previous.name),
                solved.min_hp,
                previous.min_hp
            )));
        }
        follows = solved.is_some();
        levels.extend(solved);
    }
    levels
}

fn rules<'a>(draft: &'a Draft, options: &Settings) -> Rules<'a> {
    let mut rules = Rules::new()
        .start(draft.start)
        .exits(&draft.exits)
        .limits(options.limits)
        .moves(options.moves());
    rules = options.potions.map_or(rules, |potions| rules.potions(potions.value));
    rules = options.max_hp.map_or(rules, |max_hp| rules.max_hp(max_hp.value));
    options.work_limit.map_or(rules, |limit| rules.work_limit(limit.value))
}

/// Gives the level if it has an answer, even where a check of it fails.
fn one(
    draft: &Draft,
    called: Macro,
    options: &Settings,
    may_solve: bool,
    mistakes: &mut Mistakes,
) -> Option<Solved> {
    let name = draft.name().to_owned();
    let is_classic = options.given.len() == 1 && matches!(draft.origin, Origin::Literal(..));
    if called == Macro::Dungeon
        && is_classic
        && draft.effects.huge.is_empty()
        && let Ok(min_hp) = min_hp_rows(&draft.effects.rows)
    {
        return Some(Solved { name, min_hp, packed: Vec::new() });
    }

    let (rules, before) = (rules(draft, options), mistakes.count());
    check::check(draft, options, &rules, mistakes);
    if !may_solve || !draft.is_whole || mistakes.count() > before {
        return None;
    }
    let explain = |error: Error| explain::failure(error, draft, options, rules);
    let mut level = mistakes.keep(solve_rows(&draft.effects.rows, rules).map_err(explain))?;
    if let Some(expected) = &options.expect_hp {
        mistakes.push_some(explain::unexpected_hp(level.as_level(), expected, draft));
    }
    if let Some(loot) = options.loot.as_ref().map(|loot| &loot.value.grid).or(draft.loot.as_ref()) {
        let (mut amounts, mut has_some) = (Vec::new(), false);
        for row in &loot.rows {
            let mut unsigned = Vec::new();
            for &amount in row {
                unsigned.push(amount.max(0) as u32);
                has_some |= amount > 0;
            }
            amounts.push(unsigned);
        }
        // A legend with loot may also serve four-way levels, as long as they hold none.
        if validate::loot_moves(options.moves()).is_ok() || has_some {
            let looted = level.clone().with_loot(&amounts, options.loot_hp.map(|hp| hp.value));
            level = mistakes.keep(looted.map_err(explain)).unwrap_or(level);
        }
    }
    let mut checked = Vec::new();
    for denial in &options.deny {
        if let (Denial::Layout(check), false) = (denial.value, checked.contains(&denial.value)) {
            checked.push(denial.value);
            mistakes.keep(level.deny(check).map_err(explain));
        }
    }
    let packed = if called == Macro::Dungeon {
        Vec::new()
    } else {
        pack(&level, &draft.tags, options.keep_needs)
    };
    Some(Solved { name, min_hp: level.min_hp(), packed })
}
