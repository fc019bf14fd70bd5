//! Allocation from Rust.
//!
//! Only the functions named `collecting` can collect. The others overrun a full nursery a little
//! and then use the major heap, so most primitives need no roots.

use mlc_abi::value::{MAX_YOUNG_WORDS, WORD, tag};

use crate::domain::Domain;
use crate::fail::Exception;
use crate::gc::{self, Collection, nursery};
use crate::roots::keeping;
use crate::target::atom;
use crate::value::{Header, MAX_WORDS, Value};

/// Takes the block from the nursery if that leaves the allocation pointer at or above `floor`.
#[inline(always)]
fn young(domain: &Domain, words: usize, tag: u8, floor: usize) -> Option<Value> {
    if words > MAX_YOUNG_WORDS && words > domain.nursery.largest_block_words() {
        return None;
    }
    let block = Value(domain.young.get() - (words + 1) * WORD);
    (block.0 >= floor).then(|| {
        domain.young.set(block.0);
        if words > MAX_YOUNG_WORDS {
            gc::note_large_young(words * WORD);
        }
        block.set_header(Header::new(words, tag));
        block
    })
}

#[inline(always)]
fn overrunning(domain: &Domain, words: usize, tag: u8) -> Option<Value> {
    young(domain, words, tag, domain.nursery.boundary() - nursery::RUNTIME_SLACK)
}

fn try_old(words: usize, tag: u8) -> Option<Value> {
    if words > MAX_WORDS {
        return None;
    }
    let header = Header::new(words, tag);
    let mut allocator = Domain::current().allocator.borrow_mut();
    let block = Value(allocator.allocate(header.bytes())? + WORD);
    allocator.totals.direct += header.bytes();
    block.set_header(header);
    gc::statistics::DIRECT_BYTES.add(header.bytes());
    if gc::major_is_due(0) {
        gc::request(Collection::Major);
    }
    Some(block)
}

/// An uninitialised block in the major heap. Stores of young values need the write barrier.
pub fn old_block(words: usize, tag: u8) -> Value {
    try_old(words, tag).unwrap_or_else(|| Exception::out_of_memory().raise())
}

/// An uninitialised block, to be filled by plain stores.
#[inline(always)]
pub fn block(words: usize, tag: u8) -> Value {
    if words == 0 {
        return atom(tag);
    }
    overrunning(Domain::current(), words, tag).unwrap_or_else(|| remembered_block(words, tag))
}

#[cold]
fn remembered_block(words: usize, tag: u8) -> Value {
    let block = old_block(words, tag);
    if tag < tag::NO_SCAN {
        block.fields_mut().fill(Value::UNIT);
        Domain::current().remembered.add_range(block.slot(0), words);
    }
    block
}

/// An uninitialised block of any size, and `kept` after any collection that made room for it.
/// Once it is filled, [`crate::barrier::note_stores`] must hear of its young values.
#[inline(always)]
pub fn block_collecting<const N: usize>(
    words: usize,
    tag: u8,
    kept: [Value; N],
) -> (Value, [Value; N]) {
    if words == 0 {
        return (atom(tag), kept);
    }
    let domain = Domain::current();
    if let Some(block) = young(domain, words, tag, domain.nursery.boundary()) {
        return (block, kept);
    }
    let mut block = Value::UNIT;
    let kept = keeping(kept, || block = collect_and_allocate(words, tag));
    (block, kept)
}

#[inline(never)]
fn collect_and_allocate(words: usize, tag: u8) -> Value {
    let domain = Domain::current();
    if words <= domain.nursery.largest_block_words() {
        gc::empty_nursery();
        return overrunning(domain, words, tag).unwrap_or_else(|| old_block(words, tag));
    }
    old_block_collecting(words, tag)
}

pub fn old_block_collecting(words: usize, tag: u8) -> Value {
    if gc::major_is_due(words.min(MAX_WORDS) * WORD) {
        gc::collect(Collection::Major);
    }
    try_old(words, tag).unwrap_or_else(|| {
        gc::collect(Collection::Compacting);
        old_block(words, tag)
    })
}

pub fn string_words(length: usize) -> usize {
    length / WORD + 1
}

/// Writes the padding that gives a string block its length.
#[inline(always)]
pub fn terminate(string: Value, length: usize) -> Value {
    let padding = WORD - 1 - length % WORD;
    string.init_field(length / WORD, Value(padding << 56));
    string
}

#[inline(always)]
pub fn bytes_collecting<const N: usize>(length: usize, kept: [Value; N]) -> (Value, [Value; N]) {
    let (block, kept) = block_collecting(string_words(length), tag::STRING, kept);
    (terminate(block, length), kept)
}

pub fn bytes(length: usize) -> Value {
    terminate(block(string_words(length), tag::STRING), length)
}

pub fn string(text: impl AsRef<[u8]>) -> Value {
    let string = bytes(text.as_ref().len());
    string.bytes_mut().copy_from_slice(text.as_ref());
    string
}

pub fn float(number: f64) -> Value {
    let boxed = block(1, tag::DOUBLE);
    boxed.init_field(0, Value(number.to_bits() as usize));
    boxed
}

pub fn constructor(tag: u8, fields: &[Value]) -> Value {
    let value = block(fields.len(), tag);
    value.fields_mut().copy_from_slice(fields);
    value
}

/// A tuple, a record or an array.
pub fn tuple(fields: &[Value]) -> Value {
    constructor(0, fields)
}

pub fn option(value: Option<Value>) -> Value {
    value.map_or(Value::NONE, |value| tuple(&[value]))
}

pub fn array(items: impl ExactSizeIterator<Item = Value>) -> Value {
    let array = block(items.len(), 0);
    items.enumerate().for_each(|(index, item)| array.init_field(index, item));
    array
}
