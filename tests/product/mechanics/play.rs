//! A game that owns its level, its snapshots, its saves, its hints and its events.

use std::collections::HashSet;

use dungeon::{BadSave, Direction, Event, Loader, MemoryFiles, OwnedPlay, Play, Save};

use super::brute::{STEPS, Thing, World};
use super::random::{drawn, varied};
use crate::random::Random;
use crate::solvers::rounds;

fn owned(world: &World, hp: u32) -> Option<OwnedPlay> {
    Some(Play::owning(world.layout().solve(world.rules()).ok()?, hp))
}

fn wander(play: &mut OwnedPlay, random: &mut Random) {
    _ = match STEPS.get(random.below(9)) {
        Some(step) => play.step(step.0),
        None => play.take_stairs(),
    };
}

#[test]
fn an_owned_game_can_be_sent_to_another_thread() {
    let mut play = owned(&drawn("item S door E"), 1).unwrap();
    let finish = move || {
        play.hint().unwrap().unwrap().route().for_each(|step| play.follow(step).unwrap());
        play.is_won()
    };
    assert!(std::thread::spawn(finish).join().unwrap());
}

#[test]
fn a_restored_game_goes_on_as_it_would_have() {
    let random = &mut Random(41);
    let draw = |random: &mut Random| owned(&varied(random), 9);
    let games: Vec<OwnedPlay> = (0..rounds(300)).filter_map(|_| draw(random)).collect();
    assert!(games.len() > rounds(60), "{}", games.len());
    for mut play in games {
        (0..random.below(9)).for_each(|_| wander(&mut play, random));
        let (snapshot, mut twin) = (play.snapshot(), play.clone());
        (0..9).for_each(|_| wander(&mut play, random));
        play.restore(&snapshot).unwrap();
        assert_eq!(play.events().count(), 0);
        for game in [&mut play, &mut twin] {
            let same = &mut Random(random.0);
            (0..9).for_each(|_| wander(game, same));
        }
        assert_eq!(HashSet::from([play.snapshot(), twin.snapshot()]).len(), 1);
        assert!(play.held().eq(twin.held()) && (play.at(), play.hp()) == (twin.at(), twin.hp()));
    }
}

#[test]
fn a_snapshot_of_another_level_is_refused() {
    let snapshot = owned(&drawn("S item door E"), 5).unwrap().snapshot();
    assert!(owned(&drawn("S item door E"), 1).unwrap().restore(&snapshot).is_ok());
    for other in [
        drawn("S item gate E"),
        drawn("S item door -1&E"),
        World { max_hp: 7, ..drawn("S item door E") },
    ] {
        let mut play = owned(&other, 3).unwrap();
        assert!(play.restore(&snapshot).unwrap_err().to_string().contains("another level"));
        assert_eq!(play.hp(), 3);
    }
}

#[test]
fn each_step_tells_what_it_did() {
    let mut world = World { max_hp: 9, ..drawn("S item&once(-3) door lever once(7) . # -2 E") };
    world.things.push((Thing::Teleport((0, 7)), vec![(0, 5)]));
    let mut play = owned(&world, 8).unwrap();
    let mut told = Vec::new();
    while play.step(Direction::Right).is_ok() {
        told.push(play.events().map(|event| format!("{event:?}")).collect::<Vec<_>>().join("; "));
    }
    let expected = [
        r#"Hurt { at: (0, 1), amount: 3 }; PickedUp { at: (0, 1), item: "key", count: 1 }"#,
        r#"Opened { at: (0, 2), item: "key", count: 1 }"#,
        r#"Flipped { at: (0, 3), switch: "a", is_on: true }"#,
        "Healed { at: (0, 4), amount: 4 }",
        "Jumped { from: (0, 5), to: (0, 7) }; Hurt { at: (0, 7), amount: 2 }",
        "",
    ];
    assert_eq!(told, expected);
}

#[test]
fn the_events_add_up_to_the_health_and_the_keys() {
    let random = &mut Random(42);
    let draw = |random: &mut Random| owned(&World { step_cost: 0, ..varied(random) }, 9);
    let games: Vec<OwnedPlay> = (0..rounds(300)).filter_map(|_| draw(random)).collect();
    assert!(games.len() > rounds(60), "{}", games.len());
    for mut play in games {
        let count = |play: &OwnedPlay| {
            (i64::from(play.hp()), play.held().map(|held| held.1 as i64).sum::<i64>())
        };
        for _ in 0..12 {
            let (mut hp, mut held) = count(&play);
            wander(&mut play, random);
            for event in play.events() {
                match event {
                    Event::Hurt { amount, .. } => hp -= i64::from(amount),
                    Event::Healed { amount, .. } => hp += i64::from(amount),
                    Event::PickedUp { count, .. } => held += i64::from(count),
                    Event::Opened { count, .. } => held -= i64::from(count),
                    _ => {}
                }
            }
            assert_eq!((hp.max(0), held), count(&play));
        }
    }
}

#[test]
fn the_safest_hint_keeps_the_margin_of_the_brute_force() {
    let random = &mut Random(43);
    let mut checked = 0;
    for _ in 0..rounds(200) {
        let world = varied(random);
        let Some(mut play) = owned(&world, 14) else { continue };
        let mut state = world.begin(world.start).0;
        for _ in 0..random.below(5) {
            let direction = STEPS[random.below(4)].0;
            if play.step(direction).is_ok() {
                state = world.step(&state, dungeon::Way::Step(direction)).unwrap().pop().unwrap().0;
            }
        }
        let keeps = |margin: &u32| {
            World { max_hp: world.max_hp - margin, ..world.clone() }
                .wins_from(&state, (play.hp() - margin).into())
        };
        let margin = (0..play.hp()).take_while(keeps).last();
        let hint = play.safest_hint().unwrap();
        assert_eq!(
            hint.as_ref().map(|hint| (hint.margin(), hint.is_safest())),
            margin.map(|margin| (margin, true)),
            "{world:?}"
        );
        let Some((hint, margin)) = hint.zip(margin) else { continue };
        for step in hint.route() {
            play.follow(step).unwrap();
            assert!(play.hp() > margin, "{world:?}");
        }
        assert!(play.is_won(), "{world:?}");
        checked += 1;
    }
    assert!(checked > rounds(200) / 5, "{checked}");
}

/// A campaign that has the level `hall` twice.
fn halls() -> OwnedPlay {
    let rules = r#"campaign = ["hall.txt", "lair.txt", "hall.txt"], keep = ["Sword"], max_hp = 9,
        moves = four_way, legend = { 's' => item("Sword"), '^' => -1 }"#;
    let files = MemoryFiles::new().with("hall.txt", "SsE").with("lair.txt", "S^E");
    let loader = Loader::new().with_files(files).with_rules(rules).unwrap();
    Play::owning(loader.levels().unwrap().remove(0), 5)
}

#[test]
fn a_save_tells_levels_of_one_name_apart() {
    let mut play = halls();
    (0..4).for_each(|_| play.step(Direction::Right).unwrap());
    let entered = play.snapshot();
    play.step(Direction::Right).unwrap();
    let mut save = Save::new("hall", 4, &[("Sword", 1)]);
    save.namesakes = 1;
    assert_eq!(play.save(), save);
    let mut other = halls();
    other.load(&save).unwrap();
    assert_eq!(other.snapshot(), entered);
}

#[test]
fn a_save_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut play = halls();
    let before = play.snapshot();
    for (save, error, words) in [
        (Save::new("pit", 4, &[]), BadSave::Level("pit".into()), "a level \"pit\""),
        (Save::new("lair", 4, &[("axe", 1)]), BadSave::Item("axe".into()), "holds \"axe\""),
        (Save::new("lair", 0, &[]), BadSave::Health(9), "1 to 9"),
        (Save::new("lair", 10, &[]), BadSave::Health(9), "1 to 9"),
    ] {
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!((play.load(&save), play.snapshot()), (Err(error), before.clone()));
    }
    play.load(&Save::new("lair", 9, &[("sword", u32::MAX), ("SWORD", 1)])).unwrap();
    play.safest_hint().unwrap().unwrap().route().for_each(|step| play.follow(step).unwrap());
    assert!(play.is_won());
}
