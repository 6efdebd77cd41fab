//! What could be reached if health did not matter, doors used up no keys, and a switch once reached
//! were both on and off.
//!
//! That only adds walks, so what cannot be reached here cannot be reached in the level. Nothing is
//! ever lost either, so one flood decides it, without a search over states.

use alloc::vec;
use alloc::vec::Vec;

use super::graph::Graph;
use crate::game::mechanics::{Demand, Event, Traits};
use crate::game::memory::{has, set};
use crate::mechanic::stored::Stored;

/// For each node whether it may be reached from node 0, and whether a win may be reached.
pub(crate) fn reach(graph: &Graph<'_>, memory: &[u64]) -> (Vec<bool>, bool) {
    let book = graph.book;
    let mut held: Vec<i64> =
        (0..book.item_kinds.len()).map(|kind| book.held(kind, memory)).collect();
    let mut taken = memory.to_vec();
    let mut flipped = book.blank();
    let mut entered = vec![false; graph.nodes.len()];
    let mut is_waiting = vec![false; graph.nodes.len()];
    // The nodes to look at, and those that were locked when they last were.
    let mut open = vec![0];
    let mut waiting = Vec::new();
    let mut has_gained = false;
    while let Some(node) = open.pop() {
        let own = &graph.nodes[node];
        let is_met = |&mechanic: &Stored| match Traits::of(mechanic).demand {
            Some(Demand::Pay { bit, kind, count }) => has(memory, bit) || held[kind] >= count,
            Some(Demand::Hold { kind, count }) => held[kind] >= count,
            Some(Demand::Switch { bit, on }) => has(memory, bit) == on || has(&flipped, bit),
            None => true,
        };
        if node == 0 || own.mechanics.iter().all(is_met) {
            entered[node] = true;
            for &mechanic in own.mechanics {
                let Traits { bit: Some(bit), event: Some(event), .. } = Traits::of(mechanic) else {
                    continue;
                };
                match event {
                    Event::Takes { kind, count } if !has(&taken, bit) => held[kind] += count,
                    Event::Flips => set(&mut flipped, bit),
                    Event::Takes { .. } | Event::Opens => continue,
                }
                has_gained = true;
            }
            // Several items of a room can share one bit, so the bits are set only after all are
            // counted.
            for &mechanic in own.mechanics {
                if let Traits { bit: Some(bit), event: Some(Event::Takes { .. }), .. } =
                    Traits::of(mechanic)
                {
                    set(&mut taken, bit);
                }
            }
            for arc in &graph.arcs[own.first..own.end] {
                if arc.to != 0 && !core::mem::replace(&mut is_waiting[arc.to], true) {
                    open.push(arc.to);
                }
            }
        } else {
            waiting.push(node);
        }
        if open.is_empty() && core::mem::take(&mut has_gained) {
            open.append(&mut waiting);
        }
    }
    let may_win = graph
        .nodes
        .iter()
        .zip(&entered)
        .any(|(node, &is_entered)| is_entered && book.is_won(node.place, &taken));
    (entered, may_win)
}
