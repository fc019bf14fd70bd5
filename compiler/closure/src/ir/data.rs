//! Static data: constants, closures of top-level functions, and module blocks.

use mlc_abi::value::{WORD, closure};
use serde::{Deserialize, Serialize};

use super::{Name, Number, Op, Operand};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Field {
    Constant(Operand),
    /// Filled by an `Initialize` while the unit starts.
    Late,
    /// In a module block: a copy of the one field of another object, made by the publisher.
    Mirror(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Contents {
    Block { tag: u8, mutable: bool, fields: Vec<Field> },
    Closure { code: Name, arity: u8, captures: Vec<Field> },
    String(Vec<u8>),
    Number(Number, u64),
}

impl Contents {
    pub fn block(tag: u8, fields: impl IntoIterator<Item = Operand>) -> Contents {
        let fields = fields.into_iter().map(Field::Constant).collect();
        Contents::Block { tag, mutable: false, fields }
    }

    /// What an allocation builds, with a late field for each operand that is no constant.
    pub fn of(op: Op, args: &[Operand]) -> Option<Contents> {
        let field =
            |&arg: &Operand| if arg.is_constant() { Field::Constant(arg) } else { Field::Late };
        let fields = || args.iter().map(field).collect();
        match (op, args) {
            (Op::Block { tag, mutable }, _) => {
                Some(Contents::Block { tag, mutable, fields: fields() })
            }
            (Op::Closure { code, arity }, _) => {
                Some(Contents::Closure { code, arity, captures: fields() })
            }
            (Op::Box(number), &[Operand::Float(bits)]) => Some(Contents::Number(number, bits)),
            (Op::Box(number), &[Operand::Word(word)]) => {
                Some(Contents::Number(number, word as u64))
            }
            _ => None,
        }
    }

    /// The field that is the object's word `index`.
    pub fn field(&self, index: usize) -> Option<Field> {
        self.fields().get(index.checked_sub(self.first_field())?).copied()
    }

    /// What the object's word `index` holds for good.
    pub fn constant_field(&self, index: usize) -> Option<Operand> {
        match self.field(index)? {
            Field::Constant(value) if !self.is_mutable() => Some(value),
            _ => None,
        }
    }

    /// Without the header.
    pub fn words(&self) -> usize {
        match self {
            Contents::String(bytes) => bytes.len() / WORD + 1,
            Contents::Number(Number::Float, _) => 1,
            Contents::Number(..) => 2,
            _ => self.first_field() + self.fields().len(),
        }
    }

    /// The index of the word that holds the first of [`Contents::fields`].
    pub fn first_field(&self) -> usize {
        match self {
            Contents::Closure { arity, .. } => closure::first_capture(*arity as usize),
            _ => 0,
        }
    }

    pub fn fields(&self) -> &[Field] {
        match self {
            Contents::Block { fields, .. } | Contents::Closure { captures: fields, .. } => fields,
            Contents::String(_) | Contents::Number(..) => &[],
        }
    }

    pub fn fields_mut(&mut self) -> &mut [Field] {
        match self {
            Contents::Block { fields, .. } | Contents::Closure { captures: fields, .. } => fields,
            Contents::String(_) | Contents::Number(..) => &mut [],
        }
    }

    pub fn is_mutable(&self) -> bool {
        matches!(self, Contents::Block { mutable: true, .. })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Object {
    /// The distance from the data's symbol to this object's first field.
    pub words: u32,
    pub contents: Contents,
}

/// Objects that lie together under one symbol, so that a large constant costs the linker little.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Data {
    pub objects: Vec<Object>,
}

impl Data {
    /// Appends an object, and returns its distance from the symbol.
    pub fn push(&mut self, contents: Contents) -> u32 {
        let end = |last: &Object| last.words + last.contents.words() as u32 + 1;
        let words = self.objects.last().map_or(0, end);
        self.objects.push(Object { words, contents });
        words
    }

    pub fn at(&self, words: u32) -> Option<&Contents> {
        let index = self.objects.binary_search_by_key(&words, |object| object.words).ok()?;
        Some(&self.objects[index].contents)
    }

    /// Every symbol that the objects name.
    pub fn references(&self) -> impl Iterator<Item = Name> {
        self.objects.iter().flat_map(|Object { contents, .. }| {
            let code = match contents {
                Contents::Closure { code, .. } => Some(*code),
                _ => None,
            };
            code.into_iter().chain(contents.fields().iter().filter_map(|field| match field {
                Field::Constant(Operand::Static(address)) => Some(address.name),
                Field::Mirror(slot) => Some(*slot),
                _ => None,
            }))
        })
    }
}

impl From<Contents> for Data {
    fn from(contents: Contents) -> Data {
        Data { objects: vec![Object { words: 0, contents }] }
    }
}

/// A string as it lies in memory: whole words, whose last byte counts the padding before it.
pub fn padded(text: &[u8]) -> Vec<u8> {
    let size = (text.len() / WORD + 1) * WORD;
    let mut bytes = text.to_vec();
    bytes.resize(size, 0);
    bytes[size - 1] = (size - 1 - text.len()) as u8;
    bytes
}
