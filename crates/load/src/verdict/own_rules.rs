//! Gives a verdict on a level under a game's own rules.

use std::fmt::Debug;

use dungeon_blueprint::placed::Placed;
use dungeon_level::{Check, Level, Pos};
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::phrases::{count, quoted};
use dungeon_read::settings::values::Denial;
use dungeon_search::search::capped;
use dungeon_search::{Failure, Game, Search, Win};
use dungeon_solve::LevelBuf;
use dungeon_solve::layout::level_buf::{puzzle_of, unsolved};

use super::worse::WorseReading;
use super::{Bounds, Trial, Verdict, faults};

/// A message lists this many moves of a walk, the last ones.
const MOST_MOVES: usize = 60;

/// Names a level on standard error if its game panics, since the game's own message seldom does.
struct PanicNotice<'a>(&'a str);

impl Drop for PanicNotice<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() && !self.0.is_empty() {
            eprintln!("the game panicked on level {}", quoted(self.0));
        }
    }
}

impl Trial<'_> {
    /// Checks the level's form, and then searches the game that `make_game` makes of it.
    pub fn run_own_rules<G: Game<Move: Debug>>(
        &self,
        mut search: Search,
        make_game: &dyn Fn(Level<'_>) -> G,
    ) -> (Verdict, Option<Win<G::Move>>) {
        let Self { draft, settings, .. } = *self;
        let mut verdict = Verdict::default();
        faults::check(draft, settings, &mut verdict.mistakes);
        verdict.mistakes.push_some(self.uncheckable());
        if self.purpose.is_none() || !verdict.mistakes.is_empty() {
            return (verdict, None);
        }
        let lacks_exit = draft.exits.is_empty() && settings.exits.is_unset();
        let level = unsolved(&draft.blueprint, settings.rules(), lacks_exit);
        let Some(level) = verdict.mistakes.keep(level.map_err(|error| draft.mistake(error))) else {
            return (verdict, None);
        };
        if let Some(&max_hp) = settings.max_hp.get() {
            search = capped(search, max_hp);
        }
        if settings.denies(Denial::Layout(Check::SoftLocks)) {
            search = search.deny_soft_locks();
        }
        let _notice = PanicNotice(&draft.blueprint.name);
        let outcome = search.solve(&make_game(level.as_level()));
        let Some(win) =
            verdict.mistakes.keep(outcome.map_err(|failure| self.own_failure(&failure)))
        else {
            return (verdict, None);
        };
        let hp = win.min_hp();
        if let Some(worse) = WorseReading::of(draft, settings, puzzle_of(&level)) {
            // A game may push or throw things where its player never goes, so its walk proves nothing.
            let shut = worse
                .blueprint
                .as_ref()
                .and_then(|blueprint| unsolved(blueprint, worse.rules, lacks_exit).ok());
            let wins = |shut: LevelBuf| {
                search.solve(&make_game(shut.as_level())).is_ok_and(|win| win.min_hp() == hp)
            };
            if !shut.is_some_and(wins) {
                let walk = self.inside(win.rooms());
                worse
                    .errors_in(&walk, &walk)
                    .into_iter()
                    .for_each(|error| verdict.mistakes.push(error));
                if verdict.mistakes.is_empty() {
                    verdict.mistakes.push(
                        worse.error_near("the level is proven", draft.start.unwrap_or_default()),
                    );
                }
                return (verdict, None);
            }
        }
        if let Some(expected) =
            self.expected.filter(|expected| !expected.range.contains(&hp.into()))
        {
            let (fact, fix) = expected.miss(hp);
            let message = format!("{fact}: make the level {fix}, or change `expect_hp`");
            verdict.mistakes.push(
                self.with_walk(&message, win.moves(), win.rooms()).blame(Some(expected.site)),
            );
        }
        verdict.bounds = Some(Bounds { at_least: hp, at_most: Some(hp) });
        verdict.level = Some(level);
        (verdict, Some(win))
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
        let required = self
            .draft
            .blueprint
            .mechanics
            .placed
            .iter()
            .find(|placement| placement.mechanic == Placed::Required);
        denial
            .map(|denial| self.draft.mistake(refuse(denial.value.word())).blame(Some(denial.site)))
            .or_else(|| {
                required.map(|placement| self.draft.mistake_at(placement.spot, refuse("required")))
            })
    }

    fn own_failure<M: Debug>(&self, failure: &Failure<M>) -> Diagnostic {
        let message = failure.to_string();
        match failure {
            Failure::SoftLock { moves, rooms, .. } => {
                let mut mistake = self.with_walk(&message, moves, rooms);
                mistake.0.route = (!rooms.is_empty()).then(|| rooms.clone());
                mistake
            }
            Failure::MaxHpTooLow { max_hp, .. } if self.settings.max_hp.get() == Some(max_hp) => {
                self.with_walk::<M>(&message, &[], &[]).blame(self.settings.max_hp.site())
            }
            _ => self.with_walk::<M>(&message, &[], &[]),
        }
    }

    /// Those of a game's rooms that are in the level.
    fn inside(&self, rooms: &[Pos]) -> Vec<Pos> {
        let (rows, cols) = self.draft.blueprint.shape();
        rooms.iter().copied().filter(|at| at.0 < rows && at.1 < cols).collect()
    }

    /// A mistake with the map and a walk. It points at the walk's last room, or else at the start.
    fn with_walk<M: Debug>(&self, message: &str, moves: &[M], rooms: &[Pos]) -> Diagnostic {
        let draft = self.draft;
        let rooms = self.inside(rooms);
        let at = rooms.last().copied().or(draft.start).unwrap_or_default();
        let name = &draft.blueprint.name;
        let message = if name.is_empty() {
            message.to_owned()
        } else {
            format!("in level {}, {message}", quoted(name))
        };
        let earlier = moves.len().saturating_sub(MOST_MOVES);
        let shown: Vec<String> = moves[earlier..].iter().map(|step| format!("{step:?}")).collect();
        let walk = match (shown.len(), earlier) {
            (0, _) => String::new(),
            (_, 0) => format!("the walk is {}", shown.join(", ")),
            _ => format!(
                "after {}, the walk is {}",
                count(earlier, "earlier move"),
                shown.join(", ")
            ),
        };
        draft.mistake_along(at, &rooms, &[], message).note(walk)
    }
}
