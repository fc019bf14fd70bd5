//! Applications, and what is applied in them.

use mlc_base::Span;
use mlc_syntax::{self as syn, ArgLabel};
use mlc_typedtree::{Apply, Argument, Expr, ExprKind};
use mlc_types::{Env, TypeId, TypeKind, TypeVec, ValueKind};

use super::argument::has_own_type;
use super::{Site, request};
use crate::{Res, Typer};

/// More arrows in a row than this may be a cycle.
pub(super) const MANY_PARAMETERS: usize = 16;

/// What is applied.
pub(crate) struct Callee {
    pub function: Expr,
    /// That of the function as it is written.
    pub span: Span,
    /// Whether it is a function whose result may have any type at all, so that it cannot return.
    pub never_returns: bool,
}

/// The name of the primitive that `expr` is, if it is one.
pub(crate) fn primitive_name(expr: &Expr) -> Option<&'static str> {
    match &expr.kind {
        ExprKind::Value(_, decl) if let ValueKind::Primitive(primitive) = &decl.kind => {
            Some(primitive.name.as_str())
        }
        _ => None,
    }
}

/// A call with unlabelled arguments and no attribute.
pub(super) fn plain_call(function: Expr, arguments: impl IntoIterator<Item = Expr>) -> ExprKind {
    let unlabelled = |value| Argument { label: ArgLabel::Nolabel, value: Some(value) };
    call(function, arguments.into_iter().map(unlabelled).collect(), &[])
}

pub(super) fn call(
    function: Expr,
    arguments: Vec<Argument>,
    attributes: &[syn::Attribute],
) -> ExprKind {
    let (inlined, tailcall) = (request(attributes, "inlined"), request(attributes, "tailcall"));
    ExprKind::Apply(Box::new(Apply { function, arguments, inlined, tailcall }))
}

impl Typer {
    pub(super) fn check_apply(
        &mut self,
        site: Site,
        function: &syn::Expression,
        arguments: &[(ArgLabel, syn::Expression)],
    ) -> Res<Expr> {
        let env = site.env;
        let (mut callee, mut function) = (self.callee(env, function)?, function);
        let mut written = arguments;
        // `f @@ x` and `x |> f` are typed as `f x`, which lets labels and expected types through.
        if let [(ArgLabel::Nolabel, left), (ArgLabel::Nolabel, right)] = arguments {
            let operands = match primitive_name(&callee.function) {
                Some("%apply") => Some((left, &arguments[1..], 0)),
                Some("%revapply") if has_own_type(right) => Some((right, &arguments[..1], 1)),
                _ => None,
            };
            if let Some((applied, argument, position)) = operands
                && self.is_application_operator(&callee.function, position)
            {
                (callee, function, written) = (self.callee(env, applied)?, applied, argument);
            }
        }
        self.check_callee_placement(function);
        let labelled = written.iter().map(|(label, argument)| (*label, argument));
        let (typed, result) = self
            .apply_arguments(env, &callee, labelled)
            .map_err(|error| self.explain_operand(&callee.function, arguments, error))?;
        if let (Some("%ignore"), [(_, source)], [Argument { value: Some(value), .. }]) =
            (primitive_name(&callee.function), written, typed.as_slice())
        {
            self.check_discarded(source, value, false);
        }
        self.with_type(site, call(callee.function, typed, &function.attributes), result)
    }

    fn callee(&mut self, env: Env, syntax: &syn::Expression) -> Res<Callee> {
        let span = syntax.span;
        if let syn::ExpressionKind::Ident(_) = syntax.kind {
            let function = self.infer(env, syntax)?;
            let never_returns = match &function.kind {
                ExprKind::Value(_, decl) if self.has_any_result(decl.ty) => {
                    primitive_name(&function) != Some("%identity")
                }
                _ => false,
            };
            return Ok(Callee { function, span, never_returns });
        }
        let function = self.at_inner_level(|typer| typer.infer(env, syntax))?;
        let never_returns =
            self.has_any_result(function.ty) && primitive_name(&function) != Some("%identity");
        let expected = self.types.new_var();
        Ok(Callee {
            function: self.conform(Site { env, span, expected }, function)?,
            span,
            never_returns,
        })
    }

    /// Whether the last result is a variable that could be generalised, and is in no parameter.
    fn has_any_result(&mut self, mut ty: TypeId) -> bool {
        let mut parameters = TypeVec::new();
        while let TypeKind::Arrow(arrow) = self.types.kind_ref(ty)
            && parameters.len() < MANY_PARAMETERS
        {
            parameters.push(arrow.param);
            ty = arrow.result;
        }
        self.types.is_var(ty)
            && self.types.level_of(ty) > self.types.level()
            && !parameters.into_iter().any(|param| self.types.occurs_in(ty, param))
    }

    /// Whether the type is that of `@@`, or of `|>`: `position` is that of the function.
    fn is_application_operator(&mut self, operator: &Expr, position: usize) -> bool {
        let types = &self.types;
        let split = |ty| match types.kind(ty) {
            TypeKind::Arrow(arrow) if arrow.label == ArgLabel::Nolabel => {
                Some((arrow.param, arrow.result))
            }
            _ => None,
        };
        let check = || {
            let (first, rest) = split(operator.ty)?;
            let (second, result) = split(rest)?;
            let operands = [first, second];
            let (param, returned) = split(operands[position])?;
            let is_variable = |one, other| types.is_var(one) && types.same(one, other);
            Some(is_variable(param, operands[1 - position]) && is_variable(returned, result))
        };
        check() == Some(true)
    }
}
