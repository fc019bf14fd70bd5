//! Keeps dead old blocks from promoting young ones, where that pays.
//!
//! The promoted cell of a lazy stream or a linked queue soon dies, but not before it points to the
//! next, and so to all that follow. If little is alive in the major heap, marking it is cheaper
//! than promoting that chain, and tells which remembered slots matter.

use alloc::vec::Vec;

use mlc_abi::value::WORD;

use super::mark::Marker;
use super::promote::{FRAME_COST, Promoter};
use super::{bitmap, major, space};
use crate::domain::Domain;
use crate::sync::Lock;
use crate::value::Slot;

/// Marking this many bytes costs about as much as copying one.
const BYTES_PER_COST: usize = 2;
/// What marking costs at least, to find the roots and to clear the bitmap.
const BASE_COST: usize = 16 << 10;
/// After so many collections that mark, one that does not shows what they still save.
const STREAK: u32 = 64;
/// Slots that take more passes to be found alive are rare, and then all count as alive.
const MOST_PASSES: usize = 4;

/// The costs of minor collections, in bytes copied.
struct Costs {
    plain: usize,
    marking: usize,
    streak: u32,
}

static COSTS: Lock<Costs> = Lock::new(Costs { plain: 0, marking: usize::MAX, streak: 0 });

/// Whether this minor collection should mark. Weak pointers and finalisers revive dead blocks.
pub fn is_worth_avoiding() -> bool {
    let costs = COSTS.lock();
    let is_cheaper = costs.marking < costs.plain / 2 && costs.streak < STREAK;
    (is_cheaper || super::verify::wants_marking_minor()) && !major::is_watched()
}

pub fn note_minor(has_marked: bool, cost: usize) {
    let mut costs = COSTS.lock();
    match has_marked {
        true => (costs.marking, costs.streak) = (cost + BASE_COST, costs.streak + 1),
        false => (costs.plain, costs.streak) = (cost, 0),
    }
}

/// Marking is tried again only after a major collection that finds promoted data dying.
pub fn note_major() {
    let estimate = major::live_bytes() / BYTES_PER_COST + BASE_COST;
    COSTS.lock().marking = if major::is_churning() { estimate } else { usize::MAX };
}

/// Promotes from the remembered slots that are alive, once all other roots have been promoted.
/// Returns the cost of finding them.
pub fn promote_from_live_slots(domains: &[&Domain], promoter: &mut Promoter) -> usize {
    let mut slots = Vec::new();
    domains.iter().for_each(|domain| domain.remembered.drain(|some| slots.extend(some)));
    let mut marker = Marker::default();
    marker.is_only_looking = true;
    major::add_roots(domains, &mut marker);
    let mut cost = 0;
    for pass in 0..=MOST_PASSES {
        cost += slots.len() * WORD;
        let is_alive = |slot: &mut Slot| pass == MOST_PASSES || bitmap::may_be_alive(*slot);
        let alive: Vec<Slot> = slots.extract_if(.., is_alive).collect();
        promoter.promote_all(&alive);
        if slots.is_empty() || (alive.is_empty() && pass > 0) {
            break;
        }
        promoter.visit_suspended();
        alive.iter().for_each(|&slot| marker.add_root(slot));
        marker.finish();
    }
    let cells = bitmap::cells(space::SPACE.lock().frontier());
    let words: usize = cells.iter().map(|bits| bits.count_ones() as usize).sum();
    cells.fill(0);
    cost + words * WORD / BYTES_PER_COST + marker.frames * FRAME_COST
}
