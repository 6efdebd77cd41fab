//! What is asked of one level, and how an error in it is reported.

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::{Error, ErrorKind, Pos};
use dungeon_read::diagnostic::doubt::Doubt;
use dungeon_read::legend::draft::Draft;
use dungeon_read::settings::Settings;
use dungeon_read::settings::constants::Constants;
use dungeon_read::settings::values::Expected;
use dungeon_solve::diagnose::blame::{Blame, blame};
use dungeon_solve::diagnose::edits::judge::Standards;
use dungeon_solve::layout::diagnosis::diagnose;
use dungeon_solve::search::answer::Answer;
use dungeon_solve::search::margin::WantedMargin;

use super::explain::{Explainer, is_too_hard};
use super::{Purpose, Verdict, slips, tuning};

/// One level, and what the settings ask of it.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub draft: &'a Draft,
    /// The doubts about its rooms that `allow` has not settled.
    pub doubts: &'a [Doubt],
    pub settings: &'a Settings,
    pub constants: &'a Constants,
    pub expected: Option<&'a Expected>,
    pub expected_margin: Option<&'a Expected>,
    /// Whether its mistakes will be shown. Explaining one can take as long as solving.
    pub explains: bool,
    pub purpose: Purpose,
}

impl Trial<'_> {
    /// Whether a trial of the same level on another difficulty differs in nothing that a constant can
    /// change.
    pub fn has_same_outcome(&self, other: &Self) -> bool {
        let numbers = |trial: &Self| {
            let settings = trial.settings;
            [&settings.max_hp, &settings.step_cost, &settings.loot_hp, &settings.retry_hp]
                .map(|option| option.get().copied())
        };
        numbers(self) == numbers(other)
            && self.wanted_margin() == other.wanted_margin()
            && self.expected.map(|expected| &expected.range)
                == other.expected.map(|expected| &expected.range)
            && self.draft.misfits.is_empty()
            && other.draft.misfits.is_empty()
            && self.draft.blueprint == other.draft.blueprint
            && self.doubts == other.doubts
    }

    /// Adds an error to the verdict. `won` is given if the level can be won, but its route has too
    /// much health or too little.
    pub(super) fn report(
        &self,
        error: Error,
        won: Option<(&Puzzle, &Answer)>,
        verdict: &mut Verdict,
    ) {
        let Self { draft, settings, explains, expected, .. } = *self;
        if !explains {
            return verdict.mistakes.push(draft.mistake(error));
        }
        let is_about_health =
            won.is_some() || matches!(error.kind(), ErrorKind::MaxHpTooLow { .. });
        let families = &if is_about_health {
            tuning::families(draft, settings, self.constants)
        } else {
            Vec::new()
        };
        let tied: Vec<&[Pos]> = families.iter().map(|family| &family.rooms[..]).collect();
        let standards = Standards {
            hp: self.allowed(),
            margin: self.wanted_margin(),
            deny: &settings.checks(),
            tied: &tied,
        };
        if let Some(Blame { stage, blueprint, error, lead, note, help, route }) =
            blame(&draft.blueprint, settings.rules(), error)
            && let Some((level, top)) = draft.stages().nth(stage)
        {
            let is_shut = matches!(error.kind(), ErrorKind::Shut { .. });
            let dropped =
                if is_shut { slips::dropped_item(&draft.blueprint, Some(stage)) } else { None };
            let hint = &dropped.unwrap_or(help);
            let standards = Standards { hp: (1, u32::MAX), margin: None, ..standards };
            let diagnosis = diagnose(&blueprint, settings.rules(), error, None, standards);
            let mistake =
                Explainer { draft: level, settings, families, diagnosis: &diagnosis, hint }
                    .failure();
            let mut mistake = level.in_parts(mistake).in_campaign(&lead, top).note(note);
            mistake.0.route = route.or(mistake.0.route.take());
            verdict.mistakes.push(mistake);
            verdict.diagnosis.get_or_insert(diagnosis);
            return;
        }
        let diagnosis =
            diagnose(&draft.blueprint, settings.rules(), error, won.map(|won| won.1), standards);
        let dropped =
            if is_too_hard(error) { slips::dropped_item(&draft.blueprint, None) } else { None };
        let hint = &dropped.unwrap_or_default();
        let explainer = Explainer { draft, settings, families, diagnosis: &diagnosis, hint };
        let expected = if matches!(error.kind(), ErrorKind::UnexpectedHp { .. }) {
            expected
        } else {
            self.expected_margin
        };
        verdict.mistakes.push(draft.in_parts(match won {
            Some((puzzle, answer)) => explainer.along_route(answer.level(puzzle), expected),
            None => explainer.failure(),
        }));
        verdict.diagnosis.get_or_insert(diagnosis);
    }

    /// The least and the most `min_hp` that pass.
    pub fn allowed(&self) -> (u32, u32) {
        self.expected.map_or((1, u32::MAX), Expected::ends)
    }

    /// The `start_hp`, and the margins that pass.
    pub fn wanted_margin(&self) -> Option<WantedMargin> {
        let (least, most) = self.expected_margin.map_or((0, u32::MAX), Expected::ends);
        Some(WantedMargin { start_hp: *self.settings.start_hp.get()?, least, most })
    }
}
