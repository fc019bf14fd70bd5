//! `alloc.h`, `memory.h`, `custom.h` and `bigarray.h`. C may allocate for ever without returning
//! to a poll, so these collect.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ffi::{c_char, c_int, c_uint};

use mlc_abi::value::{WORD, tag};

use super::{c_bytes, c_slice};
use crate::bigarray::Bigarray;
use crate::custom::Operations;
use crate::domain::Domain;
use crate::gc::{self, Collection};
use crate::primitives::integers::{box_int32, box_int64, box_nativeint};
use crate::roots::{keeping, with_roots};
use crate::start::c_strings;
use crate::sync::Lock;
use crate::value::Value;
use crate::{allocate, poll};

/// Collects if that is due, now that `fresh` is whole.
fn settled(fresh: Value) -> Value {
    let is_due = Domain::current().nursery_is_full() || poll::is_requested();
    if is_due { keeping([fresh], gc::collect_if_needed)[0] } else { fresh }
}

#[unsafe(no_mangle)]
extern "C" fn caml_check_urgent_gc(kept: Value) -> Value {
    settled(kept)
}

#[unsafe(no_mangle)]
extern "C" fn caml_minor_collection() {
    gc::collect(Collection::Minor);
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc_small(words: usize, tag: c_uint) -> Value {
    allocate::block_collecting(words, tag as u8, []).0
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc(words: usize, tag: c_uint) -> Value {
    let block = caml_alloc_small(words, tag);
    if (tag as u8) < tag::NO_SCAN {
        block.fields_mut().fill(Value::UNIT);
    }
    block
}

/// Never collects: C relies on that to hold unregistered values across it.
#[unsafe(no_mangle)]
extern "C" fn caml_alloc_shr(words: usize, tag: c_uint) -> Value {
    let block = allocate::old_block(words, tag as u8);
    if (tag as u8) < tag::NO_SCAN {
        block.fields_mut().fill(Value::UNIT);
    }
    block
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc_fields(tag: c_uint, count: usize, fields: *const Value) -> Value {
    settled(allocate::constructor(tag as u8, c_slice(fields, count)))
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc_string(length: usize) -> Value {
    allocate::bytes_collecting(length, []).0
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc_initialized_string(length: usize, bytes: *const u8) -> Value {
    settled(allocate::string(c_slice(bytes, length)))
}

#[unsafe(no_mangle)]
extern "C" fn caml_copy_string(text: *const c_char) -> Value {
    settled(allocate::string(c_bytes(text)))
}

#[unsafe(no_mangle)]
extern "C" fn caml_copy_double(number: f64) -> Value {
    settled(allocate::float(number))
}

#[unsafe(no_mangle)]
extern "C" fn caml_copy_int32(integer: i32) -> Value {
    settled(box_int32(integer))
}

#[unsafe(no_mangle)]
extern "C" fn caml_copy_int64(integer: i64) -> Value {
    settled(box_int64(integer))
}

#[unsafe(no_mangle)]
extern "C" fn caml_copy_nativeint(integer: isize) -> Value {
    settled(box_nativeint(integer))
}

/// The items are null-terminated, and need not be strings.
#[unsafe(no_mangle)]
extern "C" fn caml_alloc_array(
    convert: extern "C" fn(*const c_char) -> Value,
    items: *const *const c_char,
) -> Value {
    let items = c_slice(items, c_strings(items).len());
    with_roots([caml_alloc(items.len(), 0)], |[array]| {
        for (index, &item) in items.iter().enumerate() {
            let converted = convert(item);
            array.get().set_field(index, converted);
        }
        array.get()
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc_custom_mem(kind: &'static Operations, size: usize, owned: usize) -> Value {
    if poll::is_requested() {
        gc::collect_if_needed();
    }
    kind.adopt(caml_alloc_small(Operations::block_words(size), tag::CUSTOM.into()), owned)
}

/// The share `used / most` of a resource, as the bytes that hasten a collection as much.
fn equivalent_bytes(used: usize, most: usize) -> usize {
    // The usual case, in stubs that may allocate a block for each operation.
    if used == 0 {
        return 0;
    }
    (used.min(most.max(1)) as f64 / most.max(1) as f64 * gc::major_budget() as f64) as usize
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc_custom(
    kind: &'static Operations,
    size: usize,
    used: usize,
    most: usize,
) -> Value {
    caml_alloc_custom_mem(kind, size, equivalent_bytes(used, most))
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc_final(
    words: usize,
    finalise: extern "C" fn(Value),
    used: usize,
    most: usize,
) -> Value {
    static KINDS: Lock<Vec<(usize, &'static Operations)>> = Lock::new(Vec::new());
    let mut kinds = KINDS.lock();
    let known = kinds.iter().find(|&&(function, _)| function == finalise as usize).copied();
    let (_, kind) = known.unwrap_or_else(|| {
        let kind = Operations { finalize: Some(finalise), ..Operations::named(c"_final") };
        *kinds.push_mut((finalise as usize, Box::leak(Box::new(kind))))
    });
    drop(kinds);
    caml_alloc_custom(kind, words * WORD, used, most)
}

#[unsafe(no_mangle)]
extern "C" fn caml_adjust_gc_speed(used: usize, most: usize) {
    gc::note_external(equivalent_bytes(used, most));
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc_dependent_memory(bytes: usize) {
    gc::note_external(bytes);
}

/// The budget is set afresh by each major collection, so there is nothing to give back.
#[unsafe(no_mangle)]
extern "C" fn caml_free_dependent_memory(_bytes: usize) {}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_alloc(
    flags: c_int,
    rank: c_int,
    data: *mut u8,
    sizes: *const usize,
) -> Value {
    // The dimensions may be another array's, which a collection would move.
    let dimensions = c_slice(sizes, rank as usize).to_vec();
    settled(Bigarray::create(flags as usize, &dimensions, data))
}
