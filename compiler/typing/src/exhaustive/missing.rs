//! The search for a well-typed value that no line of a matrix matches.

use std::rc::Rc;

use mlc_base::{HashSet, with_stack};
use mlc_typedtree::{Constant, FloatLiteral, Pattern};
use mlc_types::{Env, Path, Tag, TypeId, Types};

use super::matrix::{Cell, Column, Head, Key, Line, skip_untested_columns};
use crate::Typer;

#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub env: Env,
    pub ty: TypeId,
    /// How far to look inside wildcards for a type that has no value.
    pub fuel: u32,
    /// What the value must match.
    pub pattern: Option<&'a Pattern>,
    /// A variant type that is imagined to have one more constructor.
    pub extended: Option<Path>,
}

/// A node of a set of values, which is written in prefix order.
#[derive(Clone)]
pub(super) enum Step {
    Any,
    /// Its arguments follow.
    Head(Head),
    /// Any of these, with any arguments.
    OneOf(Rc<[Head]>),
    /// A tag or an extension constructor that the match does not know; this describes it.
    Unknown(&'static str),
}

enum Outcome {
    /// No value escapes, even if types are ignored.
    Covered,
    /// Only ill-typed values escape.
    Impossible,
    Found(String),
}

struct Search<'t, 'a> {
    typer: &'t mut Typer,
    question: Question<'a>,
    /// The columns taken off so far.
    steps: Vec<Step>,
    /// The matrices, each followed by its query, that are known to let nothing escape.
    covered: HashSet<Vec<*const Pattern>>,
}

impl Typer {
    /// A value that fits the question and that no line matches, as text.
    pub(super) fn unmatched_value<'a>(
        &mut self,
        matrix: Vec<Line<'a>>,
        question: Question<'a>,
    ) -> Option<String> {
        let mut search =
            Search { typer: self, question, steps: Vec::new(), covered: HashSet::default() };
        match search.run(matrix, Line::of_cell(question.pattern, 0)) {
            Outcome::Found(example) => Some(example),
            _ => None,
        }
    }
}

impl Outcome {
    /// Goes on to `next` unless a value is found.
    fn or_else(self, next: impl FnOnce() -> Outcome) -> Outcome {
        match self {
            Outcome::Found(_) => self,
            Outcome::Covered => next(),
            Outcome::Impossible => match next() {
                Outcome::Covered => Outcome::Impossible,
                other => other,
            },
        }
    }
}

impl<'a> Search<'_, 'a> {
    fn run(&mut self, matrix: Vec<Line<'a>>, query: Line<'a>) -> Outcome {
        if matrix.iter().any(Line::is_all_wildcards) {
            return Outcome::Covered;
        }
        if query.cells.is_empty() && self.question.extended.is_some() {
            // The imagined constructor has no type that could rule it out.
            return Outcome::Found(String::new());
        }
        if query.cells.is_empty() {
            return self
                .typer
                .inhabitant(&self.steps, self.question)
                .map_or(Outcome::Impossible, Outcome::Found);
        }
        let column = Column::new(matrix);
        if column.is_contradictory() {
            return Outcome::Impossible;
        }
        let mut alternatives = Vec::new();
        query.for_each_alternative(&mut |first, rest| alternatives.push((first, rest)));
        alternatives.into_iter().fold(Outcome::Covered, |outcome, (first, rest)| {
            outcome.or_else(|| match first.and_then(Head::of) {
                Some(head) => {
                    let query = rest.with_arguments(first, head.arity());
                    self.descend(Step::Head(head.clone()), column.specialize(&head), query)
                }
                None => self.try_every_head(&column, rest),
            })
        })
    }

    fn try_every_head(&mut self, column: &Column<'a>, rest: Line<'a>) -> Outcome {
        let mut outcome = Outcome::Covered;
        let is_extended = column.groups.values().next().is_some_and(|group| {
            let (Head::Constructor(one), Some(extended)) = (&group.head, self.question.extended)
            else {
                return false;
            };
            self.typer.types.original_type(group.sample.env, one.type_path) == extended
        });
        if is_extended || !column.is_complete(&mut self.typer.types) {
            // The lines that start with a wildcard are part of every other division: if they
            // cover everything, so does each of those.
            let others = column.others();
            if others.iter().any(Line::is_all_wildcards) {
                return Outcome::Covered;
            }
            let step =
                if is_extended { Step::Any } else { absent_heads(&mut self.typer.types, column) };
            outcome = self.descend(step, others, rest.clone());
            if let Outcome::Covered = outcome {
                return outcome;
            }
        }
        column.groups.values().fold(outcome, |outcome, group| {
            outcome.or_else(|| {
                let query = rest.clone().with_arguments(None, group.head.arity());
                self.descend(Step::Head(group.head.clone()), column.specialize(&group.head), query)
            })
        })
    }

    fn descend(&mut self, step: Step, mut matrix: Vec<Line<'a>>, query: Line<'a>) -> Outcome {
        matrix.push(query);
        let skipped = skip_untested_columns(&mut matrix);
        // Alternatives lead to the same matrix in many ways.
        let may_recur = matrix.iter().any(|line| !line.choices.is_empty());
        let key = may_recur.then(|| fingerprint(&matrix));
        if key.as_ref().is_some_and(|key| self.covered.contains(key)) {
            return Outcome::Covered;
        }
        let query = matrix.pop().expect("it was added last");
        let taken = self.steps.len();
        self.steps.push(step);
        self.steps.extend(std::iter::repeat_n(Step::Any, skipped));
        let outcome = with_stack(|| self.run(matrix, query));
        self.steps.truncate(taken);
        if let Outcome::Covered = outcome {
            self.covered.extend(key);
        }
        outcome
    }
}

/// The addresses of the cells. A dangling one ends each line, as lines differ in length.
fn fingerprint(matrix: &[Line]) -> Vec<*const Pattern> {
    let address = |cell: &Cell| cell.map_or(std::ptr::null(), std::ptr::from_ref);
    matrix
        .iter()
        .flat_map(|line| line.cells.iter().map(address).chain([std::ptr::dangling()]))
        .collect()
}

/// The values whose head is in no group of an incomplete column.
fn absent_heads(types: &mut Types, column: &Column) -> Step {
    let Some(first) = column.groups.values().next() else { return Step::Any };
    let is_absent = |head: &Head| !column.groups.contains_key(&head.key());
    let one = |head: Option<Head>| Step::OneOf(head.into_iter().collect());
    match &first.head {
        Head::Constructor(sample) if sample.constant_count + sample.block_count == 0 => {
            Step::Unknown("*extension*")
        }
        Head::Constructor(sample) => {
            let constructors = types.constructors_of(first.sample.env, sample.type_path);
            if constructors.is_empty() {
                return Step::Any;
            }
            Step::OneOf(
                constructors.iter().cloned().map(Head::Constructor).filter(is_absent).collect(),
            )
        }
        Head::Constant(sample) => {
            one((0..).map(|index| Head::Constant(nth_constant(sample, index))).find(is_absent))
        }
        Head::Array(_) => one((0..)
            .find(|&length| !column.groups.contains_key(&Key::Array(length)))
            .map(Head::Array)),
        _ => {
            let Some(row) = column.variant_row(types) else { return Step::Any };
            let absent = row.tags.iter().filter(|(tag, _)| !column.has_tag(*tag));
            let heads: Rc<[Head]> = absent
                .filter_map(|(tag, state)| match state {
                    Tag::Present(argument) => Some(Head::Tag(*tag, argument.is_some())),
                    Tag::Possible(possible) => Some(Head::Tag(*tag, !possible.constant)),
                    Tag::Absent => None,
                })
                .collect();
            if row.closed { Step::OneOf(heads) } else { Step::Unknown("`AnyOtherTag") }
        }
    }
}

/// Enumerates the constants of the type of `sample`, the most readable first.
fn nth_constant(sample: &Constant, index: u32) -> Constant {
    match sample {
        Constant::Int(_) => Constant::Int(index.into()),
        Constant::Char(_) => Constant::Char(b'a'.wrapping_add(index as u8)),
        Constant::String(_) => Constant::String(vec![b'*'; index as usize].into()),
        Constant::Float(_) => {
            Constant::Float(FloatLiteral { value: index.into(), text: format!("{index}.").into() })
        }
        Constant::Int32(_) => Constant::Int32(index as i32),
        Constant::Int64(_) => Constant::Int64(index.into()),
        Constant::Nativeint(_) => Constant::Nativeint(index.into()),
    }
}
