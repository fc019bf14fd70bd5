//! The operations, and what effects they have.

use cranelift_entity::entity_impl;
use mlc_base::Symbol;
use serde::{Deserialize, Serialize};

use super::{Local, Name, Number, RaiseKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Width {
    /// Reads the low halves of its operands, and clears the high half of its result.
    W32,
    W64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    /// Signed. The divisor is never zero, and the quotient never overflows.
    Div,
    Rem,
    /// `Rem` of a 63-bit dividend that is likely to lie between minus the divisor and twice it.
    Wrap,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Sar,
    RotateLeft,
}

impl Binary {
    pub fn commutes(self) -> bool {
        matches!(self, Binary::Add | Binary::Mul | Binary::And | Binary::Or | Binary::Xor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FloatBinary {
    Add,
    Sub,
    Mul,
    Div,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Unary {
    /// Halves a word that is known to be odd.
    Untag,
    /// Widens the low 32 bits with their sign.
    SignExtend,
    /// Reverses this many low bytes, and clears the others.
    SwapBytes(u8),
    Negate,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Truncate,
    IntToFloat,
    FloatToInt,
    FloatToBits,
    BitsToFloat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl Relation {
    /// The relation that holds with the operands exchanged.
    pub fn swapped(self) -> Relation {
        match self {
            Relation::Less => Relation::Greater,
            Relation::LessEqual => Relation::GreaterEqual,
            Relation::Greater => Relation::Less,
            Relation::GreaterEqual => Relation::LessEqual,
            symmetric => symmetric,
        }
    }

    /// The function that tests any two values for a relation, or else gives their order.
    pub fn runtime_symbol(relation: Option<Relation>) -> &'static str {
        match relation {
            None => "caml_compare",
            Some(Relation::Equal) => "caml_equal",
            Some(Relation::NotEqual) => "caml_notequal",
            Some(Relation::Less) => "caml_lessthan",
            Some(Relation::LessEqual) => "caml_lessequal",
            Some(Relation::Greater) => "caml_greaterthan",
            Some(Relation::GreaterEqual) => "caml_greaterequal",
        }
    }

    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        match self {
            Relation::Equal => a == b,
            Relation::NotEqual => a != b,
            Relation::Less => a < b,
            Relation::LessEqual => a <= b,
            Relation::Greater => a > b,
            Relation::GreaterEqual => a >= b,
        }
    }
}

/// A condition on two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Test {
    Signed(Relation),
    Unsigned(Relation),
    Float(Relation),
    /// Of both.
    IsImmediate,
    /// Of the first, which is an array; the second is zero, or a value to be stored in it.
    /// An empty array may give either answer.
    IsFloatArray,
}

impl Test {
    pub const EQUAL: Test = Test::Signed(Relation::Equal);
    pub const NOT_EQUAL: Test = Test::Signed(Relation::NotEqual);
    pub const LESS: Test = Test::Signed(Relation::Less);
    pub const BELOW: Test = Test::Unsigned(Relation::Less);

    pub fn on_words(self, a: i64, b: i64) -> Option<bool> {
        match self {
            Test::Signed(relation) => Some(relation.holds(a, b)),
            Test::Unsigned(relation) => Some(relation.holds(a as u64, b as u64)),
            Test::IsImmediate => Some(a & b & 1 == 1),
            Test::Float(_) | Test::IsFloatArray => None,
        }
    }
}

/// What one memory access reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Scalar {
    /// A word; storing it goes through the write barrier unless it is known not to be young.
    Value,
    Word,
    Unsigned(u8),
    Signed(u8),
    Float,
    Float32,
}

/// Different regions never overlap, except that `Element` takes in the three before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Region {
    /// Never changes once it can be read.
    Fixed,
    /// A mutable record field, which overlaps only fields at the same offset.
    Field,
    /// An element of an array of immediates.
    Immediate,
    /// An element of an array whose elements are all blocks.
    Pointer,
    /// Any field of any block of values.
    Element,
    Float,
    Bytes,
}

/// The address `base + index * scale + offset`; there is no index when `scale` is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Access {
    pub scalar: Scalar,
    pub region: Region,
    pub scale: u8,
    pub offset: i32,
}

impl Access {
    pub fn field(index: usize, scalar: Scalar, region: Region) -> Access {
        Access { scalar, region, scale: 0, offset: 8 * index as i32 }
    }

    /// An array element, at a tagged index.
    pub fn element(scalar: Scalar, region: Region) -> Access {
        Access { scalar, region, scale: 4, offset: -4 }
    }

    /// The field's number, if this is a whole field at a known place.
    pub fn field_index(self) -> Option<usize> {
        let is_word = matches!(self.scalar, Scalar::Value | Scalar::Word | Scalar::Float);
        let is_field = is_word && self.scale == 0 && self.region != Region::Bytes;
        (is_field && self.offset >= 0).then_some(self.offset as usize / 8)
    }
}

/// A call of a C function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Foreign {
    pub symbol: Symbol,
    /// Whether it may collect, raise or call back.
    pub allocates: bool,
    /// Whether it leaves all existing memory as it was.
    pub read_only: bool,
}

/// A mutable variable, which lives only until [`crate::flow::promote_cells`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell(u32);
entity_impl!(Cell, "cell");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Op {
    Binary(Binary, Width),
    FloatBinary(FloatBinary),
    Unary(Unary),
    /// The outcome as an OCaml boolean.
    Test(Test),
    /// `[a, b, if true, if false]`.
    Select(Test),
    /// A copy whose representation says more than its operand's.
    Refine,
    /// A copy of a closure with captures, which is known to have this code.
    Recognize {
        code: Name,
        arity: u8,
    },
    /// A copy that no pass sees through.
    Opaque,
    /// `[base, index, owner]`. An owner is only kept alive, for memory outside the heap.
    Load(Access),
    /// `[value, base, index, owner]`.
    Store(Access),
    /// `[block, tagged index]`: a load that is neither moved nor shared.
    AtomicLoad,
    /// The raw tag of a block whose tag never changes.
    Tag,
    /// Tagged.
    ArrayLength,
    /// Raw.
    StringLength,
    /// Gives a boolean.
    StringEqual,
    /// Gives the result of `compare`.
    StringOrder,
    /// `[index, length]`: raises `Invalid_argument` unless the index is below, unsigned.
    CheckBound,
    /// Raises `Division_by_zero` if its operand is zero.
    CheckDivisor,
    Block {
        tag: u8,
        mutable: bool,
    },
    /// The operands are the captured values.
    Closure {
        code: Name,
        arity: u8,
    },
    Box(Number),
    Unbox(Number),
    /// A string of a raw length that fits in the nursery. Only its padding is written.
    ShortString,
    /// `[raw field number, value, ...]`: fills fields of a static object, and yields that object.
    /// The fields become roots if they hold pointers now, or are `mutable` and might later.
    Initialize {
        object: Name,
        mutable: bool,
    },
    /// `[arguments..., closure]`, the closure only if the function has captures.
    Call(Name),
    /// `[arguments..., closure]`, for a closure of any arity.
    Apply,
    /// `[arguments..., closure, code pointer]`.
    CallCode,
    Foreign(Foreign),
    /// Structural comparison: a boolean for a relation, otherwise the result of `compare`.
    Compare(Option<Relation>),
    /// Lets the collector and signal handlers run. A loop that ends whatever the handlers write
    /// is `counted`, and may keep what it has read.
    Poll {
        counted: bool,
    },
    /// Under `-g`: puts a raise in the backtrace, although it has become a jump or a return.
    NoteRaise(RaiseKind),
    DomainStorage,
    Read(Cell),
    Write(Cell),
    /// Under `-O0 -g`: stores its operand in the frame, where a debugger finds the variable.
    Keep(Local),
    /// Under `-O0 -g`: from here on, the innermost variable in scope is this one.
    Scope(Option<Local>),
}

/// What an operation does besides computing its result, in increasing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Depends only on its operands.
    Pure,
    /// Yields a new block each time.
    Allocates,
    Reads,
    /// May raise, depending only on its operands.
    Checks,
    Writes,
    /// May run any code.
    Calls,
}

impl Op {
    pub const fn word(op: Binary) -> Op {
        Op::Binary(op, Width::W64)
    }

    pub fn effect(self) -> Effect {
        match self {
            Op::Binary(..) | Op::FloatBinary(_) | Op::Unary(_) | Op::Test(_) => Effect::Pure,
            Op::Select(_) | Op::Refine | Op::Tag | Op::ArrayLength => Effect::Pure,
            Op::Recognize { .. } => Effect::Pure,
            Op::StringLength | Op::Box(_) | Op::Unbox(_) => Effect::Pure,
            Op::Load(Access { region: Region::Fixed, .. }) => Effect::Pure,
            Op::Block { .. } | Op::Closure { .. } | Op::ShortString => Effect::Allocates,
            Op::Load(_) | Op::DomainStorage | Op::Read(_) => Effect::Reads,
            Op::StringEqual | Op::StringOrder => Effect::Reads,
            Op::Foreign(Foreign { allocates: false, read_only: true, .. }) => Effect::Reads,
            Op::CheckBound | Op::CheckDivisor => Effect::Checks,
            Op::Store(_) | Op::AtomicLoad | Op::Opaque | Op::Initialize { .. } => Effect::Writes,
            Op::Write(_) | Op::Foreign(Foreign { allocates: false, .. }) => Effect::Writes,
            Op::Keep(_) | Op::Scope(_) | Op::NoteRaise(_) => Effect::Writes,
            Op::Call(_) | Op::Apply | Op::Foreign(_) | Op::Compare(_) => Effect::Calls,
            Op::CallCode | Op::Poll { .. } => Effect::Calls,
        }
    }

    pub fn may_raise(self) -> bool {
        matches!(self.effect(), Effect::Checks | Effect::Calls)
    }

    /// Whether a backtrace may name it.
    pub fn is_traced(self) -> bool {
        self.may_raise() || matches!(self, Op::NoteRaise(_))
    }

    /// Whether it may go when nothing uses its result.
    pub fn is_removable(self) -> bool {
        self.effect() <= Effect::Reads
    }

    /// Whether it calls out on its usual path, so that roots wait in the frame.
    pub fn is_call(self) -> bool {
        self.effect() == Effect::Calls && !matches!(self, Op::Poll { .. })
    }

    pub fn is_allocation(self) -> bool {
        self.effect() == Effect::Allocates || matches!(self, Op::Box(_))
    }
}
