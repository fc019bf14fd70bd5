//! Decides where the frame is made. A path that neither calls nor uses the stack goes without
//! (Chow's shrink-wrapping).

use cranelift_entity::SecondaryMap;

use super::jumps::is_short_exit;
use super::liveness::Liveness;
use super::machine::{Block, End, Frame, Label, Machine};
use super::registers::{FLAGS, STACK};

type Flags = SecondaryMap<Label, bool>;

fn needs_frame(block: &Block) -> bool {
    block.is_handler || block.steps.iter().any(|step| step.is_call() || step.effects.touches(STACK))
}

/// A block that can be copied for the paths without a frame.
fn is_shared_exit(block: &Block) -> bool {
    is_short_exit(block) && !needs_frame(block)
}

/// Puts the prologue first.
pub fn make_at_entry(machine: &mut Machine) {
    let entry = Block { frame: Frame::MadeHere, ..Block::new(End::Jump(machine.order[0])) };
    let entry = machine.blocks.push(entry);
    machine.order.insert(0, entry);
}

pub fn make_where_needed(machine: &mut Machine) {
    let Some(has_frame) = framed_blocks(machine) else { return make_at_entry(machine) };
    let mut bridges = SecondaryMap::<Label, Option<Label>>::new();
    let frameless: Vec<Label> =
        machine.order.iter().copied().filter(|&it| !has_frame[it]).collect();
    for label in frameless {
        machine.blocks[label].frame = Frame::Absent;
        for target in machine.successors(label).to_vec() {
            if has_frame[target] && bridges[target].is_none() {
                bridges[target] = Some(machine.blocks.push(bridge(machine, target)));
            }
        }
        machine.retarget(label, |target| bridges[target].unwrap_or(target));
    }

    // A bridge goes before its target, unless a block with a frame falls into that.
    let (mut order, mut aside) = (Vec::with_capacity(machine.order.len()), Vec::new());
    for &label in &machine.order {
        let falls_in = |&it: &Label| has_frame[it] && machine.successors(it).contains(&label);
        let place = if order.last().is_some_and(falls_in) { &mut aside } else { &mut order };
        place.extend(bridges[label]);
        order.push(label);
    }
    machine.order = [order, aside].concat();
}

/// What a path without a frame enters in place of `target`.
fn bridge(machine: &Machine, target: Label) -> Block {
    match &machine.blocks[target] {
        exit if is_shared_exit(exit) => Block { frame: Frame::Absent, ..exit.clone() },
        _ => Block { frame: Frame::MadeHere, ..Block::new(End::Jump(target)) },
    }
}

/// None if all are to have it.
fn framed_blocks(machine: &Machine) -> Option<Flags> {
    let mut has_frame = Flags::with_capacity(machine.blocks.len());
    let needy = machine.order.iter().copied().filter(|&label| needs_frame(&machine.blocks[label]));
    spread(machine, &mut has_frame, needy.collect());
    if has_frame[machine.order[0]] {
        return None;
    }

    // Putting the frame off gains nothing where every path will make it.
    let mut may_avoid = Flags::with_capacity(machine.blocks.len());
    // The second sweep carries what a loop's header has learnt to the blocks that jump back.
    for _ in 0..2 {
        for &label in machine.order.iter().rev() {
            let block = &machine.blocks[label];
            let goes_on = machine.successors(label).iter().any(|&next| may_avoid[next]);
            may_avoid[label] = is_shared_exit(block)
                || (!has_frame[label] && (block.end == End::Leave || goes_on));
        }
    }
    let doomed = machine.order.iter().copied().filter(|&label| !may_avoid[label]);
    spread(machine, &mut has_frame, doomed.collect());

    // A prologue changes the flags.
    let liveness = Liveness::new(machine);
    let needs_flags = |&next: &Label| has_frame[next] && liveness.before(next) & FLAGS != 0;
    let is_awkward = |&label: &Label| machine.successors(label).iter().any(needs_flags);
    let is_possible = !machine.order.iter().filter(|&&label| !has_frame[label]).any(is_awkward);
    (is_possible && !has_frame[machine.order[0]]).then_some(has_frame)
}

/// Gives the frame to these blocks, and to all that they lead to.
fn spread(machine: &Machine, has_frame: &mut Flags, mut pending: Vec<Label>) {
    while let Some(label) = pending.pop() {
        if !std::mem::replace(&mut has_frame[label], true) {
            pending.extend(machine.successors(label));
        }
    }
}
