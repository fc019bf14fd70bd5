//! The kinds of element, and their conversion from and to OCaml values.

use mlc_abi::value::tag;

use crate::allocate;
use crate::primitives::integers::{box_int32, box_int64, box_nativeint};
use crate::value::Value;

/// In the order of `Bigarray.kind`.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Float32,
    Float64,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int32,
    Int64,
    Int,
    Nativeint,
    Complex32,
    Complex64,
    Char,
    Float16,
}

use Kind::*;

pub const KINDS: [Kind; 14] = [
    Float32, Float64, Int8, Uint8, Int16, Uint16, Int32, Int64, Int, Nativeint, Complex32,
    Complex64, Char, Float16,
];

/// An element, or half of a complex one.
#[derive(Clone, Copy)]
pub enum Scalar {
    Integer(i64),
    Float(f64),
}

impl Kind {
    pub fn from_flags(flags: usize) -> Kind {
        KINDS[flags & super::KIND_MASK]
    }

    pub fn size(self) -> usize {
        self.scalar_size() * if matches!(self, Complex32 | Complex64) { 2 } else { 1 }
    }

    pub fn scalar_size(self) -> usize {
        match self {
            Int8 | Uint8 | Char => 1,
            Int16 | Uint16 | Float16 => 2,
            Int32 | Float32 | Complex32 => 4,
            Int64 | Int | Nativeint | Float64 | Complex64 => 8,
        }
    }

    /// Reads the scalar with which `bytes` begin.
    #[inline(always)]
    pub fn scalar(self, bytes: &[u8]) -> Scalar {
        fn first<const N: usize>(bytes: &[u8]) -> [u8; N] {
            core::array::from_fn(|index| bytes[index])
        }
        match self {
            Int8 => Scalar::Integer((bytes[0] as i8).into()),
            Uint8 | Char => Scalar::Integer(bytes[0].into()),
            Int16 => Scalar::Integer(i16::from_le_bytes(first(bytes)).into()),
            Uint16 => Scalar::Integer(u16::from_le_bytes(first(bytes)).into()),
            Int32 => Scalar::Integer(i32::from_le_bytes(first(bytes)).into()),
            Int64 | Int | Nativeint => Scalar::Integer(i64::from_le_bytes(first(bytes))),
            Float16 => Scalar::Float(caml_double_of_float16(u16::from_le_bytes(first(bytes)))),
            Float32 | Complex32 => Scalar::Float(f32::from_le_bytes(first(bytes)).into()),
            Float64 | Complex64 => Scalar::Float(f64::from_le_bytes(first(bytes))),
        }
    }

    pub fn load(self, element: &[u8]) -> Value {
        match (self, self.scalar(element)) {
            (Int32, Scalar::Integer(integer)) => box_int32(integer as i32),
            (Int64, Scalar::Integer(integer)) => box_int64(integer),
            (Nativeint, Scalar::Integer(integer)) => box_nativeint(integer as isize),
            (_, Scalar::Integer(integer)) => Value::int(integer as isize),
            (Complex32 | Complex64, Scalar::Float(real)) => {
                let complex = allocate::block(2, tag::DOUBLE_ARRAY);
                if let Scalar::Float(imaginary) = self.scalar(&element[self.scalar_size()..]) {
                    complex.floats().copy_from_slice(&[real, imaginary]);
                }
                complex
            }
            (_, Scalar::Float(number)) => allocate::float(number),
        }
    }

    /// Stores the value in each of the elements.
    #[inline(always)]
    pub fn fill(self, elements: &mut [u8], value: Value) {
        fn repeat<const N: usize>(elements: &mut [u8], bytes: [u8; N]) {
            elements.as_chunks_mut().0.fill(bytes);
        }
        let single = |index: usize| (value.floats()[index] as f32).to_bits();
        let word = |index| value.field(index).0;
        match self {
            Int8 | Uint8 | Char => match elements {
                [only] => *only = value.to_int() as u8,
                _ => elements.fill(value.to_int() as u8),
            },
            Int16 | Uint16 => repeat(elements, (value.to_int() as u16).to_le_bytes()),
            Int => repeat(elements, value.to_int().to_le_bytes()),
            Int32 => repeat(elements, (word(1) as u32).to_le_bytes()),
            Int64 | Nativeint => repeat(elements, word(1).to_le_bytes()),
            Float16 => repeat(elements, caml_float16_of_double(value.to_float()).to_le_bytes()),
            Float32 => repeat(elements, single(0).to_le_bytes()),
            Float64 => repeat(elements, word(0).to_le_bytes()),
            Complex32 => {
                repeat(elements, (u64::from(single(1)) << 32 | u64::from(single(0))).to_le_bytes())
            }
            Complex64 => {
                repeat(elements, ((word(1) as u128) << 64 | word(0) as u128).to_le_bytes())
            }
        }
    }
}

const HALF_SIGN: u16 = 0x8000;
const HALF_INFINITY: u16 = 0x7c00;
/// The least positive half: two to the power -24.
const HALF_UNIT: f32 = 1.0 / (1 << 24) as f32;
/// The difference of the exponents' biases, placed as in a single.
const REBIAS: u32 = (127 - 15) << 23;
const DROPPED_BITS: u32 = 13;

#[unsafe(no_mangle)]
pub extern "C" fn caml_double_of_float16(half: u16) -> f64 {
    let bits = half & !HALF_SIGN;
    let magnitude = match bits {
        0..0x400 => f32::from(bits) * HALF_UNIT,
        0x400..HALF_INFINITY => f32::from_bits((u32::from(bits) << DROPPED_BITS) + REBIAS),
        _ => f32::from_bits(u32::from(bits) << DROPPED_BITS | f32::INFINITY.to_bits()),
    };
    f64::from(if half & HALF_SIGN == 0 { magnitude } else { -magnitude })
}

/// Rounds to the nearest, ties to even, by way of a single.
#[unsafe(no_mangle)]
pub extern "C" fn caml_float16_of_double(number: f64) -> u16 {
    let magnitude = (number as f32).abs();
    let bits = if magnitude.is_nan() {
        HALF_INFINITY | 0x200
    } else if magnitude < 1024.0 * HALF_UNIT {
        // The last place of a half is the last place of this sum, so the addition rounds.
        ((magnitude + 0.5).to_bits() - 0.5f32.to_bits()) as u16
    } else {
        let exact = magnitude.to_bits() - REBIAS;
        let rounded = exact + (1 << (DROPPED_BITS - 1)) - 1 + (exact >> DROPPED_BITS & 1);
        (rounded >> DROPPED_BITS).min(HALF_INFINITY.into()) as u16
    };
    if number.is_sign_negative() { bits | HALF_SIGN } else { bits }
}

#[cfg(test)]
mod tests {
    use super::{caml_double_of_float16 as widen, caml_float16_of_double as narrow};

    #[test]
    fn halves_survive_a_round_trip_and_ties_go_to_even() {
        for half in (0..=u16::MAX).filter(|&half| !widen(half).is_nan()) {
            assert_eq!(narrow(widen(half)), half);
        }
        assert_eq!(widen(narrow(2049.0)), 2048.0);
        assert_eq!(widen(narrow(2051.0)), 2052.0);
        assert_eq!(widen(narrow(65520.0)), f64::INFINITY);
    }
}
