//! The largest effects, caps and routes, and the work limit.

use dungeon::{ErrorKind, Level, Limits, Moves, Potions, Rules, WALL, level, solve_rows};

use crate::random::Random;

const LARGE: Rules = Rules::new().limits(Limits::Large);
const ONCE: Rules = Rules::new().moves(Moves::FourWay).potions(Potions::Once);
const MOST: i32 = 1_000_000;

#[test]
fn the_largest_right_down_level() {
    let mut rows = vec![vec![WALL; 2000]; 2000];
    rows[0].fill(-MOST);
    rows.iter_mut().for_each(|row| row[1999] = -MOST);
    let loot: Vec<Vec<u32>> = rows
        .iter()
        .map(|row| row.iter().map(|&room| if room == WALL { 0 } else { 1_000_000 }).collect())
        .collect();
    let level = solve_rows(&rows, LARGE).unwrap().with_loot(&loot, Some(u32::MAX)).unwrap();
    assert_eq!(
        (level.min_hp(), level.as_level().loot().unwrap().total()),
        (3_999_000_001, 3_999_000_000)
    );
}

#[test]
fn health_stops_at_the_greatest_cap() {
    let rows = vec![vec![MOST; 2000]];
    let level =
        solve_rows(&rows, LARGE).unwrap().with_loot(&[[0; 2000]], Some(u32::MAX - 5)).unwrap();
    assert!(level.as_level().loot().unwrap().route().all(|step| step.hp == u32::MAX));
}

/// A corridor that winds through five rows, with this many rooms of the worst damage at its end.
fn winding(damaging: usize) -> Vec<Vec<i32>> {
    let mut rows =
        vec![vec![0; 2000], vec![WALL; 2000], vec![0; 2000], vec![WALL; 2000], vec![0; 2000]];
    rows[1][1999] = 0;
    rows[3][0] = 0;
    let backwards = (0..2000)
        .rev()
        .map(|col| (4, col))
        .chain((0..2000).map(|col| (2, col)))
        .chain((0..2000).rev().map(|col| (0, col)));
    backwards.take(damaging).for_each(|(row, col)| rows[row][col] = -MOST);
    rows
}

#[test]
fn needs_past_32_bits_lose_and_those_just_below_win() {
    for potions in [Potions::Refill, Potions::Once] {
        let rules = LARGE.moves(Moves::FourWay).potions(potions);
        assert_eq!(solve_rows(&winding(4294), rules).unwrap().min_hp(), 4_294_000_001);
        let error = solve_rows(&winding(4295), rules).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::MaxHpTooLow { max_hp: u32::MAX, .. }));
        assert!(!error.to_string().contains("max_hp"), "{error}");
    }
}

#[test]
fn a_route_of_billions_of_steps_is_stored_and_shown_briefly() {
    let mut rows = winding(4294);
    rows[0][0] = 1;
    let level = solve_rows(&rows, LARGE.moves(Moves::FourWay).potions(Potions::Refill)).unwrap();
    let level = level.as_level();
    assert_eq!((level.min_hp(), level.route().steps()), (1, 2 * (4_294_000_001 - 2) + 6002));
    assert_eq!(level.route().last().map(|step| (step.at, step.hp)), Some(((4, 1999), 1)));
    assert_eq!(level.route().nth(2_000_000_000).unwrap().hp, 1_000_000_002);
    assert!(level.to_string().lines().last().unwrap().contains("right and back ×4293999999"));
    assert!(level.svg().to_string().len() < 300_000);
}

#[test]
fn pacing_in_a_constant() {
    const TOLL: Level =
        level![[1, 0, -1_000_000, -1_000_000], limits = large, moves = four_way, potions = refill];
    assert_eq!(TOLL.to_string().lines().last(), Some("route: right and back ×1999999, right 3"));
    let mut slow = TOLL.route();
    let mut jumping = TOLL.route();
    for gap in [0, 1, 2, 7, 1000, 3_998_980, 0, 0, 1, 0, 5] {
        (0..gap).for_each(|_| _ = slow.next());
        assert_eq!((jumping.nth(gap), jumping.steps()), (slow.next(), slow.steps()));
    }
}

#[test]
fn a_drunk_potion_is_empty_when_crossed_again() {
    let rules = ONCE.start((1, 2)).exits(&[(0, 3)]).max_hp(4);
    assert!(
        solve_rows(&[[3, -1, 1, -3], [WALL, WALL, -2, WALL]], rules).unwrap_err().is_unwinnable()
    );
}

#[test]
fn the_work_limit_gives_true_bounds_and_never_a_wrong_answer() {
    let random = &mut Random(1);
    let mut stopped = 0;
    for potions in [8, 16, 24, 40] {
        let mut grid = random.maze(21, -3..=-1, 20);
        random.scatter(&mut grid, potions, 2..=12);
        let exact = solve_rows(&grid, ONCE).unwrap().min_hp();
        for limit in (0..22).map(|power| 1 << power) {
            match solve_rows(&grid, ONCE.work_limit(limit))
                .map(|level| level.min_hp())
                .map_err(|error| error.kind())
            {
                Err(ErrorKind::WorkLimit {
                    work_limit,
                    sought: dungeon::Sought::LeastHealth { at_least, at_most, .. },
                    ..
                }) => {
                    assert!(work_limit == limit && (at_least..=at_most.unwrap()).contains(&exact));
                    stopped += 1;
                }
                other => assert_eq!(other, Ok(exact)),
            }
        }
    }
    assert!(stopped > 20);

    let grid = random.grid((30, 30), -9..=5, 0);
    let loot = random.grid((30, 30), 0..=99, 0);
    let loot: Vec<Vec<u32>> =
        loot.iter().map(|row| row.iter().map(|amount| amount.unsigned_abs()).collect()).collect();
    let total = |limit| {
        let level = solve_rows(&grid, Rules::new().work_limit(limit)).unwrap();
        level.with_loot(&loot, Some(60)).map(|level| level.as_level().loot().unwrap().total())
    };
    let ErrorKind::WorkLimit {
        sought: dungeon::Sought::MostLoot { at_least, at_most, .. }, ..
    } = total(100).unwrap_err().kind()
    else {
        panic!()
    };
    assert!((at_least..=at_most).contains(&total(u64::MAX).unwrap()));
}

/// The worst case: all of the largest level is floor, and every set of potions can be drunk.
#[test]
fn sixteen_potions_fit_in_the_default_work_limit() {
    let random = &mut Random(2);
    let mut grid = vec![vec![-1; 200]; 200];
    random.scatter(&mut grid, 16, 40..=90);
    grid[199][199] = -1000;
    let level = solve_rows(&grid, ONCE).unwrap();
    assert_eq!(level.as_level().route().lowest().unwrap().hp, 1);
}
