//! An object's mark and its place, with all that it inherits.

use std::f64::consts::TAU;

use dungeon_blueprint::name::ObjectId;
use serde_json::Value;

use super::geometry::{Geometry, Vector, turn};
use super::includes::Template;
use super::properties::class;
use super::tileset::{Tileset, Tilesets};
use crate::marks::mark::{Mark, Role};
use crate::marks::object::{Area, bounds, drop_to_feet, rectangle};
use crate::read::cells::ID_BITS;
use crate::read::json::{Fields, damaged};
use crate::read::tiled_project::Project;
use crate::settings::values::Anchor;

/// The corners of the polygon that stands for an ellipse.
const ELLIPSE_CORNERS: u32 = 256;

const SHAPES: [(&str, &str); 6] = [
    ("point", ""),
    ("ellipse", "an ellipse"),
    ("capsule", "a capsule"),
    ("polygon", "a polygon"),
    ("polyline", "a polyline"),
    ("text", "a text"),
];

/// An object over its template's object, which may be null.
struct Inheriting<'a>(&'a Value, &'a Value);

impl Fields for Inheriting<'_> {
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
        tileset.add_shapes(id, project, &mut mark);
    }
    let size_of = |value: &Value| {
        Ok::<_, String>((value.float_or("width", 0.0)?, value.float_or("height", 0.0)?))
    };
    let mut size = size_of(instance)?;
    if template.is_some() && (size.0 == 0.0 || size.1 == 0.0) {
        size = size_of(base)?;
    }
    let shape = match tile {
        Some((tileset, id)) => picture(tileset, id, size, geometry)?,
        None => figure(&object, size, geometry)?,
    };
    let origin =
        geometry.object_to_rooms((instance.float_or("x", 0.0)?, instance.float_or("y", 0.0)?));
    let place = |step| {
        let (x, y) = geometry.screen_to_rooms(turn(step, rotation));
        (origin.0 + x + shift.0, origin.1 + y + shift.1)
    };
    let mut area = shape.area;
    let (Area::Within(corners) | Area::Unknown(_, corners)) = &mut area;
    corners.iter_mut().for_each(|corner| *corner = place(*corner));
    Ok((mark, place(if anchor == Anchor::Feet { shape.feet } else { shape.centre }), area))
}

/// The shape of a tile object.
fn picture(tileset: &Tileset, id: u32, size: Vector, geometry: &Geometry) -> Result<Shape, String> {
    const ANCHORS: [&str; 9] = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    let alignment = match tileset.alignment.as_str() {
        "" | "unspecified" if geometry.is_isometric => "bottom",
        "" | "unspecified" => "bottomleft",
        named => named,
    };
    let anchor = ANCHORS
        .iter()
        .position(|name| *name == alignment)
        .ok_or_else(|| damaged("`objectalignment` is unknown"))?;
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
    Ok(Shape { centre: step, feet, area })
}

/// The shape of any other object. The centre of a polygon is that of the box around it.
fn figure(object: &Inheriting<'_>, size: Vector, geometry: &Geometry) -> Result<Shape, String> {
    let shape_of = |value: &Value| {
        SHAPES.into_iter().find(|shape| value.field(shape.0).is_some_and(|flag| flag != false))
    };
    let half = (size.0 / 2.0, size.1 / 2.0);
    let shape = shape_of(object.0).or(shape_of(object.1));
    let corners: Vec<Vector> = match shape {
        Some(("point", _)) => Vec::new(),
        Some(("ellipse", _)) => {
            let angles = (0..ELLIPSE_CORNERS)
                .map(|i| (TAU * f64::from(i) / f64::from(ELLIPSE_CORNERS)).sin_cos());
            angles.map(|(sin, cos)| (half.0 * (1.0 + cos), half.1 * (1.0 + sin))).collect()
        }
        Some((key @ ("polygon" | "polyline"), _)) => {
            let corner = |point: &Value| Ok((point.float_or("x", 0.0)?, point.float_or("y", 0.0)?));
            object.list(key)?.iter().map(corner).collect::<Result<_, String>>()?
        }
        _ => rectangle(half, size),
    };
    let (least, most) = bounds(&corners).unwrap_or_default();
    let (least, most) = (geometry.object_to_rooms(least), geometry.object_to_rooms(most));
    let centre = (least.0.midpoint(most.0), least.1.midpoint(most.1));
    let feet = (centre.0, centre.1 + drop_to_feet(most.1 - least.1));
    let on_screen = |corner| geometry.rooms_to_screen(geometry.object_to_rooms(corner));
    let corners: Vec<Vector> = corners.into_iter().map(on_screen).collect();
    let area = match shape {
        Some(("text", name)) => {
            return Ok(Shape { centre: half, feet: half, area: Area::Unknown(name, Vec::new()) });
        }
        Some(("capsule", name)) => Area::Unknown(name, corners),
        // There and back, a line is a polygon that holds nothing.
        Some(("polyline", name)) => {
            Area::Unknown(name, corners.iter().chain(corners.iter().rev()).copied().collect())
        }
        _ => Area::Within(corners),
    };
    Ok(Shape {
        centre: geometry.rooms_to_screen(centre),
        feet: geometry.rooms_to_screen(feet),
        area,
    })
}
