//! Typed structures and module expressions, and the coercions between layouts of modules.

use std::rc::Rc;

use mlc_base::{Ident, Span};
use mlc_syntax::RecFlag;
use mlc_types::{Env, ExtensionDecl, Item, List, ModuleType, Path, Primitive, Signature, TypeId};

use crate::{Binding, ClassDefinition, Expr, Request};

/// A compilation unit.
#[derive(Debug)]
pub struct Implementation {
    pub structure: Structure,
    /// From the structure's signature to the unit's.
    pub coercion: Coercion,
    /// What other units see.
    pub signature: Signature,
}

#[derive(Debug)]
pub struct Structure {
    pub items: Vec<StructureItem>,
    /// Without the shadowed or hidden items. Its identifiers are those that `items` bind, and the
    /// module's block holds, in this order, those for which `ItemKind::has_field`.
    pub signature: Signature,
    /// At the end of the structure.
    pub env: Env,
}

#[derive(Debug)]
pub struct StructureItem {
    pub kind: StructureItemKind,
    pub span: Span,
    /// Before the item.
    pub env: Env,
}

#[derive(Debug)]
pub enum StructureItemKind {
    Eval(Expr),
    Value(RecFlag, Vec<Binding>),
    /// Types, module types, class types and `external`s, which do nothing at run time.
    Declarations(Vec<Item>),
    /// An exception, or the constructors of a `+=`.
    Extensions(Vec<Extension>),
    Module(Box<ModuleBinding>),
    RecursiveModules(Vec<RecursiveModule>),
    /// Also the `open` of a module that has to be evaluated.
    Include(Box<Include>),
    /// The `open` of a named module, which does nothing at run time.
    Open(Path),
    Classes(Vec<ClassDefinition>),
}

#[derive(Debug)]
pub struct Extension {
    pub ident: Ident,
    pub decl: Rc<ExtensionDecl>,
    /// The `C` of `exception E = C`.
    pub rebinds: Option<Path>,
    pub span: Span,
}

#[derive(Debug)]
pub struct ModuleBinding {
    /// `None` for `module _`.
    pub ident: Option<Ident>,
    /// False for an alias, which is neither evaluated nor bound.
    pub present: bool,
    pub expr: ModuleExpr,
    pub span: Span,
}

#[derive(Debug)]
pub struct RecursiveModule {
    pub ident: Option<Ident>,
    /// The declared type, to which `expr` is already coerced.
    pub ty: ModuleType,
    pub expr: ModuleExpr,
    pub span: Span,
}

#[derive(Debug)]
pub struct Include {
    pub module: ModuleExpr,
    /// The module's items under new identifiers; those with a field are bound to its fields.
    pub items: List<Item>,
    /// Written as an `open`, so that the items are not exported.
    pub is_open: bool,
}

#[derive(Debug)]
pub struct ModuleExpr {
    pub kind: ModuleExprKind,
    pub span: Span,
    pub ty: ModuleType,
    pub env: Env,
}

#[derive(Debug)]
pub enum ModuleExprKind {
    /// Evaluates to the module at that path, even when `ty` is an alias.
    Path(Path),
    Structure(Box<Structure>),
    Functor(Box<Functor>),
    /// The functor and, unless it is generative, its argument with the coercion to the parameter.
    Apply(Box<ModuleExpr>, Option<Box<(ModuleExpr, Coercion)>>),
    Constraint(Box<ModuleExpr>, Coercion),
    Unpack(Box<Expr>),
}

#[derive(Debug)]
pub struct Functor {
    /// `None` for `()` and for `_`.
    pub param: Option<Ident>,
    pub body: ModuleExpr,
    pub inline: Request,
}

/// How to make, from a module, one with the layout of a supertype.
#[derive(Clone, Debug)]
pub enum Coercion {
    Identity,
    Structure(Rc<StructureCoercion>),
    /// Those of the argument and of the result.
    Functor(Rc<(Coercion, Coercion)>),
}

#[derive(Debug)]
pub struct StructureCoercion {
    /// One for each field of the new block.
    pub fields: Vec<FieldSource>,
    /// The submodules of the old block with their positions: an `Alias`, at any depth below, may
    /// have an address that starts from one.
    pub modules: Vec<(Ident, u32)>,
}

#[derive(Debug)]
pub enum FieldSource {
    /// The field at that position in the old block.
    Field(u32, Coercion),
    /// An `external` that is exported as a `val`, and its type.
    Primitive { primitive: Rc<Primitive>, ty: TypeId, env: Env, span: Span },
    /// An alias, which has no field in the old block, that is exported as a module.
    Alias { path: Path, env: Env, coercion: Coercion },
}
