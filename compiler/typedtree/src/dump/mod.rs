//! `-dtypedtree`: the tree node by node, under ocamlopt's names, with the type of each variable.
//!
//! Each method takes the depth of indentation of the node that it prints.

mod class;
mod expression;
mod module;
mod pattern;

use std::fmt;

use mlc_base::{Ident, SourceFile, Span};
use mlc_syntax::dump::{Dump, Outline};
use mlc_syntax::emit;
use mlc_types::{Env, Path, PathKind, Signature, Types};

use crate::Structure;

/// Prints locations only if there is a `source`.
pub fn dump_structure(
    types: &mut Types,
    structure: &Structure,
    source: Option<&SourceFile>,
) -> String {
    let mut printer = Printer { dump: Dump::new(source), types };
    printer.list(0, &structure.items, Printer::structure_item);
    printer.dump.finish()
}

/// The items of an interface, whose names are those of `env`.
pub fn dump_signature(types: &mut Types, env: Env, signature: &Signature) -> String {
    let (items, env) = (types.items(signature), types.add_signature(env, signature));
    let mut printer = Printer { dump: Dump::new(None), types };
    printer.list(0, &items, |printer, depth, item| printer.declaration(depth, "Tsig", env, item));
    printer.dump.finish()
}

struct Printer<'a> {
    dump: Dump<'a>,
    types: &'a mut Types,
}

impl Outline for Printer<'_> {
    fn write_line(&mut self, depth: usize, line: fmt::Arguments) {
        self.dump.write_line(depth, line);
    }
}

fn ident(ident: Ident) -> String {
    if ident.is_unit() {
        format!("{}!", ident.name)
    } else {
        format!("{}/{}", ident.name, ident.stamp)
    }
}

fn optional_ident(name: Option<Ident>) -> String {
    name.map_or("_".into(), ident)
}

impl Printer<'_> {
    /// The first line of a node. Gives the depth of its contents.
    fn node(&mut self, depth: usize, kind: &str, span: Span) -> usize {
        self.dump.node(depth, kind, span, &[])
    }

    fn path(&self, path: Path) -> String {
        mlc_base::with_stack(|| match self.types.path_kind(path) {
            PathKind::Ident(name) => ident(name),
            PathKind::Dot(parent, name) => format!("{}.{name}", self.path(parent)),
            _ => self.types.path_name(path),
        })
    }

    fn lines(&mut self, depth: usize, text: &str) {
        text.lines().for_each(|line| emit!(self, depth, "{line}"));
    }
}
