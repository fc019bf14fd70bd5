//! Locks and counters for the runtime's own shared state.

use core::cell::UnsafeCell;
use core::ffi::c_int;
use core::ops::{Deref, DerefMut};
use core::sync::atomic::{AtomicU32, Ordering::SeqCst};

use crate::os;

/// Data behind a mutex. A holder must neither poll nor raise.
pub struct Lock<T> {
    mutex: UnsafeCell<libc::pthread_mutex_t>,
    data: UnsafeCell<T>,
}

// SAFETY: the mutex gives one thread at a time the data, whose pointers name shared memory.
unsafe impl<T> Sync for Lock<T> {}

pub struct Guard<'a, T>(&'a Lock<T>);

impl<T> Lock<T> {
    pub const fn new(data: T) -> Self {
        Lock {
            mutex: UnsafeCell::new(libc::PTHREAD_MUTEX_INITIALIZER),
            data: UnsafeCell::new(data),
        }
    }

    pub fn lock(&self) -> Guard<'_, T> {
        // SAFETY: the mutex is initialised, and stays in place while borrowed.
        unsafe { libc::pthread_mutex_lock(self.mutex.get()) };
        Guard(self)
    }

    pub fn try_lock(&self) -> Option<Guard<'_, T>> {
        // SAFETY: as above.
        (unsafe { libc::pthread_mutex_trylock(self.mutex.get()) } == 0).then(|| Guard(self))
    }
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the guard holds the mutex.
        unsafe { &*self.0.data.get() }
    }
}

impl<T> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as above.
        unsafe { &mut *self.0.data.get() }
    }
}

impl<T> Drop for Guard<'_, T> {
    fn drop(&mut self) {
        // SAFETY: as above.
        unsafe { libc::pthread_mutex_unlock(self.0.mutex.get()) };
    }
}

/// A mutex that may be held for long, so that waiting for it lets collections proceed.
pub struct BlockingMutex(UnsafeCell<libc::pthread_mutex_t>);

// SAFETY: a mutex is made to be shared.
unsafe impl Sync for BlockingMutex {}

// SAFETY for all that follows: the mutex is initialised, and its owner keeps it in place.
impl BlockingMutex {
    pub const fn recursive() -> Self {
        BlockingMutex(UnsafeCell::new(libc::PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP))
    }

    pub const fn checked() -> Self {
        BlockingMutex(UnsafeCell::new(libc::PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP))
    }

    pub fn raw(&self) -> *mut libc::pthread_mutex_t {
        self.0.get()
    }

    pub fn try_lock(&self) -> bool {
        unsafe { libc::pthread_mutex_trylock(self.raw()) == 0 }
    }

    /// May collect. Returns an error code, or zero.
    pub fn lock(&self) -> c_int {
        if self.try_lock() {
            return 0;
        }
        crate::world::blocking(|| unsafe { libc::pthread_mutex_lock(self.raw()) })
    }

    pub fn unlock(&self) -> c_int {
        unsafe { libc::pthread_mutex_unlock(self.raw()) }
    }
}

/// A number that threads can wait on: first by spinning, as most waits are short.
pub struct Counter {
    value: AtomicU32,
    sleepers: AtomicU32,
}

impl Counter {
    pub const fn new() -> Self {
        Counter { value: AtomicU32::new(0), sleepers: AtomicU32::new(0) }
    }

    pub fn get(&self) -> u32 {
        self.value.load(SeqCst)
    }

    pub fn add(&self, change: i32) {
        self.value.fetch_add(change as u32, SeqCst);
        if self.sleepers.load(SeqCst) != 0 {
            os::futex_wake_all(&self.value);
        }
    }

    /// Returns whether the spins ran out.
    pub fn wait_until(&self, spins: u32, done: impl Fn(u32) -> bool) -> bool {
        for _ in 0..spins {
            if done(self.get()) {
                return false;
            }
            core::hint::spin_loop();
        }
        self.sleepers.fetch_add(1, SeqCst);
        loop {
            let seen = self.get();
            if done(seen) {
                break;
            }
            os::futex_wait(&self.value, seen, None);
        }
        self.sleepers.fetch_sub(1, SeqCst);
        true
    }
}
