//! `-dsource`: the tree as OCaml text, which parses back to the same tree.
//!
//! Text is put together from pieces that implement `Print`: strings, layout marks, nodes, and
//! the combinators of this file.

mod classes;
mod expressions;
mod modules;
mod patterns;
mod types;

use mlc_base::pretty::{Layout, Printer};
use mlc_base::{Symbol, with_stack};

use crate::spelling::{identifier, quoted, quoted_char};
use crate::*;

pub fn structure_source(items: &[StructureItem]) -> String {
    laid_out(modules::structure(items))
}

pub fn signature_source(items: &[SignatureItem]) -> String {
    laid_out(joined(items, LINE))
}

fn laid_out(items: impl Print) -> String {
    let mut printer = Printer::new();
    (VERTICAL, items, END).print(&mut printer);
    printer.finish() + "\n"
}

trait Print {
    fn print(&self, p: &mut Printer);
}

/// Prints its pieces one after the other.
macro_rules! put {
    ($p:expr, $($piece:expr),+ $(,)?) => {{ $($piece.print($p);)+ }};
}
use put;

#[derive(Clone, Copy)]
enum Mark {
    Open(Layout, isize),
    Close,
    Break(isize),
    Line,
}

/// Opens a box that fills its lines.
const FILL: Mark = Mark::Open(Layout::Hov, 2);
/// Opens a box that breaks at all its spaces or at none.
const ALIGN: Mark = Mark::Open(Layout::Hv, 0);
const VERTICAL: Mark = Mark::Open(Layout::V, 0);
const END: Mark = Mark::Close;
const SPACE: Mark = Mark::Break(0);
const INDENT: Mark = Mark::Break(2);
const LINE: Mark = Mark::Line;

impl Print for Mark {
    fn print(&self, p: &mut Printer) {
        match *self {
            Mark::Open(layout, indent) => p.open(layout, indent),
            Mark::Close => p.close(),
            Mark::Break(offset) => p.break_hint(1, offset),
            Mark::Line => p.newline(),
        };
    }
}

impl Print for str {
    fn print(&self, p: &mut Printer) {
        p.text(self);
    }
}

impl<T: Print + ?Sized> Print for &T {
    fn print(&self, p: &mut Printer) {
        (**self).print(p);
    }
}

impl<T: Print> Print for Box<T> {
    fn print(&self, p: &mut Printer) {
        (**self).print(p);
    }
}

impl<T: Print> Print for Option<T> {
    fn print(&self, p: &mut Printer) {
        self.iter().for_each(|piece| piece.print(p));
    }
}

macro_rules! tuples {
    ($(($($piece:ident $index:tt),+))*) => {$(
        impl<$($piece: Print),+> Print for ($($piece,)+) {
            fn print(&self, p: &mut Printer) {
                put!(p, $(self.$index),+);
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

/// A piece that a function prints.
struct By<F: Fn(&mut Printer)>(F);

impl<F: Fn(&mut Printer)> Print for By<F> {
    fn print(&self, p: &mut Printer) {
        with_stack(|| (self.0)(p));
    }
}

fn shown(text: impl std::fmt::Display) -> impl Print {
    By(move |p| write!(p, "{text}"))
}

fn joined(pieces: impl IntoIterator<Item: Print> + Clone, separator: impl Print) -> impl Print {
    By(move |p| {
        for (index, piece) in pieces.clone().into_iter().enumerate() {
            put!(p, (index > 0).then_some(&separator), piece);
        }
    })
}

/// Each of the pieces, after a `prefix` of its own.
fn each(prefix: impl Print, pieces: impl IntoIterator<Item: Print> + Clone) -> impl Print {
    By(move |p| pieces.clone().into_iter().for_each(|piece| put!(p, prefix, piece)))
}

fn after(prefix: impl Print, piece: Option<impl Print>) -> impl Print {
    piece.map(|piece| (prefix, piece))
}

fn bracketed_if(needed: bool, piece: impl Print) -> impl Print {
    (needed.then_some("("), piece, needed.then_some(")"))
}

/// The members of a recursive group, each given its keyword.
fn group<'a, T, P: Print>(
    first: impl Print,
    members: &'a [T],
    member: impl Fn(&'a T) -> P,
) -> impl Print {
    By(move |p| {
        put!(p, VERTICAL, FILL, first, " ");
        put!(p, joined(members.iter().map(&member), (END, LINE, FILL, "and ")), END, END);
    })
}

/// The inside of `struct ... end` and its kin.
fn block(opening: impl Print, items: impl Print) -> impl Print {
    (ALIGN, opening, (INDENT, ALIGN, items, END), (SPACE, "end"), END)
}

/// Any name, in the form that it takes outside an operator's place.
impl Print for Symbol {
    fn print(&self, p: &mut Printer) {
        let starts_word = self.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let is_word = starts_word && self.chars().all(|c| c.is_alphanumeric() || "_'".contains(c));
        match self.as_str() {
            "()" | "[]" => put!(p, self.as_str()),
            _ if is_word => put!(p, shown(identifier(self))),
            operator => put!(p, "( ", operator, " )"),
        }
    }
}

impl Print for Name {
    fn print(&self, p: &mut Printer) {
        self.value.print(p);
    }
}

impl Print for OptionalName {
    fn print(&self, p: &mut Printer) {
        put!(p, self.value.map_or("_", Symbol::as_str));
    }
}

impl Print for Lid {
    fn print(&self, p: &mut Printer) {
        with_stack(|| match &self.value {
            Longident::Ident(name) => put!(p, name),
            Longident::Dot(prefix, name) => put!(p, prefix, ".", name),
            Longident::Apply(functor, argument) => put!(p, functor, "(", argument, ")"),
        });
    }
}

/// `true` and `false` are keywords, except as constructors.
fn constructor(path: &Lid) -> impl Print {
    By(move |p| match path.value.as_ident() {
        Some(name) => put!(p, constructor_name(name)),
        None => put!(p, path),
    })
}

fn constructor_name(name: Symbol) -> impl Print {
    By(move |p| match name.as_str() {
        "true" | "false" => put!(p, name.as_str()),
        _ => put!(p, name),
    })
}

impl Print for Constant {
    fn print(&self, p: &mut Printer) {
        match &self.kind {
            ConstantKind::Integer { text, suffix } | ConstantKind::Float { text, suffix } => {
                put!(p, &**text, suffix.map(shown));
            }
            ConstantKind::Char(code) => put!(p, shown(quoted_char(*code))),
            ConstantKind::String { bytes, delimiter, .. } => {
                match (delimiter, str::from_utf8(bytes)) {
                    (Some(id), Ok(text)) if !text.contains('\r') => {
                        put!(p, "{", id.as_str(), "|", text, "|", id.as_str(), "}")
                    }
                    _ => put!(p, shown(quoted(bytes))),
                }
            }
        }
    }
}

impl Print for PrivateFlag {
    fn print(&self, p: &mut Printer) {
        put!(p, (*self == PrivateFlag::Private).then_some("private "));
    }
}

impl Print for MutableFlag {
    fn print(&self, p: &mut Printer) {
        put!(p, (*self == MutableFlag::Mutable).then_some("mutable "));
    }
}

impl Print for VirtualFlag {
    fn print(&self, p: &mut Printer) {
        put!(p, (*self == VirtualFlag::Virtual).then_some("virtual "));
    }
}

/// With the space that ends the keyword.
impl Print for OverrideFlag {
    fn print(&self, p: &mut Printer) {
        put!(p, if *self == OverrideFlag::Override { "! " } else { " " });
    }
}

fn annotation<'a>(opening: &'a str, name: &'a Name, payload: &'a Payload) -> impl Print {
    By(move |p| {
        put!(p, FILL, opening, name.value.as_str());
        match payload {
            Payload::Structure(items) if items.is_empty() => {}
            Payload::Structure(items) => put!(p, SPACE, ALIGN, modules::structure(items), END),
            Payload::Signature(items) => put!(p, " :", each(SPACE, items)),
            Payload::Type(ty) => put!(p, " :", SPACE, ty, " "),
            Payload::Pattern(pattern, guard) => {
                put!(p, " ?", SPACE, pattern, after((SPACE, "when "), guard.as_ref()));
            }
        }
        put!(p, "]", END);
    })
}

fn attribute_list<'a>(opening: &'a str, list: &'a [Attribute]) -> impl Print {
    each(SPACE, list.iter().map(move |it| annotation(opening, &it.name, &it.payload)))
}

fn attributes(list: &[Attribute]) -> impl Print {
    attribute_list("[@", list)
}

fn item_attributes(list: &[Attribute]) -> impl Print {
    attribute_list("[@@", list)
}

/// `((node) [@attribute])`, or the bare node if there is none.
fn attributed(list: &[Attribute], node: impl Print) -> impl Print {
    let any = !list.is_empty();
    bracketed_if(any, (bracketed_if(any, node), attributes(list)))
}

impl Print for Extension {
    fn print(&self, p: &mut Printer) {
        put!(p, annotation("[%", &self.name, &self.payload));
    }
}

fn item_extension(extension: &Extension) -> impl Print {
    annotation("[%%", &extension.name, &extension.payload)
}

/// As an item of its own.
impl Print for Attribute {
    fn print(&self, p: &mut Printer) {
        put!(p, annotation("[@@@", &self.name, &self.payload));
    }
}
