//! Typed patterns.

use std::rc::Rc;

use mlc_base::{Ident, Span, Symbol, with_stack};
use mlc_types::{Constructor, Env, Record, TypeId};

use crate::{ArrayKind, Constant};

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
    pub ty: TypeId,
    pub env: Env,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    Any,
    /// Also `(module M)`, which binds the module's identifier.
    Var(Ident),
    Alias(Box<Pattern>, Ident),
    Constant(Constant),
    /// Every component, in the order of the type.
    Tuple(Vec<Pattern>),
    /// One pattern for each argument. An inline record is one argument: the block itself.
    Construct(Rc<Constructor>, Vec<Pattern>),
    /// The other tags are those of the row that `ty` expands to.
    Variant(Symbol, Option<Box<Pattern>>),
    /// The fields that are written, by increasing index.
    Record(Rc<Record>, Vec<(usize, Pattern)>),
    Array(ArrayKind, Vec<Pattern>),
    /// Two or more alternatives that bind the same identifiers. Also `'a'..'z'` and `#t`.
    Or(Vec<Pattern>),
    Lazy(Box<Pattern>),
    /// Only at the top of a case of `match`, perhaps under `Or`: see `Pattern::split`.
    Exception(Box<Pattern>),
}

impl Pattern {
    /// Calls `visit` on the patterns just below, from left to right.
    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Pattern)) {
        use PatternKind::*;
        match &self.kind {
            Any | Var(_) | Constant(_) | Variant(_, None) => {}
            Alias(inner, _) | Variant(_, Some(inner)) | Lazy(inner) | Exception(inner) => {
                visit(inner)
            }
            Tuple(items) | Construct(_, items) | Array(_, items) | Or(items) => {
                items.iter().for_each(visit)
            }
            Record(_, fields) => fields.iter().for_each(|(_, field)| visit(field)),
        }
    }

    /// Calls `visit` on this pattern, then on all those inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Pattern)) {
        visit(self);
        self.for_each_child(|child| with_stack(|| child.walk(visit)));
    }

    /// Whether this pattern, or one inside it, passes the test.
    pub fn any(&self, test: impl Fn(&Pattern) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |pattern| found = found || test(pattern));
        found
    }

    /// Calls `visit` once on each identifier bound, with its binder, from left to right.
    pub fn for_each_binder<'a>(&'a self, visit: &mut impl FnMut(Ident, &'a Pattern)) {
        with_stack(|| match &self.kind {
            PatternKind::Var(ident) => visit(*ident, self),
            PatternKind::Alias(inner, ident) => {
                inner.for_each_binder(visit);
                visit(*ident, self);
            }
            PatternKind::Or(alternatives) => alternatives[0].for_each_binder(visit),
            _ => self.for_each_child(|child| child.for_each_binder(visit)),
        })
    }

    pub fn bound_idents(&self) -> Vec<Ident> {
        let mut idents = Vec::new();
        self.for_each_binder(&mut |ident, _| idents.push(ident));
        idents
    }

    /// The alternatives of a case of `match` that take a value, and those that take an exception
    /// (without the `exception`).
    pub fn split(&self) -> (Vec<&Pattern>, Vec<&Pattern>) {
        let is_exception = |pattern: &Pattern| matches!(pattern.kind, PatternKind::Exception(_));
        let alternatives = match &self.kind {
            PatternKind::Or(alternatives) if alternatives.iter().any(is_exception) => alternatives,
            _ => std::slice::from_ref(self),
        };
        let (mut values, mut exceptions) = (Vec::new(), Vec::new());
        for alternative in alternatives {
            match &alternative.kind {
                PatternKind::Exception(inner) => exceptions.push(&**inner),
                _ => values.push(alternative),
            }
        }
        (values, exceptions)
    }
}
