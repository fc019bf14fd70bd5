//! Expansion of module types, and strengthening: what a path adds to its module's type.

use std::rc::Rc;

use mlc_base::with_stack;

use crate::*;

impl Types {
    /// Expands names of module types.
    pub fn scrape(&mut self, env: Env, ty: &ModuleType) -> ModuleType {
        let mut ty = ty.clone();
        while let ModuleType::Ident(path) = ty
            && let Some(definition) = self.find_module_type(env, path).and_then(|d| d.ty.clone())
        {
            ty = definition;
        }
        ty
    }

    /// Expands aliases too, and also returns the module that the last alias named.
    pub(crate) fn follow_aliases(
        &mut self,
        env: Env,
        ty: &ModuleType,
    ) -> (ModuleType, Option<Path>) {
        let (mut ty, mut target) = (self.scrape(env, ty), None);
        while let ModuleType::Alias(path) = ty
            && let Some(decl) = self.find_module(env, path)
        {
            (ty, target) = (self.scrape(env, &decl.ty), Some(path));
        }
        (ty, target)
    }

    /// Expands aliases too, to the strengthened type of their target.
    pub fn scrape_alias(&mut self, env: Env, ty: &ModuleType) -> ModuleType {
        match self.follow_aliases(env, ty) {
            (ty, Some(target)) => self.strengthen(env, &ty, target, true),
            (ty, None) => ty,
        }
    }

    /// Makes the abstract types equal to those of `path`; submodules become aliases if `aliasable`.
    pub fn strengthen(
        &mut self,
        env: Env,
        ty: &ModuleType,
        path: Path,
        aliasable: bool,
    ) -> ModuleType {
        with_stack(|| match self.scrape(env, ty) {
            ModuleType::Signature(signature) => {
                ModuleType::Signature(self.strengthen_signature(env, &signature, path, aliasable))
            }
            ModuleType::Functor(functor) => {
                let FunctorParam::Named(ident, param) = &functor.param else {
                    return ModuleType::Functor(functor);
                };
                let ident = ident.unwrap_or_else(|| self.fresh_ident("Arg", self.path_scope(path)));
                let env = self.add_plain_parameter(env, ident, param);
                let argument = self.ident_path(ident);
                let applied = self.apply_path(path, argument);
                let result = self.strengthen(env, &functor.result, applied, false);
                let param = FunctorParam::Named(Some(ident), param.clone());
                ModuleType::Functor(Rc::new(FunctorType { param, result }))
            }
            other => other,
        })
    }

    fn strengthen_signature(
        &mut self,
        mut env: Env,
        signature: &Signature,
        module: Path,
        aliasable: bool,
    ) -> Signature {
        let mut items = Vec::new();
        for item in &self.items(signature) {
            let own_path = |types: &mut Types| types.dot_path(module, item.ident.name);
            let kind = match &item.kind {
                ItemKind::Type(decl)
                    if decl.is_abstract() && item.ident.name.ends_with(ROW_SUFFIX) =>
                {
                    continue;
                }
                ItemKind::Type(decl)
                    if decl.manifest.is_none() || (decl.private && decl.is_abstract()) =>
                {
                    let path = own_path(self);
                    let manifest = Some(self.generic_constr(path, decl.params.clone()));
                    let private = decl.private && !decl.is_abstract();
                    ItemKind::Type(Rc::new(TypeDecl { manifest, private, ..(**decl).clone() }))
                }
                ItemKind::Module(decl) => {
                    let path = own_path(self);
                    let ty = match &decl.ty {
                        ModuleType::Alias(_) => decl.ty.clone(),
                        _ if aliasable => ModuleType::Alias(path),
                        ty => self.strengthen(env, ty, path, false),
                    };
                    env = self.add_item(env, item.ident, item.kind.clone());
                    ItemKind::Module(Rc::new(ModuleDecl { ty, ..(**decl).clone() }))
                }
                ItemKind::ModuleType(decl) => {
                    env = self.add_item(env, item.ident, item.kind.clone());
                    // A definition is kept where the path may later vanish with a functor's argument.
                    let kept = decl.ty.clone().filter(|_| !aliasable);
                    let ty = Some(kept.unwrap_or_else(|| ModuleType::Ident(own_path(self))));
                    ItemKind::ModuleType(Rc::new(ModuleTypeDecl { ty, meta: decl.meta.clone() }))
                }
                other => other.clone(),
            };
            items.push(Item { kind, ..*item });
        }
        Signature::new(items)
    }
}
