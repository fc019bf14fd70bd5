//! Patterns.

use mlc_base::{Span, Symbol};
use mlc_syntax::*;

use super::*;
use crate::chain::Operand;
use crate::lexer::Token;

pub fn variable_pattern(name: Name) -> Pat {
    Box::new(Pattern::new(PatternKind::Var(name), name.span))
}

pub fn respan_pattern(mut pattern: Pat, span: Span) -> Pat {
    pattern.span = span;
    pattern
}

pub fn ghost_pattern(pattern: Pat) -> Pat {
    let span = pattern.span.ghost();
    respan_pattern(pattern, span)
}

fn construction(constructor: Constructor, argument: Option<Pat>) -> PatternKind {
    match constructor {
        Constructor::Named(path) => PatternKind::Construct(path, argument.map(|p| (vec![], p))),
        Constructor::Tag(tag) => PatternKind::Variant(tag.value, argument),
    }
}

impl Element for Pattern {
    fn construct(name: Lid, argument: Option<Pat>, span: Span) -> Pattern {
        Pattern::new(construction(Constructor::Named(name), argument), span)
    }

    fn span_mut(&mut self) -> &mut Span {
        &mut self.span
    }
}

impl Operand for Pattern {
    type Prefix = Box<Constructor>;

    fn start(&self) -> u32 {
        self.span.start
    }

    fn infix(cx: &Context, left: Pat, operator: Token, right: Pat, span: Span) -> Pattern {
        match operator.kind {
            TokenKind::Bar => Pattern::new(PatternKind::Or(left, right), span),
            _ => Pattern::cons(cx.name(operator), *left, *right, span),
        }
    }

    fn prefix(_: &Context, constructor: Box<Constructor>, operand: Pat, span: Span) -> Pattern {
        Pattern::new(construction(*constructor, Some(operand)), span)
    }

    fn tuple(elements: Vec<(Option<Symbol>, Pattern)>, span: Span) -> Pattern {
        Pattern::new(PatternKind::Tuple(elements, ClosedFlag::Closed), span)
    }
}

impl Context<'_> {
    pub fn pattern(&self, start: impl Start, kind: PatternKind) -> Pat {
        Box::new(Pattern::new(kind, self.since(start)))
    }

    /// A pattern that starts with a keyword.
    pub fn led_pattern(&self, lead: Box<Lead>, kind: PatternKind) -> Pat {
        let pattern = prepend_attributes(lead.attributes, self.pattern(lead.start, kind));
        let Some(name) = lead.extension else { return pattern };
        let payload = Payload::Pattern(ghost_pattern(pattern), None);
        self.pattern(lead.start, PatternKind::Extension(Box::new(Extension { name, payload })))
    }

    pub fn typed_pattern(&self, pattern: Pat, ty: Type) -> Pat {
        self.pattern(pattern.span, PatternKind::Constraint(pattern, ty))
    }

    pub fn constructed_pattern(&self, constructor: Constructor, argument: Option<Pat>) -> Pat {
        self.pattern(constructor.start(), construction(constructor, argument))
    }

    /// `C (type a b) argument`
    pub fn existential_pattern(
        &self,
        constructor: Constructor,
        types: Vec<Name>,
        argument: Pat,
    ) -> Fallible<Pat> {
        match constructor {
            Constructor::Named(path) => {
                Ok(self.pattern(path.span, PatternKind::Construct(path, Some((types, argument)))))
            }
            Constructor::Tag(_) => {
                fail(syntax_error(types[0].span, "a polymorphic variant has no existential types"))
            }
        }
    }

    pub fn unpack_pattern(
        &self,
        lead: Box<Lead>,
        name: OptionalName,
        ty: Option<Box<PackageType>>,
    ) -> Pat {
        let unpack = PatternKind::Unpack(name);
        let kind = match ty {
            Some(ty) => {
                PatternKind::Constraint(Box::new(Pattern::new(unpack, name.span)), package(ty))
            }
            None => unpack,
        };
        self.led_pattern(lead, kind)
    }

    pub fn open_pattern(&self, module: Lid, pattern: Pat) -> Pat {
        self.pattern(module.span, PatternKind::Open(module, pattern))
    }

    /// `label : ty = pattern`, where both the type and the pattern may be left out.
    pub fn field_pattern(
        &self,
        label: Lid,
        ty: Option<(Token, Type)>,
        pattern: Option<Pat>,
    ) -> Box<(Lid, Pattern)> {
        let is_punned = pattern.is_none();
        let mut pattern = pattern.unwrap_or_else(|| variable_pattern(last_name(&label)));
        if let Some((colon, ty)) = ty {
            let start = if is_punned { label.span.start } else { colon.start };
            pattern = self.pattern(start, PatternKind::Constraint(pattern, ty));
        }
        Box::new((if is_punned { ghost(label) } else { label }, *pattern))
    }
}
