//! The options of a run over many levels.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use std::path::PathBuf;

use crate::report::Outcome;
use crate::search::Search;

type OnProgress<'a> = Box<dyn Fn(&Outcome) + Sync + 'a>;

/// Proves many levels on all cores. It replays each level's recorded solution, and searches only where
/// that is missing, no longer wins, or cannot show what is asked.
///
/// ```
/// # use dungeon::{Game, Prover, Search};
/// /// Count up to a number.
/// struct Count(u8);
///
/// impl Game for Count {
///     type State = u8;
///     type Move = char;
///     fn start(&self) -> u8 { 0 }
///     fn moves(&self, &at: &u8) -> impl IntoIterator<Item = (char, u8, i32)> {
///         [('i', at.saturating_add(1), 0), ('d', at.saturating_mul(2), 0)]
///     }
///     fn is_won(&self, &at: &u8) -> bool { at == self.0 }
/// }
///
/// let proven = Prover::new(Search::new()).prove([("six", Count(6)), ("nine", Count(9))])?;
/// assert_eq!((&*proven[1].outcome.name, proven[1].win.moves().len()), ("nine", 5));
/// # Ok::<(), dungeon::Unproven>(())
/// ```
pub struct Prover<'a> {
    pub(crate) search: Search,
    pub(crate) of_levels: Vec<(String, Search)>,
    pub(crate) solutions: Option<PathBuf>,
    pub(crate) records: bool,
    pub(crate) on_progress: Option<OnProgress<'a>>,
}

impl<'a> Prover<'a> {
    /// A prover that uses this search for each level, and has no solutions file.
    pub fn new(search: Search) -> Self {
        Self { search, of_levels: Vec::new(), solutions: None, records: false, on_progress: None }
    }

    /// Sets the solutions file. It need not be there yet.
    pub fn solutions(mut self, path: impl Into<PathBuf>) -> Self {
        self.solutions = Some(path.into());
        self
    }

    /// Makes proving write what it finds into the solutions file, also if other levels fail. All other
    /// lines stay. This is for a test or a small binary: in a build script it is an error.
    pub fn record(mut self) -> Self {
        self.records = true;
        self
    }

    /// Gives one level another search, such as one with higher limits.
    pub fn level(mut self, name: &str, search: Search) -> Self {
        self.of_levels.push((name.into(), search));
        self
    }

    /// Calls a function as each level is done, on the thread that proved it.
    pub fn on_progress(mut self, report: impl Fn(&Outcome) + Sync + 'a) -> Self {
        self.on_progress = Some(Box::new(report));
        self
    }
}

impl From<Search> for Prover<'_> {
    fn from(search: Search) -> Self {
        Self::new(search)
    }
}

impl Debug for Prover<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("search", &self.search).finish_non_exhaustive()
    }
}
