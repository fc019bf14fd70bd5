//! Splits a function into a worker that takes and returns unboxed values, and a wrapper that is
//! always inlined (Peyton Jones and Launchbury, "Unboxed values as first class citizens").

use cranelift_entity::SecondaryMap;
use mlc_closure::flow::cold_blocks;
use mlc_closure::*;

use crate::dead::Origins;
use crate::summary::{calls, size};
use crate::unbox::{Form, receive_parts};

/// Smaller functions are inlined whole.
const MIN_SIZE: usize = 20;
const MAX_RESULTS: usize = 5;
pub const SUFFIX: &str = "$$unboxed";

/// Stands for the block in a result that may also be an immediate, which is odd.
const IS_BLOCK: Operand = Operand::Word(0);

#[derive(Clone, Copy)]
struct Returned {
    form: Form,
    or_immediate: bool,
}

/// Turns `function` into the wrapper, and returns the worker.
pub fn split(unit: &mut Unit, function: &mut Function) -> Option<Function> {
    let is_inlined = size(function) < MIN_SIZE && !calls(function, function.name);
    let is_plain =
        matches!(function.inline, Inline::Default | Inline::SingleUse | Inline::BreaksCycle);
    if is_inlined || !is_plain || function.roles.is_worker || function.results.len() > 1 {
        return None;
    }
    let returned = returned(function);
    let forms = unboxed_params(function, returned.is_some_and(|r| r.form.is_number()));
    if returned.is_none() && function.params().iter().all(|&param| forms[param].is_none()) {
        return None;
    }

    let header = Function { inline: Inline::Always, ..function.header() };
    let mut worker = std::mem::replace(function, header.clone());
    worker.roles = Roles { is_worker: true, is_named: false, ..worker.roles };
    worker.name = unit.namer.fresh(&format!("{}{SUFFIX}", function.name.local()));
    let mut wrapper = Builder::new(header);
    let mut args = Operands::new();
    for &param in worker.params() {
        let arg = wrapper.param(worker.reps[param]);
        match forms[param] {
            Some(form) => args.extend(form.take_apart(&mut wrapper.function, BlockId::ENTRY, arg)),
            None => args.push(arg),
        }
    }
    receive_parts(&mut worker, BlockId::ENTRY, |param| forms[param]);
    match returned {
        Some(returned) => {
            return_parts(&mut worker, returned);
            rebuild_result(&mut wrapper, &worker, &args, returned);
        }
        None => wrapper.tail_call(Op::Call(worker.name), &args),
    }
    *function = wrapper.finish();
    Some(worker)
}

/// The numbers that the function opens, and on its usual paths never needs boxed.
fn unboxed_params(function: &Function, unboxes_result: bool) -> SecondaryMap<Var, Option<Form>> {
    let cold = cold_blocks(function);
    let mut opened = SecondaryMap::<Var, bool>::new();
    let mut kept = SecondaryMap::<Var, bool>::new();
    for (_, block) in function.blocks.iter().filter(|(id, _)| !cold[*id]) {
        for inst in block.operations() {
            for (index, var) in
                inst.args.iter().enumerate().filter_map(|(i, a)| Some((i, a.var()?)))
            {
                match inst.op {
                    Op::Unbox(_) => opened[var] = true,
                    Op::Call(name)
                        if name == function.name && function.params().get(index) == Some(&var) => {}
                    _ => kept[var] = true,
                }
            }
        }
        if block.exit.inst().is_none() && !(unboxes_result && matches!(block.exit, Exit::Return(_)))
        {
            block.exit.args().iter().filter_map(|arg| arg.var()).for_each(|var| kept[var] = true);
        }
    }
    let mut forms = SecondaryMap::new();
    for &param in function.params().iter().filter(|&&param| opened[param] && !kept[param]) {
        if let Rep::Boxed(number) = function.reps[param] {
            forms[param] = Some(Form::number(number));
        }
    }
    forms
}

/// The one kind of block that the function builds only to return it. With a tail call there is
/// none, since the worker could no longer make it one.
fn returned(function: &Function) -> Option<Returned> {
    let origins = Origins::new(function);
    let uses = mlc_closure::flow::use_counts(function);
    let (mut built, mut or_immediate, mut has_old) = (None, false, false);
    for block in function.blocks.values() {
        let value = match &block.exit {
            Exit::TailCall(_) => return None,
            Exit::Return(values) => values[0],
            _ => continue,
        };
        let is_only_returned = |var: Var| uses[var.as_u32() as usize] == 1;
        match origins.inst(function, value).and_then(Form::of) {
            Some(form) if form.is_number() || value.var().is_some_and(is_only_returned) => {
                if built.replace(form).is_some_and(|other| other != form) {
                    return None;
                }
            }
            _ if value.word().is_some() => or_immediate = true,
            _ => has_old = true,
        }
    }
    let form =
        built.filter(|form| form.parts <= MAX_RESULTS && !matches!(form.op, Op::Closure { .. }))?;
    let is_known_number = form.is_number() && function.results[0] == form.whole_rep();
    // A recursive function that returns a block is mostly building a structure out of them.
    let is_stored = !form.is_number() && feeds_own_blocks(function);
    (!is_stored && (!has_old || is_known_number)).then_some(Returned { form, or_immediate })
}

fn feeds_own_blocks(function: &Function) -> bool {
    let origins = Origins::new(function);
    let fields =
        function.operations().filter(|inst| inst.op.is_allocation()).flat_map(|inst| &inst.args);
    let mut sources = fields.filter_map(|&field| origins.inst(function, field));
    sources.any(|inst| inst.op == Op::Call(function.name))
}

fn return_parts(worker: &mut Function, Returned { form, or_immediate }: Returned) {
    let flag = or_immediate.then_some(Rep::Word);
    worker.results = flag.into_iter().chain((0..form.parts).map(|_| form.part_rep())).collect();
    for id in worker.blocks.keys() {
        let Exit::Return(values) = &worker.blocks[id].exit else { continue };
        let value = values[0];
        let values = if value.word().is_some() {
            let filler =
                if form.part_rep() == Rep::Float { Operand::Float(0) } else { Operand::UNIT };
            [value].into_iter().chain((0..form.parts).map(|_| filler)).collect()
        } else {
            flag.map(|_| IS_BLOCK).into_iter().chain(form.take_apart(worker, id, value)).collect()
        };
        worker.blocks[id].exit = Exit::Return(values);
    }
}

fn rebuild_result(wrapper: &mut Builder, worker: &Function, args: &[Operand], returned: Returned) {
    let results = wrapper.emit_many(Op::Call(worker.name), args, &worker.results);
    let mut parts: Vec<Operand> = results.into_iter().map(Operand::Var).collect();
    if returned.or_immediate {
        let flag = parts.remove(0);
        let is_block = wrapper.branch(Test::NOT_EQUAL, flag, IS_BLOCK);
        wrapper.ret(flag);
        wrapper.enter(is_block);
    }
    let whole = wrapper.emit(returned.form.op, &parts, returned.form.whole_rep());
    wrapper.ret(whole);
}
