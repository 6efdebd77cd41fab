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
fn the_route_wins_with_min_hp_and_dies_with_one_less() {
    let with = |hp| wins(Game::new(CAMPAIGN, hp), steps(CAMPAIGN));
    assert!(with(CAMPAIGN.min_hp()) && !with(CAMPAIGN.min_hp() - 1), "{CAMPAIGN}");
}

#[test]
fn the_route_meets_every_kind_of_thing_and_brings_the_sword_to_the_lair() {
    let met: Vec<u8> = CAMPAIGN.route().map(|step| CAMPAIGN.tag(step.at)).collect();
    assert!(b"gD+kLos".iter().all(|tag| met.contains(tag)));
    let lair = CAMPAIGN.parts().nth(5).and_then(|part| part.checkpoint).unwrap();
    assert!(lair.kept().eq([("sword", 1)]));
}

#[test]
fn a_hint_wins_from_along_the_route_and_none_is_given_without_hope() {
    assert_eq!(Game::new(CAMPAIGN, CAMPAIGN.min_hp() - 1).way_out(), Ok(None));
    let mut game = Game::new(CAMPAIGN, CAMPAIGN.min_hp());
    for stretch in steps(CAMPAIGN).chunks(25) {
        assert!(wins(game.clone(), game.way_out().unwrap().unwrap()));
        stretch.iter().for_each(|&direction| _ = game.step(direction));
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
fn a_level_given_as_a_file_is_played_alone() {
    let loaded = crate::load("examples/crawl/levels/gate.txt").unwrap();
    assert_eq!((loaded.min_hp(), loaded.as_level().parts().count()), (3, 0));
}
