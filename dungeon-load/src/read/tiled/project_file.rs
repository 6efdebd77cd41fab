//! Finds the project that a Tiled map belongs to.

use std::path::Path;
use std::rc::Rc;

use super::project::Project;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::list;
use crate::files::access::FileToOpen;
use crate::files::paths::{beside, extension, tidy};
use crate::files::text::Text;
use crate::read::context::Context;
use crate::read::json;

/// The one that the settings name, else the nearest at or above the map. What is wrong with one
/// that was only found is a warning.
pub fn find(
    context: &mut Context<'_, '_>,
    map: &Text,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Rc<Project>, Diagnostic> {
    let path = map.path.as_deref().unwrap_or_default();
    let folder = beside(Some(path), "");
    if let Some(known) = context.projects.get(&folder) {
        return Ok(known.clone());
    }
    let project = match &context.hints.project {
        Some(named) => open(context, &context.access.find(named)?[0])?,
        None => nearest(context, map, path).unwrap_or_else(|mistake| {
            warnings.push(
                mistake
                    .help(
                        "class defaults are not read: name a sound project with `project = \"..\"`",
                    )
                    .into_warning(),
            );
            Project::default()
        }),
    };
    Ok(context.projects.entry(folder).or_insert(Rc::new(project)).clone())
}

fn nearest(context: &mut Context<'_, '_>, map: &Text, path: &str) -> Result<Project, Diagnostic> {
    let mut sibling = path.to_owned();
    for _ in 0..context.access.identity(path).components().count() {
        let mut names = context.access.siblings(&sibling).unwrap_or_default();
        names.retain(|name| extension(name) == "tiled-project");
        names.sort_unstable();
        match &names[..] {
            [] => {
                sibling =
                    tidy(Path::new(&beside(Some(&sibling), "../_"))).to_string_lossy().into_owned()
            }
            [only] => {
                let origin = format!("it is the project nearest to {path}");
                return open(
                    context,
                    &FileToOpen { path: beside(Some(&sibling), only), site: map.site, origin },
                );
            }
            _ => {
                return Err(map.mistake_in(format!(
                    "the map could belong to the project {}",
                    list(&names, "or")
                )));
            }
        }
    }
    Ok(Project::default())
}

fn open(context: &mut Context<'_, '_>, file: &FileToOpen) -> Result<Project, Diagnostic> {
    let text = context.access.open(file)?;
    Project::of(&json::parse(&text, &[])?).map_err(|why| text.mistake_in(why))
}
