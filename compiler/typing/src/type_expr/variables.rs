//! The scope of type variables, and the ways in which a whole type expression is read.
//!
//! While an expression is read its variables are its own. Only at the end are they tied to those of
//! the same name in the enclosing structure item, so an alias under a quantifier stays local.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap, IndexMap, Span, Symbol};
use mlc_syntax::{CoreType, CoreTypeKind, Name, PackageType};
use mlc_types::{Env, Fixed, Level, TypeId, TypeKind, Uid, Usage};

use crate::{Res, Typer};

/// The named variables of the current structure item or declaration.
#[derive(Clone, Default)]
pub(crate) struct TypeVariables {
    named: HashMap<Symbol, TypeId>,
    /// The variables that an `as` introduced, if their use is watched.
    aliases: HashMap<Symbol, Uid>,
    level: Level,
}

/// What a variable that is not in scope means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Policy {
    /// A new variable, as in an annotation.
    Open,
    /// An error, as on the right of a type declaration.
    Closed,
}

/// The variables of the one type expression being read.
pub(crate) struct Reading {
    policy: Policy,
    /// Those of the enclosing quantifiers, innermost last.
    pub(super) quantified: Vec<Quantified>,
    named: IndexMap<Symbol, (TypeId, Span)>,
    /// Wildcards and row variables.
    pub(super) anonymous: Vec<TypeId>,
    pub(super) has_univars: bool,
}

pub(crate) type Quantified = (Symbol, TypeId);

/// The ties that remain to be made between an annotation's variables and those in scope.
#[must_use]
pub(crate) struct Delayed {
    env: Env,
    ties: Vec<(Span, TypeId, TypeId)>,
}

impl Reading {
    fn new(policy: Policy, quantified: &[Quantified]) -> Reading {
        let (quantified, named) = (quantified.to_vec(), IndexMap::default());
        Reading { policy, quantified, named, anonymous: Vec::new(), has_univars: false }
    }

    pub(super) fn find(&self, name: Symbol) -> Option<TypeId> {
        let quantified = self.quantified.iter().rev().find(|(other, _)| *other == name);
        quantified.map(|&(_, ty)| ty).or_else(|| Some(self.named.get(&name)?.0))
    }
}

fn check_variable_name(name: Symbol, span: Span) -> Res<()> {
    if name.starts_with('_') {
        let message = format!("The type variable name '{name} is not allowed in programs");
        return Err(Diagnostic::error(span, message)
            .hint("Names that start with _ are kept for the weak variables of messages."));
    }
    Ok(())
}

impl Typer {
    /// Starts a structure item or a declaration: no variable is in scope.
    pub(crate) fn reset_type_variables(&mut self) {
        self.type_variables.named.clear();
        self.type_variables.aliases.clear();
        self.type_variables.level = self.types.level() + 1;
    }

    /// The variables that `work` introduces belong to the current level, and are then forgotten.
    pub(crate) fn with_local_type_variables<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.type_variables.clone();
        self.type_variables.level = self.types.level();
        let result = work(self);
        self.type_variables = outer;
        result
    }

    /// Brings into scope a parameter of a type or class declaration.
    pub(crate) fn type_parameter(&mut self, syntax: &CoreType) -> Res<TypeId> {
        let level = self.type_variables.level;
        let CoreTypeKind::Var(name) = syntax.kind else {
            return Ok(self.types.new_type_at(level, TypeKind::Var(Some("_".into()))));
        };
        check_variable_name(name, syntax.span)?;
        let variable = self.types.new_type_at(level, TypeKind::Var(Some(name)));
        if self.type_variables.named.insert(name, variable).is_some() {
            let message = format!("The type parameter '{name} appears twice");
            return Err(Diagnostic::error(syntax.span, message));
        }
        Ok(variable)
    }

    /// An annotation.
    pub(crate) fn type_expression(&mut self, env: Env, syntax: &CoreType) -> Res<TypeId> {
        self.type_expression_under(env, Policy::Open, &[], syntax)
    }

    pub(crate) fn type_expression_under(
        &mut self,
        env: Env,
        policy: Policy,
        quantified: &[Quantified],
        syntax: &CoreType,
    ) -> Res<TypeId> {
        let mut reading = Reading::new(policy, quantified);
        let ty = self.read_type(&mut reading, env, syntax)?;
        let delayed = self.finish_reading(reading, env, ty)?;
        self.force_delayed(delayed)?;
        Ok(ty)
    }

    /// An annotation that shares nothing with the variables in scope until `force_delayed`.
    pub(crate) fn type_expression_delayed(
        &mut self,
        env: Env,
        syntax: &CoreType,
    ) -> Res<(TypeId, Delayed)> {
        let mut reading = Reading::new(Policy::Open, &[]);
        let ty = self.read_type(&mut reading, env, syntax)?;
        Ok((ty, self.finish_reading(reading, env, ty)?))
    }

    pub(crate) fn force_delayed(&mut self, delayed: Delayed) -> Res<()> {
        for (span, local, in_scope) in delayed.ties {
            self.unify_annotation(delayed.env, span, local, in_scope)?;
        }
        Ok(())
    }

    /// The type `(module S with ...)`.
    pub(crate) fn package_type(&mut self, env: Env, package: &PackageType) -> Res<TypeId> {
        let mut reading = Reading::new(Policy::Open, &[]);
        let ty = self.read_package(&mut reading, env, package)?;
        let delayed = self.finish_reading(reading, env, ty)?;
        self.force_delayed(delayed)?;
        Ok(ty)
    }

    /// The generalised type of a `val` or an `external`.
    pub(crate) fn type_scheme(&mut self, env: Env, syntax: &CoreType) -> Res<TypeId> {
        self.reset_type_variables();
        let (policy, names, body) = match &syntax.kind {
            CoreTypeKind::Poly(names, body) => (Policy::Closed, names.as_slice(), &**body),
            _ => (Policy::Open, [].as_slice(), syntax),
        };
        let (bound, ty) = self.at_inner_level(|typer| {
            let bound = typer.quantified_variables(names);
            typer.type_expression_under(env, policy, &bound, body).map(|ty| (bound, ty))
        })?;
        self.check_quantified(env, &bound, syntax.span)?;
        self.types.generalize(ty);
        Ok(ty)
    }

    /// The `Poly` type of a method in a class type, which binds every variable not in scope.
    pub(crate) fn implicitly_polymorphic_type(&mut self, env: Env, ty: &CoreType) -> Res<TypeId> {
        let mut reading = Reading::new(Policy::Open, &[]);
        let (body, mut univars) = self.at_inner_level(|typer| -> Res<_> {
            let body = typer.read_type(&mut reading, env, ty)?;
            let mut candidates = std::mem::take(&mut reading.anonymous);
            candidates.extend(reading.named.values().map(|&(variable, _)| variable));
            reading.named.retain(|name, _| typer.type_variables.named.contains_key(name));
            let delayed = typer.finish_reading(reading, env, body)?;
            typer.force_delayed(delayed)?;
            Ok((body, candidates))
        })?;
        univars.retain(|&variable| match self.types.kind(variable) {
            TypeKind::Var(name) if self.types.level_of(variable) > self.types.level() => {
                self.types.set_kind(variable, TypeKind::Univar(name));
                true
            }
            _ => false,
        });
        self.fix_universal_rows(body);
        let poly = TypeKind::Poly(body, univars.into());
        let poly = self.types.new_type_at(self.types.level() + 1, poly);
        self.lower_to_current_level(env, poly, ty.span)?;
        Ok(poly)
    }

    pub(super) fn read_wildcard(&mut self, reading: &mut Reading, span: Span) -> Res<TypeId> {
        if reading.policy == Policy::Closed {
            return Err(Diagnostic::error(span, "A wildcard _ is not allowed in this declaration"));
        }
        Ok(self.anonymous_variable(reading))
    }

    pub(super) fn anonymous_variable(&mut self, reading: &mut Reading) -> TypeId {
        let variable = self.types.new_var();
        reading.anonymous.push(variable);
        variable
    }

    pub(super) fn read_variable(
        &mut self,
        reading: &mut Reading,
        name: Symbol,
        span: Span,
    ) -> Res<TypeId> {
        check_variable_name(name, span)?;
        if let Some(&alias) = self.type_variables.aliases.get(&name) {
            self.types.mark_used(alias, Usage::USED);
        }
        Ok(reading.find(name).unwrap_or_else(|| {
            let variable = self.types.new_type(TypeKind::Var(Some(name)));
            reading.named.insert(name, (variable, span));
            variable
        }))
    }

    /// The `'a` of `t as 'a`.
    pub(super) fn read_alias_variable(&mut self, reading: &mut Reading, name: Name) -> Res<TypeId> {
        let is_new = reading.find(name.value).is_none()
            && !self.type_variables.named.contains_key(&name.value);
        let variable = self.read_variable(reading, name.value, name.span)?;
        if is_new && let Some(uid) = self.watch_alias(name) {
            self.type_variables.aliases.insert(name.value, uid);
        }
        Ok(variable)
    }

    pub(crate) fn quantified_variables(&mut self, names: &[Name]) -> Vec<Quantified> {
        let mut variable = |name| (name, self.types.new_type(TypeKind::Var(Some(name))));
        names.iter().map(|name| variable(name.value)).collect()
    }

    /// Checks, just after leaving their level, that quantified variables are still distinct
    /// variables of that level, and turns them into `Univar`s.
    pub(super) fn make_universal(
        &mut self,
        env: Env,
        bound: &[Quantified],
        span: Span,
    ) -> Res<Vec<TypeId>> {
        let mut univars = Vec::new();
        for &(name, ty) in bound {
            let variable = self.types.row_variable(ty);
            let reason = match self.types.kind(variable) {
                TypeKind::Var(name) if self.types.level_of(variable) > self.types.level() => {
                    self.types.set_kind(variable, TypeKind::Univar(name));
                    univars.push(variable);
                    continue;
                }
                TypeKind::Var(_) => "it escapes its scope".into(),
                TypeKind::Univar(_) => "it is equal to another of them".into(),
                _ => format!("it is bound to {}", self.types.show_type(env, ty)),
            };
            let message = format!("The quantified variable '{name} is not universal: {reason}");
            return Err(Diagnostic::error(span, message));
        }
        Ok(univars)
    }

    /// The same check, for variables that stay ordinary ones.
    pub(crate) fn check_quantified(&mut self, env: Env, bound: &[Quantified], at: Span) -> Res<()> {
        for univar in self.make_universal(env, bound, at)? {
            if let TypeKind::Univar(name) = self.types.kind(univar) {
                self.types.set_kind(univar, TypeKind::Var(name));
            }
        }
        Ok(())
    }

    fn finish_reading(&mut self, reading: Reading, env: Env, ty: TypeId) -> Res<Delayed> {
        let mut ties = Vec::new();
        for (name, (local, span)) in reading.named {
            if !self.lower_to_variable_scope(env, local) {
                continue;
            }
            if let Some(&in_scope) = self.type_variables.named.get(&name) {
                ties.push((span, local, in_scope));
            } else if reading.policy == Policy::Closed && self.types.is_var(local) {
                let message = format!("The type variable '{name} is unbound in this declaration");
                let known = self.type_variables.named.keys().map(|known| format!("'{known}"));
                return Err(Diagnostic::error(span, message).suggest(&format!("'{name}"), known));
            } else {
                self.type_variables.named.insert(name, local);
            }
        }
        if reading.has_univars {
            self.fix_universal_rows(ty);
        }
        Ok(Delayed { env, ties })
    }

    /// False for an alias of a type that cannot leave its quantifier.
    fn lower_to_variable_scope(&mut self, env: Env, local: TypeId) -> bool {
        let level = self.type_variables.level;
        if self.types.is_var(local) {
            self.types.set_level(local, level.min(self.types.level_of(local)));
            return true;
        }
        let outer = self.types.new_var_at(level);
        self.types.check_no_free_univar(env, local).is_ok()
            && self.types.can_unify(env, outer, local)
            && self.types.unify(env, outer, local).is_ok()
    }

    /// A row that ends in a universal variable may not be instantiated.
    fn fix_universal_rows(&mut self, ty: TypeId) {
        self.types.walk(ty, &mut |types, node| {
            if let Some(mut row) = types.row(node)
                && matches!(types.kind(row.more), TypeKind::Univar(_))
            {
                row.set_matched(true);
                row.fixed = Some(Fixed::Univar(row.more));
                types.set_kind(node, TypeKind::Variant(Rc::new(row)));
            }
            true
        });
    }
}
