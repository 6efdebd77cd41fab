//! Takes a trial through its steps: the form, the search, and each check.

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::level::route::steps_taken;
use dungeon_level::{Error, ErrorKind, Sought};
use dungeon_read::diagnostic::doubt::{ALLOWANCES, Doubt};
use dungeon_read::diagnostic::in_parts::in_parts;
use dungeon_read::settings::values::Denial;
use dungeon_solve::check::Test;
use dungeon_solve::layout::diagnosis::{unexpected_hp, with_bounds};
use dungeon_solve::layout::level_buf::{self, into_level, with_margin};
use dungeon_solve::search::answer::{Aim, Answer};
use dungeon_solve::search::campaign::planner::record_checkpoints;
use dungeon_solve::search::dispatch::has_needs;
use dungeon_solve::search::margin::Margin;
use dungeon_solve::search::shorten::shortened;

use super::trial::{Hearing, Trial};
use super::worse::{WorseReading, room_of};
use super::{Bounds, Purpose, Stage, Verdict, faults};

impl Trial<'_> {
    /// Checks the level's form, and then solves the level if the form is sound.
    pub fn run(&self) -> Verdict {
        let mut verdict = Verdict::default();
        faults::check(self.draft, self.settings, &mut verdict.mistakes);
        let Self { draft, settings, .. } = *self;
        if settings.has_own_rules() {
            let message = "with `own_rules = true` only the game's own rules can judge this \
                           level, and this would use the built-in ones: call `Loader::prove`, in \
                           a build script or a test";
            verdict.mistakes.push(draft.mistake(message).blame(settings.own_rules.name()));
        } else if settings.start.get() == Some(&None) {
            let message = "the built-in rules need a start: give one, or prove the level with `Loader::prove`";
            verdict.mistakes.push(draft.mistake(message).blame(settings.start.site()));
        }
        if verdict.mistakes.is_empty()
            && let Err(error) = self.solve(&mut verdict)
        {
            self.report(error, None, &mut verdict);
        }
        verdict
    }

    /// The same, and for the command also the words of `allow` that the level needs in order to pass.
    /// `allowed` are the doubts that those words settle.
    pub fn run_with_allowed(&self, allowed: &[Doubt]) -> Verdict {
        let mut verdict = self.run();
        let is_told = matches!(self.purpose, Purpose::Health | Purpose::Playthrough);
        let is_told = is_told && verdict.mistakes.is_empty();
        let mut doubts = self.doubts.to_vec();
        for &(word, allowance) in ALLOWANCES.iter().filter(|_| is_told) {
            let before = doubts.len();
            doubts.extend(allowed.iter().filter(|it| it.allowance == Some(allowance)).cloned());
            let without = Trial { doubts: &doubts, explains: false, ..*self };
            if doubts.len() > before && !without.run().mistakes.is_empty() {
                verdict.allowed.push(word);
                doubts.truncate(before);
            }
        }
        verdict
    }

    fn solve(&self, verdict: &mut Verdict) -> Result<(), Error> {
        let Self { draft, settings, purpose, .. } = *self;
        let puzzle = Puzzle::new(&draft.blueprint, settings.rules())?;
        verdict.proof.has_health = matches!(purpose, Purpose::Health | Purpose::Playthrough)
            && (settings.rules().get_step_cost() > 0 || draft.blueprint.changes_health());
        let readings = WorseReading::all(draft, self.doubts, settings, &puzzle);
        Hearing { trial: *self, puzzle, readings, verdict }.solve()
    }
}

impl Hearing<'_> {
    fn solve(mut self) -> Result<(), Error> {
        let trial @ Trial { draft, settings, expected, purpose, .. } = self.trial;
        let mut answer = self.search()?;
        let Self { puzzle, readings, verdict, .. } = &mut self;
        let is_unexpected = expected.is_some_and(|it| !it.range.contains(&answer.min_hp.into()));
        let wants_route = is_unexpected || !matches!(purpose, Purpose::Number | Purpose::Proof);
        if wants_route {
            answer = shortened(puzzle, answer);
        }
        let confirmed = readings.iter().try_fold(answer, |answer, worse| {
            worse.confirm_answer(answer, puzzle, &Puzzle::clone, wants_route)
        });
        let Some(answer) = verdict.mistakes.keep(confirmed) else {
            verdict.bounds = None;
            return Ok(());
        };
        if settings.start_hp.get().is_none_or(|&start_hp| answer.min_hp <= start_hp) {
            verdict.proof.held.push("winnable");
        }
        if expected.is_some() {
            verdict.proof.record("expect_hp", !is_unexpected);
        }
        if is_unexpected {
            let error = unexpected_hp(answer.min_hp, trial.allowed().1);
            trial.report(error, Some((puzzle, &answer)), verdict);
        }
        let margin = self.check_margin(&answer);
        let without_optional = self.check_optional();
        let route = &margin.as_ref().map_or_else(|| answer.clone(), Margin::route);
        record_checkpoints(&mut self.puzzle, route);
        self.check_retries(route);
        let Self { puzzle, verdict, .. } = &mut self;
        verdict.proof.stages = route.level(puzzle).parts().filter_map(Stage::of).collect();
        // A search that ran out of work may have found a lower health than this route needs.
        let is_best = verdict.bounds.is_some_and(|bounds| bounds.at_most == Some(answer.min_hp));
        if wants_route && (is_best || margin.is_some()) {
            verdict.proof.steps = Some(steps_taken(&route.level(puzzle)));
        }
        if settings.keep_needs.get() == Some(&true) && !has_needs(puzzle) {
            let message = "with `once`, items, doors or switches a room's need depends on the \
                           past, so there are none to keep: remove `keep_needs`";
            verdict.mistakes.push(draft.mistake(message).blame(settings.keep_needs.name()));
        }
        Test::all(puzzle, &settings.checks()).into_iter().for_each(|test| self.check(test));
        self.keep_level(answer, margin, without_optional)
    }

    /// Gives the verdict the level with its loot and its needs, as far as they are wanted or in doubt.
    fn keep_level(
        self,
        answer: Answer,
        margin: Option<Margin>,
        without_optional: Option<Margin>,
    ) -> Result<(), Error> {
        let Self { trial: Trial { draft, settings, purpose, .. }, puzzle, readings, verdict } =
            self;
        let start_hp = settings.start_hp.get().filter(|_| margin.is_some());
        let loot_hp = settings.loot_hp.get().or(start_hp).copied();
        let keep_needs = settings.keep_needs.get() == Some(&true);
        let level = if !readings.is_empty() && (puzzle.has_loot() || keep_needs) {
            let level = into_level(puzzle, answer, loot_hp, keep_needs)?;
            let level = readings.iter().try_fold(level, |level, worse| worse.confirm_level(level));
            verdict.mistakes.keep(level.map_err(|error| draft.in_parts(error)))
        } else if matches!(purpose, Purpose::Level | Purpose::Number) {
            Some(into_level(puzzle, answer, loot_hp, keep_needs)?)
        } else {
            if puzzle.has_loot() {
                level_buf::loot_hp(&puzzle, answer.min_hp, loot_hp)?;
            }
            let lootless =
                || into_level(Puzzle { loot: Vec::new(), ..puzzle }, answer, None, false);
            (purpose == Purpose::Playthrough).then(lootless).transpose()?
        };
        verdict.level = level.map(|level| with_margin(level, margin, without_optional));
        Ok(())
    }

    /// Runs one check of the layout, under the worse reading too if there is one.
    fn check(&mut self, test: Test) {
        let Self { trial, puzzle, readings, verdict } = self;
        let word = match test {
            Test::Required => "required",
            Test::Deny(check) => Denial::Layout(check).word(),
        };
        let errors = test.faults(puzzle);
        let before = verdict.mistakes.count();
        errors.iter().for_each(|&error| trial.report(error, None, verdict));
        let may_differ = match errors.first().map(Error::kind) {
            // With fewer walks no required room can be skipped that could not before.
            None => test != Test::Required,
            Some(kind) => trial.explains && !matches!(kind, ErrorKind::WorkLimit { .. }),
        };
        let worst = readings.iter().rev().find_map(|it| Some((it, it.puzzle.as_ref()?)));
        if let Some((reading, worse)) = worst.filter(|_| may_differ) {
            match (errors.first(), test.faults(worse).first()) {
                (None, Some(&error)) => {
                    let claim = format!("the check `{word}` is proven");
                    let mistake = reading.error_near(&claim, room_of(error));
                    let mistake = mistake.note(format!("otherwise {error}"));
                    verdict.mistakes.push(trial.draft.in_parts(mistake));
                }
                (Some(&error), None) => {
                    let words = reading.nearest(room_of(error)).1;
                    let words = in_parts(&words, &trial.draft.blueprint.mechanics.parts);
                    let help =
                        format!("this error is gone if what is in doubt is shut, such as {words}");
                    if let Some(last) = verdict.mistakes.shown.get_mut(before) {
                        *last = last.clone().help(help);
                    }
                }
                _ => {}
            }
        }
        verdict.proof.record(word, verdict.mistakes.count() == before);
    }

    /// Searches for the exact answer, or for one that only shows the level to pass, as the purpose
    /// allows. What the searches prove about `min_hp` is kept in the verdict, even if they fail.
    fn search(&mut self) -> Result<Answer, Error> {
        let Trial { settings, purpose, .. } = self.trial;
        let (least, most) = self.trial.allowed();
        let loot_hp = settings.loot_hp.get().filter(|_| self.puzzle.has_loot());
        let must_win_from = loot_hp.into_iter().chain(settings.start_hp.get());
        let decide = Aim::Within(least, must_win_from.fold(most, |most, &hp| most.min(hp)));
        // Whether a doubt matters depends on the exact `min_hp`.
        let is_compared = !self.readings.is_empty() || settings.denies(Denial::EasierThanPrevious);
        let (aim, fallback) = match purpose {
            Purpose::Level | Purpose::Number => (Aim::LeastHealth, None),
            Purpose::Proof if !is_compared => (decide, None),
            _ => (Aim::LeastHealth, Some(decide)),
        };
        match (self.attempt(aim), fallback) {
            (Err(_), Some(aim)) if self.verdict.bounds.is_some() => self.attempt(aim),
            (result, _) => result,
        }
    }

    /// Runs one search, and narrows the verdict's bounds by what it proves.
    fn attempt(&mut self, aim: Aim) -> Result<Answer, Error> {
        let result = level_buf::answer(&self.puzzle, aim);
        let (least, most) = match result.as_ref().map_err(Error::kind) {
            Ok(answer) => (answer.at_least, Some(answer.min_hp)),
            Err(ErrorKind::WorkLimit {
                sought: Sought::LeastHealth { at_least, at_most, .. },
                ..
            }) => (at_least, at_most),
            Err(_) => return result,
        };
        let known = self.verdict.bounds.get_or_insert(Bounds { at_least: least, at_most: most });
        known.at_least = known.at_least.max(least);
        known.at_most = most.into_iter().chain(known.at_most).min();
        result.map_err(|error| with_bounds(error, known.at_least, known.at_most))
    }
}
