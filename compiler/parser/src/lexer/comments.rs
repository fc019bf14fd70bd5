//! Comments, which nest and may hold literals, and documentation comments.

use logos::Logos;
use mlc_base::{Diagnostic, Span, Warning};
use mlc_syntax::TokenKind;

use super::strings::{normalise_newlines, split_opening};
use super::{Lexer, symbol};
use crate::Result;

impl Lexer<'_> {
    /// Reads a comment after its `(*`, at `start`.
    pub(super) fn comment(&mut self, start: usize) -> Result<()> {
        let is_doc = match self.rest() {
            [b'*', next, ..] => *next != b'*',
            _ => false,
        };
        if self.take(b")") {
            let message = "this opens a comment. The multiplication operator is written `( * )`.";
            self.warn(Warning::CommentStart, start, message);
        }
        let stars = self.rest().iter().take_while(|&&byte| byte == b'*').count();
        self.skip_comment(Span::new(start, self.position + stars))?;
        if is_doc {
            let text = self.source.get(start + 3..self.position - 2).unwrap_or_default();
            self.gap.doc_comment(normalise_newlines(text), Span::new(start, self.position));
        } else {
            self.gap.plain_comment();
        }
        Ok(())
    }

    fn skip_comment(&mut self, opening: Span) -> Result<()> {
        let mut enclosing = Vec::new();
        let mut innermost = opening;
        loop {
            self.take_while(|byte| !matches!(byte, b'(' | b'*' | b'"' | b'{' | b'\''));
            let start = self.position;
            if self.take(b"(*") {
                enclosing.push(innermost);
                innermost = Span::new(start, self.position);
            } else if self.take(b"*)") {
                let Some(outer) = enclosing.pop() else { return Ok(()) };
                innermost = outer;
            } else if self.rest().is_empty() {
                return Err(Diagnostic::error(innermost, "This comment is never closed"));
            } else if let Err(string) = self.skip_literal() {
                let message = "This comment holds a string that is never closed";
                let error = Diagnostic::error(innermost, message);
                return Err(error.note(string, "The string starts here"));
            }
        }
    }

    /// Skips the literal that starts here, or else one byte. Fails with the opening of a string
    /// that is not closed.
    fn skip_literal(&mut self) -> std::result::Result<(), Span> {
        use TokenKind::{Char, QuotedExtension, QuotedItemExtension, QuotedString, String};
        let start = self.position;
        let mut matcher = TokenKind::lexer(self.rest());
        let kind = b"\"{'".contains(&self.source[start]).then(|| matcher.next()).flatten();
        let opening = Span::new(start, start + matcher.span().end);
        self.position += 1;
        match kind {
            Some(Ok(String)) => self.skip_string().ok_or(opening)?,
            Some(Ok(QuotedString | QuotedExtension | QuotedItemExtension)) => {
                let delimiter = symbol(split_opening(matcher.slice()).1);
                if !delimiter.contains(char::is_uppercase) {
                    self.position = opening.end as usize;
                    self.quoted_contents(delimiter).ok_or(opening)?;
                }
            }
            _ if self.source[start] == b'\'' && self.continues_name(start) => {
                self.take_while(is_name_byte);
            }
            Some(Ok(Char)) => self.position = opening.end as usize,
            _ if matcher.slice() == b"''" => self.position += 1,
            _ => {}
        }
        Ok(())
    }

    /// Whether the `'` at `quote` is part of a name, as in `x'`.
    fn continues_name(&self, quote: usize) -> bool {
        let before = self.source[..quote].iter().rev();
        let mut word = before.take_while(|&&byte| is_name_byte(byte) && byte != b'\'');
        word.any(|byte| !byte.is_ascii_digit())
    }

    fn skip_string(&mut self) -> Option<()> {
        loop {
            self.take_while(|byte| !matches!(byte, b'"' | b'\\'));
            if self.take(b"\"") {
                return Some(());
            }
            self.position += self.rest().get(..2)?.len();
        }
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\'')
}
