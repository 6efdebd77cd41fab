//! The part of a trial that asks how close a level comes to killing its player: `start_hp`,
//! `expect_margin` and `optional`.

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_read::diagnostic::in_parts::in_parts;
use dungeon_solve::layout::balance;
use dungeon_solve::search::answer::Answer;
use dungeon_solve::search::margin::Margin;

use super::explain::tightest;
use super::trial::Hearing;
use super::{Bounds, Purpose};

impl Hearing<'_> {
    /// Finds the margin and judges it. There is none without `start_hp`, or if the level cannot be won
    /// from it.
    pub(super) fn check_margin(&mut self, answer: &Answer) -> Option<Margin> {
        let wanted = self.trial.wanted_margin()?;
        let margin = balance::margin(&self.puzzle, answer, wanted, self.wants_margin());
        let margin = margin.map_err(|error| {
            self.verdict.proof.record("start_hp", false);
            self.trial.report(error, Some((&self.puzzle, answer)), self.verdict);
        });
        let margin = self.confirmed(margin.ok()?, &[])?;
        let Self { trial, puzzle, verdict, .. } = self;
        let route = margin.route();
        let room = tightest(route.level(puzzle));
        let place = in_parts(&format!("{room:?}"), &trial.draft.blueprint.mechanics.parts);
        // A walk that keeps a margin also wins from `start_hp` less that margin.
        if let Some(Bounds { at_most: Some(most), .. }) = &mut verdict.bounds {
            *most = margin.walk.min_hp.min(*most);
        }
        verdict.proof.margin = Some(bounds(&margin));
        verdict.proof.tightest = Some((room, place));
        let fault = balance::margin_fault(puzzle, &margin, wanted, trial.purpose == Purpose::Level);
        if trial.expected_margin.is_some() {
            verdict.proof.record("expect_margin", fault.is_none());
        }
        fault.into_iter().for_each(|error| trial.report(error, Some((puzzle, &route)), verdict));
        Some(margin)
    }

    /// Checks that the level can be won without its optional rooms. With a `start_hp` it gives the margin
    /// of a player who skips them.
    pub(super) fn check_optional(&mut self) -> Option<Margin> {
        let Self { trial, ref puzzle, .. } = *self;
        let things = balance::optional_things(&trial.draft.blueprint);
        let start_hp = trial.settings.start_hp.get().copied();
        // What fails for every player is no fault of the optional rooms.
        if things.is_empty() || (start_hp.is_some() && self.verdict.proof.margin.is_none()) {
            return None;
        }
        let margin = balance::without_optional(puzzle, &things, start_hp, self.wants_margin());
        let margin = margin.map_err(|error| trial.report(error, None, self.verdict));
        let margin = margin.ok().and_then(|margin| self.confirmed(margin, &things.concat()));
        self.verdict.proof.record("optional", margin.is_some());
        let margin = start_hp.and(margin)?;
        self.verdict.proof.margin_without_optional = Some(bounds(&margin));
        Some(margin)
    }

    /// Whether a margin is wanted exactly. Whether a doubt matters depends on the exact one.
    fn wants_margin(&self) -> bool {
        !matches!(self.trial.purpose, Purpose::Number | Purpose::Proof) || !self.readings.is_empty()
    }

    /// The margin of a player who avoids some rooms, with a walk that keeps it under the worse readings too.
    fn confirmed(&mut self, margin: Margin, avoided: &[usize]) -> Option<Margin> {
        let adapted = |level: &Puzzle| level.avoiding(avoided).holding_back(margin.at_least);
        let walk = self.readings.iter().try_fold(margin.walk, |walk, worse| {
            worse.confirm_answer(walk, &self.puzzle, &adapted, true)
        });
        Some(Margin { walk: self.verdict.mistakes.keep(walk)?, ..margin })
    }
}

fn bounds(margin: &Margin) -> Bounds {
    Bounds { at_least: margin.at_least, at_most: Some(margin.at_most) }
}
