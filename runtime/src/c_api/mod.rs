//! The functions that `include/caml/*.h` declare for C stubs, where no primitive serves already.
//!
//! C vouches for the pointers that it passes: that is the reason for every `unsafe` block here.

mod allocation;
mod control;
mod data;
mod exceptions;
mod md5;

use core::ffi::{CStr, c_char};

fn c_bytes<'a>(text: *const c_char) -> &'a [u8] {
    unsafe { CStr::from_ptr(text) }.to_bytes()
}

fn c_slice<'a, T>(items: *const T, count: usize) -> &'a mut [T] {
    match count {
        0 => &mut [],
        _ => unsafe { core::slice::from_raw_parts_mut(items.cast_mut(), count) },
    }
}
