//! How much a state holds on the heap, judged by what its `Hash` writes.

use core::hash::{Hash, Hasher};

/// What a list takes beside its items and its length: a pointer, a capacity, and the allocator's own bytes.
const LIST_BYTES: usize = 40;

/// A hasher that only counts.
#[derive(Default)]
struct ByteCount {
    bytes: usize,
    is_after_usize: bool,
}

impl Hasher for ByteCount {
    /// A list writes its length as a `usize` and then its items, so that is taken for a list.
    fn write(&mut self, bytes: &[u8]) {
        let begins_a_list = core::mem::take(&mut self.is_after_usize);
        self.bytes += bytes.len() + if begins_a_list { LIST_BYTES } else { 0 };
    }

    fn write_usize(&mut self, _: usize) {
        self.bytes += size_of::<usize>();
        self.is_after_usize = true;
    }

    /// An enum writes its variant as an `isize`, but stores it in a byte.
    fn write_isize(&mut self, _: isize) {
        self.write(&[0]);
    }

    fn finish(&self) -> u64 {
        self.bytes as u64
    }
}

/// An estimate of the bytes that a state takes beyond its `size_of`.
pub(crate) fn heap_bytes<S: Hash>(state: &S) -> usize {
    let mut count = ByteCount::default();
    state.hash(&mut count);
    count.bytes.saturating_sub(size_of::<S>())
}
