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

use alloc::vec::Vec;

use dungeon_level::grid::room::{health_after, need_before};

use super::queue::Queue;

const NONE: u32 = u32::MAX;

/// A move, by the state that it leads to and what it adds to health.
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: u32,
    pub change: i32,
}

/// A move as seen from where it leads.
#[derive(Clone, Copy)]
pub struct Inbound {
    pub from: u32,
    pub change: i32,
}

/// A graph of moves, as seen from its wins.
pub struct ReverseGraph<'a> {
    pub states: usize,
    /// The states that win, and the health that the player must have in them.
    pub wins: Vec<u32>,
    pub need_at_wins: i64,
    /// Adds the moves into a state to a list.
    pub inbound: &'a dyn Fn(usize, &mut Vec<Inbound>),
    /// Whether every move begins the next round, as in Bellman and Ford's algorithm. Where many moves
    /// heal, that corrects each need less often, and needs no queue.
    pub heals_often: bool,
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

/// The plans of all states.
pub struct Plans {
    all: Vec<WayOn>,
    /// For each state, its newest plan.
    newest: Vec<Newest>,
    max_hp: i64,
    /// Whether the needs are the least. Otherwise there were too many plans, and they are only enough.
    pub are_least: bool,
}

impl Plans {
    /// Spreads the needs. It gives up when it has made `most` plans.
    pub fn new(graph: &ReverseGraph<'_>, max_hp: u32, most: usize) -> Self {
        let mut plans = Self {
            all: Vec::new(),
            newest: vec![Newest { plan: NONE, need: 0 }; graph.states],
            max_hp: max_hp.into(),
            are_least: false,
        };
        // Of equal needs the older plan goes first, so that without health this is breadth first.
        let mut queue = Queue::default();
        let key = |plans: &Self, state: usize| {
            u64::from(plans.need(state)) << 32 | u64::from(plans.newest[state].plan)
        };
        let mut next_round = Vec::new();
        for &state in &graph.wins {
            if plans.offer(state as usize, graph.need_at_wins, Edge { to: NONE, change: 0 }) {
                next_round.push(state as usize);
            }
        }
        let mut inbound = Vec::new();
        // For each state, the last plan that was followed. Only its newest is, and only once.
        let mut followed = vec![NONE; graph.states];
        let mut unchecked = plans.all.len();
        while !next_round.is_empty() {
            let mut round = core::mem::take(&mut next_round).into_iter();
            if !graph.heals_often {
                round.by_ref().for_each(|state| queue.push(key(&plans, state), state));
            }
            while let Some((queued, state)) =
                round.next().map(|state| (key(&plans, state), state)).or_else(|| queue.pop())
            {
                let is_due = queued == key(&plans, state)
                    && core::mem::replace(&mut followed[state], queued as u32) != queued as u32;
                if plans.all.len() > most.min(NONE as usize / 2) {
                    return plans;
                } else if !is_due {
                    continue;
                }
                let after = plans.need(state).into();
                inbound.clear();
                (graph.inbound)(state, &mut inbound);
                for &Inbound { from, change } in inbound.as_slice() {
                    let from = from as usize;
                    let edge = Edge { to: state as u32, change };
                    match plans.offer(from, need_before(change.into(), after), edge) {
                        true if change > 0 || graph.heals_often => next_round.push(from),
                        true => queue.push(key(&plans, from), from),
                        false => {}
                    }
                }
            }
            if !next_round.is_empty() && plans.all.len() - unchecked > graph.states {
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

    /// The need of a state, if some health wins from it.
    pub fn need_of(&self, state: usize) -> Option<u32> {
        (self.newest[state].plan != NONE).then(|| self.need(state))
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

    /// Lowers the needs on each circle of newest plans, and adds its states to `lowered`.
    fn settle_circles(&mut self, lowered: &mut Vec<usize>) {
        let mut seen_from = vec![NONE; self.newest.len()];
        let mut trail = Vec::new();
        for first in 0..self.newest.len() {
            let mut state = first;
            trail.clear();
            while seen_from[state] == NONE
                && let Some(&WayOn { first: edge, .. }) =
                    self.all.get(self.newest[state].plan as usize)
                && edge.to != NONE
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

    /// The moves that win from a state that has a need, with that much health.
    pub fn route(&self, mut state: usize) -> impl Iterator<Item = Edge> {
        let mut hp = i64::from(self.need(state));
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
