//! Flattens patterns to rows of tests on the parts of the subject.

use mlc_base::{HashMap, Ident, Span, with_stack};
use mlc_lambda::{ArrayKind, Field, Mutability, Primitive, Shape};
use mlc_typedtree::{Constant, Pattern, PatternKind};
use mlc_types::{Constructor, ConstructorTag, Env, Path, hash_tag};
use smallvec::SmallVec;

use super::{Action, Clause, Subject};
use crate::Translator;
use crate::data::field_load;

/// A part of the subject: an index into [`Problem::parts`].
pub(super) type Part = usize;
/// An index into [`Problem::tests`].
pub(super) type TestId = u32;

/// How a part is reached.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Access {
    Variable(Ident),
    /// What the alternatives of an or-pattern bind this variable to.
    Joined(Ident),
    /// A tuple of these parts, which does not exist yet.
    Tuple(Vec<Part>),
    /// A load from a block or a float record.
    Load(Part, Primitive),
    Element(Part, ArrayKind, u32),
    /// The result of a lazy value.
    Forced(Part),
}

/// The set of values, of one type, among which a test chooses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Variant {
        constants: u32,
        tags: u32,
    },
    /// Polymorphic variants, which may be known to have no arguments.
    Tags {
        immediate: bool,
    },
    Extensions,
    Integers,
    Characters,
    /// Strings, floats or boxed integers.
    Literals(Shape),
    Lengths(ArrayKind),
    /// Its only case, which always passes, forces the value into the given part.
    Lazy(Part),
}

/// One case of a family.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Head {
    /// An integer, a constant constructor or tag, or a length.
    Immediate(i64),
    /// The tag of a block, or the hash of a polymorphic variant that has an argument.
    Block(i64),
    Literal(Constant),
    Extension {
        path: Path,
        constant: bool,
    },
}

pub(super) struct Test {
    pub part: Part,
    pub kind: TestKind,
    /// The number of tests in it, itself included.
    pub weight: usize,
    pub env: Env,
    pub span: Span,
}

pub(super) enum TestKind {
    Is(Family, Head, Conjunction),
    Either(Vec<Conjunction>),
}

/// Tests that must all pass, from left to right, as a GADT's may give its type to a later part.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Conjunction {
    pub tests: SmallVec<[TestId; 4]>,
    pub bindings: Vec<(Ident, Part)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Row {
    pub target: Target,
    pub guarded: bool,
    pub pending: Conjunction,
}

/// Where a row leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    Clause(usize),
    /// The point where the alternatives of this test meet again.
    Join(TestId),
}

#[derive(Default)]
pub(super) struct Problem {
    pub parts: Vec<Access>,
    /// The whole subject.
    pub root: Part,
    interned: HashMap<Access, Part>,
    pub tests: Vec<Test>,
    /// Whether a test looks into a mutable field, which may give another value when read again.
    pub tests_mutable: bool,
}

impl Problem {
    pub fn new(
        translator: &mut Translator,
        subject: &Subject,
        clauses: &[Clause],
    ) -> (Problem, Vec<Row>) {
        let mut problem = Problem::default();
        let root = match subject {
            Subject::Variable(ident) => Access::Variable(*ident),
            Subject::Tuple(idents) => {
                Access::Tuple(idents.iter().map(|&it| problem.part(Access::Variable(it))).collect())
            }
        };
        let root = problem.part(root);
        problem.root = root;
        let mut flattener = Flattener { translator, problem };
        let mut rows = Vec::with_capacity(clauses.len());
        for (index, clause) in clauses.iter().enumerate() {
            let mut pending = Conjunction::default();
            match clause.patterns[..] {
                _ if matches!(clause.action, Action::Refuted) => continue,
                [pattern] => flattener.flatten(pattern, root, &mut pending),
                _ => flattener.either(clause.patterns.iter().copied(), root, &mut pending),
            }
            rows.push(Row {
                target: Target::Clause(index),
                guarded: clause.guard.is_some(),
                pending,
            });
        }
        (flattener.problem, rows)
    }

    pub fn part(&mut self, access: Access) -> Part {
        *self.interned.entry(access).or_insert_with_key(|access| {
            self.parts.push(access.clone());
            self.parts.len() - 1
        })
    }

    pub fn joined(&mut self, ident: Ident) -> Part {
        self.parts.push(Access::Joined(ident));
        self.parts.len() - 1
    }

    pub fn test(&self, id: TestId) -> &Test {
        &self.tests[id as usize]
    }

    pub fn weight(&self, conjunction: &Conjunction) -> usize {
        conjunction.tests.iter().map(|&id| self.test(id).weight).sum()
    }
}

struct Flattener<'a, 'b> {
    translator: &'a mut Translator<'b>,
    problem: Problem,
}

impl Flattener<'_, '_> {
    fn flatten(&mut self, pattern: &Pattern, part: Part, into: &mut Conjunction) {
        with_stack(|| match &pattern.kind {
            PatternKind::Any => {}
            PatternKind::Var(ident) => into.bindings.push((*ident, part)),
            PatternKind::Alias(inner, ident) => {
                into.bindings.push((*ident, part));
                self.flatten(inner, part, into);
            }
            PatternKind::Exception(inner) => self.flatten(inner, part, into),
            PatternKind::Or(alternatives) => self.either(alternatives.iter(), part, into),
            PatternKind::Tuple(items) => self.fields(items, 0, part, into),
            PatternKind::Record(record, fields) => {
                for (index, field) in fields {
                    let load = field_load(record, *index, Shape::Any);
                    let inner = load.map_or(part, |it| self.problem.part(Access::Load(part, it)));
                    let before = into.tests.len();
                    self.flatten(field, inner, into);
                    let is_tested = into.tests.len() > before;
                    self.problem.tests_mutable |= is_tested && record.fields[*index].mutable;
                }
            }
            PatternKind::Construct(constructor, arguments) => {
                self.construct(pattern, constructor, arguments, part, into)
            }
            PatternKind::Constant(constant) => {
                let (family, head) = literal(constant);
                self.add(pattern, part, TestKind::Is(family, head, Conjunction::default()), into);
            }
            PatternKind::Variant(tag, argument) => {
                let mut then = Conjunction::default();
                self.fields(
                    argument.as_deref().map_or(&[], std::slice::from_ref),
                    1,
                    part,
                    &mut then,
                );
                let hash = hash_tag(tag).into();
                let head =
                    if argument.is_some() { Head::Block(hash) } else { Head::Immediate(hash) };
                let immediate = self.is_immediate(pattern, part);
                self.add(pattern, part, TestKind::Is(Family::Tags { immediate }, head, then), into);
            }
            PatternKind::Array(_, items) => self.array(pattern, items, part, into),
            PatternKind::Lazy(inner) => {
                let (forced, mut then) =
                    (self.problem.part(Access::Forced(part)), Conjunction::default());
                self.flatten(inner, forced, &mut then);
                let kind = TestKind::Is(Family::Lazy(forced), Head::Immediate(0), then);
                self.add(pattern, part, kind, into);
            }
        })
    }

    /// Of a polymorphic variant. Reading its row takes long, so the last answer is reused.
    fn is_immediate(&mut self, pattern: &Pattern, part: Part) -> bool {
        let recent = self.problem.tests.iter().rev().take(4).find_map(|test| match test.kind {
            TestKind::Is(Family::Tags { immediate: false }, ..) if test.part == part => Some(false),
            _ => None,
        });
        recent.unwrap_or_else(|| self.translator.shape(pattern.env, pattern.ty).is_immediate())
    }

    fn add(&mut self, pattern: &Pattern, part: Part, kind: TestKind, into: &mut Conjunction) {
        let weight = 1 + match &kind {
            TestKind::Is(_, _, then) => self.problem.weight(then),
            TestKind::Either(alternatives) => {
                alternatives.iter().map(|alternative| self.problem.weight(alternative)).sum()
            }
        };
        into.tests.push(self.problem.tests.len() as TestId);
        self.problem.tests.push(Test { part, kind, weight, env: pattern.env, span: pattern.span });
    }

    fn either<'t>(
        &mut self,
        patterns: impl Iterator<Item = &'t Pattern> + Clone,
        part: Part,
        into: &mut Conjunction,
    ) {
        let Some(first) = patterns.clone().next() else { return };
        let alternative = |pattern| {
            let mut alternative = Conjunction::default();
            self.flatten(pattern, part, &mut alternative);
            alternative
        };
        let alternatives = patterns.map(alternative).collect();
        self.add(first, part, TestKind::Either(alternatives), into);
    }

    /// The immutable fields of a block, from the one at `offset`.
    fn fields(&mut self, items: &[Pattern], offset: u32, block: Part, into: &mut Conjunction) {
        for (index, item) in (offset..).zip(items) {
            let part = match &self.problem.parts[block] {
                _ if matches!(item.kind, PatternKind::Any) => continue,
                Access::Tuple(components) => components[index as usize],
                _ => {
                    let field = Field::new(index, Mutability::Immutable, Shape::Any);
                    self.problem.part(Access::Load(block, Primitive::Field(field)))
                }
            };
            self.flatten(item, part, into);
        }
    }

    fn construct(
        &mut self,
        pattern: &Pattern,
        constructor: &Constructor,
        arguments: &[Pattern],
        part: Part,
        into: &mut Conjunction,
    ) {
        let (constants, tags) = (constructor.constant_count, constructor.block_count);
        let variant = Family::Variant { constants, tags };
        let (family, head, offset) = match constructor.tag {
            ConstructorTag::Unboxed => return self.flatten(&arguments[0], part, into),
            ConstructorTag::Constant(value) => (variant, Head::Immediate(value.into()), 0),
            ConstructorTag::Block(tag) => (variant, Head::Block(tag.into()), 0),
            ConstructorTag::Extension(path) => {
                (Family::Extensions, Head::Extension { path, constant: arguments.is_empty() }, 1)
            }
        };
        let mut then = Conjunction::default();
        let is_only_case = constants + tags == 1;
        let contents = if is_only_case { &mut *into } else { &mut then };
        match constructor.inline_record {
            Some(_) => self.flatten(&arguments[0], part, contents),
            None => self.fields(arguments, offset, part, contents),
        }
        if !is_only_case {
            self.add(pattern, part, TestKind::Is(family, head, then), into);
        }
    }

    fn array(&mut self, pattern: &Pattern, items: &[Pattern], part: Part, into: &mut Conjunction) {
        let kind = ArrayKind::of_element(self.translator.element_shape(pattern.env, pattern.ty));
        let mut then = Conjunction::default();
        for (index, item) in (0..).zip(items) {
            let element = self.problem.part(Access::Element(part, kind, index));
            self.flatten(item, element, &mut then);
        }
        self.problem.tests_mutable |= !then.tests.is_empty();
        let length = Head::Immediate(items.len() as i64);
        self.add(pattern, part, TestKind::Is(Family::Lengths(kind), length, then), into);
    }
}

fn literal(constant: &Constant) -> (Family, Head) {
    let shape = match *constant {
        Constant::Int(value) => return (Family::Integers, Head::Immediate(value)),
        Constant::Char(byte) => return (Family::Characters, Head::Immediate(byte.into())),
        Constant::String(_) => Shape::String,
        Constant::Float(_) => Shape::Float,
        Constant::Int32(_) => Shape::Int32,
        Constant::Int64(_) => Shape::Int64,
        Constant::Nativeint(_) => Shape::Nativeint,
    };
    (Family::Literals(shape), Head::Literal(constant.clone()))
}
