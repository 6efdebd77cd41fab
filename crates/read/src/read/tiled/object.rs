//! An object's mark and its place, with all that it inherits.

use dungeon_blueprint::name::ObjectId;
use serde_json::Value;

use super::geometry::{Geometry, Vector, turn};
use super::includes::Template;
use super::outline::{corners, kind_of, size_of};
use super::properties::class;
use super::tileset::{Tileset, Tilesets};
use crate::marks::mark::{Mark, Role};
use crate::marks::object::{Area, bounds, drop_to_feet, rectangle};
use crate::read::cells::ID_BITS;
use crate::read::json::{JsonFields, damaged};
use crate::read::tiled_project::Project;
use crate::settings::values::Anchor;

/// An object over its template's object, which may be null.
struct Inheriting<'a>(&'a Value, &'a Value);

impl JsonFields for Inheriting<'_> {
    fn field(&self, key: &str) -> Option<&Value> {
        self.0.field(key).or(self.1.field(key))
    }
}

/// What all the objects of a map share.
pub struct Surroundings<'a> {
    pub tilesets: &'a Tilesets,
    pub geometry: &'a Geometry,
    pub project: &'a Project,
    pub anchor: Anchor,
}

/// Screen steps from an object's own position, before it is turned.
struct Shape {
    centre: Vector,
    feet: Vector,
    area: Area,
    /// Those of its tile's collision shapes.
    outlines: Vec<Vec<Vector>>,
}

/// The mark, its spot and its area, in rooms. `shift` is its layer's offset.
pub fn read(
    instance: &Value,
    template: Option<&Template>,
    shift: Vector,
    around: &Surroundings<'_>,
) -> Result<(Mark, Vector, Area), String> {
    let Surroundings { tilesets, geometry, project, anchor } = *around;
    let base = template.map_or(&Value::Null, |template| &template.object);
    let object = Inheriting(instance, base);
    let gid = u32::try_from(object.int_or("gid", 0)?)
        .map_err(|_| damaged("`gid` is not a tile's number"))?;
    let tilesets = template
        .filter(|_| instance.field("gid").is_none())
        .map_or(tilesets, |template| &template.tilesets);
    let tile = (gid & ID_BITS != 0).then(|| tilesets.find(gid)).transpose()?;

    let (tile_class, mut properties) =
        tile.map(|(tileset, id)| tileset.describe(id)).unwrap_or_default();
    let first =
        |names: &[&str]| names.iter().find(|name| !name.is_empty()).map(|&name| name.to_owned());
    let class = first(&[class(instance), class(base), tile_class]);
    let name = first(&[instance.text("name"), base.text("name")]);
    properties.add(base.field("properties"));
    properties.add(instance.field("properties"));
    let rotation = object.float_or("rotation", 0.0)? % 360.0;
    let mut mark = Mark {
        properties: properties.resolve(class.as_deref().unwrap_or_default(), "object", project),
        turn: geometry.turn_of(gid, rotation),
        words: class.into_iter().chain(name.clone()).collect(),
        name,
        tile: tile.map(|(tileset, id)| (tileset.name.clone(), id)),
        role: Role::Object,
        id: instance.int("id").ok().map(|id| ObjectId::new(&id.to_string())),
        ..Mark::default()
    };

    if let Some((tileset, id)) = tile {
        tileset.complete(id, project, &mut mark);
    }
    let mut size = size_of(instance)?;
    if template.is_some() && (size.0 == 0.0 || size.1 == 0.0) {
        size = size_of(base)?;
    }
    let drawn = if kind_of(instance).is_some() { instance } else { base };
    mark.is_text = kind_of(drawn) == Some("text");
    let shape = match tile {
        Some((tileset, id)) => picture(tileset, id, gid, size, geometry)?,
        None => figure(drawn, size, geometry)?,
    };
    let origin =
        geometry.object_to_rooms((instance.float_or("x", 0.0)?, instance.float_or("y", 0.0)?));
    let place = |step| {
        let (x, y) = geometry.screen_to_rooms(turn(step, rotation));
        (origin.0 + x + shift.0, origin.1 + y + shift.1)
    };
    let mut area = shape.area;
    let (Area::Within(corners) | Area::Unknown(_, corners)) = &mut area;
    mark.outlines = shape.outlines;
    for corner in corners.iter_mut().chain(mark.outlines.iter_mut().flatten()) {
        *corner = place(*corner);
    }
    Ok((mark, place(if anchor == Anchor::Feet { shape.feet } else { shape.centre }), area))
}

/// The shape of a tile object.
fn picture(
    tileset: &Tileset,
    id: u32,
    gid: u32,
    size: Vector,
    geometry: &Geometry,
) -> Result<Shape, String> {
    const ANCHORS: [[&str; 3]; 3] = [
        ["topleft", "top", "topright"],
        ["left", "center", "right"],
        ["bottomleft", "bottom", "bottomright"],
    ];
    let alignment = match tileset.alignment.as_str() {
        "" | "unspecified" if geometry.is_isometric => "bottom",
        "" | "unspecified" => "bottomleft",
        named => named,
    };
    let anchor = ANCHORS.as_flattened().iter().position(|name| *name == alignment);
    let anchor = anchor.ok_or_else(|| damaged("`objectalignment` is unknown"))?;
    let natural = tileset.size_of(id);
    let (width, height) = (
        if size.0 > 0.0 { size.0 } else { natural.0 },
        if size.1 > 0.0 { size.1 } else { natural.1 },
    );
    let step = (
        width * ((1.0 - (anchor % 3) as f64) / 2.0 + tileset.offset.0 / natural.0),
        height * ((1.0 - (anchor / 3) as f64) / 2.0 + tileset.offset.1 / natural.1),
    );
    // A picture stands upright on the screen, so in a slanted grid it says little of the ground.
    let area = if geometry.is_upright() {
        Area::Within(rectangle(step, (width, height)))
    } else if width <= geometry.tile.0 && height <= geometry.tile.1 {
        Area::Within(Vec::new())
    } else {
        Area::Unknown("a picture larger than a tile in a slanted grid", Vec::new())
    };
    let feet = (step.0, step.1 + drop_to_feet(height / geometry.tile.1) * geometry.tile.1);
    Ok(Shape { centre: step, feet, area, outlines: tileset.shapes(id, gid, step, (width, height)) })
}

/// The shape of any other object. The centre of a polygon is that of the box around it.
fn figure(object: &Value, size: Vector, geometry: &Geometry) -> Result<Shape, String> {
    let corners = corners(object, size)?;
    let (least, most) = bounds(&corners).unwrap_or_default();
    let (least, most) = (geometry.object_to_rooms(least), geometry.object_to_rooms(most));
    let middle = (least.0.midpoint(most.0), least.1.midpoint(most.1));
    let mut centre = geometry.rooms_to_screen(middle);
    let mut feet = geometry.rooms_to_screen((middle.0, middle.1 + drop_to_feet(most.1 - least.1)));
    let on_screen = |corner| geometry.rooms_to_screen(geometry.object_to_rooms(corner));
    let corners = corners.into_iter().map(on_screen).collect();
    let area = match kind_of(object) {
        Some("text") => {
            centre = (size.0 / 2.0, size.1 / 2.0);
            feet = centre;
            Area::Unknown("a text", corners)
        }
        Some("capsule") => Area::Unknown("a capsule", corners),
        Some("polyline") => Area::Unknown("a polyline", corners),
        _ => Area::Within(corners),
    };
    Ok(Shape { centre, feet, area, outlines: Vec::new() })
}
