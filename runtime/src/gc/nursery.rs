//! A domain's nursery, whose size adapts: small enough for the caches while little survives, and
//! larger when more time to die would pay.

use core::cell::Cell;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mlc_abi::heap::{NURSERY_OFFSET, NURSERY_SLACK};
use mlc_abi::value::{MAX_YOUNG_WORDS, WORD};

use super::{huge_pages, major, verify};
use crate::domain::Domain;
use crate::os::{self, HUGE_PAGE, PAGE};
use crate::settings;

/// How far the runtime's own allocations may overrun a nursery.
pub const RUNTIME_SLACK: usize = 256 << 10;
const SLACK: usize = NURSERY_SLACK + RUNTIME_SLACK;

const SMALLEST: usize = 256 << 10;
/// For a nursery whose collections keep other domains waiting.
const SMALLEST_DISTURBING: usize = 4 << 20;
const LARGEST: usize = 16 << 20;
const LARGEST_FIXED: usize = 1 << 30;
const SMALLEST_FIXED: usize = 4096 * WORD;
/// Arrays and strings up to this size are allocated young, in a large enough nursery.
const LARGEST_BLOCK: usize = 128 << 10;

/// The size is judged each time this many nurseries' worth has been allocated.
const WINDOW: usize = 4;
/// It doubles if more than one byte in this many survived, and halves below one in the next.
const GROW_RATIO: usize = 64;
const SHRINK_RATIO: usize = 1024;
/// Survivors of a nursery beyond this size miss the caches, so it takes more to grow further.
const CACHED: usize = 4 << 20;
const UNCACHED_GROW_RATIO: usize = 8;

pub struct Nursery {
    boundary: usize,
    size: Cell<usize>,
    mapped: Cell<usize>,
    largest_block_words: Cell<usize>,
    /// Memory has run short, and has not been plentiful since.
    is_rationed: Cell<bool>,
    allocated_in_window: Cell<usize>,
    work_in_window: Cell<usize>,
    /// Bytes outside the heap that young custom blocks own.
    pub external_bytes: Cell<usize>,
    /// The words allocated before the last collection, less those of the record's past domains.
    pub past_words: Cell<usize>,
}

fn fixed_size() -> Option<usize> {
    let bytes = settings::NURSERY_WORDS.get().saturating_mul(WORD);
    let chosen = (bytes != 0).then(|| bytes.clamp(SMALLEST_FIXED, LARGEST_FIXED));
    if settings::stress() { Some(0) } else { chosen }
}

static TOTAL_BYTES: AtomicUsize = AtomicUsize::new(0);

/// The size of all nurseries together.
pub fn total_bytes() -> usize {
    TOTAL_BYTES.load(Relaxed)
}

impl Nursery {
    pub fn create(domain_address: usize) -> Option<Nursery> {
        let boundary = domain_address + NURSERY_OFFSET as usize;
        // A new domain may be short-lived, so it maps little, like the first.
        if !os::map(boundary - SLACK, SLACK + SMALLEST) {
            return None;
        }
        let nursery = Nursery {
            boundary,
            size: Cell::new(SMALLEST),
            mapped: Cell::new(SMALLEST),
            largest_block_words: Cell::new(MAX_YOUNG_WORDS),
            is_rationed: Cell::new(false),
            allocated_in_window: Cell::new(0),
            work_in_window: Cell::new(0),
            external_bytes: Cell::new(0),
            past_words: Cell::new(0),
        };
        TOTAL_BYTES.fetch_add(SMALLEST, Relaxed);
        nursery.resize(fixed_size().unwrap_or(SMALLEST));
        Some(nursery)
    }

    /// The nursery is full once the allocation pointer is below this.
    pub fn boundary(&self) -> usize {
        self.boundary
    }

    /// The allocation pointer of the empty nursery.
    pub fn start(&self) -> usize {
        self.boundary + self.size()
    }

    pub fn size(&self) -> usize {
        self.size.get()
    }

    pub fn largest_block_words(&self) -> usize {
        self.largest_block_words.get()
    }

    /// Keeps the old size if there is no memory for the new. The nursery must be empty.
    fn resize(&self, size: usize) {
        let mapped = self.mapped.get();
        if size > mapped {
            let wanted = size.next_multiple_of(PAGE);
            if !os::map(self.boundary + mapped, wanted - mapped) {
                return;
            }
            self.mapped.set(wanted);
            let fresh = self.boundary + mapped.next_multiple_of(HUGE_PAGE);
            huge_pages::try_for(fresh, self.boundary + wanted);
        }
        if size != self.size() {
            TOTAL_BYTES.fetch_add(size.wrapping_sub(self.size.replace(size)), Relaxed);
        }
        self.largest_block_words.set(((size / 4).min(LARGEST_BLOCK) / WORD).max(MAX_YOUNG_WORDS));
    }

    /// Empties the nursery after a collection that copied or scanned `work` bytes.
    pub fn reset(&self, domain: &Domain, work: usize, has_stopped_others: bool) {
        let allocated = domain.young_bytes();
        if settings::stress() {
            verify::poison(domain.young.get() - WORD, self.start() - WORD);
        }
        self.past_words.update(|words| words.wrapping_add(allocated / WORD));
        super::statistics::YOUNG_BYTES.add(allocated);
        major::note_young(allocated);
        self.external_bytes.set(0);
        let is_disturbing = has_stopped_others && domain.nursery_is_full();
        let least = if is_disturbing { SMALLEST_DISTURBING } else { SMALLEST };
        self.resize(fixed_size().unwrap_or_else(|| self.adapted_size(allocated, work, least)));
        domain.young.set(self.start());
    }

    fn adapted_size(&self, allocated: usize, work: usize, least: usize) -> usize {
        let size = self.size();
        self.is_rationed.update(|was| was && !os::has_room(4 * LARGEST));
        // A collection that was asked for says little about the right size.
        if allocated < size / 2 || self.is_rationed.get() {
            return size;
        }
        let allocated = self.allocated_in_window.take() + allocated;
        let work = self.work_in_window.take() + work;
        let grow_ratio = if size < CACHED { GROW_RATIO } else { UNCACHED_GROW_RATIO };
        let wanted = if work * grow_ratio > allocated.max(WINDOW * size) {
            size * 2
        } else if allocated < WINDOW * size {
            self.allocated_in_window.set(allocated);
            self.work_in_window.set(work);
            size
        } else if work * SHRINK_RATIO < allocated {
            size / 2
        } else {
            size
        };
        let largest = (major::live_bytes() / 8).next_power_of_two().clamp(LARGEST, 4 * LARGEST);
        // More time to die is of no use to data that is there to stay.
        wanted.clamp(least, if major::is_churning() { largest } else { size.max(CACHED) })
    }

    /// Gives back the memory of an empty nursery, as memory has run short.
    pub fn shrink(&self, domain: &Domain) {
        self.is_rationed.set(true);
        let spare = self.mapped.replace(SMALLEST) - SMALLEST;
        // SAFETY: the nursery is empty, and will not reach there.
        unsafe { os::unmap(self.boundary + SMALLEST, spare) };
        self.resize(self.size().min(SMALLEST));
        domain.young.set(self.start());
    }
}

impl Drop for Nursery {
    fn drop(&mut self) {
        TOTAL_BYTES.fetch_sub(self.size(), Relaxed);
        // SAFETY: its domain has ended.
        unsafe { os::unmap(self.boundary - SLACK, SLACK + self.mapped.get()) };
    }
}
