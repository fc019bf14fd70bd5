//! Marks the slow paths that the source has kept out of line.
//!
//! Code such as `if full then grow buffer` has `grow` marked `[@inline never]`. Once that arm is
//! known to be cold, a loop around it keeps its roots in registers.

use mlc_closure::*;

use crate::program::Program;

pub fn mark(program: &mut Program, function: &mut Function) -> bool {
    let mut changed = false;
    for id in function.blocks.keys() {
        let Exit::Branch { targets: [yes, no], .. } = function.blocks[id].exit else { continue };
        for (arm, other) in [(yes, no), (no, yes)] {
            let other = &function.blocks[other];
            let is_quick = matches!(other.exit, Exit::Jump(..) | Exit::Return(_))
                && !other.insts.iter().any(|inst| inst.op.is_call());
            let is_out_of_line = |inst: &Inst| {
                let callee = inst.callee().and_then(|name| program.finished(name));
                callee.is_some_and(|callee| callee.function.inline == Inline::Never)
            };
            if is_quick && function.blocks[arm].operations().any(is_out_of_line) {
                function.blocks[arm].cold = true;
                changed = true;
            }
        }
    }
    changed
}
