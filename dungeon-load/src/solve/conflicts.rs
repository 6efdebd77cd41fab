//! Options that are wrong whatever the level holds. They are reported once, not for each level.

use dungeon_core::__private::validate;
use dungeon_core::{Check, Potions};

use crate::diagnostic::{Diagnostic, Mistakes};
use crate::marked::{Format, MarkedLevel};
use crate::settings::{Denial, Macro, Settings};

/// Reports such options, and marks them as unread.
pub fn check(called: Macro, options: &mut Settings, mistakes: &mut Mistakes) {
    let mut found: Vec<(&'static str, Diagnostic)> = Vec::new();
    let moves = options.moves();
    let mut refuse = |option, is_wrong: bool, message: &str| {
        if let (Some(site), true) = (options.site_of(option), is_wrong && options.trusts(&[option]))
        {
            found.push((option, site.mistake(message)));
        }
    };
    let is_once = options.potions.is_some_and(|potions| potions.value == Potions::Once);
    refuse(
        "keep_needs",
        options.keep_needs && is_once && options.is_four_way(),
        "with `moves = four_way` and `potions = once` a room's need depends on what was drunk, so there are none to keep: remove `keep_needs`",
    );
    refuse(
        "loot_hp",
        options.loot.is_none() && !options.legend.has_loot() && options.trusts(&["loot", "legend"]),
        "`loot_hp` has no loot to collect: add `loot = [[..]]` or a legend's `loot(n)`, or remove it",
    );
    refuse(
        "loot",
        options.legend.has_loot(),
        "both this option and the legend give loot: keep one",
    );
    refuse(
        "except",
        called != Macro::Levels,
        "`except` belongs to `levels!`: use that macro, or pick one level with `level = \"name\"`",
    );
    refuse(
        "level",
        called == Macro::Levels,
        "`levels!` takes every level: use `level!` for one, or leave some out with `except = [\"name\"]`",
    );
    if let Err(error) = validate::loot_moves(moves) {
        refuse("loot", !options.legend.has_loot(), &error.to_string());
    }

    if let Some(max_hp) = options.max_hp {
        found.extend(
            validate::max_hp(max_hp.value)
                .err()
                .map(|error| ("max_hp", max_hp.site.mistake(error))),
        );
    }
    if let Some(exits) = &options.exits {
        let error = validate::exit_count(exits.value.len()).err();
        found.extend(error.map(|error| ("exits", exits.site.mistake(error))));
    }
    for denial in &options.deny {
        let message = match denial.value {
            Denial::Layout(Check::DeadEnds) => {
                validate::dead_end_moves(moves).err().map(|error| error.to_string())
            }
            Denial::EasierThanPrevious if called != Macro::Levels => Some(
                "`easier_than_previous` compares levels: use `levels!`, or remove this check"
                    .to_owned(),
            ),
            _ => None,
        };
        found.extend(message.map(|message| ("deny", denial.site.mistake(message))));
    }
    for (option, mistake) in found {
        options.unread.push(option);
        mistakes.push(mistake);
    }
}

/// Reports a map or an editor's level without `moves`: nothing in it tells how it is walked.
pub fn moves_are_known(
    levels: &[Option<MarkedLevel>],
    options: &Settings,
    mistakes: &mut Mistakes,
) -> bool {
    let must_say = |marked: &&MarkedLevel| marked.is_from_editor() || marked.has(Format::Map);
    match levels.iter().flatten().find(must_say) {
        Some(marked) if options.moves.is_none() && options.trusts(&["moves"]) => {
            let what = if marked.is_from_editor() { "a level from an editor" } else { "a map" };
            mistakes.push(marked.site.mistake(format!(
                "{what} must say how the player moves: add `moves = four_way` or `moves = right_down`"
            )));
            false
        }
        _ => true,
    }
}
