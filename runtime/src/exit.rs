//! The ways a program ends: normally, by an uncaught exception, or by a fault.

use alloc::vec::Vec;
use core::ffi::c_int;

use mlc_abi::value::tag;

use crate::domain::Domain;
use crate::fail::Exception;
use crate::roots::with_roots;
use crate::text::push_integer;
use crate::value::Value;
use crate::{backtrace, callback, io, os};

const FAILURE: c_int = 2;

#[unsafe(no_mangle)]
pub extern "C" fn caml_do_exit(status: c_int) -> ! {
    io::flush_all();
    let status = if io::report_lost_output() && status == 0 { FAILURE } else { status };
    // SAFETY: ends the process.
    unsafe { libc::exit(status) }
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_exit(status: Value) -> ! {
    caml_do_exit(status.to_int() as c_int)
}

fn report_fault(message: &str) {
    io::flush_in_emergency();
    os::write_stderr(&[b"Fatal error: ", message.as_bytes(), b"\n"]);
}

#[cold]
pub fn out_of_memory() -> ! {
    report_fault("out of memory");
    // SAFETY: ends the process.
    unsafe { libc::_exit(FAILURE) }
}

#[cold]
pub fn abort(message: &str) -> ! {
    report_fault(message);
    // SAFETY: ends the process.
    unsafe { libc::abort() }
}

pub fn run_at_exit() {
    if let Some(at_exit) = callback::named(b"Pervasives.do_at_exit") {
        // The program is ending anyway.
        drop(callback::call(at_exit.get(), Value::UNIT));
    }
}

#[cold]
pub fn uncaught(exception: Value) -> ! {
    if let Some(handler) = callback::named(b"Printexc.handle_uncaught_exception") {
        drop(callback::call_many(handler.get(), &[exception, Value::bool(false)]));
        caml_do_exit(FAILURE);
    }
    let recording = Domain::current().records_backtraces.replace(false);
    let text = with_roots([exception], |[exception]| {
        run_at_exit();
        describe(exception.get())
    });
    os::write_stderr(&[b"Fatal error: exception ", &text, b"\n"]);
    if recording {
        backtrace::print();
    }
    caml_do_exit(FAILURE)
}

/// The exception's name, with those of its arguments that are integers or strings.
pub fn describe(exception: Value) -> Vec<u8> {
    if exception.tag() == tag::OBJECT {
        return exception.field(0).bytes().to_vec();
    }
    let constructor = exception.field(0);
    let arguments = match Exception::takes_position(constructor) {
        true => exception.field(1).fields(),
        false => &exception.fields()[1..],
    };
    let mut text = constructor.field(0).bytes().to_vec();
    for (index, &argument) in arguments.iter().enumerate() {
        text.extend_from_slice(if index == 0 { b"(" } else { b", " });
        if argument.is_int() {
            push_integer(&mut text, argument.to_int());
        } else if argument.tag() == tag::STRING {
            text.extend([b"\"", argument.bytes(), b"\""].concat());
        } else {
            text.push(b'_');
        }
    }
    text.push(b')');
    text
}
