//! Paths as text, and `*` in the name of a file or a folder.

use std::path::{Component, Path, PathBuf};

use dungeon_blueprint::sorting::sort;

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

/// The names that match in any letter case, in natural order: `2` before `10`. As in a shell, a `*`
/// at the start passes over names that begin with a dot.
pub fn matching(pattern: &str, names: &[String]) -> Vec<String> {
    let pattern = &pattern.to_lowercase();
    let is_shown = |name: &str| pattern.starts_with('.') || !name.starts_with('.');
    let found =
        names.iter().filter(|name| is_shown(name) && matches(pattern, &name.to_lowercase()));
    let mut found: Vec<_> = found.map(|name| (natural_key(name), name)).collect();
    sort(&mut found);
    found.dedup();
    found.iter().map(|(_, name)| (*name).clone()).collect()
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((first, others)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = others.rsplit_once('*').unwrap_or(("", others));
    let inner = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inner.is_some_and(|inner| {
        middle.split('*').try_fold(inner, |rest, part| Some(rest.split_once(part)?.1)).is_some()
    })
}

/// The name in lower case and without its extension, with each number led by its length.
fn natural_key(name: &str) -> String {
    let mut key = String::new();
    let mut rest = name.rsplit_once('.').map_or(name, |parts| parts.0);
    while let Some(first) = rest.find(|c: char| c.is_ascii_digit()) {
        let after = rest[first..].trim_start_matches(|c: char| c.is_ascii_digit());
        let number = rest[first..rest.len() - after.len()].trim_start_matches('0');
        key += &format!("{}{:04}{number}", &rest[..first], number.len());
        rest = after;
    }
    (key + rest).to_lowercase()
}
