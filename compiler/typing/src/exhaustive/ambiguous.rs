//! Guards that read a variable which overlapping alternatives bind to different parts.

use mlc_base::{Ident, Warning, with_stack};
use mlc_typedtree::{Case, Expr, ExprKind, Pattern, PatternKind};
use mlc_types::Types;

use super::matrix::{Cell, Column, Head, Line};
use super::redundant::count_alternatives;
use super::{MOST_CASES_TO_PROBE, Row, unguarded_lines};
use crate::Typer;

/// Every pair of ways through the pattern is tried, so larger ones are left alone.
const MOST_ALTERNATIVES: usize = 10;

/// Whether `pattern` itself, rather than a part of it, binds `ident`.
fn binds_whole(mut pattern: &Pattern, ident: Ident) -> bool {
    loop {
        match &pattern.kind {
            PatternKind::Alias(inner, bound) if *bound != ident => pattern = inner,
            PatternKind::Var(bound) | PatternKind::Alias(_, bound) => return *bound == ident,
            _ => return false,
        }
    }
}

/// The alternatives of the first cell, each with the rest of the line and whether it binds `ident`.
fn first_steps<'a>(line: &Line<'a>, ident: Ident) -> Vec<(Cell<'a>, Line<'a>, bool)> {
    let mut steps = Vec::new();
    line.clone().for_each_alternative(&mut |first, rest| {
        let chosen = rest.choices[line.choices.len()..].iter();
        let binds =
            line.cells.last().into_iter().flatten().chain(chosen).any(|p| binds_whole(p, ident));
        steps.push((first, rest, binds));
    });
    steps
}

/// Whether some value matches both lines with `ident` in different places, and none of the
/// `earlier` ones; `differs` says whether the columns before placed it differently.
fn may_disagree<'a>(
    types: &mut Types,
    [left, right]: [&Line<'a>; 2],
    earlier: Vec<Line<'a>>,
    ident: Ident,
    differs: bool,
) -> bool {
    if left.cells.is_empty() {
        return differs && earlier.is_empty();
    }
    let (earlier, right_steps) = (Column::new(earlier), first_steps(right, ident));
    let is_complete = earlier.is_complete(types);
    first_steps(left, ident).into_iter().any(|(one, left, binds_left)| {
        right_steps.iter().any(|(other, right, binds_right)| {
            let mut with_head = |head: Option<&Head>| {
                let arity = head.map_or(0, Head::arity);
                let left = left.clone().with_arguments(one, arity);
                let right = right.clone().with_arguments(*other, arity);
                let earlier =
                    head.map_or_else(|| earlier.others(), |head| earlier.specialize(head));
                let differs = differs || binds_left != *binds_right;
                with_stack(|| may_disagree(types, [&left, &right], earlier, ident, differs))
            };
            match [one, *other].map(|cell| cell.and_then(Head::of)) {
                [Some(one), Some(other)] if one.key() != other.key() => false,
                [Some(head), _] | [_, Some(head)] => with_head(Some(&head)),
                _ if is_complete => {
                    earlier.groups.values().any(|group| with_head(Some(&group.head)))
                }
                _ => with_head(None),
            }
        })
    })
}

fn mentions(types: &Types, expr: &Expr, ident: Ident) -> bool {
    let mut found = matches!(expr.kind, ExprKind::Value(path, _) if types.path_head(path) == ident);
    expr.for_each_operand(|operand| {
        found = found || with_stack(|| mentions(types, operand, ident))
    });
    found
}

impl Typer {
    pub(crate) fn warn_of_ambiguous_guard(&mut self, earlier: &[Row], case: &Case) {
        let (Some(guard), pattern) = (&case.guard, &case.pattern) else { return };
        let takes_exceptions = !pattern.split().1.is_empty();
        if takes_exceptions || !(2..=MOST_ALTERNATIVES).contains(&count_alternatives(pattern)) {
            return;
        }
        let line = Line::new(pattern, 0);
        let is_ambiguous = |&ident: &Ident| {
            let types = &mut self.types;
            mentions(types, guard, ident)
                && may_disagree(types, [&line; 2], Vec::new(), ident, false)
                && earlier.len() <= MOST_CASES_TO_PROBE
                && may_disagree(types, [&line; 2], unguarded_lines(earlier), ident, false)
        };
        if let Some(Ident { name, .. }) = pattern.bound_idents().into_iter().find(is_ambiguous) {
            let message = format!(
                "a value may match several alternatives, which bind {name} differently.\n\
                 The guard is tried with the first of them only."
            );
            self.warn(pattern.span, Warning::AmbiguousVarInPatternGuard, message);
        }
    }
}
