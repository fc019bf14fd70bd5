//! Type expressions, and declarations of types, exceptions and values.

use mlc_base::{Span, Symbol};

use super::{
    ArgLabel, Attributes, ClosedFlag, Extension, Injectivity, MutableFlag, Name, PrivateFlag,
    Variance,
};
use crate::Lid;

#[derive(Clone, Debug)]
pub struct CoreType {
    pub kind: CoreTypeKind,
    pub span: Span,
    pub attributes: Attributes,
}

impl CoreType {
    pub fn new(kind: CoreTypeKind, span: Span) -> CoreType {
        CoreType { kind, span, attributes: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub enum CoreTypeKind {
    Any,
    Var(Symbol),
    Arrow(ArgLabel, Box<CoreType>, Box<CoreType>),
    Tuple(Vec<(Option<Symbol>, CoreType)>),
    Constr(Lid, Vec<CoreType>),
    Object(Vec<ObjectField>, ClosedFlag),
    /// `(T1, T2) #c`
    Class(Lid, Vec<CoreType>),
    Alias(Box<CoreType>, Name),
    /// `[ .. ]` is `Closed, None`; `[> .. ]` is `Open, None`; `[< .. > tags]` is `Closed, Some`.
    Variant(Vec<RowField>, ClosedFlag, Option<Vec<Symbol>>),
    Poly(Vec<Name>, Box<CoreType>),
    Package(Box<PackageType>),
    /// `M.(T)`
    Open(Lid, Box<CoreType>),
    Extension(Box<Extension>),
}

/// `S with type t1 = T1 and ...`, in `(module ...)`.
#[derive(Clone, Debug)]
pub struct PackageType {
    pub path: Lid,
    pub constraints: Vec<(Lid, CoreType)>,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub struct RowField {
    pub kind: RowFieldKind,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum RowFieldKind {
    /// The flag says that the tag may be constant: `` `A `` or `` `A of & T ``.
    Tag(Name, bool, Vec<CoreType>),
    Inherit(CoreType),
}

#[derive(Clone, Debug)]
pub struct ObjectField {
    pub kind: ObjectFieldKind,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum ObjectFieldKind {
    Tag(Name, CoreType),
    Inherit(CoreType),
}

/// `val x : T`, or `external x : T = "p1" "p2"` when `primitive` is not empty.
#[derive(Clone, Debug)]
pub struct ValueDescription {
    pub name: Name,
    pub ty: CoreType,
    pub primitive: Vec<Symbol>,
    pub attributes: Attributes,
    pub span: Span,
}

/// A parameter of a declaration; `ty` is a variable or `_`.
#[derive(Clone, Debug)]
pub struct TypeParam {
    pub ty: CoreType,
    pub variance: Variance,
    pub injectivity: Injectivity,
}

#[derive(Clone, Debug)]
pub struct TypeDeclaration {
    pub name: Name,
    pub params: Vec<TypeParam>,
    pub constraints: Vec<(CoreType, CoreType, Span)>,
    pub kind: TypeKind,
    pub private: PrivateFlag,
    pub manifest: Option<CoreType>,
    pub attributes: Attributes,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Abstract,
    Variant(Vec<ConstructorDeclaration>),
    Record(Vec<LabelDeclaration>),
    Open,
}

#[derive(Clone, Debug)]
pub struct LabelDeclaration {
    pub name: Name,
    pub mutable: MutableFlag,
    /// A `Poly` only if variables are written.
    pub ty: CoreType,
    pub span: Span,
    pub attributes: Attributes,
}

/// `C of args`, or `C : 'vars. args -> result`.
#[derive(Clone, Debug)]
pub struct ConstructorDeclaration {
    pub name: Name,
    pub vars: Vec<Name>,
    pub args: ConstructorArguments,
    pub result: Option<CoreType>,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum ConstructorArguments {
    Tuple(Vec<CoreType>),
    Record(Vec<LabelDeclaration>),
}

/// `type t += ...`
#[derive(Clone, Debug)]
pub struct TypeExtension {
    pub path: Lid,
    pub params: Vec<TypeParam>,
    pub constructors: Vec<ExtensionConstructor>,
    pub private: PrivateFlag,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub struct ExtensionConstructor {
    pub name: Name,
    pub kind: ExtensionConstructorKind,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum ExtensionConstructorKind {
    Decl { vars: Vec<Name>, args: ConstructorArguments, result: Option<Box<CoreType>> },
    Rebind(Lid),
}

#[derive(Clone, Debug)]
pub struct TypeException {
    pub constructor: ExtensionConstructor,
    pub span: Span,
    pub attributes: Attributes,
}
