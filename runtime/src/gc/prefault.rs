//! Has the kernel provide fresh memory just ahead of a large heap as it grows, on a thread of its
//! own. Faults and zeroing can otherwise take longer than the program.

use core::ffi::c_void;
use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use crate::os::{self, HUGE_PAGE};
use crate::signals;
use crate::sync::Counter;

const STACK_BYTES: usize = 64 << 10;

/// The addresses that are wanted and not yet dealt with.
static NEXT: AtomicUsize = AtomicUsize::new(0);
static END: AtomicUsize = AtomicUsize::new(0);
static REQUESTS: Counter = Counter::new();
static HAS_TRIED_TO_START: AtomicBool = AtomicBool::new(false);

/// Only advice: it does no harm if the range is unmapped meanwhile, or if there is no thread.
pub fn request(start: usize, end: usize) {
    NEXT.fetch_max(start, SeqCst);
    END.store(end, SeqCst);
    REQUESTS.add(1);
    if !HAS_TRIED_TO_START.swap(true, SeqCst) && os::processor_count() > 1 {
        start_thread();
    }
}

fn start_thread() {
    // SAFETY: the set and the attributes are initialised before use.
    unsafe {
        let (mut all, mut attributes, mut id) = (core::mem::zeroed(), core::mem::zeroed(), 0);
        libc::sigfillset(&mut all);
        let mask = signals::change_mask(libc::SIG_SETMASK, Some(&all));
        libc::pthread_attr_init(&mut attributes);
        libc::pthread_attr_setstacksize(&mut attributes, STACK_BYTES);
        libc::pthread_create(&mut id, &attributes, serve, ptr::null_mut());
        libc::pthread_attr_destroy(&mut attributes);
        signals::change_mask(libc::SIG_SETMASK, Some(&mask));
    }
}

extern "C" fn serve(_: *mut c_void) -> *mut c_void {
    loop {
        let seen = REQUESTS.get();
        while NEXT.load(SeqCst) < END.load(SeqCst) {
            os::populate(NEXT.fetch_add(HUGE_PAGE, SeqCst), HUGE_PAGE);
        }
        REQUESTS.wait_until(0, |now| now != seen);
    }
}
