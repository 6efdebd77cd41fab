//! Prunings that look safe and are not. Each level is wrong without its pruning's guard.

use dungeon::{Check, Direction, Layout, Moves, Play, Potions, Rules, WALL};

use super::brute::{Thing, World};
use super::random::drawn;
use super::search::compare;
use crate::random::Random;

fn answer(world: World) -> Option<u32> {
    compare(&world, &mut Random(0))
}

fn has_lock(world: World) -> bool {
    answer(world.clone());
    world.layout().solve(world.rules()).unwrap().deny(Check::SoftLocks).is_err()
}

#[test]
fn drink_whatever_fits_now() {
    assert_eq!(
        answer(World { max_hp: 7, ..drawn("once(1) S once(1) once(-1) once(-6) E") }),
        Some(6)
    );
}

#[test]
fn a_potion_is_worth_less_than_the_cap() {
    for text in
        ["E once(-2) S once(9)&once(-5) once(-2) E", "E once(-2) once(9)&once(-5) S once(-2) E"]
    {
        assert_eq!(answer(World { max_hp: 3, ..drawn(text) }), Some(1));
    }
}

#[test]
fn a_monster_on_a_teleport_is_charged_once() {
    let mut world = drawn("once(-5) door&once(2) S&-1 item E");
    world.things.push((Thing::Teleport((0, 3)), vec![(0, 0)]));
    world.things.push((Thing::Teleport((0, 0)), vec![(0, 3)]));
    assert_eq!(answer(world.clone()), Some(7));
    let level = world.layout().solve(world.rules()).unwrap();
    assert!(Play::new(level.as_level(), 7).hint().unwrap().is_some());
}

#[test]
fn fight_only_on_the_way() {
    assert_eq!(answer(World { max_hp: 5, ..drawn("once(1) S once(-1) E&once(-4)") }), Some(5));
}

#[test]
fn fight_aside_only_to_avoid_overflow() {
    assert_eq!(
        answer(World {
            max_hp: 6,
            step_cost: 1,
            ..drawn("once(6) once(-3) . E / once(1) S once(-1) .")
        }),
        Some(4)
    );
}

#[test]
fn take_what_is_free() {
    assert_eq!(answer(World { collect: vec!["key"], ..drawn("item S&E&one_way(left)") }), None);
}

#[test]
fn soft_locks_pick_everything_up() {
    assert!(has_lock(World { collect: vec!["key"], ..drawn("one_way(down) S item") }));
}

#[test]
fn soft_locks_remove_plain_nodes() {
    assert!(has_lock(drawn("E S one_way(down)")));
}

#[test]
fn a_door_with_all_its_sides_reached_still_wastes_a_key() {
    assert!(has_lock(drawn("door S item door E")));
    assert!(!has_lock(drawn("door S item item door E")));
}

#[test]
fn a_gate_on_a_key_that_is_spent_can_shut_behind_the_player() {
    assert!(
        has_lock(drawn("item door gate S&item gate E"))
            != has_lock(drawn("door gate S&item gate E"))
    );
}

#[test]
fn a_circuit_through_one_way_rooms_is_stored_as_a_count() {
    let mut rows = vec![vec![0; 1002]; 2];
    rows[0][2..].fill(-1_000_000);
    rows[1][2..].fill(WALL);
    let mut layout = Layout::from_rows(&rows);
    layout
        .one_way((0, 0), Direction::Right)
        .one_way((1, 1), Direction::Left)
        .one_way((1, 0), Direction::Up)
        .effect((1, 0), 1);
    let rules =
        Rules::new().moves(Moves::FourWay).potions(Potions::Refill).limits(dungeon::Limits::Large);
    let solved = layout.exit((0, 1001)).solve(rules).unwrap();
    let route = solved.as_level().route();
    assert_eq!((solved.min_hp(), route.steps(), route.last().unwrap().hp), (1, 4_000_001_002, 1));
}
