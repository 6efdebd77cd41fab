//! A stable sort that is compiled once. The standard sort is compiled again for each type and each key,
//! which users would pay for on each cold build.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// Puts items in ascending order.
pub fn sort<T: Ord>(items: &mut [T]) {
    for (a, b) in swaps(items.len(), &|a, b| items[a].cmp(&items[b])) {
        items.swap(a, b);
    }
}

/// Puts items in the ascending order of their keys. Those with equal keys keep their order.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for (a, b) in swaps(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b]))) {
        items.swap(a, b);
    }
}

/// The swaps that sort `len` items, which `compare` is given by their indices.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    // For each place, the index of the item that belongs there.
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for first in 0..len {
        let mut place = first;
        while sources[place] != first {
            swaps.push((place, sources[place]));
            place = core::mem::replace(&mut sources[place], place);
        }
        sources[place] = place;
    }
    swaps
}
