//! Thin safe wrappers over the system calls that the collector and start-up need.

use core::ffi::{CStr, c_int};
use core::ptr;
use core::sync::atomic::AtomicU32;

pub const HUGE_PAGE: usize = 2 << 20;
pub const PAGE: usize = 4096;

pub fn errno() -> c_int {
    // SAFETY: the location is this thread's own.
    unsafe { *libc::__errno_location() }
}

pub fn set_errno(code: c_int) {
    // SAFETY: as above.
    unsafe { *libc::__errno_location() = code }
}

pub fn error_message(code: c_int) -> &'static [u8] {
    // SAFETY: `strerror` returns a C string for any code.
    unsafe { CStr::from_ptr(libc::strerror(code)) }.to_bytes()
}

pub fn is_privileged() -> bool {
    // SAFETY: it only reads.
    unsafe { libc::getauxval(libc::AT_SECURE) != 0 }
}

/// The variable's value, unless the program runs with raised privileges.
pub fn trusted_variable(name: &CStr) -> Option<&'static [u8]> {
    // SAFETY: `getenv` returns null or a C string.
    unsafe {
        let value = libc::getenv(name.as_ptr());
        let trusted = !value.is_null() && !is_privileged();
        trusted.then(|| CStr::from_ptr(value).to_bytes())
    }
}

pub fn write_stderr(parts: &[&[u8]]) {
    for part in parts {
        // SAFETY: the slice is readable.
        unsafe { libc::write(libc::STDERR_FILENO, part.as_ptr().cast(), part.len()) };
    }
}

/// Maps zeroed memory at exactly `address`; false if it is taken or memory is exhausted.
pub fn map(address: usize, bytes: usize) -> bool {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED_NOREPLACE;
    let access = libc::PROT_READ | libc::PROT_WRITE;
    // SAFETY: this replaces no existing mapping.
    unsafe { libc::mmap(address as *mut _, bytes, access, flags, -1, 0) as usize == address }
}

/// Null if memory is exhausted.
pub fn map_anywhere(bytes: usize) -> *mut libc::c_void {
    let (access, flags) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: this replaces no existing mapping.
    match unsafe { libc::mmap(ptr::null_mut(), bytes, access, flags, -1, 0) } {
        libc::MAP_FAILED => ptr::null_mut(),
        memory => memory,
    }
}

/// # Safety
/// Nothing may use the range again.
pub unsafe fn unmap(address: usize, bytes: usize) {
    unsafe { libc::munmap(address as *mut _, bytes) };
}

pub fn prefer_huge_pages(address: usize, bytes: usize) {
    // SAFETY: only advice.
    unsafe { libc::madvise(address as *mut _, bytes, libc::MADV_HUGEPAGE) };
}

/// Faults the range in, leaving its contents as they are.
pub fn populate(address: usize, bytes: usize) {
    // SAFETY: only advice.
    unsafe { libc::madvise(address as *mut _, bytes, libc::MADV_POPULATE_WRITE) };
}

pub fn nanoseconds(clock: libc::clockid_t) -> i64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the place outlives the call.
    unsafe { libc::clock_gettime(clock, &mut time) };
    time.tv_sec * 1_000_000_000 + time.tv_nsec
}

/// Sleeps while `word` holds `expected`; may wake early.
pub fn futex_wait(word: &AtomicU32, expected: u32, nanoseconds: Option<i64>) {
    let operation = libc::FUTEX_WAIT | libc::FUTEX_PRIVATE_FLAG;
    let limit = nanoseconds.map(|tv_nsec| libc::timespec { tv_sec: 0, tv_nsec });
    let limit = limit.as_ref().map_or(ptr::null(), ptr::from_ref);
    // SAFETY: the word outlives the call.
    unsafe { libc::syscall(libc::SYS_futex, word.as_ptr(), operation, expected, limit) };
}

pub fn futex_wake_all(word: &AtomicU32) {
    let operation = libc::FUTEX_WAKE | libc::FUTEX_PRIVATE_FLAG;
    // SAFETY: as above.
    unsafe { libc::syscall(libc::SYS_futex, word.as_ptr(), operation, c_int::MAX) };
}

/// Whether this much more could be mapped just now.
pub fn has_room(bytes: usize) -> bool {
    let memory = map_anywhere(bytes);
    if !memory.is_null() {
        // SAFETY: it was mapped just now.
        unsafe { unmap(memory as usize, bytes) };
    }
    !memory.is_null()
}

/// Precedes the start of a thread. `malloc` would take 64 MB of addresses for it, which is too
/// much where they are limited.
pub fn economise_on_arenas() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the first call fills it in, and the second only tunes `malloc`.
    unsafe {
        libc::getrlimit(libc::RLIMIT_AS, &mut limit);
        if limit.rlim_cur != libc::RLIM_INFINITY {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}

pub fn wait_until_writable(descriptor: c_int) {
    let mut request = libc::pollfd { fd: descriptor, events: libc::POLLOUT, revents: 0 };
    // SAFETY: there is one request.
    unsafe { libc::poll(&mut request, 1, -1) };
}

pub fn find_byte(text: &[u8], byte: u8) -> Option<usize> {
    // SAFETY: the slice is readable.
    let found = unsafe { libc::memchr(text.as_ptr().cast(), byte.into(), text.len()) };
    (!found.is_null()).then(|| found as usize - text.as_ptr() as usize)
}
