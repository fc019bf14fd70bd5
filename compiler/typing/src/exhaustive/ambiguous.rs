//! Guards that read a variable which overlapping alternatives bind to different parts.

use mlc_base::{Ident, Warning, with_stack};
use mlc_typedtree::{Case, Expr, ExprKind, Pattern, PatternKind};

use super::matrix::{Cell, Head, Line};
use crate::Typer;

/// Whether `cell` itself, rather than a part of it, binds `ident`.
fn binds_whole(cell: Cell, ident: Ident) -> bool {
    match cell.map(|pattern| &pattern.kind) {
        Some(PatternKind::Var(bound)) => *bound == ident,
        Some(PatternKind::Alias(inner, bound)) => {
            *bound == ident || binds_whole(Some(inner), ident)
        }
        _ => false,
    }
}

fn has_alternatives(cell: Cell) -> bool {
    cell.is_some_and(|pattern| pattern.any(|inner| matches!(inner.kind, PatternKind::Or(_))))
}

/// If some value matches both lines, which have no or-pattern, whether they put `ident` in
/// different places.
fn disagree<'a>(mut left: Line<'a>, mut right: Line<'a>, ident: Ident) -> bool {
    let mut differs = false;
    while let (Some(&one), Some(&other)) = (left.cells.last(), right.cells.last()) {
        differs |= binds_whole(one, ident) != binds_whole(other, ident);
        let [(one, rest), (other, other_rest)] = [left, right].map(|line| {
            let mut only = None;
            line.for_each_alternative(&mut |first, rest| only = Some((first, rest)));
            only.expect("a cell has an alternative")
        });
        let heads = [one, other].map(|cell| cell.and_then(Head::of));
        if let [Some(one), Some(other)] = &heads
            && one.key() != other.key()
        {
            return false;
        }
        let arity = heads.iter().flatten().next().map_or(0, Head::arity);
        (left, right) = (rest.with_arguments(one, arity), other_rest.with_arguments(other, arity));
    }
    differs
}

fn mentions(expr: &Expr, ident: Ident, typer: &Typer) -> bool {
    let mut found = matches!(expr.kind, ExprKind::Value(path, _) if typer.types.path_ident(path) == Some(ident));
    expr.for_each_operand(|operand| {
        found = found || with_stack(|| mentions(operand, ident, typer))
    });
    found
}

impl Typer {
    /// Only looks at alternatives at the top of the case. No earlier case may shield it.
    pub(crate) fn warn_of_ambiguous_guard(&mut self, case: &Case) {
        let (Some(guard), Pattern { kind: PatternKind::Or(alternatives), .. }) =
            (&case.guard, &case.pattern)
        else {
            return;
        };
        if alternatives.iter().any(|one| has_alternatives(Some(one)))
            || !case.pattern.split().1.is_empty()
        {
            return;
        }
        let is_ambiguous = |&ident: &Ident| {
            let mut pairs =
                (1..alternatives.len()).flat_map(|right| (0..right).map(move |left| (left, right)));
            let line = |index: usize| Line::new(&alternatives[index], 0);
            mentions(guard, ident, self)
                && pairs.any(|(left, right)| disagree(line(left), line(right), ident))
        };
        if let Some(ident) = case.pattern.bound_idents().into_iter().find(is_ambiguous) {
            let message = format!(
                "a value may match several alternatives, which bind {} differently.\n\
                 The guard is tried with the first of them only.",
                ident.name
            );
            self.warn(case.pattern.span, Warning::AmbiguousVarInPatternGuard, message);
        }
    }
}
