//! The primitive operations. Operands and results are ordinary values: tagged, or boxed.

use std::sync::Arc;

use mlc_base::Symbol;
use serde::{Deserialize, Serialize};

use crate::{Shape, Structure};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Primitive {
    /// Has a shape for each operand, and may have no operand. A block that is patched later, such
    /// as a lazy value, is mutable.
    MakeBlock {
        tag: u8,
        mutability: Mutability,
        shapes: Box<[Shape]>,
    },
    Field(Field),
    /// `(block, value)`
    SetField {
        index: u32,
        store: Store,
    },
    /// Of a flat float record, which is made by [`Primitive::MakeArray`].
    FloatField {
        index: u32,
        mutability: Mutability,
    },
    SetFloatField {
        index: u32,
    },
    /// Adds a constant to the `int ref` that is its operand.
    OffsetRef(i32),
    IsInt,
    /// The tag of a block, which may change if the block is lazy.
    Tag,

    /// `&&` and `||`, which evaluate their second operand only if need be.
    And,
    Or,
    Not,
    Integer(IntegerKind, IntegerOp),
    /// Adds a constant to an `int`.
    OffsetInt(i64),
    /// `(bound, n)`: whether the `int` `n` is outside `0..=bound`.
    IsOutside,
    /// Sign-extends or truncates.
    ConvertInteger {
        from: IntegerKind,
        to: IntegerKind,
    },
    Float(FloatOp),
    FloatOfInt,
    IntOfFloat,
    /// Physical equality (`Equal` or `NotEqual`) of any two values.
    Same(Comparison),
    /// Structural comparison, of operands that are known to have this structure. `Leaf(Immediate)`
    /// and `Leaf(Float)` are the ordinary integer and float comparisons.
    Compare(Comparison, Arc<Structure>),

    /// Of a `string` (immutable) or `bytes`.
    StringLength(Buffer),
    /// `(buffer, byte index)`, little-endian; 8 and 16 bits give an unsigned `int`.
    Load {
        buffer: Buffer,
        width: Width,
        checked: bool,
    },
    /// `(buffer, byte index, value)`
    Store {
        buffer: Buffer,
        width: Width,
        checked: bool,
    },

    /// With no operand, it gives the shared empty array.
    MakeArray(ArrayKind, Mutability),
    /// A fresh, mutable copy of a constant block.
    DuplicateArray(ArrayKind),
    ArrayLength(ArrayKind),
    /// `(array, index)`
    ArrayGet {
        kind: ArrayKind,
        element: Shape,
        checked: bool,
    },
    /// `(array, index, value)`
    ArraySet {
        kind: ArrayKind,
        checked: bool,
    },
    /// `(array, indices...)`. Where the kind or the layout is unknown, C is called instead.
    BigarrayGet(BigarrayAccess),
    /// `(array, indices..., value)`
    BigarraySet(BigarrayAccess),
    /// Counted from zero.
    BigarrayDimension(u8),
    /// `(block, field index, ...)`
    Atomic(AtomicOp),

    Raise(RaiseKind),
    External(Arc<External>),
    /// Its operand, of which the optimiser may assume nothing.
    Opaque,
    /// Gives `()`.
    Ignore,
    /// Its operand, as the given kind of string; the two then share their bytes.
    CastString(Buffer),
    /// The operand minus one, as a word.
    IntAsPointer,
    /// These two ignore their one operand.
    DomainLocalStorage,
    Poll,
    /// Has no operand, and is never reached.
    Unreachable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mutability {
    Immutable,
    Mutable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    pub index: u32,
    /// `Immutable` only if every load of the field may stand for every other.
    pub mutability: Mutability,
    pub shape: Shape,
    pub notation: FieldNotation,
}

/// How dumps spell a load. It follows ocamlopt, which knows less, and means nothing more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FieldNotation {
    Immutable,
    Mutable,
    Integer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Store {
    /// The old and the new value are both immediate.
    Immediate,
    Pointer,
    /// Initialises a field of the unit's own block.
    Root,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum IntegerKind {
    Int,
    Int32,
    Int64,
    Nativeint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum IntegerOp {
    Negate,
    /// On an `int`, swaps the low 16 bits and clears the rest.
    SwapBytes,
    Add,
    Subtract,
    Multiply,
    /// These two raise `Division_by_zero`.
    Divide,
    Modulo,
    And,
    Or,
    Xor,
    /// The second operand of a shift is an `int`.
    ShiftLeft,
    ShiftRightLogical,
    ShiftRightArithmetic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FloatOp {
    Negate,
    Absolute,
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    /// `compare`: -1, 0 or 1, in the total order where `nan` equals itself.
    Order,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Buffer {
    String,
    Bytes,
    Bigstring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Width {
    Bits8,
    Bits16,
    Bits32,
    Bits64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ArrayKind {
    /// Flat floats or values: the array's tag, or the first element, tells which.
    Generic,
    Address,
    Immediate,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BigarrayAccess {
    pub element: BigarrayElement,
    pub layout: BigarrayLayout,
    pub rank: u8,
    pub checked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BigarrayElement {
    Float32,
    Float64,
    Signed8,
    Unsigned8,
    Signed16,
    Unsigned16,
    /// An `int` stored untagged in 64 bits, or a boxed integer stored unboxed.
    Integer(IntegerKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BigarrayLayout {
    C,
    Fortran,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum AtomicOp {
    Load,
    /// `(..., new)`, giving the old value.
    Exchange,
    /// `(..., expected, new)`, giving whether it stored.
    CompareAndSet,
    /// `(..., increment)`, giving the old value.
    FetchAndAdd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RaiseKind {
    Regular,
    Reraise,
    NoTrace,
}

/// A function of the runtime or of a C library.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct External {
    /// The native-code name, where two are declared.
    pub symbol: Symbol,
    /// The first declared name, which dumps show.
    pub name: Symbol,
    pub arguments: Box<[Representation]>,
    pub result: Representation,
    pub result_shape: Shape,
    pub noalloc: bool,
}

/// How C takes or returns a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Representation {
    Value,
    Float,
    /// Untagged or unboxed.
    Integer(IntegerKind),
}

impl Primitive {
    /// A call of a runtime function that takes and returns values, and may allocate.
    pub fn runtime(name: &str, arity: usize) -> Primitive {
        let symbol = Symbol::new(name);
        Primitive::External(Arc::new(External {
            symbol,
            name: symbol,
            arguments: vec![Representation::Value; arity].into(),
            result: Representation::Value,
            result_shape: Shape::Any,
            noalloc: false,
        }))
    }

    pub fn compare(comparison: Comparison, shape: Shape) -> Primitive {
        Primitive::Compare(comparison, Arc::new(Structure::Leaf(shape)))
    }

    /// The number of operands, unless any number will do.
    pub fn arity(&self) -> Option<usize> {
        use Primitive::*;
        Some(match self {
            MakeArray(..) => return None,
            MakeBlock { shapes, .. } => shapes.len(),
            External(external) => external.arguments.len(),
            BigarrayGet(access) => usize::from(access.rank) + 1,
            BigarraySet(access) => usize::from(access.rank) + 2,
            Unreachable => 0,
            Integer(_, IntegerOp::Negate | IntegerOp::SwapBytes) => 1,
            Float(FloatOp::Negate | FloatOp::Absolute) => 1,
            Field(_) | FloatField { .. } | OffsetRef(_) | IsInt | Tag | Not | OffsetInt(_) => 1,
            ConvertInteger { .. } | FloatOfInt | IntOfFloat | StringLength(_) => 1,
            DuplicateArray(_) | ArrayLength(_) | BigarrayDimension(_) | Raise(_) | Opaque => 1,
            Ignore | CastString(_) | IntAsPointer | DomainLocalStorage | Poll => 1,
            SetField { .. } | SetFloatField { .. } | And | Or | Integer(..) | IsOutside => 2,
            Float(_) | Same(_) | Compare(..) | Load { .. } | ArrayGet { .. } => 2,
            Atomic(AtomicOp::Load) => 2,
            Store { .. } | ArraySet { .. } | Atomic(AtomicOp::Exchange | AtomicOp::FetchAndAdd) => {
                3
            }
            Atomic(AtomicOp::CompareAndSet) => 4,
        })
    }
}

impl ArrayKind {
    pub fn of_element(element: Shape) -> ArrayKind {
        match element {
            Shape::Any => ArrayKind::Generic,
            Shape::Immediate => ArrayKind::Immediate,
            Shape::Float => ArrayKind::Float,
            _ => ArrayKind::Address,
        }
    }
}
