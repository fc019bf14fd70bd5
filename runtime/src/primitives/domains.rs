//! Starting and ending domains.

use core::sync::atomic::Ordering::SeqCst;

use crate::domain::Domain;
use crate::fail::Exception;
use crate::value::Value;
use crate::{gc, os, threads, world};

#[unsafe(no_mangle)]
extern "C" fn caml_domain_spawn(body: Value) -> Value {
    world::PARALLEL.store(true, SeqCst);
    let refuse = || Exception::failure("failed to allocate domain").raise();
    let Some(domain) = world::add_domain() else { refuse() };
    let id = domain.id;
    domain.records_backtraces.set(Domain::current().records_backtraces.get());
    if threads::spawn(domain, body, end_domain) != 0 {
        world::remove_domain(domain);
        // SAFETY: it never ran.
        unsafe { world::destroy_domain(domain) };
        refuse();
    }
    Value::count(id)
}

fn end_domain() {
    let domain = Domain::current();
    while domain.threads.all.borrow().len() > 1 {
        // SAFETY: it only sleeps.
        world::blocking(|| unsafe { libc::usleep(1000) });
    }
    gc::with_world_stopped(|| {
        Domain::main().finalisers.borrow_mut().adopt(&mut domain.finalisers.borrow_mut());
        world::remove_domain(domain);
    });
    threads::detach();
    // SAFETY: it was removed just after its nursery was emptied.
    unsafe { world::destroy_domain(domain) };
}

#[unsafe(no_mangle)]
extern "C" fn caml_domain_await_end(id: Value) -> Value {
    world::await_removal(id.to_count());
    Value::UNIT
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
    Value::count(os::processor_count().min(world::domain_limit()))
}

#[unsafe(no_mangle)]
extern "C" fn caml_domain_dls_set(storage: Value) -> Value {
    Domain::current().local_storage.set(storage);
    Value::UNIT
}
