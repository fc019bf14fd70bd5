//! All that is particular to x86-64 Linux: the stubs of `x86_64_linux.s`, and Rust's view of them.

use core::arch::{asm, global_asm};
use core::mem::offset_of;

use mlc_abi::domain::{EXTRA_ARGUMENTS, HANDLER, handler};
use mlc_abi::frames::Entry;
use mlc_abi::value::{header, static_header, tag};

use crate::domain::Domain;
use crate::stack::{Fiber, Segment};
use crate::threads::Thread;
use crate::value::Value;
use crate::{backtrace, barrier, fail, poll, roots, stack, world};

global_asm!(
    include_str!("x86_64_linux.s"),
    HANDLER = const HANDLER,
    DEFINES_MAIN = const !cfg!(test) as u8,
    YOUNG = const offset_of!(Domain, young),
    LAST_FRAME = const offset_of!(Domain, last_frame),
    FIBER = const offset_of!(Domain, fiber),
    SPARE_FIBERS = const offset_of!(Domain, spare_fibers),
    RECORDS_BACKTRACES = const offset_of!(Domain, records_backtraces),
    REMEMBERED_NEXT = const offset_of!(Domain, remembered.next),
    REMEMBERED_END = const offset_of!(Domain, remembered.end),
    EXTRA_ARGUMENTS = const EXTRA_ARGUMENTS,
    HANDLER_CODE = const handler::CODE,
    HANDLER_RBP = const handler::FRAME_POINTER,
    HANDLER_RSP = const handler::STACK_POINTER,
    ENTRY_FRAME_BYTES = const offset_of!(Entry, frame_bytes),
    ENTRY_RESULT_ROOTS = const offset_of!(Entry, result_roots),
    SEGMENT_LIMIT = const Segment::LIMIT_OFFSET,
    SEGMENT_NEWER = const offset_of!(Segment, newer),
    SEGMENT_CAPACITY = const offset_of!(Segment, capacity),
    FIBER_PARENT = const offset_of!(Fiber, parent),
    FIBER_OUTERMOST = const offset_of!(Fiber, outermost),
    FIBER_FRAME = const offset_of!(Fiber, frame),
    FIBER_LIMIT = const offset_of!(Fiber, limit),
    FIBER_HANDLER = const offset_of!(Fiber, handler),
    FIBER_FIRST = const offset_of!(Fiber, first),
    FIBER_IS_CALLBACK = const offset_of!(Fiber, is_callback),
    FIBER_PARENTS_CLEAN = const offset_of!(Fiber, parents_clean),
    RETURNED_HEADER = const header(1, 0),
    RAISED_HEADER = const header(1, 1),
    PERFORMED_HEADER = const header(2, 2),
    CONTINUATION_HEADER = const header(1, tag::CONTINUATION),
    ATOM_HEADER = const static_header(0, 0),
    STRING_HEADER = const static_header(0, tag::STRING),
    EXCEPTION_HEADER = const static_header(2, tag::OBJECT),
    poll_mask = sym poll::caml_poll_mask,
    has_domains = sym world::HAS_DOMAINS,
    poll_at_entry = sym poll::at_entry,
    poll_in_body = sym poll::in_body,
    poll_in_try = sym poll::in_try,
    collect_in_body = sym poll::collect_in_body,
    poll_with_results = sym poll::with_results,
    grow_stack = sym stack::grow,
    add_spare_fiber = sym stack::add_spare_fiber,
    spill_remembered = sym barrier::spill,
    add_static_root = sym roots::add_static_root,
    note_raise = sym backtrace::note::<false, true>,
    note_reraise = sym backtrace::note::<true, true>,
    note_unmatched = sym backtrace::note::<true, false>,
    note_failed_check = sym backtrace::note::<false, false>,
    raise_afresh = sym backtrace::raise_afresh,
    raise_again = sym backtrace::raise_again,
    raise_onwards = sym backtrace::raise_onwards,
    raise_bounds = sym fail::caml_array_bound_error,
    raise_division = sym fail::caml_raise_zero_divide,
    raise_unhandled = sym fail::raise_unhandled,
    raise_already_resumed = sym fail::raise_already_resumed,
);

/// The start of every frame, where `rbp` points.
#[repr(C)]
pub struct Frame {
    pub caller: *mut Frame,
    pub return_address: usize,
}

impl Frame {
    /// In the frame that crosses to a newer segment: whether a minor collection has seen the
    /// older ones since.
    pub fn clean_flag(crossing: *mut Frame) -> *mut bool {
        crossing.cast::<bool>().wrapping_sub(24)
    }
}

/// The caller-saved word registers, as the stubs store them: in the order of results, then `r11`.
#[repr(C)]
pub struct Registers {
    pub results: [Value; 8],
    /// What the stub tells the runtime.
    pub message: usize,
}

impl Registers {
    /// Where in `results` each argument register lies.
    pub const ARGUMENTS: [usize; 6] = [4, 3, 2, 1, 5, 6];

    pub fn entry(&self) -> &'static Entry {
        // SAFETY: `caml_enter` is given a static descriptor in `r11`.
        unsafe { &*(self.message as *const Entry) }
    }
}

#[repr(C)]
pub struct Outcome {
    pub value: Value,
    pub raised: usize,
}

unsafe extern "C" {
    /// Runs `code` on `fiber`, with the two words as its arguments.
    pub fn caml_start_program(
        argument: Value,
        closure: Value,
        code: usize,
        fiber: *const Fiber,
    ) -> Outcome;
    /// Jumps to the innermost handler, abandoning the C frames since the last call from OCaml.
    pub fn caml_unwind(exception: Value) -> !;
    safe static caml_segment_return: u8;
    safe static caml_fiber_return: u8;
    safe static caml_callback_return: u8;
    safe static caml_empty_array: u8;
}

pub fn is_segment_end(return_address: usize) -> bool {
    return_address == &raw const caml_segment_return as usize
}

pub fn is_fiber_end(return_address: usize) -> bool {
    return_address == &raw const caml_fiber_return as usize
        || return_address == &raw const caml_callback_return as usize
}

/// The static block with no fields.
pub fn atom(tag: u8) -> Value {
    Value(&raw const caml_empty_array as usize + 8 * usize::from(tag))
}

macro_rules! thread_local_word {
    ($name:literal) => {{
        let word: usize;
        // SAFETY: reads this thread's own variable.
        unsafe {
            asm!(
                concat!("mov {}, qword ptr fs:[", $name, "@tpoff]"),
                out(reg) word,
                options(nostack, preserves_flags, readonly, pure),
            );
        }
        word
    }};
}

pub fn current_domain() -> *const Domain {
    thread_local_word!("caml_domain") as *const Domain
}

pub fn current_thread() -> *const Thread {
    thread_local_word!("caml_thread") as *const Thread
}

pub fn stack_limit() -> usize {
    thread_local_word!("caml_stack_limit") << 8 >> 8
}

/// The top byte of this thread's stack limit. Once it is all ones, the next function that tests
/// the limit polls.
pub fn prod_flag() -> *mut u8 {
    let address: usize;
    // SAFETY: the first word of a thread's own block is its address.
    unsafe {
        asm!(
            "mov {0}, qword ptr fs:[0]",
            "lea {0}, [{0} + caml_stack_limit@tpoff + 7]",
            out(reg) address,
            options(nostack, preserves_flags, readonly, pure),
        );
    }
    address as *mut u8
}

/// The C frames below this address belong to the innermost call from OCaml.
pub fn c_stack() -> usize {
    thread_local_word!("caml_c_stack")
}

pub fn set_current(domain: *const Domain, thread: *const Thread) {
    // SAFETY: writes this thread's own variables.
    unsafe {
        asm!(
            "mov qword ptr fs:[caml_domain@tpoff], {}",
            "mov qword ptr fs:[caml_thread@tpoff], {}",
            in(reg) domain,
            in(reg) thread,
            options(nostack),
        );
    }
}

/// Fetches the header and the first fields, which often lie on two cache lines.
pub fn prefetch_block(block: Value) {
    prefetch(block.header_address() as usize);
    prefetch(block.slot(4) as usize);
}

pub fn prefetch(address: usize) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: a prefetch never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address as *const i8) }
}
