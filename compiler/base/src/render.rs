//! The text of a diagnostic: ocamlopt's location line, the source, the message and its hints.

use std::fmt::{self, Write};
use std::ops::Range;

use crate::{Diagnostic, Severity, SourceFile, Span};

const BOLD: &str = "1";
const RED: &str = "1;31";
const BLUE: &str = "1;34";
const MAGENTA: &str = "1;35";

/// An excerpt of more lines than twice this shows only this many at each end.
const LINES_AT_EACH_END: usize = 5;
/// A line of more bytes than twice this shows only this many on each side of the span's start.
const HALF_WINDOW: usize = 150;
const NOTE_INDENT: &str = "  ";

impl Diagnostic {
    /// The whole message, ended by a newline. An error without a span names only the file.
    pub fn render(&self, source: &SourceFile, colour: bool) -> String {
        let mut renderer = Renderer { source, colour, output: String::new() };
        renderer.diagnostic(self).expect("printing to memory cannot fail");
        renderer.output
    }
}

struct Renderer<'a> {
    source: &'a SourceFile,
    colour: bool,
    output: String,
}

impl Renderer<'_> {
    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> fmt::Result {
        let style = if diagnostic.severity.is_fatal() { RED } else { MAGENTA };
        if diagnostic.span.is_none() {
            self.styled(BOLD, &format!("File \"{}\", line 1", self.source.name()))?;
            self.output.push_str(":\n");
        } else {
            self.place(diagnostic.span, style)?;
        }
        self.styled(style, &heading(&diagnostic.severity))?;
        let is_error = diagnostic.severity == Severity::Error;
        self.paragraph(": ", &diagnostic.message, if is_error { "       " } else { NOTE_INDENT });
        for hint in &diagnostic.hints {
            self.styled(BLUE, "Hint")?;
            self.paragraph(": ", hint, "      ");
        }
        for note in &diagnostic.notes {
            if !note.span.is_none() {
                self.place(note.span, BLUE)?;
            }
            self.paragraph(NOTE_INDENT, &note.message, NOTE_INDENT);
        }
        Ok(())
    }

    fn styled(&mut self, style: &str, text: &str) -> fmt::Result {
        if self.colour {
            write!(self.output, "\x1b[{style}m{text}\x1b[0m")
        } else {
            self.output.write_str(text)
        }
    }

    fn paragraph(&mut self, opening: &str, text: &str, indent: &str) {
        self.output.push_str(opening);
        self.output.push_str(&text.trim_end().replace('\n', &format!("\n{indent}")));
        self.output.push('\n');
    }

    /// The location line and the excerpt.
    fn place(&mut self, span: Span, style: &str) -> fmt::Result {
        self.styled(BOLD, &self.source.location(span).to_string())?;
        self.output.push_str(":\n");
        let first = self.source.line_index(span.start);
        let last = self.source.line_index(span.end.saturating_sub(1).max(span.start));
        let width = self.line_number(last).to_string().len();
        if first == last {
            return self.line(first, width, span, Some(style));
        }
        let hidden = first + LINES_AT_EACH_END..(last + 1).saturating_sub(LINES_AT_EACH_END);
        for index in first..=last {
            if !hidden.contains(&index) {
                self.line(index, width, span, None)?;
            } else if index == hidden.start {
                self.output.push_str("...\n");
            }
        }
        Ok(())
    }

    fn line_number(&self, index: usize) -> u32 {
        self.source.position(self.source.line_range(index).start as u32).line
    }

    fn line(&mut self, index: usize, width: usize, span: Span, mark: Option<&str>) -> fmt::Result {
        let whole = self.source.line_range(index);
        if whole.is_empty() && mark.is_some() {
            return Ok(());
        }
        let shown = window(&whole, span.start as usize);
        let start = (span.start as usize).clamp(shown.start, shown.end);
        let end = (span.end as usize).clamp(start, shown.end);
        let gutter = format!("{:>width$} | ", self.line_number(index));
        let opening = if shown.start > whole.start { "..." } else { "" };
        let closing = if shown.end < whole.end { "..." } else { "" };
        let before = format!("{gutter}{opening}{}", self.printable(shown.start..start));
        let (marked, after) = (self.printable(start..end), self.printable(end..shown.end));
        writeln!(self.output, "{before}{marked}{after}{closing}")?;
        if let Some(style) = mark {
            self.output.extend(before.chars().map(|c| if c == '\t' { c } else { ' ' }));
            self.styled(style, &"^".repeat(marked.chars().count().max(1)))?;
            self.output.push('\n');
        }
        Ok(())
    }

    /// Source text with nothing in it that a terminal would obey.
    fn printable(&self, range: Range<usize>) -> String {
        let text = String::from_utf8_lossy(&self.source.bytes()[range]);
        text.replace(|c: char| c.is_control() && c != '\t', " ")
    }
}

/// The part of a line to show, so that a generated line does not flood the terminal.
fn window(line: &Range<usize>, focus: usize) -> Range<usize> {
    if line.len() <= 2 * HALF_WINDOW {
        return line.clone();
    }
    let start = focus.saturating_sub(HALF_WINDOW).clamp(line.start, line.end - 2 * HALF_WINDOW);
    start..start + 2 * HALF_WINDOW
}

fn heading(severity: &Severity) -> String {
    match severity {
        Severity::Error => "Error".into(),
        Severity::Warning { number, name, fatal: false } => format!("Warning {number} [{name}]"),
        Severity::Warning { number, name, .. } => format!("Error (warning {number} [{name}])"),
        Severity::Alert { name, fatal: false } => format!("Alert {name}"),
        Severity::Alert { name, .. } => format!("Error (alert {name})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_shows_its_place_and_hint() {
        let source = SourceFile::new("a.ml", "let x = 1\nlet y = lenght\n");
        let error = Diagnostic::error(Span::new(18, 24), "Unbound value lenght");
        let expected = [
            "File \"a.ml\", line 2, characters 8-14:",
            "2 | let y = lenght",
            "            ^^^^^^",
            "Error: Unbound value lenght",
            "Hint: Did you mean length?\n",
        ];
        let error = error.suggest("lenght", ["length", "x"]);
        assert_eq!(error.render(&source, false), expected.join("\n"));
    }
}
