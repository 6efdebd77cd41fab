//! Tiled maps, as XML or JSON.

pub(super) mod data;
mod geometry;
mod includes;
mod object;
mod outline;
mod project_file;
mod properties;
pub(super) mod tiles;
mod tileset;
pub mod world;
pub(super) mod xml;

use serde_json::Value;

use super::context::Context;
use super::json::{JsonFields, damaged};
use super::references::References;
use super::tiled_project::Project;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::phrases::quoted;
use crate::files::paths::stem;
use crate::files::text::Text;
use crate::marks::catalog::note;
use crate::marks::level::{Layer, MarkedLevel};
use crate::marks::mark::Mark;
use crate::marks::object::MarkObject;
use crate::marks::world_place::WorldPlace;
use crate::settings::format::Format;
use geometry::{Geometry, Vector};
use includes::Includes;
use object::Surroundings;
use properties::Properties;
use tiles::{MOST_CELLS, Tiles};

/// A tile or object layer, out of its groups.
struct FlatLayer<'a> {
    value: &'a Value,
    /// Itself, and then its groups from the innermost.
    nesting: Vec<&'a Value>,
    /// The names of those.
    names: Vec<String>,
    /// In screen pixels, with those of its groups.
    offset: Vector,
    has_tiles: bool,
}

/// Lists the layers in a map or a group, from the lowest up.
fn leaves<'a>(
    parent: &'a Value,
    groups: &[&'a Value],
    offset: Vector,
    all: &mut Vec<FlatLayer<'a>>,
) -> Result<(), String> {
    for value in parent.list("layers")? {
        let nesting = [&[value], groups].concat();
        let names = nesting.iter().map(|layer| layer.text("name").to_owned()).collect();
        let offset = (
            offset.0 + value.float_or("offsetx", 0.0)?,
            offset.1 + value.float_or("offsety", 0.0)?,
        );
        match value.text("type") {
            "group" => leaves(value, &nesting, offset, all)?,
            "tilelayer" => all.push(FlatLayer { value, nesting, names, offset, has_tiles: true }),
            "objectgroup" => {
                all.push(FlatLayer { value, nesting, names, offset, has_tiles: false })
            }
            "imagelayer" => {}
            other => {
                return Err(damaged(format!("a layer has the unknown type {}", quoted(other))));
            }
        }
    }
    Ok(())
}

/// Adds the references in the properties of an object or a map.
fn add_references(value: &Value, holder: &str, project: &Project, references: &mut References) {
    for property in Properties::mark(value, holder, project).properties {
        property.targets.iter().for_each(|target| references.add_reference(&target.id));
    }
}

pub(super) fn read(context: &mut Context<'_, '_>, text: &Text) -> Result<MarkedLevel, Diagnostic> {
    let hints = context.hints;
    let path = text.path.clone().unwrap_or_default();
    let in_map = |why: String| text.mistake_in(why);
    if let Some(heading) = xml::heading(text) {
        Tiles::new(&heading, hints.limits).map_err(in_map)?;
    }
    let map = includes::parse(text, "map")?;
    let geometry = Geometry::of(&map).map_err(in_map)?;
    let mut tiles = Tiles::new(&map, hints.limits).map_err(in_map)?;
    let mut layers = Vec::new();
    leaves(&map, &[], (0.0, 0.0), &mut layers).map_err(in_map)?;
    layers
        .iter()
        .flat_map(|leaf| leaf.names.iter().rev())
        .for_each(|name| note(&mut context.catalog.layers, name));
    let (layers, unread): (Vec<_>, Vec<_>) =
        layers.into_iter().partition(|leaf| hints.reads_layer(&leaf.names));
    let project = project_file::find(context, text)?;
    let mut includes = Includes::new(context, text);
    let tilesets = includes.tilesets(text, map.list("tilesets").map_err(in_map)?)?;

    // Offsets are measured from the map, unless every tile layer has one.
    let offsets = || layers.iter().filter(|leaf| leaf.has_tiles).map(|leaf| leaf.offset);
    let base =
        offsets().find(|&offset| offset == (0.0, 0.0)).or(offsets().next()).unwrap_or_default();
    let mut marked = MarkedLevel {
        name: stem(&path),
        site: text.site,
        path: Some(path.clone()),
        title: path.clone(),
        ..MarkedLevel::default()
    };
    for name in hints.named_tilesets.iter().filter(|name| tilesets.are_namesakes(name)).take(1) {
        let message = format!(
            "two tilesets of this map are called {}, so no arm can tell their tiles apart: rename one",
            quoted(name)
        );
        marked.doubts.push(in_map(message).into_doubt(Some(Allowance::Namesakes)));
    }
    let around = Surroundings {
        tilesets: &tilesets,
        geometry: &geometry,
        project: &project,
        anchor: hints.anchor,
    };
    let mut reader = LayerReader { text, around, base, includes };
    reader.read(&layers, &mut tiles, &mut marked)?;
    // A layer may have been left out because it is damaged, or one too many.
    let mut room_for = MOST_CELLS / (marked.rows * marked.cols);
    for leaf in &unread {
        let mut level = marked.blank();
        room_for = room_for.saturating_sub(leaf.has_tiles.into());
        if (room_for > 0 || !leaf.has_tiles)
            && reader.read(std::slice::from_ref(leaf), &mut tiles.blank(), &mut level).is_ok()
        {
            marked.left_out.push(level);
        }
    }

    marked.properties = Properties::mark(&map, "map", &project)
        .properties
        .iter()
        .filter_map(|property| property.as_text())
        .collect();

    let mut references = References::default();
    add_references(&map, "map", &project, &mut references);
    for object in unread.iter().flat_map(|leaf| leaf.value.list("objects").unwrap_or_default()) {
        references.add_object(&object.int("id").unwrap_or(0).to_string());
        add_references(object, "object", &project, &mut references);
    }
    for mark in &marked.marks {
        mark.id.iter().for_each(|id| references.add_object(&id.id));
        let targets = mark.properties.iter().flat_map(|property| &property.targets);
        targets
            .filter(|&target| mark.id.as_ref() != Some(target))
            .for_each(|target| references.add_reference(&target.id));
    }
    references.apply(&mut marked);

    // A world places the box around a map, and an isometric map begins in the middle of its top.
    let indent = if geometry.is_isometric {
        map.float_or("height", 0.0).map_err(in_map)? * geometry.tile.0 / 2.0
    } else {
        0.0
    };
    let corner = marked.corner.unwrap_or_default();
    let (x, y) = geometry.rooms_to_screen((corner.0 as f64, corner.1 as f64));
    marked.world_place = WorldPlace {
        axes: Some(geometry.axes),
        offset: (indent + x + base.0, y + base.1),
        origin: (x + base.0, y + base.1),
        has_local_ids: true,
        ..WorldPlace::default()
    };
    Ok(marked)
}

/// Reads layers of one map.
struct LayerReader<'a, 'b, 'c> {
    text: &'a Text,
    around: Surroundings<'a>,
    /// The offset in pixels with which the rooms are aligned.
    base: Vector,
    includes: Includes<'a, 'b, 'c>,
}

impl LayerReader<'_, '_, '_> {
    /// Gives a level its size, its layers and their marks.
    fn read(
        &mut self,
        layers: &[FlatLayer<'_>],
        tiles: &mut Tiles,
        marked: &mut MarkedLevel,
    ) -> Result<(), Diagnostic> {
        let Self { text, base, .. } = *self;
        let Surroundings { geometry, project, .. } = self.around;
        let shift = |leaf: &FlatLayer<'_>| {
            geometry.screen_to_rooms((leaf.offset.0 - base.0, leaf.offset.1 - base.1))
        };
        for (layer, leaf) in layers.iter().enumerate() {
            marked.layers.push(Layer {
                names: leaf.names.clone(),
                conventions: Format::Tiled.conventions(),
                placed: Vec::new(),
                text: None,
            });
            if leaf.has_tiles {
                let added = tiles.add(text, leaf.value, layer, shift(leaf));
                added.map_err(|why| marked.mistake_in(&leaf.names[0], "", why))?;
            }
        }
        tiles.place(marked, text, &self.around)?;

        let corner = marked.corner.unwrap_or_default();
        for (layer, leaf) in layers.iter().enumerate().filter(|(_, leaf)| !leaf.has_tiles) {
            let shift = (shift(leaf).0 - corner.0 as f64, shift(leaf).1 - corner.1 as f64);
            let name = &leaf.names[0];
            for instance in
                leaf.value.list("objects").map_err(|why| marked.mistake_in(name, "", why))?
            {
                let label =
                    instance.int("id").map_or("an object".to_owned(), |id| format!("object {id}"));
                let template = Some(instance.text("template")).filter(|path| !path.is_empty());
                let template =
                    template.map(|path| self.includes.template(text, path)).transpose()?;
                let (mark, spot, area) =
                    object::read(instance, template.as_deref(), shift, &self.around)
                        .map_err(|why| marked.mistake_in(name, &format!(", {label}"), why))?;
                marked.objects.push(MarkObject { mark: marked.marks.len(), label, spot, area });
                marked.marks.push(Mark { layer, ..mark });
            }
        }
        let as_mark = |layer: &&Value| Properties::mark(layer, "layer", project);
        let of_layers: Vec<Vec<Mark>> =
            layers.iter().map(|leaf| leaf.nesting.iter().map(as_mark).collect()).collect();
        for mark in marked.marks.iter_mut().chain(&mut marked.cut_off) {
            of_layers[mark.layer].iter().for_each(|layer| mark.inherit(layer));
        }
        Ok(())
    }
}
