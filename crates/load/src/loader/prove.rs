//! Proves levels under a game's own rules, from a build script or a test.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::{env, fs};

use dungeon_read::diagnostic::site::Site;
use dungeon_read::files::access::Access;
use dungeon_read::settings::conflicts::refuse;
use dungeon_read::settings::setting::Setting;
use dungeon_search::run::{Finished, Run, is_in_build_script, tell_apart, watch};
use dungeon_search::{Game, Outcome, Proven, Prover, Status};

use super::{LoadError, Loader};
use crate::pipeline::drafted::DraftedLevel;
use crate::pipeline::{self, Count, Judging};
use crate::verdict::board::Board;
use crate::verdict::report::{Report, mistakes_of};
use crate::verdict::trial::Trial;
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
        let prover = prover.into();
        let mut outcomes = Vec::new();
        let mut proven = Vec::new();
        let mut run_error = None;
        let mut prove_all = |levels: &[DraftedLevel<'_>]| {
            let run = Run::new(&prover, names(levels), self.folder());
            // Where no level was found, the report says why.
            let Ok(run) = run.map_err(|error| run_error = levels.first().and(Some(error))) else {
                return Vec::new();
            };
            let judge = |index: usize, outcome: &mut Outcome| {
                let mut verdict = Verdict::default();
                let win = only_trial(&levels[index]).and_then(|trial| {
                    trial.run_own_rules(
                        (&run, index),
                        &levels[index].name,
                        &make_game,
                        outcome,
                        &mut verdict,
                    )
                });
                (win, vec![verdict])
            };
            let panicked = |message| {
                vec![Verdict { mistakes: Site::Call.mistake(message).into(), ..Verdict::default() }]
            };
            let remarks;
            Finished { outcomes, proven, remarks } = run.each_level(&judge, panicked);
            run.solutions_file().into_iter().for_each(watch);
            run_error = run.finish().err();
            remarks
        };
        let (report, folders) = self.run_for_own_rules(&mut prove_all);
        let mut errors = report.mistakes.into_report();
        errors.extend(report.levels.iter().flat_map(|level| mistakes_of(level).into_report()));
        errors.extend(run_error.map(|error| Site::Call.mistake(error)));
        for (level, outcome) in report.levels.iter().flatten().zip(&mut outcomes) {
            if outcome.status == Status::Passed && !level.passed() {
                outcome.status = Status::Failed;
            }
        }
        if self.files.is_none() {
            self.files_read().iter().chain(&folders).for_each(|path| watch(path));
        }
        for warning in report.warnings.iter().filter(|_| is_in_build_script()) {
            warning.to_string().lines().for_each(|line| println!("cargo:warning={line}"));
        }
        self.history().warnings = report.warnings;
        let has_passed = errors.is_empty() && !proven.is_empty() && proven.len() == outcomes.len();
        if has_passed { Ok(proven) } else { Err(LoadError { errors, outcomes }) }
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
                boards.extend(only_trial(level).and_then(|trial| trial.board(name, &mut verdict)));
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
        let mut setup = self.setup_for(None, Count::AllAtOnce);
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

/// The trial of a level on the one difficulty that is picked.
fn only_trial<'a>(level: &'a DraftedLevel<'_>) -> Option<Trial<'a>> {
    level.trial(&level.candidates[0], Purpose::Level, true)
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
        let mut parents = access.opened().iter().filter_map(|file| file.parent());
        parents.any(|parent| parent.canonicalize().is_ok_and(|parent| parent == *folder))
    };
    let searched = access.searched.iter().map(|folder| access.identity(folder)).filter(|folder| {
        !output.starts_with(folder) && (folder.starts_with(&package) || holds_a_map(folder))
    });
    let listed = access.listed.borrow();
    searched.chain(listed.iter().filter_map(|folder| access.front.locate(folder).ok())).collect()
}
