//! An entity's mark and its place.

use dungeon_blueprint::name::ObjectId;
use serde_json::Value;

use crate::diagnostic::phrases::quoted;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::{Mark, Property, Role};
use crate::marks::object::{Area, MarkObject, Point, drop_to_feet, rectangle};
use crate::read::json::{JsonFields, damaged, spell};
use crate::settings::values::Anchor;

pub fn pair(of: &Value, key: &str) -> Result<Point, String> {
    let numbers = if let [x, y] = of.list(key)? { x.as_f64().zip(y.as_f64()) } else { None };
    numbers
        .filter(|(x, y)| x.abs() + y.abs() < 1e15)
        .ok_or_else(|| damaged(format!("`{key}` is not two numbers")))
}

/// How an entity's layer lies on the level's rooms.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The side of a room, and that of one of the layer's own cells, in pixels.
    pub room: f64,
    pub cell: f64,
    /// The layer's offset, in rooms.
    pub shift: Point,
}

/// The entity as the next mark and object of a level.
pub fn read(
    entity: &Value,
    level: &MarkedLevel,
    grid: Grid,
    anchor: Anchor,
) -> Result<(Mark, MarkObject), String> {
    let Grid { room: size, shift, .. } = grid;
    let mark = level.marks.len();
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
        MarkObject { mark, label, spot, area: Area::Within(rectangle(centre, (width, height))) };
    let properties =
        entity.list("fieldInstances")?.iter().map(|field| property(field, level, grid)).collect();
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

pub fn property(field: &Value, level: &MarkedLevel, grid: Grid) -> Property {
    let value = &field["__value"];
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let items: Vec<String> = values.iter().filter_map(spell).collect();
    let targets = values
        .iter()
        .filter_map(|item| item.get("entityIid")?.as_str().map(ObjectId::new))
        .collect();
    let room_of_point = |point: &Value| {
        let centre = |key| Some((point.get(key)?.as_f64()? + 0.5) * grid.cell / grid.room);
        let room = level.room_at((centre("cx")? + grid.shift.0, centre("cy")? + grid.shift.1));
        Some(room.map(|room| level.pos(room)))
    };
    let is_reference = field.text("__type").contains("EntityRef")
        || values.iter().any(|item| item.get("entityIid").is_some());
    let name = field.text("__identifier").to_owned();
    Property {
        name,
        value: spell(value).unwrap_or_default(),
        is_blank: items.is_empty(),
        is_broken: (is_reference && items.is_empty())
            || (value.is_array() && items.len() < values.len()),
        rooms: values.iter().filter_map(room_of_point).collect(),
        items,
        targets,
        ..Property::default()
    }
}
