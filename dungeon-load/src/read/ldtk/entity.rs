//! An entity's mark and its place.

use dungeon_core::__private::ObjectId;
use serde_json::Value;

use crate::diagnostic::phrases::quoted;
use crate::marks::mark::{Mark, Property, Role};
use crate::marks::object::{Area, Object, Point, drop_to_feet, rectangle};
use crate::read::json::{Fields, damaged, spell};
use crate::settings::values::Anchor;

pub fn pair(of: &Value, key: &str) -> Result<Point, String> {
    let numbers = if let [x, y] = of.list(key)? { x.as_f64().zip(y.as_f64()) } else { None };
    numbers
        .filter(|(x, y)| x.abs() + y.abs() < 1e15)
        .ok_or_else(|| damaged(format!("`{key}` is not two numbers")))
}

/// `size` is a room's side in pixels, and `shift` the layer's offset in rooms.
pub fn read(
    entity: &Value,
    mark: usize,
    size: f64,
    shift: Point,
    anchor: Anchor,
) -> Result<(Mark, Object), String> {
    let (x, y) = pair(entity, "px")?;
    let pivot = pair(entity, "__pivot")?;
    let name = entity.text("__identifier");
    let (width, height) = (entity.int("width")? as f64 / size, entity.int("height")? as f64 / size);
    let centre = (
        x / size + (0.5 - pivot.0) * width + shift.0,
        y / size + (0.5 - pivot.1) * height + shift.1,
    );
    let spot =
        (centre.0, centre.1 + if anchor == Anchor::Feet { drop_to_feet(height) } else { 0.0 });
    let label = format!("the {} at pixel {x}, {y}", quoted(name));
    let object =
        Object { mark, label, spot, area: Area::Within(rectangle(centre, (width, height))) };
    let properties = entity.list("fieldInstances")?.iter().map(property).collect();
    Ok((
        Mark {
            words: vec![name.to_owned()],
            properties,
            role: Role::Object,
            id: entity["iid"].as_str().map(ObjectId::new),
            ..Mark::default()
        },
        object,
    ))
}

fn property(field: &Value) -> Property {
    let value = &field["__value"];
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let items: Vec<String> = values.iter().filter_map(spell).collect();
    let targets = values
        .iter()
        .filter_map(|item| item.get("entityIid")?.as_str().map(ObjectId::new))
        .collect();
    let name = field.text("__identifier").to_owned();
    Property {
        name,
        value: spell(value).unwrap_or_default(),
        is_blank: items.is_empty(),
        items,
        targets,
        is_coded: false,
    }
}
