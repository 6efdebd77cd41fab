//! What each level of a campaign needs, and the errors of `retry_hp`.

use dungeon_level::Need::{self, Health, Never, Unknown};

use super::{Folder, Outcome};

fn campaign(maps: &[&str], options: &str) -> Outcome {
    let folder = Folder::new();
    for (index, map) in maps.iter().enumerate() {
        folder.write(&format!("l{}.txt", index + 1), map);
    }
    folder.level(&format!(
        r#"campaign = ["l*.txt"], max_hp = 30, keep = ["sword", "key"], {options}
        legend = {{ 's' => item("sword"), 'B' => (once(-22), resist("sword", 10)), 'g' => once(-8),
            'k' => item("key"), 'D' => door("key"), 'p' => once(10) }}, allow = [missing_names],
        {}"#,
        if options.contains("moves") { "" } else { "moves = four_way" }
    ))
}

/// The needs of the last level.
fn needs(maps: &[&str], options: &str) -> [Need; 2] {
    let last = campaign(maps, options).one().parts().last().unwrap().checkpoint.unwrap();
    [last.need(), last.need_at_worst()]
}

#[test]
fn only_living_players_count() {
    assert_eq!(needs(&["sSE", "SBE"], ""), [Health(13), Health(23)]);
    assert_eq!(needs(&["sSE", "SBE", "SBE"], "start_hp = 25,"), [Health(13), Health(23)]);
    assert_eq!(needs(&["sSgpE", "SBpE", "SBE"], "start_hp = 15,"), [Health(13), Health(13)]);
    assert_eq!(needs(&["sggggSE", "SBE"], ""), [Health(23), Health(23)]);
}

#[test]
fn a_key_is_wasted_only_by_a_player_who_survives_the_way_to_the_door() {
    assert_eq!(needs(&["SkE\n#g#\n#D#", "SDE"], "start_hp = 8,"), [Health(1), Health(1)]);
    assert_eq!(needs(&["SkE\n#g#\n#D#", "SDE"], "start_hp = 9,"), [Health(1), Never]);
    campaign(&["SkE\n#g#\n#D#", "SDE"], "start_hp = 8, retry_hp = 9,").fails(&[
        "a player can enter `l2` without the `key`, and then cannot finish it with any health",
        "by a retry in `l1`",
    ]);
}

#[test]
fn nobody_retries_a_level_in_which_nothing_hurts() {
    // The sword takes 25 health: more than a retry gives, unless a potion follows the retry.
    let best = |first| {
        needs(&[first, "SE\ng#\ng#\ng#\ns#\np#\np#\np#", "SBE"], "start_hp = 14, retry_hp = 23,")[0]
    };
    assert_eq!([best("SpE"), best("gSpE")], [Health(23), Health(13)]);
}

#[test]
fn a_lost_save_comes_with_its_walk_and_edits() {
    campaign(&["sSE", "SBE"], "retry_hp = 23,").one();
    campaign(&["sSE", "SBE", "SBE"], "retry_hp = 20,").fails(&[
        "a player can enter `l2` without the `sword`, and then needs 23 health, but a retry gives 20",
        "l1.txt:1:3",
        "change the arm for `B` from -22 to -19, which here changes (0, 1) in `l2` and (0, 1) in `l3`",
        "or raise `retry_hp` to 23",
        r#"`collect = ["sword"]`"#,
    ]);
    campaign(&["sSE", "SBE"], r#"retry_hp = 20, collect = ["sword"],"#).one();
    campaign(&["SE", "SBE"], "retry_hp = 20,").fails(&["a player who enters `l2` needs 23 health"]);
}

#[test]
fn what_the_work_does_not_decide_fails_only_under_retry_hp() {
    let maps = ["sSgE", "SBE"];
    assert_eq!(needs(&maps, "work_limit = 100_000,"), [Unknown; 2]);
    let fails = |limit: &u32| {
        let options = format!("work_limit = {limit}, retry_hp = 20,");
        campaign(&maps, &options).errors()[0].contains("whether a retry is enough")
    };
    assert!((1..40).map(|step| step * 1000).any(|limit| fails(&limit)));
}

/// The way around the boss is a diagonal step between two walls, on which `min_hp` does not hang.
#[test]
fn a_save_is_not_safe_by_a_step_that_is_in_doubt() {
    let maps = ["SggpppE", "#...\nS##E\n.##.\n.B.."];
    let options = |more: &str| format!("moves = eight_way, {more}");
    assert_eq!(needs(&maps, &options("cut_corners = true, retry_hp = 17,")), [Health(1); 2]);
    assert_eq!(needs(&maps, &options("retry_hp = 23,")), [Unknown; 2]);
    campaign(&maps, &options("retry_hp = 17,"))
        .fails(&["the check `retry_hp` is proven only if", "needs 23 health"]);
}
