//! The macros' syntax, and the places where an expansion can stand.

use dungeon::{Level, dungeon, level, levels};

#[test]
fn both_literal_forms() {
    assert_eq!(dungeon![[-2, -3], [-5, -1]], 7);
    assert_eq!(dungeon!([[-2, -3], [-5, -1]]), 7);
    assert_eq!(dungeon!([[-2, -3,], [-5, -1],], max_hp = u32::MAX,), 7);
    assert_eq!(dungeon!([-2, -3]), 6);
    assert_eq!(dungeon! { [-2 /* a rat */, - 3], limits = large }, 6);
}

#[test]
fn every_kind_of_integer_literal() {
    assert_eq!(dungeon![[-1_000, -0x10, -0b11, -0o7, -5i32, -1_i64, -007, 0u8]], 1040);
}

#[test]
fn input_through_macro_rules() {
    macro_rules! as_fragments {
        ($kind:ident, $d:tt) => {{
            macro_rules! pass {
                ($d a:$kind, $d b:$kind, $d cap:$kind) => {
                    (dungeon![[$d a, WALL], [-$d b, 0], max_hp = $d cap], level![[$d a], [-$d b]].min_hp())
                };
            }
            assert_eq!(pass!(-2, 0x3, 9), (6, 6));
        }};
    }
    as_fragments!(expr, $);
    as_fragments!(literal, $);
    macro_rules! rows {
        ($($row:expr),*) => { dungeon![$($row),*] };
    }
    assert_eq!(rows!([-1, WALL], [-2, 0]), 4);
    assert_eq!(rows!([[-1, WALL], [-2, 0]]), 4);
    macro_rules! drawn {
        ($map:expr, $mark:pat, $effect:expr) => {
            dungeon! { map = $map, legend = { $mark => $effect }, moves = four_way }
        };
    }
    assert_eq!(drawn!("SabE", 'a' | 'b', -3), 7);
}

#[test]
fn a_pattern_and_a_const_argument() {
    struct Hero<const HP: u32>;
    let _: Hero<5> = Hero::<{ dungeon![[-4]] }>;
    let name = |hp| match hp {
        dungeon![[-4]] => "four",
        dungeon![[-5]] | dungeon![[-6]] => "more",
        _ => "other",
    };
    assert_eq!([5, 7, 8].map(name), ["four", "more", "other"]);
}

#[test]
fn levels_are_constants_that_borrow_nothing() {
    static HALL: Level = level![[-4]];
    const ALL: &[Level] = levels![[-5]];
    const fn in_const() -> &'static Level<'static> {
        &level![[-6]]
    }
    assert_eq!([HALL.min_hp(), ALL[0].min_hp(), in_const().min_hp()], [5, 6, 7]);
    assert!(size_of::<Level>() <= 256);
}

#[test]
#[allow(non_camel_case_types, dead_code, unused_macros)]
fn shadowed_names() {
    mod core {}
    mod dungeon_core {}
    struct u8;
    struct Level;
    const WALL: &str = "";
    const LEVEL: &str = "";
    macro_rules! include_bytes {
        () => {};
    }
    let cellar = level! { file = "docs/levels/cellar.txt", legend = { _ => 0 }, moves = four_way };
    assert_eq!((cellar.name(), dungeon![[0, WALL], [-1, 0]]), ("cellar", 2));
}

#[test]
fn options_in_any_order() {
    let hall = level![
        [0, -9, 0],
        [WALL, 4, -2],
        expect_hp = 3..,
        exits = [(0, 2)],
        deny = [unreachable_rooms, unreachable_items],
        potions = once,
        start = (1, 2),
        work_limit = 1_000,
        moves = four_way,
    ];
    assert_eq!(hall.route().map(|step| step.at).collect::<Vec<_>>(), [(1, 2), (0, 2)]);
    assert_eq!(
        dungeon![[-4], expect_hp = 5]
            + dungeon![[-4], expect_hp = ..6]
            + dungeon![[-4], expect_hp = ..],
        15
    );
}

mod tuning {
    dungeon::constants! { include = "docs/tuned/levels.dungeon", difficulties = { very_hard = { HEARTS = 1 } } }
}

#[test]
fn constants_are_items_and_a_difficulty_is_an_enum() {
    use tuning::Difficulty;
    const AMBUSH: u32 = dungeon::min_hp(&[[-tuning::GOBLIN, -Difficulty::Hard.boss()]]);
    const HEARTS: [u32; 2] = [tuning::HEARTS, Difficulty::VeryHard.hearts()];
    assert_eq!((AMBUSH, HEARTS), (26, [20, 1]));
    assert_eq!(Difficulty::ALL.map(Difficulty::name), ["easy", "normal", "hard", "very_hard"]);
    assert!(Difficulty::Easy < Difficulty::Hard);
}

#[test]
fn an_expression_through_macro_rules_keeps_its_brackets() {
    macro_rules! doubled {
        ($e:expr, $range:expr) => {
            dungeon![[-$e * 2, -$e], constants = { A = 1 }, expect_hp = $range]
        };
    }
    assert_eq!(doubled!(A + 2, A + 1..=A * 10), 10);
}

#[test]
fn all_difficulties_give_levels_that_know_their_own() {
    const ALL: &[Level] = levels! { include = "docs/tuned/levels.dungeon", difficulty = all };
    const HARD: Level = level! { include = "docs/tuned/levels.dungeon", difficulty = hard };
    let told: Vec<_> = ALL.iter().map(|level| (level.difficulty(), level.min_hp())).collect();
    assert_eq!(told, [(Some("easy"), 2), (Some("normal"), 12), (Some("hard"), 22)]);
    assert_eq!((HARD, HARD.difficulty()), (ALL[2], Some("hard")));
    assert_eq!(dungeon::LevelBuf::from(HARD).as_level().difficulty(), Some("hard"));
    assert_eq!(level![[0]].difficulty(), None);

    const NAMED: &[Level] = levels! {
        include = "docs/tuned/levels.dungeon", difficulties = { all = { GOBLIN = 2 } }, difficulty = all,
    };
    assert!(matches!(NAMED, [only] if only.difficulty() == Some("all")));
}
