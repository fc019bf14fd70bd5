//! Makes recursion take fewer calls: a small function is inlined into itself, and a caller tests
//! for the base cases before it calls.

use mlc_closure::flow::normalize;
use mlc_closure::*;

use crate::program::Program;
use crate::simplify::{Calls, simplify};
use crate::summary::{Summary, block_size, size};

/// A function is inlined into itself while it stays below this size.
const MAX_UNROLLED: usize = 160;
const MAX_LEVELS: usize = 2;
const MAX_GUARD: usize = 8;
const MAX_GUARDED: usize = 600;

pub fn unroll(program: &mut Program, function: &mut Function) -> bool {
    let mut changed = false;
    let own = program.optimized(function.name).filter(|own| own.function.inline != Inline::Never);
    if own.is_some_and(|own| own.is_recursive && own.size <= MAX_UNROLLED) {
        let own = Summary::new(function.clone());
        let own_call = Op::Call(function.name);
        for _ in 0..MAX_LEVELS {
            let calls = function.operations().filter(|inst| inst.op == own_call).count();
            if calls == 0 || size(function) + calls * own.size > MAX_UNROLLED {
                break;
            }
            *function = simplify(program, function, Calls::Expand(&own));
            changed = true;
        }
    }
    changed
}

pub fn test_base_cases(program: &mut Program, function: &mut Function) -> bool {
    let has_guard = |inst: &Inst| {
        let callee = inst.callee().and_then(|name| program.optimized(name));
        callee.is_some_and(|callee| guard(&callee).is_some())
    };
    let is_worthwhile = function.inline != Inline::Initializer && size(function) <= MAX_GUARDED;
    let changes = is_worthwhile && function.operations().any(has_guard);
    if changes {
        *function = simplify(program, function, Calls::Guard);
    }
    changes
}

/// A function that returns where the recursive `callee` quickly would, and otherwise calls it.
pub fn guard(callee: &Summary) -> Option<&Summary> {
    let is_eligible = callee.is_recursive && callee.function.inline != Inline::Never;
    callee.guard.get_or_init(|| is_eligible.then(|| build_guard(callee)).flatten()).as_deref()
}

fn build_guard(callee: &Summary) -> Option<Box<Summary>> {
    let mut guard = callee.function.clone();
    let args: Operands = guard.params().iter().map(|&param| param.into()).collect();
    let call = Exit::TailCall(Inst::new(Op::Call(guard.name), &args, &[]));
    let general = guard.blocks.push(Block { exit: call, ..Block::default() });

    // A copy that returns an exception is called under a handler, which makes a call dearer.
    let max_cost = if guard.roles.returns_raises { 2 * MAX_GUARD } else { MAX_GUARD };
    // A block stays if it has no effect, and leads to a return through others that stay.
    let mut costs = vec![None; guard.blocks.len()];
    for (id, block) in callee.function.blocks.iter().rev() {
        let rest = match &block.exit {
            Exit::Return(_) => Some(0),
            Exit::Jump(..) | Exit::Branch { .. } => {
                block.exit.targets().iter().filter_map(|next| costs[next.as_u32() as usize]).min()
            }
            _ => None,
        };
        let is_pure = block
            .insts
            .iter()
            .all(|inst| inst.op.is_removable() || matches!(inst.op, Op::NoteRaise(_)));
        let cost = rest.filter(|_| is_pure).map(|rest: usize| rest + block_size(block));
        costs[id.as_u32() as usize] = cost.filter(|&cost| cost <= max_cost);
    }
    costs[0]?;
    for (id, block) in guard.blocks.iter_mut().filter(|(id, _)| *id != general) {
        if costs[id.as_u32() as usize].is_none() {
            block.insts.clear();
            block.exit = Exit::jump(general, &[]);
        }
    }
    normalize(&mut guard);
    (size(&guard) <= 3 * max_cost)
        .then(|| Box::new(Summary::new(Function { inline: Inline::Default, ..guard })))
}
