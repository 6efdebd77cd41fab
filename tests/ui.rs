//! What users see when a level or a call is wrong.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[path = "common/project.rs"]
#[allow(dead_code)]
mod project;

/// The compiler whose wording and layout the snapshots hold.
const RECORDED_WITH: &str = "rustc 1.95.";

#[test]
fn errors() {
    let rustc = std::env::var("RUSTC").unwrap_or("rustc".to_owned());
    let version = Command::new(rustc).arg("--version").output().unwrap().stdout;
    if version.starts_with(RECORDED_WITH.as_bytes()) {
        trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
    } else {
        our_messages_alone();
    }
}

/// Compiles all cases as modules of one crate, and looks for the first line of each message.
fn our_messages_alone() {
    let mut source = "#![allow(unused)]\nfn main() {}\n".to_owned();
    let mut expected = Vec::new();
    for (i, path) in cases().into_iter().enumerate() {
        source += &format!("#[path = {path:?}] mod case_{i};\n");
        let snapshot = fs::read_to_string(path.with_extension("stderr")).unwrap();
        let ours = |line: &str| {
            let panic = line.split_once("evaluation panicked: ").map(|parts| parts.1);
            line.strip_prefix("error: ").or(panic).map(str::to_owned)
        };
        expected.extend(snapshot.lines().filter_map(ours));
    }
    let output = project::Project::new("ui", "").with("src/main.rs", source).fail("check");
    assert!(expected.len() > 70);
    expected.iter().for_each(|message| assert!(output.contains(message), "{message}\n\n{output}"));
}

/// With only the feature `grid`, the cases that use nothing else fail at the same tokens.
#[test]
fn the_feature_grid_blames_the_same_tokens() {
    let mut source = "#![allow(unused)]\nfn main() {}\n".to_owned();
    let mut expected = Vec::new();
    for (i, path) in cases().into_iter().enumerate() {
        let case = fs::read_to_string(&path).unwrap();
        let call = case.split_once("dungeon!").map_or("level!", |parts| parts.1);
        if ["level!", "levels!", "check!", " = ", "max_hp"].iter().any(|word| call.contains(word))
            || case.contains("level!")
        {
            continue;
        }
        source += &format!("#[path = {path:?}] mod case_{i};\n");
        expected.extend(blamed(&fs::read_to_string(path.with_extension("stderr")).unwrap()));
    }
    assert!(expected.len() > 45, "{}", expected.len());
    let mut found = blamed(&grid_project("ui_grid").with("src/main.rs", source).fail("check"));
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn the_feature_grid_gives_answers_and_names_what_it_lacks() {
    let project = grid_project("grid_alone").with(
        "src/main.rs",
        "macro_rules! through { ($e:expr) => { dungeon::dungeon![[$e, -0x2i8]] } }
         fn main() {
             assert!(matches!(7, dungeon::dungeon![[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]));
             assert_eq!(dungeon::dungeon!([[-1, WALL], [-3, 4],]), 5);
             assert_eq!(through!(-1_000), 1003);
         }",
    );
    project.pass("run");
    assert!(!project.pass("tree").0.contains("dungeon-load"));
    for call in ["[1], max_hp = 3", "map = \"SE\"", "[1] moves: four_way"] {
        project.write("src/main.rs", format!("fn main() {{ dungeon::dungeon![{call}]; }}"));
        assert!(project.fail("check").contains(r#"add `features = ["macros"]`"#), "{call}");
    }
}

fn grid_project(name: &str) -> project::Project {
    let dependency = r#"dungeon = { PATH, default-features = false, features = ["grid"] }"#;
    project::Project::empty(name)
        .with("Cargo.toml", project::manifest(name, dependency) + "[workspace]\n")
}

/// For each error in the compiler's output, its file, line and column, and how many carets it has.
fn blamed(output: &str) -> Vec<(String, usize)> {
    let one = |error: &str| {
        let (place, below) = error.split_once("tests/ui/")?.1.split_once('\n')?;
        Some((
            place.to_owned(),
            below
                .lines()
                .find(|line| line.contains('^'))
                .map_or(0, |line| line.matches('^').count()),
        ))
    };
    format!("\n{output}")
        .split("\nerror")
        .filter(|error| !error.contains("mend those above first"))
        .filter_map(one)
        .collect()
}

fn cases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ui").read_dir().unwrap();
    folder
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "rs"))
        .collect()
}
