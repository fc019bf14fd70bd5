//! `open`, and the binding of a module's items that it shares with `include`.

use mlc_base::{Diagnostic, Span};
use mlc_syntax::{Lid, ModuleExprKind, OpenDeclaration, OpenDescription, OverrideFlag};
use mlc_typedtree::Include;
use mlc_types::{Env, Item, List, ModuleType, Path};

use super::Context;
use crate::{Res, Typer};

pub(super) enum Opened {
    Named(Path),
    Evaluated(Include),
}

impl Typer {
    /// The `M.` of `M.(pattern)` and `M.(type)`.
    pub(crate) fn open_path(&mut self, env: Env, name: &Lid, whole: Span) -> Res<Env> {
        Ok(self.open_named(env, name, OverrideFlag::Fresh, whole)?.1)
    }

    pub(crate) fn open_description(&mut self, env: Env, syntax: &OpenDescription) -> Res<Env> {
        self.with_warning_attributes(&syntax.attributes, |typer| {
            Ok(typer.open_named(env, &syntax.module, syntax.override_flag, syntax.span)?.1)
        })
    }

    /// The `open` of `let open`, with the module if it has to be evaluated.
    pub(crate) fn local_open(
        &mut self,
        env: Env,
        syntax: &OpenDeclaration,
    ) -> Res<(Option<Include>, Env)> {
        let is_named = matches!(syntax.module.kind, ModuleExprKind::Ident(_));
        let open = |typer: &mut Typer| typer.open_declaration(env, syntax, Context::DEFAULT);
        Ok(match if is_named { open(self) } else { self.inside_expression(open) }? {
            (Opened::Named(_), env) => (None, env),
            (Opened::Evaluated(include), env) => (Some(include), env),
        })
    }

    pub(super) fn open_declaration(
        &mut self,
        env: Env,
        syntax: &OpenDeclaration,
        context: Context,
    ) -> Res<(Opened, Env)> {
        self.with_warning_attributes(&syntax.attributes, |typer| {
            if let ModuleExprKind::Ident(name) = &syntax.module.kind {
                let (path, env) = typer.open_named(env, name, syntax.override_flag, syntax.span)?;
                return Ok((Opened::Named(path), env));
            }
            let module = typer.module_expression(env, &syntax.module, context)?;
            let (items, env) = typer.enter_items(env, &module.ty, module.span)?;
            Ok((Opened::Evaluated(Include { module, items, is_open: true }), env))
        })
    }

    pub(crate) fn open_named(
        &mut self,
        env: Env,
        name: &Lid,
        flag: OverrideFlag,
        span: Span,
    ) -> Res<(Path, Env)> {
        let (path, decl) = self.types.lookup_module(env, &name.value, name.span)?;
        self.check_applications(env, path, name.span)?;
        let uid = self.watch_open(path, flag, span);
        if let Some(opened) = self.types.open(env, path, uid) {
            return Ok((path, opened));
        }
        self.expect_signature_type(env, &decl.ty, name.span)?;
        Err(Diagnostic::error(name.span, format!("The module {} cannot be opened", name.value)))
    }

    /// Binds the items of a module of type `ty`, under new identifiers.
    pub(super) fn enter_items(
        &mut self,
        env: Env,
        ty: &ModuleType,
        at: Span,
    ) -> Res<(List<Item>, Env)> {
        let signature = self.expect_signature_type(env, ty, at)?;
        let signature = self.renamed(&signature);
        Ok((self.types.items(&signature), self.types.add_signature(env, &signature)))
    }
}
