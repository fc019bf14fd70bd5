//! Binding operators, which become applications.

use std::borrow::Cow;

use mlc_syntax::{self as syn, ArgLabel, BindingOp, ClosedFlag, Lid, Longident, RecFlag};
use mlc_typedtree::{Expr, ExprKind, Function, FunctionBody};
use mlc_types::{Env, TypeId};

use super::Site;
use super::apply::plain_call;
use super::cases::Clause;
use crate::{Res, Typer};

impl Typer {
    /// `let* p = a and* q = b in body` is `( let* ) (( and* ) a b) (function (p, q) -> body)`.
    pub(super) fn check_letop(&mut self, site: Site, letop: &syn::Letop) -> Res<Expr> {
        let (env, span) = (site.env, site.span);
        let mut pattern = Cow::Borrowed(&letop.first.pattern);
        let mut param = self.types.new_var();
        for and in &letop.ands {
            let pair = vec![(None, pattern.into_owned()), (None, and.pattern.clone())];
            let pair = syn::PatternKind::Tuple(pair, ClosedFlag::Closed);
            pattern = Cow::Owned(syn::Pattern::new(pair, letop.first.operator.span.ghost()));
            let second = self.types.new_var();
            param = self.types.tuple(&[param, second]);
        }
        let [operand, body_type, result] = [(); 3].map(|()| self.types.new_var());
        let ty = self.types.arrow(ArgLabel::Nolabel, param, body_type);
        let operator = self.binding_operator(env, &letop.first, [operand, ty, result])?;
        let operand = self.check_operands(env, &letop.first, &letop.ands, operand)?;
        let clause =
            Clause { pattern: &pattern, continuation: None, guard: None, body: &letop.body };
        let cases = self.function_cases(Site { expected: body_type, ..site }, &[clause], param)?;
        let body = FunctionBody::Cases(cases);
        let function = Function { params: Vec::new(), body, attributes: Default::default() };
        let function = Expr { kind: ExprKind::Function(Box::new(function)), span, ty, env };
        self.with_type(site, plain_call(operator, [operand, function]), result)
    }

    /// Joins the right-hand sides with their `and` operators, evaluating from left to right.
    fn check_operands(
        &mut self,
        env: Env,
        first: &BindingOp,
        ands: &[BindingOp],
        expected: TypeId,
    ) -> Res<Expr> {
        let Some((last, earlier)) = ands.split_last() else {
            return self.check(env, &first.expression, expected);
        };
        let [left, right, ty] = [(); 3].map(|()| self.types.new_var());
        let operator = self.binding_operator(env, last, [left, right, ty])?;
        let left = mlc_base::with_stack(|| self.check_operands(env, first, earlier, left))?;
        let right = self.check(env, &last.expression, right)?;
        let span = last.operator.span;
        self.types.unify(env, ty, expected).map_err(|mismatch| {
            let wording = ("These bindings have type", "but they are expected to have type");
            let bindings = first.pattern.span.to(last.expression.span);
            self.mismatch_error(env, bindings, &mismatch, wording)
        })?;
        let (left_binding, left) = self.name_value("left", left);
        let (right_binding, right) = self.name_value("right", right);
        let call = Expr { kind: plain_call(operator, [left, right]), span, ty, env };
        let bindings = vec![left_binding, right_binding];
        Ok(Expr {
            kind: ExprKind::Let(RecFlag::Nonrecursive, bindings, Box::new(call)),
            span,
            ty,
            env,
        })
    }

    fn binding_operator(
        &mut self,
        env: Env,
        binding: &BindingOp,
        [first, second, result]: [TypeId; 3],
    ) -> Res<Expr> {
        let syn::Name { value: name, span } = binding.operator;
        let operator = self.variable(env, &Lid { value: Longident::Ident(name), span })?;
        let partial = self.types.arrow(ArgLabel::Nolabel, second, result);
        let expected = self.types.arrow(ArgLabel::Nolabel, first, partial);
        self.types.unify(env, operator.ty, expected).map_err(|mismatch| {
            let found = format!("The operator {name} has type");
            self.mismatch_error(env, span, &mismatch, (&found, "but it is expected to have type"))
        })?;
        Ok(operator)
    }
}
