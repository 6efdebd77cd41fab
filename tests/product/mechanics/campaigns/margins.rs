//! The margin of a campaign and its optional rooms, against the brute force.

use std::collections::BTreeMap;

use dungeon::Pos;

use super::super::balance::{highest_floor, wins_above};
use super::Game;
use crate::random::Random;
use crate::solvers::rounds;

/// The margin of a player who keeps out of a room of one level. Below 0 it is what the player lacks.
fn margin(game: &Game, start_hp: u32, avoided: Option<(usize, Pos)>) -> Option<i64> {
    highest_floor(start_hp, &|floor| {
        let mut players = BTreeMap::from([(game.levels[0].carry.clone(), i64::from(start_hp))]);
        for index in 0..game.levels.len() {
            let rooms = Vec::from_iter(avoided.filter(|room| room.0 == index).map(|room| room.1));
            for (carry, hp) in std::mem::take(&mut players) {
                let level = game.entered_with(index, &carry);
                for (state, hp) in wins_above(&level, hp, floor, &rooms) {
                    let best = players.entry(game.kept(&level, &state)).or_insert(hp);
                    *best = hp.max(*best);
                }
            }
        }
        !players.is_empty()
    })
}

#[test]
fn margins_with_and_without_an_optional_room() {
    let random = &mut Random(345);
    let mut counts = [0; 2];
    for _ in 0..rounds(120) {
        let mut game = Game { check: "optional", ..Game::random(random) };
        let start_hp = 6 + random.below(8) as u32;
        game.levels.iter_mut().for_each(|level| level.max_hp = start_hp);
        if game.load(false).is_err() {
            continue;
        }
        let options = format!("start_hp = {start_hp},");
        let solved = game.load_with(false, &options).unwrap();
        let right = margin(&game, start_hp, None);
        assert_eq!(solved.as_level().margin().map(i64::from), right, "{game:?}");
        let lowest = solved.as_level().route().lowest().unwrap().hp;
        assert_eq!(Some(i64::from(lowest) - 1), right, "{game:?}");

        let Some(room) = game.required else { continue };
        let right = margin(&game, start_hp, Some(room));
        match game.load_with(true, &options) {
            Ok(solved) => {
                let found = solved.as_level().margin_without_optional();
                assert_eq!(found.map(i64::from), right, "{game:?}");
            }
            Err(error) => {
                let words = right.map_or("with any health".to_owned(), |margin| {
                    format!("falls {} health", -margin)
                });
                assert!(error.to_string().contains(&words), "{error} in {game:?}");
            }
        }
        counts[usize::from(right >= Some(0))] += 1;
    }
    assert!(counts.iter().all(|&count| count > rounds(4)), "{counts:?}");
}
