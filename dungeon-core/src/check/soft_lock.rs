//! Finds a walk after which a level can no longer be won.
//!
//! In general every state is visited, and one that leads to no win is a lock. Where every step can
//! be walked back, only doors change anything for the worse, so a lock ends in a state from which
//! none can be opened. Then all that lies free is picked up, and a door with all its sides reached
//! is only a wasted key, which is tried last.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use super::explorer::{Explorer, Pickups};
use crate::game::mechanics::enter;
use crate::game::rulebook::Rulebook;
use crate::search::general::driver::any_walk;
use crate::search::space::walk::Walk;
use crate::search::work::{OutOfWork, Work};

/// A walk whose last step is the one that loses. The book must be without health, and winnable.
pub(crate) fn find(book: &Rulebook, work: &mut Work) -> Result<Option<Walk>, OutOfWork> {
    let memory = book.first_memory();
    let is_reversible = book.is_reversible();
    let mut explorer = Explorer::new(
        book,
        book.start(),
        &memory,
        if is_reversible { Pickups::All } else { Pickups::None },
        work,
    )?;
    let lost =
        if is_reversible { stuck(&mut explorer, work)? } else { hopeless(&mut explorer, work)? };
    let Some(mut walk) = lost.map(|state| explorer.walk_to(state)) else { return Ok(None) };
    // The first `wins` places leave a win, and the first `loses` do not.
    let mut wins = 1;
    let mut loses = walk.places.len();
    while wins + 1 < loses {
        let places = &walk.places[..wins.midpoint(loses)];
        work.spend(20 * book.rooms.len())?;
        let can_win =
            any_walk(book, places[places.len() - 1], &book.memory_after(places), work)?.is_some();
        *if can_win { &mut wins } else { &mut loses } = places.len();
    }
    // A walk does not stop in a teleport.
    walk.places.truncate(loses);
    walk.places.extend(
        book.at(walk.places[loses - 1])
            .teleport
            .filter(|_| walk.places[loses - 1] >= book.rooms.len()),
    );
    Ok(Some(walk))
}

/// The nearest state that leads to no win.
fn hopeless(explorer: &mut Explorer<'_>, work: &mut Work) -> Result<Option<usize>, OutOfWork> {
    let mut before = vec![Vec::new()];
    let mut state = 0;
    while state < explorer.states.len {
        let openings =
            if explorer.is_won[state] { Vec::new() } else { explorer.openings(state, work)? };
        if openings.is_empty() && !explorer.is_won[state] {
            return Ok(Some(state));
        }
        for opening in openings {
            let next = explorer.take(state, opening, work)?;
            before.resize(explorer.states.len, Vec::new());
            before[next].push(state as u32);
        }
        state += 1;
    }
    let mut can_win = explorer.is_won.clone();
    let mut open: Vec<usize> = (0..can_win.len()).filter(|&state| can_win[state]).collect();
    while let Some(state) = open.pop() {
        open.extend(
            before[state]
                .iter()
                .map(|&own| own as usize)
                .filter(|&own| !core::mem::replace(&mut can_win[own], true)),
        );
    }
    Ok(can_win.iter().position(|&can_win| !can_win))
}

/// A state of a reversible level that is not won, and in which no door can be opened.
fn stuck(explorer: &mut Explorer<'_>, work: &mut Work) -> Result<Option<usize>, OutOfWork> {
    let mut open = VecDeque::from([0]);
    while let Some(mut state) = open.pop_front() {
        if explorer.is_won[state] {
            continue;
        }
        let openings = explorer.openings(state, work)?;
        let book = explorer.graph.book;
        let mechanics = |node: usize| explorer.graph.nodes[node].mechanics;
        let mut memory = explorer.states.memory(state).to_vec();
        for wasted in openings.iter().filter(|opening| opening.is_wasted) {
            if book.lock(mechanics(wasted.node), &memory).is_none() {
                enter(mechanics(wasted.node), &mut memory);
            }
        }
        if openings.iter().all(|opening| {
            opening.is_wasted || book.lock(mechanics(opening.node), &memory).is_some()
        }) {
            while let Some(&wasted) =
                explorer.openings(state, work)?.iter().find(|opening| opening.is_wasted)
            {
                state = explorer.take(state, wasted, work)?;
            }
            return Ok(Some(state));
        }
        for opening in openings.into_iter().filter(|opening| !opening.is_wasted) {
            let known = explorer.states.len;
            if explorer.take(state, opening, work)? == known {
                open.push_back(known);
            }
        }
    }
    Ok(None)
}
