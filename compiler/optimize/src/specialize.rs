//! Copies of a function for what its callers are seen to pass (Peyton Jones, "Call-pattern
//! specialisation for Haskell programs").
//!
//! One mechanism serves several ends. A known function argument specialises a higher-order
//! function, a constant closure instantiates a functor's member, a closure passed as its captures
//! is lambda lifting, and a tuple passed as its fields is never allocated.

use mlc_abi::value::closure::first_capture;
use mlc_base::HashMap;
use mlc_closure::*;

use crate::program::Program;
use crate::simplify::{Calls, simplify};
use crate::summary::Summary;
use crate::unbox::Form;
use crate::{fusion, worker};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Passed as it is.
    Any(Rep),
    Constant(Operand),
    /// The same as this earlier leaf.
    Same(usize),
    /// Passed as its parts.
    Built(Form, Vec<Pattern>),
    /// A closure of `code`, passed as it is, of which some captures are `known`.
    Holding {
        code: Name,
        arity: u8,
        known: Vec<Held>,
    },
}

/// What is known of a capture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Held {
    Unknown,
    Constant(Operand),
    Closure {
        code: Name,
        arity: u8,
    },
    /// A closure as the one field of a block, as in `Parser of (input -> reply)`.
    Wrapped {
        tag: u8,
        code: Name,
        arity: u8,
    },
}

impl Held {
    fn read(&self, builder: &mut Builder, block: Operand, index: usize) -> Operand {
        let value = builder.field(block, index, Rep::Value);
        match *self {
            Held::Unknown => value,
            Held::Constant(constant) => constant,
            Held::Closure { code, arity } => {
                builder.emit(Op::Recognize { code, arity }, &[value], Rep::Value)
            }
            Held::Wrapped { tag, code, arity } => {
                let field = Held::Closure { code, arity }.read(builder, value, 0);
                builder.block(tag, false, &[field])
            }
        }
    }
}

impl Pattern {
    pub fn leaves(&self) -> usize {
        match self {
            Pattern::Any(_) | Pattern::Holding { .. } => 1,
            Pattern::Constant(_) | Pattern::Same(_) => 0,
            Pattern::Built(_, parts) => parts.iter().map(Pattern::leaves).sum(),
        }
    }

    /// Whether it makes known a function that would otherwise be called through a closure.
    pub fn reveals_code(&self) -> bool {
        match self {
            Pattern::Any(_) | Pattern::Same(_) => false,
            Pattern::Constant(_) | Pattern::Holding { .. } => true,
            Pattern::Built(form, parts) => {
                matches!(form.op, Op::Closure { .. }) || parts.iter().any(Pattern::reveals_code)
            }
        }
    }

    fn build(&self, code: &mut Builder) -> Operand {
        match self {
            Pattern::Any(rep) => code.param(*rep),
            Pattern::Constant(value) => *value,
            Pattern::Same(leaf) => code.function.params()[*leaf].into(),
            &Pattern::Holding { code: original, arity, ref known } => {
                let closure = code.param(Rep::Value);
                let fields = known.iter().zip(first_capture(arity.into())..);
                let captures: Operands =
                    fields.map(|(held, field)| held.read(code, closure, field)).collect();
                code.emit(Op::Closure { code: original, arity }, &captures, Rep::Value)
            }
            Pattern::Built(form, parts) => {
                let parts: Operands = parts.iter().map(|part| part.build(code)).collect();
                code.emit(form.op, &parts, form.whole_rep())
            }
        }
    }
}

/// Patterns can grow without end through recursion, as continuations do.
const MAX_GENERATIONS: u32 = 3;
const MAX_DEPTH: usize = 4;
/// A larger record of functions is a visitor, all of which would be copied.
const MAX_FIELDS: usize = 16;
const ONCE_BUDGET: usize = 4_000;

pub struct Specializations {
    known: HashMap<(Name, Vec<Pattern>), Name>,
    /// For each copy, its original and the function whose call asked for it.
    lineage: HashMap<Name, (Name, Name)>,
    partial: HashMap<(Name, usize), Name>,
    /// The size that all copies add up to, and its limit.
    spent: usize,
    budget: usize,
}

impl Specializations {
    pub fn new(budget: usize) -> Specializations {
        let (known, lineage, partial) = Default::default();
        Specializations { known, lineage, partial, spent: 0, budget }
    }

    pub fn find(&self, key: &(Name, Vec<Pattern>)) -> Option<Name> {
        self.known.get(key).copied()
    }

    /// Code that runs once gets copies only while few have been made, as most such calls are short.
    pub fn are_few(&self) -> bool {
        self.spent < ONCE_BUDGET
    }

    /// Starts a new budget, whatever is left of the last.
    pub fn allow(&mut self, size: usize) {
        self.budget = self.spent + size;
    }

    /// Counts what inlining has added to a function, if that is a copy.
    pub fn charge(&mut self, function: Name, growth: usize) {
        self.spent += if self.lineage.contains_key(&function) { growth } else { 0 };
    }

    fn original(&self, name: Name) -> Name {
        self.lineage.get(&name).map_or(name, |&(original, _)| original)
    }

    /// How many copies of `original` led to `caller`.
    fn generations(&self, original: Name, caller: Name) -> u32 {
        let ancestors =
            std::iter::successors(self.lineage.get(&caller), |(_, by)| self.lineage.get(by));
        ancestors.filter(|(copied, _)| *copied == original).count() as u32
    }
}

impl Program<'_> {
    /// The copy of `callee` that takes the leaves of `patterns`.
    pub fn specialize(
        &mut self,
        caller: Name,
        callee: &Summary,
        patterns: Vec<Pattern>,
    ) -> Option<Name> {
        let key = (callee.function.name, patterns);
        let state = &mut self.specializations;
        if let Some(name) = state.find(&key) {
            return Some(name);
        }
        let original = state.original(key.0);
        if state.generations(original, caller) >= MAX_GENERATIONS {
            return None;
        }
        state.spent = Some(state.spent + callee.size).filter(|&spent| spent <= state.budget)?;

        let name = self.unit.namer.fresh(&self.copy_name(&callee.function, caller));
        let inline = match callee.function.inline {
            Inline::BreaksCycle => Inline::Default,
            other => other,
        };
        let roles = Roles { is_named: false, ..callee.function.roles };
        let mut code = Builder::new(Function { name, inline, roles, ..callee.function.header() });
        let args: Operands = key.1.iter().map(|pattern| pattern.build(&mut code)).collect();
        code.tail_call(Op::Call(key.0), &args);
        let function = simplify(self, &code.finish(), Calls::Expand(callee));
        self.add_function(function);
        self.specializations.lineage.insert(name, (original, caller));
        self.specializations.known.insert(key, name);
        Some(name)
    }

    /// The code of a closure that holds the first `given` arguments of `code`, and then the closure
    /// of `code` if that has captures.
    pub fn partial_application(
        &mut self,
        code: Name,
        arity: usize,
        given: usize,
        has_captures: bool,
    ) -> Name {
        if let Some(&name) = self.specializations.partial.get(&(code, given)) {
            return name;
        }
        let name = self.unit.namer.fresh(&format!("{}$$partial{given}", self.qualified_stem(code)));
        let mut stub = Builder::new(Function::new(name));
        let rest: Vec<Operand> = (given..arity).map(|_| stub.param(Rep::Value)).collect();
        let (closure, first) = (stub.param(Rep::Value), first_capture(rest.len()));
        let captures = 0..given + usize::from(has_captures);
        let mut args: Vec<Operand> =
            captures.map(|i| stub.field(closure, first + i, Rep::Value)).collect();
        args.splice(given..given, rest);
        stub.tail_call(Op::Call(code), &args);
        self.add_function(stub.finish());
        self.specializations.partial.insert((code, given), name);
        name
    }

    /// Whether a constant is a closure, or a module or record with one in it.
    pub fn holds_code(&mut self, value: Operand) -> bool {
        self.holds_code_within(value, MAX_DEPTH)
    }

    fn holds_code_within(&mut self, value: Operand, depth: usize) -> bool {
        let Operand::Static(address) = value else { return false };
        let fields = match self.contents(address) {
            Some(Contents::Closure { .. }) => return true,
            Some(Contents::Block { tag: 0, mutable: false, fields })
                if depth > 0 && fields.len() <= MAX_FIELDS =>
            {
                fields.clone()
            }
            _ => return false,
        };
        fields.into_iter().any(|field| match field {
            Field::Constant(part) => self.holds_code_within(part, depth - 1),
            _ => false,
        })
    }

    /// The function's own name, after that of its module if it is another unit's.
    pub fn qualified_stem(&self, function: Name) -> String {
        let unit = function.unit().filter(|&unit| self.unit.name != unit);
        let module = unit.map(|unit| unit.rsplit("__").next().unwrap_or(unit));
        let prefix = module.map(|module| Namer::escape(&format!("{module}."))).unwrap_or_default();
        format!("{prefix}{}", function.stem())
    }

    /// Such as `List.map$$for.main`, which unrelated code does not change.
    fn copy_name(&self, callee: &Function, caller: Name) -> String {
        let worker = if callee.roles.is_worker { worker::SUFFIX } else { "" };
        let steps = if callee.roles.takes_steps { fusion::SUFFIX } else { "" };
        format!("{}{worker}{steps}$$for.{}", self.qualified_stem(callee.name), caller.stem())
    }
}
