//! Floats to and from text.

use alloc::vec::Vec;
use core::ffi::{c_char, c_int};
use core::ptr;

use super::float_digits;
use crate::allocate;
use crate::fail::Exception;
use crate::value::Value;

/// The string that `print`, a call of `snprintf`, writes.
pub fn c_format(print: impl Fn(*mut c_char, usize) -> c_int) -> Value {
    let mut short = [0u8; 128];
    let length = print(short.as_mut_ptr().cast(), short.len()).max(0) as usize;
    if length < short.len() {
        return allocate::string(&short[..length]);
    }
    let string = allocate::bytes(length);
    // The NUL lands on the padding, which is then repaired.
    let padding = string.field(string.words() - 1).0 >> 56 << 56;
    print(string.0 as *mut c_char, length + 1);
    let last = &mut string.fields_mut()[string.words() - 1];
    last.0 |= padding;
    string
}

#[unsafe(no_mangle)]
extern "C" fn caml_format_float(specification: Value, number: Value) -> Value {
    if let Some(text) = float_digits::format(specification.bytes(), number.to_float()) {
        return allocate::string(text.bytes());
    }
    // SAFETY: the specification is one conversion of a `double`.
    c_format(|room, size| unsafe {
        libc::snprintf(room, size, specification.0 as *const c_char, number.to_float())
    })
}

/// For libraries that name it. A negative precision means all the digits needed, as it does in C.
#[unsafe(no_mangle)]
extern "C" fn caml_hexstring_of_float(number: Value, precision: Value, sign: Value) -> Value {
    let specification = match sign.to_int() as u8 {
        b'+' => c"%+.*a%s",
        b' ' => c"% .*a%s",
        _ => c"%.*a%s",
    };
    let (number, precision) = (number.to_float(), precision.to_int() as c_int);
    // C stops at "inf".
    let ending = if number.is_infinite() { c"inity" } else { c"" };
    // SAFETY: each specification takes an `int`, a `double` and a string.
    c_format(|room, size| unsafe {
        libc::snprintf(room, size, specification.as_ptr(), precision, number, ending.as_ptr())
    })
}

fn parse_decimal(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// Underscores, hexadecimal, and whatever else C accepts.
#[cold]
fn parse_unusual(text: &[u8]) -> Option<f64> {
    let mut text: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'_').collect();
    parse_decimal(&text).or_else(|| {
        let length = text.len();
        text.push(0);
        let mut end = ptr::null_mut();
        // SAFETY: the text ends with a NUL.
        let number = unsafe { libc::strtod(text.as_ptr().cast(), &mut end) };
        (length > 0 && end as usize == text.as_ptr() as usize + length).then_some(number)
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_float_of_string(text: Value) -> Value {
    match parse_decimal(text.bytes()).or_else(|| parse_unusual(text.bytes())) {
        Some(number) => allocate::float(number),
        None => Exception::failure("float_of_string").raise(),
    }
}
