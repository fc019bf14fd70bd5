//! `%e` and `%g` in exact integer arithmetic, for the magnitudes and precisions that fit 128 bits.
//! That is nearly all that programs print, at a fraction of the C library's cost.

const MAX_DIGITS: usize = 18;

#[derive(Default)]
pub struct Text {
    bytes: [u8; 32],
    length: usize,
}

impl Text {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.bytes[self.length] = byte;
            self.length += 1;
        }
    }
}

/// `mantissa * 2^binary * 10^decimal`, rounded down, and whether the nearest is the next one up.
fn scaled(mantissa: u64, binary: i32, decimal: i32) -> Option<(u64, bool)> {
    let fives = 5u128.checked_pow(decimal.unsigned_abs())?;
    let twos = 1u128.checked_shl((binary + decimal).unsigned_abs())?;
    let (mut numerator, mut denominator) = (u128::from(mantissa), 1u128);
    for (factor, multiplies) in [(fives, decimal >= 0), (twos, binary + decimal >= 0)] {
        let side = if multiplies { &mut numerator } else { &mut denominator };
        *side = side.checked_mul(factor)?;
    }
    let (whole, rest) = match decimal >= 0 {
        true => (numerator >> denominator.trailing_zeros(), numerator & (denominator - 1)),
        false => (numerator / denominator, numerator % denominator),
    };
    let rounds_up = rest > denominator - rest || rest == denominator - rest && whole % 2 == 1;
    Some((whole.try_into().ok()?, rounds_up))
}

/// The first `count` digits of a normal number, and the power of ten of the first.
fn leading_digits(number: f64, count: usize) -> Option<(u64, i32)> {
    const FRACTION_BITS: i32 = 52;
    let bits = number.abs().to_bits();
    let mantissa = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
    let binary = (bits >> FRACTION_BITS) as i32 - 1023;
    let limit = 10u64.pow(count as u32);
    // The binary exponent times log10(2) is the decimal one, or one less.
    let mut exponent = (binary * 78913) >> 18;
    loop {
        let (whole, up) = scaled(mantissa, binary - FRACTION_BITS, count as i32 - 1 - exponent)?;
        match whole + u64::from(up) {
            _ if whole >= limit => exponent += 1,
            rounded if rounded == limit => return Some((limit / 10, exponent + 1)),
            rounded => return Some((rounded, exponent)),
        }
    }
}

/// What `printf` makes of a specification such as `%.12g`, unless that is not a common case.
pub fn format(specification: &[u8], number: f64) -> Option<Text> {
    let (precision, conversion) = match *specification {
        [b'%', b'.', units @ b'0'..=b'9', conversion] => (units - b'0', conversion),
        [b'%', b'.', b'1', units @ b'0'..=b'9', conversion] => (10 + units - b'0', conversion),
        _ => return None,
    };
    let count = usize::from(if conversion == b'g' { precision.max(1) } else { precision + 1 });
    if !b"eg".contains(&conversion) || count > MAX_DIGITS || !number.is_normal() {
        return None;
    }
    let (mut integer, exponent) = leading_digits(number, count)?;
    let mut digits = [0; MAX_DIGITS];
    for digit in digits[..count].iter_mut().rev() {
        (*digit, integer) = (b'0' + (integer % 10) as u8, integer / 10);
    }
    let is_general = conversion == b'g';
    let zeros = digits[..count].iter().rev().take_while(|&&digit| is_general && digit == b'0');
    let significant = count - zeros.count();
    let is_positional = is_general && (-4..count as i32).contains(&exponent);

    let mut text = Text::default();
    text.push(if number < 0.0 { b"-" } else { b"" });
    if is_positional && exponent < 0 {
        text.push(&b"0.000"[..(1 - exponent) as usize]);
        text.push(&digits[..significant]);
        return Some(text);
    }
    let point = if is_positional { exponent as usize + 1 } else { 1 };
    text.push(&digits[..point]);
    if significant > point {
        text.push(b".");
        text.push(&digits[point..significant]);
    }
    if !is_positional {
        let (sign, size) = (if exponent < 0 { b'-' } else { b'+' }, exponent.unsigned_abs() as u8);
        text.push(&[b'e', sign, b'0' + size / 10, b'0' + size % 10]);
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use std::ffi::{CStr, CString};

    #[test]
    fn agrees_with_the_c_library() {
        let (mut seed, mut handled) = (1u64, 0);
        for round in 0..200_000 {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let digits = [seed >> 11, seed >> 54, 999_999_999 + (seed >> 63)][round % 3] as f64;
            let number = digits * [10f64, -2.0][round % 2].powi((seed >> 20) as i32 % 30);
            let specification = format!("%.{}{}", (seed >> 8) % 19, ["e", "g"][round / 6 % 2]);
            let Some(text) = super::format(specification.as_bytes(), number) else { continue };
            let (specification, mut expected) = (CString::new(specification).unwrap(), [0; 64]);
            // SAFETY: one conversion of a `double`, into a buffer of the size given.
            let expected = unsafe {
                libc::snprintf(expected.as_mut_ptr(), 64, specification.as_ptr(), number);
                CStr::from_ptr(expected.as_ptr())
            };
            assert_eq!(text.bytes(), expected.to_bytes(), "{specification:?} of {number:e}");
            handled += 1;
        }
        assert!(handled > 100_000);
    }
}
