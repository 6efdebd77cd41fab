//! Small levels with every mechanic mixed, and levels written as text.

use dungeon::{Direction, ErrorKind, Moves, Pos, Potions};

use super::brute::{STEPS, Thing, World};
use crate::random::Random;

/// A level that is well formed. Each draws on a few kinds of thing, so that those meet often.
pub fn world(random: &mut Random) -> World {
    loop {
        let world = attempt(random);
        if !world
            .layout()
            .solve(world.rules().work_limit(0))
            .is_err_and(|error| matches!(error.kind(), ErrorKind::BadMechanic { .. }))
        {
            return world;
        }
    }
}

fn attempt(random: &mut Random) -> World {
    let shape = (1 + random.below(4), 2 + random.below(4));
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
