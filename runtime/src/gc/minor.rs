//! A minor collection: finds the roots of the young, and tidies up once they are promoted.
//!
//! A domain that has stored no young value outside its nursery collects it alone, as no other can
//! point there. Otherwise all stop: each running one promotes what it reaches in its own nursery,
//! and the leader does the rest.

use alloc::vec::Vec;

use super::promote::Promoter;
use super::statistics::MINOR_COLLECTIONS;
use super::{customs, ephemerons, for_each_stack, nepotism, visit_record};
use crate::domain::Domain;
use crate::roots;
use crate::sync::Lock;
use crate::value::Slot;
use crate::world::Stopped;

/// A domain that is stopped long before its nursery is full promotes much that was about to die.
const EARLY_COST: usize = 8;

/// The outcome of promoting from one nursery.
#[derive(Default)]
struct Share {
    /// The slots that lead into other nurseries.
    postponed: Vec<Slot>,
    /// The cost, in bytes copied.
    work: usize,
}

/// The slots of all that have reported, and the cost of the slowest.
static SHARES: Lock<Share> = Lock::new(Share { postponed: Vec::new(), work: 0 });

/// False if all must stop, in which case this domain may have done its share.
pub fn collect_alone() -> bool {
    let domain = Domain::current();
    let is_private = domain.remembered.is_empty()
        && domain.young_keys.borrow().is_empty()
        && !roots::globals_may_be_young();
    if !is_private {
        return false;
    }
    let share = promote_own();
    if !share.postponed.is_empty() {
        report(share);
        return false;
    }
    tidy_up(&[domain], share.work, false);
    true
}

pub fn collect(stopped: &Stopped) {
    if stopped.helpers > 0 {
        let job = || report(promote_own());
        stopped.with_helpers(job, job);
    }
    let shares = core::mem::take(&mut *SHARES.lock());
    // A domain that fills its nursery waits for all to promote, so each is sized by that wait.
    let work = shares.work + do_the_rest(stopped, &shares.postponed);
    tidy_up(&stopped.domains, work, stopped.helpers > 0);
}

fn tidy_up(domains: &[&Domain], work: usize, has_stopped_others: bool) {
    for domain in domains {
        domain.finalisers.borrow_mut().after_minor();
        customs::after_minor(domain);
        ephemerons::after_minor(domain);
    }
    domains.iter().for_each(|domain| domain.nursery.reset(domain, work, has_stopped_others));
    MINOR_COLLECTIONS.add(1);
}

fn promote_own() -> Share {
    let domain = Domain::current();
    let mut allocator = domain.allocator.borrow_mut();
    let mut promoter = Promoter::new(&mut allocator, Some(domain));
    promote_roots(domain, &mut promoter);
    domain.remembered.drain(|slots| promoter.promote_all(slots));
    let work = promoter.finish();
    Share { postponed: promoter.postponed, work }
}

fn report(mut share: Share) {
    let domain = Domain::current();
    let is_early = domain.young_bytes() < domain.nursery.size() / 2;
    let mut shares = SHARES.lock();
    shares.postponed.append(&mut share.postponed);
    shares.work = shares.work.max(if is_early { share.work * EARLY_COST } else { share.work });
    domain.has_done_share.set(true);
}

/// Returns its cost.
fn do_the_rest(stopped: &Stopped, postponed: &[Slot]) -> usize {
    let mut allocator = Domain::current().allocator.borrow_mut();
    let mut promoter = Promoter::new(&mut allocator, None);
    postponed.iter().for_each(|&slot| promoter.promote(slot));
    roots::visit_young_globals(&mut |slot| promoter.promote(slot));
    let unattended = || stopped.domains.iter().filter(|domain| !domain.has_done_share.get());
    unattended().for_each(|domain| promote_roots(domain, &mut promoter));
    let marks = stopped.helpers == 0 && nepotism::is_worth_avoiding();
    let mut work = 0;
    if marks {
        work += nepotism::promote_from_live_slots(&stopped.domains, &mut promoter);
    } else {
        unattended()
            .for_each(|domain| domain.remembered.drain(|slots| promoter.promote_all(slots)));
    }
    work += promoter.finish();
    nepotism::note_minor(marks, work);
    stopped.domains.iter().for_each(|domain| domain.has_done_share.set(false));
    work
}

/// All but the remembered slots.
fn promote_roots(domain: &Domain, promoter: &mut Promoter) {
    visit_record(domain, &mut |slot| promoter.promote(slot));
    domain.finalisers.borrow_mut().visit_young(&mut |slot| promoter.promote(slot));
    for_each_stack(domain, |top| {
        for fiber in top.ancestry() {
            promoter.visit_frames(fiber);
            if fiber.parents_clean.replace(true) {
                break;
            }
        }
    });
}
