//! The little that the readers need to know of the settings.

use dungeon_level::Limits;

use crate::files::paths::PathRef;
use crate::marks::vocabulary::Vocabulary;
use crate::settings::Settings;
use crate::settings::format::Format;
use crate::settings::legend::Pattern;
use crate::settings::values::{Anchor, Names};

#[derive(Default)]
pub struct Hints {
    pub limits: Limits,
    pub format: Option<Format>,
    pub skip_rows: Option<usize>,
    pub skip_cols: Option<usize>,
    /// What a line of comment may begin with.
    pub comments: Vec<String>,
    /// Whether blank lines part the levels of a text.
    pub splits: bool,
    pub project: Option<PathRef>,
    pub anchor: Anchor,
    /// The only layers to read.
    pub layers: Option<Vec<String>>,
    /// The only level to read.
    pub level: Option<String>,
    pub except: Vec<String>,
    /// Whether `except` leaves out only levels of a project, since the file was asked for by name.
    pub keeps_files: bool,
    pub vocabulary: Vocabulary,
    /// The layers that the legend names.
    pub named_layers: Vec<String>,
    /// The tilesets that the legend names.
    pub named_tilesets: Vec<String>,
    /// Whether the legend asks which objects are referred to, or how often.
    pub needs_targets: bool,
    /// Whether the legend asks anything of properties or references.
    pub needs_properties: bool,
    /// Whether the legend gives a room without a mark a meaning.
    pub allows_empty: bool,
}

impl Hints {
    pub fn of(settings: &Settings) -> Self {
        let Settings { format, layers, level, except, skip_rows, skip_cols, .. } = settings;
        let legend = settings.legend();
        let plain = |names: &Names| names.iter().map(|name| name.value.clone()).collect();
        // A world is one level, so `level` picks none of its parts.
        let level = level.get().filter(|_| !settings.has_parts());
        let mut hints = Self {
            limits: settings.limits(),
            format: format.get().copied(),
            skip_rows: skip_rows.get().copied(),
            skip_cols: skip_cols.get().copied(),
            comments: settings.comment.get().cloned().unwrap_or_default(),
            splits: !settings.split.is_unset(),
            project: settings.project.get().cloned(),
            anchor: settings.anchor.get().copied().unwrap_or_default(),
            layers: layers.get().map(plain),
            level: level.cloned(),
            except: except.get().filter(|_| level.is_none()).map(plain).unwrap_or_default(),
            keeps_files: settings.is_borrowed(except),
            needs_targets: legend.counts_references(),
            needs_properties: legend.asks_for_properties(),
            ..Self::default()
        };
        for pattern in legend.patterns() {
            match &pattern.value {
                Pattern::Word(word) => hints.vocabulary.add(word),
                Pattern::Chars(chars) => hints.vocabulary.chars.push(chars.clone()),
                Pattern::Layer(name) => hints.named_layers.push(name.clone()),
                Pattern::Tileset(name, _) => hints.named_tilesets.push(name.clone()),
                Pattern::Empty => hints.allows_empty = true,
                _ => {}
            }
        }
        hints
    }

    /// Whether `layers` lets a layer with one of these names be read.
    pub fn reads_layer(&self, names: &[String]) -> bool {
        self.layers.as_ref().is_none_or(|only| only.iter().any(|name| names.contains(name)))
    }
}
