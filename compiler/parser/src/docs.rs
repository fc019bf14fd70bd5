//! Documentation comments, and the `ocaml.doc` and `ocaml.text` attributes that they become.
//!
//! The comments between two tokens form a gap. Blank lines sort them into those that cling to the
//! token before, those that cling to the token after, and those that float between.

use std::cell::Cell;
use std::ops::Range;

use mlc_base::{Reporter, Span, Warning};
use mlc_syntax::*;

use crate::build::evaluated;

#[derive(Default)]
pub struct Docs {
    gaps: Vec<Gap>,
}

struct Gap {
    span: Range<u32>,
    comments: Vec<DocComment>,
    /// How many comments cling to the token before.
    trailing: usize,
    /// The first comment that clings to the token after. With no blank line, all cling to both.
    leading_from: usize,
}

struct DocComment {
    text: Box<[u8]>,
    span: Span,
    usage: Cell<Usage>,
    /// How many items it stands beside.
    neighbours: Cell<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Unused,
    /// Taken by a field or a constructor, so that no item gets it.
    Label,
    Item,
}

/// Collects a gap while the lexer crosses it.
#[derive(Default)]
pub struct GapReader {
    comments: Vec<DocComment>,
    /// Known once a blank line has been passed.
    trailing: Option<usize>,
    leading_from: usize,
    /// Since the last token or comment.
    newlines: usize,
}

const BLANK_LINE: usize = 2;

impl GapReader {
    pub fn blanks(&mut self, blanks: &[u8]) {
        self.newlines += blanks.iter().filter(|&&byte| byte == b'\n').count();
    }

    pub fn plain_comment(&mut self) {
        if self.newlines < BLANK_LINE {
            self.newlines = 0;
        }
    }

    pub fn doc_comment(&mut self, text: Vec<u8>, span: Span) {
        let is_stop_mark = text == b"/*";
        if self.newlines >= BLANK_LINE || is_stop_mark {
            self.separate();
        }
        let (usage, neighbours) = (Cell::new(Usage::Unused), Cell::new(0));
        self.comments.push(DocComment { text: text.into(), span, usage, neighbours });
        if is_stop_mark {
            self.separate();
        }
        self.newlines = 0;
    }

    fn separate(&mut self) {
        self.trailing.get_or_insert(self.comments.len());
        self.leading_from = self.comments.len();
    }

    #[inline]
    pub fn finish(&mut self, start: u32, end: u32, docs: &mut Docs) {
        if !self.comments.is_empty() {
            if self.newlines >= BLANK_LINE {
                self.separate();
            }
            let GapReader { comments, trailing, leading_from, .. } = std::mem::take(self);
            let trailing = trailing.unwrap_or(comments.len());
            docs.gaps.push(Gap { span: start..end, comments, trailing, leading_from });
        }
        self.newlines = 0;
    }
}

impl Gap {
    fn trailing(&self) -> &[DocComment] {
        &self.comments[..self.trailing]
    }

    fn leading(&self) -> &[DocComment] {
        &self.comments[self.leading_from..]
    }

    fn is_split(&self) -> bool {
        self.leading_from >= self.trailing
    }
}

impl Docs {
    /// The gap that starts or ends at `offset`.
    fn gap(&self, offset: u32) -> Option<&Gap> {
        let gap = self.gaps.get(self.gaps.partition_point(|gap| gap.span.end < offset))?;
        (gap.span.start <= offset).then_some(gap)
    }

    /// Adds the comments just before and just after the item at `span`.
    pub fn add_item_docs(&self, span: Span, attributes: &mut Attributes) {
        self.mark_neighbours(span);
        let before = self.gap(span.start).and_then(|gap| claim(gap.leading().iter().rev()));
        let after = self.gap(span.end).and_then(|gap| claim(gap.trailing().iter()));
        attributes.reserve_exact(before.iter().chain(&after).count());
        attributes.splice(..0, before);
        attributes.extend(after);
    }

    /// Notes that the comments around `span` stand beside an item.
    pub fn mark_neighbours(&self, span: Span) {
        let before = self.gap(span.start).map_or(&[][..], Gap::leading);
        let after = self.gap(span.end).map_or(&[][..], Gap::trailing);
        for comment in before.iter().chain(after) {
            comment.neighbours.set(comment.neighbours.get().saturating_add(1));
        }
    }

    /// Adds the comment after a field, a constructor or an argument type, in the gap at `offset`.
    /// Tells whether there is one.
    pub fn add_label_doc(&self, offset: u32, attributes: &mut Attributes) -> bool {
        let mut comments = self.gap(offset).into_iter().flat_map(Gap::trailing);
        let Some(comment) = comments.find(|comment| comment.is_free()) else { return false };
        comment.usage.set(Usage::Label);
        attributes.extend(comment.attribute("ocaml.doc"));
        true
    }

    /// The comments that float in the gap at `offset`.
    pub fn floating(&self, offset: u32) -> Attributes {
        self.text(offset, |gap| gap.comments.get(gap.trailing..gap.leading_from))
    }

    /// The comments that cling only to the token that opens a list of items.
    pub fn after_opening(&self, offset: u32) -> Attributes {
        self.text(offset, |gap| gap.is_split().then(|| gap.trailing()))
    }

    /// The comments that do not cling to the last of a list of items.
    pub fn before_closing(&self, offset: u32) -> Attributes {
        self.text(offset, |gap| gap.comments.get(gap.trailing..))
    }

    /// All the comments in a list that has no items.
    pub fn alone(&self, offset: u32) -> Attributes {
        self.text(offset, |gap| Some(&gap.comments))
    }

    fn text(&self, offset: u32, select: fn(&Gap) -> Option<&[DocComment]>) -> Attributes {
        let comments = self.gap(offset).and_then(select).unwrap_or_default();
        let free = comments.iter().filter(|comment| comment.is_free());
        free.filter_map(|comment| {
            comment.usage.set(Usage::Item);
            comment.attribute("ocaml.text")
        })
        .collect()
    }

    pub fn report_misplaced(&self, reporter: &mut Reporter) {
        for comment in self.gaps.iter().flat_map(|gap| &gap.comments) {
            let message = match comment.usage.get() {
                Usage::Unused => "this documentation comment belongs to nothing, and is ignored.",
                Usage::Item if comment.neighbours.get() > 1 => {
                    "this documentation comment touches two items; part them with a blank line."
                }
                Usage::Item | Usage::Label => continue,
            };
            reporter.warn(Warning::UnexpectedDocstring, comment.span, message);
        }
    }
}

/// Gives the first free comment to an item.
fn claim<'a>(mut comments: impl Iterator<Item = &'a DocComment>) -> Option<Attribute> {
    let comment = comments.find(|comment| comment.is_free())?;
    comment.usage.set(Usage::Item);
    comment.attribute("ocaml.doc")
}

impl DocComment {
    fn is_free(&self) -> bool {
        self.usage.get() != Usage::Label
    }

    /// None for `(**)`.
    fn attribute(&self, name: &str) -> Option<Attribute> {
        let span = self.span;
        let kind = ConstantKind::String { bytes: self.text.clone(), span, delimiter: None };
        let string = Expression::new(ExpressionKind::Constant(Constant { kind, span }), span);
        let name = Name { value: name.into(), span: Span::NONE };
        let attribute = Attribute { name, payload: evaluated(Box::new(string)), span };
        (!self.text.is_empty()).then_some(attribute)
    }
}
