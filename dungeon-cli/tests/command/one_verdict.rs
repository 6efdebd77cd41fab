//! A level gets one verdict, however it is asked for.

use serde_json::json;

use crate::desk::Desk;

#[test]
fn a_named_level_is_judged_among_the_others_by_the_rules_that_name_it() {
    let desk = Desk::new("among")
        .with("all.dungeon", r#"include = "levels/marks.dungeon", files = ["levels/*.txt"], max_hp = 8, deny = [easier_than_previous]"#)
        .with("levels/marks.dungeon", "moves = four_way, legend = { '^' => -3 }")
        .with("levels/a.txt", "S^^E")
        .with("levels/b.txt", "S^E")
        .with("levels/c.txt", "S^^^E")
        .with("levels/d.txt", "S?E");
    let all = desk.run(&["check", "--json"]).json();
    for (name, passes) in [("a", true), ("b", false), ("c", false), ("d", false)] {
        let run = desk.run(&["check", "--json", &format!("levels/{name}.txt")]);
        let line = run.json().pop().unwrap();
        assert_eq!(Some(&line), all.iter().find(|line| line["level"] == name));
        assert_eq!((run.status == 0, line["ok"] == true), (passes, passes), "{name}");
    }
}

#[test]
fn a_named_level_shares_the_doubts_about_its_rules() {
    let rules = r#"file = "a.txt", moves = four_way, legend = { 'B' => required }"#;
    let desk = Desk::new("shared-doubt").with("r.dungeon", rules).with("a.txt", "S.E");
    for call in [&["check"][..], &["check", "a.txt"]] {
        let run = desk.run(call);
        run.gives(1, "FAIL a\n");
        run.complains(1, "`required` proves nothing");
    }
}

#[test]
fn no_level_is_ok_beside_an_expectation_that_misses_it() {
    let rules = r#"file = "crypt.txt", moves = four_way, expect_hp = { "cript" => 5 }"#;
    Desk::new("missed")
        .with("r.dungeon", rules)
        .with("crypt.txt", "SE")
        .run(&["check"])
        .gives(1, "");
}

#[test]
fn the_command_says_when_no_rules_name_a_level() {
    let desk = Desk::new("unnamed").with("a.csv", "0,-3").with("b.csv", "0,-2");
    desk.run(&["check", "a.csv"]).complains(0, "no `.dungeon` file was found");
    desk.write("r.dungeon", r#"file = "b.csv""#);
    desk.run(&["check", "a.csv"]).complains(0, "`r.dungeon` does not name `a.csv`");
    assert_eq!(desk.run(&["check", "b.csv"]).err, "");
}

#[test]
fn a_named_ldtkl_is_itself_checked() {
    let level = |name: &str, middle: u8| {
        let ground = json!({ "__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 16, "intGridCsv": [0, middle, 0] });
        json!({ "identifier": name, "layerInstances": [ground] }).to_string()
    };
    let project = |folder: &str, names: &[&str]| {
        let entry = |name| json!({ "identifier": name, "externalRelPath": format!("{folder}/{name}.ldtkl") });
        json!({ "jsonVersion": "1.5.3", "defs": {}, "levels": names.iter().map(entry).collect::<Vec<_>>() }).to_string()
    };
    let rules = r#"file = "game.ldtk", except = ["Draft"], moves = four_way, start = (0, 0), exits = [(0, 2)], legend = { 1 => wall }"#;
    let desk = Desk::new("ldtkl")
        .with("r.dungeon", rules)
        .with("game.ldtk", project("game", &["Hall", "Pit", "Draft"]))
        .with("game/Hall.ldtkl", level("Hall", 0))
        .with("game/Pit.ldtkl", level("Pit", 1))
        .with("game/Draft.ldtkl", level("Draft", 1))
        .with("more.ldtk", project("more", &["Cave"]))
        .with("more/Cave.ldtkl", level("Cave", 1));
    desk.run(&["check", "game/Hall.ldtkl"]).judges(0, "ok   Hall\n");
    desk.run(&["check", "more/Cave.ldtkl"]).gives(1, "FAIL Cave\n");
    desk.run(&["check", "game/Draft.ldtkl"]).gives(1, "FAIL Draft\n");
}

#[test]
fn a_verdict_lists_what_was_allowed() {
    let rules = r#"files = ["*.txt"], moves = four_way, legend = { 'G' => gate("gem", all) }, allow = [seams, open_locks]"#;
    let desk =
        Desk::new("allowed").with("r.dungeon", rules).with("a.txt", "SGE").with("b.txt", "GSE");
    desk.run(&["check"]).gives(0, "ok   a: 2 steps; proven: winnable; allowed: open_locks\nok   b: 1 step; proven: winnable\n");
    let lines = desk.run(&["check", "--json"]).json();
    assert_eq!([&lines[0]["allowed"], &lines[1]["allowed"]], [&json!(["open_locks"]), &json!([])]);
}

#[test]
fn init_writes_a_pattern_for_all_the_files_of_a_kind() {
    let desk = Desk::new("patterns")
        .with("l/a.txt", "SE")
        .with("l/b.txt", "SE")
        .with("c.txt", "SE")
        .with("notes.txt", "to do");
    assert_eq!(desk.run(&["init", "l/a.txt", "l/b.txt", "c.txt"]).status, 0);
    desk.write("l/new.txt", "S#E");
    desk.run(&["check"]).judges(1, "ok   a\nok   b\nFAIL new\nok   c\n");
}
