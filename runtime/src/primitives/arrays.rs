//! Arrays, of values and of flat floats.

use mlc_abi::value::tag;

use crate::fail::Exception;
use crate::value::{MAX_WORDS, Value};
use crate::{allocate, barrier, world};

fn checked_length(length: Value, caller: &str) -> usize {
    if length.to_count() > MAX_WORDS {
        Exception::invalid_argument(caller).raise();
    }
    length.to_count()
}

/// Every empty array has tag zero.
#[inline(always)]
fn create<const N: usize>(length: usize, tag: u8, kept: [Value; N]) -> (Value, [Value; N]) {
    allocate::block_collecting(length, if length == 0 { 0 } else { tag }, kept)
}

fn elements<'a>(array: Value, offset: Value, length: Value) -> &'a mut [Value] {
    // SAFETY: the caller has checked the range.
    unsafe { core::slice::from_raw_parts_mut(array.slot(offset.to_count()), length.to_count()) }
}

/// Follows plain stores to some of the array's elements.
#[inline(always)]
fn stored(array: Value, elements: &[Value]) -> Value {
    if !array.is_own_young() && array.tag() != tag::DOUBLE_ARRAY {
        barrier::note_stores(elements);
    }
    array
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_array_make(length: Value, item: Value) -> Value {
    if item.has_tag(tag::DOUBLE) {
        return caml_floatarray_make(length, item);
    }
    caml_uniform_array_make(length, item)
}

#[unsafe(no_mangle)]
extern "C" fn caml_uniform_array_make(length: Value, item: Value) -> Value {
    let (array, [item]) = create(checked_length(length, "Array.make"), 0, [item]);
    array.fields_mut().fill(item);
    if item.is_young() { stored(array, array.fields()) } else { array }
}

#[unsafe(no_mangle)]
extern "C" fn caml_floatarray_make(length: Value, item: Value) -> Value {
    let item = item.to_float();
    let (array, []) = create(checked_length(length, "Array.make"), tag::DOUBLE_ARRAY, []);
    array.floats().fill(item);
    array
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_floatarray_create(length: Value) -> Value {
    create(checked_length(length, "Float.Array.create"), tag::DOUBLE_ARRAY, []).0
}

/// Flattens an array literal that has turned out to hold floats.
#[unsafe(no_mangle)]
extern "C" fn caml_array_of_uniform_array(boxed: Value) -> Value {
    if !boxed.fields().first().is_some_and(|item| item.has_tag(tag::DOUBLE)) {
        return boxed;
    }
    let (flat, [boxed]) = create(boxed.words(), tag::DOUBLE_ARRAY, [boxed]);
    flat.floats().iter_mut().zip(boxed.fields()).for_each(|(to, from)| *to = from.to_float());
    flat
}

/// Copies between ranges that may overlap, never showing another domain half a word.
#[inline(always)]
fn copy(from: *const Value, to: *mut Value, count: usize) {
    // SAFETY: the caller has checked the ranges.
    unsafe {
        if !world::has_domains() {
            return to.copy_from(from, count);
        }
        let copy_one = |index| to.add(index).write_volatile(from.add(index).read_volatile());
        if to.cast_const() < from {
            (0..count).for_each(copy_one)
        } else {
            (0..count).rev().for_each(copy_one)
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_array_blit(
    from: Value,
    start: Value,
    to: Value,
    at: Value,
    n: Value,
) -> Value {
    copy(from.slot(start.to_count()), to.slot(at.to_count()), n.to_count());
    stored(to, elements(to, at, n));
    Value::UNIT
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_array_fill(
    array: Value,
    offset: Value,
    length: Value,
    item: Value,
) -> Value {
    let part = elements(array, offset, length);
    part.fill(if array.tag() == tag::DOUBLE_ARRAY { item.field(0) } else { item });
    if item.is_young() {
        stored(array, part);
    }
    Value::UNIT
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_array_sub(array: Value, offset: Value, length: Value) -> Value {
    let (part, [array]) = create(length.to_count(), array.tag(), [array]);
    copy(array.slot(offset.to_count()), part.slot(0), length.to_count());
    stored(part, part.fields())
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_array_append(front: Value, back: Value) -> Value {
    let tag = front.tag().max(back.tag());
    let (whole, parts) = create(front.words() + back.words(), tag, [front, back]);
    join(whole, parts.into_iter())
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_array_concat(list: Value) -> Value {
    let length = list.list_items().fold(0, |sum: usize, part| sum.saturating_add(part.words()));
    if length > MAX_WORDS {
        Exception::invalid_argument("Array.concat").raise();
    }
    let tag = list.list_items().map(Value::tag).max().unwrap_or(0);
    let (whole, [list]) = create(length, tag, [list]);
    join(whole, list.list_items())
}

fn join(whole: Value, parts: impl Iterator<Item = Value>) -> Value {
    let mut filled = 0;
    for part in parts {
        copy(part.slot(0), whole.slot(filled), part.words());
        filled += part.words();
    }
    stored(whole, whole.fields())
}
