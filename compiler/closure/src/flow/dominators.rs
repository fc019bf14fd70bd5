//! A dominator tree that can grow a block at a time.
//!
//! Each node has a skew-binary jump pointer (Myers, "An applicative random-access stack"), so
//! ancestors are found in logarithmic time.

use cranelift_entity::SecondaryMap;

use super::Predecessors;
use crate::ir::{BlockId, Function};

#[derive(Clone, Copy)]
struct Node {
    parent: BlockId,
    jump: BlockId,
    depth: u32,
}

pub struct Dominators(SecondaryMap<BlockId, Node>);

impl Default for Dominators {
    fn default() -> Dominators {
        let root = Node { parent: BlockId::ENTRY, jump: BlockId::ENTRY, depth: 0 };
        Dominators(SecondaryMap::with_default(root))
    }
}

impl Dominators {
    pub fn new(function: &Function, predecessors: &Predecessors) -> Dominators {
        let mut tree = Dominators::default();
        for block in function.blocks.keys().skip(1) {
            tree.add(block, predecessors.of(block).iter().copied().filter(|&from| from < block));
        }
        tree
    }

    /// Adds a block, given the predecessors that do not close a loop.
    pub fn add(&mut self, block: BlockId, predecessors: impl IntoIterator<Item = BlockId>) {
        let common = predecessors.into_iter().reduce(|a, b| self.common(a, b));
        let parent = common.expect("a reachable block has a predecessor");
        let above = self.0[parent];
        let first = self.0[above.jump];
        let evenly_spaced = above.depth - first.depth == first.depth - self.0[first.jump].depth;
        let jump = if evenly_spaced { first.jump } else { parent };
        self.0[block] = Node { parent, jump, depth: above.depth + 1 };
    }

    pub fn parent(&self, block: BlockId) -> BlockId {
        self.0[block].parent
    }

    fn ancestor(&self, mut block: BlockId, depth: u32) -> BlockId {
        while self.0[block].depth > depth {
            let Node { parent, jump, .. } = self.0[block];
            block = if self.0[jump].depth >= depth { jump } else { parent };
        }
        block
    }

    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        self.ancestor(below, self.0[above].depth) == above
    }

    /// The nearest block that dominates both.
    pub fn common(&self, a: BlockId, b: BlockId) -> BlockId {
        let depth = self.0[a].depth.min(self.0[b].depth);
        let (mut a, mut b) = (self.ancestor(a, depth), self.ancestor(b, depth));
        while a != b {
            let (x, y) = (self.0[a], self.0[b]);
            (a, b) = if x.jump == y.jump { (x.parent, y.parent) } else { (x.jump, y.jump) };
        }
        a
    }
}
