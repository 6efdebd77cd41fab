//! `dungeon init` and `dungeon show`.

use crate::desk::{Desk, RULES};

#[test]
fn from_a_saved_map_to_a_verdict() {
    let desk = Desk::new("init").with("maps/pit.txt", "S^g\n##E");
    desk.run(&["init", "maps/pit.txt"]).gives(
        0,
        "wrote levels.dungeon: replace the `?` of 2 marks with a meaning, then run `dungeon \
         check`\n",
    );
    desk.run(&["check"]).complains(1, "this mark has no meaning yet");
    let filled =
        std::fs::read_to_string(desk.0.join("levels.dungeon")).unwrap().replace("=> ?", "=> -3");
    desk.write("levels.dungeon", &filled);
    desk.run(&["check"]).judges(0, "ok   pit: min_hp 7\n");
    desk.run(&["init", "maps/pit.txt"]).complains(2, "exists already");
    assert_eq!(std::fs::read_to_string(desk.0.join("levels.dungeon")).unwrap(), filled);
}

#[test]
fn show_prints_one_level() {
    let desk = Desk::new("show")
        .with("levels.dungeon", RULES)
        .with("levels/a.txt", "S^E")
        .with("levels/b.txt", "SE");
    let picture = desk.run(&["show", "levels/a.txt"]).out;
    assert!(picture.starts_with("a: 1×3, min_hp 5, 2 steps\n  012\n0 S^E\n"), "{picture}");

    desk.run(&["show", "levels.dungeon", "--level", "a"]).gives(0, &picture);
    desk.run(&["show", "levels.dungeon"]).complains(1, "`--level NAME`");
    desk.run(&["show", "levels.dungeon", "--level", "c"]).complains(1, "there is no level `c`");
    assert!(desk.run(&["show", "levels/a.txt", "--svg"]).out.starts_with("<svg"));
}

#[test]
fn init_keeps_numbered_levels_in_order() {
    let source = |name: &str, other: &str| {
        let files = ["maps/a1.txt", "maps/a10.txt", "maps/a2.map"];
        let desk =
            files.iter().fold(Desk::new(name), |desk, file| desk.with(file, "S.E")).with(other, "");
        desk.run(&[&["init"], &files[..]].concat());
        let rules = std::fs::read_to_string(desk.0.join("levels.dungeon")).unwrap();
        rules.split(['[', ']']).nth(1).unwrap().replace(['\n', ' ', '"'], "")
    };
    assert_eq!(source("init-mixed", "art.png"), "maps/*,");
    assert_eq!(source("init-mixed-art", "maps/art.png"), "maps/a1.txt,maps/a2.map,maps/a10.txt,");
}
