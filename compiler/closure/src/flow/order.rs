//! The order of blocks, their predecessors, and which of them are cold.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use smallvec::SmallVec;

use crate::ir::{Block, BlockId, Exit, Function};

pub struct Predecessors(SecondaryMap<BlockId, SmallVec<[BlockId; 4]>>);

impl Predecessors {
    pub fn new(function: &Function) -> Predecessors {
        let mut all = SecondaryMap::<_, SmallVec<_>>::with_capacity(function.blocks.len());
        for (id, block) in &function.blocks {
            for &target in block.exit.targets() {
                if all[target].last() != Some(&id) {
                    all[target].push(id);
                }
            }
        }
        Predecessors(all)
    }

    /// In block order, so those that close a loop come last.
    pub fn of(&self, block: BlockId) -> &[BlockId] {
        &self.0[block]
    }

    pub fn is_loop_header(&self, block: BlockId) -> bool {
        self.of(block).last().is_some_and(|&last| last >= block)
    }
}

/// Drops unreachable blocks, and numbers the rest in reverse postorder.
pub fn normalize(function: &mut Function) {
    if function.blocks.len() == 1 {
        return;
    }
    let mut postorder = Vec::with_capacity(function.blocks.len());
    let mut seen = vec![false; function.blocks.len()];
    let mut stack = vec![(BlockId::ENTRY, 0)];
    while let Some((block, visited)) = stack.last_mut() {
        // The last target is visited first, so that the first comes next in the order.
        match function.blocks[*block].exit.targets().iter().rev().nth(*visited) {
            Some(&target) => {
                *visited += 1;
                if !std::mem::replace(&mut seen[target.index()], true) {
                    stack.push((target, 0));
                }
            }
            None => {
                postorder.push(*block);
                stack.pop();
            }
        }
    }
    let mut renumbered = vec![BlockId::ENTRY; function.blocks.len()];
    for (number, block) in postorder.iter().rev().enumerate() {
        renumbered[block.index()] = BlockId::new(number);
    }
    let mut blocks = PrimaryMap::with_capacity(postorder.len());
    for &id in postorder.iter().rev() {
        let mut block: Block = std::mem::take(&mut function.blocks[id]);
        for target in block.exit.targets_mut() {
            *target = renumbered[target.index()];
        }
        blocks.push(block);
    }
    function.blocks = blocks;
}

/// The blocks that are marked cold, that only lead to a raise, or that only cold ones lead to.
pub fn cold_blocks(function: &Function) -> SecondaryMap<BlockId, bool> {
    let mut doomed = SecondaryMap::<BlockId, bool>::with_capacity(function.blocks.len());
    for (id, block) in function.blocks.iter().rev() {
        doomed[id] = match &block.exit {
            Exit::Raise { .. } | Exit::Unreachable => true,
            Exit::Return(_) | Exit::TailCall(_) => false,
            exit => exit.targets().iter().all(|&target| target > id && doomed[target]),
        };
    }
    // A function that always raises has no better path to prefer.
    let always_raises = doomed[BlockId::ENTRY];
    let mut cold = SecondaryMap::with_default(true);
    cold.resize(function.blocks.len());
    cold[BlockId::ENTRY] = false;
    for (id, block) in &function.blocks {
        if cold[id] {
            continue;
        }
        for &target in block.exit.targets() {
            if !function.blocks[target].cold && (always_raises || !doomed[target]) {
                cold[target] = false;
            }
        }
    }
    cold
}
