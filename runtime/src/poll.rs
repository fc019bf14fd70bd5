//! The slow path of polls: collections, then signal handlers and finalisers.

use alloc::vec::Vec;
use core::cell::Cell;
use core::sync::atomic::{AtomicU32, Ordering::SeqCst};

use mlc_abi::frames::Entry;
use mlc_abi::heap::IDLE_POLL_MASK;

use crate::domain::Domain;
use crate::fail::{Exception, Fallible, OrRaise};
use crate::gc::{self, finalisers};
use crate::roots::{Root, with_root_slice};
use crate::signals;
use crate::target::Registers;
use crate::value::{Slot, Value};

/// Every domain reads the mask all the time, so it shares its cache line with nothing.
#[repr(C, align(64))]
pub struct OwnLine(AtomicU32);

#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static caml_poll_mask: OwnLine = OwnLine(AtomicU32::new(IDLE_POLL_MASK));

/// How many reasons there are for polls to take the slow path: a stop, signals, and each running
/// domain with work of its own.
static REASONS: AtomicU32 = AtomicU32::new(0);

/// Safe to call from a signal handler.
pub fn add_reason() {
    REASONS.fetch_add(1, SeqCst);
    caml_poll_mask.0.store(0, SeqCst);
}

pub fn remove_reason() {
    REASONS.fetch_sub(1, SeqCst);
    relax_mask();
}

/// Whether polls take their slow path for any reason but a full nursery.
pub fn is_requested() -> bool {
    caml_poll_mask.0.load(SeqCst) == 0
}

fn relax_mask() {
    if caml_poll_mask.0.load(SeqCst) == 0 && REASONS.load(SeqCst) == 0 {
        caml_poll_mask.0.store(IDLE_POLL_MASK, SeqCst);
        if REASONS.load(SeqCst) != 0 {
            caml_poll_mask.0.store(0, SeqCst);
        }
    }
}

pub fn set_wants_poll(wanted: bool) {
    match (Domain::current().wants_poll.replace(wanted), wanted) {
        (false, true) => add_reason(),
        (true, false) => remove_reason(),
        _ => relax_mask(),
    }
}

/// Arranges for the next poll to stop if, and only if, this domain has work waiting.
pub fn review() {
    let domain = Domain::current();
    set_wants_poll(
        domain.requested.get().is_some()
            || domain.owes_out_of_memory.get()
            || domain.finalisers.borrow().can_run(),
    );
}

/// Does all that is pending, which may run OCaml code.
pub fn run_pending() -> Fallible<()> {
    gc::collect_if_needed();
    let result = run_actions();
    review();
    result
}

fn run_actions() -> Fallible<()> {
    if Domain::current().owes_out_of_memory.replace(false) {
        return Err(Exception::out_of_memory());
    }
    Domain::current().threads.yield_if_asked();
    signals::run_handlers()?;
    finalisers::run_ready()
}

pub extern "C" fn in_body(_: &mut Registers) {
    run_pending().or_raise();
}

pub extern "C" fn in_try(_: &mut Registers) {
    if let Err(exception) = run_pending() {
        Domain::current().pending_exception.set(exception.0);
    }
}

pub extern "C" fn collect_in_body(_: &mut Registers) {
    gc::collect_if_needed();
}

/// Polls between a return and its caller, which expects no exception from it.
pub extern "C" fn with_results(registers: &mut Registers) {
    let roots = registers.message;
    let words = registers.results.iter_mut().enumerate();
    let words = words.map(|(index, word)| (&raw mut *word, roots >> index & 1 == 1));
    preserving(words, gc::collect_if_needed);
}

pub extern "C" fn at_entry(registers: &mut Registers) {
    let entry = registers.entry();
    let saved = registers.results.as_mut_ptr();
    let in_registers = Registers::ARGUMENTS.iter().enumerate().map(|(index, &register)| {
        (saved.wrapping_add(register), entry.argument_roots >> index & 1 == 1)
    });
    let bitmap = (entry as *const Entry).wrapping_add(1).cast::<u8>();
    let extra = (0..usize::from(entry.extra_arguments)).map(|index| {
        // SAFETY: the bitmap follows the descriptor, with a bit for each extra argument.
        let is_root = unsafe { *bitmap.add(index / 8) } >> (index % 8) & 1 == 1;
        (Domain::current().extra_arguments().wrapping_add(index), is_root)
    });
    preserving(in_registers.chain(extra), run_pending).or_raise();
}

/// Runs `body`, then restores each word, updated if it is flagged as a root.
fn preserving<R>(words: impl Iterator<Item = (Slot, bool)>, body: impl FnOnce() -> R) -> R {
    // SAFETY: the words are saved registers and extra arguments, which outlive this call.
    let saved: Vec<_> = words.map(|(slot, is_root)| (slot, is_root, unsafe { *slot })).collect();
    let root_of = |&(_, is_root, word): &_| Cell::new(if is_root { word } else { Value::UNIT });
    let roots: Vec<Root> = saved.iter().map(root_of).collect();
    let result = with_root_slice(&roots, body);
    for (&(slot, is_root, word), root) in saved.iter().zip(&roots) {
        // SAFETY: as above.
        unsafe { *slot = if is_root { root.get() } else { word } };
    }
    result
}
