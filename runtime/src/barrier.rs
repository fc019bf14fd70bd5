//! The write barrier, and the set of slots outside a domain's nursery in which it has stored
//! young values.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::slice;

use mlc_abi::value::WORD;

use crate::domain::Domain;
use crate::gc::{self, Collection};
use crate::target::Registers;
use crate::value::{Slot, Value};

pub const BUFFER_SLOTS: usize = 2048;
/// A set may grow this large, or to the size of its nursery, before it asks for a collection.
const TOLERATED_SLOTS: usize = 32 * 1024;

#[repr(C)]
pub struct RememberedSet {
    /// The free part of a fixed buffer, which `caml_remember` fills. It is never empty.
    pub next: Cell<*mut Slot>,
    pub end: *mut Slot,
    spilled: RefCell<Vec<Slot>>,
    /// Runs of slots, which bulk operations add whole.
    ranges: RefCell<Vec<(Slot, usize)>>,
    /// The slots in `spilled` and `ranges`.
    size: Cell<usize>,
}

impl RememberedSet {
    pub fn new(buffer: *mut Slot) -> Self {
        RememberedSet {
            next: Cell::new(buffer),
            end: buffer.wrapping_add(BUFFER_SLOTS),
            spilled: RefCell::default(),
            ranges: RefCell::default(),
            size: Cell::new(0),
        }
    }

    pub fn add(&self, slot: Slot) {
        let next = self.next.get();
        // SAFETY: the buffer always has room for one more.
        unsafe { *next = slot };
        self.next.set(next.wrapping_add(1));
        if self.next.get() == self.end {
            self.spill();
        }
    }

    pub fn add_range(&self, first: Slot, count: usize) {
        self.ranges.borrow_mut().push((first, count));
        self.grow(count);
    }

    pub fn is_empty(&self) -> bool {
        self.size.get() == 0 && self.next.get() == self.end.wrapping_sub(BUFFER_SLOTS)
    }

    /// Counts as an entry, for a young value that has been handed to another domain's roots.
    pub fn note_gift(&self) {
        self.grow(1);
    }

    fn take_buffer(&self) -> &[Slot] {
        let start = self.end.wrapping_sub(BUFFER_SLOTS);
        // SAFETY: the buffer is filled up to `next`.
        unsafe {
            slice::from_raw_parts(start, self.next.replace(start).offset_from_unsigned(start))
        }
    }

    #[cold]
    fn spill(&self) {
        self.spilled.borrow_mut().extend_from_slice(self.take_buffer());
        self.grow(BUFFER_SLOTS);
    }

    fn grow(&self, slots: usize) {
        self.size.set(self.size.get() + slots);
        if self.size.get() > TOLERATED_SLOTS.max(Domain::current().nursery.size() / WORD / 2) {
            gc::request(Collection::Minor);
        }
    }

    /// Empties the set through `visit`.
    pub fn drain(&self, mut visit: impl FnMut(&[Slot])) {
        let mut slots = self.spilled.borrow_mut();
        visit(&slots);
        visit(self.take_buffer());
        for (first, count) in self.ranges.borrow_mut().drain(..) {
            for start in (0..count).step_by(BUFFER_SLOTS) {
                let indices = start..count.min(start + BUFFER_SLOTS);
                slots.clear();
                slots.extend(indices.map(|index| first.wrapping_add(index)));
                visit(&slots);
            }
        }
        slots.clear();
        self.size.set(0);
    }
}

pub extern "C" fn spill(_: &mut Registers) {
    Domain::current().remembered.spill();
}

/// Follows a store of `new` over `old`.
pub fn note_store(slot: Slot, old: Value, new: Value) {
    if new.is_young() && !Value(slot as usize).is_own_young() && !old.is_own_young() {
        Domain::current().remembered.add(slot);
    }
}

pub fn store(slot: Slot, value: Value) {
    // SAFETY: callers pass a field of a live block, or a root.
    let old = unsafe { slot.replace(value) };
    note_store(slot, old, value);
}

/// Follows plain stores to all of `slots`.
pub fn note_stores(slots: &[Value]) {
    let first = slots.as_ptr().cast_mut();
    if Value(first as usize).is_own_young() {
        return;
    }
    // Whole chunks are tested without a branch, which vectorises.
    const CHUNK: usize = 64;
    let has_young = |chunk: &[Value]| chunk.iter().fold(false, |any, value| any | value.is_young());
    if let Some(chunk) = slots.chunks(CHUNK).position(has_young) {
        let skipped = chunk * CHUNK;
        Domain::current().remembered.add_range(first.wrapping_add(skipped), slots.len() - skipped);
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_modify(slot: Slot, value: Value) {
    store(slot, value);
}

#[unsafe(no_mangle)]
extern "C" fn caml_initialize(slot: Slot, value: Value) {
    // SAFETY: C passes a field of a fresh block.
    unsafe { *slot = value };
    note_store(slot, Value::UNIT, value);
}
