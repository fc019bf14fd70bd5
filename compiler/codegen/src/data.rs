//! The bytes of static data.

use mlc_abi::symbols;
use mlc_abi::value::{WORD, closure, static_header, tag};
use mlc_closure::{Address, Contents, Data, Field, Helper, Name, Number, Operand, padded};

use crate::code::{Relocation, RelocationKind};

/// It starts with the first object's header, a word before the symbol.
#[derive(Default)]
pub struct Image {
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

pub fn image(data: &Data) -> Image {
    let mut image = Image::default();
    for object in &data.objects {
        image.object(&object.contents);
    }
    image
}

/// The largest arity of a closure in the data.
pub fn arity(data: &Data) -> u8 {
    let arities = data.objects.iter().map(|object| match object.contents {
        Contents::Closure { arity, .. } => arity,
        _ => 0,
    });
    arities.max().unwrap_or(0)
}

/// The words of a closure before its captures.
pub fn closure_prefix(code: Name, arity: u8) -> impl Iterator<Item = Operand> {
    let first = closure::first_capture(arity.into());
    let unary = if arity == 1 { code } else { Helper::Curry(arity).name() };
    let info = Operand::Word(closure::info(arity.into(), first) as i64);
    [unary.into(), info, code.into()].into_iter().take(first)
}

/// The table of custom operations that a box starts with, if it has one.
pub fn operations(number: Number) -> Option<Operand> {
    let symbol = match number {
        Number::Float => return None,
        Number::Int32 => symbols::INT32_OPERATIONS,
        Number::Int64 => symbols::INT64_OPERATIONS,
        Number::Nativeint => symbols::NATIVEINT_OPERATIONS,
    };
    Some(Name::external(symbol).into())
}

pub fn box_tag(number: Number) -> u8 {
    if number == Number::Float { tag::DOUBLE } else { tag::CUSTOM }
}

impl Image {
    fn word(&mut self, word: Operand) {
        let bits = match word {
            Operand::Word(word) => word as u64,
            Operand::Float(bits) => bits,
            Operand::Static(Address { name, words }) => {
                self.relocations.push(Relocation {
                    offset: self.bytes.len() as u32,
                    kind: RelocationKind::Absolute,
                    symbol: name,
                    addend: WORD as i64 * i64::from(words),
                });
                0
            }
            Operand::Var(_) => unreachable!("data is constant"),
        };
        self.bytes.extend(bits.to_le_bytes());
    }

    fn object(&mut self, contents: &Contents) {
        let tag = match *contents {
            Contents::Block { tag, .. } => tag,
            Contents::Closure { .. } => tag::CLOSURE,
            Contents::String(_) => tag::STRING,
            Contents::Number(number, _) => box_tag(number),
        };
        self.word(Operand::Word(static_header(contents.words(), tag) as i64));
        match *contents {
            Contents::Block { .. } => {}
            Contents::Closure { code, arity, .. } => {
                closure_prefix(code, arity).for_each(|word| self.word(word));
            }
            Contents::String(ref text) => self.bytes.extend(padded(text)),
            Contents::Number(number, bits) => {
                operations(number).into_iter().for_each(|word| self.word(word));
                self.word(Operand::Word(bits as i64));
            }
        }
        for field in contents.fields() {
            self.word(if let Field::Constant(value) = *field { value } else { Operand::UNIT });
        }
    }
}
