//! The type of `x` in `P as x`, which is that of `P` read as an expression.
//!
//! It may be more general than the type that is matched: in `None as x`, `x` is any option.

use mlc_base::{Symbol, with_stack};
use mlc_syntax::CoreType;
use mlc_typedtree::{Pattern, PatternKind};
use mlc_types::{Constructor, Label, List, Record, Tag, TypeId, TypeKind};
use std::rc::Rc;

use super::PatternScope;
use crate::{Res, Typer};

/// What the source said of a pattern, and its typed form no longer does.
pub(super) enum AliasHint<'a> {
    /// With what was said of the pattern inside it.
    Annotation(&'a CoreType, Option<Rc<AliasHint<'a>>>),
    /// Those of `#t`.
    Tags(List<(Symbol, Tag)>),
}

impl Typer {
    pub(super) fn alias_type(
        &mut self,
        scope: &mut PatternScope,
        pattern: &Pattern,
    ) -> Res<TypeId> {
        let hint = scope.alias_hints.get(&(pattern.span, pattern.ty)).cloned();
        self.hinted_type(scope, pattern, hint.as_deref())
    }

    fn hinted_type(
        &mut self,
        scope: &mut PatternScope,
        pattern: &Pattern,
        hint: Option<&AliasHint>,
    ) -> Res<TypeId> {
        match hint {
            None => with_stack(|| self.rebuilt_type(scope, pattern)),
            Some(AliasHint::Tags(tags)) => Ok(self.open_variant(tags.iter().cloned())),
            Some(AliasHint::Annotation(written, inner)) => {
                // Read again, so that its `_` owe nothing to the type that is matched.
                let annotation =
                    self.without_warnings(|typer| typer.pattern_annotation(scope, written))?;
                let ty = self.types.instance(annotation);
                if !self.types.free_variables(None, &[ty]).is_empty() {
                    let rebuilt =
                        with_stack(|| self.hinted_type(scope, pattern, inner.as_deref()))?;
                    self.unify_pattern(pattern.env, pattern.span, rebuilt, annotation)?;
                }
                Ok(ty)
            }
        }
    }

    fn rebuilt_type(&mut self, scope: &mut PatternScope, pattern: &Pattern) -> Res<TypeId> {
        match &pattern.kind {
            PatternKind::Alias(inner, _) => self.alias_type(scope, inner),
            PatternKind::Tuple(items) => {
                let TypeKind::Tuple(parts) = self.types.head(pattern.env, pattern.ty) else {
                    return Ok(pattern.ty);
                };
                let parts = parts
                    .iter()
                    .zip(items)
                    .map(|(part, item)| Ok((part.0, self.alias_type(scope, item)?)));
                let parts = parts.collect::<Res<_>>()?;
                Ok(self.types.new_type(TypeKind::Tuple(parts)))
            }
            PatternKind::Construct(constructor, arguments) if can_rebuild(constructor) => {
                let instance = self.types.instance_constructor(constructor, None);
                for (argument, expected) in arguments.iter().zip(instance.args) {
                    self.constrain_part(scope, argument, expected)?;
                }
                Ok(instance.result)
            }
            PatternKind::Variant(tag, argument) => {
                let argument = argument.as_ref().map(|argument| self.alias_type(scope, argument));
                Ok(self.open_variant([(*tag, Tag::Present(argument.transpose()?))]))
            }
            PatternKind::Record(record, fields) if !record.private => {
                self.rebuilt_record_type(scope, pattern, record, fields)
            }
            PatternKind::Or(alternatives) => {
                let ty = self.types.new_var();
                alternatives.iter().try_for_each(|one| self.constrain_part(scope, one, ty))?;
                Ok(ty)
            }
            _ => Ok(pattern.ty),
        }
    }

    fn constrain_part(
        &mut self,
        scope: &mut PatternScope,
        part: &Pattern,
        expected: TypeId,
    ) -> Res<()> {
        let ty = self.alias_type(scope, part)?;
        self.unify_pattern(part.env, part.span, ty, expected)
    }

    /// Only a field that is matched, immutable and monomorphic may change its type.
    fn rebuilt_record_type(
        &mut self,
        scope: &mut PatternScope,
        pattern: &Pattern,
        record: &Rc<Record>,
        fields: &[(usize, Pattern)],
    ) -> Res<TypeId> {
        let (env, span) = (pattern.env, pattern.span);
        let ty = self.types.instance(record.result);
        if self.types.children(ty).is_empty() {
            return Ok(ty);
        }
        let mut written = fields.iter().peekable();
        for index in 0..record.fields.len() {
            let label = Label { record: record.clone(), index };
            let new = self.types.instance_label(&label, false);
            self.unify_pattern(env, span, new.record, ty)?;
            match written.next_if(|(other, _)| *other == index) {
                Some((_, field)) if !label.mutable && new.vars.is_empty() => {
                    self.constrain_part(scope, field, new.field)?;
                }
                _ => {
                    let old = self.types.instance_label(&label, false);
                    self.unify_pattern(env, span, new.field, old.field)?;
                    self.unify_pattern(env, span, old.record, pattern.ty)?;
                }
            }
        }
        Ok(ty)
    }
}

fn can_rebuild(constructor: &Constructor) -> bool {
    !constructor.private && constructor.existentials.is_empty()
}
