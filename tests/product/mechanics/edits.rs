//! Suggested edits are gentle: they mend a planted slip, and keep the design.

use dungeon::{Change, Check, Direction, Edit, Pos, WALL};
use pathfinding::prelude::{bfs, bfs_reach};

use super::brute::{STEPS, Thing, World};
use super::random::drawn;
use crate::random::Random;

const KEYS: [&str; 3] = ["red", "green", "blue"];

/// The level after an edit, made without the library's help.
pub fn edited(world: &World, edit: &Edit) -> World {
    let mut world = world.clone();
    for change in &edit.changes {
        match *change {
            Change::Move { room, to, .. } => world
                .things
                .iter_mut()
                .filter(|own| own.1.contains(&room))
                .for_each(|own| own.1 = vec![to]),
            Change::Add { room, ref item, count, .. } => {
                world.things.push((Thing::Item(item.clone().leak(), count), vec![room]))
            }
            Change::Turn { room, way, .. } => {
                let ledges = world
                    .things
                    .iter_mut()
                    .filter(|own| own.1.contains(&room) && matches!(own.0, Thing::OneWay(_)));
                ledges.for_each(|own| own.0 = Thing::OneWay(way));
            }
            Change::Effect { room, by, .. } => {
                let mut strongest = &mut world.grid[room.0][room.1];
                for own in world.things.iter_mut().filter(|own| own.1.contains(&room)) {
                    if let Thing::Once(effect) = &mut own.0
                        && effect.abs() > strongest.abs()
                    {
                        strongest = effect;
                    }
                }
                *strongest += by;
            }
            Change::MaxHp { to, .. } => world.max_hp = to,
            Change::Clear { room, .. } => world = world.cleared(&[room]),
            Change::Wall { room, .. } => world.grid[room.0][room.1] = WALL,
            ref other => panic!("{other:?}"),
        }
    }
    world
}

/// The open neighbours of a room, but for those that are `shut`.
fn around(world: &World, at: Pos, shut: &[Pos]) -> Vec<Pos> {
    STEPS[..4]
        .iter()
        .map(|step| step.0.beside(at))
        .filter(|&to| world.is_open(to) && !shut.contains(&to))
        .collect()
}

fn way_out(world: &World, shut: &[Pos]) -> Option<Vec<Pos>> {
    bfs(&world.start, |&at| around(world, at, shut), |at| world.exits.contains(at))
}

/// A maze in an outer wall. Three doors and a ledge are on every way out, and a monster is on one.
/// Its things are, in order: each door and its key, the ledge, and the monster.
fn sound(random: &mut Random) -> Option<(World, Vec<Pos>)> {
    let side = [11, 15, 21][random.below(3)];
    let opened = random.below(3) * 3;
    let mut grid = vec![vec![WALL; side + 2]; side + 2];
    for (row, inner) in random.maze(side, 0..=0, opened).into_iter().enumerate() {
        grid[row + 1][1..=side].copy_from_slice(&inner);
    }
    let mut world =
        World { start: (1, 1), exits: vec![(side, side)], max_hp: 12, ..World::plain(grid) };
    let way = way_out(&world, &[])?;
    let mut narrows: Vec<Pos> = way[4..way.len() - 2]
        .iter()
        .copied()
        .filter(|&at| way_out(&world, &[at]).is_none())
        .step_by(2)
        .collect();
    while narrows.len() > 6 {
        narrows.remove(random.below(narrows.len()));
    }
    let [first, ledge, second, spare, third, monster] = narrows[..] else { return None };
    for (door, name) in [first, second, third].into_iter().zip(KEYS) {
        let is_bare = |at: &Pos| !way.contains(at) && world.things_at(*at).next().is_none();
        let floor: Vec<Pos> =
            bfs_reach(world.start, |&at| around(&world, at, &[door])).filter(is_bare).collect();
        let key = *floor.get(random.below(floor.len().max(1)))?;
        world
            .things
            .extend([(Thing::Door(name, 1), vec![door]), (Thing::Item(name, 1), vec![key])]);
    }
    let index = way.iter().position(|&at| at == ledge)?;
    let onward = STEPS[..4].iter().find(|step| step.0.beside(ledge) == way[index + 1])?.0;
    world.things.extend([(Thing::OneWay(onward), vec![ledge]), (Thing::Once(-5), vec![monster])]);
    world
        .layout()
        .solve(world.rules())
        .is_ok()
        .then_some((world, [&[spare], &way[1..way.len() - 1]].concat()))
}

/// Plants one of six slips. The first of `way` is a narrow place with nothing in it.
fn spoil(world: &mut World, way: &[Pos], slip: usize, random: &mut Random) -> Option<()> {
    let lock = random.below(3);
    let is_bare =
        |world: &World, at: Pos| world.things_at(at).next().is_none() && at != world.exits[0];
    match (slip, world.things[6].0) {
        (0, _) => {
            let door = world.things[2 * lock].1.clone();
            let behind: Vec<Pos> = bfs_reach(world.exits[0], |&at| around(world, at, &door))
                .filter(|&at| is_bare(world, at))
                .collect();
            world.things[2 * lock + 1].1 = vec![behind[random.below(behind.len())]];
        }
        (1, _) => world.things[2 * lock + 1].0 = Thing::Item(KEYS[(lock + 1) % 3], 1),
        (2, _) => world.things.push((Thing::Door(KEYS[lock], 1), vec![way[0]])),
        (3, Thing::OneWay(way)) => world.things[6].0 = Thing::OneWay(STEPS[way as usize ^ 2].0),
        (4, _) => world.things[7].0 = Thing::Once(-random.within(12..=40)),
        _ => {
            let (row, col) = Some(way[random.below(way.len())]).filter(|&at| is_bare(world, at))?;
            world.grid[row][col] = WALL;
        }
    }
    Some(())
}

#[test]
fn the_first_edit_mends_a_planted_slip_and_keeps_the_design() {
    let random = &mut Random(21);
    let mut planted = 0;
    let mut kept = [0; 6];
    for draws in 0.. {
        if planted == 100 {
            break;
        }
        assert!(draws < 100_000, "only {planted} slips could be planted");
        let slip = planted % 6;
        let Some((mut world, way)) = sound(random) else { continue };
        let Some(()) = spoil(&mut world, &way, slip, random) else { continue };
        let Err(why) = world.layout().check(world.rules(), .., &[]) else { continue };
        planted += 1;
        let Some(edit) = why.edits().first() else { continue };
        let after = edited(&world, edit);
        let last = world.grid.len() - 1;
        let doors = after.things.iter().filter(|own| matches!(own.0, Thing::Door(..)));
        let is_gentle = after.things.len() >= world.things.len()
            && doors.into_iter().all(|door| way_out(&after, &door.1).is_none())
            && after
                .places()
                .all(|at| !after.is_open(at) || (at.0 % last != 0 && at.1 % last != 0));
        assert!(after.layout().solve(after.rules()).is_ok(), "{why}");
        kept[slip] += usize::from(is_gentle);
    }
    println!("of 100 planted slips, the first edit keeps the design for {kept:?}");
    assert!(kept.iter().sum::<usize>() >= 97, "{kept:?}");
}

fn messages(world: &World, deny: &[Check]) -> Vec<String> {
    let why = world.layout().check(world.rules(), .., deny).unwrap_err();
    why.edits().iter().map(Edit::to_string).collect()
}

#[test]
fn each_kind_of_slip_gets_its_own_edit() {
    for (text, edits) in [
        (
            "# S . door . item . E #",
            &["move the `key` from (0, 5) to (0, 2)", "add a `key` at (0, 2)"][..],
        ),
        ("S . . E&door", &["add a `key` at (0, 2)"]),
        ("S . on lever E", &["move the switch from (0, 3) to (0, 1)"]),
        ("S one_way(left) E", &["make the one-way room at (0, 1) lead right"]),
        ("S item # door E", &["open the wall at (0, 2)"]),
        (
            "S . # . . one_way(left) E",
            &["open the wall at (0, 2), and make the one-way room at (0, 5) lead right"],
        ),
        ("S door E", &["turn (0, 1) into plain floor"]),
        ("S E&door", &[]),
    ] {
        assert_eq!(messages(&drawn(text), &[]), edits, "{text}");
    }
    let weak = World { max_hp: 8, ..drawn("S -1 once(-20) E") };
    assert_eq!(
        messages(&weak, &[]),
        ["change the effect at (0, 2) from -20 to -6", "raise `max_hp` to 22"]
    );
    assert_eq!(
        messages(&drawn("door S item . door E"), &[Check::SoftLocks]),
        ["add a `key` at (0, 3)"]
    );
}

#[test]
fn two_monsters_share_the_change() {
    let world = World { max_hp: 20, ..drawn("S once(-30) once(-30) E") };
    let even = "change the effect at (0, 1) from -30 to -10, and change the effect at (0, 2) from \
                -30 to -9";
    assert_eq!(messages(&world, &[])[0], even);
}

#[test]
fn a_pit_gets_a_way_out() {
    let world = drawn("S . . . E / . # one_way(down) # # / . # . . #");
    assert_eq!(messages(&world, &[Check::SoftLocks])[0], "open the wall at (1, 3)");
}

#[test]
fn a_wide_way_around_a_required_room_is_walled_up() {
    let world = drawn("S . . . E / . . # . . / . . . . . / . . . . .");
    let why = world.layout().required((0, 2)).check(world.rules(), .., &[]).unwrap_err();
    assert_eq!(why.edits()[0].message, "put a wall at (1, 1), and put a wall at (1, 0)");
}

#[test]
fn a_level_that_is_too_easy_gets_the_least_harder() {
    let world = drawn("S -1 -3 E");
    let why = world.layout().check(world.rules(), 9..=12, &[]).unwrap_err();
    assert_eq!(why.edits()[0].message, "change the effect at (0, 2) from -3 to -7");
}

/// The fewest walls are one in the outer wall, between a start and an exit that are set in it.
#[test]
fn the_outer_wall_is_never_opened() {
    let world = drawn("# # # S # E # # # / # . # . # . # . # / # # # # # # # # #");
    let outer = world.layout().wall((1, 3)).wall((1, 5)).check(world.rules(), .., &[]).unwrap_err();
    assert_eq!(outer.rooms_to_clear(), [(0, 4)]);
    assert_eq!(outer.edits()[0].message, "open the walls at (1, 3), (1, 4) and (1, 5)");
}

#[test]
fn a_ledge_is_not_turned_into_a_way_around_a_door() {
    let mut world = drawn("S . door . item / . # # . # / . one_way(left) . . E");
    let edits = messages(&world, &[]);
    assert!(
        edits[0].starts_with("move") && edits.iter().all(|edit| !edit.contains("one-way")),
        "{edits:?}"
    );
    world.things.retain(|own| own.0 != Thing::OneWay(Direction::Left));
    assert!(world.layout().solve(world.rules()).is_ok());
}

#[test]
fn several_ledges_are_turned_before_a_wall_is_opened() {
    for (ledges, second) in
        [("one_way(left) one_way(left) .", 2), ("one_way(left) . one_way(left)", 3)]
    {
        let world = drawn(&format!("S {ledges} E / . # # # . / . . # . ."));
        let both = format!(
            "make the one-way room at (0, 1) lead right, and make the one-way room at (0, \
             {second}) lead right"
        );
        assert_eq!(messages(&world, &[])[0], both);
    }
}

#[test]
fn an_edit_is_not_blamed_for_a_door_in_an_open_room() {
    let world = drawn("S item # . . . / . . # . door . / . . # . . E");
    let edits = messages(&world, &[]);
    assert!(edits[0].starts_with("open the wall") && !edits[0].contains("lock"), "{edits:?}");
}

#[test]
fn an_edit_does_not_skip_a_required_room_unless_it_must_and_says_so() {
    let edits = |text: &str| {
        let world = drawn(text);
        let why = world.layout().required((0, 1)).check(world.rules(), .., &[]).unwrap_err();
        why.edits().iter().map(Edit::to_string).collect::<Vec<_>>()
    };
    assert_eq!(
        edits("S . . one_way(left) E / . # # # . / . . # . ."),
        ["make the one-way room at (0, 3) lead right", "open the walls at (1, 2) and (1, 3)"]
    );
    assert_eq!(
        edits(". . S # E"),
        ["open the wall at (0, 3) (after which the required room at (0, 1) can be skipped)"]
    );
}

/// One wall would do, but it leads around the thing at (1, 1).
#[test]
fn a_thick_wall_is_opened_behind_what_the_player_is_meant_to_pass() {
    let map = |thing: &str, behind: &str| {
        drawn(&format!("S item . # E / # {thing} # # . / # {behind} # # ."))
    };
    let thick = "open the walls at (2, 2) and (2, 3)";
    assert_eq!(messages(&map("door", "."), &[])[0], thick);
    assert_eq!(messages(&map("door", "coin"), &[])[0], "open the wall at (0, 3)");
    let world = map("once(-3)", ".");
    let why = world.layout().required((1, 1)).check(world.rules(), .., &[]).unwrap_err();
    assert_eq!(why.edits()[0].message, thick);
}

#[test]
fn of_two_locks_in_one_room_the_one_that_cannot_be_opened_is_blamed() {
    for text in ["S item . gate E", "S lever . on E"] {
        let mut world = drawn(text);
        world.things.push((Thing::Gate("blue", 1), vec![(0, 3)]));
        let why = world.layout().check(world.rules(), .., &[]).unwrap_err();
        assert!(why.to_string().contains("needs a `blue`, and the level has none"), "{why}");
        assert_eq!(why.edits()[0].message, "add a `blue` at (0, 2)");
    }
}

#[test]
fn a_room_is_not_passed_over_for_sharing_its_first_lock_with_another() {
    for (text, blue) in
        [("lever # E gate&on . S item . gate E", 8), ("E gate . item S . gate&on E # lever", 1)]
    {
        let mut world = drawn(text);
        world.things.push((Thing::Gate("blue", 1), vec![(0, blue)]));
        let edits = messages(&world, &[]);
        assert!(edits.iter().any(|edit| edit.starts_with("add a `blue`")), "{edits:?}");
    }
}

#[test]
fn an_edit_names_both_the_lock_and_the_required_room_that_it_goes_around() {
    let world = drawn("# # # # lever&once(-1) / S . # E # / # on . . # / # # # # #");
    let why = world.layout().required((2, 2)).check(world.rules(), .., &[]).unwrap_err();
    let both = "open the wall at (1, 2) (which lets the player walk around the lock at (2, 1), and \
                after which the required room at (2, 2) can be skipped)";
    assert!(why.edits().iter().any(|edit| edit.message == both), "{:?}", why.edits());
}

#[test]
fn the_walk_into_a_soft_lock_runs_no_needless_errand() {
    let world = drawn("lever . S . on E / # # # one_way(down) # # / # # # . # #");
    let why = world.layout().check(world.rules(), .., &[Check::SoftLocks]).unwrap_err();
    assert_eq!(why.route(), [(0, 2), (0, 3), (1, 3)]);
}

#[test]
fn the_cause_names_what_is_out_of_reach() {
    let cause = |world: World| {
        world.layout().check(world.rules(), .., &[Check::SoftLocks]).unwrap_err().to_string()
    };
    let walled_in = cause(drawn("lever # S . on E"));
    assert!(walled_in.contains("and the one at (0, 0) is out of reach"), "{walled_in}");
    let left = cause(World { collect: vec!["coin"], ..drawn("coin S one_way(right) E") });
    let coin = "now the `coin` at (0, 0) must be collected, but the one-way room at (0, 2) leads";
    assert!(left.contains(coin), "{left}");
}
