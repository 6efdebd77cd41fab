//! Turns the paths of a call into requests, by finding the rules for each.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use dungeon_load::__private::{Access, Batch, Count, Front, Request, tidy};
use dungeon_load::Files;

/// Why a command ends without a verdict.
pub enum Stop {
    WrongCall(String),
    Output(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// `--rules` and `--with`.
pub struct RulesChoice {
    pub file: Option<String>,
    pub with: String,
}

struct CurrentFolder;

impl Front for CurrentFolder {
    fn locate(&self, path: &str) -> Result<PathBuf, String> {
        std::path::absolute(Path::new(".").join(path))
            .map_err(|error| format!("cannot be found: {error}"))
    }

    fn pick_one(&self) -> &'static str {
        "pick one with `--level NAME`"
    }
}

pub fn read(request: Request, count: Count, files: &dyn Files) -> Batch {
    Batch::read(request, count, &mut Access::new(&CurrentFolder, files, None))
}

pub fn is_rules(path: &str) -> bool {
    Path::new(path).extension().is_some_and(|end| end.eq_ignore_ascii_case("dungeon"))
}

pub fn must_exist(path: &str, files: &dyn Files) -> Result<(), Stop> {
    let refuse = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => format!("`{path}` does not exist: mend the path"),
        _ => format!("`{path}` cannot be read: {error}"),
    };
    files.resolve(Path::new(path)).map(drop).map_err(|error| Stop::WrongCall(refuse(error)))
}

/// The `.dungeon` files in a folder, by name.
fn rules_in(folder: &Path, files: &dyn Files) -> Vec<String> {
    let mut names =
        files.resolve(folder).and_then(|folder| files.list(&folder)).unwrap_or_default();
    names.retain(|name| is_rules(name) && !name.starts_with('.'));
    names.sort();
    names.iter().map(|name| folder.join(name).to_string_lossy().into_owned()).collect()
}

/// The rules in a level file's folder, or in the nearest above it that has any.
fn nearest_rules(level: &str, files: &dyn Files) -> Result<Option<String>, Stop> {
    let mut folder = tidy(Path::new(level).parent().unwrap_or(Path::new("")));
    for _ in 0..files.resolve(&folder).map_or(1, |full| full.ancestors().count()) {
        match &rules_in(&folder, files)[..] {
            [] => folder = tidy(&folder.join("..")),
            [only] => return Ok(Some(only.clone())),
            [first, second, ..] => {
                return Err(Stop::WrongCall(format!(
                    "both `{first}` and `{second}` could hold the rules for `{level}`: choose with `--rules FILE`"
                )));
            }
        }
    }
    Ok(None)
}

/// The files that rules read, if they make a world of them.
fn world_files(rules: &str, with: &str, files: &dyn Files) -> Vec<PathBuf> {
    let mut request = Request::from_text(with);
    let mut access = Access::new(&CurrentFolder, files, None);
    request.include(rules.to_owned());
    request.follow_includes(&mut access);
    if !request.settings.is_world() {
        return Vec::new();
    }
    _ = Batch::read(request, Count::All, &mut access);
    access.opened().iter().filter_map(|path| files.resolve(path).ok()).collect()
}

/// A request for each rules file and each level file. A folder stands for its rules files, and a
/// part of a world for that world, since it cannot be played alone.
pub fn requests(
    paths: &[String],
    rules: &RulesChoice,
    files: &dyn Files,
) -> Result<Vec<Request>, Stop> {
    let mut named = Vec::new();
    for path in paths.iter().chain(&rules.file) {
        must_exist(path, files)?;
    }
    let default = [rules.file.clone().unwrap_or_default()];
    for path in if paths.is_empty() { &default[..] } else { paths } {
        if !path.is_empty() && !Path::new(path).is_dir() {
            named.push(path.clone());
            continue;
        }
        let found = rules_in(Path::new(path), files);
        if found.is_empty() {
            let folder =
                if path.is_empty() { "this folder".to_owned() } else { format!("`{path}`") };
            return Err(Stop::WrongCall(format!(
                "{folder} has no `.dungeon` file: name a level file, or write rules with `dungeon init FILE..`"
            )));
        }
        named.extend(found);
    }
    let mut requests = Vec::new();
    let mut worlds = HashMap::new();
    let mut asked = HashSet::new();
    for path in named {
        let mut request = Request::from_text(&rules.with);
        if !is_rules(&path) {
            let found = rules
                .file
                .clone()
                .map_or_else(|| nearest_rules(&path, files), |file| Ok(Some(file)))?;
            let world = found.clone().filter(|own| {
                let parts = worlds
                    .entry(own.clone())
                    .or_insert_with(|| world_files(own, &rules.with, files));
                CurrentFolder
                    .locate(&path)
                    .is_ok_and(|full| files.resolve(&full).is_ok_and(|full| parts.contains(&full)))
            });
            found.into_iter().for_each(|rules| request.include(rules));
            match world.map(|world| asked.insert(world)) {
                None => request.set_files(vec![path]),
                Some(true) => {}
                Some(false) => continue,
            }
        } else if rules.file.is_none() || paths.is_empty() {
            request.include(path);
        } else {
            return Err(Stop::WrongCall(format!(
                "`--rules` is for level files, and `{path}` has rules of its own: leave one out"
            )));
        }
        requests.push(request);
    }
    Ok(requests)
}
