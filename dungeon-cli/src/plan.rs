//! Turns the paths of a call into requests, by finding the rules for each.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use dungeon_load::__private::files_of;
use dungeon_read::Files;
use dungeon_read::files::access::{Access, Front};
use dungeon_read::files::paths::tidy;
use dungeon_read::settings::request::Request;
use dungeon_read::settings::setup::Setup;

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

/// Files as they are found from the current folder.
pub fn access(files: &dyn Files) -> Access<'_> {
    Access::new(&CurrentFolder, files, None)
}

pub fn resolve(request: &Request, files: &dyn Files) -> Setup {
    request.resolve(&mut access(files))
}

/// A note for the checks that the rules deny, and that a `deny` in `--with` has taken the place of.
pub fn dropped_checks(request: &Request, setup: &Setup, files: &dyn Files) -> Option<String> {
    let rules = request
        .include
        .as_ref()
        .filter(|_| request.text.as_ref().is_some_and(|with| with.contains("deny")))?;
    let kept = setup.settings().deny.get()?;
    let followed = follow(rules, "", files).0;
    let dropped = followed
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
    let followed = follow(rules, "", files).0;
    let is_same = followed.variants.iter().zip(&setup.variants).all(|(before, now)| {
        before
            .constants
            .list
            .iter()
            .all(|constant| constant.value == now.constants.value(&constant.name.value))
    });
    let note = format!(
        "note: `--with` changes no constant of {rules} on any difficulty: a new name adds a \
         constant, and a difficulty keeps the values that it sets itself"
    );
    (is_same && !followed.constants.list.is_empty()).then(|| terminal::one_line(&note))
}

fn has_extension(path: &str, extension: &str) -> bool {
    Path::new(path).extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

fn is_rules(path: &str) -> bool {
    has_extension(path, "dungeon")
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
        setup.settings().source.is_unset() && included.contains(&identity(Path::new(rules), files))
    };
    all.iter()
        .zip(&read)
        .filter(|(rules, followed)| !only_serves(rules, &followed.0))
        .map(|(rules, _)| rules.clone())
        .collect()
}

/// The folder of a file, and each folder above it.
fn folders_above(file: &str, files: &dyn Files) -> Vec<PathBuf> {
    let folder = tidy(Path::new(file).parent().unwrap_or(Path::new("")));
    let count = files.resolve(&folder).map_or(1, |full| full.ancestors().count());
    std::iter::successors(Some(folder), |folder| Some(tidy(&folder.join(".."))))
        .take(count)
        .collect()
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

/// The level files that one rules file names.
struct Claim {
    levels: HashSet<PathBuf>,
    /// Whether a mistake hides some, so that any file may be one.
    is_partial: bool,
}

/// What to check for the paths of a call.
#[derive(Default)]
pub struct Plan {
    pub requests: Vec<Request>,
    /// Remarks on which rules are used.
    pub notes: BTreeSet<String>,
}

struct Planner<'a> {
    choice: &'a RulesChoice,
    files: &'a dyn Files,
    plan: Plan,
    /// The rules files of each folder that has been looked into.
    in_folder: HashMap<PathBuf, Vec<String>>,
    claims: HashMap<String, Claim>,
}

impl Planner<'_> {
    fn request(&self, rules: Option<String>) -> Request {
        Request {
            include: rules,
            difficulty: self.choice.difficulty.clone(),
            ..Request::from_text(&self.choice.with)
        }
    }

    fn claim(&mut self, rules: &str) -> &Claim {
        let Self { choice, files, .. } = *self;
        self.claims.entry(rules.to_owned()).or_insert_with(|| {
            let (setup, mut access) = follow(rules, &choice.with, files);
            let settings = setup.settings();
            let is_unread = settings.source.is_unset() && !setup.all_mistakes().is_empty();
            let (paths, is_complete) = files_of(&setup, &mut access);
            Claim {
                levels: paths.iter().filter_map(|path| identity(Path::new(path), files)).collect(),
                is_partial: is_unread || (settings.joins_files() && !is_complete),
            }
        })
    }

    /// The rules files that could be meant for a level file, folder by folder: in its own, in those
    /// above it, and in the current one.
    fn rules_around(&mut self, level: &str) -> Vec<Vec<String>> {
        if let Some(rules) = &self.choice.file {
            return vec![vec![rules.clone()]];
        }
        let files = self.files;
        let mut seen = HashSet::new();
        let mut found = Vec::new();
        for folder in folders_above(level, files).into_iter().chain([PathBuf::new()]) {
            if seen.insert(files.resolve(&folder).ok()) {
                found.push(
                    self.in_folder
                        .entry(folder.clone())
                        .or_insert_with(|| rules_in(&folder, files))
                        .clone(),
                );
            }
        }
        found.retain(|rules| !rules.is_empty());
        found
    }

    /// Asks for the verdict on a level file from each rules file that names it. If none does, it is
    /// checked alone under the nearest rules.
    fn add_level(&mut self, level: String) -> Result<(), Stop> {
        let around = self.rules_around(&level);
        let file = identity(Path::new(&level), self.files).unwrap_or_default();
        let mut naming = around.concat();
        naming.retain(|rules| self.claim(rules).levels.contains(&file));
        for rules in &naming {
            let is_known = |request: &Request| {
                request.include.as_ref() == Some(rules) && !request.only.is_empty()
            };
            let known = self.plan.requests.iter().position(is_known).unwrap_or_else(|| {
                self.plan.requests.push(self.request(Some(rules.clone())));
                self.plan.requests.len() - 1
            });
            self.plan.requests[known].only.push(level.clone());
        }
        if !naming.is_empty() {
            return Ok(());
        } else if let Some(broken) =
            around.concat().into_iter().find(|rules| self.claim(rules).is_partial)
        {
            let is_known = |request: &Request| {
                request.include.as_ref() == Some(&broken) && request.files.is_none()
            };
            if !self.plan.requests.iter().any(is_known) {
                self.plan.requests.push(self.request(Some(broken)));
            }
            return Ok(());
        }

        let rules = match around.first().map(Vec::as_slice) {
            Some([first, second, ..]) => {
                return Err(Stop::WrongCall(format!(
                    "both `{first}` and `{second}` could hold the rules for `{level}`: choose with `--rules FILE`"
                )));
            }
            nearest => nearest.and_then(<[_]>::first).cloned(),
        };
        let note = match &rules {
            None => format!(
                "note: no `.dungeon` file was found for `{level}`, so the default rules hold"
            ),
            Some(rules) => format!(
                "note: `{rules}` does not name `{level}`, so that is checked alone under its rules"
            ),
        };
        self.plan.notes.extend(self.choice.file.is_none().then(|| terminal::one_line(&note)));
        let request = match self.project_of(&level, &file) {
            Some(project) => {
                Request { files: Some(vec![project]), only: vec![level], ..self.request(rules) }
            }
            None => Request { files: Some(vec![level]), ..self.request(rules) },
        };
        self.plan.requests.push(request);
        Ok(())
    }

    /// The LDtk project that keeps a level in this file. Such a level can be read only with it.
    fn project_of(&self, level: &str, file: &Path) -> Option<String> {
        let files = self.files;
        let keeps_it = |project: &String| {
            let request = Request { files: Some(vec![project.clone()]), ..Request::default() };
            let (paths, _) = files_of(&resolve(&request, files), &mut access(files));
            paths.iter().any(|path| identity(Path::new(path), files).as_deref() == Some(file))
        };
        folders_above(level, files).iter().filter(|_| has_extension(level, "ldtkl")).find_map(
            |folder| {
                let mut names = files.list(&files.resolve(folder).ok()?).ok()?;
                names.retain(|name| has_extension(name, "ldtk"));
                names.sort();
                names
                    .iter()
                    .map(|name| folder.join(name).to_string_lossy().into_owned())
                    .find(keeps_it)
            },
        )
    }
}

/// The requests for some rules files and level files. A folder stands for its rules files.
pub fn plan(paths: &[String], choice: &RulesChoice, files: &dyn Files) -> Result<Plan, Stop> {
    for path in paths.iter().chain(&choice.file) {
        must_exist(path, files)?;
    }
    let mut planner = Planner {
        choice,
        files,
        plan: Plan::default(),
        in_folder: HashMap::new(),
        claims: HashMap::new(),
    };
    let default = [choice.file.clone().unwrap_or_default()];
    for path in if paths.is_empty() { &default[..] } else { paths } {
        let is_folder = path.is_empty() || Path::new(path).is_dir();
        let named = if is_folder { rules_in(Path::new(path), files) } else { vec![path.clone()] };
        if named.is_empty() {
            let folder =
                if path.is_empty() { "this folder".to_owned() } else { format!("`{path}`") };
            return Err(Stop::WrongCall(format!(
                "{folder} has no `.dungeon` file: name a level file, or write rules with `dungeon init FILE..`"
            )));
        }
        for path in named {
            if !is_rules(&path) {
                planner.add_level(path)?;
            } else if choice.file.is_none() || paths.is_empty() {
                planner.plan.requests.push(planner.request(Some(path)));
            } else {
                return Err(Stop::WrongCall(format!(
                    "`--rules` is for level files, and `{path}` has rules of its own: leave one out"
                )));
            }
        }
    }
    Ok(planner.plan)
}
