//! LDtk projects.

use serde_json::{Value, json};

use super::damage::survive;
use super::{Folder, Outcome, file};

const RULES: &str = "moves = four_way, start = (0, 0), exits = [(0, 0)]";

/// A 3×2 layer of 16-pixel cells, with more fields.
fn layer(kind: &str, name: &str, more: Value) -> Value {
    let mut layer = json!({ "__type": kind, "__identifier": name, "__cWid": 3, "__cHei": 2, "__gridSize": 16, "__tilesetDefUid": 9 });
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

fn ground(cells: [u8; 6]) -> Value {
    layer("IntGrid", "Ground", json!({ "intGridCsv": cells }))
}

fn entity(name: &str, px: [i32; 2], pivot: [f64; 2], width: u32, life: Value) -> Value {
    let fields = [json!({ "__identifier": "life", "__value": life })];
    json!({ "__identifier": name, "__grid": [0, 0], "px": px, "__pivot": pivot, "width": width, "height": 16, "fieldInstances": fields })
}

fn placer(entities: &[Value]) -> Value {
    layer("Entities", "Things", json!({ "entityInstances": entities, "__gridSize": 8 }))
}

fn tiles() -> Value {
    layer(
        "Tiles",
        "Decor",
        json!({ "gridTiles": [{ "px": [16, 0], "t": 4 }, { "px": [32, 16], "t": 5 }] }),
    )
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({ "identifier": name, "pxWid": 48, "pxHei": 32, "layerInstances": layers })
}

fn project(levels: &[Value]) -> Value {
    let values = json!([{ "value": 3, "identifier": "Lava" }, { "value": 1, "identifier": "Stone" }, { "value": 2, "identifier": null }]);
    let layers = [
        ("IntGrid", "Ground"),
        ("IntGrid", "Fine"),
        ("Entities", "Things"),
        ("Tiles", "Decor"),
        ("AutoLayer", "Auto"),
    ];
    json!({
        "jsonVersion": "1.5.3",
        "defs": {
            "layers": layers.map(|(kind, name)| json!({ "__type": kind, "identifier": name, "intGridValues": values })),
            "entities": [{ "identifier": "Rat" }, { "identifier": "Pool" }],
            "tilesets": [{ "uid": 9, "identifier": "Cave", "enumTags": [{ "enumValueId": "Sharp", "tileIds": [5] }] }],
        },
        "levels": levels,
    })
}

fn read(layers: &[Value], options: &str) -> Outcome {
    file("a.ldtk", project(&[level("One", layers)]).to_string(), &format!("{RULES}, {options}"))
}

#[test]
fn int_grid_values_match_by_name_or_number() {
    let layers = [ground([0, 1, 2, 3, 0, 0])];
    let read_ok = read(&layers, "legend = { Stone => wall, Lava => -9, 2 => -value }");
    assert_eq!((read_ok.rooms().as_str(), read_ok.one().name()), ("SE # -2 / -9 . .", "One"));
    let first = read(&layers, "");
    first.fails(&[
        "Lava => ?, // 1 time, first at a.ldtk, level `One`, layer `Ground`, room (1, 0)",
        "2 if layer(\"Ground\") => ?",
    ]);
    assert_eq!(
        read(&layers, &format!("legend = {{ {} }}", first.offered_arms())).one().min_hp(),
        1
    );
    read(&[layer("IntGrid", "Ground", json!({ "intGridCsv": [0, 0] }))], "")
        .fails(&["has 2 cells", "layer `Ground`"]);
}

#[test]
fn levels_may_be_in_worlds_and_in_files_of_their_own() {
    let mut worlds = project(&[]);
    let external =
        json!({ "identifier": "Two", "layerInstances": null, "externalRelPath": "a/Two.ldtkl" });
    worlds["worlds"] = json!([
        { "identifier": "Upper", "levels": [level("One", &[ground([3; 6])]), external] },
        { "identifier": "Lower", "levels": [level("One", &[ground([0; 6])])] },
    ]);
    let folder = Folder::new()
        .with("x/a.ldtk", worlds.to_string())
        .with("x/a/Two.ldtkl", level("Two", &[ground([2; 6])]).to_string());
    let input =
        |more: &str| format!("file = \"x/a.ldtk\", {RULES}, legend = {{ _ => -value }}, {more}");
    let summary = |outcome: Outcome| {
        outcome.all().iter().map(|level| (level.name(), level.min_hp())).collect::<Vec<_>>()
    };
    assert_eq!(summary(folder.levels(&input(""))), [("One", 4), ("Two", 3), ("One", 1)]);
    assert_eq!(
        summary(folder.levels(&input(r#"except = ["One"], allow = [namesakes]"#))),
        [("Two", 3)]
    );
    assert_eq!(summary(folder.level(&input(r#"level = "Lower/One""#))), [("One", 1)]);
    assert_eq!(folder.level(&input(r#"level = "Two""#)).opened.len(), 2);
    folder.level(&input("")).fails(&["any of 3 levels", "`level = \"name\"`", "`Upper/Two`"]);
    folder.level(&input(r#"level = "One""#)).fails(&["`Upper/One` and `Lower/One`"]);
    folder.level(&input(r#"level = "Six""#)).fails(&["no level `Six`"]);
    folder.write("x/a/Two.ldtkl", worlds.to_string());
    folder.levels(&input("")).fails(&["includes itself"]);
}

#[test]
fn layers_that_are_read_share_a_grid_size() {
    let layers = [
        layer(
            "IntGrid",
            "Fine",
            json!({ "__gridSize": 8, "__cWid": 6, "__cHei": 4, "intGridCsv": vec![0; 24] }),
        ),
        ground([0; 6]),
    ];
    read(&layers, "").fails(&[
        "`Fine` has a grid of 8 pixels",
        "`Ground` one of 16",
        "`layers = [..]`",
    ]);
    assert_eq!(read(&layers, r#"layers = ["Fine"]"#).one().cols(), 6);
}

#[test]
fn an_entity_is_its_rectangle_and_not_its_pivots_cell() {
    let rat = entity("Rat", [32, 16], [1.0, 1.0], 16, json!(5));
    let pool = entity("Pool", [24, 32], [0.5, 1.0], 48, Value::Null);
    let layers = [placer(&[rat, pool]), ground([0; 6])];
    assert_eq!(
        read(&layers, r#"legend = { Rat => -property("life"), Pool => each(-1) }"#).rooms(),
        "SE -5 . / -1 -1 -1"
    );
    assert_eq!(
        read(&layers, r#"legend = { has("life", 5) => wall, _ => -1 }"#).rooms(),
        "SE # . / . -1 ."
    );
    read(&layers, r#"legend = { _ => -property("life") }"#)
        .fails(&["the property `life` of the mark `Pool` is blank", "layer `Things`, room (1, 1)"]);
}

#[test]
fn offsets_are_measured_from_the_lowest_int_grid_layer_read() {
    let moved = |mut layer: Value, x: i32, y: i32| {
        layer["__pxTotalOffsetX"] = x.into();
        layer["__pxTotalOffsetY"] = y.into();
        layer
    };
    let layers = [
        moved(placer(&[entity("Rat", [0, 0], [0.0, 0.0], 16, Value::Null)]), 132, 0),
        moved(layer("IntGrid", "Fine", json!({ "intGridCsv": [3, 0, 0, 3, 0, 0] })), 110, 16),
        moved(ground([0, 1, 0, 0, 0, 0]), 100, 0),
    ];
    assert_eq!(
        read(&layers, "legend = { Rat => -1, Lava => -3, Stone => wall }, allow = [cut_off]")
            .rooms(),
        "SE # -1 / . -3 ."
    );
}

#[test]
fn tiles_are_read_only_when_named() {
    let auto = layer("AutoLayer", "Auto", json!({ "autoLayerTiles": [{ "px": [0, 0], "t": 1 }] }));
    let both = [auto, tiles(), ground([0, 0, 0, 4, 0, 0])];
    assert_eq!(read(&both, "legend = { 4 => -1 }").rooms(), "SE . . / -1 . .");
    assert_eq!(
        read(&both, r#"legend = { 4 => -1, Sharp => -2, layer("Decor") => wall }"#).rooms(),
        "SE # . / -1 . -2"
    );
    assert_eq!(
        read(&both, r#"layers = ["Decor"], legend = { 4 => -1, tileset("Cave", 5) => -2 }"#)
            .rooms(),
        "SE -1 . / . . -2"
    );
    read(&both, r#"legend = { layer("Auto") => wall, _ => 0 }"#)
        .errors()
        .iter()
        .for_each(|error| assert!(error.contains("is a wall") && error.contains("`Auto`")));
    assert_eq!(
        read(&both, r#"legend = { 4 if layer("Decor") => -7, _ => 0 }"#).rooms(),
        "SE -7 . / . . ."
    );
    read(&[tiles()], "").fails(&["may be its walls", "list that layer in `layers`"]);
}

#[test]
fn unknown_words_and_old_versions_are_refused() {
    read(&[ground([0; 6])], "legend = { Stoen => wall }")
        .fails(&["`Stoen`", "did you mean `Stone`?"]);
    for (version, is_read) in [("0.7.2", false), ("0.8.0", true), ("0.10.0", true), ("1.0.0", true)]
    {
        let mut old = project(&[level("One", &[ground([0; 6])])]);
        old["jsonVersion"] = version.into();
        let outcome = file("a.ldtk", old.to_string(), RULES);
        if is_read {
            assert_eq!(outcome.one().cols(), 3)
        } else {
            outcome.fails(&["0.7.2", "save it again"]);
        }
    }
}

#[test]
fn damaged_projects() {
    let layers = [
        placer(&[entity("Rat", [32, 16], [1.0, 1.0], 16, json!(5))]),
        tiles(),
        ground([0, 1, 2, 3, 0, 0]),
    ];
    let text = project(&[level("One", &layers)]).to_string();
    file("a.ldtk", &text[..200], RULES).fails(&["ends too early", "a.ldtk:1:"]);
    file("a.ldtk", "[".repeat(100_000), RULES).fails(&["deeper than the limit of 64"]);
    read(&[layer("IntGrid", "Ground", json!({ "__cWid": 1_000_000_000 }))], "")
        .fails(&["1000000000 columns"]);
    let options =
        r#"start = (0, 0), exits = [(0, 0)], legend = { layer("Decor") => 0, _ => each(-1) }"#;
    assert!(survive("a.ldtk", text.as_bytes(), options) > 100);
}
