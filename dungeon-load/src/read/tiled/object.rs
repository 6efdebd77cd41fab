//! An object's mark and its place, with all that it inherits.

use serde_json::Value;

use super::geometry::{Geometry, Vector, turn};
use super::includes::Template;
use super::tileset::{Tileset, Tilesets, add_properties, class};
use crate::marked::{Area, Mark};
use crate::read::json::{Fields, damaged};
use crate::read::values::ID_BITS;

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

/// The mark, the centre in rooms before any layer's offset, and the area.
pub fn read(
    own: &Value,
    template: Option<&Template>,
    tilesets: &Tilesets,
    geometry: &Geometry,
) -> Result<(Mark, Vector, Area), String> {
    let base = template.map_or(&Value::Null, |template| &template.object);
    let object = Inheriting(own, base);
    let gid = u32::try_from(object.int_or("gid", 0)?)
        .map_err(|_| damaged("`gid` is not a tile's number"))?;
    let tilesets = template
        .filter(|_| own.field("gid").is_none())
        .map_or(tilesets, |template| &template.tilesets);
    let tile = (gid & ID_BITS != 0).then(|| tilesets.find(gid)).transpose()?;

    let mut mark = tile.map(|(tileset, id)| tileset.mark(id)).unwrap_or_default();
    if let Some(class) = [class(own), class(base)].into_iter().find(|class| !class.is_empty()) {
        mark.words = vec![class.to_owned()];
    }
    mark.words.extend(Some(object.text("name").to_owned()).filter(|name| !name.is_empty()));
    let mut properties = mark.properties.into_iter().collect();
    add_properties(&mut properties, base.field("properties"), "");
    add_properties(&mut properties, own.field("properties"), "");
    mark.properties = properties.into_iter().collect();
    mark.is_object = true;

    let size = (object.float_or("width", 0.0)?, object.float_or("height", 0.0)?);
    let (to_centre, mut area) = match tile {
        Some((tileset, id)) => picture(tileset, id, size, geometry)?,
        None => figure(&object, size, geometry)?,
    };
    let rotation = object.float_or("rotation", 0.0)? % 360.0;
    if rotation != 0.0 && matches!(area, Area::Box(width, height) if width > 0.0 || height > 0.0) {
        area = Area::Unknown("a rotated rectangle");
    }
    let anchor = geometry.object_to_rooms((own.float_or("x", 0.0)?, own.float_or("y", 0.0)?));
    let step = geometry.screen_to_rooms(turn(to_centre, rotation));
    Ok((mark, (anchor.0 + step.0, anchor.1 + step.1), area))
}

/// The screen step from a tile object's anchor to its centre, and its area.
fn picture(
    tileset: &Tileset,
    id: u32,
    size: Vector,
    geometry: &Geometry,
) -> Result<(Vector, Area), String> {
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
        Area::Box(width / geometry.tile.0, height / geometry.tile.1)
    } else if width <= geometry.tile.0 && height <= geometry.tile.1 {
        Area::Box(0.0, 0.0)
    } else {
        Area::Unknown("a picture larger than a tile in a slanted grid")
    };
    Ok((step, area))
}

/// The same for a shape. The centre of a polygon is that of the box around it.
fn figure(
    object: &Inheriting<'_>,
    size: Vector,
    geometry: &Geometry,
) -> Result<(Vector, Area), String> {
    let shape_of = |value: &Value| {
        SHAPES.into_iter().find(|shape| value.field(shape.0).is_some_and(|flag| flag != false))
    };
    let half = (size.0 / 2.0, size.1 / 2.0);
    let (step, area) = match shape_of(object.0).or(shape_of(object.1)) {
        None => {
            let (width, height) = geometry.object_to_rooms(size);
            (half, Area::Box(width.abs(), height.abs()))
        }
        Some(("point", _)) => ((0.0, 0.0), Area::Box(0.0, 0.0)),
        Some(("text", name)) => return Ok((half, Area::Unknown(name))),
        Some((key @ ("polygon" | "polyline"), name)) => {
            let middle = |axis| -> Result<f64, String> {
                let along = object
                    .list(key)?
                    .iter()
                    .map(|point| point.float_or(axis, 0.0))
                    .collect::<Result<Vec<_>, _>>()?;
                let extreme = |pick| along.iter().copied().reduce(pick).unwrap_or(0.0);
                Ok(extreme(f64::min as fn(f64, f64) -> f64).midpoint(extreme(f64::max)))
            };
            ((middle("x")?, middle("y")?), Area::Unknown(name))
        }
        Some((_, name)) => (half, Area::Unknown(name)),
    };
    Ok((geometry.rooms_to_screen(geometry.object_to_rooms(step)), area))
}
