//! The rooms that some walk enters, whatever the health.
//!
//! More items never shut a way, so those that lie free are picked up at once, unless one could win
//! the level and so end the walk. A walk that has not won has left some one thing uncollected, or has
//! collected that thing last. So it is enough to search with one goal at a time, and the first
//! usually settles every room.

use alloc::vec::Vec;

use super::explorer::Explorer;
use crate::game::memory::{bits_of, has};
use crate::game::rulebook::Rulebook;
use crate::game::variants::{bare, with_goals};
use crate::search::space::flood::Flood;
use crate::search::space::graph::Graph;
use crate::search::space::levers::Latches;
use crate::search::work::{OutOfWork, Work};

/// For each room, whether a walk from the start enters it. Where the start wins, walks go on.
pub(super) fn from_the_start(mut book: Rulebook, work: &mut Work) -> Result<Vec<bool>, OutOfWork> {
    if !book.options.has_exits && book.goals == book.blank() {
        book = book.never_ending();
    }
    rooms(&book, book.start(), &book.first_memory(), work)
}

/// For each room, whether a walk from a place that has been entered enters it.
pub(crate) fn rooms(
    book: &Rulebook,
    place: usize,
    memory: &[u64],
    work: &mut Work,
) -> Result<Vec<bool>, OutOfWork> {
    let book = bare(book);
    let (book, memory) = Latches::steerable(&book).apply(memory);
    let mut goals = bits_of(&book.goals);
    goals.retain(|&bit| !has(&memory, bit));
    if goals.is_empty() && !book.never_ends {
        return explore(&book, place, &memory, work);
    }
    let possible = explore(&with_goals(&book, &|_| false).never_ending(), place, &memory, work)?;
    if book.never_ends {
        return Ok(possible);
    }
    let mut entered = vec![false; possible.len()];
    for goal in goals {
        work.spend(book.copy_steps())?;
        let more = explore(&with_goals(&book, &|bit| bit == goal), place, &memory, work)?;
        entered.iter_mut().zip(more).for_each(|(known, more)| *known |= more);
        if entered == possible {
            break;
        }
    }
    Ok(entered)
}

/// For each room, false if it is proven without a search that no walk from the place enters it.
pub(crate) fn rooms_at_most(book: &Rulebook, place: usize, memory: &[u64]) -> Vec<bool> {
    let (graph, node_of) = Graph::merged(book, place);
    let flood = Flood::upper_bound(&graph, memory);
    rooms_of(&graph, &node_of, &|node| flood.has_entered(node))
}

/// For each room, whether it is in a node for which `holds` is true.
fn rooms_of(graph: &Graph<'_>, node_of: &[u32], holds: &dyn Fn(usize) -> bool) -> Vec<bool> {
    let mut rooms = vec![false; graph.book.rooms.len()];
    for (place, &node) in node_of.iter().enumerate() {
        rooms[graph.book.room(place)] |=
            (node as usize) < graph.nodes.len() && holds(node as usize);
    }
    rooms
}

/// Goes depth first, until every node that could be entered has been.
fn explore(
    book: &Rulebook,
    place: usize,
    memory: &[u64],
    work: &mut Work,
) -> Result<Vec<bool>, OutOfWork> {
    let mut explorer = Explorer::new(book, place, memory, book.goals.clone(), work)?;
    explorer.skips_wasted_doors = true;
    let flood = Flood::upper_bound(&explorer.graph, memory);
    let mut missing: Vec<usize> =
        (0..explorer.entered.len()).filter(|&node| flood.has_entered(node)).collect();
    let mut open = vec![0];
    while let Some(state) = open.pop() {
        while missing.pop_if(|node| explorer.entered[*node]).is_some() {}
        if missing.is_empty() {
            break;
        } else if !explorer.is_won[state] {
            open.extend(explorer.expand(state, work)?);
        }
    }
    Ok(rooms_of(&explorer.graph, &explorer.node_of, &|node| explorer.entered[node]))
}
