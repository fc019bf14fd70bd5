//! Replaces a branch by conditional moves, where its arms are cheap or do the same to other data.
//!
//! The second is the descent of a search tree, or a step of a merge: code that is symmetric in this
//! way nearly always tests data, which the processor cannot predict.

mod meld;

use cranelift_entity::SecondaryMap;
use mlc_closure::flow::{Dominators, Predecessors, cold_blocks, normalize};
use mlc_closure::*;

use crate::dead::Origins;
use crate::program::Program;
use meld::{Choice, Facts};

pub fn introduce(program: &mut Program, function: &mut Function) -> bool {
    if function.blocks.len() == 1 {
        return false;
    }
    let predecessors = Predecessors::new(function);
    let mut facts = Facts {
        origins: Origins::new(function),
        dominators: Dominators::new(function, &predecessors),
        first_read: first_reads(function),
        is_off_limits: SecondaryMap::new(),
    };
    let cold = cold_blocks(function);
    let mut changed = false;
    for id in function.blocks.keys().rev().filter(|&id| !cold[id]) {
        let Exit::Branch { test, args, targets: arms } = function.blocks[id].exit else { continue };
        if arms.iter().any(|&arm| cold[arm]) {
            continue;
        }
        let plain = Choice { fork: id, test, args, arms };
        let (choice, equal) = match three_way(function, plain) {
            Some((choice, equal)) => (choice, Some(equal)),
            None => (plain, None),
        };
        let Some(melded) = meld::arms(program, function, &facts, choice) else { continue };
        function.blocks[id].exit = match equal {
            Some(equal) => Exit::Branch { test: Test::EQUAL, args, targets: [equal, melded] },
            None => Exit::jump(melded, &[]),
        };
        facts.is_off_limits[id] = true;
        changed = true;
    }
    if changed {
        normalize(function);
    }
    changed
}

/// For each variable, the first block that reads a field of it.
fn first_reads(function: &Function) -> SecondaryMap<Var, Option<BlockId>> {
    let mut first = SecondaryMap::<Var, Option<BlockId>>::new();
    for (id, block) in &function.blocks {
        for inst in block.insts.iter().filter(|inst| meld::is_field_load(inst.op)) {
            inst.args[0].var().map(|base| first[base].get_or_insert(id));
        }
    }
    first
}

/// In `if a < b ... else if b < a ... else ...`, the first two arms as a choice, and the third.
fn three_way(function: &Function, choice: Choice) -> Option<(Choice, BlockId)> {
    let (rest, [a, b]) = (&function.blocks[choice.arms[1]], choice.args);
    let Exit::Branch { test: Test::LESS, args, targets: [greater, equal] } = rest.exit else {
        return None;
    };
    let is_mirror = choice.test == Test::LESS && args == [b, a] && rest.insts.is_empty();
    is_mirror.then_some((Choice { arms: [choice.arms[0], greater], ..choice }, equal))
}
