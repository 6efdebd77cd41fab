//! Tilesets, and what they say about a gid.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::geometry::{Geometry, Vector, turn};
use super::outline::{corners, size_of};
use super::properties::{Properties, class};
use crate::files::paths::{beside, tidy};
use crate::marks::mark::{Mark, Turn};
use crate::marks::object::rectangle;
use crate::read::cells::ID_BITS;
use crate::read::json::{JsonFields, damaged};
use crate::read::tiled_project::Project;

pub struct Tileset {
    pub name: String,
    /// The path of its one image, which is empty for a collection of images.
    image: PathBuf,
    pub alignment: String,
    pub offset: Vector,
    size: Vector,
    /// Whether a tile layer draws its tiles at the size of a cell, and not at their own.
    fits_cells: bool,
    class: String,
    properties: Properties,
    tiles: HashMap<u32, Tile>,
}

#[derive(Default)]
struct Tile {
    class: String,
    properties: Properties,
    size: Option<Vector>,
    /// The objects that are its collision shapes.
    shapes: Vec<Value>,
    /// The corners of each of those that is more than a point, in the pixels of its image.
    outlines: Vec<Vec<Vector>>,
}

/// The corners of a collision shape in the pixels of its tile.
fn outline(shape: &Value) -> Result<Vec<Vector>, String> {
    let (x, y) = (shape.float_or("x", 0.0)?, shape.float_or("y", 0.0)?);
    let rotation = shape.float_or("rotation", 0.0)?;
    let turned = corners(shape, size_of(shape)?)?.into_iter().map(|step| turn(step, rotation));
    Ok(turned.map(|step| (x + step.0, y + step.1)).collect())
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
            tile.outlines = tile.shapes.iter().map(outline).collect::<Result<_, _>>()?;
            tile.outlines.retain(|corners| !corners.is_empty());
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
            fits_cells: value.text("tilerendersize") == "grid",
            class: value.text("class").to_owned(),
            properties: Properties::of(value),
            tiles,
        })
    }

    pub fn size_of(&self, id: u32) -> Vector {
        self.tiles.get(&id).and_then(|tile| tile.size).unwrap_or(self.size)
    }

    /// The collision shapes of a tile that is flipped as its gid says, and drawn with this centre and
    /// this size.
    pub fn shapes(&self, id: u32, gid: u32, centre: Vector, size: Vector) -> Vec<Vec<Vector>> {
        let (width, height) = self.size_of(id);
        let place = |&(x, y): &Vector| {
            let (x, y) = Turn::of_gid(gid).apply((x / width - 0.5, y / height - 0.5));
            (centre.0 + x * size.0, centre.1 + y * size.1)
        };
        let outlines = self.tiles.get(&id).into_iter().flat_map(|tile| &tile.outlines);
        outlines.map(|corners| corners.iter().map(place).collect()).collect()
    }

    /// How far a tile of a tile layer reaches, in rooms from the corner of its cell: its collision
    /// shapes, or else its image, moved by `nudge`. In a slanted grid an image says little of the
    /// ground.
    pub fn reach(&self, id: u32, gid: u32, geometry: &Geometry, nudge: Vector) -> Vec<Vec<Vector>> {
        let cell = geometry.tile;
        let size = match self.size_of(id) {
            _ if self.fits_cells => cell,
            (width, height) if Turn::of_gid(gid).apply((1.0, 0.0)).0 == 0.0 => (height, width),
            size => size,
        };
        // The image stands on the lower left corner of the box around its cell.
        let middle = geometry.rooms_to_screen((0.5, 0.5));
        let centre = (
            middle.0 + (size.0 - cell.0) / 2.0 + self.offset.0,
            middle.1 + (cell.1 - size.1) / 2.0 + self.offset.1,
        );
        let mut outlines = self.shapes(id, gid, centre, size);
        if outlines.is_empty() && geometry.is_upright() {
            outlines.push(rectangle(centre, size));
        }
        for corner in outlines.iter_mut().flatten() {
            let (x, y) = geometry.screen_to_rooms(*corner);
            *corner = (x + nudge.0, y + nudge.1);
        }
        outlines
    }

    /// A tile's class and its properties.
    pub fn describe(&self, id: u32) -> (&str, Properties) {
        self.tiles
            .get(&id)
            .map(|tile| (tile.class.as_str(), tile.properties.clone()))
            .unwrap_or_default()
    }

    /// Gives the mark of a tile or a tile object what is on the tile's collision shapes, and the
    /// tileset's own properties.
    pub fn complete(&self, id: u32, project: &Project, mark: &mut Mark) {
        for shape in self.tiles.get(&id).map_or(&[][..], |tile| &tile.shapes) {
            mark.has_shape = true;
            mark.absorb(&Properties::mark(shape, "object", project));
        }
        let properties = self.properties.resolve(&self.class, "tileset", project);
        mark.inherit(&Mark { properties, ..Mark::default() });
    }

    pub fn mark(&self, id: u32, project: &Project) -> Mark {
        let (class, properties) = self.describe(id);
        let mut mark = Mark {
            words: Some(class.to_owned()).filter(|class| !class.is_empty()).into_iter().collect(),
            tile: Some((self.name.clone(), id)),
            properties: properties.resolve(class, "tile", project),
            ..Mark::default()
        };
        self.complete(id, project, &mut mark);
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
