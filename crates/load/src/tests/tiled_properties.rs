//! The properties of Tiled's objects, and the defaults of their classes.

use serde_json::{Value, json};

use super::tiled_shapes::{ENDS, SHUT, layer, objects, tmx};
use super::{Folder, Outcome};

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
pub fn walls(folder: &Folder, name: &str, pattern: &str) -> Outcome {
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
        assert!(walls(&folder, name, locked).errors()[0].contains("`locked`"));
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
