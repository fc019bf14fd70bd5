//! The typing of one argument, whose optional parameters may have to be erased.

use mlc_base::{Ident, Span, Warning};
use mlc_syntax::{self as syn, ArgLabel, ExpressionKind as Kind, RecFlag};
use mlc_typedtree::{
    Argument, Binding, Coverage, Expr, ExprKind, Function, FunctionBody, Param, Pattern,
    PatternKind, Recursion,
};
use mlc_types::{Arrow, Env, Meta, Path, TypeId, TypeKind, ValueDecl, ValueKind};

use super::Site;
use super::apply::call;
use crate::{Res, Typer};

/// Whether the type of the expression owes nothing to the type that is expected of it.
pub(super) fn has_own_type(mut expression: &syn::Expression) -> bool {
    loop {
        expression = match &expression.kind {
            Kind::Ident(_) | Kind::Apply(..) | Kind::Field(..) | Kind::Send(..) | Kind::New(_) => {
                return true;
            }
            Kind::Constraint(..) | Kind::Coerce(..) | Kind::Pack(_, Some(_)) => return true,
            Kind::Sequence(_, last) | Kind::Open(_, last) => last,
            Kind::IfThenElse(_, yes, Some(no)) if mlc_base::with_stack(|| has_own_type(yes)) => no,
            _ => return false,
        }
    }
}

impl Typer {
    /// As `check`; but where an unlabelled function is expected, leading optional parameters get
    /// their defaults.
    pub(crate) fn check_argument(
        &mut self,
        env: Env,
        argument: &syn::Expression,
        expected: TypeId,
    ) -> Res<Expr> {
        let wanted = match self.inspect(env, |types| types.head(env, expected)) {
            TypeKind::Arrow(arrow) if arrow.label == ArgLabel::Nolabel => arrow,
            _ => return self.check(env, argument, expected),
        };
        if !has_own_type(argument) {
            return self.check(env, argument, expected);
        }
        let site = Site { env, span: argument.span, expected };
        let function = self.infer(env, argument)?;
        match self.erasable_parameters(env, function.ty, wanted) {
            Some((erased, rest)) if !erased.is_empty() => {
                self.unify_at(site, rest)?;
                Ok(self.erase_parameters(function, &erased, rest, wanted))
            }
            _ => self.conform(site, function),
        }
    }

    /// The leading optional parameters of `ty`, and the type without them.
    fn erasable_parameters(
        &mut self,
        env: Env,
        mut ty: TypeId,
        wanted: Arrow,
    ) -> Option<(Vec<Arrow>, TypeId)> {
        let mut erased: Vec<Arrow> = Vec::new();
        let later = loop {
            match self.types.head(env, ty) {
                TypeKind::Arrow(arrow) if arrow.label.is_optional() => {
                    if erased.iter().any(|seen| self.types.same(seen.result, arrow.result)) {
                        return None;
                    }
                    erased.push(arrow);
                    ty = arrow.result;
                }
                _ if erased.is_empty() => return None,
                TypeKind::Arrow(arrow) if arrow.label == ArgLabel::Nolabel => break arrow.result,
                TypeKind::Arrow(arrow) if self.types.ignore_labels => break arrow.result,
                TypeKind::Var(_) => break ty,
                _ => return None,
            }
        };
        let mut has_no_label = |ty| {
            let (labels, may_take_more) = self.parameter_labels(env, ty);
            !may_take_more && labels.iter().all(|&label| label == ArgLabel::Nolabel)
        };
        (has_no_label(later) || has_no_label(wanted.result)).then_some((erased, ty))
    }

    /// `let arg = function in fun eta -> arg ?l:None eta`
    fn erase_parameters(
        &mut self,
        function: Expr,
        erased: &[Arrow],
        ty: TypeId,
        to: Arrow,
    ) -> Expr {
        let (env, span) = (function.env, function.span);
        let labels: Vec<String> = erased.iter().map(|arrow| arrow.label.to_string()).collect();
        let message = format!("the optional arguments {} are left out.", labels.join(", "));
        self.warn(span, Warning::EliminatedOptionalArguments, message);
        let (binding, callee) = self.name_value("arg", function);
        let (ident, pattern, eta) = self.temporary("eta", env, span, to.param);
        let mut arguments = Vec::new();
        for arrow in erased {
            let value = Some(self.option_value(env, None, arrow.param));
            arguments.push(Argument { label: arrow.label, value });
        }
        arguments.push(Argument { label: ArgLabel::Nolabel, value: Some(eta) });
        let body = Expr { kind: call(callee, arguments, &[]), span, ty: to.result, env };
        let (label, coverage) = (ArgLabel::Nolabel, Coverage::Total);
        let param = Param { label, ident, ty: to.param, pattern, default: None, coverage, span };
        let body = FunctionBody::Expr(body);
        let function = Function { params: vec![param], body, attributes: Default::default() };
        let function = Expr { kind: ExprKind::Function(Box::new(function)), span, ty, env };
        let kind = ExprKind::Let(RecFlag::Nonrecursive, vec![binding], Box::new(function));
        Expr { kind, span, ty, env }
    }

    /// A variable that the source cannot name, with a pattern that binds it and a use of it.
    fn temporary(&mut self, name: &str, env: Env, at: Span, ty: TypeId) -> (Ident, Pattern, Expr) {
        let (ident, span) = (self.types.stamps.fresh(name), at.ghost());
        let decl = ValueDecl { ty, kind: ValueKind::Regular, meta: Meta::NONE };
        let kind = ExprKind::Value(self.types.ident_path(ident), decl.into());
        let pattern = Pattern { kind: PatternKind::Var(ident), span, ty, env };
        (ident, pattern, Expr { kind, span, ty, env })
    }

    /// A binding of `expr` to a temporary, and a use of that.
    pub(super) fn name_value(&mut self, name: &str, expr: Expr) -> (Binding, Expr) {
        let (_, pattern, variable) = self.temporary(name, expr.env, expr.span, expr.ty);
        let (coverage, recursion, span) = (Coverage::Total, Recursion::Dynamic, pattern.span);
        let is_value = super::expansive::is_value(&expr);
        (Binding { pattern, expr, coverage, is_value, recursion, span }, variable)
    }

    /// `Some argument`, for a parameter of type `option`.
    pub(crate) fn check_wrapped_argument(
        &mut self,
        env: Env,
        argument: &syn::Expression,
        option: TypeId,
    ) -> Res<Expr> {
        let site = Site { env, span: argument.span, expected: option };
        let contents = self.contents(site, Path::OPTION)?;
        let value = self.check_argument(env, argument, contents)?;
        Ok(self.option_value(env, Some(value), option))
    }

    pub(crate) fn option_value(&mut self, env: Env, contents: Option<Expr>, ty: TypeId) -> Expr {
        let constructors = self.types.constructors_of(env, Path::OPTION);
        let constructor = constructors[usize::from(contents.is_some())].clone();
        let span = contents.as_ref().map_or(Span::NONE, |contents| contents.span);
        let kind = ExprKind::Construct(constructor, contents.into_iter().collect());
        Expr { kind, span, ty: self.types.instance(ty), env }
    }
}
