//! The best plan for a few stops, by dynamic programming over the sets of stops already drunk.
//!
//! `needs[set][stop]` is the least health that wins on leaving `stop` when `set` is drunk. A walk
//! only adds to its set, so the table is filled from the larger sets down, and reads only entries
//! that are final. Within one set the player crosses drunk stops, which only costs health, so
//! Dijkstra's order holds. The time depends only on the number of stops, so a level with few always
//! gets an answer.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::room::need_before;

use super::bounds::PlanBounds;
use super::stops::{NEVER, StopGraph};

const MOST_STOPS: usize = 19;
/// Stands in place of the next stop where the best way on goes straight to an exit.
const EXIT: u8 = u8::MAX;

/// The steps of the work limit that the table takes, if the stops are few enough for one.
pub(super) fn cost(graph: &StopGraph) -> Option<usize> {
    let count = graph.gains.len();
    (count <= MOST_STOPS).then(|| (count * count) << count)
}

/// Offers the best plan to `bounds`, and closes its bounds.
pub(super) fn solve(graph: &StopGraph, bounds: &mut PlanBounds) {
    let count = graph.gains.len();
    let mut costs = [[NEVER; MOST_STOPS]; MOST_STOPS];
    for (from, edges) in graph.edges.iter().enumerate() {
        edges.iter().for_each(|&(to, cost)| costs[from][to] = cost);
    }
    let gains = &graph.gains[..];
    let finishes = &graph.finishes[..];
    let needs = &mut vec![[NEVER; MOST_STOPS]; 1 << count][..];
    let next = &mut vec![[EXIT; MOST_STOPS]; 1 << count][..];

    for set in (1..1_usize << count).rev() {
        let mut need = [NEVER; MOST_STOPS];
        let next = &mut next[set];
        // The first `open` of these are the stops in the set whose need is not final.
        let mut inside = [0; MOST_STOPS];
        let mut open = 0;
        let mut stop = 0;
        while stop < count {
            if set >> stop & 1 == 1 {
                inside[open] = stop;
                need[stop] = finishes[stop] + 1;
                open += 1;
            }
            stop += 1;
        }
        let mut fresh = 0;
        while open > 0 {
            // The next stop is first tried among those not yet drunk, and then among the drunk ones
            // by ascending need.
            let (to, on_arrival) = if fresh < count {
                let to = fresh;
                fresh += 1;
                let after = needs[set | 1 << to][to];
                if after == NEVER {
                    continue;
                }
                (to, need_before(gains[to], after))
            } else {
                let mut least = 0;
                let mut i = 1;
                while i < open {
                    if need[inside[i]] < need[inside[least]] {
                        least = i;
                    }
                    i += 1;
                }
                let to = inside[least];
                if need[to] > graph.max_hp {
                    break;
                }
                open -= 1;
                inside[least] = inside[open];
                (to, need[to])
            };
            let costs = &costs[to];
            let mut i = 0;
            while i < open {
                let from = inside[i];
                if costs[from] + on_arrival < need[from] {
                    need[from] = costs[from] + on_arrival;
                    next[from] = to as u8;
                }
                i += 1;
            }
        }
        inside[..open].iter().for_each(|&hopeless| need[hopeless] = NEVER);
        needs[set] = need;
    }

    for first in (0..count).filter(|&first| needs[1 << first][first] < NEVER) {
        let mut plan = Vec::new();
        let mut set = 0;
        let mut stop = first;
        while stop != EXIT as usize {
            plan.push(stop);
            set |= 1 << stop;
            stop = next[set][stop] as usize;
        }
        bounds.offer(graph, plan);
    }
    bounds.lower = bounds.upper;
}
