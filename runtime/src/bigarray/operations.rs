//! How bigarrays are freed, compared, hashed and marshalled.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ffi::c_int;

use super::element::{KINDS, Kind, Scalar, caml_float16_of_double};
use super::{Bigarray, FORTRAN, KIND_MASK, MANAGED, MAX_RANK, Owner, allocate_data, data_bytes};
use crate::custom::Operations;
use crate::domain::Domain;
use crate::marshal::{caml_deserialize_error, read_custom, read_custom_bytes, write_custom};
use crate::marshal::{copy_swapping, write_swapping};
use crate::primitives::compare::order_floats;
use crate::primitives::hash::Hasher;
use crate::value::Value;

pub static OPERATIONS: Operations = Operations {
    finalize: Some(finalise),
    compare: Some(compare),
    hash: Some(hash),
    serialize: Some(serialize),
    deserialize: Some(deserialize),
    ..Operations::named(c"_bigarr02")
};

extern "C" fn finalise(block: Value) {
    let array = Bigarray::of(block);
    // SAFETY: the array is dead.
    unsafe { Owner::release(array.owner, array.flags) }
}

impl Bigarray {
    fn shape_flags(&self) -> usize {
        self.flags & (KIND_MASK | FORTRAN)
    }

    fn scalars(&self) -> impl Iterator<Item = Scalar> {
        let kind = self.kind();
        self.bytes().chunks_exact(kind.scalar_size()).map(move |bytes| kind.scalar(bytes))
    }
}

fn compare_scalars((left, right): (Scalar, Scalar)) -> Ordering {
    match (left, right) {
        (Scalar::Float(left), Scalar::Float(right)) => {
            if left.is_nan() || right.is_nan() {
                Domain::current().compared_nan.set(true);
            }
            order_floats(left, right)
        }
        (Scalar::Integer(left), Scalar::Integer(right)) => left.cmp(&right),
        _ => Ordering::Equal,
    }
}

extern "C" fn compare(left: Value, right: Value) -> c_int {
    let (left, right) = (Bigarray::of(left), Bigarray::of(right));
    let shapes = (right.shape_flags(), right.rank).cmp(&(left.shape_flags(), left.rank));
    let contents = || {
        let mut orders = left.scalars().zip(right.scalars()).map(compare_scalars);
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    };
    shapes.then_with(|| left.dimensions().cmp(right.dimensions())).then_with(contents) as c_int
}

/// Hashes a prefix of the data; numbers narrower than 32 bits are packed first.
extern "C" fn hash(block: Value) -> isize {
    const PREFIX_BYTES: usize = 256;
    let array = Bigarray::of(block);
    let kind = array.kind();
    if kind.size() < 4 && kind != Kind::Float16 {
        let groups = array.bytes().chunks(4).take(PREFIX_BYTES / 4);
        let pack = |group: &[u8]| group.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        return groups.map(pack).fold(Hasher(0), Hasher::mix).0 as isize;
    }
    let size = if matches!(kind, Kind::Int | Kind::Nativeint) { 4 } else { kind.scalar_size() };
    let mix = |hasher: Hasher, scalar| match (kind, scalar) {
        (Kind::Float16, Scalar::Float(number)) if number.is_nan() => hasher.mix(0x7c01),
        (Kind::Float16, Scalar::Float(number)) => {
            hasher.mix(caml_float16_of_double(number + 0.0).into())
        }
        (Kind::Int64, Scalar::Integer(integer)) => hasher.mix_int64(integer),
        (_, Scalar::Integer(integer)) => hasher.mix_word(integer as isize),
        (Kind::Float64 | Kind::Complex64, Scalar::Float(number)) => hasher.mix_double(number),
        (_, Scalar::Float(number)) => hasher.mix_single(number as f32),
    };
    array.scalars().take(PREFIX_BYTES / size).fold(Hasher(0), mix).0 as isize
}

/// A dimension takes two bytes; this value announces eight more.
const LONG_DIMENSION: u16 = 0xffff;

extern "C" fn serialize(block: Value, narrow: &mut usize, wide: &mut usize) {
    let array = Bigarray::of(block);
    write_custom(&(array.rank as u32).to_be_bytes());
    write_custom(&(array.shape_flags() as u32).to_be_bytes());
    for &dimension in array.dimensions() {
        write_custom(&(dimension.min(LONG_DIMENSION.into()) as u16).to_be_bytes());
        if dimension >= LONG_DIMENSION.into() {
            write_custom(&dimension.to_be_bytes());
        }
    }
    (*narrow, *wide) = (4 * (4 + array.rank), 8 * (4 + array.rank));
    // Words are written in four bytes each if a 32-bit machine could hold them all.
    let bound: i64 = match array.kind() {
        Kind::Int => 1 << 30,
        Kind::Nativeint => 1 << 31,
        kind => return write_swapping(array.bytes(), kind.scalar_size()),
    };
    let words = array.numbers::<i64>();
    let all_fit = words.iter().all(|word| (-bound..bound).contains(word));
    write_custom(&[u8::from(!all_fit)]);
    if all_fit {
        words.iter().for_each(|&word| write_custom(&(word as i32).to_be_bytes()));
    } else {
        write_swapping(array.bytes(), 8);
    }
}

fn read_dimension() -> usize {
    match u16::from_be_bytes(read_custom()) {
        LONG_DIMENSION => usize::from_be_bytes(read_custom()),
        dimension => dimension.into(),
    }
}

extern "C" fn deserialize(place: *mut u8) -> usize {
    let rank = u32::from_be_bytes(read_custom()) as usize;
    let flags = u32::from_be_bytes(read_custom()) as usize & (KIND_MASK | FORTRAN) | MANAGED;
    let block = Value(place as usize - size_of::<usize>());
    let size = size_of::<Bigarray>() + rank * size_of::<usize>();
    if rank > MAX_RANK || Operations::block_words(size) != block.words() {
        caml_deserialize_error(c"input_value: wrong number of bigarray dimensions".as_ptr());
    }
    if flags & KIND_MASK >= KINDS.len() {
        caml_deserialize_error(c"input_value: bad bigarray kind".as_ptr());
    }
    let kind = Kind::from_flags(flags);
    let dimensions: Vec<usize> = (0..rank).map(|_| read_dimension()).collect();
    let bytes = data_bytes(kind, &dimensions).unwrap_or(usize::MAX);
    let is_narrowed = matches!(kind, Kind::Int | Kind::Nativeint) && read_custom() == [0];
    let source = read_custom_bytes(if is_narrowed { bytes / 2 } else { bytes });
    let data = allocate_data(bytes);
    if data.is_null() {
        caml_deserialize_error(c"input_value: out of memory for bigarray".as_ptr());
    }
    Bigarray { data, rank, flags, owner: Owner::new(flags, data, bytes) }
        .store(place.cast(), &dimensions);
    let array = Bigarray::of(block);
    if is_narrowed {
        let words = source.as_chunks().0.iter().map(|&word| i64::from(i32::from_be_bytes(word)));
        array.numbers().iter_mut().zip(words).for_each(|(place, word)| *place = word);
    } else {
        copy_swapping(source, array.bytes(), kind.scalar_size());
    }
    size
}
