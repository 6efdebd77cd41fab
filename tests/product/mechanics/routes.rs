//! Routes and hints are as short as the brute force's.

use dungeon::{Moves, Play, Potions, Route, Way, solve, solve_rows};

use super::brute::{Thing, World};
use super::random::{armed, drawn, ordinary, world_within};
use super::search::replay;
use crate::random::Random;
use crate::solvers::rounds;

fn steps(route: Route<'_>) -> usize {
    route.filter(|step| !matches!(step.way, Way::Start | Way::Teleport)).count()
}

fn fewest(world: &World, hp: u32) -> usize {
    let (state, change) = world.begin(world.start);
    world.fewest_steps(&state, (i64::from(hp) + change).min(world.max_hp.into()))
}

#[test]
fn a_coin_that_nobody_wants_is_no_reason_to_wander() {
    let world = drawn("coin . . . . S item door E");
    assert_eq!(steps(world.layout().solve(world.rules()).unwrap().as_level().route()), 3);
}

#[test]
fn small_levels_get_a_shortest_route_and_a_shortest_hint() {
    let random = &mut Random(11);
    let mut won = 0;
    let mut longer = 0;
    for round in 0..rounds(2400) {
        let mut world = [|random: &mut _| world_within(random, (5, 7)), ordinary, armed]
            [round % 6 / 2 % 3](random);
        world.loot.clear();
        let Ok(solved) = world.layout().solve(world.rules()) else { continue };
        let level = solved.as_level();
        let more = (level.min_hp() + 3).min(world.max_hp);
        let hint = Play::new(level, more).hint().unwrap().unwrap();
        replay(&world, level.route(), level.min_hp());
        won += 2;
        longer += usize::from(steps(level.route()) != fewest(&world, level.min_hp()));
        longer += usize::from(steps(hint.route()) != fewest(&world, more));
    }
    println!("{longer} of {won} routes and hints are not the shortest");
    assert!(won > rounds(2000) && longer * 500 <= won, "{longer} of {won}");
}

#[test]
fn const_code_finds_the_same_short_route() {
    let random = &mut Random(12);
    let mut checked = 0;
    for round in 0..rounds(600) {
        let mut world = World::plain(random.grid((5, 7), -4..=3, 15));
        world.moves = [Moves::RightDown, Moves::FourWay][round % 2];
        world.potions = Potions::Refill;
        world.exits.extend(
            [(4, 1), (1, 5)]
                .into_iter()
                .filter(|at| world.grid[at.0][at.1] < 0 && world.grid[at.0][at.1] > -9),
        );
        let Ok(solved) = solve_rows(&world.grid, world.rules()) else { continue };
        let grid: [[i32; 7]; 5] =
            std::array::from_fn(|row| world.grid[row][..].try_into().unwrap());
        assert_eq!(solve(&grid, world.rules()).as_level(), solved.as_level());
        assert_eq!(steps(solved.as_level().route()), fewest(&world, solved.min_hp()), "{world:?}");
        checked += 1;
    }
    assert!(checked > rounds(50), "{checked}");
}

/// The floor hurts everywhere, so that the level is too large for the exact search.
#[test]
fn a_large_level_has_its_detours_cut() {
    let mut world = World::plain(vec![vec![-1; 60]; 60]);
    world.grid[0][..9].fill(0);
    world.grid[0][4] = -200;
    world.grid[0][5] = 900;
    world.grid[1][..9].fill(dungeon::WALL);
    world.start = (0, 3);
    world.carry.push("key");
    world.things.push((Thing::Item("key", 1), vec![(0, 0)]));
    world.things.push((Thing::Door("key", 1), vec![(0, 7)]));
    let solved = world.layout().solve(world.rules()).unwrap();
    assert_eq!((solved.min_hp(), steps(solved.as_level().route())), (201, 56 + 59));
}
