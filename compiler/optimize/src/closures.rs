//! Gives a closure that is really built code of its own for the functions that it holds.
//!
//! Whoever calls `Seq.map f s` or `p >>= f` is unknown, but `f` is known where the closure is made.

use mlc_abi::value::closure::first_capture;
use mlc_base::HashMap;
use mlc_closure::*;

use crate::program::Program;
use crate::specialize::{Held, Pattern};
use crate::summary::{Place, places};
use crate::usage::Subject;

const MAX_SIZE: usize = 120;
/// What any function costs to compile, however small.
const OVERHEAD: usize = 25;

pub fn set_budget(program: &mut Program, size: usize) {
    program.closure_budget = size;
    // Optimising a copy asks for copies of what it calls.
    program.specializations.allow(2 * size);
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
    program.heat(copy);
    let size = program.optimized_for_closure(copy).size;
    program.closure_budget = program.closure_budget.saturating_sub(OVERHEAD + size);
    Some(copy)
}

pub fn specialize(program: &mut Program, function: &mut Function) -> bool {
    if function.inline == Inline::Functor {
        return false;
    }
    let (places, caller) = (places(function), function.name);
    let is_hot = program.is_hot(caller);
    let is_worthwhile = |place: Place| !place.is_cold && (is_hot || place.in_loop);
    let mut changed = false;
    let mut built = HashMap::default();
    for (_, block) in function.blocks.iter_mut().filter(|(id, _)| is_worthwhile(places[*id])) {
        for inst in &mut block.insts {
            if let Op::Closure { code, arity } = inst.op
                && let Some(known) = known_captures(program, code, arity, &inst.args, &built)
                // The closure keeps all its captures, since code that knows it may read them.
                && let closure = (Pattern::Holding { code, arity, known })
                && let Some(copy) = copy(program, caller, code, arity, closure)
            {
                inst.op = Op::Closure { code: copy, arity };
                changed = true;
            }
            built.extend(held(inst, &built).map(|held| (inst.results[0], held)));
        }
    }
    changed
}

/// What a closure would know of the value that `inst` makes, if it captured that.
fn held(inst: &Inst, built: &HashMap<Var, Held>) -> Option<Held> {
    match (inst.op, &inst.args[..]) {
        (Op::Closure { code, arity } | Op::Recognize { code, arity }, [_, ..]) => {
            Some(Held::Closure { code, arity })
        }
        (Op::Block { tag, mutable: false }, [Operand::Var(field)]) => {
            let &Held::Closure { code, arity } = built.get(field)? else { return None };
            Some(Held::Wrapped { tag, code, arity })
        }
        _ => None,
    }
}

/// What is known of the captures, provided that one is or holds a function that the code calls.
fn known_captures(
    program: &mut Program,
    code: Name,
    arity: u8,
    captures: &[Operand],
    built: &HashMap<Var, Held>,
) -> Option<Vec<Held>> {
    let mut known = Vec::new();
    for (&capture, field) in captures.iter().zip(first_capture(arity.into()) as u16..) {
        let held = match capture {
            Operand::Var(var) => built.get(&var).copied(),
            _ => program.holds_code(capture).then_some(Held::Constant(capture)),
        };
        let Some(held) = held else {
            known.push(Held::Unknown);
            continue;
        };
        let subject = Subject { path: [field].into_iter().collect(), ..program.environment(code)? };
        let usage = program.usage(&subject);
        let is_useful = match held {
            // The block is built again, which must come to nothing.
            Held::Wrapped { .. } => usage.leads_to_call && !usage.escapes,
            _ => usage.leads_to_call,
        };
        known.push(if is_useful { held } else { Held::Unknown });
    }
    let reveals_code = known.iter().any(|held| *held != Held::Unknown);
    (reveals_code && !program.closure_escapes(code)).then_some(known)
}

/// Gives a static closure code of its own likewise.
pub fn specialize_static(program: &mut Program, name: Name, data: &mut Data) -> bool {
    let Contents::Closure { code, arity, captures } = &mut data.objects[0].contents else {
        return false;
    };
    let value = |&field| if let Field::Constant(value) = field { value } else { Operand::UNIT };
    let values: Operands = captures.iter().map(value).collect();
    if known_captures(program, *code, *arity, &values, &HashMap::default()).is_none() {
        return false;
    }
    let own = copy(program, name, *code, *arity, Pattern::Constant(name.into()));
    own.inspect(|&own| *code = own).is_some()
}
