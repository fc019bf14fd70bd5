//! The byte that starts each marshalled item, and how code addresses are marshalled.

use md5::{Digest, Md5};

use crate::stack::frame_table;
use crate::sync::Lock;

/// Plus the tag, below 16, and 16 times the size, below 8.
pub const SMALL_BLOCK: u8 = 0x80;
/// Plus the integer, below 64.
pub const SMALL_INT: u8 = 0x40;
/// Plus the length, below 32.
pub const SMALL_STRING: u8 = 0x20;

pub const INT8: u8 = 0x00;
pub const INT16: u8 = 0x01;
pub const INT32: u8 = 0x02;
pub const INT64: u8 = 0x03;
pub const SHARED8: u8 = 0x04;
pub const SHARED16: u8 = 0x05;
pub const SHARED32: u8 = 0x06;
pub const FLOATS32: u8 = 0x07;
pub const BLOCK32: u8 = 0x08;
pub const STRING8: u8 = 0x09;
pub const STRING32: u8 = 0x0a;
pub const FLOAT_BIG_ENDIAN: u8 = 0x0b;
pub const FLOAT: u8 = 0x0c;
pub const FLOATS8_BIG_ENDIAN: u8 = 0x0d;
pub const FLOATS8: u8 = 0x0e;
pub const FLOATS32_BIG_ENDIAN: u8 = 0x0f;
pub const CODE_ADDRESS: u8 = 0x10;
pub const BLOCK64: u8 = 0x13;
pub const SHARED64: u8 = 0x14;
pub const STRING64: u8 = 0x15;
pub const FLOATS64_BIG_ENDIAN: u8 = 0x16;
pub const FLOATS64: u8 = 0x17;
pub const CUSTOM_WITH_LENGTH: u8 = 0x18;
pub const CUSTOM_FIXED: u8 = 0x19;
/// An unboxed capture. Only mlc has these, and a closure is read by the program that wrote it.
pub const RAW_WORD: u8 = 0x1f;

/// Identifies this program's code, into which a marshalled closure holds offsets.
pub fn program_digest() -> [u8; 16] {
    static DIGEST: Lock<Option<[u8; 16]>> = Lock::new(None);
    *DIGEST.lock().get_or_insert_with(|| Md5::digest(frame_table::code()).into())
}
