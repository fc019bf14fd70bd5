//! The table of passes, and the order in which they run.

use std::fmt::Write;

use mlc_closure::{Exit, Function, check};

use crate::program::Program;
use crate::simplify::{Calls, simplify, simplify_placed};
use crate::summary::Summary;
use crate::{
    carry, catching, closures, dead, hoist, params, recursion, refs, remainder, select, sink,
    slow_paths, tail_loop, thread, unbox,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Simplify,
    Inline,
    Specialize,
    Fuse,
    Dead,
    TailLoop,
    Params,
    Refs,
    Thread,
    Unbox,
    Worker,
    Cold,
    Closures,
    Catch,
    Unroll,
    Hoist,
    Carry,
    Select,
    Remainder,
    Sink,
    /// The code generator runs it.
    Polish,
}

impl Pass {
    /// Each pass with its name and what it does.
    pub const ALL: [(Pass, &str, &str); 21] = [
        (Pass::Simplify, "simplify", "fold constants and known constructors, share computations"),
        (Pass::Inline, "inline", "replace calls by their bodies, and instantiate functors"),
        (Pass::Specialize, "specialize", "copy a function for the closures and tuples it is given"),
        (Pass::Fuse, "fuse", "copy a loop for the shape of the sequence that it consumes"),
        (Pass::Dead, "dead", "remove what nothing uses"),
        (Pass::TailLoop, "tail-loop", "turn self tail calls into loops"),
        (Pass::Params, "params", "remove block parameters that never change"),
        (Pass::Refs, "refs", "keep mutable blocks that do not escape in variables"),
        (Pass::Thread, "thread", "jump past a test whose outcome the jump decides"),
        (Pass::Unbox, "unbox", "pass numbers and small blocks between blocks as their parts"),
        (Pass::Worker, "worker", "pass them between functions as their parts"),
        (Pass::Cold, "cold", "take an arm that calls an [@inline never] function for a rare one"),
        (
            Pass::Closures,
            "closures",
            "give a closure code for the constant functions that it holds",
        ),
        (Pass::Catch, "catch", "return an exception to a near handler in place of raising it"),
        (Pass::Unroll, "unroll", "inline recursion, and test base cases in the caller"),
        (Pass::Hoist, "hoist", "move invariants, bounds checks and polls out of loops"),
        (Pass::Carry, "carry", "keep what one turn of a loop stores for the next in a variable"),
        (Pass::Select, "select", "choose between cheap or symmetric arms without a branch"),
        (Pass::Remainder, "remainder", "take a remainder from its quotient, or by a subtraction"),
        (Pass::Sink, "sink", "compute a value only on the paths that use it"),
        (Pass::Polish, "polish", "remove moves, jumps and frames from the machine code"),
    ];

    pub fn named(name: &str) -> Option<Pass> {
        Pass::ALL.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }
}

#[derive(Clone, Default)]
pub struct Options {
    /// Runs no pass, and reads nothing of other units.
    pub off: bool,
    /// Gives every unit the budget of a program.
    pub is_thorough: bool,
    pub disabled: Vec<Pass>,
    /// Dumps each function whenever one of these passes has changed it.
    pub dump_after: Vec<Pass>,
    /// Checks the IR after every pass.
    pub check: bool,
}

impl Options {
    pub fn enables(&self, pass: Pass) -> bool {
        !self.off && !self.disabled.contains(&pass)
    }
}

/// Each round can expose work for the next, but nearly all of it is done in this many.
const MAX_ROUNDS: usize = 6;
const MAX_SELECT_ROUNDS: usize = 4;

struct Runner<'p, 'a> {
    program: &'p mut Program<'a>,
    function: &'p mut Function,
}

impl Runner<'_, '_> {
    /// Runs a pass that says whether it changed anything.
    fn run(&mut self, pass: Pass, body: impl FnOnce(&mut Program, &mut Function) -> bool) -> bool {
        let options = self.program.options;
        let changed = options.enables(pass) && body(self.program, self.function);
        if options.check
            && let Err(why) = check(self.function)
        {
            panic!("after {pass:?}: {why}\n{}", self.function);
        }
        if changed && options.dump_after.contains(&pass) {
            writeln!(self.program.dump, "{}", self.function).expect("writing to a string succeeds");
        }
        changed
    }

    fn local(&mut self, pass: Pass, body: fn(&mut Function) -> bool) -> bool {
        self.run(pass, |_, function| body(function))
    }

    fn simplify(&mut self, calls: Calls) {
        self.run(Pass::Simplify, |program, function| {
            *function = simplify(program, function, calls);
            true
        });
        self.local(Pass::Dead, dead::remove);
    }

    /// Runs the main passes on a function that has just been simplified.
    fn settle(&mut self, calls: Calls) {
        for round in 1..=MAX_ROUNDS {
            // Loops come first, so that their invariant parameters are seen to be so.
            let mut changed = self.local(Pass::TailLoop, tail_loop::introduce);
            // A reference is seen not to escape only once the closures over it are dead.
            changed |= self.local(Pass::Refs, refs::promote);
            if self.has_joins() {
                changed |= self.local(Pass::Params, params::prune);
                // Threading separates the constructors that meet at a join, so each can be unboxed.
                changed |=
                    self.run(Pass::Thread, thread::jumps) || self.run(Pass::Unbox, unbox::params);
            }
            if !changed {
                return;
            }
            self.simplify(if round < MAX_ROUNDS { calls } else { Calls::Keep });
        }
    }

    /// A select can complete an arm of the conditional around it.
    fn select(&mut self) {
        for _ in 0..MAX_SELECT_ROUNDS {
            if !self.run(Pass::Select, select::introduce) {
                return;
            }
            self.simplify(Calls::Keep);
        }
    }

    fn has_joins(&self) -> bool {
        self.function.blocks.values().any(|block| matches!(block.exit, Exit::Jump(..)))
    }
}

pub fn run_main(program: &mut Program, raw: &Summary) -> Function {
    let calls = Calls::optimize(raw, program);
    let mut function = match program.options.enables(Pass::Simplify) {
        true => simplify_placed(program, &raw.function, &raw.places, calls),
        false => raw.function.clone(),
    };
    let mut runner = Runner { program, function: &mut function };
    runner.run(Pass::Simplify, |_, _| true);
    runner.local(Pass::Dead, dead::remove);
    runner.settle(calls);
    runner.run(Pass::Cold, slow_paths::mark);
    function
}

pub fn run_late(program: &mut Program, function: &mut Function) {
    let mut runner = Runner { program, function };
    runner.run(Pass::Closures, closures::specialize);
    runner.select();
    let mut changed = runner.run(Pass::Unroll, recursion::unroll);
    changed |= runner.run(Pass::Catch, catching::handlers);
    changed |= runner.run(Pass::Unroll, recursion::test_base_cases);
    if changed {
        runner.simplify(Calls::Keep);
        runner.settle(Calls::Keep);
        runner.select();
    }
    if runner.has_joins() && runner.local(Pass::Hoist, hoist::invariants) {
        runner.local(Pass::Params, params::prune);
        runner.simplify(Calls::Keep);
        runner.local(Pass::Carry, carry::stored_values);
    }
    if runner.local(Pass::Remainder, remainder::from_quotients) {
        runner.simplify(Calls::Keep);
    }
    runner.local(Pass::Remainder, remainder::of_sums);
    runner.local(Pass::Sink, sink::to_uses);
}
