//! `Layout`, and what a solved level tells about itself.

use std::collections::HashSet;

use dungeon::{
    ErrorKind, Layout, LevelBuf, Limits, Moves, Potions, Rules, WALL, level, solve_rows,
};

#[test]
fn a_layout_makes_what_a_legend_does() {
    let built = level!(map = "S$\n#E", legend = { '$' => (-2, loot(7)) }, moves = right_down, keep_needs = true, loot_hp = 9);
    let mut layout = Layout::new(2, 2);
    layout
        .effect((0, 1), -2)
        .loot((0, 1), 7)
        .wall((1, 0))
        .wall((1, 1))
        .open((1, 1))
        .start((0, 0))
        .exit((1, 1))
        .loot_hp(9);
    built.rooms().for_each(|room| _ = layout.tag(room.at, room.tag));
    let solved = layout.solve(Rules::new()).unwrap();
    assert_eq!((solved.as_level(), solved.to_string()), (built, built.to_string()));
    assert_eq!(HashSet::from([solved, built.into()]).len(), 1);
    assert_ne!(layout.name("other").solve(Rules::new()).unwrap().as_level(), built);
    assert_ne!(layout.name("").tag((0, 0), 1).solve(Rules::new()).unwrap().as_level(), built);
}

#[test]
fn a_wrong_call_is_an_error_and_no_panic() {
    let kind = |layout: &Layout| layout.solve(Rules::new()).unwrap_err().kind();
    assert!(matches!(
        kind(Layout::new(2, 2).loot((2, 0), 1).tag((0, 9), 1)),
        ErrorKind::RoomOutside { at: (2, 0), .. }
    ));
    assert!(matches!(kind(Layout::new(0, 3).wall((0, 0))), ErrorKind::NoRows));
    assert!(matches!(kind(&Layout::new(usize::MAX, usize::MAX)), ErrorKind::TooManyRows { .. }));
    assert!(matches!(
        kind(&Layout::new(201, 1)),
        ErrorKind::TooManyRows { limits: Limits::Standard, .. }
    ));
    assert!(matches!(kind(&Layout::from_rows(&[&[0, 0][..], &[0]])), ErrorKind::RaggedRow { .. }));
    assert!(matches!(
        kind(Layout::new(2, 2).wall((0, 1)).loot((0, 1), 1)),
        ErrorKind::LootInWall { .. }
    ));
}

#[test]
fn a_level_gives_back_its_rules() {
    let rules = level![
        [0, -3, 4],
        [-1, WALL, 0],
        start = (1, 0),
        exits = [(1, 2), (0, 2)],
        moves = four_way,
        potions = once,
        max_hp = 30,
        limits = large,
        work_limit = 5_000_000_000
    ]
    .rules();
    assert_eq!((rules.get_moves(), rules.get_potions()), (Moves::FourWay, Some(Potions::Once)));
    assert_eq!(
        rules,
        rules.start((1, 0)).max_hp(30).limits(Limits::Large).work_limit(5_000_000_000)
    );
    assert_eq!(rules, rules.exits(&[(0, 2), (1, 2)]));
    assert_ne!(rules, rules.exits(&[(0, 2)]));
    assert_eq!(solve_rows(&[[0, -5, 0], [0, WALL, -9]], rules).unwrap().min_hp(), 6);
}

#[test]
fn a_copy_without_needs_takes_loot() {
    let level =
        LevelBuf::from(level![[0, -5], [0, 0]]).with_loot(&[[0, 100], [1, 0]], Some(6)).unwrap();
    assert_eq!(level.as_level().loot().unwrap().total(), 100);
}

/// With no work at all the exact answer is out of reach, but the direct route decides.
#[test]
fn check_stops_when_the_bounds_decide() {
    dungeon::check! { [6, 0, -12, 0], start = (0, 1), moves = four_way, potions = once, work_limit = 1, expect_hp = ..=13 }
    let rules =
        Rules::new().start((0, 1)).moves(Moves::FourWay).potions(Potions::Once).work_limit(1);
    assert!(matches!(
        solve_rows(&[[6, 0, -12, 0]], rules).unwrap_err().kind(),
        ErrorKind::WorkLimit { .. }
    ));
}

#[test]
fn a_bad_mechanic_tells_its_fault() {
    let error = Layout::new(1, 3).teleport((0, 1), "home").solve(Rules::new()).unwrap_err();
    assert!(matches!(
        error.kind(),
        ErrorKind::BadMechanic { at: (0, 1), fault: dungeon::MechanicFault::NoFarEnd, .. }
    ));
}

#[test]
fn a_hint_that_runs_out_of_work_claims_nothing_false() {
    let mut layout = Layout::new(1, 3);
    let level = layout.once((0, 1), -4).solve(Rules::new().work_limit(1)).unwrap();
    let error = dungeon::Play::new(level.as_level(), 9).hint().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::WorkLimit { sought: dungeon::Sought::Hint, .. }));
    assert!(error.to_string().starts_with("the search for a hint stopped"));
}
