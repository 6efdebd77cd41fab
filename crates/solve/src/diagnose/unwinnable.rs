//! Names the error of a level that has no winning route.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::error::Error;
use dungeon_level::error::raise;
use dungeon_level::heapless::reach::{self, ENTERED};

use super::obstacle::{EXPLAINING, Obstacle, Reachable};
use crate::check::is_connected;
use crate::game::rulebook::Rulebook;
use crate::search::work::{OutOfWork, Work};

/// Tells walls, mechanics and a low cap apart in a level with no winning route.
pub(crate) fn why_unwinnable(puzzle: &Puzzle) -> Error {
    let too_low = raise::max_hp_too_low(puzzle.options.max_hp);
    if puzzle.has_plain_walks() && !puzzle.is_campaign() {
        return reach::why_unwinnable(&mut puzzle.rooms.clone(), puzzle.cols, &puzzle.options);
    }
    let unknown = raise::unwinnable();
    match is_connected(puzzle, &mut Work(Work::of(puzzle).0.max(EXPLAINING))) {
        Ok(true) => return too_low,
        Ok(false) if !puzzle.is_campaign() => {}
        // For a campaign `blame` tells more.
        Ok(false) | Err(OutOfWork) => return unknown,
    }
    let book = Rulebook::of(puzzle).without_health();
    let reachable = Reachable::from_the_start(&book, &mut Work(EXPLAINING));
    match reachable.first_obstacle() {
        Obstacle::Shut(room) => raise::shut(book.pos(room)),
        Obstacle::Item(room) => raise::uncollected(book.pos(room)),
        Obstacle::Walls if reachable.is_exact => {
            let mark =
                |(&room, &is_reached): (&u32, &bool)| room & !ENTERED | u32::from(is_reached);
            let mut rooms: Vec<u32> =
                puzzle.rooms.iter().zip(&reachable.reached).map(mark).collect();
            reach::walled_off(&mut rooms, puzzle.cols).unwrap_or(unknown)
        }
        Obstacle::Walls | Obstacle::Unknown => unknown,
    }
}
