//! The hash table through which a `match` on many strings finds its case.
//!
//! It is a block with two fields for each slot: a string and the number of its case, or else an
//! immediate and the number of the default. Some slot is always of the second kind.

use crate::value::WORD;

/// Takes a table and a string, and gives the number. It does not allocate.
pub const FIND: &str = "caml_find_string_case";

/// The slots in which the text may be, in the order in which they are tried.
pub fn probes(text: &[u8], slots: usize) -> impl Iterator<Item = usize> + use<> {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let (words, rest) = text.as_chunks::<WORD>();
    let last = rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
    let hash = words.iter().map(|&word| u64::from_le_bytes(word)).fold(mix(0, last), mix);
    let first = ((u128::from(mix(hash, 0)) * slots as u128) >> 64) as usize;
    (first..slots).chain(0..first)
}
