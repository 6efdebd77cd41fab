//! The corners of an object that is no tile, be it in a map or a tile's collision shape.

use std::f64::consts::TAU;

use serde_json::Value;

use super::geometry::Vector;
use crate::marks::object::rectangle;
use crate::read::json::JsonFields;

/// The corners of the polygon that stands for an ellipse.
const ELLIPSE_CORNERS: u32 = 256;

/// Tiled's word for an object's shape, unless it is a rectangle.
pub fn kind_of(object: &Value) -> Option<&'static str> {
    let kinds = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];
    kinds.into_iter().find(|kind| object.field(kind).is_some_and(|flag| flag != false))
}

pub fn size_of(object: &Value) -> Result<Vector, String> {
    Ok((object.float_or("width", 0.0)?, object.float_or("height", 0.0)?))
}

/// The corners in pixels from the object's own position, before it is turned.
pub fn corners(object: &Value, size: Vector) -> Result<Vec<Vector>, String> {
    let half = (size.0 / 2.0, size.1 / 2.0);
    let listed = |key| -> Result<Vec<Vector>, String> {
        let corner = |point: &Value| Ok((point.float_or("x", 0.0)?, point.float_or("y", 0.0)?));
        object.list(key)?.iter().map(corner).collect()
    };
    Ok(match kind_of(object) {
        Some("point" | "text") => Vec::new(),
        Some("ellipse") => (0..ELLIPSE_CORNERS)
            .map(|i| (TAU * f64::from(i) / f64::from(ELLIPSE_CORNERS)).sin_cos())
            .map(|(sin, cos)| (half.0 * (1.0 + cos), half.1 * (1.0 + sin)))
            .collect(),
        Some("polygon") => listed("polygon")?,
        // There and back, a line is a polygon that holds nothing.
        Some("polyline") => {
            let line = listed("polyline")?;
            line.iter().chain(line.iter().rev()).copied().collect()
        }
        _ => rectangle(half, size),
    })
}
