//! Comparison of the types of first-class modules.

use mlc_base::{Diagnostic, Symbol};

use crate::*;

pub type PackageConstraints = [(List<Symbol>, TypeId)];

/// Whether the first module type, under its constraints, is included in the second; if so,
/// whether the two have the same layout at run time. The constraints have no variables.
pub type InclusionCheck = fn(
    &mut Types,
    Env,
    (&ModuleType, &PackageConstraints),
    (&ModuleType, &PackageConstraints),
) -> Result<bool, Box<Diagnostic>>;

impl Types {
    /// Lets unification compare `(module S)` with `(module T)`. Functor applications in paths, as
    /// in `F(X).t`, are checked with it too, with no constraints.
    pub fn set_inclusion_check(&mut self, check: InclusionCheck) {
        self.inclusion_check = Some(check);
    }

    fn package(&self, ty: TypeId) -> (Path, List<(List<Symbol>, TypeId)>) {
        match self.kind(ty) {
            TypeKind::Package(path, constraints) => (path, constraints),
            _ => unreachable!("the caller saw a package"),
        }
    }

    /// Pairs the types that either package constrains. With `b_may_forget`, `b` need not say
    /// anything of those that `a` constrains.
    pub(super) fn package_constraint_pairs(
        &mut self,
        env: Env,
        a: TypeId,
        b: TypeId,
        b_may_forget: bool,
    ) -> Relation<Vec<(TypeId, TypeId)>> {
        let (left, right) = (self.package(a).1, self.package(b).1);
        let only_right = right.iter().filter(|(name, _)| !left.iter().any(|own| own.0 == *name));
        let mut pairs = Vec::new();
        for (name, _) in left.iter().chain(only_right) {
            match (self.package_member(env, a, name), self.package_member(env, b, name)) {
                (Some(a), Some(b)) => pairs.push((a, b)),
                (Some(_), None) if b_may_forget => {}
                _ => return Cause::Different.into(),
            }
        }
        Ok(pairs)
    }

    /// What a package says of its type `name`, by a constraint or in its signature.
    fn package_member(&mut self, env: Env, package: TypeId, name: &[Symbol]) -> Option<TypeId> {
        let (path, constraints) = self.package(package);
        if let Some(constraint) = constraints.iter().find(|constraint| *constraint.0 == *name) {
            return Some(constraint.1);
        }
        let module = self.fresh_ident("Package", 0);
        let env = self.add_module(env, module, ModuleType::Ident(path));
        let root = self.ident_path(module);
        let member = name.iter().fold(root, |parent, &name| self.dot_path(parent, name));
        let decl = self.find_type(env, member)?;
        let plain = decl.params.is_empty() && decl.is_abstract() && !decl.private;
        let ty = self.eliminate(env, &[module], decl.manifest.filter(|_| plain)?).ok()?;
        Some(self.instance_at(self.level_of(package), ty))
    }

    pub(super) fn same_package_path(&mut self, env: Env, a: TypeId, b: TypeId) -> bool {
        let (p, q) = (self.package(a).0, self.package(b).0);
        p == q || self.normalize_module_type_path(env, p) == self.normalize_module_type_path(env, q)
    }

    pub(super) fn check_same_package(&mut self, env: Env, a: TypeId, b: TypeId) -> Relation {
        if self.same_package_path(env, a, b) {
            return Ok(());
        }
        self.check_package_inclusion(env, a, b)?;
        self.check_package_inclusion(env, b, a)
    }

    pub(super) fn check_package_inclusion(&mut self, env: Env, a: TypeId, b: TypeId) -> Relation {
        let Some(check) = self.inclusion_check else { return Cause::Different.into() };
        let [(a, a_constraints), (b, b_constraints)] = [a, b].map(|package| {
            let (path, constraints) = self.package(package);
            let mut closed = constraints.to_vec();
            closed.retain(|constraint| self.free_variables(None, &[constraint.1]).is_empty());
            closed.iter_mut().for_each(|constraint| constraint.1 = self.duplicate(constraint.1));
            (ModuleType::Ident(path), closed)
        });
        match check(self, env, (&a, &a_constraints), (&b, &b_constraints)) {
            Ok(true) => Ok(()),
            Ok(false) => Cause::Package("The two module types differ in layout".into()).into(),
            Err(error) => Cause::Package(error.message).into(),
        }
    }
}
