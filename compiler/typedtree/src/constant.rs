//! Literals, converted from their text.

use std::fmt;
use std::rc::Rc;

use mlc_base::Symbol;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// Within 63 bits.
    Int(i64),
    Char(u8),
    String(Rc<[u8]>),
    Float(FloatLiteral),
    Int32(i32),
    Int64(i64),
    Nativeint(i64),
}

/// Two literals are equal when they match the same values, as `0.` and `-0.0` do.
#[derive(Clone, Copy, Debug)]
pub struct FloatLiteral {
    pub value: f64,
    /// As written.
    pub text: Symbol,
}

impl PartialEq for FloatLiteral {
    fn eq(&self, other: &FloatLiteral) -> bool {
        self.value == other.value
    }
}

/// No literal is a NaN.
impl Eq for FloatLiteral {}

impl std::hash::Hash for FloatLiteral {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64((self.value + 0.0).to_bits());
    }
}

/// In OCaml's syntax.
impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Constant::Int(value) => write!(f, "{value}"),
            Constant::Char(byte) => write!(f, "'{}'", [*byte].escape_ascii()),
            Constant::String(bytes) => write!(f, "\"{}\"", bytes.escape_ascii()),
            Constant::Float(literal) => write!(f, "{}", literal.text),
            Constant::Int32(value) => write!(f, "{value}l"),
            Constant::Int64(value) => write!(f, "{value}L"),
            Constant::Nativeint(value) => write!(f, "{value}n"),
        }
    }
}
