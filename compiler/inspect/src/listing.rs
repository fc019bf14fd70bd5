//! The machine code of a unit as text, decoded from the bytes that were emitted.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use iced_x86::{Decoder, DecoderOptions, Formatter, GasFormatter, Instruction, OpKind};
use iced_x86::{SymbolResolver, SymbolResult};
use mlc_closure::Unit;
use mlc_codegen::{Code, Compiled, Relocation, RelocationKind};

const BYTES_WIDTH: usize = 30;

pub fn listing(unit: &Unit, compiled: &Compiled) -> String {
    let mut text = format!("# {}: offset, bytes and instruction, as mlc emitted them\n", unit.name);
    for code in &compiled.code {
        function(code, &mut text).expect("writing to a string succeeds");
    }
    text
}

fn function(code: &Code, text: &mut String) -> fmt::Result {
    let bytes = &code.bytes[..if code.end == 0 { code.bytes.len() } else { code.end as usize }];
    let relocations: BTreeMap<u64, &Relocation> =
        code.relocations.iter().map(|relocation| (relocation.offset.into(), relocation)).collect();
    let mut decoder = Decoder::new(64, bytes, DecoderOptions::NONE);
    let mut symbols = Symbols::default();
    let mut instructions = Vec::new();
    while decoder.can_decode() {
        let instruction = decoder.decode();
        let displacement = decoder.get_constant_offsets(&instruction).displacement_offset() as u64;
        let relocated = relocations.range(instruction.ip()..instruction.next_ip());
        if relocated.clone().next().is_none() && is_branch(&instruction) {
            symbols.labels.insert(instruction.near_branch_target(), 0);
        }
        for (&offset, relocation) in relocated {
            let is_memory = offset == instruction.ip() + displacement;
            let operand = operand(relocation, instruction.next_ip() - offset);
            symbols.operands.insert((instruction.ip(), is_memory), operand);
        }
        instructions.push(instruction);
    }
    symbols.labels.values_mut().zip(1..).for_each(|(label, number)| *label = number);

    let labels = symbols.labels.clone();
    let mut formatter = GasFormatter::with_options(Some(Box::new(symbols)), None);
    let options = formatter.options_mut();
    options.set_first_operand_char_index(8);
    options.set_space_after_operand_separator(true);
    options.set_uppercase_hex(false);
    options.set_rip_relative_addresses(true);
    writeln!(text, "\n{}:", code.name)?;
    for instruction in instructions {
        if let Some(label) = labels.get(&instruction.ip()) {
            writeln!(text, ".L{label}:")?;
        }
        let encoding = hex(&bytes[instruction.ip() as usize..instruction.next_ip() as usize]);
        write!(text, "  {:4x}  {encoding:BYTES_WIDTH$} ", instruction.ip())?;
        formatter.format(&instruction, text);
        text.push('\n');
    }
    for (row, offset) in code.bytes[bytes.len()..].chunks(8).zip((bytes.len()..).step_by(8)) {
        writeln!(text, "  {offset:4x}  {:BYTES_WIDTH$} # data", hex(row))?;
    }
    Ok(())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x} ")).collect()
}

fn is_branch(instruction: &Instruction) -> bool {
    instruction.op0_kind() == OpKind::NearBranch64
}

/// The symbol as an assembler would take it. `rest` is the distance to the instruction's end.
fn operand(relocation: &Relocation, rest: u64) -> String {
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
    labels: BTreeMap<u64, usize>,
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
        let is_memory = instruction.op_kind(operand?) == OpKind::Memory;
        if let Some(symbol) = self.operands.get(&(instruction.ip(), is_memory)) {
            return Some(SymbolResult::with_str(address, symbol));
        }
        let label = self.labels.get(&address).filter(|_| is_branch(instruction))?;
        Some(SymbolResult::with_string(address, format!(".L{label}")))
    }
}
