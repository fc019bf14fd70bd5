//! The nest of natural loops.

use cranelift_entity::SecondaryMap;

use super::Predecessors;
use crate::ir::{BlockId, Function};

pub struct Loop {
    pub header: BlockId,
    /// In order, with those of inner loops.
    pub blocks: Vec<BlockId>,
    pub is_innermost: bool,
}

impl Loop {
    pub fn contains(&self, block: BlockId) -> bool {
        self.blocks.binary_search(&block).is_ok()
    }
}

pub struct Loops {
    /// Inner loops come before those around them.
    pub all: Vec<Loop>,
    innermost: SecondaryMap<BlockId, Option<u32>>,
    depth: SecondaryMap<BlockId, u32>,
}

impl Loops {
    pub fn new(function: &Function, predecessors: &Predecessors) -> Loops {
        let (innermost, depth) = Default::default();
        let mut loops = Loops { all: Vec::new(), innermost, depth };
        let mut visited_for = SecondaryMap::<BlockId, Option<BlockId>>::new();
        for header in function.blocks.keys().rev().filter(|&b| predecessors.is_loop_header(b)) {
            let mut blocks = vec![header];
            visited_for[header] = Some(header);
            let mut pending: Vec<_> = predecessors.of(header).to_vec();
            pending.retain(|&latch| latch >= header);
            while let Some(block) = pending.pop() {
                if visited_for[block].replace(header) != Some(header) {
                    blocks.push(block);
                    pending.extend(predecessors.of(block));
                }
            }
            blocks.sort_unstable();
            let is_innermost = blocks.iter().all(|&block| loops.depth[block] == 0);
            for &block in &blocks {
                loops.depth[block] += 1;
                loops.innermost[block].get_or_insert(loops.all.len() as u32);
            }
            loops.all.push(Loop { header, blocks, is_innermost });
        }
        loops
    }

    pub fn depth(&self, block: BlockId) -> u32 {
        self.depth[block]
    }

    pub fn around(&self, block: BlockId) -> Option<&Loop> {
        self.innermost[block].map(|index| &self.all[index as usize])
    }
}
