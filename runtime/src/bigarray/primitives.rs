//! The primitives of `Bigarray`.

use core::ops::{Deref, DerefMut};

use super::{Bigarray, FORTRAN, KIND_MASK, MAX_RANK};
use crate::fail::Exception;
use crate::value::Value;

fn refuse(message: &str) -> ! {
    Exception::invalid_argument(message).raise()
}

/// Dimensions in a Rust frame, which a raise may abandon.
struct Shape {
    rank: usize,
    dimensions: [usize; MAX_RANK],
}

impl Deref for Shape {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.dimensions[..self.rank]
    }
}

impl DerefMut for Shape {
    fn deref_mut(&mut self) -> &mut [usize] {
        &mut self.dimensions[..self.rank]
    }
}

impl Shape {
    fn of(array: &Bigarray) -> Shape {
        let mut shape = Shape { rank: array.rank, dimensions: [0; MAX_RANK] };
        shape.copy_from_slice(array.dimensions());
        shape
    }

    fn from_array(sizes: Value, bad_rank: &str, negative: &str) -> Shape {
        if sizes.words() > MAX_RANK {
            refuse(bad_rank);
        }
        let mut shape = Shape { rank: sizes.words(), dimensions: [0; MAX_RANK] };
        for (dimension, size) in shape.iter_mut().zip(sizes.fields()) {
            *dimension = usize::try_from(size.to_int()).unwrap_or_else(|_| refuse(negative));
        }
        shape
    }
}

/// The position, in row-major or column-major order, of indices into those dimensions.
#[inline(always)]
fn position(array: &Bigarray, dimensions: &[usize], indices: &[Value]) -> usize {
    let step = |position: usize, (&dimension, index): (&usize, &Value)| {
        let index = index.to_count().wrapping_sub(array.is_fortran().into());
        if index >= dimension {
            Exception::out_of_bounds().raise();
        }
        position * dimension + index
    };
    let pairs = dimensions.iter().zip(indices);
    if array.is_fortran() { pairs.rfold(0, step) } else { pairs.fold(0, step) }
}

#[inline(always)]
fn element<'a>(array: &Bigarray, indices: &[Value], wrong_count: &str) -> &'a mut [u8] {
    if indices.len() != array.rank {
        refuse(wrong_count);
    }
    let size = array.kind().size();
    let address = array.data.wrapping_add(position(array, array.dimensions(), indices) * size);
    // SAFETY: the position has been checked.
    unsafe { core::slice::from_raw_parts_mut(address, size) }
}

#[inline(always)]
fn get(block: Value, indices: &[Value]) -> Value {
    let array = Bigarray::of(block);
    array.kind().load(element(array, indices, "Bigarray.get: wrong number of indices"))
}

#[inline(always)]
fn set(block: Value, indices: &[Value], value: Value) -> Value {
    let array = Bigarray::of(block);
    array.kind().fill(element(array, indices, "Bigarray.set: wrong number of indices"), value);
    Value::UNIT
}

macro_rules! accessors {
    ($($get:ident, $set:ident, $dim:ident: $($index:ident),*;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $get(array: Value, $($index: Value),*) -> Value {
            get(array, &[$($index),*])
        }

        #[unsafe(no_mangle)]
        extern "C" fn $set(array: Value, $($index: Value,)* value: Value) -> Value {
            set(array, &[$($index),*], value)
        }

        #[unsafe(no_mangle)]
        extern "C" fn $dim(array: Value) -> Value {
            caml_ba_dim(array, Value::count([$(stringify!($index)),*].len() - 1))
        }
    )*};
}

accessors! {
    caml_ba_get_1, caml_ba_set_1, caml_ba_dim_1: i;
    caml_ba_get_2, caml_ba_set_2, caml_ba_dim_2: i, j;
    caml_ba_get_3, caml_ba_set_3, caml_ba_dim_3: i, j, k;
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_get_generic(array: Value, indices: Value) -> Value {
    get(array, indices.fields())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_set_generic(array: Value, indices: Value, value: Value) -> Value {
    set(array, indices.fields(), value)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_create(kind: Value, layout: Value, sizes: Value) -> Value {
    let bad_rank = "Bigarray.create: bad number of dimensions";
    let shape = Shape::from_array(sizes, bad_rank, "Bigarray.create: negative dimension");
    Bigarray::create(super::flags_of(kind, layout), &shape, core::ptr::null_mut())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_num_dims(array: Value) -> Value {
    Value::count(Bigarray::of(array).rank)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_dim(array: Value, index: Value) -> Value {
    let dimension = Bigarray::of(array).dimensions().get(index.to_count());
    Value::count(*dimension.unwrap_or_else(|| refuse("Bigarray.dim")))
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_kind(array: Value) -> Value {
    Value::count(Bigarray::of(array).flags & KIND_MASK)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_layout(array: Value) -> Value {
    Value::bool(Bigarray::of(array).is_fortran())
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_change_layout(block: Value, layout: Value) -> Value {
    let array = Bigarray::of(block);
    if array.is_fortran() == layout.to_bool() {
        return block;
    }
    let mut shape = Shape::of(array);
    shape.reverse();
    array.view(array.flags ^ FORTRAN, &shape, 0)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_reshape(block: Value, sizes: Value) -> Value {
    let array = Bigarray::of(block);
    let bad_rank = "Bigarray.reshape: bad number of dimensions";
    let shape = Shape::from_array(sizes, bad_rank, "Bigarray.reshape: negative dimension");
    if super::data_bytes(array.kind(), &shape) != Some(array.bytes().len()) {
        refuse("Bigarray.reshape: size mismatch");
    }
    array.view(array.flags, &shape, 0)
}

/// Fixes the outermost indices: the first in C's layout, and the last in Fortran's.
#[unsafe(no_mangle)]
extern "C" fn caml_ba_slice(block: Value, indices: Value) -> Value {
    let array = Bigarray::of(block);
    let Some(rank) = array.rank.checked_sub(indices.words()) else {
        refuse("Bigarray.slice: too many indices")
    };
    let (fixed, kept) = if array.is_fortran() {
        let (kept, fixed) = array.dimensions().split_at(rank);
        (fixed, kept)
    } else {
        array.dimensions().split_at(indices.words())
    };
    let offset = position(array, fixed, indices.fields()) * kept.iter().product::<usize>();
    array.view(array.flags, kept, offset)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_sub(block: Value, start: Value, length: Value) -> Value {
    let array = Bigarray::of(block);
    let start = start.to_count().wrapping_sub(array.is_fortran().into());
    let mut shape = Shape::of(array);
    let split = if array.is_fortran() { shape.split_last_mut() } else { shape.split_first_mut() };
    let end = start.checked_add(length.to_count());
    let Some((outer, inner)) = split.filter(|(outer, _)| end.is_some_and(|end| end <= **outer))
    else {
        refuse("Bigarray.sub: bad sub-array")
    };
    *outer = length.to_count();
    let offset = start * inner.iter().product::<usize>();
    array.view(array.flags, &shape, offset)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_blit(from: Value, to: Value) -> Value {
    let (from, to) = (Bigarray::of(from), Bigarray::of(to));
    if from.dimensions() != to.dimensions() {
        refuse("Bigarray.blit: dimension mismatch");
    }
    // SAFETY: both have this many bytes, which may overlap.
    unsafe { to.data.copy_from(from.data, from.bytes().len()) };
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_ba_fill(block: Value, value: Value) -> Value {
    let array = Bigarray::of(block);
    array.kind().fill(array.bytes(), value);
    Value::UNIT
}
