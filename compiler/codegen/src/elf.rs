//! The object file. Each function, frame table and datum has a section to itself, so that the
//! linker keeps only what the program reaches.

use std::convert::Infallible;

use cranelift_object::object::write::{self, Object, SectionId, SymbolId, SymbolSection};
use cranelift_object::object::{
    RelocationFlags, SectionKind, SymbolFlags, SymbolKind, SymbolScope, elf,
};
use cranelift_object::{ObjectBuilder, ObjectModule};
use gimli::write::RelocationTarget;
use mlc_abi::value::WORD;
use mlc_base::{HashMap, IndexMap};
use mlc_closure::{Name, Unit};

use crate::code::{Code, Relocation, RelocationKind};
use crate::dwarf::{self, DebugInfo};
use crate::x86_64::{self, Allocator};
use crate::{data, unwind};

const FUNCTION_ALIGNMENT: u64 = 32;

struct Writer {
    object: Object<'static>,
    symbols: HashMap<Name, SymbolId>,
}

pub fn write(
    unit: &Unit,
    code: &[Code],
    debug: Option<DebugInfo>,
    is_exported: impl Fn(Name) -> bool,
) -> Vec<u8> {
    let isa = x86_64::shared_isa(Allocator::Quick).clone();
    let builder = ObjectBuilder::new(isa, &*unit.name, cranelift_module::default_libcall_names());
    let object = ObjectModule::new(builder.expect("the target has ELF objects")).finish().object;
    let mut writer = Writer { object, symbols: HashMap::default() };

    let mut pending = Vec::new();
    let mut unwind_targets = Vec::new();
    for code in code {
        let section = writer.section(".text", code.name, SectionKind::Text, code.bytes.clone());
        writer.define(code.name, section, SymbolKind::Text, is_exported(code.name));
        pending.push((section, code.relocations.clone()));
        let table = (!code.frame_table.is_empty()).then(|| {
            let (kind, bytes) = (SectionKind::ReadOnlyData, code.frame_table.clone());
            let table = writer.section(".rodata", code.name, kind, bytes);
            // gold keeps nothing for being named in `.eh_frame`, and all of `.gcc_except_table`.
            let symbol = writer.object.section_symbol(table);
            writer.add_relocation(section, 0, symbol, 0, elf::R_X86_64_NONE);
            table
        });
        unwind_targets.extend([Some(section), table]);
    }
    for (&name, data) in &unit.data {
        let image = data::image(data);
        let section = writer.section(".data", name, SectionKind::Data, image.bytes);
        writer.define(name, section, SymbolKind::Data, true);
        pending.push((section, image.relocations));
    }
    for (section, relocations) in pending {
        relocations.into_iter().for_each(|relocation| writer.relocate(section, relocation));
    }

    let frames = unwind::eh_frame(code);
    let bytes = frames.bytes.into_vec();
    let eh_frame = writer.add_section(".eh_frame", SectionKind::ReadOnlyData, bytes, 8);
    for relocation in frames.relocations {
        let RelocationTarget::Symbol(target) = relocation.target else { continue };
        let target = unwind_targets[target].expect("only a table that exists is named");
        let symbol = writer.object.section_symbol(target);
        writer.add_relocation(eh_frame, relocation.offset as u64, symbol, 0, elf::R_X86_64_PC32);
    }
    if let Some(info) = debug {
        writer.debug_sections(unit, code, info);
    }
    let comment = format!("{}\0", dwarf::PRODUCER);
    writer.add_section(".comment", SectionKind::OtherString, comment.into(), 1);
    writer.object.write().expect("the object is well formed")
}

impl Writer {
    fn debug_sections(&mut self, unit: &Unit, code: &[Code], info: DebugInfo) {
        let sections = dwarf::sections(unit, code, info);
        let mut written = IndexMap::default();
        let Ok(()) = sections.for_each(|id, contents| {
            let bytes = contents.bytes.slice();
            if !bytes.is_empty() {
                let section = self.add_section(id.name(), SectionKind::Debug, bytes.into(), 1);
                written.insert(id, (section, &contents.relocations));
            }
            Ok::<(), Infallible>(())
        });
        for &(section, relocations) in written.values() {
            for place in relocations {
                let symbol = match place.target {
                    RelocationTarget::Section(id) => self.object.section_symbol(written[&id].0),
                    RelocationTarget::Symbol(index) if index < code.len() => {
                        let function = self.object.symbol(self.symbols[&code[index].name]);
                        let text = function.section.id().expect("the function is defined here");
                        self.object.section_symbol(text)
                    }
                    RelocationTarget::Symbol(index) => {
                        self.symbols[&unit.data.keys()[index - code.len()]]
                    }
                };
                let r_type = if place.size == 8 { elf::R_X86_64_64 } else { elf::R_X86_64_32 };
                self.add_relocation(section, place.offset as u64, symbol, place.addend, r_type);
            }
        }
        if info.types.is_some() {
            let script = dwarf::GDB_SCRIPTS.into();
            self.add_section(".debug_gdb_scripts", SectionKind::OtherString, script, 1);
        }
    }

    fn add_section(
        &mut self,
        name: &str,
        kind: SectionKind,
        bytes: Vec<u8>,
        align: u64,
    ) -> SectionId {
        let section = self.object.add_section(Vec::new(), name.into(), kind);
        self.object.set_section_data(section, bytes, align);
        section
    }

    fn section(
        &mut self,
        prefix: &str,
        name: Name,
        kind: SectionKind,
        bytes: Vec<u8>,
    ) -> SectionId {
        let align = match kind {
            SectionKind::Text => FUNCTION_ALIGNMENT,
            SectionKind::Data => WORD as u64,
            _ => 4,
        };
        self.add_section(&format!("{prefix}.{name}"), kind, bytes, align)
    }

    fn define(&mut self, name: Name, section: SectionId, kind: SymbolKind, is_exported: bool) {
        let header = if kind == SymbolKind::Data { WORD as u64 } else { 0 };
        let symbol = self.object.add_symbol(write::Symbol {
            name: name.as_str().into(),
            value: header,
            size: self.object.section(section).data().len() as u64 - header,
            kind,
            scope: if is_exported { SymbolScope::Dynamic } else { SymbolScope::Compilation },
            weak: false,
            section: SymbolSection::Section(section),
            flags: SymbolFlags::None,
        });
        self.symbols.insert(name, symbol);
    }

    fn relocate(&mut self, section: SectionId, relocation: Relocation) {
        let (r_type, kind) = match relocation.kind {
            RelocationKind::Relative => (elf::R_X86_64_PC32, SymbolKind::Unknown),
            RelocationKind::Call => (elf::R_X86_64_PLT32, SymbolKind::Unknown),
            RelocationKind::ThreadLocal => (elf::R_X86_64_TPOFF32, SymbolKind::Tls),
            RelocationKind::Absolute => (elf::R_X86_64_64, SymbolKind::Unknown),
        };
        let symbol = *self.symbols.entry(relocation.symbol).or_insert_with(|| {
            self.object.add_symbol(write::Symbol {
                name: relocation.symbol.as_str().into(),
                value: 0,
                size: 0,
                kind,
                scope: SymbolScope::Dynamic,
                weak: false,
                section: SymbolSection::Undefined,
                flags: SymbolFlags::None,
            })
        });
        self.add_relocation(section, relocation.offset.into(), symbol, relocation.addend, r_type);
    }

    fn add_relocation(
        &mut self,
        at: SectionId,
        offset: u64,
        symbol: SymbolId,
        addend: i64,
        r_type: u32,
    ) {
        let flags = RelocationFlags::Elf { r_type };
        let relocation = write::Relocation { offset, symbol, addend, flags };
        self.object.add_relocation(at, relocation).expect("ELF has this relocation");
    }
}
