//! Module types, and the declarations that name them.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashSet, Span, Symbol, Warning, with_stack};
use mlc_syntax::{
    self as syntax, FunctorParameter, Lid, ModuleExpr, ModuleExprKind, ModuleTypeDeclaration,
    ModuleTypeKind,
};
use mlc_types::{
    Env, FunctorParam, FunctorType, Item, ItemKind, ModuleDecl, ModuleType, ModuleTypeDecl,
    Namespace, Path, Rescope, Signature, Subst,
};

use super::Context;
use super::walk::applications_in;
use crate::attributes::{extension_error, has_attribute};
use crate::{Res, Typer};

pub(super) fn functor_type(param: FunctorParam, result: ModuleType) -> ModuleType {
    ModuleType::Functor(Rc::new(FunctorType { param, result }))
}

impl Typer {
    pub(super) fn module_type(&mut self, env: Env, syntax: &syntax::ModuleType) -> Res<ModuleType> {
        self.with_warning_attributes(&syntax.attributes, |typer| {
            with_stack(|| typer.module_type_kind(env, syntax))
        })
    }

    fn module_type_kind(&mut self, env: Env, syntax: &syntax::ModuleType) -> Res<ModuleType> {
        Ok(match &syntax.kind {
            ModuleTypeKind::Ident(name) => {
                let (path, _) = self.types.lookup_module_type(env, &name.value, name.span)?;
                self.check_applications(env, path, name.span)?;
                ModuleType::Ident(path)
            }
            ModuleTypeKind::Alias(name) => ModuleType::Alias(self.alias_target(env, name)?),
            ModuleTypeKind::Signature(items) => ModuleType::Signature(self.signature(env, items)?),
            ModuleTypeKind::Functor(param, result) => {
                let (param, inner) = self.functor_parameter(env, param)?;
                functor_type(param, self.module_type(inner, result)?)
            }
            ModuleTypeKind::With(base, constraints) => {
                let ty = self.module_type(env, base)?;
                let signature = self.expect_signature_type(env, &ty, base.span)?;
                let signature = self.apply_constraints(env, signature, constraints, syntax)?;
                ModuleType::Signature(self.renamed(&signature))
            }
            ModuleTypeKind::TypeOf(module) => self.module_type_of(env, module)?,
            ModuleTypeKind::Extension(extension) => return Err(extension_error(extension)),
        })
    }

    /// The target of `module M = N`, whose interface is not read under `-no-alias-deps`.
    pub(super) fn alias_target(&mut self, env: Env, name: &Lid) -> Res<Path> {
        let load = !self.options.no_alias_deps;
        let path = self.types.lookup_module_path(env, &name.value, name.span, load)?;
        if let Some(unit) = self.types.path_ident(path).filter(|ident| ident.is_unit() && !load)
            && self.warning_enabled(Warning::NoCmiFile)
            && !self.types.unit_exists(unit.name)
        {
            let message = format!("no .cmi file was found for the module {}.", unit.name);
            self.warn(name.span, Warning::NoCmiFile, message);
        }
        Ok(path)
    }

    /// The parameter, and the environment of the functor's body.
    pub(super) fn functor_parameter(
        &mut self,
        env: Env,
        syntax: &FunctorParameter,
    ) -> Res<(FunctorParam, Env)> {
        let FunctorParameter::Named(name, ty) = syntax else {
            return Ok((FunctorParam::Unit, env));
        };
        let ty = self.module_type(env, ty)?;
        let scope = self.types.new_scope();
        let Some(ident) = name.value.map(|name| self.types.fresh_ident(name, scope)) else {
            return Ok((FunctorParam::Named(None, ty), env));
        };
        let decl = ModuleDecl { ty: ty.clone(), present: true, meta: self.types.meta(name.span) };
        self.watch_parameter(ident.name, &decl.meta);
        let inner = self.types.add_parameter(env, ident, Rc::new(decl));
        Ok((FunctorParam::Named(Some(ident), ty), inner))
    }

    pub(super) fn module_type_declaration(
        &mut self,
        env: Env,
        syntax: &ModuleTypeDeclaration,
    ) -> Res<Item> {
        let ty = self.with_warning_attributes(&syntax.attributes, |typer| {
            let definition = |ty| typer.within_signature(|typer| typer.module_type(env, ty));
            syntax.ty.as_ref().map(definition).transpose()
        })?;
        let decl =
            ModuleTypeDecl { ty, meta: self.declaration_meta(syntax.span, &syntax.attributes) };
        Ok(self.new_item(syntax.name.value, ItemKind::ModuleType(Rc::new(decl))))
    }

    /// An item whose name no older type may mention.
    pub(super) fn new_item(&mut self, name: Symbol, kind: ItemKind) -> Item {
        let scope = self.types.new_scope();
        Item::new(self.types.fresh_ident(name, scope), kind)
    }

    pub(super) fn bind(&mut self, env: Env, item: &Item) -> Env {
        self.types.add_item(env, item.ident, item.kind.clone())
    }

    /// A copy whose items have new identifiers, of a new scope.
    pub(super) fn renamed(&mut self, signature: &Signature) -> Signature {
        let scope = Rescope::To(self.types.new_scope());
        self.types.substitute_signature(&Subst::default(), scope, signature)
    }

    pub(super) fn module_type_of(&mut self, env: Env, module: &ModuleExpr) -> Res<ModuleType> {
        let ty = match &module.kind {
            ModuleExprKind::Ident(name) => {
                let (path, decl) = self.types.lookup_module(env, &name.value, name.span)?;
                // What is reached through an alias is an alias too.
                let is_direct = self.types.normalize_path(env, path) == path;
                if is_direct { decl.ty.clone() } else { ModuleType::Alias(path) }
            }
            _ => self.module_expression(env, module, Context::DEFAULT)?.ty,
        };
        let ty = self.unaliased(env, &ty, has_attribute(&module.attributes, "remove_aliases"));
        self.refuse_weak_module(env, &ty, module.span)?;
        Ok(ty)
    }

    /// Replaces an alias by the type of its target; if `deeply`, in submodules too.
    pub(super) fn unaliased(&mut self, env: Env, ty: &ModuleType, deeply: bool) -> ModuleType {
        let ty = self.alias_expansion(env, ty);
        if !deeply {
            return self.with_absent_aliases(&ty);
        }
        // The types of an applied functor depend on which module its argument is.
        let mut arguments = HashSet::default();
        _ = self.walk_items_of(env, &ty, &mut |typer, _, item| {
            let applications = applications_in(&mut typer.types, item);
            arguments.extend(
                applications.into_iter().map(|(_, argument)| typer.types.path_last(argument)),
            );
            Ok(())
        });
        let ty = self.without_inner_aliases(env, ty, &arguments);
        self.with_absent_aliases(&ty)
    }

    /// In a written module type an alias takes no field, and a copied one must agree.
    fn with_absent_aliases(&mut self, ty: &ModuleType) -> ModuleType {
        with_stack(|| match ty {
            ModuleType::Ident(_) | ModuleType::Alias(_) => ty.clone(),
            ModuleType::Functor(functor) => {
                functor_type(functor.param.clone(), self.with_absent_aliases(&functor.result))
            }
            ModuleType::Signature(signature) => {
                let mut items = self.types.items(signature).to_vec();
                for item in &mut items {
                    if let ItemKind::Module(decl) = &mut item.kind {
                        let decl = Rc::make_mut(decl);
                        decl.ty = self.with_absent_aliases(&decl.ty);
                        decl.present = !matches!(decl.ty, ModuleType::Alias(_));
                    }
                }
                ModuleType::Signature(Signature::new(items))
            }
        })
    }

    fn alias_expansion(&mut self, env: Env, ty: &ModuleType) -> ModuleType {
        let &ModuleType::Alias(path) = ty else { return ty.clone() };
        let path = self.types.normalize_module_path(env, path);
        match self.types.find_module(env, path) {
            Some(target) => self.types.strengthen(env, &target.ty, path, false),
            None => ty.clone(),
        }
    }

    fn without_inner_aliases(
        &mut self,
        env: Env,
        ty: ModuleType,
        kept: &HashSet<Symbol>,
    ) -> ModuleType {
        let ModuleType::Signature(signature) = &ty else { return ty };
        let inner = self.types.add_signature(env, signature);
        let mut items = self.types.items(signature).to_vec();
        for item in items.iter_mut().filter(|item| !kept.contains(&item.ident.name)) {
            if let ItemKind::Module(decl) = &mut item.kind {
                let decl = Rc::make_mut(decl);
                let ty = self.alias_expansion(inner, &decl.ty);
                decl.ty = with_stack(|| self.without_inner_aliases(inner, ty, kept));
            }
        }
        ModuleType::Signature(Signature::new(items))
    }

    pub(crate) fn expect_signature_type(
        &mut self,
        env: Env,
        ty: &ModuleType,
        span: Span,
    ) -> Res<Signature> {
        let message = match self.types.scrape_alias(env, ty) {
            ModuleType::Signature(signature) => return Ok(signature),
            ModuleType::Functor(_) => "A functor stands here where a structure is needed".into(),
            ModuleType::Ident(path) => {
                let name = self.types.show_path(env, Namespace::ModuleType, path);
                format!("The module type {name} is abstract, so its items are not known")
            }
            ModuleType::Alias(path) => return Err(self.missing_alias_target(path, span)),
        };
        Err(Diagnostic::error(span, message))
    }

    pub(super) fn missing_alias_target(&mut self, path: Path, span: Span) -> Box<Diagnostic> {
        let name = self.types.path_name(path);
        Diagnostic::error(span, format!("This is an alias for the module {name}, which is missing"))
    }
}
