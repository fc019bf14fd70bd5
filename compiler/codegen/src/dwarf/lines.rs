//! The line table, with a sequence for each function.

use gimli::LineEncoding;
use gimli::write::{Address, FileId, LineProgram, LineString};
use mlc_base::{HashMap, SourceFile, Span, Symbol};
use mlc_closure::Function;

use super::{DebugInfo, ENCODING, without_nulls};
use crate::code::Code;

#[derive(Clone, Copy, PartialEq)]
pub struct Line {
    pub file: FileId,
    pub number: u64,
}

pub struct Table<'a> {
    pub program: LineProgram,
    source: &'a SourceFile,
    files: HashMap<Symbol, FileId>,
}

fn string(text: impl AsRef<[u8]>) -> LineString {
    LineString::String(without_nulls(text))
}

impl<'a> Table<'a> {
    pub fn new(info: DebugInfo<'a>) -> Table<'a> {
        let folder = string(info.folder.as_os_str().as_encoded_bytes());
        let file = string(&*info.source.name());
        let program = LineProgram::new(ENCODING, LineEncoding::default(), folder, None, file, None);
        Table { program, source: info.source, files: HashMap::default() }
    }

    /// Gives the function's first line, unless it has no source.
    pub fn add(&mut self, function: &Function, code: &Code, start: Address) -> Option<Line> {
        let sites = code.sites.iter().filter(|(_, site)| !site.span.is_none());
        let sites: Vec<_> = sites.map(|(range, site)| (range.start, site.span)).collect();
        let first =
            self.line(if function.span.is_none() { sites.first()?.1 } else { function.span });
        self.program.begin_sequence(Some(start));
        self.row(0, first);

        // A breakpoint on the function goes on its second row, where the arguments are in place.
        let body = sites.iter().position(|&(_, span)| span != function.span);
        let body = body.unwrap_or(sites.len().saturating_sub(1));
        let mut current = None;
        for &(offset, span) in &sites[body..] {
            let line = self.line(span);
            if current != Some(line) {
                self.program.row().prologue_end = current.is_none();
                self.row(offset, line);
                current = Some(line);
            }
        }
        if code.body.end < code.end {
            self.program.row().is_statement = false;
            self.row(code.body.end, first);
        }
        self.program.end_sequence(code.end.into());
        Some(first)
    }

    fn line(&mut self, span: Span) -> Line {
        let (position, program) = (self.source.position(span.start), &mut self.program);
        let file = *self.files.entry(position.file).or_insert_with(|| {
            program.add_file(string(&*position.file), program.default_directory(), None)
        });
        Line { file, number: position.line.into() }
    }

    fn row(&mut self, offset: u32, line: Line) {
        let row = self.program.row();
        (row.address_offset, row.file, row.line) = (offset.into(), line.file, line.number);
        self.program.generate_row();
    }
}
