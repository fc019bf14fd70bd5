//! The parameters that `OCAMLRUNPARAM` and `Gc.set` control.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::os;

pub struct Setting(AtomicUsize);

impl Setting {
    pub const fn new(value: usize) -> Setting {
        Setting(AtomicUsize::new(value))
    }

    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub fn set(&self, value: usize) {
        self.0.store(value, Relaxed);
    }
}

/// In words. Zero lets each nursery adapt its size.
pub static NURSERY_WORDS: Setting = Setting::new(0);
/// The garbage allowed to build up between major collections, in percent of the live data.
pub static SPACE_OVERHEAD: Setting = Setting::new(120);
pub static STACK_WORDS: Setting = Setting::new(128 << 20);
pub static RECORDS_BACKTRACES: Setting = Setting::new(0);
pub static DOMAINS: Setting = Setting::new(128);
pub static VERBOSITY: Setting = Setting::new(0);
pub static TRACES_PARSERS: Setting = Setting::new(0);
/// Every poll that follows an allocation collects, and the heap is checked and poisoned.
pub static STRESS: Setting = Setting::new(0);

pub fn stress() -> bool {
    STRESS.get() != 0
}

pub fn read_environment() {
    let text = os::trusted_variable(c"OCAMLRUNPARAM");
    let text = text.or_else(|| os::trusted_variable(c"CAMLRUNPARAM"));
    for option in text.unwrap_or_default().split(|&byte| byte == b',') {
        let setting = match option.first() {
            Some(b's') => &NURSERY_WORDS,
            Some(b'o') => &SPACE_OVERHEAD,
            Some(b'l') => &STACK_WORDS,
            Some(b'b') => &RECORDS_BACKTRACES,
            Some(b'd') => &DOMAINS,
            Some(b'v') => &VERBOSITY,
            Some(b'p') => &TRACES_PARSERS,
            Some(b'S') => &STRESS,
            _ => continue,
        };
        setting.set(option[1..].strip_prefix(b"=").and_then(parse_amount).unwrap_or(1));
    }
}

/// A decimal or `0x` number, with an optional `k`, `M` or `G`.
fn parse_amount(text: &[u8]) -> Option<usize> {
    let (radix, text) = text.strip_prefix(b"0x").map_or((10, text), |digits| (16, digits));
    let mut amount = None;
    for &byte in text {
        let Some(digit) = char::from(byte).to_digit(radix) else {
            let power = b"kMG".iter().position(|&unit| unit == byte).map_or(0, |index| index + 1);
            return amount.map(|amount: usize| amount.saturating_mul(1 << (10 * power)));
        };
        let shifted = amount.unwrap_or(0).saturating_mul(radix as usize);
        amount = Some(shifted.saturating_add(digit as usize));
    }
    amount
}

#[cfg(test)]
mod tests {
    use super::parse_amount;

    #[test]
    fn amounts_have_a_radix_and_a_unit() {
        assert_eq!(parse_amount(b"120"), Some(120));
        assert_eq!(parse_amount(b"4k"), Some(4096));
        assert_eq!(parse_amount(b"0x10M"), Some(16 << 20));
        assert_eq!(parse_amount(b"k"), None);
    }
}
