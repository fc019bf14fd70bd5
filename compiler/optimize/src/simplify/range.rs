//! Bounds on the signed value of a word.

use mlc_closure::*;

use super::Simplifier;
use crate::summary::Counter;

#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Default for Range {
    fn default() -> Range {
        Range { low: i64::MIN, high: i64::MAX }
    }
}

/// No string or array is longer.
const MAX_LENGTH: i64 = 1 << 57;

impl Range {
    fn up_to(high: i64) -> Range {
        Range { low: 0, high }
    }

    /// Everything, if a bound overflowed.
    fn checked(low: Option<i64>, high: Option<i64>) -> Range {
        low.zip(high).map(|(low, high)| Range { low, high }).unwrap_or_default()
    }

    fn signed(bits: u32) -> Range {
        Range { low: -1 << (bits - 1), high: (1 << (bits - 1)) - 1 }
    }

    pub fn union(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn is_natural(self) -> bool {
        self.low >= 0
    }

    pub fn fits_tagged(self) -> bool {
        self.low >= -1 << 62 && self.high < 1 << 62
    }

    /// Whether it can be doubled, and then moved a little, without overflow.
    pub fn is_small(self) -> bool {
        self.low > -1 << 61 && self.high < 1 << 61
    }

    fn times(self, factor: i64) -> Range {
        let (a, b) = (self.low.checked_mul(factor), self.high.checked_mul(factor));
        if factor < 0 { Range::checked(b, a) } else { Range::checked(a, b) }
    }

    fn shifted_right(self, amount: i64) -> Range {
        Range { low: self.low >> amount, high: self.high >> amount }
    }
}

impl Simplifier<'_, '_> {
    pub fn range(&self, value: Operand) -> Range {
        match value {
            Operand::Word(word) => Range { low: word, high: word },
            Operand::Var(var) => {
                let mut tested = self.tested_ranges[var].into_iter().flatten();
                let known =
                    tested.find(|&(_, since)| self.current.is_some() && self.holds_here(since));
                known.map_or(self.ranges[var], |(range, _)| range)
            }
            _ => Range::default(),
        }
    }

    /// Notes what `a < b` says of a variable on each side of a branch, if the other is a constant.
    pub fn bound_by_test(&mut self, a: Operand, b: Operand, [yes, no]: [BlockId; 2]) {
        let (var, first_above, sides) = match (a, b) {
            (Operand::Var(var), Operand::Word(limit)) => (var, limit, [yes, no]),
            (Operand::Word(limit), Operand::Var(var)) => (var, limit.saturating_add(1), [no, yes]),
            _ => return,
        };
        let range = self.range(var.into());
        let below = Range { high: range.high.min(first_above.saturating_sub(1)), ..range };
        let above = Range { low: range.low.max(first_above), ..range };
        self.tested_ranges[var] = Some([(below, sides[0]), (above, sides[1])]);
    }

    /// Gives the counter of the loop just entered the range between its bounds.
    pub fn bound_counter(&mut self, Counter { param, step, .. }: Counter, end: Operand) {
        let header = self.here();
        let first = self.range(self.out.blocks[self.dominators.parent(header)].exit.args()[param]);
        // One step past the last value, a bound may have wrapped around.
        let end = Some(self.range(end)).filter(|end| end.is_small());
        let range = match step > 0 {
            true => Range { low: first.low, high: end.map_or(i64::MAX, |end| end.high - step) },
            false => Range { low: end.map_or(i64::MIN, |end| end.low - step), high: first.high },
        };
        if range.low <= range.high {
            self.ranges[self.out.blocks[header].params[param]] = range;
        }
    }

    pub fn range_of(&self, op: Op, args: &[Operand]) -> Range {
        match op {
            Op::Binary(_, Width::W32) | Op::Unbox(Number::Int32) => Range::up_to(u32::MAX.into()),
            Op::Binary(op, Width::W64) => self.binary_range(op, args[0], args[1]),
            Op::Unary(Unary::Untag) => self.range(args[0]).shifted_right(1),
            Op::Unary(Unary::SignExtend) => Range::signed(32),
            Op::Unary(Unary::SwapBytes(bytes @ ..8))
            | Op::Load(Access { scalar: Scalar::Unsigned(bytes), .. }) => {
                Range::up_to((1 << (8 * bytes)) - 1)
            }
            Op::Load(Access { scalar: Scalar::Signed(bytes), .. }) => {
                Range::signed(8 * u32::from(bytes))
            }
            Op::Test(_) | Op::StringEqual => Range { low: 1, high: 3 },
            Op::Select(_) => self.range(args[2]).union(self.range(args[3])),
            Op::Tag => Range::up_to(255),
            Op::ArrayLength => Range { low: 1, high: MAX_LENGTH },
            Op::StringLength => Range::up_to(MAX_LENGTH),
            _ => Range::default(),
        }
    }

    fn binary_range(&self, op: Binary, a: Operand, b: Operand) -> Range {
        let (x, y) = (self.range(a), self.range(b));
        match (op, b.word()) {
            (Binary::Add, _) => {
                Range::checked(x.low.checked_add(y.low), x.high.checked_add(y.high))
            }
            (Binary::Sub, _) => {
                Range::checked(x.low.checked_sub(y.high), x.high.checked_sub(y.low))
            }
            (Binary::Mul, Some(factor)) => x.times(factor),
            (Binary::Shl, Some(amount @ 0..63)) => x.times(1 << amount),
            (Binary::Sar, Some(amount @ 0..64)) => x.shifted_right(amount),
            (Binary::Shr, Some(amount @ 0..64)) if x.is_natural() => x.shifted_right(amount),
            (Binary::Shr, Some(amount @ 1..64)) => Range::up_to((u64::MAX >> amount) as i64),
            (Binary::Div, Some(divisor @ 1..)) => {
                Range { low: x.low / divisor, high: x.high / divisor }
            }
            (Binary::Rem, Some(divisor @ 1..)) => {
                Range { low: if x.is_natural() { 0 } else { 1 - divisor }, high: divisor - 1 }
            }
            (Binary::Rem, _) => Range { low: x.low.min(0), high: x.high.max(0) },
            (Binary::And, _) if x.is_natural() || y.is_natural() => {
                let bound = |range: Range| if range.is_natural() { range.high } else { i64::MAX };
                Range::up_to(bound(x).min(bound(y)))
            }
            (Binary::Or | Binary::Xor, _) if x.is_natural() && y.is_natural() => {
                Range::up_to(i64::MAX >> ((x.high | y.high).leading_zeros() - 1).min(63))
            }
            _ => Range::default(),
        }
    }
}
