//! Character and string literals, quoted strings and quoted extensions.

use mlc_base::{Diagnostic, Span, Symbol, Warning};
use mlc_syntax::{ConstantKind, Name};

use super::Lexer;
use crate::Result;

pub struct StringLiteral {
    pub bytes: Box<[u8]>,
    /// That of the contents.
    pub span: Span,
    delimiter: Option<Symbol>,
    /// The `name` of `{%name|...|}`.
    pub extension: Option<Name>,
}

impl StringLiteral {
    pub fn constant(&self) -> ConstantKind {
        let StringLiteral { span, delimiter, .. } = *self;
        ConstantKind::String { bytes: self.bytes.clone(), span, delimiter }
    }
}

/// The code and the length of the escape that follows a backslash. The code may be above 255.
fn byte_escape(text: &[u8]) -> Option<(u32, usize)> {
    let number = |from: usize, to: usize, radix: u32| {
        let mut digits = text.get(from..to)?.iter().map(|&byte| char::from(byte).to_digit(radix));
        Some((digits.try_fold(0, |code, digit| Some(code * radix + digit?))?, to))
    };
    match *text.first()? {
        byte @ (b'\\' | b'\'' | b'"' | b' ') => Some((byte.into(), 1)),
        b'n' => Some((0x0A, 1)),
        b't' => Some((0x09, 1)),
        b'b' => Some((0x08, 1)),
        b'r' => Some((0x0D, 1)),
        b'o' => number(1, 4, 8),
        b'x' => number(1, 3, 16),
        _ => number(0, 3, 10),
    }
}

/// `text` with each CR LF read as LF.
pub fn normalise_newlines(text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(line) => bytes.extend(line.iter().chain(b"\n")),
            None => bytes.extend_from_slice(line),
        }
    }
    bytes
}

impl<'a> Lexer<'a> {
    pub(super) fn character(&self, start: usize) -> Result<u8> {
        match &self.source[start + 1..self.position - 1] {
            [b'\\', escape @ ..] => {
                let (code, _) = byte_escape(escape).expect("the token's pattern checks it");
                self.byte(code, start)
            }
            plain => Ok(plain[plain.len() - 1]),
        }
    }

    fn byte(&self, code: u32, start: usize) -> Result<u8> {
        let message = || format!("This escape stands for {code}, but characters stop at 255");
        u8::try_from(code).map_err(|_| self.error(start, message()))
    }

    /// Reads a string after its opening quote, at `start`.
    pub(super) fn string(&mut self, start: usize) -> Result<StringLiteral> {
        let mut bytes = Vec::new();
        loop {
            bytes.extend(self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\r')));
            if self.take(b"\"") {
                let span = Span::new(start + 1, self.position - 1);
                let bytes = bytes.into();
                return Ok(StringLiteral { bytes, span, delimiter: None, extension: None });
            } else if self.take(b"\\") {
                self.escape(&mut bytes)?;
            } else if !self.take(b"\r") {
                return Err(unterminated(Span::new(start, start + 1)));
            } else if !self.rest().starts_with(b"\n") {
                bytes.push(b'\r');
            }
        }
    }

    /// Reads what follows a backslash in a string.
    fn escape(&mut self, bytes: &mut Vec<u8>) -> Result<()> {
        let start = self.position - 1;
        let rest = self.rest();
        let returns = rest.iter().take_while(|&&byte| byte == b'\r').count();
        if let Some((code, length)) = byte_escape(rest) {
            self.position += length;
            bytes.push(self.byte(code, start)?);
        } else if rest.get(returns) == Some(&b'\n') {
            self.position += returns + 1;
            self.take_while(|byte| matches!(byte, b' ' | b'\t'));
        } else if let Some(scalar) = self.unicode_escape(start)? {
            bytes.extend(scalar.encode_utf8(&mut [0; 4]).bytes());
        } else if !rest.is_empty() {
            self.position += 1;
            bytes.extend(self.since(start));
            let message = "this is not an escape, so the backslash stays in the string.\n\
                           Write \\\\ for a backslash, or use a quoted string: {|...|}.";
            self.warn(Warning::IllegalBackslash, start, message);
        }
        Ok(())
    }

    fn unicode_escape(&mut self, start: usize) -> Result<Option<char>> {
        let digits = self.take(b"u{").then(|| self.take_while(|byte| byte.is_ascii_hexdigit()));
        let Some(digits) = digits.filter(|digits| !digits.is_empty() && self.take(b"}")) else {
            self.position = start + 1;
            return Ok(None);
        };
        let code = u32::from_str_radix(&String::from_utf8_lossy(digits), 16).ok();
        match code.filter(|_| digits.len() <= 6).and_then(char::from_u32) {
            Some(scalar) => Ok(Some(scalar)),
            None => Err(self.error(start, "This is not a Unicode scalar value of 1 to 6 digits")),
        }
    }

    /// Reads a quoted string or extension after its opening, which starts at `start`.
    pub(super) fn quoted(&mut self, start: usize) -> Result<StringLiteral> {
        let opening = Span::new(start, self.position);
        let (extension, delimiter) = split_opening(self.since(start));
        let extension = match extension {
            Some((offset, text)) => {
                let span = Span::new(start + offset, start + offset + text.len());
                Some(Name { value: self.checked_name(text, start)?, span })
            }
            None => None,
        };
        let name = self.checked_name(delimiter, start)?;
        if name.contains(char::is_uppercase) {
            return Err(self.error(start, "The delimiter of a quoted string must be lowercase"));
        }
        let text = self.quoted_contents(name).ok_or_else(|| unterminated(opening))?;
        let span = Span::new(opening.end as usize, opening.end as usize + text.len());
        let bytes = normalise_newlines(text).into();
        Ok(StringLiteral { bytes, span, delimiter: Some(name), extension })
    }

    /// Reads past `|delimiter}`, and gives what comes before it.
    pub(super) fn quoted_contents(&mut self, delimiter: Symbol) -> Option<&'a [u8]> {
        let start = self.position;
        loop {
            self.take_while(|byte| byte != b'|');
            let contents = self.since(start);
            self.take(b"|").then_some(())?;
            let name = self
                .take_while(|byte| byte.is_ascii_alphabetic() || byte == b'_' || !byte.is_ascii());
            if self.take(b"}") && super::symbol(name) == delimiter {
                return Some(contents);
            }
        }
    }
}

/// The parts of `{%extension delimiter|`: the extension's name with its offset, and the delimiter.
pub fn split_opening(opening: &[u8]) -> (Option<(usize, &[u8])>, &[u8]) {
    let offset = opening.iter().take_while(|byte| b"{%".contains(byte)).count();
    let inside = &opening[offset..opening.len() - 1];
    if offset == 1 {
        return (None, inside);
    }
    let length = inside.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
    (Some((offset, &inside[..length])), inside[length..].trim_ascii_start())
}

fn unterminated(opening: Span) -> Box<Diagnostic> {
    Diagnostic::error(opening, "This string is never closed")
}
