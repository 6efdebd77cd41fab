//! Tilesets, and what they say about a gid.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde_json::Value;

use super::geometry::Vector;
use crate::marked::Mark;
use crate::read::json::{Fields, damaged, spell};
use crate::read::values::ID_BITS;

pub struct Tileset {
    pub name: String,
    pub alignment: String,
    pub offset: Vector,
    size: Vector,
    tiles: HashMap<u32, Tile>,
}

#[derive(Default)]
struct Tile {
    class: String,
    properties: BTreeMap<String, String>,
    size: Option<Vector>,
}

/// Tilesets by ascending `firstgid`.
pub struct Tilesets(Vec<(i64, Rc<Tileset>)>);

/// Tiled 1.9 wrote `class`, and the versions before and after it `type`.
pub fn class(of: &Value) -> &str {
    Some(of.text("type")).filter(|class| !class.is_empty()).unwrap_or(of.text("class"))
}

/// Adds properties over those that are there. The members of a class are named `outer.inner`.
pub fn add_properties(to: &mut BTreeMap<String, String>, properties: Option<&Value>, prefix: &str) {
    let pairs: Vec<(&str, &Value)> = match properties {
        Some(Value::Array(list)) => {
            list.iter().map(|property| (property.text("name"), &property["value"])).collect()
        }
        // A class's members, and all properties before Tiled 1.2.
        Some(Value::Object(keyed)) => {
            keyed.iter().map(|(name, value)| (name.as_str(), value)).collect()
        }
        _ => Vec::new(),
    };
    for (name, value) in pairs {
        if value.is_object() {
            add_properties(to, Some(value), &format!("{prefix}{name}."));
        } else {
            to.extend(spell(value).map(|value| (format!("{prefix}{name}"), value)));
        }
    }
}

impl Tileset {
    pub fn of(value: &Value) -> Result<Self, String> {
        let keyed = |key| value.field(key).and_then(Value::as_object).into_iter().flatten();
        let mut entries: Vec<(Option<u32>, &Value)> =
            keyed("tiles").map(|(id, tile)| (id.parse().ok(), tile)).collect();
        for tile in value.field("tiles").and_then(Value::as_array).into_iter().flatten() {
            entries.push((tile.int("id")?.try_into().ok(), tile));
        }
        let bad_id = || damaged("a tile's id is no number from 0");
        let mut tiles = HashMap::<u32, Tile>::new();
        for (id, entry) in entries {
            let side = |own, image| entry.float_or(own, entry.float_or(image, 0.0)?);
            let size = (side("width", "imagewidth")?, side("height", "imageheight")?);
            let tile = tiles.entry(id.ok_or_else(bad_id)?).or_default();
            (tile.class, tile.size) =
                (class(entry).to_owned(), (size.0 > 0.0 && size.1 > 0.0).then_some(size));
            add_properties(&mut tile.properties, entry.field("properties"), "");
        }
        for (id, properties) in keyed("tileproperties") {
            add_properties(
                &mut tiles.entry(id.parse().map_err(|_| bad_id())?).or_default().properties,
                Some(properties),
                "",
            );
        }
        let offset = &value["tileoffset"];
        Ok(Self {
            name: value.text("name").to_owned(),
            alignment: value.text("objectalignment").to_owned(),
            offset: (offset.float_or("x", 0.0)?, offset.float_or("y", 0.0)?),
            size: (value.positive("tilewidth")?, value.positive("tileheight")?),
            tiles,
        })
    }

    pub fn size_of(&self, id: u32) -> Vector {
        self.tiles.get(&id).and_then(|tile| tile.size).unwrap_or(self.size)
    }

    pub fn mark(&self, id: u32) -> Mark {
        let tile = self.tiles.get(&id);
        Mark {
            words: tile
                .map(|tile| tile.class.clone())
                .filter(|class| !class.is_empty())
                .into_iter()
                .collect(),
            tile: Some((self.name.clone(), id)),
            properties: tile
                .map(|tile| tile.properties.clone().into_iter().collect())
                .unwrap_or_default(),
            ..Mark::default()
        }
    }
}

impl Tilesets {
    pub fn new(mut tilesets: Vec<(i64, Rc<Tileset>)>) -> Self {
        tilesets.sort_by_key(|entry| entry.0);
        Self(tilesets)
    }

    /// The tileset of a gid that is not empty, and the id within it.
    pub fn find(&self, gid: u32) -> Result<(&Tileset, u32), String> {
        let gid = i64::from(gid & ID_BITS);
        match self.0[..self.0.partition_point(|entry| entry.0 <= gid)].last() {
            Some((first @ 1.., tileset)) => Ok((tileset, (gid - first) as u32)),
            _ => Err(damaged(format!("tile {gid} is in no tileset"))),
        }
    }
}
