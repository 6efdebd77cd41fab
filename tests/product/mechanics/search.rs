//! Answers, routes, loot, checks and `Play`, on seeded random levels.

use dungeon::{BuiltInRules, Check, ErrorKind, Failure, Level, Play, Pos, Route, Search, Way};
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_solve::layout::builder::blueprint_of;
use dungeon_solve::layout::level_buf::answer;
use dungeon_solve::search::answer::Aim;

use super::brute::{STEPS, State, Thing, World};
use super::random::{armed, ordinary, timed, world};
use crate::random::Random;
use crate::solvers::rounds;

/// Plays a route by the brute force's rules, and gives its last state.
pub fn replay(world: &World, route: Route<'_>, hp: u32) -> State {
    let mut entries = vec![world.begin(world.start)];
    let mut hp = i64::from(hp);
    let mut state = None::<State>;
    for step in route {
        if let Some(state) = state.filter(|_| step.way != Way::Teleport) {
            assert!(entries.is_empty() && !world.is_won(&state), "{world:?}");
            entries =
                world.step(&state, step.way).unwrap_or_else(|| panic!("{step:?} in {world:?}"));
        }
        let (next, change) = entries.remove(0);
        hp = (hp + change).min(world.max_hp.into());
        assert!(hp > 0 && (next.at, hp) == (step.at, step.hp.into()), "{step:?} in {world:?}");
        state = Some(next);
    }
    state
        .filter(|state| entries.is_empty() && world.is_won(state))
        .unwrap_or_else(|| panic!("no win in {world:?}"))
}

fn compare_play(world: &World, level: Level<'_>, random: &mut Random) {
    let follow = |mut play: Play<'_>, route: Route<'_>| {
        route.for_each(|step| _ = play.follow(step));
        (play.is_won(), play.is_dead())
    };
    assert_eq!(follow(Play::new(level, level.min_hp()), level.route()), (true, false), "{world:?}");
    assert_eq!(
        follow(Play::new(level, level.min_hp() - 1), level.route()),
        (false, true),
        "{world:?}"
    );

    // A walk at random is refused, hurt and given hints as the brute force says.
    let hp = (level.min_hp() + random.below(3) as u32).min(world.max_hp);
    let mut play = Play::new(level, hp);
    let (mut state, change) = world.begin(world.start);
    let mut hp = (i64::from(hp) + change).min(world.max_hp.into());
    for _ in 0..random.below(16) {
        let way = STEPS.get(random.below(9)).map_or(Way::Stairs, |step| Way::Step(step.0));
        let entries = world.step(&state, way).filter(|_| !world.is_won(&state));
        let result =
            if let Way::Step(direction) = way { play.step(direction) } else { play.take_stairs() };
        assert_eq!(result.is_ok(), entries.is_some(), "{way:?} from {state:?} in {world:?}");
        for (next, change) in entries.unwrap_or_default() {
            state = next;
            hp = (hp + change).min(world.max_hp.into());
            if hp < 1 {
                return assert!(play.is_dead() && play.hint().unwrap().is_none(), "{world:?}");
            }
        }
        let keys = play.held().find(|held| held.0 == "key").map_or(0, |held| held.1 as i64);
        assert_eq!(
            (play.at(), play.hp().into(), keys, play.is_won()),
            (state.at, hp, world.held("key", &state), world.is_won(&state)),
            "{world:?}"
        );
    }
    let hint = play.hint().unwrap();
    assert_eq!(
        hint.is_some(),
        world.wins_from(&state, hp),
        "from {state:?} with {hp} in {world:?}"
    );
    assert!(hint.is_none_or(|hint| follow(play, hint.route()).0), "{world:?}");
}

/// The search for a game's own rules gives the same answers under the built-in ones.
fn compare_game(world: &World, level: Level<'_>) {
    let rules = BuiltInRules::new(level);
    let search = Search::new().max_hp(world.max_hp);
    let win = search.solve(&rules).unwrap();
    assert_eq!(win.min_hp(), level.min_hp(), "{world:?}");
    let mut play = Play::new(level, win.min_hp());
    for &way in win.moves() {
        match way {
            Way::Step(direction) => play.step(direction).unwrap(),
            Way::Stairs => play.take_stairs().unwrap(),
            _ => {}
        }
    }
    assert!(play.is_won(), "{world:?}");
    let locks = search.deny_soft_locks().solve(&rules.without_idle_things());
    assert_eq!(matches!(locks, Err(Failure::SoftLock { .. })), world.has_soft_lock(), "{world:?}");
}

/// Compares everything, and gives the answer.
pub fn compare(world: &World, random: &mut Random) -> Option<u32> {
    let expected = world.need(world.start);
    let mut layout = world.layout();
    let loot_hp = expected.map_or(1, |hp| (hp + random.below(5) as u32).min(world.max_hp));
    let solved = layout.loot_hp(loot_hp).solve(world.rules());
    assert_eq!(
        solved.as_ref().ok().map(|level| level.min_hp()),
        expected,
        "{solved:?} for {world:?}"
    );
    let solved = match solved {
        Ok(solved) => solved,
        Err(error) => {
            let is_for_health = matches!(error.kind(), ErrorKind::MaxHpTooLow { .. });
            assert!(
                error.is_unwinnable() && is_for_health == world.can_be_won(),
                "{error} in {world:?}"
            );
            return None;
        }
    };
    let level = solved.as_level();
    replay(world, level.route(), level.min_hp());
    let steps: Vec<_> = level.route().collect();
    let skipped = random.below(steps.len());
    assert_eq!(
        (level.route().nth(skipped), level.route().count(), level.route().last()),
        (Some(steps[skipped]), steps.len(), steps.last().copied())
    );
    assert_eq!(
        level.route().lowest(),
        steps.iter().copied().min_by_key(|step| step.hp),
        "{world:?}"
    );
    compare_play(world, level, random);
    if let Some(loot) = level.loot() {
        assert_eq!(
            [loot.total(), world.loot_of(&replay(world, loot.route(), loot_hp))],
            [world.most_loot(loot_hp); 2],
            "{world:?}"
        );
    }
    let is_lock = |at: Pos| {
        world.things_at(at).any(|own| {
            matches!(own.1, Thing::Gate(..) | Thing::GateAll(_) | Thing::On(_) | Thing::Off(_))
        })
    };
    if let Some(needs) = level.needs() {
        for at in world.places().filter(|&at| world.is_open(at) && !is_lock(at)) {
            assert_eq!(needs.get(at), world.need(at), "{at:?} in {world:?}");
        }
    }

    let entered = world.entered();
    let matters = |at: Pos| {
        let has_thing = world
            .things_at(at)
            .any(|own| matches!(own.1, Thing::Once(_) | Thing::Item(..) | Thing::Switch(_)));
        has_thing
            || world.grid[at.0][at.1] != 0
            || world.exits.contains(&at)
            || world.loot.iter().any(|own| own.0 == at)
    };
    for check in [Check::UnreachableRooms, Check::UnreachableItems] {
        let missed = world.places().filter(|&at| {
            world.is_open(at)
                && !entered.contains(&at)
                && (check == Check::UnreachableRooms || matters(at))
        });
        let count = match solved.deny(check).map_err(|error| error.kind()) {
            Ok(()) => 0,
            Err(ErrorKind::Denied { count, .. }) => count,
            Err(other) => panic!("{other:?} in {world:?}"),
        };
        assert_eq!(count, missed.count(), "{check:?} in {world:?}");
    }
    assert_eq!(solved.deny(Check::SoftLocks).is_err(), world.has_soft_lock(), "{world:?}");

    compare_game(world, level);

    // A search that stops as soon as it may decides as the exact one does.
    let puzzle = Puzzle::new(blueprint_of(&layout), world.rules()).unwrap();
    let hp = level.min_hp();
    let least = hp.saturating_sub(2) + random.below(4) as u32;
    let most = least + random.below(4) as u32;
    let answer = answer(&puzzle, Aim::Within(least, most)).unwrap();
    assert!(answer.at_least <= hp && hp <= answer.min_hp, "{world:?}");
    assert_eq!(
        answer.at_least >= least && answer.min_hp <= most,
        (least..=most).contains(&hp),
        "{world:?}"
    );
    expected
}

fn compare_random(seed: u64, count: usize, make: fn(&mut Random) -> World) {
    let random = &mut Random(seed);
    let count = rounds(count);
    let won = (0..count).filter_map(|_| compare(&make(random), random)).count();
    assert!((count / 3..count * 19 / 20).contains(&won), "{won} of {count} is a one-sided sample");
}

#[test]
fn all_mechanics_mixed() {
    compare_random(1, 1000, world);
}

#[test]
fn all_mechanics_mixed_again() {
    compare_random(2, 1000, world);
}

#[test]
fn coins_levers_and_ledges() {
    compare_random(4, 700, ordinary);
}

#[test]
fn a_lock_that_wants_coins_where_steps_cost_health() {
    compare_random(6, 400, timed);
}

#[test]
fn swords_and_boots() {
    compare_random(5, 1000, armed);
}

/// Mazes are large enough for the bound, its zones and its prices to matter.
#[test]
fn mazes_of_monsters_potions_and_keys() {
    let random = &mut Random(3);
    for _ in 0..rounds(40) {
        let mut world = World::plain(random.maze(7, 0..=0, 15));
        let spikes = random.below(2) * 3;
        random.scatter(&mut world.grid, spikes, -2..=-1);
        let mut open: Vec<Pos> = world.places().filter(|&at| world.is_open(at)).skip(1).collect();
        for i in 0..14 {
            let thing = match i {
                0..6 => Thing::Once(-random.within(2..=9)),
                6..10 => Thing::Once(random.within(3..=12)),
                10..12 => Thing::Item("key", 1),
                _ => Thing::Door("key", 1),
            };
            world.things.push((thing, vec![open.swap_remove(random.below(open.len()))]));
        }
        if random.percent(40) {
            for monster in 0..4 {
                let rooms = world.things[monster].1.clone();
                world.things.push((Thing::Resist("sword", Some(3)), rooms));
            }
            world.things[10].0 = Thing::Item("sword", 1);
            world.things[12].0 = Thing::Item("sword", 1);
        }
        world.max_hp = if random.percent(50) { u32::MAX } else { 10 + random.below(12) as u32 };
        compare(&world, random);
    }
}
