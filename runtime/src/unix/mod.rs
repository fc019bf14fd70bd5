//! The primitives of the `Unix` library, and the helpers that they share.
//!
//! Every `unsafe` block in this module's files is a call of the C library with valid strings and
//! buffers, a zeroed C structure, or a read of what such a call returned.

mod addresses;
mod databases;
mod descriptors;
mod errors;
mod files;
mod processes;
mod signals;
mod sockets;
mod terminals;
mod time;

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::ffi::{CStr, c_char, c_int};

use errors::error;

use crate::fail::{Fallible, OrRaise};
use crate::value::Value;
use crate::{allocate, os, poll, world};

/// Makes a system call that returns -1 on failure. Other threads may run and collect meanwhile,
/// and signal handlers before and after.
fn call<R: Copy + PartialEq + From<i8>>(
    name: &str,
    subject: &[u8],
    system_call: impl FnOnce() -> R,
) -> Fallible<R> {
    run_signal_handlers()?;
    let (result, code) = (world::blocking(system_call), os::errno());
    if result != R::from(-1) {
        return Ok(result);
    }
    run_signal_handlers()?;
    Err(error(code, name, subject))
}

fn run_signal_handlers() -> Fallible<()> {
    if crate::signals::are_announced() { poll::run_pending() } else { Ok(()) }
}

/// The body of a primitive, whose destructors run before it raises.
fn primitive(body: impl FnOnce() -> Fallible<Value>) -> Value {
    body().or_raise()
}

fn int(value: Value) -> c_int {
    value.to_int() as c_int
}

fn number(integer: impl Into<i64>) -> Value {
    Value::int(integer.into() as isize)
}

fn unit<T>(_: T) -> Value {
    Value::UNIT
}

/// A copy outside the heap. A string that holds a NUL names no file.
fn c_string(text: Value, caller: &str) -> Fallible<CString> {
    text.c_str().map(CString::from).ok_or_else(|| error(libc::ENOENT, caller, text.bytes()))
}

/// Null is the empty string.
fn from_c(text: *const c_char) -> Value {
    allocate::string(if text.is_null() { &[] } else { unsafe { CStr::from_ptr(text) }.to_bytes() })
}

fn from_c_array(texts: *const *mut c_char) -> Value {
    let texts = crate::start::c_strings(texts.cast());
    allocate::array(texts.map(|text| allocate::string(text.to_bytes())))
}

fn list(items: impl IntoIterator<Item = Value>) -> Value {
    let items: Vec<Value> = items.into_iter().collect();
    items.iter().rfold(Value::int(0), |rest, &item| allocate::tuple(&[item, rest]))
}

/// The union of the bits that a list of constant constructors selects.
fn flags(list: Value, bits: &[c_int]) -> c_int {
    list.list_items().fold(0, |all, flag| all | bits[flag.to_count()])
}

/// The constant constructor that stands for a C constant; the first if none does.
fn constructor_of<T: PartialEq>(constant: T, constants: &[T]) -> Value {
    Value::count(constants.iter().position(|known| *known == constant).unwrap_or(0))
}

/// The flag for an optional `cloexec` argument, which sockets share with files.
fn cloexec(option: Value) -> c_int {
    if option.to_option().is_some_and(Value::to_bool) { libc::O_CLOEXEC } else { 0 }
}

/// Primitives that are one system call: `name = function(arguments) -> result;`, where a `path`
/// comes first if there is one, and an argument is an integer unless `in` names its constants.
macro_rules! system_calls {
    ($($name:ident = $function:ident($(@$path:ident)? $(,)? $($argument:ident $(in $table:expr)?),*)
        -> $result:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($path: Value,)? $($argument: Value),*) -> Value {
            primitive(|| {
                let name = stringify!($function);
                $(let $path = super::c_string($path, name)?;)?
                let subject: &[u8] = [$($path.to_bytes(),)? b""][0];
                $(let $argument = $argument.to_int();
                $(let $argument = $table[$argument as usize];)?)*
                let system_call =
                    || unsafe { libc::$function($($path.as_ptr(),)? $($argument as _),*) };
                call(name, subject, system_call).map($result)
            })
        }
    )*};
}

use system_calls;
