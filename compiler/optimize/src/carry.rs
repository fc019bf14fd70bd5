//! Keeps in a variable what one turn of a loop stores and the next loads, as `row.(j - 1)` is in a
//! stencil or a table of dynamic programming. The wait for memory then leaves the critical path.

use std::iter::repeat;

use mlc_closure::*;

use crate::nest::{self, Nest};
use crate::simplify::{classes_read, classes_written};

const MAX_BLOCKS: usize = 16;
/// Each takes a register.
const MAX_CARRIED: usize = 3;

struct Turn<'a> {
    nest: &'a Nest<'a>,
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
    let mut plans = Vec::new();
    nest::for_each(function, MAX_BLOCKS, |nest| {
        let insts = nest.body.blocks.iter().flat_map(|&id| {
            nest.function.blocks[id].operations().zip(repeat(nest.always_runs(id)))
        });
        let turn = Turn { nest, insts: insts.collect() };
        let blocks = [nest.preheader, nest.body.header, nest.latch];
        let carried = (0..turn.certain_prefix()).filter_map(|index| turn.carried(index));
        plans.extend(repeat(blocks).zip(carried.take(MAX_CARRIED)));
    });
    for (blocks, carried) in &plans {
        carry(function, *blocks, carried);
    }
    !plans.is_empty()
}

impl Turn<'_> {
    /// How many instructions come before the loop can first be left.
    fn certain_prefix(&self) -> usize {
        let Nest { function, body, .. } = self.nest;
        let mut count = 0;
        for block in body.blocks.iter().map(|&id| &function.blocks[id]) {
            if let Some(index) = block.operations().position(|inst| inst.op.may_raise()) {
                return count + index;
            }
            count += block.insts.len();
            if !block.exit.targets().iter().all(|&target| body.contains(target)) {
                break;
            }
        }
        count
    }

    /// What an index grows by in a turn, and the terms of its first value.
    fn progression(&self, index: Operand) -> Option<(i64, Operands)> {
        let (counter, invariant) = match self.nest.sum(index) {
            Some((a, b)) if self.nest.is_outside(b) => (a, Some(b)),
            Some((a, b)) if self.nest.is_outside(a) => (b, Some(a)),
            _ => (index, None),
        };
        let found = self.nest.progressions().find(|it| counter == it.var.into())?;
        Some((found.step, [found.first].into_iter().chain(invariant).collect()))
    }

    fn carried(&self, position: usize) -> Option<Carried> {
        let (load, true) = self.insts[position] else { return None };
        let Op::Load(read) = load.op else { return None };
        let is_whole_word = matches!(read.region, Region::Immediate | Region::Float)
            && matches!(read.scalar, Scalar::Value | Scalar::Word | Scalar::Float);
        let (step, first_index) = match load.args[..] {
            [base, ..] if !is_whole_word || !self.nest.is_outside(base) => return None,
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
