//! The types of variables.
//!
//! Any debugger shows an immediate or a float by itself. For the rest, the OCaml type is a typedef
//! of a second typedef, whose name is a description that `ocaml_values.py` reads.

use gimli::write::{AttributeValue, UnitEntryId};
use gimli::{DwAte, DwTag};
use mlc_base::{HashMap, Ident, Symbol};

use super::Writer;

#[derive(Default)]
pub struct ValueTypes {
    pub variables: HashMap<Ident, ValueType>,
    /// The records and variants that descriptions refer to: their keys, and their descriptions.
    pub declarations: Vec<(String, String)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ValueType {
    pub name: String,
    pub layout: Layout,
    pub description: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Layout {
    Int,
    Char,
    /// A variant whose constructors have no arguments.
    Constants(Vec<Symbol>),
    Float,
    String,
    Other,
}

pub struct Entries<'a> {
    pub all: Option<&'a ValueTypes>,
    written: HashMap<&'a ValueType, UnitEntryId>,
}

impl<'a> Entries<'a> {
    pub fn new(all: Option<&'a ValueTypes>) -> Entries<'a> {
        Entries { all, written: HashMap::default() }
    }
}

impl<'a> Writer<'a> {
    pub fn value_type(&mut self, ty: &'a ValueType) -> UnitEntryId {
        if let Some(&entry) = self.types.written.get(ty) {
            return entry;
        }
        let layout = self.layout(&ty.layout);
        let target = match ty.layout {
            Layout::Int | Layout::Constants(_) | Layout::Float => layout,
            Layout::Char | Layout::String | Layout::Other => self.typedef(&ty.description, layout),
        };
        let entry = self.typedef(&ty.name, target);
        self.types.written.insert(ty, entry);
        entry
    }

    pub fn declare_types(&mut self) {
        for (key, description) in self.types.all.into_iter().flat_map(|all| &all.declarations) {
            let layout = self.layout(&Layout::Int);
            let description = self.typedef(description, layout);
            self.typedef(key, description);
        }
    }

    fn layout(&mut self, layout: &Layout) -> UnitEntryId {
        match layout {
            Layout::Int => self.base("long", gimli::DW_ATE_signed, 8),
            Layout::Char => self.base("char", gimli::DW_ATE_unsigned_char, 1),
            Layout::Float => self.base("double", gimli::DW_ATE_float, 8),
            Layout::Constants(names) => {
                let entry = self.sized(gimli::DW_TAG_enumeration_type, 8);
                for (name, value) in names.iter().zip(0..) {
                    let case = self.named(entry, gimli::DW_TAG_enumerator, name);
                    self.set(case, gimli::DW_AT_const_value, AttributeValue::Udata(value));
                }
                entry
            }
            Layout::String | Layout::Other => {
                let target = if *layout == Layout::String { Layout::Char } else { Layout::Int };
                let target = self.layout(&target);
                let entry = self.sized(gimli::DW_TAG_pointer_type, 8);
                self.set(entry, gimli::DW_AT_type, AttributeValue::UnitRef(target));
                entry
            }
        }
    }

    fn sized(&mut self, tag: DwTag, bytes: u8) -> UnitEntryId {
        let entry = self.dwarf.unit.add(self.dwarf.unit.root(), tag);
        self.set(entry, gimli::DW_AT_byte_size, AttributeValue::Data1(bytes));
        entry
    }

    fn base(&mut self, name: &str, encoding: DwAte, bytes: u8) -> UnitEntryId {
        let entry = self.sized(gimli::DW_TAG_base_type, bytes);
        self.set(entry, gimli::DW_AT_name, super::text(name));
        self.set(entry, gimli::DW_AT_encoding, AttributeValue::Encoding(encoding));
        entry
    }

    fn typedef(&mut self, name: &str, target: UnitEntryId) -> UnitEntryId {
        let entry = self.named(self.dwarf.unit.root(), gimli::DW_TAG_typedef, name);
        self.set(entry, gimli::DW_AT_type, AttributeValue::UnitRef(target));
        entry
    }
}
