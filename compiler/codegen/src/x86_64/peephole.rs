//! Rewrites that need to know nothing beyond their block.

use iced_x86::{Code, Instruction, MemoryOperand, OpKind, Register};

use super::machine::{Machine, Reference, Step};
use super::registers::{FLAGS, Oracle, Set, bit, copy};

/// How far an address is followed from where it is loaded.
const MAX_DISTANCE: usize = 12;

/// What they leave dead is removed later.
pub fn improve(machine: &mut Machine, oracle: &mut Oracle) {
    for block in machine.blocks.values_mut() {
        widen_moves(&mut block.steps, oracle);
        fold_addresses(&mut block.steps, oracle);
        load_floats(&mut block.steps, &mut machine.constants, oracle);
    }
}

/// Names a symbol or a slot in the instructions that reach it through a register.
fn fold_addresses(steps: &mut [Step], oracle: &mut Oracle) {
    for index in 0..steps.len() {
        let Step { instruction: load, reference, .. } = steps[index];
        let is_fixed = matches!(reference, Some(Reference::Symbol(..)))
            || (load.memory_base(), load.memory_index()) == (Register::RSP, Register::None);
        if load.code() != Code::Lea_r64_m || !is_fixed {
            continue;
        }
        for step in steps[index + 1..].iter_mut().take(MAX_DISTANCE) {
            let mut direct = step.instruction;
            let address = (direct.memory_base(), direct.memory_index());
            if address == (load.op0_register(), Register::None) && !step.passes_values() {
                let offset = direct.memory_displacement64();
                let reference = reference.map(|symbol| match symbol {
                    Reference::Symbol(name, first) => {
                        Reference::Symbol(name, first + offset as i64)
                    }
                    other => other,
                });
                direct.set_memory_base(load.memory_base());
                direct.set_memory_displacement64(load.memory_displacement64().wrapping_add(offset));
                direct.set_memory_displ_size(load.memory_displ_size().max(1));
                *step = oracle.changed(&Step { reference, ..*step }, direct).unwrap_or(*step);
            }
            if step.effects.writes & bit(load.op0_register()) != 0 {
                break;
            }
        }
    }
}

/// Drops a comparison of registers whose outcome is still in the flags.
pub fn reuse_flags(steps: &mut Vec<Step>) {
    let mut standing: Option<Step> = None;
    steps.retain(|step| {
        if standing.is_some_and(|earlier| earlier.instruction == step.instruction) {
            return false;
        }
        standing = standing.filter(|it| step.effects.writes & (it.effects.reads | FLAGS) == 0);
        let reads_memory = step.instruction.op_kinds().any(|kind| kind == OpKind::Memory);
        if step.effects.writes == FLAGS && !reads_memory {
            standing = Some(*step);
        }
        true
    });
}

/// A move that clears a high half which is clear already is a plain copy.
fn widen_moves(steps: &mut [Step], oracle: &mut Oracle) {
    let mut narrow: Set = 0;
    for step in steps {
        let (to, from) = (step.instruction.op0_register(), step.instruction.op1_register());
        let is_narrow_move =
            matches!(step.instruction.code(), Code::Mov_r32_rm32 | Code::Mov_rm32_r32);
        let was_narrow = narrow & bit(from) != 0;
        if is_narrow_move && was_narrow && to.is_gpr() {
            let whole =
                Instruction::with2(Code::Mov_r64_rm64, to.full_register(), from.full_register());
            *step = whole.ok().and_then(|whole| oracle.changed(step, whole)).unwrap_or(*step);
        }
        narrow &= !step.effects.writes;
        if to.is_gpr32() || (was_narrow && copy(&step.instruction).is_some()) {
            narrow |= step.effects.writes & bit(to);
        }
    }
}

/// Loads a float constant from memory, where Cranelift sends it through a general register.
fn load_floats(steps: &mut [Step], constants: &mut Vec<u8>, oracle: &mut Oracle) {
    for index in 1..steps.len() {
        let [bits, transfer] = [index - 1, index].map(|index| steps[index].instruction);
        if (bits.code(), transfer.code()) != (Code::Mov_r64_imm64, Code::Movq_xmm_rm64)
            || bits.op0_register() != transfer.op1_register()
        {
            continue;
        }
        constants.resize(constants.len().next_multiple_of(size_of::<f64>()), 0);
        let reference = Some(Reference::Constant(constants.len() as u32));
        constants.extend(bits.immediate64().to_le_bytes());
        let place = MemoryOperand::with_base(Register::RIP);
        let load = Instruction::with2(Code::Movsd_xmm_xmmm64, transfer.op0_register(), place);
        let load = oracle.changed(&Step { reference, ..steps[index] }, load.expect("it has these"));
        steps[index] = load.expect("the instruction exists");
    }
}
