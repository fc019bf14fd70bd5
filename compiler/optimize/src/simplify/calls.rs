//! Calls: making them direct, and putting a body or a specialised copy in their place.

use std::rc::Rc;

use mlc_closure::*;

use super::inlining::TINY;
use super::{Calls, Context, Simplifier};
use crate::passes::Pass;
use crate::recursion;
use crate::summary::Summary;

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
        if self.is_hot() {
            self.program.heat(name);
        }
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
}
