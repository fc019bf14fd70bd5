//! Signatures, item by item.

use std::rc::Rc;

use mlc_base::{Diagnostic, Span};
use mlc_syntax::{
    ModuleDeclaration, ModuleSubstitution, PrivateFlag, RecFlag, SignatureItem,
    SignatureItemKind as Kind, TypeDeclaration, TypeKind,
};
use mlc_types::{
    Env, Group, Item, ItemKind, ModuleDecl, ModuleType, Namespace, Path, Rescope, Signature,
};

use super::exports::Exports;
use super::recursive::RecursiveDeclaration;
use crate::attributes::extension_error;
use crate::decl::{extension_item, extension_items};
use crate::{Res, Typer};

/// What has been read of a signature.
#[derive(Default)]
struct PartialSignature {
    exports: Exports,
    /// The module types that `:=` replaces by one without a name, which cannot be packed.
    unnamed: Vec<Path>,
    /// The types and module types declared by `:=`.
    replaced: Vec<Item>,
}

impl Typer {
    pub(crate) fn signature(&mut self, mut env: Env, items: &[SignatureItem]) -> Res<Signature> {
        let mut partial = PartialSignature::default();
        self.within_signature(|typer| {
            typer.with_warning_scope(|typer| -> Res<()> {
                for item in items {
                    let outcome = typer.signature_item(env, item, &mut partial);
                    env = typer.unless_fatal(item.span, outcome)?;
                }
                Ok(())
            })
        })?;
        if !partial.unnamed.is_empty() {
            for item in partial.replaced.iter().chain(&partial.exports.items()) {
                self.refuse_packages_of(
                    env,
                    std::slice::from_ref(item),
                    &partial.unnamed,
                    item.kind.meta().span,
                )?;
            }
        }
        Ok(partial.exports.finish(&mut self.types, env)?.signature)
    }

    fn signature_item(
        &mut self,
        env: Env,
        item: &SignatureItem,
        partial: &mut PartialSignature,
    ) -> Res<Env> {
        let exports = &mut partial.exports;
        let (items, env) = match &item.kind {
            Kind::Value(syntax) => {
                let item = self.value_description(env, syntax)?;
                return self.declare(env, exports, item);
            }
            Kind::Type(rec, group) => self.type_declarations(env, *rec, group)?,
            Kind::TypeSubst(group) => return self.type_substitutions(env, partial, group),
            Kind::TypeExtension(syntax) => {
                let (extensions, env) = self.type_extension(env, syntax, false)?;
                (extension_items(&extensions), env)
            }
            Kind::Exception(syntax) => {
                let (extension, env) = self.exception(env, syntax)?;
                (vec![extension_item(&extension, Group::Alone)], env)
            }
            Kind::Module(syntax) => return self.module_declaration(env, exports, syntax),
            Kind::ModuleSubst(syntax) => return self.module_substitution(env, exports, syntax),
            Kind::RecModule(group) => {
                let group: Vec<_> =
                    group.iter().map(RecursiveDeclaration::of_declaration).collect();
                self.recursive_module_declarations(env, &group)?
            }
            Kind::ModuleType(syntax) => {
                let item = self.module_type_declaration(env, syntax)?;
                return self.declare(env, exports, item);
            }
            Kind::ModuleTypeSubst(syntax) => {
                let declared = self.module_type_declaration(env, syntax)?;
                return Ok(self.module_type_substitution(env, partial, &declared));
            }
            Kind::Open(syntax) => return self.open_description(env, syntax),
            Kind::Include(syntax) => {
                let ty = self.with_warning_attributes(&syntax.attributes, |typer| {
                    typer.module_type(env, &syntax.module)
                })?;
                let (items, env) = self.enter_items(env, &ty, syntax.module.span)?;
                return exports.include(&items, item.span).map(|()| env);
            }
            Kind::Class(group) => self.class_descriptions(env, group)?,
            Kind::ClassType(group) => self.class_type_declarations(env, group)?,
            Kind::Attribute(attribute) => {
                self.floating_attribute(attribute);
                return Ok(env);
            }
            Kind::Extension(extension, _) => return Err(extension_error(extension)),
        };
        exports.declare_all(items).map(|()| env)
    }

    pub(super) fn declare(&mut self, env: Env, exports: &mut Exports, item: Item) -> Res<Env> {
        let env = self.bind(env, &item);
        exports.declare_all([item]).map(|()| env)
    }

    fn module_declaration(
        &mut self,
        env: Env,
        exports: &mut Exports,
        syntax: &ModuleDeclaration,
    ) -> Res<Env> {
        let ty = self.with_warning_attributes(&syntax.attributes, |typer| {
            typer.module_type(env, &syntax.ty)
        })?;
        if let ModuleType::Alias(path) = ty {
            self.require_aliasable(env, path, syntax.span)?;
        }
        let Some(name) = syntax.name.value else { return Ok(env) };
        let meta = self.declaration_meta(syntax.span, &syntax.attributes);
        self.with_warning_attributes(&syntax.attributes, |typer| {
            typer.watch_module(name, &meta);
        });
        let decl = ModuleDecl { present: !matches!(ty, ModuleType::Alias(_)), ty, meta };
        let item = self.new_item(name, ItemKind::Module(Rc::new(decl)));
        self.declare(env, exports, item)
    }

    pub(super) fn require_aliasable(&mut self, env: Env, path: Path, span: Span) -> Res<()> {
        if self.types.is_aliasable(env, path) {
            return Ok(());
        }
        let name = self.types.path_name(path);
        let message = format!("The module {name} cannot be aliased");
        Err(Diagnostic::error(span, message)
            .hint("Functor parameters, applications and recursive modules have no aliases."))
    }

    /// `type t := ...`
    fn type_substitutions(
        &mut self,
        env: Env,
        partial: &mut PartialSignature,
        group: &[TypeDeclaration],
    ) -> Res<Env> {
        let is_plain = |one: &&TypeDeclaration| {
            matches!(one.kind, TypeKind::Abstract) && one.private == PrivateFlag::Public
        };
        if let Some(other) = group.iter().find(|one| !is_plain(one)) {
            return Err(Diagnostic::error(other.span, "Only a type expression may follow :="));
        }
        let (items, env) = self.type_declarations(env, RecFlag::Nonrecursive, group)?;
        let subst = partial.exports.substitution();
        for item in &items {
            if let ItemKind::Type(decl) = &item.kind {
                let path = self.types.ident_path(item.ident);
                let decl = self.types.substitute_type_decl(subst, decl);
                self.replace_type_by_manifest(subst, path, &decl, decl.meta.span)?;
            }
        }
        partial.replaced.extend(items);
        Ok(env)
    }

    /// `module M := N`
    pub(super) fn module_substitution(
        &mut self,
        env: Env,
        exports: &mut Exports,
        syntax: &ModuleSubstitution,
    ) -> Res<Env> {
        let (path, target) =
            self.types.lookup_module(env, &syntax.manifest.value, syntax.manifest.span)?;
        let aliasable = self.types.is_aliasable(env, path);
        let ty = if aliasable { ModuleType::Alias(path) } else { target.ty.clone() };
        let meta = self.declaration_meta(syntax.span, &syntax.attributes);
        self.watch_module(syntax.name.value, &meta);
        let decl = ModuleDecl { ty, present: !aliasable, meta };
        let item = self.new_item(syntax.name.value, ItemKind::Module(Rc::new(decl)));
        let subst = exports.substitution();
        let path = self.types.substitute_path(subst, Namespace::Module, path);
        subst.add_module(self.types.ident_path(item.ident), path);
        Ok(self.bind(env, &item))
    }

    /// `module type S := ...`
    fn module_type_substitution(
        &mut self,
        env: Env,
        partial: &mut PartialSignature,
        item: &Item,
    ) -> Env {
        if let ItemKind::ModuleType(decl) = &item.kind
            && let Some(ty) = &decl.ty
        {
            let path = self.types.ident_path(item.ident);
            partial.replaced.push(item.clone());
            if !matches!(ty, ModuleType::Ident(name) if !partial.unnamed.contains(name)) {
                partial.unnamed.push(path);
            }
            let subst = partial.exports.substitution();
            let ty = self.types.substitute_module_type(subst, Rescope::Keep, ty);
            subst.add_module_type(path, ty);
        }
        self.bind(env, item)
    }
}
