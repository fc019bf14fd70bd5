//! Uses of value names.

use mlc_base::{Diagnostic, Span};
use mlc_syntax::{self as syn, ExpressionKind, Lid};
use mlc_typedtree::{Expr, ExprKind};
use mlc_types::{Env, TypeId, ValueKind};

use super::Site;
use crate::{Res, Typer};

impl Typer {
    pub(super) fn check_variable(&mut self, site: Site, name: &Lid) -> Res<Expr> {
        let variable = self.infer_variable(site.env, name, site.span)?;
        self.conform(site, variable)
    }

    pub(super) fn infer_variable(&mut self, env: Env, name: &Lid, span: Span) -> Res<Expr> {
        let variable = self.variable(env, name)?;
        if self.is_inline_record(variable.ty) {
            let message = "This is the inline record of a constructor, which is no value by itself";
            return Err(Diagnostic::error(span, message)
                .hint("Read or set its fields, or give it back to its constructor."));
        }
        Ok(Expr { span, ..variable })
    }

    /// Infers the type of an expression that stands where an inline record may.
    pub(super) fn record_operand(&mut self, env: Env, operand: &syn::Expression) -> Res<Expr> {
        match &operand.kind {
            ExpressionKind::Ident(name) => {
                self.with_warning_attributes(&operand.attributes, |typer| typer.variable(env, name))
            }
            ExpressionKind::Record(fields, base) => {
                let site = Site { env, span: operand.span, expected: self.types.new_var() };
                self.check_record(site, fields, base.as_deref(), true)
            }
            _ => self.infer(env, operand),
        }
    }

    pub(super) fn is_inline_record(&self, ty: TypeId) -> bool {
        self.types.constr_path(ty).is_some_and(|path| self.types.is_inline_record_path(path))
    }

    pub(super) fn variable(&mut self, env: Env, name: &Lid) -> Res<Expr> {
        let found = self.types.lookup_value(env, &name.value, name.span);
        let (path, decl) = found.map_err(|error| self.suggest_rec(name, error))?;
        self.exprs.mentions.note(decl.meta.uid);
        let ty = self.types.instance(decl.ty);
        let kind = match decl.kind {
            ValueKind::Regular | ValueKind::Primitive(_) => ExprKind::Value(path, decl),
            _ => self.object_variable(name, decl)?,
        };
        Ok(Expr { kind, span: name.span, ty, env })
    }

    /// Says so if the value that `error` misses is defined by one of the `later` items.
    pub(crate) fn suggest_later(
        &mut self,
        error: Box<Diagnostic>,
        later: &[syn::StructureItem],
    ) -> Box<Diagnostic> {
        let Some((missing, _)) = self.exprs.unbound.filter(|it| it.1 == error.span) else {
            return error;
        };
        let bindings = later.iter().flat_map(|item| match &item.kind {
            syn::StructureItemKind::Value(_, bindings) => bindings.as_slice(),
            _ => &[],
        });
        let mut patterns = bindings.map(|binding| &binding.pattern);
        let Some(pattern) = patterns
            .find(|it| matches!(it.kind, syn::PatternKind::Var(name) if name.value == missing))
        else {
            return error;
        };
        self.exprs.unbound = None;
        Box::new(Diagnostic { hints: Vec::new(), ..*error })
            .note(pattern.span, format!("{missing} is defined only here, further down"))
            .hint("Move that definition up, or join the two with \"let rec ... and\".")
    }

    fn suggest_rec(&mut self, name: &Lid, mut error: Box<Diagnostic>) -> Box<Diagnostic> {
        let mut enclosing = self.exprs.being_defined.iter().rev();
        if let Some((name, span)) = enclosing.find(|(defined, _)| name.value.is(defined)) {
            error.hints.clear();
            error = error.note(*span, format!("{name} is being defined here, without rec"));
            return error.hint("For a recursive definition, write \"let rec\".");
        }
        self.exprs.unbound = name.value.as_ident().map(|missing| (missing, error.span));
        error
    }
}
