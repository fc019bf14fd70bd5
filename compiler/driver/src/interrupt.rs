//! Puts off the signals that end the process while it has temporary files to remove.

use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicUsize};

static GUARDS: AtomicUsize = AtomicUsize::new(0);
static PENDING: AtomicI32 = AtomicI32::new(0);

/// An interrupt takes effect when the last of these is dropped.
pub struct Guard(());

impl Guard {
    pub fn new() -> Guard {
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(install_handlers);
        GUARDS.fetch_add(1, SeqCst);
        Guard(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if GUARDS.fetch_sub(1, SeqCst) == 1 {
            deliver();
        }
    }
}

fn install_handlers() {
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
        // SAFETY: the handler uses only atomics and async-signal-safe calls.
        unsafe {
            if libc::signal(signal, on_signal as *const () as usize) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
    // SAFETY: no handler is involved. A write past `ulimit -f` now fails as on a full disk.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

extern "C" fn on_signal(signal: i32) {
    PENDING.store(signal, SeqCst);
    if GUARDS.load(SeqCst) == 0 {
        deliver();
    }
}

fn deliver() {
    let signal = PENDING.load(SeqCst);
    if signal != 0 {
        // SAFETY: both calls are async-signal-safe, and touch no memory.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}
