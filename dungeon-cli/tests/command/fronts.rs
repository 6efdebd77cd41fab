//! The macros, `Loader` and the command give the same levels and the same words.

use std::fmt::Write;
use std::path::Path;

use serde_json::Value;

use crate::desk::{Run, command};
use crate::project::{Project, checkout};

fn check(project: &Project, rules: &str) -> Vec<Value> {
    let mut check = command(&["check", "--json", rules]);
    check.current_dir(&project.folder);
    Run::of(check).json()
}

/// Each case is a rules file, in which `DIR` stands for `folder`.
fn compare(name: &str, folder: &Path, passing: &[String], failing: &[String]) {
    let project = Project::new(name, r#""load", "tiled", "ldtk""#);
    let save = |name: String, rules: &str| {
        project.write(&name, rules.replace("DIR", &folder.to_string_lossy().replace('\\', "/")));
        name
    };
    let mut main = String::new();
    let mut lib = String::new();
    let mut healths = String::new();
    let mut words = Vec::new();
    for (i, rules) in passing.iter().enumerate() {
        let path = save(format!("good{i}.dungeon"), rules);
        writeln!(
            main,
            "dungeon::check!(include = {path:?}, allow = [new_files]); same(dungeon::levels!(include = {path:?}), \
             {path:?});"
        )
        .unwrap();
        for line in check(&project, &path) {
            assert_eq!(line["diagnostics"], serde_json::json!([]), "{rules}");
            writeln!(healths, "{}", line["min_hp"]).unwrap();
        }
    }
    for (i, rules) in failing.iter().enumerate() {
        let path = save(format!("bad{i}.dungeon"), rules);
        writeln!(
            main,
            "println!(\"{{}}\", Loader::open({path:?}).and_then(|loader| \
             loader.levels()).unwrap_err());"
        )
        .unwrap();
        writeln!(lib, "pub const L{i}: &[dungeon::Level] = dungeon::levels!(include = {path:?});")
            .unwrap();
        let lines = check(&project, &path);
        let diagnostics = lines.iter().flat_map(|line| line["diagnostics"].as_array().unwrap());
        let own: Vec<String> = diagnostics
            .map(|diagnostic| diagnostic["message"].as_str().unwrap().to_owned())
            .collect();
        writeln!(healths, "{}", own.join("\n\n")).unwrap();
        words.extend(own);
    }
    let same = r#"fn same(built: &[Level], path: &str) {
        let loaded = Loader::open(path).unwrap().levels().unwrap();
        assert_eq!(built, loaded.iter().map(LevelBuf::as_level).collect::<Vec<_>>());
        built.iter().for_each(|level| println!("{}", level.min_hp()));
    }"#;
    project.write(
        "src/main.rs",
        format!("#![deny(deprecated)]\nuse dungeon::*;\n{same}\nfn main() {{ {main} }}"),
    );
    assert_eq!(project.pass("run").0, healths);

    project.write("src/lib.rs", lib);
    let output = project.command("check --lib --message-format=json").output().unwrap().stdout;
    let messages = serde_json::Deserializer::from_slice(&output)
        .into_iter::<Value>()
        .map(|line| line.unwrap()["message"].take());
    let errors = messages.filter(|message| message["level"] == "error");
    assert_eq!(
        errors.map(|error| error["message"].as_str().unwrap().to_owned()).collect::<Vec<_>>(),
        words
    );
    assert!(words.len() >= failing.len());
}

#[test]
fn on_the_manuals_files() {
    let passing = [
        r#"include = "DIR/levels.dungeon""#,
        r#"file = "DIR/hall.csv", legend = { spikes => -5 }, keep_needs = true"#,
        r#"stack = ["DIR/ground.csv", "DIR/things.csv"], legend = { rat => (-2, tag('r'), loot(3)) }"#,
        r#"files = ["DIR/keep.tmx", "DIR/world.ldtk"], except = ["Draft"], moves = four_way,
           legend = { Stone | Wall => wall, Player => start, Stairs | Goal => exit, Lava => each(-3), Goblin => -5, _ => 0 }"#,
    ];
    let failing = [
        r#"include = "DIR/levels.dungeon", max_hp = 2"#,
        r#"include = "DIR/levels.dungeon", expect_hp = { "crypt" => 50 }"#,
        r#"file = "DIR/keep.tmx", moves = four_way"#,
        r#"file = "DIR/vault.txt", moves = right_down, legend = { _ => wall }"#,
        r#"file = "missing.txt""#,
        "[1, 2],\n[3, 4], max_hq = 4",
    ];
    compare(
        "fronts_manual",
        &checkout().join("docs/levels"),
        &passing.map(String::from),
        &failing.map(String::from),
    );
}

#[test]
#[ignore = "needs the folder that DUNGEON_CORPUS names"]
fn on_the_corpus() {
    let corpus = std::env::var_os("DUNGEON_CORPUS").unwrap();
    let bevy = r#"file = "DIR/bevy_ecs_ldtk/tile-based-game.ldtk", legend = { Wall => wall, Player => start, Goal => exit }"#;
    let any = r#"start = (0, 0), exits = [(0, 0)], limits = large, legend = { tileset("tilesheet", 0..) | 1 => -1, layer("Object group") => 0, _ => -1 }"#;
    let passing = [
        format!(r#"{bevy}, except = ["Level_3"]"#),
        r#"stack = ["DIR/zelda/map_FloorBlocks.csv", "DIR/zelda/map_Entities.csv"], format = tiled_csv,
           legend = { 395 => wall, 394 => start, 392 => exit, 390..=393 => -10, empty => -1 }"#.to_owned(),
        r#"file = "DIR/community-rpg/maps/graveyard_dungeon.json", legend = { layer("walls_blocking") => wall,
           has("map_name", "main_map") => (start, open), has("map_name", "graveyard_dungeon_second_level") => exit, layer("searchable") => 0, _ => 0 }"#.to_owned(),
        format!(r#"files = ["DIR/rs-tiled/tiled_base64*.tmx", "DIR/pytiled_parser/template/map.*", "DIR/ldtk/E*.ldtk", "DIR/ldtk/multi*.ldtk"], {any}"#),
    ];
    let failing = [
        bevy.to_owned(),
        format!(r#"file = "DIR/pytiled_parser/hexagonal/map.tmx", {any}"#),
        r#"file = "DIR/ldtk/Entities.ldtk""#.to_owned(),
    ];
    let walked = |rules: String| rules + ", moves = four_way";
    compare("fronts_corpus", Path::new(&corpus), &passing.map(walked), &failing.map(walked));
}
