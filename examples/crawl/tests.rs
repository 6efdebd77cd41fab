use dungeon::{Direction, Level};

use crate::campaign::CAMPAIGN;
use crate::game::{Game, direction, read_save, write_save};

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
fn the_route_and_the_careful_hint_keep_the_margin() {
    let game = Game::new(CAMPAIGN, CAMPAIGN.start_hp());
    assert!(wins(game.clone(), steps(CAMPAIGN)), "{CAMPAIGN}");
    assert_eq!(game.play.safest_hint().unwrap().map(|hint| hint.margin()), CAMPAIGN.margin());
    assert!(wins(game.clone(), game.way_out(true).unwrap().unwrap()));
}

#[test]
fn a_written_save_begins_its_level_as_a_retry_does() {
    let mut game = Game::new(CAMPAIGN, CAMPAIGN.start_hp());
    steps(CAMPAIGN)[..150].iter().for_each(|&direction| _ = game.step(direction));
    let text = write_save(&game.play.save());
    assert!(text.ends_with(",sword=1"), "{text}");
    let mut resumed = Game::new(CAMPAIGN, 1);
    resumed.load(&read_save(&text).unwrap()).unwrap();
    game.retry();
    assert_eq!(resumed.play.snapshot(), game.play.snapshot());
    assert_eq!([read_save("maze"), read_save("maze,3,sword")], [None, None]);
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
    assert_eq!(Game::new(CAMPAIGN, CAMPAIGN.min_hp() - 1).way_out(false), Ok(None));
    let mut game = Game::new(CAMPAIGN, CAMPAIGN.start_hp());
    for stretch in steps(CAMPAIGN).chunks(25) {
        assert!(wins(game.clone(), game.way_out(false).unwrap().unwrap()));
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
    game.retry();
    assert_eq!(game.play.snapshot(), Game::new(level, 1).play.snapshot());
}

#[test]
fn a_level_given_as_a_file_is_played_alone() {
    let loaded = crate::load("examples/crawl/levels/gate.txt").unwrap();
    assert_eq!((loaded.min_hp(), loaded.as_level().parts().count()), (3, 0));
}
