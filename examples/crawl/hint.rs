//! Hints. `Play` repeats the player's steps, and searches on from where they end.

use dungeon::{Direction, Error, Play, Way};

use crate::game::Game;

/// The steps of a way that still wins, or `None` if none does.
pub fn way_out(game: &Game) -> Result<Option<Vec<Direction>>, Error> {
    let mut play = Play::new(game.level, game.starting_hp);
    for &direction in &game.steps {
        play.step(direction).expect("the game allows only steps that the level's rules do");
    }
    Ok(play.hint()?.map(|hint| hint.route().filter_map(|step| direction(step.way)).collect()))
}

/// The key to press for a step of a route. The start and a teleport's jump need none.
pub fn direction(way: Way) -> Option<Direction> {
    match way {
        Way::Step(direction) => Some(direction),
        _ => None,
    }
}
