//! The set of domains, and the protocol that stops them all for a collection.
//!
//! A domain is *running* or *blocked*. The leader of a stop waits until none is running. Those
//! that stopped at a poll then promote their own young values beside it; it does the share of the
//! blocked ones, and all the rest of the collection.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::domain::{Domain, MAX_DOMAINS};
use crate::sync::{Counter, Lock};
use crate::threads::Thread;
use crate::{os, poll, settings, signals};

/// Set for good just before a second thread starts.
pub static PARALLEL: AtomicBool = AtomicBool::new(false);

struct World {
    domains: Vec<&'static Domain>,
    /// Which indices have their addresses mapped.
    indices_in_use: [bool; MAX_DOMAINS],
    next_id: usize,
    is_stopping: bool,
}

static WORLD: Lock<World> = Lock::new(World {
    domains: Vec::new(),
    indices_in_use: [false; _],
    next_id: 0,
    is_stopping: false,
});
static STOP_REQUESTED: AtomicBool = AtomicBool::new(false);
static RUNNING: Counter = Counter::new();
/// The domains that stopped at a poll and have not finished their share.
static HELPING: Counter = Counter::new();
/// Advances twice in each stop: when the helpers may start, and when all may resume.
static PHASE: Counter = Counter::new();
static REMOVALS: Counter = Counter::new();
/// Whether domains outnumber processors, so that spinning would only keep one from running.
static IS_CROWDED: AtomicBool = AtomicBool::new(false);
/// How long to spin before sleeping. It falls when spinning is in vain, as on a busy machine.
static SPINS: AtomicU32 = AtomicU32::new(MOST_SPINS);

const MOST_SPINS: u32 = 16_000;
const LEAST_SPINS: u32 = 250;
const CROWDED_SPINS: u32 = 20;

pub fn is_parallel() -> bool {
    PARALLEL.load(Relaxed)
}

pub fn is_crowded() -> bool {
    IS_CROWDED.load(Relaxed)
}

/// Waits for another thread, which is likely to be running.
pub fn wait(counter: &Counter, done: impl Fn(u32) -> bool) {
    if done(counter.get()) {
        return;
    }
    let spins = if is_crowded() { CROWDED_SPINS } else { SPINS.load(Relaxed) };
    let has_slept = counter.wait_until(spins, done);
    let wanted = if has_slept { spins / 2 } else { spins + spins / 8 };
    SPINS.store(wanted.clamp(LEAST_SPINS, MOST_SPINS), Relaxed);
}

/// One turn of a busy wait for another domain, which may need this processor.
pub fn relax() {
    if is_crowded() {
        // SAFETY: it takes no arguments.
        unsafe { libc::sched_yield() };
    }
    core::hint::spin_loop();
}

impl World {
    fn note_crowding(&self) {
        let count = self.domains.len();
        IS_CROWDED.store(count > 1 && count > os::processor_count(), Relaxed);
    }
}

pub fn domain_limit() -> usize {
    settings::DOMAINS.get().clamp(1, MAX_DOMAINS)
}

/// Adds a blocked domain. The caller is running, or is the first, so no collection is under way.
pub fn add_domain() -> Option<&'static Domain> {
    let mut world = WORLD.lock();
    let index = world.indices_in_use[..domain_limit()].iter().position(|&is_used| !is_used)?;
    let domain = Domain::create(index, world.next_id)?;
    world.indices_in_use[index] = true;
    world.next_id += 1;
    world.domains.push(domain);
    world.note_crowding();
    Some(domain)
}

pub fn has_had_other_domains() -> bool {
    WORLD.lock().next_id > 1
}

/// Takes a domain out of later collections. The caller is running, or has stopped the world.
pub fn remove_domain(domain: &Domain) {
    let mut world = WORLD.lock();
    world.domains.retain(|other| other.id != domain.id);
    world.note_crowding();
    REMOVALS.add(1);
}

/// Waits until the domain has left its finalisers to another, and its stacks hold nothing alive.
pub fn await_removal(id: usize) {
    blocking(|| {
        loop {
            let seen = REMOVALS.get();
            if WORLD.lock().domains.iter().all(|domain| domain.id != id) {
                return;
            }
            wait(&REMOVALS, |now| now != seen);
        }
    });
}

/// # Safety
/// The domain has been removed, and its nursery is empty.
pub unsafe fn destroy_domain(domain: &'static Domain) {
    let index = domain.index();
    unsafe { Domain::destroy(domain) };
    WORLD.lock().indices_in_use[index] = false;
}

/// From now on collections and other threads proceed without this one, which must not touch the
/// heap.
pub fn block() {
    let domain = Domain::current();
    poll::set_wants_poll(false);
    Thread::current().park(domain);
    // The order keeps a domain from being counted twice.
    RUNNING.add(-1);
    domain.threads.pass_turn();
}

/// Preserves `errno`.
pub fn unblock() {
    Domain::current().threads.ask_turn(Thread::current());
    resume();
}

/// Waits for the turn that has been asked for, and for the end of any collection.
pub fn resume() {
    let (domain, error) = (Domain::current(), os::errno());
    domain.threads.await_turn(Thread::current());
    loop {
        let world = WORLD.lock();
        if !world.is_stopping {
            RUNNING.add(1);
            break;
        }
        let phase = PHASE.get();
        drop(world);
        wait(&PHASE, |now| now != phase);
    }
    Thread::current().unpark(domain);
    // A thread that has the signal masked may have taken the news meanwhile.
    signals::announce();
    poll::review();
    os::set_errno(error);
}

/// Runs `call` while other threads are free to run and collect. It preserves `errno`.
pub fn blocking<R>(call: impl FnOnce() -> R) -> R {
    if !is_parallel() {
        return call();
    }
    block();
    let result = call();
    unblock();
    result
}

/// Lets the domain's other threads run. Joining their queue first keeps the turns in order.
pub fn yield_turn() {
    if Domain::current().threads.queue_behind_others(Thread::current()) {
        block();
        resume();
    }
}

pub fn stop_is_requested() -> bool {
    STOP_REQUESTED.load(Relaxed)
}

/// Takes part in the stop that has been requested, doing `share` beside its leader.
pub fn join(share: impl FnOnce()) {
    // The leader cannot advance before this domain stops running.
    let start = PHASE.get();
    Domain::current().is_collecting.set(true);
    HELPING.add(1);
    RUNNING.add(-1);
    wait(&PHASE, |now| now != start);
    share();
    HELPING.add(-1);
    wait(&PHASE, |now| now.wrapping_sub(start) >= 2);
}

/// Proof that no OCaml code runs, until it is dropped.
pub struct Stopped {
    pub domains: Vec<&'static Domain>,
    pub helpers: u32,
}

/// Stops every domain, unless another has asked first.
pub fn try_stop() -> Option<Stopped> {
    {
        let mut world = WORLD.lock();
        if world.is_stopping {
            return None;
        }
        world.is_stopping = true;
        STOP_REQUESTED.store(true, Relaxed);
    }
    poll::add_reason();
    wait(&RUNNING, |running| running == 1);
    STOP_REQUESTED.store(false, Relaxed);
    poll::remove_reason();
    let stopped = Stopped { domains: WORLD.lock().domains.clone(), helpers: HELPING.get() };
    Some(stopped)
}

impl Stopped {
    /// Runs `share` while the helpers do theirs.
    pub fn with_helpers(&self, share: impl FnOnce()) {
        PHASE.add(1);
        share();
        wait(&HELPING, |helping| helping == 0);
    }
}

impl Drop for Stopped {
    fn drop(&mut self) {
        self.domains.iter().for_each(|domain| domain.is_collecting.set(false));
        RUNNING.add(self.helpers as i32);
        let mut world = WORLD.lock();
        world.is_stopping = false;
        PHASE.add(1);
    }
}
