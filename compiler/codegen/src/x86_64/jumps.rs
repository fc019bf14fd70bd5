//! Saves jumps: skips empty blocks, and copies a short block to where it is jumped to.

use cranelift_entity::SecondaryMap;

use super::machine::{Block, End, Frame, Label, Machine, Step};

/// The most instructions that are copied for a return, for the test of a loop, and for the
/// dispatch of an interpreter, whose every copy has its own history in the branch predictor.
const MAX_EXIT: usize = 3;
const MAX_TEST: usize = 5;
const MAX_DISPATCH: usize = 10;
const MAX_EMPTY_CHAIN: usize = 4;

pub fn is_short_exit(block: &Block) -> bool {
    block.end == End::Leave && block.steps.len() <= MAX_EXIT
}

pub fn shortcut(machine: &mut Machine) {
    skip_empty_blocks(machine);
    for (index, &label) in machine.order.iter().enumerate() {
        let End::Jump(target) = machine.blocks[label].end else { continue };
        let (block, next) = (&machine.blocks[target], machine.order.get(index + 1));
        let is_worthwhile = match block.end {
            End::Branch(targets) => {
                block.steps.len() <= MAX_TEST && next.is_some_and(|next| targets.contains(next))
            }
            End::Switch(_) => block.steps.len() <= MAX_DISPATCH && target < label,
            _ => is_short_exit(block),
        };
        let fits = block.frame != Frame::MadeHere && !block.steps.iter().any(Step::is_call);
        if is_worthwhile && fits && next != Some(&target) {
            let Block { steps, end, .. } = block.clone();
            machine.blocks[label].steps.extend(steps);
            machine.blocks[label].end = end;
        }
    }
    drop_unreachable(machine);
}

fn skip_empty_blocks(machine: &mut Machine) {
    let through = |label: &Label| match &machine.blocks[*label] {
        Block { frame: Frame::MadeHere, .. } => None,
        Block { steps, end: End::Jump(target), .. } if steps.is_empty() => Some(*target),
        _ => None,
    };
    let mut destinations = SecondaryMap::<Label, Option<Label>>::new();
    for &label in &machine.order {
        destinations[label] =
            std::iter::successors(Some(label), through).take(MAX_EMPTY_CHAIN).last();
    }
    for index in 0..machine.order.len() {
        machine.retarget(machine.order[index], |target| destinations[target].unwrap_or(target));
    }
    drop_unreachable(machine);
}

fn drop_unreachable(machine: &mut Machine) {
    let mut is_reached = SecondaryMap::<Label, bool>::with_capacity(machine.blocks.len());
    let mut pending = vec![machine.order[0]];
    while let Some(label) = pending.pop() {
        if !std::mem::replace(&mut is_reached[label], true) {
            pending
                .extend(machine.successors(label).iter().copied().chain(machine.handlers(label)));
        }
    }
    machine.order.retain(|&label| is_reached[label]);
}
