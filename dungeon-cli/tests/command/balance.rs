//! Margins, optional rooms, and what has changed in a game's balance.

use crate::desk::Desk;

const RULES: &str = r#"
    campaign = ["cellar.txt", "well.txt", "lair.txt"], moves = four_way, keep = ["sword"],
    constants = { BOSS = 14 }, max_hp = 20, start_hp = 20,
    legend = {
        'g' => once(-3), 'h' => once(10), 's' => (item("sword"), optional),
        'B' => (once(-BOSS), resist("sword", 6)),
    }"#;

fn game(name: &str) -> Desk {
    let desk = Desk::new(name).with("game.dungeon", RULES).with("cellar.txt", "sS.gE\n");
    desk.with("well.txt", "S.E\n#h#\n").with("lair.txt", "S.BE\n")
}

#[test]
fn the_verdict_leads_with_the_margin() {
    let desk = game("margin");
    let out = desk.run(&["check"]).out;
    let line = "ok   campaign: margin 11 at (0, 2) in `lair`, 5 without optional rooms, min_hp 4, ";
    assert!(out.starts_with(line), "{out}");
    let json = &desk.run(&["check", "--json"]).json()[0];
    let members = ["margin", "margin_at_least", "margin_at_most", "margin_without_optional"];
    assert_eq!(members.map(|member| json[member].as_u64().unwrap()), [11, 11, 11, 5]);
    assert_eq!(json["parts"][0]["hp"], 20);
}

#[test]
fn errors_name_the_cause_and_the_fix() {
    let desk = game("margin-errors");
    for (option, words) in [
        ("expect_margin = 14..", "lower `BOSS` from 14 to 11"),
        ("expect_margin = ..=9", "raise `BOSS` from 14 to 16"),
        ("expect_margin = { \"lair\" => 3 }", "there is no level `lair`"),
        ("start_hp = 3", "cannot be won from a `start_hp` of 3: it needs 4"),
        ("start_hp = 21", "above the `max_hp` of 20"),
        ("constants = { BOSS = 22 }", "the optional `sword` at (0, 0) in `cellar` is needed"),
        ("constants = { BOSS = 22 }", "falls 3 health short"),
    ] {
        desk.run(&["check", "--with", option]).complains(1, words);
    }
}

#[test]
fn a_constant_may_have_the_name_of_a_younger_word() {
    let rules = "map = \"SgE\", moves = four_way, constants = { start_hp = 9, optional = -2, START_HP = 7 },
        max_hp = start_hp, start_hp = START_HP, legend = { 'g' => optional }";
    let json = Desk::new("young-words").with("a.dungeon", rules).run(&["check", "--json"]).json();
    assert_eq!((&json[0]["min_hp"], &json[0]["margin"]), (&3.into(), &4.into()));
}

#[test]
fn a_margin_does_not_hang_on_a_doubt() {
    // Both ways need 1, but only the squeeze between two walls avoids the goblin.
    let rules = "map = \"hS#\n.#E\n.g.\", moves = eight_way, max_hp = 9, potions = once,
        legend = { 'h' => 8, 'g' => -3 }";
    let desk = Desk::new("margin-in-doubt").with("a.dungeon", rules);
    assert_eq!(desk.run(&["check"]).status, 0);
    desk.run(&["check", "--with", "start_hp = 9"]).complains(1, "cut_corners");
}

#[test]
fn changes_are_told_part_by_part() {
    let desk = game("balance-changes");
    desk.write("before.json", desk.run(&["check", "--json"]).out);
    let since = |option| desk.run(&["check", "--since", "before.json", "--with", option]).out;
    let out = since("constants = { BOSS = 16 }");
    assert!(out.contains("campaign: margin 11 → 9, margin without optional rooms 5 → 3"), "{out}");
    assert!(out.contains("campaign, lair: need 9 → 11, need_at_worst 15 → 17"), "{out}");
    let out = since(r#"campaign = ["well.txt", "cellar.txt", "lair.txt"]"#);
    assert!(out.contains("campaign, well: place 2 → 1"), "{out}");

    desk.write("before.json", desk.run(&["check", "--json", "--with", "expect_hp = 1"]).out);
    let out = since("constants = { BOSS = 40 }");
    assert!(
        out.contains("min_hp 4 → none") && out.contains("`winnable` no longer proven"),
        "{out}"
    );
}

#[test]
fn the_json_of_the_last_release_is_compared_as_far_as_it_goes() {
    let stored = r#"{"level":"campaign","path":null,"ok":true,"min_hp":3,"at_least":3,"at_most":3,
        "difficulty":null,"steps":null,"proven":["winnable","optional"],"allowed":[],"parts":[
        {"first":[0,0],"hp":20,"kept":{},"level":"cellar","lowest_hp":17}],"diagnostics":[]}"#;
    let out =
        game("stored-json").with("old.json", stored).run(&["check", "--since", "old.json"]).out;
    let changes = "campaign: min_hp 3 → 4\ncampaign, lair: new\ncampaign, well: new\n";
    assert!(out.ends_with(changes), "{out}");
}

#[test]
fn one_level_of_a_campaign_is_shown_in_its_own_characters() {
    let desk = game("show-part");
    let out = desk.run(&["show", "--level", "lair"]).out;
    assert!(out.starts_with("lair: 1×4\n  0123\n0 S.BE\n\n  0123\n0 →→BE\n"), "{out}");
    assert!(out.contains("lose 8 health") && !out.contains("sword"), "{out}");
    desk.run(&["show", "--level", "liar"]).complains(2, "`lair`");
}

/// The work is too little for `min_hp`, and enough for a walk that keeps a margin.
#[test]
fn the_bound_on_min_hp_is_no_looser_than_the_margin_proves() {
    let row = |row: usize| {
        let room = |col: usize| match (row, col) {
            (0, 0) => 'S',
            (14, 14) => 'E',
            _ => ['g', '.', 'g', 'o', 'p', 'g', 'g', '.', 'o', 'g', '.']
                [(row * row * 7 + col * col * 3 + row * col + col) % 11],
        };
        (0..15).map(room).collect::<String>() + "\n"
    };
    let desk = Desk::new("margin-bounds").with("a.txt", (0..15).map(row).collect::<String>());
    let mut bounded = 0;
    for work_limit in [700_000, 1_000_000, 2_000_000] {
        let legend = "{ 'g' => once(-3), 'o' => once(-6), 'p' => once(5) }";
        let rules =
            "file = \"a.txt\", moves = four_way, max_hp = 90, start_hp = 90, expect_margin = 80..";
        desk.write("a.dungeon", format!("{rules}, work_limit = {work_limit}, legend = {legend}"));
        let json = &desk.run(&["check", "--json"]).json()[0];
        if let Some(margin) = json["margin_at_least"].as_u64().filter(|_| json["min_hp"].is_null())
        {
            assert!(json["at_most"].as_u64().unwrap() <= 90 - margin, "{json}");
            bounded += 1;
        }
    }
    assert!(bounded > 0);
}
