//! Patterns, meanings, and how the marks of a room add up.

use super::{Folder, Outcome, file, level};

fn map(map: &str, legend: &str) -> Outcome {
    level(&format!("map = {map:?}, legend = {{ {legend} }}, moves = right_down"))
}

fn stack(under: &str, over: &str, legend: &str) -> Outcome {
    let folder = Folder::new().with("under.txt", under).with("over.txt", over);
    folder.level(&format!(
        "stack = [\"under.txt\", \"over.txt\"], legend = {{ {legend} }}, moves = right_down"
    ))
}

#[test]
fn the_first_arm_wins_and_built_in_ones_come_before_a_final_wildcard() {
    assert_eq!(map("SabzE", "'a' | \"b\" => -1, 'a' => 2, 'c'..='z' => 3").rooms(), "S -1 -1 3 E");
    assert_eq!(map("Sx.E\n####", "_ => -1").rooms(), "S -1 . E / # # # #");
    assert_eq!(map("Sx.E", "_ => -1, empty => 0").rooms(), "S -1 . E");
    assert_eq!(map("S#.E", "'#' => -5, '.' => -1").rooms(), "S -5 -1 E");
    assert_eq!(map("S#E", "'#' | _ => -1").rooms(), "S -1 E");
    assert_eq!(map("..x", "_ => -1, 'x' => 9").rooms(), "S-1 -1 E-1");
}

#[test]
fn a_number_is_its_own_effect_until_the_legend_claims_numbers() {
    assert_eq!(file("a.csv", "3,x,-4", "legend = { x => -1 }").rooms(), "S3 -1 E-4");
    assert_eq!(file("a.csv", "3,1,-4", "legend = { 1 => -9, _ => value }").rooms(), "S3 -9 E-4");
    assert_eq!(file("a.csv", "3,1,-4", "legend = { ..0 => 0, 1.. => -value }").rooms(), "S-3 -1 E");
    for legend in ["1 => 0", "'1' => 0", "\"1\" => 0"] {
        file("a.csv", "3,1,3", &format!("legend = {{ {legend} }}"))
            .fails(&["3 => ?, // 2 times", "`_ => value`"]);
    }
    file("a.csv", "3,x", "legend = { _ => value }")
        .fails(&["the mark `x` is no number", "a.csv:1:3"]);
}

#[test]
fn unmatched_marks_are_listed_once_as_arms_that_can_be_pasted() {
    let folder = Folder::new().with("a.txt", "S^'\n^\\E").with("b.csv", "S,^,empty,big rat,_,E");
    let call = |arms: &str| {
        folder.levels(&format!(
            "files = [\"a.txt\", \"b.csv\"], moves = four_way, legend = {{ {arms} }}"
        ))
    };
    call("").fails(&[
        "'^' => ?, // 2 times, first at a.txt:1:2, room (0, 1)",
        "\"big rat\" => ?",
        "1 | S^'\n  |  ^",
    ]);
    assert_eq!(call(&call("").offered_arms()).all().len(), 2);
}

#[test]
fn effects_and_loot_add_up_and_a_wall_wins_unless_open() {
    let legend = "'a' => (-1, loot(2)), 'b' => (each(-10), loot(30)), 'D' => (exit, open, -3)";
    let read = stack("Sa#\n#a#", ".bb\n..D", legend);
    assert_eq!(read.rooms(), "S -11 # / # -1 E-3");
    let loot = read.one().loot().unwrap();
    assert_eq!((loot.at((0, 1)), loot.at((0, 2)), loot.total()), (32, 0, 34));
    stack("S#", ".E", "").fails(&[
        "the exit (0, 1) is a wall",
        "`(exit, open)`",
        "under.txt:1:2, over.txt:1:2",
    ]);
    stack("#E", "S.", "").fails(&["the start (0, 0) is a wall", "`(start, open)`"]);
    stack("SaE", ".a.", "'a' => -600").fails(&["effect -1200 at (0, 1)"]);
}

#[test]
fn tags() {
    let tags = |read: Outcome| {
        (0..read.one().cols() + 1).map(|col| read.one().tag((0, col))).collect::<Vec<_>>()
    };
    assert_eq!(tags(map("Saéb.E#", "'a' => tag(7), 'é' => 0, 'b' => tag('z')")), b"S\x07\0z.E#\0");
    assert_eq!(
        tags(stack("Sabc.E", ".ba.c.", "'c' => 0, 'a' => tag(1), 'b' => tag(2)")),
        b"S\x01\x01ccE\0"
    );
    assert_eq!(tags(file("a.csv", "S,9,E", "legend = { 9 => tag(value) }")), [0, 9, 0, 0]);
    file("a.csv", "S,300,E", "legend = { _ => tag(value) }").fails(&["tag 300 is outside 0..=255"]);
}

#[test]
fn starts_and_exits() {
    assert_eq!(map("..\n..", "").rooms(), "S . / . E");
    assert_eq!(map(".SE\n.E.", "").rooms(), ". S E / . E .");
    assert_eq!(map("x", "'x' => (start, exit)").rooms(), "SE");
    map("S..", "").fails(&["has no exit", "`E`", "`exits = [(row, col)]`"]);
    map("..E", "").fails(&["has no start"]);
    map("S.S.E", "").fails(&["2 starts", "(0, 0) and (0, 2)"]);
    assert_eq!(
        level(r#"map = "SS.E", moves = four_way, start = (0, 3), exits = [(0, 0)]"#).rooms(),
        "E . . S"
    );
    assert_eq!(level(r#"map = "...", moves = four_way, start = (0, 1)"#).rooms(), ". S E");
}

#[test]
fn loot_counts_once_under_four_way() {
    let call = |map: &str| {
        level(&format!("map = {map:?}, legend = {{ '$' => loot(5) }}, moves = four_way"))
    };
    assert!(call("S.E").one().loot().is_none());
    assert_eq!(call("$S$E$").one().loot().unwrap().total(), 10);
}

#[test]
fn mistakes_in_the_legend() {
    for (legend, part) in [
        ("'a' -4", "an arm such as"),
        ("'a' =>", "an arm such as"),
        ("=> 1", "an arm such as"),
        ("'a' => 1 'b' => 2", "comma is missing"),
        ("'a' | => 1", "nothing on one side"),
        ("' ' => 0", "`empty`"),
        ("'a' => wal", "did you mean `wall`?"),
        ("'a' => SPIKES", "cannot see the value of a constant"),
        ("'a' => (1, 2)", "second meaning"),
        ("'a' => ()", "expected an integer"),
        ("'a' => (wall, open)", "both `wall` and `open`"),
        ("'a' => (optional, required)", "both `required` and `optional`"),
        ("'a' => loot()", "expected an integer"),
        ("'a' => 1001", "`limits = large`"),
        ("'a' => loot(-1)", "outside 0..=1000000"),
        ("'a' => tag(256)", "outside 0..=255"),
        ("'a' => 99999999999999999999999", "past every limit"),
        ("5..=1 => 0", "is empty"),
        ("'a' if true => 0", "after `if`"),
        ("lair(\"x\") => 0", "`layer(\"name\")`"),
        ("layer(\"x\") => 0", "there is no layer `x`"),
        ("tileset(\"x\", 1) => 0", "there are no tilesets"),
        ("'a' => property(\"hp\")", "has no property `hp`"),
        ("'a' => 0, empty => value", "an empty room is no number"),
    ] {
        map("SaE", legend).fails(&[part]);
    }
}

#[test]
fn an_arm_that_misses_is_a_doubt() {
    let call = |arms: &str| file("a.csv", "S,DOOR,Key2,bat,E", &format!("legend = {{ {arms} }}"));
    call("DOORR => wall, _ => 0").fails(&["`DOORR`", "`DOOR`"]);
    file("a.csv", "0,#,0", "legend = { _ => 0, x => -1 }").fails(&["put the `_` last"]);
    call(r#"DOOR => 0, DOOR if layer("a") => wall, _ => 0"#).fails(&["an earlier arm"]);
    call("DOORR => wall, DOOR => 0, Key1 => wall, rat => -1, Ghost => -9, _ => 0, empty => 0")
        .quiet()
        .one();
    level(r#"map = "SDE", moves = four_way, legend = { 'd' => wall, _ => 0 }"#)
        .fails(&["`d`", "`D`"]);
}

#[test]
fn pasted_arms_do_not_build_until_they_have_meanings() {
    let first = map("SxE", "");
    let arm = first.errors()[0].lines().find(|line| line.contains("=>")).unwrap();
    map("SxE", &format!("{arm}\n")).fails(&["no meaning yet"]);
}
