//! Threads that put spare processors to work for a large heap: they share the marking, and have
//! the kernel provide fresh memory just ahead of its growth. Nothing waits for one to turn up.

use core::ffi::c_void;
use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};

use super::mark;
use crate::os::{self, HUGE_PAGE};
use crate::placement::{self, Processors};
use crate::signals;
use crate::sync::Counter;

const STACK_BYTES: usize = 64 << 10;
const MOST: usize = 3;

/// The addresses that are wanted and not yet faulted in.
static NEXT: AtomicUsize = AtomicUsize::new(0);
static END: AtomicUsize = AtomicUsize::new(0);
static CALLS: Counter = Counter::new();
static HAS_TRIED_TO_START: AtomicBool = AtomicBool::new(false);
/// Zero where there is none.
static THREADS: [AtomicU64; MOST] = [const { AtomicU64::new(0) }; _];

/// Only advice: it does no harm if the range is unmapped meanwhile.
pub fn prefault(start: usize, end: usize) {
    NEXT.fetch_max(start, SeqCst);
    END.store(end, SeqCst);
    call();
}

fn threads() -> impl Iterator<Item = libc::pthread_t> {
    THREADS.iter().map(|thread| thread.load(SeqCst)).filter(|&thread| thread != 0)
}

/// Starts them if this is the first time of asking.
pub fn exist() -> bool {
    if !HAS_TRIED_TO_START.swap(true, SeqCst) {
        os::economise_on_arenas();
        // SAFETY: the handler only stores to atomics.
        unsafe { libc::pthread_atfork(None, None, Some(forget_threads)) };
        for thread in THREADS.iter().take(Processors::allowed().count() - 1) {
            thread.store(start_thread().unwrap_or(0), SeqCst);
        }
    }
    threads().next().is_some()
}

/// A forked child has none.
extern "C" fn forget_threads() {
    THREADS.iter().for_each(|thread| thread.store(0, SeqCst));
}

/// Has them look for work, unless domains run on every processor.
pub fn call() {
    placement::take_seat();
    let spare = Processors::allowed().without_domains();
    if exist() && threads().all(|thread| spare.confine(thread)) {
        CALLS.add(1);
    }
}

fn start_thread() -> Option<libc::pthread_t> {
    // SAFETY: the set and the attributes are initialised before use.
    unsafe {
        let (mut all, mut attributes, mut id) = (core::mem::zeroed(), core::mem::zeroed(), 0);
        libc::sigfillset(&mut all);
        let mask = signals::change_mask(libc::SIG_SETMASK, Some(&all));
        libc::pthread_attr_init(&mut attributes);
        libc::pthread_attr_setstacksize(&mut attributes, STACK_BYTES);
        let status = libc::pthread_create(&mut id, &attributes, serve, ptr::null_mut());
        libc::pthread_attr_destroy(&mut attributes);
        signals::change_mask(libc::SIG_SETMASK, Some(&mask));
        (status == 0).then_some(id)
    }
}

extern "C" fn serve(_: *mut c_void) -> *mut c_void {
    loop {
        let seen = CALLS.get();
        mark::help();
        if NEXT.load(SeqCst) < END.load(SeqCst) {
            os::populate(NEXT.fetch_add(HUGE_PAGE, SeqCst), HUGE_PAGE);
        } else {
            CALLS.wait_until(0, |now| now != seen);
        }
    }
}
