//! Typed classes and objects.

use std::rc::Rc;

use mlc_base::{Ident, Span, Symbol};
use mlc_syntax::RecFlag;
use mlc_types::{ClassDecl, ClassSignature, ClassType, Env, Path};

use crate::{Argument, Binding, Expr, Param};

/// The expressions that make objects or that only methods may contain. An `Ident` here is the
/// [`ClassStructure::object`] of an enclosing structure.
#[derive(Debug)]
pub enum ObjectExpr {
    /// `object ... end`
    Immediate(ClassStructure),
    New(Path, Rc<ClassDecl>),
    /// `self`
    Itself(Ident),
    Variable(Ident, Symbol),
    SetVariable(Ident, Symbol, Expr),
    /// `{< variable = value; ... >}`
    Copy(Ident, Vec<(Symbol, Expr)>),
    /// `self#method`, which may be private.
    OwnMethod(Ident, Symbol),
    /// `super#method`, with the rank of the `inherit` that binds `super`.
    InheritedMethod(Ident, u32, Symbol),
}

#[derive(Debug)]
pub struct ClassDefinition {
    pub ident: Ident,
    pub decl: Rc<ClassDecl>,
    pub body: ClassExpr,
}

#[derive(Debug)]
pub struct ClassExpr {
    pub kind: ClassExprKind,
    pub span: Span,
    pub ty: ClassType,
    pub env: Env,
}

#[derive(Debug)]
pub enum ClassExprKind {
    Path(Path),
    Structure(Box<ClassStructure>),
    Function(Box<Param>, Box<ClassExpr>),
    Apply(Box<ClassExpr>, Vec<Argument>),
    Let(RecFlag, Vec<Binding>, Box<ClassExpr>),
    /// Hides the members that the type of the whole does not have.
    Constraint(Box<ClassExpr>),
}

#[derive(Debug)]
pub struct ClassStructure {
    /// Stands for the object that a method is called on, whatever the self pattern calls it.
    pub object: Ident,
    pub signature: Rc<ClassSignature>,
    /// Without the virtual ones.
    pub fields: Vec<ClassField>,
}

#[derive(Debug)]
pub enum ClassField {
    Inherit(ClassExpr),
    Variable(Symbol, Expr),
    Method(Symbol, Expr),
    Initializer(Expr),
}
