//! What the command tells about a whole game. `tests/report` uses the report's page in a browser.

use serde_json::{Value, json};

use crate::desk::{Desk, RULES};

#[test]
fn a_campaign_has_a_line_for_each_level() {
    let rules = r#"campaign = ["a.txt", "b.txt"], keep = ["sword"], moves = four_way,
        legend = { 's' => item("sword"), 'g' => once(-2), 'D' => (once(-9), resist("sword", 6)) }"#;
    let desk = Desk::new("campaign")
        .with("a.txt", "sgS.E")
        .with("b.txt", "S.D.E")
        .with("l.dungeon", rules);
    let lines = "ok   campaign: min_hp 6, 10 steps; proven: winnable
       a: enters with 6 health; lowest 4; need 1, at worst 1
       b: enters with 4 health, 1 sword; lowest 1; need 4, at worst 10\n";
    desk.run(&["check"]).gives(0, lines);
    desk.run(&["check", "b.txt"]).gives(0, lines);
    let second = json!({ "level": "b", "first": [2, 0], "hp": 4, "lowest_hp": 1, "kept": { "sword": 1 }, "need": 4, "need_at_worst": 10 });
    assert_eq!(desk.run(&["check", "--json"]).json()[0]["parts"][1], second);
    let shown = desk.run(&["show"]).out;
    for words in [
        "b:\n  01234\n0 S.D.E\n",
        "win at (0, 4) in `a`, and go on from (0, 0) in `b`",
        "lose 3 health at (0, 2) in `b`",
    ] {
        assert!(shown.contains(words), "{shown}");
    }
}

#[test]
fn since_tells_what_has_changed() {
    let desk = Desk::new("since")
        .with("levels/crypt.txt", "S^E")
        .with("levels/old.txt", "SE")
        .with("l.dungeon", RULES);
    let before = desk.run(&["check", "--json"]).out;
    desk.write("before.json", &before);
    assert!(!desk.run(&["check", "--since", "before.json"]).out.contains('→'));
    desk.write("levels/crypt.txt", "S^^E");
    assert!(
        desk.run(&["check", "--since", "before.json"])
            .out
            .ends_with("crypt: min_hp 5 → 9, steps 2 → 3\n")
    );
    assert!(desk.run(&["report", "--since", "before.json"]).out.contains("crypt: min_hp 5 → 9"));
    // Windows PowerShell redirects into UTF-16.
    let marked = format!("\u{feff}{before}");
    desk.write("wide.json", marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert!(desk.run(&["check", "--since", "wide.json"]).out.contains("crypt: min_hp 5 → 9"));
    desk.run(&["check", "--since", "l.dungeon"]).complains(2, "is not the JSON of a check");
    desk.run(&["check", "--since", "none.json"]).complains(2, "cannot be read");
}

#[test]
fn since_keeps_namesakes_apart_and_calls_nothing_gone_that_was_not_asked_for() {
    let rules = |trap: i32| {
        format!(
            r#"files = ["*.txt"], moves = four_way, constants = {{ T = {trap} }},
        difficulties = {{ easy = {{ T = 1 }}, hard = {{}} }}, legend = {{ '^' => -T }}"#
        )
    };
    let desk = Desk::new("since-twins")
        .with("a.txt", "S^E")
        .with("b.txt", "SE")
        .with("1.dungeon", rules(3))
        .with("2.dungeon", rules(5));
    desk.write("before.json", desk.run(&["check", "--json"]).out);
    desk.write("1.dungeon", rules(4));
    let out = desk.run(&["check", "--since", "before.json"]).out;
    assert!(
        out.ends_with("\na (a.txt) on hard: min_hp 4 → 5\n") && out.matches('→').count() == 1,
        "{out}"
    );
    assert!(!desk.run(&["check", "a.txt", "--since", "before.json"]).out.contains("gone"));
}

#[test]
fn very_many_rooms_are_read_in_turns_with_the_same_verdicts() {
    let desk = Desk::new("turns").with("l.dungeon", RULES);
    let floor = format!("{}\n", ".".repeat(200)).repeat(198);
    for index in 0..30 {
        let last = if index == 28 { "#" } else { "^" }.repeat(200);
        desk.write(
            &format!("levels/l{index}.txt"),
            format!("S{0}\n{1}{last}\n{0}E", ".".repeat(199), &floor[201..]),
        );
    }
    let lines = desk.run(&["check", "--json"]).json();
    let healths: Vec<_> = lines.iter().map(|line| line["min_hp"].as_u64()).collect();
    assert_eq!(healths, (0..30).map(|index| (index != 28).then_some(5)).collect::<Vec<_>>());
    assert_eq!(lines[28]["diagnostics"][0]["path"], "levels/l28.txt");
}

#[test]
fn a_lock_on_a_wall_and_a_key_of_the_wrong_colour_are_named() {
    let check = |legend: &str| {
        let rules = format!(r#"map = "SaBE", moves = four_way, legend = {{ {legend} }}"#);
        Desk::new("slips").with("l.dungeon", rules).run(&["check"])
    };
    let run = check(r#"'a' => item("key"), 'B' => (wall, door("key"))"#);
    run.complains(1, "the door at (0, 2) lies in a wall");
    assert!(!run.err.contains("this error is gone"), "{}", run.err);
    check("'a'..='b' => item(mark), 'B' => door(mark)")
        .complains(1, "no lock wants the `a` at (0, 1)");
}

#[test]
fn github_is_told_how_many_errors_it_does_not_show() {
    let desk = Desk::new("many-errors").with("l.dungeon", RULES);
    (0..13).for_each(|index| desk.write(&format!("levels/l{index}.txt"), "S#E"));
    let run = desk.run(&["check", "--github"]);
    assert!(
        run.out.ends_with("::notice title=dungeon::The log of this step has 3 more errors\n"),
        "{}",
        run.out
    );
}

#[test]
fn a_report_is_written_when_levels_fail_and_keeps_text_as_text() {
    let rules = r#"map = "SkDE#E", moves = four_way, deny = [unreachable_items],
        legend = { 'k' => item("</script><b>"), 'D' => door("</script><b>") }"#;
    let run = Desk::new("report").with("l.dungeon", rules).run(&["report"]);
    assert_eq!(
        (run.status, run.out.matches("</script>").count(), run.out.contains("<b>")),
        (1, 2, false)
    );
}

#[test]
fn the_playthrough_names_marks_and_a_wide_level_has_one_sign_for_each_room() {
    let rules = r#"file = "a.csv", legend = { Start => start, Boss => once(-24), Exit => exit, Floor => 0 }"#;
    let row = format!("Start,{}Boss,Exit", "Floor,".repeat(30));
    let desk = Desk::new("words").with("a.csv", row).with("l.dungeon", rules);
    let out = desk.run(&["show", "l.dungeon"]).out;
    assert!(
        out.contains("lose 24 health to the `Boss` at (0, 31)") && out.contains("...aE\n"),
        "{out}"
    );
    assert!(out.contains("\na `Boss`, "), "{out}");
    desk.write("a.csv", "Start,Bos,Exit");
    desk.run(&["check"]).complains(1, "is `Bos` meant to be `Boss`?");
}

#[test]
fn a_missing_switch_is_no_item_and_the_route_has_a_sign_of_its_own() {
    let check = |map: &str| {
        let rules = format!(
            r#"map = "{map}", moves = four_way, deny = [soft_locks], legend = {{ 'G' => gate("power"),
            'L' => switch("power"), '*' => item("key"), 'D' => door("key") }}"#
        );
        Desk::new("signs").with("l.dungeon", rules).run(&["check"])
    };
    check("SGE").complains(1, "wants the switch `power` on, and the level has none");
    check("D*.SDE").complains(1, "• is on the route");
}

#[test]
fn a_lock_that_can_be_walked_around_is_shown_with_the_way() {
    let rules = r#"file = "a.txt", moves = four_way, deny = [bypassed_locks],
        legend = { 'k' => item("key"), 'D' => door("key") }"#;
    let desk = Desk::new("bypassed").with("a.txt", "SkD.E\n#...#").with("l.dungeon", rules);
    let error = &desk.run(&["check", "--json"]).json()[0]["diagnostics"][0];
    assert_eq!((&error["room"], &error["route"][5]), (&json!([0, 2]), &json!([0, 3])), "{error}");
    desk.write("a.txt", "S.D.E\n#...#");
    desk.run(&["check"]).complains(1, "(0, 2)");
    desk.write("a.txt", "SkD.E\n#.D.#");
    assert_eq!(desk.run(&["check"]).status, 0);
}

#[test]
fn an_edit_is_to_the_constant_or_the_arm_that_gives_the_effect() {
    let check = |more: &str| {
        let rules = format!(
            r#"map = "SB.BE", moves = four_way, constants = {{ BOSS = 40 }}, expect_hp = ..=60,
            legend = {{ 'B' => once(-BOSS), {more} }}"#
        );
        Desk::new("constant").with("l.dungeon", rules).run(&["check"])
    };
    check("").complains(1, "lower `BOSS` from 40 to 29, which here changes (0, 1) and (0, 3)");
    check("'b' => BOSS").complains(1, "change the arm for `B` from -40 to -29");
}

#[test]
fn an_unwired_gate_is_not_dug_around() {
    let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">
        <object id="1" type="Start" x="4" y="4"/><object id="2" type="Bars" x="12" y="4"/>
        <object id="3" type="Exit" x="20" y="4"/></objectgroup></map>"#;
    let rules = r#"file = "a.tmx", moves = four_way, legend = { Start => start, Bars => gate(this), Exit => exit }"#;
    let run = Desk::new("unwired").with("a.tmx", map).with("l.dungeon", rules).run(&["check"]);
    run.complains(1, "nothing in the level is wired to this gate");
    assert!(!run.err.contains("this error is gone"), "{}", run.err);
}

/// The record of a report that has the route and the errors of its one level.
fn walks(name: &str, files: &[(&str, &str)]) -> Value {
    let desk = files.iter().fold(Desk::new(name), |desk, (path, text)| desk.with(path, text));
    let page = desk.run(&["report"]).out;
    let record = page.lines().find(|line| line.starts_with(r#"{"problems":"#)).unwrap();
    serde_json::from_str(record).unwrap()
}

const SIGNALS: &str = r#"moves = four_way, legend = { 'L' => switch("bars"), 'G' => gate("bars"), 'k' => item("key"),
    'D' => door("key"), 'K' => gate("key"), 'o' => teleport("pad"), 'H' => stairs("well"), '^' => -5 }"#;

#[test]
fn the_playthrough_tells_of_gates_and_each_level_of_a_campaign_has_its_own_switches() {
    let desk = Desk::new("gates")
        .with("a.txt", "SLGGkKDE")
        .with("b.txt", "SLGE")
        .with("l.dungeon", format!(r#"campaign = ["a.txt", "b.txt"], {SIGNALS}"#));
    let out = desk.run(&["show"]).out;
    let gates = out.lines().filter_map(|line| Some(line.split_once(". the gate")?.1));
    let told = [
        "s at (0, 2) in `a` and (0, 3) open",
        " at (0, 5) in `a` opens",
        " at (0, 5) in `a` shuts",
        " at (0, 2) in `b` opens",
    ];
    assert_eq!(gates.collect::<Vec<_>>(), told, "{out}");
}

#[test]
fn the_walk_of_an_error_is_played_through_jumps_and_whatever_it_costs() {
    let rules = format!(r#"map = "D^LH#Ho#okSDE", max_hp = 3, deny = [soft_locks], {SIGNALS}"#);
    let walk = &walks("jumps", &[("l.dungeon", &rules)])["problems"][0]["walk"];
    let story = walk["story"].as_array().unwrap();
    let steps: Vec<_> = story.iter().map(|line| line[0].clone()).collect();
    assert_eq!(steps, [1, 2, 5, 6, 8], "{walk}");
    assert_eq!(story[4], json!([8, "open the door at (0, 0)", ""]));
    assert_eq!(walk["turns"], json!([[0, [0, 2], false], [6, [0, 2], true]]));
}

#[test]
fn a_walk_that_begins_in_a_later_level_says_nothing_of_what_is_held() {
    let rules = format!(r#"campaign = ["a.txt", "b.txt"], deny = [soft_locks], {SIGNALS}"#);
    let files = [("l.dungeon", &*rules), ("a.txt", "SLGE"), ("b.txt", "KDkSDGE\n##.L###")];
    let walk = &walks("later", &files)["problems"][0]["walk"];
    assert!(walk["story"].as_array().unwrap().iter().all(|line| line[2].is_null()), "{walk}");
    assert_eq!(walk["turns"], json!([[0, [2, 5], false], [0, [3, 3], false]]));
}
