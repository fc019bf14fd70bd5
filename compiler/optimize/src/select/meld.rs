//! Builds one piece of code that does the work of either of two arms (branch fusion).
//!
//! The arms must have the same effects in the same order, and the same branches. Their operands
//! are then computed on demand: by one operation where both sides agree on it, and otherwise by
//! computing both and choosing.

use cranelift_entity::{EntityRef, SecondaryMap};
use mlc_abi::value::WORD;
use mlc_base::HashMap;
use mlc_closure::flow::Dominators;
use mlc_closure::*;

use crate::dead::Origins;
use crate::program::Program;

/// The most moves, and operations done in vain, for any branch and for one that compares data.
const USUAL: Budget = Budget { selects: 2, wasted: 5 };
const GENEROUS: Budget = Budget { selects: 8, wasted: 8 };
const MAX_BLOCKS: usize = 24;
const MAX_INSTRUCTIONS: usize = 32;

struct Budget {
    selects: usize,
    wasted: usize,
}

pub struct Facts {
    pub origins: Origins,
    pub dominators: Dominators,
    pub first_read: SecondaryMap<Var, Option<BlockId>>,
    /// The blocks that have changed since the rest was worked out.
    pub is_off_limits: SecondaryMap<BlockId, bool>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub fork: BlockId,
    pub test: Test,
    pub args: [Operand; 2],
    pub arms: [BlockId; 2],
}

type Pair = [Operand; 2];

struct Melder<'m, 'a> {
    program: &'m mut Program<'a>,
    function: &'m Function,
    facts: &'m Facts,
    choice: Choice,
    budget: Budget,
    /// The new variables and blocks, numbered on from the function's.
    reps: Vec<Rep>,
    blocks: Vec<Block>,
    insts: Vec<Inst>,
    /// What has been built on the way here. A value of one side alone is paired with itself.
    built: HashMap<Pair, Operand>,
}

pub fn is_field_load(op: Op) -> bool {
    let Op::Load(access) = op else { return false };
    access.region == Region::Fixed && access.field_index().is_some()
}

/// Whether the operation is quick, and safe whatever its operands are.
fn is_cheap(inst: &Inst) -> bool {
    match inst.op {
        Op::Binary(Binary::Div | Binary::Rem, _) => inst.args[1] == Operand::Word(2),
        Op::Binary(..) => true,
        Op::Select(test) | Op::Test(test) => matches!(test, Test::Signed(_) | Test::Unsigned(_)),
        op => op == Op::Unary(Unary::Untag),
    }
}

fn effects(block: &Block) -> impl Iterator<Item = &Inst> {
    block.insts.iter().filter(|inst| inst.op.effect() != Effect::Pure)
}

/// A quick test that turns down most pairs.
fn are_alike([a, b]: [&Block; 2]) -> bool {
    let exits_agree = match (&a.exit, &b.exit) {
        (Exit::Jump(a, _), Exit::Jump(b, _)) => a == b,
        (Exit::Branch { test: a, .. }, Exit::Branch { test: b, .. }) => a == b,
        (Exit::TailCall(a), Exit::TailCall(b)) => a.op == b.op,
        (Exit::Raise { kind: a, .. }, Exit::Raise { kind: b, .. }) => a == b,
        (Exit::Return(_), Exit::Return(_)) | (Exit::Unreachable, Exit::Unreachable) => true,
        _ => false,
    };
    let shape = |inst: &Inst| (inst.op, inst.args.len(), inst.results.len());
    exits_agree
        && a.exit.args().len() == b.exit.args().len()
        && a.insts.len().max(b.insts.len()) <= MAX_INSTRUCTIONS
        && effects(a).map(shape).eq(effects(b).map(shape))
}

/// Adds the blocks that stand for both arms, and returns the first.
pub fn arms(
    program: &mut Program,
    function: &mut Function,
    facts: &Facts,
    choice: Choice,
) -> Option<BlockId> {
    let arms = choice.arms.map(|arm| &function.blocks[arm]);
    if choice.test == Test::IsFloatArray || !are_alike(arms) {
        return None;
    }
    let (reps, blocks, insts, built) = Default::default();
    let mut melder =
        Melder { program, function, facts, choice, budget: USUAL, reps, blocks, insts, built };
    let has_work = effects(arms[0]).next().is_some() || arms[0].exit.inst().is_some();
    if melder.compares_data() && (has_work || choice.args.iter().all(|arg| !arg.is_constant())) {
        melder.budget = GENEROUS;
    } else if matches!(arms[0].exit, Exit::Branch { .. }) {
        return None;
    }
    let first = melder.block(choice.arms)?;
    let Melder { reps, blocks, .. } = melder;
    reps.into_iter().for_each(|rep| _ = function.reps.push(rep));
    blocks.into_iter().for_each(|block| _ = function.blocks.push(block));
    Some(first)
}

impl<'m> Melder<'m, '_> {
    fn origin(&self, value: Operand) -> Option<&'m Inst> {
        self.facts.origins.inst(self.function, value)
    }

    /// Whether one is a block's tag, or may be the constructor of an exception.
    fn any_is_tag(&self, values: &[Operand]) -> bool {
        let is_tag = |inst: &Inst| match inst.op {
            Op::Load(Access { region: Region::Fixed, offset: 0, .. }) => {
                self.function.reps[inst.results[0]].is_root()
            }
            op => op == Op::Tag,
        };
        values.iter().filter_map(|&value| self.origin(value)).any(is_tag)
    }

    fn tests_constructor(&self) -> bool {
        self.choice.test == Test::IsImmediate || self.any_is_tag(&self.choice.args)
    }

    /// Whether it orders two values, looks at the sign of a comparison, or tests a bit.
    fn compares_data(&self) -> bool {
        let Choice { test, args, .. } = self.choice;
        let is_masked = self.origin(args[0]).is_some_and(|inst| inst.op == Op::word(Binary::And));
        match test {
            _ if self.tests_constructor() => false,
            Test::EQUAL => is_masked,
            _ => args.iter().all(|&arg| !arg.is_constant() || arg == Operand::int(0)),
        }
    }

    fn is_outside(&self, value: Operand) -> bool {
        value.var().is_none_or(|var| self.facts.origins.block(var) <= self.choice.fork)
    }

    fn rep(&self, value: Operand) -> Rep {
        let new = value.var().and_then(|var| var.index().checked_sub(self.function.reps.len()));
        new.map_or_else(|| self.function.rep(value), |index| self.reps[index])
    }

    fn variable(&mut self, rep: Rep) -> Var {
        self.reps.push(rep);
        Var::new(self.function.reps.len() + self.reps.len() - 1)
    }

    fn emit(&mut self, op: Op, args: &[Operand], rep: Rep) -> Operand {
        let result = self.variable(rep);
        self.insts.push(Inst::new(op, args, &[result]));
        result.into()
    }

    fn block(&mut self, ids: [BlockId; 2]) -> Option<BlockId> {
        let [a, b] = ids.map(|id| &self.function.blocks[id]);
        let is_stale = ids.iter().any(|&id| self.facts.is_off_limits[id]);
        if is_stale || self.blocks.len() >= MAX_BLOCKS || !are_alike([a, b]) {
            return None;
        }
        for (x, y) in effects(a).zip(effects(b)) {
            // A backtrace could name only one of the two places.
            if x.trail != y.trail && x.op != Op::Call(self.function.name) {
                return None;
            }
            let inst = self.effect(x, y)?;
            self.insts.push(inst);
        }
        let mut exit = match (&a.exit, &b.exit) {
            (Exit::TailCall(x), Exit::TailCall(y)) => Exit::TailCall(self.effect(x, y)?),
            (Exit::Raise { trail: x, .. }, Exit::Raise { trail: y, .. }) if x != y => {
                return None;
            }
            // The fields that are read below might exist on one side only.
            (&Exit::Branch { test, args: x, .. }, y)
                if test != Test::IsImmediate
                    && (self.any_is_tag(&x) || self.any_is_tag(y.args())) =>
            {
                return None;
            }
            (x, y) => {
                let are_values = !matches!(x, Exit::Branch { .. });
                let mut exit = x.clone();
                exit.args_mut().copy_from_slice(&self.operands(x.args(), y.args(), are_values)?);
                exit
            }
        };

        let index = self.blocks.len();
        let insts = std::mem::take(&mut self.insts);
        self.blocks.push(Block { insts, cold: a.cold && b.cold, ..Block::default() });
        if let Exit::Branch { targets, .. } = &mut exit {
            for (target, &other) in targets.iter_mut().zip(b.exit.targets()) {
                let before = self.built.clone();
                *target = self.block([*target, other])?;
                self.built = before;
            }
        }
        self.blocks[index].exit = exit;
        Some(BlockId::new(self.function.blocks.len() + index))
    }

    fn effect(&mut self, x: &Inst, y: &Inst) -> Option<Inst> {
        // An indirect jump is as hard to predict as the branch was.
        let calls_either =
            matches!(x.op, Op::Apply | Op::CallCode) && x.args.last() != y.args.last();
        let is_unique = matches!(x.op, Op::Initialize { .. });
        if calls_either || is_unique {
            return None;
        }
        let are_values = matches!(x.op, Op::Block { .. } | Op::Apply);
        let args = self.operands(&x.args, &y.args, are_values)?;
        let results = x.results.iter().zip(&y.results).map(|(&x, &y)| {
            let [x, y] = [x, y].map(Operand::Var);
            let result = self.variable(self.rep(x).join(self.rep(y)));
            self.built.extend([[x, y], [x, x], [y, y]].map(|pair| (pair, result.into())));
            result
        });
        Some(Inst { args, results: results.collect(), ..*x })
    }

    /// Unless they `are_values`, a word may be raw, and must not meet a root.
    fn operands(&mut self, xs: &[Operand], ys: &[Operand], are_values: bool) -> Option<Operands> {
        let pairs = xs.iter().zip(ys).map(|(&x, &y)| {
            let is_tagged = |value: Operand| value.word().is_some_and(|word| word & 1 == 1);
            let agree = self.rep(x).is_root() == self.rep(y).is_root();
            (are_values || agree || is_tagged(x) || is_tagged(y)).then(|| self.either([x, y]))?
        });
        pairs.collect()
    }

    fn unrefined(&self, value: Operand) -> Operand {
        match self.origin(value) {
            Some(inst) if inst.op == Op::Refine && !self.is_outside(value) => {
                self.unrefined(inst.args[0])
            }
            _ => value,
        }
    }

    /// The first value if the test holds, and the second if not.
    fn either(&mut self, pair: Pair) -> Option<Operand> {
        let rep = self.rep(pair[0]).join(self.rep(pair[1]));
        let pair @ [x, y] = pair.map(|value| self.unrefined(value));
        if x == y {
            return Some(x);
        }
        if let Some(&value) = self.built.get(&pair) {
            return Some(value);
        }
        let inside = |value| self.origin(value).filter(|_| !self.is_outside(value));
        let value = match pair.map(inside) {
            [Some(a), Some(b)]
                if (a.op, a.args.len()) == (b.op, b.args.len())
                    && a.op.effect() == Effect::Pure
                    && (a.args == b.args || !self.are_readable([a, b])) =>
            {
                let args = self.operands(&a.args, &b.args, false)?;
                self.emit(a.op, &args, rep)
            }
            [None, Some(load)] if x.word().is_some() && self.is_guarded(load) => {
                self.guarded_load(load, x, rep)
            }
            _ => self.select(pair, rep)?,
        };
        self.built.insert(pair, value);
        Some(value)
    }

    fn select(&mut self, pair @ [x, y]: Pair, rep: Rep) -> Option<Operand> {
        let Choice { test, args: compared @ [a, b], .. } = self.choice;
        // Among floats, the processor can choose only the smaller or the larger.
        let is_extreme =
            test == Test::Float(Relation::Less) && (pair == compared || [y, x] == compared);
        if pair.iter().any(|&value| self.rep(value) == Rep::Float) && !is_extreme {
            return None;
        }
        self.budget.selects = self.budget.selects.checked_sub(1)?;
        let args = [a, b, self.regardless(x)?, self.regardless(y)?];
        Some(self.emit(Op::Select(test), &args, rep))
    }

    /// Computes a value of one side, whichever way the test goes.
    fn regardless(&mut self, value: Operand) -> Option<Operand> {
        let value = self.unrefined(value);
        if self.is_outside(value) {
            return Some(value);
        }
        if let Some(&known) = self.built.get(&[value, value]) {
            return Some(known);
        }
        self.budget.wasted = self.budget.wasted.checked_sub(1)?;
        let (inst, rep) = (self.origin(value)?, self.rep(value));
        let result = if self.is_guarded(inst) {
            self.guarded_load(inst, Operand::UNIT, rep)
        } else if self.choice.test == Test::IsImmediate && matches!(inst.op, Op::Select(_)) {
            // This is a match on several constants and a block, which is seldom balanced.
            return None;
        } else if is_cheap(inst) || self.are_readable([inst, inst]) {
            let args = inst.args.iter().map(|&arg| self.regardless(arg));
            let args = args.collect::<Option<Operands>>()?;
            // It may be only the test that says what kind of value a field holds.
            let is_value = matches!(inst.op, Op::Load(Access { scalar: Scalar::Value, .. }));
            self.emit(inst.op, &args, if is_value || rep.is_root() { Rep::Value } else { rep })
        } else {
            return None;
        };
        self.built.insert([value, value], result);
        Some(result)
    }

    /// Whether these load fields that exist on both sides: the block was read before the test, so
    /// its constructor was known then.
    fn are_readable(&self, loads: [&Inst; 2]) -> bool {
        let was_read = |load: &&Inst| {
            let base = is_field_load(load.op).then(|| load.args[0].var()).flatten();
            let first = base.and_then(|base| self.facts.first_read[base]);
            first.is_some_and(|first| self.facts.dominators.dominates(first, self.choice.fork))
        };
        !self.tests_constructor() && loads.iter().all(was_read)
    }

    /// Whether it reads an integer from the value that is tested for being a block, as `height` of
    /// a tree does.
    fn is_guarded(&self, load: &Inst) -> bool {
        let Choice { test, args: [tested, other], .. } = self.choice;
        (test, other) == (Test::IsImmediate, Operand::UNIT)
            && is_field_load(load.op)
            && load.args[0] == tested
            && self.function.reps[load.results[0]] == Rep::Word
    }

    /// Loads from a constant block full of `default` where there is no block.
    fn guarded_load(&mut self, load: &Inst, default: Operand, rep: Rep) -> Operand {
        let Op::Load(access) = load.op else { unreachable!("it is a load") };
        let fields = std::iter::repeat_n(default, access.offset as usize / WORD + 1);
        let stand_in = self.program.constant(self.function.name, Contents::block(0, fields));
        let [tested, other] = self.choice.args;
        let args = [tested, other, stand_in, tested];
        let block = self.emit(Op::Select(Test::IsImmediate), &args, Rep::Block);
        self.emit(load.op, &[block], rep)
    }
}
