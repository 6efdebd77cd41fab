//! The steps from settings to a report. Each step does as much as earlier mistakes allow.

mod candidate;
mod drafter;
mod shelf;
pub(crate) mod source;

use std::ops::Range;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_read::legend::draft::Origin;
use shelf::Shelf;

use candidate::{Candidate, settle};
use drafter::Drafter;
use dungeon_level::error::validate;
use dungeon_read::diagnostic::doubt::{Allowance, Doubt};
use dungeon_read::diagnostic::findings::{Findings, merge};
use dungeon_read::diagnostic::mistakes::{MOST_SHOWN, Mistakes};
use dungeon_read::diagnostic::phrases::{distinct_names, quoted};
use dungeon_read::diagnostic::{Diagnostic, Severity};
use dungeon_read::files::access::Access;
use dungeon_read::legend::Interpreter;
use dungeon_read::legend::draft::Draft;
use dungeon_read::legend::unmatched::Unmatched;
use dungeon_read::marks::catalog::Catalog;
use dungeon_read::read::hints::Hints;
use dungeon_read::read::unknown_names;
use dungeon_read::settings::Settings;
use dungeon_read::settings::legend::{Arm, Legend};
use dungeon_read::settings::setting::Setting;
use dungeon_read::settings::setup::{Setup, Variant};
use dungeon_read::settings::values::{Denial, Source};
use source::{Assembled, Count};

use crate::verdict::report::{LevelReport, Report, say_doubts_once};
use crate::verdict::{Purpose, Trial, Verdict};

/// A front that gives a [`Solver`] holds about twice this many rooms.
const ROOMS_AT_ONCE: usize = 1_000_000;

/// Gives the verdicts on some levels of a batch, from [`Batch::solve`].
pub type Solver<'a> = &'a dyn Fn(&Batch, Range<usize>) -> Vec<Vec<Verdict>>;

/// The levels of one load, read but not yet solved. Each can be solved on a thread of its own.
pub struct Batch {
    setup: Setup,
    findings: Findings,
    /// For each variant of the settings, its levels in order.
    candidates: Vec<Vec<Candidate>>,
    /// Whether the settings that all variants share are sound enough for an answer to mean
    /// something.
    may_solve: bool,
    is_complete: bool,
    /// The first mistake of each level that could not be read.
    unread: Vec<Diagnostic>,
    unmatched: Unmatched,
    /// The marks that are in doubt for want of an arm.
    in_doubt: Unmatched,
    /// Every file that holds some rooms of a level, or that puts them together.
    files: Vec<String>,
    /// For each level, the help for a layer that may have been renamed.
    renamed: Vec<Option<String>>,
    /// The verdicts on the first levels, if those were solved while the rest were still to be read.
    solved: Vec<Vec<Verdict>>,
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batch").field("levels", &self.count()).finish_non_exhaustive()
    }
}

impl Batch {
    /// Reads the levels, and applies the legend.
    pub fn read(setup: Setup, count: Count, access: &mut Access<'_>) -> Self {
        Self::read_in_turns(setup, count, access, None)
    }

    /// The same. If there are very many rooms, a `solver` gets the levels in turns, and each is let go
    /// once it has its verdict.
    pub fn read_in_turns(
        mut setup: Setup,
        count: Count,
        access: &mut Access<'_>,
        solver: Option<Solver<'_>>,
    ) -> Self {
        setup.check_wanted();
        let mut batch = Self {
            findings: setup.all_findings(),
            may_solve: setup.findings.mistakes.is_empty(),
            setup,
            candidates: Vec::new(),
            is_complete: false,
            unread: Vec::new(),
            unmatched: Unmatched::default(),
            in_doubt: Unmatched::default(),
            files: Vec::new(),
            renamed: Vec::new(),
            solved: Vec::new(),
        };
        let settings = batch.setup.settings();
        let mistakes = &mut batch.findings.mistakes;
        match &settings.source {
            Setting::Unset if mistakes.is_empty() => {
                let help = "begin with rows such as `[1, 2], [3, 4]`, or with `map = \"..\"` or \
                            `file = \"..\"`";
                let rules_file = batch.setup.rules_file().unwrap_or_default();
                let error = validate::rows(0, settings.limits()).err();
                mistakes.push_some(error.map(|error| {
                    batch.setup.beginning.mistake(error).inside(rules_file).help(help)
                }));
            }
            Setting::Unset | Setting::Invalid => {}
            Setting::Set { value: Source::Rows(_), .. } => {
                unknown_names::check_level_arms(settings, &Catalog::default(), mistakes);
                batch.draft_rows();
            }
            Setting::Set { .. } => batch.draft_marks(count, access, solver),
        }
        batch
    }

    fn draft_rows(&mut self) {
        let mut refused = Mistakes::default();
        for Variant { settings, .. } in &mut self.setup.variants {
            let mut candidates = [Candidate { is_wanted: true, ..Candidate::default() }];
            if let Setting::Set { value: Source::Rows(rows), site, .. } = &mut settings.source {
                let site = *site;
                let mistakes = &mut candidates[0].findings.mistakes;
                candidates[0].draft =
                    Draft::from_rows(std::mem::take(rows), site, settings, mistakes);
            }
            refused = settle(&self.setup.doubts, &mut candidates, settings);
            self.candidates.push(candidates.into());
        }
        self.findings.mistakes.append(refused);
    }

    /// Reads the source once, and applies each variant's legend to each level.
    fn draft_marks(&mut self, count: Count, access: &mut Access<'_>, solver: Option<Solver<'_>>) {
        let variants = &self.setup.variants;
        let soundest = variants
            .iter()
            .find(|variant| !variant.settings.legend.is_invalid())
            .unwrap_or(&variants[0]);
        let Some(hints) = &Hints::of(&soundest.settings) else { return };
        let room_for = if solver.is_some() { ROOMS_AT_ONCE } else { usize::MAX };
        let found = source::read(&soundest.settings, hints, room_for, access, &mut self.findings);
        let catalog = found.catalog.as_ref();
        self.is_complete = catalog.is_some();
        self.may_solve &= !found.has_unfit_options;
        let Some(levels) = &found.levels else { return };
        let mut only = Vec::new();
        for path in &self.setup.only {
            only.push(access.identity(path));
        }
        let mut is_wanted = Vec::new();
        let mut wanted = Vec::new();
        for level in levels {
            self.files.extend_from_slice(&level.files);
            is_wanted.push(
                only.is_empty()
                    || level.files.iter().any(|file| only.contains(&access.identity(file))),
            );
            if is_wanted.last() == Some(&true) {
                wanted.push(level);
            }
        }
        if let (true, [path, ..]) = (wanted.is_empty(), &self.setup.only[..]) {
            let message =
                format!("no level of the rules is in {}: name another file", quoted(path));
            return self.findings.mistakes.push(self.setup.beginning.mistake(message));
        } else if count == Count::One && wanted.len() > 1 {
            let settings = &soundest.settings;
            let site = settings.level.site().or(settings.source.site()).unwrap_or_default();
            return self.findings.mistakes.push(source::several(
                &wanted,
                site,
                access.front.pick_one(),
            ));
        }
        for Assembled { level, .. } in &wanted {
            if let Err(Mistakes { shown, .. }) = level
                && let Some(first) = shown.first()
            {
                self.unread.push(first.clone());
            }
        }
        let mut doubts = [&self.setup.doubts[..], &found.doubts].concat();
        doubts.extend(unseen_files(&soundest.settings, access));

        let no_arms = Legend::default();
        let mut drafters: Vec<Drafter<'_>> = Vec::new();
        for Variant { settings, .. } in variants {
            let legend = settings.legend.get().unwrap_or(&no_arms);
            let interpreter = Interpreter::new(
                settings,
                legend,
                &hints.vocabulary,
                catalog,
                self.setup.lists_numbers,
            );
            drafters.push(Drafter::new(settings, legend, interpreter, catalog));
            let mut candidates = Vec::new();
            for Assembled { name, path, .. } in levels {
                candidates.push(Candidate {
                    name: name.clone(),
                    path: path.clone(),
                    is_wanted: is_wanted[candidates.len()],
                    ..Candidate::default()
                });
            }
            self.candidates.push(candidates);
        }
        let mut shelf = Shelf::default();
        let mut rooms = 0;
        for (index, level) in levels.iter().enumerate() {
            let marked = shelf.take(level, hints, access);
            let legend = soundest.settings.legend.get().filter(|_| hints.layers.is_none());
            let mut parts = marked.iter().flatten().flat_map(|level| &level.parts);
            self.renamed
                .push(parts.find_map(|part| unknown_names::renamed_layer(legend?, &part.marked)));
            for (variant, drafter) in drafters.iter_mut().enumerate() {
                let candidate = &mut self.candidates[variant][index];
                drafter.draft(&marked, candidate);
                rooms += candidate.draft.as_ref().map_or(0, |draft| draft.blueprint.effects.len());
            }
            if let Some(solver) = solver
                && rooms > ROOMS_AT_ONCE
            {
                let turn = self.solved.len()..index + 1;
                for (variant, candidates) in self.candidates.iter_mut().enumerate() {
                    settle(&[], &mut candidates[turn.clone()], &variants[variant].settings);
                }
                self.solved.append(&mut solver(self, turn.clone()));
                for candidates in &mut self.candidates {
                    for index in turn.clone() {
                        let_go(&mut candidates[index], &levels[index]);
                    }
                }
                rooms = 0;
            }
        }
        let mut about_legends = Vec::new();
        for drafter in drafters {
            let (general, unmatched, in_doubt) =
                drafter.finish(&doubts, &mut self.candidates[about_legends.len()]);
            self.unmatched = unmatched;
            self.in_doubt = in_doubt;
            about_legends.push(general);
        }
        let mut on_each = Vec::new();
        for variant in variants {
            on_each.push((variant.name(), &about_legends[on_each.len()]));
        }
        self.findings.append(merge(&on_each, false));
    }

    /// An arm to fill in for each mark that the legend lacks.
    #[must_use]
    pub fn missing_arms(&self) -> Vec<String> {
        self.unmatched.arms(usize::MAX)
    }

    /// Whether every file was found and read, so that it is known which files the levels are made
    /// of.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Every file that holds some rooms of a level, or that puts them together.
    #[must_use]
    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// Why some files could not be read.
    #[must_use]
    pub fn unread(&self) -> &[Diagnostic] {
        &self.unread
    }

    /// The number of levels.
    pub fn count(&self) -> usize {
        self.candidates.first().map_or(0, Vec::len)
    }

    /// The settings that it was read with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether a level is to be reported.
    pub fn is_wanted(&self, index: usize) -> bool {
        self.candidates[0][index].is_wanted
    }

    /// A level on one difficulty, if the legend could be applied to it.
    pub fn draft(&self, index: usize, variant: usize) -> Option<&Draft> {
        self.candidates[variant][index].draft.as_ref()
    }

    /// Solves one level on each difficulty, and only once on those that make no difference to it.
    /// Without `explains` its mistakes are only fit to be counted.
    pub fn solve(&self, index: usize, purpose: Purpose, explains: bool) -> Vec<Verdict> {
        if let Some(verdicts) = self.solved.get(index) {
            return verdicts.clone();
        }
        let mut trials: Vec<Option<Trial<'_>>> = Vec::new();
        let mut verdicts: Vec<Verdict> = Vec::new();
        for (variant, candidates) in self.setup.variants.iter().zip(&self.candidates) {
            let is_compared = variant.settings.denies(Denial::EasierThanPrevious)
                && candidates.get(index + 1).is_some_and(|next| next.is_wanted);
            let trial = self
                .trial(variant, &candidates[index], purpose, explains)
                .filter(|_| candidates[index].is_wanted || is_compared);
            let is_twin = |other: &Option<Trial<'_>>| {
                other.as_ref().zip(trial.as_ref()).is_some_and(|(a, b)| a.has_same_outcome(b))
            };
            let mut verdict = match trials.iter().position(is_twin) {
                Some(twin) => verdicts[twin].clone(),
                None => trial.as_ref().map(Trial::run).unwrap_or_default(),
            };
            let is_told = matches!(purpose, Purpose::Health | Purpose::Playthrough);
            if let Some(trial) = trial.filter(|_| is_told && verdict.mistakes.is_empty()) {
                verdict.allowed = trial.needed_words(&candidates[index].allowed_rooms);
            }
            verdicts.push(verdict);
            trials.push(trial);
        }
        verdicts
    }

    fn trial<'a>(
        &self,
        variant: &'a Variant,
        candidate: &'a Candidate,
        purpose: Purpose,
        explains: bool,
    ) -> Option<Trial<'a>> {
        let settings = &variant.settings;
        let draft = candidate.draft.as_ref()?;
        let expected = candidate.value_of(&settings.expect_hp, settings);
        let may_solve = self.may_solve
            && variant.findings.mistakes.is_empty()
            && draft.is_whole
            && candidate.findings.mistakes.is_empty();
        Some(Trial {
            draft,
            doubts: &draft.doubts,
            settings,
            constants: &variant.constants,
            expected,
            explains,
            purpose: may_solve.then_some(purpose),
        })
    }

    /// The trial of one level on the first difficulty, for a front that judges the level itself.
    #[cfg(feature = "search")]
    pub(crate) fn first_trial(&self, index: usize) -> Option<Trial<'_>> {
        self.trial(&self.setup.variants[0], &self.candidates[0][index], Purpose::Level, true)
    }

    /// The name and the file of each level.
    #[cfg(feature = "search")]
    pub(crate) fn names(&self) -> Vec<(String, Option<String>)> {
        self.candidates
            .iter()
            .take(1)
            .flatten()
            .map(|level| (level.name.clone(), level.path.clone()))
            .collect()
    }

    /// Whether `allow` lists something for one level.
    #[cfg(feature = "search")]
    pub(crate) fn allows(&self, index: usize, allowance: Allowance) -> bool {
        let settings = &self.setup.variants[0].settings;
        let listed = self.candidates[0][index].value_of(&settings.allow, settings);
        listed.is_some_and(|listed| listed.iter().any(|word| word.value == allowance))
    }

    /// Solves the levels one after another, for a front that shows their mistakes in one list.
    pub fn solve_all(self, purpose: Purpose) -> Report {
        let mut verdicts = Vec::new();
        let mut count = 0;
        for index in 0..self.count() {
            verdicts.push(self.solve(index, purpose, count < MOST_SHOWN));
            count +=
                verdicts[index].iter().map(|verdict| verdict.mistakes.count()).max().unwrap_or(0);
        }
        self.finish(verdicts)
    }

    /// Compares the levels, and tells where each diagnostic is.
    pub fn finish(self, verdicts: Vec<Vec<Verdict>>) -> Report {
        let Self { setup, mut findings, mut candidates, renamed, unmatched, in_doubt, .. } = self;
        // The marks of a renamed layer have no arm, which is the last error, or else `_` takes them.
        let mut lacks_arms =
            findings.mistakes.shown.last_mut().filter(|_| !unmatched.arms(1).is_empty());
        let arms = setup.settings().legend.get().map_or(&[][..], |legend| &legend.arms);
        let has_catch_all = arms.iter().any(Arm::is_catch_all);
        let must_rise = setup.settings().denies(Denial::EasierThanPrevious);
        let mut levels: Vec<Vec<LevelReport>> = Vec::new();
        for (index, verdicts) in verdicts.into_iter().enumerate() {
            let mut on_each = Vec::new();
            for (variant, verdict) in verdicts.into_iter().enumerate() {
                let Candidate { name, path, draft, findings, allowed, is_in_doubt, .. } =
                    &mut candidates[variant][index];
                // Its errors stand whatever comes of the doubt, and its proof does not.
                let verdict = if *is_in_doubt {
                    Verdict { mistakes: verdict.mistakes, ..Verdict::default() }
                } else {
                    verdict
                };
                allowed.extend(
                    verdict
                        .allowed
                        .iter()
                        .filter(|word| !allowed.contains(word))
                        .collect::<Vec<_>>(),
                );
                let mut report = LevelReport {
                    name: name.clone(),
                    path: path.clone(),
                    difficulty: setup.variants[variant].name().map(str::to_owned),
                    level: verdict.level,
                    bounds: verdict.bounds,
                    proof: verdict.proof,
                    allowed: std::mem::take(allowed),
                    diagnosis: verdict.diagnosis,
                    findings: std::mem::take(findings),
                };
                report.findings.mistakes.append(verdict.mistakes);
                let first = report.findings.mistakes.shown.first_mut().filter(|_| has_catch_all);
                if let Some(Some(help)) = renamed.get(index)
                    && let Some(error) = first.or_else(|| lacks_arms.take_if(|_| draft.is_none()))
                {
                    *error = error.clone().help(help);
                }
                if let (true, Some(previous), Some(draft)) =
                    (must_rise, levels.last(), draft.take())
                {
                    let mistake = is_easier(&report, &previous[variant])
                        .map(|message| draft.mistake(message));
                    if mistake.is_some() || (report.passed() && previous[variant].passed()) {
                        report.proof.record(Denial::EasierThanPrevious.word(), mistake.is_none());
                    }
                    report.findings.mistakes.push_some(mistake);
                }
                report.findings =
                    place(std::mem::take(&mut report.findings), &setup, Some(&report));
                on_each.push(report);
            }
            levels.push(on_each);
        }
        let mut is_wanted = candidates.first().map_or(&[][..], Vec::as_slice).iter();
        levels.retain(|_| is_wanted.next().is_some_and(|level| level.is_wanted));
        say_doubts_once(&mut levels, &in_doubt.listing());
        Report { findings: place(findings, &setup, None), levels }
    }
}

/// Frees the rooms of a level that has been solved. It can still be named in a mistake.
fn let_go(candidate: &mut Candidate, level: &Assembled) {
    if let (Some(draft), Ok([marked])) = (&mut candidate.draft, level.level.as_deref()) {
        (draft.blueprint, draft.origin) = (Blueprint::default(), Origin::Marked(marked.clone()));
        (draft.meanings, draft.doubts) = (Vec::new(), Vec::new());
    }
}

/// The doubt of a front that would not notice a new file which a pattern matches.
fn unseen_files(settings: &Settings, access: &Access<'_>) -> Option<Doubt> {
    let mut listed = access.listed.borrow().clone();
    listed.retain(|folder| !access.front.minds_new_files(folder));
    let line = |folder: &String| {
        let folder = Some(folder.trim_end_matches('/')).filter(|folder| !folder.is_empty());
        format!("println!({:?});", format!("cargo::rerun-if-changed={}", folder.unwrap_or(".")))
    };
    let mut lines: Vec<String> = listed.iter().map(line).collect();
    lines.dedup();
    let message = format!(
        "Cargo cannot see a new file from a macro, so this check would stay green beside a new \
         level that matches the pattern: let the crate's `build.rs` watch its folder, as in \
         `fn main() {{ {} }}`",
        lines.join(" ")
    );
    let error = settings.source.site()?.mistake(message);
    (!listed.is_empty()).then(|| error.into_doubt(Some(Allowance::NewFiles)))
}

/// The message for a level that is not known to be as hard as the one before it.
fn is_easier(level: &LevelReport, previous: &LevelReport) -> Option<String> {
    let bounds = level.bounds?;
    let other = previous.bounds?;
    let names =
        distinct_names(&[level, previous].map(|report| (&*report.name, report.path.as_deref())));
    let name = quoted(&names[0]);
    let before = quoted(&names[1]);
    match (bounds.exact(), other.exact()) {
        _ if other.at_most.is_some_and(|most| bounds.at_least >= most) => None,
        (Some(hp), Some(other)) => Some(format!(
            "level {name} is easier than {before} before it, with a `min_hp` of {hp} against \
             {other}: make it harder, or reorder the levels"
        )),
        _ if level.passed() && previous.passed() => Some(format!(
            "level {name} may be easier than {before} before it, since the search for a `min_hp` \
             stopped at the `work_limit`: raise that"
        )),
        _ => None,
    }
}

/// Gives each diagnostic its level and its place, and makes errors of warnings that are denied.
fn place(findings: Findings, setup: &Setup, level: Option<&LevelReport>) -> Findings {
    let Findings { mut mistakes, mut warnings } = findings;
    if setup.settings().denies(Denial::Warnings) {
        for mut warning in warnings.drain(..) {
            warning.0.severity = Severity::Error;
            mistakes.push(warning);
        }
    }
    for diagnostic in mistakes.shown.iter_mut().chain(&mut warnings) {
        *diagnostic = setup.locate(diagnostic.clone());
        if let Some(LevelReport { name, path, .. }) = level {
            diagnostic.0.level = Some(name.clone());
            diagnostic.0.position.path = diagnostic.0.position.path.take().or(path.clone());
        }
    }
    Findings { mistakes, warnings }
}
