//! The best plan for many stops, from a search that forgets: an ng-route relaxation.
//!
//! It bisects on the starting health, and a *round* is one search with one health. A *label* is a
//! walk to a stop, with the health that it leaves and the stops that it drank. But each stop
//! remembers only some others, and a label that arrives there forgets the rest. So a label can
//! *cheat*: drink a forgotten potion again. That only adds routes, so a health that loses a
//! complete round loses the level, and one that wins without cheating wins it. After a cheat the
//! stops between the two visits learn to remember that potion, and another round begins.
//!
//! A label dominates another at its stop if it has no less health and remembers no other stops as
//! drunk. Few stops ever need to remember each other, so one label dominates many, where whole sets
//! of potions would all be incomparable.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::room::health_after;

use super::bounds::PlanBounds;
use super::stops::StopGraph;
use crate::search::queue::Queue;
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that keeping one label costs, and that trying one edge costs.
const LABEL_STEPS: usize = 80;
const EDGE_STEPS: usize = 8;
/// The `before` of a label that comes straight from the start.
const START: usize = usize::MAX;

/// The stops that a label knows to be drunk. Bit `i` stands for the `i`th stop that the label's
/// stop remembers, and bit 0 for that stop itself.
type Memory = u128;

#[derive(Clone, Copy)]
struct StopLabel {
    /// The health after entering `stop`.
    hp: i64,
    memory: Memory,
    stop: usize,
    /// Whether it drank `stop` on this visit.
    drinks: bool,
    /// The label that this one extends, or [`START`].
    before: usize,
}

struct NgRouteSearch<'a> {
    graph: &'a StopGraph,
    work: &'a mut Work,
    /// For each stop, the stops that it remembers.
    remembers: Vec<Vec<usize>>,
    /// For each stop, the stops that remember it, and as which bit.
    remembered_by: Vec<Vec<(usize, Memory)>>,
    /// For each stop, its [`twin`].
    twins: Vec<usize>,
    labels: Vec<StopLabel>,
    /// For each label, whether a later one dominates it.
    dominated: Vec<bool>,
    /// For each stop, its labels that none dominates, as `(memory, hp, label)`.
    fronts: Vec<Vec<(Memory, i64, usize)>>,
    queue: Queue,
    /// Whether the round has tried every way on, so that losing it is a proof.
    complete: bool,
}

/// Narrows the bounds in `bounds` until the aim is met, or no health within the cap is left to
/// try.
pub(super) fn solve(
    graph: &StopGraph,
    bounds: &mut PlanBounds,
    work: &mut Work,
) -> Result<(), OutOfWork> {
    let count = graph.gains.len();
    let mut search = NgRouteSearch {
        graph,
        work,
        remembers: Vec::new(),
        remembered_by: Vec::new(),
        twins: Vec::new(),
        labels: Vec::new(),
        dominated: Vec::new(),
        fronts: vec![Vec::new(); count],
        queue: Queue::default(),
        complete: true,
    };
    for stop in 0..count {
        search.remembers.push(vec![stop]);
        search.remembered_by.push(vec![(stop, 1)]);
        search.twins.push(twin(graph, stop, search.work)?);
    }
    while !bounds.are_settled() && bounds.lower <= graph.max_hp {
        let hp = bounds.aim.probe(bounds.lower, bounds.upper, graph.max_hp);
        match search.round(hp)? {
            Some(last) => {
                let route = search.route(last);
                bounds.offer(graph, route.iter().map(|label| label.stop).collect());
                if bounds.upper > hp {
                    search.forbid_cheats(&route)?;
                }
            }
            None if search.complete => bounds.lower = hp + 1,
            None => {}
        }
    }
    Ok(())
}

/// The last earlier stop that heals as much as this one, has the same edges and is reached from it
/// at no cost, or else the stop itself. Such twins can be drunk in any order, so the search tries
/// only one.
fn twin(graph: &StopGraph, stop: usize, work: &mut Work) -> Result<usize, OutOfWork> {
    let profile = |stop: usize| {
        (graph.gains[stop], graph.entries[stop], graph.finishes[stop], graph.edges[stop].len())
    };
    for &(other, cost) in graph.edges[stop].iter().rev() {
        if other < stop && cost == 0 && profile(other) == profile(stop) {
            work.spend(graph.edges[stop].len() * LABEL_STEPS)?;
            let is_shared = |&(to, cost): &(usize, i64)| {
                to == other || graph.cost(Some(other), Some(to)) == cost
            };
            if graph.edges[stop].iter().all(is_shared) {
                return Ok(other);
            }
        }
    }
    Ok(stop)
}

impl NgRouteSearch<'_> {
    /// Searches with this starting health and what the stops remember now. Gives a label that
    /// reaches an exit, perhaps by cheating.
    fn round(&mut self, hp: i64) -> Result<Option<usize>, OutOfWork> {
        let graph = self.graph;
        let count = graph.gains.len();
        self.work.spend(count * EDGE_STEPS)?;
        self.labels.clear();
        self.dominated.clear();
        self.queue.clear();
        self.fronts.iter_mut().for_each(Vec::clear);
        self.complete = true;
        for stop in 0..count {
            if self.twins[stop] == stop && hp > graph.entries[stop] {
                self.arrive(stop, hp - graph.entries[stop], 0, START)?;
            }
        }

        // For each stop, the memory that the label being extended would have on arriving there.
        let carried = &mut vec![0; count][..];
        let mut allowed = usize::MAX;
        while let Some((_, index)) = self.queue.pop() {
            let label = self.labels[index];
            if label.hp > graph.finishes[label.stop] {
                return Ok(Some(index));
            } else if self.dominated[index] {
                continue;
            }
            if !self.complete {
                // An incomplete round proves nothing, but goes on a while to learn more.
                allowed = allowed.min(2 * self.labels.len() + 200);
                if self.labels.len() > allowed {
                    break;
                }
            }
            self.recall(&label, carried, Memory::MAX)?;
            let mut edges = &graph.edges[label.stop][..];
            self.work.spend(edges.len() * EDGE_STEPS)?;
            while let [(stop, cost), rest @ ..] = edges {
                if label.hp > *cost && self.is_first_full_twin(*stop, carried) {
                    self.arrive(*stop, label.hp - cost, carried[*stop], index)?;
                }
                edges = rest;
            }
            self.recall(&label, carried, 0)?;
        }
        Ok(None)
    }

    /// Writes into `carried` what each stop would remember of a label's memory. With a `mask` of 0
    /// it clears those entries again.
    fn recall(
        &mut self,
        label: &StopLabel,
        carried: &mut [Memory],
        mask: Memory,
    ) -> Result<(), OutOfWork> {
        let mut memory = label.memory;
        let remembers = &self.remembers[label.stop][..];
        while memory != 0 {
            let mut holders =
                self.remembered_by[remembers[memory.trailing_zeros() as usize]].as_slice();
            memory &= memory - 1;
            self.work.spend(EDGE_STEPS + holders.len())?;
            while let [(holder, bit), rest @ ..] = holders {
                carried[*holder] = (carried[*holder] | *bit) & mask;
                holders = rest;
            }
        }
        Ok(())
    }

    /// Whether all earlier twins of a stop are remembered as drunk, so that it may be visited.
    fn is_first_full_twin(&self, mut stop: usize, carried: &[Memory]) -> bool {
        let twins = self.twins.as_slice();
        while twins[stop] != stop {
            stop = twins[stop];
            if carried[stop] & 1 == 0 {
                return false;
            }
        }
        true
    }

    /// Makes the label that enters a stop with this health and memory, and keeps it unless it is
    /// dominated or gains by cheating.
    fn arrive(
        &mut self,
        stop: usize,
        hp: i64,
        memory: Memory,
        before: usize,
    ) -> Result<(), OutOfWork> {
        let drinks = memory & 1 == 0;
        let gain = if drinks { self.graph.gains[stop] } else { 0 };
        let hp = health_after(hp, gain, self.graph.max_hp);
        let memory = memory | 1;
        let label = StopLabel { hp, memory, stop, drinks, before };
        let front = self.fronts[stop].as_slice();
        let mut i = 0;
        while i < front.len() && (front[i].1 < hp || front[i].0 & !memory != 0) {
            i += 1;
        }
        self.work.spend(i)?;
        if i < front.len() || (drinks && self.closes_gaining_cycle(&label)?) {
            return Ok(());
        }
        self.work.spend(LABEL_STEPS + i)?;
        let front = self.fronts[stop].as_mut_slice();
        let mut kept = 0;
        let mut i = 0;
        while i < front.len() {
            if front[i].1 > hp || memory & !front[i].0 != 0 {
                front[kept] = front[i];
                kept += 1;
            } else {
                self.dominated[front[i].2] = true;
            }
            i += 1;
        }
        self.fronts[stop].truncate(kept);
        self.fronts[stop].push((memory, hp, self.labels.len()));
        self.queue.push((self.graph.max_hp - hp) as u64, self.labels.len());
        self.labels.push(label);
        self.dominated.push(false);
        Ok(())
    }

    /// Whether a label drinks its stop again and has more health than on its last visit. That cheat
    /// would be repeated up to the cap, so the stops in between learn of it at once. The labels
    /// made before do not know that, which leaves the round incomplete.
    fn closes_gaining_cycle(&mut self, label: &StopLabel) -> Result<bool, OutOfWork> {
        let labels = self.labels.as_slice();
        let mut earlier = label.before;
        let mut length = 0;
        while earlier != START && labels[earlier].stop != label.stop {
            earlier = labels[earlier].before;
            length += 1;
        }
        self.work.spend(length)?;
        if earlier == START || labels[earlier].hp >= label.hp {
            return Ok(false);
        }
        self.complete = false;
        let mut between = label.before;
        while between != earlier {
            self.learn(self.labels[between].stop, label.stop)?;
            between = self.labels[between].before;
        }
        Ok(true)
    }

    /// The labels from the start to `last`.
    fn route(&self, last: usize) -> Vec<StopLabel> {
        let back =
            core::iter::successors(self.labels.get(last), |label| self.labels.get(label.before));
        let mut route: Vec<StopLabel> = back.copied().collect();
        route.reverse();
        route
    }

    /// Makes it impossible to drink a stop again where this route does.
    fn forbid_cheats(&mut self, route: &[StopLabel]) -> Result<(), OutOfWork> {
        let mut last_visit = vec![None; self.fronts.len()];
        for (i, label) in route.iter().enumerate() {
            if let Some(earlier) = last_visit[label.stop].replace(i).filter(|_| label.drinks) {
                route[earlier + 1..i]
                    .iter()
                    .try_for_each(|between| self.learn(between.stop, label.stop))?;
            }
        }
        Ok(())
    }

    /// Makes `holder` remember `stop`. If that is more than a [`Memory`] holds, the search ends as
    /// it does at the work limit.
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
