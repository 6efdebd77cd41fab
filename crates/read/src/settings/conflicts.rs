//! Options that are wrong whatever the level holds. They are reported once, not for each level.

use dungeon_level::error::validate;
use dungeon_level::error::wording::{describe_effect, describe_health, describe_loot};
use dungeon_level::grid::rules::MAX_LOOT;
use dungeon_level::{Check, Error, Limits, Moves, Potions};

use super::Settings;
use super::legend::{Amount, Arm, Pattern, as_tag};
use super::setting::Setting;
use super::values::{Collect, Denial, Source};
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::{ADD_LARGE, advice, quoted};
use crate::diagnostic::site::Given;

/// Reports an option if it is set.
pub fn refuse<T>(option: &Setting<T>, message: &str, mistakes: &mut Mistakes) {
    mistakes.push_some(option.name().map(|name| name.mistake(message)));
}

/// Reports an option whose value fails a check.
fn vet<T>(option: &Setting<T>, check: impl Fn(&T) -> Result<(), Error>, mistakes: &mut Mistakes) {
    if let Some((site, Err(error))) = option.site().zip(option.get().map(check)) {
        mistakes.push(site.mistake(error).help(advice(error)));
    }
}

pub fn check(settings: &Settings, mistakes: &mut Mistakes) {
    let moves = settings.moves();
    let has_legend_loot = settings.legend().has_loot();
    let drinks_once = moves != Moves::RightDown && settings.potions.get() == Some(&Potions::Once);
    if drinks_once && settings.keep_needs.get() == Some(&true) {
        let message = "with `potions = once` a room's need depends on what was drunk, so there \
                       are none to keep: remove `keep_needs`";
        refuse(&settings.keep_needs, message, mistakes);
    }
    if settings.loot.is_unset() && !has_legend_loot {
        let message = "`loot_hp` has no loot to collect: add `loot = [[..]]` or a legend's \
                       `loot(n)`, or remove it";
        refuse(&settings.loot_hp, message, mistakes);
    }
    if has_legend_loot {
        refuse(&settings.loot, "both this option and the legend give loot: keep one", mistakes);
    }
    vet(&settings.step_cost, |&cost| validate::step_cost(cost, settings.limits()), mistakes);
    if let Some(Collect::Named(names)) = settings.collect.get() {
        names.iter().for_each(|name| refuse_ungiven(name, "collect", settings, mistakes));
    }
    check_arms(settings, mistakes);
    vet(&settings.max_hp, |&max_hp| validate::max_hp(max_hp), mistakes);
    check_balance(settings, mistakes);
    if let Some(Some(exits)) = settings.exits.get() {
        vet(&settings.exits, |_| validate::exit_count(exits.len()), mistakes);
    }
    for denial in settings.deny.items() {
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
        refuse(&settings.keep, message, mistakes);
    }
}

/// Reports a health that no player can have, and what the options about balance lack.
fn check_balance(settings: &Settings, mistakes: &mut Mistakes) {
    let max_hp = settings.max_hp.get().map_or(u32::MAX, |&max_hp| max_hp.max(1));
    for (word, option) in [("start_hp", &settings.start_hp), ("retry_hp", &settings.retry_hp)] {
        if let Setting::Set { value, site, .. } = *option
            && !(1..=max_hp).contains(&value)
        {
            mistakes.push(site.mistake(describe_health(word, value, max_hp).as_str()));
        }
    }
    if settings.start_hp.is_unset() {
        let message = "a margin is counted from the health with which the game starts: add \
                       `start_hp`, or remove `expect_margin`";
        refuse(&settings.expect_margin, message, mistakes);
    }
    let has_other_source = settings.source.get().is_some() && !settings.is_campaign();
    if has_other_source && !settings.is_borrowed(&settings.retry_hp) {
        let message = "`retry_hp` is the health with which a level of a campaign begins again: \
                       write `campaign = [..]` as the source, or use `start_hp`";
        refuse(&settings.retry_hp, message, mistakes);
    }
}

/// Reports the name of an item if no arm gives it.
fn refuse_ungiven(item: &Given<String>, option: &str, settings: &Settings, errors: &mut Mistakes) {
    let Given { value: name, site } = item;
    if !settings.legend().can_give(&name.to_lowercase()) {
        errors.push(site.mistake(format!(
            "no arm of the legend gives {}, so there is none to {option}: add one with \
             `item({name:?})`, or mend the name",
            quoted(name)
        )));
    }
}

/// Reports the amounts in the legend that are out of range, and the tests that cannot hold.
fn check_arms(settings: &Settings, mistakes: &mut Mistakes) {
    let fixed = |amount: Option<&Amount>| {
        if let Some(Amount::Fixed(number)) = amount { *number } else { 0 }
    };
    for Arm { patterns, guards, meanings, site, .. } in &settings.legend().arms {
        let onces = meanings.mechanics.iter().map(|written| written.parts().effect);
        for effect in
            [meanings.effect.as_ref(), meanings.each.as_ref()].into_iter().chain(onces).map(fixed)
        {
            let fits = |limits: Limits| effect.unsigned_abs() <= limits.max_effect() as u64;
            if !fits(settings.limits()) {
                let message = describe_effect(&effect.to_string(), None, settings.limits());
                let help = if fits(Limits::Large) { ADD_LARGE } else { "" };
                mistakes.push(site.mistake(message.as_str()).help(help));
            }
        }
        let loot = fixed(meanings.loot.as_ref());
        if !(0..=MAX_LOOT.into()).contains(&loot) {
            mistakes.push(site.mistake(describe_loot(&loot.to_string(), None).as_str()));
        }
        mistakes
            .keep(as_tag(fixed(meanings.tag.as_ref())).map_err(|message| site.mistake(message)));
        let is_empty = patterns.iter().any(|pattern| pattern.value == Pattern::Empty);
        let message = "an empty room is on no layer and has no property: remove the `if`";
        mistakes.push_some(
            guards.first().filter(|_| is_empty).map(|guard| guard.site.mistake(message)),
        );
    }
}

/// Reports a kept item that nothing gives, and what works only on a single level.
fn check_campaign(settings: &Settings, mistakes: &mut Mistakes) {
    for name in settings.keep.items() {
        if !settings.carries(&name.value.to_lowercase()) {
            refuse_ungiven(name, "keep", settings, mistakes);
        }
    }
    let easier =
        settings.deny.items().iter().find(|denial| denial.value == Denial::EasierThanPrevious);
    let keeps_needs = settings.keep_needs.get() == Some(&true);
    let alone = [
        ("`loot`", settings.loot.name()),
        ("the legend's `loot`", settings.legend.name().filter(|_| settings.legend().has_loot())),
        ("`keep_needs`", settings.keep_needs.name().filter(|_| keeps_needs)),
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
            [$((stringify!($name), settings.meant_here(&settings.$name))),*]
        };
    }
    let message = "is for a map or a file, and these rows are numbers already: remove it";
    for (name, site) in
        unused!(legend format layers level except skip_rows skip_cols comment split project anchor)
    {
        mistakes.push_some(site.map(|site| site.mistake(format!("`{name}` {message}"))));
    }
}
