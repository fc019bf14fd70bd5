//! Stress mode: checks the major heap, and poisons free memory so that a missed root shows.

use mlc_abi::value::WORD;

use super::space::{self, BASE};
use super::statistics::MINOR_COLLECTIONS;
use super::{bitmap, major};
use crate::settings;
use crate::value::Value;

/// No address, and as a header no possible size.
const POISON: Value = Value(0xdead_dead_dead_d000);

/// As often as keeps the cost of marking in proportion to that of the minor collections.
fn is_every_so_often(delay: usize) -> bool {
    const LIVE_BYTES_PER_MINOR: usize = 64;
    let period = (major::live_bytes() / LIVE_BYTES_PER_MINOR + 16).next_power_of_two();
    settings::stress() && MINOR_COLLECTIONS.get() % period == delay
}

pub fn wants_major() -> bool {
    is_every_so_often(0)
}

/// The minor collections that mark are tried as often, but at other times.
pub fn wants_marking_minor() -> bool {
    is_every_so_often(1)
}

pub fn poison(start: usize, end: usize) {
    (0..(end - start) / WORD).for_each(|index| Value(start).init_field(index, POISON));
}

/// Follows marking of the heap below `end`.
pub fn check_and_poison(end: usize) {
    for block in bitmap::marked_blocks(end) {
        for &field in &block.fields()[block.first_value_field()..] {
            if field == POISON || field.is_young() {
                crate::abort("the heap is corrupt: an old block points into a nursery");
            }
            if space::contains(field) && (field.0 > end || !bitmap::is_marked(field)) {
                crate::abort("the heap is corrupt: a live block points to a dead one");
            }
        }
    }
    let mut gap_start = BASE;
    for run in bitmap::marked_runs(end) {
        poison(gap_start, run.start);
        gap_start = run.end;
    }
    poison(gap_start, end);
}
