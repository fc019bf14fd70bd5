//! Compiles pattern matching.
//!
//! Patterns become rows of tests on the parts of the subject ([`flatten`]). A decision tree is
//! grown from the rows, and tests no part twice; where that would copy too many rows it backtracks
//! to the remaining ones instead, so its size is linear ([`decide`]). The tree then becomes Lambda
//! ([`emit`]), and each of its nodes a jump table or a search ([`switch`]).

mod decide;
mod emit;
mod flatten;
mod plain;
mod rows;
mod search;
mod switch;

use mlc_base::{Ident, Span};
use mlc_lambda::{Binder, Label, Lambda};
use mlc_typedtree::{Case, Coverage, ExprKind, Pattern, PatternKind};
use mlc_types::Env;

pub(crate) use plain::is_plain;

use crate::Translator;

/// What is matched.
pub(crate) enum Subject {
    Variable(Ident),
    /// A tuple that is made only if a pattern binds the whole of it.
    Tuple(Vec<Ident>),
}

pub(crate) struct Clause<'t> {
    /// Alternatives, which bind the same variables.
    pub patterns: Vec<&'t Pattern>,
    pub guard: Option<Lambda>,
    pub action: Action,
    /// Where the types of its variables are read.
    pub env: Env,
}

pub(crate) enum Action {
    Body(Lambda),
    /// Passes the variables on, in the order of [`Translator::binders`].
    Exit(Label),
    /// The type checker has shown that no value gets here.
    Refuted,
}

impl<'t> Clause<'t> {
    pub fn single(pattern: &'t Pattern, body: Lambda) -> Self {
        Clause {
            patterns: vec![pattern],
            guard: None,
            action: Action::Body(body),
            env: pattern.env,
        }
    }
}

impl Translator<'_> {
    pub fn clause<'t>(&mut self, case: &'t Case) -> Clause<'t> {
        let guard = case.guard.as_ref().map(|guard| self.expression(guard));
        let action = match case.body.kind {
            ExprKind::Unreachable => Action::Refuted,
            _ => Action::Body(self.outcome(&case.body)),
        };
        Clause { patterns: vec![&case.pattern], guard, action, env: case.body.env }
    }

    pub fn clauses<'t>(&mut self, cases: &'t [Case]) -> Vec<Clause<'t>> {
        cases.iter().map(|case| self.clause(case)).collect()
    }

    /// The variables of a pattern, in an order on which all the alternatives of a case agree.
    pub fn binders(&mut self, pattern: &Pattern, env: Env) -> Vec<Binder> {
        let mut binders = Vec::new();
        pattern.for_each_binder(&mut |ident, at| {
            binders.push(Binder { ident, shape: self.shape(env, at.ty) });
        });
        binders.sort_by_key(|binder| binder.ident.stamp);
        binders
    }

    pub fn match_cases(
        &mut self,
        subject: Subject,
        cases: &[Case],
        coverage: Coverage,
        span: Span,
    ) -> Lambda {
        let clauses = self.clauses(cases);
        self.match_or_fail(subject, clauses, coverage, span)
    }

    /// Raises `Match_failure` if no clause matches.
    pub fn match_or_fail(
        &mut self,
        subject: Subject,
        mut clauses: Vec<Clause>,
        coverage: Coverage,
        span: Span,
    ) -> Lambda {
        if let [Clause { patterns, guard: None, action: Action::Body(body), .. }] = &mut clauses[..]
            && let [pattern] = patterns[..]
            && is_plain(pattern)
            && (matches!(subject, Subject::Variable(_))
                || matches!(pattern.kind, PatternKind::Tuple(_)))
        {
            self.skip_labels(1);
            return self.destructure(pattern, &subject, &|ident| ident, body.take());
        }
        let failure = self.raise_at("Match_failure", span);
        self.match_clauses(subject, clauses, coverage, failure)
    }

    pub fn match_clauses(
        &mut self,
        subject: Subject,
        clauses: Vec<Clause>,
        coverage: Coverage,
        failure: Lambda,
    ) -> Lambda {
        let (mut problem, rows) = flatten::flatten(self, &subject, &clauses);
        let coverage = if self.options.safer_matching { Coverage::Partial } else { coverage };
        let tree = decide::decide(&mut problem, rows, coverage);
        emit::emit(self, &problem, tree, clauses, failure)
    }
}
