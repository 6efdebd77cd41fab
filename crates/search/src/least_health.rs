//! The least health that wins from each state of a graph of moves, and a route that does.
//!
//! A state's *need* is a health that is known to win from it. Needs spread backwards from the wins and
//! only fall, so all are the least once no move lowers any. Each round is Dijkstra's algorithm over the
//! moves that do not heal, and those that heal begin the next round.
//!
//! If the best moves form a circle, that circle gains health, and would lower its needs a little in
//! each round. They are set at once to what going round for ever needs. That is enough to win, since
//! going round fills health to the cap in some state of the circle, and that state had a need before.
//!
//! Every need that a state has had is kept as a *plan*. A route follows the oldest plan that its
//! health allows. That leads on to an older plan, or round a circle until one is allowed, and so ends.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::room::{health_after, need_before};
use dungeon_solve::search::queue::Queue;

const NONE: u32 = u32::MAX;

/// A move, by the state that it leads to and what it adds to health.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub change: i32,
}

/// The moves of a game's first states. State 0 is the start.
#[derive(Default)]
pub(super) struct MoveGraph {
    pub edges: Vec<Edge>,
    /// For each state that has been expanded, the index in `edges` at which its moves end.
    pub ends: Vec<u32>,
    /// The states that win, in ascending order. They need not have been expanded.
    pub wins: Vec<u32>,
}

impl MoveGraph {
    pub fn expanded(&self) -> usize {
        self.ends.len()
    }
}

/// A move as seen from where it leads.
#[derive(Clone, Copy)]
struct Arrival {
    from: u32,
    change: i32,
}

/// What is assumed of the states whose moves are not known.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unexpanded {
    /// They lose, which gives an upper bound on every need.
    Lose,
    /// They win, which gives a lower bound.
    Win,
}

/// A graph with its moves turned around.
pub(super) struct Backwards<'a> {
    graph: &'a MoveGraph,
    /// The arrivals in state `i` are `firsts[i]..firsts[i + 1]` of `arrivals`.
    firsts: Vec<u32>,
    arrivals: Vec<Arrival>,
}

impl<'a> Backwards<'a> {
    /// `states` counts also those that have not been expanded.
    pub fn of(graph: &'a MoveGraph, states: usize) -> Self {
        let edges = &graph.edges[..graph.ends.last().map_or(0, |&end| end as usize)];
        let mut firsts = vec![0; states + 1];
        edges.iter().for_each(|edge| firsts[edge.to as usize] += 1);
        (1..=states).for_each(|state| firsts[state] += firsts[state - 1]);
        let mut arrivals = vec![Arrival { from: 0, change: 0 }; edges.len()];
        for from in (0..graph.expanded()).rev() {
            let first = from.checked_sub(1).map_or(0, |before| graph.ends[before]);
            for &Edge { to, change } in
                edges[first as usize..graph.ends[from] as usize].iter().rev()
            {
                firsts[to as usize] -= 1;
                arrivals[firsts[to as usize] as usize] = Arrival { from: from as u32, change };
            }
        }
        Self { graph, firsts, arrivals }
    }

    fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    fn arrivals_in(&self, state: usize) -> &[Arrival] {
        &self.arrivals[self.firsts[state] as usize..self.firsts[state + 1] as usize]
    }

    /// The states that count as won.
    fn ends(&self, unexpanded: Unexpanded) -> Vec<u32> {
        let mut ends = self.graph.wins.clone();
        if unexpanded == Unexpanded::Win {
            ends.extend(self.graph.expanded() as u32..self.len() as u32);
        }
        ends
    }

    /// For each state, whether some walk from it wins, whatever the health.
    pub fn can_win(&self, unexpanded: Unexpanded) -> Vec<bool> {
        let mut open = self.ends(unexpanded);
        let mut can_win = vec![false; self.len()];
        open.iter().for_each(|&state| can_win[state as usize] = true);
        while let Some(state) = open.pop() {
            for arrival in self.arrivals_in(state as usize) {
                if !core::mem::replace(&mut can_win[arrival.from as usize], true) {
                    open.push(arrival.from);
                }
            }
        }
        can_win
    }
}

/// A health that wins from some state, and the move to begin with.
#[derive(Clone, Copy)]
struct WayOn {
    need: u32,
    /// It leads to `NONE` in a state that is won.
    first: Edge,
    /// The state's plan before this one, or `NONE`.
    older: u32,
}

/// The index of a state's newest plan or `NONE`, and that plan's need.
#[derive(Clone, Copy)]
struct Newest {
    plan: u32,
    need: u32,
}

pub(super) struct Plans {
    all: Vec<WayOn>,
    /// For each state, its newest plan.
    newest: Vec<Newest>,
    max_hp: i64,
    /// Whether the needs are the least. Otherwise there were too many plans, and they are only enough.
    pub are_least: bool,
}

impl Plans {
    /// Spreads the needs. It gives up when it has made `most` plans.
    pub fn new(
        backwards: &Backwards<'_>,
        unexpanded: Unexpanded,
        max_hp: u32,
        most: usize,
    ) -> Self {
        let mut plans = Self {
            all: Vec::new(),
            newest: vec![Newest { plan: NONE, need: 0 }; backwards.len()],
            max_hp: max_hp.into(),
            are_least: false,
        };
        // Of equal needs the older plan goes first, so that without health this is breadth first.
        let mut queue = Queue::default();
        let key = |plans: &Self, state: usize| {
            u64::from(plans.need(state)) << 32 | u64::from(plans.newest[state].plan)
        };
        let won = Edge { to: NONE, change: 0 };
        let ends = backwards.ends(unexpanded).into_iter().map(|state| state as usize);
        let mut next_round: Vec<usize> = ends.filter(|&state| plans.offer(state, 1, won)).collect();
        let mut unchecked = plans.all.len();
        while !next_round.is_empty() {
            next_round.drain(..).for_each(|state| queue.push(key(&plans, state), state));
            let mut last = None;
            while let Some((queued, state)) = queue.pop() {
                if plans.all.len() > most.min(NONE as usize / 2) {
                    return plans;
                } else if queued != key(&plans, state) || last.replace(queued) == Some(queued) {
                    continue;
                }
                for &Arrival { from, change } in backwards.arrivals_in(state) {
                    let from = from as usize;
                    let need = need_before(change.into(), (queued >> 32) as i64);
                    match plans.offer(from, need, Edge { to: state as u32, change }) {
                        true if change > 0 => next_round.push(from),
                        true => queue.push(key(&plans, from), from),
                        false => {}
                    }
                }
            }
            if !next_round.is_empty() && plans.all.len() - unchecked > backwards.len() {
                plans.settle_circles(&mut next_round);
                unchecked = plans.all.len();
            }
        }
        plans.are_least = true;
        plans
    }

    /// The need of a state that has a plan.
    fn need(&self, state: usize) -> u32 {
        self.newest[state].need
    }

    /// The need of the start, if it has one.
    pub fn at_the_start(&self) -> Option<u32> {
        (self.newest[0].plan != NONE).then(|| self.need(0))
    }

    /// Adds a plan if it lowers a state's need, and gives whether it does.
    fn offer(&mut self, state: usize, need: i64, first: Edge) -> bool {
        let Newest { plan: older, need: known } = self.newest[state];
        let is_lower = if older == NONE { need <= self.max_hp } else { need < known.into() };
        if is_lower {
            self.newest[state] = Newest { plan: self.all.len() as u32, need: need as u32 };
            self.all.push(WayOn { need: need as u32, first, older });
        }
        is_lower
    }

    fn first_move(&self, state: usize) -> Option<Edge> {
        let plan = self.all.get(self.newest[state].plan as usize)?;
        (plan.first.to != NONE).then_some(plan.first)
    }

    /// Lowers the needs on each circle of newest plans, and adds its states to `lowered`.
    fn settle_circles(&mut self, lowered: &mut Vec<usize>) {
        let mut seen_from = vec![NONE; self.newest.len()];
        let mut trail = Vec::new();
        for first in 0..self.newest.len() {
            let mut state = first;
            trail.clear();
            while seen_from[state] == NONE
                && let Some(edge) = self.first_move(state)
            {
                seen_from[state] = first as u32;
                trail.push((state, edge));
                state = edge.to as usize;
            }
            let Some(entry) = trail.iter().position(|visit| visit.0 == state) else { continue };
            let circle = &trail[entry..];
            // The first turn finds what one trip needs, and the second carries that round.
            let mut need =
                circle.iter().rev().fold(1, |need, visit| need_before(visit.1.change.into(), need));
            for &(state, edge) in circle.iter().rev() {
                need = need_before(edge.change.into(), need);
                lowered.extend(self.offer(state, need, edge).then_some(state));
            }
        }
    }

    /// The moves that win from the start's need.
    pub fn route(&self) -> impl Iterator<Item = Edge> {
        let mut state = 0;
        let mut hp = i64::from(self.need(0));
        core::iter::from_fn(move || {
            let mut plan = self.all[self.newest[state].plan as usize];
            while let Some(older) =
                self.all.get(plan.older as usize).filter(|older| hp >= older.need.into())
            {
                plan = *older;
            }
            state = plan.first.to as usize;
            hp = health_after(hp, plan.first.change.into(), self.max_hp);
            (plan.first.to != NONE).then_some(plan.first)
        })
    }
}
