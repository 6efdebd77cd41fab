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

use super::retries::Retries;
use super::trial::Trial;
use super::worse::{WorseReading, room_of};
use super::{Bounds, Purpose, Stage, Verdict, faults};

impl Trial<'_> {
    /// Checks the level's form, and then solves the level if the form is sound.
    pub fn run(&self) -> Verdict {
        let mut verdict = Verdict::default();
        faults::check(self.draft, self.settings, &mut verdict.mistakes);
        if self.settings.has_own_rules() {
            let message = "with `own_rules = true` only the game's own rules can judge this \
                           level, and this would use the built-in ones: call `Loader::prove`, in \
                           a build script or a test";
            verdict
                .mistakes
                .push(self.draft.mistake(message).blame(self.settings.own_rules.name()));
        }
        if self.settings.start.get() == Some(&None) && !self.settings.has_own_rules() {
            let message = "the built-in rules need a start: give one, or prove the level with `Loader::prove`";
            verdict.mistakes.push(self.draft.mistake(message).blame(self.settings.start.site()));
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
        let mut doubts = self.doubts.to_vec();
        for &(word, allowance) in
            ALLOWANCES.iter().filter(|_| is_told && verdict.mistakes.is_empty())
        {
            let before = doubts.len();
            doubts
                .extend(allowed.iter().filter(|doubt| doubt.allowance == Some(allowance)).cloned());
            let without = Trial { doubts: &doubts, explains: false, ..*self };
            if doubts.len() > before && !without.run().mistakes.is_empty() {
                verdict.allowed.push(word);
                doubts.truncate(before);
            }
        }
        verdict
    }

    fn solve(&self, verdict: &mut Verdict) -> Result<(), Error> {
        let Self { draft, settings, constants, explains, purpose, .. } = *self;
        let mut puzzle = Puzzle::new(&draft.blueprint, settings.rules())?;
        verdict.proof.has_health = matches!(purpose, Purpose::Health | Purpose::Playthrough)
            && (settings.rules().get_step_cost() > 0 || draft.blueprint.changes_health());
        let readings = WorseReading::all(draft, self.doubts, settings, &puzzle);
        let mut answer =
            self.search(&puzzle, purpose, !readings.is_empty(), &mut verdict.bounds)?;
        let is_unexpected =
            self.expected.is_some_and(|expected| !expected.range.contains(&answer.min_hp.into()));
        let wants_route = is_unexpected || !matches!(purpose, Purpose::Number | Purpose::Proof);
        if wants_route {
            answer = shortened(&puzzle, answer);
        }
        let confirmed = readings.iter().try_fold(answer, |answer, worse| {
            worse.confirm_answer(answer, &puzzle, &Puzzle::clone, wants_route)
        });
        let Some(answer) = verdict.mistakes.keep(confirmed) else {
            verdict.bounds = None;
            return Ok(());
        };
        if self.wanted_margin().is_none_or(|wanted| answer.min_hp <= wanted.start_hp) {
            verdict.proof.held.push("winnable");
        }
        if self.expected.is_some() {
            verdict.proof.record("expect_hp", !is_unexpected);
        }
        if is_unexpected {
            self.report(
                unexpected_hp(answer.min_hp, self.allowed().1),
                Some((&puzzle, &answer)),
                verdict,
            );
        }
        let margin = self.check_margin(&puzzle, &answer, &readings, verdict);
        let without_optional = self.check_optional(&puzzle, &readings, verdict);
        let route = &margin.as_ref().map_or_else(|| answer.clone(), Margin::route);
        record_checkpoints(&mut puzzle, route);
        let retries = Retries { draft, settings, constants, explains, purpose };
        retries.check(&mut puzzle, route, readings.last(), verdict);
        verdict.proof.stages = route.level(&puzzle).parts().filter_map(Stage::of).collect();
        // A search that ran out of work may have found a lower health than this route needs.
        let is_best = verdict.bounds.is_some_and(|bounds| bounds.at_most == Some(answer.min_hp));
        if wants_route && (is_best || margin.is_some()) {
            verdict.proof.steps = Some(steps_taken(&route.level(&puzzle)));
        }
        if settings.keep_needs.get() == Some(&true) && !has_needs(&puzzle) {
            let message = "with `once`, items, doors or switches a room's need depends on the \
                           past, so there are none to keep: remove `keep_needs`";
            verdict.mistakes.push(draft.mistake(message).blame(settings.keep_needs.name()));
        }
        let worst = readings.iter().rfind(|worse| worse.puzzle.is_some());
        for test in Test::all(&puzzle, &settings.checks()) {
            self.check(test, &puzzle, worst, verdict);
        }
        let start_hp = settings.start_hp.get().filter(|_| margin.is_some());
        let loot_hp = settings.loot_hp.get().or(start_hp).copied();
        self.keep_level(puzzle, answer, loot_hp, &readings, verdict)?;
        verdict.level =
            verdict.level.take().map(|level| with_margin(level, margin, without_optional));
        Ok(())
    }

    /// Gives the verdict the level with its loot and its needs, as far as they are wanted or in doubt.
    fn keep_level(
        &self,
        puzzle: Puzzle,
        answer: Answer,
        loot_hp: Option<u32>,
        readings: &[WorseReading<'_>],
        verdict: &mut Verdict,
    ) -> Result<(), Error> {
        let Self { draft, settings, purpose, .. } = *self;
        let keep_needs = settings.keep_needs.get() == Some(&true);
        if !readings.is_empty() && (puzzle.has_loot() || keep_needs) {
            let level = into_level(puzzle, answer, loot_hp, keep_needs)?;
            let level = readings.iter().try_fold(level, |level, worse| worse.confirm_level(level));
            verdict.level = verdict.mistakes.keep(level.map_err(|error| draft.in_parts(error)));
        } else if matches!(purpose, Purpose::Level | Purpose::Number) {
            verdict.level = Some(into_level(puzzle, answer, loot_hp, keep_needs)?);
        } else {
            if puzzle.has_loot() {
                level_buf::loot_hp(&puzzle, answer.min_hp, loot_hp)?;
            }
            if purpose == Purpose::Playthrough {
                let puzzle = Puzzle { loot: Vec::new(), ..puzzle };
                verdict.level = Some(into_level(puzzle, answer, None, false)?);
            }
        }
        Ok(())
    }

    /// Runs one check of the layout, under the worse reading too if there is one.
    fn check(
        &self,
        test: Test,
        puzzle: &Puzzle,
        worse: Option<&WorseReading<'_>>,
        verdict: &mut Verdict,
    ) {
        let word = match test {
            Test::Required => "required",
            Test::Deny(check) => Denial::Layout(check).word(),
        };
        let errors = test.faults(puzzle);
        let before = verdict.mistakes.count();
        errors.iter().for_each(|&error| self.report(error, None, verdict));
        // With fewer walks no required room can be skipped that could not before.
        let may_differ = if errors.is_empty() { test != Test::Required } else { self.explains };
        if let Some(reading) = worse.filter(|_| may_differ)
            && let Some(worse) = &reading.puzzle
        {
            match (errors.first(), test.faults(worse).first()) {
                (None, Some(&error)) => {
                    let claim = format!("the check `{word}` is proven");
                    let mistake = reading.error_near(&claim, room_of(error));
                    verdict
                        .mistakes
                        .push(self.draft.in_parts(mistake.note(format!("otherwise {error}"))));
                }
                (Some(&error), None) => {
                    let words = reading.nearest(room_of(error)).1;
                    let words = in_parts(&words, &self.draft.blueprint.mechanics.parts);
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
    /// allows. What the searches prove about `min_hp` is kept in `bounds`, even if they fail.
    fn search(
        &self,
        puzzle: &Puzzle,
        purpose: Purpose,
        has_doubts: bool,
        bounds: &mut Option<Bounds>,
    ) -> Result<Answer, Error> {
        let (least, most) = self.allowed();
        let loot_hp = self.settings.loot_hp.get().filter(|_| puzzle.has_loot());
        let must_win_from = loot_hp.into_iter().chain(self.settings.start_hp.get());
        let decide = Aim::Within(least, must_win_from.fold(most, |most, &hp| most.min(hp)));
        let aims: &[Aim] = match purpose {
            Purpose::Level | Purpose::Number => &[Aim::LeastHealth],
            // Whether a doubt matters depends on the exact `min_hp`.
            Purpose::Proof if !has_doubts && !self.settings.denies(Denial::EasierThanPrevious) => {
                &[decide]
            }
            Purpose::Health | Purpose::Playthrough | Purpose::Proof => &[Aim::LeastHealth, decide],
        };
        let mut result = level_buf::answer(puzzle, aims[0]);
        for next in aims[1..].iter().map(Some).chain([None]) {
            let (at_least, at_most) = match result.as_ref().map_err(Error::kind) {
                Ok(answer) => (answer.at_least, Some(answer.min_hp)),
                Err(ErrorKind::WorkLimit {
                    sought: Sought::LeastHealth { at_least, at_most, .. },
                    ..
                }) => (at_least, at_most),
                Err(_) => break,
            };
            let known = bounds.unwrap_or(Bounds { at_least, at_most });
            let at_most = at_most.into_iter().chain(known.at_most).min();
            *bounds = Some(Bounds { at_least: at_least.max(known.at_least), at_most });
            match next {
                Some(&aim) if result.is_err() => result = level_buf::answer(puzzle, aim),
                _ => break,
            }
        }
        result.map_err(|error| {
            bounds.map_or(error, |known| with_bounds(error, known.at_least, known.at_most))
        })
    }
}
