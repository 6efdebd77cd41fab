//! Finds the *free floor* around a node: the nodes that the player can walk to and back from with
//! no change to health or memory. All of them are as good a place to stand as the node itself.

use alloc::vec::Vec;

use super::graph::{Arc, Graph, Node};
use crate::game::mechanics::Prospect;

/// The free floor that the last [`flood`](Self::flood) found.
pub(crate) struct FreeFloor {
    /// The nodes found, the nearest first.
    pub found: Vec<usize>,
    /// For each node, the last `round` that saw it, plus 1 if that round added it to the floor.
    seen: Vec<u64>,
    /// Rises by 2 with each flood, so that `seen` never needs clearing.
    round: u64,
}

impl FreeFloor {
    pub fn new(graph: &Graph<'_>) -> Self {
        Self { found: Vec::new(), seen: vec![0; graph.nodes.len()], round: 0 }
    }

    /// Floods the floor around `from` until it finds a node that costs nothing to enter, that wins,
    /// heals or gives something, and that is `wanted`. Gives whether it did; that node is then the
    /// last in `found`. Adds the steps of work that it took to `cost`.
    pub fn flood(
        &mut self,
        graph: &Graph<'_>,
        from: usize,
        memory: &[u64],
        wanted: &mut dyn FnMut(usize, Prospect) -> bool,
        cost: &mut usize,
    ) -> bool {
        let book = graph.book;
        let nodes = graph.nodes.as_slice();
        let arcs = graph.arcs.as_slice();
        let seen = self.seen.as_mut_slice();
        self.found.clear();
        self.found.push(from);
        self.round += 2;
        seen[from] = self.round;
        if book.options.step_cost > 0
            || !Prospect::of(nodes[from].mechanics, memory).is_idle()
            || book.lock(nodes[from].mechanics, memory).is_some()
        {
            return false;
        }
        seen[from] += 1;
        let mut done = 0;
        while done < self.found.len() {
            let Node { first: mut i, end, .. } = nodes[self.found.as_slice()[done]];
            *cost += 6 + end - i;
            while i < end {
                let Arc { to, is_free, .. } = arcs[i];
                i += 1;
                if !is_free || seen[to] >= self.round {
                    continue;
                }
                seen[to] = self.round;
                let mechanics = nodes[to].mechanics;
                *cost += book.room_steps;
                let prospect = Prospect::of(nodes[to].mechanics, memory);
                if prospect.spends || prospect.flips || book.lock(mechanics, memory).is_some() {
                    continue;
                }
                let stops =
                    prospect.gives || prospect.heals || book.is_won(nodes[to].place, memory);
                if !stops || wanted(to, prospect) {
                    self.found.push(to);
                    seen[to] += 1;
                    if stops {
                        return true;
                    }
                }
            }
            done += 1;
        }
        false
    }

    /// Whether a node is on the floor, and can be entered again with nothing happening.
    pub fn holds(&self, node: usize) -> bool {
        self.seen[node] == self.round + 1
    }

    /// The lowest node found, which stands for the whole floor.
    pub fn least(&self) -> usize {
        self.found.iter().copied().min().unwrap_or(usize::MAX)
    }
}
