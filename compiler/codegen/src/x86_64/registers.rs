//! Which registers an instruction reads and writes, and how to make it use others.

use iced_x86::{Code, Encoder, Instruction, InstructionInfoFactory, OpAccess, OpKind, Register};

use iced_x86::Register::{
    AL, AX, EAX, R8, R9, R10, R12, R13, R14, R15, RAX, RBP, RBX, RCX, RDI, RDX, RSI, RSP, XMM0,
};

use super::machine::Step;
use crate::lower::{Clobbers, Passed};

/// A bit for each general register, then each vector register, then one for the flags.
pub type Set = u64;

pub const COUNT: usize = 32;
const VECTORS: Set = 0xffff << 16;
pub const FLAGS: Set = 1 << COUNT;
pub const STACK: Set = set(&[RSP, RBP]);
pub const YOUNG: Set = set(&[R15]);
/// These never hold a variable, and are live throughout.
pub const RESERVED: Set = STACK | YOUNG;
pub const SAVED_BY_C: Set = set(&[RBX, R12, R13, R14]);
const EVERYTHING: Set = 2 * FLAGS - 1;

const ARGUMENTS: [Register; 6] = [RDI, RSI, RDX, RCX, R8, R9];
const RESULTS: [Register; 8] = [RAX, RCX, RDX, RSI, RDI, R8, R9, R10];

const fn set(registers: &[Register]) -> Set {
    match registers {
        [] => 0,
        [first, rest @ ..] => 1 << (*first as u32 - RAX as u32) | set(rest),
    }
}

/// The register's place in a [`Set`].
pub fn number(register: Register) -> Option<usize> {
    match register.full_register() {
        whole if whole.is_gpr64() => Some(whole.number()),
        whole if whole.is_vector_register() => Some(16 + whole.number()),
        _ => None,
    }
}

pub fn bit(register: Register) -> Set {
    number(register).map_or(0, |number| 1 << number)
}

/// The part of register `number` that is as wide as `like`.
pub fn sized(number: usize, like: Register) -> Register {
    match like.size() {
        // The four high bytes come between `bl` and `spl`.
        1 if number >= 4 => AL + (number as u32 + 4),
        1 => AL + number as u32,
        2 => AX + number as u32,
        4 => EAX + number as u32,
        8 => RAX + number as u32,
        _ => XMM0 + (number as u32 - 16),
    }
}

#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub reads: Set,
    pub writes: Set,
    /// A bit for each operand that is a register, and is only read.
    pub sources: u8,
    /// Whether it does more than write `writes`.
    pub acts: bool,
}

impl Effects {
    pub fn live_before(self, live_after: Set) -> Set {
        live_after & !self.writes | self.reads | RESERVED
    }

    pub fn touches(self, registers: Set) -> bool {
        (self.reads | self.writes) & registers != 0
    }

    pub fn pass_arguments(&mut self, passed: Passed, clobbers: Clobbers) {
        self.pass(&ARGUMENTS, passed);
        self.writes = match clobbers {
            Clobbers::Nothing => YOUNG | FLAGS,
            Clobbers::LikeC => EVERYTHING & !(STACK | SAVED_BY_C),
            Clobbers::Everything => EVERYTHING & !STACK,
        };
    }

    pub fn pass_results(&mut self, passed: Passed) {
        self.pass(&RESULTS, passed);
    }

    fn pass(&mut self, words: &[Register], passed: Passed) {
        self.reads &= !STACK;
        self.reads |= set(&words[..passed.words]) | VECTORS & !(VECTORS << passed.floats) | YOUNG;
        self.writes = 0;
    }
}

/// Answers questions about instructions. It is kept, since it has buffers.
pub struct Oracle {
    factory: InstructionInfoFactory,
    encoder: Encoder,
}

impl Default for Oracle {
    fn default() -> Oracle {
        Oracle { factory: InstructionInfoFactory::new(), encoder: Encoder::new(64) }
    }
}

impl Oracle {
    pub fn effects(&mut self, instruction: &Instruction) -> Effects {
        let info = self.factory.info(instruction);
        let is_read = |access| matches!(access, OpAccess::Read | OpAccess::CondRead);
        let mut effects = Effects::default();
        for used in info.used_registers() {
            if used.access() != OpAccess::Write {
                effects.reads |= bit(used.register());
            }
            if !is_read(used.access()) {
                effects.writes |= bit(used.register());
            }
        }
        for operand in 0..instruction.op_count() {
            if instruction.op_kind(operand) == OpKind::Register && is_read(info.op_access(operand))
            {
                effects.sources |= 1 << operand;
            }
        }
        effects.reads |= if instruction.rflags_read() != 0 { FLAGS } else { 0 };
        effects.writes |= if instruction.rflags_modified() != 0 { FLAGS } else { 0 };
        effects.acts = effects.writes == 0
            || instruction.flow_control() != iced_x86::FlowControl::Next
            || info.used_memory().iter().any(|used| !is_read(used.access()));
        effects
    }

    /// The step with another instruction, if the processor has that one.
    pub fn changed(&mut self, step: &Step, instruction: Instruction) -> Option<Step> {
        let mut probe = instruction;
        if probe.is_ip_rel_memory_operand() {
            probe.set_memory_displacement64(0);
        }
        let exists = self.encoder.encode(&probe, 0).is_ok();
        let mut buffer = self.encoder.take_buffer();
        buffer.clear();
        self.encoder.set_buffer(buffer);
        exists.then(|| Step { instruction, effects: self.effects(&instruction), ..*step })
    }

    /// The step with registers replaced in its address, and in the operands that are `wanted`.
    pub fn renamed(
        &mut self,
        step: &Step,
        wanted: u8,
        replacement: impl Fn(usize) -> Option<usize>,
    ) -> Option<Step> {
        let rename = |old| number(old).and_then(&replacement).map_or(old, |new| sized(new, old));
        let mut instruction = step.instruction;
        instruction.set_memory_base(rename(instruction.memory_base()));
        instruction.set_memory_index(rename(instruction.memory_index()));
        for operand in (0..instruction.op_count()).filter(|operand| wanted >> operand & 1 == 1) {
            if instruction.op_kind(operand) == OpKind::Register {
                instruction.set_op_register(operand, rename(instruction.op_register(operand)));
            }
        }
        if instruction.op0_register() != step.instruction.op0_register() {
            instruction.set_code(for_any_register(instruction.code()));
        }
        self.changed(step, instruction)
    }
}

/// The same addition with a one-byte constant, if that will do.
pub fn narrowed(mut instruction: Instruction) -> Instruction {
    if matches!(instruction.code(), Code::Add_rm64_imm32 | Code::Add_RAX_imm32)
        && let Ok(small) = i8::try_from(instruction.immediate32to64())
    {
        instruction.set_code(Code::Add_rm64_imm8);
        instruction.set_op1_kind(OpKind::Immediate8to64);
        instruction.set_immediate8to64(small.into());
    }
    instruction
}

/// The general form of an instruction that has a short one for `rax`.
fn for_any_register(code: Code) -> Code {
    match code {
        Code::Test_AL_imm8 => Code::Test_rm8_imm8,
        Code::Cmp_AL_imm8 => Code::Cmp_rm8_imm8,
        Code::Cmp_RAX_imm32 => Code::Cmp_rm64_imm32,
        Code::And_RAX_imm32 => Code::And_rm64_imm32,
        Code::Test_RAX_imm32 => Code::Test_rm64_imm32,
        other => other,
    }
}

/// The registers to which and from which the instruction copies all bits.
pub fn copy(instruction: &Instruction) -> Option<(usize, usize)> {
    use Code::*;
    match instruction.code() {
        Mov_r64_rm64 | Mov_rm64_r64 | Movdqa_xmm_xmmm128 | Movdqa_xmmm128_xmm
        | Movaps_xmm_xmmm128 => {
            Some((number(instruction.op0_register())?, number(instruction.op1_register())?))
        }
        _ => None,
    }
}
