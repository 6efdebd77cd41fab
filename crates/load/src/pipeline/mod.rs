//! The stages from parsed settings to a report: read, legend and verdict.
//!
//! A mistake in the settings, or in the names that they give, ends the run. A mistake in one level
//! ends the stages for that level alone.

mod conclude;
pub(crate) mod drafted;
pub(crate) mod source;

use std::path::{Path, PathBuf, absolute};

use dungeon_read::diagnostic::mistakes::{MOST_SHOWN, Mistakes};
use dungeon_read::files::access::{Access, Front};
use dungeon_read::files::paths::tidy;
use dungeon_read::legend::Interpreter;
use dungeon_read::read::hints::Hints;
use dungeon_read::settings::setup::Setup;

use crate::verdict::report::Report;
use crate::verdict::{Purpose, Verdict};
use drafted::DraftedLevel;
pub use source::Count;
use source::SourceReader;

/// Gives the verdicts on some levels, each on every difficulty. Each front has its own way to do that.
pub type Judging<'a> = &'a mut dyn FnMut(&[DraftedLevel<'_>]) -> Vec<Vec<Verdict>>;

/// The front of the command and of a running game, whose paths are relative to the current folder.
pub struct RunningProgram {
    /// Whether its files are those of the disk.
    pub is_on_disk: bool,
    /// What to do about several levels where one is wanted.
    pub pick_one: &'static str,
}

impl Front for RunningProgram {
    fn locate(&self, path: &str) -> Result<PathBuf, String> {
        let path = Path::new(".").join(path);
        let full = if self.is_on_disk { absolute(path) } else { Ok(tidy(&path)) };
        full.map_err(|error| format!("cannot be found: {error}"))
    }

    fn pick_one(&self) -> &'static str {
        self.pick_one
    }
}

/// Runs all the stages.
pub fn run(mut setup: Setup, count: Count, access: &mut Access<'_>, judge: Judging<'_>) -> Report {
    setup.check_wanted();
    let report = stages(&setup, count, access, judge)
        .unwrap_or_else(|mistakes| Report { mistakes, ..Report::default() });
    conclude::located(report, &setup)
}

/// The same with one level solved after another, for a front that shows their mistakes in one list.
pub fn run_in_order(
    setup: Setup,
    count: Count,
    access: &mut Access<'_>,
    purpose: Purpose,
) -> Report {
    let mut mistakes = 0;
    let mut solve = |level: &DraftedLevel<'_>| {
        let verdicts = level.solve(purpose, mistakes < MOST_SHOWN);
        mistakes += verdicts.iter().map(|verdict| verdict.mistakes.count()).max().unwrap_or(0);
        verdicts
    };
    run(setup, count, access, &mut |levels| levels.iter().map(&mut solve).collect())
}

fn stages(
    setup: &Setup,
    count: Count,
    access: &mut Access<'_>,
    judge: Judging<'_>,
) -> Result<Report, Mistakes> {
    setup.all_mistakes().or(())?;
    let hints = Hints::of(setup.settings());
    let mut source = SourceReader::new(setup, &hints, count, access)?;
    let mut legends: Vec<_> = setup
        .variants
        .iter()
        .map(|variant| Interpreter::new(&variant.settings, &hints.vocabulary, setup.lists_numbers))
        .collect();
    let mut levels = Vec::new();
    while let Some(marked) = source.next_turn()? {
        let drafted = drafted::all(marked, setup, &mut legends, source.catalog());
        let verdicts = judge(&drafted);
        conclude::add_levels(&mut levels, drafted, verdicts);
    }
    Ok(conclude::report(levels, setup, source.finish(), &legends))
}

/// Every file that holds some rooms of a level or puts them together, and whether all could be read.
pub fn files_of(setup: &Setup, access: &mut Access<'_>) -> (Vec<String>, bool) {
    let hints = Hints::of(setup.settings());
    SourceReader::new(setup, &hints, Count::All, access)
        .map(SourceReader::files)
        .unwrap_or_default()
}
