//! Functions on floats, most of them the C library's, in unboxed and boxed forms.

use core::ffi::c_int;
use core::num::FpCategory;

use super::compare::order_floats;
use super::integers::{box_int32, box_int64, box_nativeint};
use crate::allocate::{float, tuple};
use crate::value::Value;

/// `c_function(arguments) => boxed primitive, unboxed primitive if it has a name of its own;`
macro_rules! from_libm {
    ($($c:ident($($x:ident),+) => $boxed:ident $(, $unboxed:ident)?;)*) => {$(
        unsafe extern "C" {
            safe fn $c($($x: f64),+) -> f64;
        }

        #[unsafe(no_mangle)]
        extern "C" fn $boxed($($x: Value),+) -> Value {
            float($c($($x.to_float()),+))
        }

        from_libm!(@unboxed $c($($x),+) $($unboxed)?);
    )*};
    (@unboxed $c:ident($($x:ident),+)) => {};
    (@unboxed $c:ident($($x:ident),+) $unboxed:ident) => {
        #[unsafe(no_mangle)]
        extern "C" fn $unboxed($($x: f64),+) -> f64 {
            $c($($x),+)
        }
    };
}

from_libm! {
    acos(x) => caml_acos_float;
    acosh(x) => caml_acosh_float, caml_acosh;
    asin(x) => caml_asin_float;
    asinh(x) => caml_asinh_float, caml_asinh;
    atan(x) => caml_atan_float;
    atan2(y, x) => caml_atan2_float;
    atanh(x) => caml_atanh_float, caml_atanh;
    cbrt(x) => caml_cbrt_float, caml_cbrt;
    ceil(x) => caml_ceil_float;
    copysign(x, y) => caml_copysign_float, caml_copysign;
    cos(x) => caml_cos_float;
    cosh(x) => caml_cosh_float;
    erf(x) => caml_erf_float, caml_erf;
    erfc(x) => caml_erfc_float, caml_erfc;
    exp(x) => caml_exp_float;
    exp2(x) => caml_exp2_float, caml_exp2;
    expm1(x) => caml_expm1_float, caml_expm1;
    floor(x) => caml_floor_float;
    fma(x, y, z) => caml_fma_float, caml_fma;
    fmod(x, y) => caml_fmod_float;
    hypot(x, y) => caml_hypot_float, caml_hypot;
    log(x) => caml_log_float;
    log10(x) => caml_log10_float;
    log1p(x) => caml_log1p_float, caml_log1p;
    log2(x) => caml_log2_float, caml_log2;
    nextafter(x, y) => caml_nextafter_float, caml_nextafter;
    pow(x, y) => caml_power_float;
    round(x) => caml_round_float, caml_round;
    sin(x) => caml_sin_float;
    sinh(x) => caml_sinh_float;
    sqrt(x) => caml_sqrt_float;
    tan(x) => caml_tan_float;
    tanh(x) => caml_tanh_float;
    trunc(x) => caml_trunc_float, caml_trunc;
}

unsafe extern "C" {
    safe fn frexp(number: f64, exponent: &mut c_int) -> f64;
    safe fn ldexp(number: f64, exponent: c_int) -> f64;
    safe fn modf(number: f64, whole: &mut f64) -> f64;
}

#[unsafe(no_mangle)]
extern "C" fn caml_frexp_float(number: Value) -> Value {
    let mut exponent = 0;
    let fraction = frexp(number.to_float(), &mut exponent);
    tuple(&[float(fraction), Value::int(exponent as isize)])
}

#[unsafe(no_mangle)]
extern "C" fn caml_modf_float(number: Value) -> Value {
    let mut whole = 0.0;
    let fraction = modf(number.to_float(), &mut whole);
    tuple(&[float(fraction), float(whole)])
}

#[unsafe(no_mangle)]
extern "C" fn caml_ldexp_float_unboxed(number: f64, exponent: isize) -> f64 {
    ldexp(number, exponent as c_int)
}

#[unsafe(no_mangle)]
extern "C" fn caml_ldexp_float(number: Value, exponent: Value) -> Value {
    float(caml_ldexp_float_unboxed(number.to_float(), exponent.to_int()))
}

#[unsafe(no_mangle)]
extern "C" fn caml_float_compare(left: Value, right: Value) -> Value {
    Value::int(order_floats(left.to_float(), right.to_float()) as isize)
}

fn classify(number: f64) -> Value {
    Value::int(match number.classify() {
        FpCategory::Normal => 0,
        FpCategory::Subnormal => 1,
        FpCategory::Zero => 2,
        FpCategory::Infinite => 3,
        FpCategory::Nan => 4,
    })
}

/// The processor's conversion, which gives the least integer for all that is out of range.
fn truncate(number: f64, bits: u32) -> i64 {
    let least = -1i64 << (bits - 1);
    if number.abs() < -(least as f64) { number as i64 } else { least }
}

fn unbox<T: Copy>(boxed: Value) -> T {
    *boxed.payload()
}

/// `boxed primitive, unboxed primitive: how to unbox, |argument| -> result, how to box;`
macro_rules! conversions {
    ($($boxed:ident, $unboxed:ident:
        $unbox:path, |$x:ident: $from:ty| -> $to:ty $body:block, $box:path;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $unboxed($x: $from) -> $to $body

        #[unsafe(no_mangle)]
        extern "C" fn $boxed(argument: Value) -> Value {
            $box($unboxed($unbox(argument)))
        }
    )*};
}

conversions! {
    caml_classify_float, caml_classify_float_unboxed:
        Value::to_float, |x: f64| -> Value { classify(x) }, Value::from;
    caml_signbit_float, caml_signbit:
        Value::to_float, |x: f64| -> Value { Value::bool(x.is_sign_negative()) }, Value::from;
    caml_int32_of_float, caml_int32_of_float_unboxed:
        Value::to_float, |x: f64| -> i32 { truncate(x, 32) as i32 }, box_int32;
    caml_int64_of_float, caml_int64_of_float_unboxed:
        Value::to_float, |x: f64| -> i64 { truncate(x, 64) }, box_int64;
    caml_nativeint_of_float, caml_nativeint_of_float_unboxed:
        Value::to_float, |x: f64| -> isize { truncate(x, 64) as isize }, box_nativeint;
    caml_int32_bits_of_float, caml_int32_bits_of_float_unboxed:
        Value::to_float, |x: f64| -> i32 { (x as f32).to_bits() as i32 }, box_int32;
    caml_int64_bits_of_float, caml_int64_bits_of_float_unboxed:
        Value::to_float, |x: f64| -> i64 { x.to_bits() as i64 }, box_int64;
    caml_int32_to_float, caml_int32_to_float_unboxed:
        unbox, |n: i32| -> f64 { n.into() }, float;
    caml_int64_to_float, caml_int64_to_float_unboxed:
        unbox, |n: i64| -> f64 { n as f64 }, float;
    caml_nativeint_to_float, caml_nativeint_to_float_unboxed:
        unbox, |n: isize| -> f64 { n as f64 }, float;
    caml_int32_float_of_bits, caml_int32_float_of_bits_unboxed:
        unbox, |n: u32| -> f64 { f32::from_bits(n).into() }, float;
    caml_int64_float_of_bits, caml_int64_float_of_bits_unboxed:
        unbox, |n: u64| -> f64 { f64::from_bits(n) }, float;
}
