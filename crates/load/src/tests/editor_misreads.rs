//! What editors save, and a reader could overlook. None may pass in silence for a wrong reason.

use serde_json::{Value, json};

use super::{Folder, Outcome, file};

const ENDS: &str = "moves = four_way, start = (0, 0), exits = [(0, 2)]";
const SHUT: &[&str] = &["no exit can be reached"];

fn tmx(height: usize, inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="{height}" tilewidth="16" tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><tile id="1" type="Door"/></tileset>{inside}</map>"#
    )
}

fn objects(height: usize, objects: &str) -> String {
    tmx(height, &format!(r#"<objectgroup name="things">{objects}</objectgroup>"#))
}

fn layer(name: &str, attributes: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

/// A door in the middle room with one property, as XML and as JSON.
fn doors(xml: &str, property: Value) -> [(&'static str, String); 2] {
    let door = json!({ "type": "Door", "x": 24, "y": 8, "properties": [property] });
    let map = json!({ "type": "map", "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,
        "layers": [{ "type": "objectgroup", "name": "things", "objects": [door] }] });
    [
        (
            "maps/a.tmx",
            objects(
                1,
                &format!(
                    r#"<object type="Door" x="24" y="8"><properties>{xml}</properties></object>"#
                ),
            ),
        ),
        ("maps/a.tmj", map.to_string()),
    ]
}

/// The level in which `pattern` is a wall and all else is floor.
fn walls(folder: &Folder, name: &str, pattern: &str) -> Outcome {
    folder.level(&format!(
        "file = {name:?}, {ENDS}, legend = {{ {pattern} => wall, Door => 0, _ => 0 }}"
    ))
}

fn project() -> String {
    let members = json!([
        { "name": "locked", "type": "bool", "value": true },
        { "name": "lock", "type": "class", "propertyType": "Lock", "value": { "picks": 2 } },
    ]);
    let lock = json!([{ "name": "picks", "type": "int", "value": 1 }, { "name": "key", "type": "int", "propertyType": "Keys", "value": 1 }]);
    json!({ "propertyTypes": [
        { "type": "class", "name": "Door", "members": members },
        { "type": "class", "name": "Lock", "members": lock },
        { "type": "enum", "name": "Keys", "values": ["Red", "Blue", "Gold"], "valuesAsFlags": true },
    ] })
    .to_string()
}

#[test]
fn has_looks_into_lists_and_flags() {
    let needs = |kind: &str, custom: &str, value: Value| json!({ "name": "needs", "type": kind, "propertytype": custom, "value": value });
    let holding = [
        doors(
            r#"<property name="needs" type="list"><item value="Blue"/><item value="Red"/></property>"#,
            needs("list", "", json!([{ "type": "string", "value": "Red" }])),
        ),
        doors(
            r#"<property name="needs" propertytype="Keys" value="Red,Blue"/>"#,
            needs("string", "Keys", json!("Blue,Red")),
        ),
    ];
    for (name, map) in holding.concat() {
        let folder = Folder::new().with(name, map);
        walls(&folder, name, r#"has("needs", "Red")"#).fails(SHUT);
        walls(&folder, name, r#"has("needs", "Gold")"#).fails(&["asks for `Gold`"]);
        walls(
            &folder,
            name,
            r#"has("needs", "Red") | has("needs", "Blue") => 0, has("needs", "Gold")"#,
        )
        .one();
        walls(&folder, name, r#"has("needs", "red")"#).fails(&["asks for `red`"]);
        walls(&folder, name, r#"has("neds")"#).fails(&["`neds`", "`needs`"]);
    }
    let missing = [
        doors(r#"<property name="needs" type="list"/>"#, needs("list", "", json!([]))),
        doors(
            r#"<property name="needs" propertytype="Keys" value=""/>"#,
            needs("string", "Keys", json!("")),
        ),
        doors(r#"<property name="needs" type="object" value="0"/>"#, needs("object", "", json!(0))),
    ];
    for (name, map) in missing.concat() {
        walls(&Folder::new().with(name, map), name, r#"has("needs")"#).quiet().one();
    }
    for (name, map) in doors(
        r#"<property name="needs" type="int" propertytype="Keys" value="5"/>"#,
        needs("int", "Keys", json!(5)),
    ) {
        let folder = Folder::new().with(name, map);
        walls(&folder, name, r#"has("needs", "Gold")"#).fails(&["`project = "]);
        folder.write("game.tiled-project", project());
        walls(&folder, name, r#"has("needs", "Gold")"#).fails(SHUT);
        walls(&folder, name, r#"has("needs", 5)"#).fails(SHUT);
        walls(&folder, name, r#"has("needs", "Blue")"#).fails(&["`needs` is `Red`"]);
    }
}

#[test]
fn class_defaults_come_from_the_project() {
    let tile = ("maps/a.tmx", tmx(1, &layer("ground", r#"width="3" height="1""#, "0,2,0")));
    for (name, map) in [&doors("", json!({ "name": "other", "value": 1 }))[..], &[tile]].concat() {
        let folder = Folder::new().with(name, map).with("elsewhere/p.tiled-project", project());
        let locked = r#"has("locked", true)"#;
        walls(&folder, name, locked).quiet().one();
        folder.level(&format!(r#"file = {name:?}, project = "elsewhere/p.tiled-project", {ENDS}, legend = {{ {locked} => wall }}"#)).fails(SHUT);
        folder.write("p.tiled-project", project());
        for pattern in [locked, r#"has("lock.picks", 2)"#, r#"has("lock.key", "Red")"#] {
            walls(&folder, name, pattern).fails(SHUT);
        }
        assert_eq!(walls(&folder, name, "Nothing").opened.len(), 2);
        folder.write("q.tiled-project", "{}");
        walls(&folder, name, locked).fails(&["`p.tiled-project` or `q.tiled-project`"]);
    }
    for (name, map) in doors(
        r#"<property name="locked" type="bool" value="false"/>"#,
        json!({ "name": "locked", "type": "bool", "value": false }),
    ) {
        walls(
            &Folder::new().with(name, map).with("p.tiled-project", project()),
            name,
            r#"has("locked", true)"#,
        )
        .quiet()
        .one();
    }
}

#[test]
fn an_object_inherits_as_in_tiled() {
    let stats = |member: &str| {
        format!(
            r#"<properties><property name="stats" type="class"><properties><property name="{member}" type="int" value="9"/></properties></property></properties>"#
        )
    };
    let folder = Folder::new().with(
        "a.tx",
        format!(
            r#"<template><object name="Boss" width="32" height="16">{}</object></template>"#,
            stats("damage")
        ),
    );
    let call = |object: &str, arms: &str| {
        folder.write(
            "a.tmx",
            objects(1, &format!(r#"<object template="a.tx" x="16" y="0" {object}</object>"#)),
        );
        folder.level(&format!(r#"file = "a.tmx", {ENDS}, legend = {{ {arms}, _ => 0 }}"#))
    };
    assert_eq!(call(r#"name="" width="0" height="4">"#, "Boss => each(-5)").rooms(), "S -5 E-5");
    call(&format!(">{}", stats("speed")), r#"Boss => -property("stats.damage")"#)
        .fails(&["no property `stats.damage`"]);
    call(&format!(">{}", stats("speed")), r#"has("stats") => wall"#).fails(&["is a wall"]);
}

#[test]
fn offsets_are_measured_from_the_map() {
    let size = r#"width="3" height="3""#;
    let map = tmx(
        3,
        &(layer("sky", &format!(r#"{size} offsetx="12""#), "1,1,1,1,1,1,1,1,1")
            + &layer("ground", size, "0,0,0,2,2,2,0,0,0")),
    );
    let call = |arms: &str| {
        file(
            "a.tmx",
            &map,
            &format!(
                "moves = four_way, start = (0, 0), exits = [(2, 0)], legend = {{ {arms}, _ => 0 }}"
            ),
        )
    };
    assert!(call("Door => wall").fails(SHUT).warnings.is_empty());
    call(r#"layer("sky") => -1"#).fails(&["`sky`", "cut off"]);

    let shifted = int_grid("Haze", 16, json!([1, 1, 1]));
    let folder = ldtk(json!([int_grid("Ground", 0, json!([1, 0, 0])), shifted]));
    let call = |arms: &str| {
        folder.level(&format!(r#"file = "a.ldtk", {ENDS}, legend = {{ {arms}, _ => 0 }}"#))
    };
    assert_eq!(call(r#"Wall => -1, layer("Haze") => 0"#).quiet().rooms(), "S-1 . E");
    call(r#"layer("Haze") => -1"#).fails(&["`Haze`", "cut off"]);
    file(
        "a.tmx",
        objects(1, r#"<object x="40" y="0" width="32" height="16"/>"#),
        &format!("{ENDS}, legend = {{ _ => -9 }}"),
    )
    .fails(&["centre is outside"]);
}

#[test]
fn shapes_cover_the_rooms_whose_centres_they_hold() {
    let call = |object: &str| {
        file(
            "a.tmx",
            objects(3, object),
            "moves = four_way, start = (0, 0), exits = [(0, 0)], legend = { layer(\"things\") => each(-1) }",
        )
        .rooms()
        .replace("SE-1", "-1")
        .replace("SE", ".")
    };
    assert_eq!(
        call(r#"<object x="32" y="0" width="32" height="16" rotation="90"/>"#),
        ". -1 . / . -1 . / . . ."
    );
    assert_eq!(
        call(r#"<object gid="1" x="16" y="16" width="32" height="16" rotation="90"/>"#),
        ". . . / . -1 . / . -1 ."
    );
    assert_eq!(
        call(r#"<object x="4" y="4" width="40" height="40"><ellipse/></object>"#),
        ". -1 . / -1 -1 -1 / . -1 ."
    );
    assert_eq!(
        call(r#"<object x="0" y="0"><polygon points="0,0 16,0 16,32 48,32 48,48 0,48"/></object>"#),
        "-1 . . / -1 . . / -1 -1 -1"
    );
}

#[test]
fn many_objects_over_one_row_add_up() {
    let wide = r#"<object type="Fog" x="0" y="0" width="48" height="16"/>"#.repeat(9);
    let map =
        objects(2, &format!(r#"{wide}<object type="Rock" x="16" y="0" width="16" height="16"/>"#));
    let read = file(
        "a.tmx",
        map,
        &format!("{ENDS}, legend = {{ Rock => (wall, tag(1)), Fog => (each(-1), tag(2)) }}"),
    );
    assert_eq!(read.rooms(), "S-9 # E-9 / . . .");
    assert_eq!(read.one().rooms().map(|room| room.tag).collect::<Vec<_>>(), [2, 1, 2, 0, 0, 0]);
}

#[test]
fn a_thin_wall_is_a_doubt() {
    let call = |object: &str| {
        file(
            "a.tmx",
            objects(3, object),
            "moves = four_way, start = (0, 0), exits = [(0, 2)], legend = { _ => wall }",
        )
    };
    call(r#"<object x="16" y="0" width="4" height="48"/>"#).fails(&["thinner than a room"]);
    call(r#"<object x="20" y="0" width="48" height="4" rotation="90"/>"#)
        .fails(&["thinner than a room"]);
    call(r#"<object x="16" y="0"><polygon points="0,0 3,0 3,48 0,48"/></object>"#)
        .fails(&["thinner than a room"]);
    for x in [16, 19, 25, 28] {
        call(&format!(r#"<object x="{x}" y="0" width="2" height="44"/>"#))
            .fails(&["thinner than a room"]);
        // There is a way around the end of a shorter one, and the route takes it.
        let around = call(&format!(r#"<object x="{x}" y="0" width="2" height="32"/>"#));
        assert_eq!(around.one().route().count(), 7);
    }
    call(r#"<object x="22" y="0" width="4" height="48"/>"#).fails(SHUT);
    for covering in
        [r#"x="16" y="0" width="16" height="36""#, r#"x="17" y="1" width="4" height="4""#]
    {
        call(&format!("<object {covering}/>")).quiet().one();
    }
}

#[test]
fn tiled_opens_these_and_so_do_we() {
    let ground = layer("ground", r#"width="3" height="1""#, "1,1,1");
    for odd in [
        r#"<tileset firstgid="9" source=":/automap-tiles.tsx"/>"#,
        r#"<tileset firstgid="9" name="props" tilewidth="0" tileheight="0"/>"#,
        &layer("small", r#"width="2" height="1""#, "0,0"),
    ] {
        assert_eq!(
            file(
                "a.tmx",
                tmx(1, &format!("{odd}{ground}")),
                &format!("{ENDS}, legend = {{ _ => -1 }}")
            )
            .quiet()
            .one()
            .min_hp(),
            4
        );
    }
}

fn int_grid(name: &str, offset: i32, cells: Value) -> Value {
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

fn ldtk(layers: Value) -> Folder {
    Folder::new()
        .with("a.ldtk", ldtk_project(json!([{ "identifier": "A", "layerInstances": layers }])))
}

#[test]
fn an_arm_that_names_a_tag_or_a_tileset_reads_its_tiles() {
    // Many tiles, so that their list is parsed only when it is read.
    let tiles =
        [vec![json!({ "px": [16, 0], "t": 5 })], vec![json!({ "px": [0, 0], "t": 2 }); 100]]
            .concat();
    let ground = int_grid("Ground", 0, json!([0, 0, 0]));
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
                    r#"file = "a.ldtk", {ENDS}, legend = {{ Solid => -2, _ => wall }}"#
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
    walls(&folder, "a.ldtk", r#"has("locked")"#).fails(&["lacks the `locked`"]);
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
