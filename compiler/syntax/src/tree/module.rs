//! Module types, module expressions, signatures and structures.

use mlc_base::Span;

use super::{
    Attribute, Attributes, ClassDeclaration, ClassDescription, ClassTypeDeclaration, Expression,
    Extension, Name, OptionalName, OverrideFlag, RecFlag, TypeDeclaration, TypeException,
    TypeExtension, ValueBinding, ValueDescription,
};
use crate::Lid;

#[derive(Clone, Debug)]
pub struct ModuleType {
    pub kind: ModuleTypeKind,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum ModuleTypeKind {
    Ident(Lid),
    Signature(Signature),
    Functor(FunctorParameter, Box<ModuleType>),
    With(Box<ModuleType>, Vec<WithConstraint>),
    TypeOf(Box<ModuleExpr>),
    Extension(Box<Extension>),
    Alias(Lid),
}

#[derive(Clone, Debug)]
pub enum FunctorParameter {
    Unit,
    Named(OptionalName, Box<ModuleType>),
}

/// The `Subst` forms are written with `:=`.
#[derive(Clone, Debug)]
pub enum WithConstraint {
    Type(Lid, Box<TypeDeclaration>),
    TypeSubst(Lid, Box<TypeDeclaration>),
    Module(Lid, Lid),
    ModuleSubst(Lid, Lid),
    ModuleType(Lid, Box<ModuleType>),
    ModuleTypeSubst(Lid, Box<ModuleType>),
}

pub type Signature = Vec<SignatureItem>;

#[derive(Clone, Debug)]
pub struct SignatureItem {
    pub kind: SignatureItemKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum SignatureItemKind {
    Value(Box<ValueDescription>),
    Type(RecFlag, Vec<TypeDeclaration>),
    TypeSubst(Vec<TypeDeclaration>),
    TypeExtension(Box<TypeExtension>),
    Exception(Box<TypeException>),
    Module(Box<ModuleDeclaration>),
    ModuleSubst(Box<ModuleSubstitution>),
    RecModule(Vec<ModuleDeclaration>),
    ModuleType(Box<ModuleTypeDeclaration>),
    ModuleTypeSubst(Box<ModuleTypeDeclaration>),
    Open(Box<OpenDescription>),
    Include(Box<IncludeDescription>),
    Class(Vec<ClassDescription>),
    ClassType(Vec<ClassTypeDeclaration>),
    Attribute(Attribute),
    Extension(Box<Extension>, Attributes),
}

/// `module name : ty`
#[derive(Clone, Debug)]
pub struct ModuleDeclaration {
    pub name: OptionalName,
    pub ty: ModuleType,
    pub attributes: Attributes,
    pub span: Span,
}

/// `module name := manifest`
#[derive(Clone, Debug)]
pub struct ModuleSubstitution {
    pub name: Name,
    pub manifest: Lid,
    pub attributes: Attributes,
    pub span: Span,
}

/// `module type name = ty`
#[derive(Clone, Debug)]
pub struct ModuleTypeDeclaration {
    pub name: Name,
    pub ty: Option<ModuleType>,
    pub attributes: Attributes,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct OpenInfos<T> {
    pub module: T,
    pub override_flag: OverrideFlag,
    pub span: Span,
    pub attributes: Attributes,
}

pub type OpenDescription = OpenInfos<Lid>;
pub type OpenDeclaration = OpenInfos<ModuleExpr>;

#[derive(Clone, Debug)]
pub struct IncludeInfos<T> {
    pub module: T,
    pub span: Span,
    pub attributes: Attributes,
}

pub type IncludeDescription = IncludeInfos<ModuleType>;
pub type IncludeDeclaration = IncludeInfos<ModuleExpr>;

#[derive(Clone, Debug)]
pub struct ModuleExpr {
    pub kind: ModuleExprKind,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum ModuleExprKind {
    Ident(Lid),
    Structure(Structure),
    Functor(FunctorParameter, Box<ModuleExpr>),
    Apply(Box<ModuleExpr>, Box<ModuleExpr>),
    ApplyUnit(Box<ModuleExpr>),
    Constraint(Box<ModuleExpr>, Box<ModuleType>),
    /// `(val E)`; in `(val E : S)` the expression is a `Constraint`.
    Unpack(Box<Expression>),
    Extension(Box<Extension>),
}

pub type Structure = Vec<StructureItem>;

#[derive(Clone, Debug)]
pub struct StructureItem {
    pub kind: StructureItemKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StructureItemKind {
    Eval(Box<Expression>, Attributes),
    Value(RecFlag, Vec<ValueBinding>),
    /// `external`, or a `val`, which the type checker refuses.
    Primitive(Box<ValueDescription>),
    Type(RecFlag, Vec<TypeDeclaration>),
    TypeExtension(Box<TypeExtension>),
    Exception(Box<TypeException>),
    Module(Box<ModuleBinding>),
    RecModule(Vec<ModuleBinding>),
    ModuleType(Box<ModuleTypeDeclaration>),
    Open(Box<OpenDeclaration>),
    Class(Vec<ClassDeclaration>),
    ClassType(Vec<ClassTypeDeclaration>),
    Include(Box<IncludeDeclaration>),
    Attribute(Attribute),
    Extension(Box<Extension>, Attributes),
}

/// `module name = expr`
#[derive(Clone, Debug)]
pub struct ModuleBinding {
    pub name: OptionalName,
    pub expr: ModuleExpr,
    pub attributes: Attributes,
    pub span: Span,
}
