//! Removes the parameters of joins that always get one value, and narrows the representation of
//! the rest. Both start from the best guess and weaken it, so they see through loops.

use cranelift_entity::SecondaryMap;
use mlc_closure::flow::{Predecessors, Substitution};
use mlc_closure::*;

use crate::dead::{incoming, is_join, retain_params};

/// Sweeps that are needed beyond this are given up, which keeps the pass linear.
const MAX_SWEEPS: usize = 12;

/// Each parameter of a join, with its block and position.
pub fn join_params(function: &Function, predecessors: &Predecessors) -> Vec<(Var, BlockId, usize)> {
    let joins = function.blocks.iter().filter(|(id, _)| is_join(function, predecessors, *id));
    let params = joins.flat_map(|(id, block)| {
        block.params.iter().enumerate().map(move |(index, &var)| (var, id, index))
    });
    params.collect()
}

/// Finds for each parameter the `meet` of what its arguments are. `None` means that the sweeps did
/// not settle.
pub fn solve<T: Copy + PartialEq>(
    function: &Function,
    predecessors: &Predecessors,
    params: &[(Var, BlockId, usize)],
    mut describe: impl FnMut(Operand) -> T,
    meet: impl Fn(Var, T, T) -> T,
) -> Option<SecondaryMap<Var, Option<T>>> {
    let mut is_param = SecondaryMap::<Var, bool>::new();
    params.iter().for_each(|&(var, ..)| is_param[var] = true);
    let mut facts = SecondaryMap::<Var, Option<T>>::new();
    for _ in 0..MAX_SWEEPS {
        let mut changed = false;
        for &(var, block, index) in params {
            let args = incoming(function, predecessors, block, index);
            let known = args.filter(|&arg| arg != var.into()).filter_map(|arg| match arg.var() {
                Some(other) if is_param[other] => facts[other],
                _ => Some(describe(arg)),
            });
            let fact = known.reduce(|a, b| meet(var, a, b));
            changed |= std::mem::replace(&mut facts[var], fact) != fact;
        }
        if !changed {
            return Some(facts);
        }
    }
    None
}

pub fn prune(function: &mut Function) -> bool {
    let predecessors = Predecessors::new(function);
    let params = join_params(function, &predecessors);
    if params.is_empty() {
        return false;
    }
    let narrowed = narrow(function, &predecessors, &params);
    let same_or_own = |var: Var, a, b| if a == b { a } else { var.into() };
    let Some(values) = solve(function, &predecessors, &params, |arg| arg, same_or_own) else {
        return narrowed;
    };
    let mut substitution = Substitution::default();
    for &(var, ..) in &params {
        if let Some(value) = values[var].filter(|&value| value != var.into()) {
            substitution.insert(var, value);
        }
    }
    let changed = !substitution.is_empty();
    retain_params(function, &predecessors, |var| !substitution.contains(var));
    substitution.apply(function);
    changed || narrowed
}

fn narrow(
    function: &mut Function,
    predecessors: &Predecessors,
    params: &[(Var, BlockId, usize)],
) -> bool {
    let vague: Vec<_> = params.iter().copied().filter(|p| function.reps[p.0].is_vague()).collect();
    let reps = solve(function, predecessors, &vague, |arg| function.rep(arg), |_, a, b| a.join(b));
    let mut changed = false;
    for (var, rep) in reps.iter().flat_map(|reps| vague.iter().map(|p| (p.0, reps[p.0]))) {
        let (old, new) = (function.reps[var], function.reps[var].meet(rep.unwrap_or(Rep::Value)));
        function.reps[var] = new;
        changed |= new != old && !new.is_vague();
    }
    changed
}
