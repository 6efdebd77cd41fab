//! Soft locks among many doors, where trying every subset of them is out of the question.

use dungeon::{Check, Direction, ErrorKind, Pos, WALL};

use super::brute::{Thing, World};
use crate::random::Random;
use crate::solvers::rounds;

/// `None` means that the level cannot be won.
fn has_lock(world: &World) -> Option<bool> {
    let found = world.layout().solve(world.rules()).ok()?.deny(Check::SoftLocks);
    assert!(
        found.is_ok() || matches!(found.unwrap_err().kind(), ErrorKind::SoftLock { .. }),
        "{found:?}"
    );
    Some(found.is_err())
}

#[test]
fn mazes_of_doors_levers_and_ledges() {
    let random = &mut Random(9);
    let mut counts = [0, 0];
    for _ in 0..rounds(200) {
        let loops = [0, 10, 20, 35][random.below(4)];
        let mut world = World::plain(random.maze(7, 0..=0, loops));
        let mut open: Vec<Pos> = world.places().filter(|&at| world.is_open(at)).skip(1).collect();
        let mut things = Vec::new();
        for _ in 0..2 + random.below(4) {
            let name = ["key", "gem"][random.below(3) / 2];
            things.extend([Thing::Door(name, 1), Thing::Item(name, 1)]);
        }
        things.extend(random.percent(30).then_some(Thing::Door("key", 1)));
        things.extend(
            random
                .percent(35)
                .then_some([Thing::Switch("a"), Thing::On("a"), Thing::Off("a")])
                .into_iter()
                .flatten(),
        );
        things.extend(random.percent(20).then_some(Thing::OneWay(Direction::Right)));
        for thing in things {
            // Keys lie nearer to the start, so that most levels can be won.
            let choice = if matches!(thing, Thing::Item(..) | Thing::Switch(_)) {
                open.len() / 2
            } else {
                open.len()
            };
            world.things.push((thing, vec![open.remove(random.below(choice))]));
        }
        world.carry = ["key"].repeat(random.below(5) / 4);
        if let Some(found) = has_lock(&world) {
            assert_eq!(found, world.has_soft_lock(), "{world:?}");
            counts[usize::from(found)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > rounds(200) / 20), "{counts:?} is one-sided");
}

/// A hall with closets along it. Each has its key in front of its door, and so has the last door.
fn hall(closets: usize) -> World {
    let cols = 2 * closets + 4;
    let mut world = World::plain(vec![vec![WALL; cols]; 4]);
    world.grid[0].fill(0);
    world.exits = vec![(0, cols - 1)];
    for col in (1..2 * closets).step_by(2) {
        (1..4).for_each(|row| world.grid[row][col] = 0);
        world.things.push((Thing::Item("key", 1), vec![(1, col)]));
        world.things.push((Thing::Door("key", 1), vec![(2, col)]));
    }
    world.things.push((Thing::Door("key", 1), vec![(0, cols - 2)]));
    world
}

#[test]
fn a_hall_of_forty_closets_has_a_lock_only_if_a_key_is_missing() {
    let mut world = hall(40);
    assert_eq!(has_lock(&world), Some(true));
    world.things.push((Thing::Item("key", 1), vec![(3, 41)]));
    assert_eq!(has_lock(&world), Some(false));
}

/// Chambers of 1×3 rooms in a grid, with floor, a wall, a door or a ledge between each two.
pub fn chambers(random: &mut Random, down: usize, across: usize) -> World {
    let mut world = World::plain(vec![vec![WALL; 4 * across - 1]; 2 * down - 1]);
    let mut spots = Vec::new();
    for (row, col) in world.clone().places() {
        let ways = match (row % 2, col % 4) {
            (0, 3) => [Direction::Left, Direction::Right],
            (1, 1) => [Direction::Up, Direction::Down],
            (0, _) => {
                world.grid[row][col] = 0;
                spots.push((row, col));
                continue;
            }
            _ => continue,
        };
        let name = ["key", "gem"][random.below(4) / 3];
        let thing = match random.below(10) {
            0 | 1 => continue,
            2 | 3 => None,
            4..=6 => Some(Thing::OneWay(ways[random.below(3) / 2])),
            _ => {
                world.things.push((Thing::Item(name, 1), vec![spots[random.below(spots.len())]]));
                Some(Thing::Door(name, 1))
            }
        };
        world.grid[row][col] = 0;
        world.things.extend(thing.map(|thing| (thing, vec![(row, col)])));
    }
    world
}

#[test]
fn chambers_with_loops_and_ledges() {
    let random = &mut Random(30);
    let mut counts = [0, 0];
    for _ in 0..rounds(600) {
        let down = 2 + random.below(2);
        let world = chambers(random, down, 3);
        if let Some(found) = has_lock(&world) {
            assert_eq!(found, world.has_soft_lock(), "{world:?}");
            counts[usize::from(found)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > rounds(600) / 20), "{counts:?} is one-sided");
}

/// A hall of closets, with a loft above it. These things lie between the two, each in its column.
fn hall_with_a_loft(closets: usize, ways: &[(usize, Thing)]) -> World {
    let mut world = hall(closets);
    world.grid.splice(0..0, vec![vec![WALL; world.grid[0].len()]; 2]);
    world.things.iter_mut().for_each(|thing| thing.1[0].0 += 2);
    (world.start, world.exits[0].0) = ((2, 0), 2);
    world.grid[0][2..7].fill(0);
    for &(col, thing) in ways {
        world.grid[1][col] = 0;
        world.things.push((thing, vec![(1, col)]));
    }
    world.things.push((Thing::Item("key", 3), vec![(2, 1)]));
    world
}

#[test]
fn a_ledge_that_leads_back_to_the_start_is_no_risk() {
    let door = Thing::Door("key", 1);
    let world = hall_with_a_loft(30, &[(2, door), (4, Thing::OneWay(Direction::Down)), (6, door)]);
    assert_eq!(has_lock(&world), Some(false));
}

#[test]
fn a_ledge_into_a_cell_is_a_trap_only_for_one_who_can_come_without_its_key() {
    let cell = |key: Pos| {
        let mut world =
            hall_with_a_loft(30, &[(2, Thing::OneWay(Direction::Up)), (6, Thing::Door("key", 1))]);
        world.things.last_mut().unwrap().1 = vec![key];
        has_lock(&world)
    };
    assert_eq!(cell((2, 1)), Some(false), "no walk misses the keys");
    assert_eq!(cell((0, 4)), Some(false), "the keys lie in the cell");
    assert_eq!(cell((2, 4)), Some(true));
}

/// The lever keeps the proofs about doors from applying, and the keys alone make 2¹⁴ states.
#[test]
fn keys_that_may_be_left_lying_do_not_multiply_the_work() {
    let cell = |key: Pos| {
        let ways = [(2, Thing::OneWay(Direction::Up)), (6, Thing::Door("key", 1))];
        let mut world = hall_with_a_loft(14, &ways);
        world.things.last_mut().unwrap().1 = vec![key];
        world.things.push((Thing::Switch("a"), vec![(2, 9)]));
        world.things.push((Thing::On("a"), vec![(2, 29)]));
        has_lock(&world)
    };
    assert_eq!(cell((0, 4)), Some(false), "the keys lie in the cell");
    assert_eq!(cell((2, 4)), Some(true));
}

/// Under the lower work limit the exact search often gives way to the likely walks.
#[test]
fn chambers_with_ledges_levers_and_coins() {
    let random = &mut Random(33);
    let mut counts = [0, 0];
    for round in 0..rounds(400) {
        let mut world = chambers(random, 2, 3);
        let is_bare = |at: &Pos| world.is_open(*at) && world.things_at(*at).next().is_none();
        let mut bare: Vec<Pos> = world.places().filter(is_bare).skip(1).collect();
        let coin = Thing::Item("coin", 1);
        for thing in
            [Thing::Switch("a"), Thing::On("a"), Thing::Off("a"), coin, coin, Thing::Gate("key", 1)]
        {
            if random.percent(60) {
                world.things.push((thing, vec![bare.remove(random.below(bare.len()))]));
            }
        }
        world.collect.extend(
            world
                .things
                .iter()
                .any(|thing| matches!(thing.0, Thing::Item("coin", _)))
                .then_some("coin"),
        );
        let rules = world.rules().work_limit([400_000_000, 2_000_000][round % 2]);
        let Ok(level) = world.layout().solve(rules) else { continue };
        let found = level.deny(Check::SoftLocks).map_err(|error| error.kind());
        if !matches!(found, Err(ErrorKind::WorkLimit { .. })) || round % 2 == 0 {
            assert!(matches!(found, Ok(()) | Err(ErrorKind::SoftLock { .. })), "{found:?}");
            assert_eq!(found.is_err(), world.has_soft_lock(), "{world:?}");
            counts[usize::from(found.is_err())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > rounds(400) / 40), "{counts:?} is one-sided");
}

/// It has few states, but so many bits that sets of them are slow.
#[test]
fn a_corridor_of_sixty_doors_with_a_ledge_is_decided_state_by_state() {
    let mut world = World::plain(vec![vec![WALL; 130]; 3]);
    (world.start, world.exits) = ((2, 0), vec![(2, 129)]);
    world.grid[2].fill(0);
    world.grid[0][124..128].fill(0);
    (world.grid[1][124], world.grid[1][127]) = (0, 0);
    let [key, door] = [Thing::Item("key", 1), Thing::Door("key", 1)];
    let mut things = vec![(Thing::Switch("a"), (2, 1)), (Thing::On("a"), (2, 123))];
    things.extend((3..123).map(|col| ([door, key][col % 2], (2, col))));
    things.extend([(Thing::OneWay(Direction::Up), (1, 124)), (key, (0, 125)), (door, (1, 127))]);
    world.things = things.into_iter().map(|(thing, at)| (thing, vec![at])).collect();
    let level = world.layout().solve(world.rules().work_limit(40_000_000)).unwrap();
    assert_eq!(level.deny(Check::SoftLocks), Ok(()));
}
