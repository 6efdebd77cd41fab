//! What the explored part of a game proves of its least health and its margin.
//!
//! The states at the edge of the graph count once as lost, which gives walks that really win, and once
//! as won, which gives a health that no walk can do without.
//!
//! A walk keeps a margin of `m` just if it wins with `m` less of both the starting health and the cap,
//! since its health is then `m` less after every move. So the margin is found by bisection.

use alloc::vec::Vec;

use dungeon_solve::search::plans::{Edge, Inbound, Plans, ReverseGraph};
use dungeon_solve::search::queue::flood;

use crate::explored::Explored;
use crate::game::Game;
use crate::outcome::{Failure, Health, Searched, Win};

/// For each this many bytes of the budget, one more plan may be made than there are states.
const BYTES_PER_PLAN: usize = 640;
/// How often the needs may fall, for each state that may be kept.
const PLANS_PER_STATE: usize = 8;
const LEAST_PLANS: usize = 1 << 22;

/// What is assumed of the states whose moves are not known.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unexpanded {
    Lose,
    Win,
}

/// The explored graph with its moves turned around.
pub(crate) struct Survey<'a, G: Game> {
    explored: &'a Explored<'a, G>,
    /// The moves into state `i` are `firsts[i]..firsts[i + 1]` of `arrivals`.
    firsts: Vec<u32>,
    arrivals: Vec<Inbound>,
    /// A longer route is not given.
    most_moves: usize,
}

impl<'a, G: Game> Survey<'a, G> {
    pub fn of(explored: &'a Explored<'a, G>, most_moves: usize) -> Self {
        let Explored { edges, ends, .. } = explored;
        let edges = &edges[..ends.last().map_or(0, |&end| end as usize)];
        let mut firsts = vec![0; explored.len() + 1];
        edges.iter().for_each(|edge| firsts[edge.to as usize] += 1);
        (1..firsts.len()).for_each(|state| firsts[state] += firsts[state - 1]);
        let mut arrivals = vec![Inbound { from: 0, change: 0 }; edges.len()];
        for (from, &end) in ends.iter().enumerate().rev() {
            let first = from.checked_sub(1).map_or(0, |before| ends[before]);
            for &Edge { to, change } in edges[first as usize..end as usize].iter().rev() {
                firsts[to as usize] -= 1;
                arrivals[firsts[to as usize] as usize] = Inbound { from: from as u32, change };
            }
        }
        Self { explored, firsts, arrivals, most_moves }
    }

    fn arrivals_in(&self, state: usize) -> &[Inbound] {
        &self.arrivals[self.firsts[state] as usize..self.firsts[state + 1] as usize]
    }

    /// The states that count as won.
    fn wins(&self, unexpanded: Unexpanded) -> impl Iterator<Item = u32> {
        let edge = self.explored.ends.len() as u32..self.explored.len() as u32;
        let edge = edge.take_while(move |_| unexpanded == Unexpanded::Win);
        self.explored.wins.iter().copied().chain(edge)
    }

    /// For each state, whether some walk from it wins, whatever the health.
    pub fn can_win(&self, unexpanded: Unexpanded) -> Vec<bool> {
        let wins = self.wins(unexpanded).map(|state| state as usize).collect();
        flood(self.explored.len(), wins, &mut |state, reach| {
            self.arrivals_in(state).iter().for_each(|arrival| reach(arrival.from as usize));
        })
    }

    /// The needs of the states under a cap, as far as the budget has room for plans.
    pub fn plans(&self, unexpanded: Unexpanded, max_hp: u32) -> Plans {
        let budget = self.explored.budget;
        let most = budget.states.saturating_mul(PLANS_PER_STATE).max(LEAST_PLANS);
        let graph = ReverseGraph {
            states: self.explored.len(),
            wins: self.wins(unexpanded).collect(),
            need_at_wins: 1,
            inbound: &|state, moves| moves.extend_from_slice(self.arrivals_in(state)),
            heals_often: false,
        };
        Plans::new(&graph, max_hp, most.min(graph.states + budget.bytes / BYTES_PER_PLAN))
    }

    /// A lower bound on `min_hp`, given the plans for this cap. It is `None` if no health within the cap wins.
    pub fn at_least(&self, plans: &Plans, max_hp: u32) -> Option<u32> {
        let least = |plans: &Plans| if plans.are_least { plans.need_of(0) } else { Some(1) };
        match plans.need_of(0) {
            Some(1) => Some(1),
            _ if self.explored.is_complete() => least(plans),
            _ => least(&self.plans(Unexpanded::Win, max_hp)),
        }
    }

    /// The win by the route of some plans, if they have one that is not too long and can be survived.
    pub fn win(
        &self,
        plans: &Plans,
        health: Health,
    ) -> Result<Option<Win<G::Move>>, Failure<G::Move>> {
        if plans.need_of(0).is_none() || plans.route(0).nth(self.most_moves).is_some() {
            return Ok(None);
        }
        let mut steps = plans.route(0).map(|edge| (edge.to as usize, Some(edge.change)));
        Ok(self.explored.tell(&mut steps)?.win(health))
    }

    /// The win with the widest margin that the graph holds, and with the bounds on that margin.
    pub fn widen(&self, mut win: Win<G::Move>, health: Health) -> Searched<G::Move> {
        let mut highest = win.most_margin;
        while let Some(kept) = win.margin.filter(|&kept| kept < highest) {
            let margin = kept + (highest - kept).div_ceil(2);
            let (start_hp, max_hp) = (health.start() - margin, health.max_hp - margin);
            let plans = self.plans(Unexpanded::Lose, max_hp);
            let is_enough = |need: Option<u32>| need.is_some_and(|need| need <= start_hp);
            if is_enough(plans.need_of(0))
                && let Some(wider) = self.win(&plans, health)?
            {
                win = win.joined(wider);
                continue;
            }
            highest = margin - 1;
            if !is_enough(self.at_least(&plans, max_hp)) {
                win.most_margin = highest;
            }
        }
        Ok(win)
    }
}
