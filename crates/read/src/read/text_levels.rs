//! The levels of a map, a table or an array.

use super::array::{self, Members};
use super::context::{Context, ReadLevel};
use super::map;
use super::sections::{self, Section};
use super::table;
use super::text_layer::{self, TextLayer, TextLevel};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::quoted;
use crate::files::paths::stem;
use crate::files::text::Text;
use crate::marks::catalog::note;
use crate::settings::format::Format;

/// The most levels in one text. All are held at once, at a few kilobytes each.
const MOST_LEVELS: usize = 50_000;

impl Context<'_, '_> {
    /// A level that has no name of its own is named after its file, and numbered if it is one of
    /// several.
    pub(super) fn text_levels(&mut self, text: Text, format: Format) -> Vec<ReadLevel> {
        let path = text.path.clone();
        let site = text.site;
        let file = path.as_deref().map(stem).unwrap_or_default();
        let unread = |mistake: Diagnostic| vec![TextLevel::new(None, Err(mistake.into()))];
        let layers = self.layers(text, format, false).unwrap_or_else(unread);
        let limits = self.hints.limits;
        let is_several = layers.len() > 1;
        let mut found = Vec::new();
        for (TextLevel { title, layer, notes, properties }, number) in layers.into_iter().zip(1..) {
            let is_named = title.is_some() || is_several;
            let name = match title {
                None if is_several => format!("{file} {number}").trim_start().to_owned(),
                title => title.unwrap_or_else(|| file.clone()),
            };
            if is_named {
                self.catalog.levels.push(name.clone());
            }
            let is_whole_file = self.hints.level.as_ref() == Some(&file);
            if !is_named
                || is_whole_file
                || self.reads_level(path.as_deref().unwrap_or_default(), Some(&name))
            {
                let mut level =
                    layer.and_then(|layer| text_layer::stack(vec![layer], site, limits));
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
        if format.is_editor() {
            let message = "a stack is made of maps and tables, and this file has layers of its own: \
                           read it with `file`";
            return Err(text.site.mistake(message).into());
        }
        let several = text.mistake_in(
            "a file of a stack is one layer, and this has several grids: put each in a file of \
             its own",
        );
        let levels = self.layers(text, format, is_layer)?;
        let [level] = <[TextLevel; 1]>::try_from(levels).map_err(|_| several)?;
        level.layer
    }

    fn layers(
        &mut self,
        text: Text,
        format: Format,
        is_layer: bool,
    ) -> Result<Vec<TextLevel>, Diagnostic> {
        let hints = self.hints;
        let catalog = &mut self.catalog;
        catalog.words = None;
        catalog.formats.push(format);
        text.path.iter().for_each(|path| note(&mut catalog.layers, &stem(path)));
        #[cfg(feature = "sokoban")]
        if format == Format::Sokoban {
            return within_limit(&text, super::sokoban::read(&text, hints)?);
        }
        if format == Format::Sokoban {
            return Err(text.mistake_in(
                "only a game's own rules can play Sokoban: read this file with `Loader::prove`, \
                 which needs the features `load` and `search`",
            ));
        } else if format == Format::Array {
            let Members { grids, unread } = array::members(&text)?;
            let read = |(title, at)| {
                let layer = array::read(&text, at, hints.limits);
                TextLevel::new(
                    title,
                    layer.map(|layer| TextLayer { doubts: unread.clone(), ..layer }),
                )
            };
            return Ok(within_limit(&text, grids)?.into_iter().map(read).collect());
        }
        let skip_rows = hints.skip_rows.filter(|_| !self.skips_only_tables);
        let read = |Section { name, text, doubts, comments }| {
            let skipped = if format == Format::Map { skip_rows } else { hints.skip_rows };
            let lines = text.body.lines().skip_while(|line| line.trim().is_empty());
            let mut notes = comments;
            notes.extend(lines.take(skipped.unwrap_or(0)).map(|line| line.trim().to_owned()));
            let mut layer = match format {
                Format::Map => map::read(text, skip_rows, hints).map_err(Mistakes::from),
                _ => table::grid::read(text, format, is_layer, hints),
            };
            if let Ok(layer) = &mut layer {
                layer.doubts.extend(doubts);
            }
            TextLevel { notes, ..TextLevel::new(name, layer) }
        };
        let sections = within_limit(&text, sections::sections(text.clone(), hints))?;
        Ok(sections.into_iter().map(read).collect())
    }
}

fn within_limit<T>(text: &Text, levels: Vec<T>) -> Result<Vec<T>, Diagnostic> {
    match levels.len() {
        ..=MOST_LEVELS => Ok(levels),
        count => Err(text.mistake_in(format!(
            "there are {count} levels here, and one file or map may hold {MOST_LEVELS}: check \
             them in several parts"
        ))),
    }
}
