//! Attributes, extensions, and the short forms of both that follow a keyword.

use mlc_syntax::*;

use super::{Context, Expr};
use crate::lexer::Token;

/// The `%name [@attribute]` after a keyword.
pub struct Decoration {
    pub extension: Option<Name>,
    pub attributes: Attributes,
}

/// The keyword that starts a form, with its decoration.
pub struct Lead {
    pub start: u32,
    pub extension: Option<Name>,
    pub attributes: Attributes,
    /// Whether the keyword is `and`.
    pub continues: bool,
}

impl Lead {
    pub fn new(keyword: Token, Decoration { extension, attributes }: Decoration) -> Box<Lead> {
        Box::new(Lead { start: keyword.start, extension, attributes, continues: false })
    }

    pub fn continued(keyword: Token, attributes: Attributes) -> Box<Lead> {
        Box::new(Lead { start: keyword.start, extension: None, attributes, continues: true })
    }
}

pub trait Annotated {
    fn attributes(&mut self) -> &mut Attributes;
}

macro_rules! annotated {
    ($($node:ty),*) => {$(
        impl Annotated for $node {
            fn attributes(&mut self) -> &mut Attributes {
                &mut self.attributes
            }
        }
    )*};
}

annotated!(Expression, Pattern, CoreType, ModuleExpr, ModuleType);
annotated!(ClassExpr, ClassType, ClassField, ClassTypeField);

pub fn annotate<T: Annotated>(mut node: Box<T>, attribute: Box<Attribute>) -> Box<T> {
    node.attributes().push(*attribute);
    node
}

pub fn prepend_attributes<T: Annotated>(attributes: Attributes, mut node: Box<T>) -> Box<T> {
    if !attributes.is_empty() {
        node.attributes().splice(..0, attributes);
    }
    node
}

/// The payload that is just `expression`.
pub fn evaluated(expression: Expr) -> Payload {
    let span = expression.span;
    let item = StructureItem { kind: StructureItemKind::Eval(expression, vec![]), span };
    Payload::Structure(vec![item])
}

impl Context<'_> {
    pub fn dotted_name(&self, prefix: Name, word: Token) -> Name {
        self.located(prefix.span, format!("{}.{}", prefix.value, self.symbol(word)).into())
    }

    pub fn attribute(&self, opening: Token, body: Box<Extension>) -> Box<Attribute> {
        Box::new(Attribute { name: body.name, payload: body.payload, span: self.since(opening) })
    }

    pub fn floating_attribute(&self, opening: Token, body: Box<Extension>) -> Box<Attribute> {
        self.lexed.docs.mark_neighbours(self.since(opening));
        self.attribute(opening, body)
    }

    pub fn quoted_extension(&self, token: Token) -> Box<Extension> {
        let literal = &self.lexed.strings[token.value as usize];
        let constant = Constant { kind: literal.constant(), span: literal.span };
        let string = Expression::new(ExpressionKind::Constant(constant), token.span().ghost());
        let name = literal.extension.expect("the token is a quoted extension");
        Box::new(Extension { name, payload: evaluated(Box::new(string)) })
    }
}
