//! A major collection, and the budget that decides when the next is due.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};

use super::mark::Marker;
use super::space::{BASE, SPACE};
use super::statistics::{COMPACTIONS, DIRECT_BYTES, MAJOR_COLLECTIONS, PROMOTED_BYTES};
use super::{
    Collection, assistants, bitmap, compact, customs, ephemerons, for_each_stack, nepotism, verify,
    visit_record,
};
use crate::domain::Domain;
use crate::stack::{release_spare_segments, sweep_fibers};
use crate::world::Stopped;
use crate::{os, roots, settings, text};

/// Added to every budget, so that a small heap is not collected over and over.
const BASE_BUDGET: usize = 8 << 20;

/// Less live data than this is marked before an assistant would be of use.
const WORTH_SHARING: usize = 4 << 20;

/// A stack keeps this much of its unused segments through a major collection.
const SPARE_STACK: usize = 64 << 20;

/// What may still be allocated, in and outside the heap, before a collection is due.
static BUDGET: AtomicIsize = AtomicIsize::new(BASE_BUDGET as isize);
static IS_WATCHED: AtomicBool = AtomicBool::new(false);
static IS_CHURNING: AtomicBool = AtomicBool::new(false);
/// All that had entered the heap by the last collection.
static ADDED_BEFORE: AtomicUsize = AtomicUsize::new(0);
static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);
static LIVE_BLOCKS: AtomicUsize = AtomicUsize::new(0);

/// Whether most of what entered the heap between the last two collections only replaced garbage.
pub fn is_churning() -> bool {
    IS_CHURNING.load(Relaxed)
}

pub fn live_blocks() -> usize {
    LIVE_BLOCKS.load(Relaxed)
}

/// As of the last major collection.
pub fn live_bytes() -> usize {
    LIVE_BYTES.load(Relaxed)
}

/// What may be allocated between two collections, when this much is alive.
fn budget_for(live: usize) -> usize {
    (live / 100).saturating_mul(settings::SPACE_OVERHEAD.get()).min(1 << 46) + BASE_BUDGET
}

pub fn budget() -> usize {
    budget_for(live_bytes())
}

pub fn budget_left() -> usize {
    BUDGET.load(Relaxed).max(0) as usize
}

pub fn is_due(about_to_allocate: usize) -> bool {
    BUDGET.load(Relaxed) < about_to_allocate as isize
}

/// Young allocation counts a little, so that even a program that promotes nothing loses its old
/// garbage in the end; and sooner if it can tell.
pub fn note_young(bytes: usize) {
    let discount = if is_watched() { 64 } else { 512 };
    note_allocated((bytes / discount) as isize);
}

/// OCaml would put such a block in the major heap. A program that can tell gets that pace.
pub fn note_large_young(bytes: usize) {
    if is_watched() {
        note_allocated(bytes as isize);
    }
}

/// The program has a finaliser or a weak pointer.
pub fn note_watcher() {
    IS_WATCHED.store(true, Relaxed);
}

pub fn is_watched() -> bool {
    IS_WATCHED.load(Relaxed)
}

pub fn note_allocated(bytes: isize) {
    BUDGET.fetch_sub(bytes, Relaxed);
}

/// Counts memory outside the heap that only a major collection can free.
pub fn note_external(bytes: usize) {
    BUDGET.fetch_sub(bytes.min(1 << 46) as isize, Relaxed);
    if is_due(0) {
        super::request(Collection::Major);
    }
}

/// The nurseries are empty, and the world is stopped.
pub fn collect(stopped: &mut Stopped, kind: Collection) {
    stopped.free_vacant();
    let domains = &stopped.domains;
    if kind == Collection::Compacting {
        SPACE.lock().trim(0);
    }
    release_spare_segments(if kind == Collection::Compacting { 0 } else { SPARE_STACK });
    mark(stopped, kind < Collection::Counting && live_bytes() > WORTH_SHARING);
    ephemerons::sweep();
    for domain in domains {
        domain.finalisers.borrow_mut().after_major();
        domain.allocator.borrow_mut().release();
    }
    let external = customs::sweep() + sweep_fibers(domains);

    let mut space = SPACE.lock();
    let end = space.frontier();
    if kind == Collection::Compacting {
        compact::compact(domains, end);
    }
    let live = space.sweep();
    if settings::stress() {
        verify::check_and_poison(end);
    }
    bitmap::cells(end).fill(0);
    // Memory outside the heap costs little to mark, so it earns less patience.
    let budget = budget_for(live + external / 8);
    if kind == Collection::Compacting {
        space.trim(0);
        COMPACTIONS.add(1);
    } else {
        space.trim(4 * budget + (64 << 20));
    }
    BUDGET.store(budget as isize, Relaxed);
    let gained = live.saturating_sub(LIVE_BYTES.swap(live, Relaxed));
    let added = PROMOTED_BYTES.get() + DIRECT_BYTES.get();
    IS_CHURNING.store(gained < (added - ADDED_BEFORE.swap(added, Relaxed)) / 2, Relaxed);
    nepotism::note_major();
    MAJOR_COLLECTIONS.add(1);
    if settings::VERBOSITY.get() & 1 != 0 {
        let mut line = Vec::new();
        let sizes = [("major collection: live kB ", live >> 10), (" of ", (end - BASE) >> 10)];
        text::push_labelled(&mut line, &sizes);
        os::write_stderr(&[&line, b"\n"]);
    }
}

pub fn add_roots(domains: &[&Domain], marker: &mut Marker) {
    roots::visit_globals(&mut |slot| marker.add_root(slot));
    for domain in domains {
        visit_record(domain, &mut |slot| marker.add_root(slot));
        domain.finalisers.borrow_mut().visit_strong(&mut |slot| marker.add_root(slot));
        for_each_stack(domain, |top| marker.add_fiber(top));
    }
}

fn mark(stopped: &Stopped, may_share: bool) {
    let domains = &stopped.domains;
    let mut marker = Marker::default();
    add_roots(domains, &mut marker);
    if may_share && (stopped.helpers > 0 || assistants::exist()) {
        marker.finish_shared(stopped);
    }
    ephemerons::mark_to_fixpoint(&mut marker);
    let mut resurrected = false;
    for domain in domains {
        resurrected |= domain.finalisers.borrow_mut().resurrect(&mut marker);
    }
    if resurrected {
        ephemerons::mark_to_fixpoint(&mut marker);
    }
    LIVE_BLOCKS.store(marker.blocks, Relaxed);
}
