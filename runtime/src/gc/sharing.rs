//! Shares the marking between threads. Whoever has work keeps a part of it on offer.

use alloc::boxed::Box;
use core::ptr::null_mut;
use core::sync::atomic::Ordering::{Relaxed, SeqCst};
use core::sync::atomic::{AtomicPtr, AtomicU32};

use crate::sync::Counter;
use crate::waiting;

/// A worker makes an offer once in this many blocks.
pub const STINT: usize = 2048;

pub struct Exchange<Part> {
    on_offer: AtomicPtr<Part>,
    /// The parts that are on offer or being worked on.
    parts: AtomicU32,
    /// Advances with each offer, and when the last part ends.
    news: Counter,
}

impl<Part> Exchange<Part> {
    pub const fn new() -> Self {
        let on_offer = AtomicPtr::new(null_mut());
        Exchange { on_offer, parts: AtomicU32::new(0), news: Counter::new() }
    }

    /// So many threads are about to start, each with a part of its own.
    pub fn open(&self, parts: u32) {
        self.parts.store(parts, SeqCst);
    }

    pub fn end_part(&self) {
        if self.parts.fetch_sub(1, SeqCst) == 1 {
            self.news.add(1);
        }
    }

    /// Takes offers until no work is left anywhere.
    pub fn help(&self, mut work_on: impl FnMut(Part)) {
        loop {
            let seen = self.news.get();
            if self.parts.load(SeqCst) == 0 {
                return;
            }
            match self.exchange(null_mut()) {
                Some(part) => {
                    work_on(part);
                    self.end_part();
                }
                None => waiting::wait(&self.news, |now| now != seen),
            }
        }
    }

    /// Puts what `split` gives on offer, unless something is already. If another thread has just
    /// done the same, its part is returned for the caller to take over.
    pub fn offer(&self, split: impl FnOnce() -> Option<Part>) -> Option<Part> {
        if !self.on_offer.load(Relaxed).is_null() {
            return None;
        }
        let part = Box::into_raw(Box::new(split()?));
        self.parts.fetch_add(1, SeqCst);
        let displaced = self.exchange(part);
        self.news.add(1);
        displaced.inspect(|_| self.end_part())
    }

    fn exchange(&self, new: *mut Part) -> Option<Part> {
        let old = self.on_offer.swap(new, SeqCst);
        // SAFETY: it comes from a box, which the swap has made this thread's.
        (!old.is_null()).then(|| *unsafe { Box::from_raw(old) })
    }
}
