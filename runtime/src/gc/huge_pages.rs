//! Huge pages for a modest heap, for as long as they come quickly.
//!
//! One usually takes a tenth of the time of its small pages. It takes ten times as long as they do
//! if the kernel must compact memory for it, or a hypervisor has taken the free ones back.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::os::{self, HUGE_PAGE, PAGE};

const SLOW_NANOSECONDS: i64 = 1_000_000;

static ARE_SLOW: AtomicBool = AtomicBool::new(false);

pub fn are_slow() -> bool {
    ARE_SLOW.load(Relaxed)
}

/// Asks for them in an untouched range, unless its first one is slow, or an earlier one was.
pub fn try_for(start: usize, end: usize) {
    if are_slow() || end < start + HUGE_PAGE {
        return;
    }
    os::prefer_huge_pages(start, HUGE_PAGE);
    let before = os::nanoseconds(libc::CLOCK_MONOTONIC);
    os::populate(start, PAGE);
    if os::nanoseconds(libc::CLOCK_MONOTONIC) - before > SLOW_NANOSECONDS {
        ARE_SLOW.store(true, Relaxed);
    } else {
        os::prefer_huge_pages(start, end - start);
    }
}
