//! How names and literals are written back as source text.

use std::fmt::{self, Display, Write};

use crate::is_keyword;

/// A string literal.
pub fn quoted(bytes: &[u8]) -> impl Display {
    fmt::from_fn(move |f| write_literal(f, bytes, b'"'))
}

/// A character literal.
pub fn quoted_char(byte: u8) -> impl Display {
    fmt::from_fn(move |f| write_literal(f, &[byte], b'\''))
}

fn write_literal(f: &mut fmt::Formatter, bytes: &[u8], quote: u8) -> fmt::Result {
    f.write_char(quote.into())?;
    for &byte in bytes {
        match byte {
            b'\n' => f.write_str("\\n"),
            b'\t' => f.write_str("\\t"),
            b'\r' => f.write_str("\\r"),
            0x08 => f.write_str("\\b"),
            _ if byte == quote || byte == b'\\' => write!(f, "\\{}", char::from(byte)),
            b' '..=b'~' => f.write_char(byte.into()),
            _ => write!(f, "\\{byte:03}"),
        }?;
    }
    f.write_char(quote.into())
}

/// An identifier, raw if it is a keyword.
pub fn identifier(name: &str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{}{name}", if is_keyword(name) { "\\#" } else { "" }))
}

/// `'name`, spaced if it would read as a character.
pub fn type_variable(name: &str) -> impl Display {
    let space = if name.as_bytes().get(1) == Some(&b'\'') { " " } else { "" };
    fmt::from_fn(move |f| write!(f, "'{space}{}", identifier(name)))
}
