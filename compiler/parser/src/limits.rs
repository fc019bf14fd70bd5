//! The limits on the size and the nesting of a source file.

use mlc_base::{Diagnostic, Span, with_stack};
use mlc_syntax::visit::{self, Visitor};
use mlc_syntax::*;

use crate::Result;
use crate::build::File;
use crate::lexer::Token;

pub const MAX_SOURCE_BYTES: usize = 1 << 30;
pub const MAX_TOKENS: usize = 16_000_000;
/// In levels of the tree. An element of a list takes two, and an operator or a `let` one.
const MAX_DEPTH: usize = 1_000_000;
const MAX_LEVELS_PER_TOKEN: usize = 3;

fn too_deep(span: Span) -> Box<Diagnostic> {
    let first_byte = Span { end: span.start + 1, ..span };
    Diagnostic::error(first_byte, format!("This is nested over the limit of {MAX_DEPTH} levels"))
        .hint("Split it into several definitions, or write a long list as an array.")
}

/// Refuses the worst inputs before a tree is built for them.
pub fn check_brackets(tokens: &[Token]) -> Result<()> {
    use TokenKind::*;
    // For each open bracket, the run of links that it interrupts.
    let mut open: Vec<(TokenKind, usize)> = Vec::new();
    let mut links = 0;
    for token in tokens {
        let in_list = matches!(open.last(), Some((LBracket, _)));
        match token.kind {
            LParen | LBracket | LBracketBar | LBrace => {
                open.push((token.kind, std::mem::take(&mut links)))
            }
            RParen | RBracket | BarRBracket | RBrace => {
                links = open.pop().map_or(0, |outer| outer.1)
            }
            ColonColon if !in_list => links += 1,
            Semi if in_list => links += 1,
            Lident | Uident | Integer | Float | Char | String | Dot => {}
            _ if in_list => {}
            _ => links = 0,
        }
        if open.len().max(links) > MAX_DEPTH {
            return Err(too_deep(token.span()));
        }
    }
    Ok(())
}

pub fn check_depth(file: &File, token_count: usize) -> Result<()> {
    let mut gauge = Gauge { depth: 0, too_deep: None };
    match file {
        _ if token_count * MAX_LEVELS_PER_TOKEN < MAX_DEPTH => {}
        File::Implementation(items) => gauge.structure(items),
        File::Interface(items) => gauge.signature(items),
    }
    gauge.too_deep.map_or(Ok(()), |span| Err(too_deep(span)))
}

struct Gauge {
    depth: usize,
    too_deep: Option<Span>,
}

impl Gauge {
    fn descend(&mut self, span: Span, visit: impl FnOnce(&mut Gauge)) {
        if self.depth == MAX_DEPTH {
            self.too_deep.get_or_insert(span);
        } else if self.too_deep.is_none() {
            self.depth += 1;
            with_stack(|| visit(self));
            self.depth -= 1;
        }
    }
}

macro_rules! measured {
    ($($name:ident: $node:ty,)*) => {$(
        fn $name(&mut self, node: &$node) {
            self.descend(node.span, |gauge| visit::$name(gauge, node));
        }
    )*};
}

impl Visitor for Gauge {
    measured! {
        expression: Expression,
        pattern: Pattern,
        core_type: CoreType,
        module_expr: ModuleExpr,
        module_type: ModuleType,
        class_expr: ClassExpr,
        class_type: ClassType,
    }

    fn attribute(&mut self, node: &Attribute) {
        self.descend(node.span, |gauge| gauge.payload(&node.payload));
    }

    fn extension(&mut self, node: &Extension) {
        self.descend(node.name.span, |gauge| gauge.payload(&node.payload));
    }

    fn path(&mut self, path: &Lid) {
        self.descend(path.span, |gauge| match &path.value {
            Longident::Ident(_) => {}
            Longident::Dot(prefix, _) => gauge.path(prefix),
            Longident::Apply(functor, argument) => {
                gauge.path(functor);
                gauge.path(argument);
            }
        });
    }

    fn module_path(&mut self, path: &Lid) {
        self.path(path);
    }
}
