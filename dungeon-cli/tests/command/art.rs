//! The lists of what to paint. `scripts/check-art` compares the pictures that are made from them.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::desk::Desk;

const ANY_LEVEL: &str = "moves = four_way, start = (0, 0), exits = [(0, 0)], legend = { _ => 0 }";

/// The heading of a GIF file of 40 by 32 pixels, which is all that the command looks at.
const IMAGE: &[u8] = b"GIF89a\x28\0\x20\0\0\0\0;";

/// The art of each level.
fn arts(desk: &Desk) -> Vec<Value> {
    let page = desk.run(&["report"]).out;
    let first = |json| serde_json::Deserializer::from_str(json).into_iter().next().unwrap();
    page.match_indices(r#"{"lists":"#).map(|found| first(&page[found.0..]).unwrap()).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Each entry of a level's only list as its stamp and its position.
fn entries(art: &Value) -> Vec<(&Value, [f64; 2])> {
    let only = &art["lists"][0];
    let numbers = only["entries"].as_str().unwrap_or_default().split_terminator(',');
    let numbers: Vec<f64> = numbers.map(|number| number.parse().unwrap()).collect();
    numbers.chunks(3).map(|it| (&only["stamps"][it[0] as usize], [it[1], it[2]])).collect()
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_listed() {
    let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="a.gif"/></tileset>
        <tileset firstgid="21" name="b" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>
        <tileset firstgid="41" name="c" tilewidth="0" tileheight="0"><tile id="0"><image source="text.png"/></tile></tileset>
        <layer name="floor" width="3" height="1"><data encoding="csv">1,21,41</data></layer>
        <layer name="torn" width="3" height="1"><data encoding="csv">1</data></layer>
        <layer name="vast" width="60000" height="60000"><data encoding="csv">1</data></layer></map>"#;
    let rules = format!(r#"files = ["*.tmx"], layers = ["floor"], {ANY_LEVEL}"#);
    let desk = Desk::new("missing-art").with("a.tmx", map).with("b.tmx", map);
    let desk = desk.with("a.gif", IMAGE).with("text.png", "no image").with("l.dungeon", rules);
    let arts = arts(&desk);
    assert_eq!(arts.len(), 2);
    for art in &arts {
        let missing = json!(["gone.png", "text.png", "the layer torn", "the layer vast"]);
        assert_eq!((&art["missing"], entries(art).len()), (&missing, 2));
    }
}

#[test]
fn what_the_editor_shows_and_the_page_does_not_is_named() {
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="a.gif"/>
            <tile id="0"><animation><frame tileid="1" duration="9"/></animation></tile></tileset>
        <tileset firstgid="21" name="b" tilewidth="8" tileheight="8"><image format="png"><data/></image></tileset>
        <layer name="floor" mode="normal" width="2" height="1"><data encoding="csv">1,21</data></layer>
        <group name="far" parallaxy="0.5"><imagelayer name="glow" mode="add"><image source="a.gif"/></imagelayer></group>
        <objectgroup name="notes"><object id="1" x="1" y="1"><text>hi</text></object></objectgroup>
        <objectgroup name="unseen"><object id="2" x="1" y="1" visible="0"/></objectgroup>
        <objectgroup name="off" visible="0" parallaxx="2"><object id="3" x="1" y="1"/></objectgroup></map>"#;
    let layer = json!({
        "__identifier": "Things", "__type": "Entities", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "layerDefUid": 1,
        "entityInstances": [{ "__identifier": "Rat", "px": [0, 0], "width": 8, "height": 8, "__pivot": [0, 0] }],
    });
    let project = json!({
        "jsonVersion": "1.5.3",
        "defs": { "layers": [{ "uid": 1, "identifier": "Things", "parallaxFactorX": 0.2 }] },
        "levels": [{ "identifier": "C", "pxWid": 16, "pxHei": 8, "layerInstances": [layer] }],
    });
    let rules = format!(
        r#"files = ["a.tmx", "b.tmx", "c.ldtk"], layers = ["floor", "Things"], {ANY_LEVEL}"#
    );
    let desk = Desk::new("unpainted-art").with("a.tmx", map).with("a.gif", IMAGE);
    let desk = desk.with("b.tmx", map.replace("orthogonal", "isometric"));
    let arts = arts(&desk.with("c.ldtk", project.to_string()).with("l.dungeon", rules));
    let unpainted = json!([
        [
            "animations",
            "embedded images",
            "the blend mode of the layer `glow`",
            "the parallax of the layer `far`",
            "the shapes and text of the layer `notes`",
        ],
        ["the isometric or oblique art of `b`"],
        ["the entities without a tile of the layer `Things`", "the parallax of the layer `Things`"],
    ]);
    assert_eq!(Value::from_iter(arts.iter().map(|art| art["unpainted"].clone())), unpainted);
}

#[test]
fn only_the_top_tile_on_an_int_grid_value_is_taken_with_it() {
    let tile = |x: u8, id: u8| json!({ "px": [x, 0], "src": [8 * id, 0], "t": id });
    let layer = json!({
        "__identifier": "Ground", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "__tilesetDefUid": 1,
        "intGridCsv": [0, 1], "autoLayerTiles": [tile(0, 0), tile(8, 0), tile(8, 1)],
    });
    let project = json!({
        "jsonVersion": "1.5.3",
        "defs": { "tilesets": [{ "uid": 1, "identifier": "t", "relPath": "a.gif", "tileGridSize": 8 }] },
        "levels": [{ "identifier": "A", "pxWid": 16, "pxHei": 8, "layerInstances": [layer] }],
    });
    let rules = format!(r#"file = "a.ldtk", {}"#, ANY_LEVEL.replace("_ =>", "1 => once(-1), _ =>"));
    let desk = Desk::new("int-grid-art").with("a.ldtk", project.to_string());
    let art = &arts(&desk.with("a.gif", IMAGE).with("l.dungeon", rules))[0];
    assert_eq!(art["lists"][0]["things"], json!([[3, 1, "once"]]));
    assert_eq!(entries(art)[3].0["source"][0], 8);
}

/// The pixel in the level and the pixel in the image of each tile that LDtk shows, from the lowest up.
fn pixels_in_file(level: &Value) -> Vec<[f64; 4]> {
    let mut pixels = Vec::new();
    for layer in list(&level["layerInstances"]).iter().rev().filter(|it| it["visible"] == true) {
        for item in ["autoLayerTiles", "gridTiles", "entityInstances"]
            .iter()
            .flat_map(|key| list(&layer[key]))
        {
            let source = match (&item["src"], &item["__tile"]) {
                (Value::Null, Value::Null) => continue,
                (Value::Null, tile) => [&tile["x"], &tile["y"]],
                (source, _) => [&source[0], &source[1]],
            };
            let x = number(&item["px"][0]) + number(&layer["__pxTotalOffsetX"]);
            let y = number(&item["px"][1]) + number(&layer["__pxTotalOffsetY"]);
            pixels.push([x, y, number(source[0]), number(source[1])]);
        }
    }
    pixels
}

#[test]
#[ignore = "needs the folder that DUNGEON_CORPUS names"]
fn the_art_of_the_corpus_is_at_the_pixels_that_ldtk_gives() {
    let corpus = std::env::var_os("DUNGEON_CORPUS").unwrap();
    let read = |path: &Path| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
    let (mut levels, mut tiles) = (0, 0);
    for name in [
        "bevy_ecs_ldtk/tile-based-game.ldtk",
        "ldtk/Entities.ldtk",
        "ldtk/SeparateLevelFiles.ldtk",
        "ldtk/Test_file_for_API_showing_all_features.ldtk",
        "ldtk/multiWorldsTest.ldtk",
        "ldtk/offsetDemo.ldtk",
    ] {
        // The corpus has no images, so one stands in for all.
        let path = Path::new(&corpus).join(name);
        let mut project = read(&path);
        for tileset in project["defs"]["tilesets"].as_array_mut().unwrap() {
            tileset["relPath"] = "a.gif".into();
        }
        let desk = Desk::new("corpus-art").with("a.ldtk", project.to_string()).with("a.gif", IMAGE);
        let worlds = list(&project["worlds"]);
        for world in worlds.iter().chain([&project]) {
            for level in list(&world["levels"]) {
                let mut level = level.clone();
                if let Some(file) = level["externalRelPath"].as_str().map(str::to_owned) {
                    level = read(&path.with_file_name(&file));
                    desk.write(&file, level.to_string());
                }
                let wanted = pixels_in_file(&level);
                let mut title = level["identifier"].as_str().unwrap().to_owned();
                if worlds.len() > 1 {
                    title = format!("{}/{title}", world["identifier"].as_str().unwrap());
                }
                // Layers whose grids differ cannot be read together, and all are painted anyway.
                let layers = list(&level["layerInstances"]);
                let has_values = |it: &&Value| list(&it["intGridCsv"]).iter().any(|cell| cell != 0);
                let chosen = match layers.iter().find(has_values) {
                    Some(layer) => format!("layers = [{}],", layer["__identifier"]),
                    None => format!(
                        "layers = {},",
                        Value::from_iter(layers.iter().map(|it| it["__identifier"].clone()))
                    ),
                };
                desk.write(
                    "l.dungeon",
                    format!(r#"file = "a.ldtk", level = "{title}", {chosen} {ANY_LEVEL}"#),
                );
                let art = arts(&desk).pop().unwrap_or_default();
                let pictures =
                    entries(&art).into_iter().filter(|entry| entry.0["image"].is_number());
                let pixel = |(stamp, [x, y]): (&Value, [f64; 2])| {
                    [x, y, number(&stamp["source"][0]), number(&stamp["source"][1])]
                };
                let listed: Vec<_> = pictures.map(pixel).collect();
                assert!(
                    listed == wanted,
                    "{name}, {title}: {} of {}\n{}",
                    listed.len(),
                    wanted.len(),
                    desk.run(&["check"]).err
                );
                levels += 1;
                tiles += listed.len();
            }
        }
    }
    println!("{tiles} tiles in {levels} levels");
    assert!(tiles > 1000, "{tiles}");
}
