//! Operands and their representations.

use serde::{Deserialize, Serialize};

use super::{Address, Name, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operand {
    Var(Var),
    /// The bits of a machine word: a tagged integer or a raw one.
    Word(i64),
    /// The bits of an unboxed float.
    Float(u64),
    Static(Address),
}

impl Operand {
    pub const UNIT: Operand = Operand::int(0);
    pub const FALSE: Operand = Operand::int(0);
    pub const TRUE: Operand = Operand::int(1);

    pub const fn int(value: i64) -> Operand {
        Operand::Word(mlc_abi::value::tagged(value))
    }

    pub fn float(value: f64) -> Operand {
        Operand::Float(value.to_bits())
    }

    pub fn var(self) -> Option<Var> {
        match self {
            Operand::Var(var) => Some(var),
            _ => None,
        }
    }

    pub fn word(self) -> Option<i64> {
        match self {
            Operand::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn is_constant(self) -> bool {
        self.var().is_none()
    }
}

impl From<Var> for Operand {
    fn from(var: Var) -> Operand {
        Operand::Var(var)
    }
}

impl From<Name> for Operand {
    fn from(name: Name) -> Operand {
        Operand::Static(name.into())
    }
}

/// The numbers that OCaml boxes. An unboxed int32 is a word whose high half is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Number {
    Float,
    Int32,
    Int64,
    Nativeint,
}

impl Number {
    pub fn unboxed(self) -> Rep {
        if self == Number::Float { Rep::Float } else { Rep::Word }
    }
}

/// What a variable holds. All but `Word` and `Float` are roots, and refine `Value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rep {
    Value,
    /// An immediate or a block, but no boxed float.
    NotFloat,
    /// A block, but no boxed float.
    Block,
    Boxed(Number),
    String,
    /// An array of immediates.
    IntArray,
    /// An array of anything but floats.
    ValueArray,
    FloatArray,
    /// Never a pointer: a raw integer, or an immediate if it is used as a value.
    Word,
    Float,
}

impl Rep {
    pub fn is_root(self) -> bool {
        !matches!(self, Rep::Word | Rep::Float)
    }

    /// The most that is true of both.
    pub fn join(self, other: Rep) -> Rep {
        match () {
            _ if self == other => self,
            _ if self.array_layout().is_some() && self.array_layout() == other.array_layout() => {
                Rep::ValueArray
            }
            _ if self.may_be_float() || other.may_be_float() => Rep::Value,
            _ if self.is_block() && other.is_block() => Rep::Block,
            _ => Rep::NotFloat,
        }
    }

    /// Of an array, only whether its elements are unboxed floats.
    pub fn array_layout(self) -> Option<Rep> {
        match self {
            Rep::IntArray | Rep::ValueArray => Some(Rep::ValueArray),
            Rep::FloatArray => Some(Rep::FloatArray),
            _ => None,
        }
    }

    pub fn may_be_float(self) -> bool {
        matches!(self, Rep::Value | Rep::Boxed(Number::Float) | Rep::Float)
    }

    pub fn is_block(self) -> bool {
        !matches!(self, Rep::Value | Rep::NotFloat | Rep::Word | Rep::Float)
    }

    /// Whether more than this could be known.
    pub fn is_vague(self) -> bool {
        matches!(self, Rep::Value | Rep::NotFloat | Rep::Block)
    }

    /// What is known of a value that fits both.
    pub fn meet(self, other: Rep) -> Rep {
        if self.join(other) == self { other } else { self }
    }
}
