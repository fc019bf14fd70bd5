//! `match` and `try`, with their cases for values, exceptions and effects.

use mlc_base::{Ident, Span};
use mlc_lambda::{Binder, Label, Lambda, LetKind, Primitive, RaiseKind, Try};
use mlc_typedtree::{self as typed, Case, Coverage, Expr, ExprKind, Match, PatternKind};
use mlc_types::Env;

use crate::Translator;
use crate::matching::{Action, Clause, Subject};

const EFFECTS: &str = "CamlinternalEffect";

/// The cases of a `match`, sorted by what they take.
#[derive(Default)]
struct Cases<'t> {
    values: Vec<Clause<'t>>,
    exceptions: Vec<Clause<'t>>,
    /// The bodies that both a value and an exception lead to.
    shared: Vec<(Label, Vec<Binder>, Lambda)>,
}

fn with_handlers(body: Lambda, handlers: Vec<(Label, Vec<Binder>, Lambda)>) -> Lambda {
    let catch = |body, (label, binders, handler)| Lambda::catch(body, label, binders, handler);
    handlers.into_iter().fold(body, catch)
}

impl Translator<'_> {
    pub fn match_expression(&mut self, expr: &Expr, matching: &Match) -> Lambda {
        let Match { scrutinee, coverage, .. } = matching;
        if !matching.effects.is_empty() {
            return self.match_with_effects(expr, matching);
        }
        let operands = match &scrutinee.kind {
            ExprKind::Tuple(items) => &items[..],
            _ => std::slice::from_ref(scrutinee),
        };
        let Cases { values: clauses, exceptions, shared } = self.sort_cases(&matching.cases);
        let values = self.expressions(operands);
        let name = match matching.cases[0].pattern.kind {
            PatternKind::Var(ident) if operands.len() == 1 => Some(ident),
            _ => None,
        };
        let binder = |(operand, value): (&Expr, &Lambda)| match *value {
            Lambda::Variable(ident) if exceptions.is_empty() => Binder::any(ident),
            _ => {
                let ident = name.unwrap_or_else(|| self.fresh("*match*"));
                Binder { ident, shape: self.shape(operand.env, operand.ty) }
            }
        };
        let binders: Vec<_> = operands.iter().zip(&values).map(binder).collect();
        let subject = match binders[..] {
            [only] => Subject::Variable(only.ident),
            _ => Subject::Tuple(binders.iter().map(|binder| binder.ident).collect()),
        };
        let matched = self.match_or_fail(subject, clauses, *coverage, expr.span);
        if exceptions.is_empty() {
            // Unlike those of other tuples, these components are evaluated from left to right.
            return binders.into_iter().zip(values).rfold(matched, |body, (binder, value)| {
                match value {
                    Lambda::Variable(_) => body,
                    _ => Lambda::bind(LetKind::Strict, binder, value, body),
                }
            });
        }
        let label = self.label();
        let attempt = self.attempt(Lambda::Exit(label, values), exceptions);
        with_handlers(Lambda::catch(attempt, label, binders, matched), shared)
    }

    pub fn try_expression(&mut self, expr: &Expr, attempt: &typed::Try) -> Lambda {
        let body = match attempt.effects[..] {
            [] => self.expression(&attempt.body),
            _ => self.thunk(&attempt.body),
        };
        attempt.cases.iter().for_each(|case| self.note_caught(&case.pattern));
        let clauses = self.clauses(&attempt.cases);
        if attempt.effects.is_empty() {
            return self.attempt(body, clauses);
        }
        let (result, exception) = (self.fresh("param"), self.fresh("exn"));
        let on_value = self.closure(&[result], Lambda::Variable(result), expr.span);
        let handler = self.match_or_reraise(exception, clauses);
        let on_exception = self.closure(&[exception], handler, expr.span);
        self.handle(expr, [body, on_value, on_exception], &attempt.effects)
    }

    fn note_caught(&mut self, pattern: &typed::Pattern) {
        if let PatternKind::Var(ident) | PatternKind::Alias(_, ident) = pattern.kind {
            self.caught.insert(ident);
        }
    }

    fn sort_cases<'t>(&mut self, cases: &'t [Case]) -> Cases<'t> {
        let mut sorted = Cases::default();
        for case in cases {
            let (values, exceptions) = case.pattern.split();
            exceptions.iter().for_each(|pattern| self.note_caught(pattern));
            let clause = self.clause(case);
            if exceptions.is_empty() {
                sorted.values.push(clause);
            } else if values.is_empty() {
                sorted.exceptions.push(Clause { patterns: exceptions, ..clause });
            } else if let Action::Body(body) = clause.action {
                let label = self.label();
                sorted.shared.push((label, self.binders(values[0], clause.env), body));
                let exit = |patterns| Clause {
                    patterns,
                    guard: None,
                    action: Action::Exit(label),
                    ..clause
                };
                sorted.values.push(exit(values));
                sorted.exceptions.push(exit(exceptions));
            }
        }
        sorted
    }

    fn attempt(&mut self, body: Lambda, clauses: Vec<Clause>) -> Lambda {
        let exception = self.fresh("exn");
        let handler = self.match_or_reraise(exception, clauses);
        Lambda::Try(Box::new(Try { body, exception, handler }))
    }

    fn match_or_reraise(&mut self, exception: Ident, clauses: Vec<Clause>) -> Lambda {
        let reraise = Primitive::Raise(RaiseKind::Reraise);
        let failure = Lambda::primitive(reraise, [Lambda::Variable(exception)]);
        self.match_clauses(Subject::Variable(exception), clauses, Coverage::Partial, failure)
    }

    fn match_with_effects(&mut self, expr: &Expr, matching: &Match) -> Lambda {
        let span = expr.span;
        let computation = self.thunk(&matching.scrutinee);
        let cases = self.sort_cases(&matching.cases);
        let result = self.fresh("param");
        let exception = if cases.shared.is_empty() { self.fresh("exn") } else { result };
        let subject = Subject::Variable(result);
        let returned = self.match_or_fail(subject, cases.values, matching.coverage, span);
        let raised = self.match_or_reraise(exception, cases.exceptions);
        if cases.shared.is_empty() {
            let on_value = self.closure(&[result], returned, span);
            let on_exception = self.closure(&[exception], raised, span);
            return self.handle(expr, [computation, on_value, on_exception], &matching.effects);
        }
        // An exit cannot leave its function, so one function takes both outcomes.
        let has_returned = self.fresh("returned");
        let either = Lambda::branch(Lambda::Variable(has_returned), returned, raised);
        let finish =
            self.closure(&[has_returned, result], with_handlers(either, cases.shared), span);
        self.with_variable("finish", finish, |this, finish| {
            let outcome = |flag| Lambda::Variable(finish).apply([Lambda::int(flag)], span);
            this.handle(expr, [computation, outcome(1), outcome(0)], &matching.effects)
        })
    }

    /// `functions` are the computation, and what takes its value and its exception.
    fn handle(&mut self, expr: &Expr, functions: [Lambda; 3], effects: &[Case]) -> Lambda {
        let mut arguments = Vec::from(functions);
        arguments.push(self.effect_handler(expr.env, effects, expr.span));
        self.support(expr.env, EFFECTS, "handle", expr.span).apply(arguments, expr.span)
    }

    fn effect_handler(&mut self, env: Env, cases: &[Case], span: Span) -> Lambda {
        let parameters = [self.fresh("eff"), self.fresh("k")];
        let forward = self.support(env, EFFECTS, "forward", span);
        let unhandled = forward.apply(parameters.map(Lambda::Variable), span);
        let (subject, clauses) = (Subject::Variable(parameters[0]), self.clauses(cases));
        let mut body = self.match_clauses(subject, clauses, Coverage::Partial, unhandled);
        for name in cases.iter().filter_map(|case| case.continuation) {
            let continuation = Lambda::Variable(parameters[1]);
            body = Lambda::bind(LetKind::Alias, Binder::any(name), continuation, body);
        }
        self.closure(&parameters, body, span)
    }
}
