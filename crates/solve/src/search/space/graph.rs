//! Shrinks a level to a graph of the places where something happens.
//!
//! A room is *plain* if it has no mechanics, does not heal and is no exit. Connected plain rooms
//! that cost nothing to cross in any direction are *free floor*, and become one node. Other plain
//! rooms only take health, so of the ways across them between two nodes the cheapest is the best,
//! and becomes one arc.

use alloc::vec::Vec;

use crate::game::mechanics::Fixture;
use crate::game::rulebook::Rulebook;
use crate::search::queue::{Queue, flood};
use crate::search::work::Work;

pub(crate) const NO_NODE: u32 = u32::MAX;
/// Stands for a cost or a need that no health pays. Sums of a few do not overflow.
pub(crate) const NEVER: i64 = i64::MAX / 8;
/// `shortcuts` makes this many visits to nodes, plus a few for each node, before it is charged.
const FREE_VISITS: usize = 600_000;
/// The steps of the work limit that one more visit costs.
const VISIT_STEPS: usize = 25;

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    /// Its place, or for free floor one of its places.
    pub place: usize,
    pub mechanics: &'a [Fixture],
    /// The most of its own effect that a `resist` can give back.
    pub most_relief: i64,
    /// Whether it is plain floor, which a walk need not name as a stop. Node 0 never is.
    pub is_plain: bool,
    /// The arcs out of it are `first..end` of the graph's `arcs`.
    pub first: usize,
    pub end: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub from: usize,
    pub to: usize,
    /// The health lost on the plain floor between the two nodes, before the last step.
    pub toll: i64,
    /// What the last step adds to health: the room's effect less the step's cost, without any
    /// `once` or `resist`.
    pub change: i64,
    /// Whether `toll` and `change` are 0, both on this arc and on one that leads back.
    pub is_free: bool,
}

/// Node 0 is the place where walks begin.
pub(crate) struct Graph<'a> {
    pub book: &'a Rulebook,
    pub nodes: Vec<Node<'a>>,
    pub arcs: Vec<Arc>,
    /// For each node, the arcs into it.
    pub into: Vec<Vec<usize>>,
}

/// Whether a place can do nothing but take health.
fn is_plain(book: &Rulebook, place: usize) -> bool {
    place < book.rooms.len()
        && book.at(place).mechanics.is_empty()
        && book.effect(place) <= 0
        && !book.is_exit(place)
}

impl<'a> Graph<'a> {
    /// The steps of work that a queue of this graph's nodes takes for each, beyond those in a small graph.
    pub fn queue_steps(&self) -> usize {
        3 * self.nodes.len().max(1).ilog2().saturating_sub(11) as usize
    }

    #[inline(always)]
    pub fn arcs_from(&self, node: usize) -> &[Arc] {
        &self.arcs[self.nodes[node].first..self.nodes[node].end]
    }

    /// For each node, whether arcs lead to it from `root`. They lead into a node that `stops`, but not out of it.
    pub fn reached_until(&self, root: usize, stops: &dyn Fn(usize) -> bool) -> Vec<bool> {
        flood(self.nodes.len(), vec![root], &mut |node, reach| {
            if !stops(node) {
                self.arcs_from(node).iter().for_each(|arc| reach(arc.to));
            }
        })
    }

    /// The graph of all places that steps lead to from `from`, with free floor merged, and for each
    /// place its node or [`NO_NODE`]. It is not yet [`linked`](Self::linked).
    pub fn merged(book: &'a Rulebook, from: usize) -> (Self, Vec<u32>) {
        let can_merge = book.options.moves.can_return() && book.options.step_cost == 0;
        let is_free = |place: usize| {
            let contents = book.at(place);
            can_merge
                && place != from
                && is_plain(book, place)
                && book.effect(place) == 0
                && contents.one_way.is_none()
                && contents.stairs.is_none()
                && contents.teleport.is_none()
        };
        let mut graph = Self { book, nodes: Vec::new(), arcs: Vec::new(), into: Vec::new() };
        let mut all = vec![NO_NODE; book.places()];
        let node_of = &mut all[..];
        let mut next = [0; 9];
        let mut open = Vec::new();
        let mut border = Vec::new();
        // For each node, the places around it if it is free floor.
        let mut outside = Vec::new();
        // For each node, the last node that was given an arc to it, so that no arc is made twice.
        let mut last_from = vec![usize::MAX];
        let mut add =
            |graph: &mut Self, place: usize, node_of: &mut [u32], outside: &mut Vec<Vec<usize>>| {
                let node = graph.nodes.len() as u32;
                let mut next = [0; 9];
                graph.nodes.push(Node {
                    place,
                    mechanics: &book.at(place).mechanics,
                    most_relief: book.most_relief(place),
                    is_plain: place != from && is_plain(book, place),
                    first: 0,
                    end: 0,
                });
                node_of[place] = node;
                open.extend(is_free(place).then_some(place));
                while let Some(room) = open.pop() {
                    let mut i = book.onward(room, &mut next).len();
                    while i > 0 {
                        i -= 1;
                        if node_of[next[i]] == NO_NODE && is_free(next[i]) {
                            node_of[next[i]] = node;
                            open.push(next[i]);
                        } else if node_of[next[i]] != node {
                            border.push(next[i]);
                        }
                    }
                }
                outside.push(core::mem::take(&mut border));
            };
        add(&mut graph, from, node_of, &mut outside);
        let mut node = 0;
        while node < graph.nodes.len() {
            let place = graph.nodes[node].place;
            let border = core::mem::take(&mut outside[node]);
            let is_alone = border.is_empty() && !is_free(place);
            let mut targets = if is_alone { book.onward(place, &mut next) } else { &border[..] };
            graph.nodes[node].first = graph.arcs.len();
            while let [target, rest @ ..] = targets {
                if node_of[*target] == NO_NODE {
                    add(&mut graph, *target, node_of, &mut outside);
                    last_from.resize(graph.nodes.len(), usize::MAX);
                }
                let to = node_of[*target] as usize;
                if core::mem::replace(&mut last_from[to], node) != node {
                    let change = book.effect(*target) - book.step_cost(place);
                    graph.arcs.push(Arc { from: node, to, toll: 0, change, is_free: false });
                }
                targets = rest;
            }
            graph.nodes[node].end = graph.arcs.len();
            node += 1;
        }
        (graph, all)
    }

    /// The graph for a search: free floor is merged, and other plain floor is replaced by arcs
    /// unless finding those takes too long.
    pub fn shrunk(book: &'a Rulebook, from: usize, work: &mut Work) -> Self {
        Self::merged(book, from).0.with_shortcuts(work)
    }

    /// Shrinks a graph that is [`merged`](Self::merged).
    pub fn with_shortcuts(self, work: &mut Work) -> Self {
        // Where steps cost, no floor is merged, and a search without the shortcuts is hopeless.
        let share = if self.book.options.step_cost > 0 { work.0 / 3 } else { 0 };
        work.lend(share, |work| self.shortcuts(work)).unwrap_or(self).linked()
    }

    /// Replaces plain nodes by the cheapest arcs across them. A node that costs nothing and has
    /// more than three arcs is kept, since it would take an arc for each pair of its neighbours.
    /// Gives `None` when the work runs out.
    fn shortcuts(&self, work: &mut Work) -> Option<Self> {
        let book = self.book;
        let nodes = &self.nodes[..];
        // Each node's arcs are read once for each node that is kept, so they are copied to fit a cache.
        let arcs =
            &self.arcs.iter().map(|arc| (arc.to as u32, arc.change as i32)).collect::<Vec<_>>()[..];
        let spans = &nodes.iter().map(|node| (node.first, node.end)).collect::<Vec<_>>()[..];
        let is_hub = |node: &Node<'_>| {
            node.end - node.first > 3 && book.effect(node.place) == 0 && book.options.step_cost == 0
        };
        let mut graph = Self { book, nodes: Vec::new(), arcs: Vec::new(), into: Vec::new() };
        let kept = &mut vec![NO_NODE; nodes.len()][..];
        let mut origins = Vec::new();
        for (i, node) in nodes.iter().enumerate() {
            if !node.is_plain || is_hub(node) {
                kept[i] = origins.len() as u32;
                origins.push(i);
            }
        }
        // Entering a node costs the same from every side, so the first way in is the cheapest.
        let seen_by = &mut vec![usize::MAX; nodes.len()][..];
        let mut queue = Queue::default();
        let mut visits = FREE_VISITS + 3 * nodes.len();
        for (from, &origin) in origins.iter().enumerate() {
            let first = graph.arcs.len();
            queue.push(0, origin);
            while let Some((toll, node)) = queue.pop() {
                let (mut i, end) = spans[node];
                while i < end {
                    let to = arcs[i].0 as usize;
                    let change = arcs[i].1 as i64;
                    i += 1;
                    if seen_by[to] == from {
                        continue;
                    }
                    seen_by[to] = from;
                    if visits == 0 {
                        work.spend(VISIT_STEPS).ok()?
                    } else {
                        visits -= 1
                    }
                    if kept[to] == NO_NODE {
                        queue.push(toll + -change as u64, to);
                    } else if to != origin || !nodes[to].is_plain {
                        graph.arcs.push(Arc {
                            from,
                            to: kept[to] as usize,
                            toll: toll as i64,
                            change,
                            is_free: false,
                        });
                    }
                }
            }
            graph.nodes.push(Node { first, end: graph.arcs.len(), ..nodes[origin] });
        }
        Some(graph)
    }

    /// Fills in `into` and `is_free`.
    pub fn linked(mut self) -> Self {
        self.into = vec![Vec::new(); self.nodes.len()];
        self.arcs.iter().enumerate().for_each(|(i, arc)| self.into[arc.to].push(i));
        let arcs = &mut self.arcs[..];
        let leads_to = &mut vec![usize::MAX; self.nodes.len()][..];
        for (node, Node { first, end, .. }) in self.nodes.iter().enumerate() {
            for &back in &self.into[node] {
                if arcs[back].toll == 0 && arcs[back].change == 0 {
                    leads_to[arcs[back].from] = node;
                }
            }
            for arc in &mut arcs[*first..*end] {
                arc.is_free = arc.toll == 0 && arc.change == 0 && leads_to[arc.to] == node;
            }
        }
        self
    }
}
