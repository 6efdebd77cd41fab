//! Finds a soft lock in a level where only doors change anything for the worse.
//!
//! In such a level, as `ways_back` proves it to be, a player can always fetch all that lies free and
//! get back to wherever they have been. So a state is just the doors that have been paid, and a lock
//! is a state that is not won and in which no door can be paid. A door with all its sides reached is
//! only a wasted key, which can as well be wasted last.
//!
//! The states are searched depth first. `shortage` rules out most of them, and points at the doors on
//! which a player might run short.
//!
//! If every door takes one key of one kind, their order does not matter: a player who pays a lock's doors
//! in another order gets there, or runs out of keys before, which is a lock too. Then a door that has been
//! tried from a state is *banned* in the rest of the search from there.

use alloc::vec::Vec;

use super::shortage::{Lead, Shortage};
use super::terrain::{Reach, Terrain};
use crate::game::memory::{has, set};
use crate::search::space::graph::Graph;
use crate::search::space::states::{States, keeping_steps};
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
        && graph.arcs_from(node).iter().all(|arc| is_reached(arc.to))
}

/// A state on the path of the search.
struct Frame {
    /// The node whose doors were paid last.
    last: usize,
    paid: Vec<u64>,
    banned: Vec<u64>,
    /// The doors that are still to be tried, once they are known.
    untried: Option<Vec<usize>>,
    lead: Option<Lead>,
}

/// The nodes of the doors to pay, in order, after which the level cannot be won.
pub(super) fn doors_to_a_lock(
    terrain: &Terrain<'_>,
    work: &mut Work,
) -> Result<Option<Vec<usize>>, OutOfWork> {
    let Terrain { graph, memory, .. } = *terrain;
    let shared = graph.book.shared_bits();
    let mut doors = terrain.sites.iter().filter(|site| !site.doors.is_empty());
    let kind = doors.clone().next().map(|site| site.doors[0].kind);
    let may_ban = doors
        .all(|site| matches!(site.doors[..], [door] if door.count == 1 && Some(door.kind) == kind));
    // Where bounds do not help, most of the work is left for the plain search.
    let mut for_bounds = work.0 / 2;
    let mut shortage = Shortage::new(terrain);
    let mut seen = States::new(memory.len());
    let banned = graph.book.blank();
    let mut path =
        vec![Frame { last: 0, paid: memory.to_vec(), banned, untried: None, lead: None }];
    while let Some(frame) = path.last_mut() {
        if frame.untried.is_none() {
            let reach = terrain.flood(&frame.paid, &[], None, work)?;
            work.spend((DOOR_STEPS + graph.book.room_steps) * reach.frontier.len())?;
            match choices(terrain, &reach, &shared) {
                Choices::Useful(doors) => frame.untried = Some(doors),
                Choices::Stuck(wasted) => {
                    return Ok(Some(
                        path[1..].iter().map(|frame| frame.last).chain(wasted).collect(),
                    ));
                }
            }
        }
        let untried = frame.untried.get_or_insert_default();
        untried.retain(|&node| {
            terrain.sites[node].doors.iter().all(|door| !has(&frame.banned, door.bit))
        });
        let follow = |lead: Option<&Lead>, doors: &[usize], work: &mut Work| {
            lead?.first_door(terrain, doors, &frame.paid, work)
        };
        let mut choice = follow(frame.lead.as_ref(), untried, work);
        if choice.is_none() && untried.len() > 1 && for_bounds > 0 {
            let before = work.0;
            let found =
                work.lend(for_bounds, |work| shortage.find(&frame.paid, &frame.banned, work));
            for_bounds -= before - work.0;
            match found {
                Ok(None) => untried.clear(),
                Ok(lead) => frame.lead = lead,
                Err(OutOfWork) => frame.lead = None,
            }
            choice = follow(frame.lead.as_ref(), untried, work);
        }
        if untried.is_empty() {
            path.pop();
            continue;
        }
        let node = untried.remove(choice.unwrap_or(0));
        work.spend(DOOR_STEPS + 3 * keeping_steps(memory.len()))?;
        let mut next = Frame {
            last: node,
            paid: frame.paid.clone(),
            banned: frame.banned.clone(),
            untried: None,
            lead: frame.lead.take(),
        };
        for door in &terrain.sites[node].doors {
            set(&mut next.paid, door.bit);
            if may_ban {
                set(&mut frame.banned, door.bit);
            }
        }
        let known = seen.len;
        if may_ban || seen.number(0, &next.paid) == known {
            path.push(next);
        }
    }
    Ok(None)
}

enum Choices {
    /// The doors that can be paid and that lead somewhere new. There are none if the level is won.
    Useful(Vec<usize>),
    /// No door can be paid after these have been.
    Stuck(Vec<usize>),
}

fn choices(terrain: &Terrain<'_>, reach: &Reach, shared: &[u64]) -> Choices {
    if reach.wins {
        return Choices::Useful(Vec::new());
    }
    let graph = terrain.graph;
    let can_pay = |node: usize, memory: &[u64]| {
        let shut = terrain.sites[node].doors.iter().filter(|door| !has(memory, door.bit));
        let price = |kind: usize| {
            shut.clone().filter(|door| door.kind == kind).map(|door| door.count).sum::<i64>()
        };
        shut.clone().all(|door| graph.book.held(door.kind, memory) >= price(door.kind))
    };
    let mut after_waste = reach.memory.clone();
    let mut wasted = Vec::new();
    let mut useful = Vec::new();
    for &node in reach.frontier.iter().filter(|&&node| can_pay(node, &reach.memory)) {
        // A door between two known rooms may still bring a new setting to one of them.
        if terrain.has_colours
            || !is_wasted_door(graph, node, &reach.memory, shared, &|side| reach.is_reached[side])
        {
            useful.push(node);
        } else if can_pay(node, &after_waste) {
            set(&mut after_waste, terrain.sites[node].doors[0].bit);
            wasted.push(node);
        }
    }
    if useful.iter().any(|&node| can_pay(node, &after_waste)) {
        Choices::Useful(useful)
    } else {
        Choices::Stuck(wasted)
    }
}
