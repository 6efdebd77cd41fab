//! The shortest walk that wins from a given health, by A*.
//!
//! The nodes are the places where anything happens, and an arc is a shortest way across the floor
//! between them. Of two walks to one node with one memory, the later is kept only if it has more
//! health. The estimate is the distance to a win by way of the furthest thing still to collect, with
//! every lock open. It never overstates, so the first win is a shortest one.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::room::{RoomWord, health_after};

use crate::game::mechanics::Traits;
use crate::game::memory::{bits_of, has};
use crate::game::rulebook::Rulebook;
use crate::search::queue::{Queue, settle};
use crate::search::space::states::States;
use crate::search::work::{OutOfWork, Work};

/// A level with more nodes than this is not searched, nor one whose arcs take more visits to places.
const MOST_NODES: usize = 2500;
const MOST_VISITS: u64 = 80_000;
/// How many of the things to collect the estimate looks at.
const MOST_GOALS: usize = 12;

const FLOOR: u32 = u32::MAX;
const FAR: usize = usize::MAX / 4;

/// A way across the floor.
#[derive(Clone, Copy)]
struct Stretch {
    node: usize,
    steps: usize,
}

/// A walk, by its last arc.
#[derive(Clone, Copy)]
struct Reached {
    node: usize,
    steps: usize,
    hp: i64,
    before: usize,
    /// The number of its node and its memory, as far as the search tells memories apart.
    state: usize,
}

pub(super) struct StepGraph<'a> {
    book: &'a Rulebook,
    /// For each node, its place. Node 0 is where walks begin.
    places: Vec<usize>,
    /// For each place, its node or `FLOOR`.
    node_of: Vec<u32>,
    arcs: Vec<Vec<Stretch>>,
    /// For each node, the fewest steps to a place where the level can end.
    to_end: Vec<usize>,
    /// The bit of a thing to collect, and for each node the fewest steps to an end by way of it.
    by_goal: Vec<(usize, Vec<usize>)>,
    /// For each place, the last `round` of `cross` that saw it, and the place before it then.
    seen: Vec<(u32, u32)>,
    round: u32,
}

impl<'a> StepGraph<'a> {
    /// `None` means that the level is too large.
    pub fn new(book: &'a Rulebook, from: usize) -> Option<Self> {
        let mut places = vec![from];
        let mut node_of = vec![FLOOR; book.places()];
        node_of[from] = 0;
        for (place, node) in node_of.iter_mut().enumerate() {
            let contents = book.at(place);
            let is_node = if place < book.rooms.len() {
                !RoomWord(book.rooms[place]).is_wall()
                    && (book.effect(place) != 0
                        || !contents.mechanics.is_empty()
                        || book.is_exit(place))
            } else {
                contents.teleport.is_some()
            };
            if is_node && place != from {
                *node = places.len() as u32;
                places.push(place);
                if places.len() > MOST_NODES {
                    return None;
                }
            }
        }
        let seen = vec![(0, 0); book.places()];
        let mut graph = Self {
            book,
            places,
            node_of,
            arcs: Vec::new(),
            to_end: Vec::new(),
            by_goal: Vec::new(),
            seen,
            round: 0,
        };
        let visits = &mut Work(MOST_VISITS);
        for node in 0..graph.places.len() {
            let arcs = graph.cross(node, visits).ok()?;
            graph.arcs.push(arcs);
        }
        graph.estimate_distances();
        Some(graph)
    }

    /// The arcs out of a node, by a breadth-first search of the floor around it.
    fn cross(&mut self, node: usize, visits: &mut Work) -> Result<Vec<Stretch>, OutOfWork> {
        let from = self.places[node];
        let seen = self.seen.as_mut_slice();
        let node_of = self.node_of.as_slice();
        let mut arcs = Vec::new();
        let mut next = [0; 9];
        // Each entry is a place, and the steps that a walk has taken once it leaves that place.
        let mut open = vec![(from, usize::from(from < self.book.rooms.len()))];
        let mut done = 0;
        self.round += 1;
        while done < open.len() {
            let (place, steps) = open.as_slice()[done];
            let count = self.book.onward(place, &mut next);
            visits.spend(1)?;
            for &to in &next[..count] {
                if seen[to].0 != self.round {
                    seen[to] = (self.round, place as u32);
                    match node_of[to] {
                        FLOOR => open.push((to, steps + 1)),
                        node => arcs.push(Stretch { node: node as usize, steps }),
                    }
                }
            }
            done += 1;
        }
        Ok(arcs)
    }

    /// Fills in `to_end` and `by_goal`.
    fn estimate_distances(&mut self) {
        let book = self.book;
        let mut into = vec![Vec::new(); self.places.len()];
        for (node, arcs) in self.arcs.iter().enumerate() {
            arcs.iter().for_each(|arc| into[arc.node].push(Stretch { node, ..*arc }));
        }
        let places = &self.places;
        self.to_end = distances(&into, &|node| if book.can_end_in(places[node]) { 0 } else { FAR });
        for bit in bits_of(&book.goals).into_iter().take(MOST_GOALS) {
            let gives = |node: usize| {
                book.at(places[node])
                    .mechanics
                    .iter()
                    .any(|&mechanic| Traits::of(mechanic).bit == Some(bit))
            };
            let by_goal =
                distances(&into, &|node| if gives(node) { self.to_end[node] } else { FAR });
            self.by_goal.push((bit, by_goal));
        }
    }

    /// A lower bound on the steps from a node to a win.
    fn estimate(&self, node: usize, memory: &[u64]) -> usize {
        let left = self.by_goal.iter().filter(|(bit, _)| !has(memory, *bit));
        left.fold(self.to_end[node], |steps, (_, by_goal)| steps.max(by_goal[node]))
    }

    /// The places of a winning walk of fewer than `known` steps. Memories that differ only outside the
    /// bits of `told_apart` count as one, which makes the search smaller and no longer exact.
    pub fn search(
        &mut self,
        memory: &[u64],
        hp: i64,
        known: usize,
        told_apart: &[u64],
        work: &mut Work,
    ) -> Result<Option<Vec<usize>>, OutOfWork> {
        let book = self.book;
        let words = memory.len();
        let step_cost = i64::from(book.options.step_cost);
        let mut states = States::new(words);
        // For each state, the most health of a label that has been extended.
        let mut best = vec![0];
        let mut labels = vec![Reached {
            node: 0,
            steps: 0,
            hp,
            before: 0,
            state: states.number(usize::MAX, memory),
        }];
        let mut memories = memory.to_vec();
        let mut after = memory.to_vec();
        let mut key = memory.to_vec();
        let mut queue = Queue::default();
        queue.push(0, 0);
        while let Some((_, index)) = queue.pop() {
            let label = labels.as_slice()[index];
            let slot = index * words..(index + 1) * words;
            if label.hp <= best.as_slice()[label.state] {
                continue;
            } else if book.is_won(self.places.as_slice()[label.node], &memories[slot.clone()]) {
                return Ok(Some(self.places_of(&labels, index)));
            }
            best[label.state] = label.hp;
            for &Stretch { node, steps } in &self.arcs.as_slice()[label.node] {
                work.spend(words + book.room_steps / 16)?;
                let place = self.places.as_slice()[node];
                let last_cost = if steps == 0 { 0 } else { step_cost };
                let before_last = label.hp - (step_cost * steps as i64 - last_cost);
                after.copy_from_slice(&memories[slot.clone()]);
                if before_last < 1 || book.lock(&book.at(place).mechanics, &after).is_some() {
                    continue;
                }
                let change = book.arrive(None, place, &mut after) - last_cost;
                let hp = health_after(before_last, change, book.options.max_hp.into());
                let steps = label.steps + steps;
                let at_least = steps + self.estimate(node, &after);
                if hp < 1 || at_least >= known {
                    continue;
                }
                (0..words).for_each(|word| key[word] = after[word] & told_apart[word]);
                let state = states.number(node, &key);
                best.resize(states.len, 0);
                if hp > best.as_slice()[state] {
                    // Of equal estimates, the walk that has come furthest goes first.
                    queue.push((at_least as u64) << 32 | (known - steps) as u64, labels.len());
                    labels.push(Reached { node, steps, hp, before: index, state });
                    memories.extend_from_slice(&after);
                }
            }
        }
        Ok(None)
    }

    /// The walk of a label, place by place.
    fn places_of(&mut self, labels: &[Reached], mut index: usize) -> Vec<usize> {
        let mut places = vec![self.places[labels[index].node]];
        while index != 0 {
            let mut place = self.places[labels[index].node];
            index = labels[index].before;
            // This is run for the trail that it leaves in `seen`.
            _ = self.cross(labels[index].node, &mut Work(u64::MAX));
            loop {
                place = self.seen[place].1 as usize;
                places.push(place);
                if self.node_of[place] != FLOOR {
                    break;
                }
            }
        }
        places.reverse();
        places
    }
}

/// Dijkstra's algorithm along the arcs `into` each node, from the distances that `first` gives.
fn distances(into: &[Vec<Stretch>], first: &dyn Fn(usize) -> usize) -> Vec<usize> {
    let mut distances: Vec<i64> = (0..into.len()).map(|node| first(node) as i64).collect();
    settle(&mut distances, FAR as i64, &|to, relax| {
        into[to].iter().for_each(|arc| relax(arc.node, arc.steps as i64));
    });
    distances.into_iter().map(|distance| distance as usize).collect()
}
