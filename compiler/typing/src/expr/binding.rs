//! `let` and `let rec`, where types are generalised.

use std::ops::Range;
use std::rc::Rc;

use mlc_base::{Diagnostic, Ident};
use mlc_syntax::{self as syn, ClosedFlag, CoreType, CoreTypeKind, RecFlag, ValueConstraint};
use mlc_typedtree::{Binding, Expr, ExprKind, Pattern, PatternKind, Recursion};
use mlc_types::{Env, TypeId, TypeKind, ValueDecl};

use super::Site;
use super::annotation::Annotation;
use super::attributes::add_function_attributes;
use super::cases::Clause;
use super::expansive::is_value;
use crate::exhaustive::Row;
use crate::pattern::{Binder, PatternScope, Variable, check_distinct_variables, contains_form};
use crate::placement::place_of;
use crate::{Res, Typer};

/// The bindings of one `let`.
pub(crate) struct Definitions<'a> {
    pub bindings: Vec<Binding>,
    /// With the variables bound.
    pub env: Env,
    pub variables: Vec<Variable<'a>>,
    /// For each binding, its source and its part of `variables`.
    pub(super) parts: Vec<(&'a syn::ValueBinding, Range<usize>)>,
}

/// What the left-hand side of a binding asks of the right.
pub(super) enum Demand {
    Monomorphic(TypeId),
    /// A `Poly` type.
    Polymorphic(TypeId),
}

/// A binding that must turn out as polymorphic as its annotation.
pub(super) struct Obligation {
    index: usize,
    required: TypeId,
    variables: Vec<TypeId>,
}

type ToplevelBindings = (Vec<Binding>, Env, Vec<(Ident, Rc<ValueDecl>)>);

/// Whether the pattern may need the type of the expression, or bring types of its own.
fn needs_match(kind: &syn::PatternKind) -> bool {
    match kind {
        syn::PatternKind::Construct(..) | syn::PatternKind::Tuple(_, ClosedFlag::Open) => true,
        syn::PatternKind::Tuple(items, _) => items.iter().any(|(label, _)| label.is_some()),
        _ => false,
    }
}

impl Typer {
    pub(super) fn check_let(
        &mut self,
        site: Site,
        recursion: RecFlag,
        bindings: &[syn::ValueBinding],
        body: &syn::Expression,
    ) -> Res<Expr> {
        let place = match (recursion, bindings) {
            (RecFlag::Recursive, _) => "a \"let rec\"",
            (_, [binding]) if !binding.attributes.is_empty() => "a \"let\" with attributes",
            (_, [binding]) if contains_form(&binding.pattern, needs_match) => {
                return self.check_let_as_match(site, binding, body);
            }
            _ => "a \"let ... and\"",
        };
        let is_unpack = |kind: &syn::PatternKind| matches!(kind, syn::PatternKind::Unpack(_));
        let binds_modules =
            bindings.iter().any(|binding| contains_form(&binding.pattern, is_unpack));
        if binds_modules {
            self.types.enter_level();
        }
        let definitions = self.check_definitions(site.env, recursion, bindings, place, false)?;
        let body = self.check(definitions.env, body, site.expected)?;
        if binds_modules {
            self.types.leave_level();
        }
        self.report_unused_definitions(recursion, &definitions);
        Ok(self.as_expected(site, ExprKind::Let(recursion, definitions.bindings, Box::new(body))))
    }

    fn check_let_as_match(
        &mut self,
        site: Site,
        binding: &syn::ValueBinding,
        body: &syn::Expression,
    ) -> Res<Expr> {
        let scrutinee = self.at_inner_level(|typer| {
            let expected = typer.types.new_var();
            typer.check_bound_expression(site.env, binding, expected)
        })?;

        let clause = Clause { pattern: &binding.pattern, continuation: None, guard: None, body };
        self.match_clauses(site, scrutinee, &[clause], &[])
    }

    pub(crate) fn toplevel_bindings(
        &mut self,
        env: Env,
        recursion: RecFlag,
        bindings: &[syn::ValueBinding],
    ) -> Res<ToplevelBindings> {
        let definitions =
            self.check_definitions(env, recursion, bindings, "a top-level \"let\"", true)?;
        let mut values = Vec::with_capacity(definitions.variables.len());
        for variable in &definitions.variables {
            if variable.binder == Binder::Module {
                let message = "A module cannot be unpacked by the pattern of a top-level \"let\"";
                return Err(Diagnostic::error(variable.meta.span, message)
                    .hint("Write module M = (val e)."));
            }
            values.push((variable.ident, Rc::new(variable.declaration())));
        }
        Ok((definitions.bindings, definitions.env, values))
    }

    /// To be called at the end of the scope of local definitions.
    pub(crate) fn report_unused_definitions(
        &mut self,
        recursion: RecFlag,
        definitions: &Definitions,
    ) {
        if recursion == RecFlag::Recursive {
            self.spread_recursive_uses(definitions.variables.iter().map(|v| v.meta.uid).collect());
        }
        for (source, variables) in &definitions.parts {
            self.with_warning_attributes(&source.attributes, |typer| {
                typer.report_unused_variables(&definitions.variables[variables.clone()], true);
            });
        }
    }

    /// `place` describes the `let`, whose patterns cannot bring existential types.
    pub(crate) fn check_definitions<'a>(
        &mut self,
        env: Env,
        recursion: RecFlag,
        sources: &'a [syn::ValueBinding],
        place: &'static str,
        in_structure: bool,
    ) -> Res<Definitions<'a>> {
        let mut scope = PatternScope::new(env, self.types.level(), Some(place));
        self.types.enter_level();
        let (mut sides, mut parts) = (Vec::new(), Vec::new());
        for source in sources {
            let first = scope.variables.len();
            sides.push(self.with_warning_attributes(&source.attributes, |typer| {
                typer.check_bound_pattern(&mut scope, source)
            })?);
            parts.push((source, first..scope.variables.len()));
        }
        check_distinct_variables(&scope.variables)?;
        self.tie_annotations(&mut scope)?;
        let mut definitions =
            Definitions { bindings: Vec::new(), env, variables: scope.variables, parts };
        let obligations = match recursion {
            RecFlag::Nonrecursive => self.check_right_sides(&mut definitions, sides, |_, _| {})?,
            RecFlag::Recursive => {
                self.check_recursive_sides(&mut definitions, sides, in_structure)?
            }
        };
        self.types.leave_level();
        self.generalize_definitions(&definitions, obligations)?;
        match recursion {
            RecFlag::Nonrecursive => {
                definitions.env = self.bind_variables(env, &definitions.variables)?
            }
            RecFlag::Recursive => self.check_recursive_values(&mut definitions.bindings)?,
        }
        Ok(definitions)
    }

    fn check_bound_pattern<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        source: &'a syn::ValueBinding,
    ) -> Res<(Pattern, Demand)> {
        let (env, first) = (scope.gadt.env, scope.variables.len());
        let ty = match &source.constraint {
            None => self.types.new_var(),
            Some(ValueConstraint::Coercion { coercion, .. }) => self.annotation(env, coercion)?,
            Some(ValueConstraint::Constraint { locally_abstract, ty }) => {
                self.binding_annotation(env, locally_abstract, ty)?
            }
        };
        let (pattern, demand) = if let TypeKind::Poly(body, univars) = self.types.kind(ty) {
            let (_, scheme) =
                self.at_inner_level(|t| t.types.instance_poly_named(&univars, body, false));
            self.types.generalize(scheme);
            let pattern = self.check_pattern(scope, &source.pattern, scheme)?;
            scope.variables[first..].iter_mut().for_each(|variable| variable.ty = scheme);
            (Pattern { ty: scheme, ..pattern }, Demand::Polymorphic(ty))
        } else {
            let pattern = self.check_pattern(scope, &source.pattern, ty)?;
            let ty = pattern.ty;
            (pattern, Demand::Monomorphic(ty))
        };
        if pattern.any(|inner| matches!(inner.kind, PatternKind::Variant(..))) {
            self.settle_variants(&[&pattern])?;
        }

        Ok((pattern, demand))
    }

    /// The type of `x` in `let x : ty` or `let x : type names. ty`.
    fn binding_annotation(&mut self, env: Env, names: &[syn::Name], ty: &CoreType) -> Res<TypeId> {
        if let CoreTypeKind::Poly(..) = ty.kind {
            return self.type_expression(env, ty);
        } else if names.is_empty() {
            return self.annotation(env, ty);
        }
        let mut body = Box::new(ty.clone());
        body.replace_with_variables(names)?;
        let scheme = CoreType::new(CoreTypeKind::Poly(names.to_vec(), body), ty.span);
        self.without_warnings(|typer| typer.type_expression(env, &scheme))
    }

    /// The right-hand side, under the annotation of the binding.
    fn check_bound_expression(
        &mut self,
        env: Env,
        source: &syn::ValueBinding,
        expected: TypeId,
    ) -> Res<Expr> {
        let expression = &source.expression;
        let site = Site { env, span: expression.span, expected };
        match &source.constraint {
            None => self.check(env, expression, expected),
            Some(ValueConstraint::Coercion { ground, coercion }) => self.check_annotated(
                site,
                expression,
                Annotation::Coercion(ground.as_deref(), coercion),
            ),
            Some(ValueConstraint::Constraint { ty, .. })
                if matches!(ty.kind, CoreTypeKind::Poly(..)) =>
            {
                self.check(env, expression, expected)
            }
            Some(ValueConstraint::Constraint { locally_abstract, ty })
                if locally_abstract.is_empty() =>
            {
                self.check_annotated(site, expression, Annotation::Exact(ty))
            }
            Some(ValueConstraint::Constraint { locally_abstract, ty }) => {
                let (expr, ty) = self.with_local_types(env, locally_abstract, |typer, env| {
                    let ty = typer.annotation(env, ty)?;
                    Ok((ty, typer.check_argument(env, expression, ty)?))
                })?;
                // `type a.` belongs to the expression, although it is written before the `=`.
                let span = source.pattern.span.to(expression.span);
                self.conform(Site { span, ..site }, Expr { ty, ..expr })
            }
        }
    }

    /// Adds the bindings to `definitions`, calling `after_each` with the index of each.
    pub(super) fn check_right_sides(
        &mut self,
        definitions: &mut Definitions,
        sides: Vec<(Pattern, Demand)>,
        mut after_each: impl FnMut(&mut Self, usize),
    ) -> Res<Vec<Obligation>> {
        let (env, outer) = (definitions.env, self.exprs.being_defined.len());
        for (source, variables) in &definitions.parts {
            if let ([variable], syn::ExpressionKind::Function(..)) =
                (&definitions.variables[variables.clone()], &source.expression.kind)
            {
                self.exprs.being_defined.push((variable.ident.name, variable.meta.span));
            }
        }
        let mut obligations = Vec::new();
        definitions.bindings.reserve_exact(sides.len());
        for (index, (pattern, demand)) in sides.into_iter().enumerate() {
            let expected = match demand {
                Demand::Monomorphic(ty) => ty,
                Demand::Polymorphic(required) => {
                    let (variables, body) = self.open_poly(required);
                    obligations.push(Obligation { index, required, variables });
                    body
                }
            };
            let source = definitions.parts[index].0;
            definitions.bindings.push(
                self.with_warning_attributes(&source.attributes, |typer| {
                    typer.check_right_side(env, source, pattern, expected)
                })?,
            );
            after_each(self, index);
        }
        self.exprs.being_defined.truncate(outer);
        Ok(obligations)
    }

    fn open_poly(&mut self, ty: TypeId) -> (Vec<TypeId>, TypeId) {
        match self.types.kind(ty) {
            TypeKind::Poly(body, univars) => self.types.instance_poly_named(&univars, body, true),
            _ => (Vec::new(), ty),
        }
    }

    fn check_right_side(
        &mut self,
        env: Env,
        source: &syn::ValueBinding,
        pattern: Pattern,
        expected: TypeId,
    ) -> Res<Binding> {
        let mut expr = self.check_bound_expression(env, source, expected)?;
        self.check_placement(&source.attributes, place_of(&source.expression));
        if let ExprKind::Function(function) = &mut expr.kind {
            add_function_attributes(&mut function.attributes, &source.attributes);
        }
        if matches!(source.pattern.kind, syn::PatternKind::Any) && source.constraint.is_none() {
            self.check_discarded(&source.expression, &expr, false);
        }
        let coverage =
            self.check_cases(env, &[Row::plain(&pattern)], pattern.ty, Some(pattern.span))?;
        let (is_value, recursion) = (is_value(&expr), Recursion::Dynamic);
        Ok(Binding { pattern, expr, coverage, is_value, recursion, span: source.span })
    }

    fn generalize_definitions(
        &mut self,
        definitions: &Definitions,
        obligations: Vec<Obligation>,
    ) -> Res<()> {
        // All are restricted before any is generalised, as a recursive group shares variables.
        for Binding { expr, .. } in definitions.bindings.iter().filter(|one| !one.is_value) {
            self.types.lower_contravariant(expr.env, expr.ty);
        }
        definitions.variables.iter().for_each(|variable| self.types.generalize(variable.ty));
        definitions.bindings.iter().for_each(|binding| self.types.generalize(binding.expr.ty));
        for Obligation { index, required, variables } in obligations {
            variables.iter().chain([&required]).for_each(|&ty| self.types.generalize(ty));
            let Binding { pattern, expr, .. } = &definitions.bindings[index];
            let outcome = self.require_polymorphic(expr, &variables, required, "definition");
            outcome.map_err(|mut error| {
                // `type a.` belongs to the expression, although it is written before the `=`.
                if let Some(ValueConstraint::Constraint { locally_abstract, .. }) =
                    &definitions.parts[index].0.constraint
                    && !locally_abstract.is_empty()
                {
                    error.span = pattern.span.to(expr.span);
                }
                error
            })?;
        }
        Ok(())
    }
}
