//! Names, paths and constants.

use mlc_base::{Spanned, Symbol};
use mlc_syntax::*;

use super::Context;
use crate::lexer::{self, Token};

/// What can be applied to one argument, in an expression or a pattern.
pub enum Constructor {
    Named(Lid),
    Tag(Name),
}

impl Constructor {
    pub fn start(&self) -> u32 {
        match self {
            Constructor::Named(path) => path.span.start,
            Constructor::Tag(tag) => tag.span.start,
        }
    }
}

pub fn named(name: Name) -> OptionalName {
    Spanned { value: Some(name.value), span: name.span }
}

pub fn anonymous(underscore: Token) -> OptionalName {
    Spanned { value: None, span: underscore.span() }
}

pub fn unqualified(name: Name) -> Lid {
    Spanned { value: Longident::Ident(name.value), span: name.span }
}

pub fn qualified(prefix: Lid, name: Name) -> Lid {
    Spanned { span: prefix.span.to(name.span), value: Longident::Dot(Box::new(prefix), name) }
}

/// The last name of `path`, placed at the whole of it.
pub fn last_name(path: &Lid) -> Name {
    Spanned { value: path.value.last(), span: path.span }
}

impl Context<'_> {
    pub fn symbol(&self, token: Token) -> Symbol {
        lexer::symbol(self.text(token))
    }

    pub fn name(&self, token: Token) -> Name {
        Spanned { value: self.symbol(token), span: token.span() }
    }

    /// The name in `~name:` or `?name:`.
    pub fn label(&self, token: Token) -> Symbol {
        self.symbol(Token { start: token.start + 1, end: token.end - 1, ..token })
    }

    pub fn applied_path(&self, functor: Lid, argument: Lid) -> Lid {
        self.located(functor.span, Longident::Apply(Box::new(functor), Box::new(argument)))
    }

    pub fn constant(&self, token: Token) -> Constant {
        let kind = match token.kind {
            TokenKind::Char => ConstantKind::Char(token.value as u8),
            TokenKind::Integer | TokenKind::Float => number(token.kind, self.text(token)),
            _ => self.lexed.strings[token.value as usize].constant(),
        };
        Constant { kind, span: token.span() }
    }

    pub fn signed_constant(&self, sign: Token, number: Token) -> Box<Constant> {
        let mut kind = self.constant(number).kind;
        if sign.kind == TokenKind::Minus {
            negate(&mut kind);
        }
        Box::new(Constant { kind, span: self.since(sign) })
    }
}

fn number(kind: TokenKind, text: &[u8]) -> ConstantKind {
    let (digits, suffix) = match text {
        [digits @ .., suffix @ (b'G'..=b'Z' | b'g'..=b'z')] => (digits, Some(char::from(*suffix))),
        _ => (text, None),
    };
    let text = String::from_utf8_lossy(digits).into();
    match kind {
        TokenKind::Integer => ConstantKind::Integer { text, suffix },
        _ => ConstantKind::Float { text, suffix },
    }
}

pub fn negate(number: &mut ConstantKind) {
    if let ConstantKind::Integer { text, .. } | ConstantKind::Float { text, .. } = number {
        *text = text.strip_prefix('-').map_or_else(|| format!("-{text}").into(), Box::from);
    }
}
