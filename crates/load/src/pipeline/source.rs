//! Reads a source other than rows of numbers, and checks the names in the settings against it.
//! No constant changes what is read, so this is done once for all difficulties.

use std::sync::Arc;

use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::doubt::Doubt;
use dungeon_read::diagnostic::findings::Findings;
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_read::diagnostic::phrases::{self, distinct_names};
use dungeon_read::diagnostic::site::Site;
use dungeon_read::files::access::Access;
use dungeon_read::files::paths::{extension, stem};
use dungeon_read::marks::assembly::Assembly;
use dungeon_read::marks::catalog::{Catalog, note};
use dungeon_read::marks::level::MarkedLevel;
use dungeon_read::read::context::{Context, ReadLevel, Shelved};
use dungeon_read::read::hints::Hints;
use dungeon_read::read::unknown_names;
use dungeon_read::settings::Settings;
use dungeon_read::settings::values::Source;

/// How many levels the caller, such as a macro or the command, can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    /// Exactly one.
    One,
    /// One or more.
    All,
}

/// One level with all its parts, before the legend is applied.
pub struct Assembled {
    pub name: String,
    pub path: Option<String>,
    /// Every file that holds some of its rooms, or that puts them together.
    pub files: Vec<String>,
    /// The one level, or each level of a campaign.
    pub level: Result<Vec<Arc<Assembly>>, Mistakes>,
    /// It is given if `level` has no rooms, and must be read again.
    pub shelved: Option<Shelved>,
}

/// What a source holds.
#[derive(Default)]
pub struct SourceLevels {
    /// `None` means that the settings do not fit the source, which has been reported.
    pub levels: Option<Vec<Assembled>>,
    /// `None` means that some file could not be read.
    pub catalog: Option<Catalog>,
    /// Whether a mistake in the options bears on every level, so that none may be solved.
    pub has_unfit_options: bool,
    /// What may have been misread of which levels are meant.
    pub doubts: Vec<Doubt>,
}

/// The levels after the first `room_for` rooms are shelved.
pub fn read(
    settings: &Settings,
    hints: &Hints,
    room_for: usize,
    access: &mut Access<'_>,
    findings: &mut Findings,
) -> SourceLevels {
    let site = settings.source.site().unwrap_or_default();
    let mistakes = &mut findings.mistakes;
    let before = mistakes.count();
    let mut context = Context::new(hints, access);
    context.room_for = room_for;
    let found = match settings.source.get() {
        Some(Source::Map(body)) => context.read_map(body, site),
        Some(Source::File(path)) => context.read_files(std::slice::from_ref(path), mistakes),
        Some(Source::Files(paths)) => context.read_files(paths, mistakes),
        Some(Source::Stack(paths)) => context.read_stack(paths, site, mistakes),
        Some(Source::World(paths) | Source::Campaign(paths)) => context.read_world(paths, mistakes),
        Some(Source::Rows(_)) | None => Vec::new(),
    };
    let world = world_name(settings);
    context.catalog.has_files = !found.is_empty();
    for level in &found {
        let (Ok(level), Some(_)) = (&level.level, &hints.layers) else { continue };
        for layer in &level.layers {
            for name in &layer.names {
                note(&mut context.catalog.read_layers, name);
            }
        }
    }

    // Names are checked only if every file was read, since an unread file may define them.
    let is_complete = mistakes.count() == before && found.iter().all(|found| found.level.is_ok());
    let catalog = Some(context.catalog).filter(|_| is_complete);
    let after_reading = mistakes.count();
    let mut doubts = Vec::new();
    if let Some(known) = &catalog {
        let whole = world.clone().map(|name| Catalog { levels: vec![name], ..Catalog::default() });
        let built = whole.as_ref().unwrap_or(known);
        unknown_names::check(settings, known, built, mistakes);
        if mistakes.count() == before && found.is_empty() {
            mistakes.push(
                site.mistake("no level is left to read: add one, or take one out of `except`"),
            );
        }
        if mistakes.count() > before {
            return SourceLevels { catalog, ..SourceLevels::default() };
        }
        let mut with_stems = built.clone();
        for path in
            found.iter().filter_map(|level| level.path.as_deref()).filter(|_| world.is_none())
        {
            note(&mut with_stems.levels, &stem(path));
        }
        unknown_names::check_level_arms(settings, &with_stems, mistakes);
        doubts.extend(unknown_names::overruled_files(settings, &found));
        doubts.extend(unknown_names::misordered_files(settings, &found));
        doubts.extend(unknown_names::namesakes_left_out(settings, known));
        findings.warnings.extend(unknown_names::idle_options(settings, known));
    }
    let no_moves = found
        .iter()
        .find_map(lacks_moves)
        .filter(|_| settings.moves.is_unset() && !settings.has_own_rules());
    mistakes.push_some(no_moves);
    let levels = assemble(found, world, settings, catalog.as_ref().unwrap_or(&Catalog::default()));
    SourceLevels {
        levels: Some(levels),
        catalog,
        has_unfit_options: mistakes.count() > after_reading,
        doubts,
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
        std::path::Path::new(first)
            .ancestors()
            .map(|folder| folder.to_string_lossy())
            .find(|folder| !folder.contains('*'))
            .map(|folder| stem(&folder))
            .filter(|name| !name.is_empty())
    };
    Some(match first.contains('*') {
        _ if settings.is_campaign() => "campaign".to_owned(),
        true => folder().unwrap_or("world".to_owned()),
        false => stem(first),
    })
}

/// The parts of one level, after the name of their world and the number of its file if they are one.
type Group = (Option<(String, usize)>, Vec<MarkedLevel>);

/// With a `world` name, all that was found is one level.
fn assemble(
    found: Vec<ReadLevel>,
    world: Option<String>,
    settings: &Settings,
    catalog: &Catalog,
) -> Vec<Assembled> {
    let files_of = |level: &ReadLevel| [level.path.as_slice(), &level.other_paths].concat();
    let Some(name) = world.filter(|_| !found.is_empty()) else {
        let mut singles = Vec::new();
        for level in found {
            singles.push(Assembled {
                files: files_of(&level),
                name: level.full_name,
                shelved: level.shelved,
                path: level.path,
                level: level.level.map(|level| vec![Arc::new(Assembly::single(level))]),
            });
        }
        return singles;
    };
    let site = settings.source.site().unwrap_or_default();
    let path = found[0].path.clone().filter(|_| !settings.is_campaign());
    let mut files = Vec::new();
    for level in &found {
        files.append(&mut files_of(level));
    }
    let mut mistakes = Mistakes::default();
    let mut groups: Vec<Group> = Vec::new();
    for ReadLevel { other_paths, level, .. } in found {
        let Some(part) = mistakes.keep(level) else { continue };
        let file = part.world_place.surface.map_or(0, |surface| surface.file);
        let world = if settings.is_campaign() {
            other_paths
                .last()
                .filter(|path| extension(path) == "world")
                .map(|path| (stem(path), file))
        } else {
            Some((name.clone(), 0))
        };
        match groups.last_mut().filter(|last| world.is_some() && last.0 == world) {
            Some(last) => last.1.push(part),
            None => groups.push((world, vec![part])),
        }
    }
    let level = mistakes.or(groups).and_then(|groups| {
        let mut levels: Vec<Arc<Assembly>> = Vec::new();
        for (world, mut parts) in groups {
            let level = match world {
                Some((name, _)) => Assembly::world(name, site, parts, settings.limits(), catalog)?,
                None => Assembly::single(parts.remove(0)),
            };
            let top = levels.last().map_or(0, |above| above.top + above.rows + 1);
            levels.push(Arc::new(level.laid_at(top)));
        }
        Ok(levels)
    });
    vec![Assembled { name, path, files, level, shelved: None }]
}

/// The mistake for a source with several levels where one is wanted. `pick_one` says how to choose.
pub fn several(found: &[&Assembled], site: Site, pick_one: &str) -> Diagnostic {
    let names = distinct_names(
        &found.iter().map(|level| (&*level.name, level.path.as_deref())).collect::<Vec<_>>(),
    );
    let path =
        found[0].path.as_deref().filter(|_| found.iter().all(|level| level.path == found[0].path));
    let message =
        format!("this could be any of {}: {pick_one}", phrases::count(names.len(), "level"));
    site.mistake(message)
        .inside(path.unwrap_or_default())
        .note(format!("they are {}", phrases::list(&names, "and")))
}

/// The mistake for a missing `moves`, if this is a map or an editor's level.
fn lacks_moves(found: &ReadLevel) -> Option<Diagnostic> {
    let marked = found.level.as_ref().ok().filter(|marked| marked.needs_moves())?;
    let what = if marked.is_from_editor() { "a level from an editor" } else { "a map" };
    Some(marked.site.mistake(format!(
        "{what} must say how the player moves: add `moves = four_way` or `moves = right_down`"
    )))
}
