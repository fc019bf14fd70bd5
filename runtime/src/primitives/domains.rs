//! Starting and ending domains.

use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr;
use core::sync::atomic::Ordering::SeqCst;

use crate::domain::{Domain, MAX_DOMAINS};
use crate::fail::Exception;
use crate::signals::AlternateStack;
use crate::stack::Fiber;
use crate::value::Value;
use crate::{callback, gc, os, target, world};

/// Only C runs on a thread's own stack.
const C_STACK_BYTES: usize = 2 << 20;

fn start_thread(domain: &Domain) -> bool {
    // SAFETY: the attributes are initialised before use, and the domain outlives its thread.
    unsafe {
        let (mut attributes, mut thread) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        let attributes = attributes.as_mut_ptr();
        libc::pthread_attr_init(attributes);
        libc::pthread_attr_setdetachstate(attributes, libc::PTHREAD_CREATE_DETACHED);
        libc::pthread_attr_setstacksize(attributes, C_STACK_BYTES);
        let argument = ptr::from_ref(domain).cast_mut().cast();
        let status = libc::pthread_create(thread.as_mut_ptr(), attributes, run_domain, argument);
        libc::pthread_attr_destroy(attributes);
        status == 0
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_domain_spawn(body: Value) -> Value {
    world::PARALLEL.store(true, SeqCst);
    let refuse = || Exception::failure("failed to allocate domain").raise();
    let Some(domain) = world::add_domain() else { refuse() };
    let id = domain.id;
    domain.records_backtraces.set(Domain::current().records_backtraces.get());
    // This root carries the closure until the thread is running.
    domain.pending_exception.set(body);
    if !start_thread(domain) {
        world::remove_domain(domain);
        // SAFETY: it never ran.
        unsafe { world::destroy_domain(domain) };
        refuse();
    }
    Value::count(id)
}

extern "C" fn run_domain(domain: *mut c_void) -> *mut c_void {
    target::set_current_domain(domain.cast());
    let domain = Domain::current();
    let _signal_stack = AlternateStack::install();
    world::unblock();
    let body = domain.pending_exception.replace(Value(0));
    // The body catches its own exceptions; what is left comes from a handler or a finaliser.
    drop(callback::call_on(Fiber::large(), body, Value::UNIT));
    gc::with_world_stopped(|domains| {
        domains[0].finalisers.borrow_mut().adopt(&mut domain.finalisers.borrow_mut());
        world::remove_domain(domain);
    });
    world::block();
    // SAFETY: it was removed just after its nursery was emptied.
    unsafe { world::destroy_domain(domain) };
    ptr::null_mut()
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_domain_id(_: Value) -> Value {
    Value::count(Domain::current().id)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_domain_index(_: Value) -> Value {
    Value::count(Domain::current().index())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_domain_cpu_relax(_: Value) -> Value {
    if world::stop_is_requested() {
        gc::collect_if_needed();
    }
    world::relax();
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_recommended_domain_count(_: Value) -> Value {
    Value::count(os::processor_count().min(MAX_DOMAINS))
}

#[unsafe(no_mangle)]
extern "C" fn caml_domain_dls_set(storage: Value) -> Value {
    Domain::current().local_storage.set(storage);
    Value::UNIT
}
