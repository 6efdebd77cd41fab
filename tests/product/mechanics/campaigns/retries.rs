//! The needs of each level and `retry_hp`, against a list of every living player.

use std::collections::BTreeMap;

use dungeon::{Need, WALL, Way};

use super::super::brute::{Thing, World};
use super::super::random::drawn;
use super::{Game, Items};
use crate::random::Random;
use crate::solvers::rounds;

/// Stands for the need of a level that no health finishes.
const NEVER: u32 = u32::MAX;

/// Three or four small levels, in which kept items can be skipped, wasted and fought for.
fn quest(random: &mut Random) -> Game {
    let rooms = [
        "sword",
        "item",
        "item",
        "door",
        "door&once(4)",
        "door&sword",
        "once(-2)",
        "once(-3)&item",
        "once(-4)&sword",
        "once(-6)&resist",
        "once(3)",
        "-1",
        ".",
        "#",
    ];
    let on_the_way =
        ["item", "door", "door", "once(-2)", "once(-5)&resist", "once(-7)&resist", "once(2)"];
    let max_hp = 8 + random.below(6) as u32;
    let levels = (0..3 + random.below(2)).map(|index| {
        let [a, b, c, d] = [(); 4].map(|()| rooms[random.below(rooms.len())]);
        let way = on_the_way[random.below(on_the_way.len())];
        let way = if index == 0 && way == "door" { "item" } else { way };
        let mut level = drawn(&format!("{a} S {way} E / {b} {c} {d} #"));
        for thing in &mut level.things {
            if let Thing::Resist(_, amount) = &mut thing.0 {
                *amount = Some(2);
            }
        }
        World { max_hp, ..level }
    });
    Game::new(levels.collect(), &["key", "sword"])
}

fn can_hurt(level: &World) -> bool {
    level.step_cost > 0
        || level.grid.iter().flatten().any(|&effect| effect < 0 && effect != WALL)
        || level.things.iter().any(|thing| matches!(thing.0, Thing::Once(..0)))
}

/// The items and the health of each way to finish a level.
fn ends(game: &Game, index: usize, carry: &Items, hp: u32) -> Vec<(Items, u32)> {
    let level = game.entered_with(index, carry);
    let (state, change) = level.begin(level.start);
    let alive = level.alive(state, i64::from(hp) + change, false).into_iter();
    let won = alive.filter(|end| level.is_won(&end.0));
    won.map(|(state, hp)| (game.kept(&level, &state), hp as u32)).collect()
}

fn need(game: &Game, index: usize, carry: &Items) -> u32 {
    let healths: Vec<u32> = (1..=game.levels[0].max_hp).collect();
    let first = healths.partition_point(|&hp| ends(game, index, carry, hp).is_empty());
    healths.get(first).copied().unwrap_or(NEVER)
}

/// For each level, the least and the greatest need of the players who enter it alive.
fn needs(game: &Game, start_hp: u32, retry_hp: u32) -> Vec<[u32; 2]> {
    let mut players = BTreeMap::from([(game.levels[0].carry.clone(), start_hp)]);
    let mut all = Vec::new();
    for (index, level) in game.levels.iter().enumerate() {
        let mut needs = Vec::new();
        for (carry, hp) in std::mem::take(&mut players) {
            needs.push(need(game, index, &carry));
            let hp = if can_hurt(level) { hp.max(retry_hp) } else { hp };
            for (kept, hp) in ends(game, index, &carry, hp) {
                let known = players.entry(kept).or_insert(hp);
                *known = hp.max(*known);
            }
        }
        needs.sort_unstable();
        all.push([needs[0], needs[needs.len() - 1]]);
    }
    all
}

/// Plays a walk without jumps through the first levels, and gives the items with which it enters the next.
fn replay(game: &Game, walk: &[(usize, usize)], mut hp: i64, retry_hp: i64) -> (usize, Items) {
    let mut carry = game.levels[0].carry.clone();
    // Each level has two rows, and a row of wall below it.
    let walks: Vec<_> = walk.chunk_by(|a, b| a.0 / 3 == b.0 / 3).collect();
    for (index, rooms) in walks[..walks.len() - 1].iter().enumerate() {
        let level = game.entered_with(index, &carry);
        let mut state = level.begin(level.start).0;
        hp = if can_hurt(&level) { hp.max(retry_hp) } else { hp };
        for &(row, col) in &rooms[1..] {
            assert!(!level.is_won(&state), "{game:?}");
            let mut steps =
                super::STEPS.iter().filter_map(|it| level.step(&state, Way::Step(it.0)));
            let (next, change) = steps.find(|it| it[0].0.at == (row % 3, col)).unwrap().remove(0);
            state = next;
            hp = (hp + change).min(level.max_hp.into());
            assert!(hp > 0, "{game:?}");
        }
        assert!(level.is_won(&state), "{game:?}");
        carry = game.kept(&level, &state);
    }
    (walks.len() - 1, carry)
}

#[test]
fn needs_and_retries_agree_with_the_brute_force() {
    let random = &mut Random(34);
    // Games whose needs differ between players, whose worst need is never, that are safe, and that are not.
    let mut counts = [0; 4];
    for round in 0..rounds(75) {
        let is_quest = round % 3 > 0;
        let mut game = if is_quest { quest(random) } else { Game::random(random) };
        game.levels.iter_mut().for_each(|level| level.max_hp = level.max_hp.min(14));
        let max_hp = game.levels[0].max_hp;
        let Some(min_hp) = game.min_hp() else { continue };
        let start_hp = min_hp + random.below((max_hp - min_hp + 1) as usize) as u32;
        let retry_hp = random.percent(50).then(|| 1 + random.below(max_hp as usize) as u32);
        let retry = retry_hp.map(|hp| format!("retry_hp = {hp},")).unwrap_or_default();
        let options = format!("start_hp = {start_hp}, {retry}");
        let needs = needs(&game, start_hp, retry_hp.unwrap_or(0));
        let lost = needs.iter().position(|needs| retry_hp.is_some_and(|hp| needs[1] > hp));
        match (game.load_with(false, &options), lost) {
            (Ok(solved), None) => {
                let as_need = |need| if need == NEVER { Need::Never } else { Need::Health(need) };
                for (part, needs) in solved.as_level().parts().zip(&needs) {
                    let checkpoint = part.checkpoint.unwrap();
                    let found = [checkpoint.need(), checkpoint.need_at_worst()];
                    assert_eq!(found, needs.map(as_need), "{} with {options} {game:?}", part.name);
                }
                counts[0] += usize::from(needs.iter().any(|needs| needs[0] < needs[1]));
                counts[1] += usize::from(needs.iter().any(|needs| needs[1] == NEVER));
                counts[2] += usize::from(retry_hp.is_some());
            }
            (Err(error), _) if !error.to_string().contains("retry") => {
                assert!(game.load(false).is_err(), "{error} with {options} {game:?}");
            }
            (Err(error), Some(index)) => {
                let worst = needs[index][1];
                let words =
                    if worst == NEVER { "any health".into() } else { format!("needs {worst} ") };
                let error = &error.diagnostics()[0];
                let is_told =
                    [words, format!("`l{index}`")].map(|it| error.message().contains(&it));
                assert_eq!(is_told, [true; 2], "{error} with {options} {game:?}");
                if is_quest {
                    let walk = error.route().unwrap();
                    let (entered, carry) =
                        replay(&game, walk, start_hp.into(), retry_hp.unwrap().into());
                    assert_eq!((entered, need(&game, index, &carry)), (index, worst), "{game:?}");
                }
                counts[3] += usize::from(index > 0);
            }
            (outcome, _) => panic!("{outcome:?} with {options} {needs:?} {game:?}"),
        }
    }
    assert!(counts.iter().all(|&count| count > rounds(75) / 50), "{counts:?} is one-sided");
}
