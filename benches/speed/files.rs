//! Whole `rustc` runs on levels in files.

use std::io::Write;

use base64::Engine;
use serde_json::json;

use crate::compiler::{Compiler, level, program};
use crate::random::{Random, literal};
use crate::{medians, seconds, square};

const RULES: &str =
    "moves = right_down, start = (0, 0), exits = [(199, 199)], legend = { _ => -1 }";

fn csv(grid: &[Vec<i32>]) -> String {
    literal(grid).replace("], [", "\n").replace([' ', '[', ']'], "")
}

fn base64(gids: &[i32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    let level = flate2::Compression::default();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "zstd" => {
            packed = ruzstd::encoding::compress_to_vec(
                &bytes[..],
                ruzstd::encoding::CompressionLevel::Fastest,
            )
        }
        _ => packed = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

/// Three layers of 200×200 in each of the editors' formats, as `(name, file, content)`.
fn editor_files() -> Vec<(&'static str, &'static str, String)> {
    let random = &mut Random(3);
    let layers = [100, 30, 10].map(|filled| {
        (0..40_000)
            .map(|_| if random.percent(filled) { random.within(1..=16) } else { 0 })
            .collect::<Vec<_>>()
    });
    let tmx = |data: &dyn Fn(&[i32]) -> String| {
        let layers: String = layers
            .iter()
            .map(|gids| {
                format!(r#"<layer name="l" width="200" height="200">{}</layer>"#, data(gids))
            })
            .collect();
        format!(
            r#"<map orientation="orthogonal" width="200" height="200" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8"/>{layers}</map>"#
        )
    };
    let packed = |compression| {
        tmx(&|gids| {
            format!(
                r#"<data encoding="base64" compression="{compression}">{}</data>"#,
                base64(gids, compression)
            )
        })
    };
    let tmj = json!({
        "type": "map", "orientation": "orthogonal", "width": 200, "height": 200, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{ "firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8 }],
        "layers": layers.each_ref().map(|gids| json!({ "type": "tilelayer", "name": "l", "width": 200, "height": 200, "data": gids })),
    });
    let int_grid = |cells| json!({ "__type": "IntGrid", "__identifier": "l", "__cWid": 200, "__cHei": 200, "__gridSize": 8, "intGridCsv": cells });
    let ldtk = json!({ "jsonVersion": "1.5.3", "defs": {}, "levels": [{ "identifier": "l", "layerInstances": layers.each_ref().map(int_grid) }] });
    vec![
        (
            "Tiled XML, CSV",
            "csv.tmx",
            tmx(&|gids| format!(r#"<data encoding="csv">{}</data>"#, csv(&[gids.to_vec()]))),
        ),
        ("Tiled XML, base64", "plain.tmx", packed("")),
        ("Tiled XML, zlib", "zlib.tmx", packed("zlib")),
        ("Tiled XML, gzip", "gzip.tmx", packed("gzip")),
        ("Tiled XML, zstd", "zstd.tmx", packed("zstd")),
        (
            "Tiled XML, <tile> elements",
            "tiles.tmx",
            tmx(&|gids| {
                format!(
                    "<data>{}</data>",
                    gids.iter().map(|gid| format!("<tile gid=\"{gid}\"/>")).collect::<String>()
                )
            }),
        ),
        ("Tiled JSON", "map.tmj", tmj.to_string()),
        ("LDtk", "world.ldtk", ldtk.to_string()),
    ]
}

/// Writes random maps of 32×32, and gives the settings that read them.
fn campaign(compiler: &Compiler, count: usize) -> String {
    let random = &mut Random(4);
    let maps: Vec<String> = (0..count).map(|i| format!("maps{count}/{i}.txt")).collect();
    for map in &maps {
        let row =
            |_| (0..32).map(|_| b"....^^+x"[random.below(8)] as char).collect::<String>() + "\n";
        compiler.folder.write(map, (0..32).map(row).collect::<String>());
    }
    let legend = "legend = { '^' => -4, 'x' => -9, '+' => 6 }";
    format!("files = {maps:?}, moves = right_down, start = (0, 0), exits = [(31, 31)], {legend}")
}

/// `dungeon check` against the macro.
pub fn command(compiler: &Compiler) {
    compiler.folder.write("many.dungeon", campaign(compiler, 1000));
    let source = program("&[Level]", r#"levels!(include = "many.dungeon")"#);
    let mut check = compiler.dungeon(&["check", "many.dungeon"]);
    let times = medians(11, 2, |case| match case {
        0 => compiler.milliseconds(&source),
        _ => 1000.0 * seconds(|| assert!(check.output().unwrap().status.success())),
    });
    println!(
        "1,000 maps: levels! {:.0} ms, dungeon check {:.0} ms, {:.1}× faster",
        times[0],
        times[1],
        times[0] / times[1]
    );
}

pub fn report(compiler: &Compiler) {
    let call = format!("levels!({})", campaign(compiler, 100));
    let mut cases = vec![("100 maps of 32×32", program("&[Level]", &call))];
    let tables = [
        ("CSV", "a.csv", csv(&square(200, 0, 1))),
        ("CSV, 10% walls", "b.csv", csv(&square(200, 10, 1))),
        ("JSON array", "a.json", literal(&square(200, 0, 1))),
    ];
    for (options, files) in [("", tables.to_vec()), (RULES, editor_files())] {
        for (name, file, content) in files {
            compiler.folder.write(file, content);
            // What only `_` takes of an IntGrid would be in doubt.
            let options =
                options.replace("_ =>", if file.ends_with("ldtk") { "1..=99 =>" } else { "_ =>" });
            cases.push((name, level(&format!("file = {file:?}, {options}"))));
        }
    }
    compiler.against_plain_array(&cases);

    let one = campaign(compiler, 100).replace("-4", "-SPIKES") + ", constants = { SPIKES = 4 }";
    let three = format!(
        "{one}, difficulties = {{ easy = {{ SPIKES = 2 }}, normal = {{}}, hard = {{ SPIKES = 6 }} \
         }}"
    );
    let checks =
        [campaign(compiler, 100), one, three].map(|input| format!("dungeon::check!({input});"));
    let times = compiler.times(&checks.each_ref().map(String::as_str));
    println!(
        "check! on 100 maps: constants / none {:.2}×, three difficulties / one {:.2}×",
        times[1] / times[0],
        times[2] / times[1]
    );
}
