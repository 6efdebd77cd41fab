//! Rules with constants and difficulties.

use serde_json::json;

use crate::desk::Desk;

fn desk(name: &str) -> Desk {
    let rules = r#"files = ["*.txt"], moves = four_way, legend = { 'g' => -GOBLIN }, expect_hp = ..=12,
        constants = { GOBLIN = 3 }, difficulties = { easy = { GOBLIN = 1 }, normal = {}, hard = { GOBLIN = 7 } }"#;
    Desk::new(name).with("levels.dungeon", rules).with("gate.txt", "SgE").with("lair.txt", "SggE")
}

#[test]
fn check_prints_a_table_and_answers_what_if() {
    let desk = desk("table");
    let run = desk.run(&["check"]);
    run.gives(
        1,
        "min_hp       easy  normal    hard\nok   gate       2       4       8   proven: winnable, \
         expect_hp\nFAIL lair       3       7      15!  failed: expect_hp; proven: winnable\n",
    );
    run.complains(1, "on the difficulty `hard`");
    run.complains(1, "`!` marks a difficulty on which the level fails");
    desk.run(&[
        "check",
        "lair.txt",
        "--with",
        "constants = { GOBLIN = 4 }",
        "--difficulty",
        "normal",
    ])
    .gives(0, "min_hp     normal\nok   lair       9   proven: winnable, expect_hp\n");
}

#[test]
fn json_has_a_line_for_each_pair() {
    let lines = desk("pairs").run(&["check", "--json"]).json();
    let summary = |index: usize| {
        json!([
            lines[index]["level"],
            lines[index]["difficulty"],
            lines[index]["min_hp"],
            lines[index]["ok"]
        ])
    };
    assert_eq!(
        (lines.len(), summary(0), summary(5)),
        (6, json!(["gate", "easy", 2, true]), json!(["lair", "hard", 15, false]))
    );
}

#[test]
fn show_must_be_told_the_difficulty() {
    let desk = desk("shown");
    desk.run(&["show", "gate.txt"]).complains(1, "`--difficulty easy`");
    assert!(desk.run(&["show", "gate.txt", "--difficulty", "hard"]).out.contains("min_hp 8"));
}

#[test]
fn a_what_if_that_changes_nothing_gets_a_note() {
    let desk = desk("idle");
    let has_note = |with| desk.run(&["check", "--with", with]).err.contains("changes no constant");
    assert!(has_note("constants = { DAMAGE = 4 }"));
    assert!(!has_note("constants = { GOBLIN = 4 }"));
}
