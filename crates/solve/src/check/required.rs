//! Finds a walk that wins without entering a room that is `required`, whatever the health.
//!
//! Each required thing gets a barrier, which unlike a wall leaves the corners beside it as they are.
//! With one barrier shut, a flood usually proves that no walk wins. Otherwise a search decides.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::Error;
use dungeon_level::error::raise;

use super::bypassed::shut;
use crate::game::memory::set;
use crate::game::rulebook::Rulebook;
use crate::game::variants::bare;
use crate::search::general::driver::any_walk;
use crate::search::shorten::shortest_walk;
use crate::search::space::flood::{Doors, Flood};
use crate::search::space::graph::Graph;
use crate::search::work::{OutOfWork, Work};

/// No more errors than this are looked for.
const MOST_ERRORS: usize = 20;

/// An error for each required thing that can be skipped, and one if the work runs out. `can_skip` is
/// given the thing's index.
pub(super) fn faults(
    puzzle: &Puzzle,
    can_skip: &mut dyn FnMut(usize) -> Result<bool, OutOfWork>,
) -> Vec<Error> {
    let mut errors = Vec::new();
    for (group, rooms) in puzzle.required.iter().enumerate() {
        let at = (rooms[0] / puzzle.cols, rooms[0] % puzzle.cols);
        match can_skip(group) {
            Ok(true) if !errors.contains(&raise::skipped(at)) => errors.push(raise::skipped(at)),
            Ok(_) => {}
            Err(OutOfWork) => {
                errors.push(raise::work_limit(puzzle.options.work_limit, raise::skip(at)));
                break;
            }
        }
        if errors.len() == MOST_ERRORS {
            break;
        }
    }
    errors
}

/// The [`faults`] of a level that is no campaign.
pub(super) fn faults_of_level(puzzle: &Puzzle, work: &mut Work) -> Vec<Error> {
    let book = bare(&Rulebook::of(puzzle));
    let barred = book.with_barriers(&puzzle.required);
    let graph = Graph::merged(&barred, barred.start()).0;
    let mut flood = Flood::new(&graph, Doors::KeepKeys);
    faults(puzzle, &mut |group| {
        let mut memory = barred.first_memory();
        set(&mut memory, book.bits + group);
        flood.run(0, &memory, None, work)?;
        Ok(flood.wins && walk_around(&book, &puzzle.required[group], work)?.is_some())
    })
}

/// The places of a short walk that wins and enters none of these rooms.
pub(crate) fn walk_around(
    book: &Rulebook,
    rooms: &[usize],
    work: &mut Work,
) -> Result<Option<Vec<usize>>, OutOfWork> {
    if rooms.contains(&book.start()) {
        return Ok(None);
    }
    work.spend(book.copy_steps())?;
    let (barred, memory) = shut(book, rooms);
    let walk = any_walk(&barred, barred.start(), &memory, work)?;
    Ok(walk.map(|walk| shortest_walk(&barred, walk.places, &memory, 1)))
}
