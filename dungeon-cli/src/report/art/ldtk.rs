//! Lists what LDtk paints of a level: its background, IntGrid colours, tiles and entities' tiles.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::images::{Document, Images, items, number_or, numbers};
use super::list::{Owner, PaintList};

pub fn paint(project: &Document, images: &mut Images, list: &mut PaintList<'_>) -> Option<()> {
    let (name, world) = (&list.level.name, &list.level.world_name);
    let worlds = [&project.root].into_iter().chain(items(&project.root["worlds"]));
    let worlds = worlds.filter(|it| world.is_empty() || it["identifier"] == *world);
    let level = worlds.flat_map(|it| items(&it["levels"])).find(|it| it["identifier"] == *name)?;
    let own_file = list.level.project.as_ref().and(list.level.path.as_ref());
    let own_file = own_file.and_then(|path| images.document(path.into()));
    let level = own_file.as_ref().map_or(level, |file| &file.root);
    let image = |images: &mut Images, holder: &Value, key| {
        let built_in = holder["embedAtlas"].as_str();
        images.missing.extend(built_in.map(|name| format!("{name}, which is built into LDtk")));
        Some(images.image(project.path_of(&holder[key])?)?.0)
    };
    let definition = |kind: &str, uid: &Value| {
        let all = items(&project.root["defs"][kind]);
        all.iter().find(|definition| definition["uid"] == *uid).unwrap_or(&Value::Null)
    };

    let size = numbers(level, ["pxWid", "pxHei"]);
    let colour = list.number(json!({ "colour": level["__bgColor"], "size": size }));
    list.add(colour, [0.0; 2], &[]);
    if let Some(image) = image(images, level, "bgRelPath") {
        let source = numbers(&level["__bgPos"]["cropRect"], [0, 1, 2, 3]);
        let [across, down] = numbers(&level["__bgPos"]["scale"], [0, 1]);
        let size = [source[2] * across, source[3] * down];
        let endless = [level["bgPos"] == "Repeat"; 2];
        let stamp = json!({ "image": image, "source": source, "size": size, "endless": endless });
        let stamp = list.number(stamp);
        list.add(stamp, numbers(&level["__bgPos"]["topLeftPx"], [0, 1]), &[]);
    }
    for layer in items(&level["layerInstances"]).iter().rev() {
        let name = layer["__identifier"].as_str().unwrap_or_default();
        list.begin_layer(&[name]);
        if layer["visible"] == false {
            continue;
        }
        let opacity = number_or(&layer["__opacity"], 1.0);
        let [left, top] = numbers(layer, ["__pxTotalOffsetX", "__pxTotalOffsetY"]);
        let place =
            |it: &Value| [left + number_or(&it["px"][0], 0.0), top + number_or(&it["px"][1], 0.0)];
        let tileset = definition("tilesets", &layer["__tilesetDefUid"]);
        let kind = definition("layers", &layer["layerDefUid"]);
        let parallax = numbers(kind, ["parallaxFactorX", "parallaxFactorY"]);
        images.leave_out(parallax != [0.0; 2], "the parallax", name);
        let [cols, grid] = numbers(layer, ["__cWid", "__gridSize"]);
        let values = items(&kind["intGridValues"]).iter().filter(|_| tileset.is_null());
        for (value, count) in values.zip(1..) {
            let stamp =
                json!({ "colour": value["color"], "size": [grid, grid], "opacity": opacity });
            let stamp = list.number(stamp);
            let cells = items(&layer["intGridCsv"]).iter().zip((0..).map(f64::from));
            for (_, cell) in
                cells.filter(|cell| cell.0 == value.get("value").unwrap_or(&count.into()))
            {
                let at = [left + cell % cols * grid, top + (cell / cols).floor() * grid];
                list.add(stamp, at, &[list.cell(at, None)]);
            }
        }
        let pivot = numbers(kind, ["tilePivotX", "tilePivotY"]);
        let is_by_hand = layer["__type"] == "Tiles";
        let tiles = items(&layer[if is_by_hand { "gridTiles" } else { "autoLayerTiles" }]);
        let sheet = tiles.first().and_then(|_| image(images, tileset, "relPath"));
        let side = number_or(&tileset["tileGridSize"], 0.0);
        let spare = if is_by_hand { grid - side } else { 0.0 };
        // Of the tiles that rules stack on an IntGrid value, the top one shows it and the rest are floor.
        let tops: HashMap<_, _> =
            tiles.iter().map(|it| list.cell(place(it), None)).zip(0..).collect();
        for (index, tile) in tiles.iter().enumerate().filter(|_| sheet.is_some()) {
            let stamp = list.number(json!({
                "image": sheet, "source": [tile["src"][0], tile["src"][1], side, side],
                "flips": tile["f"], "shift": pivot.map(|pivot| pivot * spare),
                "opacity": opacity * number_or(&tile["a"], 1.0),
            }));
            // A tile of another size than a room was read as an object.
            let id = number_or(&tile["t"], 0.0) as u32;
            let mut owners = vec![Owner::Object(index), list.cell(place(tile), Some(id))];
            owners.extend(Some(list.cell(place(tile), None)).filter(|cell| tops[cell] == index));
            list.add(stamp, place(tile), &owners);
        }
        for (index, entity) in items(&layer["entityInstances"]).iter().enumerate() {
            let (tile, kind) = (&entity["__tile"], definition("entities", &entity["defUid"]));
            let tileset = definition("tilesets", &tile["tilesetUid"]);
            images.leave_out(tile.is_null(), "the entities without a tile", name);
            let Some(image) = image(images, tileset, "relPath") else { continue };
            let source = json!(numbers(tile, ["x", "y", "w", "h"]));
            let stamp = list.number(json!({
                "image": image, "source": tile.get("srcRect").unwrap_or(&source),
                "size": numbers(entity, ["width", "height"]), "pivot": entity["__pivot"],
                "fit": kind["tileRenderMode"], "borders": kind["nineSliceBorders"],
                "opacity": opacity * number_or(&kind["tileOpacity"], 1.0),
            }));
            list.add(stamp, place(entity), &[Owner::Object(index)]);
        }
    }
    Some(())
}
