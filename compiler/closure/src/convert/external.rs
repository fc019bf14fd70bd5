//! Calls of `external` functions, and those that are cheaper done in line.

use mlc_abi::symbols::STUB_PREFIX;
use mlc_abi::value::{MAX_YOUNG_WORDS, WORD};
use mlc_lambda::{External, Representation};

use super::{numeric, rep_of};
use crate::Builder;
use crate::ir::*;

/// Functions that change nothing that OCaml code can see.
const READ_ONLY: &[&str] = &[
    "acos",
    "asin",
    "atan",
    "atan2",
    "caml_hash",
    "cos",
    "cosh",
    "exp",
    "fmod",
    "log",
    "log10",
    "pow",
    "sin",
    "sinh",
    "tan",
    "tanh",
];

pub fn call(code: &mut Builder, external: &External, args: &[Operand]) -> Operand {
    let symbol = external.symbol;
    let pairs = external.arguments.iter().zip(args);
    let args: Vec<Operand> = pairs.map(|(&kind, &arg)| to_native(code, kind, arg)).collect();
    let rep = match external.result {
        Representation::Value => rep_of(external.result_shape),
        Representation::Float => Rep::Float,
        Representation::Integer(_) => Rep::Word,
    };
    let read_only = READ_ONLY.contains(&symbol.as_str());
    let foreign = Op::Foreign(Foreign { symbol, allocates: !external.noalloc, read_only });
    let unboxed = external.result != Representation::Value;
    let result = match (symbol.as_str(), &args[..]) {
        (name, _) if name.starts_with(STUB_PREFIX) => {
            code.emit(Op::Call(Name::external(name)), &args, rep)
        }
        (name, [_]) if unboxed && let Some(op) = instruction(name) => {
            code.emit(Op::Unary(op), &args, rep)
        }
        ("caml_string_equal" | "caml_bytes_equal", [_, _]) => {
            code.emit(Op::StringEqual, &args, Rep::Word)
        }
        ("caml_string_compare" | "caml_bytes_compare", [_, _]) => {
            code.emit(Op::StringOrder, &args, Rep::Word)
        }
        ("caml_create_bytes", &[length]) => create_bytes(code, foreign, length),
        _ => code.emit(foreign, &args, rep),
    };
    match external.result {
        Representation::Value => result,
        Representation::Float => code.box_number(Number::Float, result),
        Representation::Integer(kind) => numeric::narrow(code, kind, result),
    }
}

fn to_native(code: &mut Builder, representation: Representation, value: Operand) -> Operand {
    match representation {
        Representation::Value => value,
        Representation::Float => code.unbox(Number::Float, value),
        Representation::Integer(kind) => numeric::widen(code, kind, value),
    }
}

fn instruction(symbol: &str) -> Option<Unary> {
    Some(match symbol {
        "sqrt" => Unary::Sqrt,
        "floor" => Unary::Floor,
        "ceil" => Unary::Ceil,
        "caml_trunc" => Unary::Truncate,
        "caml_int64_bits_of_float_unboxed" => Unary::FloatToBits,
        "caml_int64_float_of_bits_unboxed" => Unary::BitsToFloat,
        "caml_int64_to_float_unboxed"
        | "caml_int32_to_float_unboxed"
        | "caml_nativeint_to_float_unboxed" => Unary::IntToFloat,
        "caml_int64_of_float_unboxed" | "caml_nativeint_of_float_unboxed" => Unary::FloatToInt,
        _ => return None,
    })
}

fn create_bytes(code: &mut Builder, general: Op, length: Operand) -> Operand {
    let young = |code: &mut Builder| {
        let raw = code.untag(length);
        code.emit(Op::ShortString, &[raw], Rep::String)
    };
    let large = |code: &mut Builder| {
        code.mark_cold();
        code.emit(general, &[length], Rep::String)
    };
    let limit = Operand::int((MAX_YOUNG_WORDS * WORD) as i64);
    code.choose((Test::BELOW, length, limit), Rep::String, young, large)
}
