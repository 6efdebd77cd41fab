//! Proves levels under a game's own rules, from a build script or a test.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, panic, thread};

use dungeon_level::Level;
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::files::access::Access;
use dungeon_read::settings::setting::Setting;
use dungeon_search::{Game, Search, Win};
use dungeon_solve::LevelBuf;

use super::{LoadError, Loader};
use crate::pipeline::Batch;
use crate::pipeline::source::Count;

/// A level that passes under a game's own rules, from [`Loader::prove`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proven<M> {
    /// The level as the game was given it. Its own `min_hp` is 0 and its route is only the start,
    /// since the built-in rules have not solved it.
    pub level: LevelBuf,
    /// The least health under the game's rules, and the moves that win from it.
    pub win: Win<M>,
}

impl Loader {
    /// Proves every level that the rules name under a game's own rules, on all cores, and gives
    /// them in order.
    ///
    /// `make_game` gets each level that is well formed, even if it has no exit or the built-in rules
    /// could not win it. The options `max_hp` and `deny = [soft_locks]` are added to `search`, and
    /// `expect_hp` judges the game's answer. In a build script it also prints the warnings, and the
    /// lines that make Cargo run the script again when a file changes.
    ///
    /// ```
    /// # use dungeon::{BuiltInRules, Search};
    /// # use dungeon::Loader;
    /// let loader = Loader::parse(r#"map = "S^E", legend = { '^' => -4 }, moves = four_way"#)?;
    /// let proven = loader.prove(Search::new(), BuiltInRules::new)?;
    /// assert_eq!((proven[0].win.min_hp(), proven[0].win.moves().len()), (5, 2));
    /// # Ok::<(), dungeon::LoadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With the mistakes of every level that fails, each with its file, its map and any walk.
    ///
    /// # Panics
    ///
    /// Only if the game does. The level's name is then printed to standard error.
    pub fn prove<G: Game<Move: Debug + Send>>(
        &self,
        search: Search,
        make_game: impl Fn(Level<'_>) -> G + Sync,
    ) -> Result<Vec<Proven<G::Move>>, LoadError> {
        let mut setup = self.setup.clone();
        setup.share(None);
        setup.need_one_difficulty("Loader::with_difficulty(\"NAME\")");
        setup
            .variants
            .iter_mut()
            .for_each(|variant| variant.settings.own_rules = Setting::given_by_front(true));
        let (batch, folders) = self
            .access(|access| (Batch::read(setup, Count::All, access), folders_to_watch(access)));
        let judge = |index| {
            batch
                .first_trial(index)
                .map(|trial| trial.run_own_rules(search, &make_game))
                .unwrap_or_default()
        };
        let (verdicts, wins): (Vec<_>, Vec<_>) = on_all_cores(batch.count(), &judge)
            .into_iter()
            .map(|(verdict, win)| (vec![verdict], win))
            .unzip();
        let (levels, findings) = batch.finish(verdicts).flatten();
        // Cargo sets these two together only for a build script.
        if env::var_os("OUT_DIR").is_some() && env::var_os("NUM_JOBS").is_some() {
            let paths = if self.files.is_none() {
                [self.files_read(), folders].concat()
            } else {
                Vec::new()
            };
            tell_cargo(&paths, &findings.warnings);
        }
        self.history().warnings = findings.warnings;
        let proven = levels
            .into_iter()
            .zip(wins.into_iter().flatten())
            .map(|(level, win)| Proven { level, win });
        findings.mistakes.or(proven.collect()).map_err(|mistakes| LoadError(mistakes.into_report()))
    }
}

/// Runs a job for each index below `count`, and gives the results in order.
fn on_all_cores<T: Send>(count: usize, job: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices
            .take_while(|&index| index < count)
            .map(|index| (index, job(index)))
            .collect::<Vec<_>>()
    };
    let helpers =
        thread::available_parallelism().map_or(1, usize::from).min(count).saturating_sub(1);
    let mut done = thread::scope(|scope| {
        let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(work)).collect();
        let mut done = work();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        done
    });
    done.sort_by_key(|result| result.0);
    done.into_iter().map(|result| result.1).collect()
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

fn tell_cargo(paths: &[PathBuf], warnings: &[Diagnostic]) {
    // A line break in a name would begin another instruction, so the folder above it is watched.
    let fits_a_line = |path: &&Path| path.to_str().is_some_and(|text| !text.contains(['\n', '\r']));
    for path in paths.iter().filter_map(|path| path.ancestors().find(fits_a_line)) {
        println!("cargo:rerun-if-changed={}", path.display());
    }
    for warning in warnings {
        warning.to_string().lines().for_each(|line| println!("cargo:warning={line}"));
    }
}
