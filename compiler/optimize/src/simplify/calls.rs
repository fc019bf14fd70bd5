//! Calls: making them direct, and deciding whether to inline them.

use std::rc::Rc;

use mlc_closure::*;

use super::{Calls, Context, Simplifier};
use crate::passes::Pass;
use crate::recursion;
use crate::summary::Summary;
use crate::usage::{Path, Subject};

const MAX_DEPTH: usize = 16;

/// The sizes up to which a function is inlined: anywhere, in ordinary code, and in loops.
const TINY: usize = 8;
const SMALL: usize = 34;
const IN_LOOP: usize = 80;
/// And up to which one is moved to its only call, or inlined for a function that it calls.
const SINGLE_USE: usize = 700;
const HIGHER_ORDER: usize = 110;
/// What the limit grows by for each block that would no longer be built.
const SAVED_BLOCK: usize = 18;

const COLLECTIONS: [&str; 3] = ["caml_gc_major", "caml_gc_full_major", "caml_gc_compaction"];

/// What the calls in one function may add up to. In a large unit, less of the code is hot.
fn allowance(unit_size: usize) -> usize {
    (2_500_000 / unit_size.max(1)).clamp(100, 1000)
}

impl Calls<'_> {
    pub fn optimize(raw: &Summary, unit_size: usize) -> Calls<'static> {
        let warm = raw.function.blocks.iter().filter(|(id, _)| !raw.places[*id].is_cold);
        let operations = warm.flat_map(|(_, block)| block.operations());
        let own = Op::Call(raw.function.name);
        let calls = operations.filter(|inst| inst.op.is_call() && inst.op != own).count();
        let share = allowance(unit_size) / calls.max(1);
        let collects = raw.function.operations().any(|inst| {
            matches!(inst.op, Op::Foreign(call) if COLLECTIONS.contains(&call.symbol.as_str()))
        });
        Calls::Optimize {
            max_size: 1500 + 3 * raw.size,
            share,
            is_recursive: raw.is_recursive,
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
    /// A tail call ends the block, and so gives no results.
    pub fn call(&mut self, op: Op, args: &[Operand], reps: &[Rep], is_tail: bool) -> Operands {
        match (op, self.calls) {
            (Op::Apply, Calls::Optimize { .. }) => self.apply(args, reps, is_tail),
            (Op::Call(name), Calls::Optimize { .. }) => self.direct_call(name, args, reps, is_tail),
            (Op::Call(name), Calls::Expand(body))
                if name == body.function.name && self.inlining.is_empty() =>
            {
                self.expand(body, args, reps, is_tail)
            }
            (Op::Call(name), Calls::Guard)
                if self.inlining.is_empty() && !self.context.is_cold && !is_tail =>
            {
                match self.program.finished(name).as_deref().and_then(recursion::guard) {
                    Some(guard) => self.expand(guard, args, reps, is_tail),
                    None => self.keep_call(op, args, reps, is_tail),
                }
            }
            _ => self.keep_call(op, args, reps, is_tail),
        }
    }

    fn keep_call(&mut self, op: Op, args: &[Operand], reps: &[Rep], is_tail: bool) -> Operands {
        if let (Op::Call(name), &[rep], false) = (op, reps, is_tail)
            && self.program.finished(name).is_some_and(|callee| callee.is_pure)
        {
            return Operands::from_slice(&[self.pure(op, args, rep)]);
        }
        if !is_tail {
            return self.emit(op, args, reps);
        }
        let Context { span, tail_trail: trail, .. } = self.context;
        self.close(Exit::TailCall(Inst { span, trail, ..Inst::new(op, args, &[]) }));
        Operands::new()
    }

    fn apply(&mut self, operands: &[Operand], reps: &[Rep], is_tail: bool) -> Operands {
        let (&closure, args) = operands.split_last().expect("there is a closure");
        let Some((code, arity, has_captures)) = self.closure(closure) else {
            return self.keep_call(Op::Apply, operands, reps, is_tail);
        };
        let environment = has_captures.then_some(closure);
        let (now, later) = args.split_at(arity.min(args.len()));
        let mut passed: Operands = now.iter().copied().chain(environment).collect();
        if now.len() < arity {
            let partial = self.program.partial_application(code, arity, now.len(), has_captures);
            let op = Op::Closure { code: partial, arity: (arity - now.len()) as u8 };
            return Operands::from_slice(&[self.allocate(op, &passed, Rep::Value)]);
        }
        if later.is_empty() {
            return self.direct_call(code, &passed, reps, is_tail);
        }
        let function = self.direct_call(code, &passed, &[Rep::Value], false);
        if self.current.is_none() {
            return Operands::new();
        }
        passed = later.iter().copied().chain(function).collect();
        self.apply(&passed, reps, is_tail)
    }

    fn direct_call(
        &mut self,
        name: Name,
        args: &[Operand],
        reps: &[Rep],
        is_tail: bool,
    ) -> Operands {
        let callee = self.program.optimized(name);
        if callee.as_ref().is_some_and(|callee| !callee.may_return) {
            self.context.trail = self.context.tail_trail.or(self.context.trail);
        }
        if let Some(steps) = callee.as_ref().and_then(|callee| self.fusible(callee, args))
            && let Some((copy, leaves)) = self.specialized(steps, args)
        {
            return self.direct_call(copy, &leaves, reps, is_tail);
        }
        if let Some(callee) = &callee
            && !self.awaits_sequence(callee)
            && self.should_inline(callee, args)
        {
            self.size += callee.size;
            return self.expand(callee, args, reps, is_tail);
        }
        if let Some((copy, leaves)) = self.specialized(name, args) {
            return match self.program.optimized(copy) {
                Some(callee) if callee.function.inline == Inline::Always || callee.size <= TINY => {
                    self.direct_call(copy, &leaves, reps, is_tail)
                }
                callee => self.finish_call(copy, callee, &leaves, reps, is_tail),
            };
        }
        self.finish_call(name, callee, args, reps, is_tail)
    }

    /// The recursive form of a loop that is given a known sequence.
    fn fusible(&mut self, callee: &Rc<Summary>, args: &[Operand]) -> Option<Name> {
        let mut is_state = |arg| self.closure(arg).is_some_and(|(.., has_captures)| has_captures);
        let states: Vec<bool> = args.iter().map(|&arg| callee.has_loop && is_state(arg)).collect();
        if callee.is_recursive
            || !states.contains(&true)
            || !self.program.options.enables(Pass::Fuse)
        {
            return None;
        }
        let consumer = self.program.consumer(callee)?;
        consumer.sources.iter().any(|&index| states[index]).then_some(consumer.function)
    }

    /// A loop over a sequence stays a function, which can be fused when its caller is inlined.
    fn awaits_sequence(&mut self, callee: &Rc<Summary>) -> bool {
        callee.has_loop
            && !callee.is_recursive
            && self.program.options.enables(Pass::Fuse)
            && self.program.consumer(callee).is_some()
    }

    fn finish_call(
        &mut self,
        name: Name,
        callee: Option<Rc<Summary>>,
        args: &[Operand],
        reps: &[Rep],
        is_tail: bool,
    ) -> Operands {
        let Some(callee) = callee else {
            return self.keep_call(Op::Call(name), args, reps, is_tail);
        };
        if !callee.may_return {
            self.emit(Op::Call(name), args, reps);
            self.close(Exit::Unreachable);
            return Operands::new();
        }
        let results = reps.iter().zip(&callee.function.results);
        let reps: Vec<Rep> = results.map(|(&own, &its)| own.meet(its)).collect();
        self.keep_call(Op::Call(name), args, &reps, is_tail)
    }

    /// Emits the body of `callee` in place of a call.
    pub fn expand(
        &mut self,
        callee: &Summary,
        args: &[Operand],
        reps: &[Rep],
        is_tail: bool,
    ) -> Operands {
        let label = (!is_tail).then(|| self.new_label());
        let outer = self.context;
        self.context =
            Context { continuation: label, caller: outer.trail, tail_trail: None, ..outer };
        self.inlining.push(callee.function.name);
        self.body(&callee.function, &callee.places, args);
        self.inlining.pop();
        self.context = outer;
        label.and_then(|label| self.bind(label, reps, false)).unwrap_or_default()
    }

    pub fn runs_once(&self) -> bool {
        !self.context.in_loop && matches!(self.out.inline, Inline::Initializer | Inline::Functor)
    }

    fn should_inline(&mut self, callee: &Summary, args: &[Operand]) -> bool {
        let Calls::Optimize { max_size, share, is_recursive, collects } = self.calls else {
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
