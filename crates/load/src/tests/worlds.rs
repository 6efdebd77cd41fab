//! One level from several parts.

use dungeon_level::Pos;

use super::mechanics::route;
use super::{Folder, Outcome};

const RULES: &str = r#"moves = four_way, legend = { '>' => stairs(next), '<' => stairs(previous),
    'k' => item("key"), 'D' => door("key"), 'o' => teleport("a"), '^' => -2 }"#;

fn floors(maps: &[&str], options: &str) -> Outcome {
    let folder = Folder::new();
    for (number, map) in (1..).zip(maps) {
        folder.write(&format!("keep/{number}.txt"), map);
    }
    folder.level(&format!(r#"world = ["keep/*.txt"], {RULES}, {options}"#))
}

#[track_caller]
fn parts(outcome: &Outcome) -> Vec<(&'static str, Pos, usize, usize)> {
    outcome.one().parts().map(|part| (part.name, part.first, part.rows, part.cols)).collect()
}

#[test]
fn listed_files_lie_below_each_other_and_stairs_join_them() {
    let keep = floors(&["ED.S>", "<^>\n###", "k<"], "");
    assert_eq!(parts(&keep), [("1", (0, 0), 1, 5), ("2", (2, 0), 2, 3), ("3", (5, 0), 1, 2)]);
    assert_eq!((keep.quiet().one().name(), keep.one().min_hp()), ("keep", 5));
    assert_eq!([(1, 0), (2, 3)].map(|at| keep.one().effect(at)), [None, None]);
    floors(&["S.", ".E"], "").fails(&[]);
    floors(&["S>", ".E"], "").fails(&["no far end", "keep/1.txt:1:2"]);
}

#[test]
fn a_far_end_is_looked_for_in_its_own_part_first() {
    assert_eq!(route(&floors(&["So#o>", "<o#oE"], "")).len(), 8);
    assert_eq!(route(&floors(&["So", "oE"], "")).len(), 4);
}

#[test]
fn a_message_names_the_part_and_the_place_in_it() {
    floors(&["S>", "<.DE"], "").fails(&["keep/2.txt:1:3", "the part `2`", "(2, 2) in the world"]);
    floors(&["S>", "<?E"], "").fails(&["keep/2.txt:1:2"]);
    floors(&["S>", "<SE"], "").fails(&["2 starts", "keep/2.txt:1:2"]);
}

#[test]
fn a_world_is_one_level_with_a_name() {
    let maps = ["S^>", "<E", "k"];
    assert_eq!(parts(&floors(&maps, r#"except = ["3"]"#)).len(), 2);
    assert_eq!(parts(&floors(&maps, r#"level = "keep""#)).len(), 3);
    floors(&maps, "expect_hp = 1").fails(&["`min_hp` is 3"]);
    floors(&maps, r#"expect_hp = { "keep" => 1 }"#).fails(&["`min_hp` is 3"]);
    floors(&maps, r#"expect_hp = { "1" => 1 }"#).fails(&["no level `1`"]);
    floors(&maps, r#"level = "1""#).fails(&["no level `1`", "`keep`"]);
}

#[test]
fn a_missing_part_is_the_only_error() {
    let folder = Folder::new().with("1.txt", "S>");
    folder.level(&format!(r#"world = ["1.txt", "2.txt"], {RULES}"#)).fails(&["2.txt"]);
}

#[cfg(feature = "ldtk")]
mod ldtk {
    use super::{parts, route};
    use crate::tests::references::ldtk::{level, read};

    const WORLD: &str = r#"world = "game.ldtk""#;

    #[test]
    fn levels_lie_as_the_editor_places_them() {
        let pair = |layout: &str, at| {
            read(layout, &[level("a", (0, 0, 0), "Pad Start"), level("b", at, "Exit Pad")], WORLD)
        };
        let world = pair("GridVania", (-32, 0, 0));
        assert_eq!(parts(&world), [("a", (0, 2), 1, 2), ("b", (0, 0), 1, 2)]);
        assert_eq!((world.one().name(), route(&world).len()), ("game", 4));
        assert_eq!(route(&pair("Free", (16, -16, 0))), [(1, 1), (0, 1)]);
        pair("Free", (48, 0, 0)).fails(&[]);
        pair("Free", (32, 0, 1)).fails(&[]);
        pair("LinearHorizontal", (32, 0, 0)).fails(&[]);
        pair("Free", (16, 0, 0)).fails(&["`b` and `a` overlap"]);
        pair("Free", (2_000_000_000, 0, 0)).fails(&["the world `game`"]);
    }

    #[test]
    fn a_linear_layout_and_a_further_depth_lie_below() {
        for (layout, depth) in [("LinearHorizontal", 0), ("Free", 1)] {
            let levels =
                [level("a", (-1, -1, 0), "Start Port>b0"), level("b", (-1, -1, depth), "Pad Exit")];
            assert_eq!(parts(&read(layout, &levels, WORLD))[1], ("b", (2, 0), 1, 2));
        }
    }
}

#[cfg(feature = "tiled")]
mod tiled {
    use super::{Folder, Outcome, parts, route};
    use crate::tests::references::tiled::{ARMS, map};

    fn read(world: &str, first: &str, second: &str) -> Outcome {
        Folder::new()
            .with("maps/game.world", world)
            .with("maps/m0_0.tmx", first)
            .with("maps/m0_0.tmx~", first)
            .with("maps/m1_0.tmx", second)
            .level(&format!(
                r#"world = "maps/game.world", moves = four_way, legend = {{ {ARMS} }}"#
            ))
    }

    const LIST: &str = r#"{ "type": "world", "maps": [{ "fileName": "m0_0.tmx", "x": -48, "y": 16 }, { "fileName": "m1_0.tmx", "x": 0, "y": 16 }] }"#;
    const PATTERN: &str = r#"{ "patterns": [{ "regexp": "m(\\d+)_(\\d+)\\.tmx", "multiplierX": 48, "multiplierY": 16, "offsetX": -96 }] }"#;

    #[test]
    fn maps_are_listed_or_found_by_a_pattern() {
        for world in [LIST, PATTERN] {
            let world = read(world, &map("Pad Pad Start"), &map("Pad Exit"));
            assert_eq!(parts(&world), [("m0_0", (0, 0), 1, 3), ("m1_0", (0, 3), 1, 2)]);
            assert_eq!(route(&world), [(0, 2), (0, 3), (0, 4)]);
        }
    }

    #[test]
    fn an_id_holds_in_its_own_map_only() {
        let first = map("Key Button>2 Start");
        read(LIST, &first, &map("Pad Door Exit Button>2")).fails(&["the part `m1_0`"]);
        read(LIST, &first, &map("Door>1 Exit")).fails(&["the part `m1_0`"]);
        let jump = route(&read(LIST, &first, &map("Port>3 Wall Pad Exit")));
        assert!(jump.ends_with(&[(0, 3), (0, 5), (0, 6)]), "{jump:?}");
    }

    #[test]
    fn worlds_that_cannot_be_laid_out() {
        let first = map("Pad Pad Start");
        let second = map("Exit");
        for (world, words) in [
            ("{}".to_owned(), "no maps"),
            (LIST.replace("m1_0", "gone"), "gone.tmx"),
            (LIST.replace("-48", "-32"), "overlap"),
            (LIST.replace(r#""fileName": "m1_0.tmx","#, ""), "`fileName`"),
            (PATTERN.replace(r"_(\\d+)", ""), "two groups"),
        ] {
            read(&world, &first, &second).fails(&[words]);
        }
        read(LIST, &first, &second.replace("tilewidth=\"16\"", "tilewidth=\"32\""))
            .fails(&["one size"]);
    }
}
