//! The steps of MurmurHash3, which `Hashtbl.hash` takes in the runtime or in line.

#[derive(Clone, Copy)]
pub enum Step {
    Multiply(u32),
    Add(u32),
    RotateLeft(u32),
    /// An exclusive or with itself, shifted right.
    Fold(u32),
}

use Step::{Add, Fold, Multiply, RotateLeft};

/// What is done to a datum before its exclusive or with the state.
pub const SCRAMBLE: [Step; 3] = [Multiply(0xcc9e_2d51), RotateLeft(15), Multiply(0x1b87_3593)];
/// What is then done to the state.
pub const STIR: [Step; 3] = [RotateLeft(13), Multiply(5), Add(0xe654_6b64)];
pub const FINISH: [Step; 5] =
    [Fold(16), Multiply(0x85eb_ca6b), Fold(13), Multiply(0xc2b2_ae35), Fold(16)];
/// The bits of the finished state that are the hash.
pub const MASK: u32 = 0x3fff_ffff;

#[inline(always)]
pub fn run(steps: &[Step], word: u32) -> u32 {
    steps.iter().fold(word, |word, step| match *step {
        Multiply(factor) => word.wrapping_mul(factor),
        Add(term) => word.wrapping_add(term),
        RotateLeft(amount) => word.rotate_left(amount),
        Fold(amount) => word ^ word >> amount,
    })
}
