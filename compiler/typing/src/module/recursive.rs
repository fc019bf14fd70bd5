//! Recursive modules, after Leroy, "A proposal for recursive modules in Objective Caml" (2003).
//!
//! The signatures are read three times, each against the last reading of the group. The bodies are
//! then typed against the signatures, and the group is unrolled to check that they agree.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashSet, Ident, IndexMap, Span, Symbol, with_stack};
use mlc_syntax::{self as syntax, Attribute, ModuleBinding, ModuleDeclaration};
use mlc_typedtree::{Coercion, ModuleExpr, ModuleExprKind, RecursiveModule};
use mlc_types::{
    Env, Group, Item, ItemKind, ModuleDecl, ModuleType, Namespace, Path, Rescope, Signature, Subst,
    TypeDecl, Types,
};

use super::Context;
use super::walk::{applications_along, module_type_in};
use crate::placement::place_of_module;
use crate::{Res, Typer};

pub(super) struct RecursiveDeclaration<'a> {
    name: Option<Symbol>,
    ty: &'a syntax::ModuleType,
    attributes: &'a [Attribute],
    span: Span,
}

impl<'a> RecursiveDeclaration<'a> {
    pub(super) fn of_declaration(syntax: &'a ModuleDeclaration) -> Self {
        let ModuleDeclaration { name, ty, attributes, span } = syntax;
        RecursiveDeclaration { name: name.value, ty, attributes, span: *span }
    }

    /// With the body under the constraint.
    fn of_binding(binding: &'a ModuleBinding) -> Res<(Self, &'a syntax::ModuleExpr)> {
        let ModuleBinding { name, expr, attributes, span } = binding;
        let syntax::ModuleExprKind::Constraint(body, ty) = &expr.kind else {
            return Err(Diagnostic::error(expr.span, "A recursive module needs a module type"));
        };
        Ok((RecursiveDeclaration { name: name.value, ty, attributes, span: *span }, body))
    }
}

/// How many times a group is unrolled at the first attempt.
const FIRST_ROUNDS: usize = 8;

/// One module of a group; `_` has no identifier.
type Member = (Option<Ident>, Rc<ModuleDecl>);

impl Typer {
    pub(super) fn recursive_module_declarations(
        &mut self,
        env: Env,
        group: &[RecursiveDeclaration],
    ) -> Res<(Vec<Item>, Env)> {
        let (members, inner) = self.recursive_signatures(env, group)?;
        Ok((member_items(&members), inner))
    }

    fn recursive_signatures(
        &mut self,
        env: Env,
        group: &[RecursiveDeclaration],
    ) -> Res<(Vec<Member>, Env)> {
        let scope = self.types.new_scope();
        let names = group.iter().filter_map(|one| one.name);
        let forbidding = names.fold(env, |env, name| self.types.add_forbidden_module(env, name));
        let mut members = Vec::new();
        for one in group {
            let ty = self
                .without_warnings(|typer| typer.approximate_type_of_module(forbidding, one.ty))?;
            let meta = self.declaration_meta(one.span, one.attributes);
            let ident = one.name.map(|name| self.types.fresh_ident(name, scope));
            members.push((ident, Rc::new(ModuleDecl { ty, present: true, meta })));
        }
        let inner = self.add_recursive_members(env, &members);
        let inner =
            self.without_warnings(|t| t.reread_signatures(env, inner, group, &mut members))?;
        let inner = self.reread_signatures(env, inner, group, &mut members)?;
        Ok((members, inner))
    }

    /// Reads the signatures in `inner`, and gives `outer` with the result.
    fn reread_signatures(
        &mut self,
        outer: Env,
        inner: Env,
        group: &[RecursiveDeclaration],
        members: &mut [Member],
    ) -> Res<Env> {
        for (one, (_, decl)) in group.iter().zip(members.iter_mut()) {
            let ty =
                self.with_warning_attributes(one.attributes, |t| t.module_type(inner, one.ty))?;
            Rc::make_mut(decl).ty = ty;
        }
        let inner = self.add_recursive_members(outer, members);
        let places = members.iter().zip(group).filter_map(|(m, one)| Some((m.0?, one.span)));
        self.check_recursive_types(inner, &places.collect::<Vec<_>>())?;
        Ok(inner)
    }

    /// While they are being defined, the modules cannot be aliased.
    fn add_recursive_members(&mut self, env: Env, members: &[Member]) -> Env {
        let named = members.iter().filter_map(|(ident, decl)| Some(((*ident)?, decl.clone())));
        named.fold(env, |env, (ident, decl)| self.types.add_parameter(env, ident, decl))
    }

    /// The types of a group of modules must be well founded, as those of a `type` are.
    fn check_recursive_types(&mut self, env: Env, modules: &[(Ident, Span)]) -> Res<()> {
        let mut definitions = Vec::new();
        for &(ident, span) in modules {
            let mut pending = vec![self.types.ident_path(ident)];
            while let Some(module) = pending.pop() {
                let Some(decl) = self.types.find_module(env, module) else { continue };
                let ModuleType::Signature(signature) = self.types.scrape(env, &decl.ty) else {
                    continue;
                };
                for item in &self.types.items(&signature) {
                    let path = self.types.dot_path(module, item.ident.name);
                    match item.kind {
                        ItemKind::Module(_) => pending.push(path),
                        ItemKind::Type(_) => {
                            definitions
                                .extend(self.types.find_type(env, path).map(|d| (path, d, span)));
                        }
                        _ => {}
                    }
                }
            }
        }
        let idents: HashSet<Ident> = modules.iter().map(|&(ident, _)| ident).collect();
        let in_group =
            |types: &Types, path| types.find_in_path(path, &|i| idents.contains(&i)).is_some();
        self.check_well_founded(env, &definitions, &in_group)?;
        self.check_regular((env, env), &definitions, &in_group)?;
        // Any alert was given at the declaration itself.
        self.without_warnings(|typer| {
            definitions
                .iter()
                .try_for_each(|(path, decl, span)| typer.check_reexport(env, *span, *path, decl))
        })
    }

    /// A substitution can make the recursive modules inside a module type ill founded.
    pub(super) fn check_recursive_parts(
        &mut self,
        env: Env,
        ty: &ModuleType,
        span: Span,
    ) -> Res<()> {
        if !self.has_recursive_parts(ty) {
            return Ok(());
        }
        // Each signature has an environment of its own.
        let mut groups: IndexMap<Env, Vec<(Ident, Span)>> = IndexMap::default();
        self.walk_items_of(env, ty, &mut |_, env, item| {
            if item.group != Group::Alone && matches!(item.kind, ItemKind::Module(_)) {
                groups.entry(env).or_default().push((item.ident, span));
            }
            Ok(())
        })?;
        groups.iter().try_for_each(|(&env, modules)| self.check_recursive_types(env, modules))
    }

    /// The same check, for the results of the functors that a path such as `F(X).t` applies.
    pub(crate) fn check_applications(&mut self, env: Env, path: Path, span: Span) -> Res<()> {
        if !self.types.path_has_application(path) {
            return Ok(());
        }
        for (functor, argument) in applications_along(&self.types, vec![path]).into_iter().rev() {
            let applied = self.types.apply_path(functor, argument);
            if let Some(decl) = self.types.find_module(env, applied) {
                self.check_recursive_parts(env, &decl.ty, span)?;
            }
        }
        Ok(())
    }

    pub(super) fn has_recursive_parts(&mut self, ty: &ModuleType) -> bool {
        with_stack(|| match ty {
            ModuleType::Ident(_) | ModuleType::Alias(_) => false,
            ModuleType::Functor(functor) => self.has_recursive_parts(&functor.result),
            ModuleType::Signature(signature) => {
                self.types.module_items(signature).iter().any(|item| {
                    module_type_in(item).is_some_and(|ty| {
                        item.group != Group::Alone || self.has_recursive_parts(ty)
                    })
                })
            }
        })
    }

    pub(super) fn recursive_modules(
        &mut self,
        env: Env,
        bindings: &[ModuleBinding],
        outer: Context,
    ) -> Res<(Vec<RecursiveModule>, Vec<Item>, Env)> {
        let group = bindings.iter().map(RecursiveDeclaration::of_binding);
        let (group, bodies): (Vec<_>, Vec<_>) = group.collect::<Res<_>>()?;
        let (members, inner) = self.recursive_signatures(env, &group)?;
        let mut modules = Vec::new();
        for ((one, body), (ident, decl)) in group.iter().zip(bodies).zip(&members) {
            let defines = ident.map(|ident| self.types.ident_path(ident));
            let context = Context { defines, ..outer.operand() };
            let mut expr = self.with_warning_attributes(one.attributes, |typer| {
                typer.check_placement(one.attributes, place_of_module(body));
                one.name.inspect(|&name| typer.watch_module(name, &decl.meta));
                typer.module_expression(inner, body, context)
            })?;
            if let Some((parent, name)) = outer.defines.zip(one.name) {
                let path = self.types.dot_path(parent, name);
                expr.ty = self.identified_module_type(inner, path, &expr.ty);
            }
            modules.push(RecursiveModule {
                ident: *ident,
                ty: decl.ty.clone(),
                expr,
                span: one.span,
            });
        }
        let items = member_items(&members);
        let env = self.types.add_items(env, &items);
        Ok((self.coerce_recursive_modules(env, modules)?, items, env))
    }

    /// Checks each body against its signature. Unrolling the group once for each module lets every
    /// chain of type equations through it be followed to its end; a large group is tried with
    /// fewer rounds first, as few chains are long.
    fn coerce_recursive_modules(
        &mut self,
        env: Env,
        mut modules: Vec<RecursiveModule>,
    ) -> Res<Vec<RecursiveModule>> {
        let mut rounds = modules.len().min(FIRST_ROUNDS);
        let coercions = loop {
            let (snapshot, notice_count) = (self.types.snapshot(), self.types.notices.len());
            match self.unrolled_coercions(env, &mut modules, rounds) {
                Err(_) if rounds < modules.len() => rounds = modules.len().min(4 * rounds),
                outcome => break outcome?,
            }
            self.types.backtrack(snapshot);
            self.types.notices.truncate(notice_count);
        };
        let coerce = |(module, coercion): (RecursiveModule, Coercion)| {
            let (span, env, ty) = (module.expr.span, module.expr.env, module.ty.clone());
            let kind = ModuleExprKind::Constraint(Box::new(module.expr), coercion);
            RecursiveModule { expr: ModuleExpr { kind, span, ty, env }, ..module }
        };
        Ok(modules.into_iter().zip(coercions).map(coerce).collect())
    }

    fn unrolled_coercions(
        &mut self,
        mut env: Env,
        modules: &mut [RecursiveModule],
        rounds: usize,
    ) -> Res<Vec<Coercion>> {
        let scope = self.types.new_scope();
        let mut subst = Subst::default();
        for round in 0..rounds {
            let mut next = Subst::default();
            let mut next_env = env;
            for module in &*modules {
                let Some(ident) = module.ident else { continue };
                let ty = match round {
                    0 => module.expr.ty.clone(),
                    _ => self.unrolled_type(env, &subst, module),
                };
                let copy = self.types.fresh_ident(ident.name, scope);
                next_env = self.types.add_plain_parameter(next_env, copy, &ty);
                next.add_module(self.types.ident_path(ident), self.types.ident_path(copy));
            }
            (env, subst) = (next_env, next);
        }
        let coercion = |module: &mut RecursiveModule| {
            let declared = self.types.substitute_module_type(&subst, Rescope::Keep, &module.ty);
            let unrolled = self.unrolled_type(env, &subst, module);
            let actual = std::mem::replace(&mut module.expr.ty, unrolled);
            let coercion = self.coerce_module(env, &module.expr, &declared);
            module.expr.ty = actual;
            coercion
        };
        modules.iter_mut().map(coercion).collect()
    }

    fn unrolled_type(&mut self, env: Env, subst: &Subst, module: &RecursiveModule) -> ModuleType {
        let ty = self.types.substitute_module_type(subst, Rescope::Keep, &module.expr.ty);
        let Some(ident) = module.ident else { return ty };
        let path = self.types.ident_path(ident);
        let path = self.types.substitute_path(subst, Namespace::Module, path);
        self.types.strengthen(env, &ty, path, false)
    }

    /// Inside the recursive module `M`, a new type `t` is also `M.t`: binds the items again so.
    pub(super) fn identify_with_recursive_module(
        &mut self,
        env: Env,
        module: Option<Path>,
        items: &[Item],
    ) -> Env {
        let Some(module) = module else { return env };
        items.iter().fold(env, |inner, item| {
            let item = self.identified_item(env, module, item);
            self.bind(inner, &item)
        })
    }

    fn identified_item(&mut self, env: Env, module: Path, item: &Item) -> Item {
        let path = self.types.dot_path(module, item.ident.name);
        let kind = match &item.kind {
            ItemKind::Type(decl)
                if decl.manifest.is_none() && self.could_be(env, path, item, decl) =>
            {
                let manifest = self.types.generic_constr(path, decl.params.clone());
                ItemKind::Type(Rc::new(TypeDecl { manifest: Some(manifest), ..(**decl).clone() }))
            }
            ItemKind::Module(decl) => {
                let ty = with_stack(|| self.identified_module_type(env, path, &decl.ty));
                ItemKind::Module(Rc::new(ModuleDecl { ty, ..(**decl).clone() }))
            }
            other => other.clone(),
        };
        Item { kind, ..*item }
    }

    fn identified_module_type(&mut self, env: Env, module: Path, ty: &ModuleType) -> ModuleType {
        let ModuleType::Signature(signature) = ty else { return ty.clone() };
        let items = self.types.items(signature);
        let items = items.iter().map(|item| self.identified_item(env, module, item));
        ModuleType::Signature(Signature::new(items.collect()))
    }

    /// Whether the signature's type at `path` is compatible with the body's own.
    fn could_be(&mut self, env: Env, path: Path, item: &Item, decl: &TypeDecl) -> bool {
        if self
            .types
            .find_type(env, path)
            .is_none_or(|other| other.params.len() != decl.params.len())
        {
            return false;
        }
        let env = self.bind(env, item);
        let args: Vec<_> = decl.params.iter().map(|_| self.types.new_var()).collect();
        let own = self.types.ident_path(item.ident);
        let [declared, own] = [path, own].map(|path| self.types.constr(path, &args));
        self.types.compatible(env, declared, own)
    }
}

fn member_items(members: &[Member]) -> Vec<Item> {
    let named = members
        .iter()
        .filter_map(|(ident, decl)| Some(Item::new((*ident)?, ItemKind::Module(decl.clone()))));
    named.zip(Group::places()).map(|(item, group)| Item { group, ..item }).collect()
}
