//! Levels for a running game.

#[cfg(feature = "search")]
pub(crate) mod prove;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::site::{Given, Site};
use dungeon_read::files::access::Access;
use dungeon_read::files::store::{Disk, Files};
use dungeon_read::settings::request::Request;
use dungeon_read::settings::setup::Setup;
use dungeon_solve::LevelBuf;

use crate::pipeline::{self, Count, RunningProgram};
use crate::verdict::Purpose;
use crate::verdict::report::Report;

/// Loads levels in a running game, under the rules that the macros and the `dungeon` command read.
/// It gives the same levels and the same errors as they do, and never panics.
///
/// ```
/// # use dungeon::{Loader, MemoryFiles};
/// let files = MemoryFiles::new()
///     .with("rules.dungeon", r#"files = ["levels/*.txt"], legend = { '^' => -4 }, moves = four_way"#)
///     .with("levels/gate.txt", "S^E")
///     .with("mods/pit.txt", "S^^E");
/// let loader = Loader::new().with_files(files).with_rules_file("rules.dungeon")?;
/// assert_eq!(loader.levels()?[0].as_level().name(), "gate");
///
/// let loader = loader.confined_to("mods");
/// assert_eq!(loader.level("mods/pit.txt")?.min_hp(), 9);
/// assert!(loader.level("mods/../levels/gate.txt").is_err());
/// # Ok::<(), dungeon::LoadError>(())
/// ```
pub struct Loader {
    setup: Setup,
    /// `None` is the disk.
    files: Option<Arc<dyn Files>>,
    confinement: Option<String>,
    history: Mutex<LoadHistory>,
}

#[derive(Clone, Default)]
struct LoadHistory {
    read: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
}

impl Loader {
    /// A loader with no rules but the defaults, which reads from the disk.
    #[must_use]
    pub fn new() -> Self {
        let setup = Request::default().resolve(&mut Access::new(&front(true), &Disk, None));
        Self { setup, files: None, confinement: None, history: Mutex::default() }
    }

    /// A loader with the rules of a `.dungeon` file on the disk.
    ///
    /// # Errors
    ///
    /// When that file, or one that it includes, cannot be read or has a mistake.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::new().with_rules_file(path)
    }

    /// A loader with the rules in a text. Its paths are relative to the current folder.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn parse(rules: &str) -> Result<Self, LoadError> {
        Self::new().with_rules(rules)
    }

    /// From now on reads from these files, in place of the disk.
    #[must_use]
    pub fn with_files(self, files: impl Files + 'static) -> Self {
        Self { files: Some(Arc::new(files)), ..self }
    }

    /// From now on reads nothing outside this folder, whether a `..`, an absolute path or a link
    /// leads there. Confine a loader before it reads rules that you do not trust, and after it has
    /// read your own.
    #[must_use]
    pub fn confined_to(self, folder: impl AsRef<Path>) -> Self {
        Self { confinement: Some(folder.as_ref().to_string_lossy().into_owned()), ..self }
    }

    /// Reads a `.dungeon` file, in place of the rules so far.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn with_rules_file(self, path: impl AsRef<Path>) -> Result<Self, LoadError> {
        self.with_request(&Request { include: Some(unicode(path.as_ref())?), ..Request::default() })
    }

    /// Parses rules, in place of those so far.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn with_rules(self, rules: &str) -> Result<Self, LoadError> {
        self.with_request(&Request::from_text(rules))
    }

    fn with_request(self, request: &Request) -> Result<Self, LoadError> {
        let setup = self.access(|access| request.resolve(access));
        let mut checked = setup.clone();
        checked.check_wanted();
        let errors = checked.errors();
        if errors.is_empty() { Ok(Self { setup, ..self }) } else { Err(LoadError::new(errors)) }
    }

    /// Picks one of the rules' `difficulties`. Rules that have any load no level until one is
    /// picked. Call this after the rules are read, and again to change the difficulty. With `"all"`,
    /// [`levels`](Self::levels) gives each level on every difficulty, unless one has that name.
    ///
    /// ```
    /// # use dungeon::Loader;
    /// let loader = Loader::parse(
    ///     r#"constants = { TRAP = 2 }, difficulties = { easy = {}, hard = { TRAP = 7 } },
    ///        map = "S^E", legend = { '^' => -TRAP }, moves = four_way"#,
    /// )?;
    /// assert_eq!(loader.difficulties(), ["easy", "hard"]);
    ///
    /// let hard = loader.with_difficulty("hard")?;
    /// assert_eq!(hard.constant("TRAP"), Some(7));
    /// assert_eq!(hard.levels()?[0].min_hp(), 8);
    /// # Ok::<(), dungeon::LoadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When the rules have no difficulty of that name.
    pub fn with_difficulty(mut self, name: &str) -> Result<Self, LoadError> {
        self.setup.choose(&Given { value: name.to_owned(), site: Site::Call })?;
        Ok(self)
    }

    /// The names of the rules' difficulties, in the order in which they are written.
    pub fn difficulties(&self) -> Vec<&str> {
        self.setup.variants.iter().filter_map(|variant| variant.name()).collect()
    }

    /// Each constant of the rules with its value: on the difficulty that is picked, or else as it
    /// is written.
    pub fn constants(&self) -> Vec<(&str, i128)> {
        let Setup { chosen, constants, variants, .. } = &self.setup;
        let all = chosen.map_or(constants, |index| &variants[index].constants).list.iter();
        all.filter_map(|constant| Some((constant.name.value.as_str(), constant.value?))).collect()
    }

    /// The value of one of the [`constants`](Self::constants).
    pub fn constant(&self, name: &str) -> Option<i128> {
        self.constants().iter().find(|constant| constant.0 == name).map(|constant| constant.1)
    }

    /// The levels that the rules name, read anew.
    ///
    /// # Errors
    ///
    /// With the mistakes of every level that fails.
    pub fn levels(&self) -> Result<Vec<LevelBuf>, LoadError> {
        self.load(None, Count::All)
    }

    /// The one level of another file, under the same rules.
    ///
    /// # Errors
    ///
    /// When it fails, or the file has several.
    pub fn level(&self, path: impl AsRef<Path>) -> Result<LevelBuf, LoadError> {
        let level = self.load(Some(path.as_ref()), Count::One)?.pop();
        level.ok_or_else(|| Site::Call.mistake("the file has no level: name another").into())
    }

    /// All the levels of another file, such as an LDtk project, under the same rules.
    ///
    /// # Errors
    ///
    /// With the mistakes of every level that fails.
    pub fn levels_in(&self, path: impl AsRef<Path>) -> Result<Vec<LevelBuf>, LoadError> {
        self.load(Some(path.as_ref()), Count::All)
    }

    /// The warnings of the latest load.
    #[must_use]
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.history().warnings.clone()
    }

    /// Every file that this loader has read, even for a load that failed. For hot reload, watch
    /// them, and make a new loader when one changes. On the disk the paths are absolute.
    #[must_use]
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.history().read.clone()
    }

    fn history(&self) -> MutexGuard<'_, LoadHistory> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn access<T>(&self, read: impl FnOnce(&mut Access<'_>) -> T) -> T {
        let front = front(self.files.is_none());
        let files = self.files.as_deref().unwrap_or(&Disk);
        let mut access = Access::new(&front, files, self.confinement.as_deref());
        let result = read(&mut access);
        let mut history = self.history();
        let known: std::collections::HashSet<PathBuf> = history.read.iter().cloned().collect();
        history.read.extend(access.opened().iter().filter(|path| !known.contains(*path)).cloned());
        result
    }

    /// The rules for one load, with this file in place of their source.
    fn setup_for(&self, path: Option<String>, count: Count) -> Setup {
        let mut setup = self.setup.clone();
        setup.share(path);
        if count != Count::All || !setup.wants_all {
            setup.need_one_difficulty("Loader::with_difficulty(\"NAME\")");
        }
        setup
    }

    fn load(&self, path: Option<&Path>, count: Count) -> Result<Vec<LevelBuf>, LoadError> {
        let setup = self.setup_for(path.map(unicode).transpose()?, count);
        let report =
            self.access(|access| pipeline::run_in_order(setup, count, access, Purpose::Level));
        self.finish(report)
    }

    /// Keeps the warnings of a report, and gives its levels.
    fn finish(&self, report: Report) -> Result<Vec<LevelBuf>, LoadError> {
        self.history().warnings = report.warnings.clone();
        report.into_levels().map_err(LoadError::new)
    }
}

fn unicode(path: &Path) -> Result<String, Diagnostic> {
    let refuse =
        || Site::Call.mistake(format!("the path `{}` is not Unicode: rename it", path.display()));
    path.to_str().map(str::to_owned).ok_or_else(refuse)
}

fn front(is_on_disk: bool) -> RunningProgram {
    RunningProgram { is_on_disk, pick_one: "take all with `Loader::levels_in`" }
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Loader {
    fn clone(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            files: self.files.clone(),
            confinement: self.confinement.clone(),
            history: Mutex::new(self.history().clone()),
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").field("confinement", &self.confinement).finish_non_exhaustive()
    }
}

/// Why rules or levels did not load. It prints as the macros do.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    errors: Vec<Diagnostic>,
    #[cfg(feature = "search")]
    outcomes: Vec<dungeon_search::Outcome>,
}

impl LoadError {
    fn new(errors: Vec<Diagnostic>) -> Self {
        Self {
            errors,
            #[cfg(feature = "search")]
            outcomes: Vec::new(),
        }
    }

    /// The errors: at most 20, and then one that counts the rest. `Loader::prove` gives that many for
    /// each level.
    #[must_use]
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.errors
    }
}

impl From<Diagnostic> for LoadError {
    fn from(mistake: Diagnostic) -> Self {
        Self::new(vec![mistake])
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors: Vec<String> = self.errors.iter().map(Diagnostic::to_string).collect();
        #[cfg(feature = "search")]
        return dungeon_search::report::write(f, &errors, &self.outcomes);
        #[cfg(not(feature = "search"))]
        f.write_str(&errors.join("\n\n"))
    }
}

/// As `Display`, since `unwrap` and `main` print this.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}
