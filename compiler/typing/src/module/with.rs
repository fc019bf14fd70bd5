//! `with` constraints, which change or remove one item of a signature.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashSet, Span, Symbol, with_stack};
use mlc_syntax::{self as syntax, Lid, Longident, TypeDeclaration, WithConstraint};
use mlc_types::{
    Env, Item, ItemKind, Meta, ModuleDecl, ModuleType, ModuleTypeDecl, Namespace, Path, Rescope,
    Signature, Subst, TypeDecl, Usage,
};

use super::exports::remaining_items;
use super::substitution::{Removal, Replacement};
use crate::attributes::has_attribute;
use crate::decl::{Annotation, has_private_row, row_type_name};
use crate::inclusion::Inclusion;
use crate::{Res, Typer};

const MISMATCH: &str = "This constraint does not fit the signature that it applies to.";

/// The names along `M.N.t`.
pub(crate) fn constraint_names(name: &Lid) -> Res<Vec<Symbol>> {
    let mut names = Vec::new();
    let mut rest = &name.value;
    while let Longident::Dot(prefix, last) = rest {
        names.push(last.value);
        rest = &prefix.value;
    }
    let message = "A constraint cannot name a functor application";
    names.push(rest.as_ident().ok_or_else(|| Diagnostic::error(name.span, message))?);
    names.reverse();
    Ok(names)
}

/// The right-hand side of a constraint.
enum Definition<'a> {
    Type(&'a TypeDeclaration),
    Module(Path, ModuleType),
    ModuleType(ModuleType),
}

struct Constraint<'a> {
    /// Where the right-hand side is read.
    outer: Env,
    name: &'a Lid,
    definition: Definition<'a>,
    destructive: bool,
    span: Span,
}

/// A signature while constraints change it.
struct Draft {
    original: Signature,
    /// At their indices in `original`, until a private row is added.
    items: Vec<Item>,
    removed: HashSet<usize>,
    /// With the items, removed or not.
    env: Env,
}

/// Whether the constraint only changes or removes a type of the signature itself. Any number of
/// those can share a draft.
fn is_plain(constraint: &WithConstraint) -> bool {
    match constraint {
        WithConstraint::Type(name, decl) | WithConstraint::TypeSubst(name, decl) => {
            name.value.as_ident().is_some() && !has_private_row(decl)
        }
        _ => false,
    }
}

impl Typer {
    /// `whole` is the module type that has the `with`.
    pub(super) fn apply_constraints(
        &mut self,
        env: Env,
        mut signature: Signature,
        constraints: &[WithConstraint],
        whole: &syntax::ModuleType,
    ) -> Res<Signature> {
        // Recursive modules are checked after each constraint, as the next may expand their types.
        let may_join = constraints.len() > 1
            && !self.has_recursive_parts(&ModuleType::Signature(signature.clone()));
        for run in constraints.chunk_by(|a, b| may_join && is_plain(a) && is_plain(b)) {
            signature = self.apply_run(env, signature, run, whole)?;
            self.check_recursive_parts(env, &ModuleType::Signature(signature.clone()), whole.span)?;
        }
        Ok(signature)
    }

    fn apply_run(
        &mut self,
        env: Env,
        signature: Signature,
        run: &[WithConstraint],
        whole: &syntax::ModuleType,
    ) -> Res<Signature> {
        let mut draft = self.draft(env, signature);
        let (mut subst, mut removals) = (Subst::default(), Vec::new());
        for syntax in run {
            let constraint = self.read_constraint(env, syntax, whole)?;
            let removal =
                self.constrain(&mut draft, &constraint_names(constraint.name)?, &constraint)?;
            if constraint.destructive {
                self.replace(&mut subst, &removal, whole.span)?;
                removals.push(removal);
            }
        }
        let items = remaining_items(draft.items, &draft.removed);
        for removal in &removals {
            self.check_removal(env, &items, removal, whole.span)?;
        }
        let signature = Signature::new(items);
        if removals.is_empty() {
            return Ok(signature);
        }
        Ok(self.types.substitute_signature(&subst, Rescope::Keep, &signature))
    }

    fn draft(&mut self, env: Env, original: Signature) -> Draft {
        let items = self.types.items(&original).to_vec();
        let env = self.types.add_items(env, &items);
        Draft { original, items, removed: HashSet::default(), env }
    }

    fn read_constraint<'a>(
        &mut self,
        env: Env,
        syntax: &'a WithConstraint,
        whole: &syntax::ModuleType,
    ) -> Res<Constraint<'a>> {
        use WithConstraint::{Module, ModuleSubst, ModuleTypeSubst, Type, TypeSubst};
        let (name, definition) = match syntax {
            Type(name, decl) | TypeSubst(name, decl) => (name, Definition::Type(decl)),
            Module(name, target) | ModuleSubst(name, target) => {
                let (path, decl) = self.types.lookup_module(env, &target.value, target.span)?;
                self.check_applications(env, path, target.span)?;
                let deeply = has_attribute(&whole.attributes, "remove_aliases");
                (name, Definition::Module(path, self.unaliased(env, &decl.ty, deeply)))
            }
            WithConstraint::ModuleType(name, ty) | ModuleTypeSubst(name, ty) => {
                (name, Definition::ModuleType(self.module_type(env, ty)?))
            }
        };
        let destructive = matches!(syntax, TypeSubst(..) | ModuleSubst(..) | ModuleTypeSubst(..));
        Ok(Constraint { outer: env, name, definition, destructive, span: whole.span })
    }

    fn constrain(
        &mut self,
        draft: &mut Draft,
        names: &[Symbol],
        constraint: &Constraint,
    ) -> Res<Removal> {
        let namespace = match constraint.definition {
            Definition::Type(_) if names.len() == 1 => Namespace::Type,
            Definition::ModuleType(_) if names.len() == 1 => Namespace::ModuleType,
            _ => Namespace::Module,
        };
        let index = self
            .find_item(draft, namespace, names[0])
            .ok_or_else(|| no_such_item(draft, namespace, names[0], constraint))?;
        let (item, env) = (draft.items[index].clone(), draft.env);
        let path = self.types.ident_path(item.ident);
        self.types.mark_used(item.kind.meta().uid, Usage::USED);
        let replacement = match (&item.kind, &constraint.definition) {
            (ItemKind::Module(decl), _) if names.len() > 1 => {
                let inner = self.expect_signature_type(env, &decl.ty, constraint.span)?;
                let mut inner = self.draft(env, inner);
                let mut removal =
                    with_stack(|| self.constrain(&mut inner, &names[1..], constraint))?;
                let items = remaining_items(inner.items, &inner.removed);
                let ty = ModuleType::Signature(Signature::new(items));
                if constraint.destructive || !matches!(decl.ty, ModuleType::Alias(_)) {
                    let decl = ModuleDecl { ty, present: true, meta: decl.meta.clone() };
                    draft.items[index].kind = ItemKind::Module(Rc::new(decl));
                }
                removal.paths.push(names[1..].iter().fold(path, |p, &n| self.types.dot_path(p, n)));
                return Ok(removal);
            }
            (ItemKind::Type(old), Definition::Type(syntax)) => {
                Replacement::Type(self.constrain_type(draft, index, old, syntax, constraint)?)
            }
            (ItemKind::Module(old), Definition::Module(target, ty)) => {
                let new = self.constrain_module(env, old, (*target, ty), constraint)?;
                draft.items[index].kind = ItemKind::Module(Rc::new(new));
                Replacement::Module(*target)
            }
            (ItemKind::ModuleType(old), Definition::ModuleType(ty)) => {
                if let Some(old) = &old.ty {
                    let outcome = Inclusion::new(&mut self.types).equivalent(env, old, ty);
                    outcome.map_err(|difference| difference.to_error(constraint.span, MISMATCH))?;
                }
                let new =
                    ModuleTypeDecl { ty: Some(ty.clone()), meta: self.types.meta(constraint.span) };
                draft.items[index].kind = ItemKind::ModuleType(Rc::new(new));
                Replacement::ModuleType(ty.clone())
            }
            _ => unreachable!("the item was found in the namespace of the constraint"),
        };
        draft.removed.extend(constraint.destructive.then_some(index));
        Ok(Removal { paths: vec![path], replacement })
    }

    fn find_item(&mut self, draft: &Draft, namespace: Namespace, name: Symbol) -> Option<usize> {
        let index = self.types.item_index(&draft.original, namespace, name)?;
        Some(index).filter(|&index| draft.is_constrainable(index))
    }

    fn constrain_module(
        &mut self,
        env: Env,
        old: &ModuleDecl,
        (target, ty): (Path, &ModuleType),
        constraint: &Constraint,
    ) -> Res<ModuleDecl> {
        let ty = match constraint.destructive && self.types.is_aliasable(env, target) {
            true => ModuleType::Alias(target),
            false => self.types.strengthen(env, ty, target, false),
        };
        let outcome =
            Inclusion::at(&mut self.types, constraint.span).module_types(env, &ty, &old.ty);
        outcome.map_err(|difference| difference.to_error(constraint.span, MISMATCH))?;
        Ok(ModuleDecl { ty, ..old.clone() })
    }

    /// Replaces the type at `index`, and its private row if it had one.
    fn constrain_type(
        &mut self,
        draft: &mut Draft,
        index: usize,
        old: &TypeDecl,
        syntax: &TypeDeclaration,
        constraint: &Constraint,
    ) -> Res<Rc<TypeDecl>> {
        let (old_item, mut env) = (draft.items[index].clone(), draft.env);
        let row_name = row_type_name(old_item.ident.name);
        let old_row = self.find_item(draft, Namespace::Type, row_name);
        let row = has_private_row(syntax).then(|| self.private_row_item(row_name, syntax));
        let mut outer = constraint.outer;
        if let Some(row) = &row {
            (outer, env) = (self.bind(outer, row), self.bind(env, row));
        }
        let path = self.types.ident_path(old_item.ident);
        let row_path = row.as_ref().map(|row| self.types.ident_path(row.ident));
        let decl = self.constraining_declaration((outer, env), path, old, syntax, row_path)?;
        let item = Item { kind: ItemKind::Type(decl.clone()), ..old_item };
        self.check_closed(env, syntax.span, old_item.ident, &decl)?;

        env = self.bind(env, &item);
        if let Some(old_row) = old_row {
            env = self.types.add_type(env, draft.items[old_row].ident, decl.clone());
        }
        let outcome = Inclusion::at(&mut self.types, syntax.span).type_decls(env, path, &decl, old);
        outcome
            .map_err(|why| self.constraint_mismatch(env, constraint.span, &item, &old_item, why))?;
        self.check_reexport(env, syntax.span, path, &decl)?;
        draft.items.splice(index..=index, row.into_iter().chain([item]));
        draft.removed.extend(old_row);
        draft.env = env;
        Ok(decl)
    }

    fn private_row_item(&mut self, name: Symbol, syntax: &TypeDeclaration) -> Item {
        let mut decl = self.abstract_declaration(syntax.params.len(), Meta::NONE);
        decl.variance =
            Annotation::of_params(&syntax.params).iter().map(|a| a.upper_bound()).collect();
        self.new_item(name, ItemKind::Type(Rc::new(decl)))
    }

    /// The declaration that `syntax` makes of `old`, whose constructors or fields it keeps.
    fn constraining_declaration(
        &mut self,
        (outer, env): (Env, Env),
        path: Path,
        old: &TypeDecl,
        syntax: &TypeDeclaration,
        row: Option<Path>,
    ) -> Res<Rc<TypeDecl>> {
        let decl = self.at_inner_level(|typer| -> Res<TypeDecl> {
            let meta = typer.declaration_meta(syntax.span, &syntax.attributes);
            let mut decl = typer.type_definition(outer, syntax, path, row, meta)?;
            if decl.params.len() != old.params.len() {
                return Ok(decl);
            }
            let old = typer.types.instance_declaration(old);
            for ((&new, &old), param) in decl.params.iter().zip(&old.params).zip(&syntax.params) {
                typer.impose_constraint(env, param.ty.span, new, old)?;
            }
            if !old.is_abstract() {
                if decl.private {
                    typer.reporter.alert("deprecated", syntax.span, "this private has no effect");
                }
                decl.private |= old.private;
                decl.unboxed_by_default = old.unboxed_by_default;
                decl.kind = old.kind;
            }
            Ok(decl)
        })?;
        self.generalize_declaration(&decl);
        Ok(Rc::new(self.complete_declaration(env, syntax, decl)?))
    }

    pub(crate) fn constraint_mismatch(
        &mut self,
        env: Env,
        span: Span,
        new: &Item,
        old: &Item,
        reason: String,
    ) -> Box<Diagnostic> {
        Inclusion::new(&mut self.types).items_differ(env, new, old, reason).to_error(span, MISMATCH)
    }
}

impl Draft {
    /// The object type of a class is not an item that a constraint can change.
    fn is_constrainable(&self, index: usize) -> bool {
        let before = self.items[..index].last();
        !self.removed.contains(&index)
            && !before.is_some_and(|item| matches!(item.kind, ItemKind::ClassType(_)))
    }
}

fn no_such_item(
    draft: &Draft,
    namespace: Namespace,
    name: Symbol,
    constraint: &Constraint,
) -> Box<Diagnostic> {
    let others = draft.items.iter().filter(|item| item.kind.namespace() == namespace);
    let message = format!("The signature has no item {} to constrain", constraint.name.value);
    Diagnostic::error(constraint.span, message)
        .suggest(&name, others.map(|item| item.ident.name.as_str()))
}
