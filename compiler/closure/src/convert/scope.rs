//! What each identifier stands for, and how a function reaches those bound outside it.

use mlc_abi::value::closure::first_capture;
use mlc_base::{Ident, with_stack};
use mlc_lambda::Lambda;

use super::Converter;
use crate::ir::*;

/// A closure holds this many captures itself, and the rest in a block after them.
pub const DIRECT_CAPTURES: usize = 200;

#[derive(Clone, Copy)]
pub struct Code {
    pub name: Name,
    pub arity: u8,
}

#[derive(Clone, Copy)]
pub enum Binding {
    /// Defined in the frame at `depth`; `code` is set if it is a known function.
    Value {
        value: Operand,
        rep: Rep,
        depth: usize,
        code: Option<Code>,
    },
    Mutable(Cell),
    /// A function of a recursive group, seen from inside the group. Its closure is at `index` in
    /// `table`, but any closure over `shared` will do for calling it.
    Member {
        code: Code,
        shared: Ident,
        table: Ident,
        index: usize,
    },
}

/// How a let-bound function is used outside its own body.
pub struct Uses {
    pub code: Name,
    pub total: u32,
    /// As the function or an argument of an application.
    pub applied: u32,
}

/// Where a function finds its captures.
#[derive(Clone, Copy)]
pub enum Environment {
    Closure { closure: Var, arity: u8 },
    Shared(Operand),
}

impl Converter<'_> {
    pub fn bind(&mut self, ident: Ident, value: Operand, code: Option<Code>) {
        let function = &mut self.code().function;
        let rep = function.rep(value);
        if let Some(var) = value.var() {
            function.var_names.push((var, ident.name));
        }
        let depth = self.frames.len();
        self.bindings.insert(ident, Binding::Value { value, rep, depth, code });
        if code.is_none() {
            self.keep(ident, value);
        }
    }

    pub fn cell(&self, ident: Ident) -> Cell {
        match self.bindings[&ident] {
            Binding::Mutable(cell) => cell,
            _ => unreachable!("only a mutable variable is assigned"),
        }
    }

    pub fn variable(&mut self, ident: Ident) -> Operand {
        match self.bindings[&ident] {
            Binding::Value { value, depth, .. }
                if value.is_constant() || depth == self.frames.len() =>
            {
                value
            }
            Binding::Value { rep, .. } => self.capture(ident, rep),
            Binding::Mutable(cell) => {
                let rep = self.frame().cells[cell];
                self.code().emit(Op::Read(cell), &[], rep)
            }
            Binding::Member { table, index, .. } => {
                let table = self.variable(table);
                let access = Access::field(index, Scalar::Value, Region::Field);
                self.code().emit(Op::Load(access), &[table], Rep::Value)
            }
        }
    }

    fn capture(&mut self, ident: Ident, rep: Rep) -> Operand {
        let frame = self.frame();
        let (index, _) = frame.captures.insert_full(ident);
        let code = &mut frame.code;
        match frame.environment.expect("a closed function captures nothing") {
            Environment::Shared(block) => code.field(block, index, rep),
            Environment::Closure { closure, arity } => {
                let first = first_capture(arity.into());
                if index < DIRECT_CAPTURES {
                    return code.field(closure.into(), first + index, rep);
                }
                let rest = code.field(closure.into(), first + DIRECT_CAPTURES, Rep::Value);
                code.field(rest, index - DIRECT_CAPTURES, rep)
            }
        }
    }

    /// Whether `body` needs a variable that is bound already and is no constant.
    pub fn captures_any(&self, body: &Lambda) -> bool {
        if let Lambda::Variable(ident) = body {
            return match self.bindings.get(ident) {
                // A deeper binding is left from converting the same code for a twin.
                Some(Binding::Value { value, depth, .. }) => {
                    !value.is_constant() && *depth <= self.frames.len()
                }
                binding => binding.is_some(),
            };
        }
        let mut found = false;
        body.for_each_child(|child| found = found || with_stack(|| self.captures_any(child)));
        found
    }

    pub fn mark_single_uses(&mut self) {
        for uses in self.uses.values().filter(|uses| (uses.total, uses.applied) == (1, 1)) {
            self.unit.functions[&uses.code].mark_single_use();
        }
    }
}
