//! Moves work out of innermost loops.
//!
//! Invariant computations go to the preheader. So do bounds checks whose index is invariant or
//! moves steadily with the counter: they become tests of the first and last index. If one fails, a
//! copy of the original loop runs instead, so an exception still comes at the right iteration.

mod induction;
mod plan;

use std::cell::OnceCell;

use cranelift_entity::SecondaryMap;
use mlc_base::HashMap;
use mlc_closure::flow::cold_blocks;
use mlc_closure::*;

use crate::duplicate::Duplication;
use crate::nest;
use induction::Induction;
use plan::{Plan, plan};

/// Over a run this short and with a small slope, an index cannot wrap around.
const MAX_SPAN: i64 = i32::MAX as i64;

/// Planning takes more than linear time.
const MAX_BLOCKS: usize = 200;

pub fn invariants(function: &mut Function) -> bool {
    let plans = plans(function);
    if plans.is_empty() {
        return false;
    }
    let mut regions = SecondaryMap::new();
    for (_, plan) in plans.iter().filter(|(_, plan)| plan.needs_copy) {
        plan.blocks.iter().for_each(|&block| regions[block] = Some(plan.blocks[0]));
    }
    let preheaders: Vec<Preheader> =
        plans.iter().map(|(from, plan)| fill_preheader(function, *from, plan)).collect();
    let duplication = Duplication::new(function, &regions);
    for ((_, plan), preheader) in plans.iter().zip(preheaders) {
        if let Some(failed) = preheader.failed {
            let copy = duplication.copy(function, &plan.blocks);
            function.blocks[failed].exit.targets_mut()[0] = copy;
        }
        thin_loop(function, plan, &preheader.copies);
    }
    duplication.finish(function);
    true
}

/// A plan for each innermost loop, with the block that enters it.
fn plans(function: &Function) -> Vec<(BlockId, Plan)> {
    let (cold, mut plans) = (OnceCell::new(), Vec::new());
    nest::for_each(function, MAX_BLOCKS, |nest| {
        let cold = cold.get_or_init(|| cold_blocks(function));
        if !cold[nest.body.header] {
            plans.push((nest.preheader, plan(nest, cold)));
        }
    });
    plans
}

struct Preheader {
    /// The block that must go on to the unchanged loop.
    failed: Option<BlockId>,
    /// What the hoisted instructions gave.
    copies: HashMap<Var, Operand>,
}

fn fill_preheader(function: &mut Function, block: BlockId, plan: &Plan) -> Preheader {
    let enter = std::mem::take(&mut function.blocks[block].exit);
    let slow = Block { exit: enter.clone(), cold: true, ..Block::default() };
    let failed = plan.needs_copy.then(|| function.blocks.push(slow));
    let mut code = Builder::new(std::mem::replace(function, function.header()));
    code.enter(block);
    let mut emitter =
        Emitter { plan, code, out: Preheader { failed, copies: HashMap::default() }, last: None };
    for inst in &plan.hoisted {
        emitter.hoist(inst);
    }
    let Emitter { mut code, out, .. } = emitter;
    code.function.blocks[code.block].exit = enter;
    *function = code.function;
    out
}

struct Emitter<'a> {
    plan: &'a Plan,
    code: Builder,
    out: Preheader,
    /// The counter's last value, once it has been tested.
    last: Option<Operand>,
}

impl Emitter<'_> {
    fn copy_of(&self, operand: Operand) -> Operand {
        operand.var().and_then(|var| self.out.copies.get(&var).copied()).unwrap_or(operand)
    }

    fn require(&mut self, test: Test, a: Operand, b: Operand) {
        let otherwise = self.code.branch(test, a, b);
        let failed = self.out.failed.expect("a loop with tests is copied");
        self.code.function.blocks[otherwise].exit = Exit::jump(failed, &[]);
    }

    fn hoist(&mut self, inst: &Inst) {
        if let Some(induction) = &self.plan.induction
            && self.last.is_none()
            && self.plan.needs_copy
            && (inst.op == Op::CheckBound || self.plan.rely_on_entry.contains(&inst.results[0]))
        {
            self.last = Some(self.require_short_run(induction));
        }
        let args: Operands = inst.args.iter().map(|&arg| self.copy_of(arg)).collect();
        if inst.op != Op::CheckBound {
            if let Some(failed) =
                self.out.failed.filter(|_| self.plan.early_reads.contains(&inst.results[0]))
            {
                self.code.jump_if(Test::IsImmediate, [args[0], Operand::UNIT], failed, &[]);
            }
            let copy = self.code.emit(inst.op, &args, self.code.function.reps[inst.results[0]]);
            self.out.copies.insert(inst.results[0], copy);
        } else if let Some(induction) =
            self.plan.induction.as_ref().filter(|_| self.plan.is_steady(args[0]))
        {
            for counter in [induction.first, self.last.expect("it was tested above")] {
                let index = self.at(args[0], counter);
                self.require(Test::BELOW, index, args[1]);
            }
        } else {
            self.require(Test::BELOW, args[0], args[1]);
        }
    }

    /// Requires that the loop runs, and that its counter neither goes far nor wraps.
    fn require_short_run(&mut self, induction: &Induction) -> Operand {
        let bound = self.early(induction.bound);
        let (first, last) = (induction.first, self.code.offset(bound, induction.adjustment));
        let (low, high) = if induction.step > 0 { (first, last) } else { (last, first) };
        let span = self.code.word(Binary::Sub, high, low);
        self.require(Test::BELOW, span, Operand::Word(MAX_SPAN));
        if !induction.ends_on_equality {
            let wraps = self.code.offset(last, induction.step);
            let (before, after) = if induction.step > 0 { (last, wraps) } else { (wraps, last) };
            self.require(Test::LESS, before, after);
        }
        if induction.step % 2 == 0 && !self.plan.counts_integers {
            let parity = self.code.word(Binary::And, span, Operand::Word(1));
            self.require(Test::EQUAL, parity, Operand::Word(0));
        }
        last
    }

    /// An invariant that may not have been hoisted yet.
    fn early(&mut self, operand: Operand) -> Operand {
        let plan = self.plan;
        let made = plan
            .hoisted
            .iter()
            .find(|inst| operand.var().is_some_and(|var| inst.results.contains(&var)));
        let Some(inst) = made else { return operand };
        let args: Operands = inst.args.iter().map(|&arg| self.early(arg)).collect();
        self.code.emit(inst.op, &args, self.code.function.rep(operand))
    }

    /// What a steady value is when the counter is `counter`.
    fn at(&mut self, value: Operand, counter: Operand) -> Operand {
        let plan = self.plan;
        match value.var().and_then(|var| plan.steady.get(&var)) {
            None => self.copy_of(value),
            Some((_, None)) => counter,
            Some((_, Some(inst))) => {
                let args: Operands = inst.args.iter().map(|&arg| self.at(arg, counter)).collect();
                self.code.emit(inst.op, &args, Rep::Word)
            }
        }
    }
}

/// Takes out of the loop what its preheader now does.
fn thin_loop(function: &mut Function, plan: &Plan, copies: &HashMap<Var, Operand>) {
    for &id in &plan.blocks {
        let mut checks = 0..;
        function.blocks[id].insts.retain_mut(|inst| {
            if let Some(&copy) = inst.results.first().and_then(|var| copies.get(var)) {
                (inst.op, inst.args) = (Op::Refine, Operands::from_slice(&[copy]));
            }
            match inst.op {
                Op::CheckBound => {
                    checks.next().is_some_and(|rank| !plan.checks.contains(&(id, rank)))
                }
                Op::Poll { .. } => !plan.is_bounded,
                _ => true,
            }
        });
    }
}
