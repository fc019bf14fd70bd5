//! Lists of cases: those of `match`, `try` and `function`, and handlers of effects.

use mlc_base::{Diagnostic, Ident, Span};
use mlc_syntax::{self as syn, ExpressionKind};
use mlc_typedtree::{Case, Coverage, Expr, ExprKind, Match, Try};
use mlc_types::{Env, Meta, Path, TypeDecl, TypeId};

use super::Site;
use super::arms::Arm;
use crate::exhaustive::Row;
use crate::pattern::{Binder, Variable};
use crate::{Res, Typer};

/// A case as it is written.
#[derive(Clone, Copy)]
pub(super) struct Clause<'a> {
    pub pattern: &'a syn::Pattern,
    /// The `k` of `effect pattern, k`.
    pub continuation: Option<&'a syn::Pattern>,
    pub guard: Option<&'a syn::Expression>,
    pub body: &'a syn::Expression,
}

impl<'a> From<&'a syn::Case> for Clause<'a> {
    fn from(case: &'a syn::Case) -> Self {
        Clause {
            pattern: &case.pattern,
            continuation: None,
            guard: case.guard.as_deref(),
            body: &case.body,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Function,
    /// As `Function`, but cases may take exceptions.
    Match,
    /// Cases that need not cover everything.
    Handler,
    /// The same, with the type of their continuations.
    EffectHandler(TypeId),
}

/// The cases for effects come second.
fn separate_effects(cases: &[syn::Case]) -> (Vec<Clause<'_>>, Vec<Clause<'_>>) {
    let clauses = cases.iter().map(|case| match &case.pattern.kind {
        syn::PatternKind::Effect(pattern, continuation) => {
            Clause { pattern, continuation: Some(continuation), ..case.into() }
        }
        _ => case.into(),
    });
    clauses.partition(|clause| clause.continuation.is_none())
}

impl Typer {
    pub(super) fn check_match(
        &mut self,
        site: Site,
        scrutinee: &syn::Expression,
        cases: &[syn::Case],
    ) -> Res<Expr> {
        let typed = self.at_inner_level(|typer| typer.infer(site.env, scrutinee))?;
        let (clauses, effects) = separate_effects(cases);
        use syn::PatternKind::{Any, Exception};
        if clauses.iter().all(|clause| matches!(clause.pattern.kind, Any | Exception(_))) {
            self.check_discarded(scrutinee, &typed, false);
        }
        self.match_clauses(site, typed, &clauses, &effects)
    }

    /// The scrutinee was typed one level deeper, and is generalised here.
    pub(super) fn match_clauses(
        &mut self,
        site: Site,
        scrutinee: Expr,
        clauses: &[Clause],
        effects: &[Clause],
    ) -> Res<Expr> {
        let scrutinee_is_value = self.generalize_expr(&scrutinee);
        let (cases, coverage) = self.check_clauses(site, clauses, scrutinee.ty, Role::Match)?;
        let effects = self.check_effect_clauses(site, effects)?;
        let matching = Match { scrutinee, scrutinee_is_value, cases, effects, coverage };
        Ok(self.as_expected(site, ExprKind::Match(Box::new(matching))))
    }

    pub(super) fn check_try(
        &mut self,
        site: Site,
        body: &syn::Expression,
        cases: &[syn::Case],
    ) -> Res<Expr> {
        let body = self.check(site.env, body, site.expected)?;
        let (clauses, effects) = separate_effects(cases);
        let exn = self.types.constr(Path::EXN, &[]);
        let (cases, _) = self.check_clauses(site, &clauses, exn, Role::Handler)?;
        let effects = self.check_effect_clauses(site, &effects)?;
        Ok(self.as_expected(site, ExprKind::Try(Box::new(Try { body, cases, effects }))))
    }

    /// What an effect returns is an abstract type, which each case may refine.
    fn check_effect_clauses(&mut self, mut site: Site, clauses: &[Clause]) -> Res<Vec<Case>> {
        if clauses.is_empty() {
            return Ok(Vec::new());
        }
        self.at_inner_level(|typer| {
            let (scope, decl) = (typer.types.level(), TypeDecl::new_local(Meta::NONE));
            let path = typer.declare_local_type(&mut site.env, "%eff".into(), scope, decl);
            let answer = typer.types.constr(path, &[]);
            let effect = typer.types.constr(Path::EFF, &[answer]);
            let result = typer.types.instance(site.expected);
            let continuation = typer.types.constr(Path::CONTINUATION, &[answer, result]);
            let role = Role::EffectHandler(typer.types.duplicate(continuation));
            Ok(typer.check_clauses(site, clauses, effect, role)?.0)
        })
    }

    /// Checks cases from `argument` to `site.expected`.
    pub(super) fn check_clauses(
        &mut self,
        site: Site,
        clauses: &[Clause],
        argument: TypeId,
        role: Role,
    ) -> Res<(Vec<Case>, Coverage)> {
        let patterns: Vec<_> = clauses.iter().map(|clause| clause.pattern).collect();
        let (arms, matched) = self.open_arms(site.env, &patterns, argument, role == Role::Match)?;
        let mut cases = Vec::with_capacity(arms.len());
        for (mut arm, clause) in arms.into_iter().zip(clauses) {
            let guard =
                clause.guard.map(|guard| self.check_role(arm.env, guard, Path::BOOL, "a guard"));
            let guard = guard.transpose()?.map(Box::new);
            let continuation = match (role, clause.continuation) {
                (Role::EffectHandler(ty), Some(name)) => {
                    self.bind_continuation(&mut arm, name, ty)?
                }
                _ => None,
            };
            let expected = self.arm_result(&arm, site.expected);
            let body = self.check(arm.env, clause.body, expected)?;
            self.report_unused_variables(&arm.variables, false);
            cases.push(Case { pattern: arm.pattern, continuation, guard, body });
        }
        let must_cover = matches!(role, Role::Function | Role::Match).then_some(site.span);
        let coverage = self.check_case_list(site.env, clauses, &cases, matched, must_cover)?;
        self.types.leave_level();
        Ok((cases, coverage))
    }

    /// Checks the coverage of the cases for values and, apart, that of those for exceptions.
    fn check_case_list(
        &mut self,
        env: Env,
        clauses: &[Clause],
        cases: &[Case],
        matched: TypeId,
        must_cover: Option<Span>,
    ) -> Res<Coverage> {
        let (mut values, mut exceptions) = (Vec::with_capacity(cases.len()), Vec::new());
        for (clause, case) in clauses.iter().zip(cases) {
            let is_refutation = matches!(clause.body.kind, ExpressionKind::Unreachable);
            let row = |pattern| Row { pattern, is_guarded: case.guard.is_some(), is_refutation };
            let (for_values, for_exceptions) = case.pattern.split();
            if case.guard.is_some() && !for_values.is_empty() && !for_exceptions.is_empty() {
                let message = "A case with a guard cannot take both values and exceptions";
                return Err(Diagnostic::error(case.pattern.span, message));
            }
            self.warn_of_ambiguous_guard(&values, case);
            values.extend(for_values.into_iter().map(row));
            exceptions.extend(for_exceptions.into_iter().map(row));
        }

        if let (Some(span), []) = (must_cover, values.as_slice()) {
            return Err(Diagnostic::error(span, "This match has no case for a value"));
        }
        let coverage = self.check_cases(env, &values, matched, must_cover)?;
        if let Some(first) = exceptions.first() {
            self.check_cases(env, &exceptions, first.pattern.ty, None)?;
        }
        Ok(coverage)
    }

    fn bind_continuation<'a>(
        &mut self,
        arm: &mut Arm<'a>,
        pattern: &'a syn::Pattern,
        ty: TypeId,
    ) -> Res<Option<Ident>> {
        let name = match &pattern.kind {
            syn::PatternKind::Any => return Ok(None),
            syn::PatternKind::Var(name) => name,
            _ => return Err(Diagnostic::error(pattern.span, "A continuation is a variable or _")),
        };
        let (ident, meta) = (self.types.stamps.fresh(name.value), self.types.meta(name.span));
        let variable =
            Variable { ident, ty, binder: Binder::Plain, meta, attributes: &pattern.attributes };
        arm.variables.push(variable);
        crate::pattern::check_distinct_variables(&arm.variables)?;
        arm.env = self.bind_variables(arm.env, &arm.variables[arm.variables.len() - 1..])?;
        Ok(Some(ident))
    }
}
