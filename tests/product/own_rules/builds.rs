//! The two examples as real Cargo builds, which pass, and fail after an edit.

use std::fs;

use crate::project::{Project, checkout};

fn read(example: &str, path: &str) -> String {
    fs::read_to_string(checkout().join("examples").join(example).join(path)).unwrap()
}

/// A copy of an example, as a user would make it.
fn copy(example: &str, level: &str) -> Project {
    let manifest = read(example, "Cargo.toml").replace("\"../..\"", &format!("{:?}", checkout()));
    let files = ["build.rs", "src/main.rs", "src/rules.rs", "levels.dungeon", level];
    let project = Project::empty(example).with("Cargo.toml", manifest + "[workspace]\n");
    files.into_iter().fold(project, |project, path| project.with(path, read(example, path)))
}

#[test]
fn sokoban_fails_to_build_with_a_crate_in_a_corner() {
    let level = "levels/store.sok";
    let project =
        copy("sokoban", level).with("levels.solutions", read("sokoban", "levels.solutions"));
    let pars = project.pass("run").0;
    assert!(
        pars.lines().count() == 5
            && pars.contains("Depot: no par")
            && pars.contains("Porch: par 2; hint: Some(((1, 3), Right))"),
        "{pars}"
    );
    project.write(level, read("sokoban", level).replace("#@ $ .#", "#$ @ .#"));
    let errors = project.fail("build");
    assert!(
        errors.contains("cannot be won")
            && errors.contains("store.sok:5:4")
            && errors.contains("[@]"),
        "{errors}"
    );
    project.write(level, read("sokoban", level));
    project.write(
        "levels.solutions",
        read("sokoban", "levels.solutions").replace("Depot: ", "Depot: 9,9u "),
    );
    let errors = project.fail("build");
    assert!(
        errors.contains("breaks at `9,9u`: move 1")
            && errors.contains("4 passed, 0 failed, 1 undecided"),
        "{errors}"
    );
    project.write(
        "build.rs",
        read("sokoban", "build.rs").replace(".solutions(", ".record().solutions("),
    );
    assert!(project.fail("build").contains("must not write into the source"));
}

#[test]
fn a_build_script_sees_a_new_map_of_a_world_and_a_new_project() {
    let map = |class: &str| {
        format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
            <objectgroup name="o"><object type="{class}" x="8" y="8"/></objectgroup></map>"#
        )
    };
    let rules = r#"world = "maps/a.world", moves = four_way, allow = [unread_properties],
        legend = { Start => start, Exit => exit, Door if has("shut", true) => wall, Door => 0 }"#;
    let script = r#"fn main() -> Result<(), dungeon::LoadError> {
        dungeon::Loader::open("a.dungeon")?.prove(dungeon::Search::new(), dungeon::BuiltInRules::new).map(drop)
    }"#;
    let manifest = read("ice", "Cargo.toml").replace("\"../..\"", &format!("{:?}", checkout()));
    let project = Project::empty("watchful")
        .with("Cargo.toml", manifest.replace("\"ice\"", "\"watchful\"") + "[workspace]\n")
        .with("build.rs", script)
        .with("src/main.rs", "fn main() {}")
        .with("a.dungeon", rules)
        .with("maps/a.world", r#"{ "patterns": [{ "regexp": "m(\\d)_(\\d)", "multiplierX": 16, "multiplierY": 16 }] }"#)
        .with("maps/m0_0.tmx", map("Start"))
        .with("maps/m1_0.tmx", map("Door"))
        .with("maps/m2_0.tmx", map("Exit"));
    project.pass("check");
    project.write("maps/m3_0.tmx", map("Start"));
    assert!(project.fail("check").contains("2 starts"));
    project.write("maps/m3_0.tmx", map("Door"));
    project.pass("check");
    let classes = r#"{ "propertyTypes": [{ "type": "class", "name": "Door", "members": [{ "name": "shut", "type": "bool", "value": true }] }] }"#;
    project.write("game.tiled-project", classes);
    assert!(project.fail("check").contains("cannot be won"));
}

#[test]
fn the_rink_fails_to_build_with_a_new_level_that_has_a_soft_lock() {
    let level = "levels/rink.tmx";
    let project = copy("ice", level);
    assert!(project.pass("run").0.starts_with("rink: [Go("));
    assert!(!project.pass("build").1.contains("Compiling"));
    project.write(
        "levels/slippery.tmx",
        read("ice", level).replace("2,1,1,1,1,2,\n", "2,1,1,1,3,2,\n"),
    );
    let errors = project.fail("build");
    assert!(
        errors.contains("in level `slippery`, the level has a soft lock")
            && errors.contains("x 9, y 6"),
        "{errors}"
    );
}
