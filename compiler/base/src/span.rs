//! Ranges of bytes in the source file being compiled.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    /// Set on nodes that desugaring made up.
    pub ghost: bool,
}

impl Span {
    /// For what has no place in this source, such as an item of another unit.
    pub const NONE: Span = Span { start: u32::MAX, end: u32::MAX, ghost: true };

    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32, ghost: false }
    }

    pub fn is_none(self) -> bool {
        self.start == u32::MAX
    }

    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end, ghost: false }
    }

    pub fn ghost(self) -> Span {
        Span { ghost: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}
