//! Expansion of module types, and strengthening: what a path adds to its module's type.

use std::cell::OnceCell;
use std::rc::Rc;

use mlc_base::with_stack;

use crate::signature::Source;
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
        env: Env,
        signature: &Signature,
        module: Path,
        aliasable: bool,
    ) -> Signature {
        let strengthening = Strengthening { env, inner_env: OnceCell::new(), module, aliasable };
        let lazy = Signature::from_source(Source::Strengthened(signature.clone(), strengthening));
        if !lazy.outline(self).layout.has_private_rows {
            return lazy;
        }
        // The types that had a private row are now plain abbreviations.
        let items = self.items(&lazy);
        Signature::new(items.iter().filter(|item| !item.is_private_row()).cloned().collect())
    }
}

/// What remains to be done to each item of a strengthened signature.
pub(crate) struct Strengthening {
    env: Env,
    /// With the signature's own modules and module types, once a submodule needs them.
    inner_env: OnceCell<Env>,
    module: Path,
    aliasable: bool,
}

impl Strengthening {
    pub fn apply(&self, types: &mut Types, signature: &Signature, item: &Item) -> ItemKind {
        let own_path = |types: &mut Types| types.dot_path(self.module, item.ident.name);
        match &item.kind {
            ItemKind::Type(decl)
                if decl.manifest.is_none() || (decl.private && decl.is_abstract()) =>
            {
                let path = own_path(types);
                let manifest = Some(types.generic_constr(path, decl.params.clone()));
                let private = decl.private && !decl.is_abstract();
                ItemKind::Type(Rc::new(TypeDecl { manifest, private, ..(**decl).clone() }))
            }
            ItemKind::Module(decl) if !matches!(decl.ty, ModuleType::Alias(_)) => {
                let path = own_path(types);
                let ty = if self.aliasable {
                    ModuleType::Alias(path)
                } else {
                    let env = self.inner_env(types, signature);
                    types.strengthen(env, &decl.ty, path, false)
                };
                ItemKind::Module(Rc::new(ModuleDecl { ty, ..(**decl).clone() }))
            }
            // A definition is kept where the path may later vanish with a functor's argument.
            ItemKind::ModuleType(decl) if decl.ty.is_none() || self.aliasable => {
                let ty = Some(ModuleType::Ident(own_path(types)));
                ItemKind::ModuleType(Rc::new(ModuleTypeDecl { ty, meta: decl.meta.clone() }))
            }
            other => other.clone(),
        }
    }

    fn inner_env(&self, types: &mut Types, signature: &Signature) -> Env {
        *self.inner_env.get_or_init(|| {
            let items = types.module_items(signature);
            types.add_items(self.env, &items)
        })
    }
}
