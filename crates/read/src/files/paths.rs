//! Paths as text.

use std::path::{Component, Path, PathBuf};

use crate::diagnostic::site::Site;

/// A path as it was written.
#[derive(Clone)]
pub struct PathRef {
    pub written: String,
    pub(crate) site: Site,
    /// The rules file that names it, if one does.
    pub(crate) named_in: Option<String>,
    /// Whether `*` and `$` in it mean nothing, because no one wrote it in settings.
    pub(crate) is_literal: bool,
}

impl PathRef {
    /// A path that a program or a shell has given.
    pub(crate) fn literal(path: String) -> Self {
        Self { written: path, site: Site::Call, named_in: None, is_literal: true }
    }
}

/// A path that the file at `from` names.
pub fn beside(from: Option<&str>, path: &str) -> String {
    let folder = from.and_then(|from| Path::new(from).parent());
    folder.unwrap_or(Path::new("")).join(path).to_string_lossy().into_owned()
}

pub fn stem(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The numbers in a name such as `act1/floor2`.
pub fn numbers(name: &str) -> Vec<u64> {
    name.split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse::<u32>().ok())
        .map(u64::from)
        .collect()
}

/// For a file with a number in its name: its path up to that number, which the files of one series
/// share, and the numbers of its name.
pub fn place_in_series(path: &str) -> Option<(PathBuf, Vec<u64>)> {
    let name = stem(path).to_lowercase();
    let (series, _) = name.split_once(|c: char| c.is_ascii_digit())?;
    Some((tidy(Path::new(path)).with_file_name(format!("{series}*")), numbers(&name)))
}

/// The path without `.`, and without the `..` that its own folders can take back.
#[must_use]
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match (part, tidy.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}
