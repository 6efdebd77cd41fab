//! Files and text in, marked levels out.

mod array;
mod cells;
pub mod context;
mod formats;
pub mod hints;
mod interner;
#[cfg(feature = "editors")]
mod json;
mod json_skip;
#[cfg(feature = "ldtk")]
mod ldtk;
mod map;
mod map_doubts;
#[cfg(feature = "editors")]
mod references;
mod sections;
#[cfg(feature = "sokoban")]
mod sokoban;
mod symbols;
mod table;
mod text_layer;
mod text_levels;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "tiled")]
mod tiled_project;
pub mod unknown_names;

use std::collections::HashSet;

use dungeon_level::Limits;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::quoted;
use crate::diagnostic::site::Site;
use crate::files::access::FileToOpen;
use crate::files::paths::{PathRef, extension, stem};
use crate::files::text::Text;
use crate::marks::catalog::note;
use crate::marks::level::MarkedLevel;
use crate::settings::format::Format;
use crate::settings::values::is_called;
use context::{Context, ReadLevel};

/// Refuses a campaign whose levels take at least so many rows and columns, if that is too many rooms.
pub(crate) fn check_campaign_size(rows: usize, cols: usize, site: Site) -> Result<(), Diagnostic> {
    let most = Limits::Large.max_side().pow(2);
    if rows.saturating_mul(cols) <= most {
        return Ok(());
    }
    Err(site.mistake(format!(
        "the levels take at least {rows} rows of {cols} rooms below each other, and a campaign has \
         at most {most} rooms: split it, and begin the later half with `carry`"
    )))
}

impl Context<'_, '_> {
    /// The levels that are drawn in the settings.
    pub fn read_map(&mut self, body: &str, site: Site) -> Vec<ReadLevel> {
        self.text_levels(Text::new(None, body, site), self.hints.format.unwrap_or(Format::Map))
    }

    /// The levels of a file. If it cannot be read, it is one level with that mistake.
    pub fn read_file(&mut self, file: &FileToOpen) -> Vec<ReadLevel> {
        self.file(file).unwrap_or_else(|mistakes| vec![named_after(file, Err(mistakes))])
    }

    /// The parts of a world, or of the `campaign` at this site. A campaign is read no further once it
    /// is sure to be too large.
    pub fn read_world(
        &mut self,
        paths: &[PathRef],
        campaign: Option<Site>,
        mistakes: &mut Mistakes,
    ) -> Vec<ReadLevel> {
        let mut parts = Vec::new();
        let (mut rows, mut cols) = (0, 0);
        for (number, file) in self.files_for(paths, mistakes).iter().enumerate() {
            let is_world = extension(&file.path) == "world";
            let found = if is_world {
                self.tiled_world(file)
                    .unwrap_or_else(|mistakes| vec![named_after(file, Err(mistakes))])
            } else {
                self.read_file(file)
            };
            // The maps of a world may lie side by side, so only its tallest is sure to add its rows.
            let levels = found.iter().flat_map(|part| &part.level);
            let heights = levels.clone().map(|level| level.rows + 1);
            rows += if is_world { heights.max().unwrap_or(0) } else { heights.sum() };
            cols = levels.fold(cols, |cols, level| level.cols.max(cols));
            if let Some(Err(mistake)) = campaign.map(|site| check_campaign_size(rows, cols, site)) {
                mistakes.push(mistake);
                return Vec::new();
            }
            for mut part in found {
                if let Ok(level) = &mut part.level
                    && let Some(surface) = &mut level.world_place.surface
                {
                    surface.file = number;
                }
                parts.push(part);
            }
        }
        parts
    }

    #[cfg(feature = "tiled")]
    fn tiled_world(&mut self, file: &FileToOpen) -> Result<Vec<ReadLevel>, Mistakes> {
        let text = self.access.open(file)?;
        let mut parts = Vec::new();
        for (map, at) in tiled::world::maps(&text, self.access)? {
            for mut part in self.read_file(&map) {
                if let Ok(MarkedLevel { world_place, .. }) = &mut part.level {
                    world_place.surface =
                        Some(crate::marks::world_place::Surface { file: 0, world: 0, depth: None });
                    world_place.move_by(at);
                }
                part.source.other_paths.push(file.path.clone());
                parts.push(part);
            }
        }
        Ok(parts)
    }

    #[cfg(not(feature = "tiled"))]
    fn tiled_world(&mut self, file: &FileToOpen) -> Result<Vec<ReadLevel>, Mistakes> {
        Err(lacks_feature(file, "a Tiled world", "tiled"))
    }

    /// One level, with a layer from each file.
    pub fn read_stack(
        &mut self,
        paths: &[PathRef],
        site: Site,
        mistakes: &mut Mistakes,
    ) -> Vec<ReadLevel> {
        let before = mistakes.count();
        let files = self.files_for(paths, mistakes);
        if mistakes.count() > before || self.leaves_out(&files[0].path) {
            return Vec::new();
        }
        let Some(level) = self.stack(&files, site).transpose() else { return Vec::new() };
        let mut found = named_after(&files[0], level);
        found.source.other_paths = files.into_iter().map(|file| file.path).collect();
        vec![found]
    }

    /// The files that paths stand for. A `*` passes over those that came before it.
    pub fn files_for(&mut self, paths: &[PathRef], mistakes: &mut Mistakes) -> Vec<FileToOpen> {
        let mut files = Vec::new();
        let mut listed = HashSet::new();
        for path in paths {
            for file in mistakes.keep(self.access.find(path)).unwrap_or_default() {
                if listed.insert(file.path.clone())
                    || file.path.ends_with(&path.written)
                    || !path.written.contains('*')
                {
                    files.push(file);
                }
            }
        }
        let is_table = |file: &FileToOpen| matches!(extension(&file.path).as_str(), "csv" | "tsv");
        self.skips_only_tables = self.hints.format.is_none() && files.iter().any(is_table);
        files
    }

    /// Takes note of the level that is named after a file, and tells whether it is not wanted.
    fn leaves_out(&mut self, path: &str) -> bool {
        note(&mut self.catalog.levels, &stem(path));
        !((self.hints.keeps_files && self.hints.level.is_none()) || self.reads_level(path, None))
    }

    fn file(&mut self, file: &FileToOpen) -> Result<Vec<ReadLevel>, Mistakes> {
        let hints = self.hints;
        let kind = extension(&file.path);
        let is_unwanted = kind != "ldtk" && self.leaves_out(&file.path);
        // Such a file may hold levels with names of their own.
        let may_be_several = matches!(kind.as_str(), "json" | "sok" | "xsb")
            || (hints.level.is_some()
                && (hints.splits || matches!(hints.format, Some(Format::Array | Format::Sokoban))));
        if is_unwanted {
            return Ok(if may_be_several { self.levels_within(file) } else { Vec::new() });
        }
        self.levels_of(file)
    }

    /// The wanted levels of a file whose own name is not wanted.
    fn levels_within(&mut self, file: &FileToOpen) -> Vec<ReadLevel> {
        let name = stem(&file.path);
        let mut before = self.catalog.clone();
        self.catalog.levels.clear();
        let mut found = self.levels_of(file).unwrap_or_default();
        let wanted = self.hints.level.as_ref();
        found.retain(|level| {
            wanted.map_or(level.source.full_name != name, |name| {
                is_called(&level.source.full_name, name)
            })
        });
        // `except` with a file's name leaves all of it out, unless one of its levels has that name.
        if self.hints.level.is_none()
            && !self.catalog.levels.iter().any(|level| is_called(level, &name))
        {
            found.clear();
        }
        before.levels.append(&mut self.catalog.levels);
        if found.is_empty() {
            self.catalog = before;
        } else {
            self.catalog.levels = before.levels;
            // The name was that of a level in the file, and not that of the file.
            self.catalog
                .left_out
                .retain(|level| !before.left_out.contains(level) || level.path != file.path);
        }
        found
    }

    fn levels_of(&mut self, file: &FileToOpen) -> Result<Vec<ReadLevel>, Mistakes> {
        let (text, format) = self.open(file)?;
        self.catalog.formats.push(format);
        match format {
            #[cfg(feature = "tiled")]
            Format::Tiled => {
                self.catalog.words = None;
                Ok(vec![named_after(file, Ok(tiled::read(self, &text)?))])
            }
            #[cfg(feature = "ldtk")]
            Format::Ldtk => Ok(ldtk::read(self, &text)?),
            #[cfg(not(feature = "tiled"))]
            Format::Tiled => Err(lacks_feature(file, "a Tiled map", "tiled")),
            #[cfg(not(feature = "ldtk"))]
            Format::Ldtk => Err(lacks_feature(file, "an LDtk project", "ldtk")),
            _ if self.hints.reads_layer(&[stem(&file.path)]) => Ok(self.text_levels(text, format)),
            _ => {
                let message = "the only layer of this file: list it, or leave the level out";
                let name = quoted(&stem(&file.path));
                Err(file.site.mistake(format!("`layers` leaves out {name}, {message}")).into())
            }
        }
    }

    fn open(&mut self, file: &FileToOpen) -> Result<(Text, Format), Diagnostic> {
        let text = self.access.open(file)?;
        let format = self.hints.format.map_or_else(|| formats::format_of(&file.path, &text), Ok)?;
        Ok((text, format))
    }

    /// `None` means that `layers` leaves out every file.
    fn stack(&mut self, files: &[FileToOpen], site: Site) -> Result<Option<MarkedLevel>, Mistakes> {
        let mut layers = Vec::new();
        let mut mistakes = Mistakes::default();
        for file in files {
            let name = stem(&file.path);
            note(&mut self.catalog.layers, &name);
            if self.hints.reads_layer(&[name])
                && let Some((text, format)) = mistakes.keep(self.open(file))
            {
                layers.extend(mistakes.keep(self.stack_layer(text, format, files.len() > 1)));
            }
        }
        let layers = mistakes.or(layers)?;
        (!layers.is_empty()).then(|| text_layer::stack(layers, site, self.hints.limits)).transpose()
    }
}

// The command's report opens an editor's files again for their art, which the macros have no use for.
pub use cells::ID_BITS;
#[cfg(feature = "tiled")]
pub use tiled::{data::gids as tiled_gids, tiles::MOST_CELLS, xml::parse as tiled_xml_as_json};

fn named_after(file: &FileToOpen, level: Result<MarkedLevel, Mistakes>) -> ReadLevel {
    ReadLevel::new(stem(&file.path), Some(file.path.clone()), level)
}

#[cfg(not(all(feature = "tiled", feature = "ldtk")))]
fn lacks_feature(file: &FileToOpen, editor: &str, feature: &str) -> Mistakes {
    let message = format!(
        "the file {} is {editor}, which needs the feature `{feature}`: add `features = \
         [\"{feature}\"]` to the `dungeon` dependency in Cargo.toml",
        quoted(&file.path)
    );
    file.site.mistake(message).into()
}
