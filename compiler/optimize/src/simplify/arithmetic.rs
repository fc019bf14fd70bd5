//! Algebra on words. Constants move outwards, so that the tagging of one operation cancels the
//! untagging of the next.

use mlc_closure::Binary::*;
use mlc_closure::Operand::Word;
use mlc_closure::*;

use super::Simplifier;

const MAX_HALF: i64 = i32::MAX as i64;
const LOW_HALF: i64 = 0xffff_ffff;

fn evaluate(op: Binary, a: i64, b: i64) -> Option<i64> {
    Some(match op {
        Add => a.wrapping_add(b),
        Sub => a.wrapping_sub(b),
        Mul => a.wrapping_mul(b),
        Div => a.checked_div(b)?,
        Rem | Wrap => a.checked_rem(b)?,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        Shl => a.wrapping_shl(b as u32),
        Shr => (a as u64).wrapping_shr(b as u32) as i64,
        Sar => a.wrapping_shr(b as u32),
        RotateLeft => a.rotate_left(b as u32),
    })
}

impl Simplifier<'_, '_> {
    /// The operand and the constant of `value`, if it is `operand op constant`.
    pub fn with_constant(&self, value: Operand, wanted: Binary) -> Option<(Operand, i64)> {
        match self.parts(value)? {
            (Op::Binary(op, Width::W64), operand, Word(constant)) if op == wanted => {
                Some((operand, constant))
            }
            _ => None,
        }
    }

    /// `value` as something plus a constant.
    pub fn split(&self, value: Operand) -> (Operand, i64) {
        self.with_constant(value, Add).unwrap_or((value, 0))
    }

    /// The word that `value` is the tagging of.
    pub fn tagging_of(&self, value: Operand) -> Option<Operand> {
        let (doubled, 1) = self.split(value) else { return None };
        self.with_constant(doubled, Shl).filter(|&(_, amount)| amount == 1).map(|(raw, _)| raw)
    }

    pub fn tag(&mut self, raw: Operand) -> Operand {
        let doubled = self.binary(Shl, raw, Word(1));
        self.binary(Add, doubled, Word(1))
    }

    fn plain(&mut self, op: Binary, a: Operand, b: Operand) -> Operand {
        self.pure(Op::word(op), &[a, b], Rep::Word)
    }

    pub fn binary(&mut self, op: Binary, a: Operand, b: Operand) -> Operand {
        let rewritten = match (a, b) {
            (Word(x), Word(y)) => evaluate(op, x, y).map(Word),
            (Word(_), _) if op.commutes() => Some(self.binary(op, b, a)),
            (_, Word(constant)) => self.by_constant(op, a, constant),
            _ => self.of_variables(op, a, b),
        };
        rewritten.unwrap_or_else(|| self.plain(op, a, b))
    }

    /// `(x op c) + offset`.
    fn then_add(&mut self, op: Binary, x: Operand, y: Operand, offset: i64) -> Option<Operand> {
        let inner = self.binary(op, x, y);
        Some(self.binary(Add, inner, Word(offset)))
    }

    fn by_constant(&mut self, op: Binary, a: Operand, c: i64) -> Option<Operand> {
        let (base, offset) = self.split(a);
        let is_natural = self.range(a).is_natural();
        let power = (c > 0 && c.count_ones() == 1).then(|| i64::from(c.trailing_zeros()));
        let untagged =
            self.parts(a).filter(|part| part.0 == Op::Unary(Unary::Untag)).map(|part| part.1);
        match (op, c) {
            // The identities leave a word, never a variable that is a root.
            (Add | Or | Xor | Shl | Shr | Sar, 0) | (Mul | Div, 1) | (And, -1) => {
                Some(self.refine(a, Rep::Word))
            }
            (Mul | And, 0) | (Rem, 1) => Some(Word(0)),
            (Sub, _) => Some(self.binary(Add, a, Word(c.wrapping_neg()))),
            (Add, _) if offset != 0 => Some(self.binary(Add, base, Word(offset.wrapping_add(c)))),
            (Mul, _) if power.is_some() => Some(self.binary(Shl, a, Word(power?))),
            (Mul | Shl, _) if offset != 0 => {
                self.then_add(op, base, Word(c), evaluate(op, offset, c)?)
            }
            (Mul, _) if c % 2 == 0 => self.then_add(Mul, untagged?, Word(c / 2), -(c / 2)),
            (Shl, 1..64) if untagged.is_some() => {
                self.then_add(Shl, untagged?, Word(c - 1), -1 << (c - 1))
            }
            (Div | Rem, 3..=MAX_HALF)
                if power.is_none() && is_natural && self.range(a).high <= MAX_HALF =>
            {
                Some(self.divide_half_word(op, a, c))
            }
            (Div, _) if is_natural => Some(self.binary(Shr, a, Word(power?))),
            (Div, _) if power.is_some() && self.is_multiple(a, c) => {
                Some(self.binary(Sar, a, Word(power?)))
            }
            (Rem, _) if is_natural && power.is_some() => Some(self.binary(And, a, Word(c - 1))),
            (Shl | Shr | Sar, 1..64) => self.shift(op, a, c),
            (And, 0..) => self.mask(a, c, untagged),
            (Or, 1) => {
                // Shifting a tagged word right and setting its tag is shifting the raw one.
                let (tagged, amount) = self.with_constant(a, Shr).or(self.with_constant(a, Sar))?;
                let raw = self.tagging_of(tagged).filter(|&raw| self.range(raw).is_small())?;
                let shifted =
                    self.range(raw).is_natural().then(|| self.binary(Shr, raw, Word(amount)))?;
                Some(self.tag(shifted))
            }
            _ => None,
        }
    }

    /// Whether a test on the way here has shown that a power of two divides `value`.
    fn is_multiple(&mut self, value: Operand, power: i64) -> bool {
        let low_bits = self.binary(And, value, Word(power - 1));
        self.exact(low_bits) == Some(0)
    }

    /// With 31 bits, the product by the divisor's scaled inverse fits in one word.
    fn divide_half_word(&mut self, op: Binary, dividend: Operand, divisor: i64) -> Operand {
        let range = self.range_of(Op::word(op), &[dividend, Word(divisor)]);
        let shift = 32 + (divisor - 1).ilog2();
        let scaled = self.plain(Mul, dividend, Word(((1u64 << shift) / divisor as u64 + 1) as i64));
        let mut result = self.plain(Shr, scaled, Word(shift.into()));
        if op == Rem {
            let multiple = self.plain(Mul, result, Word(divisor));
            result = self.plain(Sub, dividend, multiple);
        }
        // One that was computed earlier is also seen where less is known of the dividend.
        if let Some(var) = result.var().filter(|_| self.is_latest(result)) {
            self.ranges[var] = range;
        }
        result
    }

    fn shift(&mut self, op: Binary, a: Operand, amount: i64) -> Option<Operand> {
        let after_logical = self.with_constant(a, Shr).filter(|&(_, first)| op == Sar && first > 0);
        let (op, (inner, first)) = match after_logical {
            Some(shifted) => (Shr, shifted),
            None => (op, self.with_constant(a, op)?),
        };
        (1..64).contains(&(first + amount)).then(|| self.binary(op, inner, Word(first + amount)))
    }

    fn mask(&mut self, a: Operand, mask: i64, untagged: Option<Operand>) -> Option<Operand> {
        let range = self.range(a);
        if range.is_natural() && range.high <= mask && mask & mask.wrapping_add(1) == 0 {
            return Some(a);
        }
        if let Some(raw) = self.tagging_of(a).filter(|_| mask % 2 == 1) {
            let masked = self.binary(And, raw, Word(mask >> 1));
            return Some(self.tag(masked));
        }
        let (inner, mask) = match self.parts(a)? {
            (Op::Unary(Unary::SignExtend), int32, _) if mask <= LOW_HALF => (int32, mask),
            (Op::Binary(And, Width::W64), inner, Word(first)) => (inner, mask & first),
            _ => (self.tagging_of(untagged?)?, mask),
        };
        Some(self.binary(And, inner, Word(mask)))
    }

    fn of_variables(&mut self, op: Binary, a: Operand, b: Operand) -> Option<Operand> {
        let ((x, p), (y, q)) = (self.split(a), self.split(b));
        match op {
            Sub | Xor if a == b => Some(Word(0)),
            Sub if q != 0
                && let Word(c) = a =>
            {
                Some(self.binary(Sub, Word(c.wrapping_sub(q)), y))
            }
            Add | Sub if p != 0 || q != 0 => self.then_add(op, x, y, evaluate(op, p, q)?),
            Or if let Some(rotation) = self.rotation(Width::W64, a, b) => Some(rotation),
            And | Or | Xor => {
                let raw = self.binary_if_tagged(op, a, b)?;
                Some(if op == Xor { self.binary(Shl, raw, Word(1)) } else { self.tag(raw) })
            }
            _ => None,
        }
    }

    fn binary_if_tagged(&mut self, op: Binary, a: Operand, b: Operand) -> Option<Operand> {
        let (x, y) = (self.tagging_of(a)?, self.tagging_of(b)?);
        Some(self.binary(op, x, y))
    }

    /// Two opposite shifts of one word that together cover it.
    fn rotation(&mut self, width: Width, a: Operand, b: Operand) -> Option<Operand> {
        let bits = if width == Width::W32 { 32 } else { 64 };
        let (x, amount) = [(a, b), (b, a)].into_iter().find_map(|(left, right)| {
            let (first, second) = (self.parts(left)?, self.parts(right)?);
            let ops = [first.0, second.0] == [Op::Binary(Shl, width), Op::Binary(Shr, width)];
            let covers = first.2.word()?.checked_add(second.2.word()?) == Some(bits);
            (ops && covers && first.1 == second.1).then_some((first.1, first.2))
        })?;
        Some(self.pure(Op::Binary(RotateLeft, width), &[x, amount], Rep::Word))
    }

    pub fn binary32(&mut self, op: Binary, a: Operand, b: Operand) -> Operand {
        let rewritten = match (op, a, b) {
            (Add | Sub | Mul | And | Or | Xor, Word(x), Word(y)) => {
                evaluate(op, x, y).map(|word| Word(word & LOW_HALF))
            }
            (_, Word(_), _) if op.commutes() => Some(self.binary32(op, b, a)),
            (Or, ..) => self.rotation(Width::W32, a, b),
            _ => None,
        };
        rewritten.unwrap_or_else(|| self.pure(Op::Binary(op, Width::W32), &[a, b], Rep::Word))
    }

    fn untag(&mut self, value: Operand) -> Option<Operand> {
        if let Some((inner, 1)) = self.with_constant(value, Or) {
            return Some(self.binary(Sar, inner, Word(1)));
        }
        if let Some(raw) = self.tagging_of(value).filter(|&raw| self.range(raw).fits_tagged()) {
            return Some(raw);
        }
        let (base, offset) = self.split(value);
        if !self.range(base).is_small() || !self.range(value).is_small() {
            return None;
        }
        match self.with_constant(base, Shl) {
            Some((raw, amount @ 1..64)) => self.then_add(Shl, raw, Word(amount - 1), offset >> 1),
            _ => None,
        }
    }

    pub fn unary(&mut self, op: Unary, value: Operand, rep: Rep) -> Operand {
        let range = self.range(value);
        let rewritten = match (op, value) {
            (Unary::Untag, Word(word)) => Some(Word(word >> 1)),
            (Unary::Untag, _) => self.untag(value),
            (Unary::SignExtend, Word(word)) => Some(Word((word as i32).into())),
            (Unary::SignExtend, _) if range.is_natural() && range.high <= i32::MAX.into() => {
                Some(value)
            }
            (Unary::SwapBytes(4), _) => match self.parts(value) {
                Some((Op::Unary(Unary::SignExtend), int32, _)) => Some(self.unary(op, int32, rep)),
                _ => None,
            },
            (Unary::IntToFloat, Word(word)) => Some(Operand::float(word as f64)),
            (Unary::Negate, Operand::Float(bits)) => Some(Operand::float(-f64::from_bits(bits))),
            (Unary::BitsToFloat, Word(word)) => Some(Operand::Float(word as u64)),
            _ => None,
        };
        rewritten.unwrap_or_else(|| self.pure(Op::Unary(op), &[value], rep))
    }

    pub fn float_binary(&mut self, op: FloatBinary, a: Operand, b: Operand) -> Operand {
        if let (Operand::Float(x), Operand::Float(y)) = (a, b) {
            let (x, y) = (f64::from_bits(x), f64::from_bits(y));
            let result = match op {
                FloatBinary::Add => x + y,
                FloatBinary::Sub => x - y,
                FloatBinary::Mul => x * y,
                FloatBinary::Div => x / y,
            };
            // The sign and payload of a `nan` are the processor's to choose.
            if !result.is_nan() {
                return Operand::float(result);
            }
        }
        // Dividing by a power of two is exactly multiplying by its inverse.
        if let (FloatBinary::Div, Operand::Float(bits)) = (op, b)
            && let inverse = f64::from_bits(bits).recip()
            && bits << 12 == 0
            && inverse.is_normal()
        {
            return self.float_binary(FloatBinary::Mul, a, Operand::float(inverse));
        }
        self.pure(Op::FloatBinary(op), &[a, b], Rep::Float)
    }
}
