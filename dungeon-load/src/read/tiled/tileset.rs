//! Tilesets, and what they say about a gid.

use std::collections::HashMap;
use std::rc::Rc;

use serde_json::Value;

use super::geometry::Vector;
use super::properties::Properties;
use crate::marks::mark::Mark;
use crate::read::cells::ID_BITS;
use crate::read::json::{Fields, damaged};
use crate::read::tiled_project::Project;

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
    properties: Properties,
    size: Option<Vector>,
}

/// Tilesets by ascending `firstgid`.
pub struct Tilesets(Vec<(i64, Rc<Tileset>)>);

/// Tiled 1.9 wrote `class`, and the versions before and after it `type`.
pub fn class(of: &Value) -> &str {
    Some(of.text("type")).filter(|class| !class.is_empty()).unwrap_or(of.text("class"))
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
            tile.class = class(entry).to_owned();
            tile.size = (size.0 > 0.0 && size.1 > 0.0).then_some(size);
            tile.properties.add(entry.field("properties"));
        }
        for (id, properties) in keyed("tileproperties") {
            tiles
                .entry(id.parse().map_err(|_| bad_id())?)
                .or_default()
                .properties
                .add(Some(properties));
        }
        let offset = &value["tileoffset"];
        Ok(Self {
            name: value.text("name").to_owned(),
            alignment: value.text("objectalignment").to_owned(),
            offset: (offset.float_or("x", 0.0)?, offset.float_or("y", 0.0)?),
            // A collection of images has a size of 0 until it holds one.
            size: (value.int("tilewidth")?.max(1) as f64, value.int("tileheight")?.max(1) as f64),
            tiles,
        })
    }

    pub fn size_of(&self, id: u32) -> Vector {
        self.tiles.get(&id).and_then(|tile| tile.size).unwrap_or(self.size)
    }

    /// A tile's class and its properties.
    pub fn describe(&self, id: u32) -> (&str, Properties) {
        self.tiles
            .get(&id)
            .map(|tile| (tile.class.as_str(), tile.properties.clone()))
            .unwrap_or_default()
    }

    pub fn mark(&self, id: u32, project: &Project) -> Mark {
        let (class, properties) = self.describe(id);
        Mark {
            words: Some(class.to_owned()).filter(|class| !class.is_empty()).into_iter().collect(),
            tile: Some((self.name.clone(), id)),
            properties: properties.resolve(class, project),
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
