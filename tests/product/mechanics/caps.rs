//! The searches under a tight cap: their later tries, their prunings, and the margin's use of its work.

use dungeon::{ErrorKind, Moves, Pos, Potions, Sought};
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_solve::layout::balance::margin;
use dungeon_solve::layout::builder::blueprint_of;
use dungeon_solve::layout::level_buf::answer;
use dungeon_solve::search::answer::Aim;
use dungeon_solve::search::margin::WantedMargin;

use super::brute::{Thing, World};
use super::random::drawn;
use super::search::{compare, replay};
use crate::random::Random;
use crate::solvers::rounds;

/// A maze with monsters, potions that often overflow, and now and then spikes and a locked door.
fn cramped(random: &mut Random) -> World {
    let mut world = World::plain(random.maze(5, 0..=0, 20));
    world.start = (0, 0);
    world.exits = vec![(4, 4)];
    world.moves = Moves::FourWay;
    world.max_hp = 5 + random.below(6) as u32;
    let mut open: Vec<Pos> =
        world.places().filter(|&at| world.is_open(at) && at != (0, 0) && at != (4, 4)).collect();
    let mut things = Vec::from_iter((0..6).map(|_| Thing::Once(random.within(-6..=-2))));
    things.extend((0..3).map(|_| Thing::Once(random.within(3..=9))));
    if random.percent(40) {
        things.extend([Thing::Item("key", 1), Thing::Door("key", 1)]);
    }
    for thing in things {
        world.things.push((thing, vec![open.swap_remove(random.below(open.len()))]));
    }
    for _ in 0..random.below(3) {
        let (row, col) = open[random.below(open.len())];
        world.grid[row][col] = -1;
    }
    world
}

fn puzzle(world: &World, work_limit: u64) -> Puzzle {
    Puzzle::new(blueprint_of(&world.layout()), world.rules().work_limit(work_limit)).unwrap()
}

/// With little work the short tries run out, and the later ones decide.
#[test]
fn whichever_try_decides_is_right() {
    let random = &mut Random(33);
    let (mut won, mut lost, mut undecided) = (0, 0, 0);
    for _ in 0..rounds(300) {
        let world = cramped(random);
        let need = world.need(world.start);
        for work_limit in [6_000, 10_000, 15_000, 25_000, 40_000, 70_000, 150_000, 400_000_000] {
            let puzzle = puzzle(&world, work_limit);
            match answer(&puzzle, Aim::ANY_WIN) {
                Ok(found) => {
                    replay(&world, found.level(&puzzle).route(), found.min_hp);
                    assert!(need.is_some_and(|need| found.at_least <= need), "{world:?}");
                    won += 1;
                }
                Err(error) => {
                    if let ErrorKind::WorkLimit {
                        sought: Sought::LeastHealth { at_least, .. },
                        ..
                    } = error.kind()
                    {
                        assert!(need.is_none_or(|need| at_least <= need), "{world:?}");
                        undecided += 1;
                    } else {
                        assert_eq!(need, None, "{world:?}");
                        lost += 1;
                    }
                }
            }
        }
    }
    assert!(won > 100 && lost > 100 && undecided > 20, "{won}, {lost}, {undecided}");
}

#[test]
fn the_bounds_on_a_margin_hold_however_little_work_there_is() {
    let random = &mut Random(34);
    let (mut exact, mut bounded) = (0, 0);
    for _ in 0..rounds(40) {
        let world = World { max_hp: 40, ..cramped(random) };
        let Ok(known) = answer(&puzzle(&world, 400_000_000), Aim::LeastHealth) else { continue };
        let caps: Vec<u32> = (1..=40).collect();
        let losing = caps.partition_point(|&max_hp| {
            World { max_hp, ..world.clone() }.need(world.start).is_none()
        });
        let expected = 39 - losing as u32;
        for work_limit in [0, 10_000, 30_000, 100_000, 400_000_000] {
            let puzzle = puzzle(&world, work_limit);
            let found = margin(&puzzle, &known, WantedMargin::any(40), true).unwrap();
            assert!((found.at_least..=found.at_most).contains(&expected), "{world:?}");
            let kept = World { max_hp: 40 - found.at_least, ..world.clone() };
            let held_back = puzzle.holding_back(found.at_least);
            replay(&kept, found.walk.level(&held_back).route(), kept.max_hp);
            if found.at_least == found.at_most {
                exact += 1;
            } else {
                assert!(work_limit < 400_000_000, "{world:?}");
                bounded += 1;
            }
        }
    }
    assert!(exact > 40 && bounded > 20, "{exact}, {bounded}");
}

fn min_hp(world: &World) -> Option<u32> {
    compare(world, &mut Random(0))
}

#[test]
fn a_dead_end_can_be_the_step_aside_that_flips_a_lever_back() {
    for (above, below) in [(".", "-1"), ("-1", ".")] {
        let world =
            drawn(&format!("# # {above} # # # / S -3 lever off&-2 E on / # # {below} # # #"));
        assert_eq!(min_hp(&World { max_hp: 20, ..world }), Some(6));
    }
}

#[test]
fn a_dead_end_can_be_the_step_aside_that_refills_a_potion() {
    let world = drawn("# # . # # / S -2 2 once(-5)&-2 E");
    assert_eq!(min_hp(&World { max_hp: 9, potions: Potions::Refill, ..world }), Some(3));
}

#[test]
fn a_monster_of_two_rooms_can_be_fought_in_a_dead_end() {
    let mut world = drawn(". S once(4) -3 E");
    world.things.push((Thing::Once(-4), vec![(0, 0), (0, 3)]));
    assert_eq!(min_hp(&World { max_hp: 5, ..world }), Some(5));
}

#[test]
fn a_monster_that_is_resisted_is_no_wall() {
    let world = drawn("sword S once(-9)&resist -2 E");
    assert_eq!(min_hp(&World { max_hp: 4, ..world }), Some(3));
}

#[test]
fn a_monster_with_a_potion_in_its_room_is_no_wall() {
    let world = drawn("S -1 once(-9)&once(7) -1 E / once(2) # # # #");
    assert_eq!(min_hp(&World { max_hp: 5, ..world }), Some(3));
}

/// The potion in the only corridor is wasted, which the search without a cap does not see.
#[test]
fn healing_that_every_player_wastes_does_not_count() {
    let world = drawn("S once(5) once(-3) once(-3) E");
    assert_eq!(min_hp(&World { max_hp: 6, ..world.clone() }), None);
    assert_eq!(min_hp(&World { max_hp: 7, ..world }), Some(2));
}

/// Of 20 coins the exit wants 15, and each step takes health.
#[test]
fn a_walk_for_most_of_the_coins_is_found_with_little_work() {
    let random = &mut Random(3);
    for _ in 0..3 {
        let mut world = World::plain(vec![vec![0; 11]; 11]);
        let mut open: Vec<Pos> = world.places().skip(1).take(119).collect();
        let things = [(Thing::Item("coin", 1), 20), (Thing::Once(-3), 20), (Thing::Once(5), 5)];
        for thing in things.into_iter().flat_map(|(thing, count)| vec![thing; count]) {
            world.things.push((thing, vec![open.swap_remove(random.below(open.len()))]));
        }
        world.things.push((Thing::Gate("coin", 15), vec![(10, 10)]));
        let world = World { moves: Moves::FourWay, step_cost: 1, max_hp: 35, ..world };
        let puzzle = puzzle(&world, 40_000_000);
        let found = answer(&puzzle, Aim::ANY_WIN).unwrap();
        replay(&world, found.level(&puzzle).route(), found.min_hp);
    }
}

/// An open field of 21×21 with 250 monsters and 30 potions.
fn crowded_field(random: &mut Random) -> World {
    let mut world = World::plain(vec![vec![0; 21]; 21]);
    (world.start, world.exits, world.moves) = ((0, 0), vec![(20, 20)], Moves::FourWay);
    world.max_hp = 30;
    let mut open: Vec<Pos> = world.places().filter(|&at| at != (0, 0) && at != (20, 20)).collect();
    for index in 0..280 {
        let effect = if index < 30 { 5 } else { -3 - 3 * i32::from(random.percent(25)) };
        world.things.push((Thing::Once(effect), vec![open.swap_remove(random.below(open.len()))]));
    }
    world
}

/// There the walks to each potion that fight different monsters are too many to follow.
#[test]
fn a_crowded_field_is_won_with_a_tenth_of_the_work_limit() {
    let random = &mut Random(35);
    for _ in 0..4 {
        let world = crowded_field(random);
        let puzzle = puzzle(&world, 40_000_000);
        let found = answer(&puzzle, Aim::ANY_WIN).unwrap();
        let mut things = world.things.clone();
        let mut hp = found.min_hp as i32;
        let mut last = world.start;
        for step in found.level(&puzzle).route().skip(1) {
            assert_eq!(last.0.abs_diff(step.at.0) + last.1.abs_diff(step.at.1), 1);
            last = step.at;
            if let Some((Thing::Once(effect), _)) =
                things.extract_if(.., |it| it.1 == [last]).next()
            {
                hp = (hp + effect).min(30);
            }
            assert!(hp > 0);
        }
        assert_eq!(last, (20, 20));
    }
}

/// The cheapest way to the middle spends the only key, so a hasty search loses.
#[test]
fn the_loss_of_a_hasty_search_proves_nothing() {
    for (above, below) in [(9, 2), (2, 9)] {
        let world =
            drawn(&format!("item once(-{above}) . # # / S door . door E / . once(-{below}) . # #"));
        let world = World { max_hp: 3, ..world };
        let found = answer(&puzzle(&world, 400_000_000), Aim::Within(1, 3)).unwrap();
        assert_eq!((found.min_hp, world.need(world.start)), (3, Some(3)));
    }
}

/// The walk through the door has more health and has done more, but has no key for the gate.
#[test]
fn an_open_door_is_no_asset() {
    let world =
        drawn("item once(-1)&once(0) . # once(5) # # # # / S door . . . once(-4) -5 gate E");
    let world = World { max_hp: 6, ..world };
    let found = answer(&puzzle(&world, 400_000_000), Aim::ANY_WIN).unwrap();
    replay(&world, found.level(&puzzle(&world, 0)).route(), found.min_hp);
}
