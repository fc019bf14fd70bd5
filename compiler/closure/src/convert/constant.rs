//! Constants as static data.

use mlc_abi::symbols::EMPTY_ARRAY;
use mlc_abi::value::tag;
use mlc_base::{HashMap, with_stack};
use mlc_lambda::Constant;

use super::Converter;
use crate::ir::*;

impl Converter<'_> {
    pub fn constant(&mut self, constant: &Constant) -> Operand {
        if let Some(immediate) = immediate(constant) {
            return immediate;
        }
        let base = self.data_name_base();
        let name = self.unit.namer.fresh(&base);
        let mut data = Data::default();
        let value = lay_out(constant, name, &mut data, &mut self.unit.constants);
        if !data.objects.is_empty() {
            self.unit.data.insert(name, data);
        }
        value
    }

    /// Builds a long array that is mostly constant as a copy of static data, which needs no code.
    pub fn copy_template(&mut self, elements: &[Operand]) -> Option<Operand> {
        const MIN_CONSTANTS: usize = 32;
        if elements.iter().filter(|element| element.is_constant()).count() < MIN_CONSTANTS {
            return None;
        }
        let fields = elements.iter().map(|&e| if e.is_constant() { e } else { Operand::UNIT });
        let template = self.static_block(fields);
        let code = self.code();
        let array = code.runtime("caml_obj_dup", &[template], Rep::ValueArray);
        for (index, &element) in elements.iter().enumerate().filter(|(_, e)| !e.is_constant()) {
            code.set_field(array, index, element);
        }
        Some(code.emit(Op::Opaque, &[array], Rep::ValueArray))
    }

    pub fn static_block(&mut self, fields: impl Iterator<Item = Operand>) -> Operand {
        let base = self.data_name_base();
        Operand::Static(self.unit.define(&base, Contents::block(0, fields).into()))
    }

    fn data_name_base(&mut self) -> String {
        format!("{}$$data", self.code().function.name.stem())
    }
}

fn immediate(constant: &Constant) -> Option<Operand> {
    match constant {
        Constant::Int(value) => Some(Operand::int(*value)),
        Constant::Char(value) => Some(Operand::int((*value).into())),
        Constant::Block { tag: 0, fields } if fields.is_empty() => Some(empty_array()),
        Constant::FloatArray(floats) if floats.is_empty() => Some(empty_array()),
        _ => None,
    }
}

pub fn empty_array() -> Operand {
    Name::external(EMPTY_ARRAY).into()
}

/// Appends a constant and its parts to the data called `name`, unless they are `known` already.
fn lay_out(
    constant: &Constant,
    name: Name,
    data: &mut Data,
    known: &mut HashMap<Contents, Address>,
) -> Operand {
    /// A larger object, and the later objects of a long literal, are not worth a table.
    const MAX_SHARED: usize = 32;
    if let Some(immediate) = immediate(constant) {
        return immediate;
    }
    let contents = match constant {
        Constant::String(bytes) => Contents::String(bytes.to_vec()),
        Constant::FloatArray(floats) => Contents::block(
            tag::DOUBLE_ARRAY,
            floats.iter().map(|float| Operand::Float(float.bits)),
        ),
        Constant::Block { tag, fields } => {
            let fields =
                fields.iter().map(|field| with_stack(|| lay_out(field, name, data, known)));
            Contents::block(*tag, fields)
        }
        Constant::Float(float) => Contents::Number(Number::Float, float.bits),
        &Constant::Int32(value) => Contents::Number(Number::Int32, (value as u32).into()),
        &Constant::Int64(value) => Contents::Number(Number::Int64, value as u64),
        &Constant::Nativeint(value) => Contents::Number(Number::Nativeint, value as u64),
        Constant::Int(_) | Constant::Char(_) => unreachable!("it is an immediate"),
    };
    if contents.words() > MAX_SHARED || data.objects.len() >= MAX_SHARED {
        return Operand::Static(Address { name, words: data.push(contents) });
    }
    let append = |contents: &Contents| Address { name, words: data.push(contents.clone()) };
    Operand::Static(*known.entry(contents).or_insert_with_key(append))
}
