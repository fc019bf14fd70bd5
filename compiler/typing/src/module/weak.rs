//! Weak type variables in structures: their level, and their exclusion from what is exported.

use mlc_base::{Diagnostic, Span};
use mlc_types::{Env, GENERIC, Item, ItemKind, Level, ModuleType, Signature, TypeId};

use crate::{Res, Typer};

impl Typer {
    pub(super) fn note_if_weak(&mut self, env: Env, ty: TypeId) {
        if !self.types.weak_variables(env, ty).is_empty() {
            self.weak_types.push(ty);
        }
    }

    /// Takes the weak variables of a finished module out of the scope of its types. They are those
    /// of the `weak_types` after the first `older`.
    pub(super) fn lower_weak_variables(&mut self, older: usize, level: Level) {
        for variable in self.types.free_variables(None, &self.weak_types[older..]) {
            if (level..GENERIC).contains(&self.types.level_of(variable)) {
                self.types.set_level(variable, level);
            }
        }
    }

    /// Runs `work`, which types a module inside an expression, one level deeper than the latter.
    pub(super) fn inside_expression<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (level, weak_count) = (self.types.level() - 1, self.weak_types.len());
        let result = self.with_local_type_variables(work);
        self.lower_weak_variables(weak_count, level);
        result
    }

    pub(crate) fn refuse_weak_items(&mut self, env: Env, signature: &Signature) -> Res<()> {
        if self.weak_types.is_empty() {
            return Ok(());
        }
        self.types.items(signature).iter().try_for_each(|item| match &item.kind {
            ItemKind::Module(decl) => self.refuse_weak_module(env, &decl.ty, decl.meta.span),
            _ => self.refuse_weak_value(env, item, item.kind.meta().span),
        })
    }

    pub(super) fn refuse_weak_module(&mut self, env: Env, ty: &ModuleType, span: Span) -> Res<()> {
        if self.weak_types.is_empty() {
            return Ok(());
        }
        self.walk_items_of(env, ty, &mut |typer, env, item| {
            typer.refuse_weak_value(env, item, span)
        })
    }

    fn refuse_weak_value(&mut self, env: Env, item: &Item, span: Span) -> Res<()> {
        let ItemKind::Value(decl) = &item.kind else { return Ok(()) };
        if self.types.weak_variables(env, decl.ty).is_empty() {
            return Ok(());
        }
        let (name, ty) = (item.ident.name, self.types.show_scheme(env, decl.ty));
        let message = format!("The type of {name}, {ty}, has variables that cannot be generalized");
        Err(Diagnostic::error(span, message)
            .hint("Annotate it with a type, or make it a function of an explicit parameter."))
    }
}
