//! Names the error of a level that has no winning route.

use alloc::vec::Vec;

use super::obstacle::{EXPLAINING, Obstacle, Reachable};
use crate::check::is_connected;
use crate::classic::reach::{self, ENTERED};
use crate::error::{Error, ErrorKind};
use crate::game::rulebook::Rulebook;
use crate::level::puzzle::Puzzle;
use crate::search::work::{OutOfWork, Work};

/// Tells walls, mechanics and a low cap apart in a level with no winning route.
pub(crate) fn why_unwinnable(puzzle: &Puzzle) -> Error {
    let too_low = Error(ErrorKind::MaxHpTooLow { max_hp: puzzle.options.max_hp });
    if puzzle.has_plain_walks() {
        return reach::why_unwinnable(&mut puzzle.rooms.clone(), puzzle.cols, &puzzle.options);
    }
    let unknown = Error(ErrorKind::Unwinnable);
    match is_connected(puzzle, &mut Work(puzzle.options.work_limit.max(EXPLAINING))) {
        Ok(true) => return too_low,
        Ok(false) => {}
        Err(OutOfWork) => return unknown,
    }
    let book = Rulebook::of(puzzle).without_health();
    let memory = book.first_memory();
    let reachable = Reachable::new(&book, book.start(), &memory, &mut Work(EXPLAINING));
    match reachable.first_obstacle() {
        Obstacle::Shut(room) => Error(ErrorKind::Shut { at: book.pos(room) }),
        Obstacle::Item(room) => Error(ErrorKind::Uncollected { at: book.pos(room) }),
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
