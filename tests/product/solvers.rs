//! Every solver against the brute force, on seeded random levels.

use dungeon::{Check, ErrorKind, Moves, Pos, Potions, Rules, WALL, solve_rows};

use crate::brute::Game;
use crate::random::Random;

/// `DUNGEON_ROUNDS` multiplies the number of levels, for a longer run.
pub fn rounds(base: usize) -> usize {
    base * std::env::var("DUNGEON_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

/// Compares the answer, the reason for losing, the needs and the route. Gives the answer.
fn compare(game: &Game) -> Option<u32> {
    let expected = game.need(game.start);
    let solved = solve_rows(&game.grid, game.rules());
    assert_eq!(solved.as_ref().ok().map(|level| level.min_hp()), expected, "{game:?}");
    match solved {
        Ok(level) => {
            let level = level.as_level();
            game.check_route(level.route(), level.min_hp());
            let has_needs = game.moves == Moves::RightDown || game.potions == Potions::Refill;
            assert_eq!(level.needs().is_some(), has_needs);
            if let Some(needs) = level.needs() {
                game.places()
                    .for_each(|at| assert_eq!(needs.get(at), game.need(at), "{at:?} in {game:?}"));
            }
        }
        Err(error) => {
            assert!(error.is_unwinnable(), "{error} in {game:?}");
            let walked = game.walked(game.start);
            let distance = |a: Pos, b: Pos| a.0.abs_diff(b.0) + a.1.abs_diff(b.1);
            let pairs = walked
                .iter()
                .flat_map(|&at| game.exits.iter().map(move |&exit| (distance(at, exit), at, exit)));
            let (gap, at, to) = pairs.min().unwrap();
            match error.kind() {
                ErrorKind::WalledOff { reachable, nearest, exit, .. } if gap > 0 => {
                    assert_eq!((reachable, nearest, exit), (walked.len(), at, to), "{game:?}");
                }
                ErrorKind::MaxHpTooLow { .. } if gap == 0 => {}
                kind => panic!("{kind:?} in {game:?}"),
            }
        }
    }
    expected
}

fn compare_once(grid: Vec<Vec<i32>>, max_hp: u32) {
    compare(&Game { moves: Moves::FourWay, potions: Potions::Once, max_hp, ..Game::classic(grid) });
}

fn compare_random(seed: u64, count: usize, moves: Moves, potions: Potions) {
    let random = &mut Random(seed);
    let count = rounds(count);
    let won = (0..count).filter_map(|_| compare(&Game::random(random, moves, potions))).count();
    assert!((count / 4..count * 19 / 20).contains(&won), "{won} of {count} is a one-sided sample");
}

#[test]
fn right_down() {
    compare_random(1, 1500, Moves::RightDown, Potions::Refill);
    compare_random(2, 200, Moves::RightDown, Potions::Once);
}

#[test]
fn four_way_refill() {
    compare_random(3, 1000, Moves::FourWay, Potions::Refill);
}

#[test]
fn four_way_once() {
    compare_random(4, 3000, Moves::FourWay, Potions::Once);
}

/// In corridors few sets of potions can be drunk, so the brute force keeps up.
#[test]
fn four_way_once_with_many_potions() {
    let random = &mut Random(5);
    for _ in 0..rounds(100) {
        let opened = random.below(12);
        let mut grid = random.maze(9, -3..=-1, opened);
        let count = 12 + random.below(10);
        let strongest = random.within(2..=6);
        random.scatter(&mut grid, count, 1..=strongest);
        let max_hp = if random.percent(50) { u32::MAX } else { 8 + random.below(25) as u32 };
        compare_once(grid, max_hp);
    }
}

/// Equal potions on harmless floor, under a tight cap.
#[test]
fn four_way_once_with_equal_potions() {
    let random = &mut Random(9);
    for _ in 0..rounds(15) {
        let mut grid = random.grid((5, 5), 0..=0, 10);
        random.scatter(&mut grid, 3, -6..=-1);
        let strength = random.within(1..=3);
        random.scatter(&mut grid, 10, strength..=strength);
        grid[4][4] = -random.within(8..=24);
        let max_hp = grid[4][4].unsigned_abs() + 1 + random.below(3) as u32;
        compare_once(grid, max_hp);
    }
}

/// Equal potions side by side are not alike if different ways lead on from them.
#[test]
fn potions_that_only_look_like_twins() {
    const W: i32 = WALL;
    let other_ways = [vec![0, 2, 0, -3, W, 2], vec![2, 2, 2, 2, -1, 2], vec![2, 2, 2, 2, -2, -4]];
    compare_once(other_ways.into(), 6);
    let other_profile = [
        [0, 1, 0, 1, -2, -3, W],
        [1, 1, -2, 0, 1, 1, W],
        [W, 1, -2, 1, 0, 0, 1],
        [1, 1, -1, 1, 1, W, -3],
    ];
    compare_once(other_profile.map(Vec::from).into(), 7);
}

/// Corridors force most potions on whoever passes, so they must not cost the search 2ⁿ.
#[test]
fn potions_in_corridors_take_little_work() {
    const W: i32 = WALL;
    let grid = [
        [1, 2, -1, W, -3, -1, -1, -2, 1],
        [W, W, -1, W, W, W, W, W, -1],
        [-2, W, -3, -2, -3, -1, -1, -1, -1],
        [3, W, W, W, W, -2, W, W, -2],
        [3, 1, 3, 1, 1, 1, 2, W, -3],
        [-3, W, W, W, -3, W, 1, W, -3],
        [1, W, -1, W, -2, W, 3, W, -3],
        [1, W, 3, W, -3, W, W, W, -1],
        [-3, 1, 2, W, -2, -2, 2, -3, -3],
    ];
    let rules =
        Rules::new().moves(Moves::FourWay).potions(Potions::Once).max_hp(19).work_limit(1_000_000);
    assert_eq!(solve_rows(&grid, rules).unwrap().min_hp(), 11);
}

/// The exit lets the player reach the potions in any order, and the cap makes the order matter.
#[test]
fn sixteen_potions_are_solved_on_a_hard_level() {
    let random = &mut Random(10);
    // The lower limit is little more than the table over all subsets takes.
    for (max_hp, work_limit) in [(u32::MAX, 24_000_000), (640, 60_000_000)] {
        let mut grid = random.grid((40, 40), -3..=0, 0);
        random.scatter(&mut grid, 16, 20..=60);
        grid[39][39] = -600;
        let game =
            Game { moves: Moves::FourWay, potions: Potions::Once, max_hp, ..Game::classic(grid) };
        let level = solve_rows(&game.grid, game.rules().work_limit(work_limit)).unwrap();
        game.check_route(level.as_level().route(), level.min_hp());
    }
}

#[test]
fn loot_left_of_the_start_is_out_of_reach() {
    let level = solve_rows(&[[0, 0], [0, 0]], Rules::new().start((0, 1))).unwrap();
    assert_eq!(
        level.with_loot(&[[0, 1], [50, 2]], None).unwrap().as_level().loot().unwrap().total(),
        3
    );
}

#[test]
fn where_every_effect_is_zero_the_route_is_a_shortest_one() {
    let random = &mut Random(6);
    for potions in [Potions::Refill, Potions::Once].repeat(40) {
        let game =
            Game { moves: Moves::FourWay, potions, ..Game::classic(random.maze(7, 0..=0, 30)) };
        let mut tolls = game.clone();
        tolls.grid.iter_mut().flatten().filter(|room| **room != WALL).for_each(|room| *room = -1);
        let level = solve_rows(&game.grid, game.rules()).unwrap();
        assert_eq!(level.as_level().route().count() as u32 + 1, tolls.need(game.start).unwrap());
    }
}

fn random_loot(random: &mut Random, game: &Game) -> Vec<Vec<u32>> {
    let mut amount =
        |&room| if room == WALL || random.percent(30) { 0 } else { random.below(20) as u32 };
    game.grid.iter().map(|row| row.iter().map(&mut amount).collect()).collect()
}

#[test]
fn loot() {
    let random = &mut Random(7);
    let mut detours = 0;
    for round in 0..rounds(2000) {
        let mut game = Game::random(random, Moves::RightDown, Potions::Refill);
        if round % 4 == 0 {
            game = Game {
                max_hp: game.max_hp.saturating_mul(3),
                ..Game::classic(random.grid((6, 6), -6..=4, 8))
            };
        }
        let Ok(level) = solve_rows(&game.grid, game.rules()) else { continue };
        let amounts = random_loot(random, &game);
        let asked =
            random.percent(70).then(|| (level.min_hp() + random.below(9) as u32).min(game.max_hp));
        let hp = asked.unwrap_or(level.min_hp());
        let sum =
            |rooms: Vec<Pos>| rooms.iter().map(|at| u64::from(amounts[at.0][at.1])).sum::<u64>();
        let survives = |route: &Vec<Pos>| game.play(route, hp.into()).iter().all(|&hp| hp >= 1);
        let expected = game.routes(game.start).into_iter().filter(survives).map(sum).max().unwrap();

        let level = level.with_loot(&amounts, asked).unwrap();
        let loot = level.as_level().loot().unwrap();
        assert_eq!((loot.total(), loot.hp()), (expected, hp), "{game:?} {amounts:?}");
        assert_eq!(sum(loot.route().map(|step| step.at).collect()), expected);
        game.check_route(loot.route(), hp);
        game.places().for_each(|at| assert_eq!(loot.at(at), amounts[at.0][at.1]));
        detours += usize::from(
            !loot.route().map(|step| step.at).eq(level.as_level().route().map(|step| step.at)),
        );
    }
    assert!(detours > 200, "only {detours} levels had a richer route");
}

#[test]
fn checks() {
    let random = &mut Random(8);
    let mut checked = 0;
    for moves in [Moves::RightDown, Moves::FourWay].repeat(rounds(500)) {
        let game = Game::random(random, moves, Potions::Refill);
        let Ok(mut level) = solve_rows(&game.grid, game.rules()) else { continue };
        if moves == Moves::RightDown {
            level = level.with_loot(&random_loot(random, &game), None).unwrap();
        }
        checked += 1;
        let walked = game.walked(game.start);
        let has_loot = |at| level.as_level().loot().is_some_and(|loot| loot.at(at) > 0);
        let unreachable = |at| game.effect(at).is_some() && !walked.contains(&at);
        let item = |at| {
            unreachable(at)
                && (game.exits.contains(&at) || game.effect(at) != Some(0) || has_loot(at))
        };
        let dead_end = |at| {
            walked.contains(&at) && !game.exits.iter().any(|exit| game.walked(at).contains(exit))
        };
        let checks: [(Check, &dyn Fn(Pos) -> bool); 3] = [
            (Check::UnreachableRooms, &unreachable),
            (Check::UnreachableItems, &item),
            (Check::DeadEnds, &dead_end),
        ];
        for (check, finds) in checks {
            let expected: Vec<Pos> = game.places().filter(|&at| finds(at)).collect();
            match level.deny(check).map_err(|error| error.kind()) {
                Err(ErrorKind::DeadEndsDoNotApply) => {
                    assert_eq!((check, moves), (Check::DeadEnds, Moves::FourWay))
                }
                Err(ErrorKind::Denied { count, first, .. }) => {
                    assert_eq!(count, expected.len(), "{check:?} in {game:?}");
                    assert!(first.iter().flatten().eq(expected.iter().take(3)));
                }
                other => assert_eq!((other, expected), (Ok(()), vec![]), "{check:?} in {game:?}"),
            }
        }
    }
    assert!(checked > rounds(300), "{checked}");
}

#[test]
fn the_shared_sort_agrees_with_the_standard_one() {
    use dungeon_blueprint::sorting::{sort, sort_by_key};

    let random = &mut Random(36);
    for len in 0..200 {
        let mut items: Vec<_> = (0..len).map(|index| (random.below(9), len - index)).collect();
        let mut expected = items.clone();
        sort_by_key(&mut items, |item| item.0);
        expected.sort_by_key(|item| item.0);
        assert_eq!(items, expected);
        sort(&mut items);
        expected.sort();
        assert_eq!(items, expected);
    }
}
