//! Turns the paths of a call into requests, by finding the rules for each.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use dungeon_load::__private::{Access, Batch, Count, Front, Request, Setup, tidy};
use dungeon_load::Files;

use crate::terminal;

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

/// `--rules`, `--with` and `--difficulty`.
pub struct RulesChoice {
    pub file: Option<String>,
    pub with: String,
    pub difficulty: Option<String>,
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

pub fn resolve(request: &Request, files: &dyn Files) -> Setup {
    request.resolve(&mut Access::new(&CurrentFolder, files, None))
}

pub fn read(setup: Setup, count: Count, files: &dyn Files) -> Batch {
    Batch::read(setup, count, &mut Access::new(&CurrentFolder, files, None))
}

/// A note for the checks that the rules deny, and that a `deny` in `--with` has taken the place of.
pub fn dropped_checks(request: &Request, setup: &Setup, files: &dyn Files) -> Option<String> {
    let rules = request
        .include
        .as_ref()
        .filter(|_| request.text.as_ref().is_some_and(|with| with.contains("deny")))?;
    let kept = setup.settings().deny.get()?;
    let own = follow(rules, "", files).0;
    let dropped = own
        .settings()
        .deny
        .get()?
        .iter()
        .filter(|check| kept.iter().all(|other| other.value != check.value));
    let dropped: Vec<String> = dropped.map(|check| format!("`{}`", check.value.word())).collect();
    let note = format!(
        "note: `--with` replaces the `deny` of {rules}, so this run does not check {}: list all \
         that you want",
        dropped.join(", ")
    );
    (!dropped.is_empty()).then(|| terminal::one_line(&note))
}

/// A note for a `constants` in `--with` that leaves every constant of the rules as it is.
pub fn idle_constants(request: &Request, setup: &Setup, files: &dyn Files) -> Option<String> {
    let rules = request
        .include
        .as_ref()
        .filter(|_| request.text.as_ref().is_some_and(|with| with.contains("constants")))?;
    let own = follow(rules, "", files).0;
    let is_same = own.variants.iter().zip(&setup.variants).all(|(before, now)| {
        before.constants.list.iter().all(|own| own.value == now.constants.value(&own.name.value))
    });
    let note = format!(
        "note: `--with` changes no constant of {rules} on any difficulty: a new name adds a \
         constant, and a difficulty keeps the values that it sets itself"
    );
    (is_same && !own.constants.list.is_empty()).then(|| terminal::one_line(&note))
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

/// The `.dungeon` files in a folder, by name, except those that name no levels and are included by another.
fn rules_in(folder: &Path, files: &dyn Files) -> Vec<String> {
    let mut names =
        files.resolve(folder).and_then(|folder| files.list(&folder)).unwrap_or_default();
    names.retain(|name| is_rules(name) && !name.starts_with('.'));
    names.sort();
    let all: Vec<String> =
        names.iter().map(|name| folder.join(name).to_string_lossy().into_owned()).collect();
    if all.len() < 2 {
        return all;
    }
    let read: Vec<_> = all.iter().map(|rules| follow(rules, "", files)).collect();
    let included: Vec<_> = read
        .iter()
        .flat_map(|(_, access)| access.opened().iter().skip(1))
        .map(|path| identity(path, files))
        .collect();
    let only_serves = |rules: &str, setup: &Setup| {
        setup.settings().lacks_source() && included.contains(&identity(Path::new(rules), files))
    };
    all.iter()
        .zip(&read)
        .filter(|(rules, own)| !only_serves(rules, &own.0))
        .map(|(rules, _)| rules.clone())
        .collect()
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
                    "both `{first}` and `{second}` could hold the rules for `{level}`: choose \
                     with `--rules FILE`"
                )));
            }
        }
    }
    Ok(None)
}

/// Some rules with all that they include, and the access that has read them.
fn follow<'a>(rules: &str, with: &str, files: &'a dyn Files) -> (Setup, Access<'a>) {
    let request = Request { include: Some(rules.to_owned()), ..Request::from_text(with) };
    let mut access = Access::new(&CurrentFolder, files, None);
    (request.resolve(&mut access), access)
}

/// What all the paths to one file have in common.
fn identity(path: &Path, files: &dyn Files) -> Option<PathBuf> {
    files.resolve(&CurrentFolder.locate(path.to_str()?).ok()?).ok()
}

/// The level files that some rules make one level of.
enum Joined {
    These(Vec<PathBuf>),
    /// The world or the stack cannot be read, so any file may be a part of it.
    Unknown,
}

fn joined_files(rules: &str, with: &str, files: &dyn Files) -> Joined {
    let (setup, mut access) = follow(rules, with, files);
    if !setup.settings().joins_files() {
        Joined::These(Vec::new())
    } else if Batch::read(setup, Count::All, &mut access).is_complete() {
        Joined::These(access.opened().iter().filter_map(|path| identity(path, files)).collect())
    } else {
        Joined::Unknown
    }
}

/// A request for each rules file and each level file. A folder stands for its rules files, and a
/// part of a world or a layer of a stack for the whole, since it cannot be played alone.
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
                "{folder} has no `.dungeon` file: name a level file, or write rules with `dungeon \
                 init FILE..`"
            )));
        }
        named.extend(found);
    }
    let mut requests = Vec::new();
    let mut worlds = HashMap::new();
    let mut asked = HashSet::new();
    for path in named {
        let mut request =
            Request { difficulty: rules.difficulty.clone(), ..Request::from_text(&rules.with) };
        if !is_rules(&path) {
            let found = rules
                .file
                .clone()
                .map_or_else(|| nearest_rules(&path, files), |file| Ok(Some(file)))?;
            let world = found.clone().filter(|own| {
                match worlds
                    .entry(own.clone())
                    .or_insert_with(|| joined_files(own, &rules.with, files))
                {
                    // A level that LDtk keeps in a file of its own can be read only with its project.
                    _ if path.to_lowercase().ends_with(".ldtkl") => true,
                    Joined::These(parts) => {
                        identity(Path::new(&path), files).is_some_and(|file| parts.contains(&file))
                    }
                    Joined::Unknown => true,
                }
            });
            request.include = found;
            match world.map(|world| asked.insert(world)) {
                None => request.files = Some(vec![path]),
                Some(true) => {}
                Some(false) => continue,
            }
        } else if rules.file.is_none() || paths.is_empty() {
            request.include = Some(path);
        } else {
            return Err(Stop::WrongCall(format!(
                "`--rules` is for level files, and `{path}` has rules of its own: leave one out"
            )));
        }
        requests.push(request);
    }
    Ok(requests)
}
