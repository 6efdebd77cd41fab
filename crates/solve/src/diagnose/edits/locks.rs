//! Whether an edit leaves the doors and the gates of a level in the player's way.

use alloc::vec::Vec;

use crate::diagnose::requirement::TRIAL;
use crate::game::memory::set;
use crate::game::rulebook::Rulebook;
use crate::search::space::flood::{Doors, Flood};
use crate::search::space::graph::{Graph, NO_NODE};
use crate::search::work::{OutOfWork, Work};

/// The part that one lock plays in a level.
#[derive(Clone, Copy)]
pub(super) struct LockRole {
    /// Whether steps lead to it, if every lock is open.
    is_on_a_way: bool,
    /// Whether steps then lead to all its sides without passing it.
    is_bypassed: bool,
    /// Whether steps then lead to an exit without passing it.
    pub is_avoidable: bool,
    /// Whether the level may be won without it, with the other locks as they are.
    pub is_spare: bool,
}

impl LockRole {
    /// Whether the lock can be walked around now, and could not be `before`.
    pub fn is_undone_since(self, before: Self) -> bool {
        self.is_bypassed && !before.is_bypassed && (before.is_on_a_way || self.is_spare)
    }
}

/// The role of each lock before any edit, or nothing if the work runs out. A lock that no step leads
/// to counts as bypassed if plain steps join all its sides, since no edit is to blame for that.
pub(super) fn first_roles(book: &Rulebook, locks: &[Vec<usize>]) -> Vec<LockRole> {
    let mut roles = roles(book, locks, &mut Work(TRIAL)).unwrap_or_default();
    if roles.iter().any(|role| !role.is_on_a_way) {
        let zones =
            book.zones(&|room| book.demand(room).is_none() && book.at(room).one_way.is_none());
        for (role, rooms) in roles.iter_mut().zip(locks).filter(|lock| !lock.0.is_on_a_way) {
            let beside: Vec<usize> = book.around(rooms).iter().map(|&side| zones[side]).collect();
            role.is_bypassed = beside.len() > 1 && beside.iter().all(|&zone| zone == beside[0]);
        }
    }
    roles
}

/// The role of each lock. The book must be without health.
pub(super) fn roles(
    book: &Rulebook,
    locks: &[Vec<usize>],
    work: &mut Work,
) -> Result<Vec<LockRole>, OutOfWork> {
    let mut roles = Vec::new();
    if locks.is_empty() {
        return Ok(roles);
    }
    work.spend(book.copy_steps())?;
    let barred = book.with_barriers(locks);
    let (graph, node_of) = Graph::merged(&barred, barred.start());
    let mut flood = Flood::new(&graph, Doors::KeepKeys);
    for (index, rooms) in locks.iter().enumerate() {
        let mut memory = barred.first_memory();
        set(&mut memory, book.bits + index);
        flood.run(0, &memory, None, work)?;
        work.spend(4 * graph.arcs.len())?;
        let places =
            rooms.iter().flat_map(|&room| node_of[room..].iter().step_by(book.rooms.len()));
        let nodes: Vec<usize> =
            places.filter(|&&node| node != NO_NODE).map(|&node| node as usize).collect();
        let is_on_a_way = !nodes.is_empty();
        let mut is_reached = graph.reached_until(0, &|node| nodes.contains(&node));
        nodes.iter().for_each(|&node| is_reached[node] = false);
        let leads_past = |&node: &usize| {
            graph.arcs_from(node).iter().all(|arc| is_reached[arc.to] || nodes.contains(&arc.to))
        };
        roles.push(LockRole {
            is_on_a_way,
            is_bypassed: is_on_a_way && nodes.iter().all(leads_past),
            is_avoidable: (0..graph.nodes.len())
                .any(|node| is_reached[node] && book.is_exit(graph.nodes[node].place)),
            is_spare: flood.wins,
        });
    }
    Ok(roles)
}
