//! Applies the legend of each difficulty to levels, which then wait for their verdicts.

use dungeon_read::diagnostic::doubt::{About, Doubt};
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_read::legend::Interpreter;
use dungeon_read::legend::draft::Draft;
use dungeon_read::marks::catalog::Catalog;
use dungeon_read::settings::setup::{Setup, Variant};
use dungeon_read::settings::values::Denial;

use super::source::Assembled;
use crate::verdict::trial::Trial;
use crate::verdict::{Purpose, Verdict};

/// A level that waits for its verdicts.
pub struct DraftedLevel<'a> {
    /// Its name, after that of its world if its project has several.
    pub name: String,
    /// Its file.
    pub path: Option<String>,
    /// Whether it is to be reported.
    pub is_wanted: bool,
    /// Whether it could be read.
    pub(super) is_read: bool,
    /// Whether it is to be solved: it is wanted, or the next level is compared with it.
    is_needed: bool,
    /// The level on each difficulty.
    pub candidates: Vec<Candidate<'a>>,
}

/// A level on one difficulty.
pub struct Candidate<'a> {
    /// The settings on that difficulty.
    pub variant: &'a Variant,
    /// There is none if the legend could not be applied.
    pub draft: Option<Draft>,
    pub(super) mistakes: Mistakes,
    /// The doubts that `allow` has settled. The draft keeps the others that are about its rooms.
    pub(super) allowed: Vec<Doubt>,
}

/// `legends` has one for each difficulty.
pub fn all<'a>(
    levels: Vec<Assembled>,
    setup: &'a Setup,
    legends: &mut [Interpreter<'a>],
    catalog: &Catalog,
) -> Vec<DraftedLevel<'a>> {
    let is_compared = setup.settings().denies(Denial::EasierThanPrevious);
    let draft = |(index, level): (usize, &Assembled)| {
        let on_each = setup.variants.iter().zip(legends.iter_mut());
        // The level after the last of a turn is not known yet.
        let is_before_wanted = levels.get(index + 1).is_none_or(|next| next.is_wanted);
        DraftedLevel {
            name: level.name.clone(),
            path: level.path.clone(),
            is_wanted: level.is_wanted,
            is_read: level.level.is_ok(),
            is_needed: level.is_wanted || (is_compared && is_before_wanted),
            candidates: on_each
                .map(|(variant, legend)| Candidate::new(level, variant, legend, catalog))
                .collect(),
        }
    };
    levels.iter().enumerate().map(draft).collect()
}

impl<'a> Candidate<'a> {
    fn new(
        level: &Assembled,
        variant: &'a Variant,
        legend: &mut Interpreter<'_>,
        catalog: &Catalog,
    ) -> Self {
        let mut mistakes = Mistakes::default();
        let marked = mistakes.keep(level.level.clone());
        let mut draft = marked.and_then(|marked| {
            legend.draft(&level.name, &marked, level.is_wanted, catalog, &mut mistakes)
        });
        let mut allowed = Vec::new();
        if let Some(Draft { doubts, .. }) = &mut draft {
            let path = level.path.as_deref();
            let is_allowed =
                |doubt: &mut Doubt| variant.settings.allows(doubt.allowance, &level.name, path);
            allowed.extend(doubts.extract_if(.., is_allowed));
            doubts.retain(|doubt| {
                let About::Whole(error) = &doubt.about else { return true };
                mistakes.push(error.clone().help(doubt.way_out()));
                false
            });
        }
        Self { variant, draft, mistakes, allowed }
    }
}

impl DraftedLevel<'_> {
    /// Solves the level on each difficulty, and only once on those that make no difference to it.
    /// Without `explains` its mistakes are only fit to be counted.
    pub fn solve(&self, purpose: Purpose, explains: bool) -> Vec<Verdict> {
        let trial = |candidate| self.trial(candidate, purpose, explains);
        let trials: Vec<Option<Trial<'_>>> = self.candidates.iter().map(trial).collect();
        let mut verdicts: Vec<Verdict> = Vec::new();
        for (index, (trial, candidate)) in trials.iter().zip(&self.candidates).enumerate() {
            let is_twin = |other: &Option<Trial<'_>>| {
                other.zip(*trial).is_some_and(|(a, b)| a.has_same_outcome(&b))
            };
            verdicts.push(match (trials[..index].iter().position(is_twin), trial) {
                (Some(twin), _) => verdicts[twin].clone(),
                (None, Some(trial)) => trial.run_with_allowed(&candidate.allowed),
                (None, None) => Verdict::default(),
            });
        }
        verdicts
    }

    /// The trial of the level on one difficulty, unless an earlier stage has found a mistake in it.
    pub(crate) fn trial<'a>(
        &self,
        candidate: &'a Candidate<'_>,
        purpose: Purpose,
        explains: bool,
    ) -> Option<Trial<'a>> {
        let Variant { settings, constants, .. } = candidate.variant;
        let draft =
            candidate.draft.as_ref().filter(|_| self.is_needed && candidate.mistakes.is_empty())?;
        let expected = |option| settings.for_level(option, &self.name, self.path.as_deref());
        Some(Trial {
            draft,
            doubts: &draft.doubts,
            settings,
            constants,
            expected: expected(&settings.expect_hp),
            expected_margin: expected(&settings.expect_margin),
            explains,
            purpose,
        })
    }
}
