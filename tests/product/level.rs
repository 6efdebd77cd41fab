//! `Level` and the types around it.

use std::fmt::Debug;

use dungeon::{
    Check, ErrorKind, Level, Limits, Moves, Potions, Rules, WALL, level, solve, solve_rows,
    try_solve,
};

const GRID: [[i32; 3]; 3] = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];

#[test]
fn the_example_has_its_needs_and_its_route_in_every_way_in() {
    const BY_MACRO: Level = level![[-2, -3, 3], [-5, -10, 1], [10, 30, -5], keep_needs = true];
    const BY_CONST: Level = solve(&GRID, Rules::new()).as_level();
    for level in [BY_MACRO, BY_CONST, solve_rows(&GRID, Rules::new()).unwrap().as_level()] {
        let needs = [0, 1, 2]
            .map(|row| [0, 1, 2].map(|col| level.needs().unwrap().get((row, col)).unwrap()));
        assert_eq!(needs, [[7, 5, 2], [6, 11, 5], [1, 1, 6]]);
        let route: Vec<_> = level.route().map(|step| (step.at, step.hp)).collect();
        assert_eq!(route, [((0, 0), 5), ((0, 1), 2), ((0, 2), 5), ((1, 2), 6), ((2, 2), 1)]);
        assert_eq!(
            (level.name(), level.rows(), level.cols(), level.exits().collect()),
            ("", 3, 3, vec![(2, 2)])
        );
    }
    assert!(level![[0]].needs().is_none() && level![[0]].loot().is_none());
}

#[test]
fn equal_needs_go_right() {
    assert_eq!(level![[0, 0], [0, 0]].route().nth(1).unwrap().at, (0, 1));
}

#[test]
fn outside_the_level_is_nothing() {
    let level = level![[1, 2], [3, 4], keep_needs = true, loot = [[5, 6], [7, 8]]];
    for at in [(0, 2), (2, 0), (usize::MAX, usize::MAX)] {
        let need = level.needs().unwrap().get(at);
        let loot = level.loot().unwrap().at(at);
        assert_eq!(
            (level.effect(at), level.is_exit(at), level.tag(at), need, loot),
            (None, false, 0, None, 0)
        );
    }
}

#[test]
fn the_text_picture() {
    let level = level! { map = "S^^E\n+###", legend = { '^' => -3, '+' => 4 }, moves = four_way, potions = once };
    assert_eq!(
        level.to_string(),
        "2×4, min_hp 3\n S* -3> -3>  E\n 4^  #   #   #\nroute: down 1, up 1, right 3"
    );
}

#[test]
fn wrong_calls_are_not_unwinnable_levels() {
    let grid = [[0, 5], [WALL, 0]];
    for (rules, words) in [
        (Rules::new().start((2, 0)), "the start (2, 0) is outside"),
        (Rules::new().start((1, 0)), "the start (1, 0) is a wall"),
        (Rules::new().exits(&[]), "no exit"),
        (Rules::new().exits(&[(0, 1), (0, usize::MAX)]), "is outside"),
        (Rules::new().exits(&[(1, 0)]), "the exit (1, 0) is a wall"),
        (Rules::new().max_hp(0), "`max_hp` is 0"),
    ] {
        let error = solve_rows(&grid, rules).unwrap_err();
        assert!(error.to_string().contains(words) && !error.is_unwinnable(), "{error}");
        assert_eq!(try_solve(&grid, rules).unwrap_err(), error);
    }
    let four_way = Rules::new().moves(Moves::FourWay);
    assert!(matches!(
        solve_rows(&grid, four_way).unwrap_err().kind(),
        ErrorKind::PotionsUnset { at: (0, 1), .. }
    ));
    assert_eq!(try_solve(&grid, four_way).err(), solve_rows(&grid, four_way).err());
    for rules in
        [four_way.potions(Potions::Once), four_way.step_cost(1), four_way.moves(Moves::EightWay)]
    {
        assert_eq!(try_solve(&grid, rules).unwrap_err().kind(), ErrorKind::NeedsHeap);
    }

    let looted = |rules, loot: &[&[u32]], hp| {
        solve_rows(&grid, rules).unwrap().with_loot(loot, hp).unwrap_err().to_string()
    };
    let rules = Rules::new().max_hp(9);
    assert!(looted(rules, &[&[0, 0]], None).contains("has 1 row,"));
    assert!(looted(rules, &[&[0, 0], &[0]], None).contains("row 1 of the loot"));
    assert!(looted(rules, &[&[0, 0], &[1, 0]], None).contains("in a wall"));
    assert!(looted(rules, &[&[u32::MAX, 0], &[0, 0]], None).contains("outside 0..=1000000"));
    assert!(looted(rules, &[&[0, 0], &[0, 0]], Some(10)).contains("1..=9"));
}

#[test]
fn a_solution_outlives_the_exits_of_its_rules() {
    let (array, rows) = {
        let exits = vec![(0, 1)];
        (
            solve(&GRID, Rules::new().exits(&exits)),
            solve_rows(&GRID, Rules::new().exits(&exits)).unwrap(),
        )
    };
    assert_eq!((array.min_hp(), rows.min_hp()), (6, 6));
}

#[test]
fn public_types_have_the_promised_traits() {
    use dungeon::{Error, Exits, LevelBuf, Loot, Needs, Route, Solution, Step, Svg};
    fn common<T: Debug + Clone + Send + Sync + Unpin>() {}
    fn copy<T: Copy + Debug + Send + Sync>() {}
    fn error<T: std::error::Error + Copy + Eq + 'static>() {}
    common::<(LevelBuf, Solution<2, 2>, Route, Exits)>();
    copy::<(Level, Needs, Loot, Step, Svg, Rules, Moves, Potions, Limits, Check, ErrorKind)>();
    error::<Error>();
    assert_eq!(
        format!("{:?}", level![[0]]),
        r#"Level { name: "", rows: 1, cols: 1, start: (0, 0), min_hp: 1, .. }"#
    );
}
