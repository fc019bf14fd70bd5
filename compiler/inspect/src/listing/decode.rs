//! One function's bytes as instructions, jump tables and constants, with labels and symbols.

use std::collections::BTreeMap;

use iced_x86::{
    Decoder, DecoderOptions, FlowControl, Formatter, GasFormatter, Instruction, NumberBase, OpKind,
    SymbolResolver, SymbolResult,
};
use mlc_closure::Name;
use mlc_codegen::{Code, Relocation, RelocationKind, Site};

pub enum Kind {
    Instruction(Instruction),
    /// An entry of a jump table: its index, and where the table starts and the entry leads.
    Case {
        index: usize,
        table: usize,
        target: usize,
    },
    Constant,
    Padding,
}

pub struct Item<'a> {
    pub offset: usize,
    pub bytes: &'a [u8],
    pub kind: Kind,
    pub text: String,
    pub site: Option<&'a Site>,
    /// The symbol that the linker puts in it.
    pub symbol: Option<Name>,
}

pub struct Decoded<'a> {
    pub items: Vec<Item<'a>>,
    /// The number of the label at each offset that has one.
    pub labels: BTreeMap<usize, usize>,
}

struct Reader<'a> {
    code: &'a Code,
    relocations: BTreeMap<usize, &'a Relocation>,
    items: Vec<Item<'a>>,
    symbols: Symbols,
    offset: usize,
}

impl<'a> Decoded<'a> {
    pub fn new(code: &'a Code) -> Decoded<'a> {
        let relocations = code.relocations.iter().map(|it| (it.offset as usize, it)).collect();
        let (items, symbols) = Default::default();
        let mut reader = Reader { code, relocations, items, symbols, offset: 0 };
        while reader.offset < code.end as usize {
            reader.next();
        }
        let Reader { mut items, mut symbols, .. } = reader;
        symbols.labels.values_mut().zip(1..).for_each(|(label, number)| *label = number);
        let labels = symbols.labels.clone();
        let mut formatter = formatter(symbols);
        for item in &mut items {
            match item.kind {
                Kind::Instruction(instruction) => {
                    let is_sized = instruction.flow_control() == FlowControl::Next;
                    formatter.options_mut().set_gas_show_mnemonic_size_suffix(is_sized);
                    formatter.format(&instruction, &mut item.text);
                }
                Kind::Case { table, target, .. } => {
                    item.text = format!(".long   .L{} - .L{}", labels[&target], labels[&table]);
                }
                Kind::Constant => item.text = format!(".quad   {:#x}", little_endian(item.bytes)),
                Kind::Padding => item.text = format!(".zero   {}", item.bytes.len()),
            }
        }
        Decoded { items, labels }
    }
}

pub fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

pub fn immediate(instruction: &Instruction) -> Option<i64> {
    let mut operands = 0..instruction.op_count();
    operands.find_map(|operand| instruction.try_immediate(operand).ok()).map(|bits| bits as i64)
}

/// The syntax of ocamlopt's `-S`.
fn formatter(symbols: Symbols) -> GasFormatter {
    let mut formatter = GasFormatter::with_options(Some(Box::new(symbols)), None);
    let options = formatter.options_mut();
    options.set_first_operand_char_index(8);
    options.set_space_after_operand_separator(true);
    options.set_number_base(NumberBase::Decimal);
    options.set_signed_immediate_operands(true);
    options.set_rip_relative_addresses(true);
    formatter
}

impl<'a> Reader<'a> {
    fn next(&mut self) {
        let (code, here) = (self.code, self.offset as u32);
        if !code.data.contains(&here) {
            return self.instruction();
        }
        let table = code.tables.iter().find(|table| table.end > here);
        match table.unwrap_or(&code.constants) {
            part if part.start > here => {
                self.push((part.start - here).min(8) as usize, Kind::Padding, None)
            }
            part if table.is_some() => self.jump_table(part.end as usize),
            part => self.push((part.end - here).min(8) as usize, Kind::Constant, None),
        }
    }

    fn push(&mut self, length: usize, kind: Kind, symbol: Option<Name>) {
        let (offset, sites) = (self.offset, &self.code.sites);
        let site = sites.get(sites.partition_point(|(range, _)| range.end as usize <= offset));
        let site = site.filter(|(range, _)| range.start as usize <= offset).map(|it| &it.1);
        let bytes = &self.code.bytes[offset..][..length];
        self.items.push(Item { offset, bytes, kind, text: String::new(), site, symbol });
        self.offset += length;
    }

    fn instruction(&mut self) {
        let (start, bytes) = (self.offset, &self.code.bytes[self.offset..]);
        let mut decoder = Decoder::with_ip(64, bytes, start as u64, DecoderOptions::NONE);
        let instruction = decoder.decode();
        let end = start + instruction.len();
        let relocation = self.relocations.range(start..end).next().map(|(_, &found)| found);
        if let Some(relocation) = relocation {
            let displacement = decoder.get_constant_offsets(&instruction).displacement_offset();
            let is_memory = relocation.offset as usize == start + displacement;
            let operand = operand(relocation, end - relocation.offset as usize);
            self.symbols.operands.insert((start as u64, is_memory), operand);
        } else if let Some(target) = local_target(&instruction) {
            self.symbols.labels.insert(target, 0);
        }
        self.push(
            instruction.len(),
            Kind::Instruction(instruction),
            relocation.map(|it| it.symbol),
        );
    }

    fn jump_table(&mut self, end: usize) {
        let table = self.offset;
        for (index, entry) in self.code.bytes[table..end].as_chunks().0.iter().enumerate() {
            let target = table.wrapping_add_signed(i32::from_le_bytes(*entry) as isize);
            self.symbols.labels.insert(target, 0);
            self.push(entry.len(), Kind::Case { index, table, target }, None);
        }
    }
}

fn local_target(instruction: &Instruction) -> Option<usize> {
    let target = match instruction.op0_kind() {
        OpKind::NearBranch64 => instruction.near_branch_target(),
        _ if instruction.is_ip_rel_memory_operand() => instruction.ip_rel_memory_address(),
        _ => return None,
    };
    Some(target as usize)
}

/// The symbol as an assembler would take it. `rest` is the distance to the instruction's end.
pub fn operand(relocation: &Relocation, rest: usize) -> String {
    let (suffix, offset) = match relocation.kind {
        RelocationKind::Relative | RelocationKind::Call => ("", relocation.addend + rest as i64),
        RelocationKind::ThreadLocal => ("@tpoff", relocation.addend),
        RelocationKind::Absolute => ("", relocation.addend),
    };
    match offset {
        0 => format!("{}{suffix}", relocation.symbol),
        _ => format!("{}{suffix}{offset:+}", relocation.symbol),
    }
}

#[derive(Default)]
struct Symbols {
    /// By the instruction's offset, and by whether the operand is in memory.
    operands: BTreeMap<(u64, bool), String>,
    labels: BTreeMap<usize, usize>,
}

impl SymbolResolver for Symbols {
    fn symbol(
        &mut self,
        instruction: &Instruction,
        _: u32,
        operand: Option<u32>,
        address: u64,
        _: u32,
    ) -> Option<SymbolResult<'_>> {
        let kind = instruction.op_kind(operand?);
        if let Some(symbol) = self.operands.get(&(instruction.ip(), kind == OpKind::Memory)) {
            return Some(SymbolResult::with_str(address, symbol));
        }
        let target = local_target(instruction);
        let target = target.filter(|_| matches!(kind, OpKind::Memory | OpKind::NearBranch64))?;
        Some(SymbolResult::with_string(address, format!(".L{}", self.labels.get(&target)?)))
    }
}
