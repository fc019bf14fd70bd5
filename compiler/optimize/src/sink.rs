//! Moves a pure computation or an allocation down into the branch that uses it. A boxed number has
//! no identity to keep, so each block that needs one builds its own.

use cranelift_entity::SecondaryMap;
use mlc_base::HashMap;
use mlc_closure::flow::{Dominators, Loops, Predecessors};
use mlc_closure::*;

pub fn to_uses(function: &mut Function) -> bool {
    if function.blocks.len() == 1 {
        return false;
    }
    let predecessors = Predecessors::new(function);
    let (dominators, loops) =
        (Dominators::new(function, &predecessors), Loops::new(function, &predecessors));
    // Whether control can be in `target` many times for once in `home`.
    let repeats =
        |home: BlockId, target: BlockId| loops.around(target).is_some_and(|l| !l.contains(home));
    box_at_uses(function, repeats);

    // The nearest block that dominates every use seen so far.
    let mut needed_in = SecondaryMap::<Var, Option<BlockId>>::new();
    let note = |needed_in: &mut SecondaryMap<Var, Option<BlockId>>, args: &[Operand], block| {
        for var in args.iter().filter_map(|arg| arg.var()) {
            needed_in[var] =
                Some(needed_in[var].map_or(block, |other| dominators.common(other, block)));
        }
    };
    let mut arrivals = SecondaryMap::<BlockId, Vec<Inst>>::new();
    for (id, block) in function.blocks.iter_mut().rev() {
        note(&mut needed_in, block.exit.args(), id);
        let mut calls_later = block.exit.inst().is_some();
        let mut kept = Vec::with_capacity(block.insts.len());
        for inst in block.insts.drain(..).rev() {
            let is_movable = inst.op.effect() <= Effect::Allocates;
            let mut target = inst
                .results
                .first()
                .and_then(|&var| needed_in[var])
                .filter(|_| is_movable)
                .unwrap_or(id);
            // Nothing is gained below a join, and a long search would be quadratic.
            for step in 0.. {
                if target == id || (predecessors.of(target).len() == 1 && !repeats(id, target)) {
                    break;
                }
                target = if step < 16 { dominators.parent(target) } else { id };
            }
            // Reading a block after a call would keep the whole block alive during it.
            let reads_block = !inst.op.is_allocation()
                && inst
                    .args
                    .iter()
                    .any(|arg| arg.var().is_some_and(|var| function.reps[var].is_root()));
            // A finaliser can tell whether a mutable block was born before a collection.
            let has_age = matches!(inst.op, Op::Block { mutable: true, .. });
            if (reads_block || has_age) && (calls_later || dominators.parent(target) != id) {
                target = id;
            }
            calls_later |= inst.op.is_call();
            note(&mut needed_in, &inst.args, target);
            if target == id { kept.push(inst) } else { arrivals[target].push(inst) }
        }
        block.insts.extend(kept.into_iter().rev());
    }
    for (id, block) in &mut function.blocks {
        block.insts.splice(0..0, arrivals[id].drain(..).rev());
    }
    true
}

fn box_at_uses(function: &mut Function, repeats: impl Fn(BlockId, BlockId) -> bool) {
    let mut boxes: HashMap<Var, (BlockId, Inst)> = HashMap::default();
    for (id, block) in &function.blocks {
        let made = block.insts.iter().filter(|inst| matches!(inst.op, Op::Box(_)));
        boxes.extend(made.map(|inst| (inst.results[0], (id, inst.clone()))));
        for var in block.uses() {
            if boxes.get(&var).is_some_and(|&(home, _)| home == id || repeats(home, id)) {
                boxes.remove(&var);
            }
        }
    }
    if boxes.is_empty() {
        return;
    }
    for block in function.blocks.values_mut() {
        block.insts.retain(|inst| inst.results.first().is_none_or(|var| !boxes.contains_key(var)));
        let mut copies: Vec<(Var, Inst)> = Vec::new();
        for operand in block.operands_mut() {
            let Some((&var, (_, inst))) = operand.var().and_then(|var| boxes.get_key_value(&var))
            else {
                continue;
            };
            let index = copies.iter().position(|copy| copy.0 == var).unwrap_or_else(|| {
                let results = Vars::from_slice(&[function.reps.push(function.reps[var])]);
                copies.push((var, Inst { results, ..inst.clone() }));
                copies.len() - 1
            });
            *operand = copies[index].1.results[0].into();
        }
        block.insts.splice(0..0, copies.into_iter().map(|(_, inst)| inst));
    }
}
