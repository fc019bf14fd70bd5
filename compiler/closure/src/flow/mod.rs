//! Analyses of a function's graph, and the rewrites that keep it in normal form.

mod cells;
mod dominators;
mod loops;
mod order;

pub use cells::promote_cells;
pub use dominators::Dominators;
pub use loops::{Loop, Loops};
pub use order::{Predecessors, cold_blocks, normalize};

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::ir::{Function, Operand, Var};

/// Replacements for variables. A replacement may itself be replaced.
#[derive(Default)]
pub struct Substitution {
    replacements: SecondaryMap<Var, Option<Operand>>,
    changes: bool,
}

impl Substitution {
    pub fn insert(&mut self, var: Var, replacement: Operand) {
        self.replacements[var] = Some(replacement);
        self.changes = true;
    }

    pub fn contains(&self, var: Var) -> bool {
        self.replacements[var].is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.changes
    }

    /// Follows replacements to their end, and shortens the chain for next time.
    pub fn resolve(&mut self, operand: Operand) -> Operand {
        let next = |this: &Self, operand: Operand| this.replacements[operand.var()?];
        let mut last = operand;
        while let Some(replacement) = next(self, last) {
            last = replacement;
        }
        let mut current = operand;
        while let (Some(replacement), Some(var)) = (next(self, current), current.var()) {
            self.replacements[var] = Some(last);
            current = replacement;
        }
        last
    }

    pub fn apply(mut self, function: &mut Function) {
        if self.changes {
            for operand in function.blocks.values_mut().flat_map(|block| block.operands_mut()) {
                *operand = self.resolve(*operand);
            }
        }
    }
}

/// How often each variable is an operand.
pub fn use_counts(function: &Function) -> Vec<u32> {
    let mut counts = vec![0; function.reps.len()];
    for var in function.blocks.values().flat_map(|block| block.uses()) {
        counts[var.index()] += 1;
    }
    counts
}
