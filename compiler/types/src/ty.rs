//! Type expressions: the nodes of a graph that unification rewrites in place.

use mlc_base::Symbol;
use serde::{Deserialize, Serialize};

use crate::{ArgLabel, List, Path};

/// A node in the store. Two ids stand for one node when their `Types::repr` are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TypeId(pub(crate) u32);

/// The depth of the binding that a node belongs to. Scopes of local types are levels too.
pub type Level = u32;

/// The level of the nodes of a type scheme, which instantiation copies.
pub const GENERIC: Level = 1 << 30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TypeKind {
    /// With the name that the user gave it, without the quote.
    Var(Option<Symbol>),
    Arrow(Arrow),
    Tuple(List<(Option<Symbol>, TypeId)>),
    Constr(Path, List<TypeId>),
    /// A chain of `Field`s, and the `#c` abbreviation if any: its first argument is the row.
    Object(TypeId, Option<std::rc::Rc<RowName>>),
    /// A link in an object's row, which ends in `Nil`, a variable, or a private row's type.
    Field(Method, TypeId),
    Nil,
    /// Read it with `Types::row`, which follows the extensions that unification made.
    Variant(std::rc::Rc<Row>),
    /// A variable bound by an enclosing `Poly`.
    Univar(Option<Symbol>),
    /// A body and its `Univar`s. Types of methods are always `Poly`, perhaps with no variable.
    Poly(TypeId, List<TypeId>),
    /// `(module S with type M.t = ...)`, with the constraints sorted by name.
    Package(Path, List<(List<Symbol>, TypeId)>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Arrow {
    pub label: ArgLabel,
    /// For an optional label, this is the `option` type.
    pub param: TypeId,
    pub result: TypeId,
    /// False while the arrow is only guessed from an application: its labels cannot commute.
    pub known: bool,
}

/// A field of an object type.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Method {
    pub name: Symbol,
    pub state: MethodCell,
    pub ty: TypeId,
}

/// Holds a `MethodState`: see `Types::method_state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MethodCell(pub(crate) u32);

impl MethodCell {
    pub const PUBLIC: MethodCell = MethodCell(0);
    pub const ABSENT: MethodCell = MethodCell(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodState {
    Public,
    /// May still become public or absent.
    Private,
    Absent,
}

/// The abbreviation under which an object or variant type prints.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RowName {
    pub path: Path,
    pub args: List<TypeId>,
}

/// A polymorphic variant type.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// Sorted by name.
    pub tags: List<(Symbol, Tag)>,
    /// A `Var`, a `Univar`, `Nil`, or the `Constr` of a private row.
    pub more: TypeId,
    /// Whether no other tag may be added.
    pub closed: bool,
    pub fixed: Option<Fixed>,
    pub name: Option<RowName>,
}

/// Why a row may not be instantiated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fixed {
    Private,
    Univar(TypeId),
    Reified(Path),
    Rigid,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Tag {
    Present(Option<TypeId>),
    /// Allowed but not required, as in `[< ... ]`.
    Possible(PossibleTag),
    Absent,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PossibleTag {
    /// Whether it may be without argument.
    pub constant: bool,
    /// The conjunction of the types of its argument.
    pub args: List<TypeId>,
    /// Set on tags that come from a pattern, whose argument types unify rather than pile up.
    pub matched: bool,
    /// Where unification writes what the tag became.
    pub cell: TagCell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TagCell(pub(crate) u32);

/// The run-time value of a variant tag or a method name.
pub fn hash_tag(name: &str) -> i32 {
    let step = |hash: u32, byte| hash.wrapping_mul(223).wrapping_add(u32::from(byte));
    ((name.bytes().fold(0, step) << 1) as i32) >> 1
}
