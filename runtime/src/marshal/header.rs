//! The header of a marshalled value: short with 32-bit counts, or long with 64-bit ones.

use alloc::vec::Vec;

use crate::fail::{Exception, Fallible};

const SHORT_MAGIC: usize = 0x8495_a6be;
const LONG_MAGIC: usize = 0x8495_a6bf;
const COMPRESSED_MAGIC: usize = 0x8495_a6bd;
const SHORT: usize = 20;
pub const LONG: usize = 32;
/// `Marshal.header_size`: enough to learn the whole length.
pub const PREFIX: usize = 16;

#[derive(Default)]
pub struct StreamHeader {
    pub length: usize,
    pub data_length: usize,
    /// The blocks that can be referred back to: none if sharing is off.
    pub blocks: usize,
    /// The words that the value takes, on 32-bit and on 64-bit machines.
    pub narrow_words: usize,
    pub words: usize,
}

pub fn failure(caller: &str, problem: &str) -> Exception {
    Exception::failure([caller, ": ", problem].concat())
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// The length of header and data, from at least the first `PREFIX` bytes.
pub fn total_length(prefix: &[u8], caller: &str) -> Fallible<usize> {
    Ok(match StreamHeader::length(prefix, caller)? {
        SHORT => SHORT + number(&prefix[4..8]),
        _ => LONG.saturating_add(number(&prefix[8..16])),
    })
}

impl StreamHeader {
    pub fn length(prefix: &[u8], caller: &str) -> Fallible<usize> {
        match prefix.get(..PREFIX).map(|prefix| number(&prefix[..4])) {
            Some(SHORT_MAGIC) => Ok(SHORT),
            Some(LONG_MAGIC) => Ok(LONG),
            Some(COMPRESSED_MAGIC) => Err(failure(caller, "compressed object, cannot decompress")),
            _ => Err(failure(caller, "bad object")),
        }
    }

    pub fn parse(stream: &[u8], caller: &str) -> Fallible<StreamHeader> {
        let length = StreamHeader::length(stream, caller)?;
        let bytes = stream.get(..length).ok_or_else(|| failure(caller, "bad length"))?;
        let (blocks, words) = if length == SHORT { (8..12, 16..20) } else { (16..24, 24..32) };
        Ok(StreamHeader {
            length,
            data_length: total_length(bytes, caller)? - length,
            blocks: number(&bytes[blocks]),
            narrow_words: 0,
            words: number(&bytes[words]),
        })
    }

    pub fn total_length(&self) -> usize {
        self.length + self.data_length
    }

    pub fn is_short(&self) -> bool {
        self.data_length.max(self.narrow_words).max(self.words) <= u32::MAX as usize
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let &StreamHeader { data_length, blocks, narrow_words, words, .. } = self;
        if self.is_short() {
            let counts = [SHORT_MAGIC, data_length, blocks, narrow_words, words];
            counts.map(|count| (count as u32).to_be_bytes()).concat()
        } else {
            [LONG_MAGIC << 32, data_length, blocks, words].map(usize::to_be_bytes).concat()
        }
    }
}
