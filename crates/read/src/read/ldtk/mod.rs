//! LDtk projects: which of their levels are wanted, and where those are kept.

mod defs;
mod entity;
mod level;

use serde_json::Value;

use super::context::{Context, ReadLevel};
use super::json::{self, JsonFields, damaged};
use super::references::References;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::files::access::FileToOpen;
use crate::files::text::Text;
use crate::marks::level::MarkedLevel;
use crate::marks::world_place::Surface;
use defs::Defs;
use level::Sources;

/// A level, and its name after that of its world, if the project has several.
struct Entry<'a> {
    full_name: String,
    value: &'a Value,
    /// Its world's number, unless that world is linear and gives its levels no place.
    world: Option<usize>,
}

impl Entry<'_> {
    /// The file in which a project keeps this level, if that is not the project's own.
    fn external(&self, project: &Text) -> Option<FileToOpen> {
        let path = Some(self.value.text("externalRelPath")).filter(|path| !path.is_empty())?;
        Some(FileToOpen::named_in(project, path, &format!("the level {}", quoted(&self.full_name))))
    }
}

fn entries(project: &Value) -> Result<Vec<Entry<'_>>, String> {
    let version = project.required("jsonVersion")?.as_str().unwrap_or_default();
    if version.split('.').map(|part| part.parse().unwrap_or(0)).lt([0, 8]) {
        return Err(format!(
            "the project is from LDtk {}, and the oldest read is 0.8: save it again with a newer \
             LDtk",
            quoted(version)
        ));
    }
    let worlds = project.list("worlds")?;
    let mut entries = Vec::new();
    for (number, world) in [project].into_iter().chain(worlds).enumerate() {
        let is_linear =
            world.text("worldLayout").starts_with("Linear") || world.text("worldLayout").is_empty();
        let prefix =
            if worlds.len() > 1 { format!("{}/", world.text("identifier")) } else { String::new() };
        let levels = world.list("levels")?.iter();
        entries.extend(levels.map(|value| Entry {
            full_name: format!("{prefix}{}", value.text("identifier")),
            value,
            world: (!is_linear).then_some(number),
        }));
    }
    if entries.is_empty() {
        Err("the project has no levels: add one".to_owned())
    } else {
        Ok(entries)
    }
}

pub(super) fn read(
    context: &mut Context<'_, '_>,
    text: &Text,
) -> Result<Vec<ReadLevel>, Diagnostic> {
    let project = json::parse(text, &["layerInstances"])?;
    let hints = context.hints;
    let in_project = |why: String| text.mistake_in(why);
    let mut entries = entries(&project).map_err(in_project)?;
    let defs = project
        .required("defs")
        .and_then(|defs| Defs::read(defs, &mut context.catalog))
        .map_err(in_project)?;
    let default_size = project.positive("defaultGridSize").unwrap_or(16.0);

    context.catalog.levels.extend(entries.iter().map(|entry| entry.full_name.clone()));
    let references = if hints.needs_targets {
        references(context, text, &entries)
    } else {
        References::default()
    };
    let path = text.path.as_deref().unwrap_or_default();
    entries.retain(|entry| context.reads_level(path, Some(&entry.full_name)));
    let mut read_one = |entry: &Entry<'_>| {
        let mut external = None;
        if let (None, Some(file)) = (entry.value.field("layerInstances"), entry.external(text)) {
            let file = context.access.open(&file)?;
            external = Some((json::parse(&file, &["layerInstances"])?, file));
        }
        let (value, file) =
            external.as_ref().map_or((entry.value, text), |external| (&external.0, &external.1));
        let name = entry.value.text("identifier").to_owned();
        let path = file.path.clone().unwrap_or_default();
        let title = format!("{path}, level {}", quoted(&entry.full_name));
        let mut marked = MarkedLevel {
            name,
            world_name: entry.full_name.rsplit_once('/').unwrap_or_default().0.to_owned(),
            site: text.site,
            path: Some(path),
            project: external.as_ref().and_then(|_| text.path.clone()),
            title,
            corner: Some((0, 0)),
            ..MarkedLevel::default()
        };
        let layers = value.required("layerInstances").map_err(|missing| {
            let nested = damaged("a project includes itself, or another project, as a level");
            marked.mistake(if value.field("jsonVersion").is_some() { nested } else { missing })
        })?;
        let layers = json::undefer(file, layers, &["gridTiles", "autoLayerTiles"])?;
        let sources = Sources { text: file, defs: &defs, hints, default_size };
        level::read(value, &layers, sources, &mut marked)?;
        let along = |key| entry.value.float_or(key, 0.0).map_err(|why| marked.mistake(why));
        let at = (along("worldX")?, along("worldY")?);
        let depth = along("worldDepth")? as i64;
        marked.world_place.surface =
            entry.world.map(|world| Surface { file: 0, world, depth: Some(depth) });
        marked.world_place.move_by(at);
        references.apply(&mut marked);
        Ok(marked)
    };
    let found = |entry: &Entry<'_>| {
        let mut found = ReadLevel::new(entry.full_name.clone(), text.path.clone(), read_one(entry));
        found.source.other_paths.extend(entry.external(text).map(|file| file.path));
        found
    };
    Ok(entries.iter().map(found).collect())
}

/// The entities and the references of every level, found without parsing those that are not read.
fn references(context: &mut Context<'_, '_>, text: &Text, entries: &[Entry<'_>]) -> References {
    let mut references = References::default();
    let mut scan = |json: &str| {
        let ids = |key| json.split(key).skip(1).filter_map(|rest: &str| rest.split('"').nth(1));
        ids("\"iid\"").for_each(|id| references.add_object(id));
        ids("\"entityIid\"").for_each(|id| references.add_reference(id));
    };
    for entry in entries {
        if let Some(layers) = entry.value.field("layerInstances") {
            entry.value.field("fieldInstances").iter().for_each(|fields| scan(&fields.to_string()));
            match json::deferred(layers).and_then(|range| text.body.get(range)) {
                Some(json) => scan(json),
                None => scan(&layers.to_string()),
            }
        } else if let Some(Ok(file)) = entry.external(text).map(|file| context.access.open(&file)) {
            scan(&file.body);
        }
    }
    references
}
