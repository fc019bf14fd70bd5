//! Gives a closure that is really built code of its own for the constant functions that it holds.
//!
//! Whoever calls `Seq.map f s` or `p >>= f` is unknown, but `f` is known where the closure is made.

use mlc_abi::value::closure::first_capture;
use mlc_closure::*;

use crate::program::Program;
use crate::specialize::Pattern;
use crate::summary::places;
use crate::usage::Subject;

const MAX_SIZE: usize = 150;

pub fn specialize(program: &mut Program, function: &mut Function) -> bool {
    let (places, caller) = (places(function), function.name);
    let mut changed = false;
    for (_, block) in function.blocks.iter_mut().filter(|(id, _)| !places[*id].is_cold) {
        for inst in &mut block.insts {
            let Op::Closure { code, arity } = inst.op else { continue };
            let Some((copy, known)) = copy_for(program, caller, code, arity, &inst.args) else {
                continue;
            };
            let mut known = known.into_iter();
            inst.args.retain(|_| known.next().is_some_and(|capture| capture.is_none()));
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

/// The new code, and for each capture the constant that it no longer needs to hold.
fn copy_for(
    program: &mut Program,
    caller: Name,
    code: Name,
    arity: u8,
    captures: &[Operand],
) -> Option<(Name, Vec<Option<Operand>>)> {
    if !captures.iter().any(|capture| matches!(capture, Operand::Static(_))) {
        return None;
    }
    let known = known_captures(program, code, arity, captures)?;
    let body = program.optimized(code).filter(|body| body.size <= MAX_SIZE)?;
    let params = body.function.params()[..arity.into()].iter();
    let mut patterns: Vec<Pattern> =
        params.map(|&param| Pattern::Any(body.function.reps[param])).collect();
    patterns.push(Pattern::Narrowed { code, arity, known: known.clone() });
    Some((program.specialize(caller, &body, patterns)?, known))
}

/// Does the same for a static closure, which keeps its captures since clients may read them.
pub fn specialize_static(program: &mut Program, name: Name, data: &mut Data) {
    let Contents::Closure { code, arity, captures } = &mut data.objects[0].contents else { return };
    let values = captures
        .iter()
        .map(|&field| if let Field::Constant(value) = field { value } else { Operand::UNIT });
    if captures.is_empty()
        || known_captures(program, *code, *arity, &values.collect::<Vec<_>>()).is_none()
    {
        return;
    }
    let Some(body) = program.optimized(*code).filter(|body| body.size <= MAX_SIZE) else { return };
    let params = body.function.params()[..usize::from(*arity)].iter();
    let patterns = params.map(|&param| Pattern::Any(body.function.reps[param]));
    let patterns = patterns.chain([Pattern::Constant(name.into())]).collect();
    *code = program.specialize(name, &body, patterns).unwrap_or(*code);
}
