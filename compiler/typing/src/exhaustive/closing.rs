//! Closes the polymorphic variant types for which a match has no default.

use mlc_base::with_stack;
use mlc_typedtree::{Pattern, PatternKind};
use mlc_types::{Row, Tag, TypeKind, Types};

use super::matrix::{Column, Line, skip_untested_columns};
use crate::Typer;

impl Typer {
    pub(crate) fn close_variants(&mut self, patterns: &[&Pattern]) {
        close_columns(
            &mut self.types,
            patterns.iter().map(|pattern| Line::new(pattern, 0)).collect(),
        );
    }
}

/// A line stops counting as a default once it has tested a column that no closing can complete.
fn close_columns(types: &mut Types, mut matrix: Vec<Line>) {
    let is_tag = |pattern: &Pattern| matches!(pattern.kind, PatternKind::Variant(..));
    if !matrix.iter().any(|line| line.cells.iter().flatten().any(|cell| cell.any(is_tag))) {
        return;
    }
    skip_untested_columns(&mut matrix);
    let column = Column::new(matrix);
    if column.groups.is_empty() {
        return with_stack(|| close_columns(types, column.others()));
    }
    let can_be_complete = is_complete_if_closed(types, &column);
    for group in column.groups.values() {
        let part = column.specialize_with(&group.head, |line, was_wildcard| {
            line.counts &= can_be_complete || was_wildcard;
        });
        with_stack(|| close_columns(types, part));
    }
    if let Some(row) = column.variant_row(types)
        && types.row_fixity(&row).is_none()
        && !column.is_complete(types)
        && !covers_if_closed(types, column.others())
    {
        close(types, &row);
    }
}

fn covers_if_closed(types: &mut Types, mut matrix: Vec<Line>) -> bool {
    matrix.retain(|line| line.counts);
    if matrix.is_empty() || matrix.iter().any(Line::is_all_wildcards) {
        return !matrix.is_empty();
    }
    skip_untested_columns(&mut matrix);
    let column = Column::new(matrix);
    with_stack(|| match is_complete_if_closed(types, &column) {
        true => column
            .groups
            .values()
            .all(|group| covers_if_closed(types, column.specialize(&group.head))),
        false => covers_if_closed(types, column.others()),
    })
}

/// Closing drops the tags that are neither required nor matched.
fn is_complete_if_closed(types: &mut Types, column: &Column) -> bool {
    match column.variant_row(types) {
        Some(row) if types.row_fixity(&row).is_none() => {
            row.tags.iter().all(|(tag, state)| match state {
                Tag::Present(_) => column.has_tag(*tag),
                Tag::Possible(possible) => !possible.matched || column.has_tag(*tag),
                Tag::Absent => true,
            })
        }
        _ => column.is_complete(types),
    }
}

fn close(types: &mut Types, row: &Row) {
    let mut name = row.name.clone();
    let mut is_changed = !row.closed;
    for (_, state) in &row.tags {
        if let Tag::Possible(possible) = state
            && !possible.matched
        {
            types.set_tag(possible.cell, Tag::Absent);
            is_changed |= name.take().is_some();
        }
    }
    if is_changed {
        let level = types.level_of(row.more);
        let more = types.new_var_at(level);
        let end = Row { tags: Default::default(), more, closed: true, fixed: None, name };
        let end = types.new_type_at(level, TypeKind::Variant(end.into()));
        types.link(row.more, end);
    }
}
