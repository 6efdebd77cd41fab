//! Cuts off the nodes that no winning walk has a use for.
//!
//! A node that takes more than `max_hp` allows is as good as a wall. A node with one neighbour and
//! nothing to give is a *dead end*: a walk that goes there and back has only paid, and is better
//! without that trip. Cutting one off may make a dead end of its neighbour. A search under a cap would
//! otherwise try every set of the monsters in them.

use alloc::vec::Vec;

use crate::game::mechanics::{Prospect, Traits};
use crate::game::memory::has;
use crate::search::space::graph::{Graph, Node};

/// A merged graph without the arcs of such nodes, for a player in node 0 with this memory.
pub(super) fn without_dead_ends<'a>(mut graph: Graph<'a>, memory: &[u64]) -> Graph<'a> {
    let book = graph.book;
    // Elsewhere a step aside and back can flip a switch or drink a potion again.
    if !book.is_reversible() || graph.nodes.iter().any(|node| book.effect(node.place) > 0) {
        return graph;
    }
    // What is spent in one room of an object is spent in its other rooms too.
    let shared = book.shared_bits();
    let is_shared = |node: &Node<'_>| {
        node.mechanics.iter().any(|&it| Traits::of(it).bit.is_some_and(|bit| has(&shared, bit)))
    };
    let is_deadly = |node: &Node<'_>| {
        let onces = node.mechanics.iter().filter_map(|mechanic| mechanic.once());
        let first: i64 = onces.filter(|once| !has(memory, once.0)).map(|once| once.1).sum();
        !book.at(node.place).resists
            && book.effect(node.place) + first <= -i64::from(book.options.max_hp)
    };
    let is_barren = |node: &Node<'_>| {
        let Prospect { heals, gives, .. } = Prospect::of(node.mechanics, memory);
        !(heals || gives || book.is_exit(node.place) || is_shared(node))
    };
    let is_wall = |node: &Node<'_>| is_deadly(node) && !is_shared(node);
    let mut is_cut: Vec<bool> = graph.nodes.iter().map(is_wall).collect();
    is_cut[0] = false;
    for mut node in 1..graph.nodes.len() {
        while node > 0 && !is_cut[node] {
            let mut ways = graph.arcs_from(node).iter().filter(|arc| !is_cut[arc.to]);
            let (Some(back), None) = (ways.next(), ways.next()) else { break };
            if !is_barren(&graph.nodes[node]) {
                break;
            }
            is_cut[node] = true;
            node = back.to;
        }
    }
    let all = core::mem::take(&mut graph.arcs);
    for node in &mut graph.nodes {
        let arcs = &all[node.first..node.end];
        node.first = graph.arcs.len();
        graph.arcs.extend(arcs.iter().filter(|arc| !is_cut[arc.from] && !is_cut[arc.to]));
        node.end = graph.arcs.len();
    }
    graph
}
