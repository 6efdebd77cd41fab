//! What an editor's hook or a folder of rules makes the command check.

use std::process::Stdio;

use crate::desk::Desk;

#[test]
fn a_layer_stands_for_its_stack() {
    let desk = Desk::new("stack")
        .with(
            "a.dungeon",
            r#"stack = ["floor.csv", "props.csv"], moves = four_way, legend = { barrel => wall }"#,
        )
        .with("floor.csv", "S,0,E\n")
        .with("props.csv", ".,barrel,.\n")
        .with("other.csv", "S,-2,E\n");
    for layer in ["floor.csv", "props.csv"] {
        desk.run(&["check", layer]).gives(1, "FAIL floor\n");
    }
    desk.run(&["check", "other.csv"]).judges(0, "ok   other: min_hp 3\n");
}

#[test]
fn any_map_stands_for_a_world_that_cannot_be_read() {
    let desk = Desk::new("broken")
        .with("a.dungeon", r#"world = "w.world", moves = four_way"#)
        .with("w.world", "{ \"maps\": [,] }")
        .with("a.txt", "SE");
    desk.run(&["check", "a.txt"]).complains(1, "w.world");
}

#[test]
fn rules_that_only_serve_to_be_included_are_passed_over_or_named() {
    let desk = Desk::new("included").with("base.dungeon", "moves = four_way").with("a.txt", "SE");
    desk.run(&["check"]).complains(1, "base.dungeon");
    desk.write("game.dungeon", r#"include = "base.dungeon", file = "a.txt""#);
    desk.run(&["check"]).judges(0, "ok   a\n");
    desk.run(&["check", "a.txt"]).judges(0, "ok   a\n");
}

#[test]
fn levels_of_one_name_are_told_apart() {
    let desk = Desk::new("names")
        .with("a.json", r#"{"map": [[-1]]}"#)
        .with("b.json", r#"{"map": [[-2]]}"#);
    desk.run(&["check", "a.json", "b.json"])
        .judges(0, "ok   map (a.json): min_hp 2\nok   map (b.json): min_hp 3\n");
    assert_eq!(desk.run(&["check", "--json", "a.json", "b.json"]).json()[1]["level"], "map");
}

#[test]
fn init_lists_numbers_that_may_be_ids() {
    let rules = |name, level| {
        let desk = Desk::new("init-ids").with(name, level);
        assert_eq!(desk.run(&["init", name]).status, 0);
        (
            std::fs::read_to_string(desk.0.join("levels.dungeon")).unwrap(),
            desk.run(&["check"]).status,
        )
    };
    for (name, level) in [("a.json", "[[0, 7], [7, 0]]"), ("a.csv", "0,7\n7,0")] {
        let (text, status) = rules(name, level);
        assert!(
            text.contains("    7 => ?,") && text.contains("`_ => value`") && status == 1,
            "{text}"
        );
    }
    let (text, status) = rules("a.json", "[[0, -7], [-3, 0]]");
    assert!(!text.contains("=> ?") && text.contains("its own effect") && status == 0, "{text}");
}

#[test]
fn a_closed_pipe_leaves_the_verdict() {
    let desk = Desk::new("pipe").with("a.csv", ("0,".repeat(199) + "-2\n").repeat(200));
    let mut show = desk.command(&["show", "a.csv"]).stdout(Stdio::piped()).spawn().unwrap();
    drop(show.stdout.take());
    assert!(show.wait().unwrap().success());
}
