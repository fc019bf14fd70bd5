//! The names of primitives in dumps.

use std::fmt;

use mlc_abi::value::tag;

use super::shape_name;
use crate::{
    ArrayKind, AtomicOp, BigarrayAccess, BigarrayElement, BigarrayLayout, Buffer, Comparison,
    FieldNotation, FloatOp, IntegerKind, IntegerOp, Mutability, Primitive, RaiseKind, Shape, Store,
    Structure, Width,
};

impl fmt::Display for Primitive {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use Primitive::*;
        match self {
            MakeBlock { tag, mutability, shapes } => block(f, *tag, *mutability, shapes),
            Field(field) => write!(f, "field_{} {}", notation(field.notation), field.index),
            SetField { index, store } => write!(f, "setfield_{} {index}", store_name(*store)),
            FloatField { index, .. } => write!(f, "floatfield {index}"),
            SetFloatField { index } => write!(f, "setfloatfield {index}"),
            OffsetRef(step) => write!(f, "+:={step}"),
            OffsetInt(step) => write!(f, "{step}+"),
            Integer(kind, operation) => integer(f, *kind, *operation),
            ConvertInteger { from, to } => conversion(f, *from, *to),
            Float(operation) => f.write_str(float(*operation)),
            Same(comparison) => f.write_str(comparison_names(*comparison).0),
            Compare(comparison, structure) => compare(f, *comparison, structure),
            StringLength(buffer) => write!(f, "{}.length", buffer_name(*buffer)),
            Load { buffer, width, checked } => access(f, *buffer, "get", *width, *checked),
            Store { buffer, width, checked } => access(f, *buffer, "set", *width, *checked),
            MakeArray(kind, Mutability::Mutable) => write!(f, "makearray[{kind}]"),
            MakeArray(kind, Mutability::Immutable) => write!(f, "makearray_imm[{kind}]"),
            DuplicateArray(kind) => write!(f, "duparray[{kind}]"),
            ArrayLength(kind) => write!(f, "array.length[{kind}]"),
            ArrayGet { kind, checked, .. } => write!(f, "array.{}get[{kind}]", safety(*checked)),
            ArraySet { kind, checked } => write!(f, "array.{}set[{kind}]", safety(*checked)),
            BigarrayGet(access) => bigarray(f, "get", access),
            BigarraySet(access) => bigarray(f, "set", access),
            BigarrayDimension(index) => write!(f, "Bigarray.dim_{}", index + 1),
            External(external) => f.write_str(&external.name),
            Atomic(AtomicOp::Load) => f.write_str("atomic_load"),
            Atomic(AtomicOp::Exchange) => f.write_str("caml_atomic_exchange_field"),
            Atomic(AtomicOp::CompareAndSet) => f.write_str("caml_atomic_cas_field"),
            Atomic(AtomicOp::FetchAndAdd) => f.write_str("caml_atomic_fetch_add_field"),
            Raise(RaiseKind::Regular) => f.write_str("raise"),
            Raise(RaiseKind::Reraise) => f.write_str("reraise"),
            Raise(RaiseKind::NoTrace) => f.write_str("raise_notrace"),
            CastString(Buffer::String) => f.write_str("bytes_to_string"),
            CastString(_) => f.write_str("bytes_of_string"),
            IsInt => f.write_str("isint"),
            Tag => f.write_str("caml_obj_tag"),
            And => f.write_str("&&"),
            Or => f.write_str("||"),
            Not => f.write_str("not"),
            IsOutside => f.write_str("isout"),
            FloatOfInt => f.write_str("float_of_int"),
            IntOfFloat => f.write_str("int_of_float"),
            Opaque => f.write_str("opaque"),
            Ignore => f.write_str("ignore"),
            IntAsPointer => f.write_str("int_as_pointer"),
            DomainLocalStorage => f.write_str("dls_get"),
            Poll => f.write_str("poll"),
            Unreachable => f.write_str("unreachable"),
        }
    }
}

impl fmt::Display for ArrayKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            ArrayKind::Generic => "gen",
            ArrayKind::Address => "addr",
            ArrayKind::Immediate => "int",
            ArrayKind::Float => "float",
        })
    }
}

fn block(f: &mut fmt::Formatter, tag: u8, mutability: Mutability, shapes: &[Shape]) -> fmt::Result {
    match (tag, mutability) {
        (tag::LAZY, _) => return f.write_str("makelazyblock"),
        (tag::FORWARD, _) => return f.write_str("makeforwardblock"),
        (tag::OBJECT, _) | (_, Mutability::Immutable) => write!(f, "makeblock {tag}")?,
        (_, Mutability::Mutable) => write!(f, "makemutable {tag}")?,
    }
    if shapes.iter().any(|&shape| shape_name(shape).is_some()) {
        let names: Vec<_> = shapes.iter().map(|&shape| shape_name(shape).unwrap_or("*")).collect();
        write!(f, " ({})", names.join(","))?;
    }
    Ok(())
}

fn notation(notation: FieldNotation) -> &'static str {
    match notation {
        FieldNotation::Immutable => "imm",
        FieldNotation::Mutable => "mut",
        FieldNotation::Integer => "int",
    }
}

fn store_name(store: Store) -> &'static str {
    match store {
        Store::Immediate => "imm",
        Store::Pointer => "ptr",
        Store::Root => "ptr(root-init)",
    }
}

/// The module of a kind of integers, and its type.
fn integer_names(kind: IntegerKind) -> (&'static str, &'static str) {
    match kind {
        IntegerKind::Int => ("Int", "int"),
        IntegerKind::Int32 => ("Int32", "int32"),
        IntegerKind::Int64 => ("Int64", "int64"),
        IntegerKind::Nativeint => ("Nativeint", "nativeint"),
    }
}

fn integer(f: &mut fmt::Formatter, kind: IntegerKind, operation: IntegerOp) -> fmt::Result {
    let (tagged, boxed) = match operation {
        IntegerOp::Negate => ("~", "neg"),
        IntegerOp::SwapBytes => ("bswap16", "bswap"),
        IntegerOp::Add => ("+", "add"),
        IntegerOp::Subtract => ("-", "sub"),
        IntegerOp::Multiply => ("*", "mul"),
        IntegerOp::Divide => ("/", "div"),
        IntegerOp::Modulo => ("mod", "mod"),
        IntegerOp::And => ("and", "and"),
        IntegerOp::Or => ("or", "or"),
        IntegerOp::Xor => ("xor", "xor"),
        IntegerOp::ShiftLeft => ("lsl", "lsl"),
        IntegerOp::ShiftRightLogical => ("lsr", "lsr"),
        IntegerOp::ShiftRightArithmetic => ("asr", "asr"),
    };
    match kind {
        IntegerKind::Int => f.write_str(tagged),
        _ => write!(f, "{}.{boxed}", integer_names(kind).0),
    }
}

fn conversion(f: &mut fmt::Formatter, from: IntegerKind, to: IntegerKind) -> fmt::Result {
    match (from, to) {
        (IntegerKind::Int, _) => write!(f, "{}.of_int", integer_names(to).0),
        (_, IntegerKind::Int) => write!(f, "{}.to_int", integer_names(from).0),
        _ => write!(f, "{}_of_{}", integer_names(to).1, integer_names(from).1),
    }
}

fn float(operation: FloatOp) -> &'static str {
    match operation {
        FloatOp::Negate => "~.",
        FloatOp::Absolute => "abs.",
        FloatOp::Add => "+.",
        FloatOp::Subtract => "-.",
        FloatOp::Multiply => "*.",
        FloatOp::Divide => "/.",
    }
}

/// The operator, and the end of the name of the runtime's function.
fn comparison_names(comparison: Comparison) -> (&'static str, &'static str) {
    match comparison {
        Comparison::Equal => ("==", "equal"),
        Comparison::NotEqual => ("!=", "notequal"),
        Comparison::Less => ("<", "lessthan"),
        Comparison::LessEqual => ("<=", "lessequal"),
        Comparison::Greater => (">", "greaterthan"),
        Comparison::GreaterEqual => (">=", "greaterequal"),
        Comparison::Order => ("compare", "compare"),
    }
}

fn compare(f: &mut fmt::Formatter, comparison: Comparison, structure: &Structure) -> fmt::Result {
    let (operator, function) = comparison_names(comparison);
    let shape = if let Structure::Leaf(shape) = structure { *shape } else { Shape::Any };
    let kind = match shape {
        Shape::Any | Shape::NotFloat | Shape::Block | Shape::Array(_) => {
            return write!(f, "caml_{function}");
        }
        Shape::String => return write!(f, "caml_string_{function}"),
        Shape::Immediate if comparison == Comparison::Order => return f.write_str("compare_ints"),
        Shape::Float if comparison == Comparison::Order => return f.write_str("compare_floats"),
        Shape::Immediate => return f.write_str(operator),
        Shape::Float => return write!(f, "{operator}."),
        Shape::Int32 => IntegerKind::Int32,
        Shape::Int64 => IntegerKind::Int64,
        Shape::Nativeint => IntegerKind::Nativeint,
    };
    match comparison {
        Comparison::Order => write!(f, "compare_bints {}", integer_names(kind).1),
        _ => write!(f, "{}.{operator}", integer_names(kind).0),
    }
}

fn safety(checked: bool) -> &'static str {
    if checked { "" } else { "unsafe_" }
}

fn buffer_name(buffer: Buffer) -> &'static str {
    match buffer {
        Buffer::String => "string",
        Buffer::Bytes => "bytes",
        Buffer::Bigstring => "bigarray.array1",
    }
}

fn access(
    f: &mut fmt::Formatter,
    buffer: Buffer,
    verb: &str,
    width: Width,
    checked: bool,
) -> fmt::Result {
    let bits = match width {
        Width::Bits8 => "",
        Width::Bits16 => "16",
        Width::Bits32 => "32",
        Width::Bits64 => "64",
    };
    write!(f, "{}.{}{verb}{bits}", buffer_name(buffer), safety(checked))
}

fn bigarray(f: &mut fmt::Formatter, verb: &str, access: &BigarrayAccess) -> fmt::Result {
    let element = match access.element {
        BigarrayElement::Float32 => "float32",
        BigarrayElement::Float64 => "float64",
        BigarrayElement::Signed8 => "sint8",
        BigarrayElement::Unsigned8 => "uint8",
        BigarrayElement::Signed16 => "sint16",
        BigarrayElement::Unsigned16 => "uint16",
        BigarrayElement::Integer(IntegerKind::Int) => "camlint",
        BigarrayElement::Integer(kind) => integer_names(kind).1,
    };
    let layout = if access.layout == BigarrayLayout::C { "C" } else { "Fortran" };
    write!(f, "Bigarray.{}{verb}[{element},{layout}]", safety(access.checked))
}
