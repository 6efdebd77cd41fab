//! The moves between the states of a game, and the same moves turned around.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_solve::search::plans::{Edge, Inbound, Plans, ReverseGraph};
use dungeon_solve::search::queue::flood;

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
    /// The moves into state `i` are `firsts[i]..firsts[i + 1]` of `arrivals`.
    firsts: Vec<u32>,
    arrivals: Vec<Inbound>,
}

impl<'a> Backwards<'a> {
    /// `states` counts also those that have not been expanded.
    pub fn of(graph: &'a MoveGraph, states: usize) -> Self {
        let edges = &graph.edges[..graph.ends.last().map_or(0, |&end| end as usize)];
        let mut firsts = vec![0; states + 1];
        edges.iter().for_each(|edge| firsts[edge.to as usize] += 1);
        (1..=states).for_each(|state| firsts[state] += firsts[state - 1]);
        let mut arrivals = vec![Inbound { from: 0, change: 0 }; edges.len()];
        for from in (0..graph.expanded()).rev() {
            let first = from.checked_sub(1).map_or(0, |before| graph.ends[before]);
            for &Edge { to, change } in
                edges[first as usize..graph.ends[from] as usize].iter().rev()
            {
                firsts[to as usize] -= 1;
                arrivals[firsts[to as usize] as usize] = Inbound { from: from as u32, change };
            }
        }
        Self { graph, firsts, arrivals }
    }

    fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    fn arrivals_in(&self, state: usize) -> &[Inbound] {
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

    /// The needs of the states. It gives up when it has made `most` plans.
    pub fn plans(&self, unexpanded: Unexpanded, max_hp: u32, most: usize) -> Plans {
        let graph = ReverseGraph {
            states: self.len(),
            wins: self.ends(unexpanded),
            need_at_wins: 1,
            inbound: &|state, moves| moves.extend_from_slice(self.arrivals_in(state)),
            heals_often: false,
        };
        Plans::new(&graph, max_hp, most)
    }

    /// For each state, whether some walk from it wins, whatever the health.
    pub fn can_win(&self, unexpanded: Unexpanded) -> Vec<bool> {
        let ends = self.ends(unexpanded).into_iter().map(|state| state as usize).collect();
        flood(self.len(), ends, &mut |state, reach| {
            self.arrivals_in(state).iter().for_each(|arrival| reach(arrival.from as usize));
        })
    }
}
