//! A source file's bytes, and the lines and columns that its offsets stand for.

use std::fmt;
use std::ops::Range;

use crate::{Span, Symbol};

#[derive(Clone, Debug)]
pub struct SourceFile {
    name: Symbol,
    bytes: Vec<u8>,
    line_starts: Vec<u32>,
    /// In source order.
    directives: Vec<LineDirective>,
}

/// `# 12 "other.ml"`: the line of index `from` is line `line` of `file`.
#[derive(Clone, Copy, Debug)]
struct LineDirective {
    from: usize,
    line: u32,
    file: Symbol,
}

/// A place as OCaml reports it: lines count from 1 and obey line directives; columns count bytes
/// from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub file: Symbol,
    pub line: u32,
    pub column: u32,
}

/// The two ends of a span. Displays as `File "a.ml", line 3, characters 4-9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub start: Position,
    pub end: Position,
}

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

impl SourceFile {
    /// Drops a UTF-8 byte-order mark, so that offsets are those of the clean file.
    pub fn new(name: impl Into<Symbol>, bytes: impl Into<Vec<u8>>) -> SourceFile {
        let mut bytes = bytes.into();
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        let after_newlines = (1u32..).zip(&bytes).filter(|(_, byte)| **byte == b'\n');
        let line_starts = std::iter::once(0).chain(after_newlines.map(|(at, _)| at)).collect();
        SourceFile { name: name.into(), bytes, line_starts, directives: Vec::new() }
    }

    pub fn name(&self) -> Symbol {
        self.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes under `span`; none for `Span::NONE`.
    pub fn text(&self, span: Span) -> &[u8] {
        self.bytes.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// Makes the line after that of `offset` line `line` of `file`. Call it in source order.
    pub fn add_line_directive(&mut self, offset: u32, line: u32, file: Symbol) {
        let from = self.line_index(offset) + 1;
        self.directives.push(LineDirective { from, line, file });
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The physical line that holds `offset`, counted from 0 whatever the directives say.
    pub fn line_index(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The offsets of a physical line, without its `\n` or `\r\n`.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        let start = self.line_starts[index] as usize;
        let next = self.line_starts.get(index + 1).map_or(self.bytes.len(), |&at| at as usize);
        let line = &self.bytes[start..next];
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        start..start + line.strip_suffix(b"\r").unwrap_or(line).len()
    }

    pub fn position(&self, offset: u32) -> Position {
        let offset = offset.min(self.bytes.len() as u32);
        let index = self.line_index(offset);
        let column = offset - self.line_starts[index];
        let passed = self.directives.partition_point(|directive| directive.from <= index);
        match self.directives[..passed].last() {
            Some(&LineDirective { from, line, file }) => {
                Position { file, line: line.saturating_add((index - from) as u32), column }
            }
            None => Position { file: self.name, line: index as u32 + 1, column },
        }
    }

    pub fn location(&self, span: Span) -> Location {
        Location { start: self.position(span.start), end: self.position(span.end) }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Location { start, end } = self;
        write!(f, "File \"{}\", ", start.file)?;
        if start.line == end.line {
            // A directive may ask for line 0, which editors would not find.
            write!(f, "line {}", start.line.max(1))?;
        } else {
            write!(f, "lines {}-{}", start.line, end.line)?;
        }
        write!(f, ", characters {}-{}", start.column, end.column)
    }
}
