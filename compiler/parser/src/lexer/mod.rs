//! Cuts a whole source file into tokens, up to its first lexical error.

mod comments;
mod names;
mod strings;

use logos::Logos;
use mlc_base::{Diagnostic, Span, Symbol, Warning};
use mlc_syntax::TokenKind;

use crate::docs::{Docs, GapReader};
use crate::limits::{MAX_SOURCE_BYTES, MAX_TOKENS};
use crate::{Keywords, Result};
pub use names::symbol;
pub use strings::StringLiteral;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub start: u32,
    pub end: u32,
    /// The code of a character, or the index of a string in `Lexed::strings`.
    pub value: u32,
}

impl Token {
    pub fn span(self) -> Span {
        Span { start: self.start, end: self.end, ghost: false }
    }
}

pub struct LineDirective {
    pub offset: u32,
    pub line: u32,
    pub file: Symbol,
}

#[derive(Default)]
pub struct Lexed {
    /// Ends with `EndOfFile`, unless there is an error.
    pub tokens: Vec<Token>,
    pub error: Option<Box<Diagnostic>>,
    pub strings: Vec<StringLiteral>,
    pub docs: Docs,
    pub directives: Vec<LineDirective>,
    pub warnings: Vec<(Warning, Span, String)>,
}

pub fn lex(source: &[u8], first: TokenKind, keywords: &Keywords) -> Lexed {
    let mut lexer = Lexer {
        source,
        position: 0,
        keywords: keywords.is_custom().then_some(keywords),
        gap: GapReader::default(),
        lexed: Lexed::default(),
    };
    lexer.lexed.tokens.reserve(MAX_TOKENS.min(source.len() / 4));
    lexer.push(first, 0, 0);
    lexer.lexed.error = lexer.run().err();
    lexer.lexed
}

struct Lexer<'a> {
    source: &'a [u8],
    /// The end of what has been read.
    position: usize,
    /// Unless they are today's.
    keywords: Option<&'a Keywords>,
    gap: GapReader,
    lexed: Lexed,
}

impl<'a> Lexer<'a> {
    fn run(&mut self) -> Result<()> {
        self.check_file()?;
        let mut matcher = TokenKind::lexer(self.source);
        while let Some(kind) = matcher.next() {
            let found = matcher.span();
            self.gap.blanks(&self.source[self.position..found.start]);
            self.position = found.end;
            self.read(kind.map_err(|()| self.illegal_character(found.start))?, found.start)?;
            if self.position >= found.end {
                matcher.bump(self.position - found.end);
            } else {
                matcher = TokenKind::lexer(self.source);
                matcher.bump(self.position);
            }
        }
        self.gap.blanks(&self.source[self.position..]);
        self.position = self.source.len();
        self.push(TokenKind::EndOfFile, self.position, 0);
        Ok(())
    }

    fn check_file(&self) -> Result<()> {
        if self.source.len() > MAX_SOURCE_BYTES {
            return Err(Diagnostic::error(Span::new(0, 0), "This file is over the limit of 1 GiB"));
        }
        if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=127, 0, _, 0, ..] | [0, 1..=127, 0, ..] =
            self.source
        {
            let error = Diagnostic::error(Span::new(0, 1), "This file is encoded in UTF-16");
            return Err(error.hint("Save it as UTF-8."));
        }
        Ok(())
    }

    /// Goes on from a match of `kind`, between `start` and `self.position`.
    fn read(&mut self, mut kind: TokenKind, start: usize) -> Result<()> {
        use TokenKind::*;
        let mut value = 0;
        match kind {
            UnusualName => kind = self.unusual_name(start)?,
            Label | OptionalLabel => self.check_label(start)?,
            Char => value = self.character(start)?.into(),
            String | QuotedString | QuotedExtension | QuotedItemExtension => {
                let literal = if kind == String { self.string(start) } else { self.quoted(start) };
                value = self.lexed.strings.len() as u32;
                self.lexed.strings.push(literal?);
                kind = if kind == QuotedString { String } else { kind };
            }
            Comment => return self.comment(start),
            CommentEnd => {
                self.warn(Warning::CommentNotEnd, start, "there is no open comment to end here.");
                self.position -= 1;
                kind = Star;
            }
            Hash if self.line_directive(start)? => return Ok(()),
            MalformedNumber | MalformedChar | Reserved => return Err(self.malformed(kind, start)),
            _ => kind = self.in_keyword_set(kind, start)?,
        }
        if self.lexed.tokens.len() > MAX_TOKENS {
            return Err(
                self.error(start, format!("This file is over the limit of {MAX_TOKENS} tokens"))
            );
        }
        self.push(kind, start, value);
        Ok(())
    }

    fn push(&mut self, kind: TokenKind, start: usize, value: u32) {
        let token = Token { kind, start: start as u32, end: self.position as u32, value };
        let previous_end = self.lexed.tokens.last().map_or(0, |previous| previous.end);
        self.gap.finish(previous_end, token.start, &mut self.lexed.docs);
        self.lexed.tokens.push(token);
    }

    fn in_keyword_set(&self, kind: TokenKind, start: usize) -> Result<TokenKind> {
        let Some(keywords) = self.keywords else { return Ok(kind) };
        if kind == TokenKind::Lident && keywords.adds(self.since(start)) {
            let name = self.lossy(start);
            let message = format!("-keywords reserves `{name}`, which has no meaning in OCaml 5.4");
            return Err(self
                .error(start, message)
                .hint(format!("As a name, write it `\\#{name}`.")));
        }
        Ok(if keywords.lacks(kind, self.since(start)) { TokenKind::Lident } else { kind })
    }

    /// Reads `# 12 "file"` to the end of its line, if the `#` at `start` begins one.
    fn line_directive(&mut self, start: usize) -> Result<bool> {
        if start > 0 && self.source[start - 1] != b'\n' {
            return Ok(false);
        }
        let is_blank = |byte| matches!(byte, b' ' | b'\t');
        let in_line = |byte| !matches!(byte, b'\r' | b'\n');
        self.take_while(is_blank);
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        self.take_while(is_blank);
        let file = self.take(b"\"").then(|| self.take_while(|byte| in_line(byte) && byte != b'"'));
        let Some(file) = file.filter(|_| !digits.is_empty() && self.take(b"\"")) else {
            self.position = start + 1;
            return Ok(false);
        };
        self.take_while(in_line);
        let Ok(line) = String::from_utf8_lossy(digits).parse() else {
            return Err(self.error(start + 1, "The line number of this directive is too large"));
        };
        let file = Symbol::new(&String::from_utf8_lossy(file));
        self.lexed.directives.push(LineDirective { offset: start as u32, line, file });
        Ok(true)
    }

    fn malformed(&self, kind: TokenKind, start: usize) -> Box<Diagnostic> {
        let text = self.lossy(start);
        match kind {
            TokenKind::MalformedNumber => self.error(start, format!("`{text}` is not a number")),
            TokenKind::MalformedChar if text == "''" => self
                .error(start, "A character literal cannot be empty")
                .hint("A space is written ' ', and a type variable 'a."),
            TokenKind::MalformedChar => {
                self.error(start, "This character literal has an unknown escape, or is not closed")
            }
            _ => self
                .error(start, format!("Syntax error: OCaml reserves `{text}`, but never uses it")),
        }
    }

    fn illegal_character(&self, start: usize) -> Box<Diagnostic> {
        let byte = self.source[start];
        let message = format!("The character '{}' is not allowed here", byte.escape_ascii());
        let error = Diagnostic::error(Span::new(start, start + 1), message);
        match byte {
            b'\r' => error.hint("Lines must end in LF or CR LF, not in CR alone."),
            0xA0 => error.hint("It is a no-break space: replace it with a plain one."),
            0x91..=0x94 => error.hint("It is a typographic quote: replace it with a plain one."),
            0x80.. => error.hint("Outside strings and comments, the file must be UTF-8."),
            _ => error,
        }
    }

    fn rest(&self) -> &'a [u8] {
        &self.source[self.position..]
    }

    fn since(&self, start: usize) -> &'a [u8] {
        &self.source[start..self.position]
    }

    fn lossy(&self, start: usize) -> std::borrow::Cow<'a, str> {
        String::from_utf8_lossy(self.since(start))
    }

    fn take(&mut self, text: &[u8]) -> bool {
        let is_there = self.rest().starts_with(text);
        self.position += if is_there { text.len() } else { 0 };
        is_there
    }

    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.position;
        self.position += self.rest().iter().take_while(|&&byte| belongs(byte)).count();
        self.since(start)
    }

    fn error(&self, start: usize, message: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::error(Span::new(start, self.position), message)
    }

    fn warn(&mut self, warning: Warning, start: usize, message: &str) {
        self.lexed.warnings.push((warning, Span::new(start, self.position), message.into()));
    }
}
