//! Arithmetic and conditions.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};
use mlc_abi::value::tag;
use mlc_closure::{Binary, FloatBinary, Operand, Relation, Test, Unary, Width};

use super::Lowering;

fn integer_condition(relation: Relation) -> IntCC {
    match relation {
        Relation::Equal => IntCC::Equal,
        Relation::NotEqual => IntCC::NotEqual,
        Relation::Less => IntCC::SignedLessThan,
        Relation::LessEqual => IntCC::SignedLessThanOrEqual,
        Relation::Greater => IntCC::SignedGreaterThan,
        Relation::GreaterEqual => IntCC::SignedGreaterThanOrEqual,
    }
}

fn float_condition(relation: Relation) -> FloatCC {
    match relation {
        Relation::Equal => FloatCC::Equal,
        Relation::NotEqual => FloatCC::NotEqual,
        Relation::Less => FloatCC::LessThan,
        Relation::LessEqual => FloatCC::LessThanOrEqual,
        Relation::Greater => FloatCC::GreaterThan,
        Relation::GreaterEqual => FloatCC::GreaterThanOrEqual,
    }
}

/// The least `2^(64 + shift) / divisor`, rounded up, that is exact enough for any dividend of at
/// most `2^bits` in size. The divisor is no power of two.
fn inverse(divisor: i64, bits: u32) -> (u64, u32) {
    let divisor = divisor as u128;
    let exact_enough = |shift: u32| {
        let scale = 1u128 << (64 + shift);
        let inverse = scale.div_ceil(divisor);
        (inverse * divisor - scale <= scale >> bits).then_some((inverse as u64, shift))
    };
    (0..63).find_map(exact_enough).expect("the divisor's own length is shift enough")
}

impl Lowering<'_> {
    /// A value that is not zero if the test holds.
    pub fn condition(&mut self, test: Test, a: Operand, b: Operand) -> Value {
        let condition = match test {
            Test::IsImmediate => {
                let mut bits = self.value(a);
                if b != Operand::UNIT {
                    let other = self.value(b);
                    bits = self.clif.ins().band(bits, other);
                }
                let low = self.clif.ins().ireduce(types::I8, bits);
                let low = self.clif.ins().band_imm_u(low, 1);
                return self.clif.ins().icmp_imm_u(IntCC::NotEqual, low, 0);
            }
            Test::IsFloatArray => {
                let tag = self.tag(a);
                return self.clif.ins().icmp_imm_u(IntCC::Equal, tag, i64::from(tag::DOUBLE_ARRAY));
            }
            Test::Float(relation) => {
                let (a, b) = (self.value(a), self.value(b));
                return self.clif.ins().fcmp(float_condition(relation), a, b);
            }
            Test::Signed(relation) => integer_condition(relation),
            Test::Unsigned(relation) => integer_condition(relation).unsigned(),
        };
        let (a, b) = (self.value(a), self.value(b));
        self.clif.ins().icmp(condition, a, b)
    }

    pub fn select(&mut self, test: Test, args: &[Operand]) -> Value {
        let (yes, no) = (self.value(args[2]), self.value(args[3]));
        let condition = self.condition(test, args[0], args[1]);
        self.clif.ins().select(condition, yes, no)
    }

    fn low_half(&mut self, operand: Operand) -> Value {
        if let Operand::Word(word) = operand {
            return self.clif.ins().iconst(types::I32, i64::from(word as u32));
        }
        let value = self.value(operand);
        self.clif.ins().ireduce(types::I32, value)
    }

    pub fn binary(&mut self, op: Binary, width: Width, a: Operand, b: Operand) -> Value {
        match (op, width, b) {
            (Binary::Div | Binary::Rem, _, Operand::Word(divisor)) if divisor > 1 => {
                return self.divide_by_constant(op, a, divisor);
            }
            (Binary::Wrap, ..) => return self.wrap(a, b),
            (Binary::And, _, Operand::Word(0xffff_ffff)) => {
                let low = self.low_half(a);
                return self.clif.ins().uextend(types::I64, low);
            }
            // As in ocamlopt, an amount from 32 to 63 shifts every bit out.
            (Binary::Shl | Binary::Shr | Binary::Sar, Width::W32, _)
                if !matches!(b, Operand::Word(0..32)) =>
            {
                let wide = if op == Binary::Sar {
                    self.unary(Unary::SignExtend, a)
                } else {
                    self.value(a)
                };
                let amount = self.value(b);
                let shifted = self.operate(op, wide, amount);
                let low = self.clif.ins().ireduce(types::I32, shifted);
                return self.clif.ins().uextend(types::I64, low);
            }
            _ => {}
        }
        let [a, b] = [a, b].map(|operand| match width {
            Width::W32 => self.low_half(operand),
            Width::W64 => self.value(operand),
        });
        let result = self.operate(op, a, b);
        if width == Width::W32 { self.clif.ins().uextend(types::I64, result) } else { result }
    }

    fn operate(&mut self, op: Binary, a: Value, b: Value) -> Value {
        let ins = self.clif.ins();
        match op {
            Binary::Add => ins.iadd(a, b),
            Binary::Sub => ins.isub(a, b),
            Binary::Mul => ins.imul(a, b),
            Binary::Div => ins.sdiv(a, b),
            Binary::Rem | Binary::Wrap => ins.srem(a, b),
            Binary::And => ins.band(a, b),
            Binary::Or => ins.bor(a, b),
            Binary::Xor => ins.bxor(a, b),
            Binary::Shl => ins.ishl(a, b),
            Binary::Shr => ins.ushr(a, b),
            Binary::Sar => ins.sshr(a, b),
            Binary::RotateLeft => ins.rotl(a, b),
        }
    }

    fn wrap(&mut self, a: Operand, b: Operand) -> Value {
        let (dividend, divisor) = (self.value(a), self.value(b));
        let (far, done) = (self.new_block(false), self.new_block(false));
        let reduced = self.clif.ins().isub(dividend, divisor);
        let is_above = self.clif.ins().icmp(IntCC::SignedGreaterThanOrEqual, reduced, divisor);
        self.leave_if(is_above, far, &[], false);
        let raised = self.clif.ins().iadd(dividend, divisor);
        let is_below = self.clif.ins().icmp_imm_s(IntCC::SignedLessThanOrEqual, raised, 0);
        self.leave_if(is_below, far, &[], false);
        let is_reduced = self.clif.ins().icmp(IntCC::SignedLessThan, dividend, divisor);
        let near = self.clif.ins().select(is_reduced, dividend, reduced);
        self.jump(done, &[near]);
        self.clif.goto_bottom(far);
        let remainder = self.binary(Binary::Rem, Width::W64, a, b);
        self.jump(done, &[remainder]);
        self.clif.goto_bottom(done);
        self.add_param(done, types::I64)
    }

    /// Granlund and Montgomery, "Division by invariant integers using multiplication".
    fn divide_by_constant(&mut self, op: Binary, dividend: Operand, divisor: i64) -> Value {
        let is_untagged = dividend.var().is_some_and(|var| self.untagged[var]);
        let dividend = self.value(dividend);
        let bits = i64::from((divisor - 1).ilog2() + 1);
        let sign = self.clif.ins().sshr_imm_u(dividend, 63);
        let quotient = if divisor.count_ones() == 1 {
            let bias = self.clif.ins().ushr_imm_u(sign, 64 - bits);
            let biased = self.clif.ins().iadd(dividend, bias);
            self.clif.ins().sshr_imm_u(biased, bits)
        } else {
            let (inverse, shift) = inverse(divisor, if is_untagged { 62 } else { 63 });
            let factor = self.constant(inverse as i64);
            let mut scaled = self.clif.ins().smulhi(dividend, factor);
            if (inverse as i64) < 0 {
                scaled = self.clif.ins().iadd(scaled, dividend);
            }
            let floor = self.clif.ins().sshr_imm_u(scaled, i64::from(shift));
            self.clif.ins().isub(floor, sign)
        };
        if op == Binary::Div {
            return quotient;
        }
        let multiple = match divisor.count_ones() {
            1 => self.clif.ins().ishl_imm_u(quotient, bits),
            _ => self.clif.ins().imul_imm_s(quotient, divisor),
        };
        self.clif.ins().isub(dividend, multiple)
    }

    pub fn float_binary(&mut self, op: FloatBinary, a: Operand, b: Operand) -> Value {
        let (a, b) = (self.value(a), self.value(b));
        match op {
            FloatBinary::Add => self.clif.ins().fadd(a, b),
            FloatBinary::Sub => self.clif.ins().fsub(a, b),
            FloatBinary::Mul => self.clif.ins().fmul(a, b),
            FloatBinary::Div => self.clif.ins().fdiv(a, b),
        }
    }

    pub fn unary(&mut self, op: Unary, operand: Operand) -> Value {
        let value = self.value(operand);
        let ins = self.clif.ins();
        match op {
            Unary::Untag => ins.sshr_imm_u(value, 1),
            Unary::SignExtend => {
                let low = ins.ireduce(types::I32, value);
                self.clif.ins().sextend(types::I64, low)
            }
            Unary::SwapBytes(8) => ins.bswap(value),
            Unary::SwapBytes(bytes) => {
                let low = ins.ireduce(if bytes == 2 { types::I16 } else { types::I32 }, value);
                let swapped = self.clif.ins().bswap(low);
                self.clif.ins().uextend(types::I64, swapped)
            }
            Unary::Negate => ins.fneg(value),
            Unary::Abs => ins.fabs(value),
            Unary::Sqrt => ins.sqrt(value),
            Unary::Floor => ins.floor(value),
            Unary::Ceil => ins.ceil(value),
            Unary::Truncate => ins.trunc(value),
            Unary::IntToFloat => ins.fcvt_from_sint(types::F64, value),
            Unary::FloatToInt => self.truncate_to_integer(value),
            Unary::FloatToBits => ins.bitcast(types::I64, MemFlagsData::new(), value),
            Unary::BitsToFloat => ins.bitcast(types::F64, MemFlagsData::new(), value),
        }
    }

    /// A float with no such integer gives the least one, as the processor's own instruction does.
    fn truncate_to_integer(&mut self, float: Value) -> Value {
        let (overflow, done) = (self.new_block(true), self.new_block(false));
        let (size, limit) = (self.clif.ins().fabs(float), self.clif.ins().f64const(2f64.powi(63)));
        let too_large = self.clif.ins().fcmp(FloatCC::UnorderedOrGreaterThanOrEqual, size, limit);
        self.leave_if(too_large, overflow, &[], false);
        let integer = self.clif.ins().fcvt_to_sint(types::I64, float);
        self.jump(done, &[integer]);
        self.clif.goto_bottom(overflow);
        let least = self.constant(i64::MIN);
        self.jump(done, &[least]);
        self.clif.goto_bottom(done);
        self.add_param(done, types::I64)
    }
}
