//! What types tell about values at run time.

use serde::{Deserialize, Serialize};

use crate::{ArrayKind, IntegerKind};

/// What is known of a value. On a binder it holds throughout the binder's scope, but it may rest
/// on a GADT match around the binder, and so says nothing outside that match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    #[default]
    Any,
    /// An immediate or a block, but never a boxed float.
    NotFloat,
    Immediate,
    Float,
    Int32,
    Int64,
    Nativeint,
    /// A `string` or `bytes`.
    String,
    /// A block that is not a boxed float, such as a tuple, a record or a function.
    Block,
    /// An `array`, `iarray` or `floatarray`.
    Array(ArrayKind),
}

impl Shape {
    pub fn is_immediate(self) -> bool {
        self == Shape::Immediate
    }

    pub fn of_integer(kind: IntegerKind) -> Shape {
        match kind {
            IntegerKind::Int => Shape::Immediate,
            IntegerKind::Int32 => Shape::Int32,
            IntegerKind::Int64 => Shape::Int64,
            IntegerKind::Nativeint => Shape::Nativeint,
        }
    }

    /// What is known of a value that has one of the two shapes.
    pub fn join(self, other: Shape) -> Shape {
        match (self, other) {
            _ if self == other => self,
            (Shape::Any | Shape::Float, _) | (_, Shape::Any | Shape::Float) => Shape::Any,
            _ => Shape::NotFloat,
        }
    }
}

/// The layout of an operand of a polymorphic comparison, to a small depth.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Structure {
    /// Nothing is known beyond the shape.
    Leaf(Shape),
    /// One of `constants` immediates, or a block whose tag indexes `blocks`. A tuple or a record
    /// has no constants and one block.
    Variant {
        constants: u32,
        blocks: Vec<Vec<Structure>>,
    },
    List(Box<Structure>),
    /// A flat record of this many floats.
    FloatRecord(u32),
}
