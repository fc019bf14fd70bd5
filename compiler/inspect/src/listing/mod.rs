//! The code and data of a unit as annotated text, decoded from the bytes that were emitted.

mod data;
mod decode;
mod idioms;
mod pool;
mod tables;

use std::fmt::Write;

use mlc_base::{SourceFile, Span, Symbol};
use mlc_closure::{Contents, Field, Name, Operand, Unit};
use mlc_codegen::{Code, Compiled};

use crate::text::printable;
use crate::traced::Traced;
use decode::Decoded;
use idioms::Idioms;

const BYTES_WIDTH: usize = 30;
const INSTRUCTION_WIDTH: usize = 36;
const MAX_SOURCE_WIDTH: usize = 100;

#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub unit: &'a Unit,
    pub compiled: &'a Compiled,
    pub source: Option<&'a SourceFile>,
    /// The names of the fields of the unit's block.
    pub fields: &'a [Symbol],
    pub shows_bytes: bool,
}

struct Writer<'a> {
    listing: Listing<'a>,
    out: Traced,
    /// That of the lines being written.
    span: Span,
}

impl Listing<'_> {
    pub fn text(self) -> String {
        self.traced().text
    }

    pub(crate) fn traced(self) -> Traced {
        self.select(|_| true)
    }

    /// The value called `name`, with the functions inside it and those derived from it.
    pub fn of(self, name: &str) -> Option<String> {
        let path = self.field(name).map_or(name.into(), Name::source_path);
        let is_wanted = |symbol: Name| {
            let inside = symbol.source_path().strip_prefix(&path).map(|it| it.chars().next());
            symbol.as_str() == name || matches!(inside, Some(None | Some('.')))
        };
        let text = self.select(is_wanted).text;
        (!text.is_empty()).then_some(text)
    }

    /// The symbol that the exported value `name` stands for: of a function, its code.
    pub fn field(self, name: &str) -> Option<Name> {
        let name = name.trim_start_matches('(').trim_end_matches(')');
        let contents = |name| Some(&self.unit.data.get(&name)?.objects[0].contents);
        let fields = contents(Name::module_block(self.unit.name))?.fields();
        let (field, _) = fields.iter().zip(self.fields).rfind(|(_, field)| **field == name)?;
        let Field::Constant(Operand::Static(address)) = field else { return None };
        match contents(address.name) {
            Some(Contents::Closure { code, .. }) => Some(*code),
            _ => Some(address.name),
        }
    }

    fn select(self, is_wanted: impl Fn(Name) -> bool) -> Traced {
        let mut writer = Writer { listing: self, out: Traced::default(), span: Span::NONE };
        for code in self.compiled.code.iter().filter(|code| is_wanted(code.name)) {
            writer.function(code);
        }
        writer.span = Span::NONE;
        for (&name, data) in self.unit.data.iter().filter(|(name, _)| is_wanted(**name)) {
            writer.data(name, data);
        }
        writer.out
    }
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        self.out.line(self.span, line);
    }

    fn section(&mut self, name: &str) {
        if !self.out.text.is_empty() {
            self.out.line(Span::NONE, "");
        }
        self.line(&format!("# section {name}"));
    }

    fn row(&mut self, offset: usize, bytes: &[u8], text: &str, comment: &str) {
        let mut line = format!("  {offset:4x}  ");
        if self.listing.shows_bytes {
            let hex: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            write!(line, "{:BYTES_WIDTH$} ", hex.join(" ")).expect("a string takes any text");
        }
        let mark = if comment.is_empty() { "" } else { "# " };
        self.line(&format!("{line}{text:INSTRUCTION_WIDTH$} {mark}{comment}"));
    }

    fn function(&mut self, code: &Code) {
        let function = self.listing.unit.functions.get(&code.name);
        let whole = function.map_or(Span::NONE, |function| function.span);
        let decoded = Decoded::new(code);
        let mut idioms = Idioms::new(function, code);
        let mut shown_line = None;
        self.span = whole;
        self.section(&format!(".text.{}", code.name));
        self.line(&format!("{}:", code.name));
        for item in &decoded.items {
            self.span = item.site.map_or(whole, |site| site.span);
            if let Some(label) = decoded.labels.get(&item.offset) {
                self.line(&format!(".L{label}:"));
            }
            self.source_line(&mut shown_line);
            self.row(item.offset, item.bytes, &item.text, &idioms.comment(item));
        }
        self.span = whole;
        let label_after_code = decoded.labels.range(code.end as usize..).next();
        self.entry_descriptor(code, label_after_code.map(|(_, label)| label));
        self.frame_table(code);
    }

    /// Quotes the line of the current span, unless it is the one last shown.
    fn source_line(&mut self, shown: &mut Option<usize>) {
        let Some(source) = self.listing.source.filter(|_| !self.span.is_none()) else { return };
        let index = source.line_index(self.span.start);
        if shown.replace(index) != Some(index) {
            let text = source.bytes()[source.line_range(index)].trim_ascii();
            let more = if text.len() > MAX_SOURCE_WIDTH { "..." } else { "" };
            let text = printable(&text[..text.len().min(MAX_SOURCE_WIDTH)]);
            let position = source.position(self.span.start);
            let file = position.file.escape_debug();
            self.line(&format!("# {file}:{}  {text}{more}", position.line));
        }
    }
}
