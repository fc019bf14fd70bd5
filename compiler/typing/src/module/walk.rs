//! A visit of every item inside a module type, each with its environment.

use mlc_base::with_stack;
use mlc_types::{
    Env, FunctorParam, Item, ItemKind, ModuleType, Path, PathKind, TypeId, TypeKind, Types,
};

use crate::decl::parts;
use crate::{Res, Typer};

type Visitor<'a> = &'a mut dyn FnMut(&mut Typer, Env, &Item) -> Res<()>;

impl Typer {
    /// Named module types and aliases are not entered.
    pub(super) fn walk_items_of(&mut self, env: Env, ty: &ModuleType, visit: Visitor) -> Res<()> {
        with_stack(|| match ty {
            ModuleType::Ident(_) | ModuleType::Alias(_) => Ok(()),
            ModuleType::Signature(signature) => {
                let inner = self.types.add_signature(env, signature);
                let items = self.types.items(signature);
                self.walk_items(inner, &items, visit)
            }
            ModuleType::Functor(functor) => {
                let mut inner = env;
                if let FunctorParam::Named(param, ty) = &functor.param {
                    self.walk_items_of(env, ty, visit)?;
                    inner =
                        param.map_or(env, |param| self.types.add_module(env, param, ty.clone()));
                }
                self.walk_items_of(inner, &functor.result, visit)
            }
        })
    }

    /// `env` has the items.
    pub(super) fn walk_items(&mut self, env: Env, items: &[Item], visit: Visitor) -> Res<()> {
        for item in items {
            visit(self, env, item)?;
            if let Some(ty) = module_type_in(item) {
                self.walk_items_of(env, ty, visit)?;
            }
        }
        Ok(())
    }
}

/// The type of a module, or the definition of a module type.
pub(super) fn module_type_in(item: &Item) -> Option<&ModuleType> {
    match &item.kind {
        ItemKind::Module(decl) => Some(&decl.ty),
        ItemKind::ModuleType(decl) => decl.ty.as_ref(),
        _ => None,
    }
}

/// The type expressions of an item. Those of a class are in the type that follows it.
fn types_in(item: &Item) -> Vec<TypeId> {
    match &item.kind {
        ItemKind::Value(decl) => vec![decl.ty],
        ItemKind::Type(decl) => [&decl.params[..], &parts(decl)].concat(),
        ItemKind::Extension(decl) => decl.args.types().chain(decl.result).collect(),
        ItemKind::Class(decl) => Vec::from_iter(decl.constructor),
        ItemKind::Module(_) | ItemKind::ModuleType(_) | ItemKind::ClassType(_) => Vec::new(),
    }
}

/// Of all the nodes in the item's types.
pub(super) fn kinds_in(types: &mut Types, item: &Item) -> Vec<TypeKind> {
    let mut kinds = Vec::new();
    for ty in types_in(item) {
        types.walk(ty, &mut |types, node| {
            kinds.push(types.kind(node));
            true
        });
    }
    kinds
}

/// The functors and arguments in the paths that the item mentions.
pub(super) fn applications_in(types: &mut Types, item: &Item) -> Vec<(Path, Path)> {
    let mut paths = Vec::new();
    if let Some(&(ModuleType::Alias(path) | ModuleType::Ident(path))) = module_type_in(item) {
        paths.push(path);
    }
    for kind in kinds_in(types, item) {
        if let TypeKind::Constr(path, _) | TypeKind::Package(path, _) = kind {
            paths.push(path);
        }
    }
    applications_along(types, paths)
}

/// Outermost first.
pub(super) fn applications_along(types: &Types, mut paths: Vec<Path>) -> Vec<(Path, Path)> {
    let mut applications = Vec::new();
    while let Some(path) = paths.pop() {
        match types.path_kind(path) {
            PathKind::Apply(functor, argument) => {
                applications.push((functor, argument));
                paths.extend([functor, argument]);
            }
            PathKind::Dot(parent, _) => paths.push(parent),
            _ => {}
        }
    }
    applications
}
