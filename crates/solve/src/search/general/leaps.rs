//! The moves of the search. A *leap* is a walk from a state to the next gain, switch or win.
//!
//! So a monster is fought, and a door opened, only on the way to something. Leaps are found by
//! Dijkstra on the health lost, and a leap that is still under way is a *trail*. A trail loses
//! health in two ways. It pays *tolls*, the damage that rooms and steps do on every crossing, and
//! it *spends* monsters and doors, which cost only once and set a bit of the memory.
//!
//! Of two trails into a node, one dominates if it has paid no more tolls and has spent only things
//! that the other has spent too: it can pay for the rest when it comes to them. The invariant is
//! that every leap is found, dominated, or left out for needing more health than was asked about.
//!
//! A `resist` can only make a cost that is put off smaller. But a monster of several rooms may cost
//! less in one of them than in another, so a leap ends at such a monster. And putting a cost off is
//! harmless only while the cap cuts no gain. Where it may, the caller sets
//! [`LeapQuery::ends_at_costs`].

use alloc::vec::Vec;

use super::lower_bound::LowerBound;
use crate::game::mechanics::{Fixture, Prospect};
use crate::game::memory::{has, set};
use crate::search::queue::Queue;
use crate::search::space::graph::{Arc, Graph, NEVER};
use crate::search::space::states::keeping_steps;
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that following one trail costs, and that looking at one arc costs.
const TRAIL_STEPS: usize = 26;
const ARC_STEPS: usize = 2;
const NO_TRAIL: usize = usize::MAX;

/// A walk from the query's node that is about to enter the node at the end of `arc`.
#[derive(Clone, Copy, Default)]
struct Trail {
    arc: usize,
    /// The trail that this one extends, or `NO_TRAIL`.
    before: usize,
    /// The offset in `memories` of its memory before it enters that node. Offset 0 is the query's
    /// own memory, and so means that nothing has been spent.
    memory: usize,
    /// All the health that it has lost before `arc`.
    loss: i64,
    /// The tolls that it has paid, with those of `arc`.
    tolls: i64,
    /// The sum of its arcs' reduced costs, [`LowerBound::left`]. A win by this trail needs at least
    /// that much more health than the lower bound.
    excess: i64,
    /// Whether it has entered the bound's zone around the exits. The bound covers a walk only that
    /// far, so `excess` grows no more.
    is_past_zone: bool,
    /// The previous trail into the same node, which links all those that were not dominated into a
    /// list.
    rival: usize,
}

/// Where a leap ends, and what it does to health.
#[derive(Clone, Copy)]
pub(super) struct Leap {
    /// Its last trail, from which its arcs are traced back.
    trail: usize,
    pub node: usize,
    /// The offset in `memories` of the memory after it.
    pub memory: usize,
    /// The health lost before the last step, and what that step adds.
    pub loss: i64,
    pub change: i64,
    /// A lower bound on the health before the leap with which it survives and leads to a win.
    pub need: i64,
    /// What the lower bound alone says of that. Where health is plentiful it is far below `need`, and
    /// still tells a thrifty leap from a wasteful one.
    pub outlook: i64,
    /// Whether it spends or picks up anything.
    pub is_progress: bool,
}

/// What is asked of the leaps from one state.
pub(super) struct LeapQuery<'a> {
    pub node: usize,
    pub memory: &'a [u64],
    /// Leaps whose need is above this health are left out.
    pub most: i64,
    /// Whether a leap also ends at each monster that it fights.
    pub ends_at_costs: bool,
    /// Whether only the cheapest trail into each node is followed. That leaves leaps out, but among many
    /// monsters on open floor the trails that spend different ones are too many to follow.
    pub is_hasty: bool,
    /// The lower bound as it was just computed for this state, the radius of the zone that it was
    /// computed for, and the health that it gave.
    pub bound: Option<(&'a LowerBound<'a>, i64, i64)>,
}

/// Finds the leaps from one state after another, and reuses its buffers.
pub(super) struct LeapFinder<'a> {
    graph: &'a Graph<'a>,
    /// The leaps that the last query found.
    pub leaps: Vec<Leap>,
    /// The memories of the trails and leaps, one after another.
    pub memories: Vec<u64>,
    trails: Vec<Trail>,
    /// For each node, the least tolls of a trail into it that has spent nothing.
    least_tolls: Vec<i64>,
    /// For each node, the newest trail in its list of rivals.
    last: Vec<usize>,
    /// For each node, whether it has a monster whose cost depends on the room in which it is met.
    has_uneven_cost: Vec<bool>,
    queue: Queue,
}

impl<'a> LeapFinder<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Self {
        Self {
            graph,
            leaps: Vec::new(),
            memories: Vec::new(),
            trails: Vec::new(),
            least_tolls: vec![NEVER; graph.nodes.len()],
            last: vec![NO_TRAIL; graph.nodes.len()],
            has_uneven_cost: uneven_costs(graph),
            queue: Queue::default(),
        }
    }

    /// Fills in `leaps`. Gives the least need among the trails that it left out, or [`NEVER`] if
    /// there are none.
    pub fn find(&mut self, query: &LeapQuery<'_>, work: &mut Work) -> Result<i64, OutOfWork> {
        let graph = self.graph;
        let words = query.memory.len();
        let book = graph.book;
        let nodes = graph.nodes.as_slice();
        let arcs = graph.arcs.as_slice();
        self.clear();
        self.memories.extend_from_slice(query.memory);
        let start = Trail { before: NO_TRAIL, rival: NO_TRAIL, ..Trail::default() };
        let trail_steps = TRAIL_STEPS + book.room_steps + self.graph.queue_steps();
        let mut left_out = self.follow_arcs(query, query.node, NO_TRAIL, start);
        while let Some((_, index)) = self.queue.pop() {
            let mut trail = self.trails.as_slice()[index];
            let Arc { to, toll, mut change, .. } = arcs[trail.arc];
            let node = &nodes[to];
            let is_late = query.is_hasty && self.last.as_slice()[to] != NO_TRAIL;
            let (is_beaten, rivals) =
                if is_late { (true, 0) } else { self.is_beaten(&trail, to, words) };
            work.spend(trail_steps + (2 + words) / 2 * rivals)?;
            if is_beaten {
                continue;
            }
            self.trails.as_mut_slice()[index].rival =
                core::mem::replace(&mut self.last.as_mut_slice()[to], index);
            let mut ends = change > 0 || book.effect(node.place) > 0;
            let mut is_progress = trail.memory > 0;
            if !node.mechanics.is_empty() {
                let memory = &self.memories.as_slice()[trail.memory..trail.memory + words];
                if book.lock(node.mechanics, memory).is_some() {
                    continue;
                }
                let Prospect { spends, heals, gives, flips, .. } =
                    Prospect::of(node.mechanics, memory);
                ends |= heals || gives || flips || (spends && self.has_uneven_cost.as_slice()[to]);
                is_progress = is_progress || spends || heals || gives;
                if book.at(node.place).resists {
                    work.spend(TRAIL_STEPS)?;
                    let effect = book.effect(node.place);
                    change += book.relief(node.place, memory);
                    trail.tolls -= book.resisted(node.place, effect, Some(memory)) - effect;
                }
                if spends || heals || gives || flips {
                    let copy = self.memories.len();
                    self.memories.extend_from_within(trail.memory..trail.memory + words);
                    let memory = &mut self.memories.as_mut_slice()[copy..];
                    let first_change = book.enter(node.mechanics, memory);
                    ends |= query.ends_at_costs && first_change < 0;
                    change += first_change;
                    trail.memory = copy;
                    work.spend(TRAIL_STEPS / 2 + keeping_steps(words) - 2 * words)?;
                }
            }
            let loss = trail.loss + toll;
            let survives = 1 + loss + if change < 0 { -change } else { 0 };
            let outlook =
                if let Some((_, _, least)) = query.bound { least + trail.excess } else { survives };
            let need = if outlook > survives { outlook } else { survives };
            if need > query.most {
                left_out = left_out.min(need);
            } else if ends
                || book.is_won(
                    node.place,
                    &self.memories.as_slice()[trail.memory..trail.memory + words],
                )
            {
                self.leaps.push(Leap {
                    trail: index,
                    node: to,
                    memory: trail.memory,
                    loss,
                    change,
                    need,
                    outlook,
                    is_progress,
                });
            } else {
                work.spend(ARC_STEPS * (node.end - node.first))?;
                let entered = Trail { loss: loss - change, ..trail };
                left_out = left_out.min(self.follow_arcs(query, to, index, entered));
            }
        }
        Ok(left_out)
    }

    /// Clears what the last query left, at only the nodes that it reached.
    fn clear(&mut self) {
        let arcs = self.graph.arcs.as_slice();
        let least_tolls = self.least_tolls.as_mut_slice();
        let last = self.last.as_mut_slice();
        for trail in &self.trails {
            least_tolls[arcs[trail.arc].to] = NEVER;
            last[arcs[trail.arc].to] = NO_TRAIL;
        }
        self.trails.clear();
        self.leaps.clear();
        self.memories.clear();
        self.queue.clear();
    }

    /// Queues a trail for each arc out of a node, which `from` has just entered. Gives the least
    /// need among those that it left out.
    fn follow_arcs(
        &mut self,
        query: &LeapQuery<'_>,
        node: usize,
        before: usize,
        from: Trail,
    ) -> i64 {
        let arcs = self.graph.arcs.as_slice();
        let least_tolls = self.least_tolls.as_mut_slice();
        let node = &self.graph.nodes.as_slice()[node];
        let mut left_out = NEVER;
        let mut arc = node.first;
        while arc < node.end {
            let taken = &arcs[arc];
            let tolls = from.tolls + taken.toll - taken.change;
            arc += 1;
            if tolls >= least_tolls[taken.to] {
                continue;
            }
            let mut trail = Trail { arc: arc - 1, before, tolls, ..from };
            if let Some((bound, radius, least)) = query.bound {
                if !from.is_past_zone {
                    trail.excess += bound.left.as_slice()[arc - 1];
                    trail.is_past_zone = bound.is_within(taken.to, radius);
                }
                if least + trail.excess > query.most {
                    left_out = left_out.min(least + trail.excess);
                    continue;
                }
            }
            if from.memory == 0 {
                least_tolls[taken.to] = tolls;
            }
            // Of trails with equal losses the older is followed first, which favours one that has
            // spent less.
            self.queue.push((from.loss + taken.toll) as u64, self.trails.len());
            self.trails.push(trail);
        }
        left_out
    }

    /// Whether another trail into a node dominates this one, and how many rivals it was compared
    /// with.
    fn is_beaten(&self, trail: &Trail, node: usize, words: usize) -> (bool, usize) {
        let trails = self.trails.as_slice();
        let memories = self.memories.as_slice();
        let mut rival = self.last.as_slice()[node];
        let mut count = 0;
        if trail.tolls > self.least_tolls.as_slice()[node] {
            return (true, 0);
        }
        while rival != NO_TRAIL {
            let other = &trails[rival];
            let mut i = 0;
            while i < words && memories[other.memory + i] & !memories[trail.memory + i] == 0 {
                i += 1;
            }
            if i == words && other.tolls <= trail.tolls {
                return (true, count);
            }
            rival = other.rival;
            count += 1;
        }
        (false, count)
    }

    /// Adds a leap's arcs to a list, from the last to the first.
    pub fn arcs_of(&self, leap: &Leap, arcs: &mut Vec<u32>) {
        let trails = self.trails.as_slice();
        let mut trail = leap.trail;
        while trail != NO_TRAIL {
            arcs.push(trails[trail].arc as u32);
            trail = trails[trail].before;
        }
    }
}

/// For each node, whether it has a `once` that is in several places, of which one has a `resist`.
fn uneven_costs(graph: &Graph<'_>) -> Vec<bool> {
    let book = graph.book;
    let mut uneven = book.blank();
    if book.contents.iter().any(|contents| contents.resists) {
        let shared = book.shared_bits();
        let resisting = book.contents.iter().filter(|contents| contents.resists);
        let onces = resisting.flat_map(|contents| &contents.mechanics).filter_map(|it| it.once());
        onces.filter(|&(bit, _)| has(&shared, bit)).for_each(|(bit, _)| set(&mut uneven, bit));
    }
    let is_uneven = |mechanic: &Fixture| mechanic.once().is_some_and(|(bit, _)| has(&uneven, bit));
    graph.nodes.iter().map(|node| node.mechanics.iter().any(is_uneven)).collect()
}
