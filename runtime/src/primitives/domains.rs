//! Starting and ending domains.

use core::sync::atomic::Ordering::SeqCst;

use crate::domain::Domain;
use crate::fail::Exception;
use crate::placement::Processors;
use crate::value::Value;
use crate::{gc, target, threads, world};

#[unsafe(no_mangle)]
extern "C" fn caml_domain_spawn(body: Value) -> Value {
    world::HAS_DOMAINS.store(true, SeqCst);
    let refuse = || Exception::failure("failed to allocate domain").raise();
    let Some(domain) = world::add_domain() else { refuse() };
    let id = id_of(domain);
    domain.records_backtraces.set(Domain::current().records_backtraces.get());
    Domain::current().remembered.note_gift();
    if threads::spawn(domain, body, end_domain) != 0 {
        world::vacate(domain);
        refuse();
    }
    id
}

fn id_of(domain: &Domain) -> Value {
    Value::count(domain.id.get().unwrap_or_default())
}

fn end_domain() {
    let domain = Domain::current();
    while domain.threads.all.borrow().len() > 1 {
        // SAFETY: it only sleeps.
        world::blocking(|| unsafe { libc::usleep(1000) });
    }
    if !domain.finalisers.borrow().is_empty() {
        gc::with_world_stopped(|| {
            Domain::main().finalisers.borrow_mut().adopt(&mut domain.finalisers.borrow_mut());
        });
    }
    domain.local_storage.set(target::atom(0));
    domain.owes_out_of_memory.set(false);
    threads::detach();
    world::vacate(domain);
}

#[unsafe(no_mangle)]
extern "C" fn caml_domain_await_end(id: Value) -> Value {
    world::await_end(id.to_count());
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_ml_domain_id(_: Value) -> Value {
    id_of(Domain::current())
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
    if world::is_crowded() {
        // SAFETY: it takes no arguments.
        unsafe { libc::sched_yield() };
    }
    core::hint::spin_loop();
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_recommended_domain_count(_: Value) -> Value {
    Value::count(Processors::allowed().count().min(world::domain_limit()))
}

#[unsafe(no_mangle)]
extern "C" fn caml_domain_dls_set(storage: Value) -> Value {
    Domain::current().local_storage.set(storage);
    Value::UNIT
}
