//! The collector's counters.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::space::{BASE, SPACE};

pub struct Total(AtomicUsize);

impl Total {
    pub const fn new() -> Total {
        Total(AtomicUsize::new(0))
    }

    /// Returns the total before.
    pub fn add(&self, amount: usize) -> usize {
        self.0.fetch_add(amount, Relaxed)
    }

    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }
}

pub static MINOR_COLLECTIONS: Total = Total::new();
pub static MAJOR_COLLECTIONS: Total = Total::new();
pub static FORCED_COLLECTIONS: Total = Total::new();
pub static COMPACTIONS: Total = Total::new();
pub static PROMOTED_BYTES: Total = Total::new();
/// Blocks allocated straight in the major heap.
pub static DIRECT_BYTES: Total = Total::new();
/// Allocated in every nursery, up to its last collection.
pub static YOUNG_BYTES: Total = Total::new();

pub struct HeapSize {
    pub bytes: usize,
    pub peak_bytes: usize,
    pub live_bytes: usize,
    pub live_blocks: usize,
}

pub fn heap_size() -> HeapSize {
    let space = SPACE.lock();
    HeapSize {
        bytes: space.frontier() - BASE,
        peak_bytes: space.peak_bytes,
        live_bytes: super::major::live_bytes(),
        live_blocks: super::major::live_blocks(),
    }
}
