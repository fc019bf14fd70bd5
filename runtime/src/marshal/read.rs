//! Rebuilds a value from bytes, carving its blocks out of a single allocation.

use alloc::vec::Vec;
use core::cell::Cell;
use core::ffi::{CStr, c_char};

use mlc_abi::value::{WORD, tag};

use super::code;
use super::header::{StreamHeader, failure};
use crate::custom::Operations;
use crate::domain::Domain;
use crate::fail::{Exception, Fallible};
use crate::primitives::integers::{caml_int32_ops, caml_int64_ops, caml_nativeint_ops};
use crate::primitives::objects::caml_set_oo_id;
use crate::stack::frame_table;
use crate::sync::Lock;
use crate::value::{Header, Slot, Value};
use crate::work_stack::WorkStack;
use crate::{allocate, bigarray, os, target};

static REGISTERED: Lock<Vec<&'static Operations>> = Lock::new(Vec::new());

#[unsafe(no_mangle)]
pub extern "C" fn caml_register_custom_operations(operations: &'static Operations) {
    REGISTERED.lock().push(operations);
}

fn find_operations(name: &[u8]) -> Option<&'static Operations> {
    let own = [&caml_int32_ops, &caml_int64_ops, &caml_nativeint_ops, &bigarray::OPERATIONS];
    let registered = REGISTERED.lock();
    own.iter().chain(registered.iter().rev()).copied().find(|known| known.name() == name)
}

fn malformed() -> Exception {
    failure("input_value", "ill-formed message")
}

/// For the `deserialize` function of a custom block.
pub fn read_custom_bytes<'a>(count: usize) -> &'a [u8] {
    // SAFETY: `Reader::custom` points this at its input for the length of the call.
    let input = unsafe { &*Domain::current().marshal_stream.get().cast::<Cell<&[u8]>>() };
    let Some((bytes, rest)) = input.get().split_at_checked(count) else { malformed().raise() };
    input.set(rest);
    bytes
}

pub fn read_custom<const N: usize>() -> [u8; N] {
    let bytes = read_custom_bytes(N);
    core::array::from_fn(|index| bytes[index])
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_deserialize_error(message: *const c_char) -> ! {
    // SAFETY: the caller passes a C string.
    Exception::failure(unsafe { CStr::from_ptr(message) }.to_bytes()).raise()
}

struct Reader<'a> {
    input: &'a [u8],
    /// Where the next header goes, and the end of the allocation.
    next: usize,
    end: usize,
    shares: bool,
    blocks: Vec<Value>,
    objects: Vec<Value>,
}

/// `stream` starts with the header, and is asked for once the collector has had its turn.
pub fn unmarshal<'a>(header: &StreamHeader, stream: impl Fn() -> &'a [u8]) -> Fallible<Value> {
    if header.blocks > header.data_length || header.words == 1 {
        return Err(malformed());
    }
    let (arena, []) = allocate::block_collecting(header.words.saturating_sub(1), tag::ABSTRACT, []);
    let next = arena.header_address() as usize;
    let mut reader = Reader {
        input: &stream()[header.length..header.total_length()],
        next,
        end: next + header.words * WORD,
        shares: header.blocks > 0,
        blocks: Vec::with_capacity(header.blocks),
        objects: Vec::new(),
    };
    let value = reader.read_all()?;
    for object in reader.objects {
        // The negative numbers of predefined exceptions are their identity.
        if object.field(1).to_int() >= 0 {
            caml_set_oo_id(object);
        }
    }
    Ok(value)
}

impl<'a> Reader<'a> {
    fn read_all(&mut self) -> Fallible<Value> {
        let mut root = Value::UNIT;
        let mut stack = WorkStack::<(Slot, usize)>::new();
        let (mut slot, mut count) = (&raw mut root, 1);
        loop {
            let (value, fields) = self.item()?;
            // SAFETY: the slot is the root, or a field of a block carved earlier.
            unsafe { *slot = value };
            (slot, count) = (slot.wrapping_add(1), count - 1);
            if fields > 0 {
                if count > 0 {
                    stack.push((slot, count));
                }
                (slot, count) = (value.slot(0), fields);
            } else if count == 0 {
                let Some(outer) = stack.pop() else { return Ok(root) };
                (slot, count) = outer;
            }
        }
    }

    #[inline(always)]
    fn bytes(&mut self, count: usize) -> Fallible<&'a [u8]> {
        self.input.split_off(..count).ok_or_else(malformed)
    }

    #[inline(always)]
    fn number<const N: usize>(&mut self) -> Fallible<usize> {
        let mut word = [0; 8];
        word[8 - N..].copy_from_slice(self.bytes(N)?);
        Ok(usize::from_be_bytes(word))
    }

    /// Returns a value, and how many of its fields follow.
    #[inline(always)]
    fn item(&mut self) -> Fallible<(Value, usize)> {
        let code = self.number::<1>()? as u8;
        let value = match code {
            code::SMALL_BLOCK.. => return self.block(usize::from(code >> 4 & 7), code & 15),
            code::SMALL_INT.. => Value::count((code - code::SMALL_INT).into()),
            code::SMALL_STRING.. => self.string((code - code::SMALL_STRING).into())?,
            code::INT8 => Value::int(self.number::<1>()? as i8 as isize),
            code::INT16 => Value::int(self.number::<2>()? as i16 as isize),
            code::INT32 => Value::int(self.number::<4>()? as i32 as isize),
            code::INT64 => Value::count(self.number::<8>()?),
            code::BLOCK32 | code::BLOCK64 => {
                let header = Header(self.count(code)?);
                return self.block(header.words(), header.tag());
            }
            _ => self.leaf(code)?,
        };
        Ok((value, 0))
    }

    /// The count or distance that follows a code, in the width that the code implies.
    #[inline(always)]
    fn count(&mut self, code: u8) -> Fallible<usize> {
        use code::*;
        match code {
            SHARED8 | STRING8 | FLOATS8 | FLOATS8_BIG_ENDIAN => self.number::<1>(),
            SHARED16 => self.number::<2>(),
            SHARED32 | STRING32 | FLOATS32 | FLOATS32_BIG_ENDIAN | BLOCK32 => self.number::<4>(),
            FLOAT | FLOAT_BIG_ENDIAN => Ok(1),
            _ => self.number::<8>(),
        }
    }

    #[inline(always)]
    fn leaf(&mut self, code: u8) -> Fallible<Value> {
        use code::*;
        match code {
            SHARED8 | SHARED16 | SHARED32 | SHARED64 => {
                let index = self.blocks.len().wrapping_sub(self.count(code)?);
                self.blocks.get(index).copied().ok_or_else(malformed)
            }
            STRING8 | STRING32 | STRING64 => self.count(code).and_then(|count| self.string(count)),
            FLOAT | FLOAT_BIG_ENDIAN => self.floats(code, tag::DOUBLE),
            FLOATS8 | FLOATS32 | FLOATS64 | FLOATS8_BIG_ENDIAN | FLOATS32_BIG_ENDIAN
            | FLOATS64_BIG_ENDIAN => self.floats(code, tag::DOUBLE_ARRAY),
            CUSTOM_FIXED | CUSTOM_WITH_LENGTH => self.custom(code),
            CODE_ADDRESS => self.code_address(),
            RAW_WORD => self.number::<8>().map(Value),
            _ => Err(malformed()),
        }
    }

    #[inline(always)]
    fn carve(&mut self, words: usize, tag: u8) -> Fallible<Value> {
        if words >= (self.end - self.next) / WORD {
            return Err(malformed());
        }
        let block = Value(self.next + WORD);
        block.set_header(Header::new(words, tag));
        self.next = block.slot(words) as usize;
        if self.shares {
            self.blocks.push(block);
        }
        Ok(block)
    }

    #[inline(always)]
    fn block(&mut self, words: usize, tag: u8) -> Fallible<(Value, usize)> {
        if words == 0 {
            return Ok((target::atom(tag), 0));
        }
        let block = self.carve(words, tag)?;
        match tag {
            tag::OBJECT if words >= 2 => self.objects.push(block),
            tag::CONTINUATION | tag::OBJECT | tag::INFIX | tag::NO_SCAN.. => {
                return Err(malformed());
            }
            _ => {}
        }
        Ok((block, words))
    }

    #[inline(always)]
    fn string(&mut self, length: usize) -> Fallible<Value> {
        let text = self.bytes(length)?;
        let string = self.carve(allocate::string_words(length), tag::STRING)?;
        allocate::terminate(string, length).bytes_mut().copy_from_slice(text);
        Ok(string)
    }

    fn floats(&mut self, code: u8, tag: u8) -> Fallible<Value> {
        let count = self.count(code)?;
        let block = self.carve(count, tag)?;
        let (numbers, _) = self.bytes(count * WORD)?.as_chunks();
        let fields = block.fields_mut().iter_mut().zip(numbers);
        if matches!(code, code::FLOAT | code::FLOATS8 | code::FLOATS32 | code::FLOATS64) {
            fields.for_each(|(field, &bytes)| field.0 = usize::from_le_bytes(bytes));
        } else {
            fields.for_each(|(field, &bytes)| field.0 = usize::from_be_bytes(bytes));
        }
        Ok(block)
    }

    fn custom(&mut self, code: u8) -> Fallible<Value> {
        let name = self.bytes(os::find_byte(self.input, 0).ok_or_else(malformed)?)?;
        self.bytes(1)?;
        let known = find_operations(name).and_then(|found| Some((found, found.deserialize?)));
        let Some((operations, deserialize)) = known else {
            return Err(failure("input_value", "unknown custom block identifier"));
        };
        let size = match (code, operations.fixed_length) {
            (code::CUSTOM_WITH_LENGTH, _) => self.bytes(4).and_then(|_| self.number::<8>())?,
            (_, Some(sizes)) => sizes.wide,
            (_, None) => return Err(failure("input_value", "expected a fixed-size custom block")),
        };
        let block = self.carve(Operations::block_words(size), tag::CUSTOM)?;
        let input = Cell::new(self.input);
        Domain::current().marshal_stream.set(core::ptr::from_ref(&input).cast_mut().cast());
        if deserialize(block.slot(1).cast()) != size {
            return Err(failure("input_value", "incorrect length of serialized custom block"));
        }
        // What it read is a fair guess at what it now owns.
        let read = self.input.len() - input.get().len();
        self.input = input.get();
        Ok(operations.adopt(block, read))
    }

    fn code_address(&mut self) -> Fallible<Value> {
        let offset = self.number::<4>()?;
        if self.bytes(16)? != code::program_digest() {
            return Err(failure("input_value", "unknown code module"));
        }
        Ok(Value(frame_table::code().as_ptr() as usize + offset))
    }
}
