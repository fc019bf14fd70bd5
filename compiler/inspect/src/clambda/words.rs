//! Clambda's words for the operations of the closure IR.

use mlc_closure::{
    Access, Binary, FloatBinary, Inst, Op, Operand, Operands, RaiseKind, Region, Scalar, Test,
    Unary, Width,
};

/// In the order of writing: the function before its arguments, and the place before the value.
pub fn operands(inst: &Inst) -> Operands {
    let mut operands = inst.args.clone();
    match inst.op {
        Op::Apply | Op::CallCode => operands.rotate_right(1),
        Op::Store(_) => operands.rotate_left(1),
        Op::Test(test) | Op::Select(test) if is_unary(test, &operands) => drop(operands.remove(1)),
        _ => {}
    }
    operands
}

/// Whether the second operand only fills a place.
pub fn is_unary(test: Test, operands: &[Operand]) -> bool {
    matches!(test, Test::IsImmediate | Test::IsFloatArray) && operands[1].is_constant()
}

pub fn operation(op: Op) -> String {
    let words = match op {
        Op::Binary(op, Width::W64) => return binary(op).into(),
        Op::Binary(op, Width::W32) => return format!("{}[int32]", binary(op)),
        Op::FloatBinary(FloatBinary::Add) => "+.",
        Op::FloatBinary(FloatBinary::Sub) => "-.",
        Op::FloatBinary(FloatBinary::Mul) => "*.",
        Op::FloatBinary(FloatBinary::Div) => "/.",
        Op::Unary(Unary::Negate) => "~.",
        Op::Unary(Unary::Abs) => "abs.",
        Op::Unary(Unary::IntToFloat) => "float_of_int",
        Op::Unary(Unary::FloatToInt) => "int_of_float",
        Op::ArrayLength => "array.length",
        Op::StringLength => "string.length",
        Op::StringEqual => "string.equal",
        Op::StringOrder => "string.compare",
        Op::CallCode => "apply_code",
        Op::Load(access) => return load(access).unwrap_or_else(|| op.to_string()),
        Op::Store(access) => return store(access).unwrap_or_else(|| op.to_string()),
        _ => return op.to_string(),
    };
    words.into()
}

pub fn raise(kind: RaiseKind) -> &'static str {
    match kind {
        RaiseKind::Regular => "raise",
        RaiseKind::Reraise | RaiseKind::Onwards => "reraise",
        RaiseKind::NoTrace => "raise_notrace",
    }
}

fn binary(op: Binary) -> &'static str {
    match op {
        Binary::Add => "+",
        Binary::Sub => "-",
        Binary::Mul => "*",
        Binary::Div => "/",
        Binary::Rem | Binary::Wrap => "mod",
        Binary::And => "and",
        Binary::Or => "or",
        Binary::Xor => "xor",
        Binary::Shl => "lsl",
        Binary::Shr => "lsr",
        Binary::Sar => "asr",
        Binary::RotateLeft => "rotate_left",
    }
}

fn load(access: Access) -> Option<String> {
    let word = match (access.scalar, access.region) {
        (Scalar::Float, _) => "floatfield",
        (_, Region::Fixed) => "field_imm",
        _ => "field_mut",
    };
    let field = access.field_index().map(|index| format!("{word} {index}"));
    field.or_else(|| Some(format!("array.unsafe_get[{}]", array_kind(access)?)))
}

fn store(access: Access) -> Option<String> {
    let word = match access.scalar {
        Scalar::Float => "setfloatfield",
        Scalar::Value => "setfield_ptr",
        _ => "setfield_imm",
    };
    let field = access.field_index().map(|index| format!("{word} {index}"));
    field.or_else(|| Some(format!("array.unsafe_set[{}]", array_kind(access)?)))
}

fn array_kind(access: Access) -> Option<&'static str> {
    let kind = match (access.scalar, access.region) {
        (Scalar::Float, _) => "float",
        (_, Region::Immediate) => "int",
        _ => "addr",
    };
    (access == Access::element(access.scalar, access.region)).then_some(kind)
}
