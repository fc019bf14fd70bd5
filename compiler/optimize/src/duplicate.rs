//! Copying blocks. Variables that are used outside the copied region go through cells meanwhile, so
//! that a copy is self-contained and SSA form can be rebuilt afterwards.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use mlc_base::HashMap;
use mlc_closure::flow::{Predecessors, normalize, promote_cells};
use mlc_closure::*;

pub struct Duplication {
    cells: PrimaryMap<Cell, Rep>,
}

impl Duplication {
    /// Makes each region ready to be copied. `regions` names a block's region by any one block.
    pub fn new(function: &mut Function, regions: &SecondaryMap<BlockId, Option<BlockId>>) -> Self {
        let mut region_of = SecondaryMap::<Var, Option<BlockId>>::new();
        for (id, block) in function.blocks.iter().filter(|(id, _)| regions[*id].is_some()) {
            block.definitions().for_each(|var| region_of[var] = regions[id]);
        }
        let mut cells = PrimaryMap::new();
        let mut cell_of = SecondaryMap::<Var, Option<Cell>>::new();
        for (id, block) in &mut function.blocks {
            let mut reads = Vec::new();
            for operand in block.operands_mut() {
                let is_foreign =
                    |var: &Var| region_of[*var].is_some_and(|r| Some(r) != regions[id]);
                let Some(var) = operand.var().filter(is_foreign) else { continue };
                let cell = *cell_of[var].get_or_insert_with(|| cells.push(function.reps[var]));
                let copy = function.reps.push(function.reps[var]);
                reads.push(Inst::new(Op::Read(cell), &[], &[copy]));
                *operand = copy.into();
            }
            block.insts.splice(0..0, reads);
        }
        for (_, block) in function.blocks.iter_mut().filter(|(id, _)| regions[*id].is_some()) {
            let write = |var: Var| Some(Inst::new(Op::Write(cell_of[var]?), &[var.into()], &[]));
            let writes: Vec<Inst> = block.definitions().filter_map(write).collect();
            block.insts.extend(writes);
        }
        Duplication { cells }
    }

    /// Copies a whole region, given in order, and returns the copy of its first block.
    pub fn copy(&self, function: &mut Function, region: &[BlockId]) -> BlockId {
        let mut blocks = HashMap::default();
        let mut vars = HashMap::default();
        for &id in region {
            let mut block = function.blocks[id].clone();
            let results = block.insts.iter_mut().flat_map(|inst| &mut inst.results);
            for var in block.params.iter_mut().chain(results) {
                let copy = function.reps.push(function.reps[*var]);
                vars.insert(std::mem::replace(var, copy), copy);
            }
            for operand in block.operands_mut() {
                if let Some(&copy) = operand.var().and_then(|var| vars.get(&var)) {
                    *operand = copy.into();
                }
            }
            blocks.insert(id, function.blocks.push(block));
        }
        for id in region {
            for target in function.blocks[blocks[id]].exit.targets_mut() {
                *target = blocks.get(target).copied().unwrap_or(*target);
            }
        }
        blocks[&region[0]]
    }

    pub fn finish(self, function: &mut Function) {
        split_edges(function);
        normalize(function);
        promote_cells(function, &self.cells);
    }
}

/// Gives a block of its own to each branch that enters a join.
fn split_edges(function: &mut Function) {
    let predecessors = Predecessors::new(function);
    for id in function.blocks.keys() {
        if matches!(function.blocks[id].exit, Exit::Jump(..)) {
            continue;
        }
        let mut exit = std::mem::take(&mut function.blocks[id].exit);
        let mut edges = HashMap::default();
        for target in exit.targets_mut().iter_mut().filter(|t| predecessors.of(**t).len() > 1) {
            *target = *edges.entry(*target).or_insert_with(|| {
                function.blocks.push(Block { exit: Exit::jump(*target, &[]), ..Block::default() })
            });
        }
        function.blocks[id].exit = exit;
    }
}
