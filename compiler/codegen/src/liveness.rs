//! Which variables are live where. Each is followed back from its uses to its definition, so the
//! work is the total length of the live ranges.

use cranelift_entity::SecondaryMap;
use mlc_closure::flow::Predecessors;
use mlc_closure::{BlockId, Function, Var};

/// Positions count instructions and exits in block order.
#[derive(Clone, Copy, Default)]
pub struct Interval {
    pub start: u32,
    pub end: u32,
}

pub struct Liveness {
    /// Without the block's own parameters.
    pub live_in: SecondaryMap<BlockId, Vec<Var>>,
    /// Covers every position at which the variable is live.
    pub intervals: SecondaryMap<Var, Interval>,
}

impl Liveness {
    pub fn new(function: &Function, predecessors: &Predecessors) -> Liveness {
        let mut intervals = SecondaryMap::<Var, Interval>::with_capacity(function.reps.len());
        let mut homes = SecondaryMap::with_default(BlockId::ENTRY);
        let mut block_ends = SecondaryMap::<BlockId, u32>::new();
        let mut outside_uses = Vec::new();
        let mut position = 0;
        for (id, block) in &function.blocks {
            let steps = block.insts.iter().map(|inst| (&inst.args[..], &inst.results[..]));
            let steps = [(&[][..], &block.params[..])].into_iter().chain(steps);
            for (args, results) in steps.chain([(block.exit.args(), &[][..])]) {
                position += 1;
                for var in args.iter().filter_map(|arg| arg.var()) {
                    intervals[var].end = position;
                    if homes[var] != id {
                        outside_uses.push((var, id));
                    }
                }
                for &var in results {
                    homes[var] = id;
                    intervals[var] = Interval { start: position, end: position };
                }
            }
            block_ends[id] = position;
        }

        outside_uses.sort_unstable();
        let mut live_in = SecondaryMap::<BlockId, Vec<Var>>::new();
        let mut pending = Vec::new();
        for (var, block) in outside_uses {
            pending.push(block);
            while let Some(block) = pending.pop() {
                if block == homes[var] || live_in[block].last() == Some(&var) {
                    continue;
                }
                live_in[block].push(var);
                for &from in predecessors.of(block) {
                    intervals[var].end = intervals[var].end.max(block_ends[from]);
                    pending.push(from);
                }
            }
        }
        Liveness { live_in, intervals }
    }
}
