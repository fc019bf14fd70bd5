//! A minor collection: finds the roots of the young, and tidies up once they are promoted.
//!
//! If several domains are running, each first promotes what it reaches in its own nursery. The
//! leader does the rest.

use alloc::vec::Vec;

use super::promote::Promoter;
use super::statistics::{MINOR_COLLECTIONS, PROMOTED_BYTES};
use super::{customs, ephemerons, for_each_stack, visit_record};
use crate::domain::Domain;
use crate::roots;
use crate::stack::walk::{Scope, visit_fiber};
use crate::sync::Lock;
use crate::value::Slot;
use crate::world::Stopped;

/// Scanning a frame costs about as much as copying this many bytes.
const FRAME_COST: usize = 16;

/// What the domains have to report of their own shares.
#[derive(Default)]
struct Shares {
    postponed: Vec<Slot>,
    /// The cost of the largest, in bytes copied.
    most_work: usize,
}

static SHARES: Lock<Shares> = Lock::new(Shares { postponed: Vec::new(), most_work: 0 });

pub fn collect(stopped: &Stopped) {
    let mut shares = Shares::default();
    if stopped.helpers > 0 {
        stopped.with_helpers(do_own_share, do_own_share);
        shares = core::mem::take(&mut SHARES.lock());
    }
    let work = shares.most_work + do_the_rest(stopped, &shares.postponed);
    for domain in &stopped.domains {
        domain.finalisers.borrow_mut().after_minor();
        customs::after_minor(domain);
        ephemerons::after_minor(domain);
    }
    // A domain that fills its nursery waits for all to promote, so each is sized by that wait.
    stopped.domains.iter().for_each(|domain| domain.nursery.reset(domain, work));
    MINOR_COLLECTIONS.add(1);
}

fn do_own_share() {
    let domain = Domain::current();
    let mut allocator = domain.allocator.borrow_mut();
    let mut promoter = Promoter::new(&mut allocator, Some(domain));
    let frames = promote_roots(domain, &mut promoter);
    let work = finish(&mut promoter, frames);
    let mut shares = SHARES.lock();
    shares.postponed.append(&mut promoter.postponed);
    shares.most_work = shares.most_work.max(work);
    domain.has_done_share.set(true);
}

/// Returns its cost.
fn do_the_rest(stopped: &Stopped, postponed: &[Slot]) -> usize {
    let mut allocator = Domain::current().allocator.borrow_mut();
    let mut promoter = Promoter::new(&mut allocator, None);
    postponed.iter().for_each(|&slot| promoter.promote(slot));
    roots::visit_young_globals(&mut |slot| promoter.promote(slot));
    let unattended = stopped.domains.iter().filter(|domain| !domain.has_done_share.take());
    let frames = unattended.map(|domain| promote_roots(domain, &mut promoter)).sum();
    finish(&mut promoter, frames)
}

/// Returns how many frames it saw.
fn promote_roots(domain: &Domain, promoter: &mut Promoter) -> usize {
    let mut frames = 0;
    let visit = &mut |slot| promoter.promote(slot);
    visit_record(domain, visit);
    domain.finalisers.borrow_mut().visit_young(visit);
    for_each_stack(domain, |top| {
        for fiber in top.ancestry() {
            frames += visit_fiber(fiber, Scope::Young, visit);
            if fiber.parents_clean.replace(true) {
                break;
            }
        }
    });
    domain.remembered.drain(visit);
    frames
}

/// Returns the cost of all that the promoter has done.
fn finish(promoter: &mut Promoter, frames: usize) -> usize {
    let frames = frames + promoter.visit_suspended();
    PROMOTED_BYTES.add(promoter.promoted_bytes);
    promoter.promoted_bytes + frames * FRAME_COST
}
