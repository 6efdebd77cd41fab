//! The shortest walk that wins from a given health, by A*.
//!
//! The nodes are the places where anything happens, and an arc is a shortest way across the floor
//! between them. Of two walks to one node with one memory, the later is kept only if it has more
//! health. The estimate is the distance to a win by way of the furthest thing still to collect, with
//! every lock open. It never overstates, so the first win is a shortest one.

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
const FAR: i64 = 1 << 30;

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
    /// For each node, the fewest steps to a place where the level can end. The first list is for any walk,
    /// and each other for a walk by way of the thing to collect that has this bit.
    estimates: Vec<(Option<usize>, Vec<i64>)>,
    /// For each place, the last `round` of `cross` that saw it, and the place before it then.
    seen: Vec<(u32, u32)>,
    round: u32,
}

impl<'a> StepGraph<'a> {
    /// `None` means that the level is too large.
    pub fn new(book: &'a Rulebook, from: usize) -> Option<Self> {
        let is_node = |&place: &usize| match book.rooms.get(place) {
            Some(&word) if RoomWord(word).is_wall() => false,
            Some(_) => {
                book.effect(place) != 0
                    || !book.at(place).mechanics.is_empty()
                    || book.is_exit(place)
            }
            None => book.at(place).teleport.is_some(),
        };
        let others = (0..book.places()).filter(|place| *place != from && is_node(place));
        let places: Vec<usize> = [from].into_iter().chain(others.take(MOST_NODES)).collect();
        if places.len() > MOST_NODES {
            return None;
        }
        let mut node_of = vec![FLOOR; book.places()];
        places.iter().zip(0..).for_each(|(&place, node)| node_of[place] = node);
        let seen = vec![(0, 0); book.places()];
        let mut graph =
            Self { book, places, node_of, arcs: Vec::new(), estimates: Vec::new(), seen, round: 0 };
        let visits = &mut Work(MOST_VISITS);
        let arcs = (0..graph.places.len()).map(|node| graph.cross(node, visits).ok());
        graph.arcs = arcs.collect::<Option<_>>()?;
        graph.estimates = graph.distances_to_ends();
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
            visits.spend(1)?;
            for &to in self.book.onward(place, &mut next) {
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

    /// The `estimates`, by Dijkstra's algorithm backwards along the arcs.
    fn distances_to_ends(&self) -> Vec<(Option<usize>, Vec<i64>)> {
        let Self { book, places, .. } = self;
        let mut into = vec![Vec::new(); places.len()];
        for (node, arcs) in self.arcs.iter().enumerate() {
            arcs.iter().for_each(|arc| into[arc.node].push((node, arc.steps as i64)));
        }
        let distances = |first: &dyn Fn(usize) -> Option<i64>| {
            let mut all: Vec<_> =
                (0..places.len()).map(|node| first(node).unwrap_or(FAR)).collect();
            settle(&mut all, FAR, &|to, relax| into[to].iter().for_each(|arc| relax(arc.0, arc.1)));
            all
        };
        let mut all = vec![(None, distances(&|node| book.can_end_in(places[node]).then_some(0)))];
        for bit in bits_of(&book.goals).into_iter().take(MOST_GOALS).map(Some) {
            let gives =
                |place| book.at(place).mechanics.iter().any(|&it| Traits::of(it).bit == bit);
            all.push((bit, distances(&|node| gives(places[node]).then_some(all[0].1[node]))));
        }
        all
    }

    /// A lower bound on the steps from a node to a win.
    fn estimate(&self, node: usize, memory: &[u64]) -> usize {
        let left = self.estimates.iter().filter(|(bit, _)| bit.is_none_or(|bit| !has(memory, bit)));
        left.fold(0, |steps, (_, distances)| steps.max(distances[node])) as usize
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
        let state = states.number(usize::MAX, memory);
        let mut labels = vec![Reached { node: 0, steps: 0, hp, before: 0, state }];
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
            let place = self.places[labels[index].node];
            index = labels[index].before;
            // This is run for the trail that it leaves in `seen`.
            _ = self.cross(labels[index].node, &mut Work(u64::MAX));
            let before = |&place: &usize| Some(self.seen[place].1 as usize);
            let floor = core::iter::successors(before(&place), before);
            places.extend(floor.take_while(|&place| self.node_of[place] == FLOOR));
            places.push(self.places[labels[index].node]);
        }
        places.reverse();
        places
    }
}
