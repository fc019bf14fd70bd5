//! Values taken apart and put together: `Obj`, `let rec`, lazy values, objects and atomics.

use alloc::vec;
use core::sync::atomic::{AtomicU8, AtomicUsize, Ordering::SeqCst};

use mlc_abi::value::{closure, tag};

use super::integers::box_nativeint;
use crate::address_map::AddressMap;
use crate::domain::Domain;
use crate::fail::Exception;
use crate::gc::statistics::Total;
use crate::value::{Header, MAX_WORDS, Value};
use crate::{allocate, barrier};

#[unsafe(no_mangle)]
extern "C" fn caml_obj_tag(value: Value) -> Value {
    const INT_TAG: usize = 1000;
    const OUT_OF_HEAP_TAG: usize = 1001;
    const UNALIGNED_TAG: usize = 1002;
    Value::count(match value.0 {
        0 => OUT_OF_HEAP_TAG,
        word if word % 8 == 0 => value.tag().into(),
        _ if value.is_int() => INT_TAG,
        _ => UNALIGNED_TAG,
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_obj_block(tag: Value, words: Value) -> Value {
    let (tag, words) = (tag.to_int() as u8, words.to_count());
    let least = match tag {
        tag::CLOSURE => 2,
        tag::STRING => 1,
        tag::CUSTOM => usize::MAX,
        _ => 0,
    };
    if words < least || words > MAX_WORDS {
        Exception::invalid_argument("Obj.new_block").raise();
    }
    let (block, []) = allocate::block_collecting(words, tag, []);
    block.fields_mut().fill(if tag < tag::NO_SCAN { Value::UNIT } else { Value(0) });
    if tag == tag::CLOSURE {
        block.init_field(closure::INFO, Value(closure::info(0, 2) as usize));
    }
    block
}

#[unsafe(no_mangle)]
extern "C" fn caml_obj_with_tag(tag: Value, original: Value) -> Value {
    let (copy, [original]) =
        allocate::block_collecting(original.words(), tag.to_int() as u8, [original]);
    copy.fields_mut().copy_from_slice(original.fields());
    barrier::note_stores(&copy.fields()[copy.first_value_field()..]);
    copy
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_obj_dup(value: Value) -> Value {
    if value.is_int() { value } else { caml_obj_with_tag(Value::count(value.tag().into()), value) }
}

#[unsafe(no_mangle)]
extern "C" fn caml_obj_is_shared(value: Value) -> Value {
    Value::bool(!value.is_young())
}

#[unsafe(no_mangle)]
extern "C" fn caml_obj_raw_field(block: Value, index: Value) -> Value {
    box_nativeint(block.field(index.to_count()).0 as isize)
}

#[unsafe(no_mangle)]
extern "C" fn caml_obj_set_raw_field(block: Value, index: Value, word: Value) -> Value {
    block.init_field(index.to_count(), *word.payload());
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_obj_add_offset(value: Value, offset: Value) -> Value {
    Value(value.0.wrapping_add_signed(*offset.payload::<i32>() as isize))
}

#[unsafe(no_mangle)]
extern "C" fn caml_obj_reachable_words(root: Value) -> Value {
    let (mut seen, mut waiting, mut total) = (AddressMap::default(), vec![root], 0);
    while let Some(value) = waiting.pop() {
        if value.is_block() && value.words() > 0 && core::mem::replace(seen.entry(value), 1) == 0 {
            total += 1 + value.words();
            waiting.extend(
                value.fields()[value.first_value_field()..].iter().filter(|v| v.is_block()),
            );
        }
    }
    Value::count(total)
}

/// A block of the right size, which `caml_update_dummy` fills once its contents are known.
#[unsafe(no_mangle)]
extern "C" fn caml_alloc_dummy(words: Value) -> Value {
    caml_obj_block(Value::int(0), words)
}

#[unsafe(no_mangle)]
extern "C" fn caml_alloc_dummy_float(words: Value) -> Value {
    caml_obj_block(Value::count(tag::DOUBLE_ARRAY.into()), words)
}

#[unsafe(no_mangle)]
extern "C" fn caml_update_dummy(dummy: Value, value: Value) -> Value {
    if dummy.words() > 0 {
        dummy.set_header(Header::new(dummy.words(), value.tag()));
        dummy.fields_mut()[..value.words()].copy_from_slice(value.fields());
        barrier::note_stores(&dummy.fields()[dummy.first_value_field()..]);
    }
    Value::UNIT
}

/// Zero if the block was suspended, and is now the caller's to force.
#[unsafe(no_mangle)]
extern "C" fn caml_lazy_update_to_forcing(block: Value) -> Value {
    if !block.has_tag(tag::LAZY) {
        return Value::int(1);
    }
    // SAFETY: the tag is the header's first byte.
    let tag = unsafe { AtomicU8::from_ptr(block.header_address().cast()) };
    Value::bool(tag.compare_exchange(tag::LAZY, tag::FORCING, SeqCst, SeqCst).is_err())
}

#[unsafe(no_mangle)]
extern "C" fn caml_lazy_make_forward(value: Value) -> Value {
    allocate::constructor(tag::FORWARD, &[value])
}

static OBJECTS: Total = Total::new();

#[unsafe(no_mangle)]
pub extern "C" fn caml_fresh_oo_id(_: Value) -> Value {
    // A domain takes its numbers in runs, to keep off the shared counter.
    const RUN: usize = 1024;
    let next = &Domain::current().next_object_id;
    let id = if next.get().is_multiple_of(RUN) { OBJECTS.add(RUN) } else { next.get() };
    next.set(id + 1);
    Value::count(id)
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_set_oo_id(object: Value) -> Value {
    object.init_field(1, caml_fresh_oo_id(Value::UNIT));
    object
}

/// A method table holds a mask, then a hash table of tags, each followed by its method. The
/// search goes up from the tag's own place, and ends at a place with no method.
#[unsafe(no_mangle)]
extern "C" fn caml_get_public_method(object: Value, tag: Value) -> Value {
    let table = object.field(0);
    let (places, _) = table.fields()[1..].as_chunks::<2>();
    let mask = table.field(0).to_count();
    let probes = (0..=mask).map(|step| places[(tag.to_int() as usize).wrapping_add(step) & mask]);
    let mut taken = probes.take_while(|[_, method]| method.is_block());
    taken.find(|&[own, _]| own == tag).map_or(Value(0), |[_, method]| method)
}

/// Padded, so that no other block shares its cache line.
#[unsafe(no_mangle)]
extern "C" fn caml_atomic_make_contended(value: Value) -> Value {
    let mut fields = [Value::UNIT; 15];
    fields[0] = value;
    allocate::tuple(&fields)
}

fn atomic(block: Value, index: Value) -> &'static AtomicUsize {
    // SAFETY: a field is an aligned word.
    unsafe { AtomicUsize::from_ptr(block.slot(index.to_count()).cast()) }
}

#[unsafe(no_mangle)]
extern "C" fn caml_atomic_exchange_field(block: Value, index: Value, new: Value) -> Value {
    let old = Value(atomic(block, index).swap(new.0, SeqCst));
    barrier::note_store(block.slot(index.to_count()), old, new);
    old
}

#[unsafe(no_mangle)]
extern "C" fn caml_atomic_cas_field(block: Value, index: Value, old: Value, new: Value) -> Value {
    let swapped = atomic(block, index).compare_exchange(old.0, new.0, SeqCst, SeqCst).is_ok();
    if swapped {
        barrier::note_store(block.slot(index.to_count()), old, new);
    }
    Value::bool(swapped)
}

#[unsafe(no_mangle)]
extern "C" fn caml_atomic_fetch_add_field(block: Value, index: Value, change: Value) -> Value {
    Value(atomic(block, index).fetch_add(change.0 - 1, SeqCst))
}
