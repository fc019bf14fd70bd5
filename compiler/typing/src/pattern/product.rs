//! Patterns for tuples and records.

use mlc_base::{Diagnostic, Span, Symbol, Warning};
use mlc_syntax::{self as syn, ClosedFlag, Lid};
use mlc_typedtree::{Pattern, PatternKind};
use mlc_types::{Env, TypeId, TypeKind, Usage};

use super::PatternScope;
use crate::expr::{absent_fields, check_distinct_labels};
use crate::pending::Pending;
use crate::{Res, Typer};

/// A component of a tuple; it has no pattern if `..` stands for it.
type Component<'a> = (Option<Symbol>, Option<&'a syn::Pattern>);

fn describe(label: Option<Symbol>) -> String {
    label.map_or("an unlabelled component".into(), |label| format!("the component ~{label}"))
}

impl Typer {
    pub(super) fn check_tuple_pattern<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        span: Span,
        items: &'a [(Option<Symbol>, syn::Pattern)],
        closed: ClosedFlag,
        expected: TypeId,
    ) -> Res<PatternKind> {
        let env = scope.gadt.env;
        check_distinct_labels(items, span)?;
        let components = self.arrange_components(env, span, items, closed, expected)?;
        let parts = self.tuple_parts(env, expected, components.iter().map(|(label, _)| *label));
        let parts = parts.map_err(|why| self.pattern_mismatch(env, span, &why))?;
        let typed = components.into_iter().zip(parts).map(|((_, item), ty)| match item {
            Some(item) => self.check_pattern(scope, item, ty),
            None => Ok(Pattern { kind: PatternKind::Any, span: span.ghost(), ty, env }),
        });
        typed.collect::<Res<_>>().map(PatternKind::Tuple)
    }

    /// Puts the components in the order of the expected type, if that is known.
    fn arrange_components<'a>(
        &mut self,
        env: Env,
        span: Span,
        items: &'a [(Option<Symbol>, syn::Pattern)],
        closed: ClosedFlag,
        expected: TypeId,
    ) -> Res<Vec<Component<'a>>> {
        let written = items.iter().map(|(label, item)| (*label, Some(item)));
        let is_open = closed == ClosedFlag::Open;
        let TypeKind::Tuple(parts) = self.inspect(env, |types| types.head(env, expected)) else {
            if is_open {
                let message = "The type of this tuple must be known, as the pattern ends in ..";
                return Err(Diagnostic::error(span, message));
            }
            return Ok(written.collect());
        };
        let mut labels = parts.iter().map(|part| part.0).chain(items.iter().map(|item| item.0));
        if !is_open && labels.all(|label| label.is_none()) {
            return Ok(written.collect());
        }
        let mut error = |verb, label| {
            let what = describe(label);
            self.type_error(env, span, expected, |ty| {
                format!("For the type {ty}, this pattern {verb} {what}")
            })
        };
        let mut pending = Pending::new(written.clone().map(|component| (component.0, component)));
        let is_foreign = |(label, _): &Component| parts.iter().all(|part| part.0 != *label);
        let mut arranged = Vec::with_capacity(parts.len());
        for &(label, _) in &parts {
            arranged.push(match pending.take(label) {
                Some(component) => component,
                None if is_open => (label, None),
                None if let Some((extra, _)) = written.clone().find(is_foreign) => {
                    return Err(error("has in excess", extra));
                }
                None => return Err(error("lacks", label).hint("End it with .. to leave some out.")),
            });
        }
        if let Some((extra, _)) = pending.first() {
            return Err(error("has in excess", extra));
        }
        if is_open && items.len() == parts.len() {
            let message = "this pattern has every component, so its .. is of no use.";
            self.warn(span, Warning::UnnecessarilyPartialTuplePattern, message);
        }
        Ok(arranged)
    }

    pub(super) fn check_record_pattern<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        span: Span,
        fields: &'a [(Lid, syn::Pattern)],
        closed: ClosedFlag,
        expected: TypeId,
    ) -> Res<PatternKind> {
        let env = scope.gadt.env;
        let owner = self.known_record(env, expected);
        if owner.is_none() && self.is_surely_no_record(env, expected) {
            return Err(self.type_error(env, span, expected, |ty| {
                format!("This pattern is a record, but the value that it matches has type {ty}")
            }));
        }
        let sorted = self.resolve_fields(env, span, fields, owner, false, Usage::USED)?;
        let record = sorted[0].0.record.clone();
        if owner.is_none() {
            let ty = self.types.instance(record.result);
            self.unify_pattern(env, span, ty, expected)?;
        }
        let mut typed = Vec::with_capacity(sorted.len());
        for (label, name, field) in &sorted {
            let [ty] = self.with_generic_structure(|typer| {
                typer.field_type(scope.gadt.env, (label, name), expected, false).map(|(ty, _)| [ty])
            })?;
            let field = self.check_pattern(scope, field, ty)?;
            if label.atomic && !matches!(field.kind, PatternKind::Any) {
                let message =
                    format!("The field {} is atomic, so a pattern cannot read it", label.name);
                return Err(Diagnostic::error(span, message).hint("Read it with a field access."));
            }
            typed.push((label.index, field));
        }
        self.check_distinct_fields(&sorted, span)?;
        if closed == ClosedFlag::Closed
            && typed.len() < record.fields.len()
            && self.warning_enabled(Warning::MissingRecordFieldPattern)
        {
            let absent = absent_fields(&record, typed.iter().map(|(index, _)| *index));
            let names: Vec<&str> =
                absent.iter().map(|&index| &*record.fields[index].name).collect();
            let message =
                format!("this pattern leaves out {}: name them, or add '; _'.", names.join(", "));
            self.warn(span, Warning::MissingRecordFieldPattern, message);
        }
        Ok(PatternKind::Record(record, typed))
    }
}
