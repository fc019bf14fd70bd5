//! Destructive substitution (`:=`): what replaces the item, and when it cannot be removed.

use std::rc::Rc;

use mlc_base::{Diagnostic, Span};
use mlc_types::{
    Env, FunctorParam, Item, ModuleType, Path, PathKind, Subst, TypeDecl, TypeKind, Types,
};

use super::walk::{applications_in, kinds_in, module_type_in};
use crate::inclusion::Inclusion;
use crate::{Res, Typer};

pub(super) enum Replacement {
    Type(Rc<TypeDecl>),
    Module(Path),
    ModuleType(ModuleType),
}

/// What a constraint does to an item, if it is destructive.
pub(super) struct Removal {
    /// The item's path from each enclosing signature, innermost first.
    pub paths: Vec<Path>,
    pub replacement: Replacement,
}

impl Typer {
    /// Adds to `subst` what stands for an item that is removed.
    pub(super) fn replace(&mut self, subst: &mut Subst, removal: &Removal, span: Span) -> Res<()> {
        for &path in &removal.paths {
            match &removal.replacement {
                Replacement::Type(decl) => {
                    self.replace_type_by_manifest(subst, path, decl, span)?
                }
                Replacement::Module(target) => subst.add_module(path, *target),
                Replacement::ModuleType(ty) => subst.add_module_type(path, ty.clone()),
            }
        }
        Ok(())
    }

    /// Checks that what is left of a signature can do without an item.
    pub(super) fn check_removal(
        &mut self,
        env: Env,
        items: &[Item],
        Removal { paths, replacement }: &Removal,
        span: Span,
    ) -> Res<()> {
        if paths.len() > 1 {
            let inner = self.types.add_items(env, items);
            self.walk_items(inner, items, &mut |typer, env, item| {
                typer.refuse_uses_of_owners(env, item, paths, span)
            })?;
        }
        if matches!(replacement, Replacement::ModuleType(ty) if !matches!(ty, ModuleType::Ident(_)))
        {
            self.refuse_packages_of(env, items, paths, span)?;
        }
        Ok(())
    }

    pub(super) fn replace_type_by_manifest(
        &mut self,
        subst: &mut Subst,
        path: Path,
        decl: &TypeDecl,
        span: Span,
    ) -> Res<()> {
        let Some(manifest) = decl.manifest else { return Ok(()) };
        if let TypeKind::Constr(target, args) = self.types.kind(manifest)
            && args.len() == decl.params.len()
            && args.iter().zip(&decl.params).all(|(&arg, &param)| self.types.same(arg, param))
        {
            subst.add_type(path, target);
        } else if self.types.are_constrained(&decl.params) {
            let message = "A type with constraints can only be replaced by another type's name";
            return Err(Diagnostic::error(span, message));
        } else {
            subst.add_type_function(path, decl.params.clone(), manifest);
        }
        Ok(())
    }

    /// A package needs a name for its module type.
    pub(super) fn refuse_packages_of(
        &mut self,
        env: Env,
        items: &[Item],
        paths: &[Path],
        span: Span,
    ) -> Res<()> {
        self.walk_items(env, items, &mut |typer, _, item| {
            let packed = kinds_in(&mut typer.types, item).into_iter().find_map(|kind| match kind {
                TypeKind::Package(path, _) if paths.contains(&path) => Some(path),
                _ => None,
            });
            let Some(packed) = packed else { return Ok(()) };
            let (removed, user) = (typer.types.path_last(packed), item.ident.name);
            let message = format!("The module type {removed} cannot be removed: {user} packs it");
            Err(Diagnostic::error(span, message))
        })
    }

    /// A module that loses an item may not have an alias, nor be an argument that needs the item.
    fn refuse_uses_of_owners(
        &mut self,
        env: Env,
        item: &Item,
        paths: &[Path],
        span: Span,
    ) -> Res<()> {
        let is_owner =
            |types: &Types, module| paths.iter().any(|&path| is_inside(types, path, module));
        if let Some(&ModuleType::Alias(target)) = module_type_in(item)
            && is_owner(&self.types, target)
        {
            let (owner, alias) = (self.types.path_name(target), item.ident.name);
            let message =
                format!("This substitution changes {owner}, which {alias} is an alias of");
            return Err(Diagnostic::error(span, message));
        }
        for (functor, argument) in applications_in(&mut self.types, item) {
            if is_owner(&self.types, argument) {
                self.recheck_application(env, functor, argument, span)?;
            }
        }
        Ok(())
    }

    fn recheck_application(
        &mut self,
        env: Env,
        functor: Path,
        argument: Path,
        span: Span,
    ) -> Res<()> {
        let [Some(own), Some(given)] = [functor, argument].map(|p| self.types.find_module(env, p))
        else {
            return Ok(());
        };
        let ModuleType::Functor(ty) = self.types.scrape_alias(env, &own.ty) else { return Ok(()) };
        let FunctorParam::Named(_, param) = &ty.param else { return Ok(()) };
        let outcome =
            Inclusion::new(&mut self.types).named_module(env, argument, &given.ty, param, true);
        outcome.map(drop).map_err(|difference| {
            let (functor, argument) =
                (self.types.path_name(functor), self.types.path_name(argument));
            difference.to_error(
                span,
                &format!("This substitution makes {functor}({argument}) ill typed."),
            )
        })
    }
}

/// Whether `path` is `module.x`, `module.M.x`, and so on.
fn is_inside(types: &Types, mut path: Path, module: Path) -> bool {
    while let PathKind::Dot(parent, _) = types.path_kind(path) {
        if parent == module {
            return true;
        }
        path = parent;
    }
    false
}
