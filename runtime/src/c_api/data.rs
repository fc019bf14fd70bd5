//! Looking at values, hashing them and marshalling them.

use core::ffi::{c_char, c_int};

use super::{c_bytes, c_slice};
use crate::bigarray::Bigarray;
use crate::domain::Domain;
use crate::fail::{Exception, OrRaise};
use crate::marshal::{self, copy_swapping, read_custom_bytes, write_swapping};
use crate::primitives::hash::Hasher;
use crate::value::Value;

#[unsafe(no_mangle)]
extern "C" fn caml_string_length(string: Value) -> usize {
    string.length()
}

#[unsafe(no_mangle)]
extern "C" fn caml_string_is_c_safe(string: Value) -> c_int {
    string.c_str().is_some().into()
}

#[unsafe(no_mangle)]
extern "C" fn caml_is_young(block: Value) -> c_int {
    block.is_young().into()
}

/// A polynomial in 223, as a signed number of 31 bits.
#[unsafe(no_mangle)]
extern "C" fn caml_hash_variant(name: *const c_char) -> Value {
    let step = |hash: i32, &byte: &u8| hash.wrapping_mul(223).wrapping_add(byte.into());
    Value::int((c_bytes(name).iter().fold(0, step) << 1 >> 1) as isize)
}

#[unsafe(no_mangle)]
extern "C" fn caml_compare_unordered_address() -> *mut bool {
    Domain::current().compared_nan.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_byte_size(array: &Bigarray) -> usize {
    array.count() * array.kind().size()
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_num_elts(array: &Bigarray) -> usize {
    array.count()
}

macro_rules! mixers {
    ($($name:ident = $method:ident($data:ty);)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(hasher: Hasher, data: $data) -> Hasher {
            hasher.$method(data)
        }
    )*};
}

mixers! {
    caml_hash_mix_uint32 = mix(u32);
    caml_hash_mix_intnat = mix_word(isize);
    caml_hash_mix_int64 = mix_int64(i64);
    caml_hash_mix_double = mix_double(f64);
    caml_hash_mix_float = mix_single(f32);
    caml_hash_mix_string = mix_string(Value);
}

#[unsafe(no_mangle)]
extern "C" fn caml_serialize_numbers(numbers: *const u8, count: usize, size: usize) {
    write_swapping(c_slice(numbers, count * size), size);
}

#[unsafe(no_mangle)]
extern "C" fn caml_deserialize_numbers(numbers: *mut u8, count: usize, size: usize) {
    copy_swapping(read_custom_bytes(count * size), c_slice(numbers, count * size), size);
}

#[unsafe(no_mangle)]
extern "C" fn caml_output_value_to_malloc(
    value: Value,
    flags: Value,
    buffer: &mut *mut u8,
    length: &mut usize,
) {
    let bytes = marshal::caml_output_value_to_bytes(value, flags).bytes();
    (*buffer, *length) = (unsafe { libc::malloc(bytes.len()) }.cast(), bytes.len());
    if buffer.is_null() {
        Exception::out_of_memory().raise();
    }
    c_slice(*buffer, *length).copy_from_slice(bytes);
}

#[unsafe(no_mangle)]
extern "C" fn caml_output_value_to_block(
    v: Value,
    flags: Value,
    to: *mut u8,
    room: usize,
) -> usize {
    marshal::to_memory(c_slice(to, room), v, flags).or_raise()
}

#[unsafe(no_mangle)]
extern "C" fn caml_input_value_from_block(buffer: *const u8, length: usize) -> Value {
    marshal::from_memory(|| c_slice(buffer, length), "input_val_from_block").or_raise()
}

/// Frees the buffer.
#[unsafe(no_mangle)]
extern "C" fn caml_input_value_from_malloc(buffer: *mut u8, offset: usize) -> Value {
    const CALLER: &str = "input_value_from_malloc";
    let start = buffer.wrapping_add(offset);
    let length = marshal::total_length(c_slice(start, marshal::PREFIX), CALLER);
    let value = length.and_then(|length| marshal::from_memory(|| c_slice(start, length), CALLER));
    unsafe { libc::free(buffer.cast()) };
    value.or_raise()
}

#[unsafe(no_mangle)]
extern "C" fn caml_input_val_from_bytes(bytes: Value, offset: usize) -> Value {
    marshal::caml_input_value_from_bytes(bytes, Value::count(offset))
}
