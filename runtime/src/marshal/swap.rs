//! Numbers in custom blocks, which are marshalled big-endian.

use super::write_custom;

/// Copies numbers of `size` bytes, changing their byte order.
pub fn copy_swapping(from: &[u8], to: &mut [u8], size: usize) {
    fn swap<const N: usize>(from: &[u8], to: &mut [u8]) {
        for (from, to) in from.as_chunks::<N>().0.iter().zip(to.as_chunks_mut::<N>().0) {
            *to = core::array::from_fn(|index| from[N - 1 - index]);
        }
    }
    match size {
        2 => swap::<2>(from, to),
        4 => swap::<4>(from, to),
        8 => swap::<8>(from, to),
        _ => to.copy_from_slice(from),
    }
}

pub fn write_swapping(numbers: &[u8], size: usize) {
    let mut swapped = [0; 512];
    for piece in numbers.chunks(swapped.len()) {
        copy_swapping(piece, &mut swapped[..piece.len()], size);
        write_custom(&swapped[..piece.len()]);
    }
}
