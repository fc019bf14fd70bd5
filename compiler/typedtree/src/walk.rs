//! Traversal of expressions.

use crate::{Case, Expr, ExprKind, FunctionBody};

fn cases<'a>(cases: &'a [Case], visit: &mut impl FnMut(&'a Expr)) {
    for case in cases {
        case.guard.as_deref().into_iter().chain([&case.body]).for_each(&mut *visit);
    }
}

impl Expr {
    /// Calls `visit` on the expressions just below, but for those inside modules and objects.
    pub fn for_each_operand<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        use ExprKind::*;
        match &self.kind {
            Value(..)
            | Constant(_)
            | Object(_)
            | Pack(_)
            | ExtensionConstructor(_)
            | Unreachable => {}
            Let(_, bindings, body) => {
                bindings.iter().map(|binding| &binding.expr).chain([&**body]).for_each(visit);
            }
            Function(function) => {
                function
                    .params
                    .iter()
                    .filter_map(|param| param.default.as_deref())
                    .for_each(&mut visit);
                match &function.body {
                    FunctionBody::Expr(body) => visit(body),
                    FunctionBody::Cases(body) => cases(&body.cases, &mut visit),
                }
            }
            Apply(apply) => {
                visit(&apply.function);
                apply.arguments.iter().flat_map(|argument| &argument.value).for_each(visit);
            }
            Match(matching) => {
                visit(&matching.scrutinee);
                cases(&matching.cases, &mut visit);
                cases(&matching.effects, &mut visit);
            }
            Try(handled) => {
                visit(&handled.body);
                cases(&handled.cases, &mut visit);
                cases(&handled.effects, &mut visit);
            }
            Tuple(items) | Construct(_, items) | Array(_, items) => items.iter().for_each(visit),
            Variant(_, operand) | Assert(operand, _) => {
                operand.as_deref().into_iter().for_each(visit)
            }
            Record(record) => {
                record
                    .base
                    .iter()
                    .chain(record.fields.iter().map(|(_, value)| value))
                    .for_each(visit);
            }
            Field(operand, _) | AtomicLocation(operand, _) | Send(operand, _) | Lazy(operand) => {
                visit(operand)
            }
            LetModule(_, body) | LetException(_, body) | Open(_, body) => visit(body),
            SetField(first, _, second) | Sequence(first, second) | While(first, second) => {
                visit(first);
                visit(second);
            }
            If(test, yes, no) => [test, yes].into_iter().chain(no).for_each(|part| visit(part)),
            For(range) => [&range.first, &range.last, &range.body].into_iter().for_each(visit),
        }
    }
}
