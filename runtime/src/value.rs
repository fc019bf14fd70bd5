//! OCaml values and block headers.
//!
//! The accessors trust what OCaml's type checker has proved: a value passed as a string is one,
//! and an index has been checked. A `Value` held in Rust is stale after a collection, unless it
//! went through [`crate::roots::with_roots`].

use core::ffi::CStr;
use core::slice;

use mlc_abi::heap::{DOMAIN_SHIFT, is_young};
use mlc_abi::value::{COLOUR_SHIFT, SIZE_SHIFT, WORD, closure, header, tag};

use crate::target::current_domain;

pub const MAX_WORDS: usize = (1 << 54) - 1;

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Value(pub usize);

/// The address of a word that holds a value.
pub type Slot = *mut Value;

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Header(pub usize);

/// Whether a forced lazy value with such a result must stay a block of its own.
pub fn resembles_lazy(tag: u8) -> bool {
    matches!(tag, tag::LAZY | tag::FORCING | tag::FORWARD | tag::DOUBLE)
}

impl Header {
    /// The colour of a young block whose size field is the address of its promoted copy.
    const MOVED: usize = 1 << COLOUR_SHIFT;

    pub const fn new(words: usize, tag: u8) -> Header {
        Header(header(words, tag) as usize)
    }

    pub fn words(self) -> usize {
        self.0 >> SIZE_SHIFT
    }

    pub fn tag(self) -> u8 {
        self.0 as u8
    }

    /// The size of the block, header included.
    pub fn bytes(self) -> usize {
        (self.words() + 1) * WORD
    }

    pub fn moved_to(copy: Value) -> Header {
        Header(copy.0 << SIZE_SHIFT | Header::MOVED)
    }

    /// Where the minor collection in progress has put this young block.
    pub fn destination(self) -> Option<Value> {
        (self.0 & Header::MOVED != 0).then_some(Value(self.words()))
    }
}

impl Value {
    pub const UNIT: Value = Value::int(0);
    pub const NONE: Value = Value::int(0);

    pub const fn int(integer: isize) -> Value {
        Value((integer as usize) << 1 | 1)
    }

    pub const fn count(count: usize) -> Value {
        Value::int(count as isize)
    }

    pub const fn bool(truth: bool) -> Value {
        Value::int(truth as isize)
    }

    pub fn to_int(self) -> isize {
        self.0 as isize >> 1
    }

    /// A negative integer becomes a count too large for any block.
    pub fn to_count(self) -> usize {
        self.to_int() as usize
    }

    pub fn to_bool(self) -> bool {
        self != Value::bool(false)
    }

    pub fn is_int(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn is_block(self) -> bool {
        !self.is_int()
    }

    pub fn is_young(self) -> bool {
        is_young(self.0 as u64)
    }

    /// Whether it is a block in the nursery of the calling domain.
    pub fn is_own_young(self) -> bool {
        self.is_block() && self.0 >> DOMAIN_SHIFT == current_domain() as usize >> DOMAIN_SHIFT
    }

    /// What the minor collection that is just ending has made of the value, if it survived.
    pub fn after_minor(self) -> Option<Value> {
        if self.is_young() { self.header().destination() } else { Some(self) }
    }

    pub fn has_tag(self, tag: u8) -> bool {
        self.is_block() && self.tag() == tag
    }

    pub fn header_address(self) -> *mut Header {
        (self.0 - WORD) as *mut Header
    }

    pub fn header(self) -> Header {
        // SAFETY: every block has a header.
        unsafe { *self.header_address() }
    }

    pub fn set_header(self, header: Header) {
        // SAFETY: as above.
        unsafe { *self.header_address() = header }
    }

    pub fn tag(self) -> u8 {
        self.header().tag()
    }

    pub fn words(self) -> usize {
        self.header().words()
    }

    pub fn slot(self, index: usize) -> Slot {
        (self.0 as Slot).wrapping_add(index)
    }

    pub fn field(self, index: usize) -> Value {
        // SAFETY: see the module's comment, here and below.
        unsafe { *self.slot(index) }
    }

    /// Stores without the write barrier: into a fresh block, or a value that is not young.
    pub fn init_field(self, index: usize, value: Value) {
        unsafe { *self.slot(index) = value }
    }

    pub fn set_field(self, index: usize, value: Value) {
        crate::barrier::store(self.slot(index), value);
    }

    pub fn fields<'a>(self) -> &'a [Value] {
        unsafe { slice::from_raw_parts(self.slot(0), self.words()) }
    }

    /// For stores that need no write barrier, or whose caller supplies it.
    pub fn fields_mut<'a>(self) -> &'a mut [Value] {
        unsafe { slice::from_raw_parts_mut(self.slot(0), self.words()) }
    }

    /// The index of the first field that holds a value; all later ones do too.
    pub fn first_value_field(self) -> usize {
        self.first_value_field_given(self.header())
    }

    pub fn first_value_field_given(self, header: Header) -> usize {
        match header.tag() {
            tag::CLOSURE => closure::first_value(self.field(closure::INFO).0 as u64),
            tag::NO_SCAN.. => header.words(),
            _ => 0,
        }
    }

    pub fn length(self) -> usize {
        let last = self.words() * WORD - 1;
        last - usize::from(unsafe { *(self.0 as *const u8).add(last) })
    }

    pub fn bytes<'a>(self) -> &'a [u8] {
        unsafe { slice::from_raw_parts(self.0 as *const u8, self.length()) }
    }

    pub fn bytes_mut<'a>(self) -> &'a mut [u8] {
        unsafe { slice::from_raw_parts_mut(self.0 as *mut u8, self.length()) }
    }

    /// The part of a string that an offset and a length, already checked, select.
    pub fn byte_range<'a>(self, offset: Value, length: Value) -> &'a mut [u8] {
        let start = self.0.wrapping_add(offset.to_count());
        unsafe { slice::from_raw_parts_mut(start as *mut u8, length.to_count()) }
    }

    /// The string for C, unless it holds a NUL. Its padding ends it.
    pub fn c_str<'a>(self) -> Option<&'a CStr> {
        let text = unsafe { CStr::from_ptr(self.0 as *const _) };
        (text.count_bytes() == self.length()).then_some(text)
    }

    pub fn to_float(self) -> f64 {
        f64::from_bits(self.field(0).0 as u64)
    }

    pub fn floats<'a>(self) -> &'a mut [f64] {
        unsafe { slice::from_raw_parts_mut(self.0 as *mut f64, self.words()) }
    }

    /// The data of a custom block.
    pub fn payload<'a, T>(self) -> &'a mut T {
        unsafe { &mut *self.slot(1).cast() }
    }

    pub fn to_option(self) -> Option<Value> {
        self.is_block().then(|| self.field(0))
    }

    pub fn list_items(self) -> impl Iterator<Item = Value> + Clone {
        let cell = |list: Value| list.is_block().then_some(list);
        core::iter::successors(cell(self), move |list| cell(list.field(1))).map(|l| l.field(0))
    }
}
