//! Keeps the fields of a mutable block in variables, if nothing but loads and stores see it.

use cranelift_entity::{EntityRef, PrimaryMap};
use mlc_base::HashMap;
use mlc_closure::flow::promote_cells;
use mlc_closure::*;

const MAX_FIELDS: usize = 12;

/// The block and the field that an instruction loads or stores.
fn accessed(inst: &Inst) -> Option<(Var, usize, bool)> {
    let (access, base) = match inst.op {
        Op::Load(access) => (access, inst.args[0]),
        Op::Store(access) => (access, inst.args[1]),
        _ => return None,
    };
    Some((base.var()?, access.field_index()?, access.scalar == Scalar::Float))
}

pub fn promote(function: &mut Function) -> bool {
    let mut candidates: HashMap<Var, (usize, bool)> = HashMap::default();
    for inst in function.operations() {
        if matches!(inst.op, Op::Block { mutable: true, .. }) && inst.args.len() <= MAX_FIELDS {
            let holds_floats = function.rep(inst.args[0]) == Rep::Float;
            candidates.insert(inst.results[0], (inst.args.len(), holds_floats));
        }
    }
    let mut escaped = Vec::new();
    for block in function.blocks.values() {
        if candidates.is_empty() {
            return false;
        }
        for inst in &block.insts {
            let is_plain = accessed(inst).is_some_and(|(base, index, is_float)| {
                candidates
                    .get(&base)
                    .is_some_and(|&(size, floats)| index < size && floats == is_float)
            });
            let escaping = &inst.args[..inst.args.len() - usize::from(is_plain)];
            escaped.extend(escaping.iter().filter_map(|arg| arg.var()));
        }
        escaped.extend(block.exit.args().iter().filter_map(|arg| arg.var()));
        for var in escaped.drain(..) {
            candidates.remove(&var);
        }
    }
    if candidates.is_empty() {
        return false;
    }

    let mut cells = PrimaryMap::<Cell, Rep>::new();
    let mut first_cells = HashMap::default();
    for block in function.blocks.values_mut() {
        for inst in std::mem::take(&mut block.insts) {
            let made = inst.results.first().and_then(|var| Some((*var, candidates.get(var)?)));
            if let Some((var, &(_, holds_floats))) = made {
                first_cells.insert(var, cells.len());
                for &field in &inst.args {
                    let cell = cells.push(if holds_floats { Rep::Float } else { Rep::Value });
                    block.insts.push(Inst::new(Op::Write(cell), &[field], &[]));
                }
                continue;
            }
            let cell = accessed(&inst)
                .and_then(|(base, i, _)| Some(Cell::new(first_cells.get(&base)? + i)));
            match (cell, inst.op) {
                (None, _) => block.insts.push(inst),
                (Some(cell), Op::Load(_)) => {
                    // The load knew more of its result than the cell does.
                    let read = function.reps.push(cells[cell]);
                    block.insts.push(Inst::new(Op::Read(cell), &[], &[read]));
                    block.insts.push(Inst::new(Op::Refine, &[read.into()], &inst.results));
                }
                (Some(cell), _) => {
                    block.insts.push(Inst::new(Op::Write(cell), &inst.args[..1], &[]))
                }
            }
        }
    }
    promote_cells(function, &cells);
    true
}
