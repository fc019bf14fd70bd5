//! Applications, including those that skip labelled parameters.

use mlc_base::{Span, Symbol, with_stack};
use mlc_lambda::{Binder, Lambda};
use mlc_syntax::ArgLabel;
use mlc_typedtree::{Apply, Argument, Expr, ExprKind};
use mlc_types::ValueKind;

use crate::Translator;
use crate::builtin::Declared;
use crate::function::{inline, wish};

/// An argument, which is `None` if its parameter is skipped.
struct Slot {
    value: Option<Lambda>,
    optional: bool,
}

/// Applies the function, as part of the call that gives it if there is one.
pub(crate) fn call(function: Lambda, arguments: Vec<Lambda>, span: Span) -> Lambda {
    match function {
        _ if arguments.is_empty() => function,
        Lambda::Apply(mut inner) => {
            inner.arguments.extend(arguments);
            inner.function.apply(inner.arguments, span)
        }
        _ => function.apply(arguments, span),
    }
}

/// The object, method and arguments of `o#m a b` or `(o#m a) b`, if none is skipped.
fn as_method_call(mut expr: &Expr) -> Option<(&Expr, Symbol, Vec<&Expr>)> {
    let mut levels = Vec::new();
    while let ExprKind::Apply(apply) = &expr.kind
        && levels.len() < 2
    {
        levels.push(&apply.arguments);
        expr = &apply.function;
    }
    let ExprKind::Send(object, method) = &expr.kind else { return None };
    let arguments = levels.into_iter().rev().flatten().map(|argument| argument.value.as_ref());
    Some((object, *method, arguments.collect::<Option<_>>()?))
}

impl Translator<'_> {
    pub fn application(&mut self, expr: &Expr, apply: &Apply) -> Lambda {
        let given = apply.arguments.iter().map_while(|argument| argument.value.as_ref());
        let given: Vec<&Expr> = given.collect();
        let mut translated = match &apply.function.kind {
            ExprKind::Value(path, decl)
                if let ValueKind::Primitive(primitive) = &decl.kind
                    && (1..=given.len()).contains(&primitive.params.len()) =>
            {
                self.require_external(expr.env, *path, primitive);
                let arity = primitive.params.len();
                let declared =
                    Declared { span: expr.span, ..Declared::at(&apply.function, primitive) };
                let result = self.primitive_application(declared, &given[..arity]);
                self.apply_labelled(result, &apply.arguments[arity..], expr.span)
            }
            _ if let Some((object, method, given)) = as_method_call(expr) => {
                let arguments = given.iter().map(|argument| self.expression(argument)).collect();
                self.method_call(expr, object, method, arguments)
            }
            _ => {
                let function = self.expression(&apply.function);
                self.apply_labelled(function, &apply.arguments, expr.span)
            }
        };
        if let Lambda::Apply(call) = &mut translated {
            call.result = self.shape(expr.env, expr.ty);
            call.inline = inline(apply.inlined);
            call.tail_call = wish(apply.tailcall);
        }
        translated
    }

    pub fn apply_labelled(
        &mut self,
        function: Lambda,
        arguments: &[Argument],
        span: Span,
    ) -> Lambda {
        let slot = |argument: &Argument| Slot {
            value: argument.value.as_ref().map(|value| self.expression(value)),
            optional: matches!(argument.label, ArgLabel::Optional(_)),
        };
        let slots = arguments.iter().map(slot).collect();
        self.apply_slots(function, slots, span)
    }

    /// Evaluates every argument at once, applies the function to those before the first skipped
    /// parameter unless they are all optional, and gives a function of that parameter.
    fn apply_slots(&mut self, function: Lambda, mut slots: Vec<Slot>, span: Span) -> Lambda {
        let values = |slots: Vec<Slot>| slots.into_iter().filter_map(|slot| slot.value).collect();
        let Some(skipped) = slots.iter().position(|slot| slot.value.is_none()) else {
            return call(function, values(slots), span);
        };
        let leading = if slots[..skipped].iter().all(|slot| slot.optional) { 0 } else { skipped };
        let mut later = slots.split_off(leading);
        let mut function = call(function, values(slots), span);

        let mut bindings = Vec::new();
        let terms = later.iter_mut().filter_map(|slot| slot.value.as_mut()).map(|it| ("arg", it));
        for (name, term) in [("func", &mut function)].into_iter().chain(terms) {
            if !self.is_name(term) && !matches!(term, Lambda::Constant(_)) {
                let ident = self.fresh(name);
                bindings.push((ident, std::mem::replace(term, Lambda::Variable(ident))));
            }
        }
        let parameter = self.fresh("param");
        later[skipped - leading].value = Some(Lambda::Variable(parameter));
        let body = with_stack(|| self.apply_slots(function, later, span));
        let stub = Lambda::Function(self.stub(vec![Binder::any(parameter)], body, span));
        bindings
            .into_iter()
            .fold(stub, |body, (ident, value)| Lambda::bind_strict(ident, value, body))
    }
}
