//! Why two types are not related.

use mlc_base::Symbol;

use crate::{Fixed, Path, TypeId};

pub type Relation<T = ()> = Result<T, Box<Mismatch>>;

/// Show it with `Types::explain`.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// Pairs (found, expected), from the innermost that differ to the types first compared.
    pub trace: Vec<(TypeId, TypeId)>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

#[derive(Clone, Debug)]
pub enum Cause {
    Different,
    /// The first type occurs in the second.
    Cycle(TypeId, TypeId),
    TypeEscapes(Path),
    ModuleTypeEscapes(Path),
    UnivarEscapes(TypeId),
    SelfEscapes,
    /// The type relies on an equation outside its scope.
    Ambiguous(TypeId),
    /// A weak variable would have to be polymorphic.
    Weak(TypeId),
    MissingMethod(Side, Symbol),
    MethodPrivacy(Symbol),
    SelfCannotClose,
    TagsNotAllowed(Side, Vec<Symbol>),
    TagArguments(Symbol),
    TagNotGuaranteed(Side, Symbol),
    NoCommonTag,
    HashCollision(Symbol, Symbol),
    /// That side's row is open, and the other's is not.
    Openness(Side),
    FixedRow(Side, Fixed),
    /// The message of the inclusion check.
    Package(String),
}

impl Side {
    pub fn other(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

impl<T> From<Cause> for Relation<T> {
    #[cold]
    fn from(cause: Cause) -> Self {
        Err(Box::new(Mismatch { trace: Vec::new(), cause }))
    }
}

impl Mismatch {
    /// Records that it arose while comparing these types.
    pub fn within(mut self: Box<Self>, found: TypeId, expected: TypeId) -> Box<Self> {
        self.trace.push((found, expected));
        self
    }

    /// The same mismatch, with the found and expected types exchanged.
    pub fn swapped(mut self: Box<Self>) -> Box<Self> {
        self.trace.iter_mut().for_each(|pair| *pair = (pair.1, pair.0));
        if let Cause::MissingMethod(side, _)
        | Cause::TagsNotAllowed(side, _)
        | Cause::TagNotGuaranteed(side, _)
        | Cause::Openness(side)
        | Cause::FixedRow(side, _) = &mut self.cause
        {
            *side = side.other();
        }
        self
    }
}
