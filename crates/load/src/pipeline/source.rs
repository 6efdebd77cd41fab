//! Reads the source, and checks the names in the settings against it. No constant changes what is
//! read, so this is done once for all difficulties.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dungeon_level::error::validate;
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::doubt::{Allowance, Doubt};
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_read::diagnostic::phrases::{self, distinct_names, quoted};
use dungeon_read::files::access::{Access, FileToOpen};
use dungeon_read::files::paths::{extension, stem};
use dungeon_read::legend::bad_arms;
use dungeon_read::marks::assembly::Assembly;
use dungeon_read::marks::catalog::Catalog;
use dungeon_read::marks::level::MarkedLevel;
use dungeon_read::read::context::{Context, LevelSource, ReadLevel};
use dungeon_read::read::hints::Hints;
use dungeon_read::read::unknown_names;
use dungeon_read::settings::Settings;
use dungeon_read::settings::setup::Setup;
use dungeon_read::settings::values::Source;

/// How many levels a front takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    /// Exactly one.
    One,
    /// One or more. If they have millions of rooms, they go through the stages in turns.
    All,
    /// One or more, in a single turn.
    AllAtOnce,
}

/// A turn ends with the file that brings it to this many rooms.
const ROOMS_IN_A_TURN: usize = 2_000_000;

/// One level with all its parts, before the legend is applied.
pub struct Assembled {
    pub name: String,
    pub path: Option<String>,
    /// Whether its verdict is asked for. Otherwise it is read only for the sake of the others.
    pub is_wanted: bool,
    /// The one level, or each level of a campaign. Rows of numbers have none.
    pub level: Result<Vec<Arc<Assembly>>, Mistakes>,
}

/// What is known once all of a source has been read.
pub struct WholeSource {
    /// The files that were not found.
    pub mistakes: Mistakes,
    pub warnings: Vec<Diagnostic>,
    /// `None` means that some file could not be read.
    pub catalog: Option<Catalog>,
    /// What may have been misread of which levels are meant.
    pub doubts: Vec<Doubt>,
}

/// Reads the levels of a source in turns.
pub struct SourceReader<'a, 'b> {
    setup: &'a Setup,
    count: Count,
    context: Context<'a, 'b>,
    /// The files of `file` or `files` that are still to be read. It is `None` after the last turn.
    waiting: Option<std::vec::IntoIter<FileToOpen>>,
    /// The files whose levels are wanted, unless all are.
    only: Vec<PathBuf>,
    /// Where each level so far is from.
    sources: Vec<LevelSource>,
    /// Why some files were not found.
    missing: Mistakes,
    has_unread_levels: bool,
}

impl<'a, 'b> SourceReader<'a, 'b> {
    pub fn new(
        setup: &'a Setup,
        hints: &'a Hints,
        count: Count,
        access: &'a mut Access<'b>,
    ) -> Result<Self, Diagnostic> {
        let settings = setup.settings();
        if let (None, Err(error)) = (settings.source.get(), validate::rows(0, settings.limits())) {
            let help = "begin with rows such as `[1, 2], [3, 4]`, or with `map = \"..\"` or `file = \"..\"`";
            let mistake = setup.beginning.mistake(error).help(help);
            return Err(mistake.inside(setup.rules_file().unwrap_or_default()));
        }
        let only = setup.only.iter().map(|path| access.identity(path)).collect();
        let mut context = Context::new(hints, access);
        let mut missing = Mistakes::default();
        let files = match settings.source.get() {
            Some(Source::File(path)) => context.files_for(std::slice::from_ref(path), &mut missing),
            Some(Source::Files(paths)) => context.files_for(paths, &mut missing),
            _ => Vec::new(),
        };
        let waiting = Some(files.into_iter());
        Ok(Self {
            setup,
            count,
            context,
            waiting,
            only,
            sources: Vec::new(),
            missing,
            has_unread_levels: false,
        })
    }

    /// What the files so far define.
    pub fn catalog(&self) -> &Catalog {
        &self.context.catalog
    }

    /// The next levels. Before the last ones are given, the settings are checked against them all.
    pub fn next_turn(&mut self) -> Result<Option<Vec<Assembled>>, Mistakes> {
        let settings = self.setup.settings();
        let Some(found) = self.read() else { return Ok(None) };
        if let Some(Source::Rows(_)) = settings.source.get() {
            unknown_names::check_level_arms(settings, &Catalog::default())?;
            let rows = Assembled {
                name: String::new(),
                path: None,
                is_wanted: true,
                level: Ok(Vec::new()),
            };
            return Ok(Some(vec![rows]));
        }
        if self.waiting.is_none() && self.is_complete() {
            self.check_names()?;
        }
        if let Some(mistake) = found.iter().find_map(|level| lacks_moves(level, settings)) {
            return Err(mistake.into());
        }
        let levels = self.assemble(found);
        self.check_count(&levels)?;
        Ok(Some(levels))
    }

    /// Every file that holds some rooms of a level or puts them together, and whether all were read.
    pub fn files(mut self) -> (Vec<String>, bool) {
        while self.read().is_some() {}
        (self.sources.iter().flat_map(LevelSource::files).cloned().collect(), self.is_complete())
    }

    pub fn finish(self) -> WholeSource {
        let settings = self.setup.settings();
        let mut doubts = Vec::from_iter(unseen_files(settings, self.context.access));
        let is_complete = self.is_complete();
        let catalog = Some(self.context.catalog).filter(|_| is_complete);
        let mut warnings = Vec::new();
        if let Some(catalog) = &catalog {
            doubts.extend(unknown_names::overruled_files(settings, &self.sources));
            doubts.extend(unknown_names::misordered_files(settings, &self.sources));
            doubts.extend(unknown_names::namesakes_left_out(settings, catalog));
            warnings = unknown_names::idle_options(settings, catalog);
        }
        WholeSource { mistakes: self.missing, warnings, catalog, doubts }
    }

    /// Whether every file was read. Only then are names checked, since an unread file may define them.
    fn is_complete(&self) -> bool {
        self.missing.is_empty() && !self.has_unread_levels
    }

    fn read(&mut self) -> Option<Vec<ReadLevel>> {
        let mut waiting = self.waiting.take()?;
        let Self { context, missing, .. } = self;
        let source = &self.setup.settings().source;
        let site = source.site().unwrap_or_default();
        let mut found = match source.get() {
            Some(Source::Map(body)) => context.read_map(body, site),
            Some(Source::Stack(paths)) => context.read_stack(paths, site, missing),
            Some(Source::World(paths)) => context.read_world(paths, None, missing),
            Some(Source::Campaign(paths)) => context.read_world(paths, Some(site), missing),
            _ => Vec::new(),
        };
        let mut rooms = 0;
        while (rooms < ROOMS_IN_A_TURN || self.count != Count::All)
            && let Some(file) = waiting.next()
        {
            let levels = context.read_file(&file);
            let read = levels.iter().flat_map(|found| &found.level);
            rooms += read.map(|level| level.rows * level.cols).sum::<usize>();
            found.extend(levels);
        }
        for level in &found {
            self.has_unread_levels |= level.level.is_err();
            self.sources.push(level.source.clone());
            level.level.iter().for_each(|level| context.catalog.add(level));
        }
        self.waiting = (waiting.len() > 0).then_some(waiting);
        Some(found)
    }

    fn check_names(&self) -> Result<(), Mistakes> {
        let settings = self.setup.settings();
        let mut built = self.catalog().clone();
        let world = world_name(settings);
        if let Some(name) = &world {
            built.levels = vec![name.clone()];
        }
        unknown_names::check(settings, self.catalog(), &built)?;
        if self.sources.is_empty() {
            let message = "no level is left to read: add one, or take one out of `except`";
            return Err(settings.source.site().unwrap_or_default().mistake(message).into());
        }
        let paths = self.sources.iter().filter_map(|level| level.path.as_deref());
        let mut known: HashSet<String> = built.levels.iter().cloned().collect();
        built.levels.extend(
            paths.filter(|_| world.is_none()).map(stem).filter(|name| known.insert(name.clone())),
        );
        let mut mistakes = Mistakes::default();
        mistakes.keep(unknown_names::check_level_arms(settings, &built));
        mistakes.keep(bad_arms::check_names(settings, self.catalog()));
        mistakes.or(())
    }

    fn is_wanted(&self, source: &LevelSource) -> bool {
        let is_named = |file: &String| self.only.contains(&self.context.access.identity(file));
        self.only.is_empty() || source.files().any(is_named)
    }

    /// Checks that the front gets as many levels as it takes.
    fn check_count(&self, levels: &[Assembled]) -> Result<(), Diagnostic> {
        let wanted: Vec<_> = levels.iter().filter(|level| level.is_wanted).collect();
        if let (Some(path), None) = (self.setup.only.first(), &self.waiting)
            && !self.sources.iter().any(|source| self.is_wanted(source))
        {
            let message =
                format!("no level of the rules is in {}: name another file", quoted(path));
            return Err(self.setup.beginning.mistake(message));
        } else if self.count != Count::One || wanted.len() < 2 {
            return Ok(());
        }
        let settings = self.setup.settings();
        let names: Vec<_> =
            wanted.iter().map(|level| (&*level.name, level.path.as_deref())).collect();
        let path = names[0].1.filter(|_| names.iter().all(|name| name.1 == names[0].1));
        let levels = phrases::count(names.len(), "level");
        let message =
            format!("this could be any of {levels}: {}", self.context.access.front.pick_one());
        let site = settings.level.site().or(settings.source.site()).unwrap_or_default();
        Err(site
            .mistake(message)
            .inside(path.unwrap_or_default())
            .note(format!("they are {}", phrases::list(&distinct_names(&names), "and"))))
    }

    /// In a world or a campaign, all that was found is one level.
    fn assemble(&self, found: Vec<ReadLevel>) -> Vec<Assembled> {
        let settings = self.setup.settings();
        let single = |ReadLevel { source, level }| Assembled {
            is_wanted: self.is_wanted(&source),
            name: source.full_name,
            path: source.path,
            level: level.map(|level| vec![Arc::new(Assembly::single(level))]),
        };
        match world_name(settings) {
            None => found.into_iter().map(single).collect(),
            Some(_) if found.is_empty() || !self.missing.is_empty() => Vec::new(),
            Some(name) => vec![Assembled {
                path: found[0].source.path.clone().filter(|_| !settings.is_campaign()),
                is_wanted: found.iter().any(|part| self.is_wanted(&part.source)),
                level: joined(found, &name, settings, self.catalog()),
                name,
            }],
        }
    }
}

/// The name of the whole, if the source has parts. That of a world is the stem of the first path, or the name of
/// that path's last folder before a `*`.
fn world_name(settings: &Settings) -> Option<String> {
    let (Source::World(paths) | Source::Campaign(paths)) = settings.source.get()? else {
        return None;
    };
    let first = &paths[0].written;
    let folder = || {
        let mut folders = Path::new(first).ancestors().filter_map(Path::to_str);
        folders.find(|folder| !folder.contains('*')).map(stem).filter(|name| !name.is_empty())
    };
    Some(match first.contains('*') {
        _ if settings.is_campaign() => "campaign".to_owned(),
        true => folder().unwrap_or("world".to_owned()),
        false => stem(first),
    })
}

/// The world that is made of some parts, or the levels of a campaign, each below the one before.
fn joined(
    found: Vec<ReadLevel>,
    name: &str,
    settings: &Settings,
    catalog: &Catalog,
) -> Result<Vec<Arc<Assembly>>, Mistakes> {
    let mut mistakes = Mistakes::default();
    // The parts of each level. A world's come after its name and the number of its file.
    let mut groups: Vec<(_, Vec<MarkedLevel>)> = Vec::new();
    for ReadLevel { source, level } in found {
        let Some(part) = mistakes.keep(level) else { continue };
        let file = part.world_place.surface.map_or(0, |surface| surface.file);
        let world = if settings.is_campaign() {
            let path = source.other_paths.last().filter(|path| extension(path) == "world");
            path.map(|path| (stem(path), file))
        } else {
            Some((name.to_owned(), 0))
        };
        match groups.last_mut().filter(|last| world.is_some() && last.0 == world) {
            Some(last) => last.1.push(part),
            None => groups.push((world, vec![part])),
        }
    }
    let site = settings.source.site().unwrap_or_default();
    let mut levels: Vec<Arc<Assembly>> = Vec::new();
    for (world, mut parts) in mistakes.or(groups)? {
        let level = match world {
            Some((name, _)) => Assembly::world(name, site, parts, settings.limits(), catalog)?,
            None => Assembly::single(parts.remove(0)),
        };
        let top = levels.last().map_or(0, |above| above.top + above.rows + 1);
        levels.push(Arc::new(level.laid_at(top)));
    }
    Ok(levels)
}

/// The mistake for a missing `moves`, if this is a map or an editor's level.
fn lacks_moves(found: &ReadLevel, settings: &Settings) -> Option<Diagnostic> {
    let is_unsaid = settings.moves.is_unset() && !settings.has_own_rules();
    let marked = found.level.as_ref().ok().filter(|marked| is_unsaid && marked.needs_moves())?;
    let what = if marked.is_from_editor() { "a level from an editor" } else { "a map" };
    Some(marked.site.mistake(format!(
        "{what} must say how the player moves: add `moves = four_way` or `moves = right_down`"
    )).help(marked.misread_line()))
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
