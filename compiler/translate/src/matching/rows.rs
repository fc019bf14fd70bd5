//! A match as rows of tests on the parts of its subject.

use std::hash::{Hash, Hasher};

use mlc_base::{HashMap, Ident, Span};
use mlc_lambda::{ArrayKind, Primitive, Shape};
use mlc_typedtree::Constant;
use mlc_types::{Env, Path};
use smallvec::SmallVec;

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
    /// Always passes, and loads these mutable parts before a guard can change them.
    Snapshot(Vec<(Part, Shape)>),
}

impl Test {
    pub fn examines(&self, part: Part) -> bool {
        self.part == part && !matches!(self.kind, TestKind::Snapshot(_))
    }
}

/// Tests that must all pass, from left to right, as a GADT's may give its type to a later part.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Conjunction {
    pub tests: SmallVec<[TestId; 4]>,
    pub bindings: Vec<(Ident, Part)>,
}

impl Hash for Conjunction {
    /// Reads only the ends, since a long pattern is hashed again at each of its tests.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.tests.first(), self.bindings.last()).hash(hasher);
    }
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
