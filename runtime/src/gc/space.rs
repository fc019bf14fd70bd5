//! The major heap's address range, and its free holes, sorted into bins by size.

use alloc::vec::Vec;

use mlc_abi::value::WORD;

use super::{assistants, bitmap, huge_pages, major};
use crate::os::{self, HUGE_PAGE};
use crate::sync::Lock;
use crate::value::Value;

/// The heap is one range at a fixed address, so that membership and mark bits are arithmetic.
pub const BASE: usize = 0x3000_0000_0000;
const SPAN_SHIFT: u32 = 43;

/// Smaller gaps stay unused until a neighbour dies.
const SMALLEST_HOLE: usize = 4 * WORD;
/// Holes below this size make promotion slow, so they are the last to be used.
const ROOMY_HOLE: usize = 256;
/// What an allocator takes at a time.
const BATCH_BYTES: usize = 32 << 10;
/// Memory is faulted in ahead of the frontier by an eighth of the heap, up to this.
const MOST_PREFAULTED: usize = 16 << 20;
/// Beyond this address, huge pages pay however long they take to come.
const LARGE: usize = BASE + (64 << 20);
const BINS: usize = SPAN_SHIFT as usize + 1;

pub fn contains(value: Value) -> bool {
    value.0.rotate_right(1) >> (SPAN_SHIFT - 1) == BASE >> SPAN_SHIFT
}

#[derive(Clone, Copy, Default)]
pub struct Hole {
    pub start: usize,
    pub end: usize,
}

impl Hole {
    pub fn bytes(self) -> usize {
        self.end - self.start
    }

    #[inline(always)]
    pub fn take(&mut self, bytes: usize) -> Option<usize> {
        let address = self.start;
        (address + bytes <= self.end).then(|| {
            self.start += bytes;
            address
        })
    }
}

pub struct Space {
    /// Everything from here to `mapped_end` is free, and in no bin.
    frontier: usize,
    mapped_end: usize,
    /// Bin `n` holds holes of at least `2^n` bytes, the lowest address last.
    bins: [Vec<Hole>; BINS],
    /// The bytes in holes of at least `ROOMY_HOLE`.
    roomy_bytes: usize,
    pub peak_bytes: usize,
}

pub static SPACE: Lock<Space> = Lock::new(Space {
    frontier: BASE,
    mapped_end: BASE,
    bins: [const { Vec::new() }; BINS],
    roomy_bytes: 0,
    peak_bytes: 0,
});

fn bin_of(bytes: usize) -> usize {
    bytes.ilog2() as usize
}

/// Whether `bytes` can be promoted, mapping more addresses if need be.
pub fn reserve(bytes: usize) -> bool {
    let mut space = SPACE.lock();
    // Only part of a hole is sure to be of use.
    let missing = (bytes + 2 * BATCH_BYTES).saturating_sub(space.roomy_bytes / 2);
    // A compaction starts by unmapping this, to have room for its own tables.
    let headroom = (space.frontier - BASE) / 32 + HUGE_PAGE;
    space.map_beyond_frontier(missing + headroom)
}

impl Space {
    pub fn frontier(&self) -> usize {
        self.frontier
    }

    fn map_beyond_frontier(&mut self, bytes: usize) -> bool {
        let end = (self.frontier + bytes).next_multiple_of(HUGE_PAGE);
        if end <= self.mapped_end {
            return true;
        }
        if end > BASE + (1 << SPAN_SHIFT) || !os::map(self.mapped_end, end - self.mapped_end) {
            return false;
        }
        if !bitmap::map(self.mapped_end, end) {
            // SAFETY: it was mapped just now.
            unsafe { os::unmap(self.mapped_end, end - self.mapped_end) };
            return false;
        }
        let start = self.mapped_end.max(LARGE).min(end);
        os::prefer_huge_pages(start, end - start);
        self.mapped_end = end;
        true
    }

    fn advance_frontier(&mut self, bytes: usize) -> Option<Hole> {
        let retry = |space: &mut Space| {
            crate::stack::release_spare_segments(0);
            space.map_beyond_frontier(bytes)
        };
        (self.map_beyond_frontier(bytes) || retry(self)).then(|| {
            self.frontier += bytes;
            self.note_growth();
            Hole { start: self.frontier - bytes, end: self.frontier }
        })
    }

    /// The first huge page that the heap has never reached. A tiny heap is better off without.
    fn fresh_page(&self) -> usize {
        BASE + self.peak_bytes.next_multiple_of(HUGE_PAGE).max(HUGE_PAGE)
    }

    fn note_growth(&mut self) {
        let size = self.frontier - BASE;
        let fresh_page = self.fresh_page();
        self.peak_bytes = self.peak_bytes.max(size);
        if self.frontier <= fresh_page {
            return;
        }
        huge_pages::try_for(fresh_page, self.fresh_page().min(LARGE));
        if self.frontier < LARGE && !huge_pages::are_slow() {
            return;
        }
        // The next collection may end the growth.
        let ahead = (size / 8).clamp(HUGE_PAGE, MOST_PREFAULTED).min(major::budget_left());
        // Mapping has to wait for any prefaulting, so it is done in long strides.
        let is_mapped = self.frontier + ahead + size / 4 <= self.mapped_end;
        let mut map = || os::has_room(4 * size) && self.map_beyond_frontier(ahead + size);
        if assistants::exist() && (is_mapped || map()) {
            assistants::prefault(self.frontier.next_multiple_of(HUGE_PAGE), self.frontier + ahead);
        }
    }

    fn add(&mut self, hole: Hole) {
        if hole.bytes() >= ROOMY_HOLE {
            self.roomy_bytes += hole.bytes();
        }
        if hole.bytes() >= SMALLEST_HOLE {
            self.bins[bin_of(hole.bytes())].push(hole);
        }
    }

    /// Removes up to `bytes` of a hole.
    fn remove(&mut self, bin: usize, index: usize, bytes: usize) -> Hole {
        let hole = self.bins[bin].swap_remove(index);
        if hole.bytes() >= ROOMY_HOLE {
            self.roomy_bytes -= hole.bytes();
        }
        let end = hole.end.min(hole.start + bytes);
        self.add(Hole { start: end, end: hole.end });
        Hole { start: hole.start, end }
    }

    pub fn give_back(&mut self, hole: Hole) {
        major::note_allocated(-(hole.bytes() as isize));
        self.add(hole);
    }

    /// Adds holes for small blocks; none if memory is exhausted. If they are the first in a page
    /// of a large, growing heap, returns its address.
    pub fn take_batch(&mut self, batch: &mut Vec<Hole>) -> Option<usize> {
        let fresh_page = self.fresh_page();
        let roomy = bin_of(ROOMY_HOLE);
        let mut taken = 0;
        for bin in (roomy..BINS).chain((0..roomy).rev()) {
            while taken < BATCH_BYTES && !self.bins[bin].is_empty() {
                let hole = self.remove(bin, self.bins[bin].len() - 1, BATCH_BYTES);
                taken += hole.bytes();
                batch.push(hole);
            }
        }
        if taken == 0 {
            batch.extend(self.advance_frontier(BATCH_BYTES));
            taken = BATCH_BYTES;
        }
        batch.reverse();
        major::note_allocated(taken as isize);
        (self.frontier > fresh_page && fresh_page >= LARGE).then_some(fresh_page)
    }

    /// A hole of at least `bytes`, from the smallest bin that readily has one.
    pub fn take_fitting(&mut self, bytes: usize) -> Option<Hole> {
        const CANDIDATES: usize = 16;
        let wanted = if bytes < BATCH_BYTES { BATCH_BYTES / bytes * bytes } else { bytes };
        let found = (bin_of(bytes)..BINS).find_map(|bin| {
            let mut newest = self.bins[bin].iter().enumerate().rev().take(CANDIDATES);
            newest.find(|(_, hole)| hole.bytes() >= bytes).map(|(index, _)| (bin, index))
        });
        let hole = match found {
            Some((bin, index)) => self.remove(bin, index, wanted),
            None => self.advance_frontier(wanted)?,
        };
        major::note_allocated(hole.bytes() as isize);
        Some(hole)
    }

    /// Makes the gaps between marked blocks the holes, and returns the marked bytes.
    pub fn sweep(&mut self) -> usize {
        self.bins.iter_mut().for_each(Vec::clear);
        self.roomy_bytes = 0;
        let (mut gap_start, mut marked) = (BASE, 0);
        for run in bitmap::marked_runs(self.frontier) {
            self.add(Hole { start: gap_start, end: run.start });
            gap_start = run.end;
            marked += run.len();
        }
        self.bins.iter_mut().for_each(|bin| bin.reverse());
        self.frontier = gap_start;
        marked
    }

    /// Unmaps the free addresses that lie more than `kept` bytes beyond the frontier.
    pub fn trim(&mut self, kept: usize) {
        let end = self.frontier.saturating_add(kept).min(self.mapped_end);
        let end = end.next_multiple_of(HUGE_PAGE);
        if end < self.mapped_end {
            // SAFETY: nothing lies beyond the frontier.
            unsafe {
                os::unmap(end, self.mapped_end - end);
                bitmap::unmap(end, self.mapped_end);
            }
            self.mapped_end = end;
        }
    }
}
