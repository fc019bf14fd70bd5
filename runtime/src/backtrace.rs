//! Records the frames that an exception passes, and turns them into source positions.

use alloc::vec::Vec;

use mlc_abi::domain::handler;

use crate::domain::Domain;
use crate::fail::Exception;
use crate::stack::Fiber;
use crate::stack::frame_table::{self, SourcePosition};
use crate::stack::walk;
use crate::target::{self, Frame, Registers};
use crate::text::push_labelled;
use crate::value::Value;
use crate::{allocate, os};

const MAX_ENTRIES: usize = 1024;

/// A return address and whether its call was a `raise`, as an OCaml integer.
#[derive(Clone, Copy)]
struct Entry(Value);

impl Entry {
    fn new(return_address: usize, is_raise: bool) -> Entry {
        Entry(Value::count(return_address << 1 | usize::from(is_raise)))
    }

    fn is_raise(self) -> bool {
        self.0.to_count() & 1 == 1
    }

    fn return_address(self) -> usize {
        self.0.to_count() >> 1
    }

    fn positions(self) -> impl ExactSizeIterator<Item = SourcePosition> {
        frame_table::positions(self.return_address())
    }
}

pub struct Backtrace {
    pub exception: Value,
    entries: Vec<Entry>,
}

impl Default for Backtrace {
    fn default() -> Self {
        Backtrace { exception: Value::UNIT, entries: Vec::new() }
    }
}

/// Few backtraces are ever read, so only then are the calls in no source left out.
fn recorded_entries() -> Vec<Entry> {
    let mut entries = Domain::current().backtrace.borrow().entries.clone();
    entries.retain(|entry| !frame_table::is_made_up(entry.return_address()));
    entries
}

fn return_addresses(fiber: &Fiber) -> impl Iterator<Item = usize> {
    let frames = walk::callers(fiber.frame.get());
    let addresses = frames.map(|activation| activation.resumes_at);
    addresses.filter(|&it| !target::is_segment_end(it) && !frame_table::is_made_up(it))
}

/// Adds the frames up to the innermost handler's.
fn record(exception: Value, continues: bool, is_raise: bool) {
    record_frames(exception, continues, is_raise, usize::MAX);
}

/// For a raise that has become a jump within its function.
pub extern "C" fn note<const CONTINUES: bool, const IS_RAISE: bool>(registers: &mut Registers) {
    record_frames(registers.results[Registers::ARGUMENTS[0]], CONTINUES, IS_RAISE, 1);
}

fn record_frames(exception: Value, continues: bool, is_raise: bool, most: usize) {
    let domain = Domain::current();
    let mut trace = domain.backtrace.borrow_mut();
    if !continues || trace.exception != exception {
        trace.entries.clear();
    }
    trace.exception = exception;
    // SAFETY: OCaml code always runs under a handler.
    let last = unsafe { *((domain.handler.get() + handler::FRAME_POINTER) as *const *mut Frame) };
    for (depth, activation) in walk::callers(domain.last_frame.get()).take(most).enumerate() {
        if target::is_segment_end(activation.resumes_at) || trace.entries.len() == MAX_ENTRIES {
            break;
        }
        trace.entries.push(Entry::new(activation.resumes_at, is_raise && depth == 0));
        if activation.frame == last {
            break;
        }
    }
}

pub fn record_from_c(exception: Value) {
    record(exception, false, false);
}

pub extern "C" fn raise_afresh(exception: Value) -> ! {
    record(exception, false, true);
    Exception(exception).unwind()
}

pub extern "C" fn raise_again(exception: Value) -> ! {
    record(exception, true, true);
    Exception(exception).unwind()
}

/// The exception has come from another segment or fibre, or past a handler that does not match it.
pub extern "C" fn raise_onwards(exception: Value) -> ! {
    record(exception, true, false);
    Exception(exception).unwind()
}

/// What `Printexc.print_backtrace` prints, for a program that does not link it.
pub fn print() {
    let mut text = Vec::new();
    for (index, entry) in recorded_entries().iter().enumerate() {
        let count = entry.positions().len();
        for (depth, position) in entry.positions().enumerate() {
            text.extend_from_slice(match (index + depth == 0, entry.is_raise() && depth == 0) {
                (true, true) => b"Raised at ",
                (false, true) => b"Re-raised at ",
                (true, false) => b"Raised by primitive operation at ",
                (false, false) => b"Called from ",
            });
            describe(&mut text, &position, depth + 1 < count);
        }
    }
    os::write_stderr(&[&text]);
}

fn describe(text: &mut Vec<u8>, position: &SourcePosition, is_inlined: bool) {
    let SourcePosition { file, function, location } = position;
    let inlined: &[u8] = if is_inlined { b" (inlined)" } else { b"" };
    text.extend([function, &b" in file \""[..], file, b"\"", inlined].concat());
    let mut add = |label, number: u32| push_labelled(text, &[(label, number as usize)]);
    if location.line == location.end_line {
        add(", line ", location.line);
    } else {
        add(", lines ", location.line);
        add("-", location.end_line);
    }
    add(", characters ", location.start_column);
    add("-", location.end_column);
    text.push(b'\n');
}

fn callstack(addresses: impl Iterator<Item = usize>, limit: Value) -> Value {
    let entries = addresses.take(limit.to_int().max(0) as usize);
    allocate::tuple(&entries.map(|address| Entry::new(address, false).0).collect::<Vec<_>>())
}

#[unsafe(no_mangle)]
extern "C" fn caml_get_current_callstack(limit: Value) -> Value {
    let fibers = Domain::current().running_fiber().into_iter().flat_map(Fiber::ancestry);
    callstack(fibers.flat_map(return_addresses), limit)
}

/// The continuation's first field holds the block that holds its fibres.
#[unsafe(no_mangle)]
extern "C" fn caml_get_continuation_callstack(continuation: Value, limit: Value) -> Value {
    let fibers = Fiber::suspended_in(continuation.field(0)).into_iter().flat_map(Fiber::ancestry);
    callstack(fibers.flat_map(return_addresses), limit)
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_record_backtrace(enabled: Value) -> Value {
    let domain = Domain::current();
    if domain.records_backtraces.replace(enabled.to_bool()) != enabled.to_bool() {
        domain.backtrace.take();
    }
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_backtrace_status(_: Value) -> Value {
    Value::bool(Domain::current().records_backtraces.get())
}

#[unsafe(no_mangle)]
extern "C" fn caml_get_exception_raw_backtrace(_: Value) -> Value {
    allocate::array(recorded_entries().into_iter().map(|entry| entry.0))
}

#[unsafe(no_mangle)]
extern "C" fn caml_restore_raw_backtrace(exception: Value, entries: Value) -> Value {
    let entries = entries.fields().iter().take(MAX_ENTRIES).copied().map(Entry).collect();
    Domain::current().backtrace.replace(Backtrace { exception, entries });
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_decode_backtrace_entry(entry: Value) -> Value {
    let entry = Entry(entry);
    let count = entry.positions().len();
    allocate::array(entry.positions().enumerate().map(|(depth, position)| {
        let number = |number: u32| Value::count(number as usize);
        allocate::tuple(&[
            Value::bool(entry.is_raise() && depth == 0),
            allocate::string(position.file),
            number(position.location.line),
            number(position.location.start_column),
            number(position.location.end_line),
            number(position.location.end_column),
            Value::bool(depth + 1 < count),
            allocate::string(position.function),
        ])
    }))
}
