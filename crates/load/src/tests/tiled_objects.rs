//! Tiled's objects: where they are, what they cover, and what they inherit.

use super::damage::survive;
use super::tiled::{TILESET, tmx};
use super::{Folder, Outcome};

/// A 4×4 map of 16-pixel tiles with these objects.
fn map(attributes: &str, tileset: &str, objects: &str) -> String {
    tmx(
        &format!(r#"width="4" height="4" {attributes}"#),
        &format!(r#"{tileset}<objectgroup name="o">{objects}</objectgroup>"#),
    )
}

fn call(folder: Folder, arms: &str) -> Outcome {
    folder.level(&format!(r#"file = "a.tmx", moves = four_way, potions = refill, start = (3, 3), exits = [(3, 3)], allow = [thin_walls], legend = {{ {arms} }}"#))
}

fn read(objects: &str, arms: &str) -> Outcome {
    call(Folder::new().with("a.tmx", map("", TILESET, objects)), arms)
}

/// The rooms whose effect is not 0.
#[track_caller]
fn hurt(outcome: &Outcome) -> Vec<(usize, usize)> {
    let grid = outcome.grid();
    (0..16).map(|i| (i / 4, i % 4)).filter(|at| grid[at.0][at.1] != 0).collect()
}

#[test]
fn an_effect_counts_under_the_centre_and_each_wherever_a_rooms_centre_is_covered() {
    let rectangle = r#"<object x="8" y="8" width="32" height="33"/>"#;
    assert_eq!(hurt(&read(rectangle, "_ => -1")), [(1, 1)]);
    assert_eq!(
        read(rectangle, "_ => (-10, each(-1))").rooms(),
        "-1 -1 . . / -1 -11 . . / -1 -1 . . / . . . SE"
    );
    assert_eq!(
        hurt(&read(r#"<object x="17" y="1" width="2" height="2"/>"#, "_ => wall")),
        [(0, 1)]
    );
    assert_eq!(hurt(&read(r#"<object x="16" y="32"><point/></object>"#, "_ => wall")), [(2, 1)]);
    let tagged = read(rectangle, "_ => tag(9)").one();
    assert_eq!([(0, 0), (2, 1), (0, 2)].map(|at| tagged.tag(at)), [9, 9, 0]);
}

#[test]
fn what_is_outside_is_cut_off_and_wholly_outside_is_an_error_unless_it_means_zero() {
    assert_eq!(
        hurt(&read(r#"<object x="-100" y="0" width="116" height="16"/>"#, "_ => wall")),
        [(0, 0)]
    );
    let outside = r#"<object id="7" x="64" y="0" width="16" height="16"/>"#;
    read(outside, "_ => -1").fails(&["wholly outside", "a.tmx, layer `o`, object 7"]);
    assert_eq!(hurt(&read(outside, "_ => 0")), []);
}

#[test]
fn shapes_have_a_centre_and_some_no_known_area() {
    for (shape, name) in [
        (r#"x="16" y="0" width="16" height="48"><ellipse/>"#, "an ellipse"),
        (r#"x="16" y="0" width="16" height="48"><capsule/>"#, "a capsule"),
        (r#"x="16" y="0" width="16" height="48"><text>hi</text>"#, "a text"),
        (r#"x="40" y="0"><polygon points="0,0 -32,0 -32,48"/>"#, "a polygon"),
        (r#"x="0" y="0"><polyline points="0,0 1,1 48,48"/>"#, "a polyline"),
        (r#"x="32" y="0" width="48" height="16" rotation="90">"#, "a rotated rectangle"),
    ] {
        let object = format!("<object {shape}</object>");
        assert_eq!(hurt(&read(&object, "_ => -1")), [(1, 1)], "{name}");
        if ["a capsule", "a text", "a polyline"].contains(&name) {
            read(&object, "_ => wall").fails(&["`wall` covers an area", name, "room (1, 1)"]);
        }
    }
}

#[test]
fn a_tile_objects_place_is_its_anchor() {
    let centre = |attributes: &str, alignment: &str, offset: &str, object: &str| {
        let tileset = format!(
            r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" {alignment}>{offset}<tile id="1"><image width="48" height="48" source="x.png"/></tile></tileset>"#
        );
        hurt(&call(
            Folder::new().with("a.tmx", map(attributes, &tileset, &format!("<object {object}/>"))),
            "_ => -1",
        ))
    };
    let at = r#"gid="1" x="32" y="32""#;
    assert_eq!(centre("", "", "", at), [(1, 2)]);
    assert_eq!(centre("", "", "", r#"gid="4026531841" x="32" y="32""#), [(1, 2)]);
    assert_eq!(centre("", "objectalignment='topright'", "", at), [(2, 1)]);
    assert_eq!(centre("", "objectalignment='center'", "", r#"gid="1" x="20" y="4""#), [(0, 1)]);
    assert_eq!(centre("", "", "", r#"gid="2" x="32" y="32""#), [(0, 3)]);
    assert_eq!(centre("", "", "", &format!("{at} rotation='90'")), [(2, 2)]);
    assert_eq!(centre("", "", "", &format!("{at} rotation='-90'")), [(1, 1)]);
    assert_eq!(
        centre("", "", r#"<tileoffset x="-18" y="8"/>"#, &format!("{at} width='32' height='32'")),
        [(2, 0)]
    );
    let isometric = r#"orientation="isometric" tilewidth="32""#;
    assert_eq!(
        centre(isometric, "", "", r#"gid="1" x="48" y="16" width="32" height="16""#),
        [(0, 2)]
    );
    assert_eq!(centre(isometric, "", "", r#"x="32" y="16" width="16" height="16""#), [(1, 2)]);
    assert_eq!(
        centre(r#"orientation="oblique" skewx="32""#, "", "", r#"gid="1" x="16" y="16""#),
        [(0, 2)]
    );
}

#[test]
fn in_a_slanted_grid_a_picture_covers_one_room_or_an_unknown_area() {
    let walls = |size| {
        let object = format!(r#"<object gid="1" x="32" y="32" width="32" height="{size}"/>"#);
        call(
            Folder::new()
                .with("a.tmx", map(r#"orientation="isometric" tilewidth="32""#, TILESET, &object)),
            "_ => wall",
        )
    };
    assert_eq!(hurt(&walls(16)), [(1, 1)]);
    walls(48).fails(&["larger than a tile"]);
}

#[test]
fn objects_match_by_class_and_name_and_inherit_from_template_then_tile() {
    let own_tileset = TILESET.replace("firstgid=\"1\"", "firstgid=\"50\"");
    let read = |object: &str, arms: &str| {
        let folder = Folder::new()
            .with("a.tmx", map("", TILESET, &format!("<object x='16' y='16' {object}</object>")))
            .with("rat.tx", format!(r#"<template>{own_tileset}<object gid="51"/></template>"#))
            .with("king.tx", format!(r#"<template>{own_tileset}<object gid="51" type="King"><properties><property name="bite" type="int" value="5"/></properties></object></template>"#))
            .with("pool.tx", r#"<template><object name="pool" width="32" height="16" rotation="90"><ellipse/></object></template>"#);
        call(folder, arms)
    };
    let arms = r#"bob => 7, Rat => -property("bite"), King => property("bite"), Stone => wall"#;
    let own_bite = r#"><properties><property name="bite" type="float" value="9.0"/></properties>"#;
    for (object, effect) in [
        ("gid='2'>".to_owned(), -2),
        ("gid='2' class='King'>".to_owned(), 2),
        ("gid='2' name='bob'>".to_owned(), 7),
        ("template='rat.tx'>".to_owned(), -2),
        ("template='king.tx'>".to_owned(), 5),
        (format!("template='king.tx' {own_bite}"), 9),
        ("template='king.tx' type='Rat'>".to_owned(), -5),
        ("template='rat.tx' gid='1'>".to_owned(), dungeon_level::WALL),
    ] {
        assert_eq!(read(&object, arms).grid()[0][1], effect, "{object}");
    }
    assert_eq!(hurt(&read("template='pool.tx'>", "pool => -1")), [(2, 0)]);
    assert_eq!(
        hurt(&read("template='pool.tx' rotation='0' width='32' height='48'>", "pool => -1")),
        [(2, 2)]
    );
    assert_eq!(
        hurt(&read("template='pool.tx' rotation='0' width='44' height='44'>", "pool => each(-1)"))
            .len(),
        6
    );
}

const DOORS: &str = r#"<object id="1" type="Door" x="1" y="1"><properties><property name="locked" type="bool" value="true"/><property name="weight" type="float" value="2.5"/>
    <property name="trap" type="class" propertytype="Trap"><properties><property name="damage" type="int" value="4"/></properties></property></properties></object>
    <object id="2" type="Door" x="17" y="1" rotation="30"><polygon points="0,0 1,1 0,1"/></object>"#;

#[test]
fn properties() {
    for guard in [
        r#"has("locked", true)"#,
        r#"has("locked")"#,
        r#"has("weight", 2.5) && layer("o")"#,
        r#"has("trap.damage", 4)"#,
    ] {
        assert_eq!(
            hurt(&read(DOORS, &format!("Door if {guard} => wall, Door => 0"))),
            [(0, 0)],
            "{guard}"
        );
    }
    assert_eq!(hurt(&read(DOORS, r#"has("locked", false) => wall, Door => 0"#)), []);
    read(DOORS, r#"Door => -property("trap.damage")"#).fails(&[
        "has no property `trap.damage`",
        "layer `o`, room (0, 1)",
        "object 2",
    ]);
    read(DOORS, r#"has("weight") => property("weight"), _ => 0"#)
        .fails(&["is `2.5`", "whole number"]);
}

#[test]
fn damaged_objects() {
    let map = map(
        "",
        TILESET,
        &format!(r#"{DOORS}<object gid="2" x="3" y="30" width="20" height="20"/>"#),
    );
    assert!(
        survive(
            "a.tmx",
            map.as_bytes(),
            "start = (3, 3), exits = [(3, 3)], legend = { Rat => each(-1), _ => -1 }"
        ) > 100
    );
}
