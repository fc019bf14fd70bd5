//! Or-patterns, whose alternatives bind the same variables and keep their equations to themselves.

use mlc_base::{Diagnostic, HashMap, HashSet, Ident, Span};
use mlc_syntax as syn;
use mlc_typedtree::{Pattern, PatternKind};
use mlc_types::{Env, PatternEnv, TypeId};

use super::{PatternScope, Variable, check_distinct_variables};
use crate::{Res, Typer};

/// The alternatives of `a | b | c`, each with the smallest or-pattern that contains it.
fn flatten(mut pattern: &syn::Pattern) -> Vec<(&syn::Pattern, Span)> {
    let mut alternatives = Vec::new();
    let mut span = pattern.span;
    while let syn::PatternKind::Or(left, right) = &pattern.kind
        && (alternatives.is_empty() || pattern.attributes.is_empty())
    {
        span = pattern.span;
        alternatives.push((&**right, span));
        pattern = left;
    }
    alternatives.push((pattern, span));
    alternatives.reverse();
    alternatives
}

impl Typer {
    pub(super) fn check_alternatives<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        pattern: &'a syn::Pattern,
        expected: TypeId,
        allow_exceptions: bool,
    ) -> Res<PatternKind> {
        let (outer, outer_level) = (scope.gadt, self.types.level());
        let (bound_before, chosen_before) = (scope.variables.len(), scope.chosen.len());
        let mut first: Option<Vec<Variable>> = None;
        let mut alternatives = Vec::new();
        for (alternative, span) in flatten(pattern) {
            let typed = self.at_inner_level(|typer| {
                scope.gadt = PatternEnv { scope: typer.types.level(), ..outer };
                typer.check_outer_pattern(scope, alternative, expected, allow_exceptions)
            })?;
            let variables = scope.variables.split_off(bound_before);
            check_distinct_variables(&variables)?;
            for variable in &variables {
                let lowered = self.types.lower_to(scope.gadt.env, outer_level, variable.ty);
                lowered.map_err(|why| {
                    self.pattern_mismatch(scope.gadt.env, variable.meta.span, &why)
                })?;
            }
            match &first {
                Some(first) => self.join_variables(outer.env, span, first, &variables)?,
                None => {
                    let idents = variables.iter().map(|variable| variable.ident);
                    scope.chosen.extend(idents.map(|ident| (ident.name, ident)));
                    first = Some(variables);
                }
            }
            add_alternative(&mut alternatives, typed);
        }
        scope.gadt = outer;
        scope.chosen.truncate(chosen_before);
        scope.variables.extend(first.unwrap_or_default());
        Ok(PatternKind::Or(alternatives))
    }

    fn join_variables(
        &mut self,
        env: Env,
        span: Span,
        left: &[Variable],
        right: &[Variable],
    ) -> Res<()> {
        let one_sided = |variable: &Variable| {
            let name = variable.ident.name;
            Diagnostic::error(
                span,
                format!("The variable {name} must be bound on both sides of this |"),
            )
            .note(variable.meta.span, "It is bound here")
        };
        let on_left: HashSet<Ident> = left.iter().map(|variable| variable.ident).collect();
        if let Some(extra) = right.iter().find(|variable| !on_left.contains(&variable.ident)) {
            return Err(one_sided(extra));
        }
        let on_right: HashMap<Ident, _> = right.iter().map(|other| (other.ident, other)).collect();
        for variable in left {
            let other = on_right.get(&variable.ident).ok_or_else(|| one_sided(variable))?;
            self.types.unify(env, variable.ty, other.ty).map_err(|why| {
                let found = format!("On the left of this |, {} has type", variable.ident.name);
                self.mismatch_error(env, span, &why, (&found, "but on the right it has type"))
            })?;
        }
        Ok(())
    }
}

/// Exception patterns are kept just below the outermost `Or`.
fn add_alternative(alternatives: &mut Vec<Pattern>, pattern: Pattern) {
    let takes_exceptions = !pattern.split().1.is_empty();
    match pattern.kind {
        PatternKind::Or(inner) if takes_exceptions => alternatives.extend(inner),
        _ => alternatives.push(pattern),
    }
}
