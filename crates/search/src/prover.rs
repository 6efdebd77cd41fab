//! The options of a run over many levels.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Debug};
use std::path::PathBuf;

use crate::game::Game;
use crate::report::{Outcome, Proven, Unproven};
use crate::run::{Judged, Options, Run};
use crate::search::Search;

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
pub struct Prover<'a>(Options<'a>);

impl<'a> Prover<'a> {
    /// A prover that searches each level so, and has no solutions file.
    pub fn new(search: Search) -> Self {
        Self(Options {
            search,
            of_levels: Vec::new(),
            solutions: None,
            records: false,
            on_progress: None,
        })
    }

    /// Sets the solutions file. It need not be there yet.
    pub fn solutions(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.solutions = Some(path.into());
        self
    }

    /// Makes proving write what it finds into the solutions file, also if other levels fail. All other
    /// lines stay. This is for a test or a small binary: in a build script it is an error.
    pub fn record(mut self) -> Self {
        self.0.records = true;
        self
    }

    /// Gives one level another search, such as one with higher limits.
    pub fn level(mut self, name: &str, search: Search) -> Self {
        self.0.of_levels.push((name.into(), search));
        self
    }

    /// Calls a function as each level is done, on the thread that proved it.
    pub fn on_progress(mut self, report: impl Fn(&Outcome) + Sync + 'a) -> Self {
        self.0.on_progress = Some(Box::new(report));
        self
    }

    /// Proves levels that the game has made itself, each with its name, and gives them in order.
    ///
    /// # Errors
    ///
    /// Unless all pass. A game that panics fails its own level, and no other.
    pub fn prove<G>(
        self,
        games: impl IntoIterator<Item = (impl Into<String>, G)>,
    ) -> Result<Vec<Proven<G::Move>>, Unproven>
    where
        G: Game<Move: Debug + Send> + Sync,
    {
        let (levels, games): (Vec<_>, Vec<G>) =
            games.into_iter().map(|(name, game)| ((name.into(), None), game)).unzip();
        let run = Run::new(self.0, levels)
            .map_err(|error| Unproven { errors: vec![error], outcomes: Vec::new() })?;
        let finished = run.each_level(&|index| {
            let attempt = run.attempt(index, &games[index], run.search(index), &|_| true);
            let errors =
                attempt.result.as_ref().err().map(|setback| {
                    format!("{}{}", run.subject(index), setback.words.join("\nnote: "))
                });
            Judged::new(attempt, true, errors)
        });
        let mut unproven = Unproven { errors: Vec::new(), outcomes: Vec::new() };
        let mut proven = Vec::new();
        for level in finished {
            unproven.errors.extend(level.rest.unwrap_or_else(Some));
            unproven.outcomes.push(level.outcome);
            proven.extend(level.proven);
        }
        unproven.errors.extend(run.finish().err());
        if unproven.errors.is_empty() { Ok(proven) } else { Err(unproven) }
    }
}

impl From<Search> for Prover<'_> {
    fn from(search: Search) -> Self {
        Self::new(search)
    }
}

impl<'a> From<Prover<'a>> for Options<'a> {
    fn from(prover: Prover<'a>) -> Self {
        prover.0
    }
}

impl Debug for Prover<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("search", &self.0.search).finish_non_exhaustive()
    }
}
