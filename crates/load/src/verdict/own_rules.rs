//! Gives a verdict on a level under a game's own rules.

use std::fmt::Debug;

use dungeon_blueprint::placed::Placed;
use dungeon_level::{Check, Pos};
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::settings::values::Denial;
use dungeon_search::run::{Judged, Run, walk_note, win_in_both};
use dungeon_search::search::tightened;
use dungeon_search::{Failure, Game, Search, Win};

use super::board::Board;
use super::trial::Trial;
use super::worse::WorseReading;
use super::{Bounds, Verdict, faults};

const WON_AT_START: &str = "the game is won before any move, so it may have misread the level: check \
    what it finds on its board, or add `allow = [won_at_start]` if that is meant";

impl Trial<'_> {
    /// The level's board, unless its form has a fault.
    pub fn board(&self, name: &str, verdict: &mut Verdict) -> Option<Board> {
        let Self { draft, settings, .. } = *self;
        faults::check(draft, settings, &mut verdict.mistakes);
        verdict
            .mistakes
            .is_empty()
            .then(|| Board::new(name, draft, settings, (&draft.blueprint, settings.rules())))
    }

    /// Checks the level's form, and then proves the game that `make_game` makes of it. It is the level
    /// with this index in a run.
    pub fn run_own_rules<G: Game<Move: Debug>>(
        &self,
        (run, index): (&Run<'_>, usize),
        search: Search,
        make_game: &dyn Fn(Board) -> G,
    ) -> Judged<G::Move, Verdict> {
        let Self { draft, settings, .. } = *self;
        let mut verdict = Verdict::default();
        verdict.mistakes.push_some(self.uncheckable());
        let Some(board) = self.board(run.name(index), &mut verdict) else {
            return Judged::refused(verdict);
        };
        let game = make_game(board.clone());
        if board.is_missed() {
            let lack = if board.start().is_none() {
                "a start: remove `start = none`"
            } else {
                "to know how the player moves: add `moves = four_way` or `moves = right_down`"
            };
            verdict.mistakes.push(
                draft.mistake(format!("the game is made of `BuiltInRules`, which need {lack}")),
            );
            return Judged::refused(verdict);
        }
        let max_hp = settings.max_hp.get().copied().unwrap_or(u32::MAX);
        let mut search = tightened(search, max_hp, self.wanted_margin());
        if settings.denies(Denial::Layout(Check::SoftLocks)) {
            search = search.deny_soft_locks();
        }
        let mut attempt = run.attempt(index, &game, search, &|win| self.is_decided_by(win));
        let subject = run.subject(index);
        match &mut attempt.result {
            Ok(win) => {
                if let Some(worse) = WorseReading::of(draft, self.doubts, settings, board.puzzle())
                {
                    let shut = worse.blueprint.as_ref().map(|blueprint| {
                        Board::new(board.name(), draft, settings, (blueprint, worse.rules))
                            .with_walls(&worse.is_shut)
                    });
                    // A game may push or throw things where its player never goes, so its rooms prove nothing.
                    let safe =
                        shut.and_then(|shut| win_in_both(&game, &make_game(shut), search, win));
                    let Some(safe) = safe else {
                        self.report_doubts(&worse, win.rooms(), &mut verdict);
                        return Judged::new(attempt, false, verdict);
                    };
                    if format!("{:?}", safe.moves()) != format!("{:?}", win.moves()) {
                        run.record(index, &game, &safe);
                    }
                    *win = safe;
                }
                let hp = win.min_hp();
                verdict.bounds = Some(Bounds {
                    at_least: if win.is_exact() { hp } else { 1 },
                    at_most: Some(hp),
                });
                verdict.mistakes.push_some(
                    self.missed_expectation(win, &subject)
                        .map(|error| error.note(walk_note(&game, win.moves()))),
                );
            }
            Err(setback) => {
                let message =
                    if setback.failure.is_some() { &setback.words[0] } else { WON_AT_START };
                let mut error = self.with_walk(&format!("{subject}{message}"), &setback.rooms);
                match &setback.failure {
                    Some(Failure::SoftLock { rooms, .. }) if !rooms.is_empty() => {
                        error.0.route = Some(rooms.clone())
                    }
                    Some(Failure::MaxHpTooLow { max_hp, .. })
                        if settings.max_hp.get() == Some(max_hp) =>
                    {
                        error = error.blame(settings.max_hp.site())
                    }
                    Some(Failure::StartHpTooLow { .. }) => {
                        error = error.blame(settings.start_hp.site())
                    }
                    Some(Failure::UnexpectedMargin { .. }) => {
                        error = error.blame(self.expected_margin.map(|expected| expected.site))
                    }
                    _ => {}
                }
                verdict.mistakes.push(setback.words[1..].iter().fold(error, Diagnostic::note));
            }
        }
        Judged::new(attempt, verdict.mistakes.is_empty(), verdict)
    }

    /// Whether a win tells enough of `min_hp` for all that the settings ask of it.
    fn is_decided_by<M>(&self, win: &Win<M>) -> bool {
        let (least, most) = self.allowed();
        win.is_exact()
            || (least <= 1
                && win.min_hp() <= most
                && !self.settings.denies(Denial::EasierThanPrevious))
    }

    fn missed_expectation<M>(&self, win: &Win<M>, subject: &str) -> Option<Diagnostic> {
        let expected = self.expected?;
        let hp = win.min_hp();
        let message = match win.is_exact() {
            true if expected.range.contains(&hp.into()) => return None,
            true => {
                let (fact, fix) = expected.miss(hp);
                format!("{subject}{fact}: make the level {fix}, or change `expect_hp`")
            }
            false if expected.range.contains(&1) && expected.range.contains(&hp.into()) => {
                return None;
            }
            false => format!(
                "{subject}`min_hp` is at most {hp}, and the search stopped before it could prove `expect_hp`: raise its limits"
            ),
        };
        Some(self.with_walk(&message, win.rooms()).blame(Some(expected.site)))
    }

    fn report_doubts(&self, worse: &WorseReading<'_>, rooms: &[Pos], verdict: &mut Verdict) {
        let walk = self.inside(rooms);
        worse.errors_in(&walk, &walk).into_iter().for_each(|error| verdict.mistakes.push(error));
        if verdict.mistakes.is_empty() {
            verdict.mistakes.push(
                worse.error_near("the level is proven", self.draft.start.unwrap_or_default()),
            );
        }
    }

    /// The mistake for a check that only the built-in rules can make. Passing over it would pass the
    /// level for a wrong reason.
    fn uncheckable(&self) -> Option<Diagnostic> {
        let refuse =
            |word: &str| format!("`{word}` cannot be checked under a game's own rules: remove it");
        let denials = self.settings.deny.get().map_or(&[][..], Vec::as_slice);
        let denial = denials.iter().find(
            |denial| matches!(denial.value, Denial::Layout(check) if check != Check::SoftLocks),
        );
        let mut placed = self.draft.blueprint.mechanics.placed.iter();
        let placed =
            placed.find(|placed| matches!(placed.mechanic, Placed::Required | Placed::Optional));
        denial
            .map(|denial| self.draft.mistake(refuse(denial.value.word())).blame(Some(denial.site)))
            .or_else(|| {
                placed.map(|placed| {
                    self.draft.mistake_at(placed.spot, refuse(placed.mechanic.word()))
                })
            })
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
