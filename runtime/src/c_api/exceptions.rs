//! `fail.h`, `sys.h`, `printexc.h` and `backtrace.h`.

use core::ffi::{c_char, c_int};

use super::{c_bytes, c_slice};
use crate::fail::{Exception, predefined};
use crate::value::Value;
use crate::{allocate, backtrace, exit, os};

fn with_arguments(constructor: Value, arguments: &[Value]) -> Exception {
    Exception(allocate::tuple(&[&[constructor], arguments].concat()))
}

/// `the function that raises, the one that only builds (arguments) = the exception;`
macro_rules! exceptions {
    ($($raise:ident, $build:ident($($argument:ident: $type:ty),*) = $exception:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $build($($argument: $type),*) -> Value {
            $exception.0
        }

        #[unsafe(no_mangle)]
        extern "C" fn $raise($($argument: $type),*) -> ! {
            $exception.raise()
        }
    )*};
}

exceptions! {
    caml_raise_constant, caml_exception_constant(constructor: Value) = Exception(constructor);
    caml_raise_with_arg, caml_exception_with_arg(constructor: Value, argument: Value) =
        Exception::with_argument(constructor, argument);
    caml_raise_with_args, caml_exception_with_args(of: Value, count: c_int, all: *const Value) =
        with_arguments(of, c_slice(all, count as usize));
    caml_raise_with_string, caml_exception_with_string(of: Value, message: *const c_char) =
        Exception::with_argument(of, allocate::string(c_bytes(message)));
    caml_failwith, caml_exception_failure(message: *const c_char) =
        Exception::failure(c_bytes(message));
    caml_failwith_value, caml_exception_failure_value(message: Value) =
        Exception::with_argument(predefined!(caml_exn_Failure), message);
    caml_invalid_argument, caml_exception_invalid_argument(message: *const c_char) =
        Exception::invalid_argument(c_bytes(message));
    caml_invalid_argument_value, caml_exception_invalid_argument_value(message: Value) =
        Exception::with_argument(predefined!(caml_exn_Invalid_argument), message);
    caml_raise_sys_error, caml_exception_sys_error(message: Value) =
        Exception::with_argument(predefined!(caml_exn_Sys_error), message);
    caml_raise_out_of_memory, caml_exception_out_of_memory() = Exception::out_of_memory();
    caml_raise_stack_overflow, caml_exception_stack_overflow() = Exception::stack_overflow();
    caml_raise_end_of_file, caml_exception_end_of_file() = Exception::end_of_file();
    caml_raise_not_found, caml_exception_not_found() = Exception::not_found();
    caml_raise_sys_blocked_io, caml_exception_sys_blocked_io() = Exception::blocked_io();
}

#[unsafe(no_mangle)]
extern "C" fn caml_raise(exception: Value) -> ! {
    Exception(exception).raise()
}

#[unsafe(no_mangle)]
extern "C" fn caml_sys_error(subject: Value) -> ! {
    match subject.is_int() {
        true => Exception::os_error(os::errno()).raise(),
        false => Exception::os_error_about(subject.bytes(), os::errno()).raise(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_format_exception(exception: Value) -> *mut c_char {
    let text = exit::describe(exception);
    unsafe { libc::strndup(text.as_ptr().cast(), text.len()) }
}

#[unsafe(no_mangle)]
extern "C" fn caml_fatal_uncaught_exception(exception: Value) -> ! {
    exit::uncaught(exception)
}

#[unsafe(no_mangle)]
extern "C" fn caml_record_backtraces(enabled: c_int) {
    backtrace::caml_record_backtrace(Value::bool(enabled != 0));
}

#[unsafe(no_mangle)]
extern "C" fn caml_print_exception_backtrace() {
    backtrace::print();
}
