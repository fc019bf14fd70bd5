//! `-dparsetree`: the tree node by node, in ocamlopt's format.
//!
//! Each method takes the depth of indentation of the node that it prints.

mod classes;
mod core;
mod modules;
mod types;

use std::fmt::{self, Display, Write};

use mlc_base::{SourceFile, Span, Spanned, Symbol};

use crate::spelling::quoted;
use crate::*;

/// Prints locations only if there is a `source`.
pub fn dump_structure(items: &[StructureItem], source: Option<&SourceFile>) -> String {
    let mut dump = Dump::new(source);
    dump.list(0, items, Dump::structure_item);
    dump.finish()
}

/// Prints locations only if there is a `source`.
pub fn dump_signature(items: &[SignatureItem], source: Option<&SourceFile>) -> String {
    let mut dump = Dump::new(source);
    dump.list(0, items, Dump::signature_item);
    dump.finish()
}

/// The text so far. `-dtypedtree` writes through it too.
pub struct Dump<'a> {
    text: String,
    source: Option<&'a SourceFile>,
}

/// Indentation starts again from the margin at this depth.
const DEEPEST: usize = 36;

/// Writes one formatted line of an `Outline`.
#[macro_export]
macro_rules! emit {
    ($dump:expr, $depth:expr, $($format:tt)*) => {
        $dump.write_line($depth, format_args!($($format)*))
    };
}

/// A printer of indented lines.
pub trait Outline: Sized {
    fn write_line(&mut self, depth: usize, line: fmt::Arguments);

    fn list<T>(&mut self, depth: usize, items: &[T], mut each: impl FnMut(&mut Self, usize, &T)) {
        if items.is_empty() {
            return emit!(self, depth, "[]");
        }
        emit!(self, depth, "[");
        items.iter().for_each(|item| each(self, depth + 1, item));
        emit!(self, depth, "]");
    }

    fn option<T>(&mut self, depth: usize, item: Option<T>, each: impl FnOnce(&mut Self, usize, T)) {
        let Some(item) = item else { return emit!(self, depth, "None") };
        emit!(self, depth, "Some");
        each(self, depth + 1, item);
    }

    fn string(&mut self, depth: usize, text: &Symbol) {
        emit!(self, depth, "\"{text}\"");
    }

    fn label(&mut self, depth: usize, label: ArgLabel) {
        match label {
            ArgLabel::Nolabel => emit!(self, depth, "Nolabel"),
            ArgLabel::Labelled(name) => emit!(self, depth, "Labelled \"{name}\""),
            ArgLabel::Optional(name) => emit!(self, depth, "Optional \"{name}\""),
        }
    }
}

impl Outline for Dump<'_> {
    fn write_line(&mut self, depth: usize, line: fmt::Arguments) {
        let indent = 2 * (depth % DEEPEST);
        writeln!(self.text, "{:indent$}{line}", "").expect("a string takes any text");
    }
}

impl<'a> Dump<'a> {
    pub fn new(source: Option<&'a SourceFile>) -> Dump<'a> {
        Dump { text: String::new(), source }
    }

    pub fn finish(self) -> String {
        self.text + "\n"
    }

    pub fn at(&self, span: Span) -> impl Display + use<'a> {
        let source = self.source;
        fmt::from_fn(move |f| source.map_or(Ok(()), |source| write_span(f, source, span)))
    }

    /// `"name" (location)`
    pub fn name<'b, T: Display>(&self, name: &'b Spanned<T>) -> impl Display + use<'a, 'b, T> {
        let at = self.at(name.span);
        fmt::from_fn(move |f| write!(f, "\"{}\" {at}", name.value))
    }

    fn optional_name(&self, name: &OptionalName) -> String {
        let value = name.value.map_or("_", |name| name.as_str());
        self.name(&Spanned { value, span: name.span }).to_string()
    }

    fn name_line<T: Display>(&mut self, depth: usize, name: &Spanned<T>) {
        emit!(self, depth, "{}", self.name(name));
    }

    /// The first lines of a node. Gives the depth of its contents.
    pub fn node(
        &mut self,
        depth: usize,
        kind: &str,
        span: Span,
        attributes: &[Attribute],
    ) -> usize {
        emit!(self, depth, "{kind} {}", self.at(span));
        self.attributes(depth, attributes);
        depth + 1
    }

    fn constant(&mut self, depth: usize, constant: &Constant) {
        let depth = self.node(depth, "constant", constant.span, &[]);
        let optional = |text: Option<String>| text.map_or("None".into(), |it| format!("Some {it}"));
        match &constant.kind {
            ConstantKind::Integer { text, suffix } => {
                emit!(self, depth, "PConst_int ({text},{})", optional(suffix.map(String::from)));
            }
            ConstantKind::Float { text, suffix } => {
                emit!(self, depth, "PConst_float ({text},{})", optional(suffix.map(String::from)));
            }
            ConstantKind::Char(code) => emit!(self, depth, "PConst_char {code:02x}"),
            ConstantKind::String { bytes, span, delimiter } => {
                let space = if delimiter.is_some() { " " } else { "" };
                let delimiter = optional(delimiter.map(|it| quoted(it.as_bytes()).to_string()));
                let (text, at) = (quoted(bytes), self.at(*span));
                emit!(self, depth, "PConst_string{space}({text},{at},{delimiter})");
            }
        }
    }

    pub fn attributes(&mut self, depth: usize, attributes: &[Attribute]) {
        for attribute in attributes {
            emit!(self, depth + 1, "attribute \"{}\"", attribute.name.value);
            self.payload(depth + 2, &attribute.payload);
        }
    }

    pub fn floating_attribute(&mut self, depth: usize, prefix: &str, attribute: &Attribute) {
        emit!(self, depth, "{prefix}_attribute \"{}\"", attribute.name.value);
        self.payload(depth, &attribute.payload);
    }

    fn extension(&mut self, depth: usize, prefix: &str, node: &Extension, after: &[Attribute]) {
        emit!(self, depth, "{prefix}_extension \"{}\"", node.name.value);
        self.attributes(depth, after);
        self.payload(depth, &node.payload);
    }

    fn payload(&mut self, depth: usize, payload: &Payload) {
        mlc_base::with_stack(|| match payload {
            Payload::Structure(items) => self.list(depth, items, Dump::structure_item),
            Payload::Signature(items) => self.list(depth, items, Dump::signature_item),
            Payload::Type(ty) => self.core_type(depth, ty),
            Payload::Pattern(pattern, guard) => {
                self.pattern(depth, pattern);
                self.guard(depth, guard.as_deref());
            }
        });
    }
}

fn write_span(f: &mut fmt::Formatter, source: &SourceFile, span: Span) -> fmt::Result {
    if span.is_none() {
        return f.write_str("(_none_[0,0+-1]..[0,0+-1]) ghost");
    }
    let location = source.location(span);
    let (start, end) = (location.start, location.end);
    let offsets = |offset: u32, position: mlc_base::Position| {
        let line_start = offset - position.column;
        fmt::from_fn(move |f| write!(f, "[{},{line_start}+{}]", position.line, position.column))
    };
    let end_file = if end.file == start.file { "" } else { &end.file };
    let ghost = if span.ghost { " ghost" } else { "" };
    let (from, to) = (offsets(span.start, start), offsets(span.end, end));
    write!(f, "({}{from}..{end_file}{to}){ghost}", start.file)
}

pub fn rec_flag(flag: RecFlag) -> &'static str {
    match flag {
        RecFlag::Nonrecursive => "Nonrec",
        RecFlag::Recursive => "Rec",
    }
}
