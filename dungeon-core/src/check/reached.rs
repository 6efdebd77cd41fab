//! The rooms that some walk enters, whatever the health.
//!
//! More items never shut a way, so those that lie free are picked up at once, unless one could win
//! the level and so end the walk.

use alloc::vec;
use alloc::vec::Vec;

use super::explorer::{Explorer, Pickups};
use crate::game::rulebook::Rulebook;
use crate::search::space::relaxed;
use crate::search::work::{OutOfWork, Work};

/// The rooms, from a place that has been entered. The book must be without health. Out of work, the
/// error has those found so far.
pub(crate) fn rooms(
    book: &Rulebook,
    place: usize,
    memory: &[u64],
    work: &mut Work,
) -> Result<Vec<bool>, Vec<bool>> {
    let pickups = if book.never_ends { Pickups::All } else { Pickups::ButGoals };
    let mut explorer = Explorer::new(book, place, memory, pickups, work)
        .map_err(|_| vec![false; book.rooms.len()])?;
    let result = visit(&mut explorer, memory, work);
    let rooms = explorer.rooms_of(&explorer.entered);
    if result.is_ok() { Ok(rooms) } else { Err(rooms) }
}

/// Goes depth first, until every node that could be entered has been.
fn visit(explorer: &mut Explorer<'_>, memory: &[u64], work: &mut Work) -> Result<(), OutOfWork> {
    let possible = relaxed::reach(&explorer.graph, memory).0;
    let mut open = vec![0];
    let mut missing = 0;
    while let Some(state) = open.pop() {
        while missing < possible.len() && (explorer.entered[missing] || !possible[missing]) {
            missing += 1;
        }
        if missing == possible.len() {
            break;
        } else if explorer.is_won[state] {
            continue;
        }
        for opening in explorer.openings(state, work)? {
            let known = explorer.states.len;
            if opening.is_wasted {
                explorer.entered[opening.node] = true;
            } else if explorer.take(state, opening, work)? == known {
                open.push(known);
            }
        }
    }
    Ok(())
}
