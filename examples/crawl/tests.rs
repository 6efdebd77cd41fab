use dungeon::Pos;

use crate::campaign::CAMPAIGN;
use crate::game::{Game, State};
use crate::hint::way_out;

fn walk(mut game: Game, rooms: impl IntoIterator<Item = Pos>) -> State {
    rooms.into_iter().for_each(|room| game.step(room));
    game.state()
}

#[test]
fn each_route_wins_with_min_hp_and_dies_with_one_less() {
    assert!(CAMPAIGN.len() >= 6);
    for &level in CAMPAIGN {
        let route = || level.route().skip(1).map(|step| step.at);
        assert_eq!(walk(Game::new(level, level.min_hp()), route()), State::Won, "{level}");
        assert_eq!(walk(Game::new(level, level.min_hp() - 1), route()), State::Dead, "{level}");
    }
}

#[test]
fn a_hint_wins_from_every_room_of_the_route_and_none_is_given_without_hope() {
    for &level in CAMPAIGN {
        assert_eq!(way_out(&Game::new(level, level.min_hp() - 1)), None);
        let mut game = Game::new(level, level.min_hp());
        for step in level.route().skip(1) {
            assert_eq!(walk(game.clone(), way_out(&game).unwrap()), State::Won, "{level}");
            game.step(step.at);
        }
    }
}

#[test]
fn a_level_given_as_a_file_is_the_one_that_is_built_in() {
    let loaded = crate::load("examples/crawl/levels/gate.txt").unwrap();
    assert_eq!(loaded.as_level(), CAMPAIGN[0]);
}
