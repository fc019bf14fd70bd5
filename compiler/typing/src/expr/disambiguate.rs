//! Which constructor or record field a name means, given the type that is expected.

use std::rc::Rc;

use mlc_base::{Diagnostic, Spanned, Symbol, Warning};
use mlc_syntax::{Lid, Longident};
use mlc_types::{
    Candidate, Constructor, Env, Label, Meta, Namespace, Notice, Path, TypeDeclKind, TypeId, Types,
    Usage,
};

use crate::{Res, Typer};

/// A constructor or a field.
trait Member: Clone {
    const NAMESPACE: Namespace;
    fn owner(&self) -> Path;
    fn meta(&self) -> &Meta;
    fn of_type(types: &mut Types, env: Env, owner: Path, name: Symbol) -> Option<Self>;
    fn names(types: &mut Types, env: Env, owner: Path) -> Vec<&'static str>;
}

impl Member for Rc<Constructor> {
    const NAMESPACE: Namespace = Namespace::Constructor;

    fn owner(&self) -> Path {
        self.type_path
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn of_type(types: &mut Types, env: Env, owner: Path, name: Symbol) -> Option<Self> {
        types.constructor_of(env, owner, name)
    }

    fn names(types: &mut Types, env: Env, owner: Path) -> Vec<&'static str> {
        types.constructors_of(env, owner).iter().map(|member| member.name.as_str()).collect()
    }
}

impl Member for Label {
    const NAMESPACE: Namespace = Namespace::Label;

    fn owner(&self) -> Path {
        self.record.type_path
    }

    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn of_type(types: &mut Types, env: Env, owner: Path, name: Symbol) -> Option<Self> {
        types.label_of(env, owner, name)
    }

    fn names(types: &mut Types, env: Env, owner: Path) -> Vec<&'static str> {
        let fields = types.record_of(env, owner).map(|record| record.fields.clone());
        fields.unwrap_or_default().iter().map(|field| field.name.as_str()).collect()
    }
}

/// How well a record type suits the fields that are written, best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    HasMoreFields,
    LacksFields,
}

impl Typer {
    pub(crate) fn choose_constructor(
        &mut self,
        env: Env,
        name: &Lid,
        expected: TypeId,
        usage: Usage,
    ) -> Res<Rc<Constructor>> {
        let candidates = self.types.lookup_constructors(env, &name.value, name.span)?;
        let known = self.inspect(env, |types| types.concrete_declaration(env, expected));
        let owner = known.and_then(|(path, decl)| {
            matches!(decl.kind, TypeDeclKind::Variant(..) | TypeDeclKind::Open).then_some(path)
        });
        self.choose(env, name, candidates, owner, usage)
    }

    /// The record type that `ty` is known to be.
    pub(crate) fn known_record(&mut self, env: Env, ty: TypeId) -> Option<Path> {
        let (path, decl) = self.inspect(env, |types| types.concrete_declaration(env, ty))?;
        matches!(decl.kind, TypeDeclKind::Record(..)).then_some(path)
    }

    /// The fields of one record expression or pattern. If the type is not known, the latest one
    /// that has all those names, and no other if `complete`, is preferred.
    pub(crate) fn choose_labels(
        &mut self,
        env: Env,
        names: &[&Lid],
        owner: Option<Path>,
        complete: bool,
        usage: Usage,
    ) -> Res<Vec<Label>> {
        let qualifier = names.iter().find_map(|name| match &name.value {
            Longident::Dot(module, _) => Some(module),
            _ => None,
        });
        let mut labels = Vec::with_capacity(names.len());
        for &name in names {
            // One qualified field qualifies them all.
            let qualified = qualifier.zip(name.value.as_ident()).map(|(module, value)| Lid {
                value: Longident::Dot(module.clone(), Spanned { value, span: name.span }),
                span: name.span,
            });
            let name = qualified.as_ref().unwrap_or(name);
            let mut candidates = self.types.lookup_labels(env, &name.value, name.span)?;
            if owner.is_none() && candidates.len() > 1 {
                candidates.sort_by_cached_key(|Candidate { value: label, .. }| {
                    let mut written = names.iter().map(|name| name.value.last());
                    if !written.all(|name| self.types.label_of(env, label.owner(), name).is_some())
                    {
                        return Fit::LacksFields;
                    }
                    let has_more = complete && label.record.fields.len() != names.len();
                    if has_more { Fit::HasMoreFields } else { Fit::Exact }
                });
            }
            labels.push(self.choose(env, name, candidates, owner, usage)?);
        }
        Ok(labels)
    }

    fn choose<M: Member>(
        &mut self,
        env: Env,
        name: &Lid,
        candidates: Vec<Candidate<M>>,
        owner: Option<Path>,
        usage: Usage,
    ) -> Res<M> {
        let fits = |candidate: &&Candidate<M>| {
            owner.is_none_or(|owner| self.is_same_type(env, owner, candidate.value.owner()))
        };
        let member = match (candidates.iter().find(fits), owner) {
            (Some(Candidate { value, open, shadows }), _) => {
                self.types.mark_used(*open, Usage::USED);
                let mut others = candidates.iter().map(|other| other.value.owner());
                if *shadows && others.any(|other| !self.is_same_type(env, other, value.owner())) {
                    let (namespace, name) = (M::NAMESPACE, name.value.last());
                    self.types.notices.push(Notice::Shadowing { open: *open, namespace, name });
                }
                value.clone()
            }
            (None, Some(owner)) => self.member_out_of_scope(env, name, owner, &candidates)?,
            (None, None) => {
                return Err(self.types.unbound(env, M::NAMESPACE, &name.value, name.span));
            }
        };
        self.types.mark_used(member.meta().uid, usage);
        for &alert in &member.meta().alerts {
            if alert.kind != "deprecated_mutable" || usage == Usage::MUTATED {
                let (span, what) = (name.span, name.value.last().to_string());
                self.types.notices.push(Notice::Alert { span, what, alert });
            }
        }
        Ok(member)
    }

    /// An unqualified name may mean a member of the expected type even where that is not visible.
    fn member_out_of_scope<M: Member>(
        &mut self,
        env: Env,
        name: &Lid,
        owner: Path,
        candidates: &[Candidate<M>],
    ) -> Res<M> {
        let (noun, written) = (M::NAMESPACE.noun(), &name.value);
        let member =
            written.as_ident().and_then(|name| M::of_type(&mut self.types, env, owner, name));
        if let Some(member) = member {
            if self.warning_enabled(Warning::NameOutOfScope)
                && !self.types.is_inline_record_path(owner)
            {
                let owner = self.types.show_path(env, Namespace::Type, owner);
                let message = format!("{written} is not in scope; it was taken from {owner}.");
                self.warn(name.span, Warning::NameOutOfScope, message);
            }
            return Ok(member);
        }
        let names = M::names(&mut self.types, env, owner);
        if candidates.is_empty() && (names.is_empty() || written.as_ident().is_none()) {
            return Err(self.types.unbound(env, M::NAMESPACE, written, name.span));
        }
        let owner = self.types.show_path(env, Namespace::Type, owner);
        let mut message =
            format!("The type {owner} is expected here, and it has no {noun} {written}");
        if let Some(other) = candidates.first() {
            let other = self.types.show_path(env, Namespace::Type, other.value.owner());
            message += &format!("\n{written} belongs to the type {other}");
        }
        Err(Diagnostic::error(name.span, message).suggest(&written.last(), names))
    }

    /// Whether the paths name one type, through module aliases and re-exports.
    fn is_same_type(&mut self, env: Env, one: Path, other: Path) -> bool {
        one == other || self.original_type(env, one) == self.original_type(env, other)
    }

    fn original_type(&mut self, env: Env, mut path: Path) -> Path {
        loop {
            let manifest = self.types.find_type(env, path).and_then(|decl| decl.manifest);
            let next = match manifest.and_then(|manifest| self.types.constr_path(manifest)) {
                Some(next) => next,
                None => self.types.normalize_path(env, path),
            };
            if next == path {
                return path;
            }
            path = next;
        }
    }
}
