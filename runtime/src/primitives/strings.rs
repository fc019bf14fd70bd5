//! Strings and byte sequences. Their padding lets them be read a whole word at a time.

use core::cmp::Ordering;

use mlc_abi::value::WORD;

use crate::allocate;
use crate::fail::Exception;
use crate::value::{MAX_WORDS, Value};

const MAX_LENGTH: usize = MAX_WORDS * WORD - 1;
/// Beyond this many words, the C library's vector loops win.
const SHORT: usize = 8;

#[unsafe(no_mangle)]
pub extern "C" fn caml_create_bytes(length: Value) -> Value {
    if length.to_count() > MAX_LENGTH {
        Exception::invalid_argument("Bytes.create").raise();
    }
    allocate::bytes_collecting(length.to_count(), []).0
}

#[unsafe(no_mangle)]
extern "C" fn caml_blit_bytes(from: Value, start: Value, to: Value, at: Value, n: Value) -> Value {
    let (source, target) = (from.0 + start.to_count(), to.0 + at.to_count());
    // SAFETY: the caller has checked the ranges, which may overlap.
    unsafe { (target as *mut u8).copy_from(source as *const u8, n.to_count()) };
    Value::UNIT
}

#[unsafe(no_mangle)]
extern "C" fn caml_blit_string(from: Value, start: Value, to: Value, at: Value, n: Value) -> Value {
    caml_blit_bytes(from, start, to, at, n)
}

#[unsafe(no_mangle)]
pub extern "C" fn caml_fill_bytes(
    bytes: Value,
    offset: Value,
    length: Value,
    byte: Value,
) -> Value {
    bytes.byte_range(offset, length).fill(byte.to_int() as u8);
    Value::UNIT
}

#[inline(always)]
pub fn equal(left: Value, right: Value) -> bool {
    let words = left.words();
    if words != right.words() || left.field(0) != right.field(0) {
        return false;
    }
    if words > SHORT {
        return left == right || left.bytes() == right.bytes();
    }
    (1..words).all(|index| left.field(index) == right.field(index))
}

#[inline(always)]
pub fn compare(left: Value, right: Value) -> Ordering {
    compare_short(left, right).unwrap_or_else(|| compare_long(left, right))
}

#[inline(never)]
fn compare_long(left: Value, right: Value) -> Ordering {
    left.bytes().cmp(right.bytes())
}

/// The order, unless the strings start with a long stretch in common. It calls nothing.
#[inline(always)]
pub fn compare_short(left: Value, right: Value) -> Option<Ordering> {
    let last = left.words().min(right.words()) - 1;
    for index in 0..SHORT {
        let [ours, theirs] = [left, right].map(|string| string.field(index).0.swap_bytes());
        // Padding is zeros, but for its last byte.
        if (ours ^ theirs) > 0xff || (ours != theirs && index < last) {
            return Some(ours.cmp(&theirs));
        }
        if index == last {
            return Some(left.length().cmp(&right.length()));
        }
    }
    None
}

macro_rules! comparisons {
    ($($string:ident, $bytes:ident = |$left:ident, $right:ident| $result:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $string($left: Value, $right: Value) -> Value {
            $result
        }

        #[unsafe(no_mangle)]
        extern "C" fn $bytes(left: Value, right: Value) -> Value {
            $string(left, right)
        }
    )*};
}

comparisons! {
    caml_string_equal, caml_bytes_equal = |a, b| Value::bool(equal(a, b));
    caml_string_notequal, caml_bytes_notequal = |a, b| Value::bool(!equal(a, b));
    caml_string_compare, caml_bytes_compare = |a, b| Value::int(compare(a, b) as isize);
    caml_string_lessthan, caml_bytes_lessthan = |a, b| Value::bool(compare(a, b).is_lt());
    caml_string_lessequal, caml_bytes_lessequal = |a, b| Value::bool(compare(a, b).is_le());
    caml_string_greaterthan, caml_bytes_greaterthan = |a, b| Value::bool(compare(a, b).is_gt());
    caml_string_greaterequal, caml_bytes_greaterequal = |a, b| Value::bool(compare(a, b).is_ge());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Header;

    fn with_string<R>(text: &[u8], body: impl FnOnce(Value) -> R) -> R {
        let words = allocate::string_words(text.len());
        let mut memory = vec![Header::new(words, 252).0; words + 1];
        let string = allocate::terminate(Value(memory.as_mut_ptr() as usize + WORD), text.len());
        string.bytes_mut().copy_from_slice(text);
        body(string)
    }

    #[test]
    fn words_compare_as_bytes_do() {
        let lengths = [0, 1, 6, 7, 8, 9, 15, 16, 63, 64, 71, 72, 80];
        let texts: Vec<Vec<u8>> = (lengths.iter())
            .flat_map(|&n| [[0, 0], [0, 1], [1, 0], [0, 200]].map(|ends| (n, ends)))
            .map(|(n, [rest, last])| (1..=n).map(|i| if i == n { last } else { rest }).collect())
            .collect();
        for (a, b) in texts.iter().flat_map(|a| texts.iter().map(move |b| (a, b))) {
            let found = with_string(a, |x| with_string(b, |y| (compare(x, y), equal(x, y))));
            assert_eq!(found, (a.cmp(b), a == b), "{a:?} {b:?}");
        }
    }
}
