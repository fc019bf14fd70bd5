//! A minor collection: finds the roots of the young, and tidies up once they are promoted.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::promote::{EXCHANGE, Promoter};
use super::statistics::{MINOR_COLLECTIONS, PROMOTED_BYTES};
use super::{customs, ephemerons, for_each_stack, visit_record};
use crate::domain::Domain;
use crate::stack::walk::{Scope, visit_fiber};
use crate::world::Stopped;
use crate::{roots, waiting};

/// Scanning a frame costs about as much as copying this many bytes.
const FRAME_COST: usize = 16;

/// The cost of the collection under way, in bytes copied.
static WORK: AtomicUsize = AtomicUsize::new(0);

/// The share of a domain that another has stopped.
fn help() {
    promote_from::<true>(&[Domain::current()], false);
}

pub fn collect(stopped: &Stopped) {
    if stopped.helpers == 0 {
        promote_from::<false>(&stopped.domains, true);
    } else {
        let mut unattended = stopped.domains.clone();
        unattended.retain(|domain| !domain.is_collecting.get());
        EXCHANGE.open(stopped.helpers + 1);
        stopped.with_helpers(help, || promote_from::<true>(&unattended, true));
    }
    for domain in &stopped.domains {
        domain.finalisers.borrow_mut().after_minor();
        customs::after_minor(domain);
        ephemerons::after_minor(domain);
    }
    // A domain that fills its nursery makes all the others promote too, so all their work counts.
    let work = WORK.swap(0, Relaxed) / (stopped.helpers as usize + 1);
    stopped.domains.iter().for_each(|domain| domain.nursery.reset(domain, work));
    MINOR_COLLECTIONS.add(1);
}

fn promote_from<const RACING: bool>(domains: &[&Domain], with_globals: bool) {
    let mut allocator = Domain::current().allocator.borrow_mut();
    let mut promoter = Promoter::<RACING>::new(&mut allocator);
    let mut frames = 0;
    let visit = &mut |slot| promoter.promote(slot);
    if with_globals {
        roots::visit_young_globals(visit);
    }
    for domain in domains {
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
        domain.remembered.drain(&mut *visit);
    }
    frames += promoter.visit_suspended();
    if RACING {
        EXCHANGE.end_part();
    }
    if RACING && !waiting::is_crowded() {
        EXCHANGE.help(|references| {
            promoter.take_over(references);
            frames += promoter.visit_suspended();
        });
    }
    let promoted = promoter.promoted_bytes;
    PROMOTED_BYTES.add(promoted);
    WORK.fetch_add(promoted + frames * FRAME_COST, Relaxed);
}
