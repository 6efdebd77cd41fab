//! Levels with mechanics, and worlds.

use serde_json::{Value, json};

use crate::desk::Desk;

const RULES: &str = r#"moves = four_way, deny = [soft_locks], legend = { 'k' => item("key"),
    'D' => door("key"), '^' => -4, '>' => stairs(next), '<' => stairs(previous) },"#;

fn desk(name: &str, map: &str) -> Desk {
    Desk::new(name).with("levels.dungeon", RULES).with("a.txt", map)
}

/// The one diagnostic of a level that fails.
#[track_caller]
fn failure(desk: &Desk, with: &str) -> Value {
    let run = desk.run(&["check", "a.txt", "--json", "--with", with]);
    let level = &run.json()[0];
    assert_eq!((run.status, &level["ok"]), (1, &json!(false)));
    assert_eq!(level["diagnostics"].as_array().unwrap().len(), 1, "{level}");
    level["diagnostics"][0].clone()
}

#[test]
fn json_gives_the_rooms_to_clear() {
    for (map, with) in
        [("S.#E", ""), ("S.DEk", ""), ("S.^E", "max_hp = 3"), ("S.^E", "expect_hp = 1")]
    {
        let error = failure(&desk("clear", map), with);
        assert_eq!((&error["clear"], &error["route"]), (&json!([[0, 2]]), &Value::Null), "{error}");
    }
}

#[test]
fn json_gives_the_walk_into_a_soft_lock() {
    let error = failure(&desk("lock", "DSkDE"), "");
    assert_eq!(error["route"], json!([[0, 1], [0, 2], [0, 1], [0, 0]]));
    assert_eq!((&error["room"], &error["column"]), (&json!([0, 0]), &json!(1)));
}

#[test]
fn a_level_that_fails_is_drawn_too() {
    for (map, words) in [("S#E", "no exit"), ("SDkE", "the door"), ("DSkDE", "soft lock")] {
        let run = desk("picture", map).run(&["show", "a.txt", "--svg"]);
        run.complains(1, words);
        assert!(run.out.starts_with("<svg") && run.out.trim_end().ends_with("</svg>"), "{map}");
    }
}

#[test]
fn a_part_stands_for_its_world() {
    let desk = Desk::new("part")
        .with("levels.dungeon", format!(r#"world = ["keep/*.txt"], {RULES}"#))
        .with("keep/1.txt", "EDS>")
        .with("keep/2.txt", "<^k")
        .with("other.txt", "SE");
    let line = "ok   keep: min_hp 9\n";
    desk.run(&["check"]).judges(0, line);
    desk.run(&["check", "keep/2.txt", "./keep/1.txt"]).judges(0, line);
    desk.run(&["check", "other.txt"]).judges(0, "ok   other\n");
    assert!(desk.run(&["show", "keep/2.txt"]).out.starts_with("keep: 3×4, min_hp 9"));
}
