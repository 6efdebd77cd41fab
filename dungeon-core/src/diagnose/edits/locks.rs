//! Whether an edit leaves the doors and the gates of a level in the player's way.

use alloc::vec;
use alloc::vec::Vec;

use super::walls::zones;
use crate::game::memory::set;
use crate::game::rulebook::Rulebook;
use crate::level::blueprint::Blueprint;
use crate::search::space::flood::{Doors, Flood};
use crate::search::space::graph::{Graph, NO_NODE};
use crate::search::work::{OutOfWork, Work};

/// The rooms of each lock. Locks that touch count as one, such as the halves of a double door.
pub(super) fn rooms_of_locks(blueprint: &Blueprint, book: &Rulebook) -> Vec<Vec<usize>> {
    let mut locks: Vec<Vec<usize>> = Vec::new();
    if book.contents.len() > 1 {
        let is_lock = |room: usize| book.demand(room).is_some();
        let zones = zones(blueprint, &is_lock);
        for room in (0..zones.len()).filter(|&room| is_lock(room)) {
            match locks.iter_mut().rev().find(|lock| zones[room] != room && lock[0] == zones[room])
            {
                Some(lock) => lock.push(room),
                None => locks.push(vec![room]),
            }
        }
    }
    locks
}

/// The part that one lock plays in a level.
#[derive(Clone, Copy)]
pub(super) struct Role {
    /// Whether steps lead to it, if every lock is open.
    is_on_a_way: bool,
    /// Whether steps then lead to all its sides without passing it.
    is_bypassed: bool,
    /// Whether the level may be won without it.
    pub is_spare: bool,
}

impl Role {
    /// Whether the lock can be walked around now, and could not be `before`.
    pub fn is_undone_since(self, before: Self) -> bool {
        self.is_bypassed && !before.is_bypassed && (before.is_on_a_way || self.is_spare)
    }
}

/// The role of each lock. The book must be without health.
pub(super) fn roles(
    book: &Rulebook,
    locks: &[Vec<usize>],
    work: &mut Work,
) -> Result<Vec<Role>, OutOfWork> {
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
        let mut nodes = Vec::new();
        for &room in rooms {
            nodes.extend(
                node_of[room..]
                    .iter()
                    .step_by(book.rooms.len())
                    .filter(|&&node| node != NO_NODE)
                    .map(|&node| node as usize),
            );
        }
        let is_on_a_way = !nodes.is_empty();
        roles.push(Role {
            is_on_a_way,
            is_bypassed: is_on_a_way && leads_past(&graph, &nodes),
            is_spare: flood.wins,
        });
    }
    Ok(roles)
}

/// Whether arcs lead from node 0 to all that follows some nodes, and not through them.
fn leads_past(graph: &Graph<'_>, nodes: &[usize]) -> bool {
    let arcs = |node: usize| &graph.arcs[graph.nodes[node].first..graph.nodes[node].end];
    let mut is_seen = vec![false; graph.nodes.len()];
    let mut open = vec![0];
    is_seen[0] = true;
    nodes.iter().for_each(|&node| is_seen[node] = true);
    while let Some(node) = open.pop() {
        for arc in arcs(node) {
            if !core::mem::replace(&mut is_seen[arc.to], true) {
                open.push(arc.to);
            }
        }
    }
    nodes.iter().all(|&node| arcs(node).iter().all(|arc| is_seen[arc.to]))
}
