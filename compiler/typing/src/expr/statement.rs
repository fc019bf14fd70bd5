//! Expressions whose value is thrown away, and the warnings about them.

use mlc_base::{Span, Warning};
use mlc_syntax::{self as syn, ExpressionKind as Kind};
use mlc_typedtree::{Expr, ExprKind};
use mlc_types::{Env, Path, TypeId, TypeKind};

use super::Site;
use crate::{Res, Typer};

/// A value that is thrown away.
pub(super) struct Discarded {
    env: Env,
    ty: TypeId,
    /// Its place, if it is a statement; any other may have whatever type.
    statement: Option<Span>,
    /// The applications that may give the value.
    applications: Vec<Span>,
    has_other_source: bool,
}

/// The parts that may give the value of `expression`, from left to right.
fn results(expression: &syn::Expression) -> impl Iterator<Item = &syn::Expression> {
    let mut pending = vec![expression];
    std::iter::from_fn(move || {
        loop {
            let expression = pending.pop()?;
            match &expression.kind {
                Kind::Let(_, _, last)
                | Kind::Sequence(_, last)
                | Kind::LetModule(_, _, last)
                | Kind::LetException(_, last)
                | Kind::Open(_, last) => pending.push(last),
                Kind::Coerce(inner, ..) => pending.push(inner),
                Kind::Match(_, cases) => pending.extend(cases.iter().rev().map(|case| &case.body)),
                Kind::Try(body, cases) => {
                    pending.extend(cases.iter().rev().map(|case| &case.body).chain([&**body]));
                }
                Kind::IfThenElse(_, yes, Some(no)) => pending.extend([&**no, yes]),
                _ => return Some(expression),
            }
        }
    })
}

/// The end of a sequence or of a chain of `let`s, if `expr` is one.
fn last_step(expr: &Expr) -> Option<&Expr> {
    use ExprKind::{Let, LetException, LetModule, Sequence};
    let steps = std::iter::successors(Some(expr), |expr| match &expr.kind {
        Let(_, _, next) | Sequence(_, next) | LetModule(_, next) | LetException(_, next) => {
            Some(&**next)
        }
        _ => None,
    });
    steps.skip(1).last()
}

fn unannotated(mut expression: &syn::Expression) -> &syn::Expression {
    while let Kind::Constraint(inner, _) = &expression.kind {
        expression = inner;
    }
    expression
}

fn is_application(expression: &syn::Expression) -> bool {
    matches!(expression.kind, Kind::Apply(..) | Kind::Send(..) | Kind::New(_) | Kind::Letop(_))
}

impl Typer {
    pub(super) fn check_statement(&mut self, env: Env, statement: &syn::Expression) -> Res<Expr> {
        let typed = self.at_inner_level(|typer| typer.infer(env, statement))?;
        let head = self.types.expand_head(env, typed.ty);
        let is_unconstrained = self.types.level_of(head) > self.types.level();
        if self.types.is_var(head)
            && is_unconstrained
            && let Some(last) = results(unannotated(statement)).next()
            && !matches!(last.kind, Kind::While(..))
        {
            self.warn(last.span, Warning::NonreturningStatement, "this statement never returns.");
        }
        let expected = match self.options.strict_sequence {
            true => self.types.constr(Path::UNIT, &[]),
            false => self.types.new_var(),
        };
        let typed = self.conform(Site { env, span: statement.span, expected }, typed)?;
        self.check_discarded(statement, &typed, true);
        Ok(typed)
    }

    pub(super) fn check_discarded(
        &mut self,
        source: &syn::Expression,
        typed: &Expr,
        is_statement: bool,
    ) {
        let (env, ty) = (typed.env, typed.ty);
        let head = self.types.head(env, ty);
        let may_be_function = matches!(head, TypeKind::Var(_) | TypeKind::Arrow(_));
        if matches!(head, TypeKind::Constr(Path::UNIT, _)) || !(is_statement || may_be_function) {
            return;
        }
        let statement =
            is_statement.then(|| last_step(typed).map_or(source.span, |last| last.span));
        let applications = results(source).filter(|e| is_application(e)).map(|e| e.span).collect();
        let has_other_source = !results(source).all(is_application);
        let discarded = Discarded { env, ty, statement, applications, has_other_source };
        match head {
            TypeKind::Var(_) => self.exprs.delayed.add_discarded(&self.reporter, discarded),
            _ => self.report_discarded(discarded),
        }
    }

    pub(super) fn report_discarded(&mut self, discarded: Discarded) {
        let is_odd_statement = match self.types.head(discarded.env, discarded.ty) {
            TypeKind::Var(_) | TypeKind::Constr(Path::UNIT, _) => false,
            TypeKind::Arrow(_) => {
                for span in discarded.applications {
                    let message = "this application is partial, and its result is thrown away.";
                    self.warn(span, Warning::IgnoredPartialApplication, message);
                }
                discarded.has_other_source
            }
            _ => true,
        };
        if let Some(span) = discarded.statement.filter(|_| is_odd_statement) {
            let ty = self.types.show_type(discarded.env, discarded.ty);
            let message = format!("this statement has type {ty}, not unit: its value is lost.");
            self.warn(span, Warning::NonUnitStatement, message);
        }
    }
}
