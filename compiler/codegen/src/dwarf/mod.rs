//! DWARF 5: the lines and names of functions, and under `-O0` their variables.
//!
//! gimli's symbols number the functions, and after them the unit's data.

mod lines;
mod types;
mod variables;

use std::path::Path;

use gimli::write::{
    Address, AttributeValue, DwarfUnit, Expression, Range, RangeList, Sections, UnitEntryId,
};
use gimli::{DwAt, DwTag, Encoding, Format};
use mlc_base::SourceFile;
use mlc_closure::{Function, Name, Unit};

pub use types::{Layout, ValueType, ValueTypes};

use crate::code::Code;
use crate::relocated::Relocated;
use crate::x86_64;

pub const PRODUCER: &str = concat!("mlc ", env!("CARGO_PKG_VERSION"));

/// For gdb, in Python.
pub const PRETTY_PRINTER: &str = include_str!("ocaml_values.py");

/// The section `.debug_gdb_scripts`. The byte 4 opens a Python script, whose first line names it.
pub const GDB_SCRIPTS: &str = concat!(
    "\x04mlc-values-",
    env!("CARGO_PKG_VERSION"),
    "\n",
    include_str!("ocaml_values.py"),
    "\0"
);

const ENCODING: Encoding = Encoding { address_size: 8, format: Format::Dwarf32, version: 5 };

#[derive(Clone, Copy)]
pub struct DebugInfo<'a> {
    pub source: &'a SourceFile,
    /// Where the compiler ran.
    pub folder: &'a Path,
    /// Of the variables that the functions keep.
    pub types: Option<&'a ValueTypes>,
}

struct Writer<'a> {
    dwarf: DwarfUnit,
    lines: lines::Table<'a>,
    types: types::Entries<'a>,
}

pub fn sections(unit: &Unit, code: &[Code], info: DebugInfo) -> Sections<Relocated> {
    let mut writer = Writer {
        dwarf: DwarfUnit::new(ENCODING),
        lines: lines::Table::new(info),
        types: types::Entries::new(info.types),
    };
    let (mut ranges, code_count) = (Vec::new(), code.len());
    for (index, code) in code.iter().enumerate() {
        let Some(function) = unit.functions.get(&code.name) else { continue };
        let start = Address::Symbol { symbol: index, addend: 0 };
        let Some(line) = writer.lines.add(function, code, start) else { continue };
        ranges.push(Range::StartLength { begin: start, length: code.end.into() });
        let entry = writer.function(unit, function, code, start);
        writer.set(entry, gimli::DW_AT_decl_file, AttributeValue::FileIndex(Some(line.file)));
        writer.set(entry, gimli::DW_AT_decl_line, AttributeValue::Udata(line.number));
        writer.variables(entry, function, code, start);
        writer.globals(unit, function, code_count);
    }
    writer.declare_types();

    let root = writer.dwarf.unit.root();
    let ranges = writer.dwarf.unit.ranges.add(RangeList(ranges));
    writer.set(root, gimli::DW_AT_name, text(&*info.source.name()));
    writer.set(root, gimli::DW_AT_comp_dir, text(info.folder.as_os_str().as_encoded_bytes()));
    writer.set(root, gimli::DW_AT_producer, text(PRODUCER));
    writer.set(root, gimli::DW_AT_language, AttributeValue::Language(gimli::DW_LANG_OCaml));
    writer.set(root, gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
    writer.set(root, gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
    writer.dwarf.unit.line_program = writer.lines.program;
    let mut sections = Sections::new(Relocated::default());
    writer.dwarf.write(&mut sections).expect("the entries are well formed");
    sections
}

/// A null byte, which a line directive may hold, would end the string.
fn without_nulls(text: impl AsRef<[u8]>) -> Vec<u8> {
    text.as_ref().iter().copied().filter(|&byte| byte != 0).collect()
}

fn text(text: impl AsRef<[u8]>) -> AttributeValue {
    AttributeValue::String(without_nulls(text))
}

impl Writer<'_> {
    fn set(&mut self, entry: UnitEntryId, attribute: DwAt, value: AttributeValue) {
        self.dwarf.unit.get_mut(entry).set(attribute, value);
    }

    fn named(&mut self, parent: UnitEntryId, tag: DwTag, name: &str) -> UnitEntryId {
        let entry = self.dwarf.unit.add(parent, tag);
        self.set(entry, gimli::DW_AT_name, text(name));
        entry
    }

    fn function(
        &mut self,
        unit: &Unit,
        function: &Function,
        code: &Code,
        start: Address,
    ) -> UnitEntryId {
        let name = match function.name == Name::entry(unit.name) {
            true => format!("{}.entry", unit.name),
            // A debugger would read the parentheses as a list of parameters.
            false => function.name.source_path().replace("(fun)", "fun"),
        };
        let entry = self.named(self.dwarf.unit.root(), gimli::DW_TAG_subprogram, &name);
        let mut frame = Expression::new();
        frame.op_breg(x86_64::FRAME_POINTER, 0);
        self.set(entry, gimli::DW_AT_external, AttributeValue::FlagPresent);
        self.set(entry, gimli::DW_AT_low_pc, AttributeValue::Address(start));
        self.set(entry, gimli::DW_AT_high_pc, AttributeValue::Udata(code.end.into()));
        self.set(entry, gimli::DW_AT_frame_base, AttributeValue::Exprloc(frame));
        entry
    }
}
