//! OCaml's data layout: tagged integers, headers, tags and closures.

pub const WORD: usize = 8;
pub const MAX_YOUNG_WORDS: usize = 256;

pub mod tag {
    /// The last tag of constructors, which the Stdlib's queues and hash tables also have.
    pub const CONTAINER: u8 = 243;
    pub const FORCING: u8 = 244;
    pub const CONTINUATION: u8 = 245;
    pub const LAZY: u8 = 246;
    pub const CLOSURE: u8 = 247;
    pub const OBJECT: u8 = 248;
    /// Never built: each function of a recursive group has a closure of its own.
    pub const INFIX: u8 = 249;
    pub const FORWARD: u8 = 250;
    /// Blocks with this tag or a later one hold no values.
    pub const NO_SCAN: u8 = 251;
    pub const ABSTRACT: u8 = 251;
    pub const STRING: u8 = 252;
    pub const DOUBLE: u8 = 253;
    pub const DOUBLE_ARRAY: u8 = 254;
    pub const CUSTOM: u8 = 255;
}

pub const COLOUR_SHIFT: u32 = 8;
pub const SIZE_SHIFT: u32 = 10;
/// The colour of static data, which the collector neither marks nor scans.
pub const STATIC_COLOUR: u64 = 3;

/// The header of a young block.
pub const fn header(words: usize, tag: u8) -> u64 {
    (words as u64) << SIZE_SHIFT | tag as u64
}

pub const fn static_header(words: usize, tag: u8) -> u64 {
    header(words, tag) | STATIC_COLOUR << COLOUR_SHIFT
}

pub const fn tagged(integer: i64) -> i64 {
    integer << 1 | 1
}

/// A closure holds the code that takes one argument, an info word, the code that takes all its
/// arguments if there are several, and then the captured variables.
pub mod closure {
    pub const UNARY_CODE: usize = 0;
    pub const INFO: usize = 1;
    pub const FULL_CODE: usize = 2;
    pub const ARITY_SHIFT: u32 = 56;
    pub const MAX_ARITY: usize = 126;

    pub const fn first_capture(arity: usize) -> usize {
        if arity == 1 { 2 } else { 3 }
    }

    /// The collector scans from `first_value` on; earlier captures are raw words.
    pub const fn info(arity: usize, first_value: usize) -> u64 {
        (arity as u64) << ARITY_SHIFT | (first_value as u64) << 1 | 1
    }

    pub const fn first_value(info: u64) -> usize {
        (info << 8 >> 9) as usize
    }
}

/// Field indices of a bigarray's custom block, which are those of C's `struct caml_ba_array`.
pub mod bigarray {
    pub const DATA: usize = 1;
    pub const RANK: usize = 2;
    pub const FLAGS: usize = 3;
    pub const FIRST_DIMENSION: usize = 5;
}
