//! A function with the facts that decide whether to inline it.

use std::cell::OnceCell;

use cranelift_entity::SecondaryMap;
use mlc_closure::flow::{Loops, Predecessors, cold_blocks};
use mlc_closure::*;

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub is_loop_header: bool,
    pub in_loop: bool,
    pub is_cold: bool,
    /// Set on the header of a `for` loop.
    pub counter: Option<Counter>,
}

/// A parameter that goes by `step` from its first value until it would equal `end`.
#[derive(Clone, Copy)]
pub struct Counter {
    pub param: usize,
    pub step: i64,
    pub end: Operand,
}

fn counter(function: &Function, predecessors: &Predecessors, header: BlockId) -> Option<Counter> {
    let [_, latch] = *predecessors.of(header) else { return None };
    let [tester] = *predecessors.of(latch) else { return None };
    let tester = &function.blocks[tester];
    let Exit::Branch { test: Test::EQUAL, args: [next, end], targets: [_, unequal] } = tester.exit
    else {
        return None;
    };
    let latch = function.blocks.get(latch).filter(|_| unequal == latch)?;
    let param = latch.exit.args().iter().position(|&arg| arg == next)?;
    let stepped =
        tester.insts.iter().rfind(|inst| inst.results.iter().any(|&var| next == var.into()))?;
    let is_for_loop = latch.insts.iter().any(|inst| inst.op == Op::Poll { counted: true });
    let steps_param = stepped.op == Op::word(Binary::Add)
        && stepped.args[0] == function.blocks[header].params[param].into();
    (is_for_loop && steps_param).then_some(Counter {
        param,
        step: stepped.args.get(1)?.word()?,
        end,
    })
}

pub fn places(function: &Function) -> SecondaryMap<BlockId, Place> {
    let mut places = SecondaryMap::<BlockId, Place>::new();
    if function.blocks.len() == 1 {
        return places;
    }
    places.resize(function.blocks.len());
    let cold = cold_blocks(function);
    function.blocks.keys().for_each(|id| places[id].is_cold = cold[id]);
    let mut blocks = function.blocks.iter();
    if blocks.any(|(id, block)| block.exit.targets().iter().any(|&target| target <= id)) {
        let predecessors = Predecessors::new(function);
        for body in Loops::new(function, &predecessors).all {
            places[body.header].counter = counter(function, &predecessors, body.header);
            places[body.header].is_loop_header = true;
            body.blocks.into_iter().for_each(|block| places[block].in_loop = true);
        }
    }
    places
}

pub struct Summary {
    pub function: Function,
    pub places: SecondaryMap<BlockId, Place>,
    pub size: usize,
    /// Inlining stops here: it calls itself, or was chosen to break a cycle.
    pub is_recursive: bool,
    pub has_loop: bool,
    pub may_return: bool,
    /// Whether some path returns a block that it has just built.
    pub builds_result: bool,
    /// Whether a second call with the same arguments must give the same result, and do nothing.
    pub is_pure: bool,
    /// See [`crate::recursion::guard`].
    pub guard: OnceCell<Option<Box<Summary>>>,
}

impl Summary {
    pub fn new(function: Function) -> Summary {
        let places = places(&function);
        let exits = || function.blocks.values().map(|block| &block.exit);
        let builds = |block: &Block| {
            let Exit::Return(values) = &block.exit else { return false };
            let mut built = block.insts.iter().filter(|inst| inst.op.is_allocation());
            values.len() > 1 || built.any(|inst| values.contains(&inst.results[0].into()))
        };
        let is_pure = |inst: &Inst| match inst.op {
            Op::Call(callee) => callee == function.name,
            op => {
                matches!(op.effect(), Effect::Pure | Effect::Checks)
                    || matches!(op, Op::Poll { .. })
            }
        };
        let is_pure = function.operations().all(is_pure);
        Summary {
            size: size(&function),
            is_recursive: function.inline == Inline::BreaksCycle || calls(&function, function.name),
            has_loop: places.values().any(|place| place.is_loop_header),
            may_return: exits().any(|exit| matches!(exit, Exit::Return(_) | Exit::TailCall(_))),
            builds_result: function.blocks.values().any(builds),
            is_pure,
            guard: OnceCell::new(),
            places,
            function,
        }
    }
}

pub fn calls(function: &Function, callee: Name) -> bool {
    function.operations().any(|inst| inst.op == Op::Call(callee))
}

/// Roughly, the number of machine instructions.
pub fn size(function: &Function) -> usize {
    function.blocks.values().map(block_size).sum()
}

pub fn block_size(block: &Block) -> usize {
    let exit = match &block.exit {
        Exit::Branch { .. } | Exit::Raise { .. } => 1,
        Exit::Switch { targets, .. } => 3 + targets.len() / 4,
        Exit::Invoke { inst, .. } if inst.op.is_call() => 6,
        _ => 0,
    };
    exit + block.operations().map(inst_size).sum::<usize>()
}

fn inst_size(inst: &Inst) -> usize {
    match inst.op {
        Op::Refine | Op::Opaque | Op::Recognize { .. } | Op::NoteRaise(_) => 0,
        Op::Store(Access { scalar: Scalar::Value, .. }) | Op::StringLength => 3,
        Op::StringEqual | Op::StringOrder | Op::ShortString => 6,
        op if op.is_allocation() || op.effect() == Effect::Calls => 2 + inst.args.len() / 2,
        _ => 1,
    }
}
