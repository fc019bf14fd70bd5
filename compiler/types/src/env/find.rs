//! Finding what a path stands for, its normal form, and where it lies at run time.

use std::rc::Rc;

use mlc_base::{Symbol, with_stack};

use super::module::{Shape, Structure};
use super::{Entry, Module};
use crate::members::TypeEntry;
use crate::*;

impl Types {
    fn find(&mut self, env: Env, namespace: Namespace, path: Path) -> Option<Entry> {
        match self.path_kind(path) {
            PathKind::Ident(ident) if ident.is_unit() => {
                self.unit_or_fail(ident.name).map(Entry::Module)
            }
            PathKind::Ident(ident) => self.scopes.entry_of(env, ident).cloned(),
            PathKind::Dot(parent, name) => {
                self.structure_at(env, parent)?.member(self, namespace, name)
            }
            PathKind::Apply(functor, argument) => {
                self.module_at(env, functor)?.apply(self, env, argument).map(Entry::Module)
            }
            PathKind::InlineRecord(owner, name) => {
                let constructor = self.constructor_of(env, owner, name)?;
                self.inline_record_entry(path, &constructor)
            }
            PathKind::ExtensionRecord(extension) => {
                let constructor = self.find_extension(env, extension)?;
                self.inline_record_entry(path, &constructor)
            }
        }
    }

    fn inline_record_entry(&mut self, path: Path, constructor: &Constructor) -> Option<Entry> {
        let decl = constructor.inline_record.as_ref()?;
        let slot = self.scopes.inline_records.entry(Rc::as_ptr(decl));
        Some(Entry::Type(slot.or_insert_with(|| TypeEntry::new(path, decl.clone())).clone()))
    }

    pub(super) fn module_at(&mut self, env: Env, path: Path) -> Option<Rc<Module>> {
        match with_stack(|| self.find(env, Namespace::Module, path))? {
            Entry::Module(module) => Some(module),
            _ => None,
        }
    }

    pub(super) fn structure_at(&mut self, env: Env, path: Path) -> Option<Rc<Structure>> {
        match self.module_at(env, path)?.shape(self) {
            Shape::Structure(structure) => Some(structure.clone()),
            _ => None,
        }
    }

    fn type_at(&mut self, env: Env, path: Path) -> Option<Rc<TypeEntry>> {
        if let Some(entry) = self.scopes.equation(env, path) {
            return Some(entry.clone());
        }
        match self.find(env, Namespace::Type, path)? {
            Entry::Type(entry) => Some(entry),
            _ => None,
        }
    }

    pub fn find_value(&mut self, env: Env, path: Path) -> Option<Rc<ValueDecl>> {
        match self.find(env, Namespace::Value, path)? {
            Entry::Value(decl) => Some(decl),
            _ => None,
        }
    }

    pub fn find_type(&mut self, env: Env, path: Path) -> Option<Rc<TypeDecl>> {
        Some(self.type_at(env, path)?.decl.clone())
    }

    pub fn find_extension(&mut self, env: Env, path: Path) -> Option<Rc<Constructor>> {
        match self.path_kind(path) {
            PathKind::Dot(parent, name) => {
                let structure = self.structure_at(env, parent)?;
                let index = self.extension_index(&structure, name)?;
                structure.entry(self, index).into_extension()
            }
            _ => self.find(env, Namespace::Constructor, path)?.into_extension(),
        }
    }

    /// A later variant type may have a constructor of the same name.
    fn extension_index(&mut self, structure: &Structure, name: Symbol) -> Option<u32> {
        let mut indices = structure.indices(Namespace::Constructor, name).iter().rev().copied();
        indices.find(|&index| matches!(structure.entry(self, index), Entry::Extension(_)))
    }

    /// As declared, not strengthened. Also for `F(X)`.
    pub fn find_module(&mut self, env: Env, path: Path) -> Option<Rc<ModuleDecl>> {
        Some(self.module_at(env, path)?.decl.clone())
    }

    pub fn find_module_type(&mut self, env: Env, path: Path) -> Option<Rc<ModuleTypeDecl>> {
        match self.find(env, Namespace::ModuleType, path)? {
            Entry::ModuleType(decl) => Some(decl),
            _ => None,
        }
    }

    pub fn find_class(&mut self, env: Env, path: Path) -> Option<Rc<ClassDecl>> {
        match self.find(env, Namespace::Class, path)? {
            Entry::Class(decl) => Some(decl),
            _ => None,
        }
    }

    pub fn find_class_type(&mut self, env: Env, path: Path) -> Option<Rc<ClassTypeDecl>> {
        match self.find(env, Namespace::ClassType, path)? {
            Entry::ClassType(decl) => Some(decl),
            _ => None,
        }
    }

    /// The class type that declared the object type `path`.
    pub fn class_type_of_object(&mut self, env: Env, path: Path) -> Option<Rc<ClassTypeDecl>> {
        let class_type = match self.path_kind(path) {
            PathKind::Ident(ident) => self.resolve_name(env, Namespace::ClassType, ident.name)?,
            _ => path,
        };
        self.find_class_type(env, class_type).filter(|decl| decl.path == path)
    }

    /// In the order of declaration; empty unless the type is a variant. Cached.
    pub fn constructors_of(&mut self, env: Env, type_path: Path) -> List<Rc<Constructor>> {
        let entry = self.type_at(env, type_path);
        entry.map(|entry| entry.members(self).constructors.clone()).unwrap_or_default()
    }

    /// The constructor of that name of a variant type, in constant time.
    pub fn constructor_of(
        &mut self,
        env: Env,
        type_path: Path,
        name: Symbol,
    ) -> Option<Rc<Constructor>> {
        self.type_at(env, type_path)?.constructor(self, name)
    }

    /// Also for inline records. Cached.
    pub fn record_of(&mut self, env: Env, type_path: Path) -> Option<Rc<Record>> {
        self.type_at(env, type_path)?.members(self).record.clone()
    }

    pub fn label_of(&mut self, env: Env, type_path: Path, name: Symbol) -> Option<Label> {
        self.type_at(env, type_path)?.label(self, name)
    }

    /// False if the path is, or is inside, a functor's parameter or application.
    pub fn is_aliasable(&mut self, env: Env, module: Path) -> bool {
        let root = self.scopes.entry_of(env, self.path_head(module));
        !self.path_has_application(module)
            && !matches!(root, Some(Entry::Module(root)) if root.is_parameter)
    }

    /// Expands names of module types and aliases. Also gives the module that the last alias named.
    pub(crate) fn follow_aliases(
        &mut self,
        env: Env,
        ty: &ModuleType,
    ) -> (ModuleType, Option<Path>) {
        let (mut ty, mut target) = (self.scrape(env, ty), None);
        while let ModuleType::Alias(path) = ty
            && let Some(module) = self.module_at(env, path)
        {
            (ty, target) = (self.scrape(env, &module.ty()), Some(path));
        }
        (ty, target)
    }

    /// The type that `path` names, through module aliases and re-exports.
    pub fn original_type(&mut self, env: Env, mut path: Path) -> Path {
        loop {
            let manifest = self.find_type(env, path).and_then(|decl| decl.manifest);
            let next = match manifest.and_then(|manifest| self.constr_path(manifest)) {
                Some(next) => next,
                None => self.normalize_path(env, path),
            };
            if next == path {
                return path;
            }
            path = next;
        }
    }

    /// Follows module aliases.
    pub fn normalize_module_path(&mut self, env: Env, module: Path) -> Path {
        self.normal_module(env, module).0
    }

    /// The normal path, and its module unless that is a unit, which need not be read for this.
    fn normal_module(&mut self, env: Env, path: Path) -> (Path, Option<Rc<Module>>) {
        with_stack(|| {
            let (path, module) = match self.path_kind(path) {
                PathKind::Ident(ident) if ident.is_unit() => return (path, None),
                PathKind::Apply(functor, argument) => {
                    let functor = self.normalize_module_path(env, functor);
                    let argument = self.normalize_module_path(env, argument);
                    let path = self.apply_path(functor, argument);
                    (path, self.module_at(env, path))
                }
                PathKind::Dot(parent, name) => {
                    let (parent, module) = self.normal_module(env, parent);
                    let module = module.or_else(|| self.module_at(env, parent));
                    (
                        self.dot_path(parent, name),
                        module.and_then(|module| module.submodule(self, name)),
                    )
                }
                _ => (path, self.module_at(env, path)),
            };
            match module.as_ref().and_then(|module| module.target) {
                Some(target) if target != path => self.normal_module(env, target),
                _ => (path, module),
            }
        })
    }

    /// Follows module aliases in the prefix of the path of any other item.
    pub fn normalize_path(&mut self, env: Env, path: Path) -> Path {
        let kind = self.path_kind(path);
        let normal = match kind {
            PathKind::Ident(_) | PathKind::Apply(..) => return path,
            PathKind::Dot(parent, name) => {
                PathKind::Dot(self.normalize_module_path(env, parent), name)
            }
            PathKind::InlineRecord(owner, name) => {
                PathKind::InlineRecord(self.normalize_path(env, owner), name)
            }
            PathKind::ExtensionRecord(owner) => {
                PathKind::ExtensionRecord(self.normalize_path(env, owner))
            }
        };
        if normal == kind { path } else { self.path(normal) }
    }

    /// Also follows `module type S = T`.
    pub fn normalize_module_type_path(&mut self, env: Env, mut path: Path) -> Path {
        loop {
            path = self.normalize_path(env, path);
            match self.find_module_type(env, path).as_ref().and_then(|decl| decl.ty.as_ref()) {
                Some(&ModuleType::Ident(next)) if next != path => path = next,
                _ => return path,
            }
        }
    }

    /// For a `Value` that is no primitive, a `Module`, a `Class`, or an extension `Constructor`.
    /// Absent aliases are followed. `None` if an interface on the way is missing.
    pub fn address(&mut self, env: Env, namespace: Namespace, path: Path) -> Option<Address> {
        let is_unit = self.path_ident(path).is_some_and(|ident| ident.is_unit());
        if namespace == Namespace::Module
            && !is_unit
            && let Some(module) = self.module_at(env, path)
            && let (false, Some(target)) = (module.decl.present, module.target)
        {
            return with_stack(|| self.address(env, namespace, target));
        }
        match self.path_kind(path) {
            PathKind::Ident(root) => Some(Address { root, fields: Vec::new() }),
            PathKind::Dot(parent, name) => {
                let structure = self.structure_at(env, parent)?;
                let index = match namespace {
                    Namespace::Constructor => self.extension_index(&structure, name)?,
                    _ => *structure.indices(namespace, name).last()?,
                };
                let mut address = with_stack(|| self.address(env, Namespace::Module, parent))?;
                address.fields.push(structure.layout.positions[index as usize]);
                Some(address)
            }
            _ => None,
        }
    }
}

impl Entry {
    fn into_extension(self) -> Option<Rc<Constructor>> {
        match self {
            Entry::Extension(constructor) => Some(constructor),
            _ => None,
        }
    }
}
