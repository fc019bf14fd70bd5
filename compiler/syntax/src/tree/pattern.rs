//! Patterns.

use mlc_base::{Span, Symbol};

use super::{Attributes, ClosedFlag, Constant, CoreType, Extension, Name, OptionalName};
use crate::Lid;

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
    pub attributes: Attributes,
}

impl Pattern {
    pub fn new(kind: PatternKind, span: Span) -> Pattern {
        Pattern { kind, span, attributes: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    Any,
    Var(Name),
    Alias(Box<Pattern>, Name),
    Constant(Constant),
    Interval(Box<Constant>, Box<Constant>),
    Tuple(Vec<(Option<Symbol>, Pattern)>, ClosedFlag),
    /// `C`, `C P` or `C (type a b) P`. Lists, `()` and booleans are constructors too.
    Construct(Lid, Option<(Vec<Name>, Box<Pattern>)>),
    Variant(Symbol, Option<Box<Pattern>>),
    Record(Vec<(Lid, Pattern)>, ClosedFlag),
    Array(Vec<Pattern>),
    Or(Box<Pattern>, Box<Pattern>),
    Constraint(Box<Pattern>, Box<CoreType>),
    /// `#t`
    Type(Lid),
    Lazy(Box<Pattern>),
    /// `(module M)`; `(module M : S)` is a `Constraint` around it.
    Unpack(OptionalName),
    Exception(Box<Pattern>),
    /// `effect P, K`
    Effect(Box<Pattern>, Box<Pattern>),
    Extension(Box<Extension>),
    /// `M.(P)`
    Open(Lid, Box<Pattern>),
}
