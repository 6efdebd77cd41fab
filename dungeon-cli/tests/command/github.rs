//! The job that the manual gives for GitHub Actions, and the lines of its annotations.

use serde_json::{Value, json};

use crate::desk::Desk;

/// The line of a file at which a `Door` without a key is annotated.
#[track_caller]
fn annotated_line(name: &str, text: &str) -> String {
    let rules = format!(
        r#"files = ["{name}"], moves = four_way, start = (0, 0), exits = [(0, 1)],
        legend = {{ Door => door("key"), _ => 0 }}"#
    );
    let desk = Desk::new(&format!("line-{name}")).with(name, text).with("l.dungeon", rules);
    let out = desk.run(&["check", "--github"]).out;
    let line = out.rsplit_once(&format!("::error file={name},line="));
    let line = line.and_then(|after| after.1.split(',').next()?.parse().ok());
    let line: usize = line.unwrap_or_else(|| panic!("no line in {out}"));
    text.lines().nth(line - 1).unwrap().trim().trim_end_matches(',').to_owned()
}

#[test]
fn an_annotation_in_xml_is_at_its_object_or_its_layer() {
    let map = |class: &str, tile: &str| {
        let x = if class == "Door" { 12 } else { 4 };
        format!(
            r#"
<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="a&amp;b" tilewidth="8" tileheight="8"><tile id="0" type="{tile}">
<objectgroup name="a&amp;b"><object id="2" width="8" height="8"/></objectgroup></tile></tileset>
<group id="2" name="g">
<layer name="a&amp;b" width="2" height="1"><data encoding="csv">0,1</data></layer>
<objectgroup name="things">
<object id="3" type="Crate" x="4" y="4"/>
<object id="2" type="{class}" x="{x}" y="4"/>
</objectgroup></group></map>"#
        )
    };
    let line = annotated_line("a.tmx", &map("Door", "Crate"));
    assert!(line.starts_with(r#"<object id="2" type="Door""#), "{line}");
    let line = annotated_line("a.tmx", &map("Crate", "Door"));
    assert!(line.starts_with("<layer "), "{line}");
}

#[test]
fn an_annotation_in_json_is_at_its_object_or_its_layer() {
    let map = |class: &str, tile: &str| {
        let x = if class == "Door" { 12 } else { 4 };
        let tiles = json!({ "type": "tilelayer", "id": 7, "name": "a \"b\"", "width": 2, "height": 1, "data": [0, 1] });
        let object = json!({ "id": 7, "type": class, "x": x, "y": 4 });
        let objects = json!({ "type": "objectgroup", "name": "things", "objects": [object] });
        let map = json!({
            "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{ "firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "tiles": [{ "id": 0, "type": tile }] }],
            "layers": [{ "type": "group", "name": "g", "layers": [tiles, objects] }],
        });
        // The layer's id differs from the object's only in its spacing.
        format!("{map:#}").replacen(r#""id": 7"#, r#""id":7"#, 1)
    };
    assert_eq!(annotated_line("a.tmj", &map("Door", "Crate")), r#""id": 7"#);
    assert_eq!(annotated_line("a.tmj", &map("Crate", "Door")), r#""name": "a \"b\"""#);
}

#[test]
fn an_annotation_in_ldtk_is_in_its_own_world_and_level() {
    let level = |name: &str, entity: &str, value: u8| {
        let x = if entity == "Door" { 8 } else { 0 };
        let layer = |name: &str, kind: &str| json!({ "__identifier": name, "__type": kind, "__cWid": 2, "__cHei": 1, "__gridSize": 8 });
        let (mut things, mut ground) = (layer("Things", "Entities"), layer("Ground", "IntGrid"));
        things["entityInstances"] = json!([{ "__identifier": entity, "iid": entity, "px": [x, 0], "__pivot": [0, 0], "width": 8, "height": 8 }]);
        ground["intGridCsv"] = json!([1, value]);
        json!({ "identifier": name, "pxWid": 16, "pxHei": 8, "layerInstances": [things, ground] })
    };
    let project = |last: Value| {
        let world = |name: &str, last| json!({ "identifier": name, "levels": [level("A", "Crate", 1), last] });
        let values = json!([{ "value": 2, "identifier": "Door" }]);
        let defs = json!({ "layers": [{ "identifier": "Ground", "intGridValues": values }] });
        let worlds = [world("Upper", level("B", "Crate", 1)), world("Lower", last)];
        let text =
            format!("{:#}", json!({ "jsonVersion": "1.5.3", "defs": defs, "worlds": worlds }));
        // The layer of the last level differs from its namesakes only in its spacing.
        let (before, after) = text.rsplit_once(r#" "Ground""#).unwrap();
        format!(r#"{before}"Ground"{after}"#)
    };
    assert_eq!(annotated_line("a.ldtk", &project(level("B", "Door", 1))), r#""iid": "Door""#);
    let line = annotated_line("a.ldtk", &project(level("B", "Crate", 2)));
    assert_eq!(line, r#""__identifier":"Ground""#);
}

#[test]
#[cfg(unix)]
fn the_job_compares_each_kind_of_event_with_an_earlier_commit() {
    use crate::desk::Run;
    use std::{fs, path::Path, process::Command};

    let manual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/github.md");
    let manual = fs::read_to_string(manual).unwrap();
    let step = manual.split_once("run: |").unwrap().1.split_once("- run: ").unwrap();
    let job = format!("{}\n{}", step.0, step.1.lines().next().unwrap());
    let desk = Desk::new("job").with("origin/l.dungeon", r#"file = "a.csv""#);
    let programs = Path::new(env!("CARGO_BIN_EXE_dungeon")).parent().unwrap().display();
    let shell = |script: &str| {
        let mut command = Command::new("bash");
        command.args(["-e", "-c", script]).current_dir(&desk.0).env_clear();
        command.env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
        let run = Run::of(command);
        assert_eq!(run.status, 0, "{script}\n{}", run.err);
        run.out + &run.err
    };
    // Each commit is told by the health that its level needs, which is ten times its number.
    shell(
        r#"cd origin; git init -q -b main; git config user.name a; git config user.email a@example.com
        needs() { echo "0,-$(($1 * 10 - 1))" > a.csv; git add .; git commit -qm "$1"; git branch "c$1"; }
        needs 2; needs 3; git tag -am v1 v1; needs 4; needs 5; git tag v2
        git checkout -qb topic; needs 6; needs 7; needs 8
        git checkout -q main; needs 9
        git checkout -qb merged; git merge -q -X theirs topic -m merge; git checkout -q main"#,
    );
    let none = "0".repeat(40);
    for (commit, kind, base, before, change) in [
        ("origin/merged", "branch", "main", "origin/c7", "min_hp 90 → 80"),
        ("origin/topic", "branch", "", "origin/c6", "min_hp 60 → 80"),
        ("origin/main", "branch", "", "origin/c4", "min_hp 40 → 90"),
        ("origin/topic", "branch", "", &none, "min_hp 50 → 80"),
        ("origin/topic", "branch", "", &"1".repeat(40), "min_hp 50 → 80"),
        ("origin/main", "branch", "", &none, "min_hp 50 → 90"),
        ("v2", "tag", "", &none, "min_hp 30 → 50"),
        ("v1", "tag", "", &none, "min_hp 20 → 30"),
        ("origin/c2", "branch", "", &none, "new"),
    ] {
        let said = shell(&format!(
            "rm -rf run; git clone -q origin run/game; cd run/game; git checkout -q {commit}
            GITHUB_REF_TYPE={kind} GITHUB_BASE_REF={base} DEFAULT_BRANCH=main
            BEFORE=$(git rev-parse {before})\n{job}"
        ));
        assert!(said.contains(change), "{commit} after {before}: {said}");
    }
}

#[cfg(unix)]
#[test]
fn a_levels_name_begins_no_command_in_a_line_of_changes() {
    let desk = Desk::new("name-as-command").with("::error::a.csv", "0").with("before.json", "");
    let run = desk.run(&["check", "::error::a.csv", "--github", "--since", "before.json"]);
    assert!(run.err.contains("\n: :error::a: new"), "{}", run.err);
}
