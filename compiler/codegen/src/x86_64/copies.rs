//! Makes instructions read a register's original in place of its copy.
//!
//! The register allocator splits live ranges freely, and leaves many moves. Once their readers look
//! through them, most are dead.

use cranelift_entity::SecondaryMap;
use iced_x86::{Code, Instruction, Register};

use super::machine::{Label, Machine, Step};
use super::peephole::reuse_flags;
use super::registers::{COUNT, Oracle, STACK, Set, YOUNG, copy, number, sized};

/// A loop's facts only shrink, and soon stop. One that takes longer is left alone.
const MAX_ROUNDS: usize = 8;

/// For each register, another register and a slot of the frame that hold the same bits.
#[derive(Clone, Copy, PartialEq)]
struct Originals {
    of: [u8; COUNT],
    /// The registers for which `of` means something.
    copies: Set,
    slot: [u16; COUNT],
    /// The registers for which `slot` does.
    stored: Set,
}

/// The register and the slot between which the instruction moves a value.
fn frame_move(instruction: &Instruction) -> Option<(usize, u16)> {
    let register = match instruction.code() {
        Code::Mov_r64_rm64 | Code::Movdqu_xmm_xmmm128 => instruction.op0_register(),
        Code::Mov_rm64_r64 | Code::Movdqu_xmmm128_xmm => instruction.op1_register(),
        _ => return None,
    };
    let slot = u16::try_from(instruction.memory_displacement64()).ok()?;
    Some((number(register)?, slot)).filter(|_| instruction.memory_base() == Register::RSP)
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

impl Originals {
    const NONE: Originals = Originals { of: [0; COUNT], copies: 0, slot: [0; COUNT], stored: 0 };

    fn get(&self, register: usize) -> Option<usize> {
        (self.copies >> register & 1 == 1).then(|| self.of[register].into())
    }

    fn root(&self, register: usize) -> usize {
        self.get(register).unwrap_or(register)
    }

    fn changes_nothing(&self, step: &Step) -> bool {
        copy(&step.instruction).is_some_and(|(to, from)| self.root(to) == self.root(from))
            || frame_move(&step.instruction)
                .is_some_and(|(register, slot)| self.holders(slot) >> register & 1 == 1)
    }

    fn holders(&self, slot: u16) -> Set {
        members(self.stored).filter(|&it| self.slot[it] == slot).map(|it| 1 << it).sum()
    }

    fn meet(&mut self, other: &Originals) {
        self.keep(|copy, original| other.get(copy) == Some(original));
        let agreed =
            members(self.stored & other.stored).filter(|&it| self.slot[it] == other.slot[it]);
        self.stored = agreed.map(|it| 1 << it).sum();
    }

    /// A reload as a move, if a register still holds what the slot does.
    fn spare_reload(&self, step: &Step, oracle: &mut Oracle) -> Option<Step> {
        let (_, slot) = frame_move(&step.instruction)?;
        let to = step.instruction.op0_register();
        let holder = members(self.holders(slot)).next().filter(|_| to != Register::None)?;
        let code = if to.is_gpr() { Code::Mov_r64_rm64 } else { Code::Movaps_xmm_xmmm128 };
        oracle.changed(step, Instruction::with2(code, to, sized(self.root(holder), to)).ok()?)
    }

    fn follow_slots(&mut self, step: &Step) {
        let moved = frame_move(&step.instruction);
        let from_register =
            copy(&step.instruction).filter(|(_, from)| self.stored >> from & 1 == 1);
        let copied = from_register.map(|(to, from)| (to, self.slot[from]));
        self.stored &= !step.effects.writes;
        if step.effects.acts && step.effects.touches(STACK) || step.is_call() {
            // In a call, the collector may change any root.
            self.stored &= moved.map_or(0, |(_, slot)| !self.holders(slot));
        }
        if let Some((register, slot)) = moved.or(copied) {
            self.slot[register] = slot;
            self.stored |= 1 << register;
        }
    }

    fn keep(&mut self, holds: impl Fn(usize, usize) -> bool) {
        for register in members(self.copies) {
            if !holds(register, self.of[register].into()) {
                self.copies &= !(1 << register);
            }
        }
    }

    fn advance(&mut self, step: &Step) {
        if self.changes_nothing(step) {
            return;
        }
        let reloaded = frame_move(&step.instruction).filter(|_| !step.effects.acts);
        let reloaded =
            reloaded.and_then(|(to, slot)| Some((to, members(self.holders(slot)).next()?)));
        let copied = copy(&step.instruction).or(reloaded).map(|(to, from)| (to, self.root(from)));
        self.follow_slots(step);
        self.keep(|copy, original| step.effects.writes & (1 << copy | 1 << original) == 0);
        let (copy, original) = match copied {
            Some((to, from)) if to == from || 1 << from & STACK != 0 => return,
            // The allocation pointer is always live, so it costs nothing to read.
            Some((to, from)) if 1 << to == YOUNG => {
                self.keep(|_, original| original != from);
                (from, to)
            }
            Some(pair) => pair,
            None => return,
        };
        self.of[copy] = original as u8;
        self.copies |= 1 << copy;
    }
}

/// What holds at the start of each block.
fn analyze(machine: &Machine) -> Option<SecondaryMap<Label, Option<Originals>>> {
    let mut at_start = SecondaryMap::with_capacity(machine.blocks.len());
    let mut is_stale = SecondaryMap::<Label, bool>::with_capacity(machine.blocks.len());
    for (label, block) in &machine.blocks {
        if block.is_handler || label == machine.order[0] {
            (at_start[label], is_stale[label]) = (Some(Originals::NONE), true);
        }
    }
    for _ in 0..MAX_ROUNDS {
        for &label in &machine.order {
            let is_due = std::mem::take(&mut is_stale[label]);
            let Some(mut originals) = at_start[label].filter(|_| is_due) else { continue };
            machine.blocks[label].steps.iter().for_each(|step| originals.advance(step));
            for &next in machine.successors(label) {
                let mut common = at_start[next].unwrap_or(originals);
                common.meet(&originals);
                is_stale[next] |= at_start[next].replace(common) != Some(common);
            }
        }
        if machine.order.iter().all(|&label| !is_stale[label]) {
            return Some(at_start);
        }
    }
    None
}

pub fn propagate(machine: &mut Machine, oracle: &mut Oracle) {
    let at_start = analyze(machine).unwrap_or_default();
    for &label in &machine.order {
        let mut originals = at_start[label].unwrap_or(Originals::NONE);
        let steps = &mut machine.blocks[label].steps;
        steps.retain_mut(|step| {
            if originals.changes_nothing(step) {
                return false;
            }
            let reads_copy = step.effects.reads & originals.copies != 0;
            let renamed = (reads_copy && !step.passes_values())
                .then(|| oracle.renamed(step, step.effects.sources, |it| originals.get(it)));
            let better = renamed.flatten().or_else(|| originals.spare_reload(step, oracle));
            originals.advance(step);
            *step = better.unwrap_or(*step);
            true
        });
        reuse_flags(steps);
    }
}
