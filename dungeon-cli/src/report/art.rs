//! The designer's own pictures of a Tiled or LDtk level. Art that cannot be found is left out.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use dungeon_level::Pos;
use dungeon_read::files::paths::{extension, tidy};
use dungeon_read::files::store::Disk;
use dungeon_read::legend::draft::Draft;
use dungeon_read::marks::level::MarkedLevel;
use dungeon_read::{Files, read::editor_document};
use serde_json::{Value, json};

/// The image files that the page embeds, each once, and the editors' files that name them.
#[derive(Default)]
pub struct Images {
    numbers: HashMap<PathBuf, Option<usize>>,
    urls: Vec<String>,
    documents: HashMap<PathBuf, Option<std::rc::Rc<Value>>>,
}

impl Images {
    pub fn into_urls(self) -> Vec<String> {
        self.urls
    }

    fn number(&mut self, path: PathBuf) -> Option<usize> {
        *self.numbers.entry(path).or_insert_with_key(|path| {
            let kind = extension(&path.to_string_lossy()).replace("jpg", "jpeg");
            ["png", "jpeg", "gif", "bmp", "webp"].contains(&kind.as_str()).then_some(())?;
            let bytes = BASE64_STANDARD.encode(Disk.read(path).ok()?);
            self.urls.push(format!("data:image/{kind};base64,{bytes}"));
            Some(self.urls.len() - 1)
        })
    }

    fn document(&mut self, path: &Path) -> Option<std::rc::Rc<Value>> {
        let read =
            || Some(editor_document(&String::from_utf8_lossy(&Disk.read(path).ok()?))?.into());
        self.documents.entry(path.to_owned()).or_insert_with(read).clone()
    }
}

/// Layers of tiles, from the lowest up. A *stamp* says which part of which image a tile shows.
#[derive(Default)]
struct Art {
    numbers: HashMap<String, usize>,
    stamps: Vec<Value>,
    layers: Vec<Value>,
}

impl Art {
    fn stamp(&mut self, stamp: Value) -> usize {
        *self.numbers.entry(stamp.to_string()).or_insert_with(|| {
            self.stamps.push(stamp);
            self.stamps.len() - 1
        })
    }

    /// `tiles` are cells and their stamps, in a grid that begins at `(x, y)`, in rooms.
    fn layer(&mut self, (x, y): (f64, f64), cell: f64, cols: usize, tiles: &[(usize, usize)]) {
        let mut last = 0;
        let mut packed = Vec::new();
        for &(cell, stamp) in tiles {
            packed.extend([cell as i64 - std::mem::replace(&mut last, cell as i64), stamp as i64]);
        }
        if !packed.is_empty() {
            self.layers
                .push(json!({ "x": x, "y": y, "cell": cell, "cols": cols, "tiles": packed }));
        }
    }
}

pub fn of(draft: &Draft, images: &mut Images) -> Value {
    let mut art = Art::default();
    for (piece, first) in draft.pieces().into_iter().filter(|piece| piece.0.is_from_editor()) {
        let path = Path::new(piece.path.as_deref().unwrap_or_default());
        match images.document(path) {
            Some(project) if project["defs"].is_object() => {
                _ = ldtk(&project, path, (piece, first), images, &mut art)
            }
            Some(map) if map["orientation"] == "orthogonal" => {
                tiled(&map, path, (piece, first), images, &mut art)
            }
            _ => {}
        }
    }
    json!({ "stamps": art.stamps, "layers": art.layers })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Tiled's XML has its numbers as text.
fn number(value: &Value) -> f64 {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).unwrap_or(0.0)
}

fn beside(file: &Path, other: &Value) -> Option<PathBuf> {
    Some(tidy(&file.parent()?.join(other.as_str().or(other["source"].as_str())?)))
}

fn is_hidden(parent: &Value, name: &str) -> bool {
    let hides = |layer: &Value| layer["visible"] == false || layer["visible"] == "0";
    list(&parent["layers"])
        .iter()
        .any(|layer| (layer["name"] == name && hides(layer)) || is_hidden(layer, name))
}

fn tiled(
    map: &Value,
    path: &Path,
    (piece, first): (&MarkedLevel, Pos),
    images: &mut Images,
    art: &mut Art,
) {
    let mut tilesets = Vec::new();
    for entry in list(&map["tilesets"]) {
        tilesets.extend(match beside(path, &entry["source"]) {
            Some(file) => images.document(&file).map(|tileset| (tileset, file)),
            None => Some((entry.clone().into(), path.to_owned())),
        });
    }
    let mut stamps = Vec::new();
    for mark in &piece.marks {
        stamps.push(mark.tile.as_ref().and_then(|(name, id)| {
            let (tileset, file) = tilesets.iter().find(|tileset| tileset.0["name"] == **name)?;
            let own =
                list(&tileset["tiles"]).iter().find(|tile| number(&tile["id"]) == f64::from(*id));
            let own = own.and_then(|tile| beside(file, &tile["image"]));
            let sheet =
                ["tilewidth", "tileheight", "margin", "spacing"].map(|key| number(&tileset[key]));
            let sheet = own.is_none().then_some(sheet);
            let image = images.number(own.or_else(|| beside(file, &tileset["image"]))?)?;
            let room = [number(&map["tilewidth"]), number(&map["tileheight"])];
            let turn = [mark.turn.apply((1.0, 0.0)), mark.turn.apply((0.0, 1.0))];
            Some(art.stamp(
                json!({ "image": image, "sheet": sheet, "id": id, "room": room, "turn": turn }),
            ))
        }));
    }
    for (index, layer) in piece.layers.iter().enumerate() {
        let objects = piece.objects.iter().filter(|object| piece.marks[object.mark].layer == index);
        let objects = objects.filter_map(|object| Some((piece.room_at(object.spot)?, object.mark)));
        let placed = layer.placed.iter().map(|&(room, mark)| (room as usize, mark as usize));
        let tiles: Vec<_> =
            placed.chain(objects).filter_map(|(room, mark)| Some((room, stamps[mark]?))).collect();
        if !layer.names.iter().any(|name| is_hidden(map, name)) {
            art.layer((first.1 as f64, first.0 as f64), 1.0, piece.cols, &tiles);
        }
    }
}

fn ldtk(
    project: &Value,
    path: &Path,
    (piece, first): (&MarkedLevel, Pos),
    images: &mut Images,
    art: &mut Art,
) -> Option<()> {
    let is_its_world =
        |world: &&Value| piece.world_name.is_empty() || world["identifier"] == piece.world_name;
    let worlds = list(&project["worlds"]).iter().filter(is_its_world).chain([project]);
    let level = worlds
        .flat_map(|world| list(&world["levels"]))
        .find(|level| level["identifier"] == piece.name)?;
    let external = beside(path, &level["externalRelPath"]).and_then(|file| images.document(&file));
    let level = external.as_deref().unwrap_or(level);
    let room = piece.world_place.axes?.0.0;
    let corner = piece.world_place.edges.map_or((0.0, 0.0), |edges| edges.0);
    for layer in
        list(&level["layerInstances"]).iter().rev().filter(|layer| layer["visible"] != false)
    {
        let mut tilesets = list(&project["defs"]["tilesets"]).iter();
        let Some(tileset) = tilesets.find(|tileset| tileset["uid"] == layer["__tilesetDefUid"])
        else {
            continue;
        };
        let Some(image) = beside(path, &tileset["relPath"]).and_then(|file| images.number(file))
        else {
            continue;
        };
        let sheet =
            ["tileGridSize", "tileGridSize", "padding", "spacing"].map(|key| number(&tileset[key]));
        let (cell, cols) =
            (number(&layer["__gridSize"]), number(&layer["__cWid"]).clamp(1.0, 1e6) as usize);
        let mut tiles = Vec::new();
        for tile in list(&layer["autoLayerTiles"]).iter().chain(list(&layer["gridTiles"])) {
            let [col, row] = [0, 1]
                .map(|axis| (number(&tile["px"][axis]) / cell).round().clamp(0.0, 1e6) as usize);
            let [across, down] =
                [1, 2].map(|flip| if number(&tile["f"]) as u8 & flip == 0 { 1 } else { -1 });
            let turn = [[across, 0], [0, down]];
            let stamp = json!({ "image": image, "sheet": sheet, "id": number(&tile["t"]), "room": [room, room], "turn": turn });
            tiles.push((row * cols + col.min(cols - 1), art.stamp(stamp)));
        }
        let x = first.1 as f64 + corner.0 + number(&layer["__pxTotalOffsetX"]) / room;
        let y = first.0 as f64 + corner.1 + number(&layer["__pxTotalOffsetY"]) / room;
        art.layer((x, y), cell / room, cols, &tiles);
    }
    Some(())
}
