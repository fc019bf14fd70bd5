//! A pretty-printer with the boxes and break hints of OCaml's `Format`.
//!
//! The method is Oppen's: each box and break learns the width of the text that it governs, and one
//! pass then decides which breaks end a line. Both take linear time and no recursion.

use std::fmt;

/// How a box treats the breaks directly inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// No break ends a line (`@[<h>`).
    H,
    /// Every break does (`@[<v>`).
    V,
    /// All do, unless the box fits on the line (`@[<hv>`).
    Hv,
    /// Those do after which the next piece would not fit (`@[<hov>`).
    Hov,
    /// As `Hov`, and also those that would reduce the indentation (`@[<b>`, `@[<2>`).
    B,
}

enum Token {
    /// That many further bytes of the text.
    Text(usize),
    Open {
        layout: Layout,
        indent: isize,
        width: isize,
    },
    Close,
    Break {
        spaces: isize,
        offset: isize,
        width: isize,
    },
    Newline,
    Mark,
}

/// Collects text, boxes and breaks; `finish` lays them out. Also the target of `write!`.
pub struct Printer {
    text: String,
    tokens: Vec<Token>,
    /// The boxes and breaks whose width is not known yet; until then it holds their start.
    unmeasured: Vec<usize>,
    flat_width: isize,
    margin: isize,
}

impl Default for Printer {
    fn default() -> Printer {
        Printer::with_margin(78)
    }
}

impl Printer {
    pub fn new() -> Printer {
        Printer::default()
    }

    pub fn with_margin(margin: usize) -> Printer {
        let mut printer = Printer {
            text: String::new(),
            tokens: Vec::new(),
            unmeasured: Vec::new(),
            flat_width: 0,
            margin: margin as isize,
        };
        printer.open(Layout::Hov, 0);
        printer
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self.flat_width += text.len() as isize;
        match self.tokens.last_mut() {
            Some(Token::Text(length)) => *length += text.len(),
            _ => self.tokens.push(Token::Text(text.len())),
        }
        self
    }

    /// What `write!` calls. Unlike that of `fmt::Write`, it has no result to discard.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        fmt::Write::write_fmt(self, arguments).expect("printing to memory cannot fail");
    }

    /// Opens a box whose later lines start `indent` columns right of the current column.
    pub fn open(&mut self, layout: Layout, indent: isize) -> &mut Self {
        self.unmeasured.push(self.tokens.len());
        self.tokens.push(Token::Open { layout, indent, width: self.flat_width });
        self
    }

    pub fn close(&mut self) -> &mut Self {
        self.measure_last_break();
        self.measure_last();
        self.tokens.push(Token::Close);
        self
    }

    pub fn boxed(&mut self, layout: Layout, indent: isize, contents: impl FnOnce(&mut Self)) {
        self.open(layout, indent);
        contents(self);
        self.close();
    }

    /// Either `spaces` blanks, or a new line indented by `offset` more than its box (`@;<n m>`).
    pub fn break_hint(&mut self, spaces: usize, offset: isize) -> &mut Self {
        let start = self.flat_width;
        self.flat_width += spaces as isize;
        self.measure_last_break();
        self.unmeasured.push(self.tokens.len());
        self.tokens.push(Token::Break { spaces: spaces as isize, offset, width: start });
        self
    }

    /// A blank or a new line (`@ `).
    pub fn space(&mut self) -> &mut Self {
        self.break_hint(1, 0)
    }

    /// Nothing or a new line (`@,`).
    pub fn cut(&mut self) -> &mut Self {
        self.break_hint(0, 0)
    }

    /// A new line at the indentation of the box, whatever its layout (`@\n`).
    pub fn newline(&mut self) -> &mut Self {
        self.tokens.push(Token::Newline);
        self
    }

    /// Notes a place, whose offset `finish_with_marks` gives.
    pub fn mark(&mut self) {
        self.tokens.push(Token::Mark);
    }

    /// Prints the items with `separator` and a `space` between them.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(separator).space();
            }
            print(self, item);
        }
    }

    /// Closes the boxes that are still open, and gives the laid-out text.
    pub fn finish(self) -> String {
        self.finish_with_marks().0
    }

    pub fn finish_with_marks(mut self) -> (String, Vec<usize>) {
        let mut marks = Vec::new();
        while !self.unmeasured.is_empty() {
            self.close();
        }
        let mut page = Page::new(self.margin);
        let mut rest = self.text.as_str();
        for token in &self.tokens {
            match *token {
                Token::Text(length) => {
                    let (text, after) = rest.split_at(length);
                    rest = after;
                    page.write(text);
                }
                Token::Open { layout, indent, width } => page.open(layout, indent, width),
                Token::Close => drop(page.boxes.pop()),
                Token::Break { spaces, offset, width } => page.break_hint(spaces, offset, width),
                Token::Newline => page.new_line(0),
                Token::Mark => marks.push(page.output.len()),
            }
        }
        (page.output, marks)
    }

    fn measure_last_break(&mut self) {
        if self.unmeasured.last().is_some_and(|&i| matches!(self.tokens[i], Token::Break { .. })) {
            self.measure_last();
        }
    }

    fn measure_last(&mut self) {
        if let Some(index) = self.unmeasured.pop()
            && let Token::Open { width, .. } | Token::Break { width, .. } = &mut self.tokens[index]
        {
            *width = self.flat_width - *width;
        }
    }
}

impl fmt::Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

/// The output so far, and the layout and indentation of each open box.
struct Page {
    output: String,
    boxes: Vec<(Layout, isize)>,
    margin: isize,
    column: isize,
    line_indent: isize,
    line_is_blank: bool,
}

impl Page {
    /// The room that is kept for text, however deep the boxes nest.
    const LEAST_ROOM: isize = 10;

    fn new(margin: isize) -> Page {
        let output = String::new();
        Page { output, boxes: Vec::new(), margin, column: 0, line_indent: 0, line_is_blank: true }
    }

    fn current_box(&self) -> (Layout, isize) {
        self.boxes.last().copied().unwrap_or((Layout::Hov, 0))
    }

    fn fits(&self, width: isize) -> bool {
        self.column + width < self.margin
    }

    fn write(&mut self, text: &str) {
        self.output.push_str(text);
        self.column += text.len() as isize;
        self.line_is_blank = false;
    }

    fn pad(&mut self, spaces: isize) {
        self.output.extend(std::iter::repeat_n(' ', spaces as usize));
        self.column += spaces;
    }

    fn open(&mut self, layout: Layout, indent: isize, width: isize) {
        let (outer_layout, outer_indent) = self.current_box();
        let too_far_right = self.column > self.margin - Page::LEAST_ROOM;
        if too_far_right && outer_layout != Layout::H && outer_indent < self.column {
            self.new_line(0);
        }
        let layout = if layout != Layout::V && self.fits(width) { Layout::H } else { layout };
        self.boxes.push((layout, self.column + indent));
    }

    fn break_hint(&mut self, spaces: isize, offset: isize, width: isize) {
        let (layout, indent) = self.current_box();
        let ends_line = match layout {
            Layout::H => false,
            Layout::V | Layout::Hv => true,
            Layout::Hov => !self.fits(width),
            Layout::B if self.line_is_blank => false,
            Layout::B => !self.fits(width) || self.line_indent > indent + offset,
        };
        if ends_line { self.new_line(offset) } else { self.pad(spaces) }
    }

    fn new_line(&mut self, offset: isize) {
        let indent = (self.current_box().1 + offset).min(self.margin - Page::LEAST_ROOM).max(0);
        self.output.push('\n');
        self.column = 0;
        self.pad(indent);
        self.line_indent = indent;
        self.line_is_blank = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(layout: Layout, margin: usize) -> String {
        let mut printer = Printer::with_margin(margin);
        printer
            .boxed(layout, 2, |p| p.list(["alpha", "beta", "gamma"], ",", |p, w| write!(p, "{w}")));
        printer.finish()
    }

    #[test]
    fn each_layout_breaks_in_its_own_way() {
        assert_eq!(words(Layout::Hv, 40), "alpha, beta, gamma");
        assert_eq!(words(Layout::H, 15), "alpha, beta, gamma");
        assert_eq!(words(Layout::Hov, 15), "alpha, beta,\n  gamma");
        assert_eq!(words(Layout::Hv, 15), "alpha,\n  beta,\n  gamma");
        assert_eq!(words(Layout::V, 40), "alpha,\n  beta,\n  gamma");
    }
}
