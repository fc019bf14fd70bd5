//! `with` constraints, which change or remove one item of a signature.

use std::rc::Rc;

use mlc_base::{Diagnostic, Span, Symbol, with_stack};
use mlc_syntax::{self as syntax, Lid, Longident, TypeDeclaration, WithConstraint};
use mlc_types::{
    Env, Group, Item, ItemKind, Meta, ModuleDecl, ModuleType, ModuleTypeDecl, Namespace, Path,
    Signature, TypeDecl, Usage,
};

use super::substitution::Replacement;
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

/// What a constraint did to a signature.
struct Change {
    items: Vec<Item>,
    /// The item's path from each enclosing signature, innermost first.
    paths: Vec<Path>,
    /// For `:=`, what stands for the item.
    replacement: Replacement,
}

impl Typer {
    /// `whole` is the module type that has the `with`.
    pub(super) fn apply_constraint(
        &mut self,
        env: Env,
        signature: &Signature,
        syntax: &WithConstraint,
        whole: &syntax::ModuleType,
    ) -> Res<Signature> {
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
        let constraint = Constraint { outer: env, name, definition, destructive, span: whole.span };
        let change = self.constrain(env, signature, &constraint_names(name)?, &constraint)?;
        let mut result = Signature::new(change.items);
        if destructive {
            result =
                self.remove_uses(env, &result, &change.paths, &change.replacement, whole.span)?;
        }
        self.check_recursive_parts(env, &ModuleType::Signature(result.clone()), whole.span)?;
        Ok(result)
    }

    fn constrain(
        &mut self,
        env: Env,
        signature: &Signature,
        names: &[Symbol],
        constraint: &Constraint,
    ) -> Res<Change> {
        let namespace = match constraint.definition {
            Definition::Type(_) if names.len() == 1 => Namespace::Type,
            Definition::ModuleType(_) if names.len() == 1 => Namespace::ModuleType,
            _ => Namespace::Module,
        };
        let mut items = self.types.items(signature).to_vec();
        let index = find_item(&items, namespace, names[0], constraint)?;
        let item = items[index].clone();
        let env = self.types.add_signature(env, signature);
        let path = self.types.ident_path(item.ident);
        self.types.mark_used(item.kind.meta().uid, Usage::USED);
        let replacement = match (&item.kind, &constraint.definition) {
            (ItemKind::Module(decl), _) if names.len() > 1 => {
                let inner = self.expect_signature_type(env, &decl.ty, constraint.span)?;
                let mut change =
                    with_stack(|| self.constrain(env, &inner, &names[1..], constraint))?;
                let ty = ModuleType::Signature(Signature::new(change.items));
                if constraint.destructive || !matches!(decl.ty, ModuleType::Alias(_)) {
                    let decl = ModuleDecl { ty, present: true, meta: decl.meta.clone() };
                    items[index].kind = ItemKind::Module(Rc::new(decl));
                }
                change.paths.push(names[1..].iter().fold(path, |p, &n| self.types.dot_path(p, n)));
                return Ok(Change { items, ..change });
            }
            (ItemKind::Type(old), Definition::Type(syntax)) => {
                let decl = self.constrain_type(env, &mut items, index, old, syntax, constraint)?;
                Replacement::Type(decl)
            }
            (ItemKind::Module(old), Definition::Module(target, ty)) => {
                let new = self.constrain_module(env, old, (*target, ty), constraint)?;
                items[index].kind = ItemKind::Module(Rc::new(new));
                Replacement::Module(*target)
            }
            (ItemKind::ModuleType(old), Definition::ModuleType(ty)) => {
                if let Some(old) = &old.ty {
                    let outcome = Inclusion::new(&mut self.types).equivalent(env, old, ty);
                    outcome.map_err(|difference| difference.to_error(constraint.span, MISMATCH))?;
                }
                let new =
                    ModuleTypeDecl { ty: Some(ty.clone()), meta: self.types.meta(constraint.span) };
                items[index].kind = ItemKind::ModuleType(Rc::new(new));
                Replacement::ModuleType(ty.clone())
            }
            _ => unreachable!("the item was found in the namespace of the constraint"),
        };
        if constraint.destructive {
            remove_item(&mut items, &item);
        }
        Ok(Change { items, paths: vec![path], replacement })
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
        mut env: Env,
        items: &mut Vec<Item>,
        index: usize,
        old: &TypeDecl,
        syntax: &TypeDeclaration,
        constraint: &Constraint,
    ) -> Res<Rc<TypeDecl>> {
        let old_item = items[index].clone();
        let row_name = row_type_name(old_item.ident.name);
        let old_row = items[..index].iter().rposition(|item| item.ident.name == row_name);
        let row = has_private_row(syntax).then(|| self.private_row_item(row_name, syntax));
        let mut outer = constraint.outer;
        if let Some(row) = &row {
            (outer, env) = (self.bind(outer, row), self.bind(env, row));
        }
        let path = self.types.ident_path(old_item.ident);
        let row_path = row.as_ref().map(|row| self.types.ident_path(row.ident));
        let decl = self.constraining_declaration((outer, env), path, old, syntax, row_path)?;
        items[index].kind = ItemKind::Type(decl.clone());
        self.check_closed(env, syntax.span, old_item.ident, &decl)?;

        env = self.bind(env, &items[index]);
        if let Some(old_row) = old_row {
            env = self.types.add_type(env, items[old_row].ident, decl.clone());
        }
        let outcome = Inclusion::at(&mut self.types, syntax.span).type_decls(env, path, &decl, old);
        outcome.map_err(|why| {
            self.constraint_mismatch(env, constraint.span, &items[index], &old_item, why)
        })?;
        self.check_reexport(env, syntax.span, path, &decl)?;
        items.splice(index..index, row);
        if let Some(old_row) = old_row {
            items.remove(old_row);
        }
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

/// The object type of a class is not an item that a constraint can change.
fn find_item(
    items: &[Item],
    namespace: Namespace,
    name: Symbol,
    constraint: &Constraint,
) -> Res<usize> {
    let follows_class =
        |index: usize| index > 0 && matches!(items[index - 1].kind, ItemKind::ClassType(_));
    let candidates =
        (0..items.len()).filter(|&i| items[i].kind.namespace() == namespace && !follows_class(i));
    candidates.clone().find(|&index| items[index].ident.name == name).ok_or_else(|| {
        let message = format!("The signature has no item {} to constrain", constraint.name.value);
        Diagnostic::error(constraint.span, message)
            .suggest(&name, candidates.map(|i| items[i].ident.name.as_str()))
    })
}

/// The next of its group takes its place.
fn remove_item(items: &mut Vec<Item>, item: &Item) {
    let Some(index) = items.iter().position(|other| other.ident == item.ident) else { return };
    items.remove(index);
    if let Some(next) = items.get_mut(index).filter(|next| next.group == Group::Next) {
        next.group = item.group;
    }
}
