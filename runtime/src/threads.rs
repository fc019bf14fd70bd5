//! System threads. Those of one domain take turns to run OCaml, in the order in which they ask.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::ffi::{c_int, c_void};
use core::ptr;
use core::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, Ordering::SeqCst};

use crate::backtrace::Backtrace;
use crate::domain::Domain;
use crate::fail::Exception;
use crate::roots::{self, RootBlock};
use crate::signals::AlternateStack;
use crate::stack::Fiber;
use crate::sync::Lock;
use crate::value::{Slot, Value};
use crate::{callback, os, placement, poll, target, world};

/// How long a thread may keep the turn while another waits.
const TIME_SLICE_NANOSECONDS: i64 = 50_000_000;

/// What a thread keeps in its domain's record while it has the turn, and here otherwise.
pub struct Thread {
    pub fiber: Cell<*const Fiber>,
    handler: Cell<usize>,
    local_roots: Cell<*const RootBlock>,
    backtrace: RefCell<Backtrace>,
    /// The library's record of the thread; before that, the closure that it is to run.
    descriptor: Cell<Value>,
    has_turn: AtomicU32,
    is_parked: Cell<bool>,
    /// See [`target::prod_flag`]; null until the system thread has started.
    prod_flag: AtomicPtr<u8>,
}

#[derive(Default)]
struct Queue {
    holder: Option<&'static Thread>,
    waiting: VecDeque<&'static Thread>,
}

/// The threads of one domain.
pub struct Threads {
    pub all: RefCell<Vec<&'static Thread>>,
    queue: Lock<Queue>,
    /// The running thread's time is up, which is a reason for polls to stop.
    must_yield: AtomicBool,
}

impl Thread {
    pub fn current() -> &'static Thread {
        // SAFETY: a thread that runs OCaml has a record, which outlives it.
        unsafe { &*target::current_thread() }
    }

    pub fn create(descriptor: Value) -> &'static Thread {
        Box::leak(Box::new(Thread {
            fiber: Cell::new(ptr::null()),
            handler: Cell::new(0),
            local_roots: Cell::new(ptr::null()),
            backtrace: RefCell::default(),
            descriptor: Cell::new(descriptor),
            is_parked: Cell::new(true),
            has_turn: AtomicU32::new(0),
            prod_flag: AtomicPtr::default(),
        }))
    }

    /// Exchanges the thread's state with the domain's, which is blank between turns.
    fn exchange(&self, domain: &Domain) {
        self.is_parked.update(|was| !was);
        self.fiber.swap(&domain.fiber);
        self.handler.swap(&domain.handler);
        self.local_roots.swap(&domain.local_roots);
        self.backtrace.swap(&domain.backtrace);
    }

    /// Leaves the domain's record to the collector and to other threads.
    pub fn park(&self, domain: &Domain) {
        domain.running_fiber();
        self.exchange(domain);
    }

    pub fn unpark(&self, domain: &Domain) {
        self.exchange(domain);
        Fiber::at(domain.fiber.get()).inspect(|fiber| domain.last_frame.set(fiber.frame.get()));
    }

    pub fn visit_roots(&self, visit: &mut impl FnMut(Slot)) {
        visit(self.descriptor.as_ptr());
        visit(&raw mut self.backtrace.borrow_mut().exception);
        roots::visit_local(self.local_roots.get(), visit);
    }
}

impl Threads {
    pub fn new() -> Threads {
        let queue = Lock::new(Queue::default());
        Threads { all: RefCell::default(), queue, must_yield: AtomicBool::new(false) }
    }

    /// Gives the thread the turn if it is free, and otherwise a place in the queue.
    pub fn ask_turn(&self, thread: &'static Thread) {
        let mut queue = self.queue.lock();
        let is_free = queue.holder.is_none();
        thread.has_turn.store(is_free.into(), SeqCst);
        if is_free {
            queue.holder = Some(thread);
        } else {
            queue.waiting.push_back(thread);
        }
    }

    /// Gives the running thread a place in the queue, if any other waits there.
    pub fn queue_behind_others(&self, thread: &'static Thread) -> bool {
        let mut queue = self.queue.lock();
        let is_wanted = !queue.waiting.is_empty();
        if is_wanted {
            thread.has_turn.store(0, SeqCst);
            queue.waiting.push_back(thread);
        }
        is_wanted
    }

    pub fn await_turn(&self, thread: &Thread) {
        while thread.has_turn.load(SeqCst) == 0 {
            os::futex_wait(&thread.has_turn, 0, Some(TIME_SLICE_NANOSECONDS));
            let queue = self.queue.lock();
            let is_next = queue.waiting.front().is_some_and(|&next| ptr::eq(next, thread));
            if is_next && !self.must_yield.swap(true, SeqCst) {
                poll::add_reason();
                drop(queue);
                self.prod();
            }
        }
    }

    /// The caller holds the queue's lock.
    fn end_time_slice(&self) {
        if self.must_yield.load(SeqCst) {
            self.must_yield.store(false, SeqCst);
            poll::remove_reason();
        }
    }

    pub fn pass_turn(&self) {
        let mut queue = self.queue.lock();
        self.end_time_slice();
        queue.holder = queue.waiting.pop_front();
        if let Some(next) = queue.holder {
            next.has_turn.store(1, SeqCst);
            os::futex_wake_all(&next.has_turn);
        }
    }

    /// Makes the running thread poll soon, even in a recursion that allocates nothing.
    pub fn prod(&self) {
        let queue = self.queue.lock();
        let flag = queue.holder.map_or(ptr::null_mut(), |thread| thread.prod_flag.load(SeqCst));
        if !flag.is_null() {
            // SAFETY: a thread does not end before it has passed the turn, under this lock.
            unsafe { flag.write_volatile(u8::MAX) };
        }
    }

    /// Calls `fork`, whose child, in which it returns zero, has no thread but the caller.
    pub fn fork(&self, fork: impl FnOnce() -> c_int) -> c_int {
        let mut queue = self.queue.lock();
        let process = fork();
        if process == 0 {
            queue.waiting.clear();
            self.end_time_slice();
            *self.all.borrow_mut() = alloc::vec![Thread::current()];
        }
        process
    }

    pub fn yield_if_asked(&self) {
        if self.must_yield.load(SeqCst) {
            world::yield_turn();
        }
    }
}

/// Makes the calling system thread `thread`, of `domain`, as yet without the turn.
pub fn attach(domain: &'static Domain, thread: &'static Thread) -> AlternateStack {
    target::set_current(domain, thread);
    thread.prod_flag.store(target::prod_flag(), SeqCst);
    AlternateStack::install()
}

/// Ends the calling thread's life in OCaml, starting with the turn.
pub fn detach() {
    let (domain, thread) = (Domain::current(), Thread::current());
    domain.threads.all.borrow_mut().retain(|&other| !ptr::eq(other, thread));
    world::block();
    target::set_current(ptr::null(), ptr::null());
    // SAFETY: nothing refers to it now.
    drop(unsafe { Box::from_raw(ptr::from_ref(thread).cast_mut()) });
}

struct Launch {
    domain: &'static Domain,
    thread: &'static Thread,
    finish: fn(),
}

/// Runs the closure on a new thread of `domain`, and then `finish`. Returns an error code or zero.
pub fn spawn(domain: &'static Domain, body: Value, finish: fn()) -> c_int {
    extern "C" fn run(launch: *mut c_void) -> *mut c_void {
        // SAFETY: `spawn` has handed the box over.
        let Launch { domain, thread, finish } = *unsafe { Box::from_raw(launch.cast()) };
        let _signal_stack = attach(domain, thread);
        world::resume();
        let body = thread.descriptor.replace(Value::NONE);
        // The body catches its own exceptions; what is left comes from a handler or a finaliser.
        drop(callback::call_on(Fiber::large(domain), body, Value::UNIT));
        finish();
        ptr::null_mut()
    }
    world::PARALLEL.store(true, SeqCst);
    os::economise_on_arenas();
    let thread = Thread::create(body);
    domain.threads.all.borrow_mut().push(thread);
    let launch = Box::into_raw(Box::new(Launch { domain, thread, finish }));
    // SAFETY: a thread that starts owns the box, and one that fails to owns nothing.
    unsafe {
        let mut id = 0;
        let status = libc::pthread_create(&mut id, ptr::null(), run, launch.cast());
        if status == 0 {
            if !ptr::eq(domain, Domain::current()) {
                placement::take_seat();
                placement::send_away(id);
            }
            libc::pthread_detach(id);
            // Asking on its behalf makes threads start in the order of their creation.
            domain.threads.ask_turn(thread);
            os::futex_wake_all(&thread.has_turn);
        } else {
            domain.threads.all.borrow_mut().pop();
            drop((Box::from_raw(launch), Box::from_raw(ptr::from_ref(thread).cast_mut())));
        }
        status
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_thread_spawn(body: Value) -> Value {
    match spawn(Domain::current(), body, detach) {
        0 => Value::UNIT,
        code => Exception::os_error_about(b"Thread.create", code).raise(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn caml_thread_yield(_: Value) -> Value {
    world::yield_turn();
    Value::UNIT
}

/// The system keeps the first fifteen bytes.
#[unsafe(no_mangle)]
extern "C" fn caml_thread_set_name(name: Value) -> Value {
    // SAFETY: a string ends with a NUL.
    unsafe { libc::prctl(libc::PR_SET_NAME, name.0) };
    Value::UNIT
}

/// `None` until it is set.
#[unsafe(no_mangle)]
extern "C" fn caml_thread_descriptor(_: Value) -> Value {
    Thread::current().descriptor.get()
}

#[unsafe(no_mangle)]
extern "C" fn caml_thread_set_descriptor(descriptor: Value) -> Value {
    Thread::current().descriptor.set(descriptor);
    Value::UNIT
}

/// Null unless the calling thread may use the heap.
#[unsafe(no_mangle)]
extern "C" fn caml_domain_if_acquired() -> Option<&'static Domain> {
    (!target::current_thread().is_null() && !Thread::current().is_parked.get())
        .then(Domain::current)
}

/// Called before `main` by each C file that includes `caml/threads.h`.
#[unsafe(no_mangle)]
extern "C" fn caml_expect_c_threads() {
    world::PARALLEL.store(true, SeqCst);
}

#[unsafe(no_mangle)]
extern "C" fn caml_c_thread_register() -> c_int {
    if !target::current_thread().is_null() {
        return 0;
    }
    world::PARALLEL.store(true, SeqCst);
    let (domain, thread) = (Domain::main(), Thread::create(Value::NONE));
    core::mem::forget(attach(domain, thread));
    world::unblock();
    domain.threads.all.borrow_mut().push(thread);
    world::block();
    1
}

#[unsafe(no_mangle)]
extern "C" fn caml_c_thread_unregister() -> c_int {
    if target::current_thread().is_null() {
        return 0;
    }
    world::unblock();
    detach();
    1
}
