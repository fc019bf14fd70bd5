//! Functions, whose parameters are taken one by one from the expected type.

use mlc_base::{Diagnostic, Ident, Span, Warning, with_stack};
use mlc_syntax::{self as syn, ArgLabel, FunctionParamKind};
use mlc_typedtree::{
    Expr, ExprKind, Function, FunctionAttributes, FunctionBody, FunctionCases, Param, Pattern,
    PatternKind,
};
use mlc_types::{ArrowError, Env, Path, TypeId};

use super::Site;
use super::annotation::Annotation;
use super::attributes::add_function_attributes;
use super::cases::Clause;
use crate::exhaustive::Row;
use crate::{Res, Typer};

/// What stays the same from one parameter of a function to the next.
struct Header<'a> {
    whole: Site,
    annotation: Option<Annotation<'a>>,
    body: &'a syn::FunctionBody,
    /// Those checked so far, from the last.
    params: Vec<Param>,
    /// Whether some parameter's pattern brings GADT equations.
    refines: bool,
    /// Whether one of `params` has no label.
    has_unlabelled: bool,
    /// Whether it is just `function ...`.
    is_bare: bool,
    is_first: bool,
}

impl Typer {
    pub(super) fn check_function(
        &mut self,
        site: Site,
        params: &[syn::FunctionParam],
        annotation: Option<&syn::TypeConstraint>,
        body: &syn::FunctionBody,
        source: &syn::Expression,
    ) -> Res<Expr> {
        let annotation = annotation.map(Annotation::from);
        let mut header = Header {
            whole: site,
            annotation,
            body,
            params: Vec::with_capacity(params.len()),
            refines: false,
            has_unlabelled: false,
            is_bare: params.is_empty() && annotation.is_none(),
            is_first: true,
        };
        let typed_body = self.check_params(site, params, &mut header)?;
        header.params.reverse();
        let mut attributes = FunctionAttributes::default();
        add_function_attributes(&mut attributes, &source.attributes);
        if let syn::FunctionBody::Cases(cases) = body {
            add_function_attributes(&mut attributes, &cases.attributes);
        }
        let function = Function { params: header.params, body: typed_body, attributes };
        if header.refines {
            self.check_arity(site, &function)?;
        }
        Ok(self.as_expected(site, ExprKind::Function(Box::new(function))))
    }

    /// No pattern is matched before all arguments are there, so no arrow may rest on an equation.
    fn check_arity(&mut self, site: Site, function: &Function) -> Res<()> {
        let last = matches!(function.body, FunctionBody::Cases(_)).then_some(ArgLabel::Nolabel);
        let mut ty = self.types.instance(site.expected);
        for label in function.params.iter().map(|param| param.label).chain(last) {
            let Ok((_, result)) = self.types.filter_arrow(site.env, ty, label) else {
                let message = |ty| {
                    format!("This function has type {ty}\nOnly an equation gives it more arrows")
                };
                let hint = "Start a new \"fun\" after the parameter that brings the equation.";
                return Err(self
                    .type_error(site.env, site.span, site.expected, message)
                    .hint(hint));
            };
            ty = result;
        }
        Ok(())
    }

    /// Checks the function that is left when the parameters before `params` are bound.
    fn check_params(
        &mut self,
        site: Site,
        params: &[syn::FunctionParam],
        header: &mut Header,
    ) -> Res<FunctionBody> {
        let Some((param, rest)) = params.split_first() else {
            return self.check_function_body(site, header);
        };
        let span = rest.first().map_or(site.span, |next| next.span.to(site.span));
        let (label, default, pattern) = match &param.kind {
            FunctionParamKind::Value(label, default, pattern) => (*label, default, pattern),
            FunctionParamKind::Newtype(name) => {
                let names = std::slice::from_ref(name);
                let (body, ty) = self.with_local_types(site.env, names, |t, env| {
                    let expected = t.types.new_var();
                    Ok((expected, t.check_params(Site { env, span, expected }, rest, header)?))
                })?;
                return self.unify_at(site, ty).map(|()| body);
            }
        };
        let [ty, result] = self.split_arrow(site, label, header)?;
        let (default, matched) = match default {
            Some(default) => {
                let contents = self.contents(Site { expected: ty, ..site }, Path::OPTION)?;
                (
                    Some(Box::new(self.check_default(site.env, default, pattern, contents)?)),
                    contents,
                )
            }
            None => (None, ty),
        };
        let (mut arms, matched) = self.open_arms(site.env, &[pattern], matched, false)?;
        let arm = arms.pop().expect("one for each pattern");
        header.refines |= arm.refines;
        let inner = Site { env: arm.env, span, expected: self.arm_result(&arm, result) };
        let body = with_stack(|| self.check_params(inner, rest, header))?;
        self.report_unused_variables(&arm.variables, false);
        let rows = [Row::plain(&arm.pattern)];
        let place = if default.is_some() { arm.pattern.span } else { param.span };
        let coverage = self.check_cases(site.env, &rows, matched, Some(place))?;
        self.types.leave_level();
        header.has_unlabelled |= label == ArgLabel::Nolabel;
        if label.is_optional() && !header.has_unlabelled {
            self.warn_if_unerasable(site.env, result, arm.pattern.span);
        }
        let ident = match default {
            Some(_) => self.types.stamps.fresh("*opt*"),
            None => self.name_argument([&arm.pattern]),
        };
        let (pattern, ty) = (arm.pattern, self.types.instance(ty));
        header.params.push(Param {
            label,
            ident,
            ty,
            pattern,
            default,
            coverage,
            span: param.span,
        });
        Ok(body)
    }

    /// The annotation of the pattern applies to the default too.
    fn check_default(
        &mut self,
        env: Env,
        default: &syn::Expression,
        pattern: &syn::Pattern,
        expected: TypeId,
    ) -> Res<Expr> {
        let syn::PatternKind::Constraint(_, ty) = &pattern.kind else {
            return self.check(env, default, expected);
        };
        self.check_annotated(
            Site { env, span: default.span, expected },
            default,
            Annotation::Exact(ty),
        )
    }

    fn warn_if_unerasable(&mut self, env: Env, result: TypeId, span: Span) {
        let (labels, may_take_more) = self.parameter_labels(env, result);
        if !may_take_more && !labels.contains(&ArgLabel::Nolabel) {
            let message = "no unlabelled parameter follows, so this one can never be left out.";
            self.warn(span, Warning::UnerasableOptionalArgument, message);
        }
    }

    /// The name that some pattern gives to the whole argument, or else a new one.
    pub(crate) fn name_argument<'a>(&mut self, of: impl IntoIterator<Item = &'a Pattern>) -> Ident {
        let named = of.into_iter().find_map(|pattern| match pattern.kind {
            PatternKind::Var(ident) | PatternKind::Alias(_, ident) => Some(ident),
            _ => None,
        });
        named.unwrap_or_else(|| self.types.stamps.fresh("param"))
    }

    fn check_function_body(&mut self, site: Site, header: &mut Header) -> Res<FunctionBody> {
        let span = match header.body {
            syn::FunctionBody::Body(body) => body.span,
            syn::FunctionBody::Cases(_) if header.is_bare => site.span,
            syn::FunctionBody::Cases(cases) => cases.span,
        };
        let (site, annotation) = (Site { span, ..site }, header.annotation);
        let mut check = |typer: &mut Self, expected| match header.body {
            syn::FunctionBody::Body(body) if annotation.is_some() => {
                typer.check_argument(site.env, body, expected).map(FunctionBody::Expr)
            }
            syn::FunctionBody::Body(body) => {
                typer.check(site.env, body, expected).map(FunctionBody::Expr)
            }
            syn::FunctionBody::Cases(cases) => {
                typer.with_warning_attributes(&cases.attributes, |typer| {
                    let site = Site { expected, ..site };
                    let [param, expected] = typer.split_arrow(site, ArgLabel::Nolabel, header)?;
                    let clauses: Vec<Clause> = cases.cases.iter().map(Clause::from).collect();
                    typer
                        .function_cases(
                            Site { expected, span: cases.span, ..site },
                            &clauses,
                            param,
                        )
                        .map(FunctionBody::Cases)
                })
            }
        };
        let Some(annotation) = annotation else { return check(self, site.expected) };
        let (body, ty) = self.annotated(site, span, annotation, check)?;
        self.unify_at(site, ty).map(|()| body)
    }

    /// The cases of a function from `param` to `site.expected`.
    pub(super) fn function_cases(
        &mut self,
        site: Site,
        clauses: &[Clause],
        param: TypeId,
    ) -> Res<FunctionCases> {
        let (cases, coverage) =
            self.check_clauses(site, clauses, param, super::cases::Role::Function)?;
        let ident = self.name_argument(cases.iter().map(|case| &case.pattern));
        Ok(FunctionCases {
            ident,
            ty: self.types.instance(param),
            cases,
            coverage,
            span: site.span,
        })
    }

    /// The parameter and the result of the expected type.
    fn split_arrow(
        &mut self,
        site: Site,
        label: ArgLabel,
        header: &mut Header,
    ) -> Res<[TypeId; 2]> {
        let is_first = std::mem::take(&mut header.is_first);
        let parts = self.shielded(site.env, |typer| {
            let expected = typer.types.instance(site.expected);
            typer.types.filter_arrow(site.env, expected, label).map(<[TypeId; 2]>::from)
        });
        parts.map_err(|why| {
            self.not_this_function(site, label, why, (!is_first).then_some(header.whole))
        })
    }

    fn not_this_function(
        &mut self,
        site: Site,
        label: ArgLabel,
        why: ArrowError,
        whole: Option<Site>,
    ) -> Box<Diagnostic> {
        let describe = |label| match label {
            ArgLabel::Nolabel => "no label".to_string(),
            ArgLabel::Labelled(name) => format!("the label ~{name}"),
            ArgLabel::Optional(name) => format!("the label ?{name}"),
        };
        let (site, problem) = match (why, whole) {
            (ArrowError::Mismatch(mismatch), _) => {
                return self.expression_mismatch(site, &mismatch);
            }
            (ArrowError::WrongLabel(wanted), _) => {
                let (found, wanted) = (describe(label), describe(wanted));
                (site, format!("This function's parameter has {found} instead of {wanted}"))
            }
            (ArrowError::NotAFunction, Some(whole)) => {
                (whole, "This function has too many parameters".into())
            }
            (ArrowError::NotAFunction, None) => {
                (site, "This expression should not be a function".into())
            }
        };
        let message = |ty| format!("{problem}\nIt is expected to have type {ty}");
        self.type_error(site.env, site.span, site.expected, message)
    }
}
