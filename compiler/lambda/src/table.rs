//! The meaning of each `%` name that an `external` may give.

use crate::{
    ArrayKind, AtomicOp, Buffer, Comparison, Field, FieldNotation, FloatOp, IntegerKind, IntegerOp,
    Mutability, Primitive, RaiseKind, Shape, Width,
};

#[derive(Clone, Debug)]
pub enum Builtin {
    /// In its most general form: translation specialises it to the types at each use.
    Primitive(Primitive),
    Expanded(Expansion),
}

/// An operation that translation spells out in other forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expansion {
    Identity,
    Apply,
    ReverseApply,
    /// Makes a mutable record of its operands, with the tag of the Stdlib's containers.
    MakeContainer,
    LazyForce,
    RaiseWithBacktrace,
    Source(SourceInfo),
    /// Ignores its operand, and gives a fact about the target.
    TargetConstant(i64),
    Arguments,
    /// On the one field of an `Atomic.t`.
    AtomicReference(AtomicOp),
    /// On the pair of a block and an index.
    AtomicLocation(AtomicOp),
    Bigarray {
        store: bool,
        rank: u8,
        checked: bool,
    },
    Send,
    SendSelf,
    SendCached,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceInfo {
    File,
    Line,
    Location,
    Position,
    Module,
    Function,
}

impl Builtin {
    /// Whether an `external` of this name may be declared with that many arguments.
    pub fn accepts_arity(&self, arity: usize) -> bool {
        let atomic = |operation| Primitive::Atomic(operation).arity().map(|arity| arity - 1);
        let expected = match *self {
            Builtin::Primitive(ref primitive) => primitive.arity(),
            Builtin::Expanded(expansion) => match expansion {
                Expansion::Source(_) => return arity <= 1,
                Expansion::MakeContainer => return arity > 0,
                Expansion::Arguments => Some(0),
                Expansion::Identity | Expansion::LazyForce | Expansion::TargetConstant(_) => {
                    Some(1)
                }
                Expansion::Apply | Expansion::ReverseApply | Expansion::RaiseWithBacktrace => {
                    Some(2)
                }
                Expansion::Send | Expansion::SendSelf => Some(2),
                Expansion::SendCached => Some(4),
                Expansion::AtomicReference(operation) | Expansion::AtomicLocation(operation) => {
                    atomic(operation)
                }
                Expansion::Bigarray { store, rank, .. } => {
                    Some(1 + usize::from(rank) + usize::from(store))
                }
            },
        };
        expected == Some(arity)
    }
}

/// Looks up a name such as `%addint`.
pub fn builtin(name: &str) -> Option<Builtin> {
    let name = name.strip_prefix('%')?;
    let primitive = (simple(name).or_else(|| arithmetic(name)))
        .or_else(|| comparison(name))
        .or_else(|| array(name))
        .or_else(|| buffer_access(name));
    primitive.map(Builtin::Primitive).or_else(|| expansion(name).map(Builtin::Expanded))
}

fn simple(name: &str) -> Option<Primitive> {
    use Primitive::*;
    let block = |mutability| MakeBlock { tag: 0, mutability, shapes: [Shape::Any].into() };
    Some(match name {
        "makeblock" => block(Mutability::Immutable),
        "makemutable" => block(Mutability::Mutable),
        "field0" => field(0),
        "field1" => field(1),
        "setfield0" => SetField { index: 0, store: crate::Store::Pointer },
        "setfield1" => SetField { index: 1, store: crate::Store::Pointer },
        "incr" => OffsetRef(1),
        "decr" => OffsetRef(-1),
        "succint" => OffsetInt(1),
        "predint" => OffsetInt(-1),
        "obj_is_int" => IsInt,
        "sequand" => And,
        "sequor" => Or,
        "boolnot" => Not,
        "floatofint" => FloatOfInt,
        "intoffloat" => IntOfFloat,
        "string_length" => StringLength(Buffer::String),
        "bytes_length" => StringLength(Buffer::Bytes),
        "bytes_to_string" => CastString(Buffer::String),
        "bytes_of_string" => CastString(Buffer::Bytes),
        "caml_ba_dim_1" => BigarrayDimension(0),
        "caml_ba_dim_2" => BigarrayDimension(1),
        "caml_ba_dim_3" => BigarrayDimension(2),
        "raise" => Raise(RaiseKind::Regular),
        "reraise" => Raise(RaiseKind::Reraise),
        "raise_notrace" => Raise(RaiseKind::NoTrace),
        "opaque" => Opaque,
        "ignore" => Ignore,
        "int_as_pointer" => IntAsPointer,
        "dls_get" => DomainLocalStorage,
        "poll" => Poll,
        "perform" => Primitive::runtime("caml_stub_perform", 1),
        _ => Atomic(atomic(name.strip_suffix("_field")?)?),
    })
}

fn field(index: u32) -> Primitive {
    let (mutability, notation) = (Mutability::Mutable, FieldNotation::Mutable);
    Primitive::Field(Field { index, mutability, shape: Shape::Any, notation })
}

fn atomic(name: &str) -> Option<AtomicOp> {
    Some(match name {
        "atomic_load" => AtomicOp::Load,
        "atomic_exchange" => AtomicOp::Exchange,
        "atomic_cas" => AtomicOp::CompareAndSet,
        "atomic_fetch_add" => AtomicOp::FetchAndAdd,
        _ => return None,
    })
}

fn arithmetic(name: &str) -> Option<Primitive> {
    let swap = |kind| Some(Primitive::Integer(kind, IntegerOp::SwapBytes));
    match name {
        "bswap16" => return swap(IntegerKind::Int),
        "bswap_int32" => return swap(IntegerKind::Int32),
        "bswap_int64" => return swap(IntegerKind::Int64),
        "bswap_native" => return swap(IntegerKind::Nativeint),
        _ => {}
    }
    if let Some((kind, rest)) = name.split_once('_') {
        let kind = integer_kind(kind).filter(|&kind| kind != IntegerKind::Int)?;
        return Some(match rest.split_once('_') {
            Some(("of", from)) => Primitive::ConvertInteger { from: integer_kind(from)?, to: kind },
            Some(("to", to)) => Primitive::ConvertInteger { from: kind, to: integer_kind(to)? },
            _ => Primitive::Integer(kind, integer_operation(rest)?),
        });
    }
    if let Some(operation) = name.strip_suffix("int") {
        return Some(Primitive::Integer(IntegerKind::Int, integer_operation(operation)?));
    }
    Some(Primitive::Float(match name.strip_suffix("float")? {
        "neg" => FloatOp::Negate,
        "abs" => FloatOp::Absolute,
        "add" => FloatOp::Add,
        "sub" => FloatOp::Subtract,
        "mul" => FloatOp::Multiply,
        "div" => FloatOp::Divide,
        _ => return None,
    }))
}

fn integer_kind(name: &str) -> Option<IntegerKind> {
    Some(match name {
        "int" => IntegerKind::Int,
        "int32" => IntegerKind::Int32,
        "int64" => IntegerKind::Int64,
        "nativeint" => IntegerKind::Nativeint,
        _ => return None,
    })
}

fn integer_operation(name: &str) -> Option<IntegerOp> {
    Some(match name {
        "neg" => IntegerOp::Negate,
        "add" => IntegerOp::Add,
        "sub" => IntegerOp::Subtract,
        "mul" => IntegerOp::Multiply,
        "div" => IntegerOp::Divide,
        "mod" => IntegerOp::Modulo,
        "and" => IntegerOp::And,
        "or" => IntegerOp::Or,
        "xor" => IntegerOp::Xor,
        "lsl" => IntegerOp::ShiftLeft,
        "lsr" => IntegerOp::ShiftRightLogical,
        "asr" => IntegerOp::ShiftRightArithmetic,
        _ => return None,
    })
}

fn comparison(name: &str) -> Option<Primitive> {
    use Comparison::*;
    let (comparison, shape) = match name {
        "eq" => return Some(Primitive::Same(Equal)),
        "noteq" => return Some(Primitive::Same(NotEqual)),
        "equal" => (Equal, Shape::Any),
        "notequal" => (NotEqual, Shape::Any),
        "lessthan" => (Less, Shape::Any),
        "lessequal" => (LessEqual, Shape::Any),
        "greaterthan" => (Greater, Shape::Any),
        "greaterequal" => (GreaterEqual, Shape::Any),
        "compare" => (Order, Shape::Any),
        "ltint" => (Less, Shape::Immediate),
        "leint" => (LessEqual, Shape::Immediate),
        "gtint" => (Greater, Shape::Immediate),
        "geint" => (GreaterEqual, Shape::Immediate),
        "eqfloat" => (Equal, Shape::Float),
        "noteqfloat" => (NotEqual, Shape::Float),
        "ltfloat" => (Less, Shape::Float),
        "lefloat" => (LessEqual, Shape::Float),
        "gtfloat" => (Greater, Shape::Float),
        "gefloat" => (GreaterEqual, Shape::Float),
        _ => return None,
    };
    Some(Primitive::compare(comparison, shape))
}

fn array(name: &str) -> Option<Primitive> {
    let (element, operation) = match name.split_once('_')? {
        ("array", operation) => (Shape::Any, operation),
        ("floatarray", operation) => (Shape::Float, operation),
        ("obj", "size") => (Shape::Any, "length"),
        ("obj", "field") => (Shape::Any, "unsafe_get"),
        ("obj", "set_field") => (Shape::Any, "unsafe_set"),
        _ => return None,
    };
    let kind = ArrayKind::of_element(element);
    if operation == "length" {
        return Some(Primitive::ArrayLength(kind));
    }
    Some(match indexing(operation)? {
        (false, checked) => Primitive::ArrayGet { kind, element, checked },
        (true, checked) => Primitive::ArraySet { kind, checked },
    })
}

/// Whether the operation stores, and whether it checks its index.
fn indexing(operation: &str) -> Option<(bool, bool)> {
    Some(match operation {
        "safe_get" => (false, true),
        "unsafe_get" => (false, false),
        "safe_set" => (true, true),
        "unsafe_set" => (true, false),
        _ => return None,
    })
}

/// `None` if the verb is neither `set` nor that of a load.
fn is_store(verb: &str, load: &str) -> Option<bool> {
    (verb == "set" || verb == load).then_some(verb == "set")
}

/// `string_safe_get` and its kin, or the wider `caml_string_get16u` and its kin.
fn buffer_access(name: &str) -> Option<Primitive> {
    let wide = name.strip_prefix("caml_");
    let (buffer, operation) = wide.unwrap_or(name).split_once('_')?;
    let (store, checked, width) = if wide.is_some() {
        let unchecked = operation.strip_suffix('u');
        let (direction, bits) = unchecked.unwrap_or(operation).split_at_checked(3)?;
        let store = is_store(direction, "get")?;
        let width = match bits {
            "16" => Width::Bits16,
            "32" => Width::Bits32,
            "64" => Width::Bits64,
            _ => return None,
        };
        (store, unchecked.is_none(), width)
    } else {
        let (store, checked) = indexing(operation)?;
        (store, checked, Width::Bits8)
    };
    let buffer = match buffer {
        "string" if !store => Buffer::String,
        "string" | "bytes" => Buffer::Bytes,
        "bigstring" if wide.is_some() => Buffer::Bigstring,
        _ => return None,
    };
    Some(match store {
        true => Primitive::Store { buffer, width, checked },
        false => Primitive::Load { buffer, width, checked },
    })
}

fn expansion(name: &str) -> Option<Expansion> {
    use Expansion::*;
    Some(match name {
        "identity" => Identity,
        "apply" => Apply,
        "revapply" => ReverseApply,
        "makecontainer" => MakeContainer,
        "lazy_force" => LazyForce,
        "raise_with_backtrace" => RaiseWithBacktrace,
        "loc_FILE" => Source(SourceInfo::File),
        "loc_LINE" => Source(SourceInfo::Line),
        "loc_LOC" => Source(SourceInfo::Location),
        "loc_POS" => Source(SourceInfo::Position),
        "loc_MODULE" => Source(SourceInfo::Module),
        "loc_FUNCTION" => Source(SourceInfo::Function),
        "backend_type" | "big_endian" | "ostype_win32" | "ostype_cygwin" => TargetConstant(0),
        "ostype_unix" | "frame_pointers" => TargetConstant(1),
        "word_size" => TargetConstant(64),
        "int_size" => TargetConstant(63),
        "max_wosize" => TargetConstant((1 << 54) - 1),
        "sys_argv" => Arguments,
        "send" => Send,
        "sendself" => SendSelf,
        "sendcache" => SendCached,
        _ => {
            let location = name.strip_suffix("_loc").and_then(atomic).map(AtomicLocation);
            return location.or(atomic(name).map(AtomicReference)).or_else(|| bigarray(name));
        }
    })
}

fn bigarray(name: &str) -> Option<Expansion> {
    let name = name.strip_prefix("caml_ba_")?;
    let unchecked = name.strip_prefix("unsafe_");
    let (direction, rank) = unchecked.unwrap_or(name).split_once('_')?;
    let store = is_store(direction, "ref")?;
    let rank = rank.parse().ok().filter(|rank| (1..=3).contains(rank))?;
    Some(Expansion::Bigarray { store, rank, checked: unchecked.is_none() })
}
