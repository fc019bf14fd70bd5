//! What occurs in a type: free variables, universal variables, and cycles.

use mlc_base::{HashMap, HashSet, with_stack};

use crate::*;

impl Types {
    /// From left to right. With an environment, those that an abbreviation drops are left out.
    pub fn free_variables(&mut self, env: Option<Env>, types: &[TypeId]) -> Vec<TypeId> {
        let mut variables = Vec::new();
        let mut seen = HashSet::default();
        let mut pending: Vec<_> = types.iter().rev().copied().collect();
        while let Some(ty) = pending.pop() {
            let ty = self.repr(ty);
            if !seen.insert(ty) {
                continue;
            }
            let mut children = self.children(ty);
            match (self.kind(ty), env) {
                (TypeKind::Var(_), _) => variables.push(ty),
                (TypeKind::Object(..), _) => children.truncate(1),
                (TypeKind::Variant(_), _) if self.row_variable(ty) == ty => drop(children.pop()),
                (TypeKind::Constr(path, _), Some(env)) if !children.is_empty() => {
                    let is_abbreviation =
                        self.find_type(env, path).is_some_and(|decl| decl.is_abstract());
                    let mut variances = self.variances(env, path);
                    if is_abbreviation {
                        children.retain(|_| variances.next() != Some(Variance::UNUSED));
                    }
                }
                _ => {}
            }
            pending.extend(children.into_iter().rev());
        }
        variables
    }

    /// The free variables that are not generic.
    pub fn weak_variables(&mut self, env: Env, ty: TypeId) -> Vec<TypeId> {
        let mut any = false;
        self.scan(&[ty], |types, ty| {
            any |= types.is_var(ty) && types.level_of(ty) != GENERIC;
            !any
        });
        if !any {
            return Vec::new();
        }
        let mut variables = self.free_variables(Some(env), &[ty]);
        variables.retain(|&variable| self.level_of(variable) != GENERIC);
        variables
    }

    pub fn occurs_in(&mut self, node: TypeId, ty: TypeId) -> bool {
        let node = self.repr(node);
        let mut found = false;
        self.scan(&[ty], |_, ty| {
            found |= ty == node;
            !found
        });
        found
    }

    /// Fails if making `node` stand for `ty` would close a cycle that is not allowed.
    pub(crate) fn check_cycle(
        &mut self,
        env: Env,
        recursive: bool,
        node: TypeId,
        ty: TypeId,
    ) -> Relation {
        if matches!(self.kind_ref(ty), TypeKind::Var(_))
            || matches!(self.kind_ref(ty), TypeKind::Constr(_, args) if args.is_empty())
        {
            return Ok(());
        }
        let node = self.repr(node);
        let mut found = false;
        self.scan(&[ty], |types, ty| {
            found |= ty == node;
            !found && !matches!(types.kind_ref(ty), TypeKind::Object(..) | TypeKind::Variant(_))
        });
        let mut search = CycleSearch { env, recursive, node, verdicts: HashMap::default() };
        if found && !self.same(node, ty) && search.reaches(self, ty) {
            return Cause::Cycle(node, ty).into();
        }
        Ok(())
    }

    /// The nodes below `root` in which one of `univars` (or any, for `None`) is free.
    pub(crate) fn nodes_with_free_univars(
        &mut self,
        root: TypeId,
        univars: Option<&[TypeId]>,
    ) -> HashSet<TypeId> {
        let mut parents: HashMap<TypeId, TypeVec> = HashMap::default();
        let mut pending = Vec::new();
        self.scan(&[root], |types, ty| {
            if matches!(types.kind_ref(ty), TypeKind::Univar(_))
                && univars.is_none_or(|univars| univars.iter().any(|&u| types.same(u, ty)))
            {
                pending.push((ty, ty));
            }
            for child in types.children(ty) {
                parents.entry(types.repr(child)).or_default().push(ty);
            }
            true
        });
        let mut seen = HashSet::default();
        while let Some((ty, univar)) = pending.pop() {
            if !self.binds(ty, univar) && seen.insert((ty, univar)) {
                pending.extend(parents.get(&ty).into_iter().flatten().map(|&up| (up, univar)));
            }
        }
        seen.into_iter().map(|(ty, _)| ty).collect()
    }

    fn binds(&self, ty: TypeId, univar: TypeId) -> bool {
        let TypeKind::Poly(_, bound) = self.kind_ref(ty) else { return false };
        bound.iter().any(|&variable| self.same(variable, univar))
    }

    /// The universal variables that are free in `ty`, in the arguments whose variance `counts`.
    pub(crate) fn free_univars(
        &mut self,
        env: Env,
        ty: TypeId,
        counts: fn(Variance) -> bool,
    ) -> Vec<TypeId> {
        let mut univars = Vec::new();
        self.scan(&[ty], |types, ty| {
            if matches!(types.kind_ref(ty), TypeKind::Univar(_)) {
                univars.push(ty);
            }
            true
        });
        univars.retain(|&univar| {
            let mut found = false;
            let mut seen = HashSet::default();
            let mut pending = vec![ty];
            while let (false, Some(ty)) = (found, pending.pop()) {
                let ty = self.repr(ty);
                found = ty == univar;
                if seen.insert(ty) && !self.binds(ty, univar) {
                    let mut children = self.children(ty);
                    if let (Some(path), false) = (self.constr_path(ty), children.is_empty()) {
                        let mut variances = self.variances(env, path);
                        children.retain(|_| variances.next().is_some_and(counts));
                    }
                    pending.extend(children);
                }
            }
            found
        });
        univars
    }

    /// Unification makes this check only under the binders that it has entered itself.
    pub fn check_no_free_univar(&mut self, env: Env, ty: TypeId) -> Relation {
        match self.free_univars(env, ty, |variance| variance != Variance::UNUSED).first() {
            Some(&univar) => Cause::UnivarEscapes(univar).into(),
            None => Ok(()),
        }
    }

    /// The same, counting only the occurrences that no equation could make disappear.
    pub(crate) fn check_no_injective_univar(&mut self, env: Env, ty: TypeId) -> Relation {
        match self.free_univars(env, ty, |variance| variance.has(Variance::INJECTIVE)).first() {
            Some(&univar) => Cause::UnivarEscapes(univar).into(),
            None => Ok(()),
        }
    }
}

/// Looks for an occurrence that no object, variant or expansion makes harmless.
struct CycleSearch {
    env: Env,
    /// Whether any type constructor guards a cycle, as under `-rectypes`.
    recursive: bool,
    node: TypeId,
    verdicts: HashMap<TypeId, bool>,
}

impl CycleSearch {
    fn reaches(&mut self, types: &mut Types, ty: TypeId) -> bool {
        let ty = types.repr(ty);
        if ty == self.node {
            return true;
        }
        if let Some(&verdict) = self.verdicts.get(&ty) {
            return verdict;
        }
        self.verdicts.insert(ty, false);
        let verdict = with_stack(|| match types.kind(ty) {
            TypeKind::Object(..) | TypeKind::Variant(_) => false,
            TypeKind::Constr(path, _) if self.recursive && types.is_contractive(self.env, path) => {
                false
            }
            TypeKind::Constr(_, args) => {
                args.iter().any(|&arg| self.reaches(types, arg))
                    && types.expand_once(self.env, ty).is_none_or(|ty| self.reaches(types, ty))
            }
            _ => !self.recursive && types.children(ty).iter().any(|&ty| self.reaches(types, ty)),
        });
        self.verdicts.insert(ty, verdict);
        verdict
    }
}
