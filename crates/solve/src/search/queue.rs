//! A priority queue that is quick when unoptimised, where `BinaryHeap` is mostly calls.

use alloc::vec::Vec;

/// Gives items back by ascending key, and items of equal keys in ascending order.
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
