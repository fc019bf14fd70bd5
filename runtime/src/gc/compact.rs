//! Slides the live blocks to the start of the heap. A block's new place follows from the number
//! of mark bits before it, so pointers can be updated before anything moves.

use alloc::vec::Vec;

use mlc_abi::value::WORD;

use super::space::{self, BASE};
use super::{bitmap, customs, ephemerons, visit_record};
use crate::domain::Domain;
use crate::stack::walk::{Scope, visit_fiber};
use crate::value::{Slot, Value};
use crate::{roots, stack};

/// Follows marking, and the sweeping of every table. Leaves the bitmap marking the new places.
pub fn compact(domains: &[&Domain], end: usize) {
    let ranks = bitmap::Ranks::new(end);
    let moved = |value: Value| match space::contains(value) {
        true => Value(BASE + (ranks.marked_before(value.0 - WORD) + 1) * WORD),
        false => value,
    };
    // A root may be listed twice, so none is written until all have been read.
    let mut updates: Vec<(Slot, Value)> = Vec::new();
    // SAFETY: a root is a word that holds a value, here and below.
    visit_roots(domains, &mut |slot| updates.push((slot, moved(unsafe { *slot }))));
    updates.into_iter().for_each(|(slot, value)| unsafe { *slot = value });
    ephemerons::relocate(moved);
    customs::relocate(moved);
    for block in bitmap::marked_blocks(end) {
        let first = block.first_value_field();
        block.fields_mut().iter_mut().skip(first).for_each(|field| *field = moved(*field));
    }

    let mut next = BASE;
    for run in bitmap::marked_runs(end) {
        // SAFETY: the run moves down, over memory that is dead or has moved already.
        unsafe { (next as *mut u8).copy_from(run.start as *const u8, run.len()) };
        next += run.len();
    }
    bitmap::cells(end).fill(0);
    if next > BASE {
        bitmap::mark_start((next - BASE) / WORD);
    }
}

fn visit_roots(domains: &[&Domain], visit: &mut impl FnMut(Slot)) {
    roots::visit_globals(visit);
    for domain in domains {
        visit_record(domain, visit);
        domain.finalisers.borrow_mut().visit_all(visit);
    }
    stack::for_each_fiber(|fiber| _ = visit_fiber(fiber, Scope::All, visit));
}
