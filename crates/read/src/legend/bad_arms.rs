//! Names in the legend that no file has.

use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::{choices, list, quoted};
use crate::marks::catalog::{Catalog, note};
use crate::marks::level::MarkedLevel;
use crate::settings::Settings;
use crate::settings::format::Format;
use crate::settings::legend::{Legend, Pattern};

pub fn check_names(settings: &Settings, catalog: &Catalog) -> Result<(), Mistakes> {
    let mut mistakes = Mistakes::default();
    let has_numbers = catalog.formats.iter().any(|&format| format != Format::Tiled);
    let arms = settings.legend().arms.iter();
    for (arm, pattern) in
        arms.flat_map(|arm| arm.tests().into_iter().map(move |pattern| (arm, pattern)))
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
            (Pattern::Numbers(_), _) if !has_numbers => Some(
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

/// Help for a level that lacks a layer which the legend asks for, and has one that no arm names.
pub fn renamed_layer(legend: &Legend, level: &MarkedLevel) -> Option<String> {
    let mut asked = Vec::new();
    for pattern in legend.patterns() {
        if let Pattern::Layer(name) = &pattern.value {
            note(&mut asked, name);
        }
    }
    let unnamed =
        level.layers.iter().filter(|layer| !layer.names.iter().any(|name| asked.contains(name)));
    let unnamed: Vec<String> = unnamed.filter_map(|layer| layer.names.first().cloned()).collect();
    asked.retain(|name| !level.layers.iter().any(|layer| layer.names.contains(name)));
    let has_layers = level.is_from_editor() || level.layers.len() > 1;
    (has_layers && !asked.is_empty() && !unnamed.is_empty()).then(|| {
        format!(
            "the legend asks for the layer {}, which {} lacks, and no arm names its layer {}: if one \
             was renamed, give it and its arms one name",
            list(&asked, "and"),
            quoted(&level.name),
            list(&unnamed, "and")
        )
    })
}
