//! Keeps threads that work together on different processors.
//!
//! Linux often wakes a thread on the processor of its waker, above all in a virtual machine. Two
//! domains that wake each other at every collection then stay there, however idle the rest are.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::domain::{Domain, MAX_DOMAINS};
use crate::target;

/// For each domain that runs, one more than the processor on which it was last seen.
static SEATS: [AtomicU32; MAX_DOMAINS] = [const { AtomicU32::new(0) }; _];

/// A set of processors.
#[derive(Clone, Copy)]
pub struct Processors(libc::cpu_set_t);

// SAFETY for all that follows: a zeroed set is empty, and each call is told the size of the set.
impl Processors {
    /// Those on which the calling thread may run.
    pub fn allowed() -> Processors {
        unsafe {
            let mut set = core::mem::zeroed();
            libc::sched_getaffinity(0, size_of_val(&set), &mut set);
            Processors(set)
        }
    }

    pub fn count(&self) -> usize {
        unsafe { libc::CPU_COUNT(&self.0).max(1) as usize }
    }

    /// Leaves out those on which domains run.
    pub fn without_domains(mut self) -> Processors {
        let taken = SEATS.iter().filter_map(|seat| seat.load(Relaxed).checked_sub(1));
        for processor in taken.filter(|&processor| processor < libc::CPU_SETSIZE as u32) {
            unsafe { libc::CPU_CLR(processor as usize, &mut self.0) };
        }
        self
    }

    /// Moves the thread there, and keeps it there. The system refuses an empty set.
    pub fn confine(&self, thread: libc::pthread_t) -> bool {
        unsafe { libc::pthread_setaffinity_np(thread, size_of_val(&self.0), &self.0) == 0 }
    }
}

fn own_seat() -> Option<&'static AtomicU32> {
    (!target::current_domain().is_null()).then(|| &SEATS[Domain::current().index()])
}

/// Notes where the calling domain runs.
pub fn take_seat() {
    // SAFETY: it takes no arguments.
    own_seat().inspect(|seat| seat.store((unsafe { libc::sched_getcpu() } + 1) as u32, Relaxed));
}

pub fn leave_seat() {
    own_seat().inspect(|seat| seat.store(0, Relaxed));
}

/// Moves a thread that may run where the caller may to a processor without a domain, if there is
/// one. The system is free to move it again.
pub fn send_away(thread: libc::pthread_t) {
    let allowed = Processors::allowed();
    if allowed.without_domains().confine(thread) {
        allowed.confine(thread);
    }
}

/// Moves the calling domain if it shares its processor with another.
pub fn step_aside() {
    take_seat();
    let Some(here) = own_seat().map(|seat| seat.load(Relaxed)) else { return };
    if SEATS.iter().filter(|seat| seat.load(Relaxed) == here).count() > 1 {
        // SAFETY: it takes no arguments.
        send_away(unsafe { libc::pthread_self() });
        take_seat();
    }
}
