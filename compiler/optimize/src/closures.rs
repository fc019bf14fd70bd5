//! Gives a closure that is really built code of its own for the constant functions that it holds.
//!
//! Whoever calls `Seq.map f s` or `p >>= f` is unknown, but `f` is known where the closure is made.

use mlc_abi::value::closure::first_capture;
use mlc_closure::*;

use crate::program::Program;
use crate::specialize::Pattern;
use crate::summary::places;
use crate::usage::Subject;

const MAX_SIZE: usize = 120;
/// What any function costs to compile, however small.
const OVERHEAD: usize = 25;

/// What the copies of a unit of this size may add up to.
pub fn budget(unit_size: usize) -> usize {
    2500 + unit_size / 4
}

/// Makes a copy, while the budget lasts.
fn copy(
    program: &mut Program,
    caller: Name,
    code: Name,
    arity: u8,
    closure: Pattern,
) -> Option<Name> {
    let body = program.optimized(code).filter(|body| body.size <= MAX_SIZE)?;
    let params = body.function.params()[..arity.into()].iter();
    let patterns =
        params.map(|&param| Pattern::Any(body.function.reps[param])).chain([closure]).collect();
    let key = (code, patterns);
    if let Some(known) = program.specializations.find(&key) {
        return Some(known);
    }
    if program.closure_budget < body.size {
        return None;
    }
    let copy = program.specialize(caller, &body, key.1)?;
    let size = program.optimized_for_closure(copy).size;
    program.closure_budget = program.closure_budget.saturating_sub(OVERHEAD + size);
    Some(copy)
}

pub fn specialize(program: &mut Program, function: &mut Function) -> bool {
    if function.inline == Inline::Functor {
        return false;
    }
    let (places, caller) = (places(function), function.name);
    let mut changed = false;
    for (_, block) in function.blocks.iter_mut().filter(|(id, _)| !places[*id].is_cold) {
        for inst in &mut block.insts {
            let Op::Closure { code, arity } = inst.op else { continue };
            let Some(known) = known_captures(program, code, arity, &inst.args) else { continue };
            // The closure keeps all its captures, since code that knows it may read them.
            let closure = Pattern::Holding { code, arity, known };
            let Some(copy) = copy(program, caller, code, arity, closure) else { continue };
            inst.op = Op::Closure { code: copy, arity };
            changed = true;
        }
    }
    changed
}

/// The captures that are constant, provided that one is a function that the code calls.
fn known_captures(
    program: &mut Program,
    code: Name,
    arity: u8,
    captures: &[Operand],
) -> Option<Vec<Option<Operand>>> {
    let mut reveals_code = false;
    let mut known = Vec::new();
    for (&capture, field) in captures.iter().zip(first_capture(arity.into()) as u16..) {
        let is_code = matches!(capture, Operand::Static(address)
            if matches!(program.contents(address), Some(Contents::Closure { .. })));
        if is_code {
            let subject =
                Subject { path: [field].into_iter().collect(), ..program.environment(code)? };
            reveals_code |= program.usage(&subject).called;
        }
        known.push(is_code.then_some(capture));
    }
    (reveals_code && !program.closure_escapes(code)).then_some(known)
}

/// Gives a static closure code of its own likewise.
pub fn specialize_static(program: &mut Program, name: Name, data: &mut Data) {
    let Contents::Closure { code, arity, captures } = &mut data.objects[0].contents else { return };
    let values = captures
        .iter()
        .map(|&field| if let Field::Constant(value) = field { value } else { Operand::UNIT });
    if known_captures(program, *code, *arity, &values.collect::<Vec<_>>()).is_none() {
        return;
    }
    *code = copy(program, name, *code, *arity, Pattern::Constant(name.into())).unwrap_or(*code);
}
