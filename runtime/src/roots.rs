//! The roots outside OCaml's stacks: local ones in Rust and C frames, and global ones.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::cell::Cell;
use core::ptr;

use crate::domain::Domain;
use crate::sync::Lock;
use crate::target::Registers;
use crate::value::{Slot, Value};

/// A value that collections keep alive and up to date.
pub type Root = Cell<Value>;

/// What C's `CAMLparam` and `CAMLlocal` link into the domain: tables of equal length.
#[repr(C)]
pub struct RootBlock {
    next: *const RootBlock,
    table_count: usize,
    table_length: usize,
    tables: [Slot; 5],
}

/// Runs `body`, which may collect.
pub fn with_root_slice<R>(roots: &[Root], body: impl FnOnce() -> R) -> R {
    let domain = Domain::current();
    let block = RootBlock {
        next: domain.local_roots.get(),
        table_count: 1,
        table_length: roots.len(),
        tables: [roots.as_ptr() as Slot; 5],
    };
    domain.local_roots.set(&block);
    let result = body();
    domain.local_roots.set(block.next);
    result
}

pub fn with_roots<const N: usize, R>(values: [Value; N], body: impl FnOnce(&[Root; N]) -> R) -> R {
    let roots = values.map(Cell::new);
    with_root_slice(&roots, || body(&roots))
}

/// Runs `body`, which may collect, and returns `values` as they then are.
pub fn keeping<const N: usize>(values: [Value; N], body: impl FnOnce()) -> [Value; N] {
    with_roots(values, |roots| {
        body();
        roots.each_ref().map(Cell::get)
    })
}

/// Unlinks the blocks in frames below `stack_address`, which an exception abandons.
pub fn abandon_below(stack_address: usize) {
    let roots = &Domain::current().local_roots;
    while !roots.get().is_null() && (roots.get() as usize) < stack_address {
        // SAFETY: linked blocks lie in live frames.
        roots.set(unsafe { (*roots.get()).next });
    }
}

pub fn visit_local(mut block: *const RootBlock, visit: &mut impl FnMut(Slot)) {
    // SAFETY: as above.
    while let Some(roots) = unsafe { block.as_ref() } {
        for table in &roots.tables[..roots.table_count] {
            (0..roots.table_length).for_each(|index| visit(table.wrapping_add(index)));
        }
        block = roots.next;
    }
}

struct Globals {
    /// Stores to these go through the write barrier.
    permanent: Vec<Slot>,
    /// C assigns to these as it likes, or has just done so: every collection visits them.
    unguarded: BTreeSet<Slot>,
    recently_assigned: BTreeSet<Slot>,
    generational: BTreeSet<Slot>,
}

static GLOBALS: Lock<Globals> = Lock::new(Globals {
    permanent: Vec::new(),
    unguarded: BTreeSet::new(),
    recently_assigned: BTreeSet::new(),
    generational: BTreeSet::new(),
});

pub fn add_permanent(slot: Slot) {
    GLOBALS.lock().permanent.push(slot);
    Domain::current().remembered.add(slot);
}

pub extern "C" fn add_static_root(registers: &mut Registers) {
    add_permanent(registers.results[Registers::ARGUMENTS[0]].0 as Slot);
}

/// A root that lasts as long as the program.
pub fn permanent(value: Value) -> &'static Root {
    let root = alloc::boxed::Box::leak(alloc::boxed::Box::new(Cell::new(value)));
    add_permanent(root.as_ptr());
    root
}

pub fn globals_may_be_young() -> bool {
    let globals = GLOBALS.lock();
    !globals.unguarded.is_empty() || !globals.recently_assigned.is_empty()
}

pub fn visit_young_globals(visit: &mut impl FnMut(Slot)) {
    let mut globals = GLOBALS.lock();
    let recent = core::mem::take(&mut globals.recently_assigned);
    globals.unguarded.iter().chain(&recent).copied().for_each(visit);
}

pub fn visit_globals(visit: &mut impl FnMut(Slot)) {
    let globals = GLOBALS.lock();
    let from_c = globals.unguarded.iter().chain(&globals.generational);
    globals.permanent.iter().chain(from_c).copied().for_each(visit);
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_register_global_root(slot: Slot) {
    GLOBALS.lock().unguarded.insert(slot);
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_remove_global_root(slot: Slot) {
    GLOBALS.lock().unguarded.remove(&slot);
}

#[unsafe(no_mangle)]
extern "C" fn caml_register_generational_global_root(slot: Slot) {
    let mut globals = GLOBALS.lock();
    globals.generational.insert(slot);
    globals.recently_assigned.insert(slot);
}

#[unsafe(no_mangle)]
extern "C" fn caml_remove_generational_global_root(slot: Slot) {
    let mut globals = GLOBALS.lock();
    globals.generational.remove(&slot);
    globals.recently_assigned.remove(&slot);
}

#[unsafe(no_mangle)]
extern "C" fn caml_modify_generational_global_root(root: &Root, value: Value) {
    root.set(value);
    if value.is_young() {
        GLOBALS.lock().recently_assigned.insert(root.as_ptr());
    }
}

/// Where C's macros link their blocks.
#[unsafe(no_mangle)]
extern "C" fn caml_local_roots_address() -> *const Cell<*const RootBlock> {
    ptr::from_ref(&Domain::current().local_roots)
}
