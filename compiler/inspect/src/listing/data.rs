//! Static data, word by word: constants, closures and the unit's block.

use mlc_abi::value::{COLOUR_SHIFT, SIZE_SHIFT, STATIC_COLOUR, WORD, closure, tag};
use mlc_base::HashMap;
use mlc_closure::{Contents, Data, Field, Name, Number, Operand};

use super::Writer;
use super::decode::{little_endian, operand};
use crate::text::counted;

pub fn header_text(header: u64) -> String {
    let tag = header as u8;
    let meaning = match tag {
        tag::LAZY => " (lazy)",
        tag::CLOSURE => " (closure)",
        tag::OBJECT => " (object or exception)",
        tag::FORWARD => " (forced lazy)",
        tag::STRING => " (string)",
        tag::DOUBLE => " (float)",
        tag::DOUBLE_ARRAY => " (floats)",
        tag::CUSTOM => " (custom)",
        _ => "",
    };
    let colour = if header >> COLOUR_SHIFT & 3 == STATIC_COLOUR { ", static" } else { "" };
    format!(
        "header: {}, tag {tag}{meaning}{colour}",
        counted((header >> SIZE_SHIFT) as usize, "word")
    )
}

pub fn info_text(info: u64) -> String {
    let (arity, first) = (info >> closure::ARITY_SHIFT, closure::first_value(info));
    format!("arity {arity}, captured values from word {first}")
}

impl Writer<'_> {
    pub(super) fn data(&mut self, name: Name, data: &Data) {
        let image = mlc_codegen::image(data);
        let pointers: HashMap<_, _> =
            image.relocations.iter().map(|it| (it.offset as usize, operand(it, 0))).collect();
        let is_module = name == Name::module_block(self.listing.unit.name);
        let labels = if is_module { self.listing.fields } else { &[] };
        self.section(&format!(".data.{name}"));
        for object in &data.objects {
            let start = WORD * object.words as usize;
            let header = &image.bytes[start..][..WORD];
            let word = little_endian(header);
            self.row(start, header, &format!(".quad   {word}"), &header_text(word));
            self.line(&if start == 0 { format!("{name}:") } else { format!("{name}+{start}:") });
            for index in 0..object.contents.words() {
                let offset = start + WORD * (index + 1);
                let bytes = &image.bytes[offset..][..WORD];
                let word = little_endian(bytes);
                let text = match (&object.contents, pointers.get(&offset)) {
                    (Contents::String(_), _) => format!(".ascii  \"{}\"", bytes.escape_ascii()),
                    (_, Some(symbol)) => format!(".quad   {symbol}"),
                    _ if word >> 32 == 0 || !word >> 32 == 0 => format!(".quad   {}", word as i64),
                    _ => format!(".quad   {word:#x}"),
                };
                let label = labels.get(index).map(|label| format!("field {index}: {label}"));
                let notes: Vec<_> =
                    label.into_iter().chain(meaning(&object.contents, index, word)).collect();
                self.row(offset, bytes, &text, &notes.join(", "));
            }
        }
    }
}

fn meaning(contents: &Contents, index: usize, word: u64) -> Option<String> {
    Some(match (contents, contents.field(index)) {
        (_, Some(Field::Constant(Operand::Word(word)))) => format!("the integer {}", word >> 1),
        (_, Some(Field::Constant(Operand::Float(_)))) | (Contents::Number(Number::Float, _), _) => {
            format!("the float {:?}", f64::from_bits(word))
        }
        (_, Some(Field::Constant(_))) => return None,
        (_, Some(Field::Late)) => "set when the unit starts".into(),
        (_, Some(Field::Mirror(slot))) => format!("copied from {slot}"),
        (Contents::String(text), _) if index + 1 == contents.words() => {
            format!("{} in all; the last byte counts the padding", counted(text.len(), "byte"))
        }
        (Contents::Closure { .. }, _) if index == closure::INFO => info_text(word),
        (Contents::Closure { arity: 2.., .. }, _) if index == closure::UNARY_CODE => {
            "the code for a partial application".into()
        }
        (Contents::Closure { .. }, _) => "the code".into(),
        (Contents::Number(..), _) if index == 0 => "its operations".into(),
        _ => return None,
    })
}
