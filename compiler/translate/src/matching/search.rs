//! Selects by an integer: with jump tables where the cases are dense, and by halving elsewhere.

use std::ops::RangeInclusive;

use mlc_base::{Ident, IndexMap};
use mlc_lambda::{Arm, Comparison, Constant, Label, Lambda, Primitive, Shape, Switch};

/// Fewer intervals are told apart faster by comparisons.
const MIN_TABLE_INTERVALS: usize = 5;
/// A table may have this many entries, or so many for each interval.
const SMALL_TABLE: i128 = 256;
const ENTRIES_PER_INTERVAL: i128 = 4;

/// Consecutive integers with one outcome.
#[derive(Clone, Copy)]
struct Interval {
    first: i64,
    last: i64,
    label: Label,
}

pub(super) fn compare(
    comparison: Comparison,
    shape: Shape,
    left: Ident,
    right: Constant,
) -> Lambda {
    let operands = [Lambda::Variable(left), Lambda::Constant(right)];
    Lambda::primitive(Primitive::compare(comparison, shape), operands)
}

/// The scrutinee lies within `range`, and is one of the cases unless there is a default.
pub(super) fn search(
    scrutinee: Ident,
    mut cases: Vec<(i64, Label)>,
    default: Option<Label>,
    range: RangeInclusive<i64>,
) -> Lambda {
    cases.sort_unstable();
    let (first, last) = match default {
        Some(_) => range.into_inner(),
        None => (cases[0].0, cases[cases.len() - 1].0),
    };
    let mut intervals: Vec<Interval> = Vec::new();
    let mut extend = |last: i64, label| match intervals.last_mut() {
        Some(previous) if previous.last >= last => {}
        Some(previous) if previous.label == label => previous.last = last,
        Some(&mut previous) => intervals.push(Interval { first: previous.last + 1, last, label }),
        None if last >= first => intervals.push(Interval { first, last, label }),
        None => {}
    };
    for (value, label) in cases {
        extend(value - 1, default.unwrap_or(label));
        extend(value, label);
    }
    if let Some(default) = default {
        extend(last, default);
    }
    select(scrutinee, &intervals)
}

fn select(scrutinee: Ident, intervals: &[Interval]) -> Lambda {
    let test =
        |comparison, bound| compare(comparison, Shape::Immediate, scrutinee, Constant::Int(bound));
    match intervals {
        [only] => return Lambda::exit(only.label),
        _ if is_dense(intervals) => return table(scrutinee, intervals),
        [below, inside @ .., above]
            if below.label == above.label && (inside.len() == 1 || is_dense(inside)) =>
        {
            let (first, last) = (below.last + 1, above.first - 1);
            // The offset could overflow on a range that covers over half of the integers.
            if last - first < 1 << 61 {
                let operands = [Lambda::int(last - first), offset(scrutinee, first)];
                let is_outside = match first == last {
                    true => test(Comparison::NotEqual, first),
                    false => Lambda::primitive(Primitive::IsOutside, operands),
                };
                return Lambda::branch(
                    is_outside,
                    Lambda::exit(below.label),
                    select(scrutinee, inside),
                );
            }
        }
        _ => {}
    }
    let (low, high) = intervals.split_at(split_point(intervals));
    let is_high = test(Comparison::GreaterEqual, high[0].first);
    Lambda::branch(is_high, select(scrutinee, high), select(scrutinee, low))
}

/// The middle, unless an outer interval is all that stands in the way of a table.
fn split_point(intervals: &[Interval]) -> usize {
    let last = intervals.len() - 1;
    if is_dense(&intervals[1..]) || is_dense(&intervals[1..last.max(1)]) {
        1
    } else if is_dense(&intervals[..last]) {
        last
    } else {
        intervals.len() / 2
    }
}

fn is_dense(intervals: &[Interval]) -> bool {
    let [first, .., last] = intervals else { return false };
    let entries = i128::from(last.last) - i128::from(first.first) + 1;
    let limit = SMALL_TABLE.max(ENTRIES_PER_INTERVAL * intervals.len() as i128);
    intervals.len() >= MIN_TABLE_INTERVALS && entries <= limit
}

fn offset(scrutinee: Ident, origin: i64) -> Lambda {
    match origin {
        0 => Lambda::Variable(scrutinee),
        _ => Lambda::primitive(Primitive::OffsetInt(-origin), [Lambda::Variable(scrutinee)]),
    }
}

fn table(scrutinee: Ident, intervals: &[Interval]) -> Lambda {
    let origin = intervals[0].first;
    let index = |value: i64| (value - origin) as u32;
    let mut entries: IndexMap<Label, Vec<u32>> = IndexMap::default();
    for interval in intervals {
        entries
            .entry(interval.label)
            .or_default()
            .extend(index(interval.first)..=index(interval.last));
    }
    let arm = |(label, constants)| Arm { constants, tags: Vec::new(), body: Lambda::exit(label) };
    Lambda::Switch(Box::new(Switch {
        scrutinee: offset(scrutinee, origin),
        constant_count: index(intervals[intervals.len() - 1].last) + 1,
        tag_count: 0,
        arms: entries.into_iter().map(arm).collect(),
        default: None,
    }))
}
