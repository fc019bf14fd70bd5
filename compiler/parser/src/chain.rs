//! Operator precedence, for expressions and patterns, by the shunting-yard method.
//!
//! The grammar hands over operands and operators from left to right. An operator waits on a stack
//! until one that binds less tightly arrives.

use mlc_base::{Span, Symbol};
use mlc_syntax::{Attribute, ClosedFlag, Level, Name, Pattern, PatternKind};

use crate::build::{Annotated, Context, annotate};
use crate::lexer::Token;

/// An expression or a pattern.
pub trait Operand: Annotated + Sized {
    type Prefix;

    fn start(&self) -> u32;
    fn infix(cx: &Context, left: Box<Self>, operator: Token, right: Box<Self>, span: Span) -> Self;
    fn prefix(cx: &Context, operator: Self::Prefix, operand: Box<Self>, span: Span) -> Self;
    fn tuple(elements: Vec<(Option<Symbol>, Self)>, span: Span) -> Self;
}

/// `~label:value`, as an element of a tuple.
pub struct Labelled<T> {
    pub start: u32,
    pub label: Symbol,
    pub value: Box<T>,
}

/// An operator that lacks its right operand.
struct Frame<T: Operand> {
    start: u32,
    level: Level,
    operator: Operator<T>,
}

enum Operator<T: Operand> {
    Infix(Box<T>, Token),
    Prefix(T::Prefix),
    Tuple(Vec<(Option<Symbol>, T)>),
}

/// A chain that ends in an operator.
pub struct Pending<T: Operand>(Vec<Frame<T>>);

/// A chain that ends in an operand.
pub struct Chain<T: Operand> {
    pending: Pending<T>,
    /// None after a labelled element, which goes straight into its tuple.
    last: Option<Box<T>>,
    end: u32,
}

impl<T: Operand> Default for Pending<T> {
    fn default() -> Self {
        Pending(Vec::new())
    }
}

impl<T: Operand> Pending<T> {
    pub fn operand(self, cx: &Context, last: Box<T>) -> Chain<T> {
        Chain { pending: self, last: Some(last), end: cx.end() }
    }

    pub fn prefix(self, start: u32, operator: T::Prefix) -> Self {
        self.push(start, Level::Prefix, Operator::Prefix(operator))
    }

    pub fn start_tuple(self, first: Labelled<T>) -> Self {
        let elements = vec![(Some(first.label), *first.value)];
        self.push(first.start, Level::Comma, Operator::Tuple(elements))
    }

    pub fn labelled(mut self, cx: &Context, next: Labelled<T>) -> Chain<T> {
        let elements = self.open_elements().expect("a comma comes before");
        elements.push((Some(next.label), *next.value));
        Chain { pending: self, last: None, end: cx.end() }
    }

    fn push(mut self, start: u32, level: Level, operator: Operator<T>) -> Self {
        self.0.push(Frame { start, level, operator });
        self
    }

    fn open_elements(&mut self) -> Option<&mut Vec<(Option<Symbol>, T)>> {
        match &mut self.0.last_mut()?.operator {
            Operator::Tuple(elements) => Some(elements),
            _ => None,
        }
    }

    fn close_tuple(&mut self, end: u32) -> Box<T> {
        let Some(Frame { start, operator: Operator::Tuple(elements), .. }) = self.0.pop() else {
            unreachable!("a comma comes before")
        };
        Box::new(T::tuple(elements, Span { start, end, ghost: false }))
    }
}

impl<T: Operand> Chain<T> {
    /// Applies the operators that go before one of level `next`, and gives its left operand.
    fn settle(self, cx: &Context, next: Level) -> (Pending<T>, Box<T>) {
        let Chain { mut pending, last, end } = self;
        let mut operand = last.unwrap_or_else(|| pending.close_tuple(end));
        while let Some(frame) = pending.0.pop_if(|frame| frame.level.goes_before(next)) {
            let span = Span { start: frame.start, end, ghost: false };
            operand = Box::new(match frame.operator {
                Operator::Infix(left, operator) => T::infix(cx, left, operator, operand, span),
                Operator::Prefix(operator) => T::prefix(cx, operator, operand, span),
                Operator::Tuple(mut elements) => {
                    elements.push((None, *operand));
                    T::tuple(elements, span)
                }
            });
        }
        (pending, operand)
    }

    pub fn finish(self, cx: &Context) -> Box<T> {
        self.settle(cx, Level::End).1
    }

    pub fn infix(self, cx: &Context, operator: Token) -> Pending<T> {
        let level = Level::of(cx.text(operator));
        let (pending, left) = self.settle(cx, level);
        pending.push(left.start(), level, Operator::Infix(left, operator))
    }

    pub fn comma(self, cx: &Context) -> Pending<T> {
        if self.last.is_none() {
            return self.pending;
        }
        let (mut pending, element) = self.settle(cx, Level::Comma);
        if pending.open_elements().is_none() {
            let elements = Vec::with_capacity(2);
            pending = pending.push(element.start(), Level::Comma, Operator::Tuple(elements));
        }
        pending.open_elements().expect("just opened").push((None, *element));
        pending
    }

    pub fn attribute(self, cx: &Context, attribute: Box<Attribute>) -> Self {
        let (pending, operand) = self.settle(cx, Level::Attribute);
        pending.operand(cx, annotate(operand, attribute))
    }
}

impl Pending<Pattern> {
    /// Ends a tuple with `..`.
    pub fn open_tuple(mut self, cx: &Context) -> Chain<Pattern> {
        let mut tuple = self.close_tuple(cx.end());
        if let PatternKind::Tuple(_, closed) = &mut tuple.kind {
            *closed = ClosedFlag::Open;
        }
        self.operand(cx, tuple)
    }
}

impl Chain<Pattern> {
    pub fn alias(self, cx: &Context, name: Name) -> Self {
        let (pending, pattern) = self.settle(cx, Level::Alias);
        pending.operand(cx, cx.pattern(pattern.span, PatternKind::Alias(pattern, name)))
    }
}
