//! Finds the project that a Tiled map belongs to.

use std::path::Path;
use std::rc::Rc;

use super::xml;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::list;
use crate::files::access::{Access, FileToOpen};
use crate::files::paths::{beside, extension, tidy};
use crate::files::text::Text;
use crate::read::context::Context;
use crate::read::json::{self, JsonFields};
use crate::read::tiled_project::Project;

/// How many folders above a map's own are searched for a project that lies to the side, and how
/// many folders in each.
const LEVELS_BESIDE: usize = 2;
const MOST_FOLDERS: usize = 200;

/// The project that the settings name, or else the one that is found. What is wrong with one that
/// was only found matters only to a legend that asks for properties.
pub fn find(context: &mut Context<'_, '_>, map: &Text) -> Result<Rc<Project>, Diagnostic> {
    let path = map.path.as_deref().unwrap_or_default();
    let folder = beside(Some(path), "");
    if let Some(known) = context.projects.get(&folder) {
        return known.clone();
    }
    let project = match &context.hints.project {
        Some(named) => open(context, &context.access.find(named)?[0]),
        None => match search(context, map, path) {
            Err(_) if !context.hints.needs_properties => Ok(Project::default()),
            found => found.map_err(|mistake| {
                mistake.help("the defaults of classes are in it: name a sound project with `project = \"..\"`")
            }),
        },
    };
    context.projects.entry(folder).or_insert(project.map(Rc::new)).clone()
}

/// The nearest project at or above the map, or else one to the side that lists the map's folder, or
/// else the nearest file of object types, in which Tiled kept classes before it had projects.
fn search(context: &mut Context<'_, '_>, map: &Text, path: &str) -> Result<Project, Diagnostic> {
    let access = &*context.access;
    // A folder is given as the path of some file in it.
    let above = |file: &String| {
        Some(tidy(Path::new(&beside(Some(file), "../_"))).to_string_lossy().into_owned())
    };
    let depth = access.identity(path).components().count();
    let folders: Vec<String> =
        std::iter::successors(Some(path.to_owned()), above).take(depth).collect();

    let is_project = |name: &str| extension(name) == "tiled-project";
    let is_types = |name: &str| {
        ["objecttypes.xml", "objecttypes.json"].contains(&name.to_lowercase().as_str())
    };
    let nearest = |is_wanted: &dyn Fn(&str) -> bool| {
        folders
            .iter()
            .map(|folder| files_beside(access, folder, is_wanted))
            .find(|found| !found.is_empty())
    };
    let to_the_side = |folder: &String| {
        let mut names = access.sibling_folders(folder).unwrap_or_default();
        names.retain(|name| !name.starts_with('.'));
        names.sort_unstable();
        let projects = names.iter().take(MOST_FOLDERS).flat_map(|name| {
            files_beside(access, &beside(Some(folder), &format!("{name}/_")), &is_project)
        });
        Some(projects.filter(|project| lists(access, project, path)).collect::<Vec<_>>())
            .filter(|found| !found.is_empty())
    };
    let found = nearest(&is_project)
        .or_else(|| folders.iter().take(LEVELS_BESIDE + 1).find_map(to_the_side))
        .or_else(|| nearest(&is_types));
    // A project that is added no further away than this one would be taken in its place.
    let is_empty = |folder: &&String| files_beside(access, folder, &is_project).is_empty();
    let count = 1 + folders.iter().take_while(is_empty).count();
    if context.hints.needs_properties {
        context
            .access
            .searched
            .extend(folders.iter().take(count).map(|file| beside(Some(file), "")));
    }
    match found.as_deref() {
        None => Ok(Project::default()),
        Some([only]) => {
            let origin = format!("it is the project nearest to {path}");
            open(context, &FileToOpen { path: only.clone(), site: map.site, origin })
        }
        Some(several) => {
            Err(map
                .mistake_in(format!("the map could belong to the project {}", list(several, "or"))))
        }
    }
}

/// The paths of the wanted files in the folder that holds `file`.
fn files_beside(access: &Access<'_>, file: &str, is_wanted: &dyn Fn(&str) -> bool) -> Vec<String> {
    let mut names = access.siblings(file).unwrap_or_default();
    names.retain(|name| is_wanted(name));
    names.sort_unstable();
    names.iter().map(|name| beside(Some(file), name)).collect()
}

/// Whether a map is in one of the folders that a project lists.
fn lists(access: &Access<'_>, project: &str, map: &str) -> bool {
    let Some(value) = access.peek(project).and_then(|text| json::parse(&text, &[]).ok()) else {
        return false;
    };
    let map = access.identity(map);
    let mut folders =
        value.list("folders").unwrap_or_default().iter().filter_map(|folder| folder.as_str());
    folders.any(|folder| map.starts_with(access.identity(&beside(Some(project), folder))))
}

/// Reads a project with the object types that it names, or a file of object types alone.
fn open(context: &mut Context<'_, '_>, file: &FileToOpen) -> Result<Project, Diagnostic> {
    let parse = |text: &Text| {
        if text.body.trim_start().starts_with('<') {
            xml::parse(text)
        } else {
            json::parse(text, &[])
        }
    };
    let text = context.access.open(file)?;
    let value = parse(&text)?;
    let mut project = Project::of(&value).map_err(|why| text.mistake_in(why))?;
    project.add_object_types(&value).map_err(|why| text.mistake_in(why))?;
    if !value.text("objectTypesFile").is_empty() {
        let types =
            FileToOpen::named_in(&text, value.text("objectTypesFile"), "its `objectTypesFile`");
        // A project that has classes of its own may still name a file that is long gone.
        if context.access.peek(&types.path).is_some()
            || value.list("propertyTypes").is_ok_and(<[_]>::is_empty)
        {
            let types = context.access.open(&types)?;
            project.add_object_types(&parse(&types)?).map_err(|why| types.mistake_in(why))?;
        }
    }
    Ok(project)
}
