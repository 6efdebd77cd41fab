use dungeon::{Direction, Level};

use crate::campaign::CAMPAIGN;
use crate::game::{Game, State};
use crate::hint::{direction, way_out};

fn steps(level: Level) -> Vec<Direction> {
    level.route().filter_map(|step| direction(step.way)).collect()
}

fn walk(mut game: Game, steps: Vec<Direction>) -> State {
    for direction in steps {
        assert!(game.step(direction) || game.state() == State::Dead, "{}", game.level);
    }
    game.state()
}

#[test]
fn each_route_wins_with_min_hp_and_dies_with_one_less() {
    assert!(CAMPAIGN.len() >= 6);
    for &level in CAMPAIGN {
        let with = |hp| walk(Game::new(level, hp), steps(level));
        assert_eq!(with(level.min_hp()), State::Won, "{level}");
        assert_eq!(with(level.min_hp() - 1), State::Dead, "{level}");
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
        assert_eq!(way_out(&Game::new(level, level.min_hp() - 1)), Ok(None));
        let mut game = Game::new(level, level.min_hp());
        for direction in steps(level) {
            let way = way_out(&game).unwrap().unwrap();
            assert_eq!(walk(game.clone(), way), State::Won, "{level}");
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
    assert_eq!(walk(game, steps(level)), State::Won);
}

#[test]
fn a_level_given_as_a_file_is_the_one_that_is_built_in() {
    let loaded = crate::load("examples/crawl/levels/gate.txt").unwrap();
    assert_eq!(loaded.as_level(), CAMPAIGN[0]);
}
