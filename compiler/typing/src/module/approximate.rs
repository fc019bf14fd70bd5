//! A first look at the signatures of recursive modules: which types, modules and module types they
//! have. Every type is abstract, and values are left out.

use std::rc::Rc;

use mlc_base::with_stack;
use mlc_syntax::{
    self as syntax, FunctorParameter, ModuleDeclaration, ModuleTypeDeclaration, ModuleTypeKind,
    SignatureItem, SignatureItemKind as Kind, WithConstraint,
};
use mlc_types::{
    Env, FunctorParam, Item, ItemKind, Meta, ModuleDecl, ModuleType, ModuleTypeDecl, Signature,
    Variance,
};

use super::exports::Exports;
use super::module_type::functor_type;
use crate::{Res, Typer};

impl Typer {
    pub(super) fn approximate_type_of_module(
        &mut self,
        env: Env,
        syntax: &syntax::ModuleType,
    ) -> Res<ModuleType> {
        with_stack(|| match &syntax.kind {
            ModuleTypeKind::Signature(items) => {
                Ok(ModuleType::Signature(self.approximate_signature(env, items)?))
            }
            ModuleTypeKind::Functor(FunctorParameter::Unit, result) => {
                Ok(functor_type(FunctorParam::Unit, self.approximate_type_of_module(env, result)?))
            }
            ModuleTypeKind::Functor(FunctorParameter::Named(name, param), result) => {
                let ty = self.approximate_type_of_module(env, param)?;
                let scope = self.types.new_scope();
                let ident = name.value.map(|name| self.types.fresh_ident(name, scope));
                let inner =
                    ident.map_or(env, |ident| self.types.add_plain_parameter(env, ident, &ty));
                Ok(functor_type(
                    FunctorParam::Named(ident, ty),
                    self.approximate_type_of_module(inner, result)?,
                ))
            }
            ModuleTypeKind::With(base, constraints) => {
                let ty = self.approximate_type_of_module(env, base)?;
                for constraint in constraints {
                    if let WithConstraint::Module(_, target)
                    | WithConstraint::ModuleSubst(_, target) = constraint
                    {
                        self.alias_target(env, target)?;
                    }
                }
                Ok(ty)
            }
            _ => self.module_type(env, syntax),
        })
    }

    fn approximate_signature(&mut self, mut env: Env, syntax: &[SignatureItem]) -> Res<Signature> {
        let mut all = Vec::new();
        for item in syntax {
            let items = self.approximate_item(&mut env, item)?;
            env = self.types.add_items(env, &items);
            all.extend(items);
        }
        Ok(Signature::new(all))
    }

    /// What the item exports; what it only brings into scope goes to `env`.
    fn approximate_item(&mut self, env: &mut Env, item: &SignatureItem) -> Res<Vec<Item>> {
        match &item.kind {
            Kind::Type(_, group) => {
                let item = |one: &syntax::TypeDeclaration| {
                    let mut decl = self.abstract_declaration(one.params.len(), Meta::NONE);
                    if !matches!(one.kind, syntax::TypeKind::Abstract) {
                        decl.variance =
                            decl.variance.iter().map(|&v| v | Variance::INJECTIVE).collect();
                    }
                    self.new_item(one.name.value, ItemKind::Type(Rc::new(decl)))
                };
                return Ok(group.iter().map(item).collect());
            }
            Kind::Module(one) => return self.approximate_modules(*env, std::slice::from_ref(one)),
            Kind::RecModule(group) => return self.approximate_modules(*env, group),
            Kind::ModuleType(syntax) => {
                return Ok(vec![self.approximate_module_type(*env, syntax)?]);
            }
            Kind::Include(syntax) => {
                let ty = self.approximate_type_of_module(*env, &syntax.module)?;
                return Ok(self.enter_items(*env, &ty, syntax.module.span)?.0.to_vec());
            }
            Kind::Class(group) | Kind::ClassType(group) => {
                return self.approximate_classes(*env, group);
            }
            Kind::ModuleSubst(syntax) => {
                *env = self.module_substitution(*env, &mut Exports::default(), syntax)?;
            }
            Kind::ModuleTypeSubst(syntax) => {
                let item = self.approximate_module_type(*env, syntax)?;
                *env = self.bind(*env, &item);
            }
            Kind::Open(syntax) => *env = self.open_description(*env, syntax)?,
            _ => {}
        }
        Ok(Vec::new())
    }

    fn approximate_modules(&mut self, env: Env, group: &[ModuleDeclaration]) -> Res<Vec<Item>> {
        let mut items = Vec::new();
        for syntax in group {
            let Some(name) = syntax.name.value else { continue };
            let ty = self.approximate_type_of_module(env, &syntax.ty)?;
            let decl =
                ModuleDecl { present: !matches!(ty, ModuleType::Alias(_)), ty, meta: Meta::NONE };
            items.push(self.new_item(name, ItemKind::Module(Rc::new(decl))));
        }
        Ok(items)
    }

    fn approximate_module_type(&mut self, env: Env, syntax: &ModuleTypeDeclaration) -> Res<Item> {
        let ty =
            syntax.ty.as_ref().map(|ty| self.approximate_type_of_module(env, ty)).transpose()?;
        let decl = ModuleTypeDecl { ty, meta: Meta::NONE };
        Ok(self.new_item(syntax.name.value, ItemKind::ModuleType(Rc::new(decl))))
    }
}
