//! The levels of a map, a table or an array.

use super::array::{self, Members};
use super::context::{Context, ReadLevel};
use super::map;
use super::sections::{self, Section};
use super::table;
use super::text_layer::{self, TextLayer};
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::quoted;
use crate::files::paths::stem;
use crate::files::text::Text;
use crate::marks::catalog::note;
use crate::settings::format::Format;

/// The most levels in one text. All are held at once, at a few kilobytes each.
const MOST_LEVELS: usize = 50_000;

/// One level of a text, with what stands around its rows.
struct Named {
    title: Option<String>,
    layer: Result<TextLayer, Mistakes>,
    notes: Vec<String>,
    properties: Vec<(String, String)>,
}

impl Named {
    fn new(title: Option<String>, layer: Result<TextLayer, Mistakes>) -> Self {
        Self { title, layer, notes: Vec::new(), properties: Vec::new() }
    }
}

impl Context<'_, '_> {
    /// A level that has no name of its own is named after its file, and numbered if it is one of
    /// several.
    pub(super) fn text_levels(&mut self, text: Text, format: Format) -> Vec<ReadLevel> {
        let path = text.path.clone();
        let site = text.site;
        let file = path.as_deref().map(stem).unwrap_or_default();
        let layers = self.layers(text, format, false);
        let is_several = layers.len() > 1;
        let mut found = Vec::new();
        for (Named { title, layer, notes, properties }, number) in layers.into_iter().zip(1..) {
            let is_named = title.is_some() || is_several;
            let numbered = || {
                if is_several {
                    format!("{file} {number}").trim_start().to_owned()
                } else {
                    file.clone()
                }
            };
            let name = title.unwrap_or_else(numbered);
            if is_named {
                self.catalog.levels.push(name.clone());
            }
            let is_whole_file = self.hints.level.as_ref() == Some(&file);
            if !is_named
                || is_whole_file
                || self.reads_level(path.as_deref().unwrap_or_default(), Some(&name))
            {
                let mut level = layer.and_then(|layer| text_layer::stack(vec![layer], site));
                if let Ok(level) = &mut level {
                    level.name.clone_from(&name);
                    level.notes = notes;
                    level.properties = properties;
                    if is_named && path.is_some() {
                        level.title += &format!(", level {}", quoted(&name));
                    }
                }
                found.push(ReadLevel::new(name, path.clone(), level));
            }
        }
        found
    }

    /// One file of a stack. One layer of several may leave rooms empty.
    pub(super) fn stack_layer(
        &mut self,
        text: Text,
        format: Format,
        is_layer: bool,
    ) -> Result<TextLayer, Mistakes> {
        let several = text.mistake_in(
            "a file of a stack is one layer, and this has several grids: put each in a file of \
             its own",
        );
        let [Named { layer, .. }] =
            <[Named; 1]>::try_from(self.layers(text, format, is_layer)).map_err(|_| several)?;
        layer
    }

    fn layers(&mut self, text: Text, format: Format, is_layer: bool) -> Vec<Named> {
        let hints = self.hints;
        let catalog = &mut self.catalog;
        catalog.words = None;
        catalog.has_numbers = true;
        text.path.iter().for_each(|path| note(&mut catalog.layers, &stem(path)));
        let whole = text.clone();
        let too_many = |count: usize| {
            let message = format!(
                "there are {count} levels here, and one file or map may hold {MOST_LEVELS}: check \
                 them in several parts"
            );
            vec![Named::new(None, Err(whole.mistake_in(message).into()))]
        };
        #[cfg(feature = "sokoban")]
        if format == Format::Sokoban {
            let named = |entry: super::sokoban::Entry| Named {
                title: entry.title,
                layer: entry.layer.map_err(Mistakes::from),
                notes: entry.notes,
                properties: entry.properties,
            };
            let entries = super::sokoban::read(&text, hints);
            return if entries.len() > MOST_LEVELS {
                too_many(entries.len())
            } else {
                entries.into_iter().map(named).collect()
            };
        }
        if format == Format::Sokoban {
            let message = "only a game's own rules can play Sokoban: read this file with `Loader::prove`, which needs the features `load` and `search`";
            return vec![Named::new(None, Err(text.mistake_in(message).into()))];
        }
        if format == Format::Array {
            return match array::members(&text) {
                Ok(Members { grids, .. }) if grids.len() > MOST_LEVELS => too_many(grids.len()),
                Ok(Members { grids, unread }) => {
                    let read = |(name, at)| {
                        let layer = array::read(&text, at, hints.limits);
                        Named::new(
                            name,
                            layer.map(|layer| TextLayer { doubts: unread.clone(), ..layer }),
                        )
                    };
                    grids.into_iter().map(read).collect()
                }
                Err(mistake) => vec![Named::new(None, Err(mistake.into()))],
            };
        }
        *if format == Format::Map { &mut catalog.has_map } else { &mut catalog.has_table } = true;
        let skip_rows = hints.skip_rows.filter(|_| !self.skips_only_tables);
        let read = |Section { name, text, doubts, comments }| {
            let skipped = if format == Format::Map { skip_rows } else { hints.skip_rows };
            let lines = text.body.lines().skip_while(|line| line.trim().is_empty());
            let notes = comments
                .into_iter()
                .chain(lines.take(skipped.unwrap_or(0)).map(|line| line.trim().to_owned()))
                .collect();
            let mut layer = match format {
                Format::Map => map::read(text, skip_rows, hints).map_err(Mistakes::from),
                _ => table::grid::read(text, format, is_layer, hints),
            };
            if let Ok(layer) = &mut layer {
                layer.doubts.extend(doubts);
            }
            Named { notes, ..Named::new(name, layer) }
        };
        let sections = sections::sections(text, hints);
        if sections.len() > MOST_LEVELS {
            too_many(sections.len())
        } else {
            sections.into_iter().map(read).collect()
        }
    }
}
