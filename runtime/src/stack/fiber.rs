//! Fibres: the stacks of effect handlers and of calls from C, and their reclamation.

use alloc::vec::Vec;
use core::cell::Cell;
use core::ptr;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mlc_abi::heap::MAX_SEGMENT;

use super::{Segment, sizing};
use crate::domain::Domain;
use crate::fail::Exception;
use crate::gc;
use crate::sync::Lock;
use crate::target::{self, Frame, Registers};
use crate::value::Value;

/// Lies at the top of its first segment.
#[repr(C, align(16))]
pub struct Fiber {
    /// The fibre that resumed or called this one; null in the outermost of a continuation.
    pub parent: Cell<*const Fiber>,
    /// In the innermost fibre of a continuation: the outermost.
    pub outermost: Cell<*const Fiber>,
    /// These three are saved whenever another fibre runs.
    pub frame: Cell<*mut Frame>,
    pub limit: Cell<usize>,
    pub handler: Cell<usize>,
    pub first: &'static Segment,
    /// Entered from C, so that effects cannot leave it.
    pub is_callback: Cell<bool>,
    /// A minor collection has seen the parents since they last ran.
    pub parents_clean: Cell<bool>,
    is_marked: AtomicBool,
}

/// Every fibre, spare ones included: a major collection frees those that it does not reach.
static FIBERS: Lock<Vec<&'static Fiber>> = Lock::new(Vec::new());

impl Fiber {
    fn create(capacity: usize) -> &'static Fiber {
        let Some(first) = Segment::create(capacity, 0) else { Exception::out_of_memory().raise() };
        let fiber = Fiber {
            parent: Cell::new(ptr::null()),
            outermost: Cell::new(ptr::null()),
            frame: Cell::new(ptr::null_mut()),
            limit: Cell::new(0),
            handler: Cell::new(0),
            first,
            is_callback: Cell::new(false),
            parents_clean: Cell::new(false),
            is_marked: AtomicBool::new(false),
        };
        // SAFETY: the segment has room for the record, and lives as long.
        let fiber = unsafe {
            (first.top() as *mut Fiber).write(fiber);
            &*(first.top() as *const Fiber)
        };
        FIBERS.lock().push(fiber);
        gc::note_external(Segment::bytes(capacity));
        fiber
    }

    /// The stack on which a program or a thread starts. The last to end has left its own.
    pub fn large(domain: &Domain) -> &'static Fiber {
        match Fiber::at(domain.spare_fibers.get()) {
            Some(spare) if spare.first.capacity == MAX_SEGMENT => Fiber::spare(domain),
            _ => Fiber::create(MAX_SEGMENT),
        }
    }

    pub fn spare(domain: &Domain) -> &'static Fiber {
        let Some(fiber) = Fiber::at(domain.spare_fibers.get()) else {
            return Fiber::create(sizing::first_capacity());
        };
        domain.spare_fibers.set(fiber.parent.get());
        fiber
    }

    /// Fetches the record, and the oldest frames, which lie just below it.
    pub fn prefetch(&self) {
        (0..4).for_each(|line| target::prefetch(ptr::from_ref(self) as usize - 64 * line));
    }

    pub fn mark(&self) {
        self.is_marked.store(true, Relaxed);
    }

    pub fn retire(&self, domain: &Domain) {
        self.parent.set(domain.spare_fibers.replace(self));
    }

    pub fn at(link: *const Fiber) -> Option<&'static Fiber> {
        // SAFETY: links from domains, live fibres and live continuations are null or valid.
        unsafe { link.as_ref() }
    }

    /// The innermost fibre of a continuation block, which holds it disguised as an integer until
    /// it is resumed.
    pub fn suspended_in(continuation: Value) -> Option<&'static Fiber> {
        Fiber::at((continuation.field(0).0 - 1) as *const Fiber)
    }

    /// This fibre, and those that wait for it.
    pub fn ancestry(&'static self) -> impl Iterator<Item = &'static Fiber> {
        core::iter::successors(Some(self), |fiber| Fiber::at(fiber.parent.get()))
    }
}

pub extern "C" fn add_spare_fiber(_: &mut Registers) {
    Fiber::create(sizing::first_capacity()).retire(Domain::current());
}

/// Frees the fibres that marking did not reach, and returns the bytes of the others.
pub fn sweep_fibers(domains: &[&Domain]) -> usize {
    domains.iter().for_each(|domain| domain.spare_fibers.set(ptr::null()));
    let mut live_bytes = 0;
    FIBERS.lock().retain(|fiber| {
        let is_live = fiber.is_marked.load(Relaxed);
        if is_live {
            fiber.is_marked.store(false, Relaxed);
            let sizes = fiber.first.chain().map(|segment| Segment::bytes(segment.capacity));
            live_bytes += sizes.sum::<usize>();
        } else {
            // SAFETY: nothing can resume it.
            unsafe { Segment::free_chain(fiber.first) };
        }
        is_live
    });
    live_bytes
}

/// Just after a sweep, every fibre is live and has frames.
pub fn for_each_fiber(visit: impl FnMut(&'static Fiber)) {
    FIBERS.lock().iter().copied().for_each(visit);
}
