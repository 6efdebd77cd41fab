//! The steps from settings to a report. Each step does as much as earlier mistakes allow.

use dungeon_core::__private::validate;

use crate::diagnostic::mistakes::{MOST_SHOWN, Mistakes};
use crate::diagnostic::phrases;
use crate::diagnostic::phrases::{distinct_names, quoted};
use crate::diagnostic::site::Site;
use crate::diagnostic::{Diagnostic, Severity};
use crate::files::access::Access;
use crate::files::paths::stem;
use crate::legend::draft::Draft;
use crate::legend::unmatched::Unmatched;
use crate::legend::{self, Interpreter};
use crate::marks::assembly::Assembly;
use crate::marks::catalog::{Catalog, is_called, note};
use crate::read::context::{Context, ReadLevel};
use crate::read::hints::Hints;
use crate::read::unknown_names;
use crate::settings::Settings;
use crate::settings::conflicts;
use crate::settings::legend::Legend;
use crate::settings::request::Request;
use crate::settings::setting::Setting;
use crate::settings::values::{Denial, Source};
use crate::verdict::report::{Findings, LevelReport, Report};
use crate::verdict::{Purpose, Trial, Verdict};

/// How many levels the caller, such as a macro or the command, can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    /// Exactly one.
    One,
    /// One or more.
    All,
}

/// A level that has been read. It has no draft if it or the legend has a mistake.
struct Candidate {
    name: String,
    path: Option<String>,
    draft: Option<Draft>,
    findings: Findings,
}

/// The levels of one load, read but not yet solved. Each can be solved on a thread of its own.
pub struct Batch {
    request: Request,
    findings: Findings,
    levels: Vec<Candidate>,
    /// Whether the settings are sound enough for an answer to mean something.
    may_solve: bool,
    is_complete: bool,
    /// The first mistake of each level that could not be read.
    unread: Vec<Diagnostic>,
    unmatched: Unmatched,
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batch").field("levels", &self.levels.len()).finish_non_exhaustive()
    }
}

impl Batch {
    /// Reads the levels, and applies the legend.
    pub fn read(mut request: Request, count: Count, access: &mut Access<'_>) -> Self {
        request.follow_includes(access);
        let mut mistakes = std::mem::take(&mut request.mistakes);
        conflicts::check(&mut request.settings, &mut mistakes);
        let may_solve = mistakes.is_empty();
        let findings = Findings { mistakes, warnings: Vec::new() };
        let mut batch = Self {
            request,
            findings,
            levels: Vec::new(),
            may_solve,
            is_complete: false,
            unread: Vec::new(),
            unmatched: Unmatched::default(),
        };
        let rules_file = batch.request.rules_file().unwrap_or_default().to_owned();
        let Findings { mistakes, .. } = &mut batch.findings;
        let settings = &mut batch.request.settings;
        match &mut settings.source {
            Setting::Unset if may_solve => {
                let help = "begin with rows such as `[1, 2], [3, 4]`, or with `map = \"..\"` or `file = \"..\"`";
                let error = validate::rows(0, settings.limits()).err();
                mistakes.push_some(error.map(|error| {
                    batch.request.beginning.mistake(error).inside(rules_file).help(help)
                }));
            }
            Setting::Unset | Setting::Invalid => {}
            Setting::Set { value: Source::Rows(rows), site, .. } => {
                let rows = std::mem::take(rows);
                let site = *site;
                let mut findings = Findings::default();
                let draft = Draft::from_rows(rows, site, settings, &mut findings.mistakes);
                unknown_names::check_expected(settings, &Catalog::default(), mistakes);
                batch.levels.push(Candidate { name: String::new(), path: None, draft, findings });
            }
            Setting::Set { site, .. } => {
                let site = *site;
                batch.read_marked(site, count, access);
            }
        }
        batch
    }

    /// Reads a source other than rows of numbers, checks the names in the settings against it, and
    /// applies the legend to each level.
    fn read_marked(&mut self, site: Site, count: Count, access: &mut Access<'_>) {
        let settings = &self.request.settings;
        let mistakes = &mut self.findings.mistakes;
        let Some(hints) = &Hints::of(settings) else { return };
        let before = mistakes.count();
        let pick_one = access.front.pick_one();
        let mut context = Context::new(hints, access);
        let found = match settings.source.get() {
            Some(Source::Map(body)) => context.read_map(body, site),
            Some(Source::File(path)) => context.read_files(std::slice::from_ref(path), mistakes),
            Some(Source::Files(paths)) => context.read_files(paths, mistakes),
            Some(Source::Stack(paths)) => context.read_stack(paths, site, mistakes),
            Some(Source::World(paths)) => context.read_world(paths, mistakes),
            Some(Source::Rows(_)) | None => Vec::new(),
        };
        let world = world_name(settings);
        if count == Count::One && found.len() > 1 && world.is_none() {
            return mistakes.push(several(&found, settings.level.site().unwrap_or(site), pick_one));
        }
        context.catalog.has_files = !found.is_empty();
        // Names are checked only if every file was read, since an unread file may define them.
        let is_complete =
            mistakes.count() == before && found.iter().all(|found| found.level.is_ok());
        self.is_complete = is_complete;
        let catalog = Some(&context.catalog).filter(|_| is_complete);
        if let Some(catalog) = catalog {
            let whole =
                world.clone().map(|name| Catalog { levels: vec![name], ..Catalog::default() });
            let built = whole.as_ref().unwrap_or(catalog);
            unknown_names::check(settings, catalog, built, mistakes);
            if mistakes.count() > before {
                return;
            } else if found.is_empty() {
                return mistakes.push(
                    site.mistake("no level is left to read: add one, or take one out of `except`"),
                );
            }
            let mut with_stems = built.clone();
            for path in
                found.iter().filter_map(|level| level.path.as_deref()).filter(|_| world.is_none())
            {
                note(&mut with_stems.levels, &stem(path));
            }
            unknown_names::check_expected(settings, &with_stems, mistakes);
            self.findings.warnings.extend(unknown_names::idle_options(settings, catalog));
        }
        if let Some(mistake) =
            found.iter().find_map(lacks_moves).filter(|_| settings.moves.is_unset())
        {
            mistakes.push(mistake);
            self.may_solve = false;
        }

        let no_arms = Legend::default();
        let legend = settings.legend.get().unwrap_or(&no_arms);
        let is_sound = mistakes.keep(legend::bad_arms::check(legend, settings, catalog)).is_some()
            && !settings.legend.is_invalid();
        let mut interpreter = Interpreter::new(&self.request, legend, &hints.vocabulary);
        for (full_name, path, level) in assemble(found, world, site, settings) {
            let mut own = Findings::default();
            let marked = own
                .mistakes
                .keep(level)
                .filter(|_| is_sound && (is_complete || !settings.is_world()));
            self.unread.extend(own.mistakes.shown.first().cloned());
            let draft = marked
                .and_then(|marked| interpreter.draft(marked, &mut own.mistakes, &mut own.warnings));
            self.levels.push(Candidate { name: full_name, path, draft, findings: own });
        }
        self.unmatched =
            interpreter.finish(catalog.filter(|_| is_sound), mistakes, &mut self.findings.warnings);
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

    /// Why some files could not be read.
    #[must_use]
    pub fn unread(&self) -> &[Diagnostic] {
        &self.unread
    }

    /// The number of levels.
    #[must_use]
    pub fn count(&self) -> usize {
        self.levels.len()
    }

    /// Solves one level. Without `explains` its mistakes are only fit to be counted.
    #[must_use]
    pub fn solve(&self, index: usize, purpose: Purpose, explains: bool) -> Verdict {
        let Candidate { name, path, draft, findings } = &self.levels[index];
        let settings = &self.request.settings;
        let Some(draft) = draft else { return Verdict::default() };
        let file = path.as_deref().filter(|_| !settings.is_world()).map(stem);
        let expected = settings.expected(&|own| is_called(name, own), file.as_deref());
        let may_solve = self.may_solve && draft.is_whole && findings.mistakes.is_empty();
        Trial { draft, settings, expected, explains }.run(may_solve.then_some(purpose))
    }

    /// Solves the levels one after another, for a front that shows their mistakes in one list.
    #[must_use]
    pub fn solve_all(self, purpose: Purpose) -> Report {
        let mut verdicts = Vec::new();
        let mut count = 0;
        for index in 0..self.count() {
            verdicts.push(self.solve(index, purpose, count < MOST_SHOWN));
            count += verdicts[index].mistakes.count();
        }
        self.finish(verdicts)
    }

    /// Compares the levels, and tells where each diagnostic is.
    #[must_use]
    pub fn finish(self, verdicts: Vec<Verdict>) -> Report {
        let Self { request, findings, levels: candidates, .. } = self;
        let must_rise = request.settings.denies(Denial::EasierThanPrevious);
        let mut levels: Vec<LevelReport> = Vec::new();
        for (Candidate { name, path, draft, findings }, verdict) in
            candidates.into_iter().zip(verdicts)
        {
            let mut report = LevelReport {
                name,
                path,
                level: verdict.level,
                bounds: verdict.bounds,
                diagnosis: verdict.diagnosis,
                findings,
            };
            report.findings.mistakes.append(verdict.mistakes);
            if let (true, Some(previous), Some(draft)) = (must_rise, levels.last(), draft) {
                let mistake = is_easier(&report, previous).map(|message| draft.mistake(message));
                report.findings.mistakes.push_some(mistake);
            }
            report.findings = place(std::mem::take(&mut report.findings), &request, Some(&report));
            levels.push(report);
        }
        Report { findings: place(findings, &request, None), levels }
    }
}

/// The name of the world, if the source is one. It is the stem of the first path, or the name of
/// that path's folder if the path has a `*`.
fn world_name(settings: &Settings) -> Option<String> {
    let Source::World(paths) = settings.source.get()? else { return None };
    let first = &paths[0].written;
    let folder = || {
        std::path::Path::new(first)
            .parent()
            .map(|folder| stem(&folder.to_string_lossy()))
            .filter(|name| !name.is_empty())
    };
    Some(if first.contains('*') { folder().unwrap_or("world".to_owned()) } else { stem(first) })
}

/// Each level's name, its file and its parts. With a `world` name, all that was found is one level.
fn assemble(
    found: Vec<ReadLevel>,
    world: Option<String>,
    site: Site,
    settings: &Settings,
) -> Vec<(String, Option<String>, Result<Assembly, Mistakes>)> {
    let Some(name) = world.filter(|_| !found.is_empty()) else {
        return found
            .into_iter()
            .map(|own| (own.full_name, own.path, own.level.map(Assembly::single)))
            .collect();
    };
    let path = found[0].path.clone();
    let mut mistakes = Mistakes::default();
    let parts = found.into_iter().filter_map(|part| mistakes.keep(part.level)).collect();
    let world = mistakes
        .or(parts)
        .and_then(|parts| Ok(Assembly::world(name.clone(), site, parts, settings.limits())?));
    vec![(name, path, world)]
}

/// The mistake for a source with several levels where one is wanted. `pick_one` says how to choose.
fn several(found: &[ReadLevel], site: Site, pick_one: &str) -> Diagnostic {
    let names = distinct_names(
        &found.iter().map(|level| (&*level.full_name, level.path.as_deref())).collect::<Vec<_>>(),
    );
    let path =
        found[0].path.as_deref().filter(|_| found.iter().all(|level| level.path == found[0].path));
    let message =
        format!("this could be any of {}: {pick_one}", phrases::count(names.len(), "level"));
    site.mistake(message)
        .inside(path.unwrap_or_default())
        .note(format!("they are {}", phrases::list(&names, "and")))
}

/// The mistake for a missing `moves`, if this is a map or an editor's level. Those have no default,
/// since nothing in them tells how they are walked.
fn lacks_moves(found: &ReadLevel) -> Option<Diagnostic> {
    let marked =
        found.level.as_ref().ok().filter(|marked| marked.is_from_editor() || marked.is_drawn())?;
    let what = if marked.is_from_editor() { "a level from an editor" } else { "a map" };
    Some(marked.site.mistake(format!(
        "{what} must say how the player moves: add `moves = four_way` or `moves = right_down`"
    )))
}

/// The message for a level that is not known to be as hard as the one before it.
fn is_easier(level: &LevelReport, previous: &LevelReport) -> Option<String> {
    let own = level.bounds?;
    let other = previous.bounds?;
    let names = distinct_names(&[level, previous].map(|own| (&*own.name, own.path.as_deref())));
    let name = quoted(&names[0]);
    let before = quoted(&names[1]);
    match (own.exact(), other.exact()) {
        _ if other.at_most.is_some_and(|most| own.at_least >= most) => None,
        (Some(hp), Some(other)) => Some(format!(
            "level {name} is easier than {before} before it, with a `min_hp` of {hp} against {other}: make it harder, or reorder the levels"
        )),
        _ if level.passed() && previous.passed() => Some(format!(
            "level {name} may be easier than {before} before it, since the search for a `min_hp` stopped at the `work_limit`: raise that"
        )),
        _ => None,
    }
}

/// Gives each diagnostic its level and its place, and makes errors of warnings that are denied.
fn place(findings: Findings, request: &Request, level: Option<&LevelReport>) -> Findings {
    let Findings { mut mistakes, mut warnings } = findings;
    if request.settings.denies(Denial::Warnings) {
        for mut warning in warnings.drain(..) {
            warning.0.severity = Severity::Error;
            mistakes.push(warning);
        }
    }
    for diagnostic in mistakes.shown.iter_mut().chain(&mut warnings) {
        *diagnostic = request.locate(diagnostic.clone());
        if let Some(LevelReport { name, path, .. }) = level {
            diagnostic.0.level = Some(name.clone());
            diagnostic.0.position.path = diagnostic.0.position.path.take().or(path.clone());
        }
    }
    Findings { mistakes, warnings }
}
