//! Expressions.

use mlc_base::{Span, Spanned, Symbol};
use mlc_syntax::*;

use super::*;
use crate::chain::Operand;
use crate::lexer::Token;

pub type Argument = (ArgLabel, Expr);
pub type Application = (Expr, Vec<(ArgLabel, Expression)>);

/// A `match`, `try` or `function`, with the cases read so far.
pub struct Matcher {
    lead: Box<Lead>,
    subject: Subject,
    cases: Vec<Case>,
}

pub enum Subject {
    Match(Expr),
    Try(Expr),
    Argument,
}

/// A case up to its `->`.
pub struct Arm {
    pub pattern: Pat,
    pub guard: Option<Expr>,
}

impl Matcher {
    pub fn new(lead: Box<Lead>, subject: Subject) -> Box<Matcher> {
        Box::new(Matcher { lead, subject, cases: Vec::new() })
    }

    pub fn with(mut self: Box<Self>, case: Case) -> Box<Matcher> {
        self.cases = push(self.cases, case);
        self
    }
}

impl Arm {
    fn case(self, body: Expr) -> Case {
        Case { pattern: *self.pattern, guard: self.guard, body: *body }
    }
}

pub fn add_case(head: Box<Matcher>, arm: Arm, body: Expr) -> Box<Matcher> {
    head.with(arm.case(body))
}

pub fn refutation(pattern: Pat, dot: Token) -> Box<Case> {
    Box::new(Arm { pattern, guard: None }.case(boxed(ExpressionKind::Unreachable, dot.span())))
}

pub fn boxed(kind: ExpressionKind, span: Span) -> Expr {
    Box::new(Expression::new(kind, span))
}

pub fn identifier(path: Lid) -> Expr {
    let span = path.span;
    boxed(ExpressionKind::Ident(path), span)
}

pub fn variable(name: Name) -> Expr {
    identifier(unqualified(name))
}

/// Extends the span of `expression` to its brackets.
pub fn respan(mut expression: Expr, span: Span) -> Expr {
    if expression.inner_span.ghost {
        expression.inner_span = span;
    }
    expression.span = span;
    expression
}

pub fn constrained(expression: Expr, constraint: TypeConstraint, span: Span) -> Expr {
    match constraint {
        TypeConstraint::Constraint(ty) => boxed(ExpressionKind::Constraint(expression, ty), span),
        TypeConstraint::Coerce(from, to) => {
            boxed(ExpressionKind::Coerce(expression, from, to), span)
        }
    }
}

pub fn unbox_argument((label, value): Argument) -> (ArgLabel, Expression) {
    (label, *value)
}

pub fn apply(function: Expr, arguments: impl IntoIterator<Item = Expr>) -> ExpressionKind {
    let arguments = arguments.into_iter().map(|argument| (ArgLabel::Nolabel, *argument));
    ExpressionKind::Apply(function, arguments.collect())
}

/// What lists are made of: expressions or patterns.
pub trait Element: Operand {
    fn construct(name: Lid, argument: Option<Box<Self>>, span: Span) -> Self;
    fn span_mut(&mut self) -> &mut Span;

    fn cons(operator: Name, head: Self, tail: Self, span: Span) -> Self {
        let pair = Self::tuple(vec![(None, head), (None, tail)], span.ghost());
        Self::construct(unqualified(operator), Some(Box::new(pair)), span)
    }
}

/// `[a; b]` is `a :: b :: []`. The elements come last first.
pub fn list<T: Element>(opening: Token, elements: Vec<Box<T>>, closing: Token) -> Box<T> {
    let end = closing.span().ghost();
    let nil = T::construct(unqualified(Spanned { value: "[]".into(), span: end }), None, end);
    let cons = Symbol::new("::");
    let mut list = elements.into_iter().fold(nil, |tail, head| {
        let span = Span { start: head.start(), ..end };
        T::cons(Spanned { value: cons, span }, *head, tail, span)
    });
    *list.span_mut() = opening.span().to(end);
    Box::new(list)
}

impl Element for Expression {
    fn construct(name: Lid, argument: Option<Expr>, span: Span) -> Expression {
        Expression::new(ExpressionKind::Construct(name, argument), span)
    }

    fn span_mut(&mut self) -> &mut Span {
        &mut self.span
    }
}

impl Operand for Expression {
    type Prefix = Token;

    fn start(&self) -> u32 {
        self.span.start
    }

    fn infix(cx: &Context, left: Expr, operator: Token, right: Expr, span: Span) -> Expression {
        match operator.kind {
            TokenKind::ColonColon => Expression::cons(cx.name(operator), *left, *right, span),
            _ => Expression::new(apply(variable(cx.name(operator)), [left, right]), span),
        }
    }

    /// A sign is folded into a number that follows it.
    fn prefix(cx: &Context, sign: Token, mut operand: Expr, span: Span) -> Expression {
        let text = cx.symbol(sign);
        if let ExpressionKind::Constant(constant) = &mut operand.kind
            && operand.attributes.is_empty()
            && let (ConstantKind::Float { .. }, _)
            | (ConstantKind::Integer { .. }, TokenKind::Minus | TokenKind::Plus) =
                (&constant.kind, sign.kind)
        {
            if text.starts_with('-') {
                negate(&mut constant.kind);
            }
            constant.span = span;
            return Expression::new(operand.kind, span);
        }
        let function = variable(Spanned { value: format!("~{text}").into(), span: sign.span() });
        Expression::new(apply(function, [operand]), span)
    }

    fn tuple(elements: Vec<(Option<Symbol>, Expression)>, span: Span) -> Expression {
        Expression::new(ExpressionKind::Tuple(elements), span)
    }
}

impl Context<'_> {
    pub fn expr(&self, start: impl Start, kind: ExpressionKind) -> Expr {
        boxed(kind, self.since(start))
    }

    /// An expression that starts with a keyword.
    pub fn led(&self, lead: Box<Lead>, kind: ExpressionKind) -> Expr {
        let expression = self.expr(lead.start, kind);
        self.decorated(*lead, expression)
    }

    pub fn decorated(&self, lead: Lead, expression: Expr) -> Expr {
        self.extended(lead.extension, prepend_attributes(lead.attributes, expression))
    }

    fn extended(&self, extension: Option<Name>, mut expression: Expr) -> Expr {
        let Some(name) = extension else { return expression };
        let span = expression.span;
        expression.span.ghost = true;
        let payload = evaluated(expression);
        boxed(ExpressionKind::Extension(Box::new(Extension { name, payload })), span)
    }

    pub fn block(&self, lead: Box<Lead>, body: Expr) -> Expr {
        let body = respan(body, self.since(lead.start));
        self.decorated(*lead, body)
    }

    pub fn empty_block(&self, lead: Box<Lead>) -> Expr {
        let unit = unqualified(self.located(lead.start, "()".into()));
        self.led(lead, ExpressionKind::Construct(unit, None))
    }

    pub fn sequence(&self, first: Expr, extension: Option<Name>, rest: Expr) -> Expr {
        self.extended(extension, self.expr(first.span, ExpressionKind::Sequence(first, rest)))
    }

    pub fn conditional(&self, head: (Box<Lead>, Expr), yes: Expr, no: Option<Expr>) -> Expr {
        self.led(head.0, ExpressionKind::IfThenElse(head.1, yes, no))
    }

    pub fn last_case(&self, head: Box<Matcher>, arm: Arm, body: Expr) -> Expr {
        self.finish_cases(head, Box::new(arm.case(body)))
    }

    pub fn finish_cases(&self, head: Box<Matcher>, last: Box<Case>) -> Expr {
        let Matcher { lead, subject, cases } = *head.with(*last);
        let kind = match subject {
            Subject::Match(value) => ExpressionKind::Match(value, cases),
            Subject::Try(body) => ExpressionKind::Try(body, cases),
            Subject::Argument => {
                let cases =
                    FunctionCases { cases, span: self.since(lead.start), attributes: vec![] };
                ExpressionKind::Function(vec![], None, FunctionBody::Cases(Box::new(cases)))
            }
        };
        self.led(lead, kind)
    }

    pub fn application(&self, (function, arguments): Application) -> Expr {
        self.expr(function.span, ExpressionKind::Apply(function, arguments))
    }

    pub fn prefixed(&self, operator: Token, operand: Expr) -> Expr {
        self.expr(operator, apply(variable(self.name(operator)), [operand]))
    }

    pub fn hash_application(&self, left: Expr, operator: Token, right: Expr) -> Expr {
        self.expr(left.span, apply(variable(self.name(operator)), [left, right]))
    }

    pub fn constructed(&self, constructor: Constructor, argument: Option<Expr>) -> Expr {
        let start = constructor.start();
        match constructor {
            Constructor::Named(path) => self.expr(start, ExpressionKind::Construct(path, argument)),
            Constructor::Tag(tag) => self.expr(start, ExpressionKind::Variant(tag.value, argument)),
        }
    }

    /// `M.(body)`
    pub fn open_expression(&self, path: Lid, body: Expr) -> Expr {
        let span = path.span;
        let module = ModuleExpr { kind: ModuleExprKind::Ident(path), span, attributes: vec![] };
        self.expr(span, ExpressionKind::Open(open_infos(module, OverrideFlag::Fresh, span), body))
    }

    /// `M.[a]`, `M.{ x }` and the like.
    pub fn open_brackets(&self, path: Lid, mut body: Expr) -> Expr {
        if let ExpressionKind::Override(_) = body.kind {
            body = respan(body, self.since(path.span));
        }
        self.open_expression(path, body)
    }

    /// `label : ty = value`, where both the type and the value may be left out.
    pub fn field(
        &self,
        (label, constraint): (Lid, Option<(u32, TypeConstraint)>),
        value: Option<Expr>,
    ) -> Box<(Lid, Expression)> {
        let is_punned = value.is_none();
        let mut value = value.unwrap_or_else(|| variable(last_name(&label)));
        if let Some((colon, constraint)) = constraint {
            let start = if is_punned { label.span.start } else { colon };
            value = constrained(value, constraint, self.since(start));
        }
        Box::new((if is_punned { ghost(label) } else { label }, *value))
    }
}
