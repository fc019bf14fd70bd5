//! The collector: copying nurseries over a major heap that is marked with the world stopped.
//!
//! A major collection begins by promoting all young survivors. It then marks whole blocks
//! in a side bitmap, whose gaps become the holes that later promotion fills by bump allocation.

mod allocator;
mod assistants;
mod bitmap;
mod compact;
pub mod customs;
pub mod ephemerons;
pub mod finalisers;
mod huge_pages;
mod major;
mod mark;
mod minor;
mod nepotism;
pub mod nursery;
mod promote;
mod sharing;
mod space;
pub mod statistics;
mod verify;

pub use allocator::{Allocator, Totals};
pub use major::{budget as major_budget, is_due as major_is_due, note_external, note_large_young};

use crate::domain::Domain;
use crate::stack::Fiber;
use crate::value::Slot;
use crate::world::{self, Stopped};
use crate::{poll, roots};

/// Each kind includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Collection {
    Minor,
    Major,
    /// Counts the live blocks exactly.
    Counting,
    /// Also moves the live blocks together, and gives the rest back to the system.
    Compacting,
}

/// Asks for a collection at the next poll.
pub fn request(kind: Collection) {
    let domain = Domain::current();
    domain.requested.set(domain.requested.get().max(Some(kind)));
    poll::set_wants_poll(true);
}

pub fn collect_if_needed() {
    if world::stop_is_requested() {
        world::join();
    }
    let domain = Domain::current();
    if domain.requested.get().is_some() {
        collect(Collection::Minor);
    } else if domain.nursery_is_full() {
        empty_nursery();
    }
    poll::review();
}

/// Stops the other domains only if it must.
pub fn empty_nursery() {
    let is_done = world::has_domains() && minor::collect_alone();
    if !is_done || major_is_wanted() || !space::reserve(nursery::total_bytes()) {
        collect(Collection::Minor);
    }
    poll::review();
}

fn major_is_wanted() -> bool {
    major::is_due(0) || verify::wants_major()
}

/// Collects at least as much as `kind`. It runs no OCaml code.
pub fn collect(kind: Collection) {
    let mut stopped = loop {
        if let Some(stopped) = world::try_stop() {
            break stopped;
        }
        world::join();
        if kind == Collection::Minor {
            return poll::review();
        }
    };
    run(kind, &mut stopped);
    drop(stopped);
    poll::review();
}

/// Empties the nurseries, and runs `action` before any domain resumes.
pub fn with_world_stopped(action: impl FnOnce()) {
    let mut stopped = loop {
        match world::try_stop() {
            Some(stopped) => break stopped,
            None => world::join(),
        }
    };
    run(Collection::Minor, &mut stopped);
    action();
}

fn run(kind: Collection, stopped: &mut Stopped) {
    let requests = stopped.domains.iter().filter_map(|domain| domain.requested.take());
    let kind = requests.fold(kind, Ord::max);
    minor::collect(stopped);
    if kind > Collection::Minor || major_is_wanted() {
        major::collect(stopped, kind);
    }
    // Promotion cannot fail gracefully, so its room is secured ahead.
    if !space::reserve(nursery::total_bytes()) {
        stopped.domains.iter().for_each(|domain| domain.nursery.shrink(domain));
        major::collect(stopped, Collection::Compacting);
        // With less room than this, the program would do little but collect.
        let worthwhile = nursery::total_bytes() + major::live_bytes() / 16;
        Domain::current().owes_out_of_memory.set(!space::reserve(worthwhile));
    }
}

/// Visits a domain's roots, apart from its stacks and its finalisers.
fn visit_record(domain: &Domain, visit: &mut impl FnMut(Slot)) {
    visit(domain.local_storage.as_ptr());
    visit(domain.pending_exception.as_ptr());
    visit(&raw mut domain.backtrace.borrow_mut().exception);
    roots::visit_local(domain.local_roots.get(), visit);
    domain.threads.all.borrow().iter().for_each(|thread| thread.visit_roots(visit));
}

/// Visits the innermost fibre of each of a domain's threads.
fn for_each_stack(domain: &Domain, visit: impl FnMut(&'static Fiber)) {
    let threads = domain.threads.all.borrow();
    let parked = threads.iter().filter_map(|thread| Fiber::at(thread.fiber.get()));
    domain.running_fiber().into_iter().chain(parked).for_each(visit);
}
