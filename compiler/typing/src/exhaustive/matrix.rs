//! Matrices of patterns, and their division by the first column.

use std::rc::Rc;

use mlc_base::{IndexMap, Symbol};
use mlc_typedtree::{Constant, Pattern, PatternKind};
use mlc_types::{Constructor, ConstructorTag, Record, Row, Tag, Types};
use smallvec::{SmallVec, smallvec};

/// `None` is a wildcard.
pub(super) type Cell<'a> = Option<&'a Pattern>;

/// A row of a matrix.
#[derive(Clone)]
pub(super) struct Line<'a> {
    /// From the last column to the first.
    pub cells: SmallVec<[Cell<'a>; 4]>,
    /// Which case it comes from.
    pub case: usize,
    /// The alternatives of or-patterns that it went through.
    pub choices: SmallVec<[&'a Pattern; 2]>,
    /// Cleared where a division takes the line in for a head that its wildcard does not stand for.
    pub counts: bool,
}

/// The outermost node of a value.
#[derive(Clone)]
pub(super) enum Head {
    Constructor(Rc<Constructor>),
    Constant(Constant),
    /// With whether it has an argument.
    Tag(Symbol, bool),
    Tuple(usize),
    Record(Rc<Record>),
    Array(usize),
    Lazy,
}

/// Tells apart the heads of one column.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Constructor(ConstructorTag, usize),
    Constant(Constant),
    Tag(Symbol, bool),
    Array(usize),
    Product(usize),
}

impl Head {
    /// `None` for the patterns that test nothing themselves.
    pub fn of(pattern: &Pattern) -> Option<Head> {
        Some(match &pattern.kind {
            PatternKind::Construct(constructor, _) => Head::Constructor(constructor.clone()),
            PatternKind::Constant(constant) => Head::Constant(constant.clone()),
            PatternKind::Variant(tag, argument) => Head::Tag(*tag, argument.is_some()),
            PatternKind::Tuple(items) => Head::Tuple(items.len()),
            PatternKind::Record(record, _) => Head::Record(record.clone()),
            PatternKind::Array(_, items) => Head::Array(items.len()),
            PatternKind::Lazy(_) => Head::Lazy,
            _ => return None,
        })
    }

    pub fn arity(&self) -> usize {
        match self {
            Head::Constructor(constructor) => constructor.args.len(),
            Head::Constant(_) => 0,
            Head::Tag(_, has_argument) => usize::from(*has_argument),
            Head::Tuple(length) | Head::Array(length) => *length,
            Head::Record(record) => record.fields.len(),
            Head::Lazy => 1,
        }
    }

    pub fn key(&self) -> Key {
        match self {
            Head::Constructor(constructor) => Key::Constructor(constructor.tag, self.arity()),
            Head::Constant(constant) => Key::Constant(constant.clone()),
            Head::Tag(tag, has_argument) => Key::Tag(*tag, *has_argument),
            Head::Array(length) => Key::Array(*length),
            Head::Tuple(_) | Head::Record(_) | Head::Lazy => Key::Product(self.arity()),
        }
    }

    /// Whether both could be heads of one type.
    fn is_akin(&self, other: &Head) -> bool {
        use std::mem::discriminant;
        match (self, other) {
            (Head::Constructor(one), Head::Constructor(other)) => {
                (one.constant_count, one.block_count) == (other.constant_count, other.block_count)
            }
            (Head::Constant(one), Head::Constant(other)) => {
                discriminant(one) == discriminant(other)
            }
            (Head::Tuple(_), Head::Tuple(_)) | (Head::Record(_), Head::Record(_)) => {
                self.arity() == other.arity()
            }
            _ => discriminant(self) == discriminant(other),
        }
    }
}

fn is_wildcard(cell: &Cell) -> bool {
    cell.is_none_or(|pattern| matches!(pattern.kind, PatternKind::Any | PatternKind::Var(_)))
}

/// Takes off, all at once, the first columns in which no line tests anything, such as most fields
/// of a large record. Says how many there were.
pub(super) fn skip_untested_columns(lines: &mut [Line]) -> usize {
    let untested = |most, line: &Line| {
        line.cells.iter().rev().take(most).take_while(|cell| is_wildcard(cell)).count()
    };
    let count = lines.iter().fold(usize::MAX, untested);
    lines.iter_mut().for_each(|line| line.cells.truncate(line.cells.len() - count));
    count
}

impl<'a> Line<'a> {
    pub fn new(pattern: &'a Pattern, case: usize) -> Self {
        Line::of_cell(Some(pattern), case)
    }

    pub fn of_cell(cell: Cell<'a>, case: usize) -> Self {
        Line { cells: smallvec![cell], case, choices: SmallVec::new(), counts: true }
    }

    pub fn is_all_wildcards(&self) -> bool {
        self.cells.iter().all(is_wildcard)
    }

    /// Takes off the first cell, and calls `visit` on each of its alternatives, which has a head
    /// or is `None`.
    pub fn for_each_alternative(mut self, visit: &mut impl FnMut(Cell<'a>, Line<'a>)) {
        let mut cell = self.cells.pop().expect("the matrix has a column");
        while let Some(Pattern { kind: PatternKind::Alias(inner, _), .. }) = cell {
            cell = Some(inner);
        }
        match cell.map(|pattern| &pattern.kind) {
            Some(PatternKind::Or(alternatives)) => {
                for alternative in alternatives {
                    let mut line = self.clone();
                    line.cells.push(Some(alternative));
                    line.choices.push(alternative);
                    mlc_base::with_stack(|| line.for_each_alternative(visit));
                }
            }
            Some(PatternKind::Any | PatternKind::Var(_)) => visit(None, self),
            _ => visit(cell, self),
        }
    }

    /// Puts in front the `arity` arguments of the first cell, which was taken off.
    pub fn with_arguments(mut self, first: Cell<'a>, arity: usize) -> Self {
        let end = self.cells.len() + arity;
        self.cells.resize(end, None);
        if let Some(Pattern { kind: PatternKind::Record(_, fields), .. }) = first {
            fields.iter().for_each(|(index, field)| self.cells[end - 1 - index] = Some(field));
        } else if let Some(pattern) = first {
            let mut slots = self.cells.iter_mut().rev();
            pattern.for_each_child(|child| *slots.next().expect("one for each") = Some(child));
        }
        self
    }
}

/// The lines that start with one head.
pub(super) struct Group<'a> {
    pub head: Head,
    /// One of the patterns.
    pub sample: &'a Pattern,
    members: SmallVec<[u32; 4]>,
}

/// A matrix with its first column taken off and sorted by head.
pub(super) struct Column<'a> {
    lines: Vec<(Cell<'a>, Line<'a>)>,
    pub groups: IndexMap<Key, Group<'a>>,
    wildcards: Vec<u32>,
}

impl<'a> Column<'a> {
    pub fn new(matrix: Vec<Line<'a>>) -> Self {
        let mut column = Column {
            lines: Vec::with_capacity(matrix.len()),
            groups: IndexMap::default(),
            wildcards: Vec::new(),
        };
        for line in matrix {
            line.for_each_alternative(&mut |first, rest| column.add(first, rest));
        }
        column
    }

    fn add(&mut self, first: Cell<'a>, rest: Line<'a>) {
        let index = self.lines.len() as u32;
        self.lines.push((first, rest));
        match first.and_then(|sample| Some((Head::of(sample)?, sample))) {
            Some((head, sample)) => {
                let group = self.groups.entry(head.key());
                group
                    .or_insert(Group { head, sample, members: SmallVec::new() })
                    .members
                    .push(index);
            }
            None => self.wildcards.push(index),
        }
    }

    /// The lines that match a value with this head, in order; `adjust` also learns whether each
    /// started with a wildcard.
    pub fn specialize_with(
        &self,
        head: &Head,
        mut adjust: impl FnMut(&mut Line<'a>, bool),
    ) -> Vec<Line<'a>> {
        let members = self.groups.get(&head.key()).map_or(&[][..], |group| &group.members);
        let mut indices: SmallVec<[u32; 16]> =
            members.iter().chain(&self.wildcards).copied().collect();
        indices.sort();
        let mut matrix = Vec::with_capacity(indices.len());
        for index in indices {
            let (first, rest) = &self.lines[index as usize];
            let mut line = rest.clone().with_arguments(*first, head.arity());
            adjust(&mut line, first.is_none());
            matrix.push(line);
        }
        matrix
    }

    pub fn specialize(&self, head: &Head) -> Vec<Line<'a>> {
        self.specialize_with(head, |_, _| {})
    }

    /// The lines that match a value whose head is in no group.
    pub fn others(&self) -> Vec<Line<'a>> {
        self.wildcards.iter().map(|&index| self.lines[index as usize].1.clone()).collect()
    }

    /// Heads of different types meet only under GADT equations that contradict each other.
    pub fn is_contradictory(&self) -> bool {
        let mut heads = self.groups.values().map(|group| &group.head);
        heads.next().is_some_and(|first| heads.any(|head| !head.is_akin(first)))
    }

    pub fn has_tag(&self, tag: Symbol) -> bool {
        [false, true].into_iter().any(|argument| self.groups.contains_key(&Key::Tag(tag, argument)))
    }

    /// The type of the column, if it is one of polymorphic variants.
    pub fn variant_row(&self, types: &mut Types) -> Option<Row> {
        let Group { head: Head::Tag(..), sample, .. } = self.groups.values().next()? else {
            return None;
        };
        let ty = types.expand_head(sample.env, sample.ty);
        types.row(ty)
    }

    /// Whether every value has its head in some group.
    pub fn is_complete(&self, types: &mut Types) -> bool {
        let Some(first) = self.groups.values().next() else { return false };
        match &first.head {
            Head::Constructor(constructor) => {
                self.groups.len() == (constructor.constant_count + constructor.block_count) as usize
            }
            Head::Constant(constant) => {
                matches!(constant, Constant::Char(_)) && self.groups.len() == 256
            }
            Head::Tag(..) => self.variant_row(types).is_some_and(|row| {
                row.closed
                    && row
                        .tags
                        .iter()
                        .all(|(tag, state)| matches!(state, Tag::Absent) || self.has_tag(*tag))
            }),
            Head::Array(_) => false,
            Head::Tuple(_) | Head::Record(_) | Head::Lazy => true,
        }
    }
}
