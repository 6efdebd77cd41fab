//! Gives a verdict on a level under a game's own rules.

use std::fmt::Debug;

use dungeon_blueprint::placed::Placed;
use dungeon_level::{Check, Pos};
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::doubt::Allowance;
use dungeon_read::settings::values::{Denial, Expected};
use dungeon_search::run::{Run, Setback, walk_note, win_in_both};
use dungeon_search::search::tightened;
use dungeon_search::{Failure, Game, Outcome, Status, Win};

use super::board::Board;
use super::trial::Trial;
use super::worse::WorseReading;
use super::{Bounds, Verdict, faults};

impl Trial<'_> {
    /// The level's board, unless its form has a fault.
    pub fn board(&self, name: &str, verdict: &mut Verdict) -> Option<Board> {
        faults::check(self.draft, self.settings, &mut verdict.mistakes);
        verdict.mistakes.is_empty().then(|| Board::new(name, self.draft, self.settings, None))
    }

    /// Checks the level's form, and then proves the game that `make_game` makes of it. It is the level
    /// with this index in a run. It gives the win only if the level passes.
    pub fn run_own_rules<G: Game<Move: Debug>>(
        &self,
        (run, index): (&Run<'_>, usize),
        name: &str,
        make_game: &dyn Fn(Board) -> G,
        outcome: &mut Outcome,
        verdict: &mut Verdict,
    ) -> Option<Win<G::Move>> {
        let Self { draft, settings, .. } = *self;
        verdict.mistakes.push_some(self.uncheckable());
        let board = self.board(&outcome.name, verdict)?;
        let game = make_game(board.clone());
        if let Some(lack) = board.lack() {
            let message = format!("the game is made of `BuiltInRules`, which need {lack}");
            verdict.mistakes.push(draft.mistake(message));
            return None;
        }
        let max_hp = settings.max_hp.get().copied().unwrap_or(u32::MAX);
        let mut search = tightened(run.search(index), max_hp, self.wanted_margin());
        if settings.denies(Denial::Layout(Check::SoftLocks)) {
            search = search.deny_soft_locks();
        }
        if settings.allows(Some(Allowance::WonAtStart), name, outcome.path.as_deref()) {
            search = search.allow_won_at_start();
        }
        let subject = run.subject(index);
        let attempt = run.attempt(index, &game, search, &|win| self.is_decided_by(win), outcome);
        let mut win = verdict.mistakes.keep(attempt.map_err(|why| self.worded(&why, &subject)))?;
        // If a win fails what follows while its health is not exact, a better search might pass.
        outcome.status = if win.is_exact() { Status::Failed } else { Status::Undecided };
        if let Some(worse) = WorseReading::of(draft, self.doubts, settings, board.puzzle()) {
            let shut = || make_game(Board::new(board.name(), draft, settings, Some(&worse)));
            // A game may push or throw things where its player never goes, so its rooms prove nothing.
            let safe =
                worse.blueprint.as_ref().and_then(|_| win_in_both(&game, &shut(), search, &win));
            let Some(safe) = safe else {
                self.report_doubts(&worse, win.rooms(), verdict);
                return None;
            };
            if format!("{:?}", safe.moves()) != format!("{:?}", win.moves()) {
                run.record(index, &game, &safe);
            }
            win = safe;
        }
        let at_least = if win.is_exact() { win.min_hp() } else { 1 };
        verdict.bounds = Some(Bounds { at_least, at_most: Some(win.min_hp()) });
        let missed = self.missed_expectation(&win, &subject);
        verdict.mistakes.push_some(missed.map(|error| error.note(walk_note(&game, win.moves()))));
        verdict.mistakes.is_empty().then_some(win)
    }

    /// The mistake for a setback. It points at the option to blame, if there is one.
    fn worded<M>(&self, setback: &Setback<M>, subject: &str) -> Diagnostic {
        let Setback { failure, words, rooms } = setback;
        let mut error = self.with_walk(&format!("{subject}{}", words[0]), rooms);
        let is_a_lock = matches!(failure, Some(Failure::SoftLock { .. })) && !rooms.is_empty();
        error.0.route = is_a_lock.then(|| rooms.clone());
        let cap = &self.settings.max_hp;
        let site = match failure {
            Some(Failure::MaxHpTooLow { max_hp, .. }) if cap.get() == Some(max_hp) => cap.site(),
            Some(Failure::StartHpTooLow { .. }) => self.settings.start_hp.site(),
            Some(Failure::UnexpectedMargin { .. }) => self.expected_margin.map(|range| range.site),
            _ => None,
        };
        words[1..].iter().fold(error.blame(site), Diagnostic::note)
    }

    /// Whether a win tells enough of `min_hp` for all that the settings ask of it.
    fn is_decided_by<M>(&self, win: &Win<M>) -> bool {
        win.is_exact()
            || (self.missed_expectation(win, "").is_none()
                && !self.settings.denies(Denial::EasierThanPrevious))
    }

    /// The mistake for a win that does not prove `expect_hp`.
    fn missed_expectation<M>(&self, win: &Win<M>, subject: &str) -> Option<Diagnostic> {
        let hp = win.min_hp();
        let bounds = [if win.is_exact() { hp } else { 1 }, hp];
        let is_missed =
            |expected: &&Expected| bounds.iter().any(|&end| !expected.range.contains(&end.into()));
        let expected = self.expected.filter(is_missed)?;
        let message = if win.is_exact() {
            let (fact, fix) = expected.miss(hp);
            format!("{subject}{fact}: make the level {fix}, or change `expect_hp`")
        } else {
            format!(
                "{subject}`min_hp` is at most {hp}, and the search stopped before it could prove `expect_hp`: raise its limits"
            )
        };
        Some(self.with_walk(&message, win.rooms()).blame(Some(expected.site)))
    }

    fn report_doubts(&self, worse: &WorseReading<'_>, rooms: &[Pos], verdict: &mut Verdict) {
        let walk = self.inside(rooms);
        let near = self.draft.start.unwrap_or_default();
        let errors = worse.errors_in(&walk, &walk);
        verdict.mistakes.append(worse.or_near(errors, "the level is proven", near));
    }

    /// The mistake for a check that only the built-in rules can make. Passing over it would pass the
    /// level for a wrong reason.
    fn uncheckable(&self) -> Option<Diagnostic> {
        let refuse =
            |word: &str| format!("`{word}` cannot be checked under a game's own rules: remove it");
        let denials = self.settings.deny.get().map_or(&[][..], Vec::as_slice);
        let is_of_rooms =
            |denial| matches!(denial, Denial::Layout(check) if check != Check::SoftLocks);
        if let Some(denial) = denials.iter().find(|denial| is_of_rooms(denial.value)) {
            return Some(self.draft.mistake(refuse(denial.value.word())).blame(Some(denial.site)));
        }
        let mut all = self.draft.blueprint.mechanics.placed.iter();
        let placed =
            all.find(|placed| matches!(placed.mechanic, Placed::Required | Placed::Optional))?;
        Some(self.draft.mistake_at(placed.spot, refuse(placed.mechanic.word())))
    }

    /// Those of a game's rooms that are in the level.
    fn inside(&self, rooms: &[Pos]) -> Vec<Pos> {
        let (rows, cols) = self.draft.blueprint.shape();
        rooms.iter().copied().filter(|at| at.0 < rows && at.1 < cols).collect()
    }

    /// A mistake with the map and a walk. It points at the walk's last room, or else at the start.
    fn with_walk(&self, message: &str, rooms: &[Pos]) -> Diagnostic {
        let rooms = self.inside(rooms);
        let at = rooms.last().copied().or(self.draft.start).unwrap_or_default();
        self.draft.mistake_along(at, &rooms, &[], message)
    }
}
