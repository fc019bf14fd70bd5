//! Type inference for patterns, which are checked from left to right against an expected type.

mod alias;
mod alternatives;
mod construct;
mod product;
mod scope;
mod variant;

use mlc_base::{Diagnostic, Span, with_stack};
use mlc_syntax::{self as syn, ConstantKind, CoreType, PatternKind as Kind};
use mlc_typedtree::{Constant, Pattern, PatternKind};
use mlc_types::{Env, Mismatch, Path, TypeId};

use crate::expr::{constant_path, convert_constant};
use crate::{Res, Typer};
use alias::AliasHint;
pub(crate) use scope::{Binder, PatternScope, Variable, check_distinct_variables};
pub(crate) use variant::MatchedTag;

/// Whether the pattern, or one inside it, has a form that passes the test.
pub(crate) fn contains_form(pattern: &syn::Pattern, test: fn(&Kind) -> bool) -> bool {
    let inside = |inner: &syn::Pattern| with_stack(|| contains_form(inner, test));
    test(&pattern.kind)
        || match &pattern.kind {
            Kind::Alias(inner, _)
            | Kind::Construct(_, Some((_, inner)))
            | Kind::Variant(_, Some(inner))
            | Kind::Constraint(inner, _)
            | Kind::Lazy(inner)
            | Kind::Exception(inner)
            | Kind::Open(_, inner) => inside(inner),
            Kind::Or(left, right) => inside(right) || inside(left),
            Kind::Tuple(items, _) => items.iter().any(|(_, item)| inside(item)),
            Kind::Record(fields, _) => fields.iter().any(|(_, field)| inside(field)),
            Kind::Array(items) => items.iter().any(inside),
            _ => false,
        }
}

impl Typer {
    pub(crate) fn check_pattern<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        pattern: &'a syn::Pattern,
        expected: TypeId,
    ) -> Res<Pattern> {
        self.check_outer_pattern(scope, pattern, expected, false)
    }

    /// The same where the pattern may be `exception p`, if that is allowed.
    pub(crate) fn check_outer_pattern<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        pattern: &'a syn::Pattern,
        expected: TypeId,
        allow_exceptions: bool,
    ) -> Res<Pattern> {
        self.with_warning_attributes(&pattern.attributes, |typer| {
            with_stack(|| typer.check_pattern_form(scope, pattern, expected, allow_exceptions))
        })
    }

    fn check_pattern_form<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        pattern: &'a syn::Pattern,
        expected: TypeId,
        allow_exceptions: bool,
    ) -> Res<Pattern> {
        let (env, span) = (scope.gadt.env, pattern.span);
        let kind = match &pattern.kind {
            Kind::Any | Kind::Unpack(syn::OptionalName { value: None, .. }) => PatternKind::Any,
            Kind::Var(name) => {
                return Ok(self.check_binder(scope, pattern, *name, Binder::Plain, expected));
            }
            &Kind::Unpack(syn::OptionalName { value: Some(value), span }) => {
                let name = syn::Name { value, span };
                return Ok(self.check_binder(scope, pattern, name, Binder::Module, expected));
            }
            Kind::Alias(inner, name) => {
                let inner = self.check_pattern(scope, inner, expected)?;
                let ty = self.alias_type(scope, &inner)?;
                let ident = self.add_variable(scope, pattern, *name, Binder::Alias, ty);
                return Ok(Pattern {
                    ty: inner.ty,
                    kind: PatternKind::Alias(Box::new(inner), ident),
                    span,
                    env,
                });
            }
            Kind::Constant(constant) => {
                let constant = convert_constant(constant, span)?;
                let ty = self.types.constr(constant_path(&constant), &[]);
                self.unify_pattern(env, span, ty, expected)?;
                PatternKind::Constant(constant)
            }
            Kind::Interval(first, last) => {
                self.check_interval(env, span, [first, last], expected)?
            }
            Kind::Tuple(items, closed) => {
                self.check_tuple_pattern(scope, span, items, *closed, expected)?
            }
            Kind::Construct(name, argument) => {
                self.check_constructor_pattern(scope, pattern, name, argument.as_ref(), expected)?
            }
            Kind::Variant(tag, argument) => {
                self.check_variant_pattern(scope, span, *tag, argument.as_deref(), expected)?
            }
            Kind::Record(fields, closed) => {
                self.check_record_pattern(scope, span, fields, *closed, expected)?
            }
            Kind::Array(items) => {
                let parts = self.array_parts(env, expected);
                let (kind, element) =
                    parts.map_err(|why| self.pattern_mismatch(env, span, &why))?;
                let items = items.iter().map(|item| self.check_pattern(scope, item, element));
                PatternKind::Array(kind, items.collect::<Res<_>>()?)
            }
            Kind::Lazy(inner) => {
                let contents = self.parameter_of(env, expected, Path::LAZY);
                let contents = contents.map_err(|why| self.pattern_mismatch(env, span, &why))?;
                PatternKind::Lazy(Box::new(self.check_pattern(scope, inner, contents)?))
            }
            Kind::Or(..) => self.check_alternatives(scope, pattern, expected, allow_exceptions)?,
            Kind::Constraint(inner, written) => {
                let annotation = self.pattern_annotation(scope, written)?;
                let ty = self.types.instance(annotation);
                self.unify_pattern(env, span, ty, expected)?;
                let inner = self.check_outer_pattern(scope, inner, annotation, allow_exceptions)?;
                let inside = scope.alias_hints.get(&(inner.span, inner.ty)).cloned();
                scope
                    .alias_hints
                    .insert((inner.span, ty), AliasHint::Annotation(written, inside).into());
                return Ok(Pattern { ty, ..inner });
            }
            Kind::Type(name) => return self.check_abbreviated_tags(scope, span, name, expected),
            Kind::Open(module, inner) => {
                let before = scope.gadt.env;
                let opened = self.open_path(before, module, span)?;
                scope.gadt.env = opened;
                let inner = self.check_outer_pattern(scope, inner, expected, allow_exceptions)?;
                scope.gadt.env = self.types.close_open(scope.gadt.env, opened, before);
                return Ok(inner);
            }
            Kind::Exception(inner) if allow_exceptions => {
                let exn = self.types.constr(Path::EXN, &[]);
                PatternKind::Exception(Box::new(self.check_pattern(scope, inner, exn)?))
            }
            Kind::Exception(_) => {
                let message = "An exception pattern can only be a whole case of a \"match\"";
                return Err(Diagnostic::error(span, message));
            }
            Kind::Effect(..) => {
                let message =
                    "An effect pattern can only be a whole case of a \"match\" or \"try\"";
                return Err(Diagnostic::error(span, message));
            }
            Kind::Extension(extension) => {
                return Err(crate::attributes::extension_error(extension));
            }
        };
        Ok(Pattern { kind, span, ty: self.types.instance(expected), env: scope.gadt.env })
    }

    fn check_binder<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        pattern: &'a syn::Pattern,
        name: syn::Name,
        binder: Binder,
        expected: TypeId,
    ) -> Pattern {
        let ty = self.types.instance(expected);
        let ident = self.add_variable(scope, pattern, name, binder, ty);
        Pattern { kind: PatternKind::Var(ident), span: pattern.span, ty, env: scope.gadt.env }
    }

    fn check_interval(
        &mut self,
        env: Env,
        span: Span,
        bounds: [&syn::Constant; 2],
        expected: TypeId,
    ) -> Res<PatternKind> {
        let [ConstantKind::Char(one), ConstantKind::Char(other)] = bounds.map(|bound| &bound.kind)
        else {
            return Err(Diagnostic::error(span, "The bounds of a range must be characters"));
        };
        let ty = self.types.constr(Path::CHAR, &[]);
        self.unify_pattern(env, span, ty, expected)?;
        let kinds =
            (*one.min(other)..=*one.max(other)).map(|c| PatternKind::Constant(Constant::Char(c)));
        Ok(any_of(kinds.map(|kind| Pattern { kind, span: span.ghost(), ty, env }).collect()))
    }

    /// The type that is written, with a generic structure. Its named variables are tied to their
    /// other uses later, so that those cannot sway how the pattern is typed.
    fn pattern_annotation(&mut self, scope: &mut PatternScope, ty: &CoreType) -> Res<TypeId> {
        let (ty, variables) = self.untied_annotation(scope.gadt.env, ty)?;
        scope.untied.push(variables);
        Ok(ty)
    }

    pub(crate) fn unify_pattern(
        &mut self,
        env: Env,
        span: Span,
        found: TypeId,
        expected: TypeId,
    ) -> Res<()> {
        let expected = self.types.instance(expected);
        self.types.unify(env, found, expected).map_err(|why| self.pattern_mismatch(env, span, &why))
    }

    pub(crate) fn pattern_mismatch(
        &mut self,
        env: Env,
        span: Span,
        why: &Mismatch,
    ) -> Box<Diagnostic> {
        let wording = ("This pattern matches values of type", "but the value to match has type");
        self.mismatch_error(env, span, why, wording)
    }
}

/// An or-pattern, unless there is only one alternative.
fn any_of(mut alternatives: Vec<Pattern>) -> PatternKind {
    match alternatives.len() {
        1 => alternatives.swap_remove(0).kind,
        _ => PatternKind::Or(alternatives),
    }
}
