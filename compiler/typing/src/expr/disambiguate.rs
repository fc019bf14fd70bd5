//! Which constructor or record field a name means, given the type that is expected.

use std::rc::Rc;

use mlc_base::{Diagnostic, HashMap, Span, Spanned, Symbol, Warning};
use mlc_syntax::{Lid, Longident};
use mlc_types::{
    Candidate, Constructor, Env, Label, Meta, Namespace, Notice, Path, TypeDeclKind, TypeId, Types,
    Usage, Wanted,
};

use crate::{Res, Typer};

/// With more meanings of a name than this, they are not tried one by one.
const FEW: usize = 8;

/// A constructor or a field.
trait Member: Clone {
    const NAMESPACE: Namespace;
    fn owner(&self) -> Path;

    fn in_scope(
        types: &mut Types,
        env: Env,
        name: &Lid,
        wanted: Wanted,
    ) -> Res<Vec<Candidate<Self>>>;
    fn of_type(types: &mut Types, env: Env, owner: Path, name: Symbol) -> Option<Self>;
    fn names(types: &mut Types, env: Env, owner: Path) -> Vec<&'static str>;
}

impl Member for Rc<Constructor> {
    const NAMESPACE: Namespace = Namespace::Constructor;

    fn owner(&self) -> Path {
        self.type_path
    }

    fn in_scope(
        types: &mut Types,
        env: Env,
        name: &Lid,
        wanted: Wanted,
    ) -> Res<Vec<Candidate<Self>>> {
        types.constructor_candidates(env, &name.value, wanted)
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

    fn in_scope(
        types: &mut Types,
        env: Env,
        name: &Lid,
        wanted: Wanted,
    ) -> Res<Vec<Candidate<Self>>> {
        types.label_candidates(env, &name.value, wanted)
    }

    fn of_type(types: &mut Types, env: Env, owner: Path, name: Symbol) -> Option<Self> {
        types.label_of(env, owner, name)
    }

    fn names(types: &mut Types, env: Env, owner: Path) -> Vec<&'static str> {
        let fields = types.record_of(env, owner).map(|record| record.fields.clone());
        fields.unwrap_or_default().iter().map(|field| field.name.as_str()).collect()
    }
}

/// How well a candidate suits the place of its name, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    HasMoreFields,
    LacksFields,
    OtherType,
}

/// What tells which meaning of a name is meant.
#[derive(Clone, Copy)]
struct Clues<'a> {
    /// The type that is expected.
    owner: Option<Path>,
    /// All the names of the record that it is in.
    names: &'a [&'a Lid],
}

/// What is doubtful about the choice of a constructor, or of the fields of one record.
#[derive(Default)]
struct Doubts {
    /// The type from which a name was taken that is not in scope.
    out_of_scope: Option<Path>,
    /// The type that was chosen, and another that would have done as well.
    rivals: Option<[Path; 2]>,
}

impl Typer {
    pub(crate) fn choose_constructor(
        &mut self,
        env: Env,
        name: &Lid,
        expected: TypeId,
        usage: Usage,
    ) -> Res<Rc<Constructor>> {
        let known = self.inspect(env, |types| types.concrete_declaration(env, expected));
        let owner = known.and_then(|(path, decl)| {
            matches!(decl.kind, TypeDeclKind::Variant(..) | TypeDeclKind::Open).then_some(path)
        });
        let mut doubts = Doubts::default();
        let constructor: Rc<Constructor> =
            self.choose(env, name, Clues { owner, names: &[] }, |_, _| Fit::Exact, &mut doubts)?;
        self.note_use(name, &constructor.meta, usage);
        self.report_doubts(env, name.span, &[name], doubts);
        Ok(constructor)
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
        whole: Span,
        names: &[&Lid],
        owner: Option<Path>,
        complete: bool,
        usage: Usage,
    ) -> Res<Vec<Label>> {
        let qualified = qualify(names);
        let qualified = qualified.as_ref().map(Vec::from_iter);
        let clues = Clues { owner, names: qualified.as_deref().unwrap_or(names) };
        let mut fits = HashMap::default();
        let mut fit = |types: &mut Types, label: &Label| {
            *fits.entry(label.owner()).or_insert_with(|| {
                let has =
                    |name: &&Lid| types.label_of(env, label.owner(), name.value.last()).is_some();
                match names.iter().all(has) {
                    true if complete && label.record.fields.len() != names.len() => {
                        Fit::HasMoreFields
                    }
                    true => Fit::Exact,
                    false => Fit::LacksFields,
                }
            })
        };
        let (mut labels, mut doubts) = (Vec::with_capacity(names.len()), Doubts::default());
        for &name in clues.names {
            let label: Label = self.choose(env, name, clues, &mut fit, &mut doubts)?;
            self.note_use(name, &label.meta, usage);
            labels.push(label);
        }
        self.report_doubts(env, whole, names, doubts);
        Ok(labels)
    }

    /// The meanings of the name, latest first, each with its fit. Unless a warning needs them all,
    /// the search ends soon after one that fits exactly.
    fn candidates<M: Member>(
        &mut self,
        env: Env,
        name: &Lid,
        clues: Clues,
        mut fit: impl FnMut(&mut Types, &M) -> Fit,
    ) -> Res<Vec<(Fit, Candidate<M>)>> {
        let needs_all = self.warning_enabled(Warning::AmbiguousName)
            || self.warning_enabled(Warning::OpenShadowLabelConstructor);
        let mut limit = if needs_all { usize::MAX } else { 1 };
        let mut found = M::in_scope(&mut self.types, env, name, Wanted::Latest(limit))?;
        let notice_count = self.types.notices.len();
        loop {
            let rate = |candidate: Candidate<M>| match clues.owner {
                Some(owner) if self.is_same_type(env, owner, candidate.value.owner()) => {
                    (Fit::Exact, candidate)
                }
                Some(_) => (Fit::OtherType, candidate),
                None => (fit(&mut self.types, &candidate.value), candidate),
            };
            let rated: Vec<_> = found.into_iter().map(rate).collect();
            if rated.len() < limit || rated.iter().any(|(fit, _)| *fit == Fit::Exact) {
                return Ok(rated);
            }
            let owners = if limit == FEW { self.possible_owners::<M>(env, clues) } else { None };
            limit = if owners.is_some() { usize::MAX } else { limit * FEW };
            let wanted = owners.as_deref().map_or(Wanted::Latest(limit), Wanted::InTypes);
            found = M::in_scope(&mut self.types, env, name, wanted)?;
            // The alerts of the modules on the way were noted the first time.
            self.types.notices.truncate(notice_count);
        }
    }

    /// The type that is expected, or else those that have a field whose name is rare.
    fn possible_owners<M: Member>(&mut self, env: Env, clues: Clues) -> Option<Vec<Path>> {
        clues.owner.map(|owner| vec![owner]).or_else(|| {
            clues.names.iter().find_map(|name| {
                let found = M::in_scope(&mut self.types, env, name, Wanted::Latest(FEW)).ok()?;
                (found.len() < FEW).then(|| found.iter().map(|one| one.value.owner()).collect())
            })
        })
    }

    /// `fit` rates the candidates if no type is expected.
    fn choose<M: Member>(
        &mut self,
        env: Env,
        name: &Lid,
        clues: Clues,
        fit: impl FnMut(&mut Types, &M) -> Fit,
        doubts: &mut Doubts,
    ) -> Res<M> {
        let candidates = self.candidates(env, name, clues, fit)?;
        let latest = candidates.first().map(|(_, latest)| latest.value.owner());
        let best = candidates.iter().min_by_key(|(fit, _)| *fit);
        let Some((best, chosen)) = best.filter(|(fit, _)| *fit != Fit::OtherType) else {
            let Some(owner) = clues.owner else {
                return Err(self.types.unbound(env, M::NAMESPACE, &name.value, name.span));
            };
            let member = self.member_out_of_scope(env, name, owner, latest)?;
            if !self.types.is_inline_record_path(owner) {
                doubts.out_of_scope = Some(owner);
                self.warn_of_type_direction(name);
            }
            return Ok(member);
        };
        let own = chosen.value.owner();
        self.types.mark_used(chosen.open, Usage::USED);
        if latest != Some(own) {
            self.warn_of_type_direction(name);
        }
        let mut hides_another = false;
        for (fit, other) in &candidates {
            let other = other.value.owner();
            if !self.is_same_type(env, own, other) {
                hides_another = true;
                if fit == best {
                    doubts.rivals.get_or_insert([own, other]);
                }
            }
        }
        if chosen.shadows && hides_another {
            let (open, namespace, name) = (chosen.open, M::NAMESPACE, name.value.last());
            self.types.notices.push(Notice::Shadowing { open, namespace, name });
        }
        Ok(chosen.value.clone())
    }

    fn warn_of_type_direction(&mut self, name: &Lid) {
        if self.warning_enabled(Warning::DisambiguatedName) {
            let message = format!("only the types tell which {} this is.", name.value.last());
            self.warn(name.span, Warning::DisambiguatedName, message);
        }
    }

    fn report_doubts(&mut self, env: Env, span: Span, names: &[&Lid], doubts: Doubts) {
        let names =
            || Vec::from_iter(names.iter().map(|name| name.value.last().as_str())).join(", ");
        if let Some(owner) = doubts.out_of_scope
            && self.warning_enabled(Warning::NameOutOfScope)
        {
            let owner = self.types.show_path(env, Namespace::Type, owner);
            let message = format!("{} had to be taken from {owner}, which is not open.", names());
            self.warn(span, Warning::NameOutOfScope, message);
        }
        if let Some(rivals) = doubts.rivals
            && self.warning_enabled(Warning::AmbiguousName)
        {
            let [own, other] = rivals.map(|path| self.types.show_path(env, Namespace::Type, path));
            let message = format!("{} could belong to {other} too; {own} was chosen.", names());
            self.warn(span, Warning::AmbiguousName, message);
        }
    }

    pub(crate) fn note_use(&mut self, name: &Lid, meta: &Meta, usage: Usage) {
        self.types.mark_used(meta.uid, usage);
        for &alert in &meta.alerts {
            if alert.kind != "deprecated_mutable" || usage == Usage::MUTATED {
                let (span, what) = (name.span, name.value.last().to_string());
                self.types.notices.push(Notice::Alert { span, what, alert });
            }
        }
    }

    /// An unqualified name may mean a member of the expected type even where that is not visible.
    fn member_out_of_scope<M: Member>(
        &mut self,
        env: Env,
        name: &Lid,
        owner: Path,
        latest: Option<Path>,
    ) -> Res<M> {
        let (noun, written) = (M::NAMESPACE.noun(), &name.value);
        let member =
            written.as_ident().and_then(|name| M::of_type(&mut self.types, env, owner, name));
        if let Some(member) = member {
            return Ok(member);
        }
        let names = M::names(&mut self.types, env, owner);
        if latest.is_none() && (names.is_empty() || written.as_ident().is_none()) {
            return Err(self.types.unbound(env, M::NAMESPACE, written, name.span));
        }
        let owner = self.types.show_path(env, Namespace::Type, owner);
        let mut message =
            format!("The type {owner} is expected here, and it has no {noun} {written}");
        if let Some(other) = latest {
            let other = self.types.show_path(env, Namespace::Type, other);
            message += &format!("\n{written} belongs to the type {other}");
        }
        Err(Diagnostic::error(name.span, message).suggest(&written.last(), names))
    }

    /// Whether the paths name one type, through module aliases and re-exports.
    fn is_same_type(&mut self, env: Env, one: Path, other: Path) -> bool {
        one == other || self.types.original_type(env, one) == self.types.original_type(env, other)
    }
}

/// One qualified field qualifies them all. `None` if there is none.
fn qualify(names: &[&Lid]) -> Option<Vec<Lid>> {
    let module = names.iter().find_map(|name| match &name.value {
        Longident::Dot(module, _) => Some(module),
        _ => None,
    })?;
    let qualified = |&name: &&Lid| match name.value.as_ident() {
        Some(value) => {
            let last = Spanned { value, span: name.span };
            Lid { value: Longident::Dot(module.clone(), last), span: name.span }
        }
        None => name.clone(),
    };
    Some(names.iter().map(qualified).collect())
}
