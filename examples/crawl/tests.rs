use dungeon::{Direction, Level};

use crate::campaign::CAMPAIGN;
use crate::game::{Game, direction};

fn steps(level: Level) -> Vec<Direction> {
    level.route().filter_map(|step| direction(step.way)).collect()
}

/// Gives whether the steps win. Each must be allowed, unless the player has died.
fn wins(mut game: Game, steps: Vec<Direction>) -> bool {
    for direction in steps {
        assert!(game.step(direction) || game.play.is_dead(), "{}", game.play.level());
    }
    game.play.is_won()
}

#[test]
fn each_route_wins_with_min_hp_and_dies_with_one_less() {
    assert!(CAMPAIGN.len() >= 6);
    for &level in CAMPAIGN {
        let with = |hp| wins(Game::new(level, hp), steps(level));
        assert!(with(level.min_hp()) && !with(level.min_hp() - 1), "{level}");
    }
}

#[test]
fn the_routes_meet_every_kind_of_thing() {
    let tags = |level: &'static Level| level.route().map(|step| level.tag(step.at));
    let met: Vec<u8> = CAMPAIGN.iter().flat_map(tags).collect();
    assert!(b"gD+kLo".iter().all(|tag| met.contains(tag)));
}

#[test]
fn a_hint_wins_from_every_room_of_the_route_and_none_is_given_without_hope() {
    for &level in CAMPAIGN {
        assert_eq!(Game::new(level, level.min_hp() - 1).way_out(), Ok(None));
        let mut game = Game::new(level, level.min_hp());
        for direction in steps(level) {
            let way = game.way_out().unwrap().unwrap();
            assert!(wins(game.clone(), way), "{level}");
            game.step(direction);
        }
    }
}

#[test]
fn a_door_stays_shut_without_a_key() {
    let level = dungeon::level! {
        include = "examples/crawl/levels.dungeon",
        map = "kSLE",
    };
    let mut game = Game::new(level, 1);
    assert!(!game.step(Direction::Right));
    assert!(wins(game, steps(level)));
}

#[test]
fn undo_takes_back_a_death_and_a_key() {
    let level = dungeon::level! { include = "examples/crawl/levels.dungeon", map = "gkSLE" };
    let mut game = Game::new(level, 1);
    game.step(Direction::Left);
    assert_eq!(game.news(), "You find a key. ");
    assert!(game.step(Direction::Left) && game.play.is_dead());
    game.undo();
    assert_eq!((game.play.at(), game.play.hp(), game.play.held().count()), ((0, 1), 1, 1));
    game.step(Direction::Right);
    game.restart();
    assert_eq!(game.play.snapshot(), Game::new(level, 1).play.snapshot());
}

#[test]
fn a_level_given_as_a_file_is_the_one_that_is_built_in() {
    let loaded = crate::load("examples/crawl/levels/gate.txt").unwrap();
    assert_eq!(loaded.as_level(), CAMPAIGN[0]);
}
