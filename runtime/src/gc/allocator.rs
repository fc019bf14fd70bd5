//! A domain's bump allocator over the holes of the major heap.

use alloc::vec::Vec;

use super::promote::Reference;
use super::space::{Hole, SPACE};
use crate::os::{self, HUGE_PAGE};
use crate::world;

/// A larger block that does not fit leaves the current hole to the small ones that follow.
const SMALL_BYTES: usize = 128;

/// The bytes that one domain has put in the major heap.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub promoted: usize,
    pub direct: usize,
}

#[derive(Default)]
pub struct Allocator {
    pub(super) hole: Hole,
    /// Holes taken from the heap in one batch.
    batch: Vec<Hole>,
    medium_hole: Hole,
    /// Promotion's stack, kept for its capacity.
    pub(super) pending: Vec<Reference>,
    pub totals: Totals,
}

impl Allocator {
    pub fn allocate(&mut self, bytes: usize) -> Option<usize> {
        if bytes > SMALL_BYTES {
            return self.allocate_medium(bytes);
        }
        loop {
            if let Some(address) = self.hole.take(bytes) {
                return Some(address);
            }
            if self.batch.is_empty() {
                self.refill();
            }
            self.hole = self.batch.pop()?;
        }
    }

    fn refill(&mut self) {
        let entered_page = SPACE.lock().take_batch(&mut self.batch);
        // Domains that met in a fresh page would each have the kernel clear one.
        if let Some(page) = entered_page.filter(|_| world::has_domains()) {
            os::populate(page + HUGE_PAGE, HUGE_PAGE);
        }
    }

    fn allocate_medium(&mut self, bytes: usize) -> Option<usize> {
        self.medium_hole.take(bytes).or_else(|| {
            let mut space = SPACE.lock();
            space.give_back(core::mem::take(&mut self.medium_hole));
            self.medium_hole = space.take_fitting(bytes)?;
            self.medium_hole.take(bytes)
        })
    }

    #[inline(never)]
    pub(super) fn allocate_or_exit(&mut self, bytes: usize) -> usize {
        if bytes > u32::MAX as usize {
            crate::abort("the heap is corrupt: a young pointer leads to no block");
        }
        self.allocate(bytes).unwrap_or_else(|| crate::out_of_memory())
    }

    /// Forgets the holes, which a major collection is about to find again.
    pub(super) fn release(&mut self) {
        self.hole = Hole::default();
        self.medium_hole = Hole::default();
        self.batch.clear();
    }
}
