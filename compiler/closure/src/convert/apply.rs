//! Applications: direct calls where the function is known, and generic ones elsewhere.

use mlc_abi::value::closure::MAX_ARITY;
use mlc_lambda::{Apply, Lambda};

use super::scope::{Binding, Code};
use super::{Converter, Destination, rep_of};
use crate::ir::*;

impl Converter<'_> {
    /// Evaluates from right to left.
    pub fn values(&mut self, terms: &[Lambda]) -> Vec<Operand> {
        let mut values: Vec<Operand> = terms.iter().rev().map(|term| self.value(term)).collect();
        values.reverse();
        values
    }

    /// Evaluates an argument or the function of an application.
    fn applied(&mut self, term: &Lambda) -> Operand {
        match term {
            Lambda::Function(function) => {
                let (closure, code) = self.function(function);
                self.unit.functions[&code.name].mark_single_use();
                return closure;
            }
            Lambda::Variable(ident) => {
                self.uses.entry(*ident).and_modify(|uses| uses.applied += 1);
            }
            _ => {}
        }
        self.value(term)
    }

    /// The closure to call, and its code if that is known.
    pub fn callee(&mut self, term: &Lambda, arguments: usize) -> (Operand, Option<Code>) {
        let binding = match term {
            Lambda::Variable(ident) => Some(self.bindings[ident]),
            _ => None,
        };
        if let Some(Binding::Member { code, shared, .. }) = binding {
            // Nothing can see this closure but the code that is called, or a partial application.
            let shared = self.variable(shared);
            let closure = self.allocate_closure(code, &[shared]);
            return (closure, Some(code).filter(|code| usize::from(code.arity) <= arguments));
        }
        let closure = self.applied(term);
        let code = match (binding, self.static_closure(closure)) {
            (_, Some(code)) | (Some(Binding::Value { code: Some(code), .. }), _) => Some(code),
            _ => None,
        };
        (closure, code.filter(|code| usize::from(code.arity) <= arguments))
    }

    fn static_closure(&self, value: Operand) -> Option<Code> {
        let Operand::Static(address) = value else { return None };
        match *self.unit.data.get(&address.name)?.at(address.words)? {
            Contents::Closure { code, arity, .. } => Some(Code { name: code, arity }),
            _ => None,
        }
    }

    /// Makes every call of an application but the last, which it returns.
    fn last_call(&mut self, apply: &Apply) -> (Op, Vec<Operand>) {
        let mut pending: Vec<_> = apply.arguments.iter().rev().map(|a| self.applied(a)).collect();
        pending.reverse();
        let (mut closure, mut known) = self.callee(&apply.function, pending.len());
        self.code().span = apply.span;
        loop {
            let (op, count) = match known.take() {
                Some(code) => (Op::Call(code.name), code.arity.into()),
                None => (Op::Apply, pending.len().min(MAX_ARITY)),
            };
            let mut args: Vec<Operand> = pending.drain(..count).collect();
            if op == Op::Apply || !closure.is_constant() {
                args.push(closure);
            }
            if pending.is_empty() {
                return (op, args);
            }
            closure = self.code().emit(op, &args, Rep::Value);
        }
    }

    pub fn apply(&mut self, apply: &Apply) -> Operand {
        let (op, args) = self.last_call(apply);
        self.code().emit(op, &args, rep_of(apply.result))
    }

    pub fn deliver_application(&mut self, apply: &Apply, destination: Destination) {
        match (destination, self.twin(apply)) {
            (Destination::Return, _) => {
                let (op, args) = self.last_call(apply);
                self.code().tail_call(op, &args);
            }
            (Destination::Hole { block, index, next }, Some(twin)) => {
                let (_, mut args) = self.last_call(apply);
                args.splice(0..0, [block, index]);
                let Some(next) = next else { return self.code().tail_call(Op::Call(twin), &args) };
                self.code().emit(Op::Call(twin), &args, Rep::Word);
                self.code().jump(next, &[]);
            }
            _ => {
                let value = self.apply(apply);
                self.send(value, destination);
            }
        }
    }
}
