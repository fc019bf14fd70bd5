//! What a pattern binds: variables, modules, existential types and equations.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap, HashSet, Ident, IndexMap, Span, Symbol};
use mlc_syntax::{self as syn, Attribute};

use mlc_types::{
    Env, ItemKind, Level, Meta, ModuleDecl, PatternEnv, TypeId, TypeKind, ValueDecl, ValueKind,
};

use super::alias::AliasHint;
use crate::type_expr::Delayed;
use crate::{Res, Typer};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Binder {
    Plain,
    Alias,
    /// `(module M)`
    Module,
}

pub(crate) struct Variable<'a> {
    pub ident: Ident,
    pub ty: TypeId,
    pub binder: Binder,
    pub meta: Meta,
    pub attributes: &'a [Attribute],
}

impl Variable<'_> {
    pub fn declaration(&self) -> ValueDecl {
        ValueDecl { ty: self.ty, kind: ValueKind::Regular, meta: self.meta.clone() }
    }
}

/// Grows as a pattern is read.
pub(crate) struct PatternScope<'a> {
    pub gadt: PatternEnv,
    pub variables: Vec<Variable<'a>>,
    /// Whether a GADT constructor was met.
    pub refines: bool,
    /// Describes the place, if it is one where no equation or existential type can be bound.
    pub(super) restriction: Option<&'static str>,
    /// The identifiers that earlier alternatives of the enclosing or-patterns chose.
    pub(super) chosen: IndexMap<Symbol, Ident>,
    pub(super) untied: Vec<Delayed>,
    /// By the place and the type of the typed pattern that each is about.
    pub(super) alias_hints: HashMap<(Span, TypeId), Rc<AliasHint<'a>>>,
}

impl PatternScope<'_> {
    /// `scope` is that of the types and modules to be bound.
    pub fn new(env: Env, scope: Level, restriction: Option<&'static str>) -> Self {
        PatternScope {
            gadt: PatternEnv { env, scope, allow_recursive_equations: false },
            variables: Vec::new(),
            refines: false,
            restriction,
            chosen: IndexMap::default(),
            untied: Vec::new(),
            alias_hints: HashMap::default(),
        }
    }

    pub fn restart(&self) -> Self {
        PatternScope::new(self.gadt.env, self.gadt.scope, self.restriction)
    }
}

pub(crate) fn check_distinct_variables(variables: &[Variable]) -> Res<()> {
    if variables.len() < 2 {
        return Ok(());
    }
    let mut seen = HashSet::with_capacity_and_hasher(variables.len(), Default::default());
    match variables.iter().find(|variable| !seen.insert(variable.ident.name)) {
        Some(Variable { ident, meta, .. }) => Err(Diagnostic::error(
            meta.span,
            format!("The name {} is bound twice here", ident.name),
        )),
        None => Ok(()),
    }
}

impl Typer {
    pub(super) fn add_variable<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        pattern: &'a syn::Pattern,
        name: syn::Name,
        binder: Binder,
        ty: TypeId,
    ) -> Ident {
        let span = if binder == Binder::Plain { pattern.span } else { name.span };
        let mut meta = self.declaration_meta(span, &pattern.attributes);
        let ident = match scope.chosen.get(&name.value) {
            Some(&ident) => ident,
            None if binder == Binder::Module => {
                self.watch_module(name.value, &meta);
                meta.span = pattern.span;
                self.types.fresh_ident(name.value, scope.gadt.scope)
            }
            None => self.types.stamps.fresh(name.value),
        };
        scope.variables.push(Variable { ident, ty, binder, meta, attributes: &pattern.attributes });
        ident
    }

    /// Ties the named variables of the pattern's annotations to their other uses.
    pub(crate) fn tie_annotations(&mut self, scope: &mut PatternScope) -> Res<()> {
        scope.untied.drain(..).try_for_each(|variables| self.force_delayed(variables))
    }

    pub(crate) fn bind_variables(&mut self, mut env: Env, variables: &[Variable]) -> Res<Env> {
        for variable in variables {
            env = match variable.binder {
                Binder::Module => self.bind_module(env, variable)?,
                _ => self.types.add_value(env, variable.ident, variable.declaration()),
            };
        }
        Ok(env)
    }

    fn bind_module(&mut self, env: Env, variable: &Variable) -> Res<Env> {
        let (span, ty) = (variable.meta.span, self.types.instance(variable.ty));
        let ty = match self.types.head(env, ty) {
            TypeKind::Package(path, constraints)
                if self.types.free_variables(Some(env), &[ty]).is_empty() =>
            {
                self.module_type_of_package(env, span, path, &constraints)?
            }
            TypeKind::Package(..) | TypeKind::Var(_) => {
                let message = |ty| format!("The signature of this module is not fully known: {ty}");
                return Err(self
                    .type_error(env, span, ty, message)
                    .hint("Write it: (module M : S)."));
            }
            _ => {
                return Err(self.type_error(env, span, ty, |ty| {
                    format!("This pattern unpacks a module, but the value to match has type {ty}")
                }));
            }
        };

        let decl = ModuleDecl { ty, present: true, meta: variable.meta.clone() };
        Ok(self.types.add_item(env, variable.ident, ItemKind::Module(decl.into())))
    }
}
