//! Soft locks and suggested edits, against the brute force.

use dungeon::{Check, Diagnosis, ErrorKind, Pos, WALL};

use super::brute::{Thing, World};
use super::edits::edited;
use super::random::{drawn, ordinary, varied};
use crate::random::Random;
use crate::solvers::rounds;

fn diagnose(world: &World, most: u32) -> Option<Diagnosis> {
    world.layout().check(world.rules(), ..=most, &[Check::SoftLocks]).err()
}

pub fn is_mended(world: &World, kind: ErrorKind, most: u32) -> bool {
    match kind {
        ErrorKind::WalledOff { .. } | ErrorKind::Shut { .. } | ErrorKind::Uncollected { .. } => {
            world.can_be_won()
        }
        ErrorKind::MaxHpTooLow { .. } => world.need(world.start).is_some(),
        ErrorKind::UnexpectedHp { .. } => world.need(world.start).is_some_and(|hp| hp <= most),
        ErrorKind::SoftLock { .. } => world.can_be_won() && !world.has_soft_lock(),
        other => panic!("{other:?} in {world:?}"),
    }
}

/// Asserts that a walk is legal, and can be won from before its last step and not after.
fn check_walk(world: &World, route: &[Pos]) {
    let world = world.harmless();
    assert_eq!(route[0], world.start);
    // Stairs may lead where a step does, so each way to read the rooms is followed.
    let mut readings = vec![(world.begin(world.start).0, &route[1..])];
    let mut is_true = false;
    while let Some((state, rest)) = readings.pop() {
        for step in world.steps(&state).into_iter().filter(|_| !world.is_won(&state)) {
            let rooms: Vec<Pos> = step.iter().map(|entry| entry.0.at).collect();
            match (rest.strip_prefix(&rooms[..]), &step[step.len() - 1].0) {
                (Some([]), last) => {
                    is_true |= world.wins_from(&state, 1) && !world.wins_from(last, 1)
                }
                (Some(rest), next) => readings.push((next.clone(), rest)),
                (None, _) => {}
            }
        }
    }
    assert!(is_true, "{route:?} in {world:?}");
}

fn any_subset(
    rooms: &[Pos],
    size: usize,
    chosen: &[Pos],
    is_good: &dyn Fn(&[Pos]) -> bool,
) -> bool {
    if size == 0 {
        return is_good(chosen);
    }
    (0..rooms.len())
        .any(|i| any_subset(&rooms[i + 1..], size - 1, &[chosen, &[rooms[i]]].concat(), is_good))
}

#[test]
fn each_walk_loses_and_each_edit_removes_its_error() {
    let random = &mut Random(1);
    let mut failed = 0;
    let mut mended = 0;
    let mut locks = 0;
    for round in 0..rounds(900) {
        let world = if round % 4 == 0 {
            ordinary(random)
        } else {
            World { loot: Vec::new(), ..varied(random) }
        };
        let most = 1 + random.below(8) as u32;
        let Some(why) = diagnose(&world, most) else { continue };
        let kind = why.error().kind();
        let clear = why.rooms_to_clear();
        assert!(
            !is_mended(&world, kind, most) && why.svg().unwrap().to_string().ends_with("</svg>\n"),
            "{why} in {world:?}"
        );
        if let ErrorKind::SoftLock { at, .. } = kind {
            check_walk(&world, why.route());
            assert_eq!(why.route().last(), Some(&at));
            locks += 1;
        }
        for edit in why.edits() {
            assert!(is_mended(&edited(&world, edit), kind, most), "{edit} for {why} in {world:?}");
        }
        failed += 1;
        mended += usize::from(!clear.is_empty());
        assert!(
            clear.is_empty() || is_mended(&world.cleared(clear), kind, most),
            "{why} in {world:?}"
        );
        if why.is_fewest() {
            let places: Vec<Pos> = world.places().collect();
            assert!(
                !any_subset(&places, clear.len() - 1, &[], &|fewer| is_mended(
                    &world.cleared(fewer),
                    kind,
                    most
                )),
                "{why} in {world:?}"
            );
        }
    }
    assert!(
        locks > rounds(20) && mended > failed / 2,
        "{locks} locks, {mended} of {failed} mended"
    );
}

#[test]
fn the_fewest_walls_spare_the_outer_wall() {
    let why = diagnose(&drawn("# # # # # / . . # . . / S . # . E / # # # # #"), 9).unwrap();
    assert!(why.is_fewest() && why.rooms_to_clear().len() == 1);
    assert_eq!(diagnose(&drawn("S # . / . # E / . # ."), 9).unwrap().rooms_to_clear(), [(1, 1)]);
    assert_eq!(
        diagnose(&drawn("S # # # E"), 9).unwrap().rooms_to_clear(),
        [(0, 1), (0, 2), (0, 3)]
    );
}

#[test]
fn a_maze_spoilt_in_two_rooms_is_mended_in_two() {
    let random = &mut Random(2);
    let mut spoilt = 0;
    for round in 0..rounds(90) {
        let mut world = World::plain(random.maze(15, 0..=0, [0, 5, 15][round % 3]));
        let mut open: Vec<Pos> = world
            .places()
            .filter(|&at| world.is_open(at) && at != world.start && at != world.exits[0])
            .collect();
        for i in 0..[12, 16, 20][round / 3 % 3] {
            let thing = match i {
                0..12 => Thing::Once(-random.within(1..=6)),
                12..16 => Thing::Once(random.within(3..=9)),
                _ => [Thing::Item("key", 1), Thing::Door("key", 1)][i % 2],
            };
            world.things.push((thing, vec![open.swap_remove(random.below(open.len()))]));
        }
        let Ok(level) = world.layout().solve(world.rules()) else { continue };
        let route: Vec<Pos> =
            level.as_level().route().map(|step| step.at).filter(|at| open.contains(at)).collect();
        for _ in 0..=random.below(2) {
            match route[random.below(route.len())] {
                at if random.percent(50) => {
                    world.things.push((Thing::Once(-random.within(3..=30)), vec![at]))
                }
                (row, col) => world.grid[row][col] = WALL,
            }
        }
        if let Err(why) = world.layout().check(world.rules(), ..=level.min_hp(), &[]) {
            assert!((1..=2).contains(&why.rooms_to_clear().len()), "{why} in {world:?}");
            spoilt += 1;
        }
    }
    assert!(spoilt > rounds(40), "{spoilt}");
}

#[test]
fn an_error_says_what_stops_the_player() {
    for (text, words) in [
        ("S door E", "the door at (0, 1) needs a `key`, and the level has none"),
        ("S door item E", "the door at (0, 1) needs a `key`, and the one at (0, 2) is behind it"),
        (
            "item # S gate E",
            "the gate at (0, 3) needs a `key`, and the one at (0, 0) is out of reach",
        ),
        (
            "S item door door E",
            "the door at (0, 3) needs a `key`, and the one at (0, 1) is not enough",
        ),
        ("item one_way(right) S door E", "the one-way room at (0, 1) leads only right"),
        ("S on lever E", "wants its switch on, and the one at (0, 2) is behind it"),
        ("S one_way(left) E", "the one-way room at (0, 1) leads only left"),
        (
            "door S item door E",
            "take the `key` at (0, 2); open the door at (0, 0); now the door at (0, 3) needs a \
             `key`, and none is left",
        ),
    ] {
        let why = diagnose(&drawn(text), 9).unwrap().to_string();
        assert!(why.contains(words) && why.contains("and this error is gone"), "{why}");
    }
}
