//! The designer's own pictures of a Tiled or LDtk level, as lists that `script/art.js` paints.
//!
//! The editor's files are opened again here, so that the macros keep nothing for the sake of art.

mod images;
mod ldtk;
mod list;
mod tiled;

use dungeon_read::legend::draft::Draft;
use serde_json::{Value, json};

pub use images::Images;
use list::PaintList;

/// A list for each map of a level, and the names of what is not in them. It serves each difficulty's draft.
pub fn of(drafts: &[&Draft], images: &mut Images) -> Option<Value> {
    let draft = drafts.first()?;
    let stages = drafts.iter().map(|&draft| draft.stages().map(|stage| stage.0).chain([draft]));
    let mut on_each = Vec::from_iter(stages.map(|all| all.flat_map(|stage| &stage.meanings)));
    let mut lists = Vec::new();
    for (level, first) in draft.pieces() {
        let meanings = Vec::from_iter(on_each.iter_mut().filter_map(Iterator::next));
        let path = level.project.as_ref().or(level.path.as_ref());
        let path = path.filter(|_| level.is_from_editor());
        let Some(file) = path.and_then(|path| images.document(path.into())) else { continue };
        let mut list = PaintList::new(level, &meanings);
        if file.root["defs"].is_object() {
            ldtk::paint(&file, images, &mut list);
        } else if file.root["orientation"] == "orthogonal" {
            tiled::paint(&file, images, &mut list);
        } else {
            images.unpainted.insert(format!("the isometric or oblique art of `{}`", level.name));
        }
        lists.extend(list.into_json(first, draft.blueprint.cols));
    }
    let [missing, unpainted] = images.end_level();
    Some(json!({ "lists": lists, "missing": missing, "unpainted": unpainted }))
}
