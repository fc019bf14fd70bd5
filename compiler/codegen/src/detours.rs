//! Finds the blocks that a loop seldom runs, so that its variables can stay in registers.
//!
//! If some way round a loop makes no call, that is taken for the usual one.

use cranelift_entity::SecondaryMap;
use mlc_closure::flow::{Loop, Loops, cold_blocks};
use mlc_closure::{Block, BlockId, Exit, Function, Op, Test};

pub type Flags = SecondaryMap<BlockId, bool>;

/// Whether no register survives the operation.
fn interrupts(op: Op) -> bool {
    op.is_call() || matches!(op, Op::Foreign(_))
}

pub fn is_interrupted(block: &Block) -> bool {
    let tail_calls = usize::from(matches!(block.exit, Exit::TailCall(_)));
    block.operations().filter(|inst| interrupts(inst.op)).count() > tail_calls
}

/// The cold blocks, with each access to an array of unknown kind that turns out to hold floats.
pub fn unlikely_blocks(function: &Function) -> Flags {
    let mut unlikely = cold_blocks(function);
    for block in function.blocks.values() {
        if let Exit::Branch { test: Test::IsFloatArray, targets: [floats, _], .. } = block.exit {
            unlikely[floats] |= matches!(function.blocks[floats].exit, Exit::Jump(..));
        }
    }
    unlikely
}

/// The cold blocks, and those that lie only on a loop's ways through a call.
pub fn rare_blocks(function: &Function, loops: &Loops, cold: &Flags) -> Flags {
    let mut rare = cold.clone();
    for body in &loops.all {
        let is_usual = ways_without_calls(function, body, cold);
        let is_own = |id| loops.around(id).is_some_and(|inner| inner.header == body.header);
        for (&id, _) in body.blocks.iter().zip(&is_usual).filter(|(_, usual)| !**usual) {
            rare[id] |= is_usual[0] && is_own(id);
        }
    }
    rare
}

/// For each of the loop's blocks, whether it lies on such a way.
fn ways_without_calls(function: &Function, body: &Loop, cold: &Flags) -> Vec<bool> {
    let index_of = |id: &BlockId| body.blocks.binary_search(id).ok();
    let targets = |id: BlockId| function.blocks[id].exit.targets().iter().filter_map(index_of);
    let mut is_reached = vec![false; body.blocks.len()];
    is_reached[0] = true;
    for (index, &id) in body.blocks.iter().enumerate() {
        is_reached[index] &= !cold[id] && !is_interrupted(&function.blocks[id]);
        if is_reached[index] {
            targets(id).filter(|&next| next > index).for_each(|next| is_reached[next] = true);
        }
    }
    let mut comes_round = is_reached;
    for (index, &id) in body.blocks.iter().enumerate().rev() {
        // An inner loop's way back counts for as much as its header, which is not known yet.
        comes_round[index] &= targets(id).any(|next| next <= index || comes_round[next]);
    }
    comes_round
}

/// The blocks from which the function can end, or go round a loop, without a call.
pub fn quiet_blocks(function: &Function, cold: &Flags) -> Flags {
    let mut quiet = Flags::with_capacity(function.blocks.len());
    for (id, block) in function.blocks.iter().rev().filter(|(id, _)| !cold[*id]) {
        let targets = block.exit.targets();
        let goes_on = targets.is_empty() || targets.iter().any(|&next| next <= id || quiet[next]);
        quiet[id] = goes_on && !is_interrupted(block);
    }
    quiet
}
