//! The set of domains, and the protocol that stops them all for a collection.
//!
//! A domain is *running* or *blocked*. The leader of a stop waits until none is running. Those
//! that stopped at a poll are its *helpers*, to which it gives jobs; it does the share of the
//! blocked ones, and all the rest of the collection.
//!
//! A domain that ends stops nobody. It stays blocked and *vacant*, with its young values, until a
//! new domain moves in or a major collection frees it.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::domain::{Domain, MAX_DOMAINS};
use crate::placement::{self, Processors};
use crate::sync::{Counter, Lock};
use crate::threads::Thread;
use crate::waiting::{self, wait};
use crate::{os, poll, settings, signals};

/// Set for good just before a second thread starts.
pub static PARALLEL: AtomicBool = AtomicBool::new(false);
/// The same for a second domain. Until then, only one thread at a time touches the heap.
pub static HAS_DOMAINS: AtomicBool = AtomicBool::new(false);

struct World {
    /// In the order of their indices.
    domains: Vec<&'static Domain>,
    next_id: usize,
    is_stopping: bool,
}

static WORLD: Lock<World> =
    Lock::new(World { domains: Vec::new(), next_id: 0, is_stopping: false });
static STOP_REQUESTED: AtomicBool = AtomicBool::new(false);
static RUNNING: Counter = Counter::new();
/// The helpers that have not finished their job, or have not had one yet.
static HELPING: Counter = Counter::new();
/// Advances with each job, and when all may resume.
static PHASE: Counter = Counter::new();
/// What the helpers are to do in this phase, unless they may resume.
static JOB: Lock<Option<fn()>> = Lock::new(None);
static ENDINGS: Counter = Counter::new();
/// As of the last start of a second domain.
static PROCESSORS: AtomicUsize = AtomicUsize::new(1);

pub fn is_parallel() -> bool {
    PARALLEL.load(Relaxed)
}

pub fn has_domains() -> bool {
    HAS_DOMAINS.load(Relaxed)
}

/// Whether running domains outnumber processors.
pub fn is_crowded() -> bool {
    RUNNING.get() as usize > PROCESSORS.load(Relaxed)
}

pub fn domain_limit() -> usize {
    settings::DOMAINS.get().clamp(1, MAX_DOMAINS)
}

/// Adds a blocked domain. The caller is running, or is the first, so no collection is under way.
pub fn add_domain() -> Option<&'static Domain> {
    if has_domains() {
        PROCESSORS.store(Processors::allowed().count(), Relaxed);
    }
    let mut world = WORLD.lock();
    let is_taken = |index| {
        let domain: Option<&&Domain> = world.domains.get(index);
        domain.is_some_and(|domain| domain.index() == index && domain.id.get().is_some())
    };
    let index = (0..domain_limit()).find(|&index| !is_taken(index))?;
    if world.domains.get(index).is_none_or(|domain| domain.index() != index) {
        world.domains.insert(index, Domain::create(index)?);
    }
    let domain = world.domains[index];
    domain.move_in(world.next_id);
    world.next_id += 1;
    Some(domain)
}

/// The domain has no thread left. The caller must not touch it again.
pub fn vacate(domain: &Domain) {
    let world = WORLD.lock();
    domain.id.set(None);
    drop(world);
    ENDINGS.add(1);
}

/// Waits until the domain has left its finalisers to another, and its stacks hold nothing alive.
pub fn await_end(id: usize) {
    blocking(|| {
        loop {
            let seen = ENDINGS.get();
            if WORLD.lock().domains.iter().all(|domain| domain.id.get() != Some(id)) {
                return;
            }
            wait(&ENDINGS, |now| now != seen);
        }
    });
}

/// From now on collections and other threads proceed without this one, which must not touch the
/// heap.
pub fn block() {
    let domain = Domain::current();
    poll::set_wants_poll(false);
    Thread::current().park(domain);
    placement::leave_seat();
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
    placement::take_seat();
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

/// Helps in the stop that has been requested, until it ends.
pub fn join() {
    // The leader cannot advance before this domain stops running, or finishes its job.
    let mut phase = PHASE.get();
    placement::take_seat();
    HELPING.add(1);
    RUNNING.add(-1);
    loop {
        wait(&PHASE, |now| now != phase);
        phase = phase.wrapping_add(1);
        let Some(job) = *JOB.lock() else { return };
        job();
        HELPING.add(-1);
    }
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
        waiting::set_crowded(is_crowded());
        STOP_REQUESTED.store(true, Relaxed);
    }
    placement::take_seat();
    poll::add_reason();
    if RUNNING.get() > 1 {
        WORLD.lock().domains.iter().for_each(|domain| domain.threads.prod());
    }
    wait(&RUNNING, |running| running == 1);
    STOP_REQUESTED.store(false, Relaxed);
    poll::remove_reason();
    let helpers = HELPING.get();
    HELPING.add(-(helpers as i32));
    Some(Stopped { domains: WORLD.lock().domains.clone(), helpers })
}

impl Stopped {
    /// Runs `share` while each helper runs `job`.
    pub fn with_helpers(&self, job: fn(), share: impl FnOnce()) {
        *JOB.lock() = Some(job);
        HELPING.add(self.helpers as i32);
        PHASE.add(1);
        share();
        wait(&HELPING, |helping| helping == 0);
    }

    /// Frees the vacant domains, whose nurseries are empty.
    pub fn free_vacant(&mut self) {
        let mut world = WORLD.lock();
        for vacant in world.domains.extract_if(.., |domain| domain.id.get().is_none()) {
            // SAFETY: it has no thread, and nothing points into its nursery.
            unsafe { Domain::destroy(vacant) };
        }
        self.domains.clone_from(&world.domains);
    }
}

impl Drop for Stopped {
    fn drop(&mut self) {
        RUNNING.add(self.helpers as i32);
        *JOB.lock() = None;
        let mut world = WORLD.lock();
        world.is_stopping = false;
        PHASE.add(1);
    }
}
