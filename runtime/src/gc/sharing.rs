//! Shares marking between threads. Whoever has work keeps a part of it on offer, in one mailbox.

use alloc::boxed::Box;
use core::ptr::null_mut;
use core::sync::atomic::Ordering::{Relaxed, SeqCst};
use core::sync::atomic::{AtomicPtr, AtomicUsize};

use super::mark::Marker;
use crate::sync::Counter;

const SPINS: u32 = 2000;

static OFFER: AtomicPtr<Marker> = AtomicPtr::new(null_mut());
/// The parts that are on offer or being marked.
static PARTS: AtomicUsize = AtomicUsize::new(0);
/// Advances with each offer, and when the last part ends.
static NEWS: Counter = Counter::new();
static BLOCKS: AtomicUsize = AtomicUsize::new(0);

/// Finishes the marking, with any assistants that come. Returns how many blocks were marked.
pub fn lead(work: Marker) -> usize {
    mark_part(work);
    help();
    BLOCKS.swap(0, SeqCst)
}

/// Precedes [`lead`], and makes assistants stay.
pub fn open() {
    PARTS.store(1, SeqCst);
}

/// Takes offers until no work is left anywhere.
pub fn help() {
    loop {
        let seen = NEWS.get();
        if PARTS.load(SeqCst) == 0 {
            return;
        }
        match OFFER.swap(null_mut(), SeqCst) {
            none if none.is_null() => _ = NEWS.wait_until(SPINS, |now| now != seen),
            // SAFETY: it comes from a box, which the swap has made this thread's.
            part => mark_part(*unsafe { Box::from_raw(part) }),
        }
    }
}

fn mark_part(mut part: Marker) {
    part.mark_all::<true>();
    BLOCKS.fetch_add(part.blocks, SeqCst);
    if PARTS.fetch_sub(1, SeqCst) == 1 {
        NEWS.add(1);
    }
}

/// Puts what `split` gives on offer, unless something is already. If another thread has just done
/// the same, its part is returned for the caller to take over.
pub fn offer(split: impl FnOnce() -> Option<Marker>) -> Option<Marker> {
    if !OFFER.load(Relaxed).is_null() {
        return None;
    }
    let part = Box::into_raw(Box::new(split()?));
    PARTS.fetch_add(1, SeqCst);
    let displaced = OFFER.swap(part, SeqCst);
    NEWS.add(1);
    (!displaced.is_null()).then(|| {
        PARTS.fetch_sub(1, SeqCst);
        // SAFETY: as in `help`.
        *unsafe { Box::from_raw(displaced) }
    })
}
