//! The type expression `(module S with type t = ...)`.

use std::rc::Rc;

use mlc_base::{Diagnostic, Span, Symbol};
use mlc_syntax::{Lid, Longident, PackageType};
use mlc_types::{Env, Item, ItemKind, List, ModuleType, TypeDecl, TypeId, TypeKind};

use super::Reading;
use crate::decl::abbreviation_immediacy;
use crate::inclusion::Inclusion;
use crate::module::constraint_names;
use crate::{Res, Typer};

impl Typer {
    pub(super) fn read_package(
        &mut self,
        reading: &mut Reading,
        env: Env,
        package: &PackageType,
    ) -> Res<TypeId> {
        let mut sorted = Vec::new();
        for (name, ty) in &package.constraints {
            sorted.push((constraint_names(name)?, name, ty));
        }
        sorted.sort_by(|a, b| a.0.cmp(&b.0));
        if let Some([_, (_, name, _)]) = sorted.array_windows().find(|[a, b]| a.0 == b.0) {
            let message = format!("The type {} is constrained twice", name.value);
            return Err(Diagnostic::error(package.span, message));
        }
        let Lid { value: name, span } = &package.path;
        let (path, _) = self.types.lookup_module_type(env, name, *span)?;
        let mut constraints = Vec::new();
        for (names, name, syntax) in sorted {
            let ty = self.read_type(reading, env, syntax)?;
            let place = (&name.value, package.span);
            self.check_package_constraint(env, &ModuleType::Ident(path), &names, ty, place)?;
            constraints.push((List::from(names), ty));
        }
        Ok(self.types.new_type(TypeKind::Package(path, constraints.into())))
    }

    /// The constrained type must be abstract, and `ty` a possible definition of it.
    fn check_package_constraint(
        &mut self,
        mut env: Env,
        module: &ModuleType,
        names: &[Symbol],
        ty: TypeId,
        (name, span): (&Longident, Span),
    ) -> Res<()> {
        let signature = self.expect_signature_type(env, module, span)?;
        let is_named = |item: &&Item| match item.kind {
            ItemKind::Module(_) => names.len() > 1 && item.ident.name == names[0],
            ItemKind::Type(_) => names.len() == 1 && item.ident.name == names[0],
            _ => false,
        };
        let items = self.types.items(&signature);
        let item = items.iter().find(is_named).ok_or_else(|| {
            Diagnostic::error(span, format!("The signature of this package has no type {name}"))
        })?;
        match &item.kind {
            ItemKind::Module(inner) => {
                env = self.types.add_signature(env, &signature);
                self.check_package_constraint(env, &inner.ty, &names[1..], ty, (name, span))
            }
            ItemKind::Type(decl) if decl.manifest.is_none() => {
                let mut new = TypeDecl::new_abstract(List::new(), decl.meta.clone());
                new.manifest = Some(ty);
                new.immediacy = abbreviation_immediacy(&mut self.types, env, ty);
                let path = self.types.ident_path(item.ident);
                let outcome = Inclusion::new(&mut self.types).type_decls(env, path, &new, decl);
                outcome.map_err(|reason| {
                    let new = Item::new(item.ident, ItemKind::Type(Rc::new(new)));
                    self.constraint_mismatch(env, span, &new, item, reason)
                })
            }
            _ => {
                let message = format!("The type {name} is already defined in this signature");
                Err(Diagnostic::error(span, message)
                    .hint("The constraints of a package apply to abstract types only."))
            }
        }
    }
}
