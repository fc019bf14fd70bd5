//! Writes a [`Machine`] as bytes, with each jump as short as it can be.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use iced_x86::Register::{RBP, RSP};
use iced_x86::{Code as Opcode, ConditionCode, Encoder, Instruction};

use super::machine::*;
use super::registers::narrowed;
use crate::code::{Code, FrameState, Relocation, RelocationKind};

const SHORT_JUMP: u32 = 2;

/// Where a function's instructions came to lie.
#[derive(Default)]
pub struct Places {
    /// Runs of instructions, with the index of their site.
    pub sites: Vec<(Range<u32>, u32)>,
    pub return_addresses: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Kind {
    /// An instruction, with where in it a displacement is yet to be filled in.
    Plain {
        reference: Option<(Reference, u32)>,
        is_call: bool,
    },
    Jump(ConditionCode, Label),
    Start(Label),
    Frame(FrameState),
}

struct Piece {
    kind: Kind,
    site: Option<u32>,
    bytes: u32,
}

struct Assembler<'a> {
    machine: &'a Machine,
    /// Holds the bytes of the plain pieces, one after another.
    encoder: Encoder,
    pieces: Vec<Piece>,
}

/// Appends the function's body, its jump tables and its constants.
pub fn encode(machine: &Machine, code: &mut Code) -> Places {
    // Besides its steps, a block has two marks, and often a jump or an epilogue.
    let pieces = machine.order.iter().map(|&label| machine.blocks[label].steps.len() + 4).sum();
    let mut assembler =
        Assembler { machine, encoder: Encoder::new(64), pieces: Vec::with_capacity(pieces) };
    for (index, &label) in machine.order.iter().enumerate() {
        assembler.block(label, machine.order.get(index + 1).copied());
    }
    // Shortening one jump brings others within reach.
    assembler.shorten_jumps();
    assembler.shorten_jumps();
    assembler.write(code)
}

impl Assembler<'_> {
    fn mark(&mut self, kind: Kind) {
        self.pieces.push(Piece { kind, site: None, bytes: 0 });
    }

    fn plain(&mut self, instruction: &Instruction, site: Option<u32>) -> &mut Piece {
        let bytes = self.encoder.encode(instruction, 0).expect("the instruction exists") as u32;
        let kind = Kind::Plain { reference: None, is_call: false };
        self.pieces.push_mut(Piece { kind, site, bytes })
    }

    fn step(&mut self, step: &Step) {
        let mut instruction = narrowed(step.instruction);
        if step.reference.is_some() {
            match instruction.is_ip_rel_memory_operand() {
                true => instruction.set_memory_displacement64(0),
                false => instruction.set_near_branch64(0),
            }
        }
        self.plain(&instruction, step.site);
        let reference = step.reference.map(|reference| {
            let offsets = self.encoder.get_constant_offsets();
            let is_memory = offsets.has_displacement();
            let at = if is_memory { offsets.displacement_offset() } else { 1 };
            (reference, at as u32)
        });
        let piece = self.pieces.last_mut().expect("it was just added");
        piece.kind = Kind::Plain { reference, is_call: step.is_call() };
    }

    fn jump(&mut self, condition: ConditionCode, target: Label, site: Option<u32>) {
        let bytes = if condition == ConditionCode::None { 5 } else { 6 };
        self.pieces.push(Piece { kind: Kind::Jump(condition, target), site, bytes });
    }

    fn move_stack_pointer(&mut self, [short, long]: [Opcode; 2], site: Option<u32>) {
        let bytes = self.machine.frame_bytes as i32;
        if bytes > 0 {
            let opcode = if i8::try_from(bytes).is_ok() { short } else { long };
            self.plain(&Instruction::with2(opcode, RSP, bytes).expect("it has these"), site);
        }
    }

    fn prologue(&mut self) {
        let site = None;
        self.plain(&Instruction::with1(Opcode::Push_r64, RBP).expect("it has one"), site);
        self.mark(Kind::Frame(FrameState::Pushed));
        self.plain(
            &Instruction::with2(Opcode::Mov_rm64_r64, RBP, RSP).expect("it has these"),
            site,
        );
        self.mark(Kind::Frame(FrameState::Whole));
        self.move_stack_pointer([Opcode::Sub_rm64_imm8, Opcode::Sub_rm64_imm32], site);
    }

    fn epilogue(&mut self, site: Option<u32>) {
        self.move_stack_pointer([Opcode::Add_rm64_imm8, Opcode::Add_rm64_imm32], site);
        self.plain(&Instruction::with1(Opcode::Pop_r64, RBP).expect("it has one"), site);
        self.mark(Kind::Frame(FrameState::Absent));
    }

    fn block(&mut self, label: Label, next: Option<Label>) {
        let block = &self.machine.blocks[label];
        self.mark(Kind::Start(label));
        let has_frame = block.frame == Frame::Present;
        self.mark(Kind::Frame(if has_frame { FrameState::Whole } else { FrameState::Absent }));
        if block.frame == Frame::MadeHere {
            self.prologue();
        }
        let is_jump = matches!(block.end, End::Jump(_));
        let (steps, last) = block.steps.split_at(block.steps.len() - usize::from(!is_jump));
        steps.iter().for_each(|step| self.step(step));
        let onwards = match block.end {
            End::Jump(target) => target,
            End::Branch(mut targets) => {
                let mut branch = last[0].instruction;
                if next == Some(targets[0]) {
                    branch.negate_condition_code();
                    targets.reverse();
                }
                self.jump(branch.condition_code(), targets[0], last[0].site);
                targets[1]
            }
            end => {
                if end == End::Leave && block.frame != Frame::Absent {
                    self.epilogue(last[0].site);
                }
                return self.step(&last[0]);
            }
        };
        if next != Some(onwards) {
            self.jump(ConditionCode::None, onwards, block.jump_site);
        }
    }

    /// Where each block starts, and where the last ends.
    fn offsets(&self, mut offset: u32) -> (SecondaryMap<Label, u32>, u32) {
        let mut starts = SecondaryMap::with_capacity(self.machine.blocks.len());
        for piece in &self.pieces {
            if let Kind::Start(label) = piece.kind {
                starts[label] = offset;
            }
            offset += piece.bytes;
        }
        (starts, offset)
    }

    fn shorten_jumps(&mut self) {
        let (starts, _) = self.offsets(0);
        let mut end = 0;
        for piece in &mut self.pieces {
            end += piece.bytes;
            if let Kind::Jump(_, target) = piece.kind
                && i8::try_from(i64::from(starts[target]) - i64::from(end)).is_ok()
            {
                piece.bytes = SHORT_JUMP;
            }
        }
    }

    fn write(mut self, code: &mut Code) -> Places {
        let (starts, end) = self.offsets(code.position());
        let data = self.data(&starts, end, code);
        let plain = self.encoder.take_buffer();
        let mut plain = &plain[..];
        let mut places = Places::default();
        for &Piece { kind, site, bytes } in &self.pieces {
            let (start, end) = (code.position(), code.position() + bytes);
            match kind {
                Kind::Start(_) => continue,
                Kind::Frame(state) => code.enter_state(state),
                Kind::Jump(condition, target) => {
                    let distance = starts[target].wrapping_sub(end).to_le_bytes();
                    let opcode = jump_opcode(condition, bytes == SHORT_JUMP);
                    code.bytes
                        .extend(opcode.into_iter().flatten().chain(distance).take(bytes as usize));
                }
                Kind::Plain { reference, is_call } => {
                    code.bytes.extend(plain.split_off(..bytes as usize).expect("it was encoded"));
                    places.return_addresses.extend(is_call.then_some(end));
                    if let Some((reference, at)) = reference {
                        resolve(code, reference, start + at, &starts);
                    }
                }
            }
            match (places.sites.last_mut(), site) {
                (Some((run, last)), Some(site)) if *last == site && run.end == start => {
                    run.end = end
                }
                (_, site) => places.sites.extend(site.map(|site| (start..end, site))),
            }
        }
        code.bytes.extend(data);
        places
    }

    /// The tables and constants that follow the instructions, which `end` there.
    fn data(&self, starts: &SecondaryMap<Label, u32>, end: u32, code: &mut Code) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut append = |alignment: usize, contents: &dyn Fn(u32) -> Vec<u8>| {
            let start = (end as usize + bytes.len()).next_multiple_of(alignment);
            bytes.resize(start - end as usize, 0);
            bytes.extend(contents(start as u32));
            start as u32..end + bytes.len() as u32
        };
        for table in &self.machine.tables {
            let entries = |start| {
                table
                    .iter()
                    .flat_map(|&case| starts[case].wrapping_sub(start).to_le_bytes())
                    .collect()
            };
            code.tables.push(append(4, &entries));
        }
        let constants = &self.machine.constants;
        let alignment = if constants.is_empty() { 1 } else { CONSTANT_ALIGNMENT };
        code.constants = append(alignment, &|_| constants.clone());
        code.data = end..code.constants.end;
        bytes
    }
}

/// Fills the displacement at `field`, in the instruction that has just been written.
fn resolve(code: &mut Code, reference: Reference, field: u32, starts: &SecondaryMap<Label, u32>) {
    let end = code.position();
    let target = match reference {
        Reference::Symbol(symbol, offset) => {
            let (kind, addend) = (RelocationKind::Relative, offset - i64::from(end - field));
            code.relocations.push(Relocation { offset: field, kind, symbol, addend });
            end
        }
        Reference::Constant(offset) => code.constants.start + offset,
        Reference::Handler(label) => starts[label],
        Reference::Table(index) => code.tables[index].start,
    };
    code.bytes[field as usize..][..4].copy_from_slice(&target.wrapping_sub(end).to_le_bytes());
}

fn jump_opcode(condition: ConditionCode, is_short: bool) -> [Option<u8>; 2] {
    // iced lists the conditions in the processor's order, after `None`.
    match ((condition as u8).checked_sub(1), is_short) {
        (None, true) => [None, Some(0xeb)],
        (None, false) => [None, Some(0xe9)],
        (Some(number), true) => [None, Some(0x70 + number)],
        (Some(number), false) => [Some(0x0f), Some(0x80 + number)],
    }
}
