//! Conditionals, sequences, loops and assertions.

use mlc_base::{Diagnostic, Span, Warning};
use mlc_syntax::{self as syn, DirectionFlag};
use mlc_typedtree::{Expr, ExprKind, For};
use mlc_types::{Path, Usage, ValueDecl, ValueKind};

use super::Site;
use crate::{Res, Typer};

fn is_constructor(expr: &Expr, name: &str) -> bool {
    matches!(&expr.kind, ExprKind::Construct(constructor, _) if constructor.name == name)
}

impl Typer {
    fn with_unit_type(&mut self, site: Site, kind: ExprKind) -> Res<Expr> {
        let unit = self.types.constr(Path::UNIT, &[]);
        self.with_type(site, kind, unit)
    }

    pub(super) fn check_if(
        &mut self,
        site: Site,
        test: &syn::Expression,
        yes: &syn::Expression,
        no: Option<&syn::Expression>,
    ) -> Res<Expr> {
        let env = site.env;
        let test =
            Box::new(self.check_role(env, test, Path::BOOL, "the condition of an \"if\"")?);
        let Some(no) = no else {
            let yes =
                self.check_role(env, yes, Path::UNIT, "the branch of an \"if\" without \"else\"")?;
            return self.with_unit_type(site, ExprKind::If(test, Box::new(yes), None));
        };
        let yes = Box::new(self.check(env, yes, site.expected)?);
        let no = Box::new(self.check(env, no, site.expected)?);
        if self.types.has_equations(env) {
            // Each branch has met its own copy of the expected type.
            self.unify_at(Site { span: no.span, expected: yes.ty, ..site }, no.ty)?;
        }
        Ok(self.as_expected(site, ExprKind::If(test, yes, Some(no))))
    }

    pub(super) fn check_sequence(
        &mut self,
        site: Site,
        first: &syn::Expression,
        second: &syn::Expression,
    ) -> Res<Expr> {
        let first = Box::new(self.check_statement(site.env, first)?);
        let second = Box::new(self.check(site.env, second, site.expected)?);
        Ok(self.as_expected(site, ExprKind::Sequence(first, second)))
    }

    pub(super) fn check_while(
        &mut self,
        site: Site,
        test: &syn::Expression,
        body: &syn::Expression,
    ) -> Res<Expr> {
        let test = self.check_role(site.env, test, Path::BOOL, "the condition of a \"while\"")?;
        let is_endless = is_constructor(&test, "true");
        let kind = ExprKind::While(Box::new(test), Box::new(self.check_statement(site.env, body)?));
        if is_endless { Ok(self.as_expected(site, kind)) } else { self.with_unit_type(site, kind) }
    }

    pub(super) fn check_for(
        &mut self,
        site: Site,
        index: &syn::Pattern,
        (first, direction, last): (&syn::Expression, DirectionFlag, &syn::Expression),
        body: &syn::Expression,
    ) -> Res<Expr> {
        let first = self.check_role(site.env, first, Path::INT, "a bound of a \"for\"")?;
        let last = self.check_role(site.env, last, Path::INT, "a bound of a \"for\"")?;
        let name = match &index.kind {
            syn::PatternKind::Var(name) => name.value,
            syn::PatternKind::Any => "_for".into(),
            _ => return Err(Diagnostic::error(index.span, "The index must be a variable or _")),
        };
        let (index, meta) = (self.types.stamps.fresh(name), self.types.meta(site.span));
        let (uid, ty) = (meta.uid, self.types.constr(Path::INT, &[]));
        let env =
            self.types.add_value(site.env, index, ValueDecl { ty, kind: ValueKind::Regular, meta });
        let body = self.check_statement(env, body)?;
        if !name.starts_with('_') && !self.types.usage(uid).has(Usage::USED) {
            self.warn_later(site.span, Warning::UnusedForIndex, format!("unused index {name}."));
        }
        self.with_unit_type(
            site,
            ExprKind::For(Box::new(For { index, first, last, direction, body })),
        )
    }

    pub(super) fn check_assert(
        &mut self,
        site: Site,
        test: &syn::Expression,
        at: Span,
    ) -> Res<Expr> {
        let test = self.check_role(site.env, test, Path::BOOL, "the condition of an \"assert\"")?;
        if is_constructor(&test, "false") {
            return Ok(self.as_expected(site, ExprKind::Assert(None, at)));
        }
        self.with_unit_type(site, ExprKind::Assert(Some(Box::new(test)), at))
    }
}
