//! Record expressions, and the reading and setting of fields.

use mlc_base::{Diagnostic, Span, Warning};
use mlc_syntax::{self as syn, Lid};
use mlc_typedtree::{Expr, ExprKind, RecordExpr};
use mlc_types::{Env, Label, Path, Record, TypeId, TypeKind, Usage};

use super::Site;
use crate::{Res, Typer};

impl Typer {
    /// The base may be an inline record only if `inline` says that the result can be one.
    pub(super) fn check_record(
        &mut self,
        site: Site,
        fields: &[(Lid, syn::Expression)],
        base: Option<&syn::Expression>,
        inline: bool,
    ) -> Res<Expr> {
        let env = site.env;
        let base = match base {
            Some(base) if inline => Some(self.record_operand(env, base)?),
            Some(base) => Some(self.infer(env, base)?),
            None => None,
        };
        let base_owner = base.as_ref().map(|base| self.owner_of(env, base, base.span));
        let owner = self.known_record(env, site.expected).or(base_owner.transpose()?.flatten());
        let sorted =
            self.resolve_fields(env, site.span, fields, owner, base.is_none(), Usage::BUILT)?;
        let record = sorted[0].0.record.clone();
        self.require_form(site, &record)?;
        let mut typed = Vec::with_capacity(sorted.len());
        for (label, name, value) in &sorted {
            typed.push((label.index, self.check_field_value(site, label, name, value)?));
        }
        self.check_distinct_fields(&sorted, site.span)?;
        if record.private {
            return Err(self.type_error(env, site.span, site.expected, |ty| {
                format!("The type {ty} is private: its values cannot be built here")
            }));
        }
        let absent = absent_fields(&record, typed.iter().map(|(index, _)| *index));
        match &base {
            Some(base) => self.keep_fields(site, &record, base, &absent)?,
            None if absent.is_empty() => {}
            None => {
                let names: Vec<&str> = absent.iter().map(|&i| &*record.fields[i].name).collect();
                let message = format!("This record lacks some fields: {}", names.join(", "));
                return Err(Diagnostic::error(site.span, message));
            }
        }
        let record = RecordExpr { record, fields: typed, base };
        Ok(self.as_expected(site, ExprKind::Record(Box::new(record))))
    }

    fn require_form(&mut self, site: Site, record: &Record) -> Res<()> {
        let ty = self.types.instance(record.result);
        self.unify_at(site, ty)
    }

    /// The written fields with their labels, in the order of the declaration.
    pub(crate) fn resolve_fields<'a, T>(
        &mut self,
        env: Env,
        whole: Span,
        fields: &'a [(Lid, T)],
        owner: Option<Path>,
        complete: bool,
        usage: Usage,
    ) -> Res<Vec<(Label, &'a Lid, &'a T)>> {
        let names: Vec<&Lid> = fields.iter().map(|(name, _)| name).collect();
        let labels = self.choose_labels(env, whole, &names, owner, complete, usage)?;
        let resolved = labels.into_iter().zip(fields);
        let mut sorted: Vec<_> =
            resolved.map(|(label, (name, item))| (label, name, item)).collect();
        sorted.sort_by_key(|(label, ..)| label.index);
        Ok(sorted)
    }

    pub(crate) fn check_distinct_fields<T>(
        &self,
        sorted: &[(Label, &Lid, T)],
        span: Span,
    ) -> Res<()> {
        match sorted.windows(2).find(|pair| pair[0].0.index == pair[1].0.index) {
            Some(pair) => {
                let message = format!("The field {} is given more than once", pair[0].0.name);
                Err(Diagnostic::error(span, message).note(pair[1].1.span, "Here it is again"))
            }
            None => Ok(()),
        }
    }

    /// The type of the field in a record of type `record`, and the variables of a polymorphic one.
    pub(crate) fn field_type(
        &mut self,
        env: Env,
        (label, name): (&Label, &Lid),
        record: TypeId,
        rigid: bool,
    ) -> Res<(TypeId, Vec<TypeId>)> {
        let instance = self.types.instance_label(label, rigid);
        let record = self.types.instance(record);
        self.types.unify(env, instance.record, record).map_err(|mismatch| {
            let found = format!("The field {} belongs to the type", name.value);
            self.mismatch_error(env, name.span, &mismatch, (&found, "but this record has type"))
        })?;
        Ok((instance.field, instance.vars))
    }

    /// Checks what is stored in a field of a record whose type is `record.expected`.
    fn check_field_value(
        &mut self,
        record: Site,
        label: &Label,
        name: &Lid,
        value: &syn::Expression,
    ) -> Res<Expr> {
        let env = record.env;
        if !matches!(self.types.kind(label.ty), TypeKind::Poly(..)) {
            let [ty] = self.shielded(env, |typer| {
                typer.field_type(env, (label, name), record.expected, true).map(|(ty, _)| [ty])
            })?;
            return self.check_argument(env, value, ty);
        }
        let (mut value, variables) = self.at_inner_level(|typer| -> Res<_> {
            let mut variables = Vec::new();
            let [ty] = typer.shielded(env, |typer| -> Res<_> {
                let field = typer.field_type(env, (label, name), record.expected, true)?;
                variables = field.1;
                Ok([field.0])
            })?;
            Ok((typer.check_argument(env, value, ty)?, variables))
        })?;
        self.generalize_expr(&value);
        variables.iter().for_each(|&variable| self.types.generalize(variable));
        self.require_polymorphic(&value, &variables, label.ty, "field value")?;
        value.ty = self.types.instance(value.ty);
        Ok(value)
    }

    /// In `{ base with ... }`, only the type parameters of the `kept` fields must stay the same.
    fn keep_fields(&mut self, site: Site, record: &Record, base: &Expr, kept: &[usize]) -> Res<()> {
        if kept.is_empty() {
            let message = "every field is given, so the record before \"with\" is of no use.";
            self.warn(site.span, Warning::UselessRecordWith, message);
        }
        let mut schemes = vec![record.result];
        if !self.types.children(record.result).is_empty() {
            schemes.extend(kept.iter().map(|&index| record.fields[index].ty));
        }
        let (old, new) = (self.types.instances(&schemes), self.types.instances(&schemes));
        self.unify_at(Site { span: base.span, expected: old[0], ..site }, base.ty)?;
        for (&old, &new) in old.iter().zip(&new).skip(1) {
            self.unify_at(Site { expected: new, ..site }, old)?;
        }
        self.unify_at(site, new[0])
    }

    /// The record, the label, and the type of the field, with new variables if it is polymorphic.
    fn access(
        &mut self,
        env: Env,
        record: &syn::Expression,
        name: &Lid,
        usage: Usage,
    ) -> Res<(Box<Expr>, Label, TypeId)> {
        let (span, record) = (record.span, self.record_operand(env, record)?);
        let owner = self.owner_of(env, &record, span)?;
        let label =
            self.choose_labels(env, name.span, &[name], owner, false, usage)?.swap_remove(0);
        let instance = self.types.instance_label(&label, false);
        self.unify_at(Site { env, span, expected: instance.record }, record.ty)?;
        Ok((Box::new(record), label, instance.field))
    }

    /// The record type of an operand that must have one, if it is known yet.
    fn owner_of(&mut self, env: Env, record: &Expr, span: Span) -> Res<Option<Path>> {
        let owner = self.known_record(env, record.ty);
        if owner.is_none() && self.is_surely_no_record(env, record.ty) {
            return Err(self.type_error(env, span, record.ty, |ty| {
                format!("This expression has type {ty}, which is not a record type")
            }));
        }
        Ok(owner)
    }

    pub(crate) fn is_surely_no_record(&mut self, env: Env, ty: TypeId) -> bool {
        self.inspect(env, |types| match types.head(env, ty) {
            TypeKind::Var(_) | TypeKind::Univar(_) | TypeKind::Poly(..) => false,
            TypeKind::Constr(..) => types.concrete_declaration(env, ty).is_some(),
            _ => true,
        })
    }

    pub(super) fn check_field(
        &mut self,
        site: Site,
        of: &syn::Expression,
        name: &Lid,
    ) -> Res<Expr> {
        let (record, label, ty) = self.access(site.env, of, name, Usage::USED)?;
        self.with_type(site, ExprKind::Field(record, label), ty)
    }

    pub(super) fn check_set_field(
        &mut self,
        site: Site,
        record: &syn::Expression,
        name: &Lid,
        value: &syn::Expression,
    ) -> Res<Expr> {
        let (record, label, _) = self.access(site.env, record, name, Usage::MUTATED)?;
        if label.record.private {
            return Err(self.type_error(site.env, name.span, record.ty, |ty| {
                format!("The type {ty} is private: its field {} cannot be set here", label.name)
            }));
        }
        let value =
            self.check_field_value(Site { expected: record.ty, ..site }, &label, name, value)?;
        if !label.mutable {
            let message = format!("The field {} is not mutable", name.value);
            return Err(Diagnostic::error(site.span, message));
        }
        let unit = self.types.constr(Path::UNIT, &[]);
        self.with_type(site, ExprKind::SetField(record, label, Box::new(value)), unit)
    }

    pub(super) fn check_atomic_location(
        &mut self,
        site: Site,
        record: &syn::Expression,
        name: &Lid,
    ) -> Res<Expr> {
        let (record, label, ty) = self.access(site.env, record, name, Usage::MUTATED)?;
        self.types.mark_used(label.meta.uid, Usage::USED);
        if !label.atomic {
            let message = format!("The field {} is not atomic", name.value);
            return Err(Diagnostic::error(site.span, message));
        }
        let ty = self.types.constr(Path::ATOMIC_LOC, &[ty]);
        self.with_type(site, ExprKind::AtomicLocation(record, label), ty)
    }
}

/// The indices of the fields that are not among the increasing `written` ones.
pub(crate) fn absent_fields(record: &Record, written: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut written = written.peekable();
    (0..record.fields.len()).filter(|index| written.next_if_eq(index).is_none()).collect()
}
