//! Finds and opens files, and tells their formats.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::text::{self, Text};
use crate::diagnostic::{Diagnostic, Site};
use crate::marked::Format;
use crate::words::{nearest, quoted};

const MOST_BYTES: u64 = 64 << 20;
pub const SAVE_AS_CSV: &str = "is a spreadsheet's own format or an archive: save the sheet as CSV";

/// The files that one call opens.
pub struct Files {
    /// The folder of the calling crate's `Cargo.toml`.
    root: Option<PathBuf>,
    opened: Vec<String>,
}

impl Files {
    pub fn new(root: Option<PathBuf>) -> Self {
        Self { root, opened: Vec::new() }
    }

    /// The absolute path of every file read so far.
    pub fn opened(&self) -> &[String] {
        &self.opened
    }

    fn absolute(&self, path: &str) -> Option<PathBuf> {
        if Path::new(path).is_absolute() {
            Some(path.into())
        } else {
            std::path::absolute(self.root.as_ref()?.join(path)).ok()
        }
    }

    /// What all the paths to one file have in common.
    #[cfg(feature = "tiled")]
    pub fn identity(&self, path: &str) -> PathBuf {
        self.absolute(path)
            .and_then(|path| fs::canonicalize(path).ok())
            .unwrap_or_else(|| path.into())
    }

    /// `origin` says where the path comes from, in case the file is missing.
    pub fn open(&mut self, path: &str, site: Site, origin: &str) -> Result<Text, Diagnostic> {
        let refuse = |why: &str| site.mistake(format!("the file `{path}` {why}"));
        let full = self.absolute(path).ok_or_else(|| {
            refuse("is relative, and CARGO_MANIFEST_DIR is not set: build with Cargo, set it, or give an absolute path")
        })?;
        let tried = || format!("tried {}", full.display());
        let failed = |error: std::io::Error| match error.kind() {
            ErrorKind::NotFound => refuse("does not exist: mend the path, or add the file")
                .and(tried())
                .help(missing(&full, origin)),
            _ => refuse(&format!("cannot be read: {error}")).and(tried()),
        };
        let metadata = fs::metadata(&full).map_err(failed)?;
        if !metadata.is_file() {
            return Err(refuse("is a folder or a device: name a file").and(tried()));
        } else if metadata.len() > MOST_BYTES {
            return Err(refuse(&format!(
                "has {} bytes, more than the limit of 64 MiB: make it smaller",
                metadata.len()
            )));
        }
        let bytes = fs::read(&full).map_err(failed)?;
        let watched = full.to_str().ok_or_else(|| refuse("is in a folder whose name is not Unicode, so Cargo cannot watch it: rename the folder"))?;
        super::note(&mut self.opened, watched);
        text::decode(&bytes, path, site)
    }
}

/// Advice for a file that is not there.
fn missing(full: &Path, origin: &str) -> String {
    let entries = full.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
    let names: Vec<String> = entries
        .take(1000)
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into())
        .collect();
    match nearest(&full.file_name().unwrap_or_default().to_string_lossy(), &names) {
        Some((near, true)) => format!("{origin}; that folder has {}", quoted(near)),
        _ => origin.to_owned(),
    }
}

/// A path that the file at `from` names.
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub fn beside(from: &Text, path: &str) -> String {
    let folder = from.path.as_deref().and_then(|from| Path::new(from).parent());
    folder.unwrap_or(Path::new("")).join(path).to_string_lossy().into_owned()
}

pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn format_of(path: &str, text: &Text) -> Result<Format, Diagnostic> {
    let refuse = |why: &str| Err(text.site.mistake(format!("the file `{path}` {why}")));
    let has_key = |key: &str, value: &str| {
        let follows = |rest: &str| {
            rest.trim_start()
                .strip_prefix(':')
                .is_some_and(|rest| rest.trim_start().starts_with(value))
        };
        text.body.split(&format!("\"{key}\"")).skip(1).any(follows)
    };
    match extension(path).as_str() {
        "txt" | "map" => Ok(Format::Map),
        "csv" | "tsv" => Ok(Format::Table),
        "tmx" | "tmj" => Ok(Format::Tiled),
        "ldtk" => Ok(Format::Ldtk),
        "json" if !text.body.trim_start().starts_with('{') => Ok(Format::Array),
        "json" if has_key("jsonVersion", "") => Ok(Format::Ldtk),
        "json" if has_key("type", "\"map\"") || has_key("tilesets", "[") => Ok(Format::Tiled),
        "json" => refuse(
            "is neither an array of arrays nor a whole Tiled map: save the level as one of them",
        ),
        "xlsx" | "xls" | "ods" | "numbers" => refuse(SAVE_AS_CSV),
        "ldtkl" => {
            refuse("is one level of a project: name the `.ldtk` file, and add `level = \"name\"`")
        }
        "tsx" | "tsj" | "tx" | "tj" => {
            refuse("is a tileset or a template: name the map that uses it")
        }
        _ => refuse(
            "has none of the extensions txt, map, csv, tsv, json, tmx, tmj and ldtk: rename it, or add `format = map` or `format = table`",
        ),
    }
}
