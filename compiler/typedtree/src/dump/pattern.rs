//! Patterns and constants, for `-dtypedtree`.

use mlc_base::{Ident, with_stack};
use mlc_syntax::dump::Outline;
use mlc_syntax::emit;
use mlc_syntax::spelling::quoted;

use super::{Printer, ident};
use crate::{Constant, Pattern, PatternKind};

pub(super) fn constant(constant: &Constant) -> String {
    match constant {
        Constant::Int(value) => format!("Const_int {value}"),
        Constant::Char(code) => format!("Const_char {code:02x}"),
        Constant::String(bytes) => format!("Const_string({})", quoted(bytes)),
        Constant::Float(literal) => format!("Const_float {}", literal.text),
        Constant::Int32(value) => format!("Const_int32 {value}"),
        Constant::Int64(value) => format!("Const_int64 {value}"),
        Constant::Nativeint(value) => format!("Const_nativeint {value}"),
    }
}

impl Printer<'_> {
    pub(super) fn pattern(&mut self, depth: usize, node: &Pattern) {
        use PatternKind::*;
        let depth = self.node(depth, "pattern", node.span);
        let head = match &node.kind {
            Any => "any".into(),
            Var(name) => format!("var {}", self.binder(*name, node)),
            Alias(_, name) => format!("alias {}", self.binder(*name, node)),
            Constant(value) => format!("constant {}", constant(value)),
            Tuple(_) => "tuple".into(),
            Construct(constructor, _) => format!("construct \"{}\"", constructor.name),
            Variant(tag, _) => format!("variant \"{tag}\""),
            Record(..) => "record".into(),
            Array(kind, _) => format!("array {kind:?}"),
            Or(_) => "or".into(),
            Lazy(_) => "lazy".into(),
            Exception(_) => "exception".into(),
        };
        emit!(self, depth, "Tpat_{head}");
        with_stack(|| match &node.kind {
            Tuple(items) | Construct(_, items) | Array(_, items) => {
                self.list(depth, items, Self::pattern)
            }
            Variant(_, argument) => self.option(depth, argument.as_deref(), Self::pattern),
            Record(record, fields) => self.list(depth, fields, |printer, depth, (index, field)| {
                printer.string(depth, &record.fields[*index].name);
                printer.pattern(depth + 1, field);
            }),
            _ => node.for_each_child(|child| self.pattern(depth, child)),
        });
    }

    fn binder(&mut self, name: Ident, pattern: &Pattern) -> String {
        let ty = self.types.show_type(pattern.env, pattern.ty);
        format!("\"{}\" : {}", ident(name), ty.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}
