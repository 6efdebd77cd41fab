//! Finds a soft lock in a level where only doors change anything for the worse.
//!
//! In such a level, as `ways_back` proves it to be, a player can always fetch all that lies free and
//! get back to wherever they have been. So a state is just the doors that have been paid, and a lock
//! is a state that is not won and in which no door can be paid. A door with all its sides reached is
//! only a wasted key, which can as well be wasted last.

use alloc::vec;
use alloc::vec::Vec;

use crate::game::mechanics::{Prospect, Traits};
use crate::game::memory::{has, set};
use crate::game::variants::with_goals;
use crate::search::space::flood::{Doors, Flood};
use crate::search::space::graph::Graph;
use crate::search::space::states::{States, keeping_steps};
use crate::search::space::walk::Walk;
use crate::search::space::walker::{Steps, Walker};
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that looking at one door costs.
const DOOR_STEPS: usize = 40;

/// Whether a node is a shut door for one key, all of whose sides are reached already. `shared` has
/// the bits of the doors that are in several places.
pub(super) fn is_wasted_door(
    graph: &Graph<'_>,
    node: usize,
    memory: &[u64],
    shared: &[u64],
    is_reached: &dyn Fn(usize) -> bool,
) -> bool {
    let door = &graph.nodes[node];
    let [only] = door.mechanics else { return false };
    only.price()
        .is_some_and(|price| price.count == 1 && !has(memory, price.bit) && !has(shared, price.bit))
        && !graph.book.is_exit(door.place)
        && graph.arcs[door.first..door.end].iter().all(|arc| is_reached(arc.to))
}

/// A walk from node 0 after which the level cannot be won.
pub(super) fn find_lock(
    graph: &Graph<'_>,
    memory: &[u64],
    work: &mut Work,
) -> Result<Option<Walk>, OutOfWork> {
    let Some(doors) = doors_to_a_lock(graph, memory, work)? else { return Ok(None) };
    // The walk fetches only what locks want, and only until it can open the next door.
    let book = with_goals(graph.book, &|_| false).never_ending();
    let mut walker = Walker::new(&book, graph.nodes[0].place, memory);
    for door in doors {
        let door = graph.nodes[door].place;
        while walker.place() != door {
            let is_next = |place, prospect: Prospect, _| {
                place == door || (prospect.gives && !prospect.spends)
            };
            let has_arrived = walker.go(Steps::Any, &is_next, work)?;
            assert!(has_arrived, "all that a flood reaches can be fetched");
        }
    }
    Ok(Some(Walk { places: walker.places, circuits: Vec::new() }))
}

/// The nodes of the doors to pay, in order. It searches breadth first, so they are few.
fn doors_to_a_lock(
    graph: &Graph<'_>,
    memory: &[u64],
    work: &mut Work,
) -> Result<Option<Vec<usize>>, OutOfWork> {
    let book = graph.book;
    let shared = book.shared_bits();
    let mut flood = Flood::new(graph, Doors::StayShut);
    let mut states = States::new(memory.len());
    // For each state, the one before it and the door between them.
    let mut arrivals = vec![(0, 0)];
    let mut paid = memory.to_vec();
    let mut state = states.number(0, memory);
    while state < states.len {
        flood.run(0, states.memory(state), None, work)?;
        work.spend((DOOR_STEPS + book.room_steps) * flood.locked.len())?;
        let mechanics = |node: usize| graph.nodes[node].mechanics;
        let mut after_waste = flood.memory.clone();
        let mut wasted = Vec::new();
        let mut useful = Vec::new();
        for &node in flood.locked.iter().filter(|_| !flood.wins) {
            if book.lock(mechanics(node), &flood.memory).is_some() {
                continue;
            } else if !is_wasted_door(graph, node, &flood.memory, &shared, &|side| {
                flood.has_entered(side)
            }) {
                useful.push(node);
            } else if book.lock(mechanics(node), &after_waste).is_none() {
                graph.book.enter(mechanics(node), &mut after_waste);
                wasted.push(node);
            }
        }
        if !flood.wins
            && useful.iter().all(|&node| book.lock(mechanics(node), &after_waste).is_some())
        {
            while state != 0 {
                wasted.insert(0, arrivals[state].1);
                state = arrivals[state].0;
            }
            return Ok(Some(wasted));
        }
        for node in useful {
            work.spend(DOOR_STEPS + keeping_steps(paid.len()))?;
            paid.copy_from_slice(states.memory(state));
            for traits in mechanics(node).iter().map(|&mechanic| Traits::of(mechanic)) {
                traits.demand.and(traits.bit).into_iter().for_each(|bit| set(&mut paid, bit));
            }
            if states.number(0, &paid) == arrivals.len() {
                arrivals.push((state, node));
            }
        }
        state += 1;
    }
    Ok(None)
}
