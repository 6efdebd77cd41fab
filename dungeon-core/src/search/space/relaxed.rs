//! What could be reached if nothing were ever spent. It takes no search, and rules much out.

use alloc::vec;
use alloc::vec::Vec;

use super::graph::Graph;
use crate::game::rulebook::{Act, has, set};

/// The nodes that may be reached from node 0, and whether a win may be.
#[inline]
pub(crate) fn reach(graph: &Graph<'_>, memory: &[u64]) -> (Vec<bool>, bool) {
    let book = graph.book;
    let mut held: Vec<i64> = (0..book.stocks.len()).map(|stock| book.held(stock, memory)).collect();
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
        let is_met = |act: &Act| match *act {
            Act::Door { bit, .. } if has(memory, bit) => true,
            Act::Door { stock, count, .. } | Act::Gate { stock, count } => held[stock] >= count,
            Act::SwitchGate { bit, on } => has(memory, bit) == on || has(&flipped, bit),
            _ => true,
        };
        if node == 0 || own.acts.iter().all(is_met) {
            entered[node] = true;
            for &act in own.acts {
                match act {
                    Act::Item { bit, stock, count } if !has(&taken, bit) => {
                        (held[stock], has_gained) = (held[stock] + count, true)
                    }
                    Act::Switch { bit } => {
                        set(&mut flipped, bit);
                        has_gained = true;
                    }
                    _ => {}
                }
            }
            own.acts.iter().for_each(|act| {
                if let Act::Item { bit, .. } = *act {
                    set(&mut taken, bit)
                }
            });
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
