//! Turns a value into bytes. Nothing is allocated in the heap meanwhile, so nothing moves.

use alloc::vec::Vec;

use mlc_abi::value::{closure, static_header, tag};

use super::code;
use super::header::{self, StreamHeader};
use crate::address_map::AddressMap;
use crate::custom::{Operations, Sizes};
use crate::domain::Domain;
use crate::fail::{Exception, Fallible};
use crate::stack::frame_table;
use crate::value::{Value, resembles_lazy};
use crate::work_stack::WorkStack;

/// The most words in a block on a 32-bit machine.
const NARROW_MAX_WORDS: usize = (1 << 22) - 1;

#[derive(Clone, Copy)]
pub struct Flags {
    shares: bool,
    allows_closures: bool,
    is_for_narrow_machines: bool,
}

impl Flags {
    pub fn from_list(list: Value) -> Flags {
        let has = |constructor| list.list_items().any(|flag| flag == Value::int(constructor));
        Flags { shares: !has(0), allows_closures: has(1), is_for_narrow_machines: has(2) }
    }
}

pub struct Stream {
    buffer: Vec<u8>,
    /// Room is left for the long header, which is seldom needed.
    start: usize,
}

impl Stream {
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..]
    }
}

struct Writer {
    output: Vec<u8>,
    flags: Flags,
    /// Each block written so far, numbered from one.
    numbers: AddressMap,
    totals: StreamHeader,
}

pub fn marshal(value: Value, flags: Flags) -> Fallible<Stream> {
    let mut output = Vec::with_capacity(1000);
    output.resize(header::LONG, 0);
    let mut writer =
        Writer { output, flags, numbers: AddressMap::default(), totals: StreamHeader::default() };
    writer.write_all(value)?;
    writer.totals.data_length = writer.output.len() - header::LONG;
    writer.require_narrow(writer.totals.is_short(), "object too big to")?;
    let header = writer.totals.to_bytes();
    let start = header::LONG - header.len();
    writer.output[start..header::LONG].copy_from_slice(&header);
    Ok(Stream { buffer: writer.output, start })
}

/// For the `serialize` function of a custom block.
pub fn write_custom(bytes: &[u8]) {
    // SAFETY: `Writer::custom` points this at its output for the length of the call.
    unsafe { &mut *Domain::current().marshal_stream.get().cast::<Vec<u8>>() }.extend(bytes);
}

fn refuse<T>(what: &str) -> Fallible<T> {
    Err(Exception::invalid_argument(["output_value: ", what].concat()))
}

/// A forced lazy value is written as its result, unless that could be mistaken for another.
fn skip_forward(value: Value) -> Value {
    let is_ambiguous = |result: Value| result.is_block() && resembles_lazy(result.tag());
    if value.has_tag(tag::FORWARD) && !is_ambiguous(value.field(0)) {
        value.field(0)
    } else {
        value
    }
}

impl Writer {
    fn write_all(&mut self, root: Value) -> Fallible<()> {
        let mut stack = WorkStack::new();
        let mut rest = self.item(root)?;
        loop {
            while let Some((&field, later)) = rest.split_first() {
                rest = later;
                let inner = self.item(field)?;
                if !inner.is_empty() {
                    if !rest.is_empty() {
                        stack.push(rest);
                    }
                    rest = inner;
                }
            }
            let Some(outer) = stack.pop() else { return Ok(()) };
            rest = outer;
        }
    }

    /// Writes a value up to the fields that it returns.
    #[inline(always)]
    fn item(&mut self, value: Value) -> Fallible<&'static [Value]> {
        let value = skip_forward(value);
        if value.is_int() {
            self.integer(value.to_int())?;
        } else if value.words() == 0 {
            self.block_header(0, value.tag())?;
        } else if !self.refer_back(value) {
            return self.block(value);
        }
        Ok(&[])
    }

    #[inline(always)]
    fn coded<const N: usize>(&mut self, code: u8, number: usize) {
        self.output.push(code);
        self.output.extend_from_slice(&number.to_be_bytes()[8 - N..]);
    }

    /// Writes a count after whichever of the codes for 8, 32 and 64 bits fits it first.
    fn counted(&mut self, codes: [u8; 3], count: usize) {
        match count {
            0..=0xff => self.coded::<1>(codes[0], count),
            0x100..=0xffff_ffff => self.coded::<4>(codes[1], count),
            _ => self.coded::<8>(codes[2], count),
        }
    }

    fn require_narrow(&self, fits: bool, subject: &str) -> Fallible<()> {
        if fits || !self.flags.is_for_narrow_machines {
            return Ok(());
        }
        let parts = ["output_value: ", subject, " be read back on 32-bit platform"];
        Err(Exception::failure(parts.concat()))
    }

    #[inline(always)]
    fn integer(&mut self, integer: isize) -> Fallible<()> {
        match integer {
            0..0x40 => self.output.push(code::SMALL_INT + integer as u8),
            -0x80..0x80 => self.coded::<1>(code::INT8, integer as usize),
            -0x8000..0x8000 => self.coded::<2>(code::INT16, integer as usize),
            -0x4000_0000..0x4000_0000 => self.coded::<4>(code::INT32, integer as usize),
            _ => {
                self.require_narrow(false, "integer cannot")?;
                self.coded::<8>(code::INT64, integer as usize);
            }
        }
        Ok(())
    }

    /// Writes a reference if the block has been written; otherwise gives it the next number.
    #[inline(always)]
    fn refer_back(&mut self, block: Value) -> bool {
        if !self.flags.shares {
            return false;
        }
        let number = self.numbers.entry(block);
        if *number == 0 {
            self.totals.blocks += 1;
            *number = self.totals.blocks as u32;
            return false;
        }
        match self.totals.blocks + 1 - *number as usize {
            distance @ 0x100..=0xffff => self.coded::<2>(code::SHARED16, distance),
            distance => self.counted([code::SHARED8, code::SHARED32, code::SHARED64], distance),
        }
        true
    }

    #[inline(always)]
    fn block_header(&mut self, words: usize, tag: u8) -> Fallible<()> {
        if tag < 16 && words < 8 {
            self.output.push(code::SMALL_BLOCK + tag + 16 * words as u8);
        } else if words <= NARROW_MAX_WORDS {
            self.coded::<4>(code::BLOCK32, static_header(words, tag) as usize);
        } else {
            self.require_narrow(false, "array cannot")?;
            self.coded::<8>(code::BLOCK64, static_header(words, tag) as usize);
        }
        Ok(())
    }

    fn count_words(&mut self, narrow: usize, wide: usize) {
        self.totals.narrow_words += 1 + narrow;
        self.totals.words += 1 + wide;
    }

    #[inline(always)]
    fn block(&mut self, block: Value) -> Fallible<&'static [Value]> {
        match block.tag() {
            tag::STRING => self.string(block.bytes())?,
            tag::DOUBLE | tag::DOUBLE_ARRAY => self.floats(block)?,
            tag::CUSTOM => self.custom(block)?,
            tag::ABSTRACT => return refuse("abstract value (Abstract)"),
            tag::CONTINUATION => return refuse("continuation value"),
            tag::CLOSURE => return self.closure(block),
            tag => {
                self.block_header(block.words(), tag)?;
                self.count_words(block.words(), block.words());
                return Ok(block.fields());
            }
        }
        Ok(&[])
    }

    fn string(&mut self, text: &[u8]) -> Fallible<()> {
        self.require_narrow(text.len() < 4 * NARROW_MAX_WORDS, "string cannot")?;
        if text.len() < 32 {
            self.output.push(code::SMALL_STRING + text.len() as u8);
        } else {
            self.counted([code::STRING8, code::STRING32, code::STRING64], text.len());
        }
        self.output.extend_from_slice(text);
        self.count_words(text.len() / 4 + 1, text.len() / 8 + 1);
        Ok(())
    }

    fn floats(&mut self, block: Value) -> Fallible<()> {
        let count = block.words();
        self.require_narrow(2 * count <= NARROW_MAX_WORDS, "float array cannot")?;
        if block.tag() == tag::DOUBLE {
            self.output.push(code::FLOAT);
        } else {
            self.counted([code::FLOATS8, code::FLOATS32, code::FLOATS64], count);
        }
        self.output.extend_from_slice(block.byte_range(Value::int(0), Value::count(8 * count)));
        self.count_words(2 * count, count);
        Ok(())
    }

    fn custom(&mut self, block: Value) -> Fallible<()> {
        const LENGTHS: usize = 4 + 8;
        let operations = Operations::of(block);
        let Some(serialize) = operations.serialize else {
            return refuse("abstract value (Custom)");
        };
        let is_fixed = operations.fixed_length.is_some();
        self.output.push(if is_fixed { code::CUSTOM_FIXED } else { code::CUSTOM_WITH_LENGTH });
        self.output.extend_from_slice(operations.name());
        self.output.push(0);
        let lengths = self.output.len();
        if !is_fixed {
            self.output.extend_from_slice(&[0; LENGTHS]);
        }
        let mut sizes = Sizes::default();
        Domain::current().marshal_stream.set((&raw mut self.output).cast());
        serialize(block, &mut sizes.narrow, &mut sizes.wide);
        if !is_fixed {
            let (narrow, wide) = self.output[lengths..lengths + LENGTHS].split_at_mut(4);
            narrow.copy_from_slice(&(sizes.narrow as u32).to_be_bytes());
            wide.copy_from_slice(&sizes.wide.to_be_bytes());
        }
        self.count_words(1 + sizes.narrow.div_ceil(4), Operations::block_words(sizes.wide));
        Ok(())
    }

    fn closure(&mut self, block: Value) -> Fallible<&'static [Value]> {
        if !self.flags.allows_closures {
            return refuse("functional value");
        }
        self.block_header(block.words(), tag::CLOSURE)?;
        self.count_words(block.words(), block.words());
        let arity = block.field(closure::INFO).0 >> closure::ARITY_SHIFT;
        let (raw, values) = block.fields().split_at(block.first_value_field());
        for (index, word) in raw.iter().enumerate() {
            if index != closure::INFO && index < closure::first_capture(arity) {
                let offset = word.0.wrapping_sub(frame_table::code().as_ptr() as usize);
                self.coded::<4>(code::CODE_ADDRESS, offset);
                self.output.extend_from_slice(&code::program_digest());
            } else {
                self.coded::<8>(code::RAW_WORD, word.0);
            }
        }
        Ok(values)
    }
}
