//! Groups of type declarations: the order in which they are read, checked and completed.

mod constraints;
mod cycles;
mod definition;
mod extension;
mod external;
mod occurrences;
mod properties;
mod separability;
mod variance;

use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap, HashSet, Ident, Span, Symbol, Warning};
use mlc_syntax::{self as syntax, RecFlag, TypeDeclaration};
use mlc_types::{Env, GENERIC, Group, Item, ItemKind, Level, Meta, Path, TypeDecl, TypeId, Types};

pub(crate) use definition::{has_private_row, parts, row_type_name};
pub(crate) use extension::{extension_item, extension_items};
pub(crate) use properties::abbreviation_immediacy;
pub(crate) use variance::Annotation;

use crate::placement::Place;
use crate::{Res, Typer};

/// One type of a group.
pub(crate) struct Member<'a> {
    pub ident: Ident,
    pub path: Path,
    /// For the abstract row of a private row type, that type's declaration.
    pub syntax: &'a TypeDeclaration,
    pub decl: Rc<TypeDecl>,
}

impl Member<'_> {
    fn is_row(&self) -> bool {
        self.ident.name != self.syntax.name.value
    }
}

impl Typer {
    /// `type a = ... and b = ...`: the items, and the environment that has them.
    pub(crate) fn type_declarations(
        &mut self,
        env: Env,
        rec: RecFlag,
        group: &[TypeDeclaration],
    ) -> Res<(Vec<Item>, Env)> {
        let scope = self.types.new_scope();
        let rows = group.iter().filter(|syntax| has_private_row(syntax));
        let rows = rows.map(|syntax| (row_type_name(syntax.name.value), syntax));
        let named = rows.chain(group.iter().map(|syntax| (syntax.name.value, syntax)));
        let mut members: Vec<Member> =
            named.map(|(name, syntax)| self.placeholder(name, syntax, scope)).collect();

        let unknowns: Vec<Option<TypeId>> = members.iter().map(|m| m.decl.manifest).collect();
        self.at_inner_level(|typer| typer.define_group(env, rec, &mut members))?;
        members.iter().for_each(|member| self.generalize_declaration(&member.decl));
        self.warn_of_shared_names(group);
        let defined = self.add_members(env, &members);
        self.check_group(defined, &members, &unknowns)?;
        let env = self.infer_properties(env, defined, &mut members)?;
        for member in &members {
            self.check_reexport(env, member.syntax.span, member.path, &member.decl)?;
        }
        self.watch_types(&members);
        Ok((group_items(rec, members), env))
    }

    /// What a type is while its group is read. An abbreviation stands for an unknown, so that the
    /// others may constrain it.
    fn placeholder<'a>(
        &mut self,
        name: Symbol,
        syntax: &'a TypeDeclaration,
        scope: Level,
    ) -> Member<'a> {
        let ident = self.types.fresh_ident(name, scope);
        let is_row = name != syntax.name.value;
        let meta = match is_row {
            true => Meta::NONE,
            false => self.declaration_meta(syntax.span, &syntax.attributes),
        };
        let mut decl = self.abstract_declaration(syntax.params.len(), meta);
        if syntax.manifest.is_some() && !is_row {
            decl.manifest = Some(self.types.new_var_at(scope + 1));
            decl.private = syntax.private == syntax::PrivateFlag::Private;
        }
        Member { ident, path: self.types.ident_path(ident), syntax, decl: Rc::new(decl) }
    }

    pub(crate) fn abstract_declaration(&mut self, arity: usize, meta: Meta) -> TypeDecl {
        TypeDecl::new_abstract((0..arity).map(|_| self.types.new_var_at(GENERIC)).collect(), meta)
    }

    fn define_group(&mut self, env: Env, rec: RecFlag, members: &mut [Member]) -> Res<()> {
        let mut inner = env;
        let mut rows = HashMap::default();
        for member in members.iter() {
            if rec == RecFlag::Recursive || member.is_row() {
                inner = self.types.add_type(inner, member.ident, member.decl.clone());
            } else {
                refuse_gadt_syntax(member.syntax)?;
            }
            if member.is_row() {
                rows.insert(member.syntax.name.value, member.path);
            }
        }
        for member in members.iter_mut().filter(|member| !member.is_row()) {
            let (row, meta) = (rows.get(&member.ident.name).copied(), member.decl.meta.clone());
            let decl = self.with_warning_attributes(&member.syntax.attributes, |typer| {
                typer.check_placement(&member.syntax.attributes, Place::TypeDeclaration);
                typer.type_definition(inner, member.syntax, member.path, row, meta)
            })?;
            member.decl = Rc::new(decl);
        }
        Ok(())
    }

    /// Checks an abbreviation against what its uses in the group required of it.
    fn resolve_placeholder(&mut self, env: Env, member: &Member, ty: Option<TypeId>) -> Res<()> {
        let Some(unknown) = ty else { return Ok(()) };
        let args: Vec<TypeId> = member.decl.params.iter().map(|_| self.types.new_var()).collect();
        let defined = self.types.constr(member.path, &args);
        self.types.unify(env, defined, unknown).map_err(|mismatch| {
            let wording = ("This type constructor expands to type", "but is used here with type");
            self.mismatch_error(env, member.syntax.span, &mismatch, wording)
        })
    }

    /// Where two members have a field or constructor of one name, the first one's prevails.
    fn add_members(&mut self, env: Env, members: &[Member]) -> Env {
        members.iter().rfold(env, |env, m| self.types.add_type(env, m.ident, m.decl.clone()))
    }

    pub(crate) fn generalize_declaration(&mut self, decl: &TypeDecl) {
        for ty in decl.params.iter().copied().chain(definition::parts(decl)) {
            self.types.generalize(ty);
        }
    }

    fn check_group(
        &mut self,
        env: Env,
        members: &[Member],
        unknowns: &[Option<TypeId>],
    ) -> Res<()> {
        let paths: HashSet<Path> = members.iter().map(|member| member.path).collect();
        let definitions: Vec<_> = members
            .iter()
            .map(|member| (member.path, member.decl.clone(), member.syntax.span))
            .collect();
        let in_group = |_: &Types, path| paths.contains(&path);
        let opaque = self.without_abbreviations(env, members);
        self.check_regular((env, opaque), &definitions, &in_group)?;
        self.check_well_founded(env, &definitions, &in_group)?;
        for (member, &unknown) in members.iter().zip(unknowns) {
            self.at_inner_level(|typer| typer.resolve_placeholder(env, member, unknown))?;
            unknown.inspect(|&ty| self.types.generalize(ty));
        }
        for member in members {
            self.check_closed(env, member.syntax.span, member.ident, &member.decl)?;
        }
        for member in members.iter().filter(|member| !member.is_row()) {
            self.check_constraints(env, member.syntax, &member.decl)?;
        }
        Ok(())
    }

    fn without_abbreviations(&mut self, env: Env, members: &[Member]) -> Env {
        if members.iter().all(|member| member.decl.params.is_empty()) {
            return env;
        }
        members.iter().filter(|member| member.decl.manifest.is_some()).fold(env, |env, member| {
            let decl = self.abstract_declaration(member.decl.params.len(), Meta::NONE);
            self.types.add_type(env, member.ident, Rc::new(decl))
        })
    }

    fn warn_of_shared_names(&mut self, group: &[TypeDeclaration]) {
        if group.len() < 2 || !self.warning_enabled(Warning::DuplicateDefinitions) {
            return;
        }
        let mut owners = HashMap::default();
        for decl in group {
            let names: Vec<(&str, Symbol, Span)> = match &decl.kind {
                syntax::TypeKind::Variant(all) => {
                    all.iter().map(|one| ("constructor", one.name.value, one.span)).collect()
                }
                syntax::TypeKind::Record(all) => {
                    all.iter().map(|one| ("label", one.name.value, one.span)).collect()
                }
                syntax::TypeKind::Abstract | syntax::TypeKind::Open => continue,
            };
            for (noun, name, span) in names {
                let (first, second) = (*owners.entry(name).or_insert(decl.name), decl.name);
                if first != second {
                    let (first, second) = (first.value, second.value);
                    let message =
                        format!("the types {first} and {second} both have a {noun} {name}.");
                    self.warn(span, Warning::DuplicateDefinitions, message);
                }
            }
        }
    }
}

fn refuse_gadt_syntax(syntax: &TypeDeclaration) -> Res<()> {
    let syntax::TypeKind::Variant(constructors) = &syntax.kind else { return Ok(()) };
    match constructors.iter().find(|constructor| constructor.result.is_some()) {
        Some(one) => Err(Diagnostic::error(one.span, "GADT syntax cannot be used with nonrec")),
        None => Ok(()),
    }
}

fn group_items(rec: RecFlag, members: Vec<Member>) -> Vec<Item> {
    let mut next = if rec == RecFlag::Recursive { Group::First } else { Group::Alone };
    let item = |member: Member| {
        let group = match member.is_row() {
            true => Group::Alone,
            false => std::mem::replace(&mut next, Group::Next),
        };
        Item { group, ..Item::new(member.ident, ItemKind::Type(member.decl)) }
    };
    members.into_iter().map(item).collect()
}
