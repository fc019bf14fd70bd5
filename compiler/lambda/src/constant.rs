//! Constants, which are immutable and may be shared.

use std::sync::Arc;

use mlc_base::Symbol;

use crate::Shape;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Int(i64),
    Char(u8),
    Float(FloatLiteral),
    Int32(i32),
    Int64(i64),
    Nativeint(i64),
    String(Arc<[u8]>),
    Block {
        tag: u8,
        fields: Arc<[Constant]>,
    },
    /// A flat block of floats: a record, or the model that an array is copied from.
    FloatArray(Arc<[FloatLiteral]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatLiteral {
    pub bits: u64,
    /// As written in the source.
    pub text: Symbol,
}

impl Constant {
    pub fn string(text: impl AsRef<[u8]>) -> Constant {
        Constant::String(text.as_ref().into())
    }

    pub fn tuple(fields: impl Into<Arc<[Constant]>>) -> Constant {
        Constant::Block { tag: 0, fields: fields.into() }
    }

    pub fn shape(&self) -> Shape {
        match self {
            Constant::Int(_) | Constant::Char(_) => Shape::Immediate,
            Constant::Float(_) => Shape::Float,
            Constant::Int32(_) => Shape::Int32,
            Constant::Int64(_) => Shape::Int64,
            Constant::Nativeint(_) => Shape::Nativeint,
            Constant::String(_) => Shape::String,
            Constant::Block { .. } | Constant::FloatArray(_) => Shape::Block,
        }
    }
}
