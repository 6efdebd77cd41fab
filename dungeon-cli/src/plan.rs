//! Turns the paths of a call into requests, by finding the rules for each.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use dungeon_load::__private::{RunningProgram, files_of};
use dungeon_read::Files;
use dungeon_read::files::access::Access;
use dungeon_read::files::paths::{extension, tidy};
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

#[derive(Args)]
pub struct RulesChoice {
    /// The rules for level files [default: the .dungeon file that names them, or else the nearest]
    #[arg(long = "rules", value_name = "FILE")]
    file: Option<String>,
    /// Options that replace those of the rules, such as 'max_hp = 20'
    #[arg(long, value_name = "OPTIONS")]
    with: Vec<String>,
    /// The one difficulty to take, where the rules have several
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
}

/// The options of all `--with` flags as one text.
pub fn joined(with: &[String]) -> String {
    let options: Vec<&str> = with.iter().map(|text| text.trim().trim_end_matches(',')).collect();
    options.join(",\n")
}

/// Files as they are found from the current folder.
pub fn access(files: &dyn Files) -> Access<'_> {
    let front = &RunningProgram { is_on_disk: true, pick_one: "pick one with `--level NAME`" };
    Access::new(front, files, None)
}

pub fn resolve(request: &Request, files: &dyn Files) -> Setup {
    request.resolve(&mut access(files))
}

/// Notes for a `deny` in `--with` that drops checks of some rules, and for a `constants` that changes nothing.
fn notes_on_with(rules: &str, with: &str, files: &dyn Files) -> Vec<String> {
    let [before, now] = ["", with].map(|with| follow(rules, with, files).0);
    let mut notes = Vec::new();
    let denied = before.settings().deny.get().into_iter().flatten().map(|check| check.value);
    let dropped = denied
        .filter(|&check| now.settings().deny.get().is_some() && !now.settings().denies(check));
    let dropped: Vec<String> = dropped.map(|check| format!("`{}`", check.word())).collect();
    if !dropped.is_empty() {
        notes.push(format!(
            "`--with` replaces the `deny` of {rules}, so this run does not check {}: list all that you want",
            dropped.join(", ")
        ));
    }
    let is_same = before.variants.iter().zip(&now.variants).all(|(before, now)| {
        let mut all = before.constants.list.iter();
        all.all(|constant| constant.value == now.constants.value(&constant.name.value))
    });
    if with.contains("constants") && is_same && !before.constants.list.is_empty() {
        notes.push(format!(
            "`--with` changes no constant of {rules} on any difficulty: a new name adds a \
             constant, and a difficulty keeps the values that it sets itself"
        ));
    }
    notes
}

pub fn must_exist(path: &str, files: &dyn Files) -> Result<(), Stop> {
    let refuse = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => format!("`{path}` does not exist: mend the path"),
        _ => format!("`{path}` cannot be read: {error}"),
    };
    files.resolve(Path::new(path)).map(drop).map_err(|error| Stop::WrongCall(refuse(error)))
}

/// The paths of the files in a folder that have an extension, by name.
fn files_in(folder: &Path, kind: &str, files: &dyn Files) -> Vec<String> {
    let mut names =
        files.resolve(folder).and_then(|folder| files.list(&folder)).unwrap_or_default();
    names.retain(|name| extension(name) == kind && !name.starts_with('.'));
    names.sort();
    names.iter().map(|name| folder.join(name).to_string_lossy().into_owned()).collect()
}

/// The `.dungeon` files in a folder, except those that name no levels and are included by another.
fn rules_in(folder: &Path, files: &dyn Files) -> Vec<String> {
    let mut all = files_in(folder, "dungeon", files);
    let mut included = HashSet::new();
    for rules in &all {
        let (_, access) = follow(rules, "", files);
        included.extend(access.opened().iter().skip(1).filter_map(|path| files.resolve(path).ok()));
    }
    all.retain(|rules| {
        !included.contains(&access(files).identity(rules))
            || !follow(rules, "", files).0.settings().source.is_unset()
    });
    all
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
    let mut access = access(files);
    (request.resolve(&mut access), access)
}

/// The level files that one rules file names.
struct Claim {
    levels: HashSet<PathBuf>,
    /// Whether a mistake hides some, so that any file may be one.
    is_partial: bool,
}

struct Planner<'a> {
    choice: &'a RulesChoice,
    files: &'a dyn Files,
    requests: Vec<Request>,
    /// Remarks on which rules are used.
    notes: BTreeSet<String>,
    /// The rules files of each folder that has been looked into.
    in_folder: HashMap<PathBuf, Vec<String>>,
    claims: HashMap<String, Claim>,
}

impl Planner<'_> {
    fn request(&self, rules: Option<String>) -> Request {
        let RulesChoice { with, difficulty, .. } = self.choice;
        Request {
            include: rules,
            difficulty: difficulty.clone(),
            ..Request::from_text(&joined(with))
        }
    }

    fn claim(&mut self, rules: &str) -> &Claim {
        let Self { choice, files, .. } = *self;
        self.claims.entry(rules.to_owned()).or_insert_with(|| {
            let (setup, mut access) = follow(rules, &joined(&choice.with), files);
            let settings = setup.settings();
            let is_unread = settings.source.is_unset() && !setup.all_mistakes().is_empty();
            let (paths, is_complete) = files_of(&setup, &mut access);
            Claim {
                levels: paths.iter().map(|path| access.identity(path)).collect(),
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
        let mut folders = [folders_above(level, files), vec![PathBuf::new()]].concat();
        folders.retain(|folder| seen.insert(files.resolve(folder).ok()));
        let find = |folder: &PathBuf| rules_in(folder, files);
        let found = folders
            .into_iter()
            .map(|folder| self.in_folder.entry(folder).or_insert_with_key(find).clone());
        found.filter(|rules| !rules.is_empty()).collect()
    }

    /// Asks for the verdict on a level file from each rules file that names it. If none does, it is
    /// checked alone under the nearest rules.
    fn add_level(&mut self, level: String) -> Result<(), Stop> {
        let around = self.rules_around(&level);
        let file = access(self.files).identity(&level);
        let mut naming = around.concat();
        naming.retain(|rules| self.claim(rules).levels.contains(&file));
        if naming.is_empty() {
            naming.extend(around.concat().into_iter().find(|rules| self.claim(rules).is_partial));
        }
        for rules in &naming {
            // Rules that may hide the level are checked whole, which reports their mistake.
            let only =
                Vec::from_iter(self.claim(rules).levels.contains(&file).then(|| level.clone()));
            let is_known = |request: &&mut Request| {
                (request.include.as_ref(), &request.files) == (Some(rules), &None)
                    && (only.is_empty() || !request.only.is_empty())
            };
            match self.requests.iter_mut().find(is_known) {
                Some(known) => known.only.extend(only),
                None => self.requests.push(Request { only, ..self.request(Some(rules.clone())) }),
            }
        }
        if !naming.is_empty() {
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
        self.notes.extend(self.choice.file.is_none().then(|| match &rules {
            None => {
                format!("no `.dungeon` file was found for `{level}`, so the default rules hold")
            }
            Some(rules) => format!(
                "`{rules}` does not name `{level}`, so that is checked alone under its rules"
            ),
        }));
        let project = project_of(&level, self.files);
        let only = Vec::from_iter(project.is_some().then(|| level.clone()));
        let files = Some(vec![project.unwrap_or(level)]);
        self.requests.push(Request { files, only, ..self.request(rules) });
        Ok(())
    }
}

/// The LDtk project that keeps a level in this file. Such a level can be read only with it.
fn project_of(level: &str, files: &dyn Files) -> Option<String> {
    let keeps_it = |project: &String| {
        let request = Request { files: Some(vec![project.clone()]), ..Request::default() };
        let mut access = access(files);
        let (paths, _) = files_of(&request.resolve(&mut access), &mut access);
        paths.iter().any(|path| access.identity(path) == access.identity(level))
    };
    let folders = folders_above(level, files).into_iter().filter(|_| extension(level) == "ldtkl");
    folders.flat_map(|folder| files_in(&folder, "ldtk", files)).find(keeps_it)
}

/// The requests for some rules files and level files. A folder stands for its rules files. It prints
/// the notes on how the rules were chosen.
pub fn plan(
    paths: &[String],
    choice: &RulesChoice,
    files: &dyn Files,
) -> Result<Vec<Request>, Stop> {
    for path in paths.iter().chain(&choice.file) {
        must_exist(path, files)?;
    }
    let mut planner = Planner {
        choice,
        files,
        requests: Vec::new(),
        notes: BTreeSet::new(),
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
            if extension(&path) != "dungeon" {
                planner.add_level(path)?;
            } else if choice.file.is_none() || paths.is_empty() {
                planner.requests.push(planner.request(Some(path)));
            } else {
                return Err(Stop::WrongCall(format!(
                    "`--rules` is for level files, and `{path}` has rules of its own: leave one out"
                )));
            }
        }
    }
    let Planner { requests, mut notes, .. } = planner;
    let with = joined(&choice.with);
    let all: BTreeSet<&String> = requests.iter().flat_map(|request| &request.include).collect();
    for rules in all.into_iter().filter(|_| !with.is_empty()) {
        notes.extend(notes_on_with(rules, &with, files));
    }
    notes.iter().for_each(|note| terminal::say(&terminal::one_line(&format!("note: {note}"))));
    Ok(requests)
}
