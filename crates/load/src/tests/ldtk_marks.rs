//! The tags, the fields and the places of LDtk's tiles and entities.

use serde_json::{Value, json};

use super::Folder;
use super::tiled_properties::walls;
use super::tiled_shapes::{ENDS, SHUT, objects};

pub fn int_grid(name: &str, offset: i32, cells: Value) -> Value {
    json!({ "__identifier": name, "__type": "IntGrid", "__cWid": 3, "__cHei": cells.as_array().unwrap().len() / 3, "__gridSize": 16,
        "__pxTotalOffsetX": offset, "__tilesetDefUid": 1, "intGridCsv": cells })
}

fn ldtk_project(levels: Value) -> String {
    let defs = json!({
        "layers": [{ "identifier": "Ground", "intGridValues": [{ "value": 1, "identifier": "Wall" }] }, { "identifier": "Haze" }],
        "entities": [{ "identifier": "Door", "fieldDefs": [{ "identifier": "needs" }, { "identifier": "none" }] }],
        "tilesets": [{ "uid": 1, "identifier": "Set", "enumTags": [{ "enumValueId": "Solid", "tileIds": [5] }, { "enumValueId": "Wall", "tileIds": [6] }] }],
    });
    json!({ "jsonVersion": "1.5.3", "defs": defs, "levels": levels }).to_string()
}

pub fn ldtk(layers: Value) -> Folder {
    Folder::new()
        .with("a.ldtk", ldtk_project(json!([{ "identifier": "A", "layerInstances": layers }])))
}

#[test]
fn an_arm_that_names_a_tag_or_a_tileset_reads_its_tiles() {
    // Many tiles, so that their list is parsed only when it is read.
    let tiles =
        [vec![json!({ "px": [16, 0], "t": 5 })], vec![json!({ "px": [0, 0], "t": 2 }); 100]]
            .concat();
    let ground = int_grid("Ground", 0, json!([1, 0, 0]));
    let other = |kind: &str, key: &str, size: u32| json!({ "__identifier": "Haze", "__type": kind, "__gridSize": size, "__tilesetDefUid": 1, key: tiles });
    let mut auto = ground.clone();
    auto["autoLayerTiles"] = json!(tiles);
    for layers in [
        json!([other("Tiles", "gridTiles", 16), ground]),
        json!([other("Tiles", "gridTiles", 8), ground]),
        json!([other("AutoLayer", "autoLayerTiles", 16), ground]),
        json!([auto]),
    ] {
        let folder = ldtk(layers);
        walls(&folder, "a.ldtk", "Solid").fails(SHUT);
        walls(&folder, "a.ldtk", r#"tileset("Set", 5)"#).fails(SHUT);
        // The other tiles stay decoration.
        assert_eq!(
            folder
                .level(&format!(
                    r#"file = "a.ldtk", {ENDS}, legend = {{ Solid => -2, Wall | empty => 0, _ => wall }}"#
                ))
                .rooms(),
            "S -2 E"
        );
    }
    let mut twice = int_grid("Ground", 0, json!([0, 1, 0]));
    twice["autoLayerTiles"] = json!([{ "px": [16, 0], "t": 6 }]);
    assert_eq!(
        ldtk(json!([twice]))
            .level(&format!(r#"file = "a.ldtk", {ENDS}, legend = {{ Wall => -2 }}"#))
            .rooms(),
        "S -2 E"
    );
}

fn with_entity(entity: Value, cells: Value) -> Folder {
    ldtk(
        json!([{ "__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [entity] }, int_grid("Ground", 0, cells)]),
    )
}

#[test]
fn has_looks_into_a_fields_array() {
    let fields = json!([{ "__identifier": "needs", "__value": ["Red"] }, { "__identifier": "none", "__value": [] }]);
    let folder = with_entity(
        json!({ "__identifier": "Door", "px": [16, 0], "width": 16, "height": 16, "__pivot": [0, 0], "fieldInstances": fields }),
        json!([0, 0, 0]),
    );
    walls(&folder, "a.ldtk", r#"has("needs", "Red")"#).fails(SHUT);
    walls(&folder, "a.ldtk", r#"has("none")"#).quiet().one();
    walls(&folder, "a.ldtk", r#"has("locked")"#)
        .fails(&["`locked`, a property that nothing in any level has"]);
}

#[test]
fn a_tall_object_stands_on_its_feet() {
    let folder = with_entity(
        json!({ "__identifier": "Door", "px": [24, 48], "width": 16, "height": 36, "__pivot": [0.5, 1] }),
        json!([0; 9].to_vec()),
    );
    folder.write("a.tmx", objects(3, r#"<object gid="1" x="16" y="48" width="16" height="36"/>"#));
    folder.write("b.tmx", objects(3, r#"<object x="16" y="12" width="16" height="36"/>"#));
    for name in ["a.ldtk", "a.tmx", "b.tmx"] {
        let start = |more: &str| {
            folder
                .level(&format!(
                    "file = {name:?}, moves = four_way, exits = [(0, 0)], legend = {{ _ => start \
                     }}, {more}"
                ))
                .one()
                .start()
        };
        assert_eq!((start(""), start("anchor = feet")), ((1, 1), (2, 1)));
    }
}

#[test]
fn except_takes_one_level_of_a_project_that_has_its_name() {
    let level = |name: &str| json!({ "identifier": name, "layerInstances": [int_grid("Ground", 0, json!([0, 0, 0]))] });
    let project = ldtk_project(json!([level("Cave"), level("Keep")]));
    let folder = Folder::new().with("Cave.json", &project).with("Other.json", &project);
    let read = folder.levels(&format!(
        r#"files = ["Cave.json", "Other.json"], except = ["Cave", "Other"], {ENDS}"#
    ));
    assert_eq!(read.all().iter().map(|level| level.name()).collect::<Vec<_>>(), ["Keep"]);
}
