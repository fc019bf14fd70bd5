//! Calls from Rust and C into OCaml, and the values that `Callback.register` names.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::Cell;

use mlc_abi::value::closure::UNARY_CODE;

use crate::domain::Domain;
use crate::fail::{Exception, Fallible};
use crate::roots::{self, Root, keeping, with_root_slice};
use crate::stack::Fiber;
use crate::sync::Lock;
use crate::value::Value;
use crate::{gc, target};

/// Runs `code` on an unused fibre.
#[inline(always)]
pub fn run_on(fiber: &Fiber, code: usize, argument: Value, closure: Value) -> Fallible<Value> {
    let domain = Domain::current();
    let (caller, caller_frame) = (domain.fiber.replace(fiber), domain.last_frame.get());
    if let Some(caller) = Fiber::at(caller) {
        caller.frame.set(caller_frame);
    }
    fiber.parent.set(caller);
    fiber.parents_clean.set(false);
    fiber.is_callback.set(true);
    // SAFETY: the code is an OCaml function of these arguments, and the fibre is the domain's.
    let outcome = unsafe { target::caml_start_program(argument, closure, code, fiber) };
    fiber.is_callback.set(false);
    fiber.retire(domain);
    domain.fiber.set(caller);
    domain.last_frame.set(caller_frame);

    // Control has left a stack segment.
    let mut value = outcome.value;
    if domain.nursery_is_full() {
        [value] = keeping([value], gc::collect_if_needed);
    }
    if outcome.raised == 0 { Ok(value) } else { Err(Exception(value)) }
}

pub fn call_on(fiber: &Fiber, closure: Value, argument: Value) -> Fallible<Value> {
    run_on(fiber, closure.field(UNARY_CODE).0, argument, closure)
}

pub fn call(closure: Value, argument: Value) -> Fallible<Value> {
    call_on(Fiber::spare(Domain::current()), closure, argument)
}

pub fn call_many(closure: Value, arguments: &[Value]) -> Fallible<Value> {
    let roots: Vec<Root> = arguments.iter().copied().map(Cell::new).collect();
    let apply = |function, argument: &Root| call(function, argument.get());
    with_root_slice(&roots, || roots.iter().try_fold(closure, apply))
}

type Name = Box<[u8]>;

static NAMED: Lock<Vec<(Name, &'static Root)>> = Lock::new(Vec::new());

pub fn named(name: &[u8]) -> Option<&'static Root> {
    NAMED.lock().iter().find(|(known, _)| **known == *name).map(|&(_, root)| root)
}

#[unsafe(no_mangle)]
extern "C" fn caml_register_named_value(name: Value, value: Value) -> Value {
    match named(name.bytes()) {
        Some(root) => crate::barrier::store(root.as_ptr(), value),
        None => NAMED.lock().push((name.bytes().into(), roots::permanent(value))),
    }
    Value::UNIT
}
