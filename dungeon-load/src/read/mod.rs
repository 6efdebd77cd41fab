//! Files and text in, marked levels out.

mod array;
mod catalog;
mod files;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
mod map;
mod table;
mod text;
mod text_layer;
#[cfg(feature = "tiled")]
mod tiled;
mod values;

use std::path::Path;

use crate::diagnostic::{Diagnostic, Mistakes, Site};
use crate::marked::{Format, MarkedLevel};
use crate::settings::{Given, Macro, Settings, Source};
use crate::words::quoted;
pub use catalog::Catalog;
use catalog::note;
pub use files::Files;
pub use text::Text;
use text_layer::TextLayer;

/// The options that steer reading.
const OPTIONS: [&str; 6] = ["format", "layers", "level", "except", "skip_rows", "skip_cols"];

#[derive(Default)]
pub struct Reading {
    /// `None` stands for a level that could not be read.
    pub levels: Vec<Option<MarkedLevel>>,
    /// `None` unless every file was read.
    pub catalog: Option<Catalog>,
}

/// What the readers share during one call.
struct Reader<'a> {
    options: &'a Settings,
    files: &'a mut Files,
    catalog: Catalog,
    formats: Vec<Format>,
}

/// Reports the options that rows written in the call have no use for.
pub fn refuse_options(options: &Settings, mistakes: &mut Mistakes) {
    for option in options
        .given
        .iter()
        .filter(|option| option.value == "legend" || OPTIONS.contains(&option.value))
    {
        if options.trusts(&[option.value]) {
            let name = option.value;
            mistakes.push(option.site.mistake(format!(
                "`{name}` is for a map or a file, and these rows are numbers already: remove it"
            )));
        }
    }
}

pub fn read(
    source: &Source,
    site: Site,
    called: Macro,
    options: &Settings,
    files: &mut Files,
    mistakes: &mut Mistakes,
) -> Reading {
    if !options.trusts(&OPTIONS) {
        return Reading::default();
    }
    let catalog = Catalog { words: Some(Vec::new()), ..Catalog::default() };
    let mut reader = Reader { options, files, catalog, formats: Vec::new() };
    let mut levels = Vec::new();
    match source {
        Source::Rows(_) => {}
        Source::Map(body) => {
            let drawn = reader.text_layer(
                Text::new(None, body, site),
                options.format.unwrap_or(Format::Map),
                false,
            );
            levels
                .push(mistakes.keep(drawn.and_then(|drawn| text_layer::stack(vec![drawn], site))));
        }
        Source::Stack(paths) if reader.leaves_out(&paths[0].value) => {}
        Source::Stack(paths) => levels.push(mistakes.keep(reader.stack(paths, site))),
        Source::Files(paths) => {
            for path in paths {
                for level in reader.file(path, called).unwrap_or_else(|failed| vec![Err(failed)]) {
                    levels.push(mistakes.keep(level));
                }
            }
        }
    }
    if levels.iter().any(Option::is_none) {
        return Reading { levels, catalog: None };
    }
    let before = mistakes.count();
    reader.check_options(mistakes);
    if mistakes.count() > before {
        return Reading::default();
    } else if levels.is_empty() {
        mistakes
            .push(site.mistake("no level is left to read: add one, or take one out of `except`"));
        return Reading::default();
    }
    if reader.formats.iter().any(|&format| format != Format::Ldtk) {
        reader.catalog.words = None;
    }
    reader.catalog.has_numbers = reader.formats.iter().any(|&format| format != Format::Tiled);
    Reading { levels, catalog: Some(reader.catalog) }
}

fn stem(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Reader<'_> {
    /// Takes note of the level that is named after a file, and tells whether `except` has it.
    fn leaves_out(&mut self, path: &str) -> bool {
        let name = stem(path);
        note(&mut self.catalog.levels, &name);
        self.options.except.iter().any(|except| except.value == name)
    }

    /// The levels of one file.
    fn file(
        &mut self,
        path: &Given<String>,
        called: Macro,
    ) -> Result<Vec<Result<MarkedLevel, Mistakes>>, Mistakes> {
        if files::extension(&path.value) != "ldtk" && self.leaves_out(&path.value) {
            return Ok(Vec::new());
        }
        let (text, format) = self.open(path)?;
        let name = stem(&path.value);
        if !format.is_editor() {
            if !self.options.reads_layer(std::slice::from_ref(&name)) {
                let message = format!(
                    "`layers` leaves out {}, the only layer of this file: list it, or leave the level out",
                    quoted(&name)
                );
                return Err(path.site.mistake(message).into());
            }
            return Ok(vec![text_layer::stack(
                vec![self.text_layer(text, format, false)?],
                path.site,
            )]);
        }
        self.formats.push(format);
        let (editor, feature) = match format {
            #[cfg(feature = "tiled")]
            Format::Tiled => return Ok(vec![tiled::read(self, &text).map_err(Mistakes::from)]),
            #[cfg(feature = "ldtk")]
            Format::Ldtk => return Ok(ldtk::read(self, &text, called)?),
            other if other == Format::Tiled => ("a Tiled map", "tiled"),
            _ => ("an LDtk project", "ldtk"),
        };
        let _ = called;
        Err(path.site.mistake(format!(
            "the file {} is {editor}, which needs the feature `{feature}`: add `features = [\"{feature}\"]` to the `dungeon` dependency in Cargo.toml",
            quoted(&path.value)
        )).into())
    }

    fn open(&mut self, path: &Given<String>) -> Result<(Text, Format), Diagnostic> {
        let text = self.files.open(
            &path.value,
            path.site,
            "a path in the call is relative to the folder of the crate's Cargo.toml",
        )?;
        let format =
            self.options.format.map_or_else(|| files::format_of(&path.value, &text), Ok)?;
        Ok((text, format))
    }

    fn stack(&mut self, paths: &[Given<String>], site: Site) -> Result<MarkedLevel, Mistakes> {
        let (mut layers, mut mistakes) = (Vec::new(), Mistakes::default());
        for path in paths {
            let name = stem(&path.value);
            note(&mut self.catalog.layers, &name);
            if !self.options.reads_layer(&[name]) {
                continue;
            }
            let drawn = match self.open(path) {
                Ok((_, format)) if format.is_editor() => Err(path.site.mistake("a stack is made of maps and tables, and this file has layers of its own: read it with `file`").into()),
                Ok((text, format)) => self.text_layer(text, format, paths.len() > 1),
                Err(mistake) => Err(mistake.into()),
            };
            layers.extend(mistakes.keep(drawn));
        }
        if layers.is_empty() && mistakes.is_empty() {
            self.check_options(&mut mistakes);
        }
        text_layer::stack(mistakes.or(layers)?, site)
    }

    /// Reads a map, a table or an array. One layer of several may leave rooms empty.
    fn text_layer(
        &mut self,
        text: Text,
        format: Format,
        is_layer: bool,
    ) -> Result<TextLayer, Mistakes> {
        self.formats.push(format);
        text.path.iter().for_each(|path| note(&mut self.catalog.layers, &stem(path)));
        match format {
            Format::Map => Ok(map::read(text, self.options)?),
            Format::Array => array::read(text, self.options.limits),
            _ => table::read(text, format, is_layer, self.options),
        }
    }

    /// Reports the options that name what no file has, or that no file has a use for.
    fn check_options(&self, mistakes: &mut Mistakes) {
        let options = self.options;
        self.catalog.check(options, mistakes);
        let has_table =
            self.formats.iter().any(|format| matches!(format, Format::Table | Format::TiledCsv));
        for option in ["skip_rows", "skip_cols"] {
            if let (Some(site), false) =
                (options.site_of(option), has_table || self.formats.is_empty())
            {
                mistakes.push(site.mistake(format!("`{option}` drops a table's headers, and no table is read: remove it, or add `format = table`")));
            }
        }
    }
}
