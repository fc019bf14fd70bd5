//! Class types and class expressions.

use mlc_base::Span;

use super::{
    ArgLabel, Attribute, Attributes, CoreType, Expression, Extension, MutableFlag, Name,
    OpenDescription, OverrideFlag, Pattern, PrivateFlag, RecFlag, TypeParam, ValueBinding,
    VirtualFlag,
};
use crate::Lid;

#[derive(Clone, Debug)]
pub struct ClassType {
    pub kind: ClassTypeKind,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum ClassTypeKind {
    Constr(Lid, Vec<CoreType>),
    Signature(Box<ClassSignature>),
    Arrow(ArgLabel, Box<CoreType>, Box<ClassType>),
    Extension(Box<Extension>),
    Open(Box<OpenDescription>, Box<ClassType>),
}

/// `object (self_type) fields end`
#[derive(Clone, Debug)]
pub struct ClassSignature {
    pub self_type: CoreType,
    pub fields: Vec<ClassTypeField>,
}

#[derive(Clone, Debug)]
pub struct ClassTypeField {
    pub kind: ClassTypeFieldKind,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum ClassTypeFieldKind {
    Inherit(Box<ClassType>),
    Val(Name, MutableFlag, VirtualFlag, Box<CoreType>),
    Method(Name, PrivateFlag, VirtualFlag, Box<CoreType>),
    Constraint(Box<CoreType>, Box<CoreType>),
    Attribute(Attribute),
    Extension(Box<Extension>),
}

/// `class virtual [params] name = body`, and its kin in signatures.
#[derive(Clone, Debug)]
pub struct ClassInfos<T> {
    pub virtual_flag: VirtualFlag,
    pub params: Vec<TypeParam>,
    pub name: Name,
    pub body: T,
    pub span: Span,
    pub attributes: Attributes,
}

pub type ClassDeclaration = ClassInfos<ClassExpr>;
pub type ClassDescription = ClassInfos<ClassType>;
pub type ClassTypeDeclaration = ClassInfos<ClassType>;

#[derive(Clone, Debug)]
pub struct ClassExpr {
    pub kind: ClassExprKind,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum ClassExprKind {
    Constr(Lid, Vec<CoreType>),
    Structure(Box<ClassStructure>),
    /// The label, the default of an optional parameter, the pattern and the body.
    Fun(ArgLabel, Option<Box<Expression>>, Box<Pattern>, Box<ClassExpr>),
    Apply(Box<ClassExpr>, Vec<(ArgLabel, Expression)>),
    Let(RecFlag, Vec<ValueBinding>, Box<ClassExpr>),
    Constraint(Box<ClassExpr>, Box<ClassType>),
    Extension(Box<Extension>),
    Open(Box<OpenDescription>, Box<ClassExpr>),
}

/// `object (self_pattern) fields end`
#[derive(Clone, Debug)]
pub struct ClassStructure {
    pub self_pattern: Pattern,
    pub fields: Vec<ClassField>,
}

#[derive(Clone, Debug)]
pub struct ClassField {
    pub kind: ClassFieldKind,
    pub span: Span,
    pub attributes: Attributes,
}

#[derive(Clone, Debug)]
pub enum ClassFieldKind {
    /// `inherit! CE as name`
    Inherit(OverrideFlag, Box<ClassExpr>, Option<Name>),
    Val(Name, MutableFlag, Member),
    /// The body of a concrete method is always an `ExpressionKind::Poly`.
    Method(Name, PrivateFlag, Member),
    Constraint(Box<CoreType>, Box<CoreType>),
    Initializer(Box<Expression>),
    Attribute(Attribute),
    Extension(Box<Extension>),
}

/// What a class says of an instance variable or a method.
#[derive(Clone, Debug)]
pub enum Member {
    Virtual(Box<CoreType>),
    Concrete(OverrideFlag, Box<Expression>),
}
