//! Lists what Tiled paints of an orthogonal map: tiles, tile objects and image layers.

use std::collections::HashMap;

use dungeon_read::read::{ID_BITS, MOST_CELLS, tiled_gids};
use serde_json::{Value, json};

use super::images::{Document, Images, items, number_or, numbers, with};
use super::list::{Owner, PaintList};

pub fn paint(map: &Document, images: &mut Images, list: &mut PaintList<'_>) {
    let colour = list.number(json!({ "colour": map.root["backgroundcolor"], "endless": [1, 1] }));
    list.add(colour, [0.0; 2], &[]);
    Painter { map, images, list, cells: 0 }.group(&map.root, &[], &Value::Null);
}

struct Painter<'a, 'b> {
    map: &'a Document,
    images: &'a mut Images,
    list: &'a mut PaintList<'b>,
    /// How many cells have been decoded.
    cells: usize,
}

/// The fields of a stamp that a layer or an object hands down, given those of what holds it.
fn look_of(inner: &Value, outer: &Value) -> Value {
    let opacities = [&outer["opacity"], &inner["opacity"], &inner["visible"]];
    let opacity: f64 = opacities.iter().map(|opacity| number_or(opacity, 1.0)).product();
    let tints = Vec::from_iter(items(&outer["tints"]).iter().chain(inner.get("tintcolor")));
    let ([x, y], [left, top]) =
        (numbers(inner, ["offsetx", "offsety"]), numbers(&outer["shift"], [0, 1]));
    json!({ "opacity": opacity, "tints": tints, "shift": [left + x, top + y] })
}

impl Painter<'_, '_> {
    fn group(&mut self, group: &Value, names: &[&str], look: &Value) {
        for layer in items(&group["layers"]) {
            let names = [&[layer["name"].as_str().unwrap_or_default()], names].concat();
            let look = look_of(layer, look);
            if layer["type"] == "tilelayer" || layer["type"] == "objectgroup" {
                self.list.begin_layer(&names);
            }
            let moves = ["parallaxx", "parallaxy"].map(|it| number_or(&layer[it], 1.0)) != [1.0; 2];
            let blends = layer["mode"].as_str().is_some_and(|mode| mode != "normal");
            self.images.leave_out(moves && look["opacity"] != 0.0, "the parallax", names[0]);
            self.images.leave_out(blends && look["opacity"] != 0.0, "the blend mode", names[0]);
            match layer["type"].as_str() {
                Some("group") => self.group(layer, &names, &look),
                _ if look["opacity"] == 0.0 => {}
                Some("imagelayer") => self.image_layer(layer, &look),
                Some("objectgroup") => self.objects(layer, names[0], &look),
                _ if self.tile_layer(layer, &look).is_some() => {}
                _ => _ = self.images.missing.insert(format!("the layer {}", names[0])),
            }
        }
    }

    /// The stamp for the whole image of a tileset, a tile or an image layer, and that image's width.
    fn image(&mut self, file: &Document, holder: &Value, look: &Value) -> Option<(Value, f64)> {
        let path = file.path_of(&holder["image"]);
        let is_embedded = path.is_none() && holder["image"]["format"].is_string();
        self.images.unpainted.extend(is_embedded.then(|| "embedded images".to_owned()));
        let (image, width) = self.images.image(path?)?;
        let transparent = holder.get("transparentcolor").or(holder["image"].get("trans"));
        Some((with(look, &json!({ "image": image, "transparent": transparent })), width))
    }

    fn image_layer(&mut self, layer: &Value, look: &Value) {
        let Some((mut stamp, _)) = self.image(self.map, layer, look) else { return };
        stamp["endless"] = json!(numbers(layer, ["repeatx", "repeaty"]));
        let stamp = self.list.number(stamp);
        self.list.add(stamp, numbers(layer, ["x", "y"]), &[]);
    }

    /// Gives `None` if the layer is damaged or too large, which only one that was not read can be.
    fn tile_layer(&mut self, layer: &Value, look: &Value) -> Option<()> {
        let is_infinite = number_or(&self.map.root["infinite"], 0.0) != 0.0;
        let mut cells = Vec::new();
        for part in if is_infinite { items(&layer["chunks"]) } else { std::slice::from_ref(layer) }
        {
            let [x, y, cols, rows] = numbers(part, ["x", "y", "width", "height"]).map(|n| n as i64);
            let count = u32::try_from(cols.checked_mul(rows)?).ok()? as usize;
            self.cells = Some(self.cells + count).filter(|&cells| cells <= MOST_CELLS)?;
            let gids = tiled_gids(&self.map.text, &part["data"], layer, count).ok()?;
            cells.extend((0..).zip(gids).map(|(n, gid)| (x + n % cols, y + n / cols, gid)));
        }
        let order = self.map.root["renderorder"].as_str().unwrap_or_default();
        let [across, down] = ["left", "up"].map(|way| if order.contains(way) { -1 } else { 1 });
        cells.sort_by_key(|&(col, row, _)| (down * row, across * col));
        let ([width, height], shift) = (self.list.room_pixels, numbers(&look["shift"], [0, 1]));
        let mut stamps = HashMap::new();
        for (col, row, gid) in cells {
            let tile = || self.tile(self.map, gid, &Value::Null, look);
            let Some((stamp, id)) = *stamps.entry(gid).or_insert_with(tile) else { continue };
            let [x, y] = [col as f64 * width, row as f64 * height];
            let owner = self.list.cell([x + shift[0], y + shift[1]], Some(id));
            self.list.add(stamp, [x, y + height], &[owner]);
        }
        Some(())
    }

    fn objects(&mut self, layer: &Value, name: &str, look: &Value) {
        let mut objects = Vec::from_iter(items(&layer["objects"]).iter().enumerate());
        if layer["draworder"] != "index" {
            objects.sort_by(|a, b| number_or(&a.1["y"], 0.0).total_cmp(&number_or(&b.1["y"], 0.0)));
        }
        for (index, placed) in objects {
            let template =
                self.map.path_of(&placed["template"]).and_then(|path| self.images.document(path));
            let object =
                with(template.as_ref().map_or(placed, |file| &file.root["object"]), placed);
            let file = template.as_deref().filter(|_| placed["gid"].is_null()).unwrap_or(self.map);
            let gid = number_or(&object["gid"], 0.0) as u32;
            let look = look_of(&object, look);
            self.images.leave_out(gid == 0 && look["opacity"] != 0.0, "the shapes and text", name);
            if let Some((stamp, _)) = self.tile(file, gid, &object, &look) {
                self.list.add(stamp, numbers(placed, ["x", "y"]), &[Owner::Object(index)]);
            }
        }
    }

    /// The stamp and the id of a gid in a map or a template. `object` is null for a tile in a cell.
    fn tile(
        &mut self,
        file: &Document,
        gid: u32,
        object: &Value,
        look: &Value,
    ) -> Option<(usize, u32)> {
        let entries = items(&file.root["tilesets"]).iter().chain(file.root.get("tileset"));
        let id_in =
            |entry: &Value| (gid & ID_BITS).checked_sub(number_or(&entry["firstgid"], 1.0) as u32);
        let (id, entry) = entries.filter_map(|it| Some((id_in(it)?, it))).min_by_key(|it| it.0)?;
        let external = file.path_of(entry).and_then(|path| self.images.document(path));
        let (file, tileset) = external.as_deref().map_or((file, entry), |file| (file, &file.root));
        self.images.unpainted.extend(file.is_animated.then(|| "animations".to_owned()));
        let picture = self.picture(file, tileset, id, look)?;
        let fits_cell = object.is_null() && tileset["tilerendersize"] == "grid";
        let alignment = tileset["objectalignment"].as_str().filter(|_| !object.is_null());
        let alignment = alignment.filter(|&name| name != "unspecified").unwrap_or("bottomleft");
        let towards = |side| f64::from(alignment.contains(side)) / 2.0;
        let placing = json!({
            "size": if fits_cell { self.list.room_pixels } else { numbers(object, ["width", "height"]) },
            "fit": if tileset["fillmode"] == "preserve-aspect-fit" { "Centred" } else { "Stretch" },
            "pivot": [0.5 - towards("left") + towards("right"), 0.5 - towards("top") + towards("bottom")],
            "offset": numbers(&tileset["tileoffset"], ["x", "y"]),
            "flips": gid.reverse_bits() & 7,
            "degrees": number_or(&object["rotation"], 0.0),
        });
        Some((self.list.number(with(&picture, &placing)), id))
    }

    /// The stamp for a tile's part of its tileset's image, or of its own.
    fn picture(&mut self, file: &Document, set: &Value, id: u32, look: &Value) -> Option<Value> {
        let Some((sheet, sheet_width)) = self.image(file, set, look) else {
            let tile = items(&set["tiles"]).iter().find(|it| numbers(it, ["id"])[0] as u32 == id);
            // Old JSON keeps the tiles in an object, by their ids.
            let tile = tile.unwrap_or(&set["tiles"][id.to_string()]);
            let source = json!({ "source": numbers(tile, ["x", "y", "width", "height"]) });
            return Some(with(&self.image(file, tile, look)?.0, &source));
        };
        let [width, height, margin, gap] =
            numbers(set, ["tilewidth", "tileheight", "margin", "spacing"]);
        let cols = (((sheet_width - margin + gap) / (width + gap)) as u32).max(1);
        let (x, y) = (f64::from(id % cols) * (width + gap), f64::from(id / cols) * (height + gap));
        Some(with(&sheet, &json!({ "source": [margin + x, margin + y, width, height] })))
    }
}
