//! `callback.h` and `signals.h`: passing control between C and OCaml.

use core::ffi::{c_char, c_int};

use super::{c_bytes, c_slice};
use crate::fail::{Fallible, OrRaise};
use crate::roots::Root;
use crate::value::Value;
use crate::{callback, exit, poll, signals, start, world};

/// What `Is_exception_result` tests.
fn encode(result: Fallible<Value>) -> Value {
    result.unwrap_or_else(|exception| Value(exception.0.0 | 2))
}

#[unsafe(no_mangle)]
extern "C" fn caml_callback_exn(function: Value, argument: Value) -> Value {
    encode(callback::call(function, argument))
}

#[unsafe(no_mangle)]
extern "C" fn caml_callback2_exn(function: Value, first: Value, second: Value) -> Value {
    encode(callback::call_many(function, &[first, second]))
}

#[unsafe(no_mangle)]
extern "C" fn caml_callback3_exn(function: Value, a: Value, b: Value, c: Value) -> Value {
    encode(callback::call_many(function, &[a, b, c]))
}

#[unsafe(no_mangle)]
#[allow(non_snake_case)]
extern "C" fn caml_callbackN_exn(function: Value, count: c_int, all: *const Value) -> Value {
    encode(callback::call_many(function, c_slice(all, count as usize)))
}

#[unsafe(no_mangle)]
extern "C" fn caml_named_value(name: *const c_char) -> Option<&'static Root> {
    callback::named(c_bytes(name))
}

#[unsafe(no_mangle)]
extern "C" fn caml_startup(argv: *const *const c_char) {
    start::caml_main(argv);
}

#[unsafe(no_mangle)]
extern "C" fn caml_startup_exn(argv: *const *const c_char) -> Value {
    encode(start::run_program(argv).map(|_| Value::UNIT))
}

#[unsafe(no_mangle)]
extern "C" fn caml_shutdown() {
    exit::run_at_exit();
}

/// A handler that is put off until after a long wait would seem never to run.
#[unsafe(no_mangle)]
extern "C" fn caml_enter_blocking_section() {
    if signals::are_announced() {
        poll::run_pending().or_raise();
    }
    world::block();
}

#[unsafe(no_mangle)]
extern "C" fn caml_enter_blocking_section_no_pending() {
    world::block();
}

#[unsafe(no_mangle)]
extern "C" fn caml_leave_blocking_section() {
    world::unblock();
    // The section may have unmasked a signal.
    signals::announce();
}

#[unsafe(no_mangle)]
extern "C" fn caml_check_pending_actions() -> c_int {
    poll::is_requested().into()
}

#[unsafe(no_mangle)]
extern "C" fn caml_process_pending_actions_exn() -> Value {
    encode(poll::run_pending().map(|()| Value::UNIT))
}
