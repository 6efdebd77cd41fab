//! Visits the states of a level whatever the health.
//!
//! A state is a stretch of free floor and a memory. Unlike the search for a win it drops none for a
//! better one, since a check may be about just the worse.

use alloc::vec;
use alloc::vec::Vec;

use crate::game::mechanics::{Prospect, enter};
use crate::game::memory::has;
use crate::game::rulebook::Rulebook;
use crate::mechanic::stored::Stored;
use crate::search::space::free_floor::FreeFloor;
use crate::search::space::graph::Graph;
use crate::search::space::states::States;
use crate::search::space::walk::{Pathfinder, Walk};
use crate::search::work::{OutOfWork, Work};

/// What one step to a state costs, of the work limit.
const STEP_STEPS: usize = 110;

/// Which of the items that lie free are picked up at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pickups {
    None,
    /// Those that cannot end a walk any earlier.
    ButGoals,
    All,
}

/// How a state was first come to.
struct Arrival {
    before: usize,
    arcs: Vec<usize>,
    /// The node in which those end.
    node: usize,
}

/// A step off a state's floor.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    /// Its place among the nodes of the floor.
    from: usize,
    arc: usize,
    pub node: usize,
    /// Whether it is a door for one key with the floor on all its sides.
    pub is_wasted: bool,
}

pub(super) struct Explorer<'a> {
    pub graph: Graph<'a>,
    node_of: Vec<u32>,
    pickups: Pickups,
    pub states: States,
    arrivals: Vec<Arrival>,
    pub is_won: Vec<bool>,
    /// The nodes that some state has entered.
    pub entered: Vec<bool>,
    floor: FreeFloor,
    /// The floor whose openings were asked for last.
    opened: FreeFloor,
    shared: Vec<u64>,
}

impl<'a> Explorer<'a> {
    /// Begins with state 0, in a place that has been entered. The book must be without health.
    pub fn new(
        book: &'a Rulebook,
        place: usize,
        memory: &[u64],
        pickups: Pickups,
        work: &mut Work,
    ) -> Result<Self, OutOfWork> {
        let (graph, node_of) = Graph::merged(book, place);
        let graph = graph.linked();
        let entered = vec![false; graph.nodes.len()];
        let floor = FreeFloor::new(&graph);
        let opened = FreeFloor::new(&graph);
        let states = States::new(memory.len());
        let shared = book.shared_bits();
        let mut explorer = Self {
            graph,
            node_of,
            pickups,
            states,
            arrivals: Vec::new(),
            is_won: Vec::new(),
            entered,
            floor,
            opened,
            shared,
        };
        explorer.arrive(
            Arrival { before: 0, arcs: Vec::new(), node: 0 },
            &mut memory.to_vec(),
            work,
        )?;
        Ok(explorer)
    }

    fn arrive(
        &mut self,
        mut arrival: Arrival,
        memory: &mut [u64],
        work: &mut Work,
    ) -> Result<usize, OutOfWork> {
        let graph = &self.graph;
        let pickups = self.pickups;
        let is_won = loop {
            self.entered[arrival.node] = true;
            if graph.book.is_won(graph.nodes[arrival.node].place, memory) {
                break true;
            }
            let wanted = &mut |node: usize, prospect: Prospect| match pickups {
                Pickups::None => false,
                Pickups::ButGoals => {
                    !prospect.has_goal && !graph.book.is_won(graph.nodes[node].place, memory)
                }
                Pickups::All => true,
            };
            let mut cost = STEP_STEPS + 4 * memory.len();
            let has_found = self.floor.flood(graph, arrival.node, memory, wanted, &mut cost);
            work.spend(cost)?;
            self.floor.found.iter().for_each(|found| self.entered[found.0] = true);
            if !has_found {
                break false;
            }
            let last = self.floor.found.len() - 1;
            arrival.arcs.append(&mut self.floor.arcs_to(last));
            arrival.node = self.floor.found[last].0;
            enter(graph.nodes[arrival.node].mechanics, memory);
        };
        let state =
            self.states.number(if is_won { arrival.node } else { self.floor.least() }, memory);
        if state == self.arrivals.len() {
            work.spend(arrival.arcs.len())?;
            self.arrivals.push(arrival);
            self.is_won.push(is_won);
        }
        Ok(state)
    }

    /// The steps off the floor of a state that is not won.
    pub fn openings(&mut self, state: usize, work: &mut Work) -> Result<Vec<Opening>, OutOfWork> {
        let graph = &self.graph;
        let memory = self.states.memory(state);
        let floor = &mut self.opened;
        let mut cost = STEP_STEPS;
        floor.flood(graph, self.arrivals[state].node, memory, &mut |_, _| false, &mut cost);
        let mut openings: Vec<Opening> = Vec::new();
        for (from, &(node, ..)) in floor.found.iter().enumerate() {
            for arc in graph.nodes[node].first..graph.nodes[node].end {
                let to = graph.arcs[arc].to;
                let next = &graph.nodes[graph.arcs[arc].to];
                if floor.holds(to)
                    || graph.book.lock(next.mechanics, memory).is_some()
                    || openings.iter().any(|known| known.node == to)
                {
                    continue;
                }
                let is_wasted = matches!(*next.mechanics, [Stored::Door { bit, count: 1, .. }] if !has(memory, bit) && !has(&self.shared, bit))
                    && !graph.book.is_exit(next.place)
                    && graph.arcs[next.first..next.end].iter().all(|on| floor.holds(on.to));
                openings.push(Opening { from, arc, node: to, is_wasted });
            }
        }
        work.spend(2 * cost + openings.len() * openings.len())?;
        Ok(openings)
    }

    /// Takes one of the last [`openings`](Self::openings), and gives the state that it leads to.
    pub fn take(
        &mut self,
        state: usize,
        opening: Opening,
        work: &mut Work,
    ) -> Result<usize, OutOfWork> {
        let mut arcs = self.opened.arcs_to(opening.from);
        let mut memory = self.states.memory(state).to_vec();
        arcs.push(opening.arc);
        enter(self.graph.nodes[opening.node].mechanics, &mut memory);
        self.arrive(Arrival { before: state, arcs, node: opening.node }, &mut memory, work)
    }

    /// The walk by which a state was first come to.
    pub fn walk_to(&self, mut state: usize) -> Walk {
        let mut arcs = Vec::<usize>::new();
        loop {
            arcs.extend(self.arrivals[state].arcs.iter().rev());
            if state == 0 {
                break;
            }
            state = self.arrivals[state].before;
        }
        let mut pathfinder = Pathfinder::new(self.graph.book);
        let mut places = vec![self.graph.nodes[0].place];
        for arc in arcs.into_iter().rev().map(|arc| self.graph.arcs[arc]) {
            let is_in = |node: usize| move |place: usize| self.node_of[place] as usize == node;
            pathfinder.extend(&mut places, &is_in(arc.from), &is_in(arc.to));
        }
        Walk { places, circuits: Vec::new() }
    }

    /// For each room, whether one of these nodes has it.
    pub fn rooms_of(&self, nodes: &[bool]) -> Vec<bool> {
        let mut rooms = vec![false; self.graph.book.rooms.len()];
        for (place, &node) in self.node_of.iter().enumerate() {
            rooms[self.graph.book.room(place)] |= nodes.get(node as usize) == Some(&true);
        }
        rooms
    }
}
