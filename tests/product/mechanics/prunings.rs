//! Prunings that look safe and are not. Each level is wrong without its pruning's guard.

use dungeon::{Check, Direction, Layout, Moves, Play, Pos, Potions, Rules, WALL};

use super::brute::{Thing, World};
use super::random::drawn;
use super::search::compare;
use crate::random::Random;

/// A hint is asked for too, since it searches with the least health alone. The solver may come
/// upon the best walk while it tries more.
fn answer(world: World) -> Option<u32> {
    let min_hp = compare(&world, &mut Random(0))?;
    let level = world.layout().solve(world.rules()).unwrap();
    assert!(Play::new(level.as_level(), min_hp).hint().unwrap().is_some());
    Some(min_hp)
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
    assert_eq!(answer(world), Some(7));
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

#[test]
fn a_potion_that_fits_may_be_worth_more_later() {
    let world = drawn(". S . # / once(3) . # once(-2)&E / . once(6) once(-5) .");
    assert_eq!(answer(World { max_hp: 7, ..world }), Some(1));
}

#[test]
fn a_potion_that_overflows_is_not_free_to_take() {
    let world = drawn("once(-5)&E once(-4) once(-3) . . / once(-4) . once(-2) S once(8)");
    assert_eq!(answer(World { max_hp: 11, ..world }), Some(4));
}

#[test]
fn a_monster_is_fought_early_where_coming_back_to_it_costs_health() {
    let world = drawn("E&once(-8) once(-3) S -1 once(5) once(5)");
    assert_eq!(answer(World { max_hp: 10, ..world }), Some(5));
}

#[test]
fn a_monster_is_fought_early_where_a_ledge_bars_the_way_back() {
    let world = drawn(
        "E&once(-9) once(-3) S one_way(right) once(4) / # # one_way(up) # one_way(down) \
         / # # . . once(4)",
    );
    assert_eq!(answer(World { max_hp: 10, ..world }), Some(5));
}

#[test]
fn a_walk_that_ends_with_more_health_may_need_more_at_the_start() {
    let world = drawn("E&once(4) -2 coin -4 S / . . -3 . .");
    assert_eq!(answer(World { collect: vec!["coin"], ..world }), Some(4));
}

#[test]
fn a_walk_that_fights_fewer_monsters_may_pay_more_tolls() {
    assert_eq!(answer(drawn("# . S -1 / once(-1) once(-2) once(-1) once(3) / E # . .")), Some(2));
}

#[test]
fn a_door_of_two_rooms_is_paid_once() {
    let with_door = |text, rooms: [Pos; 2]| {
        let mut world = drawn(text);
        world.things.push((Thing::Door("key", 1), rooms.to_vec()));
        world
    };
    assert_eq!(answer(with_door("E . once(-5) / . . item&S", [(0, 0), (1, 1)])), Some(1));
    assert!(has_lock(with_door(". . . . door / E S . . item", [(0, 2), (1, 0)])));
}

#[test]
fn two_coins_in_one_room_are_one_stop_of_a_tour() {
    let world = drawn(
        ". . coin . . . coin / coin&E once(5) coin coin . . . / once(5) . once(3) . . . . \
         / coin . . S coin&coin coin&coin .",
    );
    let world = World { step_cost: 1, collect: vec!["coin"], ..world };
    let solved = world.layout().solve(world.rules().work_limit(2_000_000));
    assert_eq!((solved.unwrap().min_hp(), answer(world)), (12, Some(12)));
}

/// The same level, with potions that refill.
fn refilling(text: &str) -> World {
    World { potions: Potions::Refill, ..drawn(text) }
}

#[test]
fn potions_that_refill_pay_for_a_tour() {
    let world = refilling(". coin -4 . coin coin . / # S # coin&E . 4 3");
    assert_eq!(answer(World { step_cost: 1, collect: vec!["coin"], ..world }), Some(10));
}

#[test]
fn potions_that_refill_are_searched_one_health_at_a_time() {
    let world = refilling("1 4 2 / . once(-2) once(-7) / item door once(-7) / door&door&E item S");
    let solved = world.layout().solve(world.rules().work_limit(1_000_000));
    assert_eq!((solved.unwrap().min_hp(), answer(world)), (15, Some(15)));
}

#[test]
fn floor_whose_healing_just_pays_for_the_steps_is_not_plain_floor() {
    let world = refilling("1&item 1 1&S 1&door once(-4)&E");
    assert_eq!(answer(World { step_cost: 1, ..world }), Some(5));
}

#[test]
fn pacing_at_a_potion_flips_its_lever() {
    assert_eq!(answer(World { step_cost: 1, ..refilling("S -3&E . / -2 3&lever on") }), Some(5));
}

#[test]
fn a_walk_that_wins_on_the_way_is_no_soft_lock() {
    assert!(!has_lock(World {
        collect: vec!["coin"],
        ..drawn(". S / # coin / . one_way(left)&E")
    }));
}

#[test]
fn a_state_that_reaches_every_coin_may_reach_no_exit() {
    let world = drawn(". . . item / . . . S / . coin gate&E . / coin . . door");
    assert!(has_lock(World { collect: vec!["coin"], ..world }));
}

#[test]
fn the_way_from_the_start_is_no_way_back_once_a_lever_has_shut_it() {
    assert!(has_lock(drawn("S off . . E / . # . lever # / . # one_way(down) . # / . . . # #")));
}

#[test]
fn a_key_on_the_way_to_a_ledge_may_be_wasted_before_it() {
    assert!(has_lock(drawn("item S item . one_way(right) . door E / # # # door # # # #")));
}

#[test]
fn a_key_on_both_sides_of_a_ledge_may_be_wasted_before_it() {
    let mut world = drawn(". S . one_way(right) . . door E / item # door # . # # #");
    world.things.push((Thing::Item("key", 1), vec![(0, 0), (1, 4)]));
    assert!(has_lock(world));
}

#[test]
fn a_trap_that_a_lever_closes_may_have_been_emptied_before() {
    assert!(has_lock(drawn(
        "door S . one_way(right) . item door E / # item . on . # # # / # # lever # # # # # \
         / # # . # # # # #"
    )));
}

#[test]
fn a_door_that_nobody_can_come_back_to_wastes_no_key() {
    assert!(!has_lock(drawn(
        "S . . one_way(right) . . item one_way(left) item . . / # door # # # . # # # # # \
         / . . . one_way(right) . . . door . . E"
    )));
}
