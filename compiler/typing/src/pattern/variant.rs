//! Patterns of polymorphic variants.
//!
//! A pattern first only says that its tag is possible. Once all the cases are read, the type is
//! closed if the match needs that; in a type that stays open, the tags become required.

use mlc_base::{Span, Symbol};
use mlc_syntax::{self as syn, Lid};
use mlc_typedtree::{Pattern, PatternKind};
use mlc_types::{Env, List, Row, RowName, Tag, TypeId};

use super::alias::AliasHint;
use super::{PatternScope, any_of};
use crate::{Res, Typer};

/// A tag in a pattern that its type allows without requiring it.
pub(crate) struct MatchedTag {
    env: Env,
    span: Span,
    ty: TypeId,
    tag: Symbol,
    has_argument: bool,
}

impl Typer {
    fn matched_tag(&mut self, argument: Option<TypeId>) -> Tag {
        self.types.possible_tag(argument.is_none(), argument.into_iter().collect(), true)
    }

    pub(super) fn check_variant_pattern<'a>(
        &mut self,
        scope: &mut PatternScope<'a>,
        span: Span,
        tag: Symbol,
        argument: Option<&'a syn::Pattern>,
        expected: TypeId,
    ) -> Res<PatternKind> {
        let env = scope.gadt.env;
        let types = match self.present_tag(env, expected, tag) {
            Some(ty) if ty.is_some() == argument.is_some() => Ok(Vec::from_iter(ty)),
            _ => self.with_generic_structure(|typer| {
                let ty = argument.map(|_| typer.types.new_var());
                let possible = typer.matched_tag(ty);
                let variant = typer.open_variant([(tag, possible)]);
                typer.unify_pattern(env, span, variant, expected).map(|()| Vec::from_iter(ty))
            }),
        };
        let argument = argument.zip(types?.pop());
        let typed = argument.map(|(argument, ty)| self.check_pattern(scope, argument, ty));
        Ok(PatternKind::Variant(tag, typed.transpose()?.map(Box::new)))
    }

    /// `#name`
    pub(super) fn check_abbreviated_tags(
        &mut self,
        scope: &mut PatternScope,
        span: Span,
        name: &Lid,
        expected: TypeId,
    ) -> Res<Pattern> {
        let env = scope.gadt.env;
        let (path, decl) = self.types.lookup_type(env, &name.value, name.span)?;
        let args: List<TypeId> = decl.params.iter().map(|_| self.types.new_var()).collect();
        let named = self.types.constr(path, &args);
        let head = self.types.expand_head(env, named);
        let row = self.types.row(head).filter(|row| self.types.is_static_row(row));
        let present =
            row.iter().flat_map(|row| row.tags.iter()).filter_map(|(tag, state)| match state {
                Tag::Present(argument) => Some((*tag, *argument)),
                _ => None,
            });
        let present: Vec<(Symbol, Option<TypeId>)> = present.collect();
        if present.is_empty() {
            let message =
                |ty| format!("The type {ty} is not a closed polymorphic variant with tags");
            return Err(self.type_error(env, name.span, named, message));
        }
        let name = Some(RowName { path, args });
        let tags =
            present.iter().map(|&(tag, argument)| (tag, self.matched_tag(argument))).collect();
        let (more, closed, fixed) = (self.types.new_var(), false, None);
        let ty = self.types.variant(Row { tags, more, closed, fixed, name });
        self.unify_pattern(env, span, ty, expected)?;
        let tags = present.iter().map(|&(tag, argument)| (tag, Tag::Present(argument))).collect();
        scope.alias_hints.insert((span, ty), AliasHint::Tags(tags).into());
        let ghost = |kind, ty| Pattern { kind, span: span.ghost(), ty, env };
        let alternatives = present.into_iter().map(|(tag, argument)| {
            let argument = argument.map(|ty| Box::new(ghost(PatternKind::Any, ty)));
            ghost(PatternKind::Variant(tag, argument), ty)
        });
        Ok(Pattern { kind: any_of(alternatives.collect()), span, ty, env })
    }

    /// Decides the bounds of the variant types that the patterns of one match mention.
    pub(crate) fn settle_variants(&mut self, patterns: &[&Pattern]) -> Res<()> {
        self.close_variants(patterns);
        let mut tags = Vec::new();
        for pattern in patterns {
            pattern.walk(&mut |inner| {
                if let PatternKind::Variant(tag, argument) = &inner.kind {
                    tags.push((inner, *tag, argument.as_deref()));
                }
            });
        }
        tags.into_iter()
            .try_for_each(|(pattern, tag, argument)| self.settle_tag(pattern, tag, argument))
    }

    /// A type that has since lost the tag, and can no longer vary, does not fit the pattern.
    pub(crate) fn check_still_possible(&mut self, matched: MatchedTag) -> Res<()> {
        let MatchedTag { env, span, ty, tag, has_argument } = matched;
        let is_final = |row: Row| self.types.is_static_row(&row) || row.fixed.is_some();
        if !self.types.find_tag(ty, tag).is_absent() || !self.types.row(ty).is_some_and(is_final) {
            return Ok(());
        }
        let argument = has_argument.then(|| self.types.new_var());
        let possible = self.matched_tag(argument);
        let (found, expected) = (self.open_variant([(tag, possible)]), self.types.duplicate(ty));
        self.unify_pattern(env, span, found, expected)
    }

    fn settle_tag(
        &mut self,
        pattern: &Pattern,
        tag: Symbol,
        argument: Option<&Pattern>,
    ) -> Res<()> {
        let head = self.types.expand_head(pattern.env, pattern.ty);
        let Tag::Possible(possible) = self.types.find_tag(head, tag) else { return Ok(()) };
        let Some(row) = self.types.row_ending(head) else { return Ok(()) };
        if row.closed {
            let (env, span, has_argument) = (pattern.env, pattern.span, argument.is_some());
            self.exprs.delayed.tags.push(MatchedTag { env, span, ty: head, tag, has_argument });
        }
        match (row.closed, possible.constant, &*possible.args, argument) {
            (false, true, [], _) => self.types.set_tag(possible.cell, Tag::Present(None)),
            (false, false, types @ [first, ..], Some(argument)) => {
                self.types.set_tag(possible.cell, Tag::Present(Some(*first)));
                for &ty in types {
                    self.unify_pattern(argument.env, argument.span, argument.ty, ty)?;
                }
            }
            _ if possible.matched && self.types.row_fixity(&row).is_none() => {
                let unmatched =
                    self.types.possible_tag(possible.constant, possible.args.clone(), false);
                self.types.set_tag(possible.cell, unmatched);
            }
            _ => {}
        }
        Ok(())
    }
}
