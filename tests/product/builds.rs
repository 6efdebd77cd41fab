//! Real Cargo builds: rebuilds, lints, renaming, features, and what ends up in the executable.

use std::fs;

use crate::project::{Project, manifest};

const TMX: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="t.tsx"/><layer name="l" width="1" height="1"><data encoding="csv">1</data></layer>
<objectgroup name="o"><object template="o.tx" x="1" y="1"/></objectgroup></map>"#;
const HP: &str = r#"<properties><property name="hp" type="int" value="?"/></properties>"#;
const LDTK: &str = r#"{"jsonVersion":"1.5.3","defs":{},"levels":[{"identifier":"One","externalRelPath":"one.ldtkl"}]}"#;

#[test]
fn saving_any_file_rebuilds_a_workspace_member_and_nothing_else_does() {
    let tileset = format!(
        r#"<tileset name="t" tilewidth="8" tileheight="8"><tile id="0">{HP}</tile></tileset>"#
    );
    let template = format!("<template><object>{HP}</object></template>");
    let level = r#"{"layerInstances":[{"__type":"IntGrid","__identifier":"g","__cWid":1,"__cHei":1,"__gridSize":8,"intGridCsv":[?]}]}"#;
    let files = [
        ("a.csv", "-?"),
        ("b.csv", "-?"),
        ("t.tsx", &tileset),
        ("o.tx", &template),
        ("one.ldtkl", level),
    ];
    let main = r#"fn main() {
        let csv = dungeon::dungeon!(file = "levels/a.csv") + dungeon::levels!(files = ["levels/b.csv"])[0].min_hp();
        let tiled = dungeon::level!(file = "levels/m.tmx", moves = four_way, start = (0, 0), exits = [(0, 0)], legend = { _ => -property("hp") });
        let ldtk = dungeon::level!(file = "levels/p.ldtk", moves = four_way, start = (0, 0), exits = [(0, 0)], legend = { _ => -value });
        print!("{}", csv + tiled.min_hp() + ldtk.min_hp());
    }"#;
    let project = Project::empty("watched")
        .with("Cargo.toml", "[workspace]\nmembers = [\"game\"]\nresolver = \"3\"\n")
        .with("levels/a.csv", "this is the wrong folder")
        .with(
            "game/Cargo.toml",
            manifest("watched", r#"dungeon = { PATH, features = ["tiled", "ldtk"] }"#),
        )
        .with("game/src/main.rs", main)
        .with("game/levels/m.tmx", TMX)
        .with("game/levels/p.ldtk", LDTK);
    let save = |(name, text): (&str, &str), hp| {
        project.write(&format!("game/levels/{name}"), text.replace('?', hp))
    };
    files.into_iter().for_each(|file| save(file, "1"));
    assert_eq!(project.pass("run").0, "9");
    for (file, sum) in files.into_iter().zip(10..) {
        assert!(!project.pass("build").1.contains("Compiling watched"));
        save(file, "2");
        assert_eq!(project.pass("run").0, sum.to_string(), "{}", file.0);
    }
}

#[test]
fn an_editors_file_without_its_feature_names_the_feature() {
    let project = Project::new("featureless", "")
        .with("a.json", r#"{ "type": "map" }"#)
        .with("b.ldtk", LDTK)
        .with(
            "src/lib.rs",
            r#"pub const ALL: &[dungeon::Level] = dungeon::levels!(files = ["a.json", "b.ldtk"]);"#,
        );
    let output = project.fail("check");
    assert!(
        output.contains(r#"`features = ["tiled"]`"#) && output.contains(r#"`features = ["ldtk"]`"#),
        "{output}"
    );
    let tree = project.pass("tree --edges=normal").0;
    assert!(!["serde", "roxmltree", "flate2"].iter().any(|name| tree.contains(name)), "{tree}");
}

#[test]
fn a_game_compiles_no_solver_for_its_own_target() {
    let tree =
        Project::new("own_target", "").with("src/lib.rs", "").pass("tree --edges no-proc-macro").0;
    assert!(tree.contains("dungeon-level") && tree.lines().count() == 4, "{tree}");
}

#[test]
fn without_features_only_the_core_and_the_level_are_built() {
    let manifest = manifest("bare", "dungeon = { PATH, default-features = false }") + "[workspace]";
    let source = "#![no_std]\nconst _: () = assert!(dungeon::min_hp(&[[-4]]) == 5);";
    let project = Project::empty("bare").with("Cargo.toml", manifest).with("src/lib.rs", source);
    project.pass("check");
    assert_eq!(project.pass("tree").0.lines().count(), 4);
}

#[test]
fn renamed_and_re_exported_without_std_or_alloc_under_strict_lints() {
    let engine = "//! An engine.\n#![no_std]\npub use delve::{check, constants, dungeon, level, \
                  levels, Level};\n";
    let game = r#"//! A game.
#![no_std]
#![no_implicit_prelude]
#![forbid(unsafe_code, unused, missing_docs, unreachable_pub, unused_qualifications, rust_2018_idioms, trivial_casts)]
#![forbid(clippy::all, clippy::pedantic, clippy::nursery, clippy::allow_attributes)]
/// A number.
pub const HP: u32 = ::engine::dungeon![[-1_000_000], limits = large] + ::engine::dungeon!(file = "a.csv");
::engine::check!(file = "a.csv");
/// Numbers.
pub mod open { ::engine::constants!(constants = { A = -1_000_000, B: u64 = 5 }, difficulties = { easy = {}, hard = {} }); }
mod unused { ::engine::constants!(constants = { A = 1, small = 2 }, difficulties = { easy = { A = 3 } }); }
/// A level.
pub static ONE: ::engine::Level<'_> = ::engine::level![[-4, WALL], [1, 0]];
/// Levels.
#[must_use]
pub const fn all() -> &'static [::engine::Level<'static>] {
    ::engine::levels!(files = ["a.csv"])
}
const _: () = ::core::assert!(HP == 1_000_004 && all()[0].min_hp() == 3);
"#;
    let dependency =
        r#"delve = { package = "dungeon", PATH, default-features = false, features = ["macros"] }"#;
    let project = Project::empty("strict")
        .with("engine/Cargo.toml", manifest("engine", dependency))
        .with("engine/src/lib.rs", engine)
        .with("Cargo.toml", manifest("strict", r#"engine = { path = "engine" }"#) + "[workspace]")
        .with("a.csv", "-2")
        .with("src/lib.rs", game);
    let has_clippy = project.command("clippy --version").output().unwrap().status.success();
    project.pass(if has_clippy { "clippy" } else { "check" });
}

#[test]
fn a_level_costs_a_byte_a_room_and_leaves_neither_its_file_nor_its_path() {
    let project = Project::new("sized", "").with(
        "src/main.rs",
        r#"fn main() { print!("{}", dungeon::level!(file = "secret_folder/a.csv").min_hp()); }"#,
    );
    let build = |side: usize| {
        let rows = (0..side).map(|row| {
            (0..side).map(|col| format!("-{},", 2 + (row * col) % 250)).collect::<String>() + "\n"
        });
        project
            .write("secret_folder/a.csv", format!("Secret title\n\n{}", rows.collect::<String>()));
        project.pass("build --config profile.dev.package.sized.debug=true");
        fs::read(
            project.target().join("debug/sized").with_extension(std::env::consts::EXE_EXTENSION),
        )
        .unwrap()
    };
    let small = build(1);
    let large = build(200);
    assert!(
        (30_000..50_000).contains(&(large.len() - small.len())),
        "{}",
        large.len() - small.len()
    );
    let text = String::from_utf8_lossy(&large);
    assert!(!text.contains("Secret title") && !text.contains("secret_folder"));
}

/// The build script is the one that the manual gives.
#[test]
fn a_build_script_makes_a_new_file_rebuild_and_can_write_levels() {
    let script = r#"fn main() { println!("cargo::rerun-if-changed=assets/levels"); }"#;
    assert!(include_str!("../../docs/rules-files.md").contains(script));
    let main =
        r#"fn main() { print!("{}", dungeon::levels!(include = "assets/all.dungeon").len()); }"#;
    let project = Project::new("starred", "")
        .with("build.rs", script)
        .with("assets/all.dungeon", r#"files = ["levels/*.csv"]"#)
        .with("assets/levels/a.csv", "-1")
        .with("src/main.rs", main);
    assert_eq!(project.pass("run").0, "1");
    project.write("assets/levels/b.csv", "-1");
    assert_eq!(project.pass("run").0, "2");
    project.write("assets/all.dungeon", r#"files = ["levels/b*.csv"]"#);
    assert_eq!(project.pass("run").0, "1");

    project.write("build.rs", r#"fn main() { std::fs::write(std::env::var("OUT_DIR").unwrap() + "/made.csv", "-8").unwrap(); }"#);
    project.write(
        "src/main.rs",
        r#"fn main() { print!("{}", dungeon::dungeon!(file = "$OUT_DIR/made.csv")); }"#,
    );
    assert_eq!(project.pass("run").0, "9");
}

#[test]
fn a_library_stores_no_level_file_and_check_stores_nothing() {
    let padded = format!("{}-1", "\n".repeat(1 << 20));
    let source = r#"dungeon::check!(file = "a.csv"); pub const A: dungeon::Level = dungeon::level!(file = "a.csv");"#;
    let project = Project::new("lean", "").with("a.csv", padded).with("src/lib.rs", source);
    project.pass("build");
    assert!(project.target().join("debug/liblean.rlib").metadata().unwrap().len() < 50_000);
}

#[test]
fn a_warning_is_one_of_rustc_and_leaves_a_number_a_pattern() {
    let input = r#"map = "S.E", moves = four_way, anchor = feet"#;
    let source = format!(
        "dungeon::check!({input});\npub const A: dungeon::Level = dungeon::level!({input});\npub \
         fn is(hp: u32) -> bool {{ matches!(hp, dungeon::dungeon!({input})) }}"
    );
    let output = Project::new("warned", "").with("src/lib.rs", source).pass("check").1;
    let warnings =
        output.lines().filter(|line| line.starts_with("warning:") && line.contains("`anchor`"));
    assert_eq!(warnings.count(), 3, "{output}");
}

#[test]
fn check_with_a_pattern_wants_a_build_script_that_sees_new_files() {
    let source = r#"dungeon::check!(files = ["levels/*.txt"], moves = four_way);"#;
    let project =
        Project::new("patterned", "").with("levels/a.txt", "SE").with("src/lib.rs", source);
    let errors = project.fail("check");
    let script = errors.split('`').find(|part| part.starts_with("fn main()")).unwrap();
    project.write("build.rs", script.replace("=levels", "=src"));
    assert!(project.fail("check").contains(script));
    project.write("build.rs", "fn main() {}");
    project.pass("check");
    project.write("build.rs", script);
    project.pass("check");
    project.write("levels/b.txt", "S#E");
    assert!(project.fail("check").contains("levels/b.txt"));
}

#[test]
fn a_constant_that_is_no_name_in_rust_is_an_error() {
    let project = Project::new("squared", "")
        .with("a.dungeon", "constants = { A² = 1 }")
        .with("src/lib.rs", r#"dungeon::constants!(include = "a.dungeon");"#);
    assert!(project.fail("check").contains("which is no name in Rust"));
}

#[test]
fn thousands_of_levels_fit_in_one_constant() {
    let source = r#"const _: () = assert!(dungeon::levels!(file = "a.txt", split = blank_lines, moves = four_way).len() == 6000);"#;
    Project::new("thousands", "")
        .with("a.txt", "S.E\n\n".repeat(6000))
        .with("src/lib.rs", source)
        .pass("check");
}

#[test]
fn constants_follow_their_file_and_read_no_level() {
    let main = r#"dungeon::constants!(include = "a.dungeon"); fn main() { print!("{RAT}"); }"#;
    let rules = |rat| format!(r#"file = "missing.txt", constants = {{ RAT = {rat} }}"#);
    let project = Project::new("tuned", "").with("a.dungeon", rules(1)).with("src/main.rs", main);
    assert_eq!(project.pass("run").0, "1");
    project.write("a.dungeon", rules(2));
    assert_eq!(project.pass("run").0, "2");
}
