//! Linker symbols, which also tell the unit that defines them.
//!
//! A symbol is `caml`, the unit, `__` and a local part. The local part never starts with `_` or
//! holds `__`, so the last `__` splits the two and no two units can clash. `$` marks what the
//! compiler added: an escaped byte, a role such as `$closure`, or a number for a repeated name.

use std::fmt::{self, Write};

use mlc_base::{HashMap, Symbol};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Name(Symbol);

const PREFIX: &str = "caml";
/// Ends the module block of a unit such as `A__b`, which would read as a member of `A`.
const BLOCK: &str = "$block";
const ENTRY: &str = "entry";
const PUBLISH: &str = "$publish";

/// The unit in `text` if that is a unit and a local part. Only a path starts with a capital.
fn member_of(text: &str) -> Option<&str> {
    let (unit, local) = text.rsplit_once("__")?;
    (!local.starts_with(char::is_uppercase) || local.contains('.')).then_some(unit)
}

impl Name {
    pub fn new(unit: Symbol, local: &str) -> Name {
        Name(Symbol::new(&format!("{PREFIX}{unit}__{local}")))
    }

    /// A symbol that no unit defines.
    pub fn external(symbol: &str) -> Name {
        Name(Symbol::new(symbol))
    }

    pub fn module_block(unit: Symbol) -> Name {
        let suffix = if member_of(&unit).is_some() { BLOCK } else { "" };
        Name(Symbol::new(&format!("{PREFIX}{unit}{suffix}")))
    }

    pub fn entry(unit: Symbol) -> Name {
        Name::new(unit, ENTRY)
    }

    /// The function that copies a unit's computed exports into its module block. Only those who
    /// use the block call it, so that the linker can drop the exports that nobody names.
    pub fn publisher(unit: Symbol) -> Name {
        Name::new(unit, PUBLISH)
    }

    /// No symbol, but the key of a unit's trails among its exports.
    pub fn trails(unit: Symbol) -> Name {
        Name::new(unit, "$trails")
    }

    pub fn as_str(self) -> &'static str {
        self.0.as_str()
    }

    /// The unit whose module block this is.
    pub fn as_module_block(self) -> Option<Symbol> {
        let rest = self.as_str().strip_prefix(PREFIX)?;
        self.unit().filter(|&unit| unit == rest || rest.ends_with(BLOCK)).map(Symbol::new)
    }

    /// The unit that defines this symbol, unless the runtime or C does.
    pub fn unit(self) -> Option<&'static str> {
        let rest = self.as_str().strip_prefix(PREFIX).filter(|rest| !rest.starts_with('_'))?;
        Some(rest.strip_suffix(BLOCK).or(member_of(rest)).unwrap_or(rest))
    }

    pub fn local(self) -> &'static str {
        self.as_str().rsplit_once("__").map_or(self.as_str(), |(_, local)| local)
    }

    /// The local part without the compiler's suffixes.
    pub fn stem(self) -> &'static str {
        let local = self.local();
        local.split_once("$$").map_or(local, |(stem, _)| stem)
    }

    /// The path that [`Namer::escape`] was given.
    pub fn source_path(self) -> String {
        let mut pieces = self.stem().trim_start_matches('.').split('$');
        let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
        for piece in pieces {
            let byte = piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
            bytes.extend(byte);
            bytes.extend(piece[if byte.is_some() { 2 } else { 0 }..].bytes());
        }
        let path = String::from_utf8_lossy(&bytes);
        let parts = path.split('.').map(|part| if part == "fun" { "(fun)" } else { part });
        parts.collect::<Vec<_>>().join(".")
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A static object: the first field of the one that lies `words` words into the data `name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Address {
    pub name: Name,
    pub words: u32,
}

impl From<Name> for Address {
    fn from(name: Name) -> Address {
        Address { name, words: 0 }
    }
}

/// Gives out a unit's symbols. Repeats are numbered by name, so unrelated code changes none.
#[derive(Clone)]
pub struct Namer {
    unit: Symbol,
    uses: HashMap<Box<str>, u32>,
}

impl Namer {
    pub fn new(unit: Symbol) -> Namer {
        Namer { unit, uses: HashMap::from_iter([(ENTRY.into(), 1)]) }
    }

    /// `base` must come from [`Namer::escape`], with any `$$role` added.
    pub fn fresh(&mut self, base: &str) -> Name {
        let uses = self.uses.entry(base.into()).or_default();
        *uses += 1;
        match *uses {
            1 => Name::new(self.unit, base),
            count => Name::new(self.unit, &format!("{base}$${count}")),
        }
    }

    /// Spells a source path such as `Sub.f` or `Sub.(+)` as the local part of a symbol.
    pub fn escape(path: &str) -> String {
        // A symbol that went on with a capital could be another unit's module block.
        let mut local = String::with_capacity(path.len());
        if path.starts_with(char::is_uppercase) && !path.contains('.') {
            local.push('.');
        }
        for byte in path.replace("(fun)", "fun").bytes() {
            let repeats_underscore = byte == b'_' && (local.is_empty() || local.ends_with('_'));
            if (byte.is_ascii_alphanumeric() || b"_.".contains(&byte)) && !repeats_underscore {
                local.push(byte as char);
            } else {
                write!(local, "${byte:02x}").expect("writing to a string succeeds");
            }
        }
        local
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_of_different_units_never_clash() {
        let outer = Namer::new("A".into()).fresh(&Namer::escape("b__f"));
        let inner = Namer::new("A__b".into()).fresh(&Namer::escape("f"));
        assert_ne!(outer, inner);
        assert_eq!(outer.unit(), Some("A"));
        assert_eq!(inner.unit(), Some("A__b"));
    }

    #[test]
    fn a_user_function_cannot_take_the_name_of_the_entry() {
        let mut namer = Namer::new("A".into());
        assert_ne!(namer.fresh("entry"), Name::entry("A".into()));
        assert_eq!(namer.fresh(&Namer::escape("Sub.fib")).as_str(), "camlA__Sub.fib");
    }
}
