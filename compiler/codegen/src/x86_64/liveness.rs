//! Which registers are still needed, and the rewrites that become safe when one is not.

use cranelift_entity::SecondaryMap;
use iced_x86::{Code, Instruction, MemoryOperand, OpKind, Register};

use super::machine::{Label, Machine, Step};
use super::registers::{FLAGS, Oracle, RESERVED, Set, bit, copy};

/// How far back from a move its operand's definition is sought.
const MAX_DISTANCE: usize = 12;

pub struct Liveness(SecondaryMap<Label, Set>);

fn is_dead(step: &Step, live_after: Set) -> bool {
    !step.effects.acts && step.effects.writes & live_after == 0
}

impl Liveness {
    pub fn new(machine: &Machine) -> Liveness {
        let mut liveness = Liveness(SecondaryMap::with_capacity(machine.blocks.len()));
        let mut known_after = SecondaryMap::<Label, Set>::with_capacity(machine.blocks.len());
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &label in machine.order.iter().rev() {
                let after = liveness.after(machine, label);
                if std::mem::replace(&mut known_after[label], after) == after {
                    continue;
                }
                let before = |live, step: &Step| match is_dead(step, live) {
                    true => live,
                    false => step.effects.live_before(live),
                };
                liveness.0[label] = machine.blocks[label].steps.iter().rfold(after, before);
                changed = true;
            }
        }
        liveness
    }

    pub fn before(&self, label: Label) -> Set {
        self.0[label]
    }

    fn after(&self, machine: &Machine, label: Label) -> Set {
        machine.successors(label).iter().fold(RESERVED, |live, &next| live | self.0[next])
    }
}

/// Drops dead instructions, and merges moves and loads into their neighbours.
pub fn shorten(machine: &mut Machine, oracle: &mut Oracle) {
    let liveness = Liveness::new(machine);
    let mut kept = Vec::new();
    for index in 0..machine.order.len() {
        let label = machine.order[index];
        let mut live = liveness.after(machine, label);
        let steps = &mut machine.blocks[label].steps;
        while let Some(mut step) = steps.pop() {
            if is_dead(&step, live) || coalesce(steps, &step, live, oracle).is_some() {
                continue;
            }
            while let Some(before) = steps.last()
                && let Some(fused) = fuse(before, &step, live, oracle)
                    .or_else(|| as_address(before, &step, live, oracle))
            {
                steps.pop();
                step = fused;
            }
            live = step.effects.live_before(live);
            kept.push(step);
        }
        steps.extend(kept.drain(..).rev());
    }
}

/// Makes `earlier` compute a value straight in the register that `step` only moves it to.
fn coalesce(earlier: &mut [Step], step: &Step, live: Set, oracle: &mut Oracle) -> Option<()> {
    let (to, from) = copy(&step.instruction)?;
    if to == from {
        return Some(());
    }
    if live >> from & 1 == 1 {
        return None;
    }
    let rename = |register| (register == from).then_some(to);
    let mut renamed = Vec::new();
    for (index, step) in earlier.iter().enumerate().rev().take(MAX_DISTANCE) {
        let effects = step.effects;
        let defines = (effects.writes & !effects.reads) >> from & 1 == 1;
        let in_the_way = effects.writes | if defines { 0 } else { effects.reads };
        if step.is_call() || in_the_way >> to & 1 == 1 {
            return None;
        }
        if effects.touches(1 << from) {
            let new = oracle.renamed(step, u8::MAX, rename)?;
            renamed.push((index, Some(new).filter(|new| !new.effects.touches(1 << from))?));
        }
        if defines {
            renamed.into_iter().for_each(|(index, step)| earlier[index] = step);
            return Some(());
        }
    }
    None
}

/// `step` with the memory that `load` reads in place of the register that it fills.
fn fuse(load: &Step, step: &Step, live: Set, oracle: &mut Oracle) -> Option<Step> {
    use Code::*;
    let (source, mut fused) = (&load.instruction, step.instruction);
    let register = source.op0_register();
    let is_load = matches!(source.code(), Mov_r64_rm64 | Mov_r32_rm32 | Movsd_xmm_xmmm64)
        && source.op1_kind() == OpKind::Memory;
    if !is_load || live & bit(register) != 0 || step.passes_values() {
        return None;
    }
    if matches!(fused.code(), Test_rm32_r32 | Test_rm64_r64) && fused.op1_register() == register {
        fused.set_op1_register(fused.op0_register());
        fused.set_op0_register(register);
    }
    let (code, operand) = match fused.code() {
        Cmp_r64_rm64 | Cmp_rm64_r64 if fused.op0_register() == register => (Cmp_rm64_r64, 0),
        Cmp_r64_rm64 | Cmp_rm64_r64 => (Cmp_r64_rm64, 1),
        code @ (Test_rm32_r32 | Test_rm64_r64) => (code, 0),
        code @ (Add_r64_rm64 | Sub_r64_rm64 | And_r64_rm64 | Or_r64_rm64 | Xor_r64_rm64) => {
            (code, 1)
        }
        code @ (Addsd_xmm_xmmm64 | Subsd_xmm_xmmm64 | Mulsd_xmm_xmmm64) => (code, 1),
        code @ (Imul_r64_rm64 | Divsd_xmm_xmmm64 | Ucomisd_xmm_xmmm64) => (code, 1),
        _ => return None,
    };
    let is_other = |operand| {
        step.instruction.op_kind(operand) == OpKind::Register
            && fused.op_register(operand) != register
    };
    let has_registers = step.instruction.op_kinds().all(|kind| kind == OpKind::Register);
    if !has_registers || fused.op_register(operand) != register || !is_other(1 - operand) {
        return None;
    }
    fused.set_code(code);
    fused.set_op_register(operand, Register::None);
    fused.set_op_kind(operand, OpKind::Memory);
    copy_address(source, &mut fused);
    oracle.changed(&Step { reference: load.reference, ..*step }, fused)
}

/// A move or a small shift, and the addition of a constant after it, as one `lea`.
fn as_address(first: &Step, step: &Step, live: Set, oracle: &mut Oracle) -> Option<Step> {
    let (before, add) = (&first.instruction, &step.instruction);
    let (source, amount) = match add.code() {
        Code::Add_rm64_imm8 | Code::Add_rm64_imm32 | Code::Add_RAX_imm32 if live & FLAGS == 0 => {
            (add.op0_register(), add.immediate(1) as i64)
        }
        Code::Lea_r64_m if add.memory_index() == Register::None && step.reference.is_none() => {
            (add.memory_base(), add.memory_displacement64() as i64)
        }
        _ => return None,
    };
    let target = add.op0_register();
    let is_spent = source == target || live & bit(source) == 0;
    if !target.is_gpr64() || before.op0_register() != source || !is_spent {
        return None;
    }
    let address = match before.code() {
        _ if copy(before).is_some() => {
            MemoryOperand::with_base_displ(before.op1_register(), amount)
        }
        Code::Shl_rm64_1 if live & FLAGS == 0 => {
            MemoryOperand::with_base_index_scale_displ_size(source, source, 1, amount, 1)
        }
        _ => return None,
    };
    oracle.changed(step, Instruction::with2(Code::Lea_r64_m, target, address).ok()?)
}

fn copy_address(from: &Instruction, to: &mut Instruction) {
    to.set_memory_base(from.memory_base());
    to.set_memory_index(from.memory_index());
    to.set_memory_index_scale(from.memory_index_scale());
    to.set_memory_displ_size(from.memory_displ_size());
    to.set_memory_displacement64(from.memory_displacement64());
}
