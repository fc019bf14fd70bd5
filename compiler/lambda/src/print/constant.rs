//! The notation of constants.

use mlc_base::pretty::{Layout, Printer};
use mlc_base::with_stack;

use crate::Constant;

pub fn print_constant(out: &mut Printer, constant: &Constant) {
    match constant {
        Constant::Int(value) => write!(out, "{value}"),
        Constant::Char(byte) => write!(out, "'{}'", escape(&[*byte], b'\'')),
        Constant::Float(literal) => write!(out, "{}", literal.text),
        Constant::Int32(value) => write!(out, "{value}l"),
        Constant::Int64(value) => write!(out, "{value}L"),
        Constant::Nativeint(value) => write!(out, "{value}n"),
        Constant::String(bytes) => write!(out, "\"{}\"", escape(bytes, b'"')),
        Constant::Block { tag, fields } if fields.is_empty() => write!(out, "[{tag}]"),
        Constant::Block { tag, fields } => {
            write!(out.open(Layout::B, 1), "[{tag}:");
            out.space().open(Layout::B, 0);
            with_stack(|| out.list(fields.iter(), "", print_constant));
            out.close().text("]").close();
        }
        Constant::FloatArray(literals) => {
            out.open(Layout::B, 1).text("[|").open(Layout::B, 0);
            out.list(literals.iter(), "", |out, literal| write!(out, "{}", literal.text));
            out.close().text("|]").close();
        }
    }
}

/// The inside of an OCaml literal that is delimited by `quote`.
pub(super) fn escape(bytes: &[u8], quote: u8) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        match byte {
            b'\n' => text.push_str("\\n"),
            b'\t' => text.push_str("\\t"),
            b'\r' => text.push_str("\\r"),
            8 => text.push_str("\\b"),
            _ if byte == quote || byte == b'\\' => text.extend(['\\', char::from(byte)]),
            b' '..=b'~' => text.push(char::from(byte)),
            _ => text.push_str(&format!("\\{byte:03}")),
        }
    }
    text
}
