//! What a designer gets from the command: edits, proofs, playthroughs and annotations.

use serde_json::json;

use crate::desk::Desk;

const RULES: &str = r#"files = ["levels/**/*.txt"], moves = four_way, deny = [soft_locks],
legend = { 'k' => item("Key"), 'D' => door("key"), 'X' => door("kye"), 'Y' => gate("moon"),
           'B' => (once(-20), required), '<' => one_way(left),
           'L' => switch("power"), 'W' => gate("power") },
allow = [missing_names],"#;

fn desk(name: &str, map: &str) -> Desk {
    Desk::new(name).with("levels.dungeon", RULES).with("levels/a.txt", map)
}

#[test]
fn json_has_the_edits_as_data() {
    for (map, with, changes) in [
        ("#S.D.k.E#", "", json!([{ "kind": "move", "room": [0, 5], "to": [0, 2] }])),
        ("S.DE", "", json!([{ "kind": "add", "room": [0, 1], "item": "key" }])),
        ("S<E", "", json!([{ "kind": "turn", "room": [0, 1], "way": "right" }])),
        ("SBE", "max_hp = 19", json!([{ "kind": "effect", "room": [0, 1], "by": 2 }])),
        ("S#E", "", json!([{ "kind": "clear", "room": [0, 1] }])),
        ("S.B.E\n.###.\n.....", "", json!([{ "kind": "wall", "room": [2, 2] }])),
    ] {
        let lines = desk("edits", map).run(&["check", "--json", "--with", with]).json();
        assert_eq!(
            lines[lines.len() - 1]["diagnostics"][0]["edits"][0]["changes"],
            changes,
            "{map}"
        );
    }
}

#[test]
fn a_wrong_name_gets_the_name_as_help_and_no_edit() {
    for (map, help) in [
        ("S.kXE", "but there is a `Key`"),
        ("S.YE", "no arm of the legend gives or flips `moon`"),
        ("S.WE", "the legend makes `power` a switch"),
    ] {
        let lines = desk("name", map).run(&["check", "--json"]).json();
        let error = &lines[lines.len() - 1]["diagnostics"][0];
        let message = error["message"].as_str().unwrap();
        assert!(message.contains(help) && !message.contains("this error is gone"), "{message}");
        assert_eq!(error["edits"], json!([]));
    }
}

#[test]
fn each_required_room_that_can_be_skipped_is_an_error_with_its_walk() {
    let lines = desk("required", "BS.B.E\n##...#").run(&["check", "--json"]).json();
    let level = &lines[lines.len() - 1];
    let errors = level["diagnostics"].as_array().unwrap();
    assert_eq!(
        errors.iter().map(|error| &error["room"]).collect::<Vec<_>>(),
        [&json!([0, 0]), &json!([0, 3])]
    );
    assert_eq!(errors[1]["route"], json!([[0, 1], [0, 2], [1, 2], [1, 3], [1, 4], [0, 4], [0, 5]]));
    assert_eq!(level["proven"], json!(["winnable", "soft_locks"]));
}

#[test]
fn the_verdict_names_the_check_that_failed() {
    let run = desk("failed", "BS.E").run(&["check"]);
    run.gives(1, "FAIL a: min_hp 1, 2 steps; failed: required; proven: winnable, no soft_locks\n");
}

#[test]
fn the_verdict_says_what_was_proven() {
    let desk = desk("proven", "SkDE").with("levels/deep/er/b.txt", "SBE");
    desk.run(&["check"]).gives(
        0,
        "ok   a: 3 steps; proven: winnable, no soft_locks\nok   b: min_hp 21, 2 steps; proven: \
         winnable, required rooms, no soft_locks\n",
    );
    let lines = desk.run(&["check", "--json"]).json();
    let last = &lines[lines.len() - 1];
    assert_eq!(
        (&last["steps"], &last["proven"]),
        (&json!(2), &json!(["winnable", "required", "soft_locks"]))
    );
    let run = desk.run(&["check", "levels/a.txt", "--with", "deny = [unreachable_rooms]"]);
    run.gives(0, "ok   a: 3 steps; proven: winnable, no unreachable_rooms\n");
    run.complains(0, "this run does not check `soft_locks`");
}

#[test]
fn show_tells_the_playthrough_beside_the_designers_own_map() {
    let shown = desk("playthrough", "S.DBE\nk####").run(&["show", "levels/a.txt"]).out;
    let expected = "a: 2×5, min_hp 21, 6 steps\n  01234\n0 S.DBE\n1 k####\n\n\
        route: down 1, up 1, right 4\n  01234\n0 S→DBE\n1 k####\n\n\
        playthrough:\n  1. start at (0, 0) with 21 health\n  2. take the `Key` at (1, 0)\n  \
        3. open the door at (0, 2)\n  4. lose 20 health at (0, 3), which leaves 1\n  5. reach the exit at (0, 4)\n";
    assert_eq!(shown, expected);
}

#[test]
fn stars_stand_for_folders_too() {
    let desk = desk("stars", "SE")
        .with("levels/b/2.txt", "SE")
        .with("levels/b/c/3.txt", "SE")
        .with("levels/.old/4.txt", "SE")
        .with("levels/d/map.txt", "SE");
    for (pattern, names) in [
        ("levels/**/*.txt", "a 2 3 map"),
        ("levels/*/*.txt", "2 map"),
        ("**/**/map.txt", "map"),
        ("levels/**/c/*.txt", "3"),
    ] {
        let lines =
            desk.run(&["check", "--json", "--with", &format!("files = [{pattern:?}]")]).json();
        let found: Vec<&str> = lines.iter().filter_map(|line| line["level"].as_str()).collect();
        assert_eq!(found.join(" "), names);
    }
    desk.run(&["check", "--with", r#"files = ["none/**/*.txt"]"#]).complains(1, "no file matches");
}

#[cfg(unix)]
#[test]
fn an_annotation_is_one_line_whatever_a_file_is_called() {
    let desk = desk("github", "SE").with("levels/50%,\n::stop-commands::##[x].txt", "S.DE");
    let mut command = desk.command(&["check", "--github"]);
    command.env_remove("GITHUB_WORKSPACE");
    let run = crate::desk::Run::of(command);
    let commands: Vec<&str> = run.out.lines().filter(|line| line.starts_with("::error")).collect();
    let begins =
        "::error file=levels/50%25%2C%0A%3A%3Astop-commands%3A%3A##[x].txt,line=1,col=3,title=";
    assert!(
        run.status == 1 && commands.len() == 1 && commands[0].starts_with(begins),
        "{}",
        run.out
    );
    let is_harmless = |line: &str| {
        line.starts_with("::error ")
            || line.starts_with("::warning ")
            || !(line.starts_with("::") || line.contains("##["))
    };
    assert!(run.out.lines().chain(run.err.lines()).all(is_harmless), "{}", run.out);
}

#[test]
fn init_keeps_the_options_that_it_needed() {
    let desk = Desk::new("init-with").with("all.txt", "S.E\n\nSE\n");
    desk.run(&["init", "all.txt", "--with", "splt = blank_lines"])
        .complains(2, "did you mean `split`?");
    assert_eq!(
        desk.run(&["init", "all.txt", "--with", "split = blank_lines, moves = right_down"]).status,
        0
    );
    desk.run(&["check"]).complains(0, "2 of 2 levels passed");
}
