//! What the syntax of a recursive definition says of its type, before its uses are checked.

use mlc_base::with_stack;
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
                let mut labels = Vec::new();
                for param in params {
                    match &param.kind {
                        FunctionParamKind::Value(label, ..) => labels.push(*label),
                        // What follows may name the new type, which is not in scope yet.
                        FunctionParamKind::Newtype(_) => {
                            let unknown = self.types.new_var();
                            return Ok(self.approximate_arrows(&labels, unknown));
                        }
                    }
                }
                let mut result = self.approximate_body(env, body)?;
                if let Some(annotation) = annotation.as_deref() {
                    let site = Site { env, span, expected: result };
                    result = self.approximate_annotated(site, annotation.into())?;
                }
                Ok(self.approximate_arrows(&labels, result))
            }
            _ => Ok(self.types.new_var()),
        })
    }

    fn approximate_body(&mut self, env: Env, body: &FunctionBody) -> Res<TypeId> {
        match body {
            FunctionBody::Body(body) => self.approximate(env, body),
            FunctionBody::Cases(function) => {
                let result = self.approximate(env, &function.cases[0].body)?;
                Ok(self.approximate_arrows(&[ArgLabel::Nolabel], result))
            }
        }
    }

    fn approximate_arrows(&mut self, labels: &[ArgLabel], result: TypeId) -> TypeId {
        labels.iter().rfold(result, |result, &label| {
            let mut param = self.types.new_var();
            if label.is_optional() {
                param = self.types.constr(Path::OPTION, &[param]);
            }
            self.types.arrow(label, param, result)
        })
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
                Ok(self.approximate_arrows(&[*label], result))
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
