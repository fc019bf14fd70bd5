//! The patterns of one match, typed together, and the environments that they give to its bodies.

use mlc_syntax as syn;
use mlc_typedtree::Pattern;
use mlc_types::{Env, GENERIC, Tag, TypeId};

use crate::pattern::{PatternScope, Variable, check_distinct_variables, contains_form};
use crate::{Res, Typer};

/// A typed pattern, and the environment of its body.
pub(crate) struct Arm<'a> {
    pub pattern: Pattern,
    pub env: Env,
    pub variables: Vec<Variable<'a>>,
    /// Whether the pattern has a GADT constructor.
    pub refines: bool,
}

impl Typer {
    /// Checks patterns against `argument`, and also gives the type that they match together.
    ///
    /// This enters the level that is the scope of their existential types and equations: the
    /// caller leaves it after the bodies.
    pub(crate) fn open_arms<'a>(
        &mut self,
        env: Env,
        patterns: &[&'a syn::Pattern],
        argument: TypeId,
        allow_exceptions: bool,
    ) -> Res<(Vec<Arm<'a>>, TypeId)> {
        self.types.enter_level();
        let scope_level = self.types.level();
        let (typed, matched) = self.at_inner_level(|typer| {
            let scope = PatternScope::new(env, scope_level, None);
            typer.check_patterns(&scope, patterns, argument, allow_exceptions)
        })?;
        self.types.generalize(matched);
        let mut arms = Vec::with_capacity(typed.len());
        for (pattern, scope) in typed {
            let PatternScope { gadt, variables, refines, .. } = scope;
            variables.iter().for_each(|variable| self.types.generalize(variable.ty));
            let env = if refines { self.types.isolate_values(gadt.env) } else { gadt.env };
            let env = self.bind_variables(env, &variables)?;
            arms.push(Arm { pattern, env, variables, refines });
        }
        Ok((arms, matched))
    }

    /// What is expected of the body of a case. Its equations must leave no mark on `result`.
    pub(super) fn arm_result(&mut self, arm: &Arm, result: TypeId) -> TypeId {
        if arm.refines { self.types.duplicate(result) } else { result }
    }

    /// Each pattern gets its own instance of `argument`, so that their order does not matter.
    fn check_patterns<'a>(
        &mut self,
        empty_scope: &PatternScope<'a>,
        patterns: &[&'a syn::Pattern],
        mut argument: TypeId,
        allow_exceptions: bool,
    ) -> Res<(Vec<(Pattern, PatternScope<'a>)>, TypeId)> {
        use syn::PatternKind::{Construct, Type, Variant};
        let (env, scope_level) = (empty_scope.gadt.env, empty_scope.gadt.scope);
        let any_has =
            |form: fn(&syn::PatternKind) -> bool| patterns.iter().any(|p| contains_form(p, form));
        let has_tags = any_has(|kind| matches!(kind, Variant(..) | Type(_)));
        // What an earlier match allows must not decide whether these patterns close the type.
        let forget_bounds = has_tags && self.has_possible_tags(argument);
        if forget_bounds || any_has(|kind| matches!(kind, Construct(..))) {
            argument = self.types.duplicate(argument);
        }
        let mut typed = Vec::with_capacity(patterns.len());
        let mut instances = Vec::with_capacity(patterns.len());
        for pattern in patterns {
            let expected = self.instance_for_pattern(argument, forget_bounds);
            let mut scope = empty_scope.restart();
            let pattern =
                self.check_outer_pattern(&mut scope, pattern, expected, allow_exceptions)?;
            check_distinct_variables(&scope.variables)?;
            if scope.refines {
                let escape = self.types.check_scope_escape(env, scope_level - 1, expected);
                escape.map_err(|why| self.pattern_mismatch(env, pattern.span, &why))?;
            }
            instances.push((pattern.span, expected));
            typed.push((pattern, scope));
        }
        let matched = self.types.new_var();
        for &(span, ty) in &instances {
            self.unify_pattern(env, span, matched, ty)?;
        }
        if has_tags {
            let values = typed.iter().flat_map(|(pattern, _)| pattern.split().0);
            self.settle_variants(&values.collect::<Vec<_>>())?;
        }
        for (_, scope) in &mut typed {
            self.tie_annotations(scope)?;
        }
        if let (true, Some(&(span, _))) = (forget_bounds, instances.first()) {
            self.unify_pattern(env, span, matched, argument)?;
        }
        Ok((typed, matched))
    }

    fn instance_for_pattern(&mut self, argument: TypeId, forget_bounds: bool) -> TypeId {
        if self.types.level_of(argument) != GENERIC && !forget_bounds {
            return argument;
        }
        let instance = self.at_inner_level(|typer| match forget_bounds {
            true => typer.types.partial_instance(argument, false),
            false => typer.types.instance(argument),
        });
        self.types.generalize_structure(instance);
        instance
    }

    /// Whether `ty` has a variant type with an upper bound that may still shrink.
    fn has_possible_tags(&mut self, ty: TypeId) -> bool {
        let mut found = false;
        self.types.walk(ty, &mut |types, node| {
            found |= types.row(node).is_some_and(|row| {
                types.row_fixity(&row).is_none()
                    && row.tags.iter().any(|(_, tag)| matches!(tag, Tag::Possible(_)))
            });
            !found
        });
        found
    }
}
