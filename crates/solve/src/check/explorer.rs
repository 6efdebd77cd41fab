//! Visits the states of a level whatever the health.
//!
//! A state is a stretch of free floor and a memory. The search for a win drops a state when it has a
//! better one. The explorer keeps every state, since the fault that a check seeks may be in the worse one.

use alloc::vec::Vec;
use core::ops::Range;

use super::doors::is_wasted_door;
use crate::game::memory::has;
use crate::game::rulebook::Rulebook;
use crate::search::space::free_floor::FreeFloor;
use crate::search::space::graph::{Arc, Graph};
use crate::search::space::states::{States, keeping_steps};
use crate::search::space::walker::{Walker, Waypoint};
use crate::search::work::{OutOfWork, Work};

/// What one step to a state costs, of the work limit.
const STEP_STEPS: usize = 110;

/// How a state was first come to.
struct FirstVisit {
    before: usize,
    /// The node in which the player then stands, after picking things up.
    node: usize,
}

pub(super) struct Explorer<'a> {
    pub graph: Graph<'a>,
    /// For each place, its node.
    pub node_of: Vec<u32>,
    /// The bits of the items that are left lying. Others are picked up at once, unless the walk ends there.
    lying: Vec<u64>,
    /// Whether a door for one key, with a state's floor on all its sides, is entered but leads to no state.
    pub skips_wasted_doors: bool,
    pub states: States,
    arrivals: Vec<FirstVisit>,
    pub is_won: Vec<bool>,
    /// The nodes that some state has entered.
    pub entered: Vec<bool>,
    floor: FreeFloor,
    shared: Vec<u64>,
}

impl<'a> Explorer<'a> {
    /// Begins with state 0, in a place that has been entered. The book must be without health.
    pub fn new(
        book: &'a Rulebook,
        place: usize,
        memory: &[u64],
        lying: Vec<u64>,
        work: &mut Work,
    ) -> Result<Self, OutOfWork> {
        let (graph, node_of) = Graph::merged(book, place);
        let graph = graph.linked();
        let mut explorer = Self {
            node_of,
            lying,
            skips_wasted_doors: false,
            states: States::new(memory.len()),
            arrivals: Vec::new(),
            is_won: Vec::new(),
            entered: vec![false; graph.nodes.len()],
            floor: FreeFloor::new(&graph),
            shared: book.shared_bits(),
            graph,
        };
        explorer.arrive(FirstVisit { before: 0, node: 0 }, &mut memory.to_vec(), work)?;
        Ok(explorer)
    }

    /// An explorer at the start that leaves every item lying.
    pub fn at_start(book: &'a Rulebook, work: &mut Work) -> Result<Self, OutOfWork> {
        Self::new(book, book.start(), &book.first_memory(), vec![u64::MAX; book.goals.len()], work)
    }

    fn arrive(
        &mut self,
        mut arrival: FirstVisit,
        memory: &mut [u64],
        work: &mut Work,
    ) -> Result<usize, OutOfWork> {
        let graph = &self.graph;
        let is_won = loop {
            self.entered[arrival.node] = true;
            if graph.book.is_won(graph.nodes[arrival.node].place, memory) {
                break true;
            }
            let wanted = &mut |node: usize, _| {
                let mut items = graph.nodes[node].mechanics.iter().filter_map(|it| it.item());
                items.all(|item| !has(&self.lying, item.bit) || has(memory, item.bit))
                    && !graph.book.is_won(graph.nodes[node].place, memory)
            };
            let mut cost = STEP_STEPS + keeping_steps(memory.len());
            let has_found = self.floor.flood(graph, arrival.node, memory, wanted, &mut cost);
            work.spend(cost)?;
            self.floor.found.iter().for_each(|&node| self.entered[node] = true);
            if !has_found {
                break false;
            }
            arrival.node = self.floor.found[self.floor.found.len() - 1];
            graph.book.enter(graph.nodes[arrival.node].mechanics, memory);
        };
        let state =
            self.states.number(if is_won { arrival.node } else { self.floor.least() }, memory);
        if state == self.arrivals.len() {
            self.arrivals.push(arrival);
            self.is_won.push(is_won);
        }
        Ok(state)
    }

    /// The nodes that are one step off the floor of a state that is not won.
    pub fn openings(&mut self, state: usize, work: &mut Work) -> Result<Vec<usize>, OutOfWork> {
        let graph = &self.graph;
        let memory = self.states.memory(state);
        let floor = &mut self.floor;
        let mut cost = STEP_STEPS;
        floor.flood(graph, self.arrivals[state].node, memory, &mut |_, _| false, &mut cost);
        let mut openings = Vec::new();
        for &node in &floor.found {
            for &Arc { to, .. } in graph.arcs_from(node) {
                let next = &graph.nodes[to];
                work.spend(graph.book.room_steps + openings.len())?;
                if floor.holds(to)
                    || graph.book.lock(next.mechanics, memory).is_some()
                    || openings.contains(&to)
                {
                    continue;
                } else if self.skips_wasted_doors
                    && is_wasted_door(graph, to, memory, &self.shared, &|node| floor.holds(node))
                {
                    self.entered[to] = true;
                } else {
                    openings.push(to);
                }
            }
        }
        work.spend(2 * cost)?;
        Ok(openings)
    }

    /// Takes one of a state's [`openings`](Self::openings), and gives the state that it leads to.
    pub fn take(&mut self, state: usize, node: usize, work: &mut Work) -> Result<usize, OutOfWork> {
        let mut memory = self.states.memory(state).to_vec();
        self.graph.book.enter(self.graph.nodes[node].mechanics, &mut memory);
        self.arrive(FirstVisit { before: state, node }, &mut memory, work)
    }

    /// Takes all of a state's openings, and gives the states that are new.
    pub fn expand(&mut self, state: usize, work: &mut Work) -> Result<Range<usize>, OutOfWork> {
        let known = self.states.len;
        for node in self.openings(state, work)? {
            self.take(state, node, work)?;
        }
        Ok(known..self.states.len)
    }

    /// The places of the walk by which a state was first come to. Nothing may be picked up at once.
    pub fn walk_to(&self, mut state: usize, work: &mut Work) -> Result<Vec<usize>, OutOfWork> {
        let nodes = &self.graph.nodes;
        let mut stops = Vec::new();
        while state != 0 {
            stops.push(Waypoint { place: nodes[self.arrivals[state].node].place, is_free: false });
            state = self.arrivals[state].before;
        }
        stops.reverse();
        let walker = Walker::new(self.graph.book, nodes[0].place, self.states.memory(0));
        Ok(walker.follow(&stops, &[], work)?.places)
    }
}
