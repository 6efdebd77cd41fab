//! Mistakes in the legend itself: amounts out of range, and names that no file has.

use dungeon_level::Limits;
use dungeon_level::error::wording::{describe_effect, describe_loot};
use dungeon_level::grid::rules::MAX_LOOT;

use super::resolve::bad_tag;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::{ADD_LARGE, choices, quoted};
use crate::marks::catalog::Catalog;
use crate::settings::Settings;
use crate::settings::legend::{Amount, Legend, Pattern, Written};

/// Checks the arms. The catalog is `None` when some file could not be read. Names are then not
/// checked, since that file may define them.
pub fn check(
    legend: &Legend,
    settings: &Settings,
    catalog: Option<&Catalog>,
) -> Result<(), Mistakes> {
    let mut mistakes = Mistakes::default();
    let fixed = |amount: &Option<Amount>| match amount {
        Some(Amount::Fixed(number)) => *number,
        _ => 0,
    };
    let most = settings.limits().max_effect();
    for arm in &legend.arms {
        let onces = arm.meanings.mechanics.iter().filter_map(|written| {
            if let Written::Once(Amount::Fixed(effect)) = written { Some(*effect) } else { None }
        });
        for effect in
            [fixed(&arm.meanings.effect), fixed(&arm.meanings.each)].into_iter().chain(onces)
        {
            if effect.unsigned_abs() > most as u64 {
                let large_would_do = effect.unsigned_abs() <= Limits::Large.max_effect() as u64;
                let mistake = arm.site.mistake(
                    describe_effect(&effect.to_string(), None, settings.limits()).as_str(),
                );
                mistakes.push(mistake.help(if large_would_do { ADD_LARGE } else { "" }));
            }
        }
        let loot = fixed(&arm.meanings.loot);
        let tag = fixed(&arm.meanings.tag);
        if !(0..=MAX_LOOT.into()).contains(&loot) {
            mistakes.push(arm.site.mistake(describe_loot(&loot.to_string(), None).as_str()));
        }
        if u8::try_from(tag).is_err() {
            mistakes.push(arm.site.mistake(bad_tag(tag)));
        }
        if !arm.guards.is_empty()
            && arm.patterns.iter().any(|pattern| pattern.value == Pattern::Empty)
        {
            mistakes.push(
                arm.guards[0]
                    .site
                    .mistake("an empty room is on no layer and has no property: remove the `if`"),
            );
        }
    }

    let Some(catalog) = catalog else { return mistakes.or(()) };
    for (arm, pattern) in legend
        .arms
        .iter()
        .flat_map(|arm| arm.tests().into_iter().map(move |pattern| (arm, pattern)))
    {
        let message = match (&pattern.value, &catalog.words) {
            // An included legend serves many levels.
            (Pattern::Layer(_) | Pattern::Tileset(..), _) if arm.depth > 0 => None,
            _ if arm.depth > 0 && !settings.source.is_included() => None,
            (Pattern::Layer(name), _) => catalog.refuse_layer(name),
            (Pattern::Tileset(name, _), _) if !catalog.tilesets.contains(name) => Some(format!(
                "there is no tileset {}: {}",
                quoted(name),
                choices(name, &catalog.tilesets, "tilesets")
            )),
            (Pattern::Numbers(_), _) if !catalog.has_numbers => Some(
                "nothing in a Tiled map is a bare number: write `tileset(\"name\", ids)` for tiles"
                    .to_owned(),
            ),
            (Pattern::Word(word), Some(words)) if !words.contains(word) => Some(format!(
                "the project defines no IntGrid value, entity or tile tag {}: {}",
                quoted(word),
                choices(word, words, "names")
            )),
            _ => None,
        };
        mistakes.push_some(message.map(|message| pattern.site.mistake(message)));
    }
    mistakes.or(())
}
