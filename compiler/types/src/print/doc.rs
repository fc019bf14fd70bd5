//! Text with its boxes and breaks as a value, so that parts can be made in any order.

use std::borrow::Cow;

use mlc_base::pretty::{Layout, Printer};
use mlc_base::with_stack;

#[derive(Clone)]
pub(super) enum Doc {
    Text(Cow<'static, str>),
    /// Blanks, or else a new line with this further indentation.
    Break(usize, isize),
    Sequence(Vec<Doc>),
    Box(Layout, isize, Box<Doc>),
}

pub(super) const SPACE: Doc = Doc::Break(1, 0);
pub(super) const EMPTY: Doc = Doc::Sequence(Vec::new());

/// Its arguments one after the other.
macro_rules! seq {
    ($($part:expr),* $(,)?) => { Doc::Sequence(vec![$(Doc::from($part)),*]) };
}
pub(super) use seq;

impl From<&'static str> for Doc {
    fn from(text: &'static str) -> Doc {
        Doc::Text(text.into())
    }
}

impl From<String> for Doc {
    fn from(text: String) -> Doc {
        Doc::Text(text.into())
    }
}

impl<T: Into<Doc>> From<Option<T>> for Doc {
    fn from(part: Option<T>) -> Doc {
        part.map_or(EMPTY, T::into)
    }
}

impl From<Vec<Doc>> for Doc {
    fn from(parts: Vec<Doc>) -> Doc {
        Doc::Sequence(parts)
    }
}

impl Doc {
    /// With `separator` and a break between the parts.
    pub fn join(parts: impl IntoIterator<Item = Doc>, separator: &'static str) -> Doc {
        Doc::join_with(parts, &seq![separator, SPACE])
    }

    pub fn join_with(parts: impl IntoIterator<Item = Doc>, separator: &Doc) -> Doc {
        let mut joined: Vec<_> =
            parts.into_iter().flat_map(|part| [part, separator.clone()]).collect();
        joined.pop();
        Doc::Sequence(joined)
    }

    /// Fills lines.
    pub fn packed(self, indent: isize) -> Doc {
        Doc::Box(Layout::B, indent, Box::new(self))
    }

    /// On one line, or else on a line for each break.
    pub fn stacked(self, indent: isize) -> Doc {
        Doc::Box(Layout::Hv, indent, Box::new(self))
    }

    pub fn parenthesized(self, needed: bool) -> Doc {
        if needed { seq!["(", self, ")"].packed(1) } else { self }
    }

    pub fn render(self) -> String {
        let mut printer = Printer::new();
        self.print(&mut printer);
        printer.finish()
    }

    fn print(self, printer: &mut Printer) {
        with_stack(|| match self {
            Doc::Text(text) => _ = printer.text(&text),
            Doc::Break(spaces, offset) => _ = printer.break_hint(spaces, offset),
            Doc::Sequence(parts) => parts.into_iter().for_each(|part| part.print(printer)),
            Doc::Box(layout, indent, contents) => {
                printer.boxed(layout, indent, |p| contents.print(p))
            }
        });
    }
}
