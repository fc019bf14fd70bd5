//! Builds messages. `alloc::format` would link every program to the unwinder.

use alloc::vec::Vec;

pub fn push_integer(text: &mut Vec<u8>, integer: isize) {
    if integer < 0 {
        text.push(b'-');
    }
    let magnitude = integer.unsigned_abs();
    let digits = (0..=magnitude.max(1).ilog10()).rev();
    text.extend(digits.map(|power| b'0' + (magnitude / 10usize.pow(power) % 10) as u8));
}

/// Appends each label and its number.
pub fn push_labelled(text: &mut Vec<u8>, parts: &[(&str, usize)]) {
    for &(label, number) in parts {
        text.extend_from_slice(label.as_bytes());
        push_integer(text, number as isize);
    }
}
