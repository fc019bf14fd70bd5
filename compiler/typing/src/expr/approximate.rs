//! What the syntax of a recursive definition says of its type, before its uses are checked.

use mlc_base::{Span, with_stack};
use mlc_syntax::{
    self as syn, ArgLabel, CoreType, CoreTypeKind, ExpressionKind as Kind, FunctionBody,
    FunctionParamKind,
};
use mlc_types::{Env, Path, TypeId, TypeKind};

use super::Site;
use super::annotation::Annotation;
use crate::{Res, Typer};

impl Typer {
    pub(crate) fn approximate(&mut self, env: Env, expression: &syn::Expression) -> Res<TypeId> {
        let span = expression.span;
        with_stack(|| match &expression.kind {
            Kind::Let(_, _, result)
            | Kind::Sequence(_, result)
            | Kind::IfThenElse(_, result, _) => self.approximate(env, result),
            Kind::Try(result, _) => self.approximate(env, result),
            Kind::Match(_, cases) => self.approximate(env, &cases[0].body),
            Kind::Tuple(items) => {
                let items = items.iter().map(|(label, e)| Ok((*label, self.approximate(env, e)?)));
                let items = items.collect::<Res<_>>()?;
                Ok(self.types.new_type(TypeKind::Tuple(items)))
            }
            Kind::Constraint(inner, ty) => {
                let expected = self.approximate(env, inner)?;
                self.approximate_annotated(Site { env, span, expected }, Annotation::Exact(ty))
            }
            Kind::Coerce(inner, source, target) => {
                let expected = self.approximate(env, inner)?;
                let annotation = Annotation::Coercion(source.as_deref(), target);
                self.approximate_annotated(Site { env, span, expected }, annotation)
            }
            Kind::Function(params, annotation, body) => {
                self.approximate_function(env, params, annotation.as_deref(), body, span)
            }
            _ => Ok(self.types.new_var()),
        })
    }

    fn approximate_function(
        &mut self,
        env: Env,
        params: &[syn::FunctionParam],
        annotation: Option<&syn::TypeConstraint>,
        body: &FunctionBody,
        span: Span,
    ) -> Res<TypeId> {
        let Some((param, rest)) = params.split_first() else {
            let expected = match body {
                FunctionBody::Body(body) => self.approximate(env, body)?,
                FunctionBody::Cases(function) => {
                    let result = self.approximate(env, &function.cases[0].body)?;
                    self.approximate_arrow(ArgLabel::Nolabel, None, result)
                }
            };
            let Some(annotation) = annotation else { return Ok(expected) };
            return self.approximate_annotated(Site { env, span, expected }, annotation.into());
        };
        // What follows `(type a)` may name a type that is not in scope yet.
        let FunctionParamKind::Value(label, default, pattern) = &param.kind else {
            return Ok(self.types.new_var());
        };
        let param = match &pattern.kind {
            syn::PatternKind::Constraint(_, ty) if default.is_some() => {
                let contents = self.approximate_type(env, ty)?;
                Some(self.types.constr(Path::OPTION, &[contents]))
            }
            syn::PatternKind::Constraint(_, ty) => {
                let written = self.approximate_type(env, ty)?;
                let param = self.unknown_parameter(*label);
                self.unify_pattern(env, pattern.span, written, param)?;
                Some(param)
            }
            _ => None,
        };
        let result = with_stack(|| self.approximate_function(env, rest, annotation, body, span))?;
        Ok(self.approximate_arrow(*label, param, result))
    }

    pub(crate) fn approximate_arrow(
        &mut self,
        label: ArgLabel,
        param: Option<TypeId>,
        result: TypeId,
    ) -> TypeId {
        let param = param.unwrap_or_else(|| self.unknown_parameter(label));
        self.types.arrow(label, param, result)
    }

    /// `inner.expected` approximates what is annotated.
    fn approximate_annotated(&mut self, inner: Site, annotation: Annotation) -> Res<TypeId> {
        let (source, target) = match annotation {
            Annotation::Exact(ty) => (Some(ty), None),
            Annotation::Coercion(source, target) => (source, Some(target)),
        };
        if let Some(source) = source {
            let expected = self.approximate_type(inner.env, source)?;
            self.unify_at(Site { expected, ..inner }, inner.expected)?;
            if target.is_none() {
                return Ok(expected);
            }
        }
        target.map_or(Ok(inner.expected), |target| self.approximate_type(inner.env, target))
    }

    fn approximate_type(&mut self, env: Env, ty: &CoreType) -> Res<TypeId> {
        with_stack(|| match &ty.kind {
            CoreTypeKind::Arrow(label, _, result) => {
                let result = self.approximate_type(env, result)?;
                Ok(self.approximate_arrow(*label, None, result))
            }
            CoreTypeKind::Tuple(items) => {
                let items =
                    items.iter().map(|(label, ty)| Ok((*label, self.approximate_type(env, ty)?)));
                let items = items.collect::<Res<_>>()?;
                Ok(self.types.new_type(TypeKind::Tuple(items)))
            }
            CoreTypeKind::Constr(name, arguments) => {
                let found =
                    self.without_warnings(|t| t.types.lookup_type(env, &name.value, name.span));
                let (path, decl) = found?;
                // The parameters of a constrained type cannot be left unknown.
                let is_free = decl.params.iter().all(|&param| self.types.is_var(param));
                if decl.params.len() != arguments.len() || !is_free {
                    return Ok(self.types.new_var());
                }
                let arguments = arguments.iter().map(|ty| self.approximate_type(env, ty));
                let arguments = arguments.collect::<Res<Vec<_>>>()?;
                Ok(self.types.constr(path, &arguments))
            }
            CoreTypeKind::Poly(_, body) => self.approximate_type(env, body),
            _ => Ok(self.types.new_var()),
        })
    }
}
