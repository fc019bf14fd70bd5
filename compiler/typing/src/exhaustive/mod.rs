//! Whether the cases of a match cover every value, and whether each of them is of use.
//!
//! The patterns form a matrix that is split column by column, after Maranget, "Warnings for pattern
//! matching" (2007). That knows nothing of types, so a value that seems to escape is then typed:
//! with GADTs it may be impossible.

mod ambiguous;
mod closing;
mod example;
mod inhabited;
mod matrix;
mod missing;
mod redundant;

use mlc_base::{Diagnostic, IndexSet, Span, Warning};
use mlc_typedtree::{Coverage, Pattern, PatternKind};
use mlc_types::{Env, Namespace, TypeDeclKind, TypeId, TypeKind};

use crate::{Res, Typer};
use inhabited::DEEP_SEARCH;
use matrix::Line;
use missing::Question;

/// Each search for a value that reaches a case reads all the earlier ones.
const MOST_CASES_TO_PROBE: usize = 100;

/// One case of a match.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub pattern: &'a Pattern,
    pub is_guarded: bool,
    /// Whether its body is `.`.
    pub is_refutation: bool,
}

impl<'a> Row<'a> {
    pub fn plain(pattern: &'a Pattern) -> Self {
        Row { pattern, is_guarded: false, is_refutation: false }
    }
}

/// Whether the pattern matches everything, whatever the types.
fn is_irrefutable(pattern: &Pattern) -> bool {
    !pattern.any(|inner| match &inner.kind {
        PatternKind::Construct(constructor, _) => {
            constructor.constant_count + constructor.block_count != 1
        }
        PatternKind::Constant(_)
        | PatternKind::Variant(..)
        | PatternKind::Array(..)
        | PatternKind::Or(_) => true,
        _ => false,
    })
}

fn unguarded_lines<'a>(rows: &[Row<'a>]) -> Vec<Line<'a>> {
    rows.iter().filter(|row| !row.is_guarded).map(|row| Line::new(row.pattern, 0)).collect()
}

impl Typer {
    /// Checks cases that match values of type `ty`. With `must_cover`, their coverage is computed,
    /// and a gap is reported at that place.
    pub(crate) fn check_cases(
        &mut self,
        env: Env,
        rows: &[Row],
        ty: TypeId,
        must_cover: Option<Span>,
    ) -> Res<Coverage> {
        if let [Row { pattern, is_guarded: false, is_refutation: false }] = rows
            && is_irrefutable(pattern)
        {
            return Ok(Coverage::Total);
        }
        let coverage =
            must_cover.map_or(Coverage::Partial, |span| self.coverage(env, rows, ty, span));
        let is_useful = self.report_redundancy(rows);
        let seek_unreachable = self.warning_enabled(Warning::UnreachableCase)
            && (2..=MOST_CASES_TO_PROBE).contains(&rows.len())
            && self.may_rule_out_cases(env, rows, ty);
        for (index, row) in rows.iter().enumerate() {
            if row.is_refutation || seek_unreachable && index > 0 && is_useful[index] {
                self.check_reachability(env, &rows[..index], row, ty)?;
            }
        }
        Ok(coverage)
    }

    /// Without a GADT or an empty type in sight, a case is hardly ever ruled out by its type.
    fn may_rule_out_cases(&mut self, env: Env, rows: &[Row], ty: TypeId) -> bool {
        let is_generalized = |inner: &Pattern| match &inner.kind {
            PatternKind::Construct(constructor, _) => constructor.generalized,
            _ => false,
        };
        let mut found = rows.iter().any(|row| row.pattern.any(is_generalized));
        self.types.walk(ty, &mut |types, node| {
            let path = types.constr_path(node).filter(|path| !path.is_predefined());
            if let Some(decl) = path.and_then(|path| types.find_type(env, path))
                && let TypeDeclKind::Variant(constructors, _) = &decl.kind
            {
                found |= constructors.iter().all(|constructor| constructor.result.is_some());
            }
            !found && matches!(types.kind_ref(node), TypeKind::Constr(..) | TypeKind::Tuple(_))
        });
        found
    }

    fn coverage(&mut self, env: Env, rows: &[Row], ty: TypeId, span: Span) -> Coverage {
        let fuel = if rows.len() == 1 { DEEP_SEARCH } else { 0 };
        let question = Question { env, ty, fuel, pattern: None, extended: None };
        let Some(example) = self.unmatched_value(unguarded_lines(rows), question) else {
            self.warn_if_fragile(rows, question, span);
            return Coverage::Total;
        };
        let mut message =
            format!("this match is not exhaustive.\nNo case takes, for example: {example}");
        if rows.iter().any(|row| row.is_guarded) {
            message += "\n(Cases with a guard are not counted, as the guard may fail.)";
        }
        self.warn(span, Warning::PartialMatch, message);
        Coverage::Partial
    }

    /// A match is fragile if it would silently take a new constructor of a type that it tests.
    fn warn_if_fragile(&mut self, rows: &[Row], question: Question, span: Span) {
        if !self.warning_enabled(Warning::FragileMatch) {
            return;
        }
        let mut tested = IndexSet::default();
        for row in rows {
            row.pattern.walk(&mut |inner| {
                if let PatternKind::Construct(constructor, _) = &inner.kind
                    && constructor.constant_count + constructor.block_count > 0
                {
                    tested.insert(self.types.original_type(inner.env, constructor.type_path));
                }
            });
        }
        tested.retain(|path| !path.is_predefined());
        for path in tested {
            let question = Question { extended: Some(path), fuel: 0, ..question };
            if self.unmatched_value(unguarded_lines(rows), question).is_none() {
                let name = self.types.show_path(question.env, Namespace::Type, path);
                let message =
                    format!("this match would silently take a new constructor of {name}.");
                self.warn(span, Warning::FragileMatch, message);
            }
        }
    }

    fn check_reachability(&mut self, env: Env, earlier: &[Row], row: &Row, ty: TypeId) -> Res<()> {
        let question =
            Question { env, ty, fuel: DEEP_SEARCH, pattern: Some(row.pattern), extended: None };
        match (self.unmatched_value(unguarded_lines(earlier), question), row.is_refutation) {
            (Some(example), true) => {
                let message = format!("This case cannot be refuted: {example} would reach it");
                return Err(Diagnostic::error(row.pattern.span, message));
            }
            (None, false) => {
                let message = "the types show that no value reaches this case: write \"-> .\".";
                self.warn(row.pattern.span, Warning::UnreachableCase, message);
            }
            _ => {}
        }
        Ok(())
    }
}
