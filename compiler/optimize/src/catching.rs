//! Makes an exception that a near caller catches a return value.
//!
//! A raise skips returns that the processor has predicted, so it spoils every return after it. The
//! few functions between a handler and the raises of its constant exception get copies with one
//! more result, which says that they raised it. The real handler stays, for all other raises.

use mlc_base::{HashMap, IndexMap};
use mlc_closure::flow::normalize;
use mlc_closure::*;

use crate::program::Program;

/// How far a search for the raises goes, and how much code it may copy.
const MAX_SEARCHED: usize = 12;
const MAX_COPIED: usize = 500;
const MAX_RESULTS: usize = 7;

const RETURNED: Operand = Operand::Word(0);
const RAISED: Operand = Operand::Word(1);

/// The copy of each function for an exception, if it has one.
pub type Copies = HashMap<(Name, Address), Option<Name>>;

pub fn handlers(program: &mut Program, function: &mut Function) -> bool {
    let mut changed = false;
    for id in function.blocks.keys() {
        let Exit::Invoke { inst: Inst { op: Op::Call(callee), .. }, targets } =
            function.blocks[id].exit
        else {
            continue;
        };
        let Some((handler, exception)) = caught(function, targets[1]) else { continue };
        let Some(copy) = copy_for(program, callee, exception) else { continue };
        if let Exit::Invoke { inst, .. } = &mut function.blocks[id].exit {
            inst.op = Op::Call(copy);
        }
        let after = targets[0];
        let mut rest = std::mem::take(&mut function.blocks[after]);
        function.blocks[after].params = std::mem::take(&mut rest.params);
        let rest = function.blocks.push(rest);
        let flag = function.add_param(after, Rep::Word);
        let raised = Exit::jump(handler, &[Operand::Static(exception)]);
        function.blocks[after].exit = test_flag(function, flag, rest, raised);
        changed = true;
    }
    normalize(function);
    changed
}

/// Makes the handler that starts at `landing` a join, if it first tests for a constant exception.
fn caught(function: &mut Function, landing: BlockId) -> Option<(BlockId, Address)> {
    let block = &function.blocks[landing];
    let (tester, is_join) = match &block.exit {
        Exit::Jump(join, args)
            if block.insts.is_empty() && args[..] == [block.params[0].into()] =>
        {
            (*join, true)
        }
        _ => (landing, false),
    };
    let block = &function.blocks[tester];
    let Exit::Branch { test: Test::EQUAL, args: [tested, Operand::Static(exception)], .. } =
        block.exit
    else {
        return None;
    };
    if tested != block.params[0].into() {
        return None;
    }
    if is_join {
        return Some((tester, exception));
    }
    let body = std::mem::take(&mut function.blocks[landing]);
    let join = function.blocks.push(body);
    let raised = function.add_param(landing, Rep::Value);
    function.blocks[landing].exit = Exit::jump(join, &[raised.into()]);
    Some((join, exception))
}

fn test_flag(function: &mut Function, flag: Var, rest: BlockId, raised: Exit) -> Exit {
    let raised = function.blocks.push(Block { exit: raised, ..Block::default() });
    Exit::Branch { test: Test::EQUAL, args: [flag.into(), RETURNED], targets: [rest, raised] }
}

fn raises(block: &Block, wanted: Address) -> bool {
    matches!(block.exit, Exit::Raise { exception, .. } if exception == Operand::Static(wanted))
}

/// The functions that `function` calls outside any handler.
fn callees(function: &Function) -> impl Iterator<Item = Name> {
    let calls = function.blocks.values().flat_map(|block| {
        block
            .insts
            .iter()
            .chain(block.exit.inst().filter(|_| matches!(block.exit, Exit::TailCall(_))))
    });
    calls.filter_map(Inst::callee)
}

/// Copies `root` and whatever lies between it and the raises of `exception`.
fn copy_for(program: &mut Program, root: Name, exception: Address) -> Option<Name> {
    if let Some(&known) = program.catching.get(&(root, exception)) {
        return known;
    }
    let mut near = IndexMap::default();
    let mut pending = std::collections::VecDeque::from([root]);
    while let Some(name) = pending.pop_front().filter(|_| near.len() < MAX_SEARCHED) {
        let is_fit = |function: &Function| {
            function.results.len() <= MAX_RESULTS && function.inline != Inline::Never
        };
        if !near.contains_key(&name)
            && let Some(summary) = program.optimized(name).filter(|s| is_fit(&s.function))
        {
            pending.extend(callees(&summary.function));
            near.insert(name, summary);
        }
    }
    let mut raisers = IndexMap::default();
    while let Some((&name, summary)) = near.iter().find(|(name, summary)| {
        let function = &summary.function;
        let raises_it = function.blocks.values().any(|block| raises(block, exception));
        !raisers.contains_key(*name)
            && (raises_it || callees(function).any(|c| raisers.contains_key(&c)))
    }) {
        raisers.insert(name, summary.clone());
    }
    if raisers.values().map(|summary| summary.size).sum::<usize>() > MAX_COPIED {
        raisers.clear();
    }
    raisers.retain(|&name, _| program.catching.get(&(name, exception)).is_none_or(Option::is_none));
    for &name in raisers.keys() {
        let copy =
            program.unit.namer.fresh(&format!("{}$$returning", program.qualified_stem(name)));
        program.catching.insert((name, exception), Some(copy));
    }
    for summary in raisers.values() {
        let copy = returning(&summary.function, exception, &program.catching);
        program.add_function(copy);
    }
    *program.catching.entry((root, exception)).or_default()
}

/// The copy of `original` that returns a flag where that raised `exception`.
fn returning(original: &Function, exception: Address, copies: &Copies) -> Function {
    let copy_of = |op: Op| match op {
        Op::Call(callee) => copies.get(&(callee, exception)).copied().flatten(),
        _ => None,
    };
    let name = copy_of(Op::Call(original.name)).expect("the copy is named first");
    let mut function = Function { name, ..original.clone() };
    function.roles = Roles { returns_raises: true, is_named: false, ..original.roles };
    function.results.push(Rep::Word);
    let fillers = original
        .results
        .iter()
        .map(|&rep| if rep == Rep::Float { Operand::Float(0) } else { Operand::UNIT });
    let raised = Exit::Return(fillers.chain([RAISED]).collect());

    for mut id in function.blocks.keys() {
        let is_raise = raises(&function.blocks[id], exception);
        let block = &mut function.blocks[id];
        let (insts, mut exit) = (std::mem::take(&mut block.insts), std::mem::take(&mut block.exit));
        for mut inst in insts {
            let Some(copy) = copy_of(inst.op) else {
                function.blocks[id].insts.push(inst);
                continue;
            };
            let (flag, rest) =
                (function.reps.push(Rep::Word), function.blocks.push(Block::default()));
            inst.op = Op::Call(copy);
            inst.results.push(flag);
            function.blocks[id].insts.push(inst);
            function.blocks[id].exit = test_flag(&mut function, flag, rest, raised.clone());
            id = rest;
        }
        match &mut exit {
            &mut Exit::Raise { kind, exception, span, trail } if is_raise => {
                let note = |op| Inst { span, trail, ..Inst::new(op, &[exception], &[]) };
                function.blocks[id].insts.extend(kind.note().map(note));
                exit = raised.clone();
            }
            Exit::Return(values) => values.push(RETURNED),
            Exit::TailCall(inst) if let Some(copy) = copy_of(inst.op) => inst.op = Op::Call(copy),
            // This costs one frame for each handler, since the callee's own tail calls are real.
            Exit::TailCall(inst) => {
                inst.results =
                    original.results.iter().map(|&rep| function.reps.push(rep)).collect();
                let values = inst.results.iter().map(|&var| var.into()).chain([RETURNED]).collect();
                function.blocks[id].insts.push(inst.clone());
                exit = Exit::Return(values);
            }
            _ => {}
        }
        function.blocks[id].exit = exit;
    }
    normalize(&mut function);
    function
}
