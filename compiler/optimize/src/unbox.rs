//! Passes a boxed number, or a small block that is only taken apart, to a join as its parts.
//!
//! The jumps take it apart and the join rebuilds it; simplification then cancels both.

use cranelift_entity::SecondaryMap;
use mlc_abi::value::{closure, tag};
use mlc_closure::flow::{Loops, Predecessors, cold_blocks};
use mlc_closure::*;

use crate::dead::Origins;
use crate::params::{join_params, solve};
use crate::program::Program;

const MAX_FIELDS: usize = 6;

/// How a value is built from its parts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Form {
    pub op: Op,
    pub parts: usize,
}

impl Form {
    pub fn number(number: Number) -> Form {
        Form { op: Op::Box(number), parts: 1 }
    }

    /// The form of what `inst` builds, if that is immutable.
    pub fn of(inst: &Inst) -> Option<Form> {
        let is_fixed =
            matches!(inst.op, Op::Box(_) | Op::Closure { .. } | Op::Block { mutable: false, .. });
        is_fixed.then_some(Form { op: inst.op, parts: inst.args.len() })
    }

    pub fn of_static(contents: &Contents) -> Option<Form> {
        let op = match *contents {
            Contents::Number(number, _) => return Some(Form::number(number)),
            Contents::Block { tag, mutable: false, .. } => Op::Block { tag, mutable: false },
            Contents::Closure { code, arity, .. } => Op::Closure { code, arity },
            _ => return None,
        };
        Some(Form { op, parts: contents.fields().len() })
    }

    pub fn is_number(self) -> bool {
        matches!(self.op, Op::Box(_))
    }

    pub fn part_rep(self) -> Rep {
        match self.op {
            Op::Box(number) => number.unboxed(),
            Op::Block { tag: tag::DOUBLE_ARRAY, .. } => Rep::Float,
            _ => Rep::Value,
        }
    }

    pub fn whole_rep(self) -> Rep {
        if let Op::Box(number) = self.op { Rep::Boxed(number) } else { Rep::Value }
    }

    /// The field that holds the first part.
    pub fn first_field(self) -> usize {
        if let Op::Closure { arity, .. } = self.op {
            closure::first_capture(arity.into())
        } else {
            0
        }
    }

    /// Appends to `block` the code that takes `value` apart.
    pub fn take_apart(self, function: &mut Function, block: BlockId, value: Operand) -> Operands {
        let scalar = if self.part_rep() == Rep::Float { Scalar::Float } else { Scalar::Value };
        let parts = (0..self.parts).map(|index| {
            let op = match self.op {
                Op::Box(number) => Op::Unbox(number),
                _ => Op::Load(Access::field(self.first_field() + index, scalar, Region::Fixed)),
            };
            let part = function.reps.push(self.part_rep());
            function.blocks[block].insts.push(Inst::new(op, &[value], &[part]));
            part.into()
        });
        parts.collect()
    }

    /// New variables for the parts, and the instruction that builds `whole` from them.
    pub fn rebuild(self, function: &mut Function, whole: Var) -> (Vars, Inst) {
        let parts: Vars = (0..self.parts).map(|_| function.reps.push(self.part_rep())).collect();
        let args: Operands = parts.iter().map(|&part| part.into()).collect();
        (parts, Inst::new(self.op, &args, &[whole]))
    }
}

/// What reaches a parameter.
#[derive(Clone, Copy, PartialEq)]
struct Arrivals {
    form: Option<Form>,
    /// Whether some are built just for it, and whether some were in the heap already.
    fresh: bool,
    old: bool,
}

impl Arrivals {
    fn meet(self, other: Arrivals) -> Arrivals {
        let form = self.form.filter(|_| self.form == other.form);
        Arrivals { form, fresh: self.fresh || other.fresh, old: self.old || other.old }
    }
}

pub fn params(program: &mut Program, function: &mut Function) -> bool {
    let predecessors = Predecessors::new(function);
    let mut params = join_params(function, &predecessors);
    params.retain(|&(var, ..)| function.reps[var].is_root());
    if params.is_empty()
        || !function
            .operations()
            .any(|inst| inst.op.is_allocation() || matches!(inst.op, Op::Unbox(_)))
    {
        return false;
    }
    let origins = Origins::new(function);
    let number = |value: Operand| match function.rep(value) {
        Rep::Boxed(number) => Some(Form::number(number)),
        _ => None,
    };
    let describe = |arg: Operand| match (arg, origins.inst(function, arg).and_then(Form::of)) {
        (Operand::Static(address), _) => {
            let form = program.contents(address).and_then(Form::of_static);
            Arrivals { form, fresh: false, old: false }
        }
        (_, form @ Some(_)) => Arrivals { form, fresh: true, old: false },
        _ => Arrivals { form: number(arg), fresh: false, old: true },
    };
    let Some(arrivals) = solve(function, &predecessors, &params, describe, |_, a, b| a.meet(b))
    else {
        return false;
    };
    let mut forms = SecondaryMap::<Var, Option<Form>>::new();
    for &(var, ..) in &params {
        let Some(Arrivals { form, fresh, old }) = arrivals[var] else { continue };
        let form = form.or(number(var.into())).filter(|form| form.parts <= MAX_FIELDS);
        forms[var] = form.filter(|form| fresh || (form.is_number() && !old));
    }
    let has_old = |var: Var| arrivals[var].is_some_and(|arrivals| arrivals.old || !arrivals.fresh);
    drop_escaping(program, function, &predecessors, &origins, &mut forms, has_old);
    if params.iter().all(|&(var, ..)| forms[var].is_none()) {
        return false;
    }
    rewrite(function, &forms);
    true
}

/// Rebuilding a block would change its identity, and rebuilding an old box would be new work.
fn drop_escaping(
    program: &mut Program,
    function: &Function,
    predecessors: &Predecessors,
    origins: &Origins,
    forms: &mut SecondaryMap<Var, Option<Form>>,
    has_old: impl Fn(Var) -> bool,
) {
    let (loops, cold) = (Loops::new(function, predecessors), cold_blocks(function));
    let mut dropped = Vec::new();
    let mut flows = Vec::new();
    for (id, block) in &function.blocks {
        let mut escape = |operand: Operand, form: Form| {
            let var = operand.var().expect("a constant has no form here");
            let is_rare = cold[id] || loops.depth(id) < loops.depth(origins.block(var));
            if !form.is_number() || (has_old(var) && !is_rare) {
                dropped.push(var);
            }
        };
        let form_of = |operand: &Operand| Some((*operand, forms[operand.var()?]?));
        for inst in block.operations() {
            for (index, (arg, form)) in
                inst.args.iter().enumerate().filter_map(|(i, a)| Some((i, form_of(a)?)))
            {
                let is_harmless = match (inst.op, form.op) {
                    (Op::Load(access), _) => access.field_index().is_some(),
                    (Op::Unbox(_) | Op::Tag | Op::Refine, Op::Box(_)) | (Op::Tag, _) => true,
                    (Op::Apply, Op::Closure { code, .. }) => {
                        index + 1 == inst.args.len() && !program.closure_escapes(code)
                    }
                    _ => false,
                };
                if !is_harmless {
                    escape(arg, form);
                }
            }
        }
        match &block.exit {
            Exit::Jump(target, args) => {
                let pairs = args.iter().zip(&function.blocks[*target].params);
                flows.extend(pairs.filter_map(|(arg, &to)| Some((to, form_of(arg)?))));
            }
            Exit::Branch { test: Test::IsImmediate, .. } => {}
            exit if exit.inst().is_none() => {
                exit.args().iter().filter_map(form_of).for_each(|(arg, form)| escape(arg, form));
            }
            _ => {}
        }
    }

    // A block that is passed on to a parameter that stays whole escapes there.
    flows.retain(|(_, (_, form))| !form.is_number());
    flows.sort_unstable_by_key(|&(to, _)| to);
    dropped.extend(flows.iter().map(|&(to, _)| to).filter(|&to| forms[to].is_none()));
    let mut seen = SecondaryMap::<Var, bool>::new();
    while let Some(var) = dropped.pop() {
        if !std::mem::replace(&mut seen[var], true) {
            forms[var] = None;
            let sources = flows[flows.partition_point(|flow| flow.0 < var)..].iter();
            dropped
                .extend(sources.take_while(|flow| flow.0 == var).filter_map(|flow| flow.1.0.var()));
        }
    }
}

fn rewrite(function: &mut Function, forms: &SecondaryMap<Var, Option<Form>>) {
    for id in function.blocks.keys() {
        let Exit::Jump(target, args) = function.blocks[id].exit.clone() else { continue };
        let mut passed = Operands::new();
        for (arg, param) in args.into_iter().zip(function.blocks[target].params.clone()) {
            match forms[param] {
                Some(form) => passed.extend(form.take_apart(function, id, arg)),
                None => passed.push(arg),
            }
        }
        function.blocks[id].exit = Exit::Jump(target, passed);
    }
    for id in function.blocks.keys() {
        receive_parts(function, id, |param| forms[param]);
    }
}

/// Replaces each parameter that has a form by its parts, and rebuilds it at the top of the block.
pub fn receive_parts(function: &mut Function, id: BlockId, form: impl Fn(Var) -> Option<Form>) {
    for param in std::mem::take(&mut function.blocks[id].params) {
        let Some(form) = form(param) else {
            function.blocks[id].params.push(param);
            continue;
        };
        let (parts, inst) = form.rebuild(function, param);
        function.blocks[id].params.extend(parts);
        function.blocks[id].insts.insert(0, inst);
    }
}
