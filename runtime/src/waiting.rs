//! How one thread waits for another that is likely to be running: by spinning, while that pays.

use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::placement;
use crate::sync::Counter;

/// Whether running domains outnumber processors, so that spinning would only keep one waiting.
static IS_CROWDED: AtomicBool = AtomicBool::new(false);
/// How long to spin before sleeping. It falls when spinning is in vain, as on a busy machine.
static SPINS: AtomicU32 = AtomicU32::new(MOST_SPINS);

const MOST_SPINS: u32 = 64_000;
const LEAST_SPINS: u32 = 4000;
const CROWDED_SPINS: u32 = 20;

pub fn set_crowded(is_crowded: bool) {
    IS_CROWDED.store(is_crowded, Relaxed);
}

pub fn wait(counter: &Counter, done: impl Fn(u32) -> bool) {
    if done(counter.get()) {
        return;
    }
    if IS_CROWDED.load(Relaxed) {
        counter.wait_until(CROWDED_SPINS, done);
        return;
    }
    let spins = SPINS.load(Relaxed);
    let has_slept = counter.wait_until(spins, done);
    let wanted = if has_slept { spins / 2 } else { spins + spins / 4 };
    SPINS.store(wanted.clamp(LEAST_SPINS, MOST_SPINS), Relaxed);
    if has_slept {
        placement::step_aside();
    }
}
