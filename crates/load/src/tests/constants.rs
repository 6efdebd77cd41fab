//! `constants`, `difficulties` and `resist`.

use dungeon_read::MemoryFiles;
use dungeon_read::files::access::Access;
use dungeon_read::files::store::Disk;
use dungeon_read::settings::request::Request;

use super::random::Random;
use super::{Folder, file, level};
use crate::__private::{Count, Purpose, run_in_order};
use crate::Loader;

fn value(expression: &str) -> i128 {
    Loader::parse(&format!("constants = {{ X: i64 = {expression} }}"))
        .unwrap()
        .constant("X")
        .unwrap()
}

/// A random expression, its precedence, and its value as Rust works it out.
fn expression(random: &mut Random, depth: usize) -> (String, u8, Option<i64>) {
    if depth == 0 || random.percent(20) {
        let number = random.within(-9..=9);
        return (number.to_string(), 2, Some(number.into()));
    }
    let operator = random.below(6);
    let precedence = [0, 0, 1, 1, 1, 2][operator];
    let mut operand = |least| match expression(random, depth - 1) {
        (text, own, value) if own < least => (format!("({text})"), value),
        (text, _, value) => (text, value),
    };
    let (left, a) = operand(precedence);
    if operator == 5 {
        return (format!("- {left}"), 2, a.map(|a| -a));
    }
    let (right, b) = operand(precedence + 1);
    let apply =
        [i64::checked_add, i64::checked_sub, i64::checked_mul, i64::checked_div, i64::checked_rem]
            [operator];
    (
        format!("{left} {} {right}", &"+-*/%"[operator..=operator]),
        precedence,
        a.zip(b).and_then(|(a, b)| apply(a, b)),
    )
}

#[test]
fn expressions_mean_what_they_do_in_rust() {
    assert_eq!(
        [value("-7 / 2"), value("-7 % 2"), value("2 - 3 - 4"), value("u8::MAX + 0x1")],
        [-3, -1, -5, 256]
    );
    let random = &mut Random(1);
    for _ in 0..2000 {
        let (text, _, expected) = expression(random, 4);
        let loader = Loader::parse(&format!("constants = {{ X: i64 = {text} }}"));
        assert_eq!(
            loader.ok().and_then(|own| own.constant("X")),
            expected.map(i128::from),
            "{text}"
        );
    }
}

#[test]
fn an_expression_stands_wherever_an_amount_does() {
    let constants = "constants = { BOSS = 4 * RAT + 2, RAT = 3, HEARTS: u32 = 40 }";
    let rows = level(&format!(
        "[-RAT, WALL], [(1 - BOSS) * 2, 0], {constants}, max_hp = HEARTS, step_cost = RAT - 2, \
         loot = [[RAT, 0], [0, 0]], loot_hp = HEARTS - 1, expect_hp = RAT + 1..HEARTS"
    ));
    assert_eq!(rows.rooms(), "S-3 # / -26 E");
    assert_eq!(
        (rows.one().min_hp(), rows.one().max_hp(), rows.one().loot().unwrap().hp()),
        (32, 40, 39)
    );

    let legend = r#"legend = { 'k' => (item("key", RAT), tag(RAT)), 'D' => (door("key", RAT), once(-BOSS), resist("map", RAT)) }"#;
    let map = level(&format!(
        r#"map = "SkDE", moves = four_way, carry = ["map"], {legend}, {constants}"#
    ));
    assert_eq!((map.one().min_hp(), map.one().tag((0, 1))), (12, 3));
    let scaled = file(
        "a.csv",
        "10,RAT",
        &format!("legend = {{ RAT => -RAT, _ => -value * RAT / 4 }}, {constants}"),
    );
    assert_eq!(scaled.rooms(), "S-7 E-3");
}

#[test]
fn arithmetic_needs_no_constants() {
    let rows = level("[-2 * 2, (1 - 2), +3], max_hp = 4 * 5, expect_hp = 2 * 3..");
    assert_eq!((&*rows.rooms(), rows.one().max_hp()), ("S-4 -1 E3", 20));
    assert_eq!(
        file("a.csv", "3,x", "legend = { x => -2 * 2, _ => -value * 2 }").rooms(),
        "S-6 E-4"
    );
    level("[1 -2 -3]").fails(&["lacks a comma"]);
}

#[test]
fn each_mistake_is_one_error() {
    let deep = format!("{}1{}", "(".repeat(70), ")".repeat(70));
    for (constants, words) in [
        ("A = GOBLN, GOBLIN = 1", "there is no constant `GOBLN`: did you mean `GOBLIN`?"),
        ("A = B + B, B = C, C = A * A", "the circle `A` → `B` → `C` → `A`"),
        ("A = A", "the circle `A` → `A`"),
        ("A = 1, A = 2", "`A` is given twice"),
        ("A = 1, WALL = 2", "already use the name `WALL`"),
        ("A = 1, max_hp = 2", "already use the name `max_hp`"),
        (
            "B = 2_000_000_000, A = B + B - B",
            "`2000000000 + 2000000000 = 4000000000` overflows the type `i32`",
        ),
        ("B = 0, A = 1 % B", "divides by zero"),
        ("A: u8 = 256", "`A` is 256, outside its type `u8`, which holds 0..=255"),
        ("A: u8 = 1 - 2", "`1 - 2 = -1` overflows"),
        ("A: f32 = 1", "`f32` is no integer type"),
        ("A = 1.5", "is a float"),
        ("A = 1 B = 2", "put a comma"),
        ("A = 1 +", "a number is missing"),
        ("A = value", "belong to a mark"),
        ("A = 5000", "effect -5000 at (0, 0) is outside"),
        (&format!("A = {deep}"), "nested deeper than 64"),
    ] {
        level(&format!("[-A], constants = {{ {constants} }}")).fails(&[words]);
    }
    let constants = "constants = { RAT = 3 }";
    level(&format!("[0], max_hp = -RAT, {constants}")).fails(&["`-RAT` is -3, outside"]);
    level(&format!("[0], start = (RAT, 0), {constants}")).fails(&["only for an amount"]);
    level(&format!("[-9], expect_hp = ..=RAT, {constants}")).fails(&["`..=RAT` (`..=3`)"]);
    level(&format!("map = \"SxE\", moves = four_way, legend = {{ 'x' => -RAP }}, {constants}"))
        .fails(&["did you mean `RAT`?"]);
    level(&format!("map = \"SxE\", moves = four_way, legend = {{ 'x' => wal }}, {constants}"))
        .fails(&["did you mean `wall`?"]);
    level("[-RAT], constnats = { RAT = 1 }").fails(&["did you mean `constants`?"]);
    level("[RAT]").fails(&["`constants = { NAME = 3 }`"]);
    level("[0], max_hp = HEARTS").fails(&["`constants = { NAME = 3 }`"]);
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let chain: String = (0..20_000).map(|i| format!("C{i} = C{} + 1, ", i + 1)).collect();
    let loader = Loader::parse(&format!("constants = {{ {chain} C20000 = 0 }}")).unwrap();
    assert_eq!(
        (loader.constant("C0"), value(&format!("{}0", "1 + ".repeat(20_000)))),
        (Some(20_000), 20_000)
    );
}

const RULES: &str = r#"
    constants = { RAT = 2, BOSS = 4 * RAT, HEARTS: u8 = 20 },
    difficulties = { easy = { RAT = 1 }, normal = {}, hard = { RAT = 6 } },
    files = ["*.txt"], moves = four_way, max_hp = HEARTS, legend = { 'B' => once(-BOSS) },
"#;

#[test]
fn constants_and_difficulties_merge_by_name() {
    let folder = Folder::new().with("a.dungeon", RULES).with("lair.txt", "SBE");
    let with = |options: &str| folder.levels(&format!(r#"include = "a.dungeon", {options}"#));
    assert_eq!(with("difficulty = easy").quiet().one().min_hp(), 5);
    assert_eq!(with("difficulty = normal, constants = { RAT = 3 }").one().min_hp(), 13);
    assert_eq!(
        with("difficulty = hard, difficulties = { hard = { HEARTS = 25 } }").one().min_hp(),
        25
    );
    with("difficulty = easy, constants = { HEARTS = 300 }").fails(&["outside its type `u8`"]);
    with("difficulty = easy, constants = { HEART = 30 }")
        .fails(&["does not replace the included `HEARTS`"]);
    with("difficulty = hrad").fails(&["did you mean `hard`?"]);
    with("difficulty = easy, difficulties = { easy = { BAT = 1 } }")
        .fails(&["there is no constant `BAT`"]);
}

#[test]
fn an_error_names_its_difficulties_once() {
    let folder = Folder::new().with("a.dungeon", RULES).with("lair.txt", "SBE");
    let check = || folder.levels(r#"include = "a.dungeon""#);
    check().fails(&["`max_hp` of 20", "note: on the difficulty `hard`"]);
    folder.write("lair.txt", "SB#E");
    check().fails(&["no exit can be reached", "on the difficulties `easy`, `normal` and `hard`"]);
    folder.write("lair.txt", "S?E");
    assert!(!check().fails(&["no arm"]).errors()[0].contains("difficult"));
}

#[test]
fn a_level_that_a_difficulty_changes_is_solved_again() {
    let folder =
        Folder::new().with("a.dungeon", RULES).with("hall.txt", "S.E").with("lair.txt", "SBE");
    let mut access = Access::new(&folder, &Disk, None);
    let with = r#"include = "a.dungeon", step_cost = STEP, constants = { STEP = 0 }, difficulties = { hard = { RAT = 2, STEP = 1 } }"#;
    let setup = Request::from_text(with).resolve(&mut access);
    let report = run_in_order(setup, Count::All, &mut access, Purpose::Health);
    let table: Vec<Vec<u32>> = report
        .levels
        .iter()
        .map(|row| row.iter().map(|own| own.bounds.unwrap().at_least).collect())
        .collect();
    assert_eq!(table, [[1, 1, 3], [5, 9, 11]]);
}

#[test]
fn a_loader_must_be_told_the_difficulty() {
    let files = MemoryFiles::new().with("a.dungeon", RULES).with("lair.txt", "SBE");
    let loader = Loader::new().with_files(files).with_rules_file("a.dungeon").unwrap();
    assert!(
        loader.levels().unwrap_err().to_string().contains(r#"`Loader::with_difficulty("easy")`"#)
    );
    assert_eq!(loader.constants(), [("RAT", 2), ("BOSS", 8), ("HEARTS", 20)]);
    assert!(loader.clone().with_difficulty("brutal").is_err());
    let easy = loader.with_difficulty("hard").unwrap().with_difficulty("easy").unwrap();
    assert_eq!((easy.constant("BOSS"), easy.level("lair.txt").unwrap().min_hp()), (Some(4), 5));
}

#[test]
fn resist_wants_an_item_that_stays() {
    let play = |map: &str, arms: &str| {
        level(&format!(
            r#"map = "{map}", moves = four_way, legend = {{ '/' => item("sword"), {arms} }}"#
        ))
    };
    assert_eq!(play("S//BE", r#"'B' => (once(-9), resist("sword", 4))"#).quiet().one().min_hp(), 2);
    assert_eq!(play("S/BE", r#"'B' => (-9, resist("sword"))"#).one().min_hp(), 1);
    play("S/BE", r#"'B' => (-9, resist("swrod"))"#).fails(&["did you mean `sword`?"]);
    play("S/BDE", r#"'B' => (-9, resist("sword")), 'D' => door("sword")"#)
        .fails(&["an item that a door takes"]);
    play("SXBE", r#"'B' => (-9, resist("x")), 'X' => switch("x")"#).fails(&["names a switch"]);
}

#[test]
fn a_remainder_overflows_where_its_quotient_does() {
    level("[0], constants = { X = -2147483648 % -1 }").fails(&["overflows the type `i32`"]);
    assert_eq!(value("-2147483648 % -1"), 0);
}
