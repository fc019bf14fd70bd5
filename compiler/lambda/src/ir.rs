//! The Lambda tree.
//!
//! Every binder and every catch label is bound once in a program. The operands of applications,
//! primitives and exits are evaluated from right to left, and an applied function after its
//! arguments; only `&&` and `||` go from left to right, and lazily.

use std::sync::Arc;

use mlc_base::{Ident, Span, Symbol};

use crate::{Constant, Primitive, Shape};

/// One compilation unit.
#[derive(Clone, Debug)]
pub struct Program {
    pub unit: Symbol,
    /// A name for each field of the unit's block, such as `fib` or `Sub.f`; names may repeat.
    /// The body initialises each field exactly once, outside any function or loop, before any
    /// code reads it.
    pub fields: Vec<Symbol>,
    /// How many fields, from the first, the interface exports.
    pub exported: usize,
    /// The other units that must be initialised first, whether or not the body names them.
    pub required_units: Vec<Symbol>,
    /// No catch that translation makes has a higher one.
    pub last_label: Label,
    pub body: Lambda,
}

#[derive(Clone, Debug)]
pub enum Lambda {
    Variable(Ident),
    /// Reads a [`LetKind::Mutable`] variable, which no function ever captures.
    MutableVariable(Ident),
    Assign(Ident, Box<Lambda>),
    Constant(Constant),
    /// The block of a compilation unit, this one included.
    Global(Symbol),
    /// A predefined exception, such as `Not_found`.
    Exception(Symbol),
    Apply(Box<Apply>),
    Function(Box<Function>),
    Let(Box<Let>),
    LetRec(Box<LetRec>),
    Primitive(Primitive, Vec<Lambda>, Span),
    If(Box<If>),
    Switch(Box<Switch>),
    StringSwitch(Box<StringSwitch>),
    /// Jumps to the handler of an enclosing [`Catch`] of the same function. It may stand in any
    /// position, and leave the bodies of `try`s and loops.
    Exit(Label, Vec<Lambda>),
    Catch(Box<Catch>),
    Try(Box<Try>),
    /// Never empty; the value is that of the last.
    Sequence(Vec<Lambda>),
    While(Box<While>),
    For(Box<For>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binder {
    pub ident: Ident,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Inline {
    #[default]
    Default,
    Always,
    Hint,
    Never,
}

#[derive(Clone, Debug)]
pub struct Apply {
    pub function: Lambda,
    /// Never empty.
    pub arguments: Vec<Lambda>,
    pub result: Shape,
    /// From `[@inlined]`.
    pub inline: Inline,
    /// From `[@tailcall]` and `[@tailcall false]`.
    pub tail_call: Option<bool>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Curried,
    /// Takes one tuple, whose fields are the parameters.
    Tupled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FunctionAttributes {
    pub inline: Inline,
    /// Made up by the compiler, and always worth inlining.
    pub stub: bool,
    pub is_functor: bool,
    pub tail_mod_cons: bool,
    /// From `[@local]` and `[@local never]`: whether it may become a static catch.
    pub local: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Its scope within the unit, such as `Sub.f` or `Sub.f.(fun)`; paths may repeat.
    pub path: Arc<str>,
    pub kind: FunctionKind,
    /// From one to [`MAX_PARAMETERS`].
    pub parameters: Vec<Binder>,
    pub result: Shape,
    pub body: Lambda,
    pub attributes: FunctionAttributes,
    pub span: Span,
}

pub const MAX_PARAMETERS: usize = 126;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetKind {
    Strict,
    /// The value is pure and reads nothing that changes: it may be dropped or moved to its uses.
    Alias,
    /// The value has no effect, but must be computed here if it is used.
    Droppable,
    Mutable,
}

#[derive(Clone, Debug)]
pub struct Let {
    pub kind: LetKind,
    pub binder: Binder,
    /// Whether dumps show the shape, which ocamlopt knows only for some binders.
    pub shape_shown: bool,
    pub value: Lambda,
    pub body: Lambda,
}

impl Let {
    /// Whether it is `let x = value in x`.
    pub fn is_returned(&self) -> bool {
        matches!(self.body, Lambda::Variable(result) if result == self.binder.ident)
    }
}

#[derive(Clone, Debug)]
pub struct LetRec {
    pub functions: Vec<(Ident, Function)>,
    pub body: Lambda,
}

/// The condition is `true` or `false`, except that it may be a list or an option, which is
/// false when it is the immediate zero.
#[derive(Clone, Debug)]
pub struct If {
    pub condition: Lambda,
    pub then: Lambda,
    pub otherwise: Lambda,
}

/// A dispatch on a value that is an immediate below `constant_count`, or a block with a tag below
/// `tag_count`, so no range is ever tested. Without a default, unlisted cases cannot occur.
#[derive(Clone, Debug)]
pub struct Switch {
    pub scrutinee: Lambda,
    pub constant_count: u32,
    pub tag_count: u32,
    pub arms: Vec<Arm>,
    pub default: Option<Lambda>,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub constants: Vec<u32>,
    pub tags: Vec<u8>,
    pub body: Lambda,
}

#[derive(Clone, Debug)]
pub struct StringSwitch {
    pub scrutinee: Lambda,
    /// The strings are distinct.
    pub cases: Vec<(Arc<[u8]>, Lambda)>,
    pub default: Lambda,
}

/// The label is in scope in the body only, so a handler is never recursive.
#[derive(Clone, Debug)]
pub struct Catch {
    pub body: Lambda,
    pub label: Label,
    pub parameters: Vec<Binder>,
    pub handler: Lambda,
}

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Lambda,
    pub exception: Ident,
    pub handler: Lambda,
}

#[derive(Clone, Debug)]
pub struct While {
    pub condition: Lambda,
    pub body: Lambda,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// Evaluates `first`, then `last`; both bounds are inclusive.
#[derive(Clone, Debug)]
pub struct For {
    pub index: Ident,
    pub first: Lambda,
    pub direction: Direction,
    pub last: Lambda,
    pub body: Lambda,
    pub span: Span,
}
