//! Typed expressions and value bindings.

use std::rc::Rc;

use mlc_base::{Ident, Span, Symbol};
use mlc_syntax::{ArgLabel, DirectionFlag, RecFlag};
use mlc_types::{Constructor, Env, Label, Path, Record, TypeId, ValueDecl};

use crate::{Constant, Extension, Include, ModuleBinding, ModuleExpr, ObjectExpr, Pattern};

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    pub ty: TypeId,
    pub env: Env,
}

#[derive(Debug)]
pub enum ExprKind {
    /// A variable or a primitive, as the declaration's kind says. See `Types::address`.
    Value(Path, Rc<ValueDecl>),
    Constant(Constant),
    Let(RecFlag, Vec<Binding>, Box<Expr>),
    Function(Box<Function>),
    /// Also what binding operators become.
    Apply(Box<Apply>),
    /// Also a `let` whose only pattern has a constructor.
    Match(Box<Match>),
    Try(Box<Try>),
    Tuple(Vec<Expr>),
    /// One expression for each argument. An inline record is one argument: the block itself.
    Construct(Rc<Constructor>, Vec<Expr>),
    Variant(Symbol, Option<Box<Expr>>),
    Record(Box<RecordExpr>),
    Field(Box<Expr>, Label),
    SetField(Box<Expr>, Label, Box<Expr>),
    /// `[%atomic.loc record.field]`
    AtomicLocation(Box<Expr>, Label),
    Array(ArrayKind, Vec<Expr>),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    Sequence(Box<Expr>, Box<Expr>),
    While(Box<Expr>, Box<Expr>),
    For(Box<For>),
    /// A call of a public method.
    Send(Box<Expr>, Symbol),
    /// All else that has to do with objects.
    Object(Box<ObjectExpr>),
    LetModule(Box<ModuleBinding>, Box<Expr>),
    LetException(Box<Extension>, Box<Expr>),
    /// The `open` of a module that has to be evaluated.
    Open(Box<Include>, Box<Expr>),
    /// The condition, which is `None` for `assert false`, and the place to report.
    Assert(Option<Box<Expr>>, Span),
    Lazy(Box<Expr>),
    Pack(Box<ModuleExpr>),
    /// `[%extension_constructor C]`
    ExtensionConstructor(Path),
    /// The body of a refutation case, which is never reached.
    Unreachable,
}

/// Which type an array literal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayKind {
    Array,
    Iarray,
    Floatarray,
}

/// Whether some value may match no case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Provided that nothing mutates the value during the match.
    Total,
    Partial,
}

#[derive(Debug)]
pub struct Binding {
    /// In a `let rec`, always a `Var`.
    pub pattern: Pattern,
    pub expr: Expr,
    pub coverage: Coverage,
    /// Whether `expr` is a value, in the sense of the value restriction.
    pub is_value: bool,
    /// Meaningful in a `let rec` only.
    pub recursion: Recursion,
    pub span: Span,
}

/// What the right-hand side of a `let rec` may do with the names being defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recursion {
    /// It is a constant, or a block or closure of known size, and may hold them unread.
    Static,
    /// It does not mention them, so it can be evaluated first.
    Dynamic,
}

#[derive(Debug)]
pub struct Case {
    pub pattern: Pattern,
    /// The `k` of `effect P, k`, unless it is `_`.
    pub continuation: Option<Ident>,
    pub guard: Option<Box<Expr>>,
    pub body: Expr,
}

#[derive(Debug)]
pub struct Match {
    pub scrutinee: Expr,
    /// In the sense of the value restriction.
    pub scrutinee_is_value: bool,
    /// Those for values and for exceptions, in source order: see `Pattern::split`.
    pub cases: Vec<Case>,
    pub effects: Vec<Case>,
    pub coverage: Coverage,
}

#[derive(Debug)]
pub struct Try {
    pub body: Expr,
    pub cases: Vec<Case>,
    pub effects: Vec<Case>,
}

/// Its arity is the number of `params`, plus one if the body is `Cases`. No pattern is matched,
/// and no default evaluated, before all those arguments are there.
#[derive(Debug)]
pub struct Function {
    pub params: Vec<Param>,
    pub body: FunctionBody,
    pub attributes: FunctionAttributes,
}

#[derive(Debug)]
pub struct Param {
    pub label: ArgLabel,
    /// Names the argument. It is the pattern's own if that is a `Var` or `Alias`, with no default.
    pub ident: Ident,
    /// That of the argument: an `option`, if the label is optional.
    pub ty: TypeId,
    /// With a default, it matches the contents of the option.
    pub pattern: Pattern,
    pub default: Option<Box<Expr>>,
    pub coverage: Coverage,
    pub span: Span,
}

#[derive(Debug)]
pub enum FunctionBody {
    Expr(Expr),
    Cases(FunctionCases),
}

/// `function ...`, which takes one more argument.
#[derive(Debug)]
pub struct FunctionCases {
    /// Names the argument. It may be one that a case binds to the whole of it.
    pub ident: Ident,
    /// That of the argument, outside the equations of any case.
    pub ty: TypeId,
    pub cases: Vec<Case>,
    pub coverage: Coverage,
    pub span: Span,
}

/// What `[@inline]`, `[@inlined]`, `[@local]` or `[@tailcall]` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Request {
    #[default]
    Unspecified,
    Always,
    Never,
}

/// From the function itself, or from the `let` that binds it.
#[derive(Clone, Copy, Debug, Default)]
pub struct FunctionAttributes {
    pub inline: Request,
    pub local: Request,
    pub tail_mod_cons: bool,
}

#[derive(Debug)]
pub struct Apply {
    pub function: Expr,
    /// In the order of the function's parameters. Optional ones are already `Some _` or `None`.
    pub arguments: Vec<Argument>,
    pub inlined: Request,
    pub tailcall: Request,
}

#[derive(Debug)]
pub struct Argument {
    pub label: ArgLabel,
    /// `None` for a parameter that is skipped: the result is then a function that takes it.
    pub value: Option<Expr>,
}

#[derive(Debug)]
pub struct RecordExpr {
    pub record: Rc<Record>,
    /// Those that are written, by increasing index.
    pub fields: Vec<(usize, Expr)>,
    /// The `r` of `{ r with ... }`, which gives the others.
    pub base: Option<Expr>,
}

#[derive(Debug)]
pub struct For {
    pub index: Ident,
    pub first: Expr,
    pub last: Expr,
    pub direction: DirectionFlag,
    pub body: Expr,
}
