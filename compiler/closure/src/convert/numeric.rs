//! Arithmetic on tagged integers, boxed integers and floats.

use mlc_lambda::{FloatOp, IntegerKind, IntegerOp};

use crate::Builder;
use crate::ir::*;

pub fn boxed_kind(kind: IntegerKind) -> Option<Number> {
    match kind {
        IntegerKind::Int => None,
        IntegerKind::Int32 => Some(Number::Int32),
        IntegerKind::Int64 => Some(Number::Int64),
        IntegerKind::Nativeint => Some(Number::Nativeint),
    }
}

/// An integer value as a signed 64-bit word.
pub fn widen(code: &mut Builder, kind: IntegerKind, value: Operand) -> Operand {
    let Some(number) = boxed_kind(kind) else { return code.untag(value) };
    let raw = code.unbox(number, value);
    if number == Number::Int32 { code.sign_extend(raw) } else { raw }
}

/// The integer value that holds the low bits of a word.
pub fn narrow(code: &mut Builder, kind: IntegerKind, word: Operand) -> Operand {
    let Some(number) = boxed_kind(kind) else { return code.tag(word) };
    let raw = if number == Number::Int32 { code.low_half(word) } else { word };
    code.box_number(number, raw)
}

fn binary(op: IntegerOp) -> Binary {
    match op {
        IntegerOp::Add => Binary::Add,
        IntegerOp::Subtract | IntegerOp::Negate => Binary::Sub,
        IntegerOp::Multiply => Binary::Mul,
        IntegerOp::Divide => Binary::Div,
        IntegerOp::Modulo => Binary::Rem,
        IntegerOp::And => Binary::And,
        IntegerOp::Or => Binary::Or,
        IntegerOp::Xor => Binary::Xor,
        IntegerOp::ShiftLeft => Binary::Shl,
        IntegerOp::ShiftRightLogical => Binary::Shr,
        IntegerOp::ShiftRightArithmetic => Binary::Sar,
        IntegerOp::SwapBytes => unreachable!("it has one operand"),
    }
}

pub fn integer(code: &mut Builder, kind: IntegerKind, op: IntegerOp, args: &[Operand]) -> Operand {
    match (op, boxed_kind(kind)) {
        (IntegerOp::Divide | IntegerOp::Modulo, _) => divide(code, kind, binary(op), args),
        (IntegerOp::SwapBytes, number) => {
            let bytes = number.map_or(2, |number| if number == Number::Int32 { 4 } else { 8 });
            let raw = widen(code, kind, args[0]);
            let swapped = code.emit(Op::Unary(Unary::SwapBytes(bytes)), &[raw], Rep::Word);
            narrow(code, kind, swapped)
        }
        (IntegerOp::Negate, None) => code.word(Binary::Sub, Operand::Word(2), args[0]),
        (_, None) => tagged(code, binary(op), args[0], args[1]),
        (_, Some(number)) => {
            let first = code.unbox(number, args[0]);
            let operands = match binary(op) {
                _ if op == IntegerOp::Negate => [Operand::Word(0), first],
                Binary::Shl | Binary::Shr | Binary::Sar => [first, code.untag(args[1])],
                _ => [first, code.unbox(number, args[1])],
            };
            let width = if number == Number::Int32 { Width::W32 } else { Width::W64 };
            let raw = code.emit(Op::Binary(binary(op), width), &operands, Rep::Word);
            code.box_number(number, raw)
        }
    }
}

/// Computes on `2a + 1` and `2b + 1` without untagging more than it must.
fn tagged(code: &mut Builder, op: Binary, a: Operand, b: Operand) -> Operand {
    let one = Operand::Word(1);
    match op {
        Binary::Add | Binary::Sub => {
            let even = code.offset(b, -1);
            code.word(op, a, even)
        }
        Binary::Mul | Binary::Shl => {
            let (even, raw) = (code.offset(a, -1), code.untag(b));
            let result = code.word(op, even, raw);
            code.offset(result, 1)
        }
        Binary::Xor => {
            let even = code.word(op, a, b);
            code.offset(even, 1)
        }
        Binary::Shr | Binary::Sar => {
            let amount = code.untag(b);
            let shifted = code.word(op, a, amount);
            code.word(Binary::Or, shifted, one)
        }
        _ => code.word(op, a, b),
    }
}

fn divide(code: &mut Builder, kind: IntegerKind, op: Binary, args: &[Operand]) -> Operand {
    let (dividend, divisor) = (widen(code, kind, args[0]), widen(code, kind, args[1]));
    code.effect(Op::CheckDivisor, &[divisor]);
    let general = |code: &mut Builder| code.word(op, dividend, divisor);
    let raw = match kind {
        IntegerKind::Int | IntegerKind::Int32 => general(code),
        // The processor traps on the least integer divided by -1.
        IntegerKind::Int64 | IntegerKind::Nativeint => {
            let by_minus_one = |code: &mut Builder| match op {
                Binary::Div => code.word(Binary::Sub, Operand::Word(0), dividend),
                _ => Operand::Word(0),
            };
            code.choose((Test::EQUAL, divisor, Operand::Word(-1)), Rep::Word, by_minus_one, general)
        }
    };
    narrow(code, kind, raw)
}

pub fn float(code: &mut Builder, op: FloatOp, args: &[Operand]) -> Operand {
    let op = match op {
        FloatOp::Negate => Op::Unary(Unary::Negate),
        FloatOp::Absolute => Op::Unary(Unary::Abs),
        FloatOp::Add => Op::FloatBinary(FloatBinary::Add),
        FloatOp::Subtract => Op::FloatBinary(FloatBinary::Sub),
        FloatOp::Multiply => Op::FloatBinary(FloatBinary::Mul),
        FloatOp::Divide => Op::FloatBinary(FloatBinary::Div),
    };
    let floats: Operands = args.iter().map(|&arg| code.unbox(Number::Float, arg)).collect();
    let result = code.emit(op, &floats, Rep::Float);
    code.box_number(Number::Float, result)
}
