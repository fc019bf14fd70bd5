//! Module types and the items of signatures.

use std::rc::Rc;

use mlc_base::Ident;
use serde::{Deserialize, Serialize};

use crate::{
    ClassDecl, ClassTypeDecl, ExtensionDecl, Meta, Path, Signature, TypeDecl, ValueDecl, ValueKind,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ModuleType {
    /// The name of a module type.
    Ident(Path),
    Signature(Signature),
    Functor(Rc<FunctorType>),
    /// The type of an alias of this module.
    Alias(Path),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FunctorType {
    pub param: FunctorParam,
    pub result: ModuleType,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FunctorParam {
    Unit,
    Named(Option<Ident>, ModuleType),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ModuleDecl {
    pub ty: ModuleType,
    /// False for an alias that takes no field in its module's block.
    pub present: bool,
    pub meta: Meta,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ModuleTypeDecl {
    /// `None` if it is abstract.
    pub ty: Option<ModuleType>,
    pub meta: Meta,
}

/// A class is three items in a row, of one name: the class, its class type and its object type.
/// A class type is the last two. A private row type `t` follows its abstract row, `t#row`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub ident: Ident,
    pub kind: ItemKind,
    pub group: Group,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ItemKind {
    Value(Rc<ValueDecl>),
    Type(Rc<TypeDecl>),
    Extension(Rc<ExtensionDecl>),
    Module(Rc<ModuleDecl>),
    ModuleType(Rc<ModuleTypeDecl>),
    Class(Rc<ClassDecl>),
    ClassType(Rc<ClassTypeDecl>),
}

/// The place of an item among those declared with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Group {
    /// Values, module types, exceptions, plain modules, and the first of `type nonrec`.
    Alone,
    /// The first of a recursive group, or of the constructors of a `+=`.
    First,
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Namespace {
    Value,
    Type,
    /// Those of variant types, extension constructors and exceptions.
    Constructor,
    Label,
    Module,
    ModuleType,
    Class,
    ClassType,
}

impl ModuleDecl {
    /// A present module, with no `Meta`.
    pub fn plain(ty: ModuleType) -> Rc<ModuleDecl> {
        Rc::new(ModuleDecl { ty, present: true, meta: Meta::NONE })
    }
}

impl Group {
    /// The places of the members of a group, in order.
    pub fn places() -> impl Iterator<Item = Group> {
        std::iter::once(Group::First).chain(std::iter::repeat(Group::Next))
    }
}

impl Namespace {
    /// What messages call its members.
    pub fn noun(self) -> &'static str {
        match self {
            Namespace::Value => "value",
            Namespace::Type => "type constructor",
            Namespace::Constructor => "constructor",
            Namespace::Label => "record field",
            Namespace::Module => "module",
            Namespace::ModuleType => "module type",
            Namespace::Class => "class",
            Namespace::ClassType => "class type",
        }
    }
}

impl Item {
    /// An item that stands alone.
    pub fn new(ident: Ident, kind: ItemKind) -> Item {
        Item { ident, kind, group: Group::Alone }
    }

    /// Whether this is the abstract row of a private row type.
    pub fn is_private_row(&self) -> bool {
        matches!(self.kind, ItemKind::Type(_)) && self.ident.name.ends_with(crate::ROW_SUFFIX)
    }
}

impl ItemKind {
    pub fn namespace(&self) -> Namespace {
        match self {
            ItemKind::Value(_) => Namespace::Value,
            ItemKind::Type(_) => Namespace::Type,
            ItemKind::Extension(_) => Namespace::Constructor,
            ItemKind::Module(_) => Namespace::Module,
            ItemKind::ModuleType(_) => Namespace::ModuleType,
            ItemKind::Class(_) => Namespace::Class,
            ItemKind::ClassType(_) => Namespace::ClassType,
        }
    }

    pub fn meta(&self) -> &Meta {
        match self {
            ItemKind::Value(decl) => &decl.meta,
            ItemKind::Type(decl) => &decl.meta,
            ItemKind::Extension(decl) => &decl.meta,
            ItemKind::Module(decl) => &decl.meta,
            ItemKind::ModuleType(decl) => &decl.meta,
            ItemKind::Class(decl) => &decl.meta,
            ItemKind::ClassType(decl) => &decl.meta,
        }
    }

    /// How many items, from this one on, stand for one class or class type; otherwise 1.
    pub fn item_count(&self) -> usize {
        match self {
            ItemKind::Class(_) => 3,
            ItemKind::ClassType(_) => 2,
            _ => 1,
        }
    }

    /// Whether it takes a field in its module's block.
    pub fn has_field(&self) -> bool {
        match self {
            ItemKind::Value(decl) => !matches!(decl.kind, ValueKind::Primitive(_)),
            ItemKind::Module(decl) => decl.present,
            ItemKind::Extension(_) | ItemKind::Class(_) => true,
            ItemKind::Type(_) | ItemKind::ModuleType(_) | ItemKind::ClassType(_) => false,
        }
    }
}
