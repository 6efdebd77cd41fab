//! The margin and `optional`, against the brute force.

use std::collections::HashMap;

use dungeon::{ErrorKind, Layout, LevelBuf, Moves, Play, Pos, Potions, Rules, Sought, Way};

use super::brute::{State, World};
use super::edits::edited;
use super::random::{armed, ordinary, varied};
use crate::random::Random;
use crate::solvers::rounds;

/// The states in which a level is won, with the most health, by a player whose health never falls
/// below `floor` and who keeps out of some rooms. The floor may be below 1.
pub fn wins_above(world: &World, hp: i64, floor: i64, avoided: &[Pos]) -> Vec<(State, i64)> {
    let cap = i64::from(world.max_hp).min(120);
    let play = |hp: i64, step: &[(State, i64)]| {
        let enter = |hp: i64, (state, change): &(State, i64)| {
            Some((hp + change).min(cap)).filter(|&hp| hp >= floor && !avoided.contains(&state.at))
        };
        Some((step[step.len() - 1].0.clone(), step.iter().try_fold(hp, enter)?))
    };
    let mut best = HashMap::new();
    let mut open = Vec::from_iter(play(hp, &[world.begin(world.start)]).filter(|_| hp >= floor));
    while let Some((state, hp)) = open.pop() {
        if best.get(&state).is_none_or(|&known| known < hp) {
            if !world.is_won(&state) {
                open.extend(world.steps(&state).iter().filter_map(|step| play(hp, step)));
            }
            best.insert(state, hp);
        }
    }
    best.into_iter().filter(|end| world.is_won(&end.0)).collect()
}

/// The highest floor above which a game is won, less 1. Below 0 it is what the player lacks.
pub fn highest_floor(hp: u32, is_won_above: &dyn Fn(i64) -> bool) -> Option<i64> {
    let floors: Vec<i64> = (-150..=hp.into()).collect();
    let count = floors.partition_point(|&floor| is_won_above(floor));
    Some(floors[count.checked_sub(1)?] - 1)
}

fn margin(world: &World, hp: u32, avoided: &[Pos]) -> Option<i64> {
    highest_floor(hp, &|floor| !wins_above(world, hp.into(), floor, avoided).is_empty())
}

/// A level with some health in it, a cap more often than not, and a health to start with.
fn game(random: &mut Random, round: usize) -> (World, u32) {
    let mut world = match round % 4 {
        0 => {
            let shape = (2 + random.below(2), 2 + random.below(3));
            let mut world = World::plain(random.grid(shape, -4..=3, 0));
            world.moves = [Moves::RightDown, Moves::FourWay][random.below(2)];
            world.potions = [Potions::Once, Potions::Refill][random.below(2)];
            world
        }
        kind => World { loot: Vec::new(), ..[varied, armed, ordinary][kind - 1](random) },
    };
    if world.potions == Potions::Refill || random.percent(75) {
        world.max_hp = 3 + random.below(14) as u32;
    }
    let most = world.max_hp.min(16);
    let start_hp = if random.percent(60) { most } else { 1 + random.below(most as usize) as u32 };
    (world, start_hp)
}

#[test]
fn the_margin_is_that_of_the_best_walk_and_the_route_keeps_it() {
    let random = &mut Random(341);
    let (mut won, mut below_the_difference, mut lost) = (0, 0, 0);
    for round in 0..rounds(900) {
        let (world, start_hp) = game(random, round);
        let Ok(plain) = world.layout().solve(world.rules()) else { continue };
        let right = margin(&world, start_hp, &[]).unwrap();
        let solved = match world.layout().start_hp(start_hp).solve(world.rules()) {
            Ok(solved) => solved,
            Err(error) => {
                assert!(right < 0 && error.is_unwinnable(), "{error} in {world:?}");
                lost += 1;
                continue;
            }
        };
        let level = solved.as_level();
        assert_eq!(level.margin().map(i64::from), Some(right), "{start_hp} in {world:?}");
        assert_eq!((level.min_hp(), level.start_hp()), (plain.min_hp(), start_hp));
        assert_eq!(LevelBuf::from(level), solved);
        let mut play = Play::new(level, start_hp);
        for step in level.route().filter(|step| !matches!(step.way, Way::Start | Way::Teleport)) {
            play.follow(step).unwrap();
        }
        assert!(play.is_won(), "{world:?}");
        let lowest = level.route().lowest().unwrap().hp.min(start_hp);
        assert_eq!(i64::from(lowest) - 1, right, "{world:?}");
        won += 1;
        below_the_difference += usize::from(right < (start_hp - plain.min_hp()).into());
    }
    let counts = [won / 10, below_the_difference, lost];
    assert!(counts.iter().all(|&count| count > rounds(10)), "{counts:?}");
}

#[test]
fn each_edit_brings_the_margin_into_its_range() {
    let random = &mut Random(342);
    let mut counts = [0; 2];
    for round in 0..rounds(250) {
        let (world, start_hp) = game(random, round);
        let Some(before @ 0..) = margin(&world, start_hp, &[]) else { continue };
        let least = random.below(8) as u32;
        let range = i64::from(least)..=i64::from(least + 2);
        let mut layout = world.layout();
        let result =
            layout.start_hp(start_hp).expect_margin(least..least + 3).check(world.rules(), .., &[]);
        assert_eq!(result.is_ok(), range.contains(&before), "{world:?}");
        for edit in result.err().iter().flat_map(|why| why.edits()) {
            let after = margin(&edited(&world, edit), start_hp, &[]).unwrap();
            assert!(range.contains(&after), "{edit} in {world:?}");
            counts[usize::from(before < after)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > rounds(8)), "{counts:?}");
}

#[test]
fn optional_rooms_fail_a_level_exactly_if_it_is_lost_without_them() {
    let random = &mut Random(343);
    let mut counts = [0; 3];
    for round in 0..rounds(600) {
        let (world, start_hp) = game(random, round);
        let mut layout = world.layout();
        let Ok(solved) = layout.start_hp(start_hp).solve(world.rules()) else { continue };
        let route: Vec<Pos> = solved.as_level().route().take(30).map(|step| step.at).collect();
        let open: Vec<Pos> = world.places().filter(|&at| world.is_open(at)).collect();
        let mut rooms = vec![open[random.below(open.len())]];
        rooms.extend(random.percent(60).then(|| route[route.len() / 2]));
        rooms.iter().for_each(|&at| _ = layout.optional(at));
        let right = margin(&world, start_hp, &rooms);
        let found = match layout.solve(world.rules()).map_err(|error| error.kind()) {
            Ok(solved) => solved.as_level().margin_without_optional().map(i64::from),
            Err(ErrorKind::NotOptional { at, short_by, is_exact: true, .. }) => {
                let index = rooms.iter().position(|&room| room == at).unwrap();
                let is_won = |skipped| margin(&world, start_hp, skipped) >= Some(0);
                assert!(is_won(&rooms[..index]) && !is_won(&rooms[..=index]), "{world:?}");
                short_by.map(|health| -i64::from(health))
            }
            Err(other) => panic!("{other:?} without {rooms:?} in {world:?}"),
        };
        assert_eq!(found, right, "{start_hp} without {rooms:?} in {world:?}");
        counts[right.map_or(0, |margin| 1 + usize::from(margin >= 0))] += 1;
    }
    assert!(counts.iter().all(|&count| count > rounds(3)), "{counts:?}");
}

#[test]
fn an_optional_room_narrows_no_diagonal_step() {
    let rules = Rules::new().moves(Moves::EightWay).cut_corners(false);
    assert!(Layout::new(2, 2).optional((0, 1)).optional((1, 0)).solve(rules).is_ok());
}

#[test]
fn a_start_hp_that_no_player_can_have_is_a_mistake() {
    let kind = |layout: &mut Layout| layout.solve(Rules::new().max_hp(5)).unwrap_err().kind();
    for hp in [0, 6] {
        assert!(matches!(
            kind(Layout::new(1, 2).start_hp(hp)),
            ErrorKind::StartHpOutOfRange { .. }
        ));
    }
    assert!(matches!(
        kind(Layout::new(1, 2).expect_margin(..)),
        ErrorKind::StartHpOutOfRange { .. }
    ));
}

#[test]
fn a_level_is_given_only_with_its_exact_margin() {
    let random = &mut Random(344);
    let mut ran_out = 0;
    for round in 0..rounds(120) {
        let (world, start_hp) = game(random, 1 + round % 2);
        let mut layout = world.layout();
        let Ok(solved) = layout.start_hp(start_hp).solve(world.rules()) else { continue };
        let right = solved.as_level().margin().unwrap();
        for work_limit in (10..30).map(|power| 1.5_f64.powi(power) as u64) {
            match layout.solve(world.rules().work_limit(work_limit)).map_err(|error| error.kind()) {
                Ok(level) => assert_eq!(level.as_level().margin(), Some(right)),
                Err(ErrorKind::WorkLimit {
                    sought: Sought::Margin { at_least, at_most, .. },
                    ..
                }) => {
                    assert!(at_least < at_most && (at_least..=at_most).contains(&right));
                    ran_out += 1;
                }
                Err(other) => assert!(matches!(other, ErrorKind::WorkLimit { .. }), "{other:?}"),
            }
        }
    }
    assert!(ran_out > 0);
}
