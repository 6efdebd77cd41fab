//! Tiled maps: their data, tilesets and layers. Objects are in `tiled_objects`.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use super::damage::survive;
use super::random::Random;
use super::{Folder, Outcome, as_saved, file};

pub const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="9" columns="3"><tile id="0" type="Stone"/><tile id="1" class="Rat"><properties><property name="bite" type="int" value="2"/></properties></tile></tileset>"#;
const RULES: &str = "moves = four_way, potions = refill, start = (0, 0), exits = [(0, 0)]";
/// Reads each tile of `t` as minus its gid.
const GIDS: &str = r#"tileset("t", 0) => -1, tileset("t", 1) => -2, tileset("t", 2) => -3"#;

pub fn tmx(attributes: &str, inside: &str) -> String {
    let defaults = [
        ("orientation", "orthogonal"),
        ("width", "3"),
        ("height", "2"),
        ("tilewidth", "16"),
        ("tileheight", "16"),
    ];
    let missing =
        defaults.iter().filter(|pair| !format!(" {attributes}").contains(&format!(" {}=", pair.0)));
    let defaults: String = missing.map(|(key, value)| format!(" {key}=\"{value}\"")).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\"{defaults} \
         {attributes}>\n{inside}\n</map>\n"
    )
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer width="3" height="2" {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

fn read(attributes: &str, inside: &str, arms: &str) -> Outcome {
    file(
        "a.tmx",
        tmx(attributes, &format!("{TILESET}{inside}")),
        &format!("{RULES}, legend = {{ {arms} }}"),
    )
}

fn encode(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

/// One 3×2 layer in every encoding, as `(file name, content)`.
fn encodings(gids: &[u32]) -> Vec<(&'static str, String)> {
    let xml = |data: String| {
        (
            "a.tmx",
            tmx("", &format!(r#"{TILESET}<layer name="l" width="3" height="2">{data}</layer>"#)),
        )
    };
    let json = |mut layer: serde_json::Value| {
        layer.as_object_mut().unwrap().extend(
            json!({ "type": "tilelayer", "name": "l", "width": 3, "height": 2 })
                .as_object()
                .unwrap()
                .clone(),
        );
        let tileset = json!({ "firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16 });
        let map = json!({ "type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": [layer] });
        ("a.json", map.to_string())
    };
    let element =
        |&gid: &u32| if gid == 0 { "<tile/>".to_owned() } else { format!("<tile gid=\"{gid}\"/>") };
    let mut all = vec![
        xml(format!(
            "<data encoding=\"csv\">\n{}\n</data>",
            format!("{gids:?}").trim_matches(['[', ']'])
        )),
        xml(format!("<data>{}</data>", gids.iter().map(element).collect::<String>())),
        json(json!({ "data": gids })),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = encode(gids, compression);
        all.push(xml(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n   {data}\n  </data>"
        )));
        all.push(json(json!({ "encoding": "base64", "compression": compression, "data": data })));
    }
    all
}

#[test]
fn every_encoding_gives_the_same_tiles_whatever_their_flips() {
    let random = &mut Random(5);
    let options = format!("{RULES}, legend = {{ {GIDS} }}");
    for _ in 0..10 {
        let ids: Vec<i32> = (0..6).map(|_| random.within(-3..=0)).collect();
        let gids: Vec<u32> =
            ids.iter().map(|id| id.unsigned_abs() | (random.below(16) as u32) << 28).collect();
        for (name, text) in encodings(&gids) {
            assert_eq!(file(name, &text, &options).grid().concat(), ids, "{text}");
        }
    }
    for (name, text) in &encodings(&[1, 2, 3, 0, 0, 0])[1..3] {
        as_saved(text).into_iter().for_each(|bytes| {
            assert_eq!(file(name, bytes, &options).rooms(), "SE-1 -2 -3 / . . .")
        });
    }
}

#[test]
fn the_count_of_cells_is_checked() {
    for gids in [&[1; 5][..], &[1; 7]] {
        for (name, text) in encodings(gids) {
            file(name, text, RULES).fails(&["layer `l`", "damaged"]);
        }
    }
}

#[test]
fn a_layer_may_be_larger_than_its_map_and_has_no_bare_numbers() {
    read(r#"width="2" height="3""#, &layer("name='l'", "0,0,0,0,0,1"), "_ => -1")
        .fails(&["cut off"]);
    read("", "", "0..=5 => wall").fails(&["tileset("]);
}

#[test]
fn data_that_inflates_without_end_is_cut_short() {
    for compression in ["zlib", "gzip", "zstd"] {
        let data = format!(
            r#"<data encoding="base64" compression="{compression}">{}</data>"#,
            encode(&vec![0; 300_000], compression)
        );
        read("", &format!(r#"<layer name="l" width="3" height="2">{data}</layer>"#), "")
            .fails(&["inflates past the 24 bytes"]);
    }
}

#[test]
fn a_gid_belongs_to_the_greatest_firstgid_not_above_it() {
    let others = r#"<tileset firstgid="5000" name="v" tilewidth="1" tileheight="1"/><tileset firstgid="10" name="u" tilewidth="1" tileheight="1"/>"#;
    let arms = r#"tileset("t", 8) => -1, tileset("u", 0 | 2..=3) => -2, tileset("v", 1) => -3"#;
    assert_eq!(
        read("", &(others.to_owned() + &layer("name='l'", "0,9,10,13,5001,0")), arms).rooms(),
        "SE -1 -2 / -2 -3 ."
    );
    read("", "", r#"tileset("tt", 1) => 0"#).fails(&["no tileset `tt`", "did you mean `t`?"]);
    file("a.tmx", tmx("", &layer("name='l'", "0,0,0,0,0,7")), RULES)
        .fails(&["tile 7 is in no tileset"]);
}

#[test]
fn tilesets_and_templates_are_found_beside_the_file_that_names_them_in_either_syntax() {
    let objects = r#"<objectgroup name="o"><object id="1" template="../parts/rat.tj" x="16" y="16"/></objectgroup>"#;
    let folder = Folder::new()
        .with("maps/a.tmx", tmx("", &format!(r#"<tileset firstgid="1" source="../parts/a.tsj"/>{}{objects}"#, layer("name='l'", "0,0,0,1,0,0"))))
        .with("parts/a.tsj", r#"{"type":"tileset","name":"a","tilewidth":16,"tileheight":16,"image":"missing.png","tiles":[{"id":0,"type":"Stone"}]}"#)
        .with("parts/rat.tj", r#"{"type":"template","tileset":{"firstgid":1,"source":"sets/t.tsx"},"object":{"gid":2}}"#)
        .with("parts/sets/t.tsx", TILESET);
    let call = || {
        folder.level(&format!(r#"file = "maps/a.tmx", {RULES}, legend = {{ Stone => wall, Rat => -property("bite") }}"#))
    };
    assert_eq!((call().rooms().as_str(), call().opened.len()), ("SE -2 . / # . .", 4));
    std::fs::remove_file(folder.0.join("parts/sets/t.tsx")).unwrap();
    call().fails(&["does not exist", "rat.tj names it as a tileset"]);
}

#[test]
fn a_file_that_includes_itself_is_refused() {
    read("", r#"<tileset firstgid="10" source="./a.tmx"/>"#, "").fails(&["includes itself"]);
    let folder = Folder::new()
        .with("a.tmx", tmx("", r#"<tileset firstgid="1" source="b.tsx"/>"#))
        .with("b.tsx", r#"<tileset source="c.tsx"/>"#)
        .with("c.tsx", r#"<tileset source="b.tsx"/>"#)
        .with("d.tmx", tmx("", r#"<objectgroup name="o"><object template="e.tx"/></objectgroup>"#))
        .with("e.tx", r#"<template><object template="e.tx"/></template>"#);
    folder.level(&format!("file = \"a.tmx\", {RULES}")).fails(&["`b.tsx` includes itself"]);
    folder.level(&format!("file = \"d.tmx\", {RULES}")).fails(&["`e.tx` includes itself"]);
}

#[test]
fn an_infinite_map_is_the_box_around_its_tiles() {
    let chunks = |far: i64| {
        format!(
            r#"<layer name="l" width="900" height="1"><data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="{far}" y="0" width="2" height="2">0,2,0,0</chunk></data></layer>
            <objectgroup name="o"><object name="x" x="8" y="-8"><point/></object></objectgroup>"#
        )
    };
    let infinite = r#"infinite="1" width="9000""#;
    assert_eq!(
        read(infinite, &chunks(0), "Stone => -1, Rat => -2, x => -3").rooms(),
        "SE-1 -3 . / . . -2"
    );
    read(infinite, &chunks(0), "Stone | x => 0").fails(&["room (1, 2) (x 1, y 0 in the editor)"]);
    read(infinite, &chunks(1_000_000_000), "")
        .fails(&["1000000003 columns", "box around its tiles"]);
    read(infinite, "", "").fails(&["has no tiles"]);
    read(r#"width="1000000000""#, "", "").fails(&["1000000000 columns"]);
}

#[test]
fn groups_nest_and_their_offsets_add_up_from_the_lowest_tile_layer_read() {
    let inside = format!(
        r#"{}<imagelayer name="sky"/><group name="outer" offsetx="110" visible="0"><group name="inner" offsetx="3">{}
        <objectgroup name="o" offsety="16"><object name="x" x="4" y="0"/></objectgroup></group></group>"#,
        layer("name='ground' offsetx='100'", "0,0,0,1,0,0"),
        layer("name='top'", "2,0,2,0,0,0"),
    );
    read("", &inside, "Stone => -1, Rat => -2, x => -3").fails(&["`top`", "cut off"]);
    let read = |inside, arms| {
        file(
            "a.tmx",
            tmx("", &format!("{TILESET}{inside}")),
            &format!("{RULES}, allow = [cut_off, wide_objects], legend = {{ {arms} }}"),
        )
    };
    assert_eq!(read(&inside, "Stone => -1, Rat => -2, x => -3").rooms(), "SE -2 . / -1 -3 .");
    assert_eq!(
        read(&inside, r#"layer("top") => -5, layer("outer") => -7, _ => 0"#).rooms(),
        "SE -5 . / . -7 ."
    );
    let only_inner = format!(r#"{RULES}, layers = ["inner"], legend = {{ Rat => -2, x => -3 }}"#);
    assert_eq!(
        file("a.tmx", tmx("", &format!("{TILESET}{inside}")), &only_inner).rooms(),
        "SE-2 . -2 / -3 . ."
    );
    read(&inside, r#"layer("walls") => wall"#)
        .fails(&["`ground`, `outer`, `inner`, `top` and `o`"]);
}

#[test]
fn slanted_grids_undo_their_slant_and_other_grids_are_refused() {
    let layers = |x, y| {
        layer("name='a'", "0,0,0,0,0,0")
            + &layer(&format!("name='b' offsetx='{x}' offsety='{y}'"), "1,0,0,0,0,0")
    };
    assert_eq!(
        read(r#"orientation="isometric" tilewidth="32""#, &layers(16, 24), GIDS).rooms(),
        "SE . . / . . -1"
    );
    assert_eq!(
        read(r#"orientation="oblique" skewx="16" skewy="4""#, &layers(32, 20), GIDS).rooms(),
        "SE . . / . -1 ."
    );
    read(r#"orientation="oblique" skewx="16" skewy="16""#, "", "").fails(&["skew"]);
    for orientation in ["hexagonal", "staggered"] {
        read(&format!("orientation=\"{orientation}\""), "", "")
            .fails(&[&format!("a `{orientation}` map")]);
    }
}

#[test]
fn old_files_are_read() {
    let old = r#"{"orientation":"orthogonal","width":2,"height":1,"tilewidth":16,"tileheight":16,"version":1,
        "tilesets":[{"firstgid":1,"name":"t","tilewidth":16,"tileheight":16,"tiles":{"1":{"type":"Rat"}},"tileproperties":{"1":{"bite":"4"}}}],
        "layers":[{"type":"tilelayer","name":"l","width":2,"height":1,"data":[0,2]},
        {"type":"objectgroup","name":"o","objects":[{"type":"Rat","x":1,"y":1,"properties":{"bite":3}}]}]}"#;
    assert_eq!(
        file("a.json", old, &format!("{RULES}, legend = {{ Rat => -property(\"bite\") }}")).rooms(),
        "SE-3 -4"
    );
    let dtd = tmx("", "").replace("<map", "<!DOCTYPE map SYSTEM \"map.dtd\">\n<map");
    assert_eq!(file("a.tmx", dtd, RULES).one().cols(), 3);
}

#[test]
fn deep_nesting_and_entities_are_refused() {
    let nested = |depth| "<group name='a/>'>".repeat(depth) + &"</group>".repeat(depth);
    assert_eq!(read("", &nested(63), "").one().cols(), 3);
    read("", &"<group><!--></group>-->".repeat(20_000), "").fails(&["deeper than the limit of 64"]);
    read("", &nested(64), "").fails(&["deeper than the limit of 64"]);
    read("", &nested(100_000), "").fails(&["deeper than the limit of 64"]);
    file("a.tmj", r#"{"layers":["#.repeat(100_000), RULES).fails(&["deeper than the limit of 64"]);
    file("a.tmx", tmx("", "").replace("<map", "<!DOCTYPE map [<!ENTITY a 'b'>]><map"), RULES)
        .fails(&["entities"]);
}

#[test]
fn damaged_maps() {
    let all = encodings(&[1, 2, 3, 0, 0, 0]);
    for (name, text) in [&all[0], &all[2]] {
        file(name, &text[..text.len() - 9], RULES)
            .fails(&["ends too early", &format!("at {name}:")]);
    }
    for (name, text) in [&all[0], &all[2], &all[5], &all[10]] {
        assert!(
            survive(name, text.as_bytes(), "start = (0, 0), exits = [(0, 0)], legend = { _ => 0 }")
                > 100
        );
    }
}

#[test]
fn the_first_try_lists_what_the_map_holds() {
    let objects = r#"<objectgroup name="things"><object id="1" type="Player" name="bob" x="1" y="1"/><object id="2" name="way out" x="40" y="20"/>
        <object id="3" x="20" y="1"><properties><property name="to" value="cellar"/></properties></object><object id="4" x="20" y="20"/></objectgroup>"#;
    let map = tmx("", &format!("{TILESET}{}{objects}", layer("name='l'", "0,0,1,1,5,0")));
    let first = file("a.tmx", &map, "moves = four_way");
    first.fails(&[
        "Stone => ?, // 2 times, first at a.tmx, layer `l`, room (0, 2)",
        r#"tileset("t", 4) => ?"#,
        "Player => ?, // 1 time, first at a.tmx, layer `things`, room (0, 0) (x 0, y 0 in the \
         editor), object 1",
        r#"has("to", "cellar") if unnamed() => ?"#,
        r#"unnamed() if layer("things") => ?"#,
    ]);
    let arms = first
        .offered_arms()
        .replace("Player => 0", "Player => start")
        .replace("out\" => 0", "out\" => exit");
    assert_eq!(
        file("a.tmx", &map, &format!("moves = four_way, legend = {{ {arms} }}")).rooms(),
        "S . . / . . E"
    );
    assert_eq!(
        file("a.tmx", tmx("", ""), "moves = four_way").errors().len(),
        2,
        "an editor's level gets no corners"
    );
}

#[test]
fn a_renamed_layer_is_named_beside_the_one_that_the_legend_asks_for() {
    let map = |name: &str| {
        tmx("", &format!("{TILESET}{}", layer(&format!("name={name:?}"), "1,1,1,1,1,1")))
    };
    let folder = Folder::new().with("a.tmx", map("ground")).with("b.tmx", map("Terrain"));
    let help = "asks for the layer `ground`, which `b` lacks, and no arm names its layer `Terrain`";
    for rest in ["", "_ => wall"] {
        folder.write("base.dungeon", format!(r#"legend = {{ layer("ground") => 0, {rest} }}"#));
        let rules =
            r#"include = "base.dungeon", moves = four_way, start = (0, 0), exits = [(1, 2)]"#;
        folder.level(&format!(r#"file = "a.tmx", {rules}"#)).one();
        for source in [r#"file = "b.tmx""#, r#"files = ["*.tmx"]"#] {
            let outcome = folder.levels(&format!("{source}, {rules}"));
            assert!(outcome.errors()[0].contains(help), "{:?}", outcome.errors());
        }
    }
}
