//! Options that are wrong whatever the level holds. They are reported once, not for each level.

use dungeon_level::error::validate;
use dungeon_level::{Check, Moves, Potions};

use super::Settings;
use super::setting::Setting;
use super::values::{Collect, Denial, Source};
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::{advice, quoted};

/// Reports an option if it is set, and makes it invalid.
pub fn refuse<T>(option: &mut Setting<T>, message: &str, mistakes: &mut Mistakes) {
    if let Some(name) = option.name() {
        mistakes.push(name.mistake(message));
        *option = Setting::Invalid;
    }
}

/// Reports such options, and makes them invalid.
pub fn check(settings: &mut Settings, mistakes: &mut Mistakes) {
    let moves = settings.moves();
    let has_legend_loot = settings.has_legend_loot();
    let has_needs = match moves {
        Moves::RightDown => true,
        _ => settings.potions.get() != Some(&Potions::Once),
    };
    if !has_needs && settings.keep_needs.get() == Some(&true) {
        let message = "with `potions = once` a room's need depends on what was drunk, so there \
                       are none to keep: remove `keep_needs`";
        refuse(&mut settings.keep_needs, message, mistakes);
    }
    if settings.loot.is_unset() && !has_legend_loot && !settings.legend.is_invalid() {
        let message = "`loot_hp` has no loot to collect: add `loot = [[..]]` or a legend's \
                       `loot(n)`, or remove it";
        refuse(&mut settings.loot_hp, message, mistakes);
    }
    if has_legend_loot {
        refuse(&mut settings.loot, "both this option and the legend give loot: keep one", mistakes);
    }
    if let Setting::Set { value, site, .. } = settings.step_cost
        && let Err(error) = validate::step_cost(value, settings.limits())
    {
        mistakes.push(site.mistake(error).help(advice(error)));
        settings.step_cost = Setting::Invalid;
    }
    if let (Some(Collect::Named(names)), false) =
        (settings.collect.get(), settings.legend.is_invalid())
    {
        let can_give = |name: &str| {
            settings.legend.get().is_some_and(|legend| legend.can_give(&name.to_lowercase()))
        };
        for name in names.iter().filter(|name| !can_give(&name.value)) {
            let message = format!(
                "no arm of the legend gives {}, so there is none to collect: add one with \
                 `item({:?})`, or mend the name",
                quoted(&name.value),
                name.value
            );
            mistakes.push(name.site.mistake(message));
        }
    }
    if let Setting::Set { value, site, .. } = settings.max_hp
        && let Err(error) = validate::max_hp(value)
    {
        mistakes.push(site.mistake(error));
        settings.max_hp = Setting::Invalid;
    }
    if let Setting::Set { value: Some(value), site, .. } = &settings.exits
        && let Err(error) = validate::exit_count(value.len())
    {
        mistakes.push(site.mistake(error));
        settings.exits = Setting::Invalid;
    }
    for denial in settings.deny.get().into_iter().flatten() {
        if let (Denial::Layout(Check::DeadEnds), Err(error)) =
            (denial.value, validate::dead_end_moves(moves))
        {
            mistakes.push(denial.site.mistake(error));
        }
    }
    if let Some(Source::Rows(_)) = settings.source.get() {
        refuse_reading(settings, mistakes);
    }
    if settings.is_campaign() {
        check_campaign(settings, mistakes);
    } else if settings.source.get().is_some() && !settings.is_borrowed(&settings.keep) {
        let message = "`keep` says what goes from one level of a campaign to the next: write \
                       `campaign = [..]` as the source, or remove it";
        refuse(&mut settings.keep, message, mistakes);
    }
}

/// Reports a kept item that nothing gives, and what works only on a single level.
fn check_campaign(settings: &mut Settings, mistakes: &mut Mistakes) {
    let carried = settings.carry.get().map_or(&[][..], Vec::as_slice);
    for name in settings.keep.get().map_or(&[][..], Vec::as_slice) {
        let word = name.value.to_lowercase();
        if !settings.legend.is_invalid()
            && !settings.legend.get().is_some_and(|legend| legend.can_give(&word))
            && !carried.iter().any(|held| held.value.to_lowercase() == word)
        {
            mistakes.push(name.site.mistake(format!(
                "no arm of the legend gives {}, so there is none to keep: add one with \
                 `item({:?})`, or mend the name",
                quoted(&name.value),
                name.value
            )));
        }
    }
    let easier = settings
        .deny
        .get()
        .into_iter()
        .flatten()
        .find(|denial| denial.value == Denial::EasierThanPrevious);
    let alone = [
        ("`loot`", settings.loot.name()),
        ("the legend's `loot`", settings.legend.name().filter(|_| settings.has_legend_loot())),
        (
            "`keep_needs`",
            settings.keep_needs.name().filter(|_| settings.keep_needs.get() == Some(&true)),
        ),
        ("`own_rules`", settings.own_rules.name().filter(|_| settings.has_own_rules())),
        ("`easier_than_previous`", easier.map(|denial| denial.site)),
    ];
    for (what, site) in alone {
        mistakes.push_some(site.map(|site| {
            site.mistake(format!(
                "{what} is for levels that are each played alone, and a campaign is one game: \
                 remove it, or read the levels with `files`"
            ))
        }));
    }
}

/// Reports the options that rows of numbers have no use for.
fn refuse_reading(settings: &Settings, mistakes: &mut Mistakes) {
    macro_rules! unused {
        ($($name:ident)*) => {
            [$((stringify!($name), settings.$name.name(), settings.is_borrowed(&settings.$name))),*]
        };
    }
    for (name, site, is_borrowed) in
        unused!(legend format layers level except skip_rows skip_cols comment split project anchor)
    {
        if let (Some(site), false) = (site, is_borrowed) {
            mistakes.push(site.mistake(format!(
                "`{name}` is for a map or a file, and these rows are numbers already: remove it"
            )));
        }
    }
}
