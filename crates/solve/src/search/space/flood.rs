//! What could be reached if health did not matter and nothing were ever lost: the player is in all
//! reached places at once, and a switch once reached is both on and off.
//!
//! So one flood decides it, without a search over states. With [`Doors::KeepKeys`] that only adds
//! walks, and what the flood does not reach cannot be reached in the level.

use alloc::vec::Vec;

use super::graph::Graph;
use crate::game::mechanics::{Deed, Demand, Fixture, Traits};
use crate::game::memory::{has, set};
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that looking at one node costs, and at one of its mechanics.
const NODE_STEPS: usize = 6;
const MECHANIC_STEPS: usize = 8;

/// What a flood does at a door that has not been opened.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Doors {
    /// It passes if enough is held, and gives nothing up.
    KeepKeys,
    StayShut,
}

/// The result of the last [`run`](Self::run), and buffers for the next.
pub(crate) struct Flood<'a> {
    graph: &'a Graph<'a>,
    doors: Doors,
    /// A kind of item and a count. The locks that want that many or more of it stay shut.
    pub barred: Option<(usize, i64)>,
    /// Whether the gates that want a switch stay shut.
    pub shuns_switches: bool,
    /// The memory that it began with, and all the items that it reached.
    pub memory: Vec<u64>,
    /// The nodes that it came to and found locked.
    pub locked: Vec<usize>,
    /// Whether it reached a win.
    pub wins: bool,
    /// For each node, the last `round` that came to it, plus 1 if that round entered it.
    seen: Vec<u64>,
    round: u64,
    held: Vec<i64>,
    flipped: Vec<u64>,
}

impl<'a> Flood<'a> {
    pub fn new(graph: &'a Graph<'a>, doors: Doors) -> Self {
        Self {
            graph,
            doors,
            barred: None,
            shuns_switches: false,
            memory: graph.book.blank(),
            locked: Vec::new(),
            wins: false,
            seen: vec![0; graph.nodes.len()],
            round: 0,
            held: Vec::new(),
            flipped: graph.book.blank(),
        }
    }

    /// All that some walk from node 0 may reach. It is not charged, since it is at worst a small
    /// multiple of building the graph, and is what is left when a search has run out of work.
    pub fn upper_bound(graph: &'a Graph<'a>, memory: &[u64]) -> Self {
        let mut flood = Self::new(graph, Doors::KeepKeys);
        let allowance = 100_000_000 + 100 * graph.arcs.len() as u64;
        if flood.run(0, memory, None, &mut Work(allowance)).is_err() {
            flood.seen.fill(flood.round + 1);
            flood.wins = true;
        }
        flood
    }

    #[inline(always)]
    pub fn has_entered(&self, node: usize) -> bool {
        self.seen.as_slice()[node] == self.round + 1
    }

    /// Floods from a node that has been entered. It stops early if it enters the node `until`.
    pub fn run(
        &mut self,
        from: usize,
        memory: &[u64],
        until: Option<usize>,
        work: &mut Work,
    ) -> Result<(), OutOfWork> {
        let graph = self.graph;
        let book = graph.book;
        self.round += 2;
        self.memory.copy_from_slice(memory);
        self.flipped.fill(0);
        self.locked.clear();
        self.held.clear();
        for kind in &book.item_kinds {
            work.spend(4 + kind.changes.len())?;
            self.held.push(kind.held(memory));
        }
        work.spend(20 + 2 * memory.len())?;
        // With nothing left to collect, every walk ends at the first exit.
        let stops_at_exits = book.has_all_goals(memory);
        let mut has_end = false;
        let mut has_gained = false;
        let mut open = vec![from];
        let mut done = 0;
        self.seen[from] = self.round;
        while done < open.len() {
            let node = open.as_slice()[done];
            let site = &graph.nodes.as_slice()[node];
            done += 1;
            work.spend(NODE_STEPS + MECHANIC_STEPS * site.mechanics.len())?;
            if node == from || site.mechanics.is_empty() || self.is_open(site.mechanics) {
                has_gained |= !site.mechanics.is_empty() && self.take(site.mechanics);
                let seen = self.seen.as_mut_slice();
                seen[node] += 1;
                let is_end = book.can_end_in(site.place);
                has_end |= is_end;
                if until == Some(node) {
                    break;
                }
                work.spend(site.end - site.first)?;
                if !(is_end && stops_at_exits) {
                    for arc in &graph.arcs[site.first..site.end] {
                        if seen[arc.to] < self.round {
                            seen[arc.to] = self.round;
                            open.push(arc.to);
                        }
                    }
                }
            } else {
                self.locked.push(node);
            }
            if done == open.len() && core::mem::take(&mut has_gained) {
                done = 0;
                open.clear();
                open.append(&mut self.locked);
            }
        }
        self.wins = has_end && book.has_all_goals(&self.memory);
        Ok(())
    }

    fn is_open(&self, mechanics: &[Fixture]) -> bool {
        mechanics.iter().all(|&mechanic| match Traits::of(mechanic).demand {
            Some(Demand::Pay { bit, kind, count }) => {
                has(&self.memory, bit) || (self.doors == Doors::KeepKeys && self.holds(kind, count))
            }
            Some(Demand::Hold { kind, count }) => self.holds(kind, count),
            Some(Demand::Switch { bit, on }) => {
                !self.shuns_switches && (has(&self.memory, bit) == on || has(&self.flipped, bit))
            }
            None => true,
        })
    }

    /// Whether a lock that wants this many of a kind of item lets the flood through.
    #[inline(always)]
    fn holds(&self, kind: usize, count: i64) -> bool {
        self.held[kind] >= count
            && !matches!(self.barred, Some((barred, least)) if barred == kind && count >= least)
    }

    /// Picks up a node's items and flips its switches. Gives whether that could open a lock.
    fn take(&mut self, mechanics: &[Fixture]) -> bool {
        let mut has_gained = false;
        for mechanic in mechanics {
            let Traits { bit: Some(bit), deed: Some(deed), .. } = Traits::of(*mechanic) else {
                continue;
            };
            match deed {
                Deed::Takes { kind, count } if !has(&self.memory, bit) => self.held[kind] += count,
                Deed::Flips { .. } => set(&mut self.flipped, bit),
                Deed::Takes { .. } | Deed::Opens => continue,
            }
            has_gained = true;
        }
        // Several items of a room can share one bit, so the bits are set only after all are counted.
        if has_gained {
            for item in mechanics.iter().copied().filter_map(Fixture::item) {
                set(&mut self.memory, item.bit);
            }
        }
        has_gained
    }
}
