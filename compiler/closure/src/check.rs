//! Checks the invariants of a function, for tests and debug builds.

use cranelift_entity::SecondaryMap;

use crate::flow::{Dominators, Predecessors};
use crate::ir::*;

pub fn check(function: &Function) -> Result<(), String> {
    let predecessors = Predecessors::new(function);
    for block in function.blocks.keys().skip(1) {
        if predecessors.of(block).first().is_none_or(|&first| first >= block) {
            return Err(format!("{block} is out of order"));
        }
    }
    let dominators = Dominators::new(function, &predecessors);
    let mut homes = SecondaryMap::<Var, Option<BlockId>>::new();
    for (id, block) in &function.blocks {
        let steps = block.insts.iter().map(|inst| (&inst.args[..], &inst.results[..]));
        let steps = [(&[][..], &block.params[..])].into_iter().chain(steps);
        for (args, results) in steps.chain([(block.exit.args(), &[][..])]) {
            for var in args.iter().filter_map(|arg| arg.var()) {
                if homes[var].is_none_or(|home| !dominators.dominates(home, id)) {
                    return Err(format!("{var} is not defined where {id} uses it"));
                }
            }
            if let Some(var) = results.iter().find(|&&var| homes[var].replace(id).is_some()) {
                return Err(format!("{var} is defined twice"));
            }
        }
        check_exit(function, &predecessors, &dominators, id)
            .map_err(|why| format!("{id}: {why}"))?;
    }
    Ok(())
}

fn check_exit(
    function: &Function,
    predecessors: &Predecessors,
    dominators: &Dominators,
    id: BlockId,
) -> Result<(), &'static str> {
    let agree = |args: &[Operand], reps: &[Rep]| {
        let is_float = |rep: &Rep| *rep == Rep::Float;
        args.iter().map(|&arg| is_float(&function.rep(arg))).eq(reps.iter().map(is_float))
    };
    match &function.blocks[id].exit {
        Exit::Jump(target, args) => {
            let reps: Vec<Rep> =
                function.blocks[*target].params.iter().map(|&var| function.reps[var]).collect();
            if !agree(args, &reps) {
                return Err("the arguments do not fit the target");
            }
            if *target <= id && !dominators.dominates(*target, id) {
                return Err("a loop has a second entry");
            }
        }
        Exit::Return(values) if !agree(values, &function.results) => {
            return Err("the results do not fit the function");
        }
        exit if exit.targets().iter().any(|&target| predecessors.of(target).len() > 1) => {
            return Err("only a jump may enter a join");
        }
        _ => {}
    }
    Ok(())
}
