//! What a load found. Some of its errors are about *doubts*, which are things that may have been
//! misread. The same doubt often fails many levels, and is then told only once.

use std::collections::HashMap;

use dungeon_read::Diagnostic;
use dungeon_read::diagnostic::doubt::{Allowance, Doubt};
use dungeon_read::diagnostic::mistakes::{Mistakes, merge};
use dungeon_read::diagnostic::phrases::count;
use dungeon_solve::layout::level_buf::on_difficulty;
use dungeon_solve::{Diagnosis, LevelBuf};

use super::{Bounds, Proof};

/// What was found about one level on one difficulty.
#[derive(Debug)]
pub struct LevelReport {
    /// Its name, after that of its world if its project has several.
    pub name: String,
    /// Its file.
    pub path: Option<String>,
    /// Its difficulty, if the settings have any.
    pub difficulty: Option<String>,
    /// Whether its verdict was asked for.
    pub(crate) is_wanted: bool,
    /// Whether it could be read.
    pub is_read: bool,
    /// The level, if it was wanted and has an answer.
    pub level: Option<LevelBuf>,
    /// What is known of its `min_hp`.
    pub bounds: Option<Bounds>,
    /// Whether its settings have a `start_hp`.
    pub has_start_hp: bool,
    /// What else is known of it.
    pub proof: Proof,
    /// The words in `allow` that have settled a doubt about it.
    pub allowed: Vec<&'static str>,
    /// Why it fails, if it was solved.
    pub diagnosis: Option<Diagnosis>,
    /// What is wrong with it.
    pub mistakes: Mistakes,
}

impl LevelReport {
    pub(crate) fn note_allowed(&mut self, doubt: &Doubt) {
        let word = doubt.allowance.map(Allowance::word);
        self.allowed.extend(word.filter(|word| !self.allowed.contains(word)));
    }

    /// Whether it was solved, and passed every check.
    pub fn passed(&self) -> bool {
        self.bounds.is_some() && self.mistakes.is_empty()
    }
}

/// What was found about the settings and each level.
#[derive(Debug, Default)]
pub struct Report {
    /// What is wrong with the settings, or with several levels at once.
    pub mistakes: Mistakes,
    /// The options that have no effect.
    pub warnings: Vec<Diagnostic>,
    /// The levels in order, each on every difficulty.
    pub levels: Vec<Vec<LevelReport>>,
    /// An arm to fill in for each mark that the legend lacks.
    pub missing_arms: Vec<String>,
}

impl Report {
    /// The errors and the warnings that are about no one level.
    pub fn general(&self) -> Vec<Diagnostic> {
        [self.mistakes.clone().into_report(), self.warnings.clone()].concat()
    }

    /// The levels, or else all the errors in one list.
    pub fn into_levels(mut self) -> Result<Vec<LevelBuf>, Vec<Diagnostic>> {
        self.levels.iter().for_each(|on_each| self.mistakes.append(mistakes_of(on_each)));
        let reports = self.levels.into_iter().flatten();
        let levels = reports.filter_map(|it| Some(on_difficulty(it.level?, it.difficulty)));
        self.mistakes.or(levels.collect()).map_err(Mistakes::into_report)
    }
}

/// What is wrong with one level on any difficulty, with each diagnostic once. A doubt that an
/// earlier level has told is left out.
pub fn mistakes_of(on_each: &[LevelReport]) -> Mistakes {
    let all = on_each.iter().map(|level| (level.difficulty.as_deref(), level.mistakes.clone()));
    let always_names_difficulties = true;
    let mut mistakes = merge(&Vec::from_iter(all), always_names_difficulties);
    mistakes.shown.retain(|mistake| !mistake.0.is_repeat);
    mistakes
}

/// Lets the first error about each kind of doubt count its places, and marks the others as repeats.
/// The first of all lists the `arms` that would settle doubts. The levels are on one difficulty, and
/// each has one error for a kind.
pub fn say_doubts_once(levels: Vec<&mut LevelReport>, arms: &str) {
    let mut kinds: HashMap<String, Vec<&mut Diagnostic>> = HashMap::new();
    for mistake in levels.into_iter().flat_map(|level| &mut level.mistakes.shown) {
        let Some(kind) = mistake.0.doubt_kind.clone() else { continue };
        if kinds.is_empty() && !arms.is_empty() {
            let help = "these marks are in doubt for want of an arm; add them before the wide arms, \
                        with a meaning for each `?`:";
            *mistake = mistake.clone().help(help).and(arms);
        }
        kinds.entry(kind).or_default().push(mistake);
    }
    for mut errors in kinds.into_values() {
        let places = errors.iter().map(|error| error.0.doubted_places).sum();
        let tally = match (places, errors.len()) {
            (1, _) => String::new(),
            (_, 1) => format!("the level has {}", count(places, "such place")),
            (_, levels) => {
                format!("{levels} levels fail for this, with {}", count(places, "such place"))
            }
        };
        *errors[0] = errors[0].clone().note(tally);
        errors[1..].iter_mut().for_each(|error| error.0.is_repeat = true);
    }
}
