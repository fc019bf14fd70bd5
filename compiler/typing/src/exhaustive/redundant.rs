//! Cases and alternatives that earlier ones leave no value to.
//!
//! One division of the matrix serves all the cases. It skips each part in which nothing new can be
//! learnt: a line that starts with a wildcard has its best chance where no other line has its
//! head, so it does not count in the parts for the heads that are present.

use mlc_base::{HashSet, Span, Warning, with_stack};
use mlc_typedtree::{Pattern, PatternKind};
use mlc_types::Types;

use super::Row;
use super::matrix::{Column, Line, skip_untested_columns};
use crate::Typer;

/// The problem is NP-hard. Past this many lines, about a second's work, nothing is reported.
const BUDGET: usize = 20_000_000;

struct Usefulness<'t, 'a> {
    types: &'t mut Types,
    rows: &'a [Row<'a>],
    is_useful: Vec<bool>,
    useful_alternatives: HashSet<*const Pattern>,
    /// For each case, how many of its alternatives are not yet known to be useful.
    doubtful_alternatives: Vec<usize>,
    /// How many more lines may be looked at.
    budget: usize,
}

impl<'a> Usefulness<'_, 'a> {
    fn is_in_doubt(&self, line: &Line) -> bool {
        let is_doubtful = |alternative: &Pattern| {
            !alternative.span.ghost
                && !self.useful_alternatives.contains(&std::ptr::from_ref(alternative))
        };
        let has_doubtful = |pattern: &Pattern| match &pattern.kind {
            PatternKind::Or(alternatives) => alternatives.iter().any(is_doubtful),
            _ => false,
        };
        let may_choose_doubtful = || {
            line.choices.iter().any(|choice| is_doubtful(choice))
                || line.cells.iter().flatten().any(|cell| cell.any(has_doubtful))
        };
        line.counts
            && (!self.is_useful[line.case]
                || self.doubtful_alternatives[line.case] > 0 && may_choose_doubtful())
    }

    fn explore(&mut self, mut matrix: Vec<Line<'a>>) {
        self.budget = self.budget.saturating_sub(matrix.len());
        if self.budget == 0 {
            return;
        }
        let hides_the_rest =
            |line: &Line| !self.rows[line.case].is_guarded && line.is_all_wildcards();
        if let Some(last) = matrix.iter().position(hides_the_rest) {
            matrix.truncate(last + 1);
        }
        let Some(last) = matrix.iter().rposition(|line| self.is_in_doubt(line)) else { return };
        matrix.truncate(last + 1);
        skip_untested_columns(&mut matrix);
        if matrix[0].cells.is_empty() {
            // A guard is not tried again with another alternative of its case.
            matrix.dedup_by_key(|line| line.case);
            return matrix.iter().for_each(|line| self.mark(line));
        }
        let column = Column::new(matrix);
        let is_complete = column.is_complete(self.types) && !column.is_contradictory();
        with_stack(|| {
            if !is_complete {
                self.explore(column.others());
            }
            for group in column.groups.values() {
                self.explore(column.specialize_with(&group.head, |line, was_wildcard| {
                    line.counts &= is_complete || !was_wildcard;
                }));
            }
        });
    }

    fn mark(&mut self, line: &Line) {
        self.is_useful[line.case] = true;
        for &alternative in &line.choices {
            if self.useful_alternatives.insert(alternative) && !alternative.span.ghost {
                self.doubtful_alternatives[line.case] -= 1;
            }
        }
    }

    /// Those that start an or-pattern are reported as one.
    fn useless_alternatives(&self, pattern: &Pattern, found: &mut Vec<Span>) {
        let is_or = matches!(pattern.kind, PatternKind::Or(_));
        let (earlier, mut is_leading) = (found.len(), true);
        pattern.for_each_child(|child| {
            if !is_or || self.useful_alternatives.contains(&std::ptr::from_ref(child)) {
                is_leading = false;
                with_stack(|| self.useless_alternatives(child, found));
            } else if !child.span.ghost {
                match found.get_mut(earlier).filter(|_| is_leading) {
                    Some(run) => *run = run.to(child.span),
                    None => found.push(child.span),
                }
            }
        });
    }
}

/// How many alternatives of or-patterns were written in `pattern`.
pub(super) fn count_alternatives(pattern: &Pattern) -> usize {
    let mut count = 0;
    pattern.walk(&mut |inner| {
        if let PatternKind::Or(alternatives) = &inner.kind {
            count += alternatives.iter().filter(|alternative| !alternative.span.ghost).count();
        }
    });
    count
}

impl Typer {
    /// Warns, and says which cases were found to be of use.
    pub(super) fn report_redundancy(&mut self, rows: &[Row]) -> Vec<bool> {
        let warnings = [Warning::RedundantCase, Warning::RedundantSubpat];
        if !warnings.iter().any(|&warning| self.warning_enabled(warning)) {
            return vec![false; rows.len()];
        }
        let mut usefulness = Usefulness {
            types: &mut self.types,
            rows,
            is_useful: vec![false; rows.len()],
            useful_alternatives: HashSet::default(),
            budget: BUDGET,
            doubtful_alternatives: rows.iter().map(|row| count_alternatives(row.pattern)).collect(),
        };
        usefulness.explore(
            rows.iter().enumerate().map(|(case, row)| Line::new(row.pattern, case)).collect(),
        );
        if usefulness.budget == 0 {
            return usefulness.is_useful;
        }
        let (mut cases, mut alternatives) = (Vec::new(), Vec::new());
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_refutation) {
            if !usefulness.is_useful[index] {
                cases.push(row.pattern.span);
            } else if usefulness.doubtful_alternatives[index] > 0 {
                usefulness.useless_alternatives(row.pattern, &mut alternatives);
            }
        }
        let is_useful = usefulness.is_useful;
        for span in cases {
            self.warn(
                span,
                Warning::RedundantCase,
                "earlier cases take every value that this one matches.",
            );
        }
        for span in alternatives {
            self.warn(
                span,
                Warning::RedundantSubpat,
                "earlier patterns take every value that this one matches.",
            );
        }
        is_useful
    }
}
