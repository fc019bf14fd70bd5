//! Flattens patterns to rows of tests.

use mlc_base::with_stack;
use mlc_lambda::{ArrayKind, Field, Mutability, Primitive, Shape};
use mlc_typedtree::{Constant, Pattern, PatternKind};
use mlc_types::{Constructor, ConstructorTag, Env, FieldDecl, Record, TypeId, hash_tag};

use super::rows::{
    Access, Conjunction, Family, Head, Part, Problem, Row, Target, Test, TestId, TestKind,
};
use super::{Action, Clause, Subject};
use crate::Translator;
use crate::data::field_load;

pub(super) fn flatten(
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
    let has_guard = clauses.iter().any(|clause| clause.guard.is_some());
    let mut flattener = Flattener { translator, problem, has_guard, immediate_tags: None };
    let mut rows = Vec::with_capacity(clauses.len());
    for (index, clause) in clauses.iter().enumerate() {
        let mut pending = Conjunction::default();
        match clause.patterns[..] {
            _ if matches!(clause.action, Action::Refuted) => continue,
            [pattern] => flattener.flatten(pattern, root, &mut pending),
            _ => flattener.either(clause.patterns.iter().copied(), root, &mut pending),
        }
        rows.push(Row { target: Target::Clause(index), guarded: clause.guard.is_some(), pending });
    }
    (flattener.problem, rows)
}

struct Flattener<'a, 'b> {
    translator: &'a mut Translator<'b>,
    problem: Problem,
    has_guard: bool,
    /// The last polymorphic variant type that was read, as its row may be long.
    immediate_tags: Option<(Env, TypeId, bool)>,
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
            PatternKind::Record(record, fields) => self.record(pattern, record, fields, part, into),
            PatternKind::Construct(constructor, arguments) => {
                self.construct(pattern, constructor, arguments, part, into)
            }
            PatternKind::Constant(constant) => {
                let (family, head) = literal(constant);
                self.add(pattern, part, TestKind::Is(family, head, Conjunction::default()), into);
            }
            PatternKind::Variant(tag, argument) => {
                let mut then = Conjunction::default();
                let arguments = argument.as_deref().map_or(&[][..], std::slice::from_ref);
                self.fields(arguments, 1, part, &mut then);
                let hash = hash_tag(tag).into();
                let head =
                    if argument.is_some() { Head::Block(hash) } else { Head::Immediate(hash) };
                let immediate = self.has_immediate_tags(pattern);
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

    fn has_immediate_tags(&mut self, &Pattern { env, ty, .. }: &Pattern) -> bool {
        match self.immediate_tags {
            Some((known_env, known_ty, answer))
                if known_env == env && self.translator.types.same(known_ty, ty) =>
            {
                answer
            }
            _ => {
                let answer = self.translator.shape(env, ty).is_immediate();
                self.immediate_tags.insert((env, ty, answer)).2
            }
        }
    }

    fn add(&mut self, pattern: &Pattern, part: Part, kind: TestKind, into: &mut Conjunction) {
        let weight = 1 + match &kind {
            TestKind::Is(_, _, then) => self.problem.weight(then),
            TestKind::Snapshot(_) => 0,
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

    fn record(
        &mut self,
        pattern: &Pattern,
        record: &Record,
        fields: &[(usize, Pattern)],
        part: Part,
        into: &mut Conjunction,
    ) {
        if self.has_guard {
            let mutable = record.fields.iter().enumerate().filter(|(_, field)| field.mutable);
            let shaped = |(index, field): (usize, &FieldDecl)| {
                let shape = self.translator.shape(pattern.env, field.ty);
                (self.record_field(record, index, part), shape)
            };
            let parts = mutable.map(shaped).collect();
            self.snapshot(pattern, part, parts, into);
        }
        for (index, field) in fields {
            let (inner, before) = (self.record_field(record, *index, part), into.tests.len());
            self.flatten(field, inner, into);
            let is_tested = into.tests.len() > before;
            self.problem.tests_mutable |= is_tested && record.fields[*index].mutable;
        }
    }

    fn record_field(&mut self, record: &Record, index: usize, block: Part) -> Part {
        let load = field_load(record, index, Shape::Any);
        load.map_or(block, |load| self.problem.part(Access::Load(block, load)))
    }

    fn snapshot(
        &mut self,
        pattern: &Pattern,
        block: Part,
        parts: Vec<(Part, Shape)>,
        into: &mut Conjunction,
    ) {
        if !parts.is_empty() {
            self.add(pattern, block, TestKind::Snapshot(parts), into);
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
        let shape = self.translator.element_shape(pattern.env, pattern.ty);
        let kind = ArrayKind::of_element(shape);
        let element = |index| (self.problem.part(Access::Element(part, kind, index)), shape);
        let elements: Vec<_> = (0..items.len() as u32).map(element).collect();
        let mut then = Conjunction::default();
        if self.has_guard {
            self.snapshot(pattern, part, elements.clone(), &mut then);
        }
        for (item, (element, _)) in items.iter().zip(elements) {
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
