//! Turns a function's tail calls of itself into a loop, and back.

use cranelift_entity::EntityRef;
use mlc_closure::flow::{Substitution, normalize, use_counts};
use mlc_closure::*;

pub fn introduce(function: &mut Function) -> bool {
    let own = Op::Call(function.name);
    let is_self_call =
        |block: &Block| matches!(&block.exit, Exit::TailCall(inst) if inst.op == own);
    if !function.blocks.values().any(is_self_call) {
        return false;
    }
    let body = std::mem::take(&mut function.blocks[BlockId::ENTRY]);
    let reps: Vec<Rep> = body.params.iter().map(|&var| function.reps[var]).collect();
    let header = function.blocks.push(body);
    // The calls share one latch, so that the loop has one poll.
    let latch = function.blocks.push(Block::default());
    for block in [BlockId::ENTRY, latch] {
        let params = reps.iter().map(|&rep| function.add_param(block, rep).into()).collect();
        function.blocks[block].exit = Exit::Jump(header, params);
    }
    let poll = Inst { span: function.span, ..Inst::new(Op::Poll { counted: false }, &[], &[]) };
    function.blocks[latch].insts.push(poll);
    for block in function.blocks.values_mut().filter(|block| is_self_call(block)) {
        block.exit = Exit::jump(latch, &block.exit.args()[..reps.len()]);
    }
    normalize(function);
    true
}

/// The recursive form of a function that is nothing but a loop, with the parameters that vary.
pub fn undo(function: &Function) -> Option<(Function, Vec<usize>)> {
    let entry = &function.blocks[BlockId::ENTRY];
    let Exit::Jump(header, firsts) = &entry.exit else { return None };
    let position = |&first: &Operand| entry.params.iter().position(|&param| first == param.into());
    let varying: Vec<usize> = firsts.iter().map(position).collect::<Option<_>>()?;
    // The first value of a parameter that varies must not be needed later.
    let uses = use_counts(function);
    if !entry.insts.is_empty() || varying.iter().any(|&index| uses[entry.params[index].index()] > 1)
    {
        return None;
    }
    let mut recursive = function.clone();
    for (_, block) in recursive.blocks.iter_mut().skip(1) {
        if matches!(block.exit, Exit::Jump(target, _) if target == *header) {
            let mut args: Operands = entry.params.iter().map(|&param| param.into()).collect();
            varying.iter().zip(block.exit.args()).for_each(|(&index, &next)| args[index] = next);
            block.insts.retain(|inst| !matches!(inst.op, Op::Poll { .. }));
            block.exit = Exit::TailCall(Inst::new(Op::Call(function.name), &args, &[]));
        }
    }
    let params = std::mem::take(&mut recursive.blocks[*header].params);
    recursive.blocks[BlockId::ENTRY].exit = Exit::jump(*header, &[]);
    let mut substitution = Substitution::default();
    for (param, index) in params.into_iter().zip(&varying) {
        // The first value may have been known to be narrower than the later ones.
        recursive.reps[entry.params[*index]] = recursive.reps[param];
        substitution.insert(param, entry.params[*index].into());
    }
    substitution.apply(&mut recursive);
    Some((recursive, varying))
}
