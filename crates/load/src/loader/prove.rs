//! Proves levels under a game's own rules, from a build script or a test.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::{env, fs};

use dungeon_read::diagnostic::doubt::Allowance;
use dungeon_read::diagnostic::site::Site;
use dungeon_read::files::access::Access;
use dungeon_read::settings::conflicts::refuse;
use dungeon_read::settings::setting::Setting;
use dungeon_search::run::{Judged, Run, is_in_build_script, tell_apart, watch};
use dungeon_search::{Game, Outcome, Proven, Prover, Status};

use super::{LoadError, Loader};
use crate::pipeline::drafted::DraftedLevel;
use crate::pipeline::{self, Count, Judging};
use crate::verdict::board::Board;
use crate::verdict::report::{Report, mistakes_of};
use crate::verdict::{Purpose, Verdict};

impl Loader {
    /// Proves every level that the rules name under a game's own rules, as
    /// [`Prover::prove`] does, and gives them in order. A [`Search`](dungeon_search::Search) will do for
    /// the `prover`.
    ///
    /// `make_game` gets each level that is well formed. The options `max_hp`, `start_hp`, `expect_margin`
    /// and `deny = [soft_locks]` are added to the search, and
    /// `expect_hp` judges the game's answer. In a build script it also prints the
    /// warnings, and the lines that make Cargo run the script again when a file changes.
    ///
    /// ```
    /// # use dungeon::{BuiltInRules, Loader, Search};
    /// let loader = Loader::parse(r#"map = "S^E", legend = { '^' => -4 }, moves = four_way"#)?;
    /// let proven = loader.prove(Search::new(), BuiltInRules::new)?;
    /// assert_eq!((proven[0].win.min_hp(), proven[0].win.moves().len()), (5, 2));
    /// # Ok::<(), dungeon::LoadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With the mistakes of every level that fails, each with its file, its map and any walk, and with the
    /// [`outcomes`](LoadError::outcomes) of all.
    pub fn prove<'a, G: Game<Move: Debug + Send>>(
        &self,
        prover: impl Into<Prover<'a>>,
        make_game: impl Fn(Board) -> G + Sync,
    ) -> Result<Vec<Proven<G::Move>>, LoadError> {
        let mut prover = Some(prover.into());
        let mut run = Err(None);
        let mut outcomes = Vec::new();
        let mut proven = Vec::new();
        let (report, folders) = self.run_for_own_rules(&mut |levels| {
            let start =
                |prover: Prover<'a>| Run::new(prover, names(levels), self.folder()).map_err(Some);
            run = prover.take().filter(|_| !levels.is_empty()).map_or(Err(None), start);
            let Ok(run) = &run else { return Vec::new() };
            let finished = run.each_level(&|index| {
                let DraftedLevel { name, path, candidates, .. } = &levels[index];
                let Some(trial) = levels[index].trial(&candidates[0], Purpose::Level, true) else {
                    return Judged::refused(Verdict::default());
                };
                let mut search = run.search(index);
                if trial.settings.allows(Some(Allowance::WonAtStart), name, path.as_deref()) {
                    search = search.allow_won_at_start();
                }
                trial.run_own_rules((run, index), search, &make_game)
            });
            let panicked = |message| Verdict {
                mistakes: Site::Call.mistake(message).into(),
                ..Verdict::default()
            };
            let mut verdicts = Vec::new();
            for level in finished {
                verdicts.push(vec![level.rest.unwrap_or_else(panicked)]);
                outcomes.push(level.outcome);
                proven.extend(level.proven);
            }
            verdicts
        });
        let run = match run {
            Ok(run) => run,
            Err(Some(error)) => return Err(Site::Call.mistake(error).into()),
            Err(None) => return Err(LoadError::new(report.mistakes.into_report())),
        };
        let warnings = report.warnings;
        let mut errors = report.mistakes.into_report();
        for (level, outcome) in report.levels.into_iter().flatten().zip(&mut outcomes) {
            if outcome.status == Status::Passed && !level.passed() {
                outcome.status = Status::Failed;
            }
            errors.extend(mistakes_of(std::slice::from_ref(&level)).into_report());
        }
        if is_in_build_script() {
            let files = if self.files.is_none() {
                [self.files_read(), folders].concat()
            } else {
                Vec::new()
            };
            files.iter().map(PathBuf::as_path).chain(run.solutions_file()).for_each(watch);
            for warning in &warnings {
                warning.to_string().lines().for_each(|line| println!("cargo:warning={line}"));
            }
        }
        self.history().warnings = warnings;
        errors.extend(run.finish().err().map(|error| Site::Call.mistake(error)));
        if errors.is_empty() && proven.len() == outcomes.len() {
            Ok(proven)
        } else {
            Err(LoadError { errors, outcomes })
        }
    }

    /// The boards that [`prove`](Self::prove) hands to a game, for the running game. Nothing is proven.
    ///
    /// # Errors
    ///
    /// With the mistakes of every level that cannot be read, or is not well formed.
    pub fn boards(&self) -> Result<Vec<Board>, LoadError> {
        let mut boards = Vec::new();
        let mut judge = |levels: &[DraftedLevel<'_>]| {
            let mut names = names(levels);
            tell_apart(&mut names, self.folder());
            let check = |(level, (name, _)): (&DraftedLevel<'_>, &(String, _))| {
                let mut verdict = Verdict::default();
                let trial = level.trial(&level.candidates[0], Purpose::Level, true);
                boards.extend(trial.and_then(|trial| trial.board(name, &mut verdict)));
                vec![verdict]
            };
            levels.iter().zip(&names).map(check).collect()
        };
        self.finish(self.run_for_own_rules(&mut judge).0)?;
        Ok(boards)
    }

    /// The folder of the rules file, from which levels are named.
    fn folder(&self) -> &Path {
        self.setup.rules_file().and_then(|file| Path::new(file).parent()).unwrap_or(Path::new(""))
    }

    /// The report, and the folders that a build script must watch.
    fn run_for_own_rules(&self, judge: Judging<'_>) -> (Report, Vec<PathBuf>) {
        let mut setup = self.setup.clone();
        setup.share(None);
        setup.need_one_difficulty("Loader::with_difficulty(\"NAME\")");
        for variant in &mut setup.variants {
            variant.settings.own_rules = Setting::given_by_front(true);
            if variant.settings.is_campaign() {
                let message = "a game's own rules judge one level at a time, and a campaign is one \
                               game: read the levels with `files`";
                refuse(&variant.settings.source, message, &mut setup.mistakes);
            }
        }
        self.access(|access| {
            (pipeline::run(setup, Count::AllAtOnce, access, judge), folders_to_watch(access))
        })
    }
}

/// The name and the file of each level.
fn names(levels: &[DraftedLevel<'_>]) -> Vec<(String, Option<String>)> {
    levels.iter().map(|level| (level.name.clone(), level.path.clone())).collect()
}

impl LoadError {
    /// After [`Loader::prove`], every level in order, also those that pass.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }
}

/// The folders in which a new file could change a verdict. Cargo watches all that is below a folder,
/// so of those where a Tiled project was looked for it leaves out any that holds the build's output,
/// and any outside the package but the map's own.
fn folders_to_watch(access: &Access<'_>) -> Vec<PathBuf> {
    let variable =
        |name| env::var_os(name).and_then(|path| fs::canonicalize(path).ok()).unwrap_or_default();
    let (package, output) = (variable("CARGO_MANIFEST_DIR"), variable("OUT_DIR"));
    let holds_a_map = |folder: &PathBuf| {
        access.opened().iter().any(|file| {
            file.parent().and_then(|parent| parent.canonicalize().ok()).as_ref() == Some(folder)
        })
    };
    let mut folders: Vec<PathBuf> =
        access.searched.iter().map(|folder| access.identity(folder)).collect();
    folders.retain(|folder| {
        !output.starts_with(folder) && (folder.starts_with(&package) || holds_a_map(folder))
    });
    folders.extend(
        access.listed.borrow().iter().filter_map(|folder| access.front.locate(folder).ok()),
    );
    folders
}
