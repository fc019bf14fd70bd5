//! The functions behind generic application, which depend only on an arity.

use mlc_abi::value::closure::{ARITY_SHIFT, FULL_CODE, INFO, UNARY_CODE, first_capture};

use crate::Builder;
use crate::ir::*;

/// Helpers up to this arity are compiled once, with the Stdlib. A unit brings its own larger ones.
pub const SHARED_ARITY: u8 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Helper {
    /// Applies a closure of another arity to this many arguments.
    Apply(u8),
    /// Takes one argument for a function of this arity.
    Curry(u8),
    /// Takes all the remaining arguments for a function that already has one more.
    Finish(u8),
}

impl Helper {
    pub fn name(self) -> Name {
        Name::external(&match self {
            Helper::Apply(count) => format!("caml_apply{count}"),
            Helper::Curry(arity) => format!("caml_curry{arity}"),
            Helper::Finish(remaining) => format!("caml_finish{remaining}"),
        })
    }

    /// Every helper that applications and functions of these arities lead to.
    pub fn all(arities: std::ops::RangeInclusive<u8>) -> impl Iterator<Item = Helper> {
        arities.flat_map(|n| [Helper::Apply(n), Helper::Curry(n), Helper::Finish(n - 1)])
    }

    pub fn define(self) -> Function {
        let mut code = Builder::new(Function::new(self.name()));
        let count = match self {
            Helper::Apply(count) | Helper::Finish(count) => count,
            Helper::Curry(_) => 1,
        };
        let mut args: Vec<Operand> = (0..count).map(|_| code.param(Rep::Value)).collect();
        let closure = code.param(Rep::Value);
        match self {
            Helper::Apply(_) => apply(&mut code, &args, closure),
            Helper::Curry(arity) => {
                let op = Op::Closure { code: Helper::Finish(arity - 1).name(), arity: arity - 1 };
                let partial = code.emit(op, &[args[0], closure], Rep::Value);
                code.ret(partial);
            }
            Helper::Finish(remaining) => {
                let first = first_capture(remaining.into());
                args.insert(0, code.field(closure, first, Rep::Value));
                let function = code.field(closure, first + 1, Rep::Value);
                enter(&mut code, &args, function, true);
            }
        }
        code.finish()
    }
}

/// Calls a closure whose arity is the number of `args`.
fn enter(code: &mut Builder, args: &[Operand], closure: Operand, is_tail: bool) -> Operand {
    let field = if args.len() == 1 { UNARY_CODE } else { FULL_CODE };
    let entry = code.field(closure, field, Rep::Word);
    let operands = [args, &[closure, entry]].concat();
    if is_tail {
        code.tail_call(Op::CallCode, &operands);
        return Operand::UNIT;
    }
    code.emit(Op::CallCode, &operands, Rep::Value)
}

/// A function that wants fewer arguments gets them in one call, so no partial closure is built.
fn apply(code: &mut Builder, args: &[Operand], closure: Operand) {
    let info = code.field(closure, INFO, Rep::Word);
    let arity = code.word(Binary::Shr, info, Operand::Word(ARITY_SHIFT.into()));
    for taken in (1..args.len().min(5)).rev() {
        let other =
            (taken > 1).then(|| code.branch(Test::EQUAL, arity, Operand::Word(taken as i64)));
        let result = enter(code, &args[..taken], closure, false);
        code.tail_call(Op::Apply, &[&args[taken..], &[result]].concat());
        other.map(|other| code.enter(other));
    }
}
