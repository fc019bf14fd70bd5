//! The type expressions of polymorphic variants and objects.

use std::collections::hash_map::Entry;

use mlc_base::{Diagnostic, HashMap, HashSet, IndexMap, Span, Symbol};
use mlc_syntax::{
    ClosedFlag, CoreType, CoreTypeKind, ObjectField, ObjectFieldKind, RowField, RowFieldKind,
};
use mlc_types::{Env, Method, MethodCell, Row, RowName, Tag, TypeId, TypeKind, hash_tag};

use super::Reading;
use crate::{Res, Typer};

/// The part of a variant type that has been read.
struct PartialRow {
    /// By run-time value.
    tags: HashMap<i32, (Symbol, Tag)>,
    /// The tags after `>` in `[< ... > ...]`; without that form, all are required.
    required: Option<HashSet<Symbol>>,
    name: Option<RowName>,
}

impl PartialRow {
    fn requires(&self, tag: Symbol) -> bool {
        self.required.as_ref().is_none_or(|required| required.contains(&tag))
    }
}

impl Typer {
    pub(super) fn read_variant(
        &mut self,
        reading: &mut Reading,
        env: Env,
        fields: &[RowField],
        closed: ClosedFlag,
        required: Option<&[Symbol]>,
        span: Span,
    ) -> Res<TypeId> {
        let required_set = required.map(|tags| tags.iter().copied().collect());
        let mut row = PartialRow { tags: HashMap::default(), required: required_set, name: None };
        for field in fields {
            self.with_warning_attributes(&field.attributes, |typer| {
                typer.read_row_field(reading, env, &mut row, field, span)
            })?;
        }
        let is_listed = |tag: &Symbol| row.tags.get(&hash_tag(tag)).is_some_and(|t| t.0 == *tag);
        if let Some(tag) = required.unwrap_or_default().iter().find(|tag| !is_listed(tag)) {
            let message =
                format!("The tag `{tag} is required here, but is not among those allowed");
            return Err(Diagnostic::error(span, message).hint("List it before the > as well."));
        }
        let closed = closed == ClosedFlag::Closed;
        let is_static = closed && row.tags.values().all(|(_, tag)| matches!(tag, Tag::Present(_)));
        let more = match is_static {
            true => self.types.new_type(TypeKind::Nil),
            false => self.anonymous_variable(reading),
        };
        let tags = row.tags.into_values().collect();
        Ok(self.types.variant(Row { tags, more, closed, fixed: None, name: row.name }))
    }

    fn read_row_field(
        &mut self,
        reading: &mut Reading,
        env: Env,
        row: &mut PartialRow,
        field: &RowField,
        span: Span,
    ) -> Res<()> {
        let (name, constant, args) = match &field.kind {
            RowFieldKind::Tag(name, constant, args) => (name.value, *constant, args),
            RowFieldKind::Inherit(ty) => return self.inherit_tags(reading, env, row, ty, span),
        };
        row.name = None;
        let args = self.read_types(reading, env, args)?;
        let tag = if !row.requires(name) {
            self.types.possible_tag(constant, args.into(), false)
        } else if args.len() + usize::from(constant) > 1 {
            let message =
                format!("The tag `{name} is required, so its type cannot be a conjunction");
            return Err(Diagnostic::error(span, message));
        } else {
            Tag::Present(args.first().copied())
        };
        self.add_tag(env, row, (name, tag), span, span)
    }

    fn inherit_tags(
        &mut self,
        reading: &mut Reading,
        env: Env,
        row: &mut PartialRow,
        syntax: &CoreType,
        whole: Span,
    ) -> Res<()> {
        let ty = self.read_type(reading, env, syntax)?;
        row.name = match self.types.kind(ty) {
            TypeKind::Constr(path, args) if row.tags.is_empty() => Some(RowName { path, args }),
            _ => None,
        };
        let expanded = self.types.expand_head(env, ty);
        let Some(inherited) = self.types.row(expanded).filter(|row| self.types.is_static_row(row))
        else {
            return Err(self.not_inheritable(env, ty, syntax.span, "an exact polymorphic variant"));
        };
        for (name, tag) in &inherited.tags {
            let tag = match *tag {
                Tag::Present(arg) if row.requires(*name) => Tag::Present(arg),
                Tag::Present(arg) => {
                    self.types.possible_tag(arg.is_none(), arg.into_iter().collect(), false)
                }
                _ => continue,
            };
            self.add_tag(env, row, (*name, tag), syntax.span, whole)?;
        }
        Ok(())
    }

    fn not_inheritable(&mut self, env: Env, ty: TypeId, span: Span, kind: &str) -> Box<Diagnostic> {
        let shown = self.types.show_type(env, ty);
        let expanded = self.types.expand_head(env, ty);
        let message = match self.types.is_var(expanded) && !self.types.is_var(ty) {
            true => format!("The type {shown} is not yet completely defined"),
            false => format!("The type {shown} is not {kind} type"),
        };
        Diagnostic::error(span, message)
    }

    fn add_tag(
        &mut self,
        env: Env,
        row: &mut PartialRow,
        (name, tag): (Symbol, Tag),
        span: Span,
        whole: Span,
    ) -> Res<()> {
        let (other_name, other_tag) = match row.tags.entry(hash_tag(&name)) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => {
                entry.insert((name, tag));
                return Ok(());
            }
        };
        if name != other_name {
            let message = format!("The tags `{name} and `{other_name} have the same hash value");
            return Err(Diagnostic::error(whole, message).hint("Rename one of them."));
        }
        let [new, old] = [tag, other_tag].map(|tag| {
            let (tags, more) = ([(name, tag)].into(), self.types.new_var());
            self.types.variant(Row { tags, more, closed: true, fixed: None, name: None })
        });
        self.merge_repeated(env, span, new, old, "This variant type has the tag")
    }

    /// A tag or method may be given twice, with one type.
    fn merge_repeated(
        &mut self,
        env: Env,
        span: Span,
        new: TypeId,
        old: TypeId,
        subject: &str,
    ) -> Res<()> {
        if self.types.equal(env, false, &[new], &[old]).is_ok() {
            return Ok(());
        }
        self.types.unify(env, new, old).map_err(|mismatch| {
            self.mismatch_error(env, span, &mismatch, (subject, "but it was already given as"))
        })
    }

    pub(super) fn read_object(
        &mut self,
        reading: &mut Reading,
        env: Env,
        fields: &[ObjectField],
        closed: ClosedFlag,
    ) -> Res<TypeId> {
        let mut methods: IndexMap<Symbol, TypeId> = IndexMap::default();
        for field in fields {
            let (span, added) = self.with_warning_attributes(&field.attributes, |typer| {
                typer.read_object_field(reading, env, field)
            })?;
            for (name, ty) in added {
                let old = *methods.entry(name).or_insert(ty);
                if old != ty {
                    self.merge_repeated(
                        env,
                        span,
                        ty,
                        old,
                        &format!("The method {name} has type"),
                    )?;
                }
            }
        }
        methods.sort_keys();
        let method = |(name, ty)| Method { name, state: MethodCell::PUBLIC, ty };
        let methods: Vec<Method> = methods.into_iter().map(method).collect();
        let rest = match closed {
            ClosedFlag::Closed => self.types.new_type(TypeKind::Nil),
            ClosedFlag::Open => self.anonymous_variable(reading),
        };
        let chain = self.types.method_chain(self.types.level(), &methods, rest);
        Ok(self.types.new_type(TypeKind::Object(chain, None)))
    }

    fn read_object_field(
        &mut self,
        reading: &mut Reading,
        env: Env,
        field: &ObjectField,
    ) -> Res<(Span, Vec<(Symbol, TypeId)>)> {
        match &field.kind {
            ObjectFieldKind::Tag(name, syntax) => {
                let mut ty = self.read_type(reading, env, syntax)?;
                if !matches!(syntax.kind, CoreTypeKind::Poly(..)) {
                    ty = self.types.mono(ty);
                }
                Ok((syntax.span, vec![(name.value, ty)]))
            }
            ObjectFieldKind::Inherit(syntax) => {
                let ty = self.read_type(reading, env, syntax)?;
                let expanded = self.types.expand_head(env, ty);
                if let TypeKind::Object(..) = self.types.kind(expanded)
                    && let (methods, rest) = self.types.methods(expanded)
                    && let TypeKind::Nil = self.types.kind(rest)
                {
                    let methods = methods.iter().map(|method| (method.name, method.ty));
                    return Ok((syntax.span, methods.collect()));
                }
                Err(self.not_inheritable(env, ty, syntax.span, "a closed object"))
            }
        }
    }
}
