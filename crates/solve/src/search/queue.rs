//! The textbook orders in which searches visit things: by rank, by distance, and by a flood.
//!
//! None is generic, so each is compiled once.

use alloc::vec::Vec;

use dungeon_blueprint::sorting::sort;

/// Some items by ascending rank. Those of equal rank stay in ascending order.
pub(crate) fn ranked(items: Vec<usize>, rank: &dyn Fn(usize) -> i64) -> Vec<usize> {
    let mut ranks: Vec<(i64, usize)> = items.into_iter().map(|item| (rank(item), item)).collect();
    sort(&mut ranks);
    ranks.into_iter().map(|(_, item)| item).collect()
}

/// Names each neighbour of a node to a callback, with the length of the arc to it.
pub(crate) type Neighbours<'a> = &'a dyn Fn(usize, &mut dyn FnMut(usize, i64));

/// Dijkstra's algorithm, from the nodes whose distance is below `far`. No arc is shorter than 0.
pub(crate) fn settle(distances: &mut [i64], far: i64, neighbours: Neighbours<'_>) {
    let mut queue = Queue::default();
    for (node, &distance) in distances.iter().enumerate() {
        if distance < far {
            queue.push(distance as u64, node);
        }
    }
    while let Some((distance, node)) = queue.pop() {
        if distance as i64 == distances[node] {
            neighbours(node, &mut |next, length| {
                if distance as i64 + length < distances[next] {
                    distances[next] = distance as i64 + length;
                    queue.push(distances[next] as u64, next);
                }
            });
        }
    }
}

/// Names each node that follows one to a callback.
pub type Successors<'a> = &'a mut dyn FnMut(usize, &mut dyn FnMut(usize));

/// For each of `len` nodes, whether it is one of the `open` ones or can be reached from them.
pub fn flood(len: usize, mut open: Vec<usize>, successors: Successors<'_>) -> Vec<bool> {
    let mut is_reached = vec![false; len];
    open.iter().for_each(|&node| is_reached[node] = true);
    while let Some(node) = open.pop() {
        successors(node, &mut |next| {
            if !core::mem::replace(&mut is_reached[next], true) {
                open.push(next);
            }
        });
    }
    is_reached
}

/// Gives items back by ascending key, and items of equal keys in ascending order. It is quick when
/// unoptimised, where `BinaryHeap` is mostly calls.
#[derive(Default)]
pub struct Queue(Vec<u128>);

impl Queue {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn least(&self) -> Option<u64> {
        self.0.first().map(|entry| (entry >> 64) as u64)
    }

    pub fn push(&mut self, key: u64, item: usize) {
        let entry = (key as u128) << 64 | item as u128;
        self.0.push(entry);
        let heap = self.0.as_mut_slice();
        let mut i = heap.len() - 1;
        while i > 0 && heap[(i - 1) >> 1] > entry {
            heap[i] = heap[(i - 1) >> 1];
            i = (i - 1) >> 1;
        }
        heap[i] = entry;
    }

    /// The next item, which comes only once however often it was pushed with its key.
    pub(crate) fn pop_all_copies(&mut self) -> Option<usize> {
        let first = *self.0.first()?;
        while self.0.first() == Some(&first) {
            self.pop();
        }
        Some(first as u64 as usize)
    }

    pub fn pop(&mut self) -> Option<(u64, usize)> {
        let last = self.0.pop()?;
        let heap = self.0.as_mut_slice();
        let mut least = last;
        if let [first, ..] = *heap {
            least = first;
            let mut i = 0;
            let mut child = 1;
            while child < heap.len() {
                if child + 1 < heap.len() && heap[child + 1] < heap[child] {
                    child += 1;
                }
                if last <= heap[child] {
                    break;
                }
                heap[i] = heap[child];
                i = child;
                child = (child << 1) + 1;
            }
            heap[i] = last;
        }
        Some(((least >> 64) as u64, least as u64 as usize))
    }
}
