//! Tilesets, and what they say about a gid.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::geometry::Vector;
use super::properties::{Properties, class};
use crate::files::paths::{beside, tidy};
use crate::marks::mark::Mark;
use crate::read::cells::ID_BITS;
use crate::read::json::{Fields, damaged};
use crate::read::tiled_project::Project;

pub struct Tileset {
    pub name: String,
    /// The path of its one image, which is empty for a collection of images.
    image: PathBuf,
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
    /// The objects that are its collision shapes.
    shapes: Vec<Value>,
}

/// Tilesets by ascending `firstgid`.
pub struct Tilesets(Vec<(i64, Rc<Tileset>)>);

impl Tileset {
    /// `path` is that of the file which holds it.
    pub fn of(value: &Value, path: Option<&str>) -> Result<Self, String> {
        let keyed = |key| value.field(key).and_then(Value::as_object).into_iter().flatten();
        let mut entries: Vec<(Option<u32>, &Value)> =
            keyed("tiles").map(|(id, tile)| (id.parse().ok(), tile)).collect();
        for tile in value.field("tiles").and_then(Value::as_array).into_iter().flatten() {
            entries.push((tile.int("id")?.try_into().ok(), tile));
        }
        let bad_id = || damaged("a tile's id is no number from 0");
        let mut tiles = HashMap::<u32, Tile>::new();
        for (id, entry) in entries {
            let side = |key, image| entry.float_or(key, entry.float_or(image, 0.0)?);
            let size = (side("width", "imagewidth")?, side("height", "imageheight")?);
            let tile = tiles.entry(id.ok_or_else(bad_id)?).or_default();
            tile.class = class(entry).to_owned();
            tile.size = (size.0 > 0.0 && size.1 > 0.0).then_some(size);
            tile.properties.add(entry.field("properties"));
            tile.shapes = entry["objectgroup"].list("objects")?.to_vec();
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
            image: match value["image"].as_str().unwrap_or(value["image"].text("source")) {
                "" => PathBuf::new(),
                image => tidy(Path::new(&beside(path, image))),
            },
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

    /// How many rooms a tile's collision shapes reach above its cell, and to its right. A tile
    /// stands on its cell's lower left corner.
    pub fn overhang(&self, id: u32, cell: Vector) -> (usize, usize) {
        let (width, height) = self.size_of(id);
        let mut reach = (0.0_f64, 0.0_f64);
        for shape in self.tiles.get(&id).map_or(&[][..], |tile| &tile.shapes) {
            let number = |key| shape.float_or(key, 0.0).unwrap_or(0.0);
            // A polygon has no size, and counts as all of the tile.
            let (up, right) = match number("width") {
                0.0 => (height, width),
                size => (height - number("y"), number("x") + size),
            };
            reach = (reach.0.max(up - self.offset.1), reach.1.max(right + self.offset.0));
        }
        let rooms = |reach: f64, cell: f64| ((reach / cell - 0.5).floor() as usize).min(64);
        (rooms(reach.0, cell.1), rooms(reach.1, cell.0))
    }

    /// A tile's class and its properties.
    pub fn describe(&self, id: u32) -> (&str, Properties) {
        self.tiles
            .get(&id)
            .map(|tile| (tile.class.as_str(), tile.properties.clone()))
            .unwrap_or_default()
    }

    /// Gives the mark of a tile or a tile object what is on the tile's collision shapes.
    pub fn add_shapes(&self, id: u32, project: &Project, mark: &mut Mark) {
        for shape in self.tiles.get(&id).map_or(&[][..], |tile| &tile.shapes) {
            mark.has_shape = true;
            mark.inherit(&Properties::mark(shape, "object", project));
        }
    }

    pub fn mark(&self, id: u32, project: &Project) -> Mark {
        let (class, properties) = self.describe(id);
        let mut mark = Mark {
            words: Some(class.to_owned()).filter(|class| !class.is_empty()).into_iter().collect(),
            tile: Some((self.name.clone(), id)),
            properties: properties.resolve(class, "tile", project),
            ..Mark::default()
        };
        self.add_shapes(id, project, &mut mark);
        mark
    }
}

impl Tilesets {
    pub fn new(mut tilesets: Vec<(i64, Rc<Tileset>)>) -> Self {
        tilesets.sort_by_key(|entry| entry.0);
        Self(tilesets)
    }

    /// Whether two tilesets with different pictures have this name.
    pub fn are_namesakes(&self, name: &str) -> bool {
        let mut named = self.0.iter().map(|entry| &entry.1).filter(|tileset| tileset.name == name);
        let Some(first) = named.next() else { return false };
        named.any(|other| {
            !Rc::ptr_eq(first, other)
                && (first.image != other.image || first.image.as_os_str().is_empty())
        })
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
