//! Turns a function's tail calls of itself into a loop.

use mlc_closure::flow::normalize;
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
