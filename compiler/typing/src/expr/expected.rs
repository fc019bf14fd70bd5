//! How an expression meets its expected type, and the hints for when it does not.

use mlc_base::{Diagnostic, Span};
use mlc_syntax as syn;
use mlc_typedtree::{Expr, ExprKind};
use mlc_types::{Env, Mismatch, Namespace, Path, Relation, TypeId, Types};

use super::Site;
use crate::{Res, Typer};

pub(super) const WORDING: (&str, &str) =
    ("This expression has type", "but it is expected to have type");

impl Typer {
    /// The node for an expression whose parts were checked against the expected type.
    pub(crate) fn as_expected(&mut self, site: Site, kind: ExprKind) -> Expr {
        Expr { kind, span: site.span, ty: self.types.instance(site.expected), env: site.env }
    }

    /// The node for an expression whose own type must be the expected one.
    pub(crate) fn with_type(&mut self, site: Site, kind: ExprKind, ty: TypeId) -> Res<Expr> {
        self.conform(site, Expr { kind, span: site.span, ty, env: site.env })
    }

    pub(crate) fn conform(&mut self, site: Site, expr: Expr) -> Res<Expr> {
        let expected = self.types.instance(site.expected);
        let Err(mismatch) = self.types.unify(site.env, expr.ty, expected) else { return Ok(expr) };
        let found = match self.describe(&expr) {
            Some(subject) => format!("{subject} has type"),
            None => WORDING.0.into(),
        };
        let mut error = self.mismatch_error(site.env, site.span, &mismatch, (&found, WORDING.1));
        error.hints.extend(self.mismatch_hint(site, &expr));
        Err(error)
    }

    /// "The value x" or "The field x", for an expression that is one.
    pub(super) fn describe(&mut self, expr: &Expr) -> Option<String> {
        match &expr.kind {
            ExprKind::Value(path, _) => Some(format!(
                "The value {}",
                self.types.show_path(expr.env, Namespace::Value, *path)
            )),
            ExprKind::Field(_, label) => Some(format!("The field {}", label.name)),
            _ => None,
        }
    }

    pub(crate) fn unify_at(&mut self, site: Site, found: TypeId) -> Res<()> {
        let expected = self.types.instance(site.expected);
        let outcome = self.types.unify(site.env, found, expected);
        outcome.map_err(|mismatch| self.expression_mismatch(site, &mismatch))
    }

    pub(super) fn expression_mismatch(&mut self, site: Site, why: &Mismatch) -> Box<Diagnostic> {
        self.mismatch_error(site.env, site.span, why, WORDING)
    }

    /// Checks against a predefined type that the enclosing construct demands, as `role` explains.
    pub(super) fn check_role(
        &mut self,
        env: Env,
        expression: &syn::Expression,
        path: Path,
        role: &str,
    ) -> Res<Expr> {
        let expected = self.types.constr(path, &[]);
        self.check(env, expression, expected).map_err(|error| {
            if error.span == expression.span && error.message.contains(WORDING.1) {
                return error.hint(format!("It is {role}."));
            }
            error
        })
    }

    /// Runs `work`, then makes generic the structure of the types that it created and returned.
    pub(crate) fn with_generic_structure<T: AsRef<[TypeId]>, E>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let types = self.at_inner_level(work)?;
        types.as_ref().iter().for_each(|&ty| self.types.generalize_structure(ty));
        Ok(types)
    }

    /// The same, but only under GADT equations: elsewhere the copies would gain nothing.
    pub(super) fn shielded<T: AsRef<[TypeId]>, E>(
        &mut self,
        env: Env,
        work: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.types.has_equations(env) { self.with_generic_structure(work) } else { work(self) }
    }

    /// The `count` parts of `expected`, which must have the form that `build` makes of them.
    pub(crate) fn decompose(
        &mut self,
        env: Env,
        expected: TypeId,
        count: usize,
        build: impl FnOnce(&mut Types, &[TypeId]) -> TypeId,
    ) -> Relation<Vec<TypeId>> {
        self.with_generic_structure(|typer| {
            let parts: Vec<TypeId> = (0..count).map(|_| typer.types.new_var()).collect();
            let form = build(&mut typer.types, &parts);
            let expected = typer.types.instance(expected);
            typer.types.unify(env, form, expected).map(|()| parts)
        })
    }

    /// Runs a question about types. A type that is expanded through an equation then depends on
    /// it, which mere asking must not cause.
    pub(crate) fn inspect<T>(&mut self, env: Env, question: impl FnOnce(&mut Types) -> T) -> T {
        let snapshot = self.types.has_equations(env).then(|| self.types.snapshot());
        let answer = question(&mut self.types);
        snapshot.into_iter().for_each(|snapshot| self.types.backtrack(snapshot));
        answer
    }

    /// The path at the head of `ty`, once abbreviations are expanded.
    pub(crate) fn head_path(&mut self, env: Env, ty: TypeId) -> Option<Path> {
        self.inspect(env, |types| {
            let head = types.expand_head(env, ty);
            types.constr_path(head)
        })
    }

    pub(crate) fn type_error(
        &mut self,
        env: Env,
        span: Span,
        ty: TypeId,
        message: impl FnOnce(String) -> String,
    ) -> Box<Diagnostic> {
        Diagnostic::error(span, message(self.types.show_type(env, ty)))
    }
}
