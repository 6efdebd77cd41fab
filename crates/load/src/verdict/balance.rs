//! The part of a trial that asks how close a level comes to killing its player: `start_hp`,
//! `expect_margin` and `optional`.

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_read::diagnostic::in_parts::in_parts;
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_solve::layout::balance;
use dungeon_solve::search::answer::Answer;
use dungeon_solve::search::margin::{Margin, WantedMargin};

use super::explain::tightest;
use super::trial::Trial;
use super::worse::WorseReading;
use super::{Bounds, Purpose, Verdict};

impl Trial<'_> {
    /// Finds the margin and judges it. There is none without `start_hp`, or if the level cannot be won
    /// from it.
    pub(super) fn check_margin(
        &self,
        puzzle: &Puzzle,
        answer: &Answer,
        readings: &[WorseReading<'_>],
        verdict: &mut Verdict,
    ) -> Option<Margin> {
        let wanted = self.wanted_margin()?;
        let margin = match balance::margin(puzzle, answer, wanted, self.wants_margin(readings)) {
            Ok(margin) => margin,
            Err(error) => {
                verdict.proof.record("start_hp", false);
                self.report(error, Some((puzzle, answer)), verdict);
                return None;
            }
        };
        let margin = verdict.mistakes.keep(confirmed(margin, puzzle, &[], readings))?;
        let route = margin.route();
        let room = tightest(route.level(puzzle));
        let place = in_parts(&format!("{room:?}"), &self.draft.blueprint.mechanics.parts);
        verdict.proof.margin = Some(bounds(&margin));
        verdict.proof.tightest = Some((room, place));
        let fault = balance::margin_fault(puzzle, &margin, wanted, self.purpose == Purpose::Level);
        if self.expected_margin.is_some() {
            verdict.proof.record("expect_margin", fault.is_none());
        }
        fault.into_iter().for_each(|error| self.report(error, Some((puzzle, &route)), verdict));
        Some(margin)
    }

    /// Checks that the level can be won without its optional rooms. With a `start_hp` it gives the margin
    /// of a player who skips them.
    pub(super) fn check_optional(
        &self,
        puzzle: &Puzzle,
        readings: &[WorseReading<'_>],
        verdict: &mut Verdict,
    ) -> Option<Margin> {
        let things = balance::optional_things(&self.draft.blueprint);
        // What fails for every player is no fault of the optional rooms.
        let is_lost = self.wanted_margin().is_some() && verdict.proof.margin.is_none();
        if things.is_empty() || is_lost {
            return None;
        }
        let start_hp = self.settings.start_hp.get().copied();
        let wanted = WantedMargin::any(start_hp.unwrap_or(puzzle.options.max_hp));
        let rooms = things.concat();
        let is_exact = start_hp.is_some() && self.wants_margin(readings);
        let margin = balance::win_without(puzzle, &things, wanted.start_hp)
            .and_then(|route| balance::margin(&puzzle.avoiding(&rooms), &route, wanted, is_exact))
            .map_err(|error| self.report(error, None, verdict));
        let margin = margin.ok().and_then(|mut margin| {
            // Without a `start_hp` no margin is stated, so none has to hold under the worse readings.
            if start_hp.is_none() {
                margin = Margin { walk: margin.route(), at_least: 0, ..margin };
            }
            verdict.mistakes.keep(confirmed(margin, puzzle, &rooms, readings))
        });
        verdict.proof.record("optional", margin.is_some());
        let margin = start_hp.and(margin)?;
        verdict.proof.margin_without_optional = Some(bounds(&margin));
        Some(margin)
    }

    /// Whether a margin is wanted exactly. Whether a doubt matters depends on the exact one.
    fn wants_margin(&self, readings: &[WorseReading<'_>]) -> bool {
        !matches!(self.purpose, Purpose::Number | Purpose::Proof) || !readings.is_empty()
    }
}

fn bounds(margin: &Margin) -> Bounds {
    Bounds { at_least: margin.at_least, at_most: Some(margin.at_most) }
}

/// The margin of a player who avoids some rooms, with a walk that keeps it under the worse readings too.
fn confirmed(
    mut margin: Margin,
    puzzle: &Puzzle,
    avoided: &[usize],
    readings: &[WorseReading<'_>],
) -> Result<Margin, Mistakes> {
    let reserve = margin.at_least;
    let adapted = |level: &Puzzle| level.avoiding(avoided).holding_back(reserve);
    for worse in readings {
        margin.walk = worse.confirm_answer(margin.walk, puzzle, &adapted, true)?;
    }
    Ok(margin)
}
