//! `Mutex` and `Condition`, on the C library's.

use alloc::boxed::Box;
use core::cell::UnsafeCell;
use core::ffi::c_int;

use crate::custom::{Operations, drop_box};
use crate::fail::Exception;
use crate::roots::with_roots;
use crate::sync::BlockingMutex;
use crate::value::Value;
use crate::world;

type Condition = UnsafeCell<libc::pthread_cond_t>;

static MUTEX: Operations = Operations::handle(c"_mutex", drop_box::<BlockingMutex>);
static CONDITION: Operations = Operations::handle(c"_condition", drop_box::<Condition>);

fn mutex<'a>(block: Value) -> &'a BlockingMutex {
    block.payload::<Box<BlockingMutex>>()
}

fn condition(block: Value) -> *mut libc::pthread_cond_t {
    block.payload::<Box<Condition>>().get()
}

fn check(status: c_int, caller: &str) -> Value {
    if status != 0 {
        Exception::os_error_about(caller.as_bytes(), status).raise();
    }
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_mutex_new(_: Value) -> Value {
    MUTEX.allocate(Box::new(BlockingMutex::checked()), size_of::<BlockingMutex>())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_mutex_lock(block: Value) -> Value {
    check(with_roots([block], |_| mutex(block).lock()), "Mutex.lock")
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_mutex_try_lock(block: Value) -> Value {
    Value::bool(mutex(block).try_lock())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_mutex_unlock(block: Value) -> Value {
    check(mutex(block).unlock(), "Mutex.unlock")
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_condition_new(_: Value) -> Value {
    let condition: Box<Condition> = Box::new(UnsafeCell::new(libc::PTHREAD_COND_INITIALIZER));
    CONDITION.allocate(condition, size_of::<Condition>())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_condition_wait(block: Value, lock: Value) -> Value {
    let (condition, mutex) = (condition(block), mutex(lock).raw());
    // SAFETY: the roots keep both alive.
    let wait = || unsafe { libc::pthread_cond_wait(condition, mutex) };
    check(with_roots([block, lock], |_| world::blocking(wait)), "Condition.wait")
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_condition_signal(block: Value) -> Value {
    // SAFETY: the block is alive.
    check(unsafe { libc::pthread_cond_signal(condition(block)) }, "Condition.signal")
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_condition_broadcast(block: Value) -> Value {
    // SAFETY: the block is alive.
    check(unsafe { libc::pthread_cond_broadcast(condition(block)) }, "Condition.broadcast")
}
