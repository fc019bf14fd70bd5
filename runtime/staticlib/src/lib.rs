//! Makes the runtime a whole program's worth of Rust: an allocator and a panic handler.

#![no_std]

use core::alloc::{GlobalAlloc, Layout};

struct Malloc;

// SAFETY: `malloc` aligns to 16 bytes, and the runtime asks for no more.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(|| unsafe { libc::malloc(layout.size()) })
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        unsafe { libc::free(block.cast()) }
    }

    unsafe fn realloc(&self, block: *mut u8, _: Layout, size: usize) -> *mut u8 {
        or_exit(|| unsafe { libc::realloc(block.cast(), size) })
    }
}

fn or_exit(allocate: impl Fn() -> *mut libc::c_void) -> *mut u8 {
    let mut block = allocate();
    if block.is_null() {
        mlc_runtime::release_spare_segments(0);
        block = allocate();
    }
    if block.is_null() {
        mlc_runtime::out_of_memory();
    }
    block.cast()
}

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    mlc_runtime::abort("internal error in the runtime")
}
