//! Hints. What is left of a level is solved at run time, from wherever the player stands.

use dungeon::{Moves, Pos, Potions, Rules, WALL, solve_rows};

use crate::game::Game;

/// The rooms of a way that still wins, or `None` if none does.
pub fn way_out(game: &Game) -> Option<Vec<Pos>> {
    let level = game.level;
    let row = |row| (0..level.cols()).map(|col| game.effect((row, col)).unwrap_or(WALL)).collect();
    let rows: Vec<Vec<i32>> = (0..level.rows()).map(row).collect();
    let exits: Vec<Pos> = level.exits().collect();
    let rules = Rules::new()
        .moves(Moves::FourWay)
        .potions(Potions::Once)
        .max_hp(level.max_hp())
        .exits(&exits);

    // A start is entered like any room, so the way starts next door and not underfoot.
    let ways =
        game.around().into_iter().filter_map(|next| solve_rows(&rows, rules.start(next)).ok());
    let survivable = ways.filter(|way| i64::from(way.min_hp()) <= game.hp);
    survivable.map(|way| way.as_level().route().map(|step| step.at).collect()).min_by_key(Vec::len)
}
