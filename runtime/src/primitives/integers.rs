//! Boxed integers, and integers as text.

use alloc::vec::Vec;
use core::ffi::c_int;

use super::float_text::c_format;
use super::hash::fold_word;
use crate::custom::{Operations, Sizes};
use crate::fail::Exception;
use crate::marshal::{read_custom, write_custom};
use crate::value::Value;

extern "C" fn compare<T: Ord>(left: Value, right: Value) -> c_int {
    T::cmp(left.payload(), right.payload()) as c_int
}

#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static caml_int32_ops: Operations = {
    extern "C" fn hash(boxed: Value) -> isize {
        *boxed.payload::<i32>() as isize
    }
    extern "C" fn serialize(boxed: Value, narrow: &mut usize, wide: &mut usize) {
        write_custom(&boxed.payload::<i32>().to_be_bytes());
        (*narrow, *wide) = (4, 4);
    }
    extern "C" fn deserialize(data: *mut u8) -> usize {
        Value(data as usize).init_field(0, Value(i32::from_be_bytes(read_custom()) as usize));
        4
    }
    Operations {
        compare: Some(compare::<i32>),
        hash: Some(hash),
        serialize: Some(serialize),
        deserialize: Some(deserialize),
        fixed_length: Some(&Sizes { narrow: 4, wide: 4 }),
        ..Operations::named(c"_i")
    }
};

#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static caml_int64_ops: Operations = {
    extern "C" fn hash(boxed: Value) -> isize {
        let integer = *boxed.payload::<i64>();
        (integer ^ integer >> 32) as u32 as isize
    }
    extern "C" fn serialize(boxed: Value, narrow: &mut usize, wide: &mut usize) {
        write_custom(&boxed.payload::<i64>().to_be_bytes());
        (*narrow, *wide) = (8, 8);
    }
    extern "C" fn deserialize(data: *mut u8) -> usize {
        Value(data as usize).init_field(0, Value(usize::from_be_bytes(read_custom())));
        8
    }
    Operations {
        compare: Some(compare::<i64>),
        hash: Some(hash),
        serialize: Some(serialize),
        deserialize: Some(deserialize),
        fixed_length: Some(&Sizes { narrow: 8, wide: 8 }),
        ..Operations::named(c"_j")
    }
};

/// Marshalled in four bytes if it fits, after a byte that says which.
#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static caml_nativeint_ops: Operations = {
    extern "C" fn hash(boxed: Value) -> isize {
        fold_word(*boxed.payload()) as isize
    }
    extern "C" fn serialize(boxed: Value, narrow: &mut usize, wide: &mut usize) {
        let integer = *boxed.payload::<i64>();
        let fits = i32::try_from(integer).is_ok();
        write_custom(&[if fits { 1 } else { 2 }]);
        write_custom(&integer.to_be_bytes()[if fits { 4 } else { 0 }..]);
        (*narrow, *wide) = (4, 8);
    }
    extern "C" fn deserialize(data: *mut u8) -> usize {
        let integer = match read_custom() {
            [1] => i32::from_be_bytes(read_custom()) as usize,
            _ => usize::from_be_bytes(read_custom()),
        };
        Value(data as usize).init_field(0, Value(integer));
        8
    }
    Operations {
        compare: Some(compare::<isize>),
        hash: Some(hash),
        serialize: Some(serialize),
        deserialize: Some(deserialize),
        fixed_length: Some(&Sizes { narrow: 4, wide: 8 }),
        ..Operations::named(c"_n")
    }
};

pub fn box_int32(integer: i32) -> Value {
    caml_int32_ops.allocate(i64::from(integer), 0)
}

pub fn box_int64(integer: i64) -> Value {
    caml_int64_ops.allocate(integer, 0)
}

pub fn box_nativeint(integer: isize) -> Value {
    caml_nativeint_ops.allocate(integer, 0)
}

/// An OCaml literal for an integer of `bits` bits. One with a prefix may use the sign bit too.
fn parse(text: &[u8], bits: u32) -> Option<i64> {
    let (is_negative, text) = match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    };
    let (radix, digits) = match text {
        [b'0', b'x' | b'X', rest @ ..] => (16, rest),
        [b'0', b'o' | b'O', rest @ ..] => (8, rest),
        [b'0', b'b' | b'B', rest @ ..] => (2, rest),
        [b'0', b'u' | b'U', rest @ ..] => (10, rest),
        _ => (10, text),
    };
    digits.first().filter(|&&first| first != b'_')?;
    let mut magnitude = 0u64;
    for &byte in digits.iter().filter(|&&byte| byte != b'_') {
        let digit = char::from(byte).to_digit(radix)?;
        magnitude = magnitude.checked_mul(radix.into())?.checked_add(digit.into())?;
    }
    let largest = match digits.len() < text.len() {
        true => u64::MAX >> (64 - bits),
        false => (1 << (bits - 1)) - u64::from(!is_negative),
    };
    let integer = if is_negative { magnitude.wrapping_neg() } else { magnitude };
    (magnitude <= largest).then_some(integer as i64)
}

fn parse_or_fail(text: Value, bits: u32, caller: &str) -> i64 {
    parse(text.bytes(), bits).unwrap_or_else(|| Exception::failure(caller).raise())
}

#[unsafe(no_mangle)]
extern "C" fn caml_int_of_string(text: Value) -> Value {
    Value::int(parse_or_fail(text, 63, "int_of_string") as isize)
}

#[unsafe(no_mangle)]
extern "C" fn caml_int32_of_string(text: Value) -> Value {
    box_int32(parse_or_fail(text, 32, "Int32.of_string") as i32)
}

#[unsafe(no_mangle)]
extern "C" fn caml_int64_of_string(text: Value) -> Value {
    box_int64(parse_or_fail(text, 64, "Int64.of_string"))
}

#[unsafe(no_mangle)]
extern "C" fn caml_nativeint_of_string(text: Value) -> Value {
    box_nativeint(parse_or_fail(text, 64, "Nativeint.of_string") as isize)
}

/// One C conversion, whose unsigned forms see only `bits` bits.
fn format(specification: Value, integer: i64, bits: u32) -> Value {
    let (&conversion, flags) = specification.bytes().split_last().unwrap_or((&b'd', b"%"));
    let mut c_specification: Vec<u8> = flags.to_vec();
    c_specification.retain(|byte| !b"lnL".contains(byte));
    c_specification.extend([b'l', conversion, 0]);
    let mask = if b"di".contains(&conversion) { u64::MAX } else { u64::MAX >> (64 - bits) };
    // SAFETY: the conversion takes one `long`.
    c_format(|room, size| unsafe {
        libc::snprintf(room, size, c_specification.as_ptr().cast(), integer as u64 & mask)
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_format_int(specification: Value, integer: Value) -> Value {
    format(specification, integer.to_int() as i64, 63)
}

#[unsafe(no_mangle)]
extern "C" fn caml_int32_format(specification: Value, boxed: Value) -> Value {
    format(specification, i64::from(*boxed.payload::<i32>()), 32)
}

#[unsafe(no_mangle)]
extern "C" fn caml_int64_format(specification: Value, boxed: Value) -> Value {
    format(specification, *boxed.payload(), 64)
}

#[unsafe(no_mangle)]
extern "C" fn caml_nativeint_format(specification: Value, boxed: Value) -> Value {
    format(specification, *boxed.payload(), 64)
}

#[unsafe(no_mangle)]
extern "C" fn caml_int_compare(left: Value, right: Value) -> Value {
    Value::int(left.to_int().cmp(&right.to_int()) as isize)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn literals_respect_their_width() {
        assert_eq!(parse(b"-2147483648", 32), Some(-(1 << 31)));
        assert_eq!(parse(b"2147483648", 32), None);
        assert_eq!(parse(b"0xffff_ffff", 32), Some(0xffff_ffff));
        assert_eq!(parse(b"0x1_0000_0000", 32), None);
        assert_eq!(parse(b"0x", 63), None);
        assert_eq!(parse(b"_1", 63), None);
    }
}
