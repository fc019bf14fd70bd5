//! Starts the program, and keeps its arguments.

use core::ffi::{CStr, c_char};

use crate::fail::Fallible;
use crate::roots::{self, Root};
use crate::stack::Fiber;
use crate::sync::Lock;
use crate::threads::Thread;
use crate::value::Value;
use crate::{allocate, callback, exit, settings, target, threads, world};

unsafe extern "C" {
    fn caml_program();
}

fn program_address() -> usize {
    caml_program as *const () as usize
}

static ARGUMENTS: Lock<Option<&'static Root>> = Lock::new(None);

pub fn arguments() -> Value {
    ARGUMENTS.lock().map_or(target::atom(0), Root::get)
}

pub fn set_arguments(array: Value) {
    *ARGUMENTS.lock() = Some(roots::permanent(array));
}

/// The strings of a null-terminated C array.
pub fn c_strings<'a>(array: *const *const c_char) -> impl ExactSizeIterator<Item = &'a CStr> {
    // SAFETY: the caller's C code vouches for the array, which may be null.
    let item = move |index| unsafe { *array.add(index) };
    let count = (0..).take_while(|&index| !array.is_null() && !item(index).is_null()).count();
    (0..count).map(move |index| unsafe { CStr::from_ptr(item(index)) })
}

/// Runs the entry of every module, unless that has been done.
#[inline(always)]
pub fn run_program(argv: *const *const c_char) -> Fallible<Value> {
    if ARGUMENTS.lock().is_some() {
        return Ok(Value::UNIT);
    }
    settings::read_environment();
    let Some(domain) = world::add_domain() else { exit::out_of_memory() };
    let thread = Thread::create(Value::NONE);
    domain.threads.all.borrow_mut().push(thread);
    core::mem::forget(threads::attach(domain, thread));
    world::unblock();
    set_arguments(allocate::array(c_strings(argv).map(|text| allocate::string(text.to_bytes()))));
    callback::run_on(Fiber::large(domain), program_address(), Value::UNIT, Value::UNIT)
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn caml_main(argv: *const *const c_char) {
    if let Err(exception) = run_program(argv) {
        exit::uncaught(exception.0);
    }
}
