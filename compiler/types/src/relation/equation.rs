//! Unification in a GADT pattern, where abstract types may receive equations.
//!
//! A type that relies on an equation carries its scope, and may not leave it: the ambivalent
//! types of Garrigue and Rémy.

use std::rc::Rc;

use mlc_base::{HashSet, Symbol};

use super::Relate;
use super::unify::{PatternMode, Unifier};
use crate::*;

/// What unification in a pattern needs to add GADT equations.
#[derive(Clone, Copy, Debug)]
pub struct PatternEnv {
    /// Grows with the equations and the existential types.
    pub env: Env,
    /// The scope of those.
    pub scope: Level,
    /// Set when checking counter-examples: a cyclic equation then proves nothing.
    pub allow_recursive_equations: bool,
}

impl Types {
    /// May add equations on local abstract types to `pattern.env`.
    pub fn unify_gadt(
        &mut self,
        pattern: &mut PatternEnv,
        found: TypeId,
        expected: TypeId,
    ) -> Relation {
        let PatternEnv { env, scope, allow_recursive_equations } = *pattern;
        // Variables of the scrutinee are better instantiated than turned into local types.
        if !allow_recursive_equations && !self.free_variables(None, &[expected]).is_empty() {
            let snapshot = self.snapshot();
            if self.unify(env, found, expected).is_ok() {
                return Ok(());
            }
            self.backtrack(snapshot);
        }
        let equal = HashSet::default();
        let mode = PatternMode { scope, allow_recursive_equations, assume_injective: true, equal };
        let result = self.as_one_operation(env, |types| {
            let mut unifier = Unifier { pattern: Some(Box::new(mode)), ..Unifier::new(types, env) };
            let result = unifier.relate(found, expected);
            pattern.env = unifier.env;
            result
        });
        self.expansions.forget();
        result
    }

    /// An abstract type of this very structure is known to differ from every other type.
    pub(super) fn is_distinct(&self, path: Path, decl: &TypeDecl) -> bool {
        self.path_ident(path).is_some() && !decl.is_local
    }
}

impl Unifier<'_> {
    /// `written` holds the two types before expansion.
    pub fn unify_in_pattern(&mut self, written: [TypeId; 2], a: TypeId, b: TypeId) -> Relation {
        let (a_path, b_path) = (self.types.constr_path(a), self.types.constr_path(b));
        if let Some(path) = a_path.filter(|_| a_path == b_path) {
            return self.unify_arguments(written, path, a, b);
        }
        let a_open = a_path.filter(|&path| self.accepts_equation(path));
        let b_open = b_path.filter(|&path| self.accepts_equation(path));
        match (a_open, b_open) {
            (Some(p), Some(q)) if self.types.path_scope(p) > self.types.path_scope(q) => {
                self.add_equation(p, b)
            }
            (_, Some(q)) => self.add_equation(q, a),
            (Some(p), None) => self.add_equation(p, b),
            _ if a_path.is_some() || b_path.is_some() => self.assume_equal(a, b),
            _ if self.may_differ_in_name_only(a, b) => {
                let snapshot = self.types.snapshot();
                self.unify_structures(a, b).or_else(|_| {
                    self.types.backtrack(snapshot);
                    self.assume_equal(a, b)
                })
            }
            _ => self.unify_structures(a, b),
        }
    }

    /// Two rows or module types that do not unify may yet be equal, once their names are known.
    fn may_differ_in_name_only(&mut self, a: TypeId, b: TypeId) -> bool {
        match (self.types.kind_ref(a), self.types.kind_ref(b)) {
            (TypeKind::Package(..), TypeKind::Package(..)) => {
                !self.types.same_package_path(self.env, a, b)
            }
            (kind, _) => matches!(kind, TypeKind::Variant(_)),
        }
    }

    /// Only the arguments in which the type is injective need be equal.
    fn unify_arguments(
        &mut self,
        written: [TypeId; 2],
        path: Path,
        a: TypeId,
        b: TypeId,
    ) -> Relation {
        let Some(pairs) = self.types.matching_children(a, b) else {
            return Cause::Different.into();
        };
        let assumed =
            self.pattern.as_mut().is_some_and(|p| std::mem::take(&mut p.assume_injective));
        let all_injective = assumed
            || self.types.path_ident(path).is_some()
            || [a, written[0], written[1]]
                .iter()
                .any(|&ty| self.types.concrete_declaration(self.env, ty).is_some());
        for ((a, b), variance) in pairs.into_iter().zip(self.types.variances(self.env, path)) {
            if all_injective || variance.has(Variance::INJECTIVE) {
                self.relate(a, b)?;
            } else {
                self.reify(a)?;
                self.reify(b)?;
            }
        }
        Ok(())
    }

    fn accepts_equation(&mut self, path: Path) -> bool {
        self.types.find_type(self.env, path).is_some_and(|decl| {
            decl.is_abstract()
                && !decl.private
                && decl.params.is_empty()
                && decl.manifest.is_none()
                && !self.types.is_distinct(path, &decl)
        })
    }

    /// No equation can say that these are equal, but they may be.
    fn assume_equal(&mut self, a: TypeId, b: TypeId) -> Relation {
        self.reify(a)?;
        self.reify(b)?;
        if self.types.compatible(self.env, a, b) { Ok(()) } else { Cause::Different.into() }
    }

    fn scope(&self) -> Level {
        self.pattern.as_ref().map_or(0, |pattern| pattern.scope)
    }

    fn add_equation(&mut self, path: Path, ty: TypeId) -> Relation {
        self.reify(ty)?;
        if self.types.check_no_free_univar(self.env, ty).is_err() {
            return self.types.check_no_injective_univar(self.env, ty);
        }
        if !self.is_cyclic_equation(path, ty) {
            let decl = TypeDecl {
                manifest: Some(self.types.duplicate(ty)),
                equation_scope: self.scope().max(self.types.path_scope(path)),
                ..TypeDecl::new_local(Meta::NONE)
            };
            self.env = self.types.add_equation(self.env, path, Rc::new(decl));
        }
        Ok(())
    }

    /// Whether `ty` leads back to `path` with nothing to guard the cycle.
    fn is_cyclic_equation(&mut self, path: Path, ty: TypeId) -> bool {
        let recursive = self.allows_cycles();
        let mut seen = HashSet::default();
        // Under an abstract type, which may be anything, nothing is a guard.
        let mut pending = vec![(ty, false)];
        while let Some((ty, unguardable)) = pending.pop() {
            let ty = self.types.repr(ty);
            if !seen.insert((ty, unguardable)) {
                continue;
            }
            let mut below = unguardable;
            match self.types.kind(ty) {
                TypeKind::Constr(other, _) if other == path => return true,
                TypeKind::Constr(other, _) => {
                    let is_contractive = self.types.is_contractive(self.env, other);
                    if recursive && !unguardable && is_contractive {
                        continue;
                    }
                    if let Some(expansion) = self.types.expand_once_private(self.env, ty) {
                        pending.push((expansion, unguardable));
                        continue;
                    }
                    below |= !is_contractive;
                }
                TypeKind::Object(..) | TypeKind::Variant(_) if !unguardable => continue,
                _ if recursive && !unguardable => continue,
                _ => {}
            }
            pending.extend(self.types.children(ty).into_iter().map(|child| (child, below)));
        }
        false
    }

    /// Replaces the variables of `ty` by new local types, so that an equation can mention them.
    pub fn reify(&mut self, ty: TypeId) -> Relation {
        let mut places = Vec::new();
        self.types.scan(&[ty], |types, ty| {
            if matches!(types.kind_ref(ty), TypeKind::Var(_) | TypeKind::Variant(_)) {
                places.push(ty);
            }
            true
        });
        for place in places {
            match self.types.row(place) {
                Some(row) if self.types.is_static_row(&row) && self.types.is_var(row.more) => {
                    let nil = self.types.new_type_at(self.types.level_of(row.more), TypeKind::Nil);
                    self.types.link(row.more, nil);
                }
                Some(row) if row.fixed.is_none() && self.types.is_var(row.more) => {
                    let (path, more) = self.local_type_for(row.more)?;
                    let fixed = Some(Fixed::Reified(path));
                    let rigid = Row { tags: List::new(), more, fixed, name: None, ..row };
                    let rigid = self.types.variant_at(self.types.level_of(more), rigid);
                    self.types.link(row.more, rigid);
                }
                None if self.types.is_var(place) => {
                    let (_, local) = self.local_type_for(place)?;
                    self.types.link(place, local);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn local_type_for(&mut self, variable: TypeId) -> Relation<(Path, TypeId)> {
        let name = match self.types.kind_ref(variable) {
            TypeKind::Var(Some(name)) => Symbol::from(format!("$'{name}")),
            _ => Symbol::new("$0"),
        };
        let mut pattern =
            PatternEnv { env: self.env, scope: self.scope(), allow_recursive_equations: false };
        let path = self.types.new_local_type(&mut pattern, name);
        self.env = pattern.env;
        let level = self.types.level_of(variable);
        if level < pattern.scope {
            return Cause::TypeEscapes(path).into();
        }
        Ok((path, self.types.new_type_at(level, TypeKind::Constr(path, List::new()))))
    }
}
