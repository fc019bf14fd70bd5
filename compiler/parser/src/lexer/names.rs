//! Names beyond the plain ASCII ones: raw identifiers, labels, and the letters of Latin-9.

use mlc_base::{Diagnostic, Symbol};
use mlc_syntax::TokenKind;

use super::Lexer;
use crate::Result;

const RAW_PREFIX: &[u8] = b"\\#";

/// Each combining accent, the letters that it may follow, and what they become.
const ACCENTS: [(char, &str, &str); 8] = [
    ('\u{300}', "AEIOUaeiou", "ÀÈÌÒÙàèìòù"),
    ('\u{301}', "AEIOUYaeiouy", "ÁÉÍÓÚÝáéíóúý"),
    ('\u{302}', "AEIOUaeiou", "ÂÊÎÔÛâêîôû"),
    ('\u{303}', "ANOano", "ÃÑÕãñõ"),
    ('\u{308}', "AEIOUYaeiouy", "ÄËÏÖÜŸäëïöüÿ"),
    ('\u{30A}', "Aa", "Åå"),
    ('\u{30C}', "SZsz", "ŠŽšž"),
    ('\u{327}', "Cc", "Çç"),
];

/// The name that the text of a token stands for.
pub fn symbol(text: &[u8]) -> Symbol {
    let text = text.strip_prefix(RAW_PREFIX).unwrap_or(text);
    match str::from_utf8(text) {
        Ok(text) if text.is_ascii() => Symbol::new(text),
        _ => Symbol::new(&compose_accents(&String::from_utf8_lossy(text))),
    }
}

fn compose_accents(text: &str) -> String {
    let mut composed = String::with_capacity(text.len());
    for next in text.chars() {
        let accented = ACCENTS.iter().find(|row| row.0 == next).and_then(|(_, plain, accented)| {
            accented.chars().nth(plain.find(composed.chars().next_back()?)?)
        });
        if accented.is_some() {
            composed.pop();
        }
        composed.push(accented.unwrap_or(next));
    }
    composed
}

fn is_name_character(c: char) -> bool {
    c.is_ascii() || matches!(c, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ÿ') || "ŒœŠšŸŽžẞ".contains(c)
}

impl Lexer<'_> {
    pub(super) fn unusual_name(&self, start: usize) -> Result<TokenKind> {
        let text = self.since(start);
        if !self.checked_name(text, start)?.starts_with(char::is_uppercase) {
            Ok(TokenKind::Lident)
        } else if text.starts_with(RAW_PREFIX) {
            Err(self.error(start, "A raw identifier cannot start with a capital letter"))
        } else {
            Ok(TokenKind::Uident)
        }
    }

    pub(super) fn check_label(&self, start: usize) -> Result<()> {
        let text = &self.source[start + 1..self.position - 1];
        let name = self.checked_name(text, start)?;
        if name.starts_with(char::is_uppercase) {
            return Err(self.error(start, "A label cannot start with a capital letter"));
        }
        if !text.starts_with(RAW_PREFIX) && self.is_keyword(&name) {
            let error = self.error(start, format!("The keyword `{name}` cannot be a label"));
            return Err(error.hint(format!("Write `\\#{name}` to use it as a name.")));
        }
        Ok(())
    }

    fn is_keyword(&self, name: &str) -> bool {
        let kind = <TokenKind as logos::Logos>::lexer(name.as_bytes()).next();
        let lacking = |set: &crate::Keywords| {
            kind.is_some_and(|kind| kind.is_ok_and(|kind| set.lacks(kind, name.as_bytes())))
        };
        mlc_syntax::is_keyword(name) && !self.keywords.is_some_and(lacking)
    }

    /// The name spelt `text`, which lies in the token at `start`.
    pub(super) fn checked_name(&self, text: &[u8], start: usize) -> Result<Symbol> {
        if std::str::from_utf8(text).is_err() {
            let error = self.error(start, "This name is not valid UTF-8");
            return Err(error.hint("If the file is in Latin-1, save it as UTF-8."));
        }
        let name = symbol(text);
        match name.chars().find(|&c| !is_name_character(c)) {
            Some(c) => Err(self.foreign_character(c, start)),
            None => Ok(name),
        }
    }

    fn foreign_character(&self, c: char, start: usize) -> Box<Diagnostic> {
        let (what, remedy) = match c {
            '\u{A0}' | '\u{202F}' => ("a no-break space", "Replace it with a plain space."),
            '“' | '”' | '„' | '«' | '»' => {
                ("a typographic quote", "Replace it with a plain \".")
            }
            '‘' | '’' => ("a typographic quote", "Replace it with a plain '."),
            '–' | '—' | '−' => ("a typographic dash", "Replace it with a plain -."),
            '\u{200B}'..='\u{200F}' | '\u{FEFF}' => ("an invisible character", "Delete it."),
            _ if c.is_whitespace() => ("a special space", "Replace it with a plain space."),
            _ => ("a character", "Names take the letters of ASCII and Latin-9, digits, _ and '."),
        };
        let code = u32::from(c);
        let message = format!("U+{code:04X} is {what} that only strings and comments may hold");
        self.error(start, message).hint(remedy)
    }
}
