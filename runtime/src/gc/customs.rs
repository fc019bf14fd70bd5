//! Runs the finalisers of dead custom blocks, and counts the outside memory that live ones own.

use alloc::vec::Vec;

use super::{Collection, bitmap, major};
use crate::custom::Operations;
use crate::domain::Domain;
use crate::sync::Lock;
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Tracked {
    block: Value,
    external_bytes: usize,
}

static OLD: Lock<Vec<Tracked>> = Lock::new(Vec::new());

/// Young blocks may own this much beyond the size of their nursery.
const YOUNG_ALLOWANCE: usize = 1 << 20;

pub fn track(block: Value, external_bytes: usize) {
    let tracked = Tracked { block, external_bytes };
    if !block.is_young() {
        OLD.lock().push(tracked);
        return major::note_external(external_bytes);
    }
    let domain = Domain::current();
    domain.young_customs.borrow_mut().push(tracked);
    let owned = &domain.nursery.external_bytes;
    owned.set(owned.get().saturating_add(external_bytes));
    if owned.get() > domain.nursery.size() + YOUNG_ALLOWANCE {
        super::request(Collection::Minor);
    }
}

fn finalise(block: Value) {
    if let Some(finalize) = Operations::of(block).finalize {
        finalize(block);
    }
}

pub fn after_minor(domain: &Domain) {
    for Tracked { block, external_bytes } in domain.young_customs.borrow_mut().drain(..) {
        match block.header().destination() {
            Some(block) => {
                OLD.lock().push(Tracked { block, external_bytes });
                major::note_allocated(external_bytes.min(1 << 46) as isize);
            }
            None => finalise(block),
        }
    }
}

/// Returns the outside memory that the survivors own.
pub fn sweep() -> usize {
    let mut old = OLD.lock();
    old.extract_if(.., |tracked| !bitmap::is_marked(tracked.block))
        .for_each(|dead| finalise(dead.block));
    old.iter().map(|tracked| tracked.external_bytes.min(1 << 40)).sum()
}

pub fn relocate(moved: impl Fn(Value) -> Value) {
    OLD.lock().iter_mut().for_each(|tracked| tracked.block = moved(tracked.block));
}
