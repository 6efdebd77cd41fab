//! Small levels with every mechanic mixed, and levels written as text.

use dungeon::{Direction, ErrorKind, Moves, Pos, Potions};

use super::brute::{STEPS, Thing, World};
use crate::random::Random;

/// A level that is well formed. Each draws on a few kinds of thing, so that those meet often.
pub fn world(random: &mut Random) -> World {
    world_within(random, (4, 5))
}

/// The same, with up to this many rows and columns.
pub fn world_within(random: &mut Random, largest: (usize, usize)) -> World {
    loop {
        let world = attempt(random, largest);
        if is_well_formed(&world) {
            return world;
        }
    }
}

/// A level of coins, levers, locks, ledges and teleports, with floor enough to walk around them.
pub fn ordinary(random: &mut Random) -> World {
    loop {
        let shape = (2 + random.below(3), 3 + random.below(4));
        let walls = random.below(40);
        let mut world = World::plain(random.grid(shape, 0..=0, walls));
        let mut open: Vec<Pos> = world.places().filter(|&at| world.is_open(at)).collect();
        let mut room = |random: &mut Random| {
            if open.len() > 1 { open.swap_remove(random.below(open.len())) } else { open[0] }
        };
        world.start = room(random);
        world.exits = (0..[1, 1, 1, 2, 0][random.below(5)]).map(|_| room(random)).collect();
        let kinds: Vec<usize> = (0..=random.below(4)).map(|_| random.below(9)).collect();
        for _ in 0..2 + random.below(5) {
            let lever = ["a", "b", "c"][random.below(3)];
            let key = ["key", "gem"][random.below(2)];
            let things = match kinds[random.below(kinds.len())] {
                0 | 1 => vec![Thing::Item("coin", 1); 1 + random.below(2)],
                2 => vec![Thing::Switch(lever), Thing::On(lever)],
                3 => vec![
                    Thing::Switch(lever),
                    [Thing::On(lever), Thing::Off(lever)][random.below(2)],
                ],
                4 => vec![Thing::Item(key, 1), Thing::Door(key, 1)],
                5 => vec![
                    Thing::Item(key, 1),
                    [Thing::GateAll(key), Thing::Gate(key, 1), Thing::GateAll("coin")]
                        [random.below(3)],
                ],
                6 | 7 => vec![Thing::OneWay(STEPS[random.below(4)].0)],
                _ => vec![Thing::Teleport(room(random))],
            };
            things.into_iter().for_each(|thing| world.things.push((thing, vec![room(random)])));
        }
        world.collect = ["coin", "key"].into_iter().filter(|_| random.percent(60)).collect();
        world.step_cost = u32::from(random.percent(30));
        if random.percent(30) {
            world.things.push((Thing::Once(random.within(-3..=6)), vec![room(random)]));
        }
        if is_well_formed(&world) {
            return world;
        }
    }
}

/// A level whose steps cost health, with coins and a lock that wants several. The lock is often the
/// exit, and otherwise anywhere.
pub fn timed(random: &mut Random) -> World {
    loop {
        let shape = (2 + random.below(3), 4 + random.below(3));
        let walls = random.below(25);
        let mut world = World { step_cost: 1, ..World::plain(random.grid(shape, 0..=0, walls)) };
        let open: Vec<Pos> = world.places().filter(|&at| world.is_open(at)).collect();
        let room = |random: &mut Random| open[random.below(open.len())];
        world.start = room(random);
        world.exits = (0..1 + random.below(5) / 4).map(|_| room(random)).collect();
        for _ in 0..4 + random.below(4) {
            let coins = Thing::Item("coin", 1 + u32::from(random.percent(15)));
            let at = room(random);
            let wider = Some(room(random)).filter(|&wider| wider != at && random.percent(8));
            world.things.push((coins, [at].into_iter().chain(wider).collect()));
        }
        for _ in 0..1 + random.below(4) / 3 {
            let count = 3 + random.below(4) as u32;
            let locks =
                [Thing::Gate("coin", count), Thing::Door("coin", count), Thing::GateAll("coin")];
            let at = if random.percent(75) { world.exits[0] } else { room(random) };
            world.things.push((locks[random.below(3)], vec![at]));
        }
        let extras = [
            Thing::OneWay(STEPS[random.below(4)].0),
            Thing::Teleport(room(random)),
            Thing::Once(random.within(-3..=6)),
        ];
        world.things.extend(extras.get(random.below(5)).map(|&extra| (extra, vec![room(random)])));
        world.carry = ["coin"].repeat(random.below(5) / 4);
        if is_well_formed(&world) {
            return world;
        }
    }
}

/// A level of [`world`], or now and then one of [`armed`].
pub fn varied(random: &mut Random) -> World {
    if random.percent(30) { armed(random) } else { world(random) }
}

/// A level of monsters and lava, some of which swords and boots resist.
pub fn armed(random: &mut Random) -> World {
    loop {
        let mut world = World { loot: Vec::new(), ..attempt(random, (4, 5)) };
        world.things.truncate(random.below(4));
        let open: Vec<Pos> = world.places().filter(|&at| world.is_open(at)).collect();
        let room = |random: &mut Random| open[random.below(open.len())];
        let name = |random: &mut Random| ["sword", "boots"][random.below(4) / 3];
        for _ in 0..2 + random.below(4) {
            let at = room(random);
            if random.percent(35) {
                world.grid[at.0][at.1] = -random.within(1..=5);
            }
            if random.percent(75) {
                let wider = Some(room(random)).filter(|&wider| wider != at && random.percent(25));
                world.things.push((
                    Thing::Once(-random.within(1..=8)),
                    [at].into_iter().chain(wider).collect(),
                ));
            }
            let amount = random.percent(80).then(|| 1 + random.below(4) as u32);
            world.things.extend(
                random.percent(75).then(|| (Thing::Resist(name(random), amount), vec![at])),
            );
        }
        for _ in 0..random.below(4) {
            world.things.push((Thing::Item(name(random), 1), vec![room(random)]));
        }
        world.carry.extend(random.percent(20).then(|| name(random)));
        world.collect.extend(random.percent(20).then_some("sword"));
        if is_well_formed(&world) {
            return world;
        }
    }
}

fn is_well_formed(world: &World) -> bool {
    let solved = world.layout().solve(world.rules().work_limit(0));
    !solved.is_err_and(|error| matches!(error.kind(), ErrorKind::BadMechanic { .. }))
}

fn attempt(random: &mut Random, largest: (usize, usize)) -> World {
    let shape = (1 + random.below(largest.0), 2 + random.below(largest.1 - 1));
    let walls = random.below(35);
    let mut world = World::plain(random.grid(shape, 0..=0, walls));
    for (chance, effects) in [(40, -4..=-1), (25, 1..=5)] {
        let count = if random.percent(chance) { 1 + random.below(3) } else { 0 };
        random.scatter(&mut world.grid, count, effects);
    }
    let open: Vec<Pos> = world.places().filter(|&at| world.is_open(at)).collect();
    let room = |random: &mut Random| open[random.below(open.len())];
    let kinds: Vec<usize> = (0..=random.below(5)).map(|_| random.below(12)).collect();
    for _ in 0..random.below(9) {
        let name = ["key", "gem"][random.below(5) / 4];
        let switch = ["a", "b"][random.below(5) / 4];
        let count = 1 + u32::from(random.percent(15));
        let at = room(random);
        let other = room(random);
        let (thing, partner) = match kinds[random.below(kinds.len())] {
            0 | 1 => (Thing::Once(-random.within(1..=6)), None),
            2 => (Thing::Once(random.within(1..=7)), None),
            3 => (Thing::Once(-random.within(1..=6)), Some(Thing::Once(random.within(1..=7)))),
            4 => (Thing::Item(name, count), None),
            5 | 6 => {
                (Thing::Door(name, count), random.percent(70).then_some(Thing::Item(name, count)))
            }
            7 => (
                [Thing::Gate(name, count), Thing::GateAll(name)][random.below(2)],
                Some(Thing::Item(name, 1)),
            ),
            8 => (
                [Thing::On(switch), Thing::Off(switch)][random.below(2)],
                Some(Thing::Switch(switch)),
            ),
            9 => (Thing::OneWay(STEPS[random.below(4)].0), None),
            10 => (Thing::Stairs(other), random.percent(60).then_some(Thing::Stairs(at))),
            _ => (Thing::Teleport(other), random.percent(40).then_some(Thing::Teleport(at))),
        };
        let wider = Some(room(random)).filter(|&wider| {
            wider != at
                && random.percent(12)
                && !matches!(thing, Thing::Stairs(_) | Thing::Teleport(_))
        });
        world.things.push((thing, [at].into_iter().chain(wider).collect()));
        world.things.extend(
            partner.filter(|_| world.things.len() < 9).map(|partner| (partner, vec![other])),
        );
    }
    world.moves = [Moves::RightDown, Moves::EightWay, Moves::FourWay][random.below(6).min(2)];
    if world.moves != Moves::RightDown || random.percent(30) {
        world.start = room(random);
        world.exits = (0..[1, 1, 1, 1, 2, 0][random.below(6)]).map(|_| room(random)).collect();
    }
    world.potions = [Potions::Once, Potions::Refill][random.below(2)];
    world.max_hp = if random.percent(50) { u32::MAX } else { 3 + random.below(10) as u32 };
    world.step_cost = u32::from(random.percent(25));
    world.cut_corners = random.percent(50);
    world.carry = ["key"].repeat(random.below(8) / 6);
    world.collect = ["key", "gem"]
        .into_iter()
        .filter(|_| random.percent(if world.exits.is_empty() { 80 } else { 25 }))
        .collect();
    let mut rooms = open.clone();
    rooms.retain(|_| random.percent(20));
    world.loot = rooms
        .into_iter()
        .take(if random.percent(30) { 3 } else { 0 })
        .map(|at| (at, 1 + random.below(9) as u32))
        .collect();
    world
}

/// `/` ends a row, and `&` joins meanings.
pub fn drawn(text: &str) -> World {
    let rows: Vec<Vec<&str>> =
        text.split('/').map(|row| row.split_whitespace().collect()).collect();
    let mut world =
        World { exits: Vec::new(), ..World::plain(vec![vec![0; rows[0].len()]; rows.len()]) };
    for (row, col) in world.clone().places() {
        for meaning in rows[row][col].split('&') {
            let mut put = |thing| world.things.push((thing, vec![(row, col)]));
            match (meaning, meaning.strip_prefix("once(")) {
                (_, Some(effect)) => {
                    put(Thing::Once(effect.trim_end_matches(')').parse().unwrap()))
                }
                ("item", _) => put(Thing::Item("key", 1)),
                ("door", _) => put(Thing::Door("key", 1)),
                ("gate", _) => put(Thing::Gate("key", 1)),
                ("coin", _) => put(Thing::Item("coin", 1)),
                ("sword", _) => put(Thing::Item("sword", 1)),
                ("resist", _) => put(Thing::Resist("sword", None)),
                ("lever", _) => put(Thing::Switch("a")),
                ("on", _) => put(Thing::On("a")),
                ("off", _) => put(Thing::Off("a")),
                ("one_way(right)", _) => put(Thing::OneWay(Direction::Right)),
                ("one_way(up)", _) => put(Thing::OneWay(Direction::Up)),
                ("one_way(left)", _) => put(Thing::OneWay(Direction::Left)),
                ("one_way(down)", _) => put(Thing::OneWay(Direction::Down)),
                (".", _) => {}
                ("#", _) => world.grid[row][col] = dungeon::WALL,
                ("S", _) => world.start = (row, col),
                ("E", _) => world.exits.push((row, col)),
                (effect, _) => world.grid[row][col] = effect.parse().unwrap(),
            }
        }
    }
    world
}
