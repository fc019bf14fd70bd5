//! Keeps in a variable what one turn of a loop stores and the next loads, as `row.(j - 1)` is in a
//! stencil or a table of dynamic programming. The wait for memory then leaves the critical path.

use mlc_closure::flow::{Dominators, Loop, Loops, Predecessors};
use mlc_closure::*;

use crate::dead::Origins;
use crate::simplify::{classes_read, classes_written};

const MAX_BLOCKS: usize = 16;
/// Each takes a register.
const MAX_CARRIED: usize = 3;

struct Turn<'a> {
    function: &'a Function,
    origins: &'a Origins,
    body: &'a Loop,
    preheader: BlockId,
    latch: BlockId,
    /// The instructions in order, each with whether every whole turn runs it.
    insts: Vec<(&'a Inst, bool)>,
}

/// A load that can become a parameter of the header.
struct Carried {
    load: Inst,
    /// The load's index on the first turn, as a sum.
    first_index: Operands,
    /// The stores that may fill its place for the next turn. The first one certainly does.
    stores: Vec<Inst>,
}

pub fn stored_values(function: &mut Function) -> bool {
    let predecessors = Predecessors::new(function);
    let loops = Loops::new(function, &predecessors);
    if loops.all.is_empty() {
        return false;
    }
    let (origins, dominators) = (&Origins::new(function), Dominators::new(function, &predecessors));
    let mut plans = Vec::new();
    for body in loops.all.iter().filter(|it| it.is_innermost && it.blocks.len() <= MAX_BLOCKS) {
        let [preheader, latch] = *predecessors.of(body.header) else { continue };
        let insts = body.blocks.iter().flat_map(|&id| {
            let always_runs = dominators.dominates(id, latch);
            function.blocks[id].operations().map(move |inst| (inst, always_runs))
        });
        let turn = Turn { function, origins, body, preheader, latch, insts: insts.collect() };
        let carried = (0..turn.certain_prefix()).filter_map(|index| turn.carried(index));
        plans.extend(carried.take(MAX_CARRIED).map(|it| ([preheader, body.header, latch], it)));
    }
    for (blocks, carried) in &plans {
        carry(function, *blocks, carried);
    }
    !plans.is_empty()
}

impl Turn<'_> {
    fn is_outside(&self, operand: Operand) -> bool {
        operand.var().is_none_or(|var| !self.body.contains(self.origins.block(var)))
    }

    /// How many instructions come before the loop can first be left.
    fn certain_prefix(&self) -> usize {
        let mut count = 0;
        for block in self.body.blocks.iter().map(|&id| &self.function.blocks[id]) {
            if let Some(index) = block.operations().position(|inst| inst.op.may_raise()) {
                return count + index;
            }
            count += block.insts.len();
            if !block.exit.targets().iter().all(|&target| self.body.contains(target)) {
                break;
            }
        }
        count
    }

    /// What an index grows by in a turn, and the terms of its first value.
    fn progression(&self, index: Operand) -> Option<(i64, Operands)> {
        let blocks = &self.function.blocks;
        let sum = |value| {
            let inst = self.origins.inst(self.function, value)?;
            (inst.op == Op::word(Binary::Add)).then(|| (inst.args[0], inst.args[1]))
        };
        let (counter, invariant) = match sum(index) {
            Some((a, b)) if self.is_outside(b) => (a, Some(b)),
            Some((a, b)) if self.is_outside(a) => (b, Some(a)),
            _ => (index, None),
        };
        let params = &blocks[self.body.header].params;
        let position = params.iter().position(|&param| counter == param.into())?;
        let (stepped, step) = sum(blocks[self.latch].exit.args()[position])?;
        let first = [blocks[self.preheader].exit.args()[position]].into_iter().chain(invariant);
        (stepped == counter).then_some((step.word()?, first.collect()))
    }

    fn carried(&self, position: usize) -> Option<Carried> {
        let (load, true) = self.insts[position] else { return None };
        let Op::Load(read) = load.op else { return None };
        let is_whole_word = matches!(read.region, Region::Immediate | Region::Float)
            && matches!(read.scalar, Scalar::Value | Scalar::Word | Scalar::Float);
        let (step, first_index) = match load.args[..] {
            [base, ..] if !is_whole_word || !self.is_outside(base) => return None,
            [_] => (0, Operands::new()),
            [_, index] => self.progression(index)?,
            _ => return None,
        };
        let next_offset = step.checked_mul(read.scale.into())?.checked_add(read.offset.into())?;

        // Two blocks are the same or disjoint, so only a store with the same index can be placed.
        let mut stores: Vec<Inst> = Vec::new();
        for (index, &(inst, always_runs)) in self.insts.iter().enumerate() {
            if classes_written(inst.op) & classes_read(read) == 0 {
                continue;
            }
            let Op::Store(written) = inst.op else { return None };
            let is_alike = (written.region, written.scale) == (read.region, read.scale);
            let comes_between = index < position && written.offset == read.offset;
            if !is_alike || inst.args[2..] != load.args[1..] || comes_between {
                return None;
            }
            if i64::from(written.offset) == next_offset {
                if inst.args[1] == load.args[0] {
                    stores.clear();
                }
                stores.push(Some(inst.clone()).filter(|_| always_runs)?);
            }
        }
        let can_choose = stores.len() == 1 || read.region == Region::Immediate;
        (stores.first()?.args[1] == load.args[0] && can_choose).then(|| Carried {
            load: load.clone(),
            first_index,
            stores,
        })
    }
}

fn append(function: &mut Function, block: BlockId, op: Op, args: &[Operand], rep: Rep) -> Operand {
    let result = function.reps.push(rep);
    function.blocks[block].insts.push(Inst::new(op, args, &[result]));
    result.into()
}

fn carry(function: &mut Function, [preheader, header, latch]: [BlockId; 3], carried: &Carried) {
    let Carried { load, first_index, stores } = carried;
    let (base, rep) = (load.args[0], function.reps[load.results[0]]);
    let add = |a, b| append(function, preheader, Op::word(Binary::Add), &[a, b], Rep::Word);
    let place: Operands =
        [base].into_iter().chain(first_index.iter().copied().reduce(add)).collect();
    let first = append(function, preheader, load.op, &place, rep);
    let next = stores[1..].iter().fold(stores[0].args[0], |value, store| {
        let args = [store.args[1], base, store.args[0], value];
        append(function, latch, Op::Select(Test::EQUAL), &args, rep)
    });
    for (block, value) in [(preheader, first), (latch, next)] {
        let Exit::Jump(_, args) = &mut function.blocks[block].exit else {
            unreachable!("it joins")
        };
        args.push(value);
    }
    let param = function.add_param(header, rep);
    let loop_blocks = function.blocks.values_mut().skip(header.as_u32() as usize);
    let mut insts = loop_blocks.flat_map(|block| &mut block.insts);
    let inst = insts.find(|inst| inst.results == load.results).expect("it is in the loop");
    (inst.op, inst.args) = (Op::Refine, Operands::from_slice(&[param.into()]));
}
