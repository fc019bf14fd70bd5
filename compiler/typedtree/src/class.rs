//! Typed classes and objects.

use std::rc::Rc;

use mlc_base::{Ident, Span, Symbol};
use mlc_types::{ClassDecl, ClassSignature, ClassType, Env, Path};

use mlc_syntax::RecFlag;

use crate::{Argument, Binding, Expr, Param, Pattern};

/// The expressions that make objects or that only methods may contain.
#[derive(Debug)]
pub enum ObjectExpr {
    /// `object ... end`
    Immediate(ClassStructure),
    New(Path, Rc<ClassDecl>),
    Variable {
        object: Ident,
        variable: Ident,
    },
    SetVariable {
        object: Ident,
        variable: Ident,
        value: Expr,
    },
    /// `{< variable = value; ... >}`
    Copy {
        object: Ident,
        changes: Vec<(Ident, Expr)>,
    },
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
    Constraint(Box<ClassExpr>),
}

#[derive(Debug)]
pub struct ClassStructure {
    pub self_pattern: Pattern,
    pub signature: Rc<ClassSignature>,
    pub fields: Vec<ClassField>,
}

#[derive(Debug)]
pub enum ClassField {
    Inherit(ClassExpr),
    /// With no expression if it is virtual.
    Variable(Ident, Option<Expr>),
    Method(Symbol, Option<Expr>),
    Initializer(Expr),
}
