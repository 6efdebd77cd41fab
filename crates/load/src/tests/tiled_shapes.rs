//! Which rooms Tiled's layers and shapes lie in.

use serde_json::json;

use super::file;
use super::ldtk_marks::{int_grid, ldtk};

pub const ENDS: &str = "moves = four_way, start = (0, 0), exits = [(0, 2)]";
pub const SHUT: &[&str] = &["no exit can be reached"];

pub fn tmx(height: usize, inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="{height}" tilewidth="16" tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><tile id="1" type="Door"/></tileset>{inside}</map>"#
    )
}

pub fn objects(height: usize, objects: &str) -> String {
    tmx(height, &format!(r#"<objectgroup name="things">{objects}</objectgroup>"#))
}

pub fn layer(name: &str, attributes: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" {attributes}><data encoding="csv">{cells}</data></layer>"#)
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
            "moves = four_way, start = (0, 0), exits = [(0, 0)], allow = [thin_walls], legend = { layer(\"things\") => each(-1) }",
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
    call(r#"<object x="16" y="0" width="4" height="48"/>"#).fails(&["without holding this room"]);
    call(r#"<object x="20" y="0" width="48" height="4" rotation="90"/>"#)
        .fails(&["without holding this room"]);
    call(r#"<object x="16" y="0"><polygon points="0,0 3,0 3,48 0,48"/></object>"#)
        .fails(&["without holding this room"]);
    for x in [16, 19, 25, 28] {
        call(&format!(r#"<object x="{x}" y="0" width="2" height="44"/>"#))
            .fails(&["without holding this room"]);
        // There is a way around the end of a shorter one, and the route takes it.
        let around = call(&format!(r#"<object x="{x}" y="0" width="2" height="32"/>"#));
        assert_eq!(around.one().route().count(), 7);
    }
    call(r#"<object x="22" y="0" width="4" height="48"/>"#).fails(SHUT);
    for covering in
        [r#"x="16" y="0" width="16" height="34""#, r#"x="17" y="1" width="4" height="4""#]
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
