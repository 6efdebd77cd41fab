//! The best plan for many stops, from a search that forgets.
//!
//! It works back from the exits. A label is a way on from a stop: the health that it needs, and
//! the stops that it drinks, which an earlier part of the route may therefore not enter. But each
//! stop remembers only some others, so a forgotten potion can be drunk twice. That only adds
//! routes: the best of a round is a lower bound, and is the answer if it does not cheat. If it
//! does, the stops between the two visits learn that potion, and another round begins.
//!
//! Few stops ever need to know of each other, so one label dominates many (no more need, no more
//! remembered) where whole sets of potions would all be incomparable.

use alloc::vec;
use alloc::vec::Vec;

use super::Bounds;
use super::stops::Graph;
use crate::heap::queue::Queue;
use crate::heap::work::{OutOfWork, Work};
use crate::room::need_before;

/// What keeping one label and trying one edge cost, of the work limit.
const LABEL_STEPS: usize = 80;
const EDGE_STEPS: usize = 8;
const EXIT: usize = usize::MAX;

/// Bit `i` stands for the `i`th stop that the label's stop remembers. Bit 0 is that stop itself.
type Memory = u128;

#[derive(Clone, Copy)]
struct Label {
    /// The health before entering `stop`.
    need: i64,
    memory: Memory,
    stop: usize,
    next: usize,
}

impl Label {
    /// Whether this is the route's first visit to the stop, as far as it remembers.
    fn drinks(&self) -> bool {
        self.memory & 1 == 1
    }
}

struct Search<'a> {
    graph: &'a Graph,
    work: &'a mut Work,
    /// For each stop, the stops that it remembers.
    remembers: Vec<Vec<usize>>,
    /// For each stop, the stops that remember it, and as which bit.
    remembered_by: Vec<Vec<(usize, Memory)>>,
    /// For each stop, the one before it that differs from it in nothing, or itself.
    twins: Vec<usize>,
    labels: Vec<Label>,
    dominated: Vec<bool>,
    /// For each stop, its labels that none dominates, as `(memory, need, label)`.
    fronts: Vec<Vec<(Memory, i64, usize)>>,
    queue: Queue,
    /// Whether the round has tried every way on, so that its best is a bound.
    complete: bool,
}

pub(super) fn solve(graph: &Graph, bounds: &mut Bounds, work: &mut Work) -> Result<(), OutOfWork> {
    let stops = 0..graph.gains.len();
    let mut search = Search {
        graph,
        work,
        remembers: stops.clone().map(|stop| vec![stop]).collect(),
        remembered_by: stops.clone().map(|stop| vec![(stop, 1)]).collect(),
        twins: find_twins(graph),
        labels: Vec::new(),
        dominated: Vec::new(),
        fronts: stops.map(|_| Vec::new()).collect(),
        queue: Queue::default(),
        complete: true,
    };
    while !bounds.are_settled() {
        let best = search.round(bounds)?;
        if search.complete {
            bounds.lower = best.map_or(bounds.upper, |(need, _)| need.max(bounds.lower));
        }
        if let Some((_, first)) = best {
            let route = search.route(first);
            bounds.offer(graph, route.iter().map(|label| label.stop).collect());
            if !bounds.are_settled() {
                search.forbid_cheats(&route)?;
            }
        }
    }
    Ok(())
}

/// Equal potions that open on the same harmless floor can be drunk in any order, so the search
/// tries only one order.
fn find_twins(graph: &Graph) -> Vec<usize> {
    let profiles: Vec<_> = (graph.edges.iter().enumerate())
        .map(|(stop, edges)| {
            let mut edges = edges.clone();
            edges.insert(edges.partition_point(|edge| edge.0 < stop), (stop, 0));
            (graph.gains[stop], graph.entries[stop], graph.finishes[stop], edges)
        })
        .collect();
    let twin = |stop: usize| {
        let earlier =
            graph.edges[stop].iter().rev().map(|edge| edge.0).filter(|&other| other < stop);
        earlier.into_iter().find(|&other| profiles[other] == profiles[stop]).unwrap_or(stop)
    };
    (0..profiles.len()).map(twin).collect()
}

impl Search<'_> {
    /// The least starting health below the upper bound under today's memories, and its label.
    fn round(&mut self, bounds: &Bounds) -> Result<Option<(i64, usize)>, OutOfWork> {
        let graph = self.graph;
        let count = graph.gains.len();
        self.work.spend(count * EDGE_STEPS)?;
        self.labels.clear();
        self.dominated.clear();
        self.queue.clear();
        self.fronts.iter_mut().for_each(Vec::clear);
        self.complete = true;
        for stop in (0..count).filter(|&stop| self.twins[stop] == stop).collect::<Vec<_>>() {
            self.arrive(stop, graph.finishes[stop] + 1, 0, EXIT)?;
        }

        let (mut best, mut to_beat) = (None, bounds.upper.min(graph.max_hp + 1));
        // What each stop would remember of the label in hand, and whether the label bars it.
        let (carried, barred) = (&mut vec![0; count][..], &mut vec![false; count][..]);
        while let Some((_, index)) = self.queue.pop() {
            if self.dominated[index] {
                continue;
            }
            let label = self.labels[index];
            let need = graph.entries[label.stop] + label.need;
            if need < to_beat {
                (best, to_beat) = (Some((need, index)), need);
                if need <= bounds.lower {
                    break;
                }
            }
            self.toggle(&label, carried, barred)?;
            let mut edges = &graph.edges[label.stop][..];
            self.work.spend(edges.len() * EDGE_STEPS)?;
            while let [(stop, cost), rest @ ..] = edges {
                if !barred[*stop] && self.is_first_free_twin(*stop, barred) {
                    self.arrive(*stop, label.need + cost, carried[*stop], index)?;
                }
                edges = rest;
            }
            self.toggle(&label, carried, barred)?;
        }
        Ok(best)
    }

    /// Spreads a label's memory over the stops, or takes it back.
    fn toggle(
        &mut self,
        label: &Label,
        carried: &mut [Memory],
        barred: &mut [bool],
    ) -> Result<(), OutOfWork> {
        let (mut memory, remembers) = (label.memory, &self.remembers[label.stop][..]);
        while memory != 0 {
            let drunk = remembers[memory.trailing_zeros() as usize];
            memory &= memory - 1;
            barred[drunk] ^= true;
            let mut holders = self.remembered_by[drunk].as_slice();
            self.work.spend(EDGE_STEPS + holders.len())?;
            while let [(holder, bit), rest @ ..] = holders {
                carried[*holder] ^= *bit;
                holders = rest;
            }
        }
        Ok(())
    }

    fn is_first_free_twin(&self, mut stop: usize, barred: &[bool]) -> bool {
        let twins = self.twins.as_slice();
        while twins[stop] != stop {
            stop = twins[stop];
            if !barred[stop] {
                return false;
            }
        }
        true
    }

    /// Offers both ways to leave a stop with `after`: having crossed it, and having drunk it.
    fn arrive(
        &mut self,
        stop: usize,
        after: i64,
        memory: Memory,
        next: usize,
    ) -> Result<(), OutOfWork> {
        if after <= self.graph.max_hp {
            self.offer(Label { need: after, memory, stop, next })?;
            let need = need_before(self.graph.gains[stop], after);
            self.offer(Label { need, memory: memory | 1, stop, next })?;
        }
        Ok(())
    }

    fn offer(&mut self, label: Label) -> Result<(), OutOfWork> {
        let Label { need, memory, stop, .. } = label;
        let (front, mut i) = (self.fronts[stop].as_slice(), 0);
        while i < front.len() && (front[i].1 > need || front[i].0 & !memory != 0) {
            i += 1;
        }
        self.work.spend(i)?;
        if i < front.len() || (label.drinks() && self.closes_gaining_cycle(&label)?) {
            return Ok(());
        }
        self.work.spend(LABEL_STEPS + i)?;
        let (front, mut kept, mut i) = (self.fronts[stop].as_mut_slice(), 0, 0);
        while i < front.len() {
            if front[i].1 < need || memory & !front[i].0 != 0 {
                front[kept] = front[i];
                kept += 1;
            } else {
                self.dominated[front[i].2] = true;
            }
            i += 1;
        }
        self.fronts[stop].truncate(kept);
        self.fronts[stop].push((memory, need, self.labels.len()));
        self.queue.push(need as u64, self.labels.len());
        self.labels.push(label);
        self.dominated.push(false);
        Ok(())
    }

    /// A cheat that gains health would be repeated until the need is 1, so it is forbidden at
    /// once. The labels made before do not know that, which leaves the round incomplete.
    fn closes_gaining_cycle(&mut self, label: &Label) -> Result<bool, OutOfWork> {
        let (labels, mut later, mut length) = (self.labels.as_slice(), label.next, 0);
        while later != EXIT {
            let other = &labels[later];
            if other.stop == label.stop && other.need > label.need && other.drinks() {
                break;
            }
            (later, length) = (other.next, length + 1);
        }
        self.work.spend(length)?;
        if later == EXIT {
            return Ok(false);
        }
        self.complete = false;
        let mut between = label.next;
        while between != later {
            self.learn(self.labels[between].stop, label.stop)?;
            between = self.labels[between].next;
        }
        Ok(true)
    }

    fn route(&self, first: usize) -> Vec<Label> {
        core::iter::successors(self.labels.get(first), |label| self.labels.get(label.next))
            .copied()
            .collect()
    }

    /// Makes it impossible to enter a stop before the visit that drinks it, as this route does.
    fn forbid_cheats(&mut self, route: &[Label]) -> Result<(), OutOfWork> {
        let mut last_visit = vec![None; self.fronts.len()];
        for (i, label) in route.iter().enumerate() {
            if let Some(earlier) = last_visit[label.stop].replace(i).filter(|_| label.drinks()) {
                route[earlier + 1..i]
                    .iter()
                    .try_for_each(|between| self.learn(between.stop, label.stop))?;
            }
        }
        Ok(())
    }

    /// A stop that must remember more than [`Memory`] holds ends the search as the work limit does.
    fn learn(&mut self, holder: usize, stop: usize) -> Result<(), OutOfWork> {
        let remembers = &mut self.remembers[holder];
        self.work.spend(EDGE_STEPS + remembers.len())?;
        if !remembers.contains(&stop) {
            let bit = Memory::checked_shl(1, remembers.len() as u32).ok_or(OutOfWork)?;
            self.remembered_by[stop].push((holder, bit));
            remembers.push(stop);
        }
        Ok(())
    }
}
