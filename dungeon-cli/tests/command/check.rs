//! `dungeon check`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use crate::desk::{Desk, RULES};

fn campaign(name: &str) -> Desk {
    Desk::new(name)
        .with("levels.dungeon", RULES)
        .with("levels/2.txt", "S^E")
        .with("levels/10.txt", "S^^E")
}

#[test]
fn one_bad_level_does_not_hide_the_others() {
    let desk = campaign("bad");
    desk.run(&["check"]).judges(0, "ok   2: min_hp 5\nok   10: min_hp 9\n");
    desk.write("levels/3.txt", "S.#E");
    desk.write("levels/4.txt", b"\xff");
    let run = desk.run(&["check"]);
    run.judges(1, "ok   2: min_hp 5\nFAIL 3\nFAIL 4\nok   10: min_hp 9\n");
    run.complains(1, "no exit can be reached");
    run.complains(1, "2 of 4 levels passed");
}

#[test]
fn a_level_file_finds_its_rules() {
    let desk =
        campaign("rules").with("other/soft.dungeon", "legend = { '^' => -1 }, moves = four_way");
    desk.run(&["check", "levels/2.txt"]).judges(0, "ok   2: min_hp 5\n");
    desk.run(&["check", "levels/2.txt", "--rules", "other/soft.dungeon"])
        .judges(0, "ok   2: min_hp 2\n");
    desk.run(&["check", "levels/2.txt", "--with", "legend = { '^' => -7 }"])
        .judges(0, "ok   2: min_hp 8\n");
    desk.run(&["check", "--with", "max_hp = 6", "--with", "limits = large"])
        .judges(1, "ok   2: min_hp 5\nFAIL 10\n");
    let mut below = desk.command(&["check", "2.txt"]);
    below.current_dir(desk.0.join("levels"));
    crate::desk::Run::of(below).judges(0, "ok   2: min_hp 5\n");
    desk.write("second.dungeon", "");
    desk.run(&["check", "levels/2.txt"]).judges(0, "ok   2: min_hp 5\n");
    desk.write("draft.txt", "SE");
    desk.run(&["check", "draft.txt"]).complains(2, "`--rules FILE`");
    Desk::new("defaults")
        .with("a.csv", "-2,-3")
        .run(&["check", "a.csv"])
        .judges(0, "ok   a: min_hp 6\n");
}

#[test]
fn a_wrong_call_is_status_2() {
    let desk = Desk::new("wrong").with("a.csv", "0");
    desk.run(&["check"]).complains(2, "`dungeon init FILE..`");
    desk.run(&["check", "b.csv"]).complains(2, "does not exist");
    desk.run(&["check", "--jsno"]).complains(2, "--json");
    desk.run(&["check", "a.csv", "--with", "max_hp = x"]).complains(1, "a whole number");
}

#[test]
fn json_has_a_line_for_each_level_and_one_for_the_settings() {
    let desk = campaign("json").with("levels/3.txt", "S..\n###\n.E.");
    let lines = desk.run(&["check", "--json"]).json();
    let mut passed = json!({ "level": "2", "path": "levels/2.txt", "steps": 2, "proven": ["winnable"], "allowed": [], "parts": [], "ok": true, "min_hp": 5, "at_least": 5, "at_most": 5, "difficulty": null, "diagnostics": [] });
    passed["tightest"] = json!(null);
    for margin in ["margin", "margin_without_optional"] {
        for end in ["", "_at_least", "_at_most"] {
            passed[format!("{margin}{end}")] = json!(null);
        }
    }
    assert_eq!(lines[0], passed);
    let failed = &lines[1];
    let why = &lines[1]["diagnostics"][0];
    assert_eq!(
        json!([failed["ok"], failed["min_hp"], failed["at_least"]]),
        json!([false, null, null])
    );
    assert_eq!(
        json!([
            why["severity"],
            why["path"],
            why["line"],
            why["column"],
            why["room"],
            why["route"]
        ]),
        json!(["error", "levels/3.txt", 1, 2, [0, 1], null])
    );
    desk.write("levels.dungeon", format!("{RULES}  max_hp = -1"));
    let first = &desk.run(&["check", "--json"]).json()[0];
    let why = &first["diagnostics"][0];
    assert_eq!(
        json!([first["level"], why["path"], why["line"], why["column"]]),
        json!([null, "levels.dungeon", 5, 12])
    );
}

#[test]
fn where_work_runs_out_the_bounds_decide() {
    let desk = campaign("bounds").with("hard.txt", "+S^^^E");
    let check = |expected: &str| {
        desk.run(&["check", "hard.txt", "--with", &format!("work_limit = 1, {expected}")])
    };
    check("expect_hp = ..=20").judges(0, "ok   hard: min_hp from 1 to 7\n");
    check("expect_hp = ..=5").complains(1, "`work_limit`");
}

#[test]
fn the_verdict_and_the_error_agree_where_work_runs_out() {
    let row = |row: usize| {
        (0..21).map(move |col| if (row * 7 + col * col) % 19 == 3 { '*' } else { '.' })
    };
    let field: String = (0..21).flat_map(|own| row(own).chain(['\n'])).collect();
    let desk = Desk::new("agree").with("a.txt", format!("S{}E", &field[1..field.len() - 2]));
    let check = |expected: &str| {
        let rules = "moves = four_way, step_cost = 1, collect = all, work_limit = 100_000";
        let with = format!("{rules}, legend = {{ '*' => item(\"coin\") }}, {expected}");
        desk.run(&["check", "a.txt", "--json", "--with", &with]).json().pop().unwrap()
    };
    let passed = check("");
    assert_eq!(json!([passed["ok"], passed["min_hp"]]), json!([true, null]));
    let at_most = passed["at_most"].as_u64().unwrap();
    assert!(passed["steps"].as_u64().is_none_or(|steps| steps < at_most), "{passed}");
    let failed = check(&format!("expect_hp = ..={}", passed["at_least"]));
    let bounds = format!("at least {} and at most {}", failed["at_least"], failed["at_most"]);
    assert!(failed["diagnostics"][0]["message"].as_str().unwrap().contains(&bounds), "{failed}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let name = "x\u{1b}[2J\u{9b}";
    let project = json!({ "jsonVersion": "1.5.3", "defs": {}, "levels": [
        { "identifier": name, "pxWid": 16, "pxHei": 16, "layerInstances": [] },
        { "identifier": "b", "externalRelPath": name },
    ] });
    let desk = Desk::new("control").with("a.ldtk", project.to_string());
    let with = ["a.ldtk", "--with", "moves = four_way, start = (0, 0), exits = [(0, 0)]"];
    for call in [
        &["check"][..],
        &["check", "--json"],
        &["show", "--level", name],
        &["show", "--svg", "--level", name],
    ] {
        let run = desk.run(&[call, &with].concat());
        let all = run.out + &run.err;
        assert!(all.contains("[2J") && !all.contains(['\u{1b}', '\u{9b}']), "{all:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let desk = campaign("pipe");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = desk.command(&["check"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

struct Killed(Child);

impl Drop for Killed {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn watch_checks_again_on_each_save() {
    let desk = Desk::new("watch").with("levels.dungeon", RULES).with("levels/a.txt", "S^E");
    let mut child = Killed(
        desk.command(&["check", "--watch"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let out = BufReader::new(child.0.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let awaits = |wanted: &str| {
        while !lines.recv_timeout(Duration::from_secs(60)).unwrap().starts_with(wanted) {}
    };
    awaits("ok   a: min_hp 5");
    desk.write("levels/a.txt", "S^^E");
    awaits("ok   a: min_hp 9");
    awaits("a: min_hp 5 → 9, steps 2 → 3");
    // As editors save: a new file takes the old one's place.
    desk.write("levels/.a.swp", "S.#.E");
    std::fs::rename(desk.0.join("levels/.a.swp"), desk.0.join("levels/a.txt")).unwrap();
    awaits("FAIL a");
    awaits("a: ok → FAIL");
    desk.write("levels/b.txt", "S^E");
    awaits("ok   b: min_hp 5");
    awaits("b: new");
    desk.write("levels.dungeon", RULES.replace("-4", "-40").replace("levels/", "levels/**/"));
    awaits("ok   b: min_hp 41");
    desk.write("levels/deep/c.txt", "SE");
    awaits("ok   c");
}
