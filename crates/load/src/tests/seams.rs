//! Where the parts of a world meet, and the jumps between them.

use serde_json::{Value, json};

use super::mechanics::route;
use super::open_locks::project;
use super::references::{ldtk, tiled};
use super::{Folder, Outcome, file};

const RULES: &str = r#"moves = four_way, legend = { Start => start, Exit => exit, Wall => wall, Pad => 0,
    Up => stairs(next), Down => stairs(previous), Port => teleport(property("to")) }"#;

fn ldtk_world(levels: &[Value]) -> Outcome {
    Folder::new().with("a.ldtk", project(levels)).level(&format!(r#"world = "a.ldtk", {RULES}"#))
}

/// The map `a` at the origin, and `b` at these pixels.
fn tiled_world(a: &str, b: &str, (x, y): (i32, i32), rules: &str) -> Outcome {
    let world = json!({ "maps": [{ "fileName": "a.tmx", "x": 0, "y": 0 }, { "fileName": "more/b.tmx", "x": x, "y": y }] });
    Folder::new()
        .with("w.world", world.to_string())
        .with("a.tmx", a)
        .with("more/b.tmx", b)
        .level(&format!(r#"world = "w.world", {rules}"#))
}

#[test]
fn floors_go_by_depth() {
    let top = |depth| ldtk::level("t", (0, 0, depth), "Down Exit");
    let west = ldtk::level("w", (0, 0, -1), "Start Pad");
    let east = ldtk::level("e", (32, 0, -1), "Pad Up");
    assert_eq!(route(ldtk_world(&[top(0), west.clone(), east.clone()]).quiet()).len(), 6);
    ldtk_world(&[top(1), west.clone(), east.clone()])
        .fails(&["no level of depth 0", "missing_floors"]);
    let blocked = ldtk::level("m", (0, 0, 0), "Down Wall Up");
    ldtk_world(&[west.clone(), east.clone(), top(1), blocked]).fails(&["no exit can be reached"]);
    ldtk_world(&[west, east, ldtk::level("t", (0, 64, -1), "Down Exit")]).fails(&["no far end"]);
}

#[test]
fn the_stairs_back_from_the_first_floor_are_floor() {
    let levels =
        [ldtk::level("a", (0, 0, 0), "Start Down Up"), ldtk::level("b", (0, 0, 1), "Down Exit")];
    assert_eq!(ldtk_world(&levels).quiet().one().mechanics((0, 1)).count(), 0);
}

#[test]
fn a_point_is_a_far_end() {
    let read = |col: i32| {
        let mut level = ldtk::level("b", (32, 0, 0), "Port Wall Port Exit Wall Pad");
        for port in [0, 2] {
            level["layerInstances"][0]["entityInstances"][port]["fieldInstances"][0]["__value"] =
                json!({ "cx": col, "cy": 0 });
        }
        ldtk_world(&[ldtk::level("a", (0, 0, 0), "Start Pad"), level])
    };
    assert_eq!(route(&read(3)), [(0, 0), (0, 1), (0, 2), (0, 5)]);
    read(5).fails(&["no exit can be reached"]);
    assert!(read(-1).errors().iter().all(|error| error.contains("points at no other room")));
}

#[test]
fn a_point_leads_into_no_other_map() {
    let mut level = ldtk::level("a", (0, 0, 0), "Start Port Exit");
    level["layerInstances"][0]["entityInstances"][1]["fieldInstances"][0]["__value"] =
        json!({ "cx": 2, "cy": 0 });
    let legend = r#"Start => start, Exit => exit, Port => teleport("b", property("to"))"#;
    file(
        "a.ldtk",
        super::open_locks::project(&[level]),
        &format!("moves = four_way, legend = {{ {legend} }}"),
    )
    .fails(&["the Point `to`", "refer to an entity there"]);
}

/// A row whose `to` properties are text, and in which `Pad` objects are called `Yard`.
fn named(row: &str) -> String {
    tiled::map(row)
        .replace(r#"type="object""#, r#"type="string""#)
        .replace(r#"type="Pad""#, r#"type="Pad" name="Yard""#)
}

#[test]
fn a_property_names_a_tiled_object_before_another_jump() {
    assert_eq!(route(&file("a.tmx", named("Start Port>yard Wall Pad Exit"), RULES)).len(), 4);
    file("a.tmx", named("Start Port>yard Wall Port>yard Exit Wall Pad"), RULES)
        .fails(&["no exit can be reached"]);
    assert_eq!(route(&file("a.tmx", named("Start Port>red Wall Port>red Exit"), RULES)).len(), 4);
}

#[test]
fn a_jump_can_name_a_map_and_a_far_end_in_it() {
    let read = |map: &str, meaning: &str| {
        let rules = RULES.replace(
            r#"teleport(property("to"))"#,
            &format!(r#"{meaning}(property("to"), "yard")"#),
        );
        tiled_world(&named(&format!("Pad Start Port>{map}")), &named("Pad Exit"), (0, 64), &rules)
    };
    for map in ["more/b.tmx", "B", "../more/b.tmj"] {
        assert_eq!(route(&read(map, "teleport")), [(0, 1), (0, 2), (4, 0), (4, 1)]);
    }
    assert_eq!(route(&read("b", "stairs")).len(), 4);
    read("a", "teleport").fails(&["no exit can be reached"]);
    for map in ["c", "old/b.tmx"] {
        read(map, "teleport").fails(&["names a map that is not one part"]);
    }
}

#[test]
fn a_gap_or_an_overhang_that_opens_a_way_is_a_doubt() {
    let (a, b) = (tiled::map("Start Pad"), tiled::map("Pad Exit"));
    tiled_world(&a, &b, (32, 0), RULES).quiet().one();
    tiled_world(&a, &b, (35, 0), RULES).fails(&["`a` and `b`", "less than a room apart"]);
    tiled_world(&a, &b, (0, 18), RULES).fails(&["less than a room apart"]);
    tiled_world(&tiled::map("Start Exit Wall"), &tiled::map("Pad"), (51, 0), RULES).quiet().one();

    let tall = tiled::map("Start Wall Exit").replace(
        r#"x="16" y="0" width="16" height="16""#,
        r#"x="16" y="-1" width="16" height="30""#,
    );
    tiled_world(&tall, &tiled::map("Pad Pad Pad"), (0, 16), RULES)
        .fails(&["`Wall` at (0, 1) in `b`, which hangs over from the part `a`"]);
    tiled_world(&tall, &tiled::map("Pad Wall Pad"), (0, 16), RULES).quiet().fails(&["no exit"]);
}

#[test]
fn levels_that_only_touch_may_share_a_cell_and_its_wall() {
    let read = |row| {
        let mut west = ldtk::level("w", (0, 0, 0), row);
        west["pxWid"] = 36.into();
        ldtk_world(&[west, ldtk::level("e", (36, 0, 0), "Pad Exit")])
    };
    assert_eq!(read("Start Pad Pad").quiet().rooms(), "S . . E");
    read("Start Pad Wall").fails(&["no exit can be reached"]);
}

#[test]
fn maps_may_overlap_where_one_is_empty() {
    let wide = tiled::map("Start Pad").replace(r#"width="2""#, r#"width="4""#);
    let rules = RULES.replace("Pad => 0,", "Pad => 0, empty => wall,");
    assert_eq!(
        tiled_world(&wide, &tiled::map("Pad Exit"), (32, 0), &rules).quiet().rooms(),
        "S . . E"
    );
    assert_eq!(
        tiled_world(&tiled::map("Pad Exit"), &wide, (-32, 0), &rules).quiet().rooms(),
        "S . . E"
    );
    tiled_world(&wide, &tiled::map("Pad Exit"), (16, 0), &rules)
        .fails(&["overlap where both have marks"]);
}

#[test]
fn an_isometric_world_places_each_maps_box() {
    let slanted = |row| {
        tiled::map(row)
            .replace("orthogonal", "isometric")
            .replace(r#"tilewidth="16""#, r#"tilewidth="32""#)
    };
    let deep = slanted("Pad Exit").replace(r#"height="1""#, r#"height="3""#);
    assert_eq!(
        tiled_world(&slanted("Start Pad"), &slanted("Pad Exit"), (32, 16), RULES).quiet().rooms(),
        "S . . E"
    );
    assert_eq!(
        tiled_world(&slanted("Start Pad"), &deep, (0, 16), RULES).quiet().rooms(),
        "S . . E / # # . . / # # . ."
    );
}

#[test]
fn a_pattern_takes_the_visible_files_that_are_maps() {
    let world = Folder::new()
        .with("w.world", r#"{ "patterns": [{ "regexp": "m(\\d+)_(\\d+)", "multiplierX": 32, "multiplierY": 16 }] }"#)
        .with("m0_0.TMX", tiled::map("Start Pad"))
        .with("m1_0.xml", tiled::map("Pad Exit"))
        .with("m1_0.xml.bak", tiled::map("Wall Wall"))
        .with(".m0_0.tmx", tiled::map("Wall Wall"))
        .with("m0_0.json", r#"{ "tune": 3 }"#)
        .with("m0_0.png", [0x89, 0, 0xff]);
    assert_eq!(world.level(&format!(r#"world = "w.world", {RULES}"#)).quiet().rooms(), "S . . E");
    world.write("m2_0.tmx", "<map");
    world.level(&format!(r#"world = "w.world", {RULES}"#)).fails(&["m2_0.tmx"]);
}

#[test]
fn a_jump_with_a_blank_map_stays_in_its_own() {
    let rules = RULES.replace(r#"teleport(property("to"))"#, r#"teleport(property("to"), "yard")"#);
    tiled_world(
        &named("Start Port>x").replace(r#"value="x""#, r#"value="""#),
        &named("Pad Exit"),
        (0, 64),
        &rules,
    )
    .fails(&["no far end"]);
}

#[test]
fn levels_that_meet_only_at_a_corner_do_not_touch() {
    let mut west = ldtk::level("w", (0, 0, 0), "Start Pad Pad");
    west["pxWid"] = 36.into();
    let world = ldtk_world(&[west, ldtk::level("e", (36, 16, 0), "Pad Exit")]);
    assert!(world.errors().iter().any(|error| error.contains("only at a corner")));
}
