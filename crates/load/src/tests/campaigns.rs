//! What a campaign reads, and how its errors are worded.

use super::{Folder, Outcome};

fn campaign(maps: &[&str], options: &str) -> Outcome {
    let folder = Folder::new();
    maps.iter()
        .enumerate()
        .for_each(|(index, map)| folder.write(&format!("l{}.txt", index + 1), map));
    folder.level(&format!(
        r#"campaign = ["l*.txt"], moves = four_way, {options}
        legend = {{ '^' => -9, 's' => item("Sword"), 'G' => gate("sword"), 'k' => item("key"),
            'D' => door("key"), 'R' => required }}, allow = [missing_names]"#
    ))
}

#[test]
fn leaving_without_a_kept_item_is_a_soft_lock() {
    let maps = ["S.E", "sS.E", "S.E", "#####\nS.G.E"];
    campaign(&maps, r#"keep = ["sword"], collect = ["sword"], deny = [soft_locks],"#).one();
    campaign(&maps, r#"keep = ["sword"], deny = [soft_locks],"#).fails(&[
        "a player can leave `l2` without the `sword`, and then in `l4`",
        "the gate at (1, 2) needs a `sword`",
        "l4.txt:2:3",
    ]);
    campaign(&maps, "").fails(&["in `l4` the level cannot be won: the gate at (1, 2)"]);
}

#[test]
fn an_error_names_the_level_and_the_place_in_it() {
    campaign(&["S.E", "DkSDE"], "deny = [soft_locks],").fails(&[
        "in `l2`",
        "open the door at (0, 0)",
        "l2.txt:1:1",
    ]);
    campaign(&["S.E", "SRE\n..."], "").fails(&["in `l2`", "(0, 1)", "l2.txt:1:2"]);
    campaign(&["S.E", "SE#."], "deny = [unreachable_rooms],")
        .fails(&["(0, 3) in `l2`", "l2.txt:1:4"]);
    campaign(&["S^E", "S^E"], "max_hp = 10,").fails(&["`max_hp = 19`", "(0, 1) in `l2`"]);
    campaign(&["S.E", "S.^E"], "expect_hp = ..5,")
        .fails(&["change the arm for `^` from -9 to -3, which here changes (0, 2) in `l2`"]);
}

#[test]
fn an_item_that_is_not_kept_or_can_be_left_is_named_in_the_help() {
    let dropped = "the `sword` of `l1` is dropped when that level is won";
    campaign(&["SsE", "SGE"], "").fails(&[dropped, "add \"sword\" to `keep`"]);
    assert!(!campaign(&["SkDE", "SDE"], "").errors()[0].contains("`keep`"));
    campaign(&["sSE", "SGE"], r#"keep = ["sword"], deny = [soft_locks],"#)
        .fails(&[r#"help: `collect = ["sword"]`"#]);
    let folder = Folder::new().with("l1.txt", "SsE").with("l2.txt", "SBE");
    folder
        .level(
            r#"campaign = ["l*.txt"], moves = four_way, max_hp = 10,
        legend = { 's' => item("sword"), 'B' => (once(-14), resist("sword", 6)) }"#,
        )
        .fails(&[dropped]);
}

#[test]
fn many_coins_or_doors_before_a_kept_item_are_easy() {
    let check = |first: &str, options: &str| {
        let options = format!("deny = [soft_locks, unreachable_items], {options}");
        campaign(&[first, "SGE\nD##"], &options).one();
    };
    let closets =
        format!("{}\n{}\nS{}sE", ".#".repeat(21) + ".", "D#".repeat(21) + "#", "k".repeat(40));
    check(&closets.replacen('.', "#", 1), r#"keep = ["sword", "key"],"#);
    let coins = format!("S{0}\n{0}s\n{0}E", "k".repeat(8));
    check(&coins, r#"keep = ["sword", "key"], collect = ["key", "sword"],"#);
}

#[test]
fn a_lock_guards_a_kept_item_that_can_be_brought_out_only_through_it() {
    let check = |second: &str| {
        Folder::new().with("l1.txt", "ESk.\n#D#v\n#s..").with("l2.txt", second).level(
            r#"campaign = ["l*.txt"], keep = ["sword"], moves = four_way, deny = [bypassed_locks], legend = {
            's' => item("sword"), 'G' => gate("sword"), 'k' => item("key"), 'D' => door("key"), 'v' => one_way(down) }"#,
        )
    };
    check("SGE").one();

    check("SG.GE\n...##").fails(&["in `l2`", "(0, 1)", "* is on the route"]);
}

#[test]
fn the_work_limit_names_the_level_in_which_it_ran_out() {
    campaign(
        &["S.E", &format!("{}S{}E", "k^".repeat(30), "^D".repeat(30)), "S.E"],
        "work_limit = 100_000,",
    )
    .fails(&["`work_limit`", "l2.txt"]);
}

#[test]
fn a_campaign_that_runs_out_of_work_has_bounds() {
    let crowded = format!("{}S{}E", "k^".repeat(30), "^D".repeat(30));
    campaign(&["S^^E", &crowded], "work_limit = 200_000,")
        .fails(&["`min_hp` is at least 19 and at most", "l2.txt"]);
}

#[test]
fn a_campaign_with_too_many_rooms_is_not_read_to_its_end() {
    let wide = format!("S{}E", ".".repeat(198));
    let tall = format!("S\n{}E", ".\n".repeat(198));
    let mut maps = vec![tall.as_str(); 150];
    maps[0] = &wide;
    let outcome = campaign(&maps, "");
    outcome.fails(&["at least 20102 rows of 200 rooms", "split it"]);
    assert_eq!(outcome.opened.len(), 101);
}

#[test]
fn a_hole_past_a_boss_gets_a_wall_although_only_the_armed_survive() {
    let folder = Folder::new().with("l1.txt", "sSE").with("l2.txt", "S...\n.B.E\n.#..");
    folder
        .level(
            r#"campaign = ["l*.txt"], keep = ["sword"], moves = four_way, max_hp = 10,
        legend = { 's' => item("sword"), 'B' => (once(-14), resist("sword"), required) }"#,
        )
        .fails(&["help: put a wall at (0, 1)"]);
}

#[test]
fn a_doubt_in_a_later_level_stands() {
    let folder = Folder::new().with("a.txt", "S.E").with("b.txt", "S#.\n#.E");
    let outcome = folder.level(r#"campaign = ["a.txt", "b.txt"], moves = eight_way"#);
    outcome.fails(&["between two walls or locks to (1, 1) in `b`"]);
}

#[test]
fn patterns_may_not_put_levels_against_their_numbers() {
    let files = ["a/1-gate.txt", "a/2-yard.map", "a/10-keep.txt", "a/bonus1.txt", "b/1.txt"];
    let folder = files.iter().fold(Folder::new(), |folder, file| folder.with(file, "S.E"));
    let play = |paths: &str| folder.level(&format!("campaign = [{paths}], moves = four_way"));
    for paths in [r#""a/*.txt", "a/*.map""#, r#""a/*.txt", "b/*", "a/2-yard.map""#] {
        play(paths).fails(&["plays `a/10-keep.txt` before `a/2-yard.map`", "without a `*`"]);
    }
    play(r#""a/*", "b/*", "a/1-gate.txt""#).one();
    play(r#""a/10-keep.txt", "a/2-yard.map", "b/*""#).one();
}

#[test]
fn what_cannot_work_in_a_campaign_is_refused() {
    campaign(&["S.E"], r#"keep = ["swrod"],"#).fails(&["no arm of the legend gives `swrod`"]);
    campaign(&["S.E"], "keep_needs = true,").fails(&["a campaign is one game"]);
    campaign(&["S.E"], "deny = [easier_than_previous],").errors();
    super::level(r#"[0, 0], keep = ["key"]"#).fails(&["write `campaign = [..]`"]);
}

#[test]
fn the_limit_on_sides_holds_for_each_level() {
    let tall = format!("S\n{}E\n", ".\n".repeat(148));
    assert_eq!(campaign(&[&tall, &tall], "").one().rows(), 301);
}

#[cfg(feature = "tiled")]
#[test]
fn a_world_file_is_one_level() {
    let map = |cells: &str| {
        format!(
            r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="3"/>
            <layer name="a" width="2" height="1"><data encoding="csv">{cells}</data></layer></map>"#
        )
    };
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 16, "y": 0}]}"#;
    let folder =
        Folder::new().with("a.tmx", map("2,1")).with("b.tmx", map("1,3")).with("c.tmx", map("2,3"));
    let level = folder
        .with("land.world", world)
        .level(
            r#"campaign = ["land.world", "c.tmx", "land.world"], moves = four_way,
        legend = { tileset("t", 0) => -1, tileset("t", 1) => start, tileset("t", 2) => exit }"#,
        )
        .one();
    let parts: Vec<_> =
        level.parts().map(|part| (part.name, part.cols, part.checkpoint.unwrap().hp())).collect();
    assert_eq!(parts, [("land", 4, 5), ("c", 2, 3), ("land", 4, 3)]);
}
