//! Definitions, which wait as data for the term that they scope over.

use mlc_base::{HashMap, Ident, Span, with_stack};
use mlc_lambda::{
    Binder, Constant, Function, Label, Lambda, LetKind, LetRec, Mutability, Position, Primitive,
};
use mlc_syntax::RecFlag;
use mlc_typedtree::{Binding, Coverage, ExprKind, Pattern, PatternKind};

use crate::Translator;
use crate::matching::{Clause, Subject, is_plain};

pub(crate) enum Definition<'t> {
    Let(LetKind, Binder, Lambda),
    /// A strict `let` whose shape dumps show.
    Typed(Binder, Lambda),
    Functions(Vec<(Ident, Function)>),
    Effect(Lambda),
    Pattern {
        pattern: &'t Pattern,
        value: Lambda,
        coverage: Coverage,
        span: Span,
    },
}

impl Definition<'_> {
    pub fn strict(ident: Ident, value: Lambda) -> Self {
        Definition::Let(LetKind::Strict, Binder::any(ident), value)
    }
}

/// The fields, if the term makes a tuple.
fn tuple_fields(term: &mut Lambda) -> Option<Vec<Lambda>> {
    match term {
        Lambda::Primitive(
            Primitive::MakeBlock { mutability: Mutability::Immutable, .. },
            fields,
            _,
        ) => Some(std::mem::take(fields)),
        Lambda::Constant(Constant::Block { fields, .. }) => {
            Some(fields.iter().cloned().map(Lambda::Constant).collect())
        }
        _ => None,
    }
}

/// Whether the pattern can neither fail nor bring an equation of types.
fn only_reads(pattern: &Pattern) -> bool {
    use PatternKind::*;
    !pattern
        .any(|it| !matches!(it.kind, Any | Var(_) | Alias(..) | Tuple(_) | Record(..) | Lazy(_)))
}

impl Translator<'_> {
    /// Values that are not functions name a scope only `in_structure`.
    pub fn value_bindings<'t>(
        &mut self,
        flag: RecFlag,
        bindings: &'t [Binding],
        in_structure: bool,
        definitions: &mut Vec<Definition<'t>>,
    ) {
        if flag == RecFlag::Recursive {
            return self.recursive_bindings(bindings, in_structure, definitions);
        }
        for binding in bindings {
            let value = self.bound_value(binding, in_structure);
            let (pattern, coverage) = (&binding.pattern, binding.coverage);
            let is_variable = matches!(pattern.kind, PatternKind::Any | PatternKind::Var(_));
            if (in_structure || is_plain(pattern))
                && !is_variable
                && !self.is_fused(pattern, &value)
            {
                self.skip_labels(2);
            }
            definitions.push(Definition::Pattern { pattern, value, coverage, span: pattern.span });
        }
    }

    pub fn bound_value(&mut self, binding: &Binding, in_structure: bool) -> Lambda {
        let expr = &binding.expr;
        let mut first = None;
        binding.pattern.for_each_binder(&mut |ident, _| first = first.or(Some(ident)));
        let Some(ident) = first else { return self.expression(expr) };
        match &expr.kind {
            ExprKind::Function(function) => {
                self.in_scope(&ident.name, |this| this.function(expr, function))
            }
            _ if in_structure => self.in_scope(&ident.name, |this| this.expression(expr)),
            _ => self.expression(expr),
        }
    }

    /// Puts the body in the scope of the definitions, which are evaluated in order.
    pub fn close(&mut self, definitions: Vec<Definition>, body: Lambda) -> Lambda {
        definitions.into_iter().rfold(body, |body, definition| match definition {
            Definition::Let(kind, binder, value) => Lambda::bind(kind, binder, value, body),
            Definition::Typed(binder, value) => Lambda::bind_typed(binder, value, body),
            Definition::Functions(functions) => {
                Lambda::LetRec(Box::new(LetRec { functions, body }))
            }
            Definition::Effect(effect) => Lambda::Sequence(vec![effect, body]),
            Definition::Pattern { pattern, value, coverage, span } => {
                self.bind_pattern(pattern, value, coverage, span, body)
            }
        })
    }

    pub fn binder(&mut self, ident: Ident, pattern: &Pattern) -> Binder {
        Binder { ident, shape: self.shape(pattern.env, pattern.ty) }
    }

    fn bind_pattern(
        &mut self,
        pattern: &Pattern,
        mut value: Lambda,
        coverage: Coverage,
        span: Span,
        body: Lambda,
    ) -> Lambda {
        match &pattern.kind {
            PatternKind::Any => Lambda::Sequence(vec![value, body]),
            PatternKind::Var(ident) => {
                Lambda::bind_typed(self.binder(*ident, pattern), value, body)
            }
            _ if self.is_fused(pattern, &value) => {
                let mut parameters = Vec::new();
                pattern.for_each_binder(&mut |ident, at| parameters.push(self.binder(ident, at)));
                let label = self.label();
                self.deliver_results(&mut value, pattern, label);
                self.always_taken.insert(label);
                Lambda::catch(value, label, parameters, body)
            }
            // Each component is taken apart before the one to its left is evaluated.
            PatternKind::Tuple(items)
                if only_reads(pattern)
                    && let Some(fields) = tuple_fields(&mut value) =>
            {
                items.iter().zip(fields).fold(body, |body, (item, field)| {
                    with_stack(|| self.bind_pattern(item, field, coverage, span, body))
                })
            }
            _ if is_plain(pattern)
                && let Some(ident) = self.name_of_place(&value) =>
            {
                self.skip_labels(1);
                self.destructure(pattern, &Subject::Variable(ident), &|ident| ident, body)
            }
            &PatternKind::Alias(_, ident)
                if is_plain(pattern) && !matches!(value, Lambda::Variable(_)) =>
            {
                let body =
                    self.bind_pattern(pattern, Lambda::Variable(ident), coverage, span, body);
                Lambda::bind_strict(ident, value, body)
            }
            _ => self.with_variable("*match*", value, |this, ident| {
                let clauses = vec![Clause::single(pattern, body)];
                this.match_or_fail(Subject::Variable(ident), clauses, coverage, span)
            }),
        }
    }

    /// Whether the pattern takes apart a tuple that the value makes, so that neither need happen.
    fn is_fused(&self, pattern: &Pattern, value: &Lambda) -> bool {
        matches!(pattern.kind, PatternKind::Tuple(_))
            && is_plain(pattern)
            && self.ends_in_block(value)
    }

    /// Whether some branch of the term ends by making a block.
    fn ends_in_block(&self, term: &Lambda) -> bool {
        match term {
            Lambda::Primitive(Primitive::MakeBlock { .. }, ..)
            | Lambda::Constant(Constant::Block { .. }) => true,
            Lambda::Catch(catch) if self.always_taken.contains(&catch.label) => {
                with_stack(|| self.ends_in_block(&catch.handler))
            }
            _ => {
                let mut found = false;
                term.visit(|child, position| {
                    found = found || position == Position::Tail && self.ends_in_block(child)
                });
                found
            }
        }
    }

    /// Makes each branch of the term exit with the variables of a plain pattern, so that the
    /// tuples which the pattern would take apart are never made.
    fn deliver_results(&mut self, term: &mut Lambda, pattern: &Pattern, label: Label) {
        match term {
            Lambda::Exit(..) | Lambda::Primitive(Primitive::Raise(_), ..) => {}
            Lambda::Catch(catch) if self.always_taken.contains(&catch.label) => {
                with_stack(|| self.deliver_results(&mut catch.handler, pattern, label))
            }
            Lambda::Let(_)
            | Lambda::LetRec(_)
            | Lambda::Sequence(_)
            | Lambda::If(_)
            | Lambda::Switch(_)
            | Lambda::StringSwitch(_)
            | Lambda::Catch(_) => term.visit_mut(|child, position| {
                if position == Position::Tail {
                    self.deliver_results(child, pattern, label);
                }
            }),
            _ => {
                let idents = pattern.bound_idents();
                let copies: HashMap<_, _> =
                    idents.iter().map(|&ident| (ident, self.fresh(ident.name))).collect();
                let arguments = idents.iter().map(|ident| Lambda::Variable(copies[ident]));
                let exit = Lambda::Exit(label, arguments.collect());
                *term = self.assign(pattern, term.take(), &copies, exit);
            }
        }
    }

    /// Binds the `copies` of the variables of a plain pattern.
    fn assign(
        &mut self,
        pattern: &Pattern,
        mut value: Lambda,
        copies: &HashMap<Ident, Ident>,
        body: Lambda,
    ) -> Lambda {
        if let PatternKind::Tuple(items) = &pattern.kind
            && let Some(fields) = tuple_fields(&mut value)
        {
            return items.iter().zip(fields).fold(body, |body, (item, field)| {
                with_stack(|| self.assign(item, field, copies, body))
            });
        }
        self.skip_labels(1);
        match &pattern.kind {
            PatternKind::Var(ident) => {
                let kind = if self.is_name(&value) { LetKind::Alias } else { LetKind::Strict };
                Lambda::bind(kind, self.binder(copies[ident], pattern), value, body)
            }
            _ => {
                let value = self.name_of_place(&value).map_or(value, Lambda::Variable);
                self.with_variable("*match*", value, |this, ident| {
                    this.destructure(pattern, &Subject::Variable(ident), &|it| copies[&it], body)
                })
            }
        }
    }
}
