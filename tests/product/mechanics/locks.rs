//! Locks that guard nothing, and keys that are put where they must be looked for.

use dungeon::{Change, Check, ErrorKind, Layout, Moves, Pos, Rules};

use super::brute::{STEPS, Thing, World};
use super::random::ordinary;
use crate::random::Random;
use crate::solvers::rounds;

/// How many locks guard nothing. The moves must be four-way, so that a wall is as good as a shut lock.
fn bypassed(world: &World) -> usize {
    let has = |at: Pos, is_it: fn(Thing) -> bool| world.things_at(at).any(|thing| is_it(thing.1));
    let is_lock = |at| {
        has(at, |thing| {
            matches!(
                thing,
                Thing::Door(..)
                    | Thing::Gate(..)
                    | Thing::GateAll(_)
                    | Thing::On(_)
                    | Thing::Off(_)
            )
        })
    };
    let is_prize = |at| {
        world.exits.contains(&at)
            || has(at, |thing| matches!(thing, Thing::Once(_) | Thing::Item(..) | Thing::Switch(_)))
    };
    let entered = world.entered();
    let mut left: Vec<Pos> = world.places().filter(|&at| is_lock(at)).collect();
    let mut count = 0;
    while let Some(first) = left.pop() {
        let mut lock = vec![first];
        let touches =
            |lock: &[Pos], at: Pos| STEPS[..4].iter().any(|step| lock.contains(&step.0.beside(at)));
        while let Some(next) = left.iter().position(|&at| touches(&lock, at)) {
            lock.push(left.remove(next));
        }
        let mut shut = world.harmless();
        shut.things.push((Thing::Gate("nothing", 1), lock.clone()));
        let still = shut.entered();
        let is_idle = if lock.iter().any(|at| entered.contains(at)) {
            entered.iter().all(|at| still.contains(at) || lock.contains(at))
                && shut.alive(shut.begin(shut.start).0, 1, false).keys().any(|end| shut.is_won(end))
        } else {
            let sides: Vec<Pos> = world
                .places()
                .filter(|&at| world.is_open(at) && !lock.contains(&at) && touches(&lock, at))
                .collect();
            !sides.is_empty() && sides.iter().all(|at| entered.contains(at))
        };
        count += usize::from(is_idle && !lock.iter().any(|&at| is_prize(at)));
    }
    count
}

#[test]
fn bypassed_locks_are_those_of_the_brute_force() {
    let random = &mut Random(28);
    let mut seen = [0, 0];
    for _ in 0..rounds(400) {
        let world = ordinary(random);
        let Ok(level) = world.layout().solve(world.rules()) else { continue };
        let found = match level.deny(Check::BypassedLocks).map_err(|error| error.kind()) {
            Ok(()) => 0,
            Err(ErrorKind::Denied { count, .. }) => count,
            Err(other) => panic!("{other:?} in {world:?}"),
        };
        assert_eq!(found, bypassed(&world), "{world:?}");
        seen[found.min(1)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?} is one-sided");
}

#[test]
fn locks_that_touch_at_a_corner_do_not_guard_each_other() {
    let count = |doors: &[Pos], has_key: bool| {
        let mut layout = Layout::new(5, 5);
        doors.iter().for_each(|&at| _ = layout.door(at, "key", 1));
        if has_key {
            layout.item((0, 4), "key", 1);
        }
        let level = layout.solve(Rules::new().moves(Moves::EightWay)).unwrap();
        match level.deny(Check::BypassedLocks).map_err(|error| error.kind()) {
            Err(ErrorKind::Denied { count, .. }) => count,
            other => other.map(|()| 0).unwrap(),
        }
    };
    for has_key in [false, true] {
        assert_eq!(count(&[(1, 1), (2, 2), (3, 1)], has_key), 3);
        assert_eq!(count(&[(3, 0), (4, 1), (3, 1)], has_key), 0);
    }
}

#[test]
fn a_key_that_is_added_or_moved_goes_into_a_dead_end() {
    let random = &mut Random(5);
    let (mut tried, mut hidden, mut moved) = (0, 0, 0);
    for _ in 0..40 {
        let mut world = World::plain(random.maze(11, 0..=0, 0));
        let plain = world.layout().solve(world.rules()).unwrap();
        let way: Vec<Pos> = plain.as_level().route().map(|step| step.at).collect();
        let door = way[way.len() * 2 / 3];
        world.things.push((Thing::Door("key", 1), vec![door]));
        let maze = world.clone();
        let sides = |at| STEPS[..4].iter().filter(|step| maze.is_open(step.0.beside(at))).count();
        let is_hidden = |at: Pos| !way.contains(&at) && sides(at) == 1;
        if world.entered().into_iter().any(is_hidden) {
            let why = world.layout().check(world.rules(), .., &[]).unwrap_err();
            tried += 1;
            hidden += usize::from(
                matches!(why.edits()[0].changes[..], [Change::Add { room, .. }] if is_hidden(room)),
            );
            world.things.push((Thing::Item("key", 1), vec![way[way.len() - 2]]));
            let why = world.layout().check(world.rules(), .., &[]).unwrap_err();
            moved += usize::from(
                matches!(why.edits()[0].changes[..], [Change::Move { to, .. }] if is_hidden(to)),
            );
        }
    }
    assert!(tried >= 20 && 10 * hidden.min(moved) >= 9 * tried, "{hidden} and {moved} of {tried}");
}
