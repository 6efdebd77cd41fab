//! One run over many levels, for `Prover` and for the loader: the order of replay and search, the
//! threads, and what is written back.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, println, thread};

use dungeon_blueprint::words::{one_line, quoted};
use dungeon_level::Pos;

use crate::game::Game;
use crate::outcome::{Failure, Win};
use crate::report::{Outcome, Proven, Status, Unproven};
use crate::search::Search;
use crate::solutions::{self, Broken, Solutions};

/// A message lists this many moves of a walk, the last ones.
const MOST_MOVES: usize = 60;
/// A message names this many lines that fit no level.
const MOST_STRAYS: usize = 3;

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
#[derive(Default)]
pub struct Prover<'a> {
    search: Search,
    of_levels: Vec<(String, Search)>,
    solutions: Option<PathBuf>,
    /// The name and the moves of each walk that was found elsewhere.
    walks: Vec<(String, String)>,
    records: bool,
    on_progress: Option<OnProgress<'a>>,
}

impl<'a> Prover<'a> {
    /// A prover that uses this search for each level, and has no solutions file.
    pub fn new(search: Search) -> Self {
        Self { search, ..Self::default() }
    }

    /// Sets the solutions file. It need not be there yet.
    pub fn solutions(mut self, path: impl Into<PathBuf>) -> Self {
        self.solutions = Some(path.into());
        self
    }

    /// Gives a level a walk that was found elsewhere, written as in the solutions file.
    pub fn solution(mut self, name: &str, moves: &str) -> Self {
        self.walks.push((name.into(), moves.into()));
        self
    }

    /// Makes proving write the winning walks that the solutions file lacks, also if other levels fail. All other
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
        let run = Run::new(&self, levels, Path::new(""))
            .map_err(|error| Unproven { errors: vec![error], outcomes: Vec::new() })?;
        let judge = |index: usize, outcome: &mut Outcome| match run.attempt(
            index,
            &games[index],
            run.search(index),
            &|_| true,
            outcome,
        ) {
            Ok(win) => (Some(win), None),
            Err(setback) => (None, Some(run.subject(index) + &setback.words.join("\nnote: "))),
        };
        let Finished { outcomes, proven, remarks } = run.each_level(&judge, Some);
        let errors: Vec<_> = remarks.into_iter().flatten().chain(run.finish().err()).collect();
        if errors.is_empty() { Ok(proven) } else { Err(Unproven { errors, outcomes }) }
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

pub struct Run<'a> {
    prover: &'a Prover<'a>,
    /// The name and the file of each level.
    levels: Vec<(String, Option<String>)>,
    recorded: Solutions,
    /// The lines to write, by the index of their level. One is `None` if it would not be read back.
    found: Mutex<BTreeMap<usize, Option<String>>>,
}

/// Why a level is not proven.
pub struct Setback<M> {
    /// It is `None` for a level that is won at the start.
    pub failure: Option<Failure<M>>,
    /// The message, and then its notes.
    pub words: Vec<String>,
    /// The rooms of the walk that it is about.
    pub rooms: Vec<Pos>,
}

/// What became of all the levels, in order.
pub struct Finished<M, T> {
    pub outcomes: Vec<Outcome>,
    pub proven: Vec<Proven<M>>,
    pub remarks: Vec<T>,
}

/// Gives the win of the level with an index if that passes, and a remark on it. The outcome begins as failed.
type LevelJudge<'a, M, T> = &'a (dyn Fn(usize, &mut Outcome) -> (Option<Win<M>>, T) + Sync);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Cargo sets these two together only for a build script.
pub fn is_in_build_script() -> bool {
    env::var_os("OUT_DIR").is_some() && env::var_os("NUM_JOBS").is_some()
}

/// In a build script, makes Cargo run it again when a file or a folder changes.
pub fn watch(path: &Path) {
    // A line break in a name would begin another instruction, so the folder above it is watched.
    let fits_a_line = |path: &&Path| path.to_str().is_some_and(|text| !text.contains(['\n', '\r']));
    if let Some(path) = path.ancestors().find(fits_a_line).filter(|_| is_in_build_script()) {
        println!("cargo:rerun-if-changed={}", path.display());
    }
}

/// Renames levels that share a name. It first adds the name of the file, then its path from the
/// `folder` of the rules file where that is not enough, and then a number.
pub fn tell_apart(levels: &mut [(String, Option<String>)], folder: &Path) {
    let plain: Vec<String> = levels.iter().map(|level| level.0.clone()).collect();
    for round in 0..3 {
        let mut counts = HashMap::new();
        levels.iter().for_each(|level| counts.entry(level.0.clone()).or_insert((0, 0)).0 += 1);
        for ((name, path), plain) in levels.iter_mut().zip(&plain) {
            let Some((2.., seen)) = counts.get_mut(name) else { continue };
            *seen += 1;
            if round == 2 {
                *name += &format!(" ({seen})");
            } else if let Some(path) = path.as_deref().map(Path::new) {
                let above = if round == 0 { path.parent().unwrap_or(folder) } else { folder };
                let file = path.strip_prefix(above).unwrap_or(path);
                let file = file.strip_prefix(".").unwrap_or(file);
                *name = file.to_string_lossy().replace('\\', "/");
                if file.file_stem().is_none_or(|stem| stem != plain.as_str()) {
                    *name += &format!("/{plain}");
                }
            }
        }
    }
}

/// The last moves of a walk, as a note. It is empty if there are none.
pub fn walk_note<G: Game<Move: Debug>>(game: &G, moves: &[G::Move]) -> String {
    let earlier = moves.len().saturating_sub(MOST_MOVES);
    let line = one_line(&solutions::line(game, &moves[earlier..]));
    match (moves.len(), earlier) {
        (0, _) => String::new(),
        (_, 0) => format!("the walk is `{line}`"),
        _ => format!("the walk has {} moves, and ends with `{line}`", moves.len()),
    }
}

/// Some moves that prove the same as a `win` of `game`, and that win in `shut` too, which is that game
/// with more walls. They are those of `win` if these will do.
pub fn win_in_both<G: Game<Move: Debug>>(
    game: &G,
    shut: &G,
    search: Search,
    win: &Win<G::Move>,
) -> Option<Win<G::Move>> {
    let search = search.capped(game.max_hp());
    let needs_as_much = |other: &Win<G::Move>| (win.at_least..=win.min_hp).contains(&other.min_hp);
    // With a `start_hp` the moves stand for the margin, and need not be those of the least health.
    let replay = |game: &G, moves: &[G::Move]| {
        let other = search.survive(solutions::play_moves(game, moves).ok()?).ok()?;
        let is_as_good =
            other.margin >= win.margin && (win.margin.is_some() || needs_as_much(&other));
        let is_as_short = !search.wants_fewest || other.moves.len() == win.moves.len();
        (is_as_good && is_as_short).then_some(other)
    };
    let same = replay(shut, &win.moves);
    if !search.denies_soft_locks && same.as_ref().is_some_and(needs_as_much) {
        return Some(win.clone());
    }
    let around = search
        .solve(shut)
        .ok()
        .filter(|other| needs_as_much(other) && other.margin >= win.margin)?;
    let walk = if same.is_some() { win.clone() } else { replay(game, &around.moves)? };
    let are_fewest = win.are_fewest && walk.moves.len() == win.moves.len();
    Some(Win { moves: walk.moves, rooms: walk.rooms, are_fewest, ..*win })
}

impl<'a> Run<'a> {
    /// `folder` is that of the rules file. The error is a mistake in the options, or in the solutions file.
    pub fn new(
        prover: &'a Prover<'a>,
        mut levels: Vec<(String, Option<String>)>,
        folder: &Path,
    ) -> Result<Self, String> {
        tell_apart(&mut levels, folder);
        let is_unknown = |name: &&String| !levels.iter().any(|level| is_called(level, name));
        let searched = prover.of_levels.iter().map(|named| &named.0);
        let unknown = searched.chain(prover.walks.iter().map(|walk| &walk.0)).find(is_unknown);
        if levels.is_empty() {
            return Err("there is no level to prove: give at least one".into());
        } else if let Some(name) = unknown {
            return Err(format!(
                "no level is called {}: give the `Prover` a name such as {}",
                quoted(name),
                quoted(&levels[0].0)
            ));
        } else if prover.records && is_in_build_script() {
            return Err("a build script must not write into the source: call `record` in a test or a small binary".into());
        } else if prover.records && prover.solutions.is_none() {
            return Err("`record` has no file to write: name one with `solutions`".into());
        }
        let recorded =
            prover.solutions.as_deref().map(Solutions::read).transpose()?.unwrap_or_default();
        Ok(Self { found: Mutex::default(), prover, levels, recorded })
    }

    /// The level that a name stands for. Of those that it fits, that is the one with the longest name.
    fn level_called(&self, name: &str) -> Option<usize> {
        let fitting = self.levels.iter().enumerate().filter(|(_, level)| is_called(level, name));
        Some(fitting.max_by_key(|(_, level)| (level.0 == name, level.0.len()))?.0)
    }

    /// Whether a name stands for this level.
    fn stands_for(&self, name: &str, index: usize) -> bool {
        is_called(&self.levels[index], name) && self.level_called(name) == Some(index)
    }

    pub fn solutions_file(&self) -> Option<&Path> {
        self.prover.solutions.as_deref()
    }

    /// What a message about a level begins with.
    pub fn subject(&self, index: usize) -> String {
        match self.levels[index].0.as_str() {
            "" => String::new(),
            name => format!("in level {}, ", quoted(name)),
        }
    }

    pub fn search(&self, index: usize) -> Search {
        let named = self.prover.of_levels.iter().rfind(|named| self.stands_for(&named.0, index));
        named.map_or(self.prover.search, |named| named.1)
    }

    /// Replays, and searches unless that gives a win which `is_enough`. The outcome gets the states that were
    /// searched, and becomes undecided at a limit.
    pub fn attempt<G: Game<Move: Debug>>(
        &self,
        index: usize,
        game: &G,
        search: Search,
        is_enough: &dyn Fn(&Win<G::Move>) -> bool,
        outcome: &mut Outcome,
    ) -> Result<Win<G::Move>, Setback<G::Move>> {
        if !search.allows_won_at_start && game.is_won(&game.start()) {
            let message = "the game is won before any move, so it may have misread the level: check \
                what it finds there, or say that this is meant with `Search::allow_won_at_start`, or in \
                a rules file with `allow = [won_at_start]`";
            return Err(Setback { failure: None, words: vec![message.into()], rooms: Vec::new() });
        }
        let search = search.capped(game.max_hp());
        let mut broken = None;
        let mut replay = |name: &str, line: &str| {
            let survive =
                |walk| search.survive(walk).map_err(|failure| Broken { failure, word: None });
            let win = solutions::play(game, line).and_then(survive);
            win.map_err(|why| _ = self.stands_for(name, index).then(|| broken.get_or_insert(why)))
                .ok()
        };
        let given = self.prover.walks.iter().filter(|walk| self.stands_for(&walk.0, index));
        let mut wins: Vec<_> = given.filter_map(|(name, line)| replay(name, line)).collect();
        let lines = self.recorded.lines().filter(|line| is_called(&self.levels[index], line.0));
        let stored: Vec<_> = lines.filter_map(|(name, line)| replay(name, line)).collect();
        let stored_margin = stored.iter().map(|win| win.margin).max();
        wins.splice(..0, stored);
        let shipped = game.solution().map(|moves| solutions::line(game, &moves));
        wins.extend(shipped.and_then(|line| replay(&outcome.name, &line)));

        let has_won = !wins.is_empty();
        let mut replayed = wins.into_iter().filter_map(|win| search.with_expected_margin(win).ok());
        let replayed = replayed.find(|win| search.takes_any_walk() && is_enough(win));
        let verdict = replayed.map_or_else(|| search.solve_counting(game, &mut outcome.states), Ok);
        match &verdict {
            Ok(win) if Some(win.margin) > stored_margin => self.record(index, game, win),
            Err(Failure::TooManyStates { at_least, max_hp, .. }) if at_least > max_hp => {}
            Err(
                Failure::TooManyStates { .. } | Failure::UnexpectedMargin { is_refuted: false, .. },
            ) => outcome.status = Status::Undecided,
            _ => {}
        }
        verdict.map_err(|failure| self.setback(game, failure, broken, has_won))
    }

    /// Makes a win the level's line, if the run records.
    pub fn record<G: Game<Move: Debug>>(&self, index: usize, game: &G, win: &Win<G::Move>) {
        if self.prover.records {
            let line = solutions::line(game, win.moves());
            let reads_back = !line.contains(": ") && solutions::play(game, &line).is_ok();
            lock(&self.found).insert(index, reads_back.then_some(line));
        }
    }

    /// Judges each level on all cores. `panicked` makes a remark of the message for a game that panics.
    pub fn each_level<M: Send, T: Send>(
        &self,
        judge: LevelJudge<'_, M, T>,
        panicked: fn(String) -> T,
    ) -> Finished<M, T> {
        let waiting = Mutex::new(self.levels.iter().cloned().enumerate());
        let next = || lock(&waiting).next();
        let done = Mutex::new(BTreeMap::new());
        let work = || {
            while let Some((index, (name, path))) = next() {
                let began = Instant::now();
                let mut outcome =
                    Outcome { name, path, status: Status::Failed, states: 0, time: Duration::ZERO };
                let judged = catch_unwind(AssertUnwindSafe(|| judge(index, &mut outcome)));
                let (win, remark) = judged.unwrap_or_else(|payload| {
                    let text = payload.downcast_ref::<String>().map(String::as_str);
                    let text = text.or(payload.downcast_ref().copied()).unwrap_or_default();
                    let words = format!("the game panicked: `{:.200}`", one_line(text));
                    (None, panicked(self.subject(index) + &words))
                });
                outcome.time = began.elapsed();
                outcome.status = if win.is_some() { Status::Passed } else { outcome.status };
                self.prover.on_progress.iter().for_each(|report| report(&outcome));
                let proven = win.map(|win| Proven { outcome: outcome.clone(), win });
                lock(&done).insert(index, (outcome, proven, remark));
            }
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            (1..cores.min(self.levels.len())).for_each(|_| _ = scope.spawn(work));
            work();
        });
        let done = core::mem::take(&mut *lock(&done)).into_values();
        let (outcomes, proven, remarks): (_, Vec<_>, _) = done.collect();
        Finished { outcomes, proven: proven.into_iter().flatten().collect(), remarks }
    }

    /// Writes the new lines, if that was asked for.
    pub fn finish(mut self) -> Result<(), String> {
        let found = self.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (Some(path), 1..) = (&self.prover.solutions, found.len()) else { return Ok(()) };
        for (&index, line) in &found {
            line.iter().for_each(|line| self.recorded.set(&self.levels[index].0, line));
        }
        self.recorded.write(path)?;
        found.iter().find(|line| line.1.is_none()).map_or(Ok(()), |(&index, _)| {
            Err(format!(
                "the moves of level {} cannot be read back: give the game a `notation` with a word of its \
                 own for each move, which does not end in a colon",
                quoted(&self.levels[index].0)
            ))
        })
    }

    /// Words a search that has failed, with what became of the recorded solution.
    fn setback<G: Game<Move: Debug>>(
        &self,
        game: &G,
        failure: Failure<G::Move>,
        broken: Option<Broken<G::Move>>,
        has_won: bool,
    ) -> Setback<G::Move> {
        let mut words = vec![failure.to_string()];
        let mut walk = failure.walk();
        let is_stopped = matches!(failure, Failure::TooManyStates { .. });
        if is_stopped && has_won {
            let rest = "only a search can show the rest of what is asked";
            words.push(format!("its recorded solution wins, but {rest}"));
        } else if let Some(broken) = &broken
            && (is_stopped || matches!(failure, Failure::NoWay { .. }))
        {
            let at = broken
                .word
                .as_deref()
                .map_or(String::new(), |word| format!(" at {}", quoted(word)));
            words.push(format!("its recorded solution breaks{at}: {}", broken.failure));
            walk = broken.failure.walk();
        } else if is_stopped {
            words.push("a recorded solution would prove it: see `Prover::solutions`".into());
            let strays = self.recorded.lines().filter(|line| self.level_called(line.0).is_none());
            words.extend(strays.take(MOST_STRAYS).map(|(name, _)| {
                format!("the solutions file has a line for {}, which is no level: rename it if it is this one", quoted(name))
            }));
        }
        words.extend(Some(walk_note(game, walk.0)).filter(|note| !note.is_empty()));
        let rooms = walk.1.to_vec();
        Setback { failure: Some(failure), words, rooms }
    }
}

/// Whether a name in a call or in the solutions file fits a level. Stored files may have the folder of the
/// rules file before the name.
fn is_called((name, path): &(String, Option<String>), written: &str) -> bool {
    let is_in_a_folder =
        written.strip_suffix(name.trim()).is_some_and(|folder| folder.ends_with('/'));
    written.trim() == name.trim()
        || (path.is_some() && is_in_a_folder)
        || (written.starts_with('"') && written == solutions::escaped(name))
}
