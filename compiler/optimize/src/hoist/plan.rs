//! Decides what may leave a loop.

use cranelift_entity::SecondaryMap;
use mlc_base::{HashMap, HashSet};
use mlc_closure::*;

use super::induction::Induction;
use crate::nest::Nest;
use crate::simplify::{ALL_CLASSES, classes_read, classes_written};
use crate::summary::block_size;

/// Larger loops are not copied.
const MAX_COPIED: usize = 220;
const MAX_SLOPE: i64 = 1 << 12;

/// What to do to one loop.
#[derive(Default)]
pub struct Plan {
    pub blocks: Vec<BlockId>,
    pub induction: Option<Induction>,
    /// The instructions that leave the loop, in order.
    pub hoisted: Vec<Inst>,
    /// The checks among them, by block and by rank among that block's checks.
    pub checks: HashSet<(BlockId, usize)>,
    invariant: HashSet<Var>,
    /// The values that move steadily with the counter, with their slopes and instructions.
    pub steady: HashMap<Var, (i64, Option<Inst>)>,
    /// The results that may be computed only if the loop is known to run.
    pub rely_on_entry: HashSet<Var>,
    /// The reads that the loop might never have made, of what might be `Obj.magic 0`.
    pub early_reads: HashSet<Var>,
    /// Whether the preheader makes tests, and so needs the original loop to fall back on.
    pub needs_copy: bool,
    /// Whether it is short or walks an array, and so ends soon enough without polling.
    pub is_bounded: bool,
    /// Whether the counter is seen to be a tagged integer, as its bounds then are.
    pub counts_integers: bool,
}

/// How a block of the loop is reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// On the first iteration, whatever happens.
    Always,
    /// On the first iteration, if there is one.
    IfEntered,
    /// Depending on the data.
    Sometimes,
    /// Depending on the counter or on invariants, which may be what keeps an index in bounds.
    Guarded,
}

/// A loop that keeps its poll must see what signal handlers and other threads write.
pub fn plan(nest: &Nest, cold: &SecondaryMap<BlockId, bool>) -> Plan {
    let hopeful = plan_with(nest, cold, false);
    if hopeful.is_bounded { hopeful } else { plan_with(nest, cold, true) }
}

fn plan_with(nest: &Nest, cold: &SecondaryMap<BlockId, bool>, polls: bool) -> Plan {
    let blocks = || nest.body.blocks.iter().map(|&id| (id, &nest.function.blocks[id]));
    let operations = || blocks().flat_map(|(_, block)| block.operations());
    let is_plain = !blocks().any(|(_, block)| matches!(block.exit, Exit::Invoke { .. }));
    let may_copy =
        is_plain && blocks().map(|(_, block)| block_size(block)).sum::<usize>() <= MAX_COPIED;
    let makes_calls =
        blocks().any(|(id, block)| !cold[id] && block.operations().any(|i| i.op.is_call()));

    let mut plan = Plan { blocks: nest.body.blocks.clone(), ..Plan::default() };
    plan.induction = nest.induction(|bound| is_fixed(nest, bound, if makes_calls { 0 } else { 4 }));
    plan.steady.extend(plan.induction.as_ref().map(|induction| (induction.var, (1, None))));
    plan.is_bounded = plan.induction.as_ref().is_some_and(Induction::is_short);
    let written = operations().fold(0, |all, inst| match inst.op {
        Op::Poll { .. } if polls => ALL_CLASSES,
        Op::Poll { .. } => all,
        op => all | classes_written(op),
    });

    let mut reaches: HashMap<BlockId, Reach> = HashMap::default();
    // What may raise can be all that keeps a later load from a value of another type.
    let (mut after_call, mut after_check) = (false, false);
    for (id, block) in blocks() {
        reaches.insert(id, plan.reach(nest, &reaches, id));
        let reach = reaches[&id].max(if after_call { Reach::Sometimes } else { Reach::Always });
        after_call |= block.operations().any(|inst| inst.op.is_call());
        let mut checks = 0;
        for inst in block.insts.iter().filter(|_| !cold[id]) {
            plan.follow_counter(nest, inst, id);
            let reads_early =
                (after_check || reach > Reach::IfEntered) && !inst.op.may_raise() && !is_safe(inst);
            // Across a call an invariant would only wait in the frame.
            let moves = !makes_calls
                && (may_copy || !reads_early)
                && plan.can_hoist(nest, inst, id, reach, written, may_copy);
            if moves {
                let relies_on_entry = reach == Reach::IfEntered && !is_safe(inst) && may_copy;
                plan.rely_on_entry.extend(inst.results.iter().filter(|_| relies_on_entry));
                let needs_block = reads_early
                    && inst.op != Op::Refine
                    && nest.function.rep(inst.args[0]).is_root();
                plan.early_reads.extend(inst.results.iter().filter(|_| needs_block));
                plan.needs_copy |= inst.op == Op::CheckBound || relies_on_entry || needs_block;
                plan.invariant.extend(&inst.results);
                plan.hoisted.push(inst.clone());
                plan.checks.extend((inst.op == Op::CheckBound).then_some((id, checks)));
            }
            after_check |= !moves && inst.op.effect() == Effect::Checks;
            checks += usize::from(inst.op == Op::CheckBound);
        }
    }
    plan
}

/// Whether a bound comes from outside, or like a length is computed from there in the header.
fn is_fixed(nest: &Nest, bound: Operand, depth: usize) -> bool {
    let is_computed = |inst: &Inst| {
        let is_length = matches!(inst.op, Op::ArrayLength | Op::StringLength);
        let in_header = nest.origins.block(inst.results[0]) == nest.body.header;
        in_header
            && (is_length || is_safe(inst))
            && inst.args.iter().all(|&arg| is_fixed(nest, arg, depth - 1))
    };
    nest.is_outside(bound)
        || (depth > 0 && nest.origins.inst(nest.function, bound).is_some_and(is_computed))
}

/// Whether an instruction can run whatever its operands are.
fn is_safe(inst: &Inst) -> bool {
    match inst.op {
        Op::Binary(Binary::Div | Binary::Rem, _) => {
            inst.args[1].word().is_some_and(|word| word > 0)
        }
        Op::Binary(..) => true,
        Op::FloatBinary(_) | Op::Unary(_) => true,
        Op::Select(test) | Op::Test(test) => test != Test::IsFloatArray,
        _ => false,
    }
}

impl Plan {
    fn is_invariant(&self, nest: &Nest, operand: Operand) -> bool {
        nest.is_outside(operand) || operand.var().is_some_and(|var| self.invariant.contains(&var))
    }

    pub fn is_steady(&self, operand: Operand) -> bool {
        operand.var().is_some_and(|var| self.steady.contains_key(&var))
    }

    fn reach(&self, nest: &Nest, reaches: &HashMap<BlockId, Reach>, id: BlockId) -> Reach {
        if id == nest.body.header {
            return Reach::Always;
        }
        let parent = nest.dominators.parent(id);
        let exit = &nest.function.blocks[parent].exit;
        let is_known = |&arg: &Operand| self.is_invariant(nest, arg) || self.is_steady(arg);
        let own = match exit {
            Exit::Jump(..) => Reach::Always,
            _ if self.induction.as_ref().is_some_and(|induction| induction.exit == parent) => {
                Reach::IfEntered
            }
            _ if exit.targets().contains(&id) && exit.args().iter().all(is_known) => Reach::Guarded,
            // After a conditional that nothing leaves, control always arrives at its join.
            _ if !exit.targets().contains(&id) && self.is_join_of(nest, parent, id) => {
                Reach::Always
            }
            _ => Reach::Sometimes,
        };
        own.max(reaches[&parent])
    }

    fn is_join_of(&self, nest: &Nest, fork: BlockId, join: BlockId) -> bool {
        let between = self.blocks.iter().filter(|&&block| fork <= block && block < join);
        let mut targets = between.flat_map(|&block| nest.function.blocks[block].exit.targets());
        targets.all(|&target| fork < target && target <= join && nest.body.contains(target))
    }

    /// Notes the instructions whose result is a monotonic function of the counter.
    fn follow_counter(&mut self, nest: &Nest, inst: &Inst, id: BlockId) {
        let moving: Vec<Operand> =
            inst.args.iter().copied().filter(|&a| !self.is_invariant(nest, a)).collect();
        if let Op::Load(access) | Op::Store(access) = inst.op {
            let index = inst.args.get(if inst.results.is_empty() { 2 } else { 1 });
            let walks = access.scale != 0 && index.is_some_and(|&index| self.is_steady(index));
            self.is_bounded |= walks && nest.always_runs(id);
        }
        let [Operand::Var(source)] = moving[..] else { return };
        let Some(&(slope, _)) = self.steady.get(&source) else { return };
        let checks_array = inst.op == Op::CheckBound
            && nest
                .origins
                .inst(nest.function, inst.args[1])
                .is_some_and(|length| length.op == Op::ArrayLength);
        let is_tagged = checks_array || inst.op == Op::Unary(Unary::Untag);
        self.counts_integers |= slope == 1 && is_tagged;
        let slope = match (inst.op, inst.args.get(1).and_then(|arg| arg.word())) {
            (Op::Binary(Binary::Add | Binary::Sub, Width::W64) | Op::Unary(Unary::Untag), _) => {
                slope
            }
            (Op::Binary(Binary::Mul, Width::W64), Some(factor @ 1..MAX_SLOPE)) => slope * factor,
            (Op::Binary(Binary::Shl, Width::W64), Some(amount @ 0..12)) => slope << amount,
            _ => return,
        };
        if slope < MAX_SLOPE {
            self.steady.insert(inst.results[0], (slope, Some(inst.clone())));
        }
    }

    fn can_hoist(
        &self,
        nest: &Nest,
        inst: &Inst,
        id: BlockId,
        reach: Reach,
        written: u16,
        may_copy: bool,
    ) -> bool {
        let is_invariant = |&arg: &Operand| self.is_invariant(nest, arg);
        if inst.op == Op::CheckBound {
            let induction = self.induction.as_ref();
            let is_counted =
                induction.is_some_and(|induction| nest.dominators.dominates(induction.guarded, id));
            let is_foreseen =
                is_invariant(&inst.args[0]) || (is_counted && self.is_steady(inst.args[0]));
            return may_copy
                && reach < Reach::Guarded
                && is_foreseen
                && is_invariant(&inst.args[1]);
        }
        let is_unchanging = match inst.op {
            Op::Load(access) => classes_read(access) & written == 0,
            op => op.effect() == Effect::Pure && !op.is_allocation(),
        };
        if !is_unchanging || !inst.args.iter().all(is_invariant) {
            return false;
        }
        let is_array = |operand| {
            matches!(
                nest.function.rep(operand),
                Rep::String | Rep::IntArray | Rep::ValueArray | Rep::FloatArray
            )
        };
        let is_reached = reach == Reach::Always || (reach == Reach::IfEntered && may_copy);
        match inst.op {
            _ if is_safe(inst) => true,
            // An element may be read early only if its check was moved too.
            Op::Load(Access { region: Region::Fixed | Region::Field, .. }) => is_reached,
            Op::Load(access) => {
                let is_unchecked = || !self.has_unmoved_check(nest, id);
                (is_reached && is_unchecked())
                    || (is_array(inst.args[0]) && self.has_checked(nest, access, &inst.args))
            }
            Op::ArrayLength | Op::StringLength => {
                is_reached || (may_copy && is_array(inst.args[0]))
            }
            Op::Binary(..) => false,
            _ => is_reached,
        }
    }

    /// Whether a check with an invariant index stays in the loop, at or before this block.
    fn has_unmoved_check(&self, nest: &Nest, id: BlockId) -> bool {
        let blocks = self.blocks.iter().filter(|&&block| block <= id);
        let mut checks = blocks.flat_map(|&block| &nest.function.blocks[block].insts);
        checks.any(|inst| {
            inst.op == Op::CheckBound
                && self.is_invariant(nest, inst.args[0])
                && !self.hoisted.iter().any(|moved| moved.op == inst.op && moved.args == inst.args)
        })
    }

    /// Whether a moved check covers the array element that a load reads.
    fn has_checked(&self, nest: &Nest, access: Access, place: &[Operand]) -> bool {
        let origin = |operand| {
            nest.origins.inst(nest.function, operand).map(|inst| (inst.op, &inst.args[..]))
        };
        let (index, amount) = (place.get(1).copied(), i64::from(access.offset + 4) / 4);
        let is_index = |checked: Operand| match (index, origin(checked)) {
            (None, _) => checked == Operand::Word(amount),
            (Some(index), _) if amount == 0 => checked == index,
            (Some(index), made) => {
                made == Some((Op::word(Binary::Add), &[index, Operand::Word(amount)][..]))
            }
        };
        let mut checks = self.hoisted.iter().filter(|inst| inst.op == Op::CheckBound);
        access.region != Region::Bytes
            && checks.any(|check| {
                is_index(check.args[0])
                    && origin(check.args[1]) == Some((Op::ArrayLength, &place[..1]))
            })
    }
}
