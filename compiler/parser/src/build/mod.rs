//! The actions of the grammar: they make the nodes of the tree, and desugar as ocamlopt does.

// The parser's stack holds boxes, to stay small, and the actions take them as they are.
#![allow(clippy::boxed_local, clippy::vec_box)]

mod attributes;
mod bindings;
mod classes;
mod declarations;
mod expressions;
mod indexing;
mod items;
mod modules;
mod names;
mod patterns;
mod types;

use std::cell::Cell;

use mlc_base::{Diagnostic, Span, Spanned};
use mlc_syntax::*;

pub use self::{
    attributes::*, bindings::*, classes::*, declarations::*, expressions::*, indexing::*, items::*,
    modules::*, names::*, patterns::*, types::*,
};
use crate::Options;
use crate::lexer::{Lexed, Token};

pub type Expr = Box<Expression>;
pub type Pat = Box<Pattern>;
pub type Type = Box<CoreType>;

pub type Failure = Box<Diagnostic>;
pub type ParseError = lalrpop_util::ParseError<u32, Token, Failure>;
pub type Fallible<T> = Result<T, ParseError>;

pub enum File {
    Implementation(Structure),
    Interface(Signature),
}

/// What actions know of the file, and of how far the parser has read.
pub struct Context<'a> {
    source: &'a [u8],
    lexed: &'a Lexed,
    options: &'a Options,
    /// The index of the token that the parser has looked at but not consumed.
    lookahead: Cell<usize>,
}

/// What a span may start from.
pub trait Start {
    fn offset(self) -> u32;
}

impl Start for u32 {
    fn offset(self) -> u32 {
        self
    }
}

impl Start for Token {
    fn offset(self) -> u32 {
        self.start
    }
}

impl Start for Span {
    fn offset(self) -> u32 {
        self.start
    }
}

impl<'a> Context<'a> {
    pub fn new(source: &'a [u8], lexed: &'a Lexed, options: &'a Options) -> Context<'a> {
        Context { source, lexed, options, lookahead: Cell::new(0) }
    }

    /// The parser's input, which keeps track of its progress.
    pub fn tokens(&self) -> impl Iterator<Item = Result<(u32, Token, u32), Failure>> {
        let tokens = self.lexed.tokens.iter().enumerate().map(|(index, &token)| {
            self.lookahead.set(index);
            Ok((token.start, token, token.end))
        });
        tokens.chain(self.lexed.error.clone().map(Err))
    }

    pub fn lookahead(&self) -> Token {
        self.lexed.tokens[self.lookahead.get()]
    }

    /// The end of the rule being reduced. Unlike `@R`, it is right when the last symbol is empty.
    pub fn end(&self) -> u32 {
        self.lexed.tokens[self.lookahead.get() - 1].end
    }

    pub fn since(&self, start: impl Start) -> Span {
        Span { start: start.offset(), end: self.end(), ghost: false }
    }

    /// The place of something that is left out.
    pub fn here(&self) -> Span {
        self.since(self.end()).ghost()
    }

    pub fn located<T>(&self, start: impl Start, value: T) -> Spanned<T> {
        Spanned { value, span: self.since(start) }
    }

    pub fn text(&self, token: Token) -> &'a [u8] {
        &self.source[token.start as usize..token.end as usize]
    }
}

fn syntax_error(span: Span, problem: &str) -> Failure {
    Diagnostic::error(span, format!("Syntax error: {problem}"))
}

fn fail<T>(error: Failure) -> Fallible<T> {
    Err(ParseError::User { error })
}

pub fn ghost<T>(located: Spanned<T>) -> Spanned<T> {
    Spanned { span: located.span.ghost(), ..located }
}

/// Most lists stay short and nodes are large, so a short list is given no spare room.
pub fn push<T>(mut list: Vec<T>, last: T) -> Vec<T> {
    if list.len() < 4 {
        list.reserve_exact(1);
    }
    list.push(last);
    list
}

pub fn push_boxed<T>(list: Vec<T>, last: Box<T>) -> Vec<T> {
    push(list, *last)
}

pub fn prepend<T>(first: Option<Box<T>>, mut list: Vec<T>) -> Vec<T> {
    list.splice(..0, first.map(|first| *first));
    list
}

pub fn reversed<T>(mut list: Vec<T>) -> Vec<T> {
    list.reverse();
    list
}

pub fn unbox_reversed<T>(list: Vec<Box<T>>) -> Vec<T> {
    list.into_iter().rev().map(|element| *element).collect()
}
