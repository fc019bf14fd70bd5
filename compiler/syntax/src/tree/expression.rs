//! Expressions and value bindings.

use mlc_base::{Span, Symbol};

use super::{
    ArgLabel, Attributes, ClassStructure, Constant, ConstantKind, CoreType, DirectionFlag,
    Extension, ExtensionConstructor, ModuleExpr, Name, OpenDeclaration, OptionalName, PackageType,
    Pattern, RecFlag,
};
use crate::Lid;

#[derive(Clone, Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    /// Enclosing parentheses included.
    pub span: Span,
    /// Without enclosing parentheses: what `Assert_failure` reports.
    pub inner_span: Span,
    pub attributes: Attributes,
}

impl Expression {
    pub fn new(kind: ExpressionKind, span: Span) -> Expression {
        Expression { kind, span, inner_span: span, attributes: Vec::new() }
    }

    /// The bytes of a string literal.
    pub fn as_string(&self) -> Option<&[u8]> {
        match &self.kind {
            ExpressionKind::Constant(Constant {
                kind: ConstantKind::String { bytes, .. }, ..
            }) => Some(bytes),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum ExpressionKind {
    Ident(Lid),
    Constant(Constant),
    Let(RecFlag, Vec<ValueBinding>, Box<Expression>),
    /// `fun P1 .. Pn : T -> body`. With no parameter, the body is `Cases`.
    Function(Vec<FunctionParam>, Option<Box<TypeConstraint>>, FunctionBody),
    /// Operators and indexing too: `a.(i)` is `Array.get a i`.
    Apply(Box<Expression>, Vec<(ArgLabel, Expression)>),
    Match(Box<Expression>, Vec<Case>),
    Try(Box<Expression>, Vec<Case>),
    Tuple(Vec<(Option<Symbol>, Expression)>),
    /// Lists, `()` and booleans too. Several arguments are one `Tuple`.
    Construct(Lid, Option<Box<Expression>>),
    Variant(Symbol, Option<Box<Expression>>),
    /// The fields, then the `E` of `{ E with ... }`.
    Record(Vec<(Lid, Expression)>, Option<Box<Expression>>),
    Field(Box<Expression>, Lid),
    SetField(Box<Expression>, Lid, Box<Expression>),
    Array(Vec<Expression>),
    IfThenElse(Box<Expression>, Box<Expression>, Option<Box<Expression>>),
    Sequence(Box<Expression>, Box<Expression>),
    While(Box<Expression>, Box<Expression>),
    For(Box<Pattern>, Box<Expression>, Box<Expression>, DirectionFlag, Box<Expression>),
    Constraint(Box<Expression>, Box<CoreType>),
    /// `(E : T0 :> T)`
    Coerce(Box<Expression>, Option<Box<CoreType>>, Box<CoreType>),
    Send(Box<Expression>, Name),
    New(Lid),
    SetInstVar(Name, Box<Expression>),
    /// `{< x = E >}`
    Override(Vec<(Name, Expression)>),
    LetModule(OptionalName, Box<ModuleExpr>, Box<Expression>),
    LetException(Box<ExtensionConstructor>, Box<Expression>),
    Assert(Box<Expression>),
    Lazy(Box<Expression>),
    /// Only as the body of a method.
    Poly(Box<Expression>, Option<Box<CoreType>>),
    Object(Box<ClassStructure>),
    /// `fun (type t) -> E`, when there is no value parameter.
    Newtype(Name, Box<Expression>),
    /// `(module M)` or `(module M : S)`
    Pack(Box<ModuleExpr>, Option<Box<PackageType>>),
    /// `let open M in E` or `M.(E)`
    Open(Box<OpenDeclaration>, Box<Expression>),
    Letop(Box<Letop>),
    Extension(Box<Extension>),
    /// The `.` of a refutation case.
    Unreachable,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Box<Expression>>,
    pub body: Expression,
}

/// `let* P = E and* P = E in body`
#[derive(Clone, Debug)]
pub struct Letop {
    pub first: BindingOp,
    pub ands: Vec<BindingOp>,
    pub body: Expression,
}

#[derive(Clone, Debug)]
pub struct BindingOp {
    pub operator: Name,
    pub pattern: Pattern,
    pub expression: Expression,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct FunctionParam {
    pub kind: FunctionParamKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum FunctionParamKind {
    /// The label, the default of an optional parameter, and the pattern.
    Value(ArgLabel, Option<Box<Expression>>, Pattern),
    Newtype(Name),
}

#[derive(Clone, Debug)]
pub enum FunctionBody {
    Body(Box<Expression>),
    Cases(Box<FunctionCases>),
}

/// `function P1 -> E1 | ...`, which takes one more argument.
#[derive(Clone, Debug)]
pub struct FunctionCases {
    pub cases: Vec<Case>,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum TypeConstraint {
    Constraint(Box<CoreType>),
    /// `: T0 :> T`
    Coerce(Option<Box<CoreType>>, Box<CoreType>),
}

#[derive(Clone, Debug)]
pub struct ValueBinding {
    pub pattern: Pattern,
    pub expression: Expression,
    pub constraint: Option<ValueConstraint>,
    pub attributes: Attributes,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ValueConstraint {
    /// `let x : T`, `let x : 'a. T` (where `ty` is a `Poly`), or `let x : type a b. T`.
    Constraint { locally_abstract: Vec<Name>, ty: Box<CoreType> },
    /// `let x : ground :> coercion`
    Coercion { ground: Option<Box<CoreType>>, coercion: Box<CoreType> },
}
