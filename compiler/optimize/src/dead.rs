//! Removes the instructions and block parameters that nothing needs.

use cranelift_entity::{EntityRef, SecondaryMap};
use mlc_closure::flow::Predecessors;
use mlc_closure::*;

#[derive(Clone, Copy)]
pub enum Origin {
    Param(BlockId, u32),
    Inst(BlockId, u32),
}

/// Where each variable is defined.
pub struct Origins(SecondaryMap<Var, Origin>);

impl Origins {
    pub fn new(function: &Function) -> Origins {
        let mut origins = SecondaryMap::with_default(Origin::Param(BlockId::ENTRY, 0));
        origins.resize(function.reps.len());
        for (id, block) in &function.blocks {
            for (&var, index) in block.params.iter().zip(0..) {
                origins[var] = Origin::Param(id, index);
            }
            for (inst, index) in block.insts.iter().zip(0..) {
                inst.results.iter().for_each(|&var| origins[var] = Origin::Inst(id, index));
            }
        }
        Origins(origins)
    }

    pub fn block(&self, var: Var) -> BlockId {
        let (Origin::Param(block, _) | Origin::Inst(block, _)) = self.0[var];
        block
    }

    pub fn inst<'f>(&self, function: &'f Function, operand: Operand) -> Option<&'f Inst> {
        match self.0[operand.var()?] {
            Origin::Inst(block, index) => Some(&function.blocks[block].insts[index as usize]),
            Origin::Param(..) => None,
        }
    }
}

/// The arguments that jumps pass for one parameter of a block.
pub fn incoming<'f>(
    function: &'f Function,
    predecessors: &'f Predecessors,
    block: BlockId,
    index: usize,
) -> impl Iterator<Item = Operand> + 'f {
    predecessors.of(block).iter().filter_map(move |&from| match &function.blocks[from].exit {
        Exit::Jump(_, args) => Some(args[index]),
        _ => None,
    })
}

/// Whether jumps give the block its parameters, which may then change.
pub fn is_join(function: &Function, predecessors: &Predecessors, block: BlockId) -> bool {
    let first = predecessors.of(block).first();
    first.is_some_and(|&from| matches!(function.blocks[from].exit, Exit::Jump(..)))
}

/// Drops the parameters of joins for which `keep` is false, with their arguments.
pub fn retain_params(
    function: &mut Function,
    predecessors: &Predecessors,
    keep: impl Fn(Var) -> bool,
) {
    for id in function.blocks.keys() {
        if function.blocks[id].params.iter().all(|&var| keep(var))
            || !is_join(function, predecessors, id)
        {
            continue;
        }
        let params = function.blocks[id].params.clone();
        function.blocks[id].params.retain(|var| keep(*var));
        for &from in predecessors.of(id) {
            if let Exit::Jump(_, args) = &mut function.blocks[from].exit {
                let mut params = params.iter();
                args.retain(|_| params.next().is_some_and(|&var| keep(var)));
            }
        }
    }
}

pub fn remove(function: &mut Function) -> bool {
    let (origins, predecessors) = (Origins::new(function), Predecessors::new(function));
    let mut pending: Vec<Operand> = Vec::new();
    for block in function.blocks.values() {
        let needed = block.insts.iter().filter(|inst| !inst.op.is_removable());
        pending.extend(needed.flat_map(|inst| &inst.args));
        if !matches!(block.exit, Exit::Jump(..)) {
            pending.extend(block.exit.args());
        }
    }
    let mut live = vec![false; function.reps.len()];
    while let Some(operand) = pending.pop() {
        let Some(var) = operand.var().filter(|var| !live[var.index()]) else { continue };
        live[var.index()] = true;
        match origins.0[var] {
            Origin::Param(block, index) => {
                pending.extend(incoming(function, &predecessors, block, index as usize));
            }
            Origin::Inst(block, index) => {
                pending.extend(&function.blocks[block].insts[index as usize].args);
            }
        }
    }
    for block in function.blocks.values_mut() {
        let is_used = |inst: &Inst| inst.results.iter().any(|var| live[var.index()]);
        block.insts.retain(|inst| !inst.op.is_removable() || is_used(inst));
    }
    retain_params(function, &predecessors, |var| live[var.index()]);
    true
}
