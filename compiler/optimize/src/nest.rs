//! The innermost loops of a function, for the passes that rewrite one at a time.

use mlc_closure::flow::{Dominators, Loop, Loops, Predecessors};
use mlc_closure::*;

use crate::dead::Origins;

/// A loop with one way in and one way back.
pub struct Nest<'a> {
    pub function: &'a Function,
    pub origins: &'a Origins,
    pub dominators: &'a Dominators,
    pub body: &'a Loop,
    pub preheader: BlockId,
    pub latch: BlockId,
}

/// A parameter of the header that grows by a constant at each turn.
pub struct Progression {
    pub var: Var,
    pub first: Operand,
    pub next: Operand,
    pub step: i64,
}

/// Visits those that have at most `max_blocks`.
pub fn for_each(function: &Function, max_blocks: usize, mut visit: impl FnMut(&Nest)) {
    let predecessors = Predecessors::new(function);
    let loops = Loops::new(function, &predecessors);
    if loops.all.is_empty() {
        return;
    }
    let origins = &Origins::new(function);
    let dominators = &Dominators::new(function, &predecessors);
    for body in loops.all.iter().filter(|it| it.is_innermost && it.blocks.len() <= max_blocks) {
        if let [preheader, latch] = *predecessors.of(body.header) {
            visit(&Nest { function, origins, dominators, body, preheader, latch });
        }
    }
}

impl Nest<'_> {
    pub fn is_outside(&self, operand: Operand) -> bool {
        operand.var().is_none_or(|var| !self.body.contains(self.origins.block(var)))
    }

    /// Whether every whole turn runs the block.
    pub fn always_runs(&self, block: BlockId) -> bool {
        self.dominators.dominates(block, self.latch)
    }

    /// The terms of a value that is a sum.
    pub fn sum(&self, value: Operand) -> Option<(Operand, Operand)> {
        let inst = self.origins.inst(self.function, value)?;
        (inst.op == Op::word(Binary::Add)).then(|| (inst.args[0], inst.args[1]))
    }

    pub fn progressions(&self) -> impl Iterator<Item = Progression> {
        let blocks = &self.function.blocks;
        let (firsts, nexts) = (blocks[self.preheader].exit.args(), blocks[self.latch].exit.args());
        let params = blocks[self.body.header].params.iter().zip(firsts.iter().zip(nexts));
        params.filter_map(|(&var, (&first, &next))| {
            let (_, step) = self.sum(next).filter(|&(stepped, _)| stepped == var.into())?;
            Some(Progression { var, first, next, step: step.word()? })
        })
    }
}
