//! Decides whether a call is worth inlining.

use mlc_closure::*;

use super::{Calls, Simplifier};
use crate::passes::Pass;
use crate::program::Program;
use crate::summary::Summary;
use crate::usage::{Path, Subject};

const MAX_DEPTH: usize = 16;

/// The sizes up to which a function is inlined: anywhere, off cold paths, in hot code, and in loops.
pub const TINY: usize = 8;
const SLIGHT: usize = 12;
const SMALL: usize = 34;
const IN_LOOP: usize = 80;
/// And up to which one is moved to its only call, or inlined for a function that it calls.
const SINGLE_USE: usize = 700;
const HIGHER_ORDER: usize = 110;
/// What the limit grows by for each block that would no longer be built.
const SAVED_BLOCK: usize = 18;

const COLLECTIONS: [&str; 3] = ["caml_gc_major", "caml_gc_full_major", "caml_gc_compaction"];

impl Calls<'_> {
    pub fn optimize(raw: &Summary, program: &Program) -> Calls<'static> {
        let warm = raw.function.blocks.iter().filter(|(id, _)| !raw.places[*id].is_cold);
        let operations = warm.flat_map(|(_, block)| block.operations());
        let own = Op::Call(raw.function.name);
        let calls = operations.filter(|inst| inst.op.is_call() && inst.op != own).count();
        let share = program.budget.inlined / calls.max(1);
        let collects = raw.function.operations().any(|inst| {
            matches!(inst.op, Op::Foreign(call) if COLLECTIONS.contains(&call.symbol.as_str()))
        });
        Calls::Optimize {
            max_size: program.budget.max_size(raw.size),
            share,
            is_recursive: raw.is_recursive,
            is_hot: raw.is_recursive || program.is_hot(raw.function.name),
            collects,
        }
    }
}

fn builds_record(callee: &Summary) -> bool {
    let is_record = |inst: &Inst| matches!(inst.op, Op::Block { .. }) && inst.args.len() > 1;
    callee.builds_result
        && callee.function.inline != Inline::Functor
        && callee.function.operations().any(is_record)
}

impl Simplifier<'_, '_> {
    pub fn runs_once(&self) -> bool {
        !self.context.in_loop && matches!(self.out.inline, Inline::Initializer | Inline::Functor)
    }

    pub fn is_hot(&self) -> bool {
        let in_hot_function = matches!(self.calls, Calls::Optimize { is_hot: true, .. });
        !self.context.is_cold && (self.context.in_loop || in_hot_function)
    }

    pub fn should_inline(&mut self, callee: &Summary, args: &[Operand]) -> bool {
        let Calls::Optimize { max_size, share, is_recursive, collects, .. } = self.calls else {
            return false;
        };
        let function = &callee.function;
        // Code that watches weak pointers expects a result to keep all its fields alive.
        let must_build = collects && !self.context.in_loop && builds_record(callee);
        let is_barred = must_build || callee.is_recursive || self.inlining.len() >= MAX_DEPTH;
        if is_barred
            || !self.program.options.enables(Pass::Inline)
            || args.len() < function.params().len()
        {
            return false;
        }
        match function.inline {
            Inline::Never | Inline::Initializer | Inline::BreaksCycle => return false,
            Inline::Functor => return self.runs_once() && self.out.inline == Inline::Initializer,
            Inline::Always if self.size < 4 * max_size && !self.context.is_cold => return true,
            _ if callee.size <= TINY => return self.size < 8 * max_size,
            _ if self.context.is_cold || self.size + callee.size > max_size => return false,
            // What is built once is worth seeing, as it can then become static.
            _ if self.runs_once() => {
                return callee.builds_result && !callee.has_loop && callee.size <= SMALL;
            }
            Inline::SingleUse
                if callee.size <= SINGLE_USE && self.program.moved.insert(function.name) =>
            {
                return true;
            }
            _ => {}
        }
        if !self.is_hot() {
            return callee.size <= SLIGHT
                || (callee.size <= SMALL && callee.size <= SLIGHT + self.gain(function, args));
        }
        let base = if self.context.in_loop || is_recursive { IN_LOOP } else { SMALL };
        let limit = base + if callee.builds_result { SAVED_BLOCK } else { 0 };
        let share = if self.context.in_loop { 2 * share } else { share };
        callee.size <= limit.min(share)
            || (callee.size <= (limit + HIGHER_ORDER).min(2 * share)
                && callee.size <= limit.min(share) + self.gain(function, args))
    }

    /// How much inlining gains from what is known of the arguments.
    fn gain(&mut self, function: &Function, args: &[Operand]) -> usize {
        let gains = args.iter().enumerate().take(function.params().len()).map(|(param, &arg)| {
            let is_closure = self.closure(arg).is_some();
            let is_built = self.origin(arg).is_some_and(|inst| inst.op.is_allocation());
            if !is_closure && !is_built {
                return if arg.is_constant() { TINY / 2 } else { 0 };
            }
            let usage =
                self.program.usage(&Subject { function: function.name, param, path: Path::new() });
            match () {
                _ if is_closure && usage.called => HIGHER_ORDER,
                _ if is_closure && is_built && usage.inspected => 2 * SAVED_BLOCK,
                _ if is_built && usage.inspected => SAVED_BLOCK,
                _ => 0,
            }
        });
        gains.sum()
    }
}
